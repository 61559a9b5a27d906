//! A battle's `roll(100)`s, made a batch at a time so that they compile to vector code.

use crate::chess::Dice;

const BATCH: usize = 64;

pub(super) struct Rolls {
    /// The dice as they stood before the batch.
    dice: Dice,
    batch: [u8; BATCH],
    used: usize,
}

impl Rolls {
    #[inline(always)]
    pub fn new(dice: Dice) -> Self {
        Self { dice, batch: Self::batch(dice), used: 0 }
    }

    #[inline(always)]
    fn batch(dice: Dice) -> [u8; BATCH] {
        let mut batch = [0; BATCH];
        for (skipped, roll) in (0..).zip(&mut batch) {
            *roll = (dice.peek(skipped) % 100) as u8;
        }
        batch
    }

    /// The next two rolls. Say with `spend` how many of them were used.
    #[inline(always)]
    pub fn peek_two(&mut self) -> [u16; 2] {
        if self.used >= BATCH - 1 {
            self.dice.skip(self.used as u32);
            *self = Self::new(self.dice);
        }
        [self.batch[self.used].into(), self.batch[self.used + 1].into()]
    }

    #[inline(always)]
    pub fn spend(&mut self, rolls: usize) {
        self.used += rolls;
    }
}
