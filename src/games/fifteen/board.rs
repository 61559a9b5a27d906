//! Where the tiles are.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::games::Direction;

pub const SIDE: usize = 4;
pub const CELLS: usize = SIDE * SIDE;
pub const GAP: u8 = 0;

/// Tiles row by row. Every way to make one ensures that it can be solved, so a search on it always ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u8; CELLS]")]
pub struct Board([u8; CELLS]);

/// The cell where a numbered tile belongs.
pub fn home(tile: u8) -> usize {
    usize::from(tile) - 1
}

pub fn neighbour(cell: usize, way: Direction) -> Option<usize> {
    way.step(cell, (SIDE, SIDE))
}

pub fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    Direction::ALL.into_iter().filter_map(move |way| neighbour(cell, way))
}

pub fn steps_between(a: usize, b: usize) -> usize {
    (a / SIDE).abs_diff(b / SIDE) + (a % SIDE).abs_diff(b % SIDE)
}

/// The cell across the diagonal that holds the gap's home.
pub fn reflect(cell: usize) -> usize {
    cell % SIDE * SIDE + cell / SIDE
}

/// The tile whose home is across the diagonal from this one's.
pub fn reflect_tile(tile: u8) -> u8 {
    if tile == GAP { GAP } else { reflect(home(tile)) as u8 + 1 }
}

impl Board {
    pub const SOLVED: Self = Self([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, GAP]);

    /// A random walk from the goal that never undoes its last step. It may come round to the goal again.
    pub fn shuffled(shuffles: u32, rng: &mut impl Rng) -> Self {
        let mut board = Self::SOLVED;
        let mut last_gap = None;
        for _ in 0..shuffles {
            let gap = board.gap();
            let choices: Vec<usize> = neighbours(gap).filter(|&cell| Some(cell) != last_gap).collect();
            board.slide(choices[rng.random_range(0..choices.len())]);
            last_gap = Some(gap);
        }
        board
    }

    pub fn tiles(&self) -> &[u8; CELLS] {
        &self.0
    }

    pub fn cell_of(&self, tile: u8) -> usize {
        self.0.iter().position(|&other| other == tile).expect("a board holds every tile")
    }

    pub fn gap(&self) -> usize {
        self.cell_of(GAP)
    }

    /// The way that the tile in `cell` must go to reach the gap, if they share a row or a column.
    pub fn way_to_gap(&self, cell: usize) -> Option<Direction> {
        let gap = self.gap();
        if cell == gap || cell >= CELLS {
            None
        } else if cell / SIDE == gap / SIDE {
            Some(if cell < gap { Direction::Right } else { Direction::Left })
        } else if cell % SIDE == gap % SIDE {
            Some(if cell < gap { Direction::Down } else { Direction::Up })
        } else {
            None
        }
    }

    /// Moves the tile in `cell`, which must be beside the gap, into the gap.
    pub fn slide(&mut self, cell: usize) {
        let gap = self.gap();
        debug_assert_eq!(steps_between(cell, gap), 1);
        self.0.swap(cell, gap);
    }

    /// The same puzzle with rows and columns exchanged, which takes just as many moves.
    pub fn reflected(&self) -> Self {
        Self(std::array::from_fn(|cell| reflect_tile(self.0[reflect(cell)])))
    }
}

impl TryFrom<[u8; CELLS]> for Board {
    type Error = &'static str;

    fn try_from(tiles: [u8; CELLS]) -> Result<Self, Self::Error> {
        if !(0..CELLS as u8).all(|tile| tiles.contains(&tile)) {
            return Err("a board holds each of 0 to 15 once");
        }
        // A move along a row changes neither of these; a move along a column flips the parity of both.
        let board = Self(tiles);
        let rows_above_home = SIDE - 1 - board.gap() / SIDE;
        let inversions: usize = (0..CELLS)
            .map(|cell| tiles[cell..].iter().filter(|&&later| later != GAP && later < tiles[cell]).count())
            .sum();
        if inversions % 2 == rows_above_home % 2 { Ok(board) } else { Err("no moves lead from this board to the goal") }
    }
}
