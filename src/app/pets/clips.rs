//! Every clip of a species as a picture to press, drawn off the main thread as it scrolls into view.

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy_egui::egui::{Align2, Color32, CursorIcon, Rect, Sense, TextureHandle, Ui, pos2, vec2};

use super::picture::for_egui;
use crate::app::audio::Sound;
use crate::app::pacing::Pacing;
use crate::app::theme;
use crate::app::ui::{Canvas, Kit, Spot, paint};
use crate::packs::{Species, contact};
use crate::text::inert_line;

const TILE: f32 = 104.0;
const LABEL: f32 = 20.0;
const GAP: f32 = 6.0;
/// Those that were seen longest ago are let go.
const MOST_KEPT: usize = 160;
const MOST_AT_ONCE: usize = 4;

/// The latest seen last.
#[derive(Resource, Default)]
pub struct Thumbnails(Vec<Thumbnail>);

struct Thumbnail {
    species: Weak<Species>,
    clip: usize,
    pixels: u16,
    task: Option<Task<Option<vello_cpu::Pixmap>>>,
    texture: Option<TextureHandle>,
}

impl Thumbnails {
    pub fn is_drawing(&self) -> bool {
        self.0.iter().any(|thumbnail| thumbnail.task.is_some())
    }

    fn get(&mut self, species: &Arc<Species>, clip: usize, pixels: u16) -> Option<&TextureHandle> {
        let is_it =
            |each: &Thumbnail| (each.species.as_ptr(), each.clip, each.pixels) == (Arc::as_ptr(species), clip, pixels);
        let thumbnail = match self.0.iter().position(is_it) {
            Some(index) => self.0.remove(index),
            None if self.0.iter().filter(|each| each.task.is_some()).count() >= MOST_AT_ONCE => return None,
            None => {
                let model = species.clone();
                let task =
                    AsyncComputeTaskPool::get().spawn(async move { contact::portrait(&model, clip, pixels).ok() });
                Thumbnail { species: Arc::downgrade(species), clip, pixels, task: Some(task), texture: None }
            }
        };
        self.0.drain(..self.0.len().saturating_sub(MOST_KEPT - 1));
        self.0.push(thumbnail);
        self.0.last()?.texture.as_ref()
    }

    /// A picture over a name. Returns whether it was pressed.
    pub fn tile(
        &mut self,
        kit: &mut Kit,
        ui: &Ui,
        spot: Spot,
        rect: Rect,
        of: (&Arc<Species>, usize),
        name: &str,
        is_chosen: bool,
    ) -> bool {
        let hit = kit.spot(ui, spot, rect, Sense::CLICK);
        if ui.is_rect_visible(rect) {
            let fill = theme::SHALLOW.gamma_multiply(0.35 + 0.35 * hit.glow);
            paint::plate(ui, rect, theme::RADIUS, fill, if is_chosen { theme::GOLD } else { theme::RIM });
            let (room, label) = rect.shrink(4.0).split_top_bottom_at_y(rect.bottom() - LABEL - 2.0);
            let pixels = (TILE * kit.viewport.pixels_per_point / 16.0).ceil() as u16 * 16;
            if let Some(texture) = self.get(of.0, of.1, pixels) {
                let size =
                    texture.size_vec2() * (room.size() / texture.size_vec2()).min_elem() * (0.94 + 0.06 * hit.glow);
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                ui.painter().image(texture.id(), Rect::from_center_size(room.center(), size), whole, Color32::WHITE);
            }
            let (font, colour) =
                if is_chosen { (theme::bold(12.0), theme::GOLD) } else { (theme::regular(12.0), theme::TEXT) };
            paint::line(ui, label, Align2::CENTER_CENTER, &inert_line(name), font, colour);
        }
        hit.response.on_hover_cursor(CursorIcon::PointingHand);
        if hit.activated {
            kit.sound(Sound::Click);
        }
        hit.activated
    }
}

pub(super) fn collect(mut thumbnails: ResMut<Thumbnails>, mut pacing: ResMut<Pacing>, canvas: Res<Canvas>) {
    for thumbnail in &mut thumbnails.0 {
        let Some(task) = &mut thumbnail.task else { continue };
        pacing.keep_moving();
        let Some(pixmap) = check_ready(task) else { continue };
        thumbnail.task = None;
        thumbnail.texture = pixmap.map(|pixmap| canvas.0.load_texture("clip", for_egui(&pixmap), default()));
    }
}

/// Takes rows from the flow for this many tiles.
pub fn grid(ui: &mut Ui, count: usize) -> impl Iterator<Item = Rect> + use<> {
    let across = ((ui.available_width() + GAP) / (TILE + GAP)).max(1.0) as usize;
    let (height, pitch) = (TILE + 4.0, TILE + 4.0 + GAP);
    let whole = paint::row(ui, count.div_ceil(across) as f32 * pitch);
    let row = move |index: usize| {
        Rect::from_min_size(whole.min + vec2(0.0, index as f32 * pitch), vec2(whole.width(), height))
    };
    (0..).flat_map(move |index| paint::columns(row(index), across, GAP)).take(count)
}

/// Returns the clip that was pressed.
pub fn gallery(
    kit: &mut Kit,
    ui: &mut Ui,
    species: &Arc<Species>,
    playing: Option<usize>,
    thumbnails: &mut Thumbnails,
) -> Option<usize> {
    let (lang, mut pressed) = (kit.lang(), None);
    // Just beyond what is seen, so that the focus can move on.
    let near = ui.clip_rect().expand(2.0 * TILE);
    for shelf in species.repertoire.shelves() {
        let title = format!("{} · {}", inert_line(&shelf.title(lang)), shelf.clips.len());
        paint::prose(ui, title, theme::bold(14.0), theme::QUIET);
        for (clip, rect) in
            shelf.clips.iter().copied().zip(grid(ui, shelf.clips.len())).filter(|(_, rect)| near.intersects(*rect))
        {
            let name = species.repertoire.clips[clip].name.get(lang);
            if thumbnails.tile(kit, ui, Spot("clip", clip), rect, (species, clip), name, playing == Some(clip)) {
                pressed = Some(clip);
            }
        }
    }
    pressed
}
