//! The optional coach: the odds of the person's board against the enemy's last seen one, and a better placement.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Align2, Color32, Id, Rect, Shape, Stroke, Ui, vec2};

use super::layout::Layout;
use super::odds::percent;
use super::pieces::{self, Piece, Place};
use super::shop::{CONTROLS, FIGHT};
use super::{Arena, Oracle, Sitting, hand};
use crate::app::audio::Sound;
use crate::app::input::Control;
use crate::app::theme;
use crate::app::ui::{Kit, Tone, paint};
use crate::chess::bot::Advice;
use crate::chess::combat::Cell;
use crate::chess::odds::{Odds, Question};
use crate::chess::table::Coach;
use crate::chess::{Action, Side};
use crate::hub::Order;
use crate::tr;

/// The least gain in expected wins that is worth a suggestion. Less could be chance.
const WORTHWHILE: f32 = 0.015;

enum Counsel {
    NoEnemy,
    Thinking,
    Content,
    Better(Advice, Odds),
}

/// The coach says nothing until the hub has marked the match.
fn pupil(sitting: &Sitting) -> Option<Side> {
    sitting.acting().filter(|_| sitting.table.coach == Coach::On)
}

/// The battle that letting go of the unit in hand, and then pressing Fight, would bring against the last seen board.
pub fn question(sitting: &Sitting, layout: &Layout) -> Option<Question> {
    let side = pupil(sitting)?;
    Question::what_if(&sitting.table.game.view(side), side, hand::foreseen(sitting, layout).as_slice())
}

fn counsel(oracle: &mut Oracle, sitting: &Sitting, side: Side) -> Counsel {
    let view = sitting.table.game.view(side);
    if view.last_battle.is_none_or(|battle| battle.enemy_board.is_empty()) {
        return Counsel::NoEnemy;
    }
    let judge = |oracle: &mut Oracle, moves: &[Action]| oracle.odds(Question::what_if(&view, side, moves)?);
    let Some(now) = judge(oracle, &[]) else { return Counsel::Thinking };
    if now.expected(side) + WORTHWHILE > 1.0 {
        return Counsel::Content;
    }
    let Some(advice) = oracle.advice(sitting.id, &sitting.table, side) else { return Counsel::Thinking };
    // On other seeds than the search used, which would flatter it.
    match judge(oracle, &advice.moves) {
        None => Counsel::Thinking,
        Some(then) if then.expected(side) < now.expected(side) + WORTHWHILE => Counsel::Content,
        Some(then) => Counsel::Better(advice, then),
    }
}

pub(super) fn draw(mut kit: Kit, arena: Res<Arena>, layout: Res<Layout>, mut oracle: ResMut<Oracle>) {
    let Some((sitting, side)) = arena.on_show().and_then(|sitting| Some((sitting, sitting.acting()?))) else { return };
    let (ui, lang, on) = (kit.region("coach", layout.bench), kit.lang(), pupil(sitting).is_some());
    let right = layout.bench.right();
    let place = Rect::from_x_y_ranges(right - CONTROLS..=right - FIGHT - 8.0, layout.bench.y_range());
    let (upper, lower) = place.split_top_bottom_at_fraction(0.5);
    let (switch, label, tone) = match on {
        true => (upper.with_max_y(upper.bottom() - 2.0), tr!(lang, "coach-on"), Tone::Tinted(theme::BLUE)),
        false => (Rect::from_center_size(place.center(), vec2(place.width(), 44.0)), tr!(lang, "coach"), Tone::Plain),
    };
    let hit = kit.button_hit(&ui, "coach", switch, &label, tone);
    if hit.activated | kit.pressed(Control::Coach) {
        sitting.order(&kit.bridge, Order::Coach(!on));
    }
    if hit.pointed && !on {
        explain(&mut kit, &layout, side, tr!(lang, "coach-about"));
    }
    if on {
        suggest(&mut kit, &ui, &layout, sitting, side, lower.with_min_y(lower.top() + 2.0), &mut oracle);
    }
    kit.hint(Control::Coach, tr!(lang, "coach"));
}

fn suggest(kit: &mut Kit, ui: &Ui, layout: &Layout, sitting: &Sitting, side: Side, rect: Rect, oracle: &mut Oracle) {
    let (lang, counsel) = (kit.lang(), counsel(oracle, sitting, side));
    let (label, tone, about) = match &counsel {
        Counsel::NoEnemy => (tr!(lang, "coach-no-enemy"), Tone::Dim, Some(tr!(lang, "coach-no-enemy-about"))),
        Counsel::Thinking => (tr!(lang, "coach-thinking"), Tone::Dim, None),
        Counsel::Content => (tr!(lang, "coach-content"), Tone::Dim, Some(tr!(lang, "coach-content-about"))),
        Counsel::Better(_, odds) => {
            (tr!(lang, "coach-apply", chance = percent(odds.of(Some(side)))), Tone::Tinted(theme::MINT), None)
        }
    };
    let hit = kit.button_hit(ui, "advice", rect, &label, tone);
    if let Some(about) = about.filter(|_| hit.pointed) {
        explain(kit, layout, side, about);
    }
    let shown = ui.ctx().animate_bool_with_time(Id::new("advice-shown"), matches!(counsel, Counsel::Better(..)), 0.25);
    let Counsel::Better(advice, _) = counsel else { return };
    sketch(kit, ui, layout, sitting, side, &advice, shown * (0.6 + 0.4 * hit.glow));
    kit.hint(Control::Advice, tr!(lang, "hint-advice"));
    if hit.activated | kit.pressed(Control::Advice) {
        advice.moves.iter().for_each(|&action| sitting.act(&kit.bridge, action));
        kit.sound(Sound::Place);
    }
}

fn explain(kit: &mut Kit, layout: &Layout, side: Side, text: String) {
    let over_the_enemy = Layout::end(layout.field, side.other(), 0.5).center();
    kit.floating("tooltip", over_the_enemy, Align2::CENTER_CENTER, 280.0, |kit, ui| {
        paint::prose(ui, tr!(kit.lang(), "coach"), theme::bold(14.0), theme::GOLD);
        paint::quiet(ui, text);
    });
}

/// `None` if it stays on its cell or on the bench.
fn destination(advice: &Advice, piece: &Piece) -> Option<Place> {
    let unit = advice.team.unit(piece.key.id?)?;
    match (unit.pos, piece.place) {
        (Some(pos), from) => Some(Place::Field(Cell::of(piece.key.side, pos))).filter(|&to| to != from),
        (None, Place::Field(_)) => advice.team.bench().position(|benched| benched == unit).map(Place::Bench),
        (None, Place::Bench(_)) => None,
    }
}

/// Shows where each unit should go: as a ghost on an empty cell, and as a badge on one that is taken.
fn sketch(kit: &mut Kit, ui: &Ui, layout: &Layout, sitting: &Sitting, side: Side, advice: &Advice, strength: f32) {
    let (pieces, mint) = (pieces::visible(sitting), theme::MINT.gamma_multiply(strength));
    for piece in pieces.iter().filter(|piece| piece.key.side == side) {
        let Some(goal) = destination(advice, piece) else { continue };
        let (from, cell) = (piece.place.rect(layout).center(), goal.rect(layout).shrink(2.5));
        let way = (cell.center() - from).normalized() * layout.cell * 0.42;
        let (tail, tip, pen) = (from + way, cell.center() - way, Stroke::new(2.0, mint));
        ui.painter().extend(Shape::dashed_line(&[tail, tip], pen, 5.0, 4.0));
        let barb = way.normalized() * 8.0;
        let head = vec![tip + barb * 0.5, tip - barb * 0.6 + barb.rot90() * 0.6, tip - barb * 0.6 - barb.rot90() * 0.6];
        ui.painter().add(Shape::convex_polygon(head, mint, Stroke::NONE));
        paint::plate(ui, cell, 9.0, mint.gamma_multiply(0.08), mint);
        let species = &sitting.table.game.roster[piece.species].id;
        if pieces.iter().any(|other| other.place == goal) {
            let radius = layout.cell * 0.2;
            let badge = Rect::from_min_size(cell.min, vec2(2.0 * radius, 2.0 * radius));
            ui.painter().circle(badge.center(), radius, theme::PANEL, pen);
            kit.portrait(ui, species, badge.shrink(1.5), Color32::WHITE);
        } else {
            kit.portrait(ui, species, cell.shrink(layout.cell * 0.1), Color32::WHITE.gamma_multiply(0.75 * strength));
        }
    }
}
