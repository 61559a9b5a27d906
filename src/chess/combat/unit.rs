//! How the engine names a unit, and tables by that name.

use std::ops::{Index, IndexMut};

use crate::chess::Side;

/// The places of one side: as many as a vector has lanes.
pub(super) const SIDE_PLACES: usize = 16;
/// A power of two, so that an index needs no bounds check.
pub(super) const PLACES: usize = 2 * SIDE_PLACES;

/// A unit's index on its board, with red's starting at `SIDE_PLACES`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Unit(u8);

impl Unit {
    /// A place that no unit takes. As a target it is never in reach.
    pub const NOBODY: Self = Self(PLACES as u8 - 1);

    #[inline(always)]
    pub fn new(side: Side, index: usize) -> Self {
        Self((side as usize * SIDE_PLACES + index) as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..PLACES as u8).map(Self)
    }

    /// Takes the place from the low bits of `packed`.
    #[inline(always)]
    pub fn at(packed: u32) -> Self {
        Self((packed % PLACES as u32) as u8)
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        usize::from(self.0) % PLACES
    }

    /// Its index on its own board.
    #[inline(always)]
    pub fn index(self) -> u16 {
        (self.place() % SIDE_PLACES) as u16
    }

    #[inline(always)]
    pub fn side(self) -> Side {
        if self.place() < SIDE_PLACES { Side::Blue } else { Side::Red }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct PerUnit<T>(pub [T; PLACES]);

impl<T> PerUnit<T> {
    #[inline(always)]
    pub fn of(&self, side: Side) -> &[T; SIDE_PLACES] {
        &self.0.as_chunks().0[side as usize]
    }

    #[inline(always)]
    pub fn of_mut(&mut self, side: Side) -> &mut [T; SIDE_PLACES] {
        &mut self.0.as_chunks_mut().0[side as usize]
    }
}

impl<T> Index<Unit> for PerUnit<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, unit: Unit) -> &T {
        &self.0[unit.place()]
    }
}

impl<T> IndexMut<Unit> for PerUnit<T> {
    #[inline(always)]
    fn index_mut(&mut self, unit: Unit) -> &mut T {
        &mut self.0[unit.place()]
    }
}
