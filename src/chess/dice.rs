//! The game's own generator, Mulberry32, so that a seed means the same in every version.

use serde::{Deserialize, Serialize};

use super::Side;

const STEP: u32 = 0x6D2B_79F5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice(pub u32);

impl Dice {
    pub fn for_shop(match_seed: u32, side: Side, round: u32) -> Self {
        Self(substream(match_seed, side as u32, round))
    }

    pub fn battle_seed(match_seed: u32, round: u32) -> u32 {
        substream(match_seed, 2, round)
    }

    /// The value that `draw` would give after `skipped` other draws.
    #[inline(always)]
    pub fn peek(self, skipped: u32) -> u32 {
        let mut z = self.0.wrapping_add(STEP.wrapping_mul(skipped + 1));
        z = (z ^ (z >> 15)).wrapping_mul(z | 1);
        z ^= z.wrapping_add((z ^ (z >> 7)).wrapping_mul(z | 61));
        z ^ (z >> 14)
    }

    #[inline(always)]
    pub fn skip(&mut self, draws: u32) {
        self.0 = self.0.wrapping_add(STEP.wrapping_mul(draws));
    }

    #[inline(always)]
    pub fn draw(&mut self) -> u32 {
        let value = self.peek(0);
        self.skip(1);
        value
    }

    #[inline(always)]
    pub fn roll(&mut self, faces: u32) -> u32 {
        self.draw() % faces
    }

    /// The index of a weight, chosen in proportion. Nothing is rolled if they sum to zero.
    pub fn pick(&mut self, weights: &[u32]) -> Option<usize> {
        let total: u32 = weights.iter().sum();
        let ticket = (total > 0).then(|| self.roll(total))?;
        let mut running = 0;
        weights.iter().position(|weight| {
            running += weight;
            running > ticket
        })
    }
}

fn substream(match_seed: u32, stream: u32, round: u32) -> u32 {
    let base = Dice(match_seed).draw();
    Dice(base.wrapping_add((stream * 256 + round).wrapping_mul(0x9E37_79B9))).draw()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_one_gives_the_documented_values() {
        let mut dice = Dice(1);
        assert_eq!(dice.peek(2), 2265367787);
        assert_eq!([dice.draw(), dice.draw(), dice.draw()], [2693262067, 11749833, 2265367787]);
    }
}
