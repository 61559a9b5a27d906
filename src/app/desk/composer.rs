//! Where prompts and commands are typed and sent, and a turn is stopped.

use bevy_egui::egui::{Align2, Rect};

use super::Desk;
use crate::app::theme;
use crate::app::ui::{Kit, Tone, paint};
use crate::desk::{Row, State};
use crate::hub::{Command, DeskOrder, Draft, To};
use crate::tr;

const FIELD: f32 = 68.0;
const REFUSAL: f32 = 36.0;
const BUTTON_WIDTH: f32 = 96.0;
/// Within what the plugin takes in one request, in any script.
const MOST_CHARS: usize = 500_000;

pub(super) fn height(desk: &Desk) -> f32 {
    FIELD + if desk.refusal().is_some() { REFUSAL } else { 0.0 }
}

pub(super) fn draw(kit: &mut Kit, place: Rect, desk: &mut Desk, row: Option<&Row>) {
    let (lang, mut ui) = (kit.lang(), kit.region("desk-composer", place));
    let (above, below) = place.split_top_bottom_at_y(place.bottom() - FIELD);
    let mut as_prompt = false;
    if let Some(refusal) = desk.refusal() {
        let mut words = above.with_max_y(above.bottom() - 6.0);
        if refusal.could_be_prompt {
            let button = words.with_min_x(words.right() - 170.0);
            as_prompt = kit.button_at(&ui, "desk-as-prompt", button, &tr!(lang, "desk-as-prompt"), Tone::Plain);
            words.max.x = button.left() - 8.0;
        }
        paint::line(&ui, words, Align2::LEFT_CENTER, &refusal.why.in_lang(lang), theme::bold(13.0), theme::RED);
    }

    let (field, buttons) = below.split_left_right_at_x(below.right() - BUTTON_WIDTH);
    let (is_new, is_sending) = (desk.open.is_none(), desk.is_sending());
    let hint = if is_new { tr!(lang, "desk-first-hint") } else { tr!(lang, "desk-prompt-hint") };
    let draft = desk.drafts.entry(desk.open.clone()).or_default();
    kit.focus.prefer("desk-draft");
    let typed = kit.text_field(&mut ui, "desk-draft", field.with_max_x(field.right() - 8.0), draft, &hint, MOST_CHARS);
    if let Some(attempt) = desk.attempts.get_mut(&desk.open) {
        attempt.refusal.take_if(|_| typed.changed);
    }

    // Stop takes the upper half of Send while a turn runs.
    let running = row.filter(|row| matches!(row.state, State::Working | State::NeedsYou));
    let is_steady = kit.is_steady(("desk-stop", running.is_some()));
    let send = if running.is_some() { buttons.with_min_y(buttons.center().y + 3.0) } else { buttons };
    let can_send = !is_sending && (is_new || !draft.trim().is_empty());
    let label = match (is_sending, is_new) {
        (true, _) => tr!(lang, "desk-sending"),
        (false, true) => tr!(lang, "desk-start"),
        (false, false) => tr!(lang, "desk-send"),
    };
    let pressed = kit.button_at(&ui, "desk-send", send, &label, if can_send { Tone::Primary } else { Tone::Dim });
    // After Send, which is where Tab leads from the field.
    if let Some(row) = running {
        let stop = buttons.with_max_y(buttons.center().y - 3.0);
        if kit.button_at(&ui, "desk-stop", stop, &tr!(lang, "desk-stop"), Tone::Tinted(theme::RED)) && is_steady {
            kit.bridge.send(Command::Desk(DeskOrder::Cancel(row.session.id.clone())));
        }
    }
    if can_send && ((pressed && is_steady) || as_prompt || (typed.submitted && !draft.trim().is_empty())) {
        let text = draft.clone();
        let to = desk.open.clone().map_or_else(|| desk.new.destination(), To::Session);
        kit.bridge.send(Command::Desk(DeskOrder::Send(Draft { id: desk.attempt(&text), to, text, as_prompt })));
    }
}
