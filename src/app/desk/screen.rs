//! The tab's layout, the head of a session, and what shows while there is no DSH to steer.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Rect, Ui, pos2, vec2};

use super::{Desk, Dialog, composer, mode_colour, sessions, start, transcript};
use crate::app::bridge::Agent;
use crate::app::goals::Goals;
use crate::app::pacing::Pacing;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::desk::{Mode, Row};
use crate::hub::{Command, DeskOrder};
use crate::tr;

const GAP: f32 = 12.0;
const MARGIN: f32 = 16.0;
const LIST_WIDTH: f32 = 340.0;
const LIST_HEIGHT: f32 = 268.0;

/// The list's place, if it has one, and the session's.
fn places(content: Rect) -> (Option<Rect>, Rect) {
    if content.width() >= 980.0 {
        let (list, rest) = content.split_left_right_at_x(content.left() + LIST_WIDTH);
        (Some(list), rest.with_min_x(rest.left() + GAP))
    } else if content.height() >= 850.0 {
        let (list, rest) = content.split_top_bottom_at_y(content.top() + LIST_HEIGHT);
        (Some(list), rest.with_min_y(rest.top() + GAP))
    } else {
        (None, content)
    }
}

pub(super) fn draw(
    mut kit: Kit,
    mut desk: ResMut<Desk>,
    agent: Res<Agent>,
    pacing: Res<Pacing>,
    mut goals: ResMut<Goals>,
) {
    let Some(listing) = desk.listed() else { return no_dsh(&mut kit, &mut desk, &agent) };
    let (list, main) = places(kit.viewport.column(1500.0));
    if let Some(list) = list {
        let mut ui = kit.region("desk-list", list.shrink(12.0));
        paint::panel(&ui, list);
        sessions::list(&mut kit, &mut ui, &mut desk, &listing, list.height() - 24.0);
    }
    let (lang, inner) = (kit.lang(), main.shrink(MARGIN));
    let ui = kit.region("desk-session", inner);
    paint::plate(&ui, main, 14.0, theme::PANEL.gamma_multiply(0.86), theme::RIM);
    let mut head = inner.with_max_y(inner.top() + 40.0);
    if list.is_none() {
        let button = head.with_max_x(head.left() + 112.0).shrink2(vec2(0.0, 2.0));
        if kit.button_at(&ui, "desk-sessions", button, &format!("‹ {}", tr!(lang, "desk-sessions")), Tone::Plain) {
            desk.dialog = Some(Dialog::Sessions);
        }
        head.min.x = button.right() + GAP;
    }
    let row = desk.open.as_ref().and_then(|session| listing.row(session));
    let (body, composer) = inner.split_top_bottom_at_y(inner.bottom() - composer::height(&desk));
    let body = body.with_min_y(head.bottom() + 8.0).with_max_y(body.bottom() - 8.0);
    if desk.open.is_none() {
        paint::line(&ui, head, Align2::LEFT_CENTER, &tr!(lang, "desk-new-session"), theme::bold(19.0), theme::TEXT);
        start::form(&mut kit, body, &mut desk.new, &listing);
    } else {
        let (switch, past) = body.split_top_bottom_at_y(body.top() + 30.0);
        if let Some(row) = row {
            if session_head(&mut kit, &ui, head, row, goals.of_session(&row.session.id).is_some()) {
                goals.open_for(&row.session.id, &kit.bridge);
            }
            if let Some(mode) = mode_switch(&mut kit, &ui, switch, row.mode) {
                kit.bridge.send(Command::Desk(DeskOrder::SetMode(row.session.id.clone(), mode)));
            }
        }
        let past = past.with_min_y(past.top() + 10.0);
        ui.painter().hline(main.x_range().shrink(1.0), past.top(), (1.0, theme::RIM));
        transcript::draw(&mut kit, past.with_min_y(past.top() + 1.0), &mut desk, row, pacing.ambient);
    }
    composer::draw(&mut kit, composer, &mut desk, row);
}

/// Returns whether the goal's button was pressed.
fn session_head(kit: &mut Kit, ui: &Ui, head: Rect, row: &Row, has_goal: bool) -> bool {
    let lang = kit.lang();
    let (words, button) = head.split_left_right_at_x(head.right() - 96.0);
    let (top, bottom) = words.with_max_x(words.right() - GAP).split_top_bottom_at_fraction(0.58);
    paint::line(ui, top, Align2::LEFT_CENTER, &sessions::title(row, lang), theme::bold(18.0), theme::TEXT);
    let (state, colour) = super::state_look(row.state, lang);
    let state = paint::line(ui, bottom, Align2::LEFT_CENTER, &state, theme::bold(12.0), colour);
    let about = format!(" · {} · {}", crate::desk::route::preset_label(&row.session.preset), row.session.folder);
    paint::line(ui, bottom.with_min_x(state.right()), Align2::LEFT_CENTER, &about, theme::regular(12.0), theme::QUIET);
    let (label, tone) = if has_goal {
        (tr!(lang, "desk-goal"), Tone::Tinted(theme::GOLD))
    } else {
        (tr!(lang, "desk-add-goal"), Tone::Plain)
    };
    kit.button_at(ui, "desk-goal", button.shrink2(vec2(0.0, 2.0)), &label, tone)
}

/// Returns a newly chosen mode. The hint line says what the one under the pointer or the focus does.
pub(super) fn mode_switch(kit: &mut Kit, ui: &Ui, rect: Rect, chosen: Mode) -> Option<Mode> {
    let (lang, mut picked) = (kit.lang(), None);
    for (index, (mode, rect)) in Mode::ALL.into_iter().zip(paint::columns(rect, Mode::ALL.len(), 6.0)).enumerate() {
        let (spot, label) = (Spot("desk-mode", index), mode.label().in_lang(lang));
        if ui.rect_contains_pointer(rect) || kit.focus.current == Some(spot) {
            kit.hints.0.push((label.clone(), mode.meaning().in_lang(lang)));
        }
        let (label, tone) = if mode == chosen {
            (format!("✓ {label}"), Tone::Tinted(mode_colour(mode)))
        } else {
            (label, Tone::Plain)
        };
        if kit.button_at(ui, spot, rect, &label, tone) && mode != chosen {
            picked = Some(mode);
        }
    }
    picked
}

/// A creature above a few words, in the middle of a place with nothing else to show. Returns the column below them.
pub(super) fn notice(kit: &mut Kit, place: Rect, creature: &str, title: String, about: String, colour: Color32) -> Ui {
    let side = (place.height() * 0.3).min(120.0);
    let top = place.top() + ((place.height() - side - 130.0) / 2.0).max(0.0);
    let width = place.width().min(440.0);
    let column = Rect::from_min_size(pos2(place.center().x - width / 2.0, top), vec2(width, place.height()));
    let mut ui = kit.region("desk-notice", column);
    let picture = paint::row(&mut ui, side);
    kit.portrait(&ui, creature, picture, Color32::WHITE);
    ui.vertical_centered(|ui| {
        paint::prose(ui, title, theme::bold(19.0), colour);
        paint::prose(ui, about, theme::regular(14.0), theme::QUIET);
    });
    ui
}

fn no_dsh(kit: &mut Kit, desk: &mut Desk, agent: &Agent) {
    let (lang, panel) = (kit.lang(), Rect::from_center_size(kit.viewport.content().center(), vec2(520.0, 380.0)));
    paint::panel(&kit.region("desk-no-dsh", panel), panel);
    let fault = desk.listing.as_ref().and_then(|listing| listing.as_ref().err());
    let (creature, title, about, colour) = match (agent.status.instances, fault) {
        (0, _) if !agent.installed => {
            ("hermit_crab", tr!(lang, "desk-unlinked"), tr!(lang, "desk-unlinked-about"), theme::TEXT)
        }
        (0, _) => ("sea_turtle", tr!(lang, "desk-no-dsh"), tr!(lang, "desk-no-dsh-about"), theme::TEXT),
        (_, Some(why)) if why.key != "steer-no-dsh" => {
            ("pufferfish", tr!(lang, "desk-fault"), why.in_lang(lang), theme::RED)
        }
        _ => ("sea_turtle", tr!(lang, "desk-asking"), tr!(lang, "desk-asking-about"), theme::TEXT),
    };
    let mut ui = notice(kit, panel.shrink(MARGIN), creature, title, about, colour);
    ui.add_space(6.0);
    let first = match agent.installed {
        false => ("connect", tr!(lang, "link-connect"), Tone::Primary),
        true => ("desk-retry", tr!(lang, "desk-retry"), Tone::Tinted(theme::BLUE)),
    };
    match kit.buttons(&mut ui, &[first, ("desk-settings", tr!(lang, "desk-settings"), Tone::Plain)]) {
        Some("connect") => kit.bridge.send(Command::Connect),
        Some("desk-retry") => desk.looking = None,
        Some(_) => desk.dialog = Some(Dialog::Settings),
        None => {}
    }
}
