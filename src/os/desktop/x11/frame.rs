//! What a pane shows, kept to find what the next picture changes.

use std::ops::Range;

use x11rb::protocol::xproto::Rectangle;

use crate::os::desktop::copy_as_bgra;

/// Changes are sent in strips of this many rows, which hug a shape and keep each request small.
const STRIP: usize = 32;
/// Rows are compared in runs of this many bytes.
const RUN: usize = 32;
/// Clicks are caught in squares of this many pixels a side.
const CELL: usize = 4;
const FAINTEST_SOLID: u8 = 25;

#[derive(Default)]
pub struct Frame {
    pub size: (u16, u16),
    rgba: Vec<u8>,
    scratch: Vec<u8>,
}

impl Frame {
    /// Wholly transparent.
    pub fn reset(&mut self, size: (u16, u16)) {
        self.size = size;
        self.rgba.clear();
        self.rgba.resize(self.stride() * usize::from(size.1), 0);
    }

    fn stride(&self) -> usize {
        usize::from(self.size.0) * 4
    }

    /// Takes a picture of the same size, and gives `send` each changed box as BGRA. Returns the box around them all.
    pub fn update(&mut self, rgba: &[u8], mut send: impl FnMut(Rectangle, &[u8])) -> Option<Rectangle> {
        let stride = self.stride();
        let mut all = None;
        let strips = self.rgba.chunks_mut(stride * STRIP).zip(rgba.chunks(stride * STRIP));
        for (top, (old, new)) in (0..).step_by(STRIP).zip(strips) {
            let rows = old.chunks(stride).zip(new.chunks(stride)).enumerate();
            let changes = rows.filter_map(|(y, (old, new))| Some((difference(old, new)?, top + y..top + y + 1)));
            let Some((bytes, rows)) = changes.reduce(around) else { continue };
            self.scratch.resize(self.scratch.len().max(bytes.len() * rows.len()), 0);
            let bgra = &mut self.scratch[..bytes.len() * rows.len()];
            for (y, bgra) in rows.clone().zip(bgra.chunks_mut(bytes.len())) {
                let row = (y - top) * stride + bytes.start..(y - top) * stride + bytes.end;
                old[row.clone()].copy_from_slice(&new[row.clone()]);
                copy_as_bgra(&new[row], bgra);
            }
            send(rectangle(&bytes, &rows), bgra);
            all = all.into_iter().chain([(bytes, rows)]).reduce(around);
        }
        all.map(|(bytes, rows)| rectangle(&bytes, &rows))
    }

    /// Adds the cells that hold a solid pixel, in bands from the top, each from the left.
    pub fn solid_cells(&mut self, cells: &mut Vec<Rectangle>) {
        let stride = self.stride();
        self.scratch.resize(self.scratch.len().max(stride), 0);
        let strongest = &mut self.scratch[..stride];
        for (top, band) in (0..).step_by(CELL).zip(self.rgba.chunks(stride * CELL)) {
            strongest.fill(0);
            for row in band.chunks(stride) {
                strongest.iter_mut().zip(row).for_each(|(most, byte)| *most = (*most).max(*byte));
            }
            for (left, cell) in (0..).step_by(CELL * 4).zip(strongest.chunks(CELL * 4)) {
                if cell.as_chunks().0.iter().any(|&[_, _, _, alpha]| alpha >= FAINTEST_SOLID) {
                    let cell = rectangle(&(left..left + cell.len()), &(top..top + band.len() / stride));
                    match cells.last_mut() {
                        Some(run) if run.y == cell.y && run.x + run.width as i16 == cell.x => run.width += cell.width,
                        _ => cells.push(cell),
                    }
                }
            }
        }
    }
}

/// The bytes of a row that differ, give or take a run.
fn difference(old: &[u8], new: &[u8]) -> Option<Range<usize>> {
    if old == new {
        return None;
    }
    let ((old_runs, old_rest), (new_runs, new_rest)) = (old.as_chunks::<RUN>(), new.as_chunks::<RUN>());
    let differs = || old_runs.iter().zip(new_runs).map(|(old, new)| old != new);
    let start = differs().position(|differs| differs).unwrap_or(old_runs.len()) * RUN;
    let end = if old_rest == new_rest { (differs().rposition(|differs| differs)? + 1) * RUN } else { old.len() };
    Some(start..end)
}

/// Bytes across, and rows down.
type Patch = (Range<usize>, Range<usize>);

fn around(upper: Patch, lower: Patch) -> Patch {
    (upper.0.start.min(lower.0.start)..upper.0.end.max(lower.0.end), upper.1.start..lower.1.end)
}

fn rectangle(bytes: &Range<usize>, rows: &Range<usize>) -> Rectangle {
    let (x, width) = (bytes.start / 4, bytes.len() / 4);
    Rectangle { x: x as i16, y: rows.start as i16, width: width as u16, height: rows.len() as u16 }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    fn pixels(area: Rectangle, width: u16) -> impl Iterator<Item = usize> {
        let (x, y) = (area.x as usize, area.y as usize);
        let row = move |y: usize| (x..x + usize::from(area.width)).map(move |x| y * usize::from(width) + x);
        (y..y + usize::from(area.height)).flat_map(row)
    }

    #[test]
    fn the_changes_add_up_to_the_picture_and_the_cells_to_its_solid_part() {
        let mut rng = Pcg32::seed_from_u64(1);
        let mut frame = Frame::default();
        for _ in 0..40 {
            let (width, height) = (rng.random_range(1..70), rng.random_range(1..90));
            frame.reset((width, height));
            let mut picture = vec![[0_u8; 4]; usize::from(width * height)];
            let (mut sent, mut shown) = (picture.clone(), picture.clone());
            for _ in 0..6 {
                for _ in 0..rng.random_range(0..12) {
                    picture[rng.random_range(0..sent.len())] = rng.random();
                }
                let changed = frame.update(picture.as_flattened(), |area, bgra| {
                    pixels(area, width).zip(bgra.as_chunks().0).for_each(|(i, &[b, g, r, a])| sent[i] = [r, g, b, a]);
                });
                changed.into_iter().flat_map(|area| pixels(area, width)).for_each(|i| shown[i] = sent[i]);
                assert_eq!(shown, picture);
                assert!(frame.update(picture.as_flattened(), |_, _| panic!("nothing changed")).is_none());
            }
            let mut cells = Vec::new();
            frame.solid_cells(&mut cells);
            let caught: Vec<_> = cells.into_iter().flat_map(|area| pixels(area, width)).collect();
            let cell = |i: usize| (i % usize::from(width) / CELL, i / usize::from(width) / CELL);
            let solid: Vec<_> = (0..picture.len()).filter(|i| picture[*i][3] > 24).map(cell).collect();
            assert!((0..picture.len()).all(|i| caught.contains(&i) == solid.contains(&cell(i))));
        }
    }
}
