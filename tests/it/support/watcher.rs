//! A `Link` and a `Tracker`, for a test that is not async.

use std::collections::VecDeque;

use tidepool::activity::{Change, Doing, Event, Outcome, Tracker};
use tidepool::dsh::Link;
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};

use super::{Home, PATIENCE, block_on};

pub struct Watcher {
    pub link: Link,
    pub tracker: Tracker,
    events: mpsc::Receiver<Event>,
    unread: VecDeque<Change>,
    runtime: Handle,
    _stop: oneshot::Sender<()>,
}

impl Watcher {
    /// The link runs on a thread of its own, as it does in the hub.
    pub fn start(home: &Home) -> Self {
        let (stop, stopped) = oneshot::channel();
        let (hand_over, started) = oneshot::channel();
        let home = home.path();
        std::thread::spawn(move || {
            block_on(async {
                let _ = hand_over.send((Link::start(home), Handle::current()));
                let _ = stopped.await;
            });
        });
        let ((link, events), runtime) = started.blocking_recv().unwrap();
        Self { link, tracker: Tracker::default(), events, unread: VecDeque::new(), runtime, _stop: stop }
    }

    #[track_caller]
    pub fn block_on<T>(&self, future: impl Future<Output = T>) -> T {
        self.runtime.block_on(async { tokio::time::timeout(PATIENCE, future).await }).expect("the link to answer")
    }

    /// Waits for an event, without showing it to the tracker.
    #[track_caller]
    pub fn next_event(&mut self) -> Event {
        let event = self.runtime.block_on(async { tokio::time::timeout(PATIENCE, self.events.recv()).await });
        event.expect("another event").expect("a running link")
    }

    #[track_caller]
    pub fn next_change(&mut self) -> Change {
        while self.unread.is_empty() {
            self.advance();
        }
        self.unread.pop_front().unwrap()
    }

    /// The next changes are exactly these, as [`brief`] puts them.
    #[track_caller]
    pub fn expect(&mut self, changes: &[&str]) {
        for expected in changes {
            assert_eq!(brief(&self.next_change()), *expected, "while expecting {changes:?}");
        }
    }

    #[track_caller]
    pub fn wait_until(&mut self, done: impl Fn(&Tracker) -> bool) {
        while !done(&self.tracker) {
            self.advance();
        }
    }

    pub fn doing(&self) -> Option<Doing> {
        self.tracker.status().headline.map(|headline| headline.doing)
    }

    #[track_caller]
    fn advance(&mut self) {
        let event = self.next_event();
        self.unread.extend(self.tracker.apply(event));
    }
}

/// A change's type, or a task's outcome in the place of `task_ended`.
pub fn brief(change: &Change) -> &'static str {
    match change {
        Change::Connected { .. } => "connected",
        Change::Disconnected { .. } => "disconnected",
        Change::TaskStarted { .. } => "started",
        Change::NeedsUser { .. } => "needs user",
        Change::Resumed { .. } => "resumed",
        Change::TaskEnded { outcome: Outcome::Completed, .. } => "completed",
        Change::TaskEnded { outcome: Outcome::Cancelled, .. } => "cancelled",
        Change::TaskEnded { outcome: Outcome::Failed, .. } => "failed",
        Change::TaskEnded { outcome: Outcome::Lost, .. } => "lost",
    }
}
