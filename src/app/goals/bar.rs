//! The GoalBar. `Viewport` keeps every screen clear of it.

use bevy::prelude::ResMut;
use bevy_egui::egui::{Align2, CursorIcon, Id, Rect, Sense, Ui, pos2, vec2};

use super::{Goals, act, look};
use crate::app::audio::Sound;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::desk::goal::Stop;
use crate::hub::{GoalAct, GoalView};
use crate::text::grouped;
use crate::tr;

const BUTTON: f32 = 116.0;
const SWITCH: f32 = 58.0;
const GAP: f32 = 6.0;

pub(super) fn draw(mut kit: Kit, mut goals: ResMut<Goals>) {
    let (all, lang) = (goals.view.clone(), kit.lang());
    let index = all.goals.iter().position(|view| Some(view.id) == goals.shown).unwrap_or(0);
    let Some(view) = all.goals.get(index) else { return };
    let mut rest = kit.viewport.goal_bar();
    let ui = kit.region("goal-bar", rest);
    let mut take = |width: f32| {
        let (left, right) = rest.split_left_right_at_x(rest.right() - width);
        rest = left.with_max_x(left.right() - GAP);
        right
    };
    let switch = (all.goals.len() > 1).then(|| take(SWITCH));
    let button = take(BUTTON);

    let mut opens = summary(&mut kit, &ui, rest, view);
    // A gate is answered only where all of its question can be read.
    let (name, label, tone, order) = match view.goal.continuation.stop() {
        _ if view.goal.plan.gate().is_some() => ("goal-bar-open", tr!(lang, "goal-decide"), Tone::Primary, None),
        None => ("goal-bar-pause", tr!(lang, "goal-pause"), Tone::Plain, Some(GoalAct::Pause)),
        Some(Stop::Finished | Stop::NothingOpen) => ("goal-bar-open", tr!(lang, "goal-open"), Tone::Plain, None),
        Some(_) => ("goal-bar-resume", tr!(lang, "goal-resume"), Tone::Tinted(theme::MINT), Some(GoalAct::Resume)),
    };
    // The button changes by itself, and must not then keep the focus: a stray press would spend tokens.
    let spot = Spot(name, view.id as usize);
    let may_press = !matches!(order, Some(GoalAct::Resume)) || kit.is_steady(spot);
    if kit.button_at(&ui, spot, button, &label, tone) && may_press {
        opens = order.map(|order| act(&kit.bridge, view.id, order)).is_none();
    }
    if opens {
        goals.open_detail(view.id, &kit.bridge);
    }
    if let Some(rect) = switch {
        let another_waits = all.goals.iter().any(|other| other.id != view.id && other.goal.needs_user());
        let tone = if another_waits { Tone::Tinted(theme::GOLD) } else { Tone::Plain };
        if kit.button_at(&ui, "goal-switch", rect, &format!("{}/{} ›", index + 1, all.goals.len()), tone) {
            goals.shown = Some(all.goals[(index + 1) % all.goals.len()].id);
        }
    }
}

/// Returns whether it was pressed.
fn summary(kit: &mut Kit, ui: &Ui, rect: Rect, view: &GoalView) -> bool {
    let (lang, goal) = (kit.lang(), &view.goal);
    let (hit, (state, colour)) = (kit.spot(ui, "goal-bar", rect, Sense::CLICK), look::state(view, lang));
    let fill = theme::panel().fill.blend(colour.gamma_multiply(0.07 + 0.08 * hit.glow));
    paint::plate(ui, rect, theme::RADIUS, fill, theme::RIM.lerp_to_gamma(colour, 0.55));

    let (done, all) = look::todos(goal);
    let fraction = ui.ctx().animate_value_with_time(Id::new(("goal", view.id)), look::share(done, all), 0.4);
    let centre = pos2(rect.left() + 24.0, rect.center().y);
    look::ring(ui, centre, 15.0, fraction, colour);
    let count = Rect::from_center_size(centre, vec2(27.0, 20.0));
    paint::line(ui, count, Align2::CENTER_CENTER, &format!("{done}/{all}"), theme::bold(10.0), theme::TEXT);

    let (caps, (rounds, tokens), quota) = (kit.prefs.settings.goals, goal.continuation.spent(), goal.plan.quota);
    let mut figures = vec![
        tr!(lang, "goal-bar-quota", spent = grouped(quota.spent), allowed = grouped(quota.allowed)),
        tr!(lang, "goal-bar-rounds", spent = rounds, allowed = caps.rounds),
    ];
    if rect.width() > 900.0 {
        figures.push(tr!(lang, "goal-bar-tokens", spent = grouped(tokens), allowed = grouped(caps.tokens)));
    }
    let words = rect.shrink2(vec2(12.0, 3.0)).with_min_x(rect.left() + 48.0);
    let (top, bottom) = words.split_top_bottom_at_fraction(0.54);
    let right = |row: Rect| row.with_min_x(row.center().x);
    let state = paint::line(ui, right(top), Align2::RIGHT_CENTER, &state, theme::bold(13.0), colour);
    let figures = figures.join("  ·  ");
    let figures = paint::line(ui, right(bottom), Align2::RIGHT_CENTER, &figures, theme::regular(12.0), theme::QUIET);

    let (doing, tint) = match (&view.fault, goal.plan.gate(), goal.plan.current()) {
        (Some(fault), ..) => (fault.in_lang(lang), theme::RED),
        (_, Some(gate), _) => (tr!(lang, "goal-bar-gate", question = gate.title), theme::GOLD),
        (_, _, Some(todo)) => (tr!(lang, "goal-bar-todo", todo = todo.title), theme::QUIET),
        _ => (look::place(view, lang), theme::QUIET),
    };
    let (top, bottom) = (top.with_max_x(state.left() - 16.0), bottom.with_max_x(figures.left() - 16.0));
    paint::line(ui, top, Align2::LEFT_CENTER, &goal.objective, theme::bold(14.0), theme::TEXT);
    paint::line(ui, bottom, Align2::LEFT_CENTER, &doing, theme::regular(12.0), tint);
    hit.response.on_hover_cursor(CursorIcon::PointingHand);
    if hit.activated {
        kit.sound(Sound::Click);
    }
    hit.activated
}
