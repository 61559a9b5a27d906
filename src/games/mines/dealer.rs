//! Lays mines so that the board can be cleared with no guess.
//!
//! The dealer scatters mines and plays the board by the steps that hints explain. Where it is stuck, it swaps two cells
//! that are still undecided. That leaves every earlier step valid: a step decides all the cells around its number,
//! except those that a pair of numbers shares, and a change there alters both numbers alike. So play goes straight on.

use rand::RngExt;
use rand_pcg::Pcg32;

use super::Layout;
use super::cell_set::{CellSet, Spot, ones};

/// Swaps in a row that may bring no step before the undecided cells count as hopeless.
const PATIENCE: u32 = 12;

/// Parts of a [`CellSet::window`]: its middle bit, the 3×3 block in its first corner, and that around the middle.
const MIDDLE: usize = 3 * 8 + 3;
const CORNER_BLOCK: u64 = 0x07_07_07;
const MIDDLE_BLOCK: u64 = block_around(MIDDLE);
/// The cells whose blocks overlap the middle one, and that come after it, so that each pair is tried once.
const LATER_PARTNERS: u64 = 0x3e_3e_30 << (3 * 8);

const fn block_around(bit: usize) -> u64 {
    CORNER_BLOCK << (bit - 8 - 1)
}

/// Whether each cell holds a mine. None is on or beside `first`.
pub fn lay_mines(layout: Layout, first: usize, dice: &mut Pcg32) -> Vec<bool> {
    let Layout { rows, columns, .. } = layout;
    let mut dealer = Dealer::scatter(layout, (first / columns, first % columns), dice);
    while !dealer.play_through(dice) {
        dealer.move_a_mine_away(dice);
    }
    let mut mines = vec![false; rows * columns];
    dealer.mines.spots().for_each(|(row, column)| mines[row * columns + column] = true);
    mines
}

struct Dealer {
    board: CellSet,
    /// The first cell and its neighbours.
    opening: CellSet,
    mines: CellSet,
    /// Neither open nor proven to be a mine.
    undecided: CellSet,
}

impl Dealer {
    fn scatter(layout: Layout, first: Spot, dice: &mut Pcg32) -> Self {
        let board = CellSet::whole((layout.rows, layout.columns));
        let opening = CellSet::only(first).spread() & board;
        let mut taken = opening;
        let mut left = layout.mines;
        while left > 0 {
            let cell = dice.random_range(0..layout.cells() as u32) as usize;
            let spot = (cell / layout.columns, cell % layout.columns);
            if !taken.contains(spot) {
                taken.toggle(spot);
                left -= 1;
            }
        }
        Self { board, opening, mines: taken - opening, undecided: board - opening }
    }

    /// Plays from the opening, swapping where it must. False if it came to an end that swaps do not mend.
    fn play_through(&mut self, dice: &mut Pcg32) -> bool {
        self.undecided = self.board - self.opening;
        let mut idle_swaps = 0;
        loop {
            let before = self.undecided;
            self.decide_by_single_numbers();
            // With no mine left, the mine counter tells the player that the rest is safe.
            if (self.undecided & self.mines).is_empty() || (self.undecided - self.mines).is_empty() {
                return true;
            }
            if self.decide_by_pairs() || self.undecided != before {
                idle_swaps = 0;
            } else if idle_swaps < PATIENCE && self.swap(dice).is_some() {
                idle_swaps += 1;
            } else {
                return false;
            }
        }
    }

    fn open(&self) -> CellSet {
        self.board - self.undecided - self.mines
    }

    /// A number decides its undecided neighbours exactly when they are all safe or all mines.
    fn decide_by_single_numbers(&mut self) {
        loop {
            let mixed = (self.undecided & self.mines).spread() & (self.undecided - self.mines).spread();
            let undecided = self.undecided - (self.open() - mixed).spread();
            if undecided == self.undecided {
                return;
            }
            self.undecided = undecided;
        }
    }

    /// Two numbers decide the cells that they do not share exactly when one's are all mines and the other's all safe.
    fn decide_by_pairs(&mut self) -> bool {
        let numbers = self.open() & self.undecided.spread();
        let mut decided = CellSet::default();
        for spot in numbers.spots() {
            let undecided = self.undecided.window(spot);
            let mines = self.mines.window(spot) & undecided;
            for partner in ones(numbers.window(spot) & LATER_PARTNERS) {
                let unshared = (MIDDLE_BLOCK ^ block_around(partner)) & undecided;
                let (own, unshared_mines) = (unshared & MIDDLE_BLOCK, unshared & mines);
                if unshared != 0 && (unshared_mines == own || unshared_mines == unshared ^ own) {
                    decided.add_window(spot, unshared);
                }
            }
        }
        self.undecided = self.undecided - decided;
        !decided.is_empty()
    }

    /// Swaps a cell beside a number with an undecided cell of the other kind, an unseen one if possible.
    fn swap(&mut self, dice: &mut Pcg32) -> Option<()> {
        let edge = self.undecided & self.open().spread();
        let unseen = self.undecided - edge;
        // Taking mines off the edge helps most often, but doing only that would heap them up in the last corner.
        let unseen_is_dense = (unseen & self.mines).len() * self.board.len() > self.mines.len() * unseen.len();
        let safe = self.board - self.mines;
        let (near_kind, far_kind) = if unseen_is_dense { (safe, self.mines) } else { (self.mines, safe) };
        let near = (edge & near_kind).pick(dice)?;
        let far = (unseen & far_kind).pick(dice).or_else(|| (edge & far_kind).pick(dice))?;
        self.mines.toggle(near);
        self.mines.toggle(far);
        Some(())
    }

    /// Breaks up a last coin toss or a walled-in pocket. This changes decided cells, so play has to start again.
    fn move_a_mine_away(&mut self, dice: &mut Pcg32) {
        let culprits = (self.undecided - self.mines).spread() & self.mines;
        let from = culprits.pick(dice).expect("a mine borders the safe cells that were not reached");
        let to = (self.board - self.opening - self.mines).pick(dice).expect("a board has room to spare");
        self.mines.toggle(from);
        self.mines.toggle(to);
    }
}
