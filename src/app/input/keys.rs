//! Which key a stroke is.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::KeyCode::{self, *};

use crate::store::controls::{Control, Device, Input};

pub const SHIFTS: [KeyCode; 2] = [ShiftLeft, ShiftRight];
/// With one of these down, a key is meant for the desktop or a text field.
pub const COMMANDS: [KeyCode; 6] = [ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight];

/// By what is printed on it, so that hints are true on any Latin layout. Digits and other scripts go by their place.
pub fn key_of(stroke: &KeyboardInput) -> Option<Input> {
    let (code, find) = (format!("{:?}", stroke.key_code), |name| Input::find(Device::Keyboard, name));
    let printed = match &stroke.logical_key {
        Key::Character(text) if !code.starts_with("Digit") && !code.starts_with("Numpad") => find(text.as_str()),
        _ => None,
    };
    let name = ["Key", "Digit", "Arrow"].into_iter().find_map(|prefix| code.strip_prefix(prefix));
    printed.or_else(|| find(name.unwrap_or(&code)))
}

/// Whether it works while one types: the field has no use for the key, and the control leaves the text alone.
pub fn passes_a_field(key: Input, control: Control) -> bool {
    use Control::{Fullscreen, Help, Mute, Next, ScrollDown, ScrollUp};
    let is_function_key = key.name().len() > 1 && key.name().starts_with('F');
    (is_function_key || ["Tab", "PageUp", "PageDown"].contains(&key.name()))
        && matches!(control, Next | ScrollUp | ScrollDown | Help | Mute | Fullscreen)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_known_on_any_layout() {
        for (key_code, text, name) in [
            (KeyQ, "a", "A"),
            (KeyQ, "й", "Q"),
            (Digit6, "-", "6"),
            (Slash, "?", "Slash"),
            (KeyZ, "/", "Slash"),
            (Numpad1, "1", "Numpad1"),
            (ArrowUp, "", "Up"),
        ] {
            let (state, window) = (bevy::input::ButtonState::Pressed, bevy::prelude::Entity::PLACEHOLDER);
            let logical_key = Key::Character(text.into());
            let stroke = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
            assert_eq!(key_of(&stroke).map(Input::name), Some(name));
        }
    }
}
