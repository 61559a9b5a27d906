//! Clips that are made of pictures: dsh-pet's videos and Codex's sheets.

mod colour;
mod ebml;
mod frame;
mod reel;
mod sheet;
mod video;
mod webm;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use kurbo::Vec2;

pub use self::frame::Frame;
pub(super) use self::frame::stage;
pub use self::reel::Reel;
pub(super) use self::sheet::{CELL, Row, Sheet};
pub(super) use self::video::Video;
use crate::msg;
use crate::text::Message;

/// How much of a video [`Film::verify`] decodes.
const VERIFIED_FRAMES: usize = 12;

/// Its clips are numbered like those of the species' repertoire. It holds no pixels: reels do.
#[derive(Clone, Debug)]
pub struct Film(Vec<Footage>);

#[derive(Clone, Debug)]
enum Footage {
    Video(Arc<Video>),
    Row(Arc<Sheet>, Row),
}

impl Film {
    pub(super) fn of_videos(videos: impl IntoIterator<Item = Video>) -> Self {
        Self(videos.into_iter().map(|video| Footage::Video(video.into())).collect())
    }

    pub(super) fn of_rows(sheet: Sheet, rows: impl IntoIterator<Item = Row>) -> Self {
        let sheet = Arc::new(sheet);
        Self(rows.into_iter().map(|row| Footage::Row(sheet.clone(), row)).collect())
    }

    /// Returns at once. Start a pet's next reel before dropping its last, or its sheet is decoded again.
    pub fn play(&self, clip: usize) -> Reel {
        match &self.0[clip] {
            Footage::Video(video) => Reel::of_video(video.clone()),
            Footage::Row(sheet, row) => Reel::of_row(sheet.clone(), *row),
        }
    }

    /// What a reel would show at each of these rising times within the clip. It blocks.
    pub fn stills(&self, clip: usize, times: &[f64], gaze: Option<Vec2>) -> Result<Vec<Frame>, Message> {
        match &self.0[clip] {
            Footage::Video(video) => guarded(&video.path, || {
                let mut lap = video.lap()?;
                times.iter().map(|&seconds| Ok(lap.wind(seconds, usize::MAX)?.1)).collect()
            }),
            Footage::Row(sheet, row) => {
                let cells = sheet.cells()?;
                Ok(times.iter().map(|&seconds| cells.at(*row, seconds, gaze).clone()).collect())
            }
        }
    }

    /// Decodes each sheet and the start of each video, and reads each video to its end. It blocks.
    pub fn verify(&self) -> Vec<Message> {
        use rayon::prelude::*;
        let fault = |(index, footage): (usize, &Footage)| match footage {
            Footage::Video(video) => guarded(&video.path, || video.verify(VERIFIED_FRAMES)).err(),
            Footage::Row(sheet, _) => (index == 0).then(|| sheet.cells().err())?,
        };
        self.0.par_iter().enumerate().filter_map(fault).collect()
    }
}

/// A decoder that panics on a damaged file has only failed to read it.
pub(super) fn guarded<T>(path: &Path, work: impl FnOnce() -> Result<T, Message>) -> Result<T, Message> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(damaged(path)))
}

fn damaged(path: &Path) -> Message {
    msg!("pack-damaged", path = path.display())
}
