//! Draws Markdown a block at a time. Its text can be selected, and nothing in it can be clicked.

use bevy_egui::egui::text::{LayoutJob, TextFormat};
use bevy_egui::egui::{Align2, Color32, FontId, Frame, Label, Margin, Rect, Stroke, Ui, UiBuilder, pos2, vec2};

use super::paint;
use crate::app::theme;
use crate::text::markdown::{Block, Kind, Span, Style};

const SIZE: f32 = 14.0;
const LINE: f32 = 21.0;
const LIST_INDENT: f32 = 24.0;
const QUOTE_INDENT: f32 = 14.0;
const CELL_MARGIN: f32 = 8.0;

/// Roughly how tall it is at this width.
pub fn guess_height(block: &Block, width: f32) -> f32 {
    match &block.kind {
        Kind::Paragraph(spans) => guess_text_height(spans.iter().map(|span| span.text.len()).sum(), width) + 8.0,
        Kind::Code(code) => guess_text_height(code.len() * 2, width) + 28.0,
        Kind::Heading(..) | Kind::Row { .. } | Kind::Rule => 32.0,
    }
}

pub fn guess_text_height(bytes: usize, width: f32) -> f32 {
    (bytes as f32 * SIZE / 2.0 / width).ceil().max(1.0) * LINE
}

/// It brings the space above itself, so the column should have none between its items.
pub fn block(ui: &mut Ui, block: &Block) {
    let start = ui.cursor().min;
    ui.add_space(match block.kind {
        Kind::Row { index: 1.., .. } => 0.0,
        Kind::Heading(..) => 12.0,
        _ if block.marker.is_some() => 4.0,
        _ => 8.0,
    });
    let indent = block.quotes as f32 * QUOTE_INDENT + block.lists as f32 * LIST_INDENT;
    let room = Rect::from_min_size(ui.cursor().min + vec2(indent, 0.0), vec2(ui.available_width() - indent, LINE));
    if let Some(marker) = &block.marker {
        let place =
            Rect::from_x_y_ranges(room.left() - LIST_INDENT..=room.left() - 7.0, room.top()..=room.top() + 17.0);
        let align = if marker.ends_with('.') { Align2::RIGHT_CENTER } else { Align2::CENTER_CENTER };
        paint::line(ui, place, align, marker, theme::bold(13.0), theme::BLUE);
    }
    let colour = if block.quotes > 0 { theme::QUIET } else { theme::TEXT };
    ui.scope_builder(UiBuilder::new().max_rect(room), |ui| match &block.kind {
        Kind::Paragraph(spans) => text(ui, spans, theme::regular(SIZE), colour),
        Kind::Heading(level, spans) => text(ui, spans, theme::bold((21.0 - 2.0 * *level as f32).max(SIZE)), colour),
        Kind::Code(text) => code(ui, text),
        Kind::Row { index, cells, shares } => row(ui, *index == 0, cells, shares),
        Kind::Rule => {
            let rule = paint::row(ui, 9.0);
            ui.painter().hline(rule.x_range(), rule.center().y, Stroke::new(1.0, theme::RIM));
        }
    });
    for depth in 0..block.quotes {
        let x = start.x + depth as f32 * QUOTE_INDENT + 1.5;
        ui.painter().vline(x, start.y + 4.0..=ui.cursor().top() + 4.0, Stroke::new(3.0, theme::RIM));
    }
}

/// Text as it is, on a plate.
pub fn code(ui: &mut Ui, text: &str) {
    let frame = Frame::new().fill(theme::INK).stroke(Stroke::new(1.0, theme::RIM.gamma_multiply(0.7))).corner_radius(8);
    frame.inner_margin(Margin::symmetric(12, 9)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let job = LayoutJob::single_section(text.into(), TextFormat::simple(FontId::monospace(12.5), theme::TEXT));
        ui.add(Label::new(job).wrap().selectable(true));
    });
}

fn text(ui: &mut Ui, spans: &[Span], font: FontId, colour: Color32) {
    let mut job = LayoutJob::default();
    for Span { text, style: Style { strong, emphasis, struck, code, address } } in spans {
        let mut format = TextFormat::simple(if *strong { theme::bold(font.size) } else { font.clone() }, colour);
        (format.italics, format.line_height) = (*emphasis, Some(font.size * LINE / SIZE));
        if *struck {
            format.strikethrough = Stroke::new(1.0, colour);
        }
        if *code {
            (format.font_id, format.color) = (FontId::monospace(font.size), theme::MINT);
        }
        if *address {
            format.color = theme::QUIET;
        }
        job.append(&super::glyphs::affordable(ui, text, &format.font_id), 0.0, format);
    }
    ui.add(Label::new(job).wrap().selectable(true));
}

fn row(ui: &mut Ui, is_head: bool, cells: &[Vec<Span>], shares: &[f32]) {
    let (room, backdrop) = (ui.max_rect(), ui.painter().add(bevy_egui::egui::Shape::Noop));
    let font = if is_head { theme::bold(13.0) } else { theme::regular(13.0) };
    let (mut left, mut bottom) = (room.left(), room.top());
    for (cell, share) in cells.iter().zip(shares) {
        let width = room.width() * share;
        let size = vec2((width - 2.0 * CELL_MARGIN).max(SIZE), LINE);
        let place = Rect::from_min_size(pos2(left + CELL_MARGIN, room.top() + 6.0), size);
        let mut inside = ui.new_child(UiBuilder::new().max_rect(place));
        text(&mut inside, cell, font.clone(), theme::TEXT);
        (left, bottom) = (left + width, bottom.max(inside.min_rect().bottom() + 3.0));
    }
    let whole = paint::row(ui, bottom - room.top());
    if is_head {
        ui.painter().set(backdrop, bevy_egui::egui::Shape::rect_filled(whole, 6.0, theme::RAISED));
    } else {
        ui.painter().hline(whole.x_range(), whole.bottom(), Stroke::new(1.0, theme::RIM.gamma_multiply(0.7)));
    }
}
