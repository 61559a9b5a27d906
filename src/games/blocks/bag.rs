//! The order of pieces: all seven, shuffled, again and again.

use std::collections::VecDeque;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::piece::Kind;

pub const PREVIEW: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bag {
    rng: Pcg32,
    queue: VecDeque<Kind>,
}

impl Bag {
    pub fn new(seed: u64) -> Self {
        Self { rng: Pcg32::seed_from_u64(seed), queue: VecDeque::new() }
    }

    pub fn draw(&mut self) -> Kind {
        if self.queue.len() <= PREVIEW {
            let mut kinds = Kind::ALL;
            kinds.shuffle(&mut self.rng);
            self.queue.extend(kinds);
        }
        self.queue.pop_front().expect("the queue was just topped up")
    }

    pub fn preview(&self) -> impl Iterator<Item = Kind> {
        self.queue.iter().copied().take(PREVIEW)
    }
}
