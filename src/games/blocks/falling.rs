//! The piece in play, with its clocks for gravity and for locking.

use serde::{Deserialize, Serialize};

use super::piece::Piece;

pub const LOCK_MILLIS: u32 = 500;
pub const LOCK_RESETS: u32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Falling {
    piece: Piece,
    millis_in_row: u32,
    deepest_row: i32,
    /// Set by landing, and dropped only on getting deeper than ever, so that kicks cannot stall for good.
    lock: Option<Lock>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Lock {
    millis: u32,
    resets: u32,
}

pub enum Due {
    Fall,
    Lock,
}

impl Falling {
    pub fn new(piece: Piece) -> Self {
        Self { piece, millis_in_row: 0, deepest_row: piece.row, lock: None }
    }

    pub fn piece(&self) -> Piece {
        self.piece
    }

    pub fn lock_progress(&self) -> f32 {
        self.lock.map_or(0.0, |lock| lock.millis as f32 / LOCK_MILLIS as f32)
    }

    /// A shift or a turn, which buys a landed piece more time while resets last.
    pub fn steer(&mut self, to: Piece) {
        if let Some(lock) = self.lock.as_mut().filter(|lock| lock.resets < LOCK_RESETS) {
            *lock = Lock { millis: 0, resets: lock.resets + 1 };
        }
        self.go(to);
    }

    pub fn descend(&mut self) {
        self.millis_in_row = 0;
        self.go(self.piece.moved((1, 0)));
    }

    /// Lets a millisecond pass. The lock has a clock of its own, so gravity has no bearing on it.
    pub fn advance(&mut self, landed: bool, millis_per_row: u32) -> Option<Due> {
        if landed {
            self.millis_in_row = 0;
            let lock = self.lock.get_or_insert_default();
            lock.millis = LOCK_MILLIS.min(lock.millis + 1);
            return (lock.millis == LOCK_MILLIS).then_some(Due::Lock);
        }
        if let Some(lock) = self.lock.as_mut().filter(|lock| lock.resets == LOCK_RESETS) {
            lock.millis = LOCK_MILLIS.min(lock.millis + 1);
        }
        self.millis_in_row += 1;
        (self.millis_in_row >= millis_per_row).then_some(Due::Fall)
    }

    fn go(&mut self, to: Piece) {
        self.piece = to;
        if to.row > self.deepest_row {
            self.deepest_row = to.row;
            self.lock = None;
        }
    }
}
