//! A ladder's matches between bots. They need nobody, so they are played on every core and saved when they are over.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::chess::Roster;
use crate::chess::ladder::{Fixture, Game, Plan};
use crate::store::{LadderClaim, Packed, Source};
use crate::text::Message;

/// Matches are saved in batches, which leaves the database free for others most of the time.
const BATCH_TIME: Duration = Duration::from_millis(100);

pub(super) struct Job {
    pub source: Source,
    pub claim: Arc<LadderClaim>,
    pub plan: Plan,
    pub roster: Arc<Roster>,
    pub fixtures: Vec<Fixture>,
    pub is_stopping: Arc<AtomicBool>,
}

impl Job {
    /// `saved` gets each batch, by fixture, once it is on disk.
    pub fn run(&self, saved: impl Fn(Vec<(usize, Game)>)) -> Result<(), Message> {
        let (store, next) = (self.source.open()?, &AtomicUsize::new(0));
        // Threads of its own, as rayon's would keep the arena's odds waiting for the whole ladder.
        thread::scope(|scope| {
            let (sender, played) = channel();
            for sender in std::iter::repeat_n(sender, thread::available_parallelism().map_or(1, NonZero::get)) {
                scope.spawn(move || self.play(next, &sender));
            }
            while let Ok(first) = played.recv() {
                let deadline = Instant::now() + BATCH_TIME;
                let more =
                    std::iter::from_fn(|| played.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok());
                let batch: Vec<_> = std::iter::once(first).chain(more).collect();
                let ids = store.add_fixtures(&self.claim, &batch)?;
                saved(
                    batch
                        .iter()
                        .zip(ids)
                        .map(|((fixture, packed), id)| (*fixture, Game::of(id, &packed.summary)))
                        .collect(),
                );
            }
            Ok(())
        })
    }

    fn play(&self, next: &AtomicUsize, played: &Sender<(usize, Packed)>) -> Option<()> {
        loop {
            let fixture = *self.fixtures.get(next.fetch_add(1, Ordering::Relaxed))?;
            let mut table = self.plan.table(&self.roster, fixture);
            while table.game.ending().is_none() {
                if self.is_stopping.load(Ordering::Relaxed) {
                    return None;
                }
                table.advance();
                table.game.settle();
            }
            played.send((fixture.index, Packed::of(&table))).ok()?;
        }
    }
}
