//! What the GoalBar opens to, and the two questions that lead on from there.

use bevy_egui::egui::{Align2, Ui};

use super::lists::{self, Page};
use super::{Dialog, Goals, act, look};
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, even_list, paint};
use crate::desk::goal::{self, Decision, Kind, Stop, Todo};
use crate::hub::{Command, GoalAct, GoalOrder, GoalView};
use crate::text::grouped;
use crate::tr;

const WIDTH: f32 = 760.0;
/// The height of all but the scrolling part.
const FRAME: f32 = 290.0;

/// What is typed in a goal's field, which stays there until the goal has it.
#[derive(Default)]
pub struct NewTodo {
    pub text: String,
    /// With how many to-dos the goal had then.
    sent: Option<(String, usize)>,
}

pub(super) fn dialog(kit: &mut Kit, goals: &mut Goals, view: &GoalView) -> Option<Dialog> {
    let (lang, id) = (kit.lang(), view.id);
    let height = (kit.viewport.content().height() - FRAME).min(440.0);
    let mut pressed = None;
    let left = kit.dialog("goal", WIDTH, |kit, ui| {
        let is_cut = header(kit, ui, view);
        let pages = Page::ALL.map(|page| (page, page.label(lang)));
        let row = paint::row(ui, 30.0);
        goals.page = kit.choice(ui, "goal-page", row, &pages, &goals.page).unwrap_or(goals.page);
        kit.scroll(ui, "goal", height, |kit, ui| {
            ui.set_min_height(height - 6.0);
            notes(ui, view, is_cut, kit);
            view.goal.plan.open(Kind::Gate).for_each(|todo| gate(kit, ui, view, todo));
            lists::draw(ui, &view.goal, goals.page, lang);
        });
        add_todo(kit, ui, view, goals);
        let main = if view.fault.is_some() && !goals.view.setup.is_ready && !view.goal.needs_user() {
            ("goal-set-up", tr!(lang, "loopx-setup-title"), Tone::Primary)
        } else if view.goal.can_pause() {
            ("goal-pause", tr!(lang, "pause"), Tone::Plain)
        } else {
            ("goal-resume", tr!(lang, "resume"), Tone::Tinted(theme::MINT))
        };
        let buttons = [
            ("goal-close", tr!(lang, "close"), Tone::Plain),
            ("goal-unbind", tr!(lang, "goal-unbind"), Tone::Plain),
            ("goal-hand-off", tr!(lang, "goal-hand-off"), Tone::Plain),
            main,
        ];
        let is_steady = kit.is_steady((buttons[3].0, id));
        pressed = kit.buttons(ui, &buttons).filter(|&name| is_steady || name != "goal-resume");
    });
    match pressed {
        Some("goal-close") => return None,
        Some("goal-unbind") => return Some(Dialog::Unbind(id)),
        Some("goal-hand-off") => {
            kit.bridge.send(Command::Goal(GoalOrder::Discover));
            return Some(Dialog::HandOff(id));
        }
        Some("goal-set-up") => {
            goals.open_setup(None, &kit.bridge);
            return goals.open.clone();
        }
        Some("goal-pause") => act(&kit.bridge, id, GoalAct::Pause),
        Some(_) => act(&kit.bridge, id, GoalAct::Resume),
        None => {}
    }
    (!left).then_some(Dialog::Detail(id))
}

/// Returns whether the objective is too long for its line.
fn header(kit: &Kit, ui: &mut Ui, view: &GoalView) -> bool {
    let (lang, goal) = (kit.lang(), &view.goal);
    let (top, bottom) = paint::row(ui, 44.0).split_top_bottom_at_fraction(0.56);
    paint::line(ui, top, Align2::LEFT_CENTER, &goal.objective, theme::bold(18.0), theme::TEXT);
    let (state, colour) =
        if view.is_busy { (tr!(lang, "goal-telling"), theme::QUIET) } else { look::state(view, lang) };
    let state = paint::line(
        ui,
        bottom.with_min_x(bottom.left() + 200.0),
        Align2::RIGHT_CENTER,
        &state,
        theme::bold(13.0),
        colour,
    );
    let place = bottom.with_max_x(state.left() - 16.0);
    paint::line(ui, place, Align2::LEFT_CENTER, &look::place(view, lang), theme::regular(13.0), theme::QUIET);

    let (caps, (rounds, tokens), quota) = (kit.prefs.settings.goals, goal.continuation.spent(), goal.plan.quota);
    let meters = [
        (tr!(lang, "goal-todos"), look::todos(goal), theme::MINT),
        (tr!(lang, "goal-rounds"), (rounds, caps.rounds), theme::BLUE),
        (tr!(lang, "goal-tokens"), (tokens, caps.tokens), theme::VIOLET),
        (tr!(lang, "goal-quota"), (quota.spent, quota.allowed), theme::GOLD),
    ];
    for ((name, (part, whole), colour), rect) in meters.into_iter().zip(paint::columns(paint::row(ui, 52.0), 4, 8.0)) {
        ui.painter().rect_filled(rect, 10.0, theme::RAISED);
        let inner = rect.shrink2([10.0, 6.0].into());
        let figure = format!("{} / {}", grouped(part), grouped(whole));
        let (above, below) = inner.with_max_y(inner.bottom() - 8.0).split_top_bottom_at_fraction(0.44);
        paint::line(ui, above, Align2::LEFT_CENTER, &name, theme::regular(12.0), theme::QUIET);
        paint::line(ui, below, Align2::LEFT_CENTER, &figure, theme::bold(14.0), theme::TEXT);
        paint::bar(ui, inner.with_min_y(inner.bottom() - 5.0), look::share(part, whole), colour);
    }
    paint::width_of(ui, &goal.objective, theme::bold(18.0)) > top.width()
}

/// In full, what the header may have cut short.
fn notes(ui: &mut Ui, view: &GoalView, is_cut: bool, kit: &Kit) {
    if is_cut {
        paint::quiet(ui, &view.goal.objective);
    }
    let stop = view.goal.continuation.stop().filter(|stop| matches!(stop, Stop::Error(_) | Stop::NotEligible(_)));
    if let Some(why) = view.fault.clone().or(stop.map(Stop::explain)) {
        paint::prose(ui, why.in_lang(kit.lang()), theme::regular(13.0), theme::RED);
    }
}

fn gate(kit: &mut Kit, ui: &mut Ui, view: &GoalView, gate: &Todo) {
    let lang = kit.lang();
    let frame = theme::panel().fill(theme::GOLD.gamma_multiply(0.08)).stroke((1.0, theme::GOLD)).inner_margin(10);
    frame.corner_radius(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 5.0;
        paint::prose(ui, &gate.title, theme::bold(15.0), theme::TEXT);
        if gate.is_cut {
            paint::prose(ui, tr!(lang, "goal-gate-cut", limit = goal::TODO_CHARS), theme::regular(13.0), theme::RED);
        }
        let row = paint::row(ui, 32.0);
        let (note, buttons) = row.split_left_right_at_x(row.right() - 230.0);
        let note = note.with_max_x(note.right() - 10.0);
        paint::line(ui, note, Align2::LEFT_CENTER, &tr!(lang, "goal-gate-note"), theme::regular(12.0), theme::GOLD);
        let answers = [
            ("goal-reject", tr!(lang, "goal-reject"), Tone::Tinted(theme::RED), Decision::Reject),
            ("goal-approve", tr!(lang, "goal-approve"), Tone::Primary, Decision::Approve),
        ];
        let offered = answers.into_iter().filter(|(.., decision)| !gate.is_cut || *decision == Decision::Reject);
        for ((name, label, tone, decision), rect) in offered.zip(paint::columns(buttons, 2, 6.0)) {
            let tone = if view.is_busy { Tone::Dim } else { tone };
            let spot = Spot::of(name, &gate.id);
            if kit.button_at(ui, spot, rect, &label, tone) & kit.is_steady(spot) && !view.is_busy {
                act(&kit.bridge, view.id, GoalAct::Answer(gate.id.clone(), decision));
            }
        }
    });
}

fn add_todo(kit: &mut Kit, ui: &mut Ui, view: &GoalView, goals: &mut Goals) {
    let (NewTodo { text, sent }, count) = (goals.todos.entry(view.id).or_default(), view.goal.plan.todos.len());
    if let Some((taken, _)) = sent.take_if(|(_, before)| count > *before) {
        // The user may have gone on typing.
        *text = text.strip_prefix(&taken).unwrap_or(text).into();
    }
    let (lang, row) = (kit.lang(), paint::row(ui, 34.0));
    let (field, button) = row.split_left_right_at_x(row.right() - 90.0);
    let field = field.with_max_x(field.right() - 8.0);
    let typed = kit.text_field(ui, "goal-todo", field, text, &tr!(lang, "goal-add-hint"), goal::TODO_CHARS);
    let can_add = !text.trim().is_empty() && (sent.is_none() || !view.is_busy);
    let tone = if can_add { Tone::Tinted(theme::BLUE) } else { Tone::Dim };
    if (kit.button_at(ui, "goal-add", button, &tr!(lang, "goal-add"), tone) || typed.submitted) && can_add {
        act(&kit.bridge, view.id, GoalAct::AddTodo(text.clone()));
        *sent = Some((text.clone(), count));
    }
}

pub(super) fn hand_off(kit: &mut Kit, view: &GoalView) -> Option<Dialog> {
    let lang = kit.lang();
    let (mut heir, mut cancelled) = (None, false);
    let left = kit.dialog("hand-off", 480.0, |kit, ui| {
        paint::heading(ui, tr!(lang, "goal-hand-off-title"));
        paint::quiet(ui, tr!(lang, "goal-hand-off-text"));
        if view.goal.continuation.in_round() {
            paint::prose(ui, tr!(lang, "goal-round-running"), theme::bold(14.0), theme::GOLD);
        } else {
            kit.scroll(ui, "heirs", 260.0, |kit, ui| {
                even_list(ui, view.heirs.len() + 1, 36.0, |ui, index, rect| {
                    let session = index.checked_sub(1).map(|index| &view.heirs[index]);
                    let (label, tone) = match session {
                        Some((_, title)) => (look::session_name(title, lang), Tone::Plain),
                        None => (tr!(lang, "goal-new-session"), Tone::Tinted(theme::BLUE)),
                    };
                    let spot = session.map_or("goal-heir".into(), |(id, _)| Spot::of("goal-heir", id));
                    if kit.button_at(ui, spot, rect, &label, tone) {
                        heir = Some(session.map(|(id, _)| id.clone()));
                    }
                });
            });
        }
        cancelled = kit.buttons(ui, &[("goal-stay", tr!(lang, "cancel"), Tone::Plain)]).is_some();
    });
    let chosen = heir.map(|heir| act(&kit.bridge, view.id, GoalAct::HandOff(heir))).is_some();
    Some(if left || cancelled || chosen { Dialog::Detail(view.id) } else { Dialog::HandOff(view.id) })
}

pub(super) fn confirm_unbind(kit: &mut Kit, view: &GoalView) -> Option<Dialog> {
    let lang = kit.lang();
    match kit.confirm(tr!(lang, "goal-unbind-ask"), tr!(lang, "goal-unbind-text"), tr!(lang, "goal-unbind")) {
        None => Some(Dialog::Unbind(view.id)),
        Some(false) => Some(Dialog::Detail(view.id)),
        Some(true) => {
            act(&kit.bridge, view.id, GoalAct::Unbind);
            None
        }
    }
}
