//! In the side panel: what each side did in the round on show.

use bevy_egui::egui::{Align2, Ui};

use crate::app::arena::{Sitting, log_card};
use crate::app::theme;
use crate::app::ui::{Kit, paint};
use crate::chess::{Action, Side};
use crate::tr;

/// A person may shuffle units for as long as they like.
const MOST_SHOWN: usize = 120;

pub fn draw(kit: &Kit, ui: &mut Ui, sitting: &Sitting) {
    let (lang, game) = (kit.lang(), &sitting.table.game);
    let Some(round) = game.battles().last().filter(|round| round.number == game.round()) else {
        return paint::quiet(ui, tr!(lang, "replay-no-moves"));
    };
    for side in Side::BOTH {
        log_card().show(ui, |ui| {
            ui.spacing_mut().item_spacing = [4.0, 5.0].into();
            let (top, actions) = (paint::row(ui, 18.0), &round.actions[side]);
            let name = format!("{} · {}", side.label().in_lang(lang), sitting.table.seats[side].player.title(lang));
            paint::line(ui, top, Align2::LEFT_CENTER, &name, theme::bold(13.0), theme::side(side));
            ui.horizontal_wrapped(|ui| {
                for action in actions.iter().take(MOST_SHOWN) {
                    let colour = match action {
                        Action::Buy(_) | Action::Sell(_) => theme::GOLD,
                        Action::Upgrade | Action::Refresh => theme::MINT,
                        Action::Move(..) => theme::BLUE,
                        Action::EndPrep => theme::QUIET,
                    };
                    paint::chip(ui, &action.describe(&game.roster, lang).in_lang(lang), colour);
                }
                if actions.len() > MOST_SHOWN {
                    paint::chip(ui, &format!("+{}", actions.len() - MOST_SHOWN), theme::QUIET);
                }
            });
        });
    }
}
