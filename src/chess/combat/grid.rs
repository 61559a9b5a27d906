//! The 4 × 14 battlefield as a bitboard: a cell is `row * 16 + x`, a set of cells is a `u64`.

use crate::chess::{COLS, Pos, ROWS, Side};

pub const WIDTH: u8 = 2 * COLS;
/// No two cells are more steps apart than this.
pub(super) const MAX_STEPS: u32 = WIDTH as u32 - 1;
const ONE_ROW: u64 = (1 << WIDTH) - 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(u8);

impl Cell {
    /// Where the dead are: it is in no set of cells.
    pub(super) const NOWHERE: Self = Self(15);

    pub fn new(row: u8, x: u8) -> Option<Self> {
        (row < ROWS && x < WIDTH).then(|| Self(row * 16 + x))
    }

    /// Where a side's own cell lies. Red's board is mirrored.
    pub fn of(side: Side, pos: Pos) -> Self {
        let x = if side == Side::Blue { pos.col() } else { WIDTH - 1 - pos.col() };
        Self(pos.row() * 16 + x)
    }

    /// The side whose board holds this cell, and the cell as that side knows it.
    pub fn owner(self) -> (Side, Pos) {
        let (side, col) = if self.x() < COLS { (Side::Blue, self.x()) } else { (Side::Red, WIDTH - 1 - self.x()) };
        (side, Pos::new(self.row(), col).expect("half of the battlefield is a board"))
    }

    #[inline(always)]
    pub const fn row(self) -> u8 {
        self.0 >> 4
    }

    #[inline(always)]
    pub const fn x(self) -> u8 {
        self.0 & 15
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        usize::from(self.0 & 63)
    }

    #[inline(always)]
    pub(super) fn bit(self) -> u64 {
        1 << self.index()
    }

    #[inline(always)]
    pub(super) fn is_in(self, set: u64) -> bool {
        set & self.bit() != 0
    }

    #[inline(always)]
    pub fn steps(self, other: Self) -> u32 {
        STEPS[self.index()][other.index()].into()
    }

    /// The nearest cell of a non-empty set. Ties go to the lower row, then towards the actor's home edge.
    #[inline(always)]
    pub(super) fn nearest_of(self, set: u64, actor: Side) -> Self {
        self.first_of(set, actor, 0)
    }

    /// The farthest cell of a non-empty set, with the same ties.
    #[inline(always)]
    pub(super) fn farthest_of(self, set: u64, actor: Side) -> Self {
        self.first_of(set, actor, 0xff00)
    }

    #[inline(always)]
    fn first_of(self, set: u64, actor: Side, flip: u16) -> Self {
        let keys = &NEARNESS[actor as usize][self.index()];
        let last = 63 - set.leading_zeros();
        let (mut best, mut rest) = (keys[last as usize % 64] ^ flip, set ^ 1 << last);
        // A step has at most three cells to choose from, so it leaves after one round, which a CPU can predict.
        loop {
            for _ in 0..2 {
                best = best.min(keys[(rest | 1 << last).trailing_zeros() as usize % 64] ^ flip);
                rest &= rest.wrapping_sub(1);
            }
            if rest == 0 {
                return Self(best as u8 & 63).seen_by(actor);
            }
        }
    }

    /// Mirrored for red, so that a lower number is nearer home. It is its own inverse.
    #[inline(always)]
    const fn seen_by(self, side: Side) -> Self {
        Self(self.0 ^ (side as u8 * 15))
    }

    /// The cells within `radius` steps, for a radius up to `MAX_STEPS`.
    #[inline(always)]
    pub(super) fn within(self, radius: u32) -> u64 {
        WITHIN[radius as usize & 15][self.index()]
    }

    #[inline(always)]
    pub(super) fn whole_row(self) -> u64 {
        ONE_ROW << (self.0 & 48)
    }
}

#[inline(always)]
pub(super) fn cells(mut set: u64) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| Cell(set.trailing_zeros() as u8))?;
        set &= set - 1;
        Some(cell)
    })
}

/// The rows and the columns between two cells, for an index into a table of all pairs.
const fn gaps(pair: usize) -> (u8, u8) {
    let (a, b) = (Cell((pair / 64) as u8), Cell((pair % 64) as u8));
    (a.row().abs_diff(b.row()), a.x().abs_diff(b.x()))
}

static STEPS: [[u8; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (rows, columns) = gaps(pair);
        table[pair / 64][pair % 64] = if rows > columns { rows } else { columns };
        pair += 1;
    }
    table
};

/// For each actor and pair of cells: their squared distance, above the second cell as the actor sees it.
static NEARNESS: [[[u16; 64]; 64]; 2] = {
    let mut table = [[[0; 64]; 64]; 2];
    let mut pair = 0;
    while pair < 64 * 64 {
        let ((rows, columns), cell) = (gaps(pair), Cell((pair % 64) as u8));
        let dist = rows * rows + columns * columns;
        table[0][pair / 64][pair % 64] = u16::from_be_bytes([dist, cell.seen_by(Side::Blue).0]);
        table[1][pair / 64][pair % 64] = u16::from_be_bytes([dist, cell.seen_by(Side::Red).0]);
        pair += 1;
    }
    table
};

static WITHIN: [[u64; 64]; 16] = {
    let mut table = [[0; 64]; 16];
    let mut pair = 0;
    while pair < 64 * 64 {
        let cell = Cell((pair % 64) as u8);
        let mut radius = STEPS[pair / 64][pair % 64] as usize;
        while radius < 16 && cell.x() < WIDTH {
            table[radius][pair / 64] |= 1 << cell.0;
            radius += 1;
        }
        pair += 1;
    }
    table
};
