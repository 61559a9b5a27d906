//! The window on the desktop: its icon, full screen, and the size and place that it comes back to.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{Monitor, PrimaryWindow, WindowMode, WindowResizeConstraints};
use bevy::winit::WINIT_WINDOWS;

use super::bridge::{Bridge, Prefs};
use super::input::{Control, Intents};
use super::pacing::Pacing;
use super::presence::Presence;
use crate::hub::Command;
use crate::store::placement::Placement;

const SMALLEST: Vec2 = Vec2::new(640.0, 480.0);
/// No graphics device draws to much more.
const LARGEST: Vec2 = Vec2::splat(4096.0);
const ICON_PIXELS: u32 = 128;
/// This much of the title bar, in pixels, must be on a monitor.
const GRIP: IVec2 = IVec2::new(120, 16);
/// Seconds for which the window must lie still before that is saved.
const STILL: f32 = 0.5;

/// As it was last seen.
#[derive(Resource)]
pub struct Placed(pub Placement);

pub fn window(placement: Placement) -> Window {
    let size = Vec2::from(placement.size.map(f32::from)).clamp(SMALLEST, LARGEST);
    let mut window = Window {
        title: "Tidepool".into(),
        name: Some("tidepool".into()),
        resolution: size.as_uvec2().into(),
        position: placement.corner.map_or(WindowPosition::Automatic, |corner| WindowPosition::At(corner.into())),
        resize_constraints: WindowResizeConstraints { min_width: SMALLEST.x, min_height: SMALLEST.y, ..default() },
        ..default()
    };
    if placement.is_maximised {
        window.set_maximized(true);
    }
    window
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (arrive.run_if(run_once), fill_screen, remember).chain());
}

fn arrive(window: Single<(Entity, &mut Window), With<PrimaryWindow>>, monitors: Query<&Monitor>, _: NonSendMarker) {
    let (entity, mut window) = window.into_inner();
    let pixmap = super::scene::rasterise(include_str!("../../assets/icon.svg"), ICON_PIXELS).expect("a valid icon");
    let icon = winit::window::Icon::from_rgba(pixmap.take_demultiplied(), ICON_PIXELS, ICON_PIXELS).ok();
    WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity).map(|window| window.set_window_icon(icon)));
    let area = |monitor: &Monitor| {
        IRect::from_corners(monitor.physical_position, monitor.physical_position + monitor.physical_size().as_ivec2())
    };
    bring_on_screen(&mut window, &monitors.iter().map(area).collect::<Vec<_>>());
}

/// The monitor that it was on may be gone, or smaller.
fn bring_on_screen(window: &mut Window, monitors: &[IRect]) {
    let Some(room) = monitors.iter().map(IRect::size).reduce(IVec2::max) else { return };
    let size = window.physical_size().as_ivec2();
    if size.cmpgt(room).any() {
        let fitted = size.min(room * 9 / 10).as_uvec2();
        window.resolution.set_physical_resolution(fitted.x, fitted.y);
    }
    let WindowPosition::At(corner) = window.position else { return };
    let bar = IRect::from_corners(corner, corner.saturating_add(IVec2::new(size.x, 2 * GRIP.y)));
    if !monitors.iter().any(|monitor| monitor.intersect(bar).size().cmpge(GRIP).all()) {
        window.position = WindowPosition::At(monitors[0].min + ((monitors[0].size() - size) / 2).max(IVec2::ZERO));
    }
}

fn fill_screen(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut prefs: ResMut<Prefs>,
    mut intents: ResMut<Intents>,
    bridge: Res<Bridge>,
) {
    if intents.take(Control::Fullscreen) {
        prefs.change(&bridge, |settings| settings.fullscreen ^= true);
    }
    if prefs.settings.fullscreen != (window.mode != WindowMode::Windowed) {
        let whole = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
        window.mode = if prefs.settings.fullscreen { whole } else { WindowMode::Windowed };
    }
}

fn remember(
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut placed: ResMut<Placed>,
    mut pacing: ResMut<Pacing>,
    (presence, bridge, time): (Res<Presence>, Res<Bridge>, Res<Time<Real>>),
    exits: MessageReader<AppExit>,
    // The last geometry, and since when it has not been saved. The size follows a change of mode only later.
    (mut seen, mut moved_at): (Local<(Vec2, WindowPosition, WindowMode)>, Local<Option<f32>>),
    _: NonSendMarker,
) {
    let ((entity, window), now) = (*window, time.elapsed_secs());
    if std::mem::replace(&mut *seen, (window.size(), window.position, window.mode)) != *seen {
        *moved_at = Some(now);
    }
    let Some(since) = *moved_at else { return };
    if now - since < STILL && exits.is_empty() {
        return pacing.wake_in(STILL);
    }
    *moved_at = None;
    let is_maximised = WINIT_WINDOWS.with_borrow(|windows| Some(windows.get_window(entity)?.is_maximized()));
    let placement = match is_maximised.filter(|_| window.mode == WindowMode::Windowed && !presence.is_unseen()) {
        None => return,
        Some(true) => Placement { is_maximised: true, ..placed.0 },
        Some(false) => Placement {
            corner: if let WindowPosition::At(corner) = window.position { Some(corner.into()) } else { None },
            size: window.size().round().as_u16vec2().into(),
            is_maximised: false,
        },
    };
    if std::mem::replace(&mut placed.0, placement) != placement {
        bridge.send(Command::SavePlacement(placement));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_comes_back_where_it_was_unless_that_is_out_of_reach() {
        let monitors = [IRect::new(0, 0, 1366, 768), IRect::new(-1920, -200, 0, 880)];
        let placed = |corner, size| {
            let mut window = window(Placement { corner: Some(corner), size, is_maximised: false });
            bring_on_screen(&mut window, &monitors);
            let WindowPosition::At(corner) = window.position else { panic!() };
            (corner.to_array(), window.physical_size().to_array())
        };
        assert_eq!(placed([-1500, -100], [900, 700]), ([-1500, -100], [900, 700]));
        assert_eq!(placed([1200, 700], [900, 700]).0, [1200, 700]);
        for lost in [[2000, 100], [100, -300], [1300, 100], [100, 760], [i32::MAX, i32::MIN]] {
            assert_eq!(placed(lost, [900, 700]), ([233, 34], [900, 700]));
        }
        assert_eq!(placed([0, 0], [3800, 2100]).1, [1728, 972]);
        assert_eq!(placed([0, 0], [0, 1]).1, [640, 480]);
    }
}
