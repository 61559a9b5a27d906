//! A goal's to-dos, evidence and history.

use bevy_egui::egui::{Align2, Color32, Ui};

use super::look::{self, Mark};
use crate::app::theme;
use crate::app::ui::{even_list, lazy_list, paint};
use crate::desk::goal::{Decision, Entry, Goal, Kind, Status, Todo};
use crate::text::Lang;
use crate::tr;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Page {
    #[default]
    Todos,
    Evidence,
    History,
}

impl Page {
    pub const ALL: [Self; 3] = [Self::Todos, Self::Evidence, Self::History];

    pub fn label(self, lang: Lang) -> String {
        match self {
            Self::Todos => tr!(lang, "goal-todos"),
            Self::Evidence => tr!(lang, "goal-evidence"),
            Self::History => tr!(lang, "goal-history"),
        }
    }
}

pub fn draw(ui: &mut Ui, goal: &Goal, page: Page, lang: Lang) {
    let (belongs, empty): (fn(&Todo) -> bool, _) = match page {
        Page::Todos => (|todo| todo.kind != Kind::Gate, tr!(lang, "goal-no-todos")),
        Page::Evidence => (|todo| todo.status == Status::Done, tr!(lang, "goal-no-evidence")),
        Page::History => return history(ui, goal, lang),
    };
    let todos: Vec<_> = goal.plan.todos.iter().filter(|todo| belongs(todo)).collect();
    if todos.is_empty() {
        paint::quiet(ui, empty);
    }
    ui.push_id(page as u8, |ui| {
        lazy_list(ui, (0..todos.len()).map(|index| (index, 20.0)), |ui, index| {
            let todo = todos[index];
            let mark = match todo.status {
                _ if todo.decision == Some(Decision::Reject) => Mark::Failed,
                Status::Done => Mark::Done,
                Status::Held => Mark::Held,
                Status::Open if goal.plan.current() == Some(todo) => Mark::Current,
                Status::Open => Mark::Open,
            };
            look::marked(ui, mark, |ui| {
                let title = if todo.kind == Kind::Errand {
                    tr!(lang, "goal-errand", todo = todo.title)
                } else {
                    todo.title.clone()
                };
                let (font, colour) = match mark {
                    _ if page == Page::Evidence => (theme::bold(14.0), theme::TEXT),
                    Mark::Current => (theme::bold(14.0), theme::TEXT),
                    Mark::Open => (theme::regular(14.0), theme::TEXT),
                    _ => (theme::regular(14.0), theme::QUIET),
                };
                paint::prose(ui, title, font, colour);
                if page == Page::Evidence {
                    paint::quiet(
                        ui,
                        if todo.evidence.is_empty() { tr!(lang, "goal-unproven") } else { todo.evidence.clone() },
                    );
                }
            });
        });
    });
}

fn history(ui: &mut Ui, goal: &Goal, lang: Lang) {
    let history = goal.history();
    if history.is_empty() {
        paint::quiet(ui, tr!(lang, "goal-no-history"));
    }
    even_list(ui, history.len(), 18.0, |ui, index, rect| {
        let (at_ms, entry) = &history[index];
        let (text, colour) = describe(entry, goal, lang);
        paint::line(
            ui,
            rect,
            Align2::LEFT_CENTER,
            &paint::local_time(*at_ms, "%F %R"),
            theme::regular(12.0),
            theme::QUIET,
        );
        ui.painter().circle_filled(rect.left_center() + [120.0, 0.0].into(), 3.5, colour);
        paint::line(
            ui,
            rect.with_min_x(rect.left() + 134.0),
            Align2::LEFT_CENTER,
            &text,
            theme::regular(13.0),
            theme::TEXT,
        );
    });
}

fn describe(entry: &Entry, goal: &Goal, lang: Lang) -> (String, Color32) {
    match entry {
        Entry::Resumed => (tr!(lang, "goal-log-resumed"), theme::BLUE),
        Entry::Round(round) => (tr!(lang, "goal-log-round", round = round), theme::BLUE),
        Entry::Stopped(stop) => (stop.explain().in_lang(lang), theme::GOLD),
        Entry::Recorded(run) => {
            let (what, colour) = match run.class.as_str() {
                _ if run.is_progress => (tr!(lang, "goal-log-progress"), theme::MINT),
                "quota_slot_spent" => (tr!(lang, "goal-log-spent"), theme::QUIET),
                other => (other.replace('_', " "), theme::QUIET),
            };
            let todo = run.todo.as_ref().and_then(|id| goal.plan.todo(id));
            (todo.map_or(what.clone(), |todo| format!("{what} · {}", todo.title)), colour)
        }
    }
}
