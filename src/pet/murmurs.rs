//! When each pet murmurs unasked.

use std::collections::BTreeMap;

use super::{Place, Settings};

/// Failures double the wait, up to this or to the usual wait, whichever is longer.
const LONGEST_BACKOFF_MS: u64 = 6 * 3_600_000;

#[derive(Debug, Default)]
pub struct MurmurClock {
    /// Only of the pets that may murmur now.
    quiet_since_ms: BTreeMap<String, u64>,
    failures: BTreeMap<String, u32>,
}

impl MurmurClock {
    /// The pets whose turn has come. Their waits start again, as does that of a pet that was not allowed to murmur,
    /// so nothing is ever made up for. `settings` is none while nobody may.
    pub fn take_due(&mut self, settings: Option<&Settings>, now_ms: u64) -> Vec<String> {
        let before = std::mem::take(&mut self.quiet_since_ms);
        let Some(settings) = settings.filter(|settings| !settings.do_not_disturb) else { return Vec::new() };
        let mut due = Vec::new();
        for (pet, _) in settings.pets().iter().filter(|(_, pet)| pet.murmurs && pet.place != Place::Hidden) {
            let mut since_ms = before.get(pet).map_or(now_ms, |&since_ms| since_ms.min(now_ms));
            if now_ms - since_ms >= self.wait_ms(pet, settings) {
                due.push(pet.clone());
                since_ms = now_ms;
            }
            self.quiet_since_ms.insert(pet.clone(), since_ms);
        }
        due
    }

    /// As of the last [`take_due`](Self::take_due).
    pub fn allows(&self, pet: &str) -> bool {
        self.quiet_since_ms.contains_key(pet)
    }

    /// In milliseconds.
    pub fn next_in(&self, settings: &Settings, now_ms: u64) -> Option<u64> {
        let ends = self.quiet_since_ms.iter().map(|(pet, since_ms)| since_ms + self.wait_ms(pet, settings));
        ends.min().map(|end_ms| end_ms.saturating_sub(now_ms))
    }

    /// A pet that has just spoken, or tried to, keeps quiet for a whole wait.
    pub fn spoke(&mut self, pet: &str, failed: bool, now_ms: u64) {
        if let Some(since_ms) = self.quiet_since_ms.get_mut(pet) {
            *since_ms = now_ms;
        }
        let failures = self.failures.entry(pet.to_owned()).or_default();
        *failures = if failed { failures.saturating_add(1) } else { 0 };
    }

    fn wait_ms(&self, pet: &str, settings: &Settings) -> u64 {
        let usual = settings.murmur_seconds * 1_000;
        let doublings = self.failures.get(pet).map_or(0, |&failures| failures.min(20));
        (usual << doublings).min(LONGEST_BACKOFF_MS).max(usual)
    }
}
