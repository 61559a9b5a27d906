//! A ladder's matches, each a press away from being watched.

use bevy_egui::egui::{Align2, CursorIcon, Rect, Sense, Ui, vec2};

use super::{Shown, name};
use crate::app::theme;
use crate::app::ui::{Kit, Spot, even_list, paint};
use crate::chess::Side;
use crate::hub::{Command, LadderState, ReplayOrder};
use crate::tr;

pub(super) fn draw(kit: &mut Kit, ui: &mut Ui, shown: &Shown) {
    let (lang, top) = (kit.lang(), paint::row(ui, 24.0).shrink2(vec2(6.0, 0.0)));
    let (title, about) = match shown.only {
        Some(only) => (
            tr!(lang, "ladder-matches-of", player = name(&shown.report.ladder.plan.players[only], lang)),
            tr!(lang, "ladder-matches-all"),
        ),
        None => (tr!(lang, "records-matches"), tr!(lang, "ladder-matches-about")),
    };
    let taken = paint::line(ui, top, Align2::RIGHT_CENTER, &about, theme::regular(12.0), theme::QUIET);
    paint::line(ui, top.with_max_x(taken.left() - 8.0), Align2::LEFT_CENTER, &title, theme::bold(17.0), theme::TEXT);
    if shown.fixtures.is_empty() {
        let row = paint::row(ui, 60.0);
        paint::panel(ui, row);
        paint::line(
            ui,
            row,
            Align2::CENTER_CENTER,
            &tr!(lang, "ladder-no-matches"),
            theme::regular(14.0),
            theme::QUIET,
        );
    }
    even_list(ui, shown.fixtures.len(), 36.0, |ui, index, rect| row(kit, ui, shown, shown.fixtures[index], rect));
}

fn row(kit: &mut Kit, ui: &Ui, Shown { report, .. }: &Shown, index: usize, rect: Rect) {
    let (Some(game), plan) = (report.ladder.games[index], &report.ladder.plan) else { return };
    let (lang, fixture, hit) = (kit.lang(), plan.fixture(index), kit.spot(ui, Spot("game", index), rect, Sense::CLICK));
    let is_live = game.ending.is_none() && !matches!(report.state, LadderState::Stopped(_));
    let fill = theme::panel().fill.blend(theme::TEXT.gamma_multiply(0.07 * hit.glow));
    paint::plate(ui, rect, 10.0, fill, if is_live { theme::MINT.gamma_multiply(0.7) } else { theme::RIM });
    let part = |from: f32, to: f32| paint::part(rect.shrink2(vec2(14.0, 4.0)), from, to);
    let detail = tr!(lang, "ladder-game", id = game.id, seed = fixture.seed);
    paint::line(ui, part(0.0, 0.21), Align2::LEFT_CENTER, &detail, theme::regular(12.0), theme::QUIET);
    let winner = game.ending.and_then(|ending| ending.winner);
    for (side, place, align) in
        [(Side::Blue, part(0.22, 0.44), Align2::RIGHT_CENTER), (Side::Red, part(0.56, 0.78), Align2::LEFT_CENTER)]
    {
        let (font, strength) =
            if winner == Some(side.other()) { (theme::regular(14.0), 0.75) } else { (theme::bold(14.0), 1.0) };
        paint::line(
            ui,
            place,
            align,
            &name(plan.player(fixture, side), lang),
            font,
            theme::side(side).gamma_multiply(strength),
        );
    }
    let score = format!("{} : {}", game.hp.blue.max(0), game.hp.red.max(0));
    paint::line(ui, part(0.45, 0.55), Align2::CENTER_CENTER, &score, theme::bold(14.0), theme::TEXT);
    let (state, colour) = match (game.ending, winner) {
        (None, _) if is_live => (tr!(lang, "ladder-game-live", round = game.rounds + 1), theme::MINT),
        (None, _) => (tr!(lang, "ladder-game-stopped", round = game.rounds + 1), theme::GOLD),
        (Some(_), None) => (tr!(lang, "result-draw"), theme::TEXT),
        (Some(_), Some(side)) => (tr!(lang, "result-wins", side = side.label().in_lang(lang)), theme::side(side)),
    };
    paint::line(ui, part(0.79, 1.0), Align2::RIGHT_CENTER, &state, theme::bold(13.0), colour);
    hit.response.on_hover_cursor(CursorIcon::PointingHand);
    if hit.activated {
        kit.bridge.send(Command::Replay(ReplayOrder::Open(game.id)));
    }
}
