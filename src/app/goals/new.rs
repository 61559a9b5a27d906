//! The dialog that makes a goal for a session.

use bevy_egui::egui::{Rect, Ui};

use super::Dialog;
use crate::app::theme;
use crate::app::ui::{Kit, Tone, paint};
use crate::hub::{Command, Creation, GoalOrder};
use crate::text::{Message, grouped};
use crate::tr;

/// Past what a goal takes, so that too long a paste is refused and not silently cut.
const TYPED_CHARS: usize = 20_000;

#[derive(Default)]
pub struct Form {
    pub objective: String,
    pub todos: String,
    pub refusal: Option<Message>,
}

impl Form {
    pub fn answer(&mut self, creation: &Creation) {
        match creation {
            Creation::Failed(why) => self.refusal = Some(why.clone()),
            _ => *self = Self::default(),
        }
    }
}

pub(super) fn dialog(kit: &mut Kit, form: &mut Form, is_busy: bool, session: String) -> Option<Dialog> {
    let (lang, caps) = (kit.lang(), kit.prefs.settings.goals);
    let mut pressed = None;
    let left = kit.dialog("new-goal", 620.0, |kit, ui| {
        paint::heading(ui, tr!(lang, "goal-new-title"));
        paint::quiet(ui, tr!(lang, "goal-new-text"));
        let row = labelled(ui, tr!(lang, "goal-objective"), 36.0);
        let hint = tr!(lang, "goal-objective-hint");
        kit.text_field(ui, "goal-objective", row, &mut form.objective, &hint, TYPED_CHARS);
        let row = labelled(ui, tr!(lang, "goal-todos"), 150.0);
        kit.list_field(ui, "goal-todos", row, &mut form.todos, &tr!(lang, "goal-todos-hint"), TYPED_CHARS);
        let (tokens, stalls) = (grouped(caps.tokens), caps.rounds_without_progress);
        paint::quiet(ui, tr!(lang, "goal-new-caps", rounds = caps.rounds, tokens = tokens, stalls = stalls));
        match &form.refusal {
            _ if is_busy => paint::prose(ui, tr!(lang, "goal-creating"), theme::bold(13.0), theme::MINT),
            Some(why) => paint::prose(ui, why.in_lang(lang), theme::bold(13.0), theme::RED),
            None => {}
        }
        let tone = |tone| if is_busy { Tone::Dim } else { tone };
        let buttons = [
            ("goal-cancel", tr!(lang, "close"), Tone::Plain),
            ("goal-create", tr!(lang, "goal-create"), tone(Tone::Plain)),
            ("goal-start", tr!(lang, "goal-start"), tone(Tone::Primary)),
        ];
        pressed = kit.buttons(ui, &buttons);
        kit.focus.prefer("goal-objective");
    });
    if matches!(pressed, Some("goal-create" | "goal-start")) && !is_busy {
        let (objective, todos, start) = (form.objective.clone(), form.todos.clone(), pressed == Some("goal-start"));
        kit.bridge.send(Command::Goal(GoalOrder::Create { session: session.clone(), objective, todos, start }));
    }
    (!left && pressed != Some("goal-cancel")).then_some(Dialog::New(session))
}

fn labelled(ui: &mut Ui, label: String, height: f32) -> Rect {
    paint::prose(ui, label, theme::bold(13.0), theme::TEXT);
    paint::row(ui, height)
}
