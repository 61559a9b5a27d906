//! The rings and the arrow on the controls that a step needs.

use bevy_egui::egui::{Id, LayerId, Order, Rect, Shape, Stroke, StrokeKind, vec2};

use crate::app::arena::{Layout, Place, Sitting};
use crate::app::theme;
use crate::app::ui::{Kit, Spot};
use crate::chess::combat::Cell;
use crate::chess::guide::{Lesson, PUPIL, Step};
use crate::chess::{Action, UnitId};

/// The control to use next.
pub fn target(sitting: &Sitting, step: Step) -> Option<Spot> {
    let is_held = |unit| sitting.hand.is_some_and(|hand| hand.unit == unit);
    Some(match step.action? {
        Action::Buy(species) => Spot("shop", sitting.shop.iter().position(|&offer| offer == Some(species))?),
        Action::Move(unit, Some(to)) if is_held(unit) => Place::Field(Cell::of(PUPIL, to)).spot(),
        Action::Sell(unit) if is_held(unit) => "sell".into(),
        Action::Move(unit, _) | Action::Sell(unit) => place_of(sitting, unit)?.spot(),
        Action::Upgrade => "level-up".into(),
        Action::Refresh => "refresh".into(),
        Action::EndPrep => "fight".into(),
    })
}

fn place_of(sitting: &Sitting, id: UnitId) -> Option<Place> {
    let team = sitting.table.game.team(PUPIL);
    let on_field = team.unit(id)?.pos.map(|pos| Place::Field(Cell::of(PUPIL, pos)));
    on_field.or_else(|| team.bench().position(|unit| unit.id == id).map(Place::Bench))
}

pub fn draw(kit: &Kit, layout: &Layout, sitting: &Sitting, step: Step, clock: f32) {
    let rect_of = |spot: Spot| kit.focus.spots.iter().find(|(known, _)| *known == spot).map(|(_, rect)| *rect);
    let painter = kit.canvas.0.layer_painter(LayerId::new(Order::Background, Id::new("guide-rings")));
    let beat = 0.5 + 0.5 * (clock * 5.0).sin();
    let ring = |rect: Rect, width: f32, colour| {
        painter.rect_stroke(rect.expand(2.5), theme::RADIUS + 2.0, Stroke::new(width, colour), StrokeKind::Outside);
    };
    // What the words speak of besides.
    let mentioned = match (step.lesson, step.action) {
        (_, Some(Action::Move(_, Some(to)))) => Some(layout.cell(Cell::of(PUPIL, to)).shrink(4.0)),
        (Lesson::Income, _) => rect_of("purse".into()),
        (Lesson::Goal, _) => Some(Layout::end(layout.header, PUPIL.other(), 0.37)),
        (Lesson::Traits, _) => (0..).map_while(|place| rect_of(Spot("trait", place))).reduce(Rect::union),
        (Lesson::Watch, _) => rect_of("speed".into()).zip(rect_of("skip".into())).map(|(from, to)| from.union(to)),
        _ => None,
    };
    mentioned.into_iter().for_each(|rect| ring(rect, 2.0, theme::MINT.gamma_multiply(0.8)));
    let Some(rect) = target(sitting, step).and_then(rect_of) else { return };
    ring(rect, 6.0 + 4.0 * beat, theme::MINT.gamma_multiply(0.25));
    ring(rect, 3.0, theme::MINT);
    let tip = rect.center_top() - vec2(0.0, 5.0 + 6.0 * beat);
    let arrow = vec![tip, tip + vec2(-12.0, -16.0), tip + vec2(12.0, -16.0)];
    painter.add(Shape::convex_polygon(arrow, theme::MINT, Stroke::new(2.0, theme::INK)));
}
