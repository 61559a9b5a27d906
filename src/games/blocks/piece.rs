//! The seven pieces, how they turn, and where a turn may nudge them.

use serde::{Deserialize, Serialize};

/// `(rows down, columns right)`.
pub type Offset = (i32, i32);

/// What a clockwise turn tries, in order, by the quarter turns made before it.
const KICKS: [[Offset; 5]; 4] = [
    [(0, 0), (0, -1), (-1, -1), (2, 0), (2, -1)],
    [(0, 0), (0, 1), (1, 1), (-2, 0), (-2, 1)],
    [(0, 0), (0, 1), (-1, 1), (2, 0), (2, 1)],
    [(0, 0), (0, -1), (1, -1), (-2, 0), (-2, -1)],
];
const LONG_KICKS: [[Offset; 5]; 4] = [
    [(0, 0), (0, -2), (0, 1), (1, -2), (-2, 1)],
    [(0, 0), (0, -1), (0, 2), (-2, -1), (1, 2)],
    [(0, 0), (0, 2), (0, -1), (-1, 2), (2, -1)],
    [(0, 0), (0, 1), (0, -2), (2, 1), (-1, -2)],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Kind {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl Kind {
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    /// Its `(row, column)` cells as it appears, from the top left of the square that it turns in.
    pub fn shape(self) -> [(i32, i32); 4] {
        match self {
            Self::I => [(1, 0), (1, 1), (1, 2), (1, 3)],
            Self::O => [(0, 0), (0, 1), (1, 0), (1, 1)],
            Self::T => [(0, 1), (1, 0), (1, 1), (1, 2)],
            Self::S => [(0, 1), (0, 2), (1, 0), (1, 1)],
            Self::Z => [(0, 0), (0, 1), (1, 1), (1, 2)],
            Self::J => [(0, 0), (1, 0), (1, 1), (1, 2)],
            Self::L => [(0, 2), (1, 0), (1, 1), (1, 2)],
        }
    }

    /// The columns that its shape spans, which is also the side of the square that it turns in.
    pub fn width(self) -> i32 {
        match self {
            Self::I => 4,
            Self::O => 2,
            _ => 3,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
}

/// A piece in the well. Row 0 is the top visible row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub kind: Kind,
    pub row: i32,
    pub column: i32,
    pub quarter_turns: u8,
}

impl Piece {
    pub fn cells(self) -> [Offset; 4] {
        let last = self.kind.width() - 1;
        self.kind.shape().map(|cell| {
            let (row, column) = (0..self.quarter_turns).fold(cell, |(row, column), _| (column, last - row));
            (self.row + row, self.column + column)
        })
    }

    pub fn moved(self, (down, right): Offset) -> Self {
        Self { row: self.row + down, column: self.column + right, ..self }
    }

    /// Where the turn may leave it, best first.
    pub fn turned(self, turn: Turn) -> [Self; 5] {
        let kicks = if self.kind == Kind::I { &LONG_KICKS } else { &KICKS };
        let quarter_turns = (self.quarter_turns + if turn == Turn::Clockwise { 1 } else { 3 }) % 4;
        let turned = Self { quarter_turns, ..self };
        match turn {
            Turn::Clockwise => kicks[usize::from(self.quarter_turns)].map(|kick| turned.moved(kick)),
            // Turning back tries the opposites of the turn that it undoes.
            Turn::Anticlockwise => kicks[usize::from(quarter_turns)].map(|(down, right)| turned.moved((-down, -right))),
        }
    }
}
