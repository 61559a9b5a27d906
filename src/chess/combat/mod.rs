//! The one combat engine, behind the screen, `sim` and matches. `docs/chess.md` is its specification.

mod abilities;
mod battle;
mod event;
mod field;
mod fighter;
mod grid;
mod lineup;
mod moves;
mod pulse;
mod rolls;
mod schedule;
mod search;
mod unit;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

pub use self::event::{Blow, Event, Movement, Observer, Vitals};
pub use self::fighter::Fighter;
pub use self::grid::{Cell, WIDTH};
pub use self::lineup::Lineup;

use super::{MAX_UNITS, Side};

#[inline(always)]
fn pct(value: u32, percent: u32) -> u32 {
    (u64::from(value) * u64::from(percent) / 100) as u32
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub ticks: u32,
    /// The winner's living units, in the order of its board.
    pub survivors: ArrayVec<Survivor, MAX_UNITS>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Survivor {
    pub index: u8,
    pub hp: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub blue: u64,
    pub red: u64,
    pub draw: u64,
    pub ticks: u64,
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            blue: self.blue + other.blue,
            red: self.red + other.red,
            draw: self.draw + other.draw,
            ticks: self.ticks + other.ticks,
        }
    }
}
