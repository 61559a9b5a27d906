//! The words, colours and small drawings that the bar and the dialogs share.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use crate::activity::{Outcome, project_of};
use crate::app::theme;
use crate::desk::goal::{Goal, Stop};
use crate::hub::GoalView;
use crate::text::Lang;
use crate::tr;

#[derive(Clone, Copy)]
pub enum Mark {
    Done,
    Failed,
    Current,
    Open,
    Held,
}

/// What the goal is doing, or why it has stopped.
pub fn state(view: &GoalView, lang: Lang) -> (String, Color32) {
    let continuation = &view.goal.continuation;
    let round = continuation.last_round();
    match continuation.stop() {
        None if view.goal.needs_user() => (Stop::Gate.explain().in_lang(lang), theme::GOLD),
        None if continuation.in_round() => (tr!(lang, "goal-in-round", round = round), theme::MINT),
        None => (tr!(lang, "goal-between-rounds"), theme::MINT),
        Some(Stop::Paused) if continuation.in_round() => (tr!(lang, "goal-pausing", round = round), theme::BLUE),
        Some(stop) => {
            let colour = match stop.outcome() {
                None => theme::GOLD,
                Some(Outcome::Completed) => theme::MINT,
                Some(Outcome::Failed) => theme::EMBER,
                Some(Outcome::Cancelled | Outcome::Lost) => theme::BLUE,
            };
            (stop.explain().in_lang(lang), colour)
        }
    }
}

pub fn session_name(title: &str, lang: Lang) -> String {
    if title.is_empty() { tr!(lang, "goal-untitled") } else { title.into() }
}

pub fn place(view: &GoalView, lang: Lang) -> String {
    format!("{} · {}", project_of(&view.goal.binding.folder), session_name(&view.title, lang))
}

pub fn share(part: u64, whole: u64) -> f32 {
    part as f32 / whole.max(1) as f32
}

pub fn todos(goal: &Goal) -> (u64, u64) {
    let (done, all) = goal.plan.progress();
    (done as u64, all as u64)
}

/// Fills clockwise from the top.
pub fn ring(ui: &Ui, centre: Pos2, radius: f32, fraction: f32, colour: Color32) {
    ui.painter().circle_stroke(centre, radius - 1.5, Stroke::new(3.0, theme::RIM));
    if fraction > 0.0 {
        let point = |step| centre + radius * Vec2::angled(TAU * (fraction.min(1.0) * step as f32 / 40.0 - 0.25));
        ui.painter().add(Shape::line((0..=40).map(point).collect(), Stroke::new(3.0, colour)));
    }
}

/// Each is known by its shape as well as its colour.
pub fn mark(ui: &Ui, rect: Rect, mark: Mark) {
    let (painter, centre) = (ui.painter(), rect.center());
    let ink = |points: &[(f32, f32)], colour| {
        painter.add(Shape::line(points.iter().map(|&(x, y)| centre + vec2(x, y)).collect(), Stroke::new(2.0, colour)));
    };
    match mark {
        Mark::Done => {
            painter.circle_filled(centre, 8.0, theme::MINT);
            ink(&[(-4.0, 0.0), (-1.0, 3.0), (4.0, -3.0)], theme::INK);
        }
        Mark::Failed => {
            painter.circle_filled(centre, 8.0, theme::RED);
            ink(&[(-3.0, -3.0), (3.0, 3.0)], theme::INK);
            ink(&[(-3.0, 3.0), (3.0, -3.0)], theme::INK);
        }
        Mark::Current => {
            painter.circle_stroke(centre, 6.5, Stroke::new(1.5, theme::GOLD));
            painter.circle_filled(centre, 3.5, theme::GOLD);
        }
        Mark::Open | Mark::Held => _ = painter.circle_stroke(centre, 6.5, Stroke::new(1.5, theme::QUIET)),
    }
    if matches!(mark, Mark::Held) {
        ink(&[(-3.0, 0.0), (3.0, 0.0)], theme::QUIET);
    }
}

/// A mark in the margin, beside whatever is written.
pub fn marked(ui: &mut Ui, sign: Mark, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let place = ui.allocate_space(vec2(20.0, 18.0)).1;
        mark(ui, place, sign);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            contents(ui);
        });
    });
}
