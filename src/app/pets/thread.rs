//! A chat's bubbles. Only those in view are drawn, and earlier ones are fetched as the top comes near.

use std::sync::Arc;

use bevy_egui::egui::{Align, Align2, CornerRadius, Galley, Rect, ScrollArea, Ui, vec2};

use super::stickers::{self, Pictures};
use crate::app::theme;
use crate::app::ui::{Kit, Spot, paint};
use crate::hub::Memory;
use crate::pet::{Line, Speaker};
use crate::text::Lang;
use crate::tr;

const PADDING: (f32, f32) = (12.0, 8.0);
const GAP: f32 = 8.0;
const CAPTION: f32 = 22.0;
/// The share of the width that a bubble may take.
const WIDEST: f32 = 0.8;
/// After a longer pause, the time is shown.
const PAUSE_MS: u64 = 3_600_000;

#[derive(Default)]
pub struct Thread {
    /// What `heights` were measured for: the lines, the width and the pixels a point.
    measured: Option<(Arc<Memory>, f32, f32)>,
    heights: Vec<f32>,
    offset: f32,
    pub jumps_to_end: bool,
}

/// One line, laid out.
struct Row<'a> {
    line: &'a Line,
    shows_time: bool,
    words: Option<Arc<Galley>>,
}

impl Thread {
    /// Fills the room that is left. Returns whether the first line that is there is near.
    pub fn show(
        &mut self,
        kit: &mut Kit,
        ui: &mut Ui,
        memory: &Arc<Memory>,
        answer: Option<&str>,
        pictures: &mut Pictures,
    ) -> bool {
        let (room, lang) = (ui.available_size(), kit.lang());
        let width = room.x - 16.0;
        let prepended = self.measure(ui, memory, width);
        let coming = answer.map(|text| {
            let text = if text.is_empty() { "· · ·" } else { text }.into();
            Line { speaker: Speaker::Pet, text, sticker: None, is_whole: true, at_ms: 0 }
        });
        let coming = coming.as_ref().map(|line| Row::new(ui, std::slice::from_ref(line), 0, width));
        // A new try takes the place of a broken answer.
        let is_replaced = coming.is_some() && memory.lines.last().is_some_and(|line| !line.is_whole);
        let heights = &self.heights[..self.heights.len() - usize::from(is_replaced)];
        let whole = heights.iter().sum::<f32>() + coming.as_ref().map_or(0.0, Row::height);

        let mut area = ScrollArea::vertical().id_salt(("thread", &memory.pet)).stick_to_bottom(true);
        if std::mem::take(&mut self.jumps_to_end) {
            area = area.vertical_scroll_offset((whole + GAP - room.y).max(0.0));
        } else if prepended > 0.0 {
            area = area.vertical_scroll_offset(self.offset + prepended);
        }
        let (beneath, view) = (kit.focus.registered(), Rect::from_min_size(ui.cursor().min, room));
        let unfetched = memory.total.saturating_sub(memory.lines.len());
        self.offset = kit.scroll_in(ui, area, room.y, |kit, ui| {
            let mut place = paint::row(ui, whole);
            place.set_width(width);
            for (index, height) in heights.iter().enumerate() {
                place.set_height(*height);
                if ui.is_rect_visible(place) {
                    let row = Row::new(ui, &memory.lines, index, width);
                    if let Some(bubble) = row.draw(ui, place, lang, memory, pictures) {
                        let corner =
                            if row.line.speaker == Speaker::User { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
                        let beside = bubble.expand2(vec2(Kit::COPY_SIDE + 4.0, -3.0));
                        kit.copy_button(ui, Spot("copy-line", unfetched + index), beside, corner, &row.line.text);
                    }
                }
                place.min.y += height;
            }
            coming.and_then(|row| row.draw(ui, place, lang, memory, pictures));
        });
        kit.focus.confine(beneath, view);
        self.offset < room.y
    }

    /// Returns the height of the lines that are new at the top, by which the view must move to stay where it is.
    fn measure(&mut self, ui: &Ui, memory: &Arc<Memory>, width: f32) -> f32 {
        let scale = ui.pixels_per_point();
        let before = self.measured.replace((memory.clone(), width, scale));
        if before.as_ref().is_some_and(|it| Arc::ptr_eq(&it.0, memory) && (it.1, it.2) == (width, scale)) {
            return 0.0;
        }
        self.heights =
            (0..memory.lines.len()).map(|index| Row::new(ui, &memory.lines, index, width).height()).collect();
        let unfetched = |memory: &Memory| memory.total.saturating_sub(memory.lines.len());
        let new = before.map_or(0, |(before, ..)| unfetched(&before).saturating_sub(unfetched(memory)));
        self.heights.iter().take(new).sum()
    }
}

impl<'a> Row<'a> {
    fn new(ui: &Ui, lines: &'a [Line], index: usize, width: f32) -> Self {
        let line = &lines[index];
        let earlier_ms = index.checked_sub(1).map_or(0, |earlier| lines[earlier].at_ms);
        let wrap = width * WIDEST - 2.0 * PADDING.0;
        let lay_out = || paint::wrapped(ui, &line.text, theme::regular(14.0), theme::TEXT, wrap);
        Self { line, shows_time: line.at_ms > earlier_ms + PAUSE_MS, words: (!line.text.is_empty()).then(lay_out) }
    }

    fn height(&self) -> f32 {
        let words = self.words.as_ref().map_or(0.0, |words| words.size().y + 2.0 * PADDING.1);
        let sticker = self.line.sticker.as_ref().map_or(0.0, |_| stickers::SIDE + GAP / 2.0);
        CAPTION * (f32::from(self.shows_time) + f32::from(!self.line.is_whole)) + words + sticker + GAP
    }

    /// Returns where its words are.
    fn draw(&self, ui: &Ui, mut room: Rect, lang: Lang, memory: &Memory, pictures: &mut Pictures) -> Option<Rect> {
        let is_users = self.line.speaker == Speaker::User;
        let side = Align2([if is_users { Align::Max } else { Align::Min }, Align::Min]);
        let width = room.width();
        let mut take = |size| {
            let rect = side.align_size_within_rect(size, room);
            room.min.y = rect.bottom();
            rect
        };
        let caption = |rect, align, text: &str| paint::line(ui, rect, align, text, theme::regular(11.0), theme::QUIET);
        if self.shows_time {
            let time = paint::local_time(self.line.at_ms as i64, "%F %R");
            caption(take(vec2(width, CAPTION)), Align2::CENTER_TOP, &time);
        }
        let bubble = self.words.as_ref().map(|words| {
            let bubble = take(words.size() + 2.0 * vec2(PADDING.0, PADDING.1));
            let round = CornerRadius::same(14);
            let (corners, fill) = match is_users {
                true => (CornerRadius { se: 4, ..round }, theme::PANEL.blend(theme::BLUE.gamma_multiply(0.42))),
                false => (CornerRadius { sw: 4, ..round }, theme::RAISED.blend(theme::TEXT.gamma_multiply(0.05))),
            };
            ui.painter().rect_filled(bubble, corners, fill);
            ui.painter().galley(bubble.min + vec2(PADDING.0, PADDING.1), words.clone(), theme::TEXT);
            bubble
        });
        if let Some(name) = &self.line.sticker {
            let place = take(vec2(stickers::SIDE, stickers::SIDE + GAP / 2.0));
            let sticker = memory.stickers.iter().find(|sticker| sticker.name == *name);
            pictures.show(ui, place.with_min_y(place.top() + GAP / 2.0), name, sticker);
        }
        if !self.line.is_whole {
            caption(
                take(vec2(width, CAPTION)).shrink2(vec2(6.0, 0.0)),
                Align2::LEFT_CENTER,
                &tr!(lang, "chat-unfinished"),
            );
        }
        bubble
    }
}
