//! The window's end of the hub: commands out, and updates into resources.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

use super::Tab;
use super::arena::Arena;
use super::desk::Desk;
use super::engine::drop_elsewhere;
use super::goals::Goals;
use super::input::Intents;
use super::ladder::Ladders;
use super::pacing::Pacing;
use super::pets::{News, Pets};
use super::presence::Presence;
use super::race::{Ledger, Racing};
use super::replay::Replays;
use super::shell::Toasts;
use crate::activity::{Change, Status};
use crate::dsh::ModelInfo;
use crate::dsh::doctor::Report;
use crate::hub::{Command, Hub, MatchUpdate, RecordBook, ReplayOrder, Update as HubUpdate};
use crate::os::handover::Request;
use crate::store::settings::Settings;
use crate::text::{Lang, Message};

/// Has no hub when a screen is only being drawn to a file.
#[derive(Resource, Default)]
pub struct Bridge {
    hub: Option<(Hub, Mutex<Receiver<HubUpdate>>)>,
    has_news: Arc<AtomicBool>,
    /// Takes the commands in the hub's place.
    #[cfg(test)]
    pub held_back: Option<Mutex<Vec<Command>>>,
}

#[derive(Resource, Default)]
pub struct Prefs {
    pub settings: Settings,
    pub lang: Lang,
    /// Why the settings file could not be read.
    pub fault: Option<Message>,
    /// Without a font for it, Chinese would show as boxes.
    pub lacks_chinese: bool,
    /// Changes that the hub has not taken up yet. Until it has, what it says of the settings is out of date.
    unsaved: usize,
}

#[derive(Resource, Default)]
pub struct Agent {
    pub status: Status,
    pub installed: bool,
    pub report: Option<Report>,
    /// `None` until DSH has been asked.
    pub models: Option<Result<Vec<ModelInfo>, Message>>,
}

#[derive(Resource, Default)]
pub struct Records(pub Option<Arc<RecordBook>>);

impl Bridge {
    pub fn start(app: &App, home: &Path) -> Result<Self, Message> {
        let proxy = app.world().get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
        let (sender, inbox) = channel();
        let has_news = Arc::new(AtomicBool::new(false));
        let flag = has_news.clone();
        let hub = Hub::start_for_window(home.to_owned(), move |update| {
            // Either fails only once the window has closed.
            sender.send(update).ok();
            if !flag.swap(true, Ordering::SeqCst) {
                proxy.as_ref().map(|proxy| proxy.send_event(WinitUserEvent::WakeUp));
            }
        })?;
        hub.send(Command::ReloadSettings);
        hub.send(Command::WatchAgent);
        hub.send(Command::WatchPacks);
        Ok(Self {
            hub: Some((hub, Mutex::new(inbox))),
            has_news,
            #[cfg(test)]
            held_back: None,
        })
    }

    pub fn has_news(&self) -> bool {
        self.has_news.load(Ordering::SeqCst)
    }

    /// For others who wake the window: a wake-up gets a whole frame while this is raised.
    pub fn news_flag(&self) -> Arc<AtomicBool> {
        self.has_news.clone()
    }

    pub fn send(&self, command: Command) {
        #[cfg(test)]
        if let Some(held) = &self.held_back {
            return held.lock().unwrap().push(command);
        }
        if let Some((hub, _)) = &self.hub {
            hub.send(command);
        }
    }
}

impl Agent {
    /// None, too, where DSH has not answered.
    pub fn known_models(&self) -> &[ModelInfo] {
        self.models.as_ref().and_then(|models| models.as_deref().ok()).unwrap_or_default()
    }
}

impl Prefs {
    pub fn adopt(&mut self, settings: Settings) {
        self.lang = if self.lacks_chinese { Lang::En } else { settings.language.resolve() };
        self.settings = settings;
    }

    pub fn do_without_chinese(&mut self) {
        (self.lacks_chinese, self.lang) = (true, Lang::En);
    }

    /// Applies a change at once, and has it saved.
    pub fn change(&mut self, bridge: &Bridge, edit: impl FnOnce(&mut Settings)) {
        let (before, mut after) = (Box::new(self.settings.clone()), Box::new(self.settings.clone()));
        edit(&mut after);
        let mut shown = (*after).clone();
        if self.fault.is_some() {
            // The hub goes on by its last good values, and a switch must not say that prompts are no longer kept.
            shown.race = before.race.clone();
        }
        self.adopt(shown);
        self.unsaved += 1;
        bridge.send(Command::SaveSettings { before, after });
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bridge>().init_resource::<Prefs>().init_resource::<Agent>().init_resource::<Records>();
    app.add_systems(PreUpdate, receive).add_systems(Update, follow_focus);
    // Dropping the hub waits until the open match is saved.
    app.add_systems(Last, (|mut bridge: ResMut<Bridge>| bridge.hub = None).run_if(on_message::<AppExit>));
}

fn follow_focus(intents: Res<Intents>, bridge: Res<Bridge>, mut was_focused: Local<Option<bool>>) {
    let focused = !intents.away;
    if was_focused.replace(focused) != Some(focused) {
        bridge.send(Command::Focus(focused));
        // The user may have edited the settings, or given DSH a key, while away.
        if focused {
            bridge.send(Command::ReloadSettings);
            bridge.send(Command::ListModels);
        }
    }
}

pub(super) fn receive(
    bridge: Res<Bridge>,
    mut prefs: ResMut<Prefs>,
    mut agent: ResMut<Agent>,
    mut records: ResMut<Records>,
    mut arena: ResMut<Arena>,
    mut racing: ResMut<Racing>,
    mut ledger: ResMut<Ledger>,
    mut goals: ResMut<Goals>,
    mut desk: ResMut<Desk>,
    mut toasts: ResMut<Toasts>,
    mut pacing: ResMut<Pacing>,
    showing: Res<State<Tab>>,
    mut tab: ResMut<NextState<Tab>>,
    (mut pets, mut news, mut presence): (ResMut<Pets>, MessageWriter<News>, ResMut<Presence>),
    (mut ladders, mut replays): (ResMut<Ladders>, ResMut<Replays>),
) {
    bridge.has_news.store(false, Ordering::SeqCst);
    let Some(inbox) = bridge.hub.as_ref().and_then(|(_, inbox)| inbox.lock().ok()) else { return };
    for update in inbox.try_iter() {
        match update {
            HubUpdate::Activity(Change::Connected { .. } | Change::Disconnected { .. }) => {
                bridge.send(Command::ListModels);
                bridge.send(Command::Examine);
            }
            HubUpdate::Activity(_) | HubUpdate::Challenge(_) => {}
            HubUpdate::Pet(update) => drop(news.write(News::Hub(update))),
            HubUpdate::Announce(text) => drop(news.write(News::Announcement(text))),
            HubUpdate::Desk(update) => {
                desk.receive(update);
                pacing.keep_moving();
            }
            HubUpdate::Race(view) => {
                if ledger.book.is_some() && view.last != racing.view.last {
                    bridge.send(Command::ListRaces(ledger.filter.clone()));
                }
                if racing.adopt(view) {
                    tab.set(Tab::Race);
                    // A command starts its race with no click, perhaps in a window that nobody can see.
                    presence.reveal();
                }
            }
            HubUpdate::Goals(view) => {
                goals.adopt(view).into_iter().for_each(|why| toasts.problem(why));
                pacing.keep_moving();
            }
            HubUpdate::Board(json) => racing.restore(&json),
            HubUpdate::Races(book) => drop_elsewhere(ledger.book.replace(book)),
            HubUpdate::Agent(status) => agent.status = status,
            HubUpdate::Connection(connection) => {
                (agent.installed, agent.report) = (connection.installed, connection.report)
            }
            HubUpdate::Models(models) => agent.models = Some(models),
            HubUpdate::Saving => prefs.unsaved = prefs.unsaved.saturating_sub(1),
            HubUpdate::Settings(Ok(_)) if prefs.unsaved > 0 => {}
            HubUpdate::Settings(Ok(settings)) => {
                prefs.fault = None;
                prefs.adopt(*settings);
            }
            HubUpdate::Settings(Err(why)) => {
                if prefs.fault.replace(why.clone()).is_none() {
                    toasts.problem(why);
                }
            }
            HubUpdate::Match(id, update) => {
                if *showing.get() == Tab::Records && matches!(update, MatchUpdate::Changed(_)) {
                    bridge.send(Command::ListRecords);
                }
                if let Some(why) = arena.receive(id, update, prefs.lang) {
                    toasts.refusal(why);
                }
                pacing.keep_moving();
            }
            HubUpdate::Library(library) => {
                // Those that were there at the start are listed in the Pets tab.
                let known = pets.library.replace(library.clone());
                let is_new = |problem: &&Message| known.as_ref().is_some_and(|known| !known.problems.contains(problem));
                library.problems.iter().find(is_new).into_iter().for_each(|problem| toasts.problem(problem.clone()));
            }
            HubUpdate::Ladder(update) => ladders.receive(update, &bridge, &mut toasts, prefs.lang),
            HubUpdate::Replay(update) => {
                if replays.receive(update, &mut arena, prefs.lang) {
                    (*tab).set_if_neq(Tab::Records);
                }
                pacing.keep_moving();
            }
            HubUpdate::Records(book) => drop_elsewhere(records.0.replace(book)),
            HubUpdate::Summoned(request) => {
                bridge.send(Command::ReloadSettings);
                pets.call_back(request == Request::Pets);
                match &request {
                    Request::Open(_) => tab.set(Tab::Arena),
                    Request::Replay(id) => bridge.send(Command::Replay(ReplayOrder::Open(*id))),
                    Request::ReplayFile(path) => bridge.send(Command::Replay(ReplayOrder::OpenFile(path.clone()))),
                    _ => {}
                }
                if request != Request::Pets {
                    presence.summon();
                }
            }
            HubUpdate::Notice(text) => toasts.notice(text),
            HubUpdate::Problem(why) => toasts.problem(why),
        }
    }
}
