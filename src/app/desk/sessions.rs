//! The list of sessions.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, CursorIcon, Rect, ScrollArea, Sense, Ui, vec2};

use super::{Desk, Dialog, emblem, mode_colour, state_look};
use crate::app::audio::Sound;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, even_list, paint};
use crate::desk::route::preset_label;
use crate::desk::{Listing, Mode, Row, State as SessionState};
use crate::text::Lang;
use crate::tr;

const ROW: f32 = 60.0;
const HEAD: f32 = 34.0;

/// Returns whether the user picked a session, or a new one.
pub(super) fn list(kit: &mut Kit, ui: &mut Ui, desk: &mut Desk, listing: &Listing, height: f32) -> bool {
    let (lang, head) = (kit.lang(), paint::row(ui, HEAD).shrink2(vec2(3.0, 0.0)));
    let (name, buttons) = head.split_left_right_at_x(head.right() - 190.0);
    paint::line(ui, name.shrink(3.0), Align2::LEFT_CENTER, &tr!(lang, "desk-sessions"), theme::bold(17.0), theme::TEXT);
    let (settings, new) = buttons.split_left_right_at_fraction(0.5);
    let settings = settings.with_max_x(settings.right() - 6.0);
    if kit.button_at(ui, "desk-settings", settings, &tr!(lang, "desk-options"), Tone::Plain) {
        desk.dialog = Some(Dialog::Settings);
    }
    let mut picked =
        kit.button_at(ui, "desk-new", new, &tr!(lang, "desk-new"), Tone::Tinted(theme::MINT)).then_some(None);
    let is_opening = desk.dialog == Some(Dialog::Sessions) && !kit.focus.covered;
    let mut is_first = true;
    let mut rows = |kit: &mut Kit, ui: &mut Ui| {
        if listing.rows.is_empty() {
            paint::quiet(ui, tr!(lang, "desk-no-sessions"));
        }
        even_list(ui, listing.rows.len(), ROW, |ui, index, rect| {
            let row = &listing.rows[index];
            let is_open = desk.open.as_ref() == Some(&row.session.id);
            // Only the rows near the view are drawn, and the open one may not be among them.
            if is_opening && (std::mem::take(&mut is_first) || is_open) {
                kit.focus.jump(Spot::of("desk-session", &row.session.id));
            }
            if card(kit, ui, rect, row, is_open) {
                picked = Some(Some(row.session.id.clone()));
            }
        });
    };
    let (area, height) = (ScrollArea::vertical().id_salt("desk-sessions"), height - HEAD - 8.0);
    // Beside a session, the scroll controls are for its transcript.
    if desk.dialog == Some(Dialog::Sessions) {
        kit.scroll_in(ui, area, height, rows);
    } else {
        area.max_height(height).auto_shrink([false, true]).content_margin(3).show(ui, |ui| rows(kit, ui));
    }
    picked.map(|session| desk.pick(session)).is_some()
}

fn card(kit: &mut Kit, ui: &Ui, rect: Rect, row: &Row, is_open: bool) -> bool {
    let (lang, hit) = (kit.lang(), kit.spot(ui, Spot::of("desk-session", &row.session.id), rect, Sense::CLICK));
    let (tint, rim) = if is_open { (0.2, theme::BLUE) } else { (0.0, theme::RIM.gamma_multiply(0.55)) };
    let fill = theme::RAISED.gamma_multiply(0.6).blend(theme::BLUE.gamma_multiply(tint + 0.1 * hit.glow));
    paint::plate(ui, rect, theme::RADIUS, fill, rim);
    let (picture, words) = rect.shrink2(vec2(10.0, 8.0)).split_left_right_at_x(rect.left() + 52.0);
    kit.portrait(ui, emblem(&row.session.preset), picture, Color32::WHITE);
    let (top, bottom) = words.with_min_x(words.left() + 10.0).split_top_bottom_at_fraction(0.54);
    let (state, colour) = state_look(row.state, lang);
    let state = if row.state == SessionState::Idle { state } else { format!("● {state}") };
    let state = paint::line(ui, top, Align2::RIGHT_CENTER, &state, theme::bold(11.0), colour);
    let name = top.with_max_x(state.left() - 8.0);
    paint::cut_line(ui, name, Align2::LEFT_CENTER, &title(row, lang), theme::bold(14.0), theme::TEXT);
    let colour = if row.mode == Mode::Normal { theme::QUIET } else { mode_colour(row.mode) };
    let mode =
        paint::line(ui, bottom, Align2::RIGHT_CENTER, &row.mode.label().in_lang(lang), theme::bold(11.0), colour);
    let about = format!("{} · {}", row.session.project(), preset_label(&row.session.preset));
    paint::line(
        ui,
        bottom.with_max_x(mode.left() - 8.0),
        Align2::LEFT_CENTER,
        &about,
        theme::regular(12.0),
        theme::QUIET,
    );
    hit.response.on_hover_cursor(CursorIcon::PointingHand);
    if hit.activated {
        kit.sound(Sound::Click);
    }
    hit.activated
}

pub(super) fn title(row: &Row, lang: Lang) -> String {
    if row.session.title.is_empty() { tr!(lang, "desk-untitled") } else { row.session.title.clone() }
}

pub(super) fn drawer(mut kit: Kit, mut desk: ResMut<Desk>) {
    let Some(listing) = desk.listed().filter(|_| desk.dialog == Some(Dialog::Sessions)) else { return };
    let (height, mut picked) = (kit.viewport.content().height() - 50.0, false);
    let left = kit.dialog("desk-sessions", 520.0, |kit, ui| {
        picked = list(kit, ui, &mut desk, &listing, height);
        if listing.rows.is_empty() {
            kit.focus.prefer("desk-new");
        }
    });
    desk.dialog.take_if(|_| left || picked);
}
