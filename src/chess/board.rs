//! A side's own board, and what stands on it when a battle starts.

use serde::{Deserialize, Serialize};

use super::SpeciesId;

pub const ROWS: u8 = 4;
pub const COLS: u8 = 7;
/// The most units that one side can field.
pub const MAX_UNITS: usize = 10;
pub const MAX_STAR: u8 = 3;

/// A cell of a side's own board. The last column is the front line for both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u8; 2]", into = "[u8; 2]")]
pub struct Pos {
    row: u8,
    col: u8,
}

impl Pos {
    pub fn new(row: u8, col: u8) -> Option<Self> {
        (row < ROWS && col < COLS).then_some(Self { row, col })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS).flat_map(|row| (0..COLS).map(move |col| Self { row, col }))
    }

    pub fn row(self) -> u8 {
        self.row
    }

    pub fn col(self) -> u8 {
        self.col
    }
}

impl TryFrom<[u8; 2]> for Pos {
    type Error = &'static str;

    fn try_from([row, col]: [u8; 2]) -> Result<Self, Self::Error> {
        Self::new(row, col).ok_or("a cell off the board")
    }
}

impl From<Pos> for [u8; 2] {
    fn from(pos: Pos) -> Self {
        [pos.row, pos.col]
    }
}

impl std::fmt::Display for Pos {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "[{},{}]", self.row, self.col)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Placement {
    pub species: SpeciesId,
    pub star: u8,
    pub pos: Pos,
}

pub type Board = arrayvec::ArrayVec<Placement, MAX_UNITS>;
