//! The 4 × 14 battlefield as a bitboard: a cell is `row * 16 + x`, a set of cells is a `u64`.

use crate::chess::{COLS, Pos, ROWS, Side};

pub const WIDTH: u8 = 2 * COLS;
/// No two cells are more steps apart than this.
pub(super) const MAX_STEPS: u32 = WIDTH as u32 - 1;
const ONE_ROW: u64 = (1 << WIDTH) - 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(u8);

impl Cell {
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
    pub const fn steps(self, other: Self) -> u32 {
        let (rows, columns) = (self.row().abs_diff(other.row()), self.x().abs_diff(other.x()));
        (if rows > columns { rows } else { columns }) as u32
    }

    /// The squared distance, by which "nearest" and "farthest" are judged.
    #[inline(always)]
    pub(super) fn dist(self, other: Self) -> u32 {
        DIST[self.index()][other.index()].into()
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

/// The cell of a non-empty set with the lowest score. Ties go to the lower row, then towards the actor's home edge.
#[inline(always)]
pub(super) fn lowest_cell(set: u64, actor: Side, score: impl Fn(Cell) -> u32) -> Cell {
    let mirror = actor as u32 * 15;
    let key = cells(set).fold(u32::MAX, |best, cell| best.min(score(cell) << 6 | (u32::from(cell.0) ^ mirror)));
    Cell(((key ^ mirror) & 63) as u8)
}

static DIST: [[u8; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (a, b) = (Cell((pair / 64) as u8), Cell((pair % 64) as u8));
        table[pair / 64][pair % 64] = a.row().abs_diff(b.row()).pow(2) + a.x().abs_diff(b.x()).pow(2);
        pair += 1;
    }
    table
};

static WITHIN: [[u64; 64]; 16] = {
    let mut table = [[0; 64]; 16];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (centre, cell) = (Cell((pair / 64) as u8), Cell((pair % 64) as u8));
        let mut radius = centre.steps(cell) as usize;
        while radius < 16 && cell.x() < WIDTH {
            table[radius][pair / 64] |= 1 << cell.0;
            radius += 1;
        }
        pair += 1;
    }
    table
};
