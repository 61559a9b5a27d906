//! A Codex pet's sheet: a grid of cells, decoded once for all the reels that show it.

use std::f64::consts::TAU;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use image::{ImageReader, RgbaImage};
use kurbo::{Rect, Vec2};

use super::frame::premultiplied;
use super::{Frame, guarded};
use crate::msg;
use crate::packs::archive::Place;
use crate::text::Message;

pub(in crate::packs) const CELL: Rect = Rect::new(0.0, 0.0, 192.0, 208.0);
const COLUMNS: usize = 8;
/// The rows that every version has. Two of gaze stills may follow.
const CLIP_ROWS: usize = 9;
const GAZES: usize = 2 * COLUMNS;
const MOST_MIB: u64 = 32;
const LARGEST: (u32, u32) = (4_096, 6_144);

#[derive(Debug)]
pub(in crate::packs) struct Sheet {
    place: Place,
    /// For messages.
    pub path: PathBuf,
    canvas: Rect,
    cells: Mutex<Weak<Cells>>,
}

/// A clip of a sheet. Row 0 is the idle one.
#[derive(Clone, Copy, Debug)]
pub(in crate::packs) struct Row {
    pub index: usize,
    /// How long each cell shows.
    pub millis: &'static [u16],
}

/// Row by row.
#[derive(Debug)]
pub(super) struct Cells(Vec<Frame>);

impl Sheet {
    /// Looks at the size, and leaves the pixels for later.
    pub fn open(place: Place, canvas: Rect) -> Result<Self, Message> {
        let sheet = Self { path: place.shown(), place, canvas, cells: Mutex::default() };
        sheet.rows(&sheet.place.read(MOST_MIB)?)?;
        Ok(sheet)
    }

    /// Without waiting: only if a reel holds them.
    pub(super) fn ready_cells(&self) -> Option<Arc<Cells>> {
        self.cells.try_lock().ok()?.upgrade()
    }

    pub(super) fn cells(&self) -> Result<Arc<Cells>, Message> {
        let mut shared = self.cells.lock().unwrap_or_else(PoisonError::into_inner);
        let cells = shared.upgrade().map_or_else(|| guarded(&self.path, || self.decode()).map(Arc::new), Ok)?;
        *shared = Arc::downgrade(&cells);
        Ok(cells)
    }

    fn decode(&self) -> Result<Cells, Message> {
        let bytes = self.place.read(MOST_MIB)?;
        let rows = self.rows(&bytes)?;
        let image = self.reader(&bytes)?.decode().map_err(|why| self.fault(why))?.into_rgba8();
        let cells = Cells((0..rows * COLUMNS).map(|index| self.cut(&image, rows, index)).collect());
        match cells.0[..COLUMNS].iter().all(Frame::is_blank) {
            true => Err(msg!("pack-empty-sheet", path = self.path.display())),
            false => Ok(cells),
        }
    }

    fn cut(&self, image: &RgbaImage, rows: usize, index: usize) -> Frame {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let (left, top) = (index % COLUMNS * width / COLUMNS, index / COLUMNS * height / rows);
        let line = |y: usize| &image.as_chunks::<4>().0[(top + y) * width + left..][..width / COLUMNS];
        let alpha: Vec<_> = (0..height / rows).flat_map(line).map(|pixel| pixel[3]).collect();
        Frame::crop(&alpha, width / COLUMNS, self.canvas, |y, span, pixels| {
            for (pixel, &[r, g, b, a]) in pixels.iter_mut().zip(&line(y)[span]) {
                *pixel = premultiplied([r, g, b], a);
            }
        })
    }

    /// Some sheets scale the whole grid, so the width gives the size of a cell, and the height their number.
    fn rows(&self, bytes: &[u8]) -> Result<usize, Message> {
        let (width, height) = self.reader(bytes)?.into_dimensions().map_err(|why| self.fault(why))?;
        let (path, size) = (self.path.display(), format!("{width}×{height}"));
        let rows = f64::from(height) / (f64::from(width) / COLUMNS as f64 * CELL.height() / CELL.width());
        if width > LARGEST.0 || height > LARGEST.1 {
            Err(msg!("pack-too-many-pixels", path = path, size = size, limit = format!("{}×{}", LARGEST.0, LARGEST.1)))
        } else if (width as usize) < COLUMNS || !(8.8..11.2).contains(&rows) || (rows - rows.round()).abs() > 0.2 {
            Err(msg!("pack-bad-grid", path = path, size = size))
        } else {
            Ok(rows.round() as usize)
        }
    }

    fn reader<'a>(&self, bytes: &'a [u8]) -> Result<ImageReader<Cursor<&'a [u8]>>, Message> {
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|why| self.fault(why.into()))
    }

    fn fault(&self, why: image::ImageError) -> Message {
        msg!("pack-bad-image", path = self.path.display(), why = why)
    }
}

impl Row {
    pub fn seconds(self) -> f64 {
        self.millis.iter().map(|&millis| f64::from(millis)).sum::<f64>() / 1e3
    }

    fn column(self, seconds: f64) -> usize {
        let mut left = seconds.rem_euclid(self.seconds()) * 1e3;
        let is_current = |&millis: &u16| {
            left -= f64::from(millis);
            left < 0.0
        };
        self.millis.iter().position(is_current).unwrap_or(0)
    }
}

impl Cells {
    /// An empty cell gives way to the one before it, and an empty row to the idle one.
    pub fn at(&self, row: Row, seconds: f64, gaze: Option<Vec2>) -> &Frame {
        let gazing = gaze.filter(|gaze| row.index == 0 && gaze.hypot2() > 0.0).and_then(|gaze| {
            let clockwise = (gaze.x.atan2(-gaze.y) / TAU * GAZES as f64).round().rem_euclid(GAZES as f64);
            self.0.get(CLIP_ROWS * COLUMNS + clockwise as usize)
        });
        let column = row.column(seconds);
        let choices = |row: usize| (0..=column).rev().chain(column..COLUMNS).map(move |at| &self.0[row * COLUMNS + at]);
        let mut choices = gazing.into_iter().chain(choices(row.index)).chain(choices(0));
        choices.find(|cell| !cell.is_blank()).unwrap_or(&self.0[0])
    }
}
