//! A corner of a game's board, by which it is known in the lobby.

use bevy_egui::egui::{Align2, Color32, Rect, Ui, vec2};

use crate::app::theme;
use crate::app::ui::paint;

#[derive(Clone, Copy)]
pub enum Face {
    Empty,
    /// Written on the floor.
    Mark(&'static str, Color32),
    /// A piece, and what is written on it.
    Piece(&'static str, Color32),
}

pub type Cover = [[Face; 3]; 3];

pub fn draw(ui: &Ui, cover: &Cover, square: Rect) {
    ui.painter().rect_filled(square, 10.0, theme::INK);
    let (inner, side) = (square.shrink(3.0), (square.width() - 6.0) / 3.0);
    for (row, faces) in cover.iter().enumerate() {
        for (column, &face) in faces.iter().enumerate() {
            let cell =
                Rect::from_min_size(inner.min + vec2(column as f32, row as f32) * side, vec2(side, side)).shrink(1.5);
            let (fill, text, ink) = match face {
                Face::Empty => (theme::RAISED, "", theme::INK),
                Face::Mark(text, colour) => (theme::RAISED, text, colour),
                Face::Piece(text, colour) => (colour, text, theme::INK),
            };
            ui.painter().rect_filled(cell, 6.0, fill);
            paint::line(ui, cell, Align2::CENTER_CENTER, text, theme::bold((side * 0.5).round()), ink);
        }
    }
}
