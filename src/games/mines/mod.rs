//! Minesweeper, dealt at the first click so that it never needs a guess.

mod cell_set;
mod dealer;
mod hints;
#[cfg(test)]
mod tests;

use arrayvec::ArrayVec;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::{Facts, Game, Hint, Level, State};
use crate::msg;
use crate::text::Message;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mines {
    level: Level,
    dice: Pcg32,
    /// Empty until the first cell is opened.
    mines: Vec<bool>,
    covers: Vec<Cover>,
    state: State,
    clicks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Opens a covered cell. On a number with as many flags around it, opens its other neighbours.
    Open(usize),
    /// Plants or removes a flag.
    Flag(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// `wave` counts the steps that the opening took to spread here, from 0.
    Opened {
        cell: usize,
        wave: u32,
    },
    Flagged(usize),
    /// By the player, or by an opening that spread over a wrong flag.
    Unflagged(usize),
    Exploded(usize),
    Won,
}

/// What a cell shows. The last three come only after the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Covered,
    Flagged,
    /// With the number of mines around it.
    Open(u8),
    Mine,
    Exploded,
    WrongFlag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Cover {
    On,
    Flag,
    Off,
}

#[derive(Clone, Copy)]
struct Layout {
    rows: usize,
    columns: usize,
    mines: usize,
}

impl Layout {
    fn of(level: Level) -> Self {
        let (rows, columns, mines) = [(9, 9, 10), (16, 16, 40), (16, 30, 99), (20, 24, 130)][level as usize];
        Self { rows, columns, mines }
    }

    fn cells(self) -> usize {
        self.rows * self.columns
    }

    fn middle(self) -> usize {
        self.rows / 2 * self.columns + self.columns / 2
    }

    fn neighbours(self, cell: usize) -> ArrayVec<usize, 8> {
        let around = |at: usize, size: usize| at.saturating_sub(1)..size.min(at + 2);
        let mut neighbours = ArrayVec::new();
        for row in around(cell / self.columns, self.rows) {
            let cells = around(cell % self.columns, self.columns).map(|column| row * self.columns + column);
            neighbours.extend(cells.filter(|&near| near != cell));
        }
        neighbours
    }
}

/// A board as `ROWS COLS FIRST_ROW FIRST_COL CELLS`, with `*` for a mine. The seed also chooses the first cell.
pub fn puzzle_line(level: Level, seed: u64) -> String {
    let layout @ Layout { rows, columns, .. } = Layout::of(level);
    let mut dice = Pcg32::seed_from_u64(seed);
    let first = dice.random_range(0..layout.cells());
    let mut line = format!("{rows} {columns} {} {} ", first / columns, first % columns);
    line.extend(dealer::lay_mines(layout, first, &mut dice).into_iter().map(|mine| if mine { '*' } else { '.' }));
    line
}

impl Mines {
    /// `(rows, columns)`.
    pub fn size(&self) -> (usize, usize) {
        let Layout { rows, columns, .. } = self.layout();
        (rows, columns)
    }

    pub fn face(&self, cell: usize) -> Face {
        let mine = self.mines.get(cell) == Some(&true);
        match (self.covers[cell], mine, self.state) {
            (Cover::Off, true, _) => Face::Exploded,
            (Cover::Off, false, _) => Face::Open(self.number(cell)),
            (Cover::Flag, false, State::Wrecked) => Face::WrongFlag,
            (Cover::Flag, ..) | (Cover::On, true, State::Won) => Face::Flagged,
            (Cover::On, true, State::Wrecked) => Face::Mine,
            (Cover::On, ..) => Face::Covered,
        }
    }

    /// Mines less flags, so too many flags make it negative.
    pub fn mines_left(&self) -> i32 {
        if self.state == State::Won { 0 } else { self.layout().mines as i32 - self.flags() as i32 }
    }

    /// The cells that a chord on this cell is about, for showing them pressed. Empty unless the cell is open.
    pub fn chord_cells(&self, cell: usize) -> ArrayVec<usize, 8> {
        if self.covers.get(cell) == Some(&Cover::Off) { self.around(cell, Cover::On) } else { ArrayVec::new() }
    }

    fn layout(&self) -> Layout {
        Layout::of(self.level)
    }

    fn flags(&self) -> usize {
        self.covers.iter().filter(|&&cover| cover == Cover::Flag).count()
    }

    fn number(&self, cell: usize) -> u8 {
        self.layout().neighbours(cell).iter().filter(|&&near| self.mines[near]).count() as u8
    }

    fn around(&self, cell: usize, cover: Cover) -> ArrayVec<usize, 8> {
        self.layout().neighbours(cell).into_iter().filter(|&near| self.covers[near] == cover).collect()
    }

    fn set_cover(&mut self, cell: usize, cover: Cover, effect: Effect) -> Vec<Effect> {
        self.covers[cell] = cover;
        vec![effect]
    }

    fn open(&mut self, cell: usize) -> Vec<Effect> {
        if self.mines.is_empty() {
            self.mines = dealer::lay_mines(self.layout(), cell, &mut self.dice);
        }
        self.uncover(vec![cell])
    }

    fn chord(&mut self, cell: usize) -> Vec<Effect> {
        if self.around(cell, Cover::Flag).len() != usize::from(self.number(cell)) {
            return Vec::new();
        }
        self.uncover(self.chord_cells(cell).to_vec())
    }

    /// Uncovers the cells, and spreads from those with no mine around them.
    fn uncover(&mut self, mut front: Vec<usize>) -> Vec<Effect> {
        let mut effects = Vec::new();
        let mut wave = 0;
        while !front.is_empty() {
            for cell in std::mem::take(&mut front) {
                match std::mem::replace(&mut self.covers[cell], Cover::Off) {
                    Cover::Off => continue,
                    Cover::Flag => effects.push(Effect::Unflagged(cell)),
                    Cover::On => {}
                }
                if self.mines[cell] {
                    self.state = State::Wrecked;
                    effects.push(Effect::Exploded(cell));
                    continue;
                }
                effects.push(Effect::Opened { cell, wave });
                if self.number(cell) == 0 {
                    front.extend(self.layout().neighbours(cell));
                }
            }
            wave += 1;
        }
        let (opened, safe) = self.progress();
        if self.state == State::Playing && opened == safe {
            self.state = State::Won;
            effects.push(Effect::Won);
        }
        effects
    }
}

impl Game for Mines {
    const ID: &'static str = "mines";
    const HAS_HINTS: bool = true;

    type Move = Move;
    type Effect = Effect;

    fn goal(level: Level) -> Message {
        let Layout { rows, columns, mines } = Layout::of(level);
        msg!("mines-goal", rows = rows, columns = columns, mines = mines)
    }

    fn deal(level: Level, seed: u64) -> Self {
        let covers = vec![Cover::On; Layout::of(level).cells()];
        Self { level, dice: Pcg32::seed_from_u64(seed), mines: Vec::new(), covers, state: State::Playing, clicks: 0 }
    }

    fn play(&mut self, step: Move) -> Vec<Effect> {
        if self.state != State::Playing {
            return Vec::new();
        }
        let (Move::Open(cell) | Move::Flag(cell)) = step;
        let effects = match (step, self.covers.get(cell)) {
            (Move::Open(_), Some(Cover::On)) => self.open(cell),
            (Move::Open(_), Some(Cover::Off)) => self.chord(cell),
            (Move::Flag(_), Some(Cover::On)) => self.set_cover(cell, Cover::Flag, Effect::Flagged(cell)),
            (Move::Flag(_), Some(Cover::Flag)) => self.set_cover(cell, Cover::On, Effect::Unflagged(cell)),
            (Move::Open(_), Some(Cover::Flag)) | (Move::Flag(_), Some(Cover::Off)) | (_, None) => Vec::new(),
        };
        self.clicks += u32::from(!effects.is_empty());
        effects
    }

    fn state(&self) -> State {
        self.state
    }

    fn progress(&self) -> (u32, u32) {
        let opened = self.covers.iter().zip(&self.mines).filter(|&(&cover, &mine)| cover == Cover::Off && !mine);
        (opened.count() as u32, (self.layout().cells() - self.layout().mines) as u32)
    }

    fn facts(&self) -> Facts {
        vec![
            ("mines-opened".into(), self.progress().0.into()),
            ("mines-flags".into(), self.flags() as u64),
            ("mines-clicks".into(), self.clicks.into()),
        ]
    }

    fn hint(&self) -> Option<Hint<Move>> {
        if self.state != State::Playing {
            return None;
        }
        let faces: Vec<_> = (0..self.covers.len()).map(|cell| self.face(cell)).collect();
        hints::next_step(self.layout(), &faces)
    }
}
