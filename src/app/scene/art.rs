//! Creatures rasterised for the display's scale, off the main thread.

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy_egui::egui::{ColorImage, TextureHandle, TextureId, TextureOptions};

use super::rig::{self, Part};
use crate::app::pacing::Pacing;
use crate::app::ui::Canvas;
use crate::app::viewport::Viewport;
use crate::app::{SceneSystems, theme};

/// Seconds for which a picture outlasts its use. Drawing it again takes a few milliseconds.
const KEPT_FOR: f32 = 2.0;

/// What a picture is for. The first two are flat, for egui; the others are rigged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    Icon,
    Card,
    Piece,
    Hero,
}

pub struct Rig {
    pub sheet: Handle<Image>,
    pub parts: Vec<Part>,
}

enum Drawn {
    Flat(ColorImage),
    Rigged(Image, Vec<Part>),
}

/// The last picture stays in use until one at the new scale is ready.
#[derive(Default)]
struct Entry {
    pixels: u32,
    /// Seconds of frames since it was last asked for.
    unused_for: f32,
    task: Option<Task<Option<Drawn>>>,
    flat: Option<TextureHandle>,
    rig: Option<Arc<Rig>>,
}

#[derive(Resource, Default)]
pub struct Art(HashMap<Size, HashMap<String, Entry>>);

impl Size {
    fn points(self) -> f32 {
        match self {
            Self::Icon => 48.0,
            Self::Card => 96.0,
            Self::Piece => 104.0,
            Self::Hero => 240.0,
        }
    }
}

impl Art {
    fn entry(&mut self, species: &str, size: Size) -> &Entry {
        let entry = self.0.entry(size).or_default().entry_ref(species).or_default();
        entry.unused_for = 0.0;
        entry
    }

    pub fn portrait(&mut self, species: &str, size: Size) -> Option<TextureId> {
        self.entry(species, size).flat.as_ref().map(TextureHandle::id)
    }

    pub fn rig(&mut self, species: &str, size: Size) -> Option<&Arc<Rig>> {
        self.entry(species, size).rig.as_ref()
    }

    pub fn is_drawing(&self) -> bool {
        self.0.values().flat_map(|entries| entries.values()).any(|entry| entry.pixels == 0 || entry.task.is_some())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Art>().add_systems(Update, draw.in_set(SceneSystems::Advance));
}

fn draw(
    mut art: ResMut<Art>,
    mut images: ResMut<Assets<Image>>,
    mut pacing: ResMut<Pacing>,
    viewport: Res<Viewport>,
    canvas: Res<Canvas>,
    time: Res<Time>,
) {
    // In steps, so that dragging the window's edge does not redraw everything on each frame.
    let scale = (viewport.pixels_per_point * 4.0).ceil() / 4.0;
    for (&size, entries) in &mut art.0 {
        entries.retain(|_, entry| {
            entry.unused_for += time.delta_secs();
            entry.unused_for < KEPT_FOR
        });
        let pixels = (size.points() * scale) as u32;
        for (species, entry) in entries {
            if std::mem::replace(&mut entry.pixels, pixels) != pixels {
                let species = species.clone();
                entry.task = Some(AsyncComputeTaskPool::get().spawn(async move { rasterise(&species, size, pixels) }));
            }
            let Some(task) = &mut entry.task else { continue };
            pacing.keep_moving();
            let Some(drawn) = check_ready(task) else { continue };
            entry.task = None;
            match drawn {
                Some(Drawn::Flat(image)) => {
                    entry.flat = Some(canvas.0.load_texture(species, image, TextureOptions::LINEAR))
                }
                Some(Drawn::Rigged(sheet, parts)) => {
                    entry.rig = Some(Arc::new(Rig { sheet: images.add(sheet), parts }))
                }
                None => tracing::error!("no drawing of {species}"),
            }
        }
    }
}

fn rasterise(species: &str, size: Size, pixels: u32) -> Option<Drawn> {
    if matches!(size, Size::Icon | Size::Card) {
        let pixmap = rig::portrait(species, pixels)?;
        return Some(Drawn::Flat(ColorImage::from_rgba_premultiplied([pixels as usize; 2], pixmap.data())));
    }
    let (sheet, parts) = rig::parts(species, pixels)?;
    Some(Drawn::Rigged(rig::to_image(&sheet, [theme::INK.r(), theme::INK.g(), theme::INK.b()]), parts))
}
