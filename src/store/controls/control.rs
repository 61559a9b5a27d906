//! The controls, where each is used, and what it is bound to at first.

use super::Device;
use crate::games::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    Pause,
    Help,
    Mute,
    Fullscreen,
    Sell,
    Refresh,
    LevelUp,
    Fight,
    Coach,
    Advice,
    Speed,
    Skip,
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
    Digit(u8),
}

/// Where a control is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Everywhere,
    Prep,
    Battle,
    Replay,
    Puzzles,
    Blocks,
    /// The shop's cards, and Sudoku.
    Digits,
}

/// A control with its name in the settings, its group, and its keys and buttons.
struct Row(Control, &'static str, Group, &'static [&'static str], &'static [&'static str]);

const ROWS: &[Row] = {
    use Group::{Battle, Blocks, Digits, Everywhere, Prep, Puzzles, Replay};
    &[
        Row(Control::Up, "up", Everywhere, &["Up"], &["Up"]),
        Row(Control::Down, "down", Everywhere, &["Down"], &["Down"]),
        Row(Control::Left, "left", Everywhere, &["Left"], &["Left"]),
        Row(Control::Right, "right", Everywhere, &["Right"], &["Right"]),
        Row(Control::Next, "next", Everywhere, &["Tab"], &[]),
        Row(Control::Confirm, "confirm", Everywhere, &["Enter", "Space", "NumpadEnter"], &["A"]),
        Row(Control::Back, "back", Everywhere, &["Escape"], &["B"]),
        Row(Control::PreviousTab, "previous_tab", Everywhere, &["Q"], &["LB"]),
        Row(Control::NextTab, "next_tab", Everywhere, &["E"], &["RB"]),
        Row(Control::ScrollUp, "scroll_up", Everywhere, &["PageUp"], &[]),
        Row(Control::ScrollDown, "scroll_down", Everywhere, &["PageDown"], &[]),
        Row(Control::Pause, "pause", Everywhere, &["P"], &["Select"]),
        Row(Control::Help, "help", Everywhere, &["F1", "Slash"], &["L3"]),
        Row(Control::Mute, "mute", Everywhere, &["M"], &[]),
        Row(Control::Fullscreen, "fullscreen", Everywhere, &["F11"], &[]),
        Row(Control::Sell, "sell", Prep, &["X", "Delete"], &["X"]),
        Row(Control::Refresh, "refresh", Prep, &["R"], &["Y"]),
        Row(Control::LevelUp, "level_up", Prep, &["L"], &["RT"]),
        Row(Control::Fight, "fight", Prep, &["F"], &["Start"]),
        // No button: a stray press would mark the match for good.
        Row(Control::Coach, "coach", Prep, &["C"], &[]),
        Row(Control::Advice, "advice", Prep, &["H"], &["R3"]),
        Row(Control::Speed, "speed", Battle, &["S"], &["LT"]),
        // Not the button that starts a fight: one press too many would throw a prep away.
        Row(Control::Skip, "skip", Battle, &["N"], &["X"]),
        Row(Control::PreviousRound, "previous_round", Replay, &["BracketLeft"], &["LT"]),
        Row(Control::NextRound, "next_round", Replay, &["BracketRight"], &["RT"]),
        Row(Control::Mark, "mark", Puzzles, &["X", "F"], &["X"]),
        Row(Control::Erase, "erase", Puzzles, &["Delete", "Backspace", "0", "Numpad0"], &["Y"]),
        Row(Control::Undo, "undo", Puzzles, &["Z"], &["LT"]),
        Row(Control::Hint, "hint", Puzzles, &["H"], &["RT"]),
        Row(Control::TurnRight, "turn_right", Blocks, &["Up", "X"], &["A"]),
        Row(Control::TurnLeft, "turn_left", Blocks, &["Z"], &["X"]),
        Row(Control::Drop, "drop", Blocks, &["Space", "Enter"], &["Up"]),
        Row(Control::Hold, "hold", Blocks, &["C"], &["Y"]),
        Row(Control::Digit(1), "digit_1", Digits, &["1", "Numpad1"], &[]),
        Row(Control::Digit(2), "digit_2", Digits, &["2", "Numpad2"], &[]),
        Row(Control::Digit(3), "digit_3", Digits, &["3", "Numpad3"], &[]),
        Row(Control::Digit(4), "digit_4", Digits, &["4", "Numpad4"], &[]),
        Row(Control::Digit(5), "digit_5", Digits, &["5", "Numpad5"], &[]),
        Row(Control::Digit(6), "digit_6", Digits, &["6", "Numpad6"], &[]),
        Row(Control::Digit(7), "digit_7", Digits, &["7", "Numpad7"], &[]),
        Row(Control::Digit(8), "digit_8", Digits, &["8", "Numpad8"], &[]),
        Row(Control::Digit(9), "digit_9", Digits, &["9", "Numpad9"], &[]),
    ]
};

impl Group {
    pub const ALL: [Self; 7] =
        [Self::Everywhere, Self::Prep, Self::Battle, Self::Replay, Self::Puzzles, Self::Blocks, Self::Digits];
}

impl Control {
    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(|row| row.0)
    }

    fn row(self) -> &'static Row {
        ROWS.iter().find(|row| row.0 == self).expect("each control has a row")
    }

    pub fn name(self) -> &'static str {
        self.row().1
    }

    pub fn group(self) -> Group {
        self.row().2
    }

    pub(super) fn standard(self, device: Device) -> &'static [&'static str] {
        if device == Device::Gamepad { self.row().4 } else { self.row().3 }
    }

    /// Without it, a device could not always get back to the page that binds it.
    pub(super) fn is_essential(self) -> bool {
        self.direction().is_some() || matches!(self, Self::Confirm | Self::Back | Self::Pause | Self::Help)
    }

    /// Whether some screen listens for both, so that they cannot share a key.
    pub(super) fn meets(self, other: Self) -> bool {
        self != other && Group::ALL.into_iter().any(|place| self.is_heard_in(place) && other.is_heard_in(place))
    }

    fn is_heard_in(self, place: Group) -> bool {
        match self.group() {
            // Reef Stack has no cursor, and nothing in it goes up.
            Group::Everywhere => place != Group::Blocks || !matches!(self, Self::Up | Self::Confirm),
            Group::Digits => matches!(place, Group::Prep | Group::Puzzles),
            own => own == place,
        }
    }

    pub fn direction(self) -> Option<Direction> {
        [Self::Up, Self::Down, Self::Left, Self::Right]
            .into_iter()
            .zip(Direction::ALL)
            .find_map(|(control, way)| (control == self).then_some(way))
    }
}
