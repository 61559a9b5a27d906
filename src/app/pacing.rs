//! How often frames are drawn: freely while something moves, slowly for ambient motion, and otherwise not at all.

use std::time::Duration;

use bevy::prelude::*;

use super::bridge::{Agent, Prefs};
use super::input::Intents;

const SMOOTH: Duration = Duration::from_millis(16);
const AMBIENT: Duration = Duration::from_millis(33);
/// Enough for the agent's timer, and to notice a gamepad being plugged in.
const SLOW: Duration = Duration::from_secs(1);
const ASLEEP: Duration = Duration::from_secs(3600);
/// Long enough for any easing to come to rest.
const SETTLING: f32 = 0.8;

#[derive(Resource, Default)]
pub struct Pacing {
    busy_for: f32,
    is_alive: bool,
    /// Until the next frame is due.
    pub wait: Duration,
    /// The clock of ambient motion, which stands still while the window rests.
    pub ambient: f32,
}

impl Pacing {
    pub fn keep_moving(&mut self) {
        self.busy_for = SETTLING;
    }

    /// Asks for the next frame at the rate of ambient motion, even without the focus.
    pub fn keep_alive(&mut self) {
        self.is_alive = true;
    }
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Pacing { busy_for: SETTLING, ..default() });
    app.add_systems(Last, choose_rate);
}

fn choose_rate(
    mut pacing: ResMut<Pacing>,
    presence: Res<super::presence::Presence>,
    pads: Query<&Gamepad>,
    intents: Res<Intents>,
    prefs: Res<Prefs>,
    agent: Res<Agent>,
    racing: Res<super::race::Racing>,
    time: Res<Time>,
) {
    if intents.stirred {
        pacing.keep_moving();
    }
    let focused = !intents.away;
    let busy = pacing.busy_for > 0.0;
    let ambient = !prefs.settings.reduce_motion && (focused || busy);
    pacing.busy_for -= time.delta_secs();
    if ambient {
        // Wrapped before an f32 gets too coarse for smooth motion.
        pacing.ambient = (pacing.ambient + time.delta_secs().min(0.1)) % 20_000.0;
    }
    let is_alive = std::mem::take(&mut pacing.is_alive);
    pacing.wait = if presence.is_closed {
        ASLEEP
    } else if busy && focused {
        SMOOTH
    // A gamepad cannot wake the loop, so it has to be polled.
    } else if busy || ambient || is_alive || (focused && !pads.is_empty()) {
        AMBIENT
    } else if focused || agent.status.working > 0 || racing.view.race.is_some() {
        SLOW
    } else {
        ASLEEP
    };
}
