//! The Records tab: finished matches, and those that can be taken up again.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Color32, CursorIcon, Rect, Sense, Ui, vec2};

use super::arena::{Arena, emblem};
use super::bridge::Records;
use super::ui::{Kit, Spot, Tone, UiSystems, paint};
use super::{Tab, theme};
use crate::chess::{Player, Side};
use crate::hub::{Command, RecordBook};
use crate::store::{MatchId, MatchSummary};
use crate::tr;

const ROW: f32 = 54.0;
const GAP: f32 = 6.0;

#[derive(Resource, Default)]
struct Discarding(Option<MatchId>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Discarding>();
    app.add_systems(OnEnter(Tab::Records), |bridge: Res<super::bridge::Bridge>| bridge.send(Command::ListRecords));
    let systems = (draw.in_set(UiSystems::Screen), confirm_discard.in_set(UiSystems::Dialog));
    app.add_systems(EguiPrimaryContextPass, systems.run_if(in_state(Tab::Records)));
}

fn draw(
    mut kit: Kit,
    records: Res<Records>,
    mut arena: ResMut<Arena>,
    mut tab: ResMut<NextState<Tab>>,
    mut discarding: ResMut<Discarding>,
    mut score: Local<(usize, usize)>,
) {
    let column = kit.viewport.column(980.0);
    let (mut ui, lang) = (kit.region("records", column), kit.lang());
    let Some(book) = &records.0 else {
        paint::line(
            &ui,
            column,
            Align2::CENTER_CENTER,
            &tr!(lang, "records-loading"),
            theme::regular(16.0),
            theme::QUIET,
        );
        return;
    };
    let count = book.unfinished.len() + book.finished.len();
    if count == 0 {
        let mut pressed = None;
        kit.card("no-records", column.center(), 380.0, |kit, ui| {
            let picture = paint::row(ui, 96.0);
            kit.portrait(ui, "hermit_crab", picture, Color32::WHITE);
            ui.vertical_centered(|ui| paint::prose(ui, tr!(lang, "records-none"), theme::bold(16.0), theme::TEXT));
            pressed = kit.buttons(ui, &[("first-match", tr!(lang, "new-match"), Tone::Primary)]);
        });
        if pressed.is_some() {
            tab.set(Tab::Arena);
        }
        return;
    }
    if records.is_changed() {
        *score = own_score(book);
    }
    let top = paint::row(&mut ui, 36.0).shrink2(vec2(4.0, 0.0));
    paint::line(&ui, top, Align2::LEFT_CENTER, &tr!(lang, "records-title"), theme::bold(22.0), theme::TEXT);
    let totals = tr!(
        lang,
        "records-totals",
        finished = paint::grouped(book.finished.len() as u64),
        won = score.0,
        played = score.1
    );
    paint::line(&ui, top, Align2::RIGHT_CENTER, &totals, theme::regular(14.0), theme::TEXT);
    kit.focus.prefer("record");
    kit.scroll(&mut ui, "records", column.height() - 44.0, |kit, ui| {
        let list = paint::row(ui, count as f32 * (ROW + GAP));
        // One row more at each end, for the focus to move on to.
        let index_at = |y: f32| ((y - list.top()) / (ROW + GAP)) as usize;
        for index in index_at(ui.clip_rect().top()).saturating_sub(1)..count.min(index_at(ui.clip_rect().bottom()) + 2)
        {
            let entry = book.unfinished.get(index).unwrap_or_else(|| &book.finished[index - book.unfinished.len()]);
            let rect =
                Rect::from_min_size(list.min + vec2(0.0, index as f32 * (ROW + GAP)), vec2(list.width() - 8.0, ROW));
            let (mut main, end) = rect.split_left_right_at_x(rect.right() - 96.0);
            if entry.summary.ending.is_some() {
                main = rect;
            } else if kit.button_at(
                ui,
                Spot("discard", index),
                end.with_min_x(end.left() + GAP).shrink2(vec2(0.0, 9.0)),
                &tr!(lang, "records-discard"),
                Tone::Plain,
            ) {
                discarding.0 = Some(entry.id);
            }
            if row(kit, ui, index, entry, main, rect.width() - 96.0) {
                kit.bridge.send(Command::OpenMatch(entry.id));
                arena.setting_up = false;
                tab.set(Tab::Arena);
            }
        }
    });
}

/// The finished matches that a person won, and that one played in.
fn own_score(book: &RecordBook) -> (usize, usize) {
    let own = book.finished.iter().filter_map(|MatchSummary { summary, .. }| {
        let side = Side::BOTH.into_iter().find(|&side| summary.players[side] == Player::Person)?;
        Some(summary.ending?.winner == Some(side))
    });
    own.fold((0, 0), |(won, played), win| (won + usize::from(win), played + 1))
}

/// `width` is what every row has for its columns, so that they line up.
fn row(
    kit: &mut Kit,
    ui: &Ui,
    index: usize,
    MatchSummary { id, at, summary }: &MatchSummary,
    rect: Rect,
    width: f32,
) -> bool {
    let (lang, hit) = (kit.lang(), kit.spot(ui, Spot("record", index), rect, Sense::CLICK));
    paint::plate(
        ui,
        rect,
        theme::RADIUS,
        theme::panel().fill.blend(theme::TEXT.gamma_multiply(0.07 * hit.glow)),
        theme::RIM,
    );
    let column = |from: f32, to: f32| {
        Rect::from_x_y_ranges(rect.left() + width * from..=rect.left() + width * to, rect.y_range().shrink(8.0))
    };
    let two_lines = |place: Rect, first: &str, colour, second: &str| {
        let (top, bottom) = place.split_top_bottom_at_fraction(0.55);
        paint::line(ui, top, Align2::LEFT_CENTER, first, theme::bold(14.0), colour);
        paint::line(ui, bottom, Align2::LEFT_CENTER, second, theme::regular(12.0), theme::QUIET);
    };
    let winner = summary.ending.and_then(|ending| ending.winner);
    let when = jiff::tz::TimeZone::system().to_datetime(*at).strftime("%F %R");
    let detail = tr!(lang, "records-detail", id = id, when = when, rounds = summary.rounds);
    two_lines(column(0.02, 0.33), &summary.verdict(lang), winner.map_or(theme::GOLD, theme::side), &detail);
    for (side, place) in [(Side::Blue, column(0.34, 0.66)), (Side::Red, column(0.67, 0.99))] {
        let (picture, words) = place.split_left_right_at_x(place.left() + 44.0);
        kit.portrait(
            ui,
            emblem(&summary.players[side]),
            picture,
            Color32::WHITE.gamma_multiply(if winner == Some(side.other()) { 0.5 } else { 1.0 }),
        );
        let tokens = Some(summary.spent[side].tokens)
            .filter(|&tokens| tokens > 0)
            .map(|tokens| tr!(lang, "tokens", count = paint::grouped(tokens)));
        let facts: Vec<_> = [tr!(lang, "records-hp", hp = summary.hp[side])]
            .into_iter()
            .chain(tokens)
            .chain(summary.efforts[side].clone())
            .collect();
        two_lines(words, &summary.players[side].title(lang), theme::side(side), &facts.join(" · "));
    }
    hit.response.on_hover_cursor(CursorIcon::PointingHand);
    hit.activated
}

fn confirm_discard(mut kit: Kit, mut discarding: ResMut<Discarding>) {
    let (Some(id), lang) = (discarding.0, kit.lang()) else { return };
    if let Some(sure) = kit.confirm(
        tr!(lang, "records-discard-ask", id = id),
        tr!(lang, "records-discard-text"),
        tr!(lang, "records-discard"),
    ) {
        discarding.0 = None;
        if sure {
            kit.bridge.send(Command::DiscardMatch(id));
        }
    }
}
