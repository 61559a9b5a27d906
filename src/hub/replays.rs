//! Replays for the window. Nothing here claims a match, writes to the database or asks a model.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use tokio::task::{spawn_blocking, spawn_local};

use super::ladder::Ladders;
use super::{MatchUpdate, Services, Update, with_store};
use crate::chess::replay::{EXTENSION, Replay};
use crate::msg;
use crate::store::{MatchId, Store, replay_file};

#[derive(Debug)]
pub enum ReplayOrder {
    /// If the ladder that is being played has this match, its news follow.
    Open(MatchId),
    OpenFile(PathBuf),
    /// Reads the open one again, for a match that another process is playing.
    Refresh,
    Close,
    Export(Arc<Replay>),
}

#[derive(Debug)]
pub enum ReplayUpdate {
    Opened(Source, Arc<Replay>),
    Refreshed(MatchId, Arc<Replay>),
    Live(MatchId, MatchUpdate),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Match(MatchId),
    File(PathBuf),
}

pub(super) fn obey(services: &Rc<Services>, ladders: &Ladders, order: ReplayOrder) {
    let services = services.clone();
    match order {
        // On this thread, so that no step of a live match falls between the reading and the watching.
        ReplayOrder::Open(id) => {
            let Some(replay) = read_checked(&services, id) else { return };
            services.watched.set(Some(id));
            services.tell(Update::Replay(ReplayUpdate::Opened(Source::Match(id), Arc::new(replay))));
            ladders.catch_up(id);
        }
        ReplayOrder::Refresh => {
            let Some(id) = services.watched.get().filter(|&id| !ladders.relays(id)) else { return };
            match read_checked(&services, id) {
                Some(replay) => services.tell(Update::Replay(ReplayUpdate::Refreshed(id, Arc::new(replay)))),
                // So that the problem is told only once.
                None => services.watched.set(None),
            }
        }
        ReplayOrder::OpenFile(path) => drop(spawn_local(open_file(services, path))),
        ReplayOrder::Close => services.watched.set(None),
        ReplayOrder::Export(replay) => {
            let write = move |store: &Store| {
                let text = replay.to_file()?;
                store.export("match-", EXTENSION, |out| out.write_all(text.as_bytes()))
            };
            spawn_local(async move {
                if let Some(path) = with_store(&services, write).await {
                    services.tell(Update::Notice(msg!("exported", path = path.display())));
                }
            });
        }
    }
}

fn read_checked(services: &Services, id: MatchId) -> Option<Replay> {
    services.report(services.store.replay(id).and_then(|replay| replay.check().map(|()| replay)))
}

async fn open_file(services: Rc<Services>, path: PathBuf) {
    let lang = services.lang();
    // A pipe or a device could keep the reader for ever.
    let read = move || match path.is_file() && path != *"-" {
        true => replay_file::read(&path, lang).map(|replay| (path, replay)),
        false => Err(msg!("replay-no-file", path = path.display())),
    };
    if let Some((path, replay)) = spawn_blocking(read).await.ok().and_then(|read| services.report(read)) {
        services.watched.set(None);
        services.tell(Update::Replay(ReplayUpdate::Opened(Source::File(path), Arc::new(replay))));
    }
}
