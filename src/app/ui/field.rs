//! Typed text.

use bevy_egui::egui::text::CCursorRange;
use bevy_egui::egui::{
    self, Event, Id, ImeEvent, Key, KeyboardShortcut, Modifiers, Rect, Sense, TextEdit, Ui, UiBuilder,
};

use super::{Kit, Spot, paint};
use crate::app::input::{Control, Device};
use crate::app::theme;

/// A field taller than this wraps and scrolls, and Shift+Enter starts a new line in it.
const ONE_LINE: f32 = 44.0;
/// Seconds after an edit in which more keys are to be expected.
const MID_SENTENCE: f64 = 3.0;

#[derive(Clone, Copy, Default)]
pub struct Typed {
    pub changed: bool,
    /// Enter was pressed, and not to end an input method's composition.
    pub submitted: bool,
}

/// Whether an input method is in the middle of a word.
#[derive(Default)]
pub struct Composition(bool);

impl Composition {
    /// Some systems also report the keys that choose or cancel a candidate, before or after its text.
    pub fn drop_its_keys(&mut self, events: &mut Vec<Event>) {
        let mut composed = self.0;
        for event in events.iter() {
            match event {
                Event::Ime(ImeEvent::Preedit { text, .. }) => self.0 = !text.is_empty(),
                Event::Ime(ImeEvent::Commit(_)) | Event::PointerButton { .. } => {
                    self.0 = false;
                }
                _ => {}
            }
            composed |= self.0;
        }
        events.retain(|event| !(composed && matches!(event, Event::Key { key: Key::Enter | Key::Escape, .. })));
    }
}

fn field_id(spot: Spot) -> Id {
    Id::new(("field", spot))
}

/// What a field keeps from frame to frame.
#[derive(Clone, Default)]
struct Trace {
    /// The hash and the number of characters of its text.
    text: Option<(Id, usize)>,
    /// When it was last edited, unless Enter came since.
    edited_at: Option<f64>,
}

fn fingerprint(text: &str) -> (Id, usize) {
    (Id::new(text), text.chars().count())
}

/// A field's text is replaced when it turns to another pet or session, and loses its start when that has been sent.
fn start_anew(ui: &Ui, id: Id, lost_chars: usize) {
    let Some(mut state) = TextEdit::load_state(ui.ctx(), id) else { return };
    state.clear_undoer();
    // An input method's unfinished word is known by this range.
    let shift = |range: CCursorRange| CCursorRange::two(range.secondary - lost_chars, range.primary - lost_chars);
    state.cursor.set_char_range(state.cursor.char_range().map(shift));
    state.store(ui.ctx(), id);
}

impl Kit<'_, '_> {
    /// For a field that the user has just called up.
    pub fn start_typing(&mut self, spot: impl Into<Spot>) {
        let spot = spot.into();
        self.focus.jump(spot);
        self.canvas.0.memory_mut(|memory| memory.request_focus(field_id(spot)));
    }

    /// Confirm or a click starts the typing, and Esc, Tab or the gamepad ends it. `limit` is in characters.
    pub fn text_field(
        &mut self,
        ui: &mut Ui,
        spot: impl Into<Spot>,
        rect: Rect,
        text: &mut String,
        hint: &str,
        limit: usize,
    ) -> Typed {
        self.field(ui, spot.into(), rect, text, hint, limit, Modifiers::SHIFT)
    }

    /// A tall field in which Enter alone starts a new line.
    pub fn list_field(
        &mut self,
        ui: &mut Ui,
        spot: impl Into<Spot>,
        rect: Rect,
        text: &mut String,
        hint: &str,
        limit: usize,
    ) -> Typed {
        self.field(ui, spot.into(), rect, text, hint, limit, Modifiers::NONE)
    }

    fn has_the_keys(&mut self, ui: &Ui, spot: Spot) -> bool {
        let (id, is_covered) = (field_id(spot), self.is_covered());
        ui.memory_mut(|memory| {
            if is_covered && memory.has_focus(id) {
                self.focus.interrupted = Some(spot);
                memory.surrender_focus(id);
            } else if !is_covered && self.focus.interrupted == Some(spot) && self.focus.current == Some(spot) {
                memory.request_focus(id);
            }
            memory.has_focus(id)
        })
    }

    fn field(
        &mut self,
        ui: &mut Ui,
        spot: Spot,
        rect: Rect,
        text: &mut String,
        hint: &str,
        limit: usize,
        new_line: Modifiers,
    ) -> Typed {
        let id = field_id(spot);
        let was_typing = self.has_the_keys(ui, spot);
        let (mut trace, given): (Trace, _) = (ui.data(|data| data.get_temp(id)).unwrap_or_default(), fingerprint(text));
        // Two empty texts look alike, whoever they belong to.
        if let Some((_, chars)) = trace.text.filter(|&left| left != given || (text.is_empty() && !was_typing)) {
            start_anew(ui, id, if was_typing { chars.saturating_sub(given.1) } else { 0 });
        }
        paint::plate(ui, rect, 10.0, theme::INK, if was_typing { theme::BLUE } else { theme::RIM });
        let inner = rect.shrink2(egui::vec2(10.0, 6.0));
        let margin = ui.interact(rect, id.with("margin"), Sense::CLICK);
        let mut inside = ui.new_child(UiBuilder::new().id_salt(id).max_rect(inner));
        let field = if rect.height() > ONE_LINE {
            TextEdit::multiline(text).desired_rows(1).return_key(KeyboardShortcut::new(new_line, Key::Enter))
        } else {
            TextEdit::singleline(text).return_key(None).vertical_align(egui::Align::Center)
        };
        let field = field.id(id).frame(egui::Frame::NONE).font(theme::regular(14.0)).char_limit(limit);
        let field = field.hint_text(egui::RichText::new(hint).color(theme::QUIET)).desired_width(inner.width());
        let (area, field) = (egui::ScrollArea::vertical().min_scrolled_height(0.0), field.min_size(inner.size()));
        let mut response = None;
        // Beside a field that sends, the scroll controls are for the conversation.
        if new_line == Modifiers::NONE {
            self.scroll_bare(&mut inside, area, inner.height(), |_, ui| response = Some(ui.add(field)));
        } else {
            area.max_height(inner.height()).show(&mut inside, |ui| response = Some(ui.add(field)));
        }
        let response = response.expect("just drawn");
        if response.gained_focus() {
            self.focus.jump(spot);
        }
        let (has_focus, by_pad) = (self.focus.current == Some(spot), self.intents.device == Device::Gamepad);
        let is_tabbed_into = has_focus && self.focus.moved && self.focus.was_typing && !by_pad;
        if self.spot(ui, spot, rect, Sense::HOVER).activated || margin.clicked() || is_tabbed_into {
            response.request_focus();
        } else if (!has_focus && (by_pad || self.focus.moved)) || (was_typing && self.pressed(Control::Back)) {
            response.surrender_focus();
        }
        let is_typing = ui.memory(|memory| memory.has_focus(id));
        self.focus.is_typing |= is_typing;
        let entered = ui.input(|input| {
            input.events.iter().any(|event| {
                matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, modifiers, .. } if !modifiers.shift)
            })
        });
        let now = ui.input(|input| input.time);
        trace.text = Some(if response.changed() { fingerprint(text) } else { given });
        trace.edited_at = response.changed().then_some(now).or(trace.edited_at).filter(|_| is_typing && !entered);
        if trace.edited_at.is_some_and(|at| now < at + MID_SENTENCE) {
            self.focus.unfinished = Some(spot);
        }
        ui.data_mut(|data| data.insert_temp(id, trace));
        Typed { changed: response.changed(), submitted: was_typing && entered }
    }
}
