//! The Balance page: what is left, and the tokens used.

use bevy_egui::egui::{Align2, Color32, Rect, Ui, vec2};

use super::talk::Talk;
use crate::app::theme;
use crate::app::ui::{Kit, Tone, paint};
use crate::hub::{Command, PetOrder};
use crate::pet::{Balance, Money, Tokens};
use crate::text::grouped;
use crate::tr;

const BUTTON: f32 = 104.0;

pub(super) fn panel(kit: &mut Kit, ui: &mut Ui, talk: &mut Talk) {
    let lang = kit.lang();
    if !std::mem::replace(&mut talk.watches_tokens, true) {
        kit.bridge.send(Command::Pet(PetOrder::WatchTokens));
    }
    kit.scroll(ui, "purse", ui.available_height(), |kit, ui| {
        let checked = match &talk.balance {
            Some(balance) => tr!(lang, "purse-checked", time = time(balance.at_ms)),
            None => tr!(lang, "purse-unchecked"),
        };
        let button = header(ui, &tr!(lang, "pet-page-purse"), &checked);
        let (label, tone) = match talk.is_checking_balance {
            true => (tr!(lang, "purse-checking"), Tone::Dim),
            false => (tr!(lang, "purse-refresh"), Tone::Tinted(theme::BLUE)),
        };
        if kit.button_at(ui, "balance-refresh", button, &label, tone) && !talk.is_checking_balance {
            talk.is_checking_balance = true;
            kit.bridge.send(Command::Pet(PetOrder::Balance));
        }
        talk.balance.iter().for_each(|balance| funds(kit, ui, balance));
        paint::quiet(ui, tr!(lang, "purse-about"));

        let Some(tokens) = &talk.tokens else { return };
        ui.separator();
        let button = header(ui, &tr!(lang, "purse-tokens"), &tr!(lang, "purse-since", time = time(tokens.since_ms)));
        if kit.button_at(ui, "tokens-reset", button, &tr!(lang, "purse-reset"), Tone::Plain) {
            talk.unconfirmed = Some(PetOrder::ResetTokens);
        }
        spending(kit, ui, tokens);
        paint::quiet(ui, tr!(lang, "purse-tokens-about"));
    });
}

fn time(at_ms: u64) -> String {
    paint::local_time(at_ms as i64, "%F %R")
}

/// Returns the place for its button.
fn header(ui: &mut Ui, title: &str, note: &str) -> Rect {
    let row = paint::row(ui, 42.0);
    let (top, bottom) = row.with_max_x(row.right() - BUTTON - 8.0).split_top_bottom_at_fraction(0.58);
    paint::line(ui, top, Align2::LEFT_CENTER, title, theme::bold(18.0), theme::TEXT);
    paint::line(ui, bottom, Align2::LEFT_CENTER, note, theme::regular(12.0), theme::QUIET);
    Align2::RIGHT_CENTER.align_size_within_rect(vec2(BUTTON, 34.0), row)
}

fn funds(kit: &Kit, ui: &mut Ui, balance: &Balance) {
    let lang = kit.lang();
    let (first, others) = match balance.funds.as_deref().map(<[Money]>::split_first) {
        Ok(Some(funds)) => funds,
        _ => return paint::prose(ui, balance.describe(lang), theme::regular(14.0), theme::EMBER),
    };
    let colour = if balance.is_low { theme::RED } else { theme::GOLD };
    ui.horizontal_wrapped(|ui| {
        ui.set_row_height(42.0);
        paint::prose(ui, first.to_string(), theme::bold(34.0), colour);
        others.iter().for_each(|money| paint::chip(ui, &format!("+ {money}"), theme::TEXT));
        paint::chip(ui, &balance.prices(lang), if balance.is_peak { theme::EMBER } else { theme::MINT });
        if balance.is_low {
            paint::chip(ui, &tr!(lang, "purse-low"), theme::RED);
        }
    });
    let fullness = first.amount / kit.prefs.settings.pet.full_balance as f64;
    let bar = paint::row(ui, 8.0);
    paint::bar(ui, bar, fullness as f32, colour);
}

fn spending(kit: &Kit, ui: &mut Ui, tokens: &Tokens) {
    let lang = kit.lang();
    let agent = [(tr!(lang, "purse-input"), tokens.agent_input), (tr!(lang, "purse-output"), tokens.agent_output)];
    let own = [
        (tr!(lang, "pet-page-chat"), tokens.chat),
        (tr!(lang, "purse-murmurs"), tokens.murmurs),
        (tr!(lang, "purse-matches"), tokens.matches),
        (tr!(lang, "purse-desk"), tokens.desk),
    ];
    let places: Vec<_> = paint::columns(paint::row(ui, 156.0), 2, 8.0).collect();
    tally(ui, places[0], &tr!(lang, "purse-agent"), (tokens.agent(), theme::BLUE), &agent);
    tally(ui, places[1], &tr!(lang, "purse-own"), (tokens.own(), theme::MINT), &own);
}

fn tally(ui: &Ui, rect: Rect, title: &str, (total, colour): (u64, Color32), parts: &[(String, u64)]) {
    ui.painter().rect_filled(rect, theme::RADIUS, theme::RAISED);
    let inside = rect.shrink2(vec2(14.0, 10.0));
    let band = |top: f32, height: f32| Rect::from_min_size(inside.min + vec2(0.0, top), vec2(inside.width(), height));
    paint::line(ui, band(0.0, 20.0), Align2::LEFT_CENTER, title, theme::bold(13.0), theme::QUIET);
    paint::line(ui, band(20.0, 32.0), Align2::LEFT_CENTER, &grouped(total), theme::bold(24.0), colour);
    for (index, (name, count)) in parts.iter().enumerate() {
        let line = band(56.0 + 20.0 * index as f32, 20.0);
        paint::line(ui, line, Align2::LEFT_CENTER, name, theme::regular(13.0), theme::QUIET);
        paint::line(ui, line, Align2::RIGHT_CENTER, &grouped(*count), theme::regular(13.0), theme::TEXT);
    }
}
