//! Which keys are down, and when a sideways one repeats.

use serde::{Deserialize, Serialize};

pub const REPEAT_DELAY_MILLIS: u32 = 170;
pub const REPEAT_MILLIS: u32 = 45;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Key {
    Left,
    Right,
    Down,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys {
    /// In the order pressed.
    down: Vec<Key>,
    millis_to_repeat: u32,
}

impl Keys {
    pub fn is_down(&self, key: Key) -> bool {
        self.down.contains(&key)
    }

    /// `false` if it was down already, so that the system's own key repeat adds nothing.
    pub fn press(&mut self, key: Key) -> bool {
        if self.is_down(key) {
            return false;
        }
        self.down.push(key);
        if key != Key::Down {
            self.millis_to_repeat = REPEAT_DELAY_MILLIS;
        }
        true
    }

    pub fn release(&mut self, key: Key) {
        if self.sideways() == Some(key) {
            // The opposite key, if still down, takes over without a lurch.
            self.millis_to_repeat = REPEAT_DELAY_MILLIS;
        }
        self.down.retain(|&other| other != key);
    }

    pub fn release_all(&mut self) {
        self.down.clear();
    }

    /// Lets a millisecond pass, and returns the key that repeats in it.
    pub fn advance(&mut self) -> Option<Key> {
        let key = self.sideways()?;
        self.millis_to_repeat = self.millis_to_repeat.saturating_sub(1);
        if self.millis_to_repeat > 0 {
            return None;
        }
        self.millis_to_repeat = REPEAT_MILLIS;
        Some(key)
    }

    /// With both down, the later one wins.
    fn sideways(&self) -> Option<Key> {
        self.down.iter().copied().rfind(|&key| key != Key::Down)
    }
}
