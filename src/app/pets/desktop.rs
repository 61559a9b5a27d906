//! Pets on the desktop: each picture in a pane of its own, which Bevy's renderer never sees.

use std::time::Duration;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::window::{Monitor, PrimaryMonitor, PrimaryWindow, RawHandleWrapper, WindowEvent};
use kurbo::Point;

use super::bubble::Bubble;
use super::picture::Pictures;
use super::site::Touch;
use super::{Pet, Pets, Site, Sites};
use crate::app::SceneSystems;
use crate::app::bridge::Prefs;
use crate::msg;
use crate::os::desktop::{Desktop, Pane};
use crate::pet::Place;
use crate::pet::physics::Bounds;
use crate::text::Message;

/// A little over 24 frames a second.
const LIVELY: Duration = Duration::from_millis(41);
const IN_MOTION: Duration = Duration::from_millis(16);
/// How often the monitors, the compositor and a sleeping pet's surroundings are looked at.
const ROUNDS: Duration = Duration::from_secs(1);
/// A compositor that restarts is back within this many rounds.
const GRACE: u32 = 4;

/// A window that shows one of a pet's pictures.
#[derive(Component)]
pub(super) struct PaneWindow {
    pet: Entity,
    slot: usize,
}

/// Kept from the renderer, which would give the window a surface.
#[derive(Component)]
pub(super) struct Handle(RawHandleWrapper);

#[derive(Default)]
pub(super) struct Native {
    desktop: Option<Result<Desktop, Message>>,
    /// By window, with where each is on show.
    panes: HashMap<Entity, (Pane, Option<kurbo::Rect>)>,
    /// Desktop units to a point.
    zoom: f64,
    last_round: f64,
    failed_rounds: u32,
    /// As of the last event from a pane.
    pointer: Point,
    was_down: bool,
    awake: usize,
}

pub(super) fn plugin(app: &mut App) {
    app.init_non_send::<Native>()
        .add_systems(Update, (connect.in_set(SceneSystems::Advance), staff.after(SceneSystems::Animate)));
    app.add_observer(
        |added: On<Add, RawHandleWrapper>,
         panes: Query<&RawHandleWrapper, With<PaneWindow>>,
         mut commands: Commands| {
            if let Ok(handle) = panes.get(added.entity) {
                commands.entity(added.entity).insert(Handle(handle.clone())).remove::<RawHandleWrapper>();
            }
        },
    );
}

impl Pets {
    /// Whether any pet belongs on the desktop, even if it is tucked away for now.
    pub fn want_desktop(&self, prefs: &Prefs) -> bool {
        prefs.settings.pet.pets().values().any(|pet| matches!(self.place(pet.place), Place::Desktop | Place::Both))
    }
}

/// The desktop is left alone until a pet wants to go there.
fn connect(
    mut native: NonSendMut<Native>,
    mut sites: ResMut<Sites>,
    window: Single<(&Window, Option<&RawHandleWrapper>), With<PrimaryWindow>>,
    monitor: Query<&Monitor, With<PrimaryMonitor>>,
    pets: Res<Pets>,
    prefs: Res<Prefs>,
) {
    let (window, handle) = *window;
    if !pets.want_desktop(&prefs) {
        (sites[Site::Desktop].is_open, sites.no_desktop, native.desktop) = (false, None, None);
        return;
    }
    let scale = monitor.iter().next().map_or(window.scale_factor().into(), |monitor| monitor.scale_factor);
    sites[Site::Desktop].pixels_per_point = scale;
    native.zoom = if Desktop::PIXELS_ARE_UNITS { scale } else { 1.0 };
    if native.desktop.is_none() {
        let display = handle.map(RawHandleWrapper::get_display_handle).ok_or_else(|| msg!("window-no-display"));
        (native.desktop, native.failed_rounds) = (Some(display.and_then(Desktop::open)), GRACE);
        native.make_round(&mut sites);
    }
}

impl Native {
    fn make_round(&mut self, sites: &mut Sites) {
        self.last_round = sites.now;
        let Some(desktop) = &mut self.desktop else { return };
        let checked = desktop.as_mut().map_err(|why| why.clone()).and_then(|desktop| desktop.check().map(|()| desktop));
        self.failed_rounds = if checked.is_ok() { 0 } else { self.failed_rounds.saturating_add(1) };
        let before = (sites[Site::Desktop].is_open, sites.no_desktop.is_some());
        sites[Site::Desktop].is_open = checked.is_ok();
        sites.no_desktop = checked.as_ref().err().filter(|_| self.failed_rounds > GRACE).cloned();
        sites.wants_frame |= before != (sites[Site::Desktop].is_open, sites.no_desktop.is_some());
        let Ok(desktop) = checked else { return };
        desktop.keep_on_top(self.panes.values().map(|(pane, _)| pane));
        let screens = desktop.screens().into_iter().map(|screen| screen.scale_from_origin(1.0 / self.zoom));
        let bounds = Bounds::new(screens.collect());
        sites.wants_frame |= sites[Site::Desktop].bounds != bounds;
        (sites[Site::Desktop].bounds, sites[Site::Desktop].card_bounds) = (bounds.clone(), bounds);
    }
}

/// Reads the pointer, and decides whether the desktop's pets move in this tick.
pub(super) fn feel(
    mut native: NonSendMut<Native>,
    mut sites: ResMut<Sites>,
    mut events: MessageReader<WindowEvent>,
    windows: Query<&Window, With<PaneWindow>>,
) {
    let (native, now) = (&mut *native, sites.now);
    if now - native.last_round >= 0.9 * ROUNDS.as_secs_f64() {
        native.make_round(&mut sites);
    }
    let (wait, alone) = (sites.desktop_wait.unwrap_or_default(), sites.alone);
    let ground = &mut sites[Site::Desktop];
    let mut is_pointed = false;
    for event in events.read() {
        match *event {
            WindowEvent::CursorMoved(CursorMoved { window, position, .. }) => {
                let Some(((_, Some(place)), window)) = native.panes.get(&window).zip(windows.get(window).ok()) else {
                    continue;
                };
                let within = position * window.scale_factor();
                native.pointer = place.origin() + kurbo::Vec2::new(within.x.into(), within.y.into());
                is_pointed = true;
            }
            WindowEvent::MouseButtonInput(input) if windows.contains(input.window) => {
                let touch = match (input.button, input.state.is_pressed()) {
                    (MouseButton::Left, true) => Touch::Press,
                    (MouseButton::Left, false) => Touch::Release,
                    (MouseButton::Right, true) => Touch::Menu,
                    _ => continue,
                };
                ground.hand.touches.push((touch, (native.pointer.to_vec2() / native.zoom).to_point()));
            }
            _ => {}
        }
    }
    // The event loop wakes more often than it is asked to.
    let gap = if !ground.hand.touches.is_empty() || (!alone && wait > LIVELY) {
        Duration::ZERO
    } else if is_pointed {
        IN_MOTION
    } else {
        wait
    };
    ground.tick_after(0.7 * gap.as_secs_f64(), now);
    if let (Some(_), Some(Ok(desktop))) = (ground.elapsed, &native.desktop) {
        let pointer = desktop.pointer();
        let at = pointer.map(|pointer| (pointer.at.to_vec2() / native.zoom).to_point());
        // A pane that moves under a drag reports stale places, and on macOS none are right.
        let unsure =
            ground.hand.touches.iter_mut().filter(|(touch, _)| *touch == Touch::Release || cfg!(target_os = "macos"));
        unsure.for_each(|(_, place)| *place = at.unwrap_or(*place));
        ground.hand.move_to(at);
        // A release is seen here before its event comes, so it counts as lost only after a second look.
        let is_down = pointer.is_some_and(|pointer| pointer.pressed)
            || ground.hand.touches.last().is_some_and(|(touch, _)| *touch != Touch::Release);
        ground.hand.is_down = std::mem::replace(&mut native.was_down, is_down) || is_down;
    }
}

/// Opens a window for each picture that needs one, and closes those of pets that are gone.
fn staff(
    mut commands: Commands,
    mut native: NonSendMut<Native>,
    mut cast: Query<(Entity, &Pet, &mut Pictures)>,
    windows: Query<(Entity, &PaneWindow)>,
) {
    for (window, _) in windows.iter().filter(|(_, pane)| !cast.contains(pane.pet)) {
        if let Some((mut pane, _)) = native.panes.remove(&window) {
            pane.hide();
        }
        commands.entity(window).despawn();
    }
    for (pet, _, mut pictures) in cast.iter_mut().filter(|(_, pet, _)| pet.site == Site::Desktop) {
        for (slot, _) in pictures.each().enumerate().filter(|(_, (picture, _))| picture.is_shown) {
            if !windows.iter().any(|(_, pane)| (pane.pet, pane.slot) == (pet, slot)) {
                let window = Window {
                    title: "Tidepool pet".into(),
                    name: Some("tidepool-pet".into()),
                    resolution: (16, 16).into(),
                    resize_constraints: WindowResizeConstraints { min_width: 1.0, min_height: 1.0, ..default() },
                    visible: false,
                    focused: false,
                    transparent: true,
                    decorations: false,
                    has_shadow: false,
                    skip_taskbar: true,
                    ..default()
                };
                commands.spawn((PaneWindow { pet, slot }, window));
            }
        }
    }
}

/// Puts the pictures on the desktop, and says when they are next due.
pub(super) fn show(
    mut native: NonSendMut<Native>,
    mut sites: ResMut<Sites>,
    mut cast: Query<(Entity, &Pet, &Bubble, &mut Pictures)>,
    windows: Query<(Entity, &PaneWindow, Option<&Handle>)>,
) {
    let native = &mut *native;
    let Some(Ok(desktop)) = &native.desktop else { return sites.desktop_wait = None };
    let is_open = sites[Site::Desktop].is_open;
    let (mut wait, mut awake, mut refusal) = (ROUNDS, 0, None);
    for (entity, pet, bubble, mut pictures) in cast.iter_mut().filter(|(_, pet, ..)| pet.site == Site::Desktop) {
        awake += usize::from(!pet.director.is_asleep());
        if pet.is_in_motion() {
            wait = IN_MOTION;
        } else if !pet.director.is_still() || pet.performer.is_loading() || bubble.is_passing {
            wait = wait.min(LIVELY);
        }
        for (slot, (picture, is_solid)) in pictures.each().enumerate() {
            let window = windows.iter().find(|(_, pane, _)| (pane.pet, pane.slot) == (entity, slot));
            sites.wants_frame |= picture.is_shown && window.is_none();
            let Some((window, _, Some(Handle(handle)))) = window else { continue };
            if !native.panes.contains_key(&window) {
                match desktop.pane(handle.get_window_handle()) {
                    Ok(pane) => drop(native.panes.insert(window, (pane, None))),
                    Err(why) => refusal = Some(why),
                }
            }
            let Some((pane, shown)) = native.panes.get_mut(&window) else { continue };
            let place = (picture.is_shown && is_open).then(|| picture.rect().scale_from_origin(native.zoom));
            let is_new = std::mem::take(&mut picture.is_new);
            match (std::mem::replace(shown, place), place) {
                (Some(_), None) => pane.hide(),
                (before, Some(place)) if is_new || before.is_none() => {
                    let size = (picture.pixmap.width(), picture.pixmap.height());
                    pane.show(place, size, picture.pixmap.data_as_u8_slice(), is_solid);
                }
                (Some(before), Some(place)) if before != place => pane.move_to(place.origin()),
                _ => {}
            }
        }
    }
    sites.desktop_wait = Some(if is_open { wait } else { ROUNDS });
    sites.wants_frame |= std::mem::replace(&mut native.awake, awake) != awake;
    if let Some(why) = refusal {
        (native.desktop, native.failed_rounds) = (Some(Err(why)), GRACE);
        native.make_round(&mut sites);
    }
}
