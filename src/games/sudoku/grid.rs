//! The grid's geometry, and the digits that each cell may still take, as bit sets.

use std::iter;

pub const CELLS: usize = 81;

/// A digit for each cell, or 0 for a hole.
pub type Grid = [u8; CELLS];
/// Bit `n` stands for cell `n`.
pub type Cells = u128;
/// Bit `n` stands for the digit `n + 1`.
pub type Digits = u16;

pub const ALL_DIGITS: Digits = 0x1ff;
pub const ALL_CELLS: Cells = (1 << CELLS) - 1;

/// Where the rows, the columns and the boxes start in [`UNITS`].
pub const ROWS: usize = 0;
pub const COLUMNS: usize = 9;
pub const BOXES: usize = 18;

pub static UNITS: [Cells; 27] = {
    let mut units = [0; 27];
    let mut cell = 0;
    while cell < CELLS {
        let [row, column, block] = units_of(cell);
        units[row] |= 1 << cell;
        units[column] |= 1 << cell;
        units[block] |= 1 << cell;
        cell += 1;
    }
    units
};

/// For each cell, the 20 others that share a unit with it.
pub static PEERS: [Cells; CELLS] = {
    let mut peers = [0; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        let [row, column, block] = units_of(cell);
        peers[cell] = (UNITS[row] | UNITS[column] | UNITS[block]) & !(1 << cell);
        cell += 1;
    }
    peers
};

pub const fn units_of(cell: usize) -> [usize; 3] {
    [ROWS + cell / 9, COLUMNS + cell % 9, BOXES + cell / 27 * 3 + cell % 9 / 3]
}

/// The positions of the set bits, lowest first.
pub fn members(set: impl Into<u128>) -> impl Iterator<Item = usize> {
    let mut rest = set.into();
    iter::from_fn(move || {
        let lowest = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
        rest &= rest - 1;
        Some(lowest)
    })
}

pub fn digits_in(set: Digits) -> impl Iterator<Item = u8> {
    members(set).map(|bit| bit as u8 + 1)
}

pub fn only(digit: u8) -> Digits {
    1 << (digit - 1)
}

pub fn sole_cell(cells: Cells) -> Option<usize> {
    (cells != 0 && cells & (cells - 1) == 0).then(|| cells.trailing_zeros() as usize)
}

#[derive(Clone, Copy)]
pub struct Candidates {
    /// For each digit, the cells that hold it or may yet.
    places: [Cells; 9],
    holes: Cells,
}

impl Candidates {
    pub const EMPTY: Self = Self { places: [ALL_CELLS; 9], holes: ALL_CELLS };

    /// `None` if a unit holds a digit twice.
    pub fn of(grid: &Grid) -> Option<Self> {
        let mut candidates = Self::EMPTY;
        for (cell, &digit) in grid.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            if candidates.places(digit) & 1 << cell == 0 {
                return None;
            }
            candidates.place(cell, digit);
        }
        Some(candidates)
    }

    pub fn holes(&self) -> Cells {
        self.holes
    }

    /// The cells that hold the digit or may yet.
    pub fn places(&self, digit: u8) -> Cells {
        self.places[usize::from(digit - 1)]
    }

    /// The holes that may take the digit.
    pub fn spots(&self, digit: u8) -> Cells {
        self.places(digit) & self.holes
    }

    pub fn at(&self, cell: usize) -> Digits {
        let cell: Cells = 1 << cell;
        self.places.iter().rev().fold(0, |digits, places| digits << 1 | Digits::from(places & cell != 0))
    }

    /// The holes with no candidate, those with one, and those with two.
    pub fn holes_by_count(&self) -> [Cells; 3] {
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for places in self.places {
            thrice |= twice & places;
            twice |= once & places;
            once |= places;
        }
        [self.holes & !once, self.holes & once & !twice, self.holes & twice & !thrice]
    }

    pub fn place(&mut self, cell: usize, digit: u8) {
        let kept = self.places(digit) & !PEERS[cell];
        let others: Cells = !(1 << cell);
        for places in &mut self.places {
            *places &= others;
        }
        self.places[usize::from(digit - 1)] = kept;
        self.holes &= others;
    }

    pub fn rule_out(&mut self, cells: Cells, digits: Digits) {
        for bit in members(digits) {
            self.places[bit] &= !cells;
        }
    }

    pub fn grid(&self) -> Grid {
        let mut grid = [0; CELLS];
        for digit in 1..=9 {
            for cell in members(self.places(digit) & !self.holes) {
                grid[cell] = digit;
            }
        }
        grid
    }
}
