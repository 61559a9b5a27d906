//! The referee: it offers, starts and settles races. Times are in epoch milliseconds.
//!
//! This file runs the race; `offers` decides which task is offered, and when.

mod offers;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use self::offers::{Standing, Watched};
use super::challenge::rotate;
use super::{CommandRace, Offer, Outcome, Race, RaceSettings, Record, Settled, View, Waiting, excerpt};
use crate::activity::{self, Change, Doing, TaskId, Tracker};
use crate::games::{Entry, Facts, Level};

/// If a task's end is heard of later than this, Tidepool was suspended and the player could not play.
const STALE_MS: u64 = 30_000;

/// Each call that can end a race returns its record, and every race that starts is returned exactly once.
#[derive(Debug)]
pub struct Referee {
    pub settings: RaceSettings,
    games: &'static [Entry],
    dice: Pcg32,
    /// Offers and races are numbered together, so that an answer that comes late fits nothing.
    last_id: u64,
    last_game: Option<String>,
    /// The tasks that may yet be offered.
    watched: BTreeMap<TaskId, Watched>,
    /// The session and start of the latest tasks offered. A task comes back under a new id after a broken link.
    offered: VecDeque<(String, u64)>,
    offer: Option<Standing>,
    race: Option<Running>,
    last: Option<Settled>,
}

#[derive(Debug)]
struct Running {
    shown: Race,
    rival: Rival,
    mid_task: bool,
    facts: Facts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rival {
    Task(TaskId),
    /// By a number of the caller's choosing.
    Command(u64),
}

impl Referee {
    pub fn new(games: &'static [Entry], settings: RaceSettings, seed: u64) -> Self {
        Self {
            settings,
            games,
            dice: Pcg32::seed_from_u64(seed),
            last_id: 0,
            last_game: None,
            watched: BTreeMap::new(),
            offered: VecDeque::new(),
            offer: None,
            race: None,
            last: None,
        }
    }

    /// Takes the newest race of the record book, or none, as the last result.
    pub fn recall(&mut self, record: Option<Record>) {
        self.last_game = self.last_game.take().or_else(|| record.as_ref().map(|record| record.game.clone()));
        self.last = record.map(|record| Settled { race: None, record });
    }

    /// Takes note of tasks that start and end. [`Self::look`] then makes the offers.
    pub fn follow(&mut self, change: &Change, now_ms: u64) -> Option<Record> {
        self.update_watch(change);
        let Change::TaskEnded { task, outcome, at_ms, .. } = change else { return None };
        let is_fair = now_ms.saturating_sub(*at_ms) <= STALE_MS;
        self.rival_ended(Rival::Task(*task), is_fair && *outcome == activity::Outcome::Completed, now_ms)
    }

    pub fn accept(&mut self, offer: u64, now_ms: u64) {
        if let Some(Standing { task, shown, .. }) = self.take_offer(offer) {
            let Offer { game, level, excerpt, project, mid_task, .. } = shown;
            self.start(Rival::Task(task), game, level, excerpt, project, mid_task, now_ms);
        }
    }

    /// Says whether the race started, which it does not beside another. The user asked for it, so the settings
    /// that hold back offers do not apply.
    pub fn race_command(&mut self, command: u64, wish: &CommandRace, now_ms: u64) -> bool {
        if self.race.is_some() {
            return false;
        }
        let named = self.games.iter().find(|game| Some(game.id) == wish.game.as_deref());
        let Some(game) = named.or_else(|| self.draw_game()) else { return false };
        let (text, project) = (self.settings.reveal(&excerpt(&wish.text)), excerpt(&wish.project));
        self.start(Rival::Command(command), game.id, game.clamp(wish.level), text, project, false, now_ms);
        true
    }

    pub fn command_ended(&mut self, command: u64, succeeded: bool, now_ms: u64) -> Option<Record> {
        self.rival_ended(Rival::Command(command), succeeded, now_ms)
    }

    /// Keeps the board's latest facts for whenever the race is settled.
    pub fn report(&mut self, race: u64, facts: Facts) {
        if let Some(running) = self.race.as_mut().filter(|running| running.shown.id == race) {
            running.facts = facts;
        }
    }

    pub fn finish(&mut self, race: u64, facts: Facts, now_ms: u64) -> Option<Record> {
        self.report(race, facts);
        self.settle(|running| running.shown.id == race, Outcome::Won, now_ms)
    }

    pub fn quit(&mut self, race: u64, facts: Facts, now_ms: u64) -> Option<Record> {
        self.report(race, facts);
        self.settle(|running| running.shown.id == race, Outcome::Quit, now_ms)
    }

    /// Lets go of every task, because Tidepool is closing or another process referees. A race is void.
    pub fn stand_down(&mut self, now_ms: u64) -> Option<Record> {
        self.watched.clear();
        self.offer = None;
        self.void(now_ms)
    }

    /// Ends the race that is on, with no winner.
    pub fn void(&mut self, now_ms: u64) -> Option<Record> {
        self.settle(|_| true, Outcome::Void, now_ms)
    }

    pub fn view(&self, tracker: &Tracker) -> View {
        let reveal = |text: &str| self.settings.reveal(text);
        let offer = |Standing { shown, .. }: &Standing| Offer { excerpt: reveal(&shown.excerpt), ..shown.clone() };
        let race = |Running { shown, rival, .. }: &Running| {
            let mut doing = match rival {
                Rival::Task(task) => tracker.doing(*task),
                Rival::Command(_) => None,
            };
            // What a tool is given often repeats the prompt.
            if let Some(Doing::Tool { detail, .. }) = &mut doing {
                *detail = reveal(detail);
            }
            let blocked = doing.as_ref().is_some_and(Doing::needs_user);
            Race { excerpt: reveal(&shown.excerpt), doing, blocked, ..shown.clone() }
        };
        let last = |Settled { race, record }: &Settled| Settled {
            race: *race,
            record: Record { excerpt: reveal(&record.excerpt), ..record.clone() },
        };
        let waiting = |(session, project, need)| Waiting { session, project, need };
        View {
            offer: self.offer.as_ref().map(offer),
            race: self.race.as_ref().map(race),
            last: self.last.as_ref().map(last),
            waiting: tracker.waiting().map(waiting).collect(),
        }
    }

    fn start(
        &mut self,
        rival: Rival,
        game: &'static str,
        level: Level,
        excerpt: String,
        project: String,
        mid_task: bool,
        started_ms: u64,
    ) {
        let (id, seed) = (self.new_id(), self.dice.random());
        let shown = Race { id, game, level, seed, excerpt, project, started_ms, doing: None, blocked: false };
        self.offer = None;
        self.last_game = Some(game.to_owned());
        self.race = Some(Running { shown, rival, mid_task, facts: Facts::new() });
    }

    fn rival_ended(&mut self, rival: Rival, succeeded: bool, now_ms: u64) -> Option<Record> {
        self.settle(|running| running.rival == rival, if succeeded { Outcome::Lost } else { Outcome::Void }, now_ms)
    }

    fn settle(&mut self, is_meant: impl Fn(&Running) -> bool, outcome: Outcome, now_ms: u64) -> Option<Record> {
        let Running { shown, mid_task, facts, .. } = self.race.take_if(|running| is_meant(running))?;
        let record = Record {
            game: shown.game.to_owned(),
            level: shown.level,
            outcome,
            started_ms: shown.started_ms,
            millis: now_ms.saturating_sub(shown.started_ms),
            excerpt: self.settings.reveal(&shown.excerpt),
            project: shown.project,
            mid_task,
            facts,
        };
        self.last = Some(Settled { race: Some(shown.id), record: record.clone() });
        Some(record)
    }

    fn draw_game(&mut self) -> Option<&'static Entry> {
        let game = rotate(self.settings.enabled(self.games), self.last_game.as_deref(), &mut self.dice)?;
        self.last_game = Some(game.id.to_owned());
        Some(game)
    }

    fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }
}
