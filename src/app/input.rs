//! Keyboard and gamepad, mapped once to controls.

use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowFocused};
use bevy_egui::input::EguiWantsInput;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::{ActionState, Actionlike, GamepadControlDirection, InputManagerPlugin, InputMap};

use crate::games::Direction;

const REPEAT_AFTER: f32 = 0.28;
const REPEAT_EVERY: f32 = 0.07;
const HUSH: f32 = 0.7;
const STICK_THRESHOLD: f32 = 0.5;

#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub enum Control {
    Up,
    Down,
    Left,
    Right,
    Next,
    Confirm,
    Back,
    PreviousTab,
    NextTab,
    ScrollUp,
    ScrollDown,
    Digit(u8),
    Sell,
    Refresh,
    LevelUp,
    Fight,
    Coach,
    Advice,
    Speed,
    Skip,
    Pause,
    PreviousRound,
    NextRound,
    Mark,
    Erase,
    Undo,
    Hint,
    TurnRight,
    TurnLeft,
    Drop,
    Hold,
    Fullscreen,
    Help,
}

/// A control's keys and button, with the names that the hint line gives the first key and the button.
struct Binding(Control, &'static [KeyCode], &'static str, Option<GamepadButton>, &'static str);

/// A key may serve several controls, as long as no screen uses two of them.
const BINDINGS: &[Binding] = {
    use {GamepadButton as Pad, KeyCode as Key};
    &[
        Binding(Control::Up, &[Key::ArrowUp], "↑", Some(Pad::DPadUp), "↑"),
        Binding(Control::Down, &[Key::ArrowDown], "↓", Some(Pad::DPadDown), "↓"),
        Binding(Control::Left, &[Key::ArrowLeft], "←", Some(Pad::DPadLeft), "←"),
        Binding(Control::Right, &[Key::ArrowRight], "→", Some(Pad::DPadRight), "→"),
        Binding(Control::Next, &[Key::Tab], "Tab", None, ""),
        Binding(Control::Confirm, &[Key::Enter, Key::NumpadEnter, Key::Space], "Enter", Some(Pad::South), "A"),
        Binding(Control::Back, &[Key::Escape], "Esc", Some(Pad::East), "B"),
        Binding(Control::PreviousTab, &[Key::KeyQ], "Q", Some(Pad::LeftTrigger), "LB"),
        Binding(Control::NextTab, &[Key::KeyE], "E", Some(Pad::RightTrigger), "RB"),
        Binding(Control::ScrollUp, &[Key::PageUp], "PgUp", None, "RS ↑"),
        Binding(Control::ScrollDown, &[Key::PageDown], "PgDn", None, "RS ↓"),
        Binding(Control::Digit(1), &[Key::Digit1, Key::Numpad1], "1", None, ""),
        Binding(Control::Digit(2), &[Key::Digit2, Key::Numpad2], "2", None, ""),
        Binding(Control::Digit(3), &[Key::Digit3, Key::Numpad3], "3", None, ""),
        Binding(Control::Digit(4), &[Key::Digit4, Key::Numpad4], "4", None, ""),
        Binding(Control::Digit(5), &[Key::Digit5, Key::Numpad5], "5", None, ""),
        Binding(Control::Digit(6), &[Key::Digit6, Key::Numpad6], "6", None, ""),
        Binding(Control::Digit(7), &[Key::Digit7, Key::Numpad7], "7", None, ""),
        Binding(Control::Digit(8), &[Key::Digit8, Key::Numpad8], "8", None, ""),
        Binding(Control::Digit(9), &[Key::Digit9, Key::Numpad9], "9", None, ""),
        Binding(Control::Sell, &[Key::KeyX, Key::Delete], "X", Some(Pad::West), "X"),
        Binding(Control::Refresh, &[Key::KeyR], "R", Some(Pad::North), "Y"),
        Binding(Control::LevelUp, &[Key::KeyL], "L", Some(Pad::RightTrigger2), "RT"),
        Binding(Control::Fight, &[Key::KeyF], "F", Some(Pad::Start), "Start"),
        // No button: a stray press would mark the match for good.
        Binding(Control::Coach, &[Key::KeyC], "C", None, ""),
        Binding(Control::Advice, &[Key::KeyH], "H", Some(Pad::RightThumb), "R3"),
        Binding(Control::Speed, &[Key::KeyS], "S", Some(Pad::LeftTrigger2), "LT"),
        // Not the button that starts a fight: one press too many would throw a prep away.
        Binding(Control::Skip, &[Key::KeyN], "N", Some(Pad::West), "X"),
        Binding(Control::Pause, &[Key::KeyP], "P", Some(Pad::Select), "Select"),
        Binding(Control::PreviousRound, &[Key::BracketLeft], "[", Some(Pad::LeftTrigger2), "LT"),
        Binding(Control::NextRound, &[Key::BracketRight], "]", Some(Pad::RightTrigger2), "RT"),
        Binding(Control::Mark, &[Key::KeyX, Key::KeyF], "X", Some(Pad::West), "X"),
        Binding(
            Control::Erase,
            &[Key::Backspace, Key::Delete, Key::Digit0, Key::Numpad0],
            "Del",
            Some(Pad::North),
            "Y",
        ),
        Binding(Control::Undo, &[Key::KeyZ], "Z", Some(Pad::LeftTrigger2), "LT"),
        Binding(Control::Hint, &[Key::KeyH], "H", Some(Pad::RightTrigger2), "RT"),
        Binding(Control::TurnRight, &[Key::ArrowUp, Key::KeyX], "↑", Some(Pad::South), "A"),
        Binding(Control::TurnLeft, &[Key::KeyZ], "Z", Some(Pad::West), "X"),
        Binding(Control::Drop, &[Key::Space, Key::Enter], "Space", Some(Pad::DPadUp), "↑"),
        Binding(Control::Help, &[Key::F1, Key::Slash], "F1", Some(Pad::LeftThumb), "L3"),
        Binding(Control::Hold, &[Key::KeyC], "C", Some(Pad::North), "Y"),
        Binding(Control::Fullscreen, &[Key::F11], "F11", None, ""),
    ]
};

const STICKS: [(Control, GamepadControlDirection); 6] = [
    (Control::Up, GamepadControlDirection::LEFT_UP),
    (Control::Down, GamepadControlDirection::LEFT_DOWN),
    (Control::Left, GamepadControlDirection::LEFT_LEFT),
    (Control::Right, GamepadControlDirection::LEFT_RIGHT),
    (Control::ScrollUp, GamepadControlDirection::RIGHT_UP),
    (Control::ScrollDown, GamepadControlDirection::RIGHT_DOWN),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    Mouse,
    #[default]
    Keyboard,
    Gamepad,
}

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
    held: Vec<Control>,
    queued: Vec<Control>,
    /// The device that was used last.
    pub device: Device,
    pub shift: bool,
    /// Another window has the focus. `Window::focused` cannot say, as it is also how the focus is asked for.
    pub away: bool,
    /// Seconds for which Confirm is ignored.
    pub hushed: f32,
    /// Any input at all came, or a control is held.
    pub stirred: bool,
    repeating: Option<(Control, f32)>,
}

impl Intents {
    /// True for the first caller only, so that one press does one thing.
    pub fn take(&mut self, control: Control) -> bool {
        self.fired.iter().position(|press| press.control == control).map(|index| self.fired.remove(index)).is_some()
    }

    pub fn drain(&mut self, wanted: impl Fn(Control) -> bool) -> Vec<Press> {
        self.fired.extract_if(.., |press| wanted(press.control)).collect()
    }

    /// For a card that came by itself: a press that was meant for what it replaced must not answer it.
    pub fn hush(&mut self) {
        self.hushed = HUSH;
        self.drain(|control| control == Control::Confirm);
    }

    pub fn holds(&self, control: Control) -> bool {
        self.held.contains(&control)
    }

    /// For a button on screen that stands for a control.
    pub fn press_later(&mut self, control: Control) {
        self.queued.push(control);
    }

    fn fire(&mut self, control: Control, repeated: bool) {
        if control == Control::Confirm && self.hushed > 0.0 {
            return;
        }
        self.fired.push(Press {
            control,
            repeated,
            shift: self.shift,
            marking: self.shift || self.holds(Control::Mark),
        });
        if control.repeats() {
            self.repeating = Some((control, if repeated { REPEAT_EVERY } else { REPEAT_AFTER }));
        }
    }
}

impl Control {
    /// Its name on a device. The mouse is used together with the keyboard.
    pub fn label(self, device: Device) -> &'static str {
        let found = BINDINGS.iter().find(|binding| binding.0 == self);
        found.map_or("", |Binding(_, _, key, _, button)| if device == Device::Gamepad { button } else { key })
    }

    #[cfg(test)]
    pub fn first_binding(self) -> (KeyCode, Option<GamepadButton>) {
        BINDINGS.iter().find(|binding| binding.0 == self).map(|binding| (binding.1[0], binding.3)).unwrap()
    }

    pub fn direction(self) -> Option<Direction> {
        [Self::Up, Self::Down, Self::Left, Self::Right]
            .into_iter()
            .zip(Direction::ALL)
            .find_map(|(control, way)| (control == self).then_some(way))
    }

    fn repeats(self) -> bool {
        self.direction().is_some() || matches!(self, Self::ScrollUp | Self::ScrollDown)
    }
}

pub(super) fn plugin(app: &mut App) {
    let mut map = InputMap::default();
    for &Binding(control, keys, _, button, _) in BINDINGS {
        map.insert_one_to_many(control, keys.iter().copied()).insert_one_to_many(control, button);
    }
    map.insert_multiple(STICKS.map(|(control, direction)| (control, direction.threshold(STICK_THRESHOLD))));
    app.add_plugins(InputManagerPlugin::<Control>::default()).init_resource::<Intents>();
    app.world_mut().spawn(map);
    app.add_systems(PreUpdate, gather.after(InputManagerSystem::ManualControl));
    app.add_systems(PreUpdate, pace_egui.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
}

fn gather(
    actions: Single<&ActionState<Control>>,
    keys: Res<ButtonInput<KeyCode>>,
    mut strokes: MessageReader<KeyboardInput>,
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut focus_changes: MessageReader<WindowFocused>,
    mut moves: MessageReader<CursorMoved>,
    mut clicks: MessageReader<MouseButtonInput>,
    panes: Query<(), (With<Window>, Without<PrimaryWindow>)>,
    egui: Res<EguiWantsInput>,
    time: Res<Time>,
    mut intents: ResMut<Intents>,
) {
    use KeyCode::{AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    intents.fired.clear();
    intents.shift = keys.any_pressed([ShiftLeft, ShiftRight]);
    let pointed = moves.read().map(|moved| moved.window).chain(clicks.read().map(|click| click.window));
    intents.stirred = pointed.filter(|&window| !panes.contains(window)).count() > 0;
    if intents.stirred {
        intents.device = Device::Mouse;
    }
    // leafwing says what is held. It misses a tap within one frame and the order of two, so presses come from events.
    let keys_taken = egui.wants_keyboard_input()
        || keys.any_pressed([ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight]);
    let strokes = strokes.read().filter(|stroke| stroke.state.is_pressed() && !stroke.repeat);
    let by_key = strokes.flat_map(|stroke| BINDINGS.iter().filter(|binding| binding.1.contains(&stroke.key_code)));
    let buttons = buttons.read().filter(|change| change.state.is_pressed());
    let by_button = buttons.flat_map(|change| BINDINGS.iter().filter(|binding| binding.3 == Some(change.button)));
    let mut presses: Vec<_> = by_key
        .map(|binding| (binding.0, Device::Keyboard))
        .chain(by_button.map(|binding| (binding.0, Device::Gamepad)))
        .collect();
    for (control, _) in STICKS {
        if actions.just_pressed(&control) && presses.iter().all(|(pressed, _)| *pressed != control) {
            presses.push((control, Device::Gamepad));
        }
    }
    // A gamepad reports to every program, whichever has the focus.
    intents.away = focus_changes
        .read()
        .filter(|change| !panes.contains(change.window))
        .last()
        .map_or(intents.away, |change| !change.focused);
    intents.hushed -= time.delta_secs();
    let focused = !intents.away;
    intents.held = if focused { actions.get_pressed() } else { Vec::new() };
    match intents.repeating.take().filter(|&(control, _)| intents.holds(control)) {
        Some((control, wait)) if wait <= time.delta_secs() => intents.fire(control, true),
        waiting => intents.repeating = waiting.map(|(control, wait)| (control, wait - time.delta_secs())),
    }
    for (control, device) in
        presses.into_iter().filter(|&(_, device)| focused && !(keys_taken && device == Device::Keyboard))
    {
        intents.device = device;
        intents.fire(control, false);
    }
    std::mem::take(&mut intents.queued).into_iter().for_each(|control| intents.fire(control, false));
    intents.stirred |= !intents.fired.is_empty() || intents.repeating.is_some() || intents.hushed > 0.0;
}

/// egui looks for what was pressed where the pointer is at the end of the frame, so a quick flick would grab the
/// wrong thing. All that follows a button's change therefore waits for the next frame.
fn pace_egui(
    mut input: Single<&mut EguiInput>,
    wants: Res<EguiWantsInput>,
    mut waiting: Local<Vec<egui::Event>>,
    mut modifiers: Local<egui::Modifiers>,
    mut composition: Local<super::ui::Composition>,
) {
    composition.drop_its_keys(&mut input.events);
    // bevy_egui also repeats the modifiers in every frame, and egui asks for another frame after any event.
    waiting.extend(input.events.drain(..).filter(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *modifiers, *now) != *now,
        // The focus is ours to move. egui would put it in a text field.
        egui::Event::Key { key: egui::Key::Tab, .. } => wants.wants_keyboard_input(),
        _ => true,
    }));
    let button = waiting.iter().position(|event| matches!(event, egui::Event::PointerButton { .. }));
    let count = button.map_or(waiting.len(), |index| index + 1);
    input.events.extend(waiting.drain(..count));
}
