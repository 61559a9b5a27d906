//! Who acts next: every living unit's coming turn, kept sorted in vector registers.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::unit::Unit;

/// A tick, a rank in the initiative order and a unit, packed so that an earlier turn is a smaller number.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn(u32);

impl Turn {
    pub const ZERO: Self = Self(0);
    pub const NEVER: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(tick: u32, rank: usize, unit: Unit) -> Self {
        Self(tick << 10 | (rank as u32) << 5 | unit.place() as u32)
    }

    /// After every unit's turn in that tick.
    #[inline(always)]
    pub fn end_of(tick: u32) -> Self {
        Self(tick << 10 | 1023)
    }

    #[inline(always)]
    pub fn tick(self) -> u32 {
        self.0 >> 10
    }

    #[inline(always)]
    pub fn unit(self) -> Unit {
        Unit::at(self.0)
    }

    #[inline(always)]
    pub fn after(self, ticks: u32) -> Self {
        Self(self.0 + (ticks << 10))
    }
}

pub(super) struct Schedule<S: Simd> {
    /// Ascending, and filled up with `Turn::NEVER`.
    turns: [u32x8<S>; 3],
    /// The first of them again. It is known here sooner than it could be read back from the vectors.
    first: Turn,
    /// Whether the last vector is needed.
    is_crowded: bool,
}

impl<S: Simd> Schedule<S> {
    #[inline(always)]
    pub fn new(simd: S, units: usize) -> Self {
        Self { turns: [u32x8::splat(simd, Turn::NEVER.0); 3], first: Turn::NEVER, is_crowded: units > 16 }
    }

    #[inline(always)]
    pub fn first(&self) -> Turn {
        self.first
    }

    #[inline(always)]
    pub fn add(&mut self, turn: Turn) {
        let [a, b, c] = self.turns;
        let earlier = [a.shift_elements_right::<1>(0), a.slide::<7>(b), b.slide::<7>(c)];
        for (turns, earlier) in self.turns.iter_mut().zip(earlier) {
            *turns = turns.min(earlier.max(turn.0));
        }
        self.first = self.first.min(turn);
    }

    /// Puts off the first turn: those that now precede it move up by one.
    #[inline(always)]
    pub fn postpone_first(&mut self, to: Turn) {
        let ([after_a, after_b, after_c], [a, b, c]) = (self.later(), &mut self.turns);
        self.first = to.min(Turn(after_a[0]));
        (*a, *b) = (a.max(after_a.min(to.0)), b.max(after_b.min(to.0)));
        if self.is_crowded {
            *c = c.max(after_c.min(to.0));
        }
    }

    /// Puts off any turn, to `Turn::NEVER` if its unit has died.
    #[inline(always)]
    pub fn postpone(&mut self, from: Turn, to: Turn) {
        let later = self.later();
        for (turns, later) in self.turns.iter_mut().zip(later) {
            *turns = turns.simd_lt(from.0).select(*turns, turns.max(later.min(to.0)));
        }
        self.first = Turn(self.turns[0][0]);
    }

    /// For each turn, the one after it.
    #[inline(always)]
    fn later(&self) -> [u32x8<S>; 3] {
        let [a, b, c] = self.turns;
        [a.slide::<1>(b), b.slide::<1>(c), c.slide::<1>(Turn::NEVER.0)]
    }
}
