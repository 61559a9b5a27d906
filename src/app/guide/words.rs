//! What the whale says: why a step matters, and how to do it on the device in use.

use crate::app::arena::Sitting;
use crate::app::input::{Control, Device};
use crate::app::ui::Kit;
use crate::chess::Action;
use crate::chess::guide::{Lesson, PUPIL, Step};
use crate::tr;

/// The card's title, which says what to do, and its text.
pub fn of(kit: &Kit, sitting: &Sitting, step: Step) -> (String, String) {
    let (lang, game) = (kit.lang(), &sitting.table.game);
    let (team, economy) = (game.team(PUPIL), &game.roster.economy);
    let why = match step.lesson {
        Lesson::Buy => tr!(lang, "guide-buy", gold = team.gold),
        Lesson::Place => tr!(lang, "guide-place"),
        Lesson::Fill => tr!(lang, "guide-fill", level = team.level, fielded = team.fielded().count()),
        Lesson::Fight => tr!(lang, "guide-fight"),
        Lesson::Merge => tr!(lang, "guide-merge"),
        Lesson::Traits => tr!(lang, "guide-traits"),
        Lesson::Income => {
            tr!(lang, "guide-income", income = economy.income, per = economy.interest_per, most = economy.interest_max)
        }
        Lesson::Sell => tr!(lang, "guide-sell"),
        Lesson::Refresh => tr!(lang, "guide-refresh", gold = economy.refresh_cost),
        Lesson::LevelUp => tr!(lang, "guide-level-up", gold = economy.upgrade_cost, exp = economy.upgrade_exp),
        Lesson::Goal => tr!(lang, "guide-goal", hp = game.team(PUPIL.other()).hp),
        Lesson::FightOn if !Lesson::Merge.is_learnt(game) => tr!(lang, "guide-merge-later"),
        Lesson::FightOn if !Lesson::Traits.is_learnt(game) => tr!(lang, "guide-traits-later"),
        Lesson::FightOn => tr!(lang, "guide-fight-on"),
        Lesson::Watch if game.round() == 1 => tr!(lang, "guide-watch"),
        Lesson::Watch => tr!(lang, "guide-watch-again"),
        Lesson::Farewell => return (tr!(lang, "guide-done"), tr!(lang, "guide-done-text")),
    };
    (how(kit, sitting, step.action), why)
}

fn how(kit: &Kit, sitting: &Sitting, action: Option<Action>) -> String {
    let (lang, game, device) = (kit.lang(), &sitting.table.game, kit.intents.device);
    let (by_mouse, key) = (device == Device::Mouse, |control| kit.label(control));
    let name_of = |id| game.team(PUPIL).unit(id).map_or("", |unit| game.roster[unit.species].name_in(lang));
    let button = |control, button: String| match key(control) {
        key if by_mouse || key.is_empty() => tr!(lang, "guide-do-button", button = button),
        key => tr!(lang, "guide-do-key", button = button, key = key),
    };
    let (confirm, held) = (key(Control::Confirm), sitting.hand.map(|hand| hand.unit));
    let Some(action) = action else {
        return match by_mouse {
            true => tr!(lang, "guide-do-watch-mouse"),
            false => tr!(lang, "guide-do-watch", speed = key(Control::Speed), skip = key(Control::Skip)),
        };
    };
    match action {
        Action::Move(unit, _) if held == Some(unit) && by_mouse => tr!(lang, "guide-do-drop", name = name_of(unit)),
        Action::Move(unit, _) if held == Some(unit) => tr!(lang, "guide-do-put-down", key = confirm),
        Action::Sell(unit) if by_mouse => tr!(lang, "guide-do-sell-mouse", name = name_of(unit)),
        Action::Sell(unit) if held.is_none_or(|held| held == unit) => {
            tr!(lang, "guide-do-sell", name = name_of(unit), key = key(Control::Sell))
        }
        // The shop and its buttons are gone while a unit is in hand.
        _ if held.is_some() => tr!(lang, "guide-do-let-go", key = key(Control::Back)),
        Action::Move(unit, _) if by_mouse => tr!(lang, "guide-do-drag", name = name_of(unit)),
        Action::Move(unit, _) | Action::Sell(unit) => {
            tr!(lang, "guide-do-pick-up", name = name_of(unit), key = confirm)
        }
        Action::Buy(species) => {
            let name = game.roster[species].name_in(lang);
            let slot = sitting.shop.iter().position(|&offer| offer == Some(species)).unwrap_or(0);
            match key(Control::Digit(slot as u8 + 1)) {
                _ if by_mouse => tr!(lang, "guide-do-buy-mouse", name = name),
                "" => tr!(lang, "guide-do-buy", name = name, key = confirm),
                digit => tr!(lang, "guide-do-buy-digit", name = name, key = digit),
            }
        }
        Action::Upgrade => button(Control::LevelUp, tr!(lang, "hint-level-up")),
        Action::Refresh => button(Control::Refresh, tr!(lang, "guide-refresh-button")),
        Action::EndPrep => button(Control::Fight, tr!(lang, "fight")),
    }
}
