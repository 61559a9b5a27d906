//! The keys and buttons that can be bound. Keys have their W3C code names, less `Key`, `Digit` and `Arrow`.

use super::Device;
use crate::text::json::is_same_key;

const KEYS: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Up Down Left Right Enter Space Tab Escape Backspace Delete Insert Home End \
    PageUp PageDown Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 \
    NumpadEnter NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal";
pub(super) const BUTTONS: &str = "A B X Y LB RB LT RT L3 R3 Start Select Up Down Left Right";

/// A key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input(pub(super) &'static str);

impl Input {
    pub(super) fn all(device: Device) -> impl Iterator<Item = Self> {
        (if device == Device::Gamepad { BUTTONS } else { KEYS }).split(' ').map(Self)
    }

    /// By its name or its label.
    pub fn find(device: Device, name: &str) -> Option<Self> {
        Self::all(device).find(|input| input.label() == name.trim() || input.is_called(name))
    }

    fn is_called(self, name: &str) -> bool {
        is_same_key(self.0, name) || (self.label().len() > 1 && is_same_key(self.label(), name))
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    /// What is printed on it.
    pub fn label(self) -> &'static str {
        match self.0 {
            "Up" => "↑",
            "Down" => "↓",
            "Left" => "←",
            "Right" => "→",
            "Escape" => "Esc",
            "Delete" => "Del",
            "PageUp" => "PgUp",
            "PageDown" => "PgDn",
            "Minus" => "-",
            "Equal" => "=",
            "BracketLeft" => "[",
            "BracketRight" => "]",
            "Backslash" => "\\",
            "Semicolon" => ";",
            "Quote" => "'",
            "Backquote" => "`",
            "Comma" => ",",
            "Period" => ".",
            "Slash" => "/",
            name => name,
        }
    }
}
