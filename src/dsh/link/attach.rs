//! Attaches to each relay that announces itself, and follows it for as long as it lives.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;

use super::watch::FolderWatch;
use super::{Attached, State};
use crate::activity::{Event, Report};
use crate::clock::now_ms;
use crate::dsh::home::run_folder;
use crate::dsh::relay::{CallError, Relay, discover};
use crate::dsh::wire::{self, Hello};
use crate::files::create_private;

const FIRST_RETRY: Duration = Duration::from_millis(250);
const SLOWEST_RETRY: Duration = Duration::from_secs(10);

pub(super) async fn to_every_instance(home: PathBuf, state: watch::Sender<State>, events: mpsc::Sender<Event>) {
    let folder = run_folder(&home);
    // Where this fails, the watch waits for a relay to create the folder.
    let _ = create_private(&folder);
    let mut watch = FolderWatch::new(folder.clone());
    let mut followers = JoinSet::new();
    let mut seen = HashSet::new();
    loop {
        let relays = discover(&folder);
        let names: Vec<_> = relays.iter().map(|relay| relay.instance.clone()).collect();
        state.send_modify(|state| _ = state.awaited.get_or_insert(names));
        for relay in relays.into_iter().filter(|relay| seen.insert(relay.instance.clone())) {
            followers.spawn(Follower { relay, state: state.clone(), events: events.clone() }.run());
        }
        tokio::select! {
            () = watch.changed() => {}
            _ = async { tokio::join!(state.closed(), events.closed()) } => return,
        }
        // One that has given up is tried again only if its file comes back.
        while let Some(Ok(relay)) = followers.try_join_next() {
            if !relay.is_announced() {
                seen.remove(&relay.instance);
            }
        }
    }
}

struct Follower {
    relay: Relay,
    state: watch::Sender<State>,
    events: mpsc::Sender<Event>,
}

impl Follower {
    async fn run(self) -> Relay {
        let mut pause = FIRST_RETRY;
        loop {
            match self.relay.watch().await {
                Ok((hello, reports)) => {
                    self.follow(hello, reports).await;
                    pause = FIRST_RETRY;
                }
                Err(error) => {
                    if matches!(error, CallError::Gone) {
                        self.relay.sweep();
                    }
                    self.publish(None);
                    if matches!(error, CallError::Gone | CallError::Protocol(_)) {
                        return self.relay;
                    }
                }
            }
            // A relay that is still there was too busy to answer, or dropped us for falling behind.
            tokio::time::sleep(pause).await;
            pause = (pause * 2).min(SLOWEST_RETRY);
            if !self.relay.is_announced() {
                return self.relay;
            }
        }
    }

    async fn follow(&self, hello: Hello, mut reports: BoxStream<'static, Report>) {
        let instance = || self.relay.instance.clone();
        let headless = hello.is_headless();
        let backlog = hello.backlog.into_iter().filter_map(wire::report).collect();
        self.publish(Some(Attached { relay: self.relay.clone(), headless, was_slow: Default::default() }));
        self.send(Event::Connected { instance: instance(), headless, backlog }).await;
        while let Some(report) = reports.next().await {
            self.send(Event::Reported { instance: instance(), report }).await;
        }
        self.publish(None);
        self.send(Event::Disconnected { instance: instance(), at_ms: now_ms() }).await;
    }

    /// Tells every `Link` whether this relay takes calls.
    fn publish(&self, attached: Option<Attached>) {
        self.state.send_modify(|state| {
            if state.attached.extract_if(.., |other| other.relay.instance == self.relay.instance).count() > 0 {
                state.last_detached = Some(Instant::now());
            }
            state.attached.extend(attached);
            if let Some(awaited) = &mut state.awaited {
                awaited.retain(|other| *other != self.relay.instance);
            }
        });
    }

    async fn send(&self, event: Event) {
        // A caller that only wants models drops the receiver.
        let _ = self.events.send(event).await;
    }
}
