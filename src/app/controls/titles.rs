//! What controls and their groups are called.

use crate::store::controls::{Control, Group};
use crate::text::Lang;
use crate::tr;

pub fn heading(group: Group, lang: Lang) -> String {
    match group {
        Group::Everywhere => tr!(lang, "controls-in-everywhere"),
        Group::Prep => tr!(lang, "controls-in-prep"),
        Group::Battle => tr!(lang, "controls-in-battle"),
        Group::Replay => tr!(lang, "controls-in-replay"),
        Group::Puzzles => tr!(lang, "controls-in-puzzles"),
        Group::Blocks => tr!(lang, "controls-in-blocks"),
        Group::Digits => tr!(lang, "controls-in-digits"),
    }
}

pub fn title(control: Control, lang: Lang) -> String {
    match control {
        Control::Up => tr!(lang, "control-up"),
        Control::Down => tr!(lang, "control-down"),
        Control::Left => tr!(lang, "control-left"),
        Control::Right => tr!(lang, "control-right"),
        Control::Next => tr!(lang, "control-next"),
        Control::Confirm => tr!(lang, "control-confirm"),
        Control::Back => tr!(lang, "control-back"),
        Control::PreviousTab => tr!(lang, "control-previous-tab"),
        Control::NextTab => tr!(lang, "control-next-tab"),
        Control::ScrollUp => tr!(lang, "control-scroll-up"),
        Control::ScrollDown => tr!(lang, "control-scroll-down"),
        Control::Pause => tr!(lang, "control-pause"),
        Control::Help => tr!(lang, "control-help"),
        Control::Mute => tr!(lang, "control-mute"),
        Control::Fullscreen => tr!(lang, "control-fullscreen"),
        Control::Sell => tr!(lang, "control-sell"),
        Control::Refresh => tr!(lang, "control-refresh"),
        Control::LevelUp => tr!(lang, "control-level-up"),
        Control::Fight => tr!(lang, "control-fight"),
        Control::Coach => tr!(lang, "control-coach"),
        Control::Advice => tr!(lang, "control-advice"),
        Control::Speed => tr!(lang, "control-speed"),
        Control::Skip => tr!(lang, "control-skip"),
        Control::PreviousRound => tr!(lang, "control-previous-round"),
        Control::NextRound => tr!(lang, "control-next-round"),
        Control::Mark => tr!(lang, "control-mark"),
        Control::Erase => tr!(lang, "control-erase"),
        Control::Undo => tr!(lang, "control-undo"),
        Control::Hint => tr!(lang, "control-hint"),
        Control::TurnRight => tr!(lang, "control-turn-right"),
        Control::TurnLeft => tr!(lang, "control-turn-left"),
        Control::Drop => tr!(lang, "control-drop"),
        Control::Hold => tr!(lang, "control-hold"),
        Control::Digit(digit) => tr!(lang, "control-digit", digit = digit),
    }
}
