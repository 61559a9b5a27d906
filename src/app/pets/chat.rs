//! The Chat page.

use bevy_egui::egui::{Align2, Color32, Rect, Ui, UiBuilder, vec2};

use super::stickers::{self, Pictures};
use super::talk::{Chat, PAGE, Talk};
use crate::app::bridge::Agent;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::hub::{Command, PetOrder};
use crate::pet::Line;
use crate::text::{inert_line, shorten};
use crate::tr;

const FIELD: f32 = 52.0;
const BUTTON: f32 = 84.0;
const FOOTNOTE: f32 = 20.0;
const GAP: f32 = 8.0;
const BANNER_CHARS: usize = 260;
/// Far over the limit, so that a long paste is refused in words rather than cut.
const DRAFT_CHARS: usize = 5 * Line::LONGEST;

pub(super) fn panel(kit: &mut Kit, ui: &mut Ui, talk: &mut Talk, (pet, name): (&str, &str), agent: &Agent) {
    let room = ui.max_rect();
    let (room, footnote) = room.split_top_bottom_at_y(room.bottom() - FOOTNOTE);
    let (room, composer) = room.split_top_bottom_at_y(room.bottom() - FIELD);
    cost(kit, ui, footnote, talk, agent);
    let chat = Chat::of(&mut talk.chats, &kit.bridge, pet);
    let mut room = room.with_max_y(room.bottom() - GAP);
    room.max.y -= banner(kit, ui, room, chat, pet, agent);
    match chat.memory.clone() {
        None => {}
        Some(memory) if memory.total == 0 => welcome(kit, ui, room, name, &mut chat.draft, &mut talk.pictures),
        Some(memory) => {
            let mut inside = ui.new_child(UiBuilder::new().max_rect(room));
            let is_near_top = chat.thread.show(kit, &mut inside, &memory, chat.answer.as_deref(), &mut talk.pictures);
            if is_near_top && memory.lines.len() < memory.total {
                chat.recall(&kit.bridge, pet, memory.lines.len() + PAGE);
            }
        }
    }
    compose(kit, ui, composer, chat, pet, name);
}

/// Says that chat spends tokens, and with which model.
fn cost(kit: &mut Kit, ui: &Ui, rect: Rect, talk: &mut Talk, agent: &Agent) {
    // DSH's default model may have been changed while the user was away.
    let now = (agent.status.instances, kit.intents.away, kit.prefs.settings.pet.model.clone());
    if talk.model_asked.replace(now.clone()) != Some(now) {
        kit.bridge.send(Command::Pet(PetOrder::FindModel));
    }
    let text = match &talk.model {
        Some(Ok(model)) => tr!(kit.lang(), "chat-cost", model = inert_line(model)),
        _ => tr!(kit.lang(), "chat-cost-no-model"),
    };
    paint::line(ui, rect.shrink2(vec2(4.0, 0.0)), Align2::LEFT_BOTTOM, &text, theme::regular(12.0), theme::QUIET);
}

fn compose(kit: &mut Kit, ui: &mut Ui, rect: Rect, chat: &mut Chat, pet: &str, name: &str) {
    let lang = kit.lang();
    let (field, button) = (rect.with_max_x(rect.right() - BUTTON - GAP), rect.with_min_x(rect.right() - BUTTON));
    let hint = tr!(lang, "chat-hint", name = name);
    let typed = kit.text_field(ui, "chat-field", field, &mut chat.draft, &hint, DRAFT_CHARS);
    let can_send = !chat.draft.trim().is_empty();
    // One spot for both, so that the focus stays when the button changes.
    let is_steady = kit.is_steady(("chat-send", chat.is_busy()));
    if chat.is_busy() {
        if kit.button_at(ui, "chat-send", button, &tr!(lang, "chat-stop"), Tone::Tinted(theme::RED)) && is_steady {
            kit.bridge.send(Command::Pet(PetOrder::Stop(pet.into())));
        }
        return;
    }
    let tone = if can_send { Tone::Primary } else { Tone::Dim };
    let pressed = kit.button_at(ui, "chat-send", button, &tr!(lang, "chat-send"), tone) && is_steady;
    if (pressed || typed.submitted) && can_send {
        let text = std::mem::take(&mut chat.draft);
        (chat.posted, chat.failure, chat.thread.jumps_to_end) = (Some(text.clone()), None, true);
        chat.recall(&kit.bridge, pet, PAGE);
        kit.bridge.send(Command::Pet(PetOrder::Chat { pet: pet.into(), text }));
    }
}

/// What stands in the way of an answer, at the bottom of `room`. Returns the height that it took.
fn banner(kit: &mut Kit, ui: &Ui, room: Rect, chat: &Chat, pet: &str, agent: &Agent) -> f32 {
    let lang = kit.lang();
    let last = chat.memory.as_ref().and_then(|memory| memory.lines.last());
    let retry = || (tr!(lang, "chat-retry"), Command::Pet(PetOrder::Retry(pet.into())));
    let retry = last.is_some_and(Line::wants_answer).then(retry);
    let is_offline = agent.status.instances == 0;
    // The banners for a DSH that is away say it better, and go when it comes.
    let failure = chat.failure.as_ref().filter(|why| why.key != "dsh-failure-no-dsh");
    let (text, colour, action) = match failure {
        _ if chat.is_busy() => return 0.0,
        Some(why) => (why.in_lang(lang), theme::RED, retry),
        None if is_offline && agent.installed => (tr!(lang, "chat-no-dsh"), theme::GOLD, None),
        None if is_offline => {
            (tr!(lang, "chat-not-connected"), theme::GOLD, Some((tr!(lang, "chat-connect"), Command::Connect)))
        }
        None if retry.is_some() => (tr!(lang, "chat-unanswered"), theme::QUIET, retry),
        None => return 0.0,
    };
    let wrap = room.width() - 24.0 - if action.is_some() { BUTTON + GAP } else { 0.0 };
    let words = paint::wrapped(ui, &shorten(&text, BANNER_CHARS), theme::regular(13.0), theme::TEXT, wrap);
    let rect = room.with_min_y(room.bottom() - words.size().y.max(30.0) - 2.0 * GAP);
    paint::plate(ui, rect, 10.0, theme::PANEL.blend(colour.gamma_multiply(0.14)), colour.gamma_multiply(0.6));
    let corner = Align2::LEFT_CENTER.align_size_within_rect(words.size(), rect.shrink2(vec2(12.0, 0.0))).min;
    ui.painter().galley(corner, words, Color32::PLACEHOLDER);
    let button = Align2::RIGHT_CENTER.align_size_within_rect(vec2(BUTTON, 30.0), rect.shrink(GAP));
    if let Some((label, command)) = action
        && kit.button_at(ui, "chat-mend", button, &label, Tone::Tinted(colour)) & kit.is_steady(("chat-mend", &label))
    {
        kit.bridge.send(command);
    }
    rect.height() + GAP
}

/// The openers only fill the field, and give a player with no keyboard something to say.
fn welcome(kit: &mut Kit, ui: &Ui, room: Rect, name: &str, draft: &mut String, pictures: &mut Pictures) {
    let lang = kit.lang();
    let openers = [tr!(lang, "chat-opener-day"), tr!(lang, "chat-opener-sea"), tr!(lang, "chat-opener-cheer")];
    let height = stickers::SIDE + 66.0 + 38.0 * openers.len() as f32;
    let mut column = Rect::from_center_size(room.center(), vec2(room.width(), height));
    let mut take = |width: f32, height: f32| {
        let rect = Align2::CENTER_TOP.align_size_within_rect(vec2(width.min(column.width()), height), column);
        column.min.y += height;
        rect
    };
    let hello = crate::packs::stickers::named("hello");
    pictures.show(ui, take(stickers::SIDE, stickers::SIDE), "", hello);
    let title = tr!(lang, "chat-welcome", name = name);
    paint::line(ui, take(f32::MAX, 32.0), Align2::CENTER_CENTER, &title, theme::bold(18.0), theme::TEXT);
    let about = tr!(lang, "chat-welcome-about");
    paint::line(ui, take(f32::MAX, 34.0), Align2::CENTER_TOP, &about, theme::regular(13.0), theme::QUIET);
    for (index, opener) in openers.into_iter().enumerate() {
        if kit.button_at(ui, Spot("chat-opener", index), take(280.0, 38.0).shrink(3.0), &opener, Tone::Plain) {
            *draft = opener;
            kit.focus.jump("chat-send");
        }
    }
}
