//! Runs the referee: feeds it events, orders and time, and carries out what it decides.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::spawn_local;

use super::{Services, Update};
use crate::activity::Change;
use crate::clock::now_ms;
use crate::games::{CATALOGUE, Facts};
use crate::msg;
use crate::os::notify;
use crate::race::{Alert, Challenge, CommandRace, RaceSettings, Record, Referee, View};
use crate::store::settings::Settings;

/// How often a task that sends no events is looked at.
const TICK: Duration = Duration::from_millis(500);

/// The first four name an offer by its id. An order for an offer or a race that is over is ignored.
#[derive(Clone, Debug, PartialEq)]
pub enum RaceOrder {
    /// The window was closed, which voids a race that is on.
    Leave,
    Accept(u64),
    Skip(u64),
    NeverHere(u64),
    /// For one hour.
    Snooze(u64),
    /// The board's latest facts, kept for whenever the race is settled.
    Report {
        race: u64,
        facts: Facts,
    },
    Finish {
        race: u64,
        facts: Facts,
    },
    Quit {
        race: u64,
        facts: Facts,
    },
}

pub(super) struct Races {
    referee: Referee,
    role: Role,
    is_ticking: bool,
}

enum Role {
    /// Notes the tasks and offers none, as in a match in the terminal.
    Bystander,
    StandIn,
    Window {
        shown: Option<Arc<View>>,
    },
}

impl Races {
    pub fn new() -> Self {
        // Until the settings have been read, nobody knows whether prompts may be kept.
        let settings = RaceSettings { keep_prompts: false, ..RaceSettings::default() };
        Self { referee: Referee::new(CATALOGUE, settings, rand::random()), role: Role::Bystander, is_ticking: false }
    }
}

pub(super) fn become_window(services: &Rc<Services>) {
    services.races.borrow_mut().role = Role::Window { shown: None };
    recall(services);
    if let Some(board) = services.report(services.store.board()).flatten() {
        services.tell(Update::Board(board));
    }
}

pub(super) fn stand_in(services: &Rc<Services>) {
    services.races.borrow_mut().role = Role::StandIn;
    recall(services);
}

/// Takes the last result from the record book.
pub(super) fn recall(services: &Rc<Services>) {
    let last = services.report(services.store.last_race()).flatten();
    services.races.borrow_mut().referee.recall(last);
    refresh(services);
}

/// Follows one event, which may have changed only what the agent is doing.
pub(super) fn follow(services: &Rc<Services>, changes: &[Change]) {
    if changes.iter().any(|change| matches!(change, Change::TaskStarted { .. })) {
        services.reread_settings();
    }
    for change in changes {
        settle(services, |referee, now| referee.follow(change, now));
    }
    publish(services, changes);
}

pub(super) fn obey(services: &Rc<Services>, order: RaceOrder) {
    match order {
        RaceOrder::Leave => settle(services, Referee::void),
        RaceOrder::Accept(offer) => consult(services, |referee, now| referee.accept(offer, now)),
        RaceOrder::Skip(offer) => consult(services, |referee, _| referee.skip(offer)),
        RaceOrder::NeverHere(offer) => change_settings(services, |referee, _| referee.never_here(offer)),
        RaceOrder::Snooze(offer) => change_settings(services, |referee, now| referee.snooze(offer, now)),
        RaceOrder::Report { race, facts } => consult(services, |referee, _| referee.report(race, facts)),
        RaceOrder::Finish { race, facts } => settle(services, |referee, now| referee.finish(race, facts, now)),
        RaceOrder::Quit { race, facts } => settle(services, |referee, now| referee.quit(race, facts, now)),
    }
    refresh(services);
}

pub(super) fn race_command(services: &Rc<Services>, command: u64, wish: &CommandRace) {
    services.reread_settings();
    if !consult(services, |referee, now| referee.race_command(command, wish, now)) {
        services.tell(Update::Notice(msg!("race-one-at-a-time")));
    }
    refresh(services);
}

pub(super) fn command_ended(services: &Rc<Services>, command: u64, succeeded: bool) {
    settle(services, |referee, now| referee.command_ended(command, succeeded, now));
    refresh(services);
}

/// A race that is on is void.
pub(super) fn close(services: &Services) {
    services.races.borrow_mut().role = Role::Bystander;
    settle(services, Referee::stand_down);
}

/// For when time has passed or the settings have changed.
pub(super) fn refresh(services: &Rc<Services>) {
    publish(services, &[]);
}

fn publish(services: &Rc<Services>, changes: &[Change]) {
    let challenge = look(services);
    let Races { referee, role, is_ticking } = &mut *services.races.borrow_mut();
    if let Role::Window { shown } = role {
        let view = referee.view(&services.tracker.borrow());
        if shown.as_deref() != Some(&view) {
            services.tell(Update::Race(shown.insert(Arc::new(view)).clone()));
        }
        if !changes.is_empty() || challenge.is_some() {
            let (focused, lang) = (services.has_focus.get(), services.lang());
            let alerts = Alert::all(changes, challenge.as_ref(), focused, &referee.settings, lang);
            alerts.into_iter().for_each(|Alert { title, body }| notify::show(title, body));
        }
    }
    if referee.is_watching() && !*is_ticking && !matches!(role, Role::Bystander) {
        *is_ticking = true;
        spawn_local(tick(services.clone()));
    }
}

async fn tick(services: Rc<Services>) {
    tokio::time::sleep(TICK).await;
    services.races.borrow_mut().is_ticking = false;
    refresh(&services);
}

/// Makes the offer that is due, if this process is the controller.
fn look(services: &Services) -> Option<Challenge> {
    let (is_controller, is_window) = match &services.races.borrow().role {
        Role::Bystander => return None,
        Role::StandIn => (services.control.is_controller(), false),
        Role::Window { .. } => (true, true),
    };
    if !is_controller {
        settle(services, Referee::stand_down);
        return None;
    }
    let challenge = consult(services, |referee, now| referee.look(&services.tracker.borrow(), now))?;
    if is_window {
        return Some(challenge);
    }
    services.races.borrow_mut().referee.withdraw();
    services.tell(Update::Challenge(challenge));
    None
}

/// Calls the referee with the time and the settings, which stay as they were while their file has a fault.
fn consult<T>(services: &Services, ask: impl FnOnce(&mut Referee, u64) -> T) -> T {
    let referee = &mut services.races.borrow_mut().referee;
    if let Ok(settings) = &*services.settings.borrow() {
        referee.settings.clone_from(&settings.race);
    }
    ask(referee, now_ms())
}

fn settle(services: &Services, ask: impl FnOnce(&mut Referee, u64) -> Option<Record>) {
    if let Some(record) = consult(services, ask) {
        services.report(services.store.add_race(&record));
    }
}

fn change_settings(services: &Services, change: impl FnOnce(&mut Referee, u64)) {
    services.reread_settings();
    let (before, after) = consult(services, |referee, now| {
        let before = referee.settings.clone();
        change(referee, now);
        (before, referee.settings.clone())
    });
    if before != after {
        let whole = |race| Settings { race, ..Settings::default() };
        services.save_settings(&whole(before), &whole(after));
    }
}
