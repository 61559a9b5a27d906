//! Odds on screen: the gauge over the field, the plot by round, and luck in words.

use bevy_egui::egui::{Align2, Color32, Id, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::layout::Layout;
use super::{Oracle, Sitting, coach};
use crate::app::theme;
use crate::app::ui::{Kit, paint};
use crate::chess::odds::{Luck, Odds, Question};
use crate::chess::{Phase, Round, Side};
use crate::text::{Lang, grouped};
use crate::tr;

pub const GAUGE_HEIGHT: f32 = 27.0;
pub const PLOT_HEIGHT: f32 = 128.0;
/// A result this many wins from its odds is called lucky or unlucky.
const SURPRISE: f32 = 0.5;

/// Never 0% or 100% unless no battle said otherwise.
pub fn percent(chance: f32) -> String {
    match chance * 100.0 {
        share if share > 0.0 && share < 0.5 => "<1%".into(),
        share if (99.5..100.0).contains(&share) => ">99%".into(),
        share => format!("{share:.0}%"),
    }
}

/// The side that odds and luck are told for.
fn viewpoint(sitting: &Sitting) -> Side {
    sitting.table.person().unwrap_or_default()
}

/// What the gauge is about: the battle on the field, or the one that the coach foresees.
pub fn question(sitting: &Sitting, layout: &Layout) -> Option<Question> {
    let game = &sitting.table.game;
    match game.phase() {
        Phase::Battle => game.battles().last().map(Question::of_round),
        Phase::Prep => coach::question(sitting, layout),
        Phase::Over(_) => None,
    }
}

/// Blue's wins, the draws and red's wins as one bar.
pub fn gauge(kit: &mut Kit, ui: &Ui, sitting: &Sitting, rect: Rect, odds: Option<Odds>) {
    let (lang, context, id) = (kit.lang(), ui.ctx(), Id::new("odds"));
    let (bar, figures) = rect.split_top_bottom_at_y(rect.top() + 10.0);
    ui.painter().rect_filled(bar, 5.0, theme::PANEL.gamma_multiply(0.7));
    // The bar holds its shape, faded, for the moment that an answer takes. Only fresh figures are written out.
    let strength = 0.45 + 0.55 * context.animate_bool_with_time(id, odds.is_some(), 0.25);
    for (side, align) in [(Side::Blue, Align2::LEFT_BOTTOM), (Side::Red, Align2::RIGHT_BOTTOM)] {
        let (id, chance) = (id.with(side), odds.map(|odds| odds.of(Some(side))));
        let held = context.data_mut(|data| {
            let held = data.get_temp_mut_or(id, 0.0);
            *held = chance.unwrap_or(*held);
            *held
        });
        let share = context.animate_value_with_time(id, held, 0.2);
        // Cut from a whole bar, so that only the outer end is round.
        let part = ui.painter().with_clip_rect(Layout::end(bar, side, share));
        part.rect_filled(bar, 5.0, theme::side(side).gamma_multiply(strength));
        if let Some(chance) = chance {
            paint::line(ui, figures, align, &percent(chance), theme::bold(13.0), theme::side(side));
        }
    }
    let middle = match odds {
        Some(odds) => tr!(lang, "odds-draw", chance = percent(odds.of(None))),
        None => "…".into(),
    };
    paint::line(
        ui,
        figures.shrink2(vec2(40.0, 1.0)),
        Align2::CENTER_BOTTOM,
        &middle,
        theme::regular(11.5),
        theme::QUIET,
    );

    let pointed = kit.spot(ui, "odds", rect.expand(2.0), Sense::HOVER).pointed;
    if let Some(odds) = odds.filter(|_| pointed) {
        kit.floating("tooltip", rect.center_bottom() + vec2(0.0, 8.0), Align2::CENTER_TOP, 300.0, |_, ui| {
            let [blue, draw, red] =
                [Some(Side::Blue), None, Some(Side::Red)].map(|winner| format!("{:.1}%", 100.0 * odds.of(winner)));
            paint::prose(
                ui,
                tr!(lang, "odds-all", blue = blue, draw = draw, red = red),
                theme::bold(14.0),
                theme::GOLD,
            );
            let battles = grouped(odds.battles());
            let source = match sitting.table.game.phase() {
                Phase::Prep => tr!(lang, "odds-about-prep", battles = battles),
                _ => tr!(lang, "odds-about-battle", battles = battles),
            };
            paint::quiet(ui, source);
        });
    }
}

fn signed(luck: Luck, decimals: usize) -> String {
    let size = format!("{:.decimals$}", luck.wins().abs());
    let sign = if size.parse::<f32>() == Ok(0.0) {
        ""
    } else if luck.wins() > 0.0 {
        "+"
    } else {
        "−"
    };
    format!("{sign}{size}")
}

fn colour_of(luck: Luck) -> Color32 {
    match luck.wins() {
        wins if wins > SURPRISE => theme::MINT,
        wins if wins < -SURPRISE => theme::EMBER,
        _ => theme::QUIET,
    }
}

fn whose(lang: Lang, sitting: &Sitting) -> String {
    match sitting.table.person() {
        Some(_) => tr!(lang, "odds-yours"),
        None => tr!(lang, "odds-of-side", side = viewpoint(sitting).label().in_lang(lang)),
    }
}

/// A round's odds and luck, in one line.
pub fn round_luck(lang: Lang, oracle: &mut Oracle, sitting: &Sitting, round: &Round) -> Option<(String, Color32)> {
    let (side, odds) = (viewpoint(sitting), oracle.of_round(round)?);
    let luck = Luck::of(side, [(odds, round.outcome.winner)]);
    let verdict = match luck.wins() {
        wins if wins > SURPRISE => tr!(lang, "luck-good", wins = signed(luck, 2)),
        wins if wins < -SURPRISE => tr!(lang, "luck-bad", wins = signed(luck, 2)),
        _ => tr!(lang, "luck-plain", wins = signed(luck, 2)),
    };
    let chance = tr!(lang, "odds-chance", whose = whose(lang, sitting), chance = percent(odds.of(Some(side))));
    Some((format!("{chance} · {verdict}"), colour_of(luck)))
}

/// Under the banner that tells a battle's result.
pub fn result_luck(ui: &Ui, lang: Lang, oracle: &mut Oracle, sitting: &Sitting, field: Rect) {
    let shown = sitting.playback.as_ref().filter(|playback| playback.result_shown() > Some(0.3) && !sitting.has_card());
    if let Some((text, colour)) = shown.and_then(|playback| round_luck(lang, oracle, sitting, &playback.round)) {
        let size = vec2(paint::width_of(ui, &text, theme::bold(13.0)) + 28.0, 26.0);
        let rect = Rect::from_center_size(field.center() + vec2(0.0, 61.0), size);
        paint::plate(ui, rect, 13.0, theme::PANEL.gamma_multiply(0.92), colour);
        paint::line(ui, rect, Align2::CENTER_CENTER, &text, theme::bold(13.0), colour);
    }
}

/// The luck of all the rounds so far, in one line.
pub fn match_luck(lang: Lang, oracle: &mut Oracle, sitting: &Sitting) -> (String, Color32) {
    let Some(luck) = oracle.luck(viewpoint(sitting), sitting.table.game.settled()) else {
        return (tr!(lang, "odds-working"), theme::QUIET);
    };
    let (whose, wins, expected) = (whose(lang, sitting), signed(luck, 1), format!("{:.1}", luck.expected));
    (tr!(lang, "luck-of-match", whose = whose, wins = wins, won = luck.won, expected = expected), colour_of(luck))
}

/// The odds of each battle. A stalk runs from them to the result, so its length is the round's luck.
pub fn plot(ui: &Ui, lang: Lang, oracle: &mut Oracle, sitting: &Sitting, rect: Rect) {
    let (game, side) = (&sitting.table.game, viewpoint(sitting));
    let inner = rect.shrink2(vec2(4.0, 0.0));
    let title = tr!(lang, "odds-by-round", whose = whose(lang, sitting));
    paint::line(ui, inner, Align2::LEFT_TOP, &title, theme::bold(13.0), theme::TEXT);
    if !game.settled().is_empty() {
        let (text, colour) = match_luck(lang, oracle, sitting);
        paint::line(ui, inner.with_min_y(inner.top() + 18.0), Align2::LEFT_TOP, &text, theme::regular(12.0), colour);
    }
    let chart = Rect::from_min_max(inner.min + vec2(40.0, 44.0), inner.max - vec2(6.0, 18.0));
    let last = game.round().max(8);
    let at = |number: u32, chance: f32| chart.lerp_inside(vec2((number - 1) as f32 / (last - 1) as f32, 1.0 - chance));
    let label = |centre, align, text: &str| {
        let place = Rect::from_center_size(centre, vec2(32.0, 12.0));
        paint::line(ui, place, align, text, theme::regular(10.0), theme::QUIET);
    };
    for chance in [0.0, 0.5, 1.0] {
        let (ends, rule) = ([at(1, chance), at(last, chance)], Stroke::new(1.0, theme::RIM));
        ui.painter().extend(Shape::dashed_line(&ends, rule, 3.0, if chance == 0.5 { 3.0 } else { 0.0 }));
        label(ends[0] - vec2(24.0, 0.0), Align2::RIGHT_CENTER, &percent(chance));
    }
    for number in (1..=last).step_by((last as f32 * 20.0 / chart.width()).ceil() as usize) {
        label(at(number, 0.0) + vec2(0.0, 12.0), Align2::CENTER_CENTER, &number.to_string());
    }

    let known = game.battles().iter().rev().map_while(|round| Some((round, oracle.of_round(round)?)));
    let points: Vec<_> = known.map(|(round, odds)| (round, at(round.number, odds.expected(side)))).collect();
    ui.painter().line(points.iter().map(|&(_, point)| point).collect(), Stroke::new(2.0, theme::QUIET));
    for (round, point) in points {
        if round.number as usize > game.settled().len() {
            ui.painter().circle(point, 4.0, theme::PANEL, Stroke::new(2.0, theme::GOLD));
            continue;
        }
        let winner = round.outcome.winner;
        let (colour, result) = (winner.map_or(theme::TEXT, theme::side), at(round.number, Luck::score(side, winner)));
        ui.painter().line_segment([point, result], Stroke::new(3.0, colour.gamma_multiply(0.4)));
        // The sides differ in shape as well as in colour, as their bases do.
        if winner == Some(Side::Red) {
            let corners = [(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)].map(|(x, y)| pos2(x, y) + point.to_vec2());
            ui.painter().add(Shape::convex_polygon(corners.into(), colour, Stroke::NONE));
        } else {
            ui.painter().circle_filled(point, 4.0, colour);
        }
    }
}
