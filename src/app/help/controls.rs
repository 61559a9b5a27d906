//! The controls of each kind of screen, by their names on the device in use.

use super::Whereabouts;
use crate::app::input::{Control, Device};
use crate::app::ui::Kit;
use crate::chess::Roster;
use crate::msg;
use crate::text::Message;

#[derive(Clone, Copy, PartialEq)]
pub enum Scheme {
    Menu,
    /// A menu with text fields.
    Form,
    Setup,
    Prep,
    Battle,
    Replay,
    Ladder,
    Pets,
    Game,
}

/// A key or gesture and what it does, first for this screen and then for all. What the device lacks is left out.
pub fn rows(kit: &Kit, scheme: Scheme, here: &Whereabouts) -> Vec<(String, String)> {
    use Control::{Back, Confirm, Down, Help, Left, NextTab, PreviousTab, Right, ScrollDown, ScrollUp, Up};
    let lang = kit.lang();
    let mut keys = keys(scheme, here);
    for (controls, does) in [
        (vec![Left, Up, Down, Right], msg!("help-do-move")),
        (vec![Confirm], msg!("hint-choose")),
        (vec![ScrollUp, ScrollDown], msg!("hint-scroll")),
        (vec![Back], msg!("help-do-back")),
    ] {
        let is_taken =
            matches!(scheme, Scheme::Prep | Scheme::Battle) && keys.iter().any(|row| row.0.contains(&controls[0]));
        keys.extend((scheme != Scheme::Game && !is_taken).then_some((controls, does)));
    }
    keys.extend([
        (vec![PreviousTab, NextTab], msg!("help-do-tabs")),
        (vec![Control::Mute], msg!("settings-mute")),
        (vec![Control::Fullscreen], msg!("settings-fullscreen")),
        (vec![Help], msg!("help")),
    ]);
    let named = keys.into_iter().map(|(controls, does)| (kit.labels(&controls), does));
    let game = here.racing.play.as_ref().map_or("", |play| play.game.id);
    let gestures = gestures(scheme, game).into_iter().filter(|_| kit.intents.device == Device::Mouse);
    let all = gestures.map(|(gesture, does)| (gesture.in_lang(lang), does)).chain(named);
    all.filter(|(key, _)| !key.is_empty()).map(|(key, does)| (key, does.in_lang(lang))).collect()
}

fn keys(scheme: Scheme, here: &Whereabouts) -> Vec<(Vec<Control>, Message)> {
    use Control::*;
    match scheme {
        Scheme::Menu | Scheme::Pets => Vec::new(),
        Scheme::Form => vec![(vec![Confirm], msg!("help-do-type"))],
        Scheme::Setup => vec![(vec![Fight], msg!("setup-start"))],
        Scheme::Ladder => vec![(vec![Pause], msg!("pause"))],
        Scheme::Prep => vec![
            ((1..=Roster::standard().economy.shop_size as u8).map(Digit).collect(), msg!("help-do-buy")),
            (vec![Confirm], msg!("help-do-handle")),
            (vec![Sell], msg!("help-do-sell")),
            (vec![Refresh], msg!("help-do-refresh")),
            (vec![LevelUp], msg!("hint-level-up")),
            (vec![Fight], msg!("fight")),
            (vec![Coach], msg!("help-do-coach")),
            (vec![Advice], msg!("help-do-advice")),
            (vec![Pause, Back], msg!("help-do-pause")),
        ],
        Scheme::Battle => {
            vec![
                (vec![Speed], msg!("hint-speed")),
                (vec![Skip], msg!("help-do-skip")),
                (vec![Pause, Back], msg!("pause")),
            ]
        }
        Scheme::Replay => vec![
            (vec![Pause], msg!("help-do-play")),
            (vec![PreviousRound, NextRound], msg!("help-do-rounds")),
            (vec![Left, Right], msg!("help-do-ticks")),
        ],
        Scheme::Game => {
            let play = here.racing.play.as_ref();
            let board = play.and_then(|play| play.board.as_ref());
            let tools = board.iter().flat_map(|board| board.tools()).map(|tool| (tool.controls(), tool.label));
            let has_hints =
                board.is_some_and(|board| board.advice().is_some()) && play.is_some_and(|play| play.race.is_none());
            ([(vec![Left, Up, Down, Right], msg!("hint-move"))].into_iter().chain(tools))
                .chain(has_hints.then(|| (vec![Hint], msg!("play-hint"))))
                .chain([(vec![Pause, Back], msg!("pause"))])
                .collect()
        }
    }
}

fn gestures(scheme: Scheme, game: &str) -> Vec<(Message, Message)> {
    let (click, other_click, drag) = (msg!("help-click"), msg!("help-right-click"), msg!("hint-drag"));
    let point = (msg!("help-point"), msg!("help-do-inspect"));
    match (scheme, game) {
        (Scheme::Prep, _) => vec![
            (click, msg!("help-do-buy")),
            (drag, msg!("help-do-drag")),
            (other_click, msg!("help-do-field")),
            point,
        ],
        (Scheme::Battle | Scheme::Replay, _) => vec![point],
        (Scheme::Pets, _) => vec![(drag, msg!("help-do-throw")), (other_click, msg!("help-do-pet-menu"))],
        (Scheme::Game, "mines") => vec![(click, msg!("tool-open")), (other_click, msg!("help-do-flag"))],
        (Scheme::Game, "sudoku") => vec![(click, msg!("help-do-cell")), (other_click, msg!("help-do-pencil"))],
        (Scheme::Game, "fifteen") => vec![(click, msg!("help-do-slide"))],
        (Scheme::Game, "2048" | "snake") => vec![(msg!("help-swipe"), msg!("hint-move"))],
        _ => Vec::new(),
    }
}
