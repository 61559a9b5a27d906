//! Choosing among a side's living units. All are scored at once, and ties go to the earlier in initiative.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u16x16};

use super::field::Field;
use super::unit::{PerUnit, SIDE_PLACES, Unit};
use crate::chess::Side;

/// The tiebreak of a dead unit or an empty place. It turns any score into the highest.
pub(super) const ABSENT: u16 = u16::MAX;
/// Coordinates are multiplied by this, so that a squared distance fills the byte above the tiebreak.
pub(super) const SCALE: u16 = 16;

/// The byte below a score: a unit's rank in its side's initiative, then its index, so that a minimum names its unit.
#[inline(always)]
pub(super) fn tiebreak(rank: u16, unit: Unit) -> u16 {
    rank * SIDE_PLACES as u16 + unit.index()
}

/// The living units of a side that have not been taken yet.
pub(super) struct Candidates<S: Simd> {
    simd: S,
    side: Side,
    tiebreaks: u16x16<S>,
}

impl<S: Simd> Candidates<S> {
    #[inline(always)]
    pub fn new(simd: S, field: &Field, side: Side) -> Self {
        Self { simd, side, tiebreaks: u16x16::load_array_ref(simd, field.tiebreak.of(side)) }
    }

    /// There must be a candidate.
    #[inline(always)]
    pub fn nearest(&self, field: &Field, to: Unit) -> Unit {
        self.named_by(self.lowest_key(self.dists(field, to)))
    }

    #[inline(always)]
    pub fn take_nearest(&mut self, field: &Field, to: Unit) -> Option<Unit> {
        self.take_by_key(self.lowest_key(self.dists(field, to)))
    }

    #[inline(always)]
    pub fn take_farthest(&mut self, field: &Field, from: Unit) -> Option<Unit> {
        self.take_by_key(self.lowest_key(self.dists(field, from) ^ 0xff00))
    }

    #[inline(always)]
    pub fn take_weakest(&mut self, field: &Field) -> Option<Unit> {
        self.take_lowest_hp(self.load(&field.hp))
    }

    #[inline(always)]
    pub fn take_most_hurt(&mut self, field: &Field, max_hp: &PerUnit<i32>) -> Option<Unit> {
        self.take_lowest_hp(!(self.load(max_hp) - self.load(&field.hp)))
    }

    #[inline(always)]
    pub fn take(&mut self, unit: Unit) -> Unit {
        let taken = (self.tiebreaks & (SIDE_PLACES as u16 - 1)).simd_eq(unit.index());
        self.tiebreaks = taken.select(u16x16::splat(self.simd, ABSENT), self.tiebreaks);
        unit
    }

    #[inline(always)]
    fn dists(&self, field: &Field, from: Unit) -> u16x16<S> {
        let down = u16x16::load_array_ref(self.simd, field.row.of(self.side)) - field.row[from];
        let across = u16x16::load_array_ref(self.simd, field.x.of(self.side)) - field.x[from];
        down * down + across * across
    }

    #[inline(always)]
    fn load(&self, table: &PerUnit<i32>) -> i32x16<S> {
        i32x16::load_array_ref(self.simd, table.of(self.side))
    }

    #[inline(always)]
    fn lowest_key(&self, scores: u16x16<S>) -> u16 {
        // Unlike `reduce_min`, this compiles to the instruction that x86 has for it.
        let mut best = ABSENT;
        for key in (scores | self.tiebreaks).to_array() {
            best = best.min(key);
        }
        best
    }

    /// A roster's bounds keep HP within 24 bits.
    #[inline(always)]
    fn take_lowest_hp(&mut self, scores: i32x16<S>) -> Option<Unit> {
        let (low, high) = self.tiebreaks.cast_signed().widen();
        self.take_by_key((scores << 8 | low.combine(high)).cast_unsigned().reduce_min() as u16)
    }

    #[inline(always)]
    fn take_by_key(&mut self, key: u16) -> Option<Unit> {
        if key == ABSENT { None } else { Some(self.take(self.named_by(key))) }
    }

    #[inline(always)]
    fn named_by(&self, key: u16) -> Unit {
        Unit::new(self.side, usize::from(key) % SIDE_PLACES)
    }
}
