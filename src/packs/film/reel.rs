//! A clip being played. A worker decodes, so that whoever draws never waits.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use kurbo::Vec2;

use super::sheet::Cells;
use super::{Frame, Row, Sheet, Video, guarded};
use crate::files::unreadable;
use crate::text::Message;

/// A worker that has fallen behind still shows one picture in this many.
const MOST_SKIPPED: usize = 12;

/// Dropping it stops its worker.
#[derive(Debug)]
pub struct Reel {
    playing: Playing,
    fault: Option<Message>,
}

#[derive(Debug)]
enum Playing {
    Video { inbox: Inbox<(f64, Frame)>, clock: Arc<Clock>, next: Option<(f64, Frame)>, shown: Option<Frame> },
    Loading(Inbox<Arc<Cells>>, Row),
    Row(Arc<Cells>, Row),
}

type Inbox<T> = Receiver<Result<T, Message>>;
type Outbox<T> = SyncSender<Result<T, Message>>;

/// The seconds that were last asked for.
#[derive(Debug, Default)]
struct Clock(AtomicU64);

impl Reel {
    pub(super) fn of_video(video: Arc<Video>) -> Self {
        let clock = Arc::<Clock>::default();
        let (path, shared) = (video.path.clone(), clock.clone());
        let inbox = start(&path, move |outbox| project(&video, &shared, outbox));
        Self { playing: Playing::Video { inbox, clock, next: None, shown: None }, fault: None }
    }

    pub(super) fn of_row(sheet: Arc<Sheet>, row: Row) -> Self {
        let playing = match sheet.ready_cells() {
            Some(cells) => Playing::Row(cells, row),
            None => {
                let path = sheet.path.clone();
                Playing::Loading(
                    start(&path, move |outbox| sheet.cells().map(|cells| drop(outbox.send(Ok(cells))))),
                    row,
                )
            }
        };
        Self { playing, fault: None }
    }

    /// Never waits: it gives none until the first picture is ready, and the latest one while decoding lags. `seconds`
    /// grows from 0, and loops past the clip's end. An error stays.
    ///
    /// `gaze` points at the pointer as the clip is drawn, with y down. While there is one, an idle Codex pet that has
    /// gaze stills holds one of them.
    pub fn frame(&mut self, seconds: f64, gaze: Option<Vec2>) -> Result<Option<&Frame>, Message> {
        if self.fault.is_none() {
            self.fault = self.catch_up(seconds).err();
        }
        match (&self.fault, &self.playing) {
            (Some(fault), _) => Err(fault.clone()),
            (_, Playing::Video { shown, .. }) => Ok(shown.as_ref()),
            (_, Playing::Loading(..)) => Ok(None),
            (_, Playing::Row(cells, row)) => Ok(Some(cells.at(*row, seconds, gaze))),
        }
    }

    fn catch_up(&mut self, seconds: f64) -> Result<(), Message> {
        match &mut self.playing {
            Playing::Video { inbox, clock, next, shown } => {
                clock.0.store(seconds.to_bits(), Ordering::Relaxed);
                // Bounded, because a quick worker could keep the inbox full.
                for _ in 0..4 {
                    if next.is_none() {
                        *next = inbox.try_recv().ok().transpose()?;
                    }
                    let Some((_, frame)) = next.take_if(|(due, _)| *due <= seconds || shown.is_none()) else { break };
                    *shown = Some(frame);
                }
            }
            Playing::Loading(inbox, row) => {
                if let Ok(cells) = inbox.try_recv() {
                    self.playing = Playing::Row(cells?, *row);
                }
            }
            Playing::Row(..) => {}
        }
        Ok(())
    }
}

/// The worker gets one result ahead of the inbox, and then sleeps.
fn start<T: Send + 'static>(
    path: &Path,
    work: impl FnOnce(&Outbox<T>) -> Result<(), Message> + Send + 'static,
) -> Inbox<T> {
    let (outbox, inbox) = sync_channel(1);
    let (own_path, own_outbox) = (path.to_owned(), outbox.clone());
    let worker = move || guarded(&own_path, || work(&own_outbox)).map_err(|why| own_outbox.send(Err(why)).ok());
    if let Err(why) = std::thread::Builder::new().name("reel".into()).spawn(worker) {
        outbox.send(Err(unreadable(path, why))).ok();
    }
    inbox
}

/// Sends pictures with their times, lap after lap, until nobody listens.
fn project(video: &Video, clock: &Clock, outbox: &Outbox<(f64, Frame)>) -> Result<(), Message> {
    let now = || f64::from_bits(clock.0.load(Ordering::Relaxed));
    let (mut start, mut last) = (0.0, None::<Frame>);
    loop {
        let (mut lap, end, mut pictures) = (video.lap()?, start + video.seconds, 0);
        while let Some(due) = lap.due().filter(|_| pictures == 0 || now() < end) {
            let (due, frame) = lap.wind(due.max(now() - start), MOST_SKIPPED)?;
            let frame = last.filter(|last| last.looks_like(&frame)).unwrap_or(frame);
            (last, pictures) = (Some(frame.clone()), pictures + 1);
            if outbox.send(Ok((start + due, frame))).is_err() {
                return Ok(());
            }
        }
        start = end.max((now() / video.seconds).floor() * video.seconds);
    }
}
