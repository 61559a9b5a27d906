//! One picture of a clip, cut down to what can be seen of it.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Rect, TranslateScale};
use vello_cpu::Pixmap;
use vello_cpu::color::PremulRgba8;

use crate::packs::{BODY_WIDTH, Stage};

/// Lossy coding leaves an empty background slightly above 0.
const FAINTEST: u8 = 8;

#[derive(Clone, Debug)]
pub struct Frame {
    /// Premultiplied. A picture with nothing in it is one clear pixel.
    pub pixmap: Arc<Pixmap>,
    /// Where the pixmap goes, in the units of the stage.
    pub place: Rect,
}

/// The stage of a format, from its canvas and the body on it, both in pixels.
pub(in crate::packs) fn stage(canvas: Rect, body: Rect, faces_right: bool) -> Stage {
    let to_units =
        TranslateScale::scale(BODY_WIDTH / body.width()) * TranslateScale::translate(-body.center().to_vec2());
    Stage { canvas: to_units * canvas, body: to_units * body, faces_right }
}

impl Frame {
    /// `alpha` is the whole picture's, in rows of `width`. `paint` fills in a stretch of one row. The picture is
    /// centred on `canvas`, as large as fits.
    pub(super) fn crop(
        alpha: &[u8],
        width: usize,
        canvas: Rect,
        mut paint: impl FnMut(usize, Range<usize>, &mut [PremulRgba8]),
    ) -> Self {
        let height = alpha.len() / width;
        let spans = (0..).zip(alpha.chunks_exact(width)).filter_map(|(y, row)| Some((y, visible(row)?)));
        let spans: Vec<(usize, _)> = spans.collect();
        let left = spans.iter().map(|(_, span)| span.start).min().unwrap_or(width / 2);
        let right = spans.iter().map(|(_, span)| span.end).max().unwrap_or(left + 1);
        let top = spans.first().map_or(height / 2, |(y, _)| *y);
        let bottom = spans.last().map_or(top, |(y, _)| *y) + 1;
        let mut pixmap = Pixmap::new((right - left) as u16, (bottom - top) as u16);
        for (y, span) in spans {
            let start = (y - top) * (right - left) + span.start - left;
            paint(y, span.clone(), &mut pixmap.data_mut()[start..][..span.len()]);
        }
        let scale = (canvas.width() / width as f64).min(canvas.height() / height as f64);
        let corner = canvas.center().to_vec2() - kurbo::Vec2::new(width as f64, height as f64) * scale / 2.0;
        let place =
            TranslateScale::new(corner, scale) * Rect::new(left as f64, top as f64, right as f64, bottom as f64);
        Self { pixmap: pixmap.into(), place }
    }

    pub(super) fn is_blank(&self) -> bool {
        matches!(self.pixmap.data(), [PremulRgba8 { a: 0, .. }])
    }

    pub(super) fn looks_like(&self, other: &Self) -> bool {
        self.place == other.place && self.pixmap.data_as_u8_slice() == other.pixmap.data_as_u8_slice()
    }
}

/// From the first visible pixel of a row to its last.
fn visible(row: &[u8]) -> Option<Range<usize>> {
    // Most of a row is empty, and the greatest of a run is found in a few instructions.
    const RUN: usize = 32;
    let shows = |run: &[u8]| run.iter().fold(0, |most, &alpha| alpha.max(most)) > FAINTEST;
    let start = row.chunks(RUN).position(shows)? * RUN;
    let end = row.len() - row.rchunks(RUN).position(shows)? * RUN;
    let is_visible = |&alpha: &u8| alpha > FAINTEST;
    Some(start + row[start..].iter().position(is_visible)?..row[..end].iter().rposition(is_visible)? + 1)
}

#[inline]
pub(super) fn premultiplied([r, g, b]: [u8; 3], alpha: u8) -> PremulRgba8 {
    let a = if alpha > FAINTEST { alpha } else { 0 };
    let times = |channel: u8| ((u16::from(channel) * u16::from(a) + 127) / 255) as u8;
    PremulRgba8 { r: times(r), g: times(g), b: times(b), a }
}
