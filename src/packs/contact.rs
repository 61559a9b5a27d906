//! Stills of clips: contact sheets, and a picture for a menu. These block.

use image::RgbaImage;
use kurbo::{Affine, Rect, Vec2};
use vello_cpu::{Pixmap, RenderContext, Resources};

use super::performer::paint_frame;
use super::rig::{Moment, Pose};
use super::{Look, Species};
use crate::text::Message;

const CELL_WIDTH: u16 = 200;
const MOMENTS: u16 = 8;
/// A video has to be decoded up to the moment that is shown.
const LATEST_PORTRAIT: f64 = 4.0;

/// The part `view` of the stage, at rising times.
pub fn stills(species: &Species, clip: usize, times: &[f64], view: Rect, width: u16) -> Result<Vec<Pixmap>, Message> {
    let scale = f64::from(width) / view.width();
    let height = (view.height() * scale).ceil().clamp(1.0, 4_096.0) as u16;
    let to_pixels = Affine::scale(scale) * Affine::translate(-view.origin().to_vec2());
    let still = |paint: &dyn Fn(&mut RenderContext)| {
        let (mut page, mut pixmap) = (RenderContext::new(width, height), Pixmap::new(width, height));
        paint(&mut page);
        page.flush();
        page.render(&mut pixmap, &mut Resources::new());
        pixmap
    };
    Ok(match &species.look {
        Look::Rig(rig) => {
            let poses =
                times.iter().map(|&seconds| Pose::of(rig, clip, Moment { seconds, ambient: 0.0, gaze: Vec2::ZERO }));
            poses.map(|pose| still(&|page| pose.paint(rig, page, to_pixels))).collect()
        }
        Look::Film(film) => {
            let frames = film.stills(clip, times, None)?;
            frames.iter().map(|frame| still(&|page| paint_frame(page, frame, to_pixels, 1.0))).collect()
        }
    })
}

pub fn portrait(species: &Species, clip: usize, width: u16) -> Result<Pixmap, Message> {
    let (body, canvas) = (species.stage.body, species.stage.canvas);
    let view = Rect::new(body.x0 - 38.0, body.y0 - 66.0, body.x1 + 38.0, body.y1 + 12.0).intersect(canvas);
    let seconds = (species.repertoire.clips[clip].seconds * 0.5).min(LATEST_PORTRAIT);
    Ok(stills(species, clip, &[seconds], view, width)?.remove(0))
}

/// A row of moments for each clip, on light and dark by turns, as desktops come in both.
pub fn sheet(clips: &[(&Species, usize)]) -> Result<RgbaImage, Message> {
    let mut rows = Vec::new();
    for &(species, clip) in clips {
        let step = species.repertoire.clips[clip].seconds / f64::from(MOMENTS);
        let times: Vec<_> = (0..MOMENTS).map(|moment| (f64::from(moment) + 0.5) * step).collect();
        let cells = stills(species, clip, &times, species.stage.canvas, CELL_WIDTH)?;
        for y in 0..cells[0].height() {
            for (cell, ground) in cells.iter().zip([[214, 224, 234], [24, 62, 100]].iter().cycle()) {
                rows.extend((0..CELL_WIDTH).map(|x| cell.sample(x, y)).flat_map(|pixel| {
                    let over =
                        |own: u8, ground: u16| own.saturating_add((ground * u16::from(255 - pixel.a) / 255) as u8);
                    [over(pixel.r, ground[0]), over(pixel.g, ground[1]), over(pixel.b, ground[2]), 255]
                }));
            }
        }
    }
    let width = u32::from(CELL_WIDTH * MOMENTS);
    Ok(RgbaImage::from_raw(width, (rows.len() / 4 / width as usize) as u32, rows).expect("whole rows"))
}
