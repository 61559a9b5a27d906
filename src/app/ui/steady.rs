//! A button that has just appeared or changed its meaning must not take a press that was meant for what was there.

use std::hash::Hash;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui::Id;

use super::Kit;

/// Seconds in which a press may still be meant for what was on the screen before.
pub const HUSH: f32 = 0.7;

/// Seconds for which each has been on show without a break.
#[derive(Resource, Default)]
pub struct Ages {
    last_frame: HashMap<Id, f32>,
    this_frame: HashMap<Id, f32>,
}

impl Ages {
    #[cfg(test)]
    pub fn are_all_steady(&self) -> bool {
        self.this_frame.values().all(|&age| age >= HUSH)
    }
}

pub(super) fn advance(mut ages: ResMut<Ages>, time: Res<Time<Real>>) {
    let Ages { last_frame, this_frame } = &mut *ages;
    last_frame.clear();
    last_frame.extend(this_frame.drain().map(|(id, age)| (id, age + time.delta_secs())));
}

impl Kit<'_, '_> {
    /// Whether the user has had time to see it. Ask in every frame in which it shows.
    pub fn is_steady(&mut self, meaning: impl Hash + std::fmt::Debug) -> bool {
        if self.is_covered() {
            return false;
        }
        let id = Id::new(meaning);
        let age = self.ages.last_frame.get(&id).copied().unwrap_or(0.0);
        self.ages.this_frame.insert(id, age);
        age >= HUSH
    }
}
