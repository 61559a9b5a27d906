//! A battle's rolls, made many at a time so that they compile to vector code.

use crate::chess::{Dice, MAX_UNITS};

/// A shuffle and a start for two full boards, rounded up to whole vectors.
const OPENING: usize = (4 * MAX_UNITS).next_multiple_of(16);
const BATCH: usize = 128;

/// The dice that open a battle: one for each swap of the shuffle, then one for each unit's first turn.
pub(super) struct Opening {
    faces: [u32; OPENING],
    /// 2³² over the faces, because vectors cannot divide.
    inverses: [u32; OPENING],
}

impl Opening {
    pub fn new(units: usize, start_jitter: u32) -> Self {
        let mut opening = Self { faces: [start_jitter; OPENING], inverses: [u32::MAX / start_jitter; OPENING] };
        for (die, faces) in (2..=units as u32).rev().enumerate() {
            (opening.faces[die], opening.inverses[die]) = (faces, u32::MAX / faces);
        }
        opening
    }

    #[inline(always)]
    pub fn roll(&self, dice: Dice) -> [u32; OPENING] {
        let mut rolls = [0; OPENING];
        for (die, roll) in rolls.iter_mut().enumerate() {
            let (drawn, faces) = (dice.peek(die as u32), self.faces[die]);
            // The quotient may be one short.
            let quotient = ((u64::from(drawn) * u64::from(self.inverses[die])) >> 32) as u32;
            let rest = drawn - quotient * faces;
            *roll = rest.min(rest.wrapping_sub(faces));
        }
        rolls
    }
}

pub(super) struct Batch {
    /// The dice as they stood before the batch.
    dice: Dice,
    rolls: [u8; BATCH],
}

impl Batch {
    #[inline(always)]
    pub fn new(dice: Dice) -> Self {
        let mut rolls = [0; BATCH];
        for (skipped, roll) in (0..).zip(&mut rolls) {
            *roll = (dice.peek(skipped) % 100) as u8;
        }
        Self { dice, rolls }
    }
}

/// The `roll(100)`s of attacks.
pub(super) struct Rolls<'a> {
    batch: &'a mut Batch,
    used: usize,
}

impl<'a> Rolls<'a> {
    #[inline(always)]
    pub fn new(batch: &'a mut Batch) -> Self {
        Self { batch, used: 0 }
    }

    /// The next two rolls. Say with `spend` how many of them were used.
    #[inline(always)]
    pub fn peek_two(&mut self) -> [u16; 2] {
        if self.used >= BATCH - 1 {
            std::hint::cold_path();
            self.batch.dice.skip(std::mem::take(&mut self.used) as u32);
            *self.batch = Batch::new(self.batch.dice);
        }
        [self.batch.rolls[self.used].into(), self.batch.rolls[self.used + 1].into()]
    }

    #[inline(always)]
    pub fn spend(&mut self, rolls: usize) {
        self.used += rolls;
    }
}
