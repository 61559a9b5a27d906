//! Contact sheets: a row of moments for each clip.

use std::sync::Arc;

use image::RgbaImage;
use kurbo::{Affine, Rect, Vec2};
use vello_cpu::color::AlphaColor;
use vello_cpu::{RenderContext, Resources};

use super::{Performer, Species};

const CELL_WIDTH: u16 = 200;

pub fn sheet(species: &Arc<Species>, clips: &[usize], moments: u16) -> RgbaImage {
    let canvas = species.stage.canvas;
    let scale = f64::from(CELL_WIDTH) / canvas.width();
    let height = (canvas.height() * scale).ceil() as u16;
    let mut sheet = RgbaImage::new(u32::from(CELL_WIDTH * moments), u32::from(height) * clips.len() as u32);
    let (mut page, mut cell) =
        (RenderContext::new(CELL_WIDTH, height), RgbaImage::new(CELL_WIDTH.into(), height.into()));
    for (row, &clip) in (0..).zip(clips) {
        let mut performer = Performer::new(species.clone(), clip, false);
        let step = species.repertoire.clips[clip].seconds / f64::from(moments);
        for column in 0..moments {
            performer.advance(if column == 0 { step / 2.0 } else { step }, Vec2::ZERO);
            page.reset();
            // Desktops come in both light and dark.
            let (light, dark) = (AlphaColor::from_rgb8(214, 224, 234), AlphaColor::from_rgb8(24, 62, 100));
            page.set_paint(if column % 2 == 0 { light } else { dark });
            page.fill_rect(&Rect::new(0.0, 0.0, CELL_WIDTH.into(), height.into()));
            performer.paint(&mut page, Affine::scale(scale) * Affine::translate(-canvas.origin().to_vec2()));
            page.flush();
            let pixels = vello_cpu::PixmapMut::new(CELL_WIDTH, height, &mut cell).expect("a cell of the page's size");
            page.render(pixels, &mut Resources::new());
            image::imageops::replace(&mut sheet, &cell, (column * CELL_WIDTH).into(), row * i64::from(height));
        }
    }
    sheet
}
