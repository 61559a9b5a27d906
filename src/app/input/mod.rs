//! Keyboard and gamepad, mapped once to controls.

mod keys;
mod pacing;
pub mod pads;

use bevy::input::InputSystems;
use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowFocused};
use bevy_egui::EguiPreUpdateSet;
use bevy_egui::input::EguiWantsInput;

use self::pacing::Backlog;
use self::pads::{Pads, Part};
use super::bridge::{self, Prefs};
use crate::store::controls::{Bindings, Input};
pub use crate::store::controls::{Control, Device};

const REPEAT_AFTER: f32 = 0.28;
const REPEAT_EVERY: f32 = 0.07;
/// Seconds without a key that show that the user has stopped typing.
const LULL: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    pub control: Control,
    /// It comes from being held down.
    pub repeated: bool,
    pub shift: bool,
    /// Shift or `Mark` is held with it.
    pub marking: bool,
}

/// What the player asked for in this frame.
#[derive(Resource, Default)]
pub struct Intents {
    /// In the order in which they came.
    fired: Vec<Press>,
    /// With what holds each down.
    held: Vec<(Source, Control)>,
    queued: Vec<Control>,
    /// The device that was used last.
    pub device: Device,
    pub shift: bool,
    /// Another window has the focus. `Window::focused` cannot say, as it is also how the focus is asked for.
    pub away: bool,
    /// Seconds for which keys are still taken for text, though their field has gone.
    typing_on: f32,
    /// Any input at all came, or a control is held.
    pub stirred: bool,
    /// The gamepad in use has just been unplugged.
    pub unplugged: bool,
    repeating: Option<(Control, f32)>,
    /// The next press is for `listen`.
    pub is_listening: bool,
    heard: Option<(Device, Input)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Key(KeyCode),
    Pad(usize, Part),
}

impl Intents {
    /// True for the first caller only, so that one press does one thing.
    pub fn take(&mut self, control: Control) -> bool {
        self.fired.iter().position(|press| press.control == control).map(|index| self.fired.remove(index)).is_some()
    }

    pub fn drain(&mut self, wanted: impl Fn(Control) -> bool) -> Vec<Press> {
        self.fired.extract_if(.., |press| wanted(press.control)).collect()
    }

    /// The rest of a sentence must not be taken for controls.
    pub fn wait_for_a_lull(&mut self) {
        self.typing_on = LULL;
    }

    /// Until it is pressed afresh.
    pub fn stop_repeating_direction(&mut self) {
        self.repeating.take_if(|(control, _)| control.direction().is_some());
        self.fired.retain(|press| !press.repeated || press.control.direction().is_none());
    }

    pub fn holds(&self, control: Control) -> bool {
        self.held.iter().any(|(_, held)| *held == control)
    }

    /// For a button on screen that stands for a control.
    pub fn press_later(&mut self, control: Control) {
        self.queued.push(control);
    }

    /// The key or button that was pressed since the last frame's call. It has done nothing else.
    pub fn listen(&mut self) -> Option<(Device, Input)> {
        self.is_listening = true;
        self.heard.take()
    }

    fn fire(&mut self, control: Control, repeated: bool) {
        self.fired.push(Press {
            control,
            repeated,
            shift: self.shift,
            marking: self.shift || self.holds(Control::Mark),
        });
        if control.direction().is_some() || matches!(control, Control::ScrollUp | Control::ScrollDown) {
            self.repeating = Some((control, if repeated { REPEAT_EVERY } else { REPEAT_AFTER }));
        }
    }

    fn press(&mut self, source: Source, input: Option<Input>, controls: Vec<Control>) {
        let device = if matches!(source, Source::Key(_)) { Device::Keyboard } else { Device::Gamepad };
        if self.is_listening {
            self.heard = self.heard.or(input.map(|input| (device, input)));
            return;
        }
        for control in controls {
            self.device = device;
            self.held.push((source, control));
            self.fire(control, false);
        }
    }

    fn release(&mut self, source: Source) {
        self.held.retain(|(holder, _)| *holder != source);
    }

    fn repeat(&mut self, seconds: f32) {
        match self.repeating.take().filter(|&(control, _)| self.holds(control)) {
            Some((control, wait)) if wait <= seconds => self.fire(control, true),
            waiting => self.repeating = waiting.map(|(control, wait)| (control, wait - seconds)),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    use EguiPreUpdateSet::{BeginPass, ProcessInput};
    // Wayland and Windows say nothing to a window that opens behind another.
    app.insert_resource(Intents { away: true, ..default() });
    app.init_resource::<Pads>().init_resource::<Backlog>();
    app.add_systems(PreUpdate, pacing::pace_keys.before(InputSystems).before(ProcessInput));
    // After the news flag is lowered, so that a pad's event either is read now or brings another frame.
    let gather = (begin, read_keys, pads::read, finish).chain();
    app.add_systems(PreUpdate, gather.after(InputSystems).after(bridge::receive));
    app.add_systems(PreUpdate, pacing::pace_egui.after(ProcessInput).before(BeginPass));
}

fn begin(
    mut focus_changes: MessageReader<WindowFocused>,
    mut moves: MessageReader<CursorMoved>,
    mut clicks: MessageReader<MouseButtonInput>,
    panes: Query<(), (With<Window>, Without<PrimaryWindow>)>,
    time: Res<Time>,
    mut pads: ResMut<Pads>,
    mut intents: ResMut<Intents>,
) {
    intents.fired.clear();
    (intents.heard, intents.unplugged) = (None, false);
    intents.typing_on -= time.delta_secs();
    let clicked = clicks.read().filter(|click| !panes.contains(click.window)).count() > 0;
    intents.stirred = moves.read().filter(|moved| !panes.contains(moved.window)).count() > 0 || clicked;
    if intents.stirred {
        intents.device = Device::Mouse;
    }
    if clicked {
        (pads.in_use, intents.typing_on) = (None, 0.0);
    }
    for change in focus_changes.read().filter(|change| !panes.contains(change.window)) {
        intents.away = !change.focused;
        // Their releases go elsewhere.
        intents.held.clear();
    }
}

fn read_keys(
    mut strokes: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    egui: Res<EguiWantsInput>,
    prefs: Res<Prefs>,
    mut pads: ResMut<Pads>,
    mut intents: ResMut<Intents>,
) {
    intents.shift = keys.any_pressed(keys::SHIFTS);
    for stroke in strokes.read().filter(|stroke| !stroke.repeat) {
        let source = Source::Key(stroke.key_code);
        intents.release(source);
        if !stroke.state.is_pressed() || intents.away || keys.any_pressed(keys::COMMANDS) {
            continue;
        }
        pads.in_use = None;
        if intents.typing_on > 0.0 {
            use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Escape};
            let has_noticed = matches!(stroke.key_code, Escape | ArrowUp | ArrowDown | ArrowLeft | ArrowRight);
            intents.typing_on = if has_noticed { 0.0 } else { LULL };
        }
        let is_typing = egui.wants_keyboard_input() || intents.typing_on > 0.0;
        let Some(key) = keys::key_of(stroke) else { continue };
        let controls = bound(&prefs.settings.controls, Device::Keyboard, key);
        let is_free = |&control: &Control| !is_typing || keys::passes_a_field(key, control);
        intents.press(source, Some(key), controls.into_iter().filter(is_free).collect());
    }
}

fn bound(bindings: &Bindings, device: Device, input: Input) -> Vec<Control> {
    bindings.controls(device, input).collect()
}

fn finish(mut intents: ResMut<Intents>, backlog: Res<Backlog>, time: Res<Time>) {
    // The time before a press is no part of how long it has been held.
    if intents.fired.iter().all(|press| intents.repeating.is_none_or(|(control, _)| control != press.control)) {
        intents.repeat(time.delta_secs());
    }
    std::mem::take(&mut intents.queued).into_iter().for_each(|control| intents.fire(control, false));
    intents.stirred |= std::mem::take(&mut intents.is_listening)
        || !intents.fired.is_empty()
        || intents.repeating.is_some()
        || intents.typing_on > 0.0
        || !backlog.0.is_empty();
}
