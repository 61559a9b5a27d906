//! The Memory page: a pet's facts, its chat history, and the offer to import dsh-pet's.

use bevy_egui::egui::{Align2, Rect, Ui, vec2};

use super::talk::{Chat, Talk};
use crate::app::settings::setting;
use crate::app::theme;
use crate::app::ui::{Kit, Spot, Tone, paint};
use crate::hub::{Command, PetOrder};
use crate::pet::Fact;
use crate::text::grouped;
use crate::tr;

const ROW: f32 = 36.0;
const BUTTON: f32 = 68.0;
const GAP: f32 = 6.0;

pub(super) fn panel(kit: &mut Kit, ui: &mut Ui, talk: &mut Talk, (pet, name): (&str, &str)) {
    let lang = kit.lang();
    let offered = *talk.import_offer.get_or_insert_with(|| {
        kit.bridge.send(Command::Pet(PetOrder::FindImport));
        0
    });
    let chat = Chat::of(&mut talk.chats, &kit.bridge, pet);
    let Some(memory) = chat.memory.clone() else { return };
    kit.scroll(ui, "memory", ui.available_height(), |kit, ui| {
        if offered > 0 {
            offer(kit, ui, offered, pet);
        }
        let title = paint::row(ui, 24.0);
        let count = format!("{} / {}", memory.facts.len(), Fact::MOST);
        paint::line(ui, title, Align2::RIGHT_CENTER, &count, theme::regular(13.0), theme::QUIET);
        let words = tr!(lang, "memory-title", name = name);
        paint::line(
            ui,
            title.with_max_x(title.right() - 60.0),
            Align2::LEFT_CENTER,
            &words,
            theme::bold(18.0),
            theme::TEXT,
        );
        paint::quiet(ui, tr!(lang, "memory-about"));

        let field = Field { spot: "fact-new", deed: tr!(lang, "memory-add"), others: &memory.facts };
        if let Some(text) = field.show(kit, ui, &mut chat.new_fact, 0.0).0 {
            chat.new_fact.clear();
            kit.bridge.send(Command::Pet(PetOrder::SetFact { pet: pet.into(), id: None, text }));
        }
        for fact in memory.facts.iter().rev() {
            match &mut chat.edited_fact {
                Some((id, text)) if *id == fact.id => {
                    if std::mem::take(&mut chat.begins_editing) {
                        kit.start_typing("fact-text");
                    }
                    if edit(kit, ui, pet, (*id, text), &memory.facts) {
                        chat.edited_fact = None;
                        kit.focus.jump(Spot("fact-edit", fact.id as usize));
                    }
                }
                _ => match row(kit, ui, fact) {
                    (true, _) => {
                        (chat.edited_fact, chat.begins_editing) = (Some((fact.id, fact.text.clone())), true);
                        ui.ctx().request_repaint();
                    }
                    (_, true) => talk.unconfirmed = Some(PetOrder::EraseFact { pet: pet.into(), id: fact.id }),
                    _ => {}
                },
            }
        }
        if memory.facts.is_empty() {
            let rect = paint::row(ui, 56.0);
            paint::line(
                ui,
                rect,
                Align2::CENTER_CENTER,
                &tr!(lang, "memory-no-facts"),
                theme::regular(13.0),
                theme::QUIET,
            );
        }

        ui.separator();
        let (lines, rounds) = (grouped(memory.total as u64), kit.prefs.settings.pet.memory_rounds);
        let place = setting(ui, tr!(lang, "memory-history"), tr!(lang, "memory-history-count", lines = lines));
        let tone = if memory.total > 0 { Tone::Tinted(theme::RED) } else { Tone::Dim };
        let button = place.with_min_x(place.right() - 2.0 * BUTTON - GAP);
        if kit.button_at(ui, "history-erase", button, &tr!(lang, "memory-erase-history"), tone) && memory.total > 0 {
            talk.unconfirmed = Some(PetOrder::EraseHistory(pet.into()));
        }
        paint::quiet(ui, tr!(lang, "memory-history-about", rounds = rounds));
    });
}

fn offer(kit: &mut Kit, ui: &mut Ui, lines: usize, pet: &str) {
    let lang = kit.lang();
    let frame = theme::panel().inner_margin(12).fill(theme::MINT.gamma_multiply(0.08));
    frame.stroke((1.0, theme::MINT.gamma_multiply(0.5))).show(ui, |ui| {
        ui.set_width(ui.available_width());
        paint::prose(ui, tr!(lang, "memory-import-title"), theme::bold(14.0), theme::TEXT);
        paint::quiet(ui, tr!(lang, "memory-import-about", lines = grouped(lines as u64)));
        ui.horizontal(|ui| {
            if kit.button(ui, "import", &tr!(lang, "memory-import"), Tone::Tinted(theme::MINT)) {
                kit.bridge.send(Command::Pet(PetOrder::Import(pet.into())));
            }
            if kit.button(ui, "import-decline", &tr!(lang, "memory-import-decline"), Tone::Plain) {
                kit.bridge.send(Command::Pet(PetOrder::DeclineImport));
            }
        });
    });
}

/// Returns whether Edit and Erase were pressed.
fn row(kit: &mut Kit, ui: &mut Ui, fact: &Fact) -> (bool, bool) {
    let (lang, buttons) = (kit.lang(), 2.0 * BUTTON + GAP);
    let wrap = ui.available_width() - buttons - 30.0;
    let words = paint::wrapped(ui, &fact.text, theme::regular(14.0), theme::TEXT, wrap);
    let rect = paint::row(ui, (words.size().y + 16.0).max(ROW + 4.0));
    ui.painter().rect_filled(rect, 10.0, theme::RAISED);
    let corner = Align2::LEFT_CENTER.align_size_within_rect(words.size(), rect.shrink2(vec2(12.0, 0.0))).min;
    ui.painter().galley(corner, words, theme::TEXT);
    let buttons = Align2::RIGHT_CENTER.align_size_within_rect(vec2(buttons, 28.0), rect.shrink(GAP));
    let (edit, erase) = (buttons.with_max_x(buttons.left() + BUTTON), buttons.with_min_x(buttons.right() - BUTTON));
    (
        kit.button_at(ui, Spot("fact-edit", fact.id as usize), edit, &tr!(lang, "memory-edit"), Tone::Plain),
        kit.button_at(ui, Spot("fact-erase", fact.id as usize), erase, &tr!(lang, "memory-erase"), Tone::Plain),
    )
}

/// Returns whether the editing is over.
fn edit(kit: &mut Kit, ui: &mut Ui, pet: &str, (id, text): (i64, &mut String), facts: &[Fact]) -> bool {
    let others: Vec<_> = facts.iter().filter(|fact| fact.id != id).cloned().collect();
    let field = Field { spot: "fact-text", deed: tr!(kit.lang(), "memory-save"), others: &others };
    let (saved, beside) = field.show(kit, ui, text, BUTTON + GAP);
    let is_cancelled = kit.button_at(ui, "fact-cancel", beside, &tr!(kit.lang(), "cancel"), Tone::Plain);
    let Some(text) = saved else { return is_cancelled };
    kit.bridge.send(Command::Pet(PetOrder::SetFact { pet: pet.into(), id: Some(id), text }));
    true
}

/// Where a fact is typed, with its button and, beneath, why it cannot be kept as it is.
struct Field<'a> {
    spot: &'static str,
    deed: String,
    others: &'a [Fact],
}

impl Field<'_> {
    /// Returns the fact once it is submitted, and the place for one more button if `spare` leaves room for it.
    fn show(&self, kit: &mut Kit, ui: &mut Ui, text: &mut String, spare: f32) -> (Option<String>, Rect) {
        let row = paint::row(ui, ROW);
        let own = row.with_max_x(row.right() - spare);
        let (field, button) = (own.with_max_x(own.right() - BUTTON - GAP), own.with_min_x(own.right() - BUTTON));
        let typed = kit.text_field(ui, self.spot, field, text, &tr!(kit.lang(), "memory-hint"), 5 * Fact::LONGEST);
        let admitted = Fact::admit(text, self.others);
        let tone = if admitted.is_ok() { Tone::Tinted(theme::MINT) } else { Tone::Dim };
        let is_submitted = kit.button_at(ui, Spot(self.spot, 1), button, &self.deed, tone) || typed.submitted;
        if let (Err(why), false) = (&admitted, text.trim().is_empty()) {
            paint::prose(ui, why.in_lang(kit.lang()), theme::regular(12.0), theme::EMBER);
        }
        (admitted.ok().filter(|_| is_submitted), row.with_min_x(row.right() - BUTTON))
    }
}
