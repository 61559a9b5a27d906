//! Lets the desktop's pets tick between the window's frames. A whole Bevy frame costs many times what a pet does.

use std::time::{Duration, Instant};

use bevy::ecs::message::MessageCursor;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::RenderExtractApp;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowCloseRequested, WindowEvent};
use bevy::winit::{RawWinitWindowEvent, UpdateMode, WinitSettings};

use super::bridge::Bridge;
use super::pacing::Pacing;
use super::pets::{Sites, Tick};
use super::presence::Presence;

/// Messages are cleared only by whole frames.
const MOST_UNCLEARED: usize = 2_000;
/// With no whole frame for this long, the work of starting or of closing the window is over.
const SETTLED: Duration = Duration::from_secs(2);

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Wake;

#[derive(Resource)]
struct Frames {
    last: Instant,
    is_whole: bool,
    /// Since the window was last open.
    is_trimmed: bool,
    events: MessageCursor<WindowEvent>,
    redraws: MessageCursor<RequestRedraw>,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Frames {
        last: Instant::now(),
        is_whole: true,
        is_trimmed: false,
        events: default(),
        redraws: default(),
    });
    app.edit_schedule(Wake, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new()).add_systems(wake);
    });
    app.main_mut().update_schedule = Some(Wake.intern());
    let renderer = app.sub_app_mut(RenderExtractApp);
    let mut extract = renderer.take_extract().expect("the pipelined renderer's");
    renderer.set_extract(move |main, render| {
        if main.resource::<Frames>().is_whole {
            extract(main, render);
        }
    });
}

fn wake(world: &mut World, window: &mut QueryState<Entity, With<PrimaryWindow>>) {
    let window = window.single(world).ok();
    let mut is_whole = world.resource_scope(|world, mut frames: Mut<Frames>| frames.is_due(world, window));
    if !is_whole {
        world.resource_mut::<Sites>().alone = true;
        world.run_schedule(Tick);
        world.resource_mut::<Messages<RawWinitWindowEvent>>().clear();
        // The event loop would wake for these again and again until a whole frame cleared them.
        world.resource_mut::<Messages<RequestRedraw>>().clear();
        world.resource_mut::<Messages<WindowCloseRequested>>().clear();
        is_whole = world.resource::<Sites>().wants_frame;
    }
    if is_whole {
        let mut sites = world.resource_mut::<Sites>();
        (sites.alone, sites.wants_frame) = (false, false);
        world.resource_mut::<Frames>().last = Instant::now();
        world.run_schedule(Main);
    }
    let is_closed = world.resource::<Presence>().is_closed;
    let mut frames = world.resource_mut::<Frames>();
    (frames.is_whole, frames.is_trimmed) = (is_whole, frames.is_trimmed && is_closed);
    if is_closed && frames.last.elapsed() > SETTLED && !std::mem::replace(&mut frames.is_trimmed, true) {
        crate::os::memory::trim();
    }
    let wait = world.resource::<Pacing>().wait;
    let mode =
        UpdateMode::reactive_low_power(world.resource::<Sites>().desktop_wait.map_or(wait, |pets| pets.min(wait)));
    *world.resource_mut::<WinitSettings>() = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

impl Frames {
    fn is_due(&mut self, world: &World, window: Option<Entity>) -> bool {
        let (events, sites) = (world.resource::<Messages<WindowEvent>>(), world.resource::<Sites>());
        let touched = self.events.read(events).filter(|event| concerns(event, window)).count();
        let asked = self.redraws.read(world.resource::<Messages<RequestRedraw>>()).count();
        sites.desktop_wait.is_none()
            || sites.wants_frame
            || touched + asked > 0
            || events.len() > MOST_UNCLEARED
            || world.resource::<Bridge>().has_news()
            || self.last.elapsed() >= world.resource::<Pacing>().wait.mul_f32(0.75)
    }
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
