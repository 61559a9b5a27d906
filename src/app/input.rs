//! Keyboard and gamepad, mapped once to controls.

use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::{ActionState, Actionlike, GamepadControlDirection, InputManagerPlugin, InputMap};

const REPEAT_AFTER: f32 = 0.35;
const REPEAT_EVERY: f32 = 0.09;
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
    Buy(u8),
    Sell,
    Refresh,
    LevelUp,
    Fight,
    Speed,
    Skip,
    Pause,
}

/// A control's keys and button, with the names that the hint line gives the first key and the button.
struct Binding(Control, &'static [KeyCode], &'static str, Option<GamepadButton>, &'static str);

const BINDINGS: [Binding; 23] = {
    use {GamepadButton as Pad, KeyCode as Key};
    [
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
        Binding(Control::Buy(0), &[Key::Digit1], "1-5", None, ""),
        Binding(Control::Buy(1), &[Key::Digit2], "2", None, ""),
        Binding(Control::Buy(2), &[Key::Digit3], "3", None, ""),
        Binding(Control::Buy(3), &[Key::Digit4], "4", None, ""),
        Binding(Control::Buy(4), &[Key::Digit5], "5", None, ""),
        Binding(Control::Sell, &[Key::KeyX, Key::Delete], "X", Some(Pad::West), "X"),
        Binding(Control::Refresh, &[Key::KeyR], "R", Some(Pad::North), "Y"),
        Binding(Control::LevelUp, &[Key::KeyL], "L", Some(Pad::RightTrigger2), "RT"),
        Binding(Control::Fight, &[Key::KeyF], "F", Some(Pad::Start), "Start"),
        Binding(Control::Speed, &[Key::KeyS], "S", Some(Pad::LeftTrigger2), "LT"),
        // Not the button that starts a fight: one press too many would throw a prep away.
        Binding(Control::Skip, &[Key::KeyN], "N", Some(Pad::West), "X"),
        Binding(Control::Pause, &[Key::KeyP], "P", Some(Pad::Select), "Select"),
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

/// What the player asked for in this frame.
#[derive(Resource, Default)]
pub struct Intents {
    fired: Vec<Control>,
    /// The device that was used last.
    pub device: Device,
    pub shift: bool,
    /// Any input at all came, or a control is held.
    pub stirred: bool,
    repeating: Option<(Control, f32)>,
}

impl Intents {
    /// True for the first caller only, so that one press does one thing.
    pub fn take(&mut self, control: Control) -> bool {
        self.fired.iter().position(|&fired| fired == control).map(|index| self.fired.remove(index)).is_some()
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

    fn repeats(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right | Self::ScrollUp | Self::ScrollDown)
    }
}

pub(super) fn plugin(app: &mut App) {
    let mut map = InputMap::default();
    for &Binding(control, keys, _, button, _) in &BINDINGS {
        map.insert_one_to_many(control, keys.iter().copied()).insert_one_to_many(control, button);
    }
    map.insert_multiple(STICKS.map(|(control, direction)| (control, direction.threshold(STICK_THRESHOLD))));
    app.add_plugins(InputManagerPlugin::<Control>::default()).init_resource::<Intents>();
    app.world_mut().spawn(map);
    app.add_systems(PreUpdate, gather.after(InputManagerSystem::ManualControl));
}

fn gather(
    actions: Single<&ActionState<Control>>,
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
    windows: Query<&Window>,
    mut moves: MessageReader<CursorMoved>,
    mut clicks: MessageReader<MouseButtonInput>,
    egui: Res<EguiWantsInput>,
    time: Res<Time>,
    mut intents: ResMut<Intents>,
) {
    use KeyCode::{AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    intents.fired.clear();
    intents.shift = keys.any_pressed([ShiftLeft, ShiftRight]);
    intents.stirred = moves.read().count() + clicks.read().count() > 0;
    if intents.stirred {
        intents.device = Device::Mouse;
    }
    // A gamepad reports to every program, whichever has the focus.
    if windows.iter().any(|window| !window.focused) {
        intents.repeating = None;
        return;
    }
    let keys_taken = egui.wants_keyboard_input()
        || keys.any_pressed([ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight]);
    for &Binding(control, bound, _, button, _) in &BINDINGS {
        // leafwing misses a press and release that land in one frame, which a resting window makes common.
        let by_key = keys.any_just_pressed(bound.iter().copied());
        let by_button = pads.iter().any(|pad| pad.any_just_pressed(button));
        if (by_key && !keys_taken) || (!by_key && (by_button || actions.just_pressed(&control))) {
            intents.device = if by_key { Device::Keyboard } else { Device::Gamepad };
            intents.fired.push(control);
            intents.repeating = control.repeats().then_some((control, REPEAT_AFTER + time.delta_secs()));
        }
    }
    if let Some((control, wait)) = intents.repeating.take().filter(|(control, _)| actions.pressed(control)) {
        let due = wait <= time.delta_secs();
        intents.fired.extend(due.then_some(control));
        intents.repeating = Some((control, if due { REPEAT_EVERY } else { wait - time.delta_secs() }));
    }
    intents.stirred |= !intents.fired.is_empty() || intents.repeating.is_some();
}
