//! The hub, driven as the window drives it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use tidepool::activity::Change;
use tidepool::hub::{Command, Hub, RaceOrder, Update};
use tidepool::os::handover::{self, Controller, Request};
use tidepool::race::{Book, Offer, Race, Record, View};

use super::{Home, PATIENCE};

pub struct Window {
    pub hub: Hub,
    /// As of the last update read.
    pub view: Arc<View>,
    updates: Receiver<Update>,
}

impl Window {
    /// Returns once it listens for later launches.
    pub fn open(home: &Home) -> Self {
        let mut window = Self::start(home);
        window.hub.send(Command::ListRecords);
        window.until(|update| matches!(update, Update::Records(_)).then_some(()));
        window
    }

    /// With none of its updates read.
    pub fn start(home: &Home) -> Self {
        let controller = handover::claim_or_hand_over(&home.data(), Request::Show).unwrap().expect("no other window");
        Self::start_as(home, controller)
    }

    pub fn start_as(home: &Home, controller: Controller) -> Self {
        let (sender, updates) = channel();
        let hub = Hub::start_for_window(home.path(), move |update| drop(sender.send(update))).unwrap();
        hub.send(Command::BecomeWindow(controller, Request::Show));
        // This keeps notifications off the desktop of whoever runs the tests.
        hub.send(Command::Focus(true));
        hub.send(Command::WatchAgent);
        Self { hub, view: Arc::default(), updates }
    }

    pub fn order(&self, order: RaceOrder) {
        self.hub.send(Command::Race(order));
    }

    #[track_caller]
    pub fn until<T>(&mut self, mut pick: impl FnMut(Update) -> Option<T>) -> T {
        loop {
            let update = self.updates.recv_timeout(PATIENCE).expect("another update");
            match &update {
                Update::Race(view) => self.view = view.clone(),
                Update::Problem(why) => panic!("{why}"),
                _ => {}
            }
            if let Some(found) = pick(update) {
                return found;
            }
        }
    }

    #[track_caller]
    pub fn until_change(&mut self, is_it: impl Fn(&Change) -> bool) {
        self.until(|update| matches!(update, Update::Activity(change) if is_it(&change)).then_some(()));
    }

    #[track_caller]
    pub fn until_view<T>(&mut self, pick: impl Fn(&View) -> Option<T>) -> T {
        loop {
            if let Some(found) = pick(&self.view) {
                return found;
            }
            self.until(|update| matches!(update, Update::Race(_)).then_some(()));
        }
    }

    #[track_caller]
    pub fn offer(&mut self) -> Offer {
        self.until_view(|view| view.offer.clone())
    }

    #[track_caller]
    pub fn race(&mut self) -> Race {
        self.until_view(|view| view.race.clone())
    }

    #[track_caller]
    pub fn accept(&mut self) -> Race {
        let offer = self.offer();
        self.order(RaceOrder::Accept(offer.id));
        self.race()
    }

    #[track_caller]
    pub fn result(&mut self, race: &Race) -> Record {
        self.until_view(|view| view.last.clone().filter(|last| last.race == Some(race.id))).record
    }

    #[track_caller]
    pub fn book(&mut self, command: Command) -> Arc<Book> {
        self.hub.send(command);
        self.until(|update| if let Update::Races(book) = update { Some(book) } else { None })
    }

    /// The view, once the hub has dealt with all that came before.
    #[track_caller]
    pub fn settled_view(&mut self) -> Arc<View> {
        self.book(Command::ListRaces(Default::default()));
        self.view.clone()
    }
}
