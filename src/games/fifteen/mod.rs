//! The 15-puzzle: slide the tiles into order, with the gap last.

mod board;
mod line;
mod pattern;
mod solver;
#[cfg(test)]
mod tests;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use self::board::{Board, home, neighbour, steps_between};
pub use self::board::{CELLS, GAP, SIDE};
pub use self::line::{count_cells, puzzle_line, solve_line};
use self::solver::shortest_solution;
use super::{Direction, Facts, Game, Hint, Level, State};
use crate::msg;
use crate::text::Message;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fifteen {
    dealt: Board,
    board: Board,
    moves: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Slides every tile from this cell up to the gap, which must be in its row or column.
    Slide(usize),
    /// Moves one tile this way, into the gap.
    Push(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// One for each tile of a run, starting with the one nearest the gap. `home` is whether it belongs in `to`.
    Slid {
        tile: u8,
        from: usize,
        to: usize,
        home: bool,
    },
    Solved,
}

fn shuffles(level: Level) -> u32 {
    [12, 28, 48, 80][level as usize]
}

impl Fifteen {
    /// Row by row, with [`GAP`] for the gap.
    pub fn tiles(&self) -> &[u8; CELLS] {
        self.board.tiles()
    }

    pub fn gap(&self) -> usize {
        self.board.gap()
    }

    /// Each tile of a run counts, as it does in the par.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// Whether `cell` holds the numbered tile that belongs there.
    pub fn is_home(&self, cell: usize) -> bool {
        self.tiles().get(cell).is_some_and(|&tile| tile != GAP && home(tile) == cell)
    }

    /// The cells whose tiles [`Move::Slide`] on `cell` would move, starting beside the gap.
    pub fn run(&self, cell: usize) -> Vec<usize> {
        let Some(way) = self.board.way_to_gap(cell).filter(|_| self.state() == State::Playing) else {
            return Vec::new();
        };
        let outwards = std::iter::successors(Some(self.gap()), |&inner| neighbour(inner, way.opposite()));
        outwards.skip(1).take(steps_between(cell, self.gap())).collect()
    }

    /// The fewest moves that solve the board as it was dealt. May be slow, so callers keep it off the main thread.
    pub fn par(&self) -> u32 {
        shortest_solution(&self.dealt).len() as u32
    }

    fn slide_tile(&mut self, from: usize) -> Effect {
        let (tile, to) = (self.tiles()[from], self.gap());
        self.board.slide(from);
        self.moves = self.moves.saturating_add(1);
        Effect::Slid { tile, from, to, home: self.is_home(to) }
    }
}

impl Game for Fifteen {
    const ID: &'static str = "fifteen";
    const HAS_HINTS: bool = true;

    type Move = Move;
    type Effect = Effect;

    fn goal(level: Level) -> Message {
        msg!("fifteen-goal", shuffles = shuffles(level))
    }

    fn deal(level: Level, seed: u64) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        loop {
            let board = Board::shuffled(shuffles(level), &mut rng);
            if board != Board::SOLVED {
                return Self { dealt: board, board, moves: 0 };
            }
        }
    }

    fn play(&mut self, step: Move) -> Vec<Effect> {
        let cell = match step {
            Move::Slide(cell) => Some(cell),
            Move::Push(way) => neighbour(self.gap(), way.opposite()),
        };
        let run = cell.map(|cell| self.run(cell)).unwrap_or_default();
        let mut effects: Vec<Effect> = run.into_iter().map(|from| self.slide_tile(from)).collect();
        if !effects.is_empty() && self.state() == State::Won {
            effects.push(Effect::Solved);
        }
        effects
    }

    fn state(&self) -> State {
        if self.board == Board::SOLVED { State::Won } else { State::Playing }
    }

    fn progress(&self) -> (u32, u32) {
        ((0..CELLS).filter(|&cell| self.is_home(cell)).count() as u32, CELLS as u32 - 1)
    }

    fn facts(&self) -> Facts {
        vec![("fifteen-moves".to_owned(), self.moves.into())]
    }

    /// The target is the tile to move, and the evidence is the cell where it belongs.
    fn hint(&self) -> Option<Hint<Move>> {
        let solution = shortest_solution(&self.board);
        let &tile = solution.first()?;
        let (from, to, home) = (self.board.cell_of(tile), self.gap(), home(tile));
        let way = ["up", "down", "left", "right"][self.board.way_to_gap(from)? as usize];
        let moves = solution.len();
        let why = match solution.get(1) {
            None => msg!("fifteen-hint-last", tile = tile, way = way),
            Some(_) if to == home => msg!("fifteen-hint-home", tile = tile, way = way, moves = moves),
            Some(_) if steps_between(to, home) < steps_between(from, home) => {
                msg!("fifteen-hint-closer", tile = tile, way = way, moves = moves)
            }
            Some(next) => msg!("fifteen-hint-aside", tile = tile, way = way, next = next, moves = moves),
        };
        Some(Hint { why, targets: vec![from], evidence: vec![home], moves: vec![Move::Slide(from)] })
    }
}
