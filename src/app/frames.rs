//! Decides which wake-ups of the event loop get a whole frame. In the others only the desktop's pets tick, as a Bevy
//! frame costs many times what a pet does.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use bevy::ecs::message::MessageCursor;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::RenderExtractApp;
use bevy::time::TimeReceiver;
use bevy::window::{PrimaryWindow, WindowCloseRequested, WindowEvent};
use bevy::winit::{RawWinitWindowEvent, UpdateMode, WinitSettings};

use super::arena::Arena;
use super::bridge::Bridge;
use super::pacing::Pacing;
use super::pets::{Site, Sites, Tick};
use super::presence::Presence;
use crate::store::MatchId;

/// Messages are cleared only by whole frames.
const MOST_UNCLEARED: usize = 2_000;
/// After this long, the work of starting or of closing the window is over.
pub const SETTLED: Duration = Duration::from_secs(2);
/// The event loop often wakes again straight after a wake-up, for a redraw that it asked for itself.
const ECHO: Duration = Duration::from_millis(5);
const SOON: Duration = Duration::from_millis(150);
/// While nobody can see the window, the hub's news is taken up no more often than this.
const UNSEEN_NEWS: Duration = Duration::from_millis(750);

static IS_TRACED: LazyLock<bool> = LazyLock::new(|| std::env::var_os("TIDEPOOL_TRACE_FRAMES").is_some());

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Wake;

#[derive(Resource)]
struct Frames {
    /// When the last whole frame began, and when the last wake-up of any kind ended.
    last: Instant,
    rested: Instant,
    is_whole: bool,
    /// Since the window was last open.
    is_trimmed: bool,
    events: MessageCursor<WindowEvent>,
}

pub(super) fn plugin(app: &mut App) {
    let now = Instant::now();
    app.insert_resource(Frames { last: now, rested: now, is_whole: true, is_trimmed: false, events: default() });
    // By the renderer's clock, a rest would be counted a frame or two after it has ended.
    app.world_mut().remove_resource::<TimeReceiver>();
    // Half of the program's code, and much of its heap, is needed only to start.
    super::engine::trim_soon();
    app.add_systems(Last, trim_for_a_new_match);
    app.add_systems(Wake, wake);
    app.main_mut().update_schedule = Some(Wake.intern());
    let renderer = app.sub_app_mut(RenderExtractApp);
    let mut extract = renderer.take_extract().expect("the pipelined renderer's");
    renderer.set_extract(move |main, render| {
        if main.resource::<Frames>().is_whole {
            extract(main, render);
        }
        main.resource_mut::<Frames>().rested = Instant::now();
    });
}

/// What other screens needed would otherwise stay through a long evening of matches.
fn trim_for_a_new_match(mut arena: ResMut<Arena>, mut last: Local<Option<MatchId>>) {
    let open = arena.bypass_change_detection().open_match().as_ref().map(|sitting| sitting.id);
    if std::mem::replace(&mut *last, open) != open {
        super::engine::trim_soon();
    }
}

fn wake(world: &mut World, window: &mut QueryState<Entity, With<PrimaryWindow>>) {
    let window = window.single(world).ok();
    let mut is_whole = world.resource_scope(|world, mut frames: Mut<Frames>| frames.is_due(world, window));
    if !is_whole {
        world.resource_mut::<Sites>().alone = true;
        world.run_schedule(Tick);
        world.resource_mut::<Messages<RawWinitWindowEvent>>().clear();
        // The event loop would wake for these again and again until a whole frame cleared them.
        world.resource_mut::<Messages<WindowCloseRequested>>().clear();
        is_whole = world.resource::<Sites>().wants_frame;
    }
    if is_whole {
        run_frame(world);
    }
    let is_closed = world.resource::<Presence>().is_closed;
    let mut frames = world.resource_mut::<Frames>();
    (frames.is_whole, frames.is_trimmed) = (is_whole, frames.is_trimmed && is_closed);
    if is_closed && frames.last.elapsed() > SETTLED && !std::mem::replace(&mut frames.is_trimmed, true) {
        super::engine::trim();
    }
    let held_news = world.resource::<Bridge>().has_news().then_some(UNSEEN_NEWS);
    let waits = held_news.into_iter().chain(world.resource::<Sites>().desktop_wait);
    let mode = UpdateMode::reactive_low_power(waits.fold(world.resource::<Pacing>().wait, Duration::min));
    *world.resource_mut::<WinitSettings>() = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

fn run_frame(world: &mut World) {
    let (mut sites, began) = (world.resource_mut::<Sites>(), Instant::now());
    (sites.alone, sites.wants_frame) = (false, false);
    world.resource_mut::<Frames>().last = began;
    world.run_schedule(Main);
    if *IS_TRACED {
        let kind = if world.resource::<Presence>().is_unseen() { "unseen" } else { "drawn" };
        eprintln!("frame {kind} {:.3}", began.elapsed().as_secs_f64() * 1000.0);
    }
}

impl Frames {
    fn is_due(&mut self, world: &World, window: Option<Entity>) -> bool {
        let (events, sites) = (world.resource::<Messages<WindowEvent>>(), world.resource::<Sites>());
        let touched = self.events.read(events).filter(|event| concerns(event, window)).count();
        let (since, has_pets) = (self.last.elapsed(), sites.desktop_wait.is_some());
        let is_unseen = world.resource::<Presence>().is_unseen();
        let wait = world.resource::<Pacing>().wait;
        let wants_news = has_pets || !is_unseen || since >= UNSEEN_NEWS.mul_f32(0.75);
        // Pets are out only under a compositor, which keeps what the window showed. Until then they wake to look for one.
        let rested = self.rested.elapsed();
        let is_for_pets = sites.desktop_wait.is_some_and(|due| sites[Site::Desktop].is_open || rested + SOON >= due);
        sites.wants_frame
            || touched > 0
            || (!is_unseen && !is_for_pets && may_be_exposed(rested, wait))
            || events.len() > MOST_UNCLEARED
            || (wants_news && world.resource::<Bridge>().has_news())
            || since >= wait.mul_f32(0.75)
    }
}

/// Nothing but a wake-up tells that the window was uncovered and must be drawn again. On a busy machine an echo comes
/// late enough to pass for one, so a window whose next frame is near waits for that.
fn may_be_exposed(rested: Duration, wait: Duration) -> bool {
    rested > ECHO && wait > SOON
}

fn concerns(event: &WindowEvent, main: Option<Entity>) -> bool {
    let window = match event {
        WindowEvent::MouseMotion(_) => return false,
        WindowEvent::CursorMoved(event) => event.window,
        WindowEvent::CursorEntered(event) => event.window,
        WindowEvent::CursorLeft(event) => event.window,
        WindowEvent::MouseButtonInput(event) => event.window,
        WindowEvent::MouseWheel(event) => event.window,
        WindowEvent::WindowMoved(event) => event.window,
        WindowEvent::WindowResized(event) => event.window,
        WindowEvent::WindowOccluded(event) => event.window,
        _ => return true,
    };
    Some(window) == main
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_echo_adds_no_frame_to_ambient_motion_and_a_resting_window_is_still_redrawn() {
        let [late, slowest_motion, timer] = [12, 132, 1_000].map(Duration::from_millis);
        assert!(!may_be_exposed(late, slowest_motion));
        assert!(may_be_exposed(late, timer) && !may_be_exposed(Duration::ZERO, timer));
    }
}
