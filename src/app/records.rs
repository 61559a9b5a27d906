//! The Records tab: matches, finished or to be taken up again, races and ladders.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Color32, CursorIcon, Rect, Sense, Ui, vec2};

use super::arena::{Arena, emblem, headline};
use super::bridge::{Bridge, Records};
use super::ladder::{self, Ladders, View};
use super::race::{Ledger, draw_book};
use super::replay::Replays;
use super::ui::{Kit, Spot, Tone, UiSystems, even_list, paint};
use super::{Tab, theme};
use crate::chess::{Player, Side, Summary};
use crate::hub::{Command, LadderOrder, RecordBook, ReplayOrder};
use crate::store::{MatchId, MatchSummary};
use crate::text::grouped;
use crate::tr;

#[derive(Resource, Default)]
pub struct Page {
    pub part: Part,
    discarding: Option<MatchId>,
    /// Of the finished matches that a person played, those won and all.
    score: (usize, usize),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Part {
    #[default]
    Matches,
    Races,
    Ladders,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Page>().add_systems(OnEnter(Tab::Records), ask);
    let systems = (draw.in_set(UiSystems::Screen), confirm_discard.in_set(UiSystems::Dialog));
    app.add_systems(EguiPrimaryContextPass, systems.run_if(in_state(Tab::Records)).run_if(shows_book));
}

/// A replay or a ladder takes the whole tab.
fn shows_book(arena: Res<Arena>, ladders: Res<Ladders>) -> bool {
    !arena.shows_replay() && ladders.showing == View::List
}

fn ask(bridge: Res<Bridge>, ledger: Res<Ledger>) {
    bridge.send(Command::ListRecords);
    bridge.send(Command::Ladder(LadderOrder::List));
    bridge.send(Command::ListRaces(ledger.filter.clone()));
}

fn draw(
    mut kit: Kit,
    records: Res<Records>,
    mut ledger: ResMut<Ledger>,
    mut arena: ResMut<Arena>,
    mut tab: ResMut<NextState<Tab>>,
    mut page: ResMut<Page>,
    mut ladders: ResMut<Ladders>,
    mut replays: ResMut<Replays>,
) {
    let (mut ui, lang) = (kit.region("records", kit.viewport.column(980.0)), kit.lang());
    let top = paint::row(&mut ui, 36.0).shrink2(vec2(3.0, 0.0));
    let parts = [
        (Part::Matches, tr!(lang, "records-matches")),
        (Part::Races, tr!(lang, "records-races")),
        (Part::Ladders, tr!(lang, "records-ladders")),
    ];
    let tabs = top.with_max_x(top.left() + 320.0);
    page.part = kit.choice(&ui, "book", tabs, &parts, &page.part).unwrap_or(page.part);
    kit.focus.prefer(Spot("book", page.part as usize));
    if let Some(book) = records.0.as_ref().filter(|_| records.is_changed()) {
        page.score = own_score(book);
    }
    let corner = top.with_min_x(top.right() - 150.0);
    match page.part {
        Part::Races => return draw_book(&mut kit, &mut ui, &mut ledger),
        Part::Ladders => return ladder::draw_list(&mut kit, &mut ui, corner, &mut ladders),
        Part::Matches => {}
    }
    if kit.button_at(&ui, "open-replay", corner, &tr!(lang, "replay-open-button"), Tone::Plain) {
        replays.path = Some(String::new());
    }
    let Some(book) = &records.0 else { return paint::quiet(&mut ui, tr!(lang, "records-loading")) };
    let (count, height) = (book.unfinished.len() + book.finished.len(), ui.available_height());
    if count == 0 {
        return empty(&mut kit, &mut ui, "hermit_crab", tr!(lang, "records-no-matches"));
    }
    let (finished, (won, played)) = (grouped(book.finished.len() as u64), page.score);
    let totals =
        tr!(lang, "records-totals", finished = finished, won = grouped(won as u64), played = grouped(played as u64));
    let between = top.with_min_x(tabs.right() + 12.0).with_max_x(corner.left() - 12.0);
    paint::line(&ui, between, Align2::RIGHT_CENTER, &totals, theme::regular(14.0), theme::TEXT);
    kit.scroll(&mut ui, "records", height, |kit, ui| {
        even_list(ui, count, 54.0, |ui, index, rect| {
            let entry = book.unfinished.get(index).unwrap_or_else(|| &book.finished[index - book.unfinished.len()]);
            let (unfinished, (main, end)) =
                (entry.summary.ending.is_none(), rect.split_left_right_at_x(rect.right() - 96.0));
            let button = end.with_min_x(end.left() + 6.0).shrink2(vec2(0.0, 9.0));
            if unfinished
                && kit.button_at(ui, Spot("discard", index), button, &tr!(lang, "records-discard"), Tone::Plain)
            {
                page.discarding = Some(entry.id);
            }
            let is_pressed = row(kit, ui, index, entry, if unfinished { main } else { rect }, main.width());
            if is_pressed && !unfinished {
                kit.bridge.send(Command::Replay(ReplayOrder::Open(entry.id)));
            } else if is_pressed {
                kit.bridge.send(Command::OpenMatch(entry.id));
                arena.setting_up = false;
                tab.set(Tab::Arena);
            }
        });
    });
}

/// A page with nothing on it yet, and what to do about that.
pub fn empty(kit: &mut Kit, ui: &mut Ui, creature: &str, text: String) {
    ui.add_space(ui.available_height() * 0.25);
    let picture = paint::row(ui, 104.0);
    kit.portrait(ui, creature, picture, Color32::WHITE);
    ui.vertical_centered(|ui| paint::prose(ui, text, theme::bold(16.0), theme::TEXT));
}

fn person(summary: &Summary) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| summary.players[side] == Player::Person)
}

/// The finished matches that a person won, and that one played in.
fn own_score(book: &RecordBook) -> (usize, usize) {
    let own = book
        .finished
        .iter()
        .filter_map(|MatchSummary { summary, .. }| Some(summary.ending?.winner == Some(person(summary)?)));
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
    paint::row_plate(ui, rect, hit.glow);
    let column = |from: f32, to: f32| {
        Rect::from_x_y_ranges(rect.left() + width * from..=rect.left() + width * to, rect.y_range().shrink(8.0))
    };
    let winner = summary.ending.and_then(|ending| ending.winner);
    let when = paint::local_time(at.as_millisecond(), "%F %R");
    let detail = tr!(lang, "records-detail", id = id, when = when, rounds = summary.rounds);
    let (verdict, colour) = match person(summary).filter(|_| summary.ending.is_some()) {
        Some(side) => headline(lang, Some(side), winner),
        None => (summary.verdict(lang), winner.map_or(theme::TEXT, theme::side)),
    };
    paint::two_lines(ui, column(0.02, 0.33), &verdict, colour, &detail);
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
            .map(|tokens| tr!(lang, "tokens", count = grouped(tokens)));
        let facts: Vec<_> = [tr!(lang, "records-hp", hp = summary.hp[side].max(0))]
            .into_iter()
            .chain((summary.coached && summary.players[side] == Player::Person).then(|| tr!(lang, "records-coached")))
            .chain(tokens)
            .chain(summary.efforts[side].clone())
            .collect();
        paint::two_lines(ui, words, &summary.players[side].title(lang), theme::side(side), &facts.join(" · "));
    }
    hit.response.on_hover_cursor(CursorIcon::PointingHand);
    hit.activated
}

fn confirm_discard(mut kit: Kit, mut page: ResMut<Page>) {
    let (Some(id), lang) = (page.discarding, kit.lang()) else { return };
    if let Some(sure) = kit.confirm(
        tr!(lang, "records-discard-ask", id = id),
        tr!(lang, "records-discard-text"),
        tr!(lang, "records-discard"),
    ) {
        page.discarding = None;
        if sure {
            kit.bridge.send(Command::DiscardMatch(id));
        }
    }
}
