//! Sudoku, graded by the techniques that it takes.

mod deal;
mod grid;
mod hint;
mod line;
mod logic;
mod search;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::grid::CELLS;
use self::grid::{Digits, PEERS, UNITS, digits_in, members, only, units_of};
pub use self::line::{count_cells, is_hollow, puzzle_line, solve_line};
use crate::games::{Facts, Game, Hint, Level, State};
use crate::msg;
use crate::text::Message;

/// Cells run from 0 to 80 and digits from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Set(usize, u8),
    /// Removes a cell's digit or its pencil marks.
    Erase(usize),
    /// Toggles a pencil mark in an empty cell.
    Mark(usize, u8),
    Undo,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Placed {
        cell: usize,
        digit: u8,
        correct: bool,
    },
    Erased {
        cell: usize,
    },
    Marked {
        cell: usize,
        digit: u8,
        on: bool,
    },
    Undone {
        cell: usize,
    },
    /// The digit just placed made this row, column or box whole and right.
    Completed {
        cells: Vec<usize>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Square {
    answer: u8,
    given: bool,
    /// 0 while empty.
    digit: u8,
    marks: Digits,
}

/// What a move overwrote.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Edit {
    cell: usize,
    before: Square,
    peers_before: Vec<(usize, Square)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sudoku {
    rows: [[Square; 9]; 9],
    history: Vec<Edit>,
    /// Every wrong digit entered so far, also those since corrected or undone.
    mistakes_made: u32,
}

impl Sudoku {
    pub fn digit(&self, cell: usize) -> Option<u8> {
        Some(self.square(cell).digit).filter(|&digit| digit != 0)
    }

    pub fn is_given(&self, cell: usize) -> bool {
        self.square(cell).given
    }

    /// The cell holds another digit than the solution's.
    pub fn is_mistake(&self, cell: usize) -> bool {
        self.digit(cell).is_some_and(|digit| digit != self.square(cell).answer)
    }

    pub fn marks(&self, cell: usize) -> impl Iterator<Item = u8> + use<> {
        digits_in(self.square(cell).marks)
    }

    /// How many more of this digit have to be placed correctly.
    pub fn remaining(&self, digit: u8) -> usize {
        self.squares().filter(|square| square.answer == digit && square.digit != digit).count()
    }

    /// Two different cells share a row, a column or a box.
    pub fn are_peers(cell: usize, other: usize) -> bool {
        PEERS[cell] & 1 << other != 0
    }

    fn squares(&self) -> impl Iterator<Item = &Square> {
        self.rows.as_flattened().iter()
    }

    fn square(&self, cell: usize) -> Square {
        self.rows.as_flattened()[cell]
    }

    fn square_mut(&mut self, cell: usize) -> &mut Square {
        &mut self.rows.as_flattened_mut()[cell]
    }

    fn is_editable(&self, cell: usize) -> bool {
        cell < CELLS && !self.is_given(cell)
    }

    fn write(&mut self, cell: usize, digit: u8, marks: Digits) {
        let before = self.square(cell);
        *self.square_mut(cell) = Square { digit, marks, ..before };
        let mut peers_before = Vec::new();
        for peer in members(PEERS[cell]) {
            if digit != 0 && self.square(peer).marks & only(digit) != 0 {
                peers_before.push((peer, self.square(peer)));
                self.square_mut(peer).marks ^= only(digit);
            }
        }
        self.history.push(Edit { cell, before, peers_before });
    }

    fn set(&mut self, cell: usize, digit: u8) -> Vec<Effect> {
        if self.digit(cell) == Some(digit) {
            return Vec::new();
        }
        self.write(cell, digit, 0);
        let correct = !self.is_mistake(cell);
        self.mistakes_made += u32::from(!correct);
        let completed = units_of(cell)
            .into_iter()
            .filter(|&unit| {
                members(UNITS[unit]).map(|cell| self.square(cell)).all(|square| square.digit == square.answer)
            })
            .map(|unit| Effect::Completed { cells: members(UNITS[unit]).collect() });
        [Effect::Placed { cell, digit, correct }].into_iter().chain(completed).collect()
    }

    fn erase(&mut self, cell: usize) -> Vec<Effect> {
        if self.digit(cell).is_none() && self.square(cell).marks == 0 {
            return Vec::new();
        }
        self.write(cell, 0, 0);
        vec![Effect::Erased { cell }]
    }

    fn mark(&mut self, cell: usize, digit: u8) -> Vec<Effect> {
        if self.digit(cell).is_some() {
            return Vec::new();
        }
        let marks = self.square(cell).marks ^ only(digit);
        self.write(cell, 0, marks);
        vec![Effect::Marked { cell, digit, on: marks & only(digit) != 0 }]
    }

    fn undo(&mut self) -> Vec<Effect> {
        let Some(Edit { cell, before, peers_before }) = self.history.pop() else { return Vec::new() };
        *self.square_mut(cell) = before;
        for (peer, before) in peers_before {
            *self.square_mut(peer) = before;
        }
        vec![Effect::Undone { cell }]
    }
}

impl Game for Sudoku {
    const ID: &'static str = "sudoku";
    const HAS_HINTS: bool = true;

    type Move = Move;
    type Effect = Effect;

    fn goal(level: Level) -> Message {
        msg!("sudoku-goal", holes = deal::holes(level))
    }

    fn deal(level: Level, seed: u64) -> Self {
        let deal::Puzzle { givens, solution } = deal::deal(level, seed);
        let square =
            |cell: usize| Square { answer: solution[cell], given: givens[cell] != 0, digit: givens[cell], marks: 0 };
        let rows = std::array::from_fn(|row| std::array::from_fn(|column| square(row * 9 + column)));
        Self { rows, history: Vec::new(), mistakes_made: 0 }
    }

    fn play(&mut self, step: Move) -> Vec<Effect> {
        match step {
            _ if self.state() != State::Playing => Vec::new(),
            Move::Set(cell, digit @ 1..=9) if self.is_editable(cell) => self.set(cell, digit),
            Move::Mark(cell, digit @ 1..=9) if self.is_editable(cell) => self.mark(cell, digit),
            Move::Erase(cell) if self.is_editable(cell) => self.erase(cell),
            Move::Undo => self.undo(),
            _ => Vec::new(),
        }
    }

    fn state(&self) -> State {
        if self.squares().all(|square| square.digit == square.answer) { State::Won } else { State::Playing }
    }

    fn progress(&self) -> (u32, u32) {
        let holes = || self.squares().filter(|square| !square.given);
        (holes().filter(|square| square.digit == square.answer).count() as u32, holes().count() as u32)
    }

    fn facts(&self) -> Facts {
        vec![("sudoku-filled".into(), self.progress().0.into()), ("sudoku-mistakes".into(), self.mistakes_made.into())]
    }

    fn hint(&self) -> Option<Hint<Move>> {
        hint::next(self)
    }
}
