//! Numbers that float up from a blow, as one mesh on egui's own glyphs.

use std::f32::consts::TAU;

use bevy::math::curve::{Curve, EaseFunction};
use bevy_egui::egui::epaint::Vertex;
use bevy_egui::egui::{Color32, Mesh, Painter, Pos2, Vec2, vec2};

use crate::app::theme;

pub const LIFE: f32 = 0.7;
const RISE: f32 = 26.0;
/// The outline is this many copies in ink, around the face.
const COPIES: u8 = 8;

pub struct Number {
    pub text: String,
    pub at: Pos2,
    pub colour: Color32,
    pub size: f32,
    pub age: f32,
}

pub fn paint(painter: &Painter, numbers: &[Number], is_calm: bool) {
    let lay_out = |number: &Number| painter.layout_no_wrap(number.text.clone(), theme::bold(number.size), theme::TEXT);
    let galleys: Vec<_> = numbers.iter().map(lay_out).collect();
    // Only now, as a new glyph may have made the atlas grow.
    let [width, height] = painter.fonts(|fonts| fonts.font_image_size());
    let mut mesh = Mesh::default();
    for (number, galley) in numbers.iter().zip(galleys) {
        let progress = number.age / LIFE;
        let grown = if is_calm { 1.0 } else { 0.5 + 0.5 * EaseFunction::BackOut.sample_clamped(progress * 4.0) };
        let centre = number.at - vec2(0.0, RISE * EaseFunction::CubicOut.sample_clamped(progress));
        // It shrinks away, as a face that faded would show the ink beneath it.
        let scale = grown * ((1.0 - progress) * 6.0).min(1.0);
        let around = |copy| Vec2::angled(TAU * f32::from(copy) / f32::from(COPIES)) * number.size * 0.11;
        let outline = (0..COPIES).map(|copy| (around(copy), theme::INK));
        // Twice, side by side, for a heavier face than the interface has.
        let face = [-0.3, 0.3].map(|x| (vec2(x, 0.0), number.colour));
        for (shift, color) in outline.chain(face) {
            for row in &galley.rows {
                let (glyphs, first) = (&row.visuals.mesh, mesh.vertices.len() as u32);
                mesh.indices.extend(glyphs.indices.iter().map(|index| first + index));
                mesh.vertices.extend(glyphs.vertices.iter().map(|vertex| Vertex {
                    pos: centre + (vertex.pos - galley.rect.center() + shift) * scale,
                    uv: Pos2::new(vertex.uv.x / width as f32, vertex.uv.y / height as f32),
                    color,
                }));
            }
        }
    }
    painter.add(mesh);
}
