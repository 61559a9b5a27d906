//! A session's past: prompts, answers, reviews, commands and Auto's decision.

use bevy::prelude::{ResMut, default};
use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{
    Align, Align2, Color32, FontId, Frame, Label, Layout, Margin, Rect, RichText, ScrollArea, Stroke, Ui, UiBuilder,
    pos2, vec2,
};

use super::lines::{Line, Lines};
use super::{Desk, Dialog, emblem, route_bar, screen};
use crate::activity::Outcome;
use crate::app::input::Control;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, lazy_list, markdown, paint};
use crate::desk::{CommandRun, Route, Row, State, Turn};
use crate::hub::{Command, DeskOrder};
use crate::text::markdown::Block;
use crate::text::{clock, inert_line};
use crate::tr;

pub(super) fn draw(kit: &mut Kit, place: Rect, desk: &mut Desk, row: Option<&Row>, time: f32) {
    let lang = kit.lang();
    let mut notice = |creature, title, about, colour| drop(screen::notice(kit, place, creature, title, about, colour));
    let (Some(session), Some(lines)) = (&desk.open, &desk.lines) else {
        return notice("sea_turtle", tr!(lang, "desk-reading"), default(), theme::QUIET);
    };
    let Lines { page, lines, .. } = match lines {
        Err(why) => return notice("pufferfish", tr!(lang, "desk-unreadable"), why.in_lang(lang), theme::RED),
        Ok(lines) if lines.lines.is_empty() => {
            let creature = emblem(row.map_or("", |row| &row.session.preset));
            return notice(creature, tr!(lang, "desk-blank"), tr!(lang, "desk-blank-about"), theme::TEXT);
        }
        Ok(lines) => lines,
    };
    kit.hint(Control::ScrollUp, tr!(lang, "desk-hint-earlier"));
    let mut ui = kit.region("desk-past", place.expand2(vec2(3.0, 0.0)));
    let area = ScrollArea::vertical().id_salt(session).stick_to_bottom(true).auto_shrink(false);
    area.content_margin(Margin { left: 3, right: 8, top: 0, bottom: 4 }).show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.set_clip_rect(ui.clip_rect().with_min_y(place.top()).with_max_y(place.bottom()));
        let (width, beneath) = (ui.available_width(), kit.focus.registered());
        let guesses = lines.iter().map(|line| match line {
            Line::Answer(blocks, index) => markdown::guess_height(&blocks[*index], width),
            Line::Prompt { text, .. } => markdown::guess_text_height(text.len(), width) + 30.0,
            Line::Ending(_) => 4.0,
            Line::Route | Line::Head(_) | Line::Review(..) | Line::Command(..) => 44.0,
        });
        let turns = &page.transcript.turns;
        let scope = UiBuilder::new().id_salt(session);
        ui.scope_builder(scope, |ui| {
            lazy_list(ui, guesses.enumerate(), |ui, index| match &lines[index] {
                Line::Route => page.route.iter().for_each(|route| route_card(kit, ui, route)),
                Line::Prompt { text, whole, is_queued } => {
                    let bubble = prompt(ui, text, is_queued.then(|| tr!(lang, "desk-queued")));
                    let beside = bubble.expand2(vec2(Kit::COPY_SIDE + 4.0, -4.0));
                    kit.copy_button(ui, Spot("copy-prompt", index), beside, Align2::LEFT_TOP, whole);
                }
                Line::Head(turn) => {
                    if head(kit, ui, &turns[*turn], row.map_or("", |row| &row.session.preset)) {
                        desk.dialog = Some(Dialog::Guidance(turns[*turn].number, turns[*turn].guidance.clone()));
                    }
                }
                Line::Answer(blocks, index) => markdown::block(ui, &blocks[*index]),
                Line::Ending(turn) => {
                    let state = row.map(|row| row.state).filter(|_| turn + 1 == turns.len());
                    ending(kit, ui, &turns[*turn], state, time);
                }
                Line::Review(index, blocks) => {
                    let review = &page.reviews[*index];
                    let mut is_unfolded = desk.unfolded.remove(&review.turn);
                    if super::review::draw(kit, ui, review, blocks, &mut is_unfolded, place.height()) {
                        kit.bridge.send(Command::Desk(DeskOrder::SendFindings(session.clone(), review.turn)));
                    }
                    desk.unfolded.extend(is_unfolded.then_some(review.turn));
                }
                Line::Command(index, blocks) => command(ui, &page.transcript.commands[*index], blocks),
            });
        });
        kit.focus.confine(beneath, place);
        // After the lines, so that a review with the focus scrolls first.
        let step = f32::from(kit.pressed(Control::ScrollUp)) - f32::from(kit.pressed(Control::ScrollDown));
        if std::mem::take(&mut desk.wants_end) {
            ui.scroll_with_delta_animation(vec2(0.0, -ui.min_rect().height()), ScrollAnimation::none());
        } else if step != 0.0 {
            ui.scroll_with_delta(vec2(0.0, step * place.height() / 2.0));
        }
    });
}

pub(super) fn card(colour: Color32) -> Frame {
    let frame = Frame::new().fill(colour.gamma_multiply(0.1)).stroke(Stroke::new(1.0, colour.gamma_multiply(0.45)));
    frame.corner_radius(theme::RADIUS).inner_margin(Margin::symmetric(12, 8))
}

/// Returns where its bubble is.
fn prompt(ui: &mut Ui, text: &str, queued: Option<String>) -> Rect {
    ui.add_space(14.0);
    let colour = if queued.is_some() { theme::QUIET } else { theme::TEXT };
    let galley = paint::wrapped(ui, text, theme::regular(14.0), colour, ui.available_width() * 0.8);
    let column = ui.with_layout(Layout::top_down(Align::Max), |ui| {
        let bubble = card(theme::BLUE).fill(theme::BLUE.gamma_multiply(if queued.is_some() { 0.06 } else { 0.22 }));
        let bubble = bubble.show(ui, |ui| ui.add(Label::new(galley).selectable(true)));
        queued.into_iter().for_each(|label| paint::prose(ui, label, theme::regular(12.0), theme::QUIET));
        bubble.response.rect
    });
    column.inner
}

/// Returns whether the turn's guidance was asked for.
fn head(kit: &mut Kit, ui: &mut Ui, turn: &Turn, preset: &str) -> bool {
    ui.add_space(10.0);
    let (lang, row) = (kit.lang(), paint::row(ui, 26.0));
    kit.portrait(ui, emblem(preset), row.with_max_x(row.left() + 26.0), Color32::WHITE);
    let name = tr!(lang, "desk-turn", turn = turn.number);
    let name =
        paint::line(ui, row.with_min_x(row.left() + 34.0), Align2::LEFT_CENTER, &name, theme::bold(13.0), theme::BLUE);
    let facts = [
        turn.is_round.then(|| tr!(lang, "desk-round")),
        turn.end.as_ref().map(|end| clock(end.at_ms.saturating_sub(turn.started_ms) / 1000)),
        (turn.tool_calls > 0).then(|| tr!(lang, "desk-calls", count = turn.tool_calls)),
    ];
    let facts: String = facts.into_iter().flatten().map(|fact| format!(" · {fact}")).collect();
    if !turn.answer.is_empty() {
        kit.copy_button(ui, Spot("copy-answer", turn.number as usize), row, Align2::RIGHT_CENTER, &turn.answer);
    }
    let row = row.with_max_x(row.right() - Kit::COPY_SIDE - 6.0);
    let (words, button) = row.split_left_right_at_x(row.right() - 124.0);
    paint::line(ui, words.with_min_x(name.right()), Align2::LEFT_CENTER, &facts, theme::regular(12.0), theme::QUIET);
    let spot = Spot("desk-guidance", turn.number as usize);
    !turn.guidance.is_empty() && kit.button_at(ui, spot, button, &tr!(lang, "desk-guidance"), Tone::Tinted(theme::MINT))
}

/// `state` is the session's, if this is its last turn.
fn ending(kit: &Kit, ui: &mut Ui, turn: &Turn, state: Option<State>, time: f32) {
    let lang = kit.lang();
    let (text, colour) = match (turn.end.as_ref().map(|end| (end.outcome, &end.reason)), state) {
        (Some((Outcome::Completed, _)), _) => return ui.add_space(4.0),
        (Some((Outcome::Cancelled, _)), _) => (tr!(lang, "desk-stopped"), theme::QUIET),
        (Some((Outcome::Failed, reason)), _) => (tr!(lang, "desk-failed", reason = reason), theme::RED),
        (None, Some(State::NeedsYou)) => (tr!(lang, "desk-answer-in-dsh"), theme::GOLD),
        (None, Some(State::Working)) => (tr!(lang, "desk-working"), theme::MINT),
        (Some((Outcome::Lost, _)) | None, _) => (tr!(lang, "desk-unfinished"), theme::QUIET),
    };
    ui.add_space(6.0);
    let row = paint::row(ui, 22.0);
    let words = paint::line(ui, row, Align2::LEFT_CENTER, &text, theme::bold(13.0), colour);
    for dot in (0..3).filter(|_| turn.end.is_none() && state == Some(State::Working)) {
        let lift = (time * 5.0 - dot as f32 * 0.9).sin().max(0.0) * 4.0;
        ui.painter().circle_filled(
            pos2(words.right() + 11.0 + 9.0 * dot as f32, row.center().y + 2.0 - lift),
            2.5,
            colour,
        );
    }
}

fn command(ui: &mut Ui, command: &CommandRun, blocks: &[Block]) {
    ui.add_space(10.0);
    let colour = if command.failed { theme::RED } else { theme::QUIET };
    card(colour).fill(theme::INK.gamma_multiply(0.7)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let line = format!("{}{}", if command.failed { "✗ " } else { "" }, inert_line(&command.line));
        ui.add(Label::new(RichText::new(line).font(FontId::monospace(12.5)).color(colour)).truncate());
        blocks.iter().for_each(|block| markdown::block(ui, block));
    });
}

fn route_card(kit: &mut Kit, ui: &mut Ui, route: &Route) {
    ui.add_space(12.0);
    let (lang, colour) = (kit.lang(), route_bar::colour(route));
    card(colour).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            let picture = ui.allocate_space(vec2(36.0, 36.0)).1;
            kit.portrait(ui, emblem("auto"), picture, Color32::WHITE);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                paint::prose(ui, route.headline().in_lang(lang), theme::bold(14.0), colour);
                paint::quiet(ui, route.why(lang));
            });
        });
    });
}

pub(super) fn guidance_dialog(mut kit: Kit, mut desk: ResMut<Desk>) {
    let Some(Dialog::Guidance(turn, texts)) = &desk.dialog else { return };
    let (lang, height, mut closed) = (kit.lang(), kit.viewport.content().height() - 170.0, false);
    let left = kit.dialog("desk-guidance", 640.0, |kit, ui| {
        paint::heading(ui, tr!(lang, "desk-guidance-title", turn = turn));
        paint::quiet(ui, tr!(lang, "desk-guidance-about"));
        kit.scroll(ui, "desk-guidance", height, |_, ui| texts.iter().for_each(|text| markdown::code(ui, text)));
        closed = kit.buttons(ui, &[("close", tr!(lang, "close"), Tone::Plain)]).is_some();
    });
    desk.dialog.take_if(|_| left || closed);
}
