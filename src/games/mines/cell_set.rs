//! Sets of cells as one word a row, so that the dealer reasons about a whole board at once.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use rand::RngExt;
use rand_pcg::Pcg32;

/// `(row, column)`.
pub type Spot = (usize, usize);

const MOST_ROWS: usize = 20;
/// How far a window sees from its middle. As many empty rows lie above and below the board.
const REACH: usize = 3;
const WORDS: usize = MOST_ROWS + 2 * REACH;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CellSet([u32; WORDS]);

impl CellSet {
    pub fn whole((rows, columns): (usize, usize)) -> Self {
        assert!(rows <= MOST_ROWS && columns < u32::BITS as usize, "a board that fits");
        let mut set = Self::default();
        set.0[REACH..REACH + rows].fill((1 << columns) - 1);
        set
    }

    pub fn only(spot: Spot) -> Self {
        let mut set = Self::default();
        set.toggle(spot);
        set
    }

    pub fn contains(&self, (row, column): Spot) -> bool {
        self.0[row + REACH] >> column & 1 == 1
    }

    pub fn toggle(&mut self, (row, column): Spot) {
        self.0[row + REACH] ^= 1 << column;
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.0[REACH..].iter().enumerate().flat_map(|(row, &word)| ones(word.into()).map(move |column| (row, column)))
    }

    pub fn pick(&self, dice: &mut Pcg32) -> Option<Spot> {
        let count = self.len();
        if count == 0 {
            return None;
        }
        self.spots().nth(dice.random_range(0..count) as usize)
    }

    /// These cells and all that touch them, which may reach past the board's edge.
    pub fn spread(&self) -> Self {
        let mut spread = Self::default();
        for row in REACH..WORDS - REACH {
            let tall = self.0[row - 1] | self.0[row] | self.0[row + 1];
            spread.0[row] = tall | tall << 1 | tall >> 1;
        }
        spread
    }

    /// The 7×7 cells around a spot, a byte a row.
    pub fn window(&self, (row, column): Spot) -> u64 {
        let rows = self.0[row..=row + 2 * REACH].iter().rev();
        rows.fold(0, |window, &word| window << 8 | (u64::from(word) << REACH >> column & 0x7f))
    }

    pub fn add_window(&mut self, (row, column): Spot, window: u64) {
        for (word, byte) in self.0[row..=row + 2 * REACH].iter_mut().zip(window.to_le_bytes()) {
            *word |= (u64::from(byte) << column >> REACH) as u32;
        }
    }
}

/// The positions of the set bits, lowest first.
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}
