//! The ladder: all play all on paired seeds, as `docs/ladder.md` has it.

mod gate;
mod plan;
pub mod rating;
mod standings;

use serde::{Deserialize, Serialize};

pub use self::gate::{Admission, Gate, Price};
pub use self::plan::{Allowance, BOTS, Estimate, Fixture, MAX_CONCURRENCY, MAX_PLAYERS, Plan};
pub use self::standings::{Standing, as_csv, as_json};

use super::table::Spent;
use super::{Ending, PerSide, Player, Side, Summary};
use crate::msg;
use crate::text::Message;

/// A plan, and how far it has come.
#[derive(Clone, Debug, PartialEq)]
pub struct Ladder {
    pub plan: Plan,
    pub allowance: Allowance,
    /// One for each fixture; `None` until its match has begun.
    pub games: Vec<Option<Game>>,
}

/// What a ladder needs to know of one of its matches. It reads from a [`Summary`].
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Game {
    /// The stored match.
    #[serde(skip)]
    pub id: i64,
    pub ending: Option<Ending>,
    pub rounds: u32,
    pub hp: PerSide<i32>,
    pub spent: PerSide<Spent>,
}

/// Why a ladder stopped short.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Halt {
    Paused,
    TokenCap,
    Provider(Player, Message),
    /// Something of our own, such as a full disk.
    Failed(Message),
}

impl Game {
    pub fn of(id: i64, summary: &Summary) -> Self {
        Self { id, ending: summary.ending, rounds: summary.rounds, hp: summary.hp, spent: summary.spent }
    }

    /// 2 for a win and 1 for a draw, once it is over.
    fn half_points(&self, side: Side) -> Option<u32> {
        Some(self.ending?.winner.map_or(1, |winner| 2 * u32::from(winner == side)))
    }
}

impl Halt {
    pub fn describe(&self, lang: crate::text::Lang) -> Message {
        match self {
            Self::Paused => msg!("ladder-halt-paused"),
            Self::TokenCap => msg!("ladder-halt-cap"),
            Self::Provider(player, cause) => msg!("ladder-halt-provider", player = player, cause = cause.in_lang(lang)),
            Self::Failed(why) => why.clone(),
        }
    }
}

impl Ladder {
    pub fn new(plan: Plan, allowance: Allowance) -> Self {
        Self { games: vec![None; plan.matches()], plan, allowance }
    }

    /// The fixtures that are not over, in the order in which they are played.
    pub fn unfinished(&self) -> impl Iterator<Item = Fixture> {
        let is_open = |&index: &usize| self.games[index].is_none_or(|game| game.ending.is_none());
        (0..self.games.len()).filter(is_open).map(|index| self.plan.fixture(index))
    }

    pub fn played(&self) -> usize {
        self.games.iter().flatten().filter(|game| game.ending.is_some()).count()
    }

    pub fn tokens(&self) -> u64 {
        self.games.iter().flatten().map(|game| game.spent.blue.tokens + game.spent.red.tokens).sum()
    }

    /// The matches that have begun, in the order of the schedule.
    pub fn begun(&self) -> impl DoubleEndedIterator<Item = (Fixture, &Game)> {
        self.games
            .iter()
            .enumerate()
            .filter_map(|(index, game)| game.as_ref().map(|game| (self.plan.fixture(index), game)))
    }
}
