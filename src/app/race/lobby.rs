//! Between games: the last result, what brings the next race, and training.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Align2, Color32, CursorIcon, Rect, Sense, Ui, vec2};

use super::views::{Listed, emblem_of};
use super::{Play, Racing, cover};
use crate::app::audio::Sound;
use crate::app::bridge::Agent;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::games::{self, CATALOGUE, Entry, Level};
use crate::race::{Outcome, Record};
use crate::text::{Message, clock};
use crate::{msg, tr};

const PER_ROW: usize = 3;

pub fn headline(outcome: Outcome) -> (Message, Color32) {
    match outcome {
        Outcome::Won => (msg!("verdict-won"), theme::GOLD),
        Outcome::Lost => (msg!("verdict-lost"), theme::RED),
        Outcome::Quit => (msg!("verdict-quit"), theme::RED),
        Outcome::Void => (msg!("verdict-void"), theme::QUIET),
    }
}

/// What was raced, as far as it may be shown.
pub fn subject(excerpt: &str, project: &str) -> String {
    [project, excerpt].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

pub(super) fn draw(mut kit: Kit, mut racing: ResMut<Racing>, agent: Res<Agent>) {
    let column = kit.viewport.column(960.0);
    let (mut ui, lang) = (kit.region("lobby", column), kit.lang());
    kit.focus.prefer(if racing.shelf.is_empty() { "train" } else { "take-up" });
    kit.scroll(&mut ui, "lobby", column.height(), |kit, ui| {
        let top: Vec<_> = paint::columns(paint::row(ui, 124.0), 2, 10.0).collect();
        top.iter().for_each(|&rect| paint::panel(ui, rect));
        let mut about = kit.region("lobby-about", top[0].shrink(14.0));
        about.set_clip_rect(ui.clip_rect());
        paint::heading(&mut about, tr!(lang, "lobby-title"));
        let race = &kit.prefs.settings.race;
        paint::quiet(
            &mut about,
            match race.is_snoozed(crate::clock::now_ms()) {
                _ if agent.status.instances == 0 => tr!(lang, "lobby-no-dsh"),
                _ if !race.offers => tr!(lang, "lobby-offers-off"),
                true => tr!(lang, "lobby-snoozed"),
                false => tr!(lang, "lobby-waiting"),
            },
        );
        match &racing.view.last {
            Some(last) => last_result(kit, ui, &last.record, top[1].shrink(14.0)),
            None => {
                paint::line(
                    ui,
                    top[1],
                    Align2::CENTER_CENTER,
                    &tr!(lang, "lobby-no-result"),
                    theme::regular(14.0),
                    theme::QUIET,
                );
            }
        }

        ui.add_space(4.0);
        let row = paint::row(ui, 36.0);
        let (title, levels) = row.split_left_right_at_x(row.right() - 380.0);
        paint::line(
            ui,
            title.shrink(4.0),
            Align2::LEFT_CENTER,
            &tr!(lang, "lobby-training"),
            theme::bold(18.0),
            theme::TEXT,
        );
        let options = Level::ALL.map(|level| (level, level.label().in_lang(lang)));
        racing.level = kit.choice(ui, "level", levels, &options, &racing.level).unwrap_or(racing.level);
        if !racing.shelf.is_empty() {
            let mut taken = None;
            for (index, (play, rect)) in
                racing.shelf.iter().zip(paint::columns(paint::row(ui, 40.0), racing.shelf.len(), 8.0)).enumerate()
            {
                let (game, level) = (games::title(play.game.id).in_lang(lang), play.level.label().in_lang(lang));
                let label = tr!(lang, "lobby-take-up", game = game, level = level);
                if kit.button_at(ui, Spot("take-up", index), rect, &label, Tone::Tinted(theme::GOLD)) {
                    taken = Some(index);
                }
            }
            racing.play = taken.map(|index| racing.shelf.remove(index));
        }
        let height = ((column.height() - 250.0) / 2.0).clamp(120.0, 190.0);
        for (line, entries) in CATALOGUE.chunks(PER_ROW).enumerate() {
            for (index, (entry, rect)) in
                entries.iter().zip(paint::columns(paint::row(ui, height), PER_ROW, 8.0)).enumerate()
            {
                let level = entry.clamp(racing.level);
                if game_card(kit, ui, line * PER_ROW + index, entry, level, rect) {
                    racing.play = Listed::find(entry.id).map(|game| Play::deal(game, level, rand::random(), None));
                    kit.sound(Sound::Click);
                }
            }
        }
    });
}

fn last_result(kit: &mut Kit, ui: &Ui, record: &Record, rect: Rect) {
    let (lang, (title, colour)) = (kit.lang(), headline(record.outcome));
    let (picture, words) = rect.split_left_right_at_x(rect.left() + 92.0);
    kit.portrait(ui, emblem_of(&record.game), picture.shrink(6.0), Color32::WHITE);
    let line = |index: f32| Rect::from_min_size(words.min + vec2(4.0, index * 24.0), vec2(words.width() - 4.0, 24.0));
    let played =
        [games::title(&record.game).in_lang(lang), record.level.label().in_lang(lang), clock(record.millis / 1000)];
    paint::line(ui, line(0.0), Align2::LEFT_CENTER, &tr!(lang, "lobby-last"), theme::regular(12.0), theme::QUIET);
    paint::line(ui, line(1.0), Align2::LEFT_CENTER, &title.in_lang(lang), theme::bold(18.0), colour);
    paint::line(ui, line(2.0), Align2::LEFT_CENTER, &played.join(" · "), theme::regular(14.0), theme::TEXT);
    paint::line(
        ui,
        line(3.0),
        Align2::LEFT_CENTER,
        &subject(&record.excerpt, &record.project),
        theme::regular(12.0),
        theme::QUIET,
    );
}

fn game_card(kit: &mut Kit, ui: &Ui, index: usize, entry: &Entry, level: Level, rect: Rect) -> bool {
    let (lang, hit) = (kit.lang(), kit.spot(ui, Spot("train", index), rect, Sense::CLICK));
    paint::plate(
        ui,
        rect,
        14.0,
        theme::panel().fill.blend(theme::BLUE.gamma_multiply(0.14 * hit.glow)),
        theme::RIM.lerp_to_gamma(theme::BLUE, hit.glow),
    );
    let (picture, words) = rect.shrink(10.0).split_top_bottom_at_y(rect.bottom() - 54.0);
    let side = picture.height().min(96.0).min(picture.width() / 2.0);
    let square = |x: f32, side: f32| Rect::from_center_size(picture.center() + vec2(x, 0.0), vec2(side, side));
    Listed::find(entry.id).into_iter().for_each(|game| cover::draw(ui, game.cover, square(0.44 * side, side)));
    kit.portrait(ui, emblem_of(entry.id), square(-0.5 * side, side - 6.0 + 10.0 * hit.glow), Color32::WHITE);
    let (name, goal) = words.split_top_bottom_at_fraction(0.55);
    paint::line(ui, name, Align2::CENTER_CENTER, &games::title(entry.id).in_lang(lang), theme::bold(17.0), theme::TEXT);
    paint::line(
        ui,
        goal,
        Align2::CENTER_CENTER,
        &(entry.goal)(level).in_lang(lang),
        theme::regular(12.0),
        theme::QUIET,
    );
    hit.response.on_hover_cursor(CursorIcon::PointingHand);
    hit.activated
}
