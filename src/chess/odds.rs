//! The chances of a battle, found by fighting it many times, and how lucky a result was.

use rayon::prelude::*;

use super::combat::{Lineup, Tally};
use super::{Action, Board, PerSide, Roster, Round, Side, View};

/// Enough for a 95% interval of one point either way, at worst.
pub const BATTLES: u32 = 10_000;
/// The battles that a thread fights between two looks at whether the answer is still wanted.
const CHUNK: u32 = 125;

/// The boards of a battle, and the seeds to try them on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    boards: PerSide<Board>,
    first_seed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds(Tally);

impl Question {
    /// A battle of a match, on the seeds that follow its own.
    pub fn of_round(round: &Round) -> Self {
        Self { boards: round.boards.clone(), first_seed: round.seed.wrapping_add(1) }
    }

    /// The battle against the enemy's last seen board, if there is one, were `side` to make these moves and end its
    /// prep. Illegal moves count as none. The seeds are always the same, so they tell nothing of the match's.
    pub fn what_if(view: &View, side: Side, moves: &[Action]) -> Option<Self> {
        let moved = view.me.after(view.roster, moves);
        let mine = moved.as_ref().unwrap_or(view.me).after(view.roster, &[Action::EndPrep])?.board();
        let theirs = view.last_battle?.enemy_board;
        Some(Self { boards: PerSide::from_fn(|of| if of == side { &mine } else { theirs }.clone()), first_seed: 0 })
    }

    /// Fights on every core, with the same answer on any number. `None` once `wanted` says that nobody waits for it.
    pub fn answer(&self, roster: &Roster, battles: u32, wanted: impl Fn() -> bool + Sync) -> Option<Odds> {
        let lineup = Lineup::new(roster, &self.boards);
        let chunk = |done: u32| lineup.tally(self.first_seed.wrapping_add(done), CHUNK.min(battles - done));
        let tallies = (0..battles.div_ceil(CHUNK)).into_par_iter().map(|index| wanted().then(|| chunk(index * CHUNK)));
        tallies.try_reduce(Tally::default, |sum, tally| Some(sum + tally)).map(Odds)
    }
}

impl Odds {
    pub fn battles(self) -> u64 {
        self.0.blue + self.0.red + self.0.draw
    }

    /// The chance that this side wins or, for `None`, of a draw.
    pub fn of(self, winner: Option<Side>) -> f32 {
        let count = match winner {
            Some(Side::Blue) => self.0.blue,
            Some(Side::Red) => self.0.red,
            None => self.0.draw,
        };
        count as f32 / self.battles() as f32
    }

    /// The wins that a side can expect of this battle, a draw being half of one.
    pub fn expected(self, side: Side) -> f32 {
        self.of(Some(side)) + self.of(None) / 2.0
    }
}

/// How a side's results compare with their odds, over one battle or many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Luck {
    pub won: f32,
    pub expected: f32,
}

impl Luck {
    /// From the odds and the winner of each battle.
    pub fn of(side: Side, battles: impl IntoIterator<Item = (Odds, Option<Side>)>) -> Self {
        battles.into_iter().fold(Self::default(), |sum, (odds, winner)| Self {
            won: sum.won + Self::score(side, winner),
            expected: sum.expected + odds.expected(side),
        })
    }

    /// What a result is worth to a side, in wins.
    pub fn score(side: Side, winner: Option<Side>) -> f32 {
        winner.map_or(0.5, |winner| f32::from(winner == side))
    }

    /// Wins beyond those expected. One side's gain is the other's loss.
    pub fn wins(self) -> f32 {
        self.won - self.expected
    }
}
