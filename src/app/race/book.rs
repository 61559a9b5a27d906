//! The races of the record book: tallies, a plot, bests, filters and the list.

use std::sync::Arc;

use bevy::prelude::{ResMut, Resource};
use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Ui, vec2};

use super::lobby::{headline, subject};
use super::views::emblem_of;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, even_list, paint};
use crate::games::{self, CATALOGUE, Level};
use crate::hub::Command;
use crate::race::{Book, Filter, Format, Outcome, Record};
use crate::text::{Lang, clock, grouped};
use crate::tr;

#[derive(Resource, Default)]
pub struct Ledger {
    pub book: Option<Arc<Book>>,
    pub filter: Filter,
    clearing: bool,
}

pub fn draw(kit: &mut Kit, ui: &mut Ui, ledger: &mut Ledger) {
    let lang = kit.lang();
    let Some(book) = ledger.book.clone() else { return paint::quiet(ui, tr!(lang, "records-loading")) };
    if book.total == 0 {
        return crate::app::records::empty(kit, ui, "pufferfish", tr!(lang, "book-none"));
    }
    let (before, height) = (ledger.filter.clone(), ui.available_height());
    kit.scroll(ui, "races", height, |kit, ui| {
        let top = paint::row(ui, 132.0);
        let (left, right) = top.split_left_right_at_fraction(0.46);
        tallies(ui, lang, &book, left.with_max_x(left.right() - 8.0));
        plot(ui, lang, &book, right);
        if !book.bests.is_empty() {
            ui.horizontal_wrapped(|ui| {
                paint::quiet(ui, tr!(lang, "book-bests"));
                for (game, level, millis) in &book.bests {
                    let text = format!(
                        "{} · {} · {}",
                        games::title(game).in_lang(lang),
                        level.label().in_lang(lang),
                        clock(millis / 1000)
                    );
                    paint::chip(ui, &text, theme::GOLD);
                }
            });
        }
        controls(kit, ui, ledger);
        if book.rows.is_empty() {
            paint::quiet(ui, tr!(lang, "book-no-match"));
        }
        even_list(ui, book.rows.len(), 54.0, |ui, index, rect| row(kit, ui, index, &book.rows[index].1, rect));
    });
    if ledger.filter != before {
        kit.bridge.send(Command::ListRaces(ledger.filter.clone()));
    }
}

fn tallies(ui: &Ui, lang: Lang, book: &Book, rect: Rect) {
    paint::panel(ui, rect);
    let rate =
        (book.wins * 100).checked_div(book.wins + book.losses).map_or("–".into(), |percent| format!("{percent}%"));
    let count = |count: usize| grouped(count as u64);
    let upper = [
        (count(book.wins), tr!(lang, "book-wins"), theme::GOLD),
        (count(book.losses), tr!(lang, "book-losses"), theme::RED),
        (count(book.voids), tr!(lang, "book-voids"), theme::QUIET),
    ];
    let lower = [
        (rate, tr!(lang, "book-rate"), theme::TEXT),
        (format!("{:+}", book.streak), tr!(lang, "book-streak"), theme::TEXT),
        (book.best_streak.to_string(), tr!(lang, "book-best-streak"), theme::TEXT),
    ];
    let (top, bottom) = rect.shrink(10.0).split_top_bottom_at_fraction(0.5);
    for (figures, row) in [(upper, top), (lower, bottom)] {
        for ((value, name, colour), place) in figures.into_iter().zip(paint::columns(row, 3, 4.0)) {
            let (above, below) = place.split_top_bottom_at_fraction(0.6);
            paint::line(ui, above, Align2::CENTER_CENTER, &value, theme::bold(24.0), colour);
            paint::line(ui, below, Align2::CENTER_TOP, &name, theme::regular(12.0), theme::QUIET);
        }
    }
}

/// Wins above the line and losses below it, over time.
fn plot(ui: &Ui, lang: Lang, book: &Book, rect: Rect) {
    paint::panel(ui, rect);
    let inner = rect.shrink2(vec2(14.0, 8.0));
    let (bars, caption) = inner.split_top_bottom_at_y(inner.bottom() - 18.0);
    let tallest = book.plot.iter().map(|point| point.wins.max(point.losses)).max().unwrap_or(0).max(1) as f32;
    let axis = bars.center().y;
    ui.painter().hline(bars.x_range(), axis, egui::Stroke::new(1.0, theme::RIM));
    for (point, place) in book.plot.iter().zip(paint::columns(bars, book.plot.len().max(1), 1.5)) {
        let across = place.x_range().shrink((place.width() - 22.0).max(0.0) / 2.0);
        let reach = |count: u32| count as f32 / tallest * (bars.height() / 2.0 - 3.0);
        ui.painter().rect_filled(Rect::from_x_y_ranges(across, axis - reach(point.wins)..=axis), 2.0, theme::GOLD);
        ui.painter().rect_filled(Rect::from_x_y_ranges(across, axis..=axis + reach(point.losses)), 2.0, theme::RED);
    }
    paint::line(ui, caption, Align2::CENTER_CENTER, &tr!(lang, "book-plot"), theme::regular(11.0), theme::QUIET);
    for (point, align) in [(book.plot.first(), Align2::LEFT_CENTER), (book.plot.last(), Align2::RIGHT_CENTER)] {
        let day = point.map(|point| paint::local_time(point.at_ms as i64, "%F")).unwrap_or_default();
        paint::line(ui, caption, align, &day, theme::regular(11.0), theme::QUIET);
    }
}

/// The choice after `current`, with none at each end of the round.
fn next_of<T: PartialEq>(current: Option<T>, all: impl IntoIterator<Item = T>) -> Option<T> {
    let mut all = all.into_iter();
    if let Some(current) = current {
        all.find(|item| *item == current);
    }
    all.next()
}

fn controls(kit: &mut Kit, ui: &mut Ui, ledger: &mut Ledger) {
    let (lang, filter) = (kit.lang(), &mut ledger.filter);
    let places: Vec<_> = paint::columns(paint::row(ui, 32.0), 7, 6.0).collect();
    let labels = [
        (filter.game.as_deref().map(games::title), tr!(lang, "book-all-games")),
        (filter.level.map(Level::label), tr!(lang, "book-all-levels")),
        (filter.outcome.map(Outcome::label), tr!(lang, "book-all-outcomes")),
    ];
    for (index, (chosen, all)) in labels.into_iter().enumerate() {
        let tone = if chosen.is_some() { Tone::Tinted(theme::BLUE) } else { Tone::Plain };
        if kit.button_at(
            ui,
            Spot("filter", index),
            places[index],
            &chosen.map_or(all, |label| label.in_lang(lang)),
            tone,
        ) {
            match index {
                0 => filter.game = next_of(filter.game.take(), CATALOGUE.iter().map(|entry| entry.id.to_owned())),
                1 => filter.level = next_of(filter.level, Level::ALL),
                _ => filter.outcome = next_of(filter.outcome, Outcome::ALL),
            }
        }
    }
    kit.text_field(ui, "search", places[3], &mut filter.text, &tr!(lang, "book-search"), 200);
    for (index, format, name) in [(4, Format::Csv, "CSV"), (5, Format::Json, "JSON")] {
        if kit.button_at(
            ui,
            Spot("export", index),
            places[index],
            &tr!(lang, "book-export", format = name),
            Tone::Plain,
        ) {
            kit.bridge.send(Command::ExportRaces(filter.clone(), format));
        }
    }
    ledger.clearing |= kit.button_at(ui, "clear", places[6], &tr!(lang, "book-clear"), Tone::Tinted(theme::RED));
}

fn row(kit: &mut Kit, ui: &Ui, index: usize, record: &Record, rect: Rect) {
    let (lang, (title, colour)) = (kit.lang(), headline(record.outcome));
    kit.spot(ui, Spot("race", index), rect, Sense::HOVER);
    paint::plate(ui, rect, theme::RADIUS, theme::panel().fill, theme::RIM);
    let inner = rect.shrink2(vec2(10.0, 8.0));
    let (picture, words) = inner.split_left_right_at_x(inner.left() + 48.0);
    kit.portrait(ui, emblem_of(&record.game), picture, Color32::WHITE);
    let part = |from: f32, to: f32| {
        Rect::from_x_y_ranges(words.lerp_inside([from, 0.0]).x..=words.lerp_inside([to, 0.0]).x, words.y_range())
    };
    let when = paint::local_time(record.started_ms as i64, "%F %R");
    paint::two_lines(
        ui,
        part(0.0, 0.25),
        &title.in_lang(lang),
        colour,
        &format!("{when} · {}", clock(record.millis / 1000)),
    );
    let facts: Vec<_> = record
        .facts
        .iter()
        .map(|(name, value)| format!("{} {}", games::fact_label(name).in_lang(lang), grouped(*value)))
        .collect();
    let game = format!("{} · {}", games::title(&record.game).in_lang(lang), record.level.label().in_lang(lang));
    paint::two_lines(ui, part(0.26, 0.6), &game, theme::TEXT, &facts.join(" · "));
    let task = subject(&record.excerpt, &record.project);
    paint::line(ui, part(0.61, 1.0), Align2::LEFT_CENTER, &task, theme::regular(13.0), theme::QUIET);
}

pub(super) fn confirm_clear(mut kit: Kit, mut ledger: ResMut<Ledger>) {
    let lang = kit.lang();
    if ledger.clearing
        && let Some(sure) =
            kit.confirm(tr!(lang, "book-clear-ask"), tr!(lang, "book-clear-text"), tr!(lang, "book-clear"))
    {
        ledger.clearing = false;
        if sure {
            ledger.filter = Filter::default();
            kit.bridge.send(Command::ClearRaces);
        }
    }
}
