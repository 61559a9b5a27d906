//! Who stands where, and the searches over them. A unit is its place in the initiative order.

use std::ops::{Index, IndexMut};

use super::Fighter;
use super::grid::Cell;
use crate::chess::Side;

/// A power of two, so that an index needs no bounds check.
const PLACES: usize = 32;
/// A place that no unit takes. As a target it is never in reach.
pub(super) const NOBODY: u8 = 30;
const ABSENT: u16 = u16::MAX;

pub(super) struct Field {
    fighters: [Fighter; PLACES],
    /// Coordinates again, laid out for the vector search in `nearest`.
    rows: [u16; PLACES],
    xs: [u16; PLACES],
    /// For each side, a living unit's own index, and `ABSENT` in every other place.
    members: [[u16; PLACES]; 2],
    occupant: [u8; 64],
    living: [u32; 2],
    held: [u64; 2],
}

impl Field {
    pub fn new() -> Self {
        Self {
            fighters: [Fighter::default(); PLACES],
            rows: [0; PLACES],
            xs: [0; PLACES],
            members: [[ABSENT; PLACES]; 2],
            occupant: [0; 64],
            living: [0; 2],
            held: [0; 2],
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.members = [[ABSENT; PLACES]; 2];
        self.living = [0; 2];
        self.held = [0; 2];
    }

    #[inline(always)]
    pub fn enter(&mut self, unit: usize, fighter: &Fighter) {
        self[unit] = *fighter;
        self.members[fighter.side as usize][unit % PLACES] = unit as u16;
        self.living[fighter.side as usize] |= 1 << unit;
        self.occupy(unit, fighter.side, fighter.cell);
    }

    #[inline(always)]
    pub fn relocate(&mut self, unit: usize, to: Cell) {
        let side = self[unit].side;
        self.held[side as usize] &= !self[unit].footprint;
        self[unit].stand_on(to);
        self.occupy(unit, side, to);
    }

    #[inline(always)]
    pub fn remove(&mut self, unit: usize) {
        let side = self[unit].side as usize;
        self.held[side] &= !std::mem::take(&mut self[unit].footprint);
        self.living[side] &= !(1 << unit);
        self.members[side][unit % PLACES] = ABSENT;
    }

    #[inline(always)]
    fn occupy(&mut self, unit: usize, side: Side, cell: Cell) {
        self.held[side as usize] |= cell.bit();
        self.occupant[cell.index()] = unit as u8;
        self.rows[unit % PLACES] = cell.row().into();
        self.xs[unit % PLACES] = cell.x().into();
    }

    #[inline(always)]
    pub fn living(&self, side: Side) -> u32 {
        self.living[side as usize]
    }

    #[inline(always)]
    pub fn held_by(&self, side: Side) -> u64 {
        self.held[side as usize]
    }

    #[inline(always)]
    pub fn occupant(&self, cell: Cell) -> usize {
        self.occupant[cell.index()].into()
    }

    #[inline(always)]
    pub fn free_within(&self, centre: Cell, radius: u32) -> u64 {
        centre.within(radius) & !(self.held[0] | self.held[1])
    }

    /// The unit of `side` that is nearest to `cell` among those that `suit`. The side must have a living unit.
    #[inline(always)]
    pub fn nearest(&self, side: Side, cell: Cell, suits: impl Fn(&Fighter) -> bool) -> Option<usize> {
        let (row, x) = (u16::from(cell.row()), u16::from(cell.x()));
        let mut best = ABSENT;
        for place in 0..PLACES {
            let (down, across) = (self.rows[place].wrapping_sub(row), self.xs[place].wrapping_sub(x));
            let dist = down.wrapping_mul(down).wrapping_add(across.wrapping_mul(across));
            best = best.min(dist << 5 | self.members[side as usize][place]);
        }
        // The nearest of all nearly always suits, which spares the slower search.
        let nearest = usize::from(best) % PLACES;
        if suits(&self[nearest]) {
            return Some(nearest);
        }
        self.lowest(self.living(side), |other| suits(other).then(|| cell.dist(other.cell) as i32))
    }

    /// The unit of a set with the lowest score, the earlier in initiative on a tie.
    #[inline(always)]
    pub fn lowest(&self, set: u32, score: impl Fn(&Fighter) -> Option<i32>) -> Option<usize> {
        let key = |unit| score(&self[unit]).map_or(i64::MAX, |score| i64::from(score) << 5 | unit as i64);
        let best = units(set).fold(i64::MAX, |best, unit| best.min(key(unit)));
        (best != i64::MAX).then_some(best as usize % PLACES)
    }
}

#[inline(always)]
pub(super) fn units(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let unit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(unit)
    })
}

impl Index<usize> for Field {
    type Output = Fighter;

    #[inline(always)]
    fn index(&self, unit: usize) -> &Fighter {
        &self.fighters[unit % PLACES]
    }
}

impl IndexMut<usize> for Field {
    #[inline(always)]
    fn index_mut(&mut self, unit: usize) -> &mut Fighter {
        &mut self.fighters[unit % PLACES]
    }
}
