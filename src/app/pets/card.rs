//! Lays out and paints a bubble or a menu, the same for the window and the desktop.

use std::sync::Arc;

use bevy_egui::egui::epaint::text::{Fonts, LayoutJob, TextWrapping};
use bevy_egui::egui::{Color32, FontId, Galley};
use image::RgbaImage;
use kurbo::{Affine, Circle, Point, Rect, Shape, Size, Vec2};
use vello_cpu::{Pixmap, RenderContext};

use super::menu::Deed;
use super::picture::{Easel, Picture, ink};
use crate::app::theme;

pub const STICKER: f64 = 96.0;
/// Room above and below the plate, for the little bubbles that lead to the pet.
pub const TRAIL: f64 = 22.0;
const PADDING: f64 = 11.0;
const WIDEST_TEXT: f32 = 236.0;
const MENU_COLUMN: f64 = 168.0;
const MENU_ROW: f64 = 26.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    pub caption: String,
    pub accent: Color32,
    pub text: String,
    pub detail: String,
    pub sticker: Option<Arc<RgbaImage>>,
    /// What the buttons answer.
    pub question: String,
    pub buttons: Vec<Button>,
    /// Makes it a menu.
    pub columns: Option<usize>,
    pub pointed: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    pub label: String,
    pub deed: Deed,
}

/// In points from the picture's corner.
pub struct Layout {
    pub size: Size,
    pub buttons: Vec<Rect>,
    words: Vec<(Point, Arc<Galley>, Color32)>,
    sticker: Point,
}

impl Card {
    pub fn lay_out(&self, fonts: &mut Fonts, pixels_per_point: f64) -> Layout {
        // Lets go of the lines and glyphs that earlier cards used.
        fonts.begin_pass(*fonts.options());
        let mut fonts = fonts.with_pixels_per_point(pixels_per_point as f32);
        let mut set = |text: &str, font: FontId, max_width: f32, max_rows| {
            let wrap = TextWrapping { max_width, max_rows, break_anywhere: max_rows == 1, ..TextWrapping::default() };
            fonts.layout_job(LayoutJob { wrap, ..LayoutJob::simple(text.into(), font, Color32::WHITE, max_width) })
        };
        let widest = if self.columns.is_some() { MENU_COLUMN as f32 } else { WIDEST_TEXT };
        let (mut words, mut width, mut top) = (Vec::new(), 0.0_f64, TRAIL + PADDING - 2.0);
        for (text, font, rows, colour) in [
            (&self.caption, theme::bold(12.0), 1, self.accent),
            (&self.text, theme::regular(14.0), 12, theme::TEXT),
            (&self.detail, theme::regular(12.0), 2, theme::QUIET),
            (&self.question, theme::bold(14.0), 3, theme::GOLD),
        ] {
            if !text.is_empty() {
                let galley = set(text, font, widest, rows);
                let size = galley.size();
                words.push((Point::new(PADDING + 2.0, top), galley, colour));
                (width, top) = (width.max(f64::from(size.x) + 4.0), top + f64::from(size.y) + 3.0);
            }
        }
        let sticker_top = top;
        if let Some(sticker) = &self.sticker {
            (width, top) = (width.max(STICKER), top + f64::from(sticker.height()) / pixels_per_point + 3.0);
        }
        let count = self.buttons.len();
        let (rows, cell) = match self.columns {
            Some(columns) => (count.div_ceil(columns), Size::new(MENU_COLUMN, MENU_ROW)),
            None => (count.min(1), Size::new(width.max(190.0) / count.max(1) as f64, 36.0)),
        };
        let mut buttons = Vec::new();
        for (index, button) in self.buttons.iter().enumerate() {
            let corner = (PADDING + (index / rows) as f64 * cell.width, top + (index % rows) as f64 * cell.height);
            let place = Rect::from_origin_size(corner, cell);
            let font = if self.columns.is_some() { theme::regular(14.0) } else { theme::bold(13.0) };
            let galley = set(&button.label, font, cell.width as f32 - 14.0, 1);
            let mut at = place.center() - Vec2::new(galley.size().x.into(), galley.size().y.into()) / 2.0;
            at.x = if self.columns.is_some() { place.x0 + 8.0 } else { at.x };
            words.push((at, galley, if self.is_primary(index) { theme::INK } else { theme::TEXT }));
            width = width.max(place.x1 - PADDING);
            buttons.push(place);
        }
        let size = Size::new(width.max(24.0) + 2.0 * PADDING, top + rows as f64 * cell.height + PADDING - 4.0 + TRAIL);
        let sticker_width = self.sticker.as_ref().map_or(0.0, |sticker| f64::from(sticker.width()) / pixels_per_point);
        Layout { size, buttons, words, sticker: Point::new((size.width - sticker_width) / 2.0, sticker_top) }
    }

    fn is_primary(&self, button: usize) -> bool {
        self.columns.is_none() && button == 0
    }

    /// `trail` is the point on the top or bottom edge to which the little bubbles lead.
    pub fn paint(&self, layout: &Layout, trail: Option<Point>, easel: &mut Easel, picture: &mut Picture, scale: f64) {
        let plate = layout.size.to_rect().inflate(0.0, -TRAIL);
        easel.paint(picture, layout.size, scale, |page| {
            page.set_transform(Affine::scale(scale));
            let mut rimmed = |outer: &dyn Fn(f64) -> kurbo::BezPath| {
                fill(page, &outer(0.0), theme::RIM.lerp_to_gamma(self.accent, 0.75));
                fill(page, &outer(-1.5), theme::PANEL.lerp_to_gamma(theme::RAISED, 0.5));
            };
            rimmed(&|inset| plate.inflate(inset, inset).to_rounded_rect(14.0 + inset).to_path(0.05));
            if let Some(end) = trail {
                let back = Vec2::new(0.3, if end.y > plate.center().y { -1.0 } else { 1.0 });
                for (distance, radius) in [(3.5, 3.0), (13.5, 5.0)] {
                    rimmed(&|inset| Circle::new(end + back * distance, radius + inset).to_path(0.05));
                }
            }
            for (index, button) in layout.buttons.iter().enumerate() {
                let (face, colour) = match self.columns {
                    Some(_) => (button.to_rounded_rect(8.0), Color32::TRANSPARENT),
                    None if self.is_primary(index) => (button.inflate(-2.0, -3.0).to_rounded_rect(10.0), theme::GOLD),
                    None => (button.inflate(-2.0, -3.0).to_rounded_rect(10.0), theme::RIM),
                };
                let glow = if self.is_primary(index) { Color32::WHITE } else { theme::BLUE };
                let glow = glow.gamma_multiply(if self.pointed == Some(index) { 0.35 } else { 0.0 });
                fill(page, &face.to_path(0.05), colour.blend(glow));
            }
        });
        let pixel = |point: Point| [point.x, point.y].map(|length| (length * scale).round() as usize);
        if let Some(sticker) = &self.sticker {
            let [left, top] = pixel(layout.sticker);
            for (x, y, &image::Rgba([red, green, blue, alpha])) in sticker.enumerate_pixels() {
                let colour = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
                cover(&mut picture.pixmap, left + x as usize, top + y as usize, colour);
            }
        }
        let atlas = easel.fonts().texture_atlas().image();
        for (at, galley, colour) in &layout.words {
            for (row, glyph) in galley.rows.iter().flat_map(|row| row.glyphs.iter().map(move |glyph| (row, glyph))) {
                let corner = row.pos + glyph.pos.to_vec2() + glyph.uv_rect.offset;
                let [left, top] = pixel(at.round() + Vec2::new(corner.x.into(), corner.y.into()));
                let ([x0, y0], [x1, y1]) = (glyph.uv_rect.min.map(usize::from), glyph.uv_rect.max.map(usize::from));
                for (x, y) in (y0..y1).flat_map(|y| (x0..x1).map(move |x| (x, y))) {
                    let shade = colour.gamma_multiply_u8(atlas[(x, y)].a());
                    cover(&mut picture.pixmap, left + x - x0, top + y - y0, shade);
                }
            }
        }
    }
}

pub fn fill(page: &mut RenderContext, shape: &kurbo::BezPath, colour: Color32) {
    page.set_paint(ink(colour));
    page.fill_path(shape);
}

fn cover(pixmap: &mut Pixmap, x: usize, y: usize, colour: Color32) {
    let width = usize::from(pixmap.width());
    if let Some(pixel) = pixmap.data_mut().get_mut(y * width + x).filter(|_| x < width) {
        let under = Color32::from_rgba_premultiplied(pixel.r, pixel.g, pixel.b, pixel.a);
        [pixel.r, pixel.g, pixel.b, pixel.a] = under.blend(colour).to_array();
    }
}
