//! Stickers as textures, drawn off the main thread when they first come into view.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy_egui::egui::{Align2, Color32, ColorImage, Rect, TextureHandle, Ui, pos2};
use image::RgbaImage;

use super::Talk;
use crate::app::pacing::Pacing;
use crate::app::shell::Toasts;
use crate::app::theme;
use crate::app::ui::{Canvas, paint};
use crate::packs::stickers::{self, Sticker};
use crate::text;

pub const SIDE: f32 = 88.0;

#[derive(Default)]
pub struct Pictures {
    pixels: u32,
    known: HashMap<Sticker, Picture>,
}

enum Picture {
    Drawing(Task<Result<RgbaImage, text::Message>>),
    Ready(TextureHandle),
    Broken,
}

impl Pictures {
    pub fn is_drawing(&self) -> bool {
        self.known.values().any(|picture| matches!(picture, Picture::Drawing(_)))
    }

    /// One that is gone or cannot be read shows as its name.
    pub(super) fn show(&mut self, ui: &Ui, rect: Rect, name: &str, sticker: Option<&Sticker>) {
        // In steps, so that dragging the window's edge does not redraw them on each frame.
        let pixels = (SIDE * ui.pixels_per_point() / 32.0).ceil() as u32 * 32;
        if std::mem::replace(&mut self.pixels, pixels) != pixels {
            self.known.clear();
        }
        let draw = |sticker: &Sticker| {
            let sticker = sticker.clone();
            ui.ctx().request_repaint();
            Picture::Drawing(AsyncComputeTaskPool::get().spawn(async move { stickers::picture(&sticker, pixels) }))
        };
        match sticker.map(|sticker| &*self.known.entry(sticker.clone()).or_insert_with_key(draw)) {
            Some(Picture::Drawing(_)) => {}
            Some(Picture::Ready(texture)) => {
                let size = texture.size_vec2() * (rect.size() / texture.size_vec2()).min_elem();
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                ui.painter().image(texture.id(), Rect::from_center_size(rect.center(), size), whole, Color32::WHITE);
            }
            Some(Picture::Broken) | None => {
                paint::plate(ui, rect, theme::RADIUS, Color32::TRANSPARENT, theme::RIM);
                paint::line(ui, rect.shrink(6.0), Align2::CENTER_CENTER, name, theme::regular(12.0), theme::QUIET);
            }
        }
    }
}

pub(super) fn collect(
    mut talk: ResMut<Talk>,
    mut pacing: ResMut<Pacing>,
    mut toasts: ResMut<Toasts>,
    canvas: Res<Canvas>,
) {
    for picture in talk.pictures.known.values_mut() {
        let Picture::Drawing(task) = picture else { continue };
        pacing.keep_moving();
        *picture = match check_ready(task) {
            None => continue,
            Some(Ok(drawn)) => {
                let image =
                    ColorImage::from_rgba_unmultiplied([drawn.width() as usize, drawn.height() as usize], &drawn);
                Picture::Ready(canvas.0.load_texture("sticker", image, default()))
            }
            Some(Err(why)) => {
                toasts.problem(why);
                Picture::Broken
            }
        };
    }
}
