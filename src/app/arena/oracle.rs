//! Odds and advice, worked out on other threads. Screens ask in every frame, and get `None` until the answer is there.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, Weak};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{Arena, Sitting};
use crate::app::pacing::Pacing;
use crate::app::ui::UiSystems;
use crate::chess::bot::{Advice, advise};
use crate::chess::odds::{BATTLES, Luck, Odds, Question};
use crate::chess::table::Table;
use crate::chess::{Deeds, PerSide, Roster, Round, Side, Unit};
use crate::store::MatchId;

/// More answers than a match needs. Past this many, all are forgotten.
const MEMORY: usize = 4_096;

#[derive(Resource)]
pub struct Oracle {
    /// For each answer.
    pub battles: u32,
    /// The table on show. `known` holds for its roster.
    table: Option<Arc<Table>>,
    /// Whether today's engine can speak for its battles, as it cannot for a replay by other rules.
    pub applies: bool,
    pub known: HashMap<Question, Odds>,
    /// The first question of this frame that had no answer. The screen draws what matters most first.
    open: Option<Question>,
    fighting: Option<Job<Question, Odds>>,
    /// Advice for a match, a round, and the person's level and units.
    advising: Option<Job<(MatchId, u32, u32, Vec<Unit>), Advice>>,
    /// Whether this frame got advice, if it asked.
    advised: Option<bool>,
    /// The battle whose deeds were last asked for.
    counted: Option<(Round, Arc<PerSide<Vec<Deeds>>>)>,
    /// Something on screen still waits for an answer.
    pub busy: bool,
}

/// Work on a thread of its own, which gives up when this is dropped. So a stale answer has nowhere to land.
struct Job<K, T> {
    about: K,
    answer: Arc<OnceLock<Option<T>>>,
}

impl<K, T: Send + Sync + 'static> Job<K, T> {
    fn start(about: K, work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> Option<T> + Send + 'static) -> Self {
        let answer = Arc::new(OnceLock::new());
        let slot: Weak<_> = Arc::downgrade(&answer);
        std::thread::spawn(move || {
            let found = work(&|| slot.strong_count() > 0);
            slot.upgrade().map(|slot| slot.set(found).ok());
        });
        Self { about, answer }
    }

    fn answer(&self) -> Option<&T> {
        self.answer.get()?.as_ref()
    }
}

impl Oracle {
    pub fn odds(&mut self, question: Question) -> Option<Odds> {
        let known = self.known.get(&question).copied();
        if known.is_none() && self.applies {
            self.open.get_or_insert(question);
        }
        known
    }

    pub fn of_round(&mut self, round: &Round) -> Option<Odds> {
        self.odds(Question::of_round(round))
    }

    /// Once the odds of all these rounds are known.
    pub fn luck(&mut self, side: Side, rounds: &[Round]) -> Option<Luck> {
        let battles = rounds.iter().rev().map(|round| Some((self.of_round(round)?, round.outcome.winner)));
        Some(Luck::of(side, battles.collect::<Option<Vec<_>>>()?))
    }

    /// One battle is quick enough to fight here, though not in every frame.
    pub fn deeds(&mut self, roster: &Roster, round: &Round) -> Arc<PerSide<Vec<Deeds>>> {
        self.counted.take_if(|(counted, _)| *counted != *round);
        let count = || (round.clone(), Arc::new(Deeds::of_battle(roster, &round.boards, round.seed)));
        self.counted.get_or_insert_with(count).1.clone()
    }

    pub fn advice(&mut self, id: MatchId, table: &Arc<Table>, side: Side) -> Option<Advice> {
        let team = table.game.team(side);
        let about = (id, table.game.round(), team.level, team.units.clone());
        self.advising.take_if(|job| job.about != about);
        let start = || {
            let table = table.clone();
            Job::start(about, move |wanted| advise(&table.game.view(side), wanted))
        };
        let advice = self.advising.get_or_insert_with(start).answer().cloned();
        self.advised = Some(advice.is_some());
        advice
    }
}

impl Default for Oracle {
    fn default() -> Self {
        Self {
            battles: BATTLES,
            table: None,
            applies: true,
            known: HashMap::new(),
            open: None,
            fighting: None,
            advising: None,
            advised: None,
            counted: None,
            busy: false,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Oracle>();
    app.add_systems(EguiPrimaryContextPass, (collect.before(UiSystems::Screen), work.after(UiSystems::Overlay)));
}

fn collect(mut oracle: ResMut<Oracle>, arena: Res<Arena>) {
    let oracle = &mut *oracle;
    if let Some(job) = oracle.fighting.take_if(|job| job.answer().is_some()) {
        oracle.known.extend(job.answer().copied().map(|odds| (job.about, odds)));
    }
    let Some(Sitting { table, is_by_these_rules, .. }) = &arena.sitting else { return };
    oracle.applies = *is_by_these_rules;
    let (before, game) = (oracle.table.replace(table.clone()), &table.game);
    if before.as_ref().is_some_and(|before| Arc::ptr_eq(before, table)) {
        return;
    }
    if before.is_some_and(|before| before.game.roster != game.roster) || oracle.known.len() > MEMORY {
        oracle.known.clear();
        (oracle.fighting, oracle.counted) = (None, None);
    }
}

/// Starts on what this frame asked for, and drops what it no longer did.
fn work(mut oracle: ResMut<Oracle>, mut pacing: ResMut<Pacing>) {
    let oracle = &mut *oracle;
    let open = oracle.open.take();
    if open.as_ref() != oracle.fighting.as_ref().map(|job| &job.about) {
        let battles = oracle.battles;
        oracle.fighting = open.zip(oracle.table.clone()).map(|(question, table)| {
            Job::start(question.clone(), move |wanted| question.answer(&table.game.roster, battles, wanted))
        });
    }
    let advised = oracle.advised.take();
    oracle.advising.take_if(|_| advised.is_none());
    oracle.busy = oracle.fighting.is_some() || advised == Some(false);
    if oracle.busy {
        pacing.keep_moving();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::table::Seat;

    fn in_round_three() -> Table {
        let seats = PerSide::from_fn(|_| Seat::new("bot:easy".parse().unwrap(), None));
        let mut table = Table::new(Roster::standard(), 1, seats).unwrap();
        while table.game.round() < 3 {
            table.advance();
            table.game.settle();
        }
        table
    }

    #[test]
    fn advice_is_sought_anew_after_a_level_up() {
        let (mut oracle, table) = (Oracle::default(), in_round_three());
        let mut state = serde_json::json!(table);
        state["game"]["teams"]["blue"]["level"] = (table.game.team(Side::Blue).level + 1).into();
        let [first, again, levelled] = [table.clone(), table, serde_json::from_value(state).unwrap()].map(|table| {
            oracle.advice(1, &Arc::new(table), Side::Blue);
            Arc::downgrade(&oracle.advising.as_ref().unwrap().answer)
        });
        assert!(first.ptr_eq(&again) && !first.ptr_eq(&levelled));
    }

    #[test]
    fn a_battle_is_fought_once_for_its_deeds() {
        let (mut oracle, game) = (Oracle::default(), in_round_three().game);
        let [first, again, next] = [0, 0, 1].map(|index| oracle.deeds(&game.roster, &game.battles()[index]));
        assert!(Arc::ptr_eq(&first, &again) && first != next);
    }
}
