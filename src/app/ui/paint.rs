//! Things that are only looked at.

use std::sync::Arc;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{Align2, Color32, FontId, Galley, Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::glyphs::affordable;
use crate::app::theme;

pub fn plate(ui: &Ui, rect: Rect, radius: f32, fill: Color32, rim: Color32) {
    ui.painter().rect(rect, radius, fill, Stroke::new(1.2, rim), StrokeKind::Inside);
}

pub fn panel(ui: &Ui, rect: Rect) {
    plate(ui, rect, 14.0, theme::panel().fill, theme::RIM);
}

/// The ground of a list's row, lit by its `glow`.
pub fn row_plate(ui: &Ui, rect: Rect, glow: f32) {
    plate(ui, rect, theme::RADIUS, theme::panel().fill.blend(theme::TEXT.gamma_multiply(0.07 * glow)), theme::RIM);
}

pub fn width_of(ui: &Ui, text: &str, font: FontId) -> f32 {
    ui.painter().layout_no_wrap(affordable(ui, text, &font).into(), font, theme::TEXT).size().x
}

/// One line within a rectangle. Too long a line is set a little smaller, and then cut with an ellipsis.
pub fn line(ui: &Ui, rect: Rect, align: Align2, text: &str, mut font: FontId, colour: Color32) -> Rect {
    // Most lines fit, and are shaped only once.
    let galley = cut_to(ui, rect, text, font.clone());
    if !galley.elided {
        return place(ui, rect, align, galley, colour);
    }
    let fit = rect.width() / width_of(ui, text, font.clone()).max(1.0);
    font.size = (font.size * fit.clamp(0.82, 1.0)).floor();
    cut_line(ui, rect, align, text, font, colour)
}

/// The same at one size, for lines that stand in a list.
pub fn cut_line(ui: &Ui, rect: Rect, align: Align2, text: &str, font: FontId, colour: Color32) -> Rect {
    place(ui, rect, align, cut_to(ui, rect, text, font), colour)
}

/// With no colour, so that one that changes needs no new layout.
fn cut_to(ui: &Ui, rect: Rect, text: &str, font: FontId) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(affordable(ui, text, &font).into(), font, Color32::PLACEHOLDER);
    job.wrap = TextWrapping::truncate_at_width(rect.width() + 1.0);
    ui.painter().layout_job(job)
}

fn place(ui: &Ui, rect: Rect, align: Align2, galley: Arc<Galley>, colour: Color32) -> Rect {
    let placed = align.align_size_within_rect(galley.size(), rect);
    ui.painter().galley(placed.min, galley, colour);
    placed
}

/// Wrapped text in the flow of a column.
pub fn prose(ui: &mut Ui, text: impl Into<String>, font: FontId, colour: Color32) {
    ui.add(Label::new(RichText::new(affordable(ui, &text.into(), &font)).font(font).color(colour)).wrap());
}

/// Wrapped text that the caller will place.
pub fn wrapped(ui: &Ui, text: &str, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
    ui.painter().layout(affordable(ui, text, &font).into(), font, colour, width)
}

pub fn heading(ui: &mut Ui, text: impl Into<String>) {
    prose(ui, text, theme::bold(18.0), theme::TEXT);
}

pub fn quiet(ui: &mut Ui, text: impl Into<String>) {
    prose(ui, text, theme::regular(13.0), theme::QUIET);
}

/// Takes a full-width row from the flow.
pub fn row(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(vec2(ui.available_width(), height)).1
}

pub fn pill(ui: &Ui, rect: Rect, text: &str, colour: Color32, strength: f32) {
    let fill = theme::PANEL.gamma_multiply(0.7).blend(colour.gamma_multiply(0.16 * strength));
    plate(ui, rect, rect.height() / 2.0, fill, theme::RIM.lerp_to_gamma(colour, 0.7 * strength));
    line(ui, rect.shrink2(vec2(6.0, 0.0)), Align2::CENTER_CENTER, text, theme::bold(12.0), colour);
}

/// A pill in the flow of a row.
pub fn chip(ui: &mut Ui, text: &str, colour: Color32) {
    let width = (width_of(ui, text, theme::bold(12.0)) + 18.0).min(ui.max_rect().width());
    let (rect, _) = ui.allocate_exact_size(vec2(width, 22.0), Sense::hover());
    pill(ui, rect, text, colour, 0.8);
}

pub fn bar(ui: &Ui, rect: Rect, fraction: f32, colour: Color32) {
    let radius = rect.height() / 2.0;
    ui.painter().rect_filled(rect, radius, theme::RIM.gamma_multiply(0.6));
    if fraction > 0.0 {
        let width = (rect.width() * fraction.min(1.0)).max(rect.height());
        ui.painter().rect_filled(rect.with_max_x(rect.left() + width), radius, colour);
    }
}

/// Cuts a rectangle into equal columns with gaps between them.
pub fn columns(rect: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let width = (rect.width() - gap * (count as f32 - 1.0)) / count as f32;
    (0..count).map(move |index| {
        Rect::from_min_size(rect.min + vec2(index as f32 * (width + gap), 0.0), vec2(width, rect.height()))
    })
}

/// The columns of a row from one share of its width to another.
pub fn part(row: Rect, from: f32, to: f32) -> Rect {
    Rect::from_x_y_ranges(row.left() + row.width() * from..=row.left() + row.width() * to, row.y_range())
}

pub fn stars(star: u8) -> String {
    "★".repeat(star.into())
}

pub fn local_time(epoch_ms: i64, format: &str) -> String {
    let moment = jiff::Timestamp::from_millisecond(epoch_ms).unwrap_or_default();
    jiff::tz::TimeZone::system().to_datetime(moment).strftime(format).to_string()
}

/// A bold line above a quiet one.
pub fn two_lines(ui: &Ui, rect: Rect, first: &str, colour: Color32, second: &str) {
    let (top, bottom) = rect.split_top_bottom_at_fraction(0.55);
    line(ui, top, Align2::LEFT_CENTER, first, theme::bold(14.0), colour);
    line(ui, bottom, Align2::LEFT_CENTER, second, theme::regular(12.0), theme::QUIET);
}
