//! How often frames are drawn: freely while something moves, slowly for ambient motion, and otherwise not at all.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::RequestRedraw;

use super::bridge::{Agent, Prefs};
use super::input::Intents;
use super::presence::Presence;

const SMOOTH: Duration = Duration::from_millis(16);
const AMBIENT: Duration = Duration::from_millis(33);
/// For what is seen from the corner of the eye, beside the window that has the focus.
const GLANCE: Duration = Duration::from_millis(66);
/// Enough for the agent's timer, and for a battle that nobody can see.
const SLOW: Duration = Duration::from_secs(1);
pub const ASLEEP: Duration = Duration::from_secs(3600);
const LOOK_EVERY: Duration = Duration::from_secs(2);
/// Long enough for any easing to come to rest.
const SETTLING: f32 = 0.8;
/// Seconds without input after which the user has probably left the desk.
const DESERTED: f32 = 300.0;
/// A frame that comes later than this after the last does not make things jump by more.
const LONGEST_STEP: Duration = Duration::from_millis(250);

#[derive(Resource, Default)]
pub struct Pacing {
    busy_for: f32,
    untouched_for: f32,
    is_alive: bool,
    alarm: Option<Duration>,
    /// Until the next frame is due.
    pub wait: Duration,
    /// The clock of ambient motion, which stands still while the window rests.
    pub ambient: f32,
}

impl Pacing {
    pub fn keep_moving(&mut self) {
        self.busy_for = SETTLING;
    }

    /// Asks for the next frame at a low rate, even without the focus.
    pub fn keep_alive(&mut self) {
        self.is_alive = true;
    }

    /// Asks for a frame after this many seconds, and none before it.
    pub fn wake_in(&mut self, seconds: f32) {
        let wait = Duration::from_secs_f32(seconds.max(0.0)).max(SMOOTH);
        self.alarm = Some(self.alarm.map_or(wait, |earlier| earlier.min(wait)));
    }
}

/// Keeps time for a screen that follows what another process does, while the user is watching.
#[derive(SystemParam)]
pub struct Lookout<'w, 's> {
    intents: Res<'w, Intents>,
    time: Res<'w, Time<Real>>,
    last: Local<'s, Duration>,
}

impl Lookout<'_, '_> {
    pub fn is_due(&mut self) -> bool {
        let is_due = !self.intents.away && self.time.elapsed() >= *self.last + LOOK_EVERY;
        if is_due {
            *self.last = self.time.elapsed();
        }
        is_due
    }
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Pacing { busy_for: SETTLING, ..default() });
    app.add_systems(Last, choose_rate);
}

fn choose_rate(
    mut pacing: ResMut<Pacing>,
    mut repaints: ResMut<Messages<RequestRedraw>>,
    mut time: ResMut<Time<Virtual>>,
    clock: Res<Time<Real>>,
    presence: Res<Presence>,
    intents: Res<Intents>,
    prefs: Res<Prefs>,
    agent: Res<Agent>,
    racing: Res<super::race::Racing>,
    adapter: Option<Res<RenderAdapterInfo>>,
    mut is_software: Local<Option<bool>>,
) {
    let (focused, is_unseen) = (!intents.away, presence.is_unseen());
    pacing.untouched_for = if intents.stirred || !focused { 0.0 } else { pacing.untouched_for + clock.delta_secs() };
    if intents.stirred {
        pacing.keep_moving();
    }
    // The event loop would answer egui at the display's rate, however high.
    let is_easing = repaints.drain().count() > 0;
    let busy = pacing.busy_for > 0.0 || is_easing;
    let attended = focused && pacing.untouched_for < DESERTED;
    let ambient = !prefs.settings.reduce_motion && (attended || busy);
    // Something that was asked for in this very frame gets its time, however long the window slept before.
    pacing.busy_for -= time.delta_secs().min(SETTLING / 2.0);
    if ambient {
        // Wrapped before an f32 gets too coarse for smooth motion.
        pacing.ambient = (pacing.ambient + time.delta_secs().min(0.1)) % 20_000.0;
    }
    let (is_alive, alarm) = (std::mem::take(&mut pacing.is_alive), pacing.alarm.take());
    let has_timer = focused || agent.status.working > 0 || racing.view.race.is_some();
    // With no GPU, the water alone would take a whole core. Bevy does not export the type to compare with.
    let look = || adapter.is_some_and(|adapter| format!("{:?}", adapter.device_type) == "Cpu");
    let thrift = if *is_software.get_or_insert_with(look) { 2 } else { 1 };
    let usual = match () {
        () if busy && focused => SMOOTH,
        () if busy => AMBIENT,
        () if ambient || (is_alive && attended) => AMBIENT * thrift,
        () if is_alive => GLANCE * thrift,
        () if has_timer => SLOW,
        () => ASLEEP,
    };
    pacing.wait = match is_unseen {
        true if busy && !presence.is_closed => SLOW,
        true => ASLEEP,
        false => alarm.map_or(usual, |alarm| alarm.min(usual)),
    };
    time.set_max_delta(if is_unseen { SLOW } else { LONGEST_STEP });
}
