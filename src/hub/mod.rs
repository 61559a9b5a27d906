//! The background task. It owns the adapters, takes `Command`s from a face and answers with `Update`s.

mod agent;
mod control;
mod desk;
mod goals;
mod ladder;
mod matches;
mod model_call;
mod packs;
mod pets;
mod race_book;
mod races;
mod replays;
mod sitting;
mod upkeep;

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::thread::JoinHandle;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::{LocalSet, spawn_blocking, spawn_local};

pub use self::agent::Connection;
pub use self::desk::{DeskOrder, DeskUpdate, Draft, Refusal, To, pass_on_settings, prepare_desk};
pub use self::goals::{Creation, GoalAct, GoalOrder, GoalView, GoalsView, Setup};
pub use self::ladder::{LadderOrder, LadderReport, LadderState, LadderUpdate};
pub use self::matches::RecordBook;
pub use self::pets::{Memory, PetOrder, PetUpdate, Said, Speech};
pub use self::races::RaceOrder;
pub use self::replays::{ReplayOrder, ReplayUpdate, Source};
pub use self::sitting::{MatchUpdate, Order};
pub use self::upkeep::examine_storage;

use self::control::{Control, Seat};
use self::ladder::Ladders;
use self::matches::Host;
use self::race_book::{Job, Keeper};
use self::races::Races;
use crate::activity::{Change, Status, Tracker};
use crate::chess::table::Table;
use crate::dsh::{Link, ModelInfo};
use crate::files::data_folder;
use crate::msg;
use crate::os::handover::{Controller, Request, StandIn, Visit};
use crate::os::notify;
use crate::packs::Library;
use crate::race::{self, Challenge, RaceSettings};
use crate::store::placement::Placement;
use crate::store::settings::{self, Settings};
use crate::store::{MatchId, Store};
use crate::text::{Lang, Message};

#[derive(Debug)]
pub enum Command {
    /// Follows the agent from now on.
    WatchAgent,
    /// Answered with the library, and again whenever a pack comes, goes or changes.
    WatchPacks,
    /// Acts as the one window of this home: takes later launches' requests, referees, and remembers the open match.
    BecomeWindow(Controller, Request),
    /// Is the controller whenever this home has no window.
    StandIn,
    /// The same, for the `serve` that the plugin starts.
    StandInForDsh(StandIn),
    /// Whether the window has the focus. It counts as having none until it says so.
    Focus(bool),
    Connect,
    Disconnect,
    Examine,
    ListModels,
    ReloadSettings,
    SaveSettings {
        before: Box<Settings>,
        after: Box<Settings>,
    },
    SavePlacement(Placement),
    NewMatch(Box<Table>),
    /// A match with a model in it opens paused.
    OpenMatch(MatchId),
    DiscardMatch(MatchId),
    /// Ignored unless that match is the open one.
    Play(MatchId, Order),
    ListRecords,
    Ladder(LadderOrder),
    Replay(ReplayOrder),
    Race(RaceOrder),
    /// Keeps the boards in progress, or none, for the window's next start.
    SaveBoard(Option<String>),
    /// Of several that are sent in a rush, only the last may be answered.
    ListRaces(race::Filter),
    ExportRaces(race::Filter, race::Format),
    ClearRaces,
    Desk(DeskOrder),
    Pet(PetOrder),
    Goal(GoalOrder),
}

#[derive(Debug)]
pub enum Update {
    Activity(Change),
    Agent(Status),
    Connection(Connection),
    Models(Result<Vec<ModelInfo>, Message>),
    Settings(Result<Box<Settings>, Message>),
    /// One for each `SaveSettings`, before what comes of it.
    Saving,
    Match(MatchId, MatchUpdate),
    Records(Arc<RecordBook>),
    Ladder(LadderUpdate),
    Replay(ReplayUpdate),
    Library(Arc<Library>),
    /// To the window, at its start and on every change.
    Race(Arc<race::View>),
    /// To a stand-in, in place of an offer.
    Challenge(Challenge),
    /// The board that was saved, at the window's start.
    Board(String),
    Races(Arc<race::Book>),
    Desk(DeskUpdate),
    /// Something for the pet to say.
    Announce(Message),
    Pet(PetUpdate),
    /// To the window, at its start and on every change.
    Goals(Arc<GoalsView>),
    /// A later launch asked for the window, on this match if it named one.
    Summoned(Request),
    Notice(Message),
    Problem(Message),
}

/// Dropping it stops the hub, once the open match and a race that is on are saved.
pub struct Hub {
    commands: Option<UnboundedSender<Command>>,
    thread: Option<JoinHandle<()>>,
}

/// What the hub's tasks share.
struct Services {
    home: PathBuf,
    store: Store,
    upkeep: upkeep::Upkeep,
    /// Nothing is spent while the file that holds the caps cannot be read.
    settings: RefCell<Result<Settings, Message>>,
    link: OnceCell<Link>,
    control: Control,
    desk: desk::Desk,
    /// None until `WatchPacks` has been answered.
    library: RefCell<Option<Arc<Library>>>,
    is_watching_packs: Cell<bool>,
    goals: goals::Goals,
    tracker: RefCell<Tracker>,
    races: RefCell<Races>,
    pets: pets::Pets,
    /// The stored match whose replay the window has open.
    watched: Cell<Option<MatchId>>,
    has_focus: Cell<bool>,
    tell: Box<dyn Fn(Update)>,
}

impl Hub {
    /// `tell` is called on the hub's thread.
    pub fn start(home: PathBuf, tell: impl Fn(Update) + Send + 'static) -> Result<Self, Message> {
        let store = Store::open_to_write(&data_folder(&home))?;
        Self::start_with(home, |_| (store, None), tell)
    }

    /// Starts whatever state the database is in, and tells the window what had to be done about it.
    pub fn start_for_window(home: PathBuf, tell: impl Fn(Update) + Send + 'static) -> Result<Self, Message> {
        Self::start_with(home, Store::open_or_rescue, tell)
    }

    fn start_with(
        home: PathBuf,
        open: impl FnOnce(&Path) -> (Store, Option<Message>) + Send + 'static,
        tell: impl Fn(Update) + Send + 'static,
    ) -> Result<Self, Message> {
        let failed = |why: std::io::Error| msg!("hub-failed", why = why);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
        let (commands, inbox) = unbounded_channel();
        let work = move || {
            let (store, rescue) = open(&data_folder(&home));
            let settings = RefCell::new(settings::load(&data_folder(&home)));
            let (tracker, races) = (RefCell::default(), RefCell::new(Races::new()));
            let services = Services {
                home,
                store,
                upkeep: upkeep::Upkeep::new(rescue),
                settings,
                link: OnceCell::new(),
                library: RefCell::default(),
                is_watching_packs: Cell::default(),
                control: Control::default(),
                goals: Default::default(),
                desk: desk::Desk::default(),
                tracker,
                races,
                pets: Default::default(),
                watched: Cell::default(),
                has_focus: Cell::default(),
                tell: Box::new(tell),
            };
            LocalSet::new().block_on(&runtime, serve(Rc::new(services), inbox));
        };
        let thread = std::thread::Builder::new().name("hub".into()).spawn(work).map_err(failed)?;
        Ok(Self { commands: Some(commands), thread: Some(thread) })
    }

    pub fn send(&self, command: Command) {
        if let Some(commands) = &self.commands {
            // Only a panic closes the other end, and that has been reported.
            commands.send(command).ok();
        }
    }
}

impl Drop for Hub {
    fn drop(&mut self) {
        self.commands = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

async fn serve(services: Rc<Services>, mut inbox: UnboundedReceiver<Command>) {
    let mut host = Host::new(services.clone());
    let mut ladders = Ladders::new(services.clone());
    let book = Keeper::start(services.clone());
    pets::start(&services);
    desk::start(&services);
    let (door, mut visits) = unbounded_channel();
    loop {
        let command = tokio::select! {
            command = inbox.recv() => command,
            Some(visit) = visits.recv() => {
                match visit {
                    Visit::Launch(request) => host.summon(request).await,
                    Visit::CommandBegan(command, wish) => races::race_command(&services, command, &wish),
                    Visit::CommandEnded { command, succeeded } => races::command_ended(&services, command, succeeded),
                }
                continue;
            }
        };
        match command {
            None => break,
            Some(Command::WatchAgent) => agent::watch(&services),
            Some(Command::WatchPacks) => packs::watch(&services),
            Some(Command::BecomeWindow(controller, request)) => {
                spawn_local(controller.forward(door.clone()));
                services.control.take_seat(Seat::Window);
                races::become_window(&services);
                services.pets.become_window();
                goals::start(&services);
                host.become_window(request).await;
                upkeep::become_window(&services);
            }
            Some(Command::StandInForDsh(seat)) => stand_in(&services, seat),
            Some(Command::StandIn) => {
                if let Some(seat) = services.report(StandIn::new(&data_folder(&services.home))) {
                    stand_in(&services, seat);
                }
            }
            Some(Command::Focus(focused)) => {
                services.has_focus.set(focused);
                if focused {
                    goals::user_returned(&services);
                }
            }
            Some(Command::Connect) => agent::change_plugin(&services, crate::dsh::install::connect),
            Some(Command::Disconnect) => agent::change_plugin(&services, crate::dsh::install::disconnect),
            Some(Command::Examine) => agent::examine(&services),
            Some(Command::ListModels) => agent::list_models(&services),
            Some(Command::ReloadSettings) => {
                services.reload_settings();
                races::refresh(&services);
            }
            Some(Command::SaveSettings { before, after }) => {
                services.tell(Update::Saving);
                services.save_settings(&before, &after);
                races::refresh(&services);
            }
            Some(Command::SavePlacement(placement)) => placement.save(&data_folder(&services.home)),
            Some(Command::NewMatch(table)) => host.create(*table).await,
            Some(Command::OpenMatch(id)) => host.open(id).await,
            Some(Command::DiscardMatch(id)) => host.discard(id).await,
            Some(Command::Play(id, order)) => host.pass_on(id, order),
            Some(Command::ListRecords) => matches::list_records(&services),
            Some(Command::Ladder(order)) => ladders.obey(order),
            Some(Command::Replay(order)) => replays::obey(&services, &ladders, order),
            Some(Command::Race(order)) => races::obey(&services, order),
            Some(Command::SaveBoard(board)) => {
                services.report(services.store.set_board(board.as_deref()));
            }
            Some(Command::ListRaces(filter)) => book.send(Job::List(filter)),
            Some(Command::ExportRaces(filter, format)) => book.send(Job::Export(filter, format)),
            Some(Command::Goal(order)) => goals::obey(&services, order),
            Some(Command::ClearRaces) => book.send(Job::Clear),
            Some(Command::Pet(order)) => pets::obey(&services, order),
            Some(Command::Desk(order)) => desk::obey(&services, order),
        }
    }
    races::close(&services);
    pets::close(&services);
    host.release().await;
    ladders.close().await;
    book.stop().await;
}

fn stand_in(services: &Rc<Services>, seat: StandIn) {
    services.control.take_seat(Seat::StandIn(seat));
    races::stand_in(services);
}

/// On a thread and a connection of its own.
async fn with_store<T: Send + 'static>(
    services: &Services,
    job: impl FnOnce(&Store) -> Result<T, Message> + Send + 'static,
) -> Option<T> {
    let source = services.store.source().clone();
    services.report(spawn_blocking(move || job(&source.open()?)).await.ok()?)
}

impl Services {
    fn tell(&self, update: Update) {
        upkeep::log(&update);
        (self.tell)(update);
    }

    /// The value, or nothing once the user has been told why.
    fn report<T>(&self, result: Result<T, Message>) -> Option<T> {
        upkeep::tell_of_unreadable(self);
        result.map_err(|why| self.tell(Update::Problem(why))).ok()
    }

    fn reload_settings(&self) {
        self.adopt(upkeep::load_settings(self));
    }

    /// The file may have been edited by hand while the window was in the background, and `serve` has no other cue.
    fn reread_settings(&self) {
        let settings = upkeep::load_settings(self);
        if settings != *self.settings.borrow() {
            self.adopt(settings);
        }
    }

    fn save_settings(&self, before: &Settings, after: &Settings) {
        upkeep::save_settings(self, before, after);
        self.reload_settings();
    }

    fn lang(&self) -> Lang {
        match &*self.settings.borrow() {
            Ok(settings) => settings.language.resolve(),
            Err(_) => settings::language(&data_folder(&self.home)).resolve(),
        }
    }

    /// A desktop notification, under the same conditions as a race's.
    fn notify_if_away(&self, news: &Message) {
        let usual = || RaceSettings::default().notifications;
        let is_wanted =
            self.settings.borrow().as_ref().map_or_else(|_| usual(), |settings| settings.race.notifications);
        if is_wanted && self.control.is_window() && !self.has_focus.get() {
            notify::show(news.in_lang(self.lang()), String::new());
        }
    }

    fn adopt(&self, settings: Result<Settings, Message>) {
        self.tell(Update::Settings(settings.clone().map(Box::new)));
        *self.settings.borrow_mut() = settings;
        self.pets.wake();
        desk::renew_orders(self);
    }
}
