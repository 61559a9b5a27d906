//! Waits for files to come and go in a folder, which may itself be deleted and made again.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;

/// Only where the system has no watch to give, as when the user's inotify limit is used up.
const FALLBACK_POLL: Duration = Duration::from_secs(1);

pub(super) struct FolderWatch {
    folder: PathBuf,
    wake: Arc<Notify>,
    watcher: Option<RecommendedWatcher>,
    watched: Option<PathBuf>,
}

impl FolderWatch {
    pub fn new(folder: PathBuf) -> Self {
        let wake = Arc::new(Notify::new());
        let waker = Arc::clone(&wake);
        // Without the mask, our own reading of the folder would wake us.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(move |_| waker.notify_one(), config).ok();
        let mut watch = Self { folder, wake, watcher, watched: None };
        watch.aim();
        watch
    }

    /// Whatever changes after this returns is reported by the next call, so read the folder in between.
    pub async fn changed(&mut self) {
        match self.watched {
            Some(_) => self.wake.notified().await,
            None => tokio::time::sleep(FALLBACK_POLL).await,
        }
        self.aim();
    }

    /// Watches the folder or, while it is missing, the nearest one above it.
    fn aim(&mut self) {
        let Some(watcher) = &mut self.watcher else { return };
        let nearest = || self.folder.ancestors().find(|folder| folder.is_dir()).map(Path::to_owned);
        loop {
            // Even at the same path, since a folder that was made again has lost its watch.
            if let Some(old) = self.watched.take() {
                let _ = watcher.unwatch(&old);
            }
            let target = nearest();
            self.watched = target.clone().filter(|target| watcher.watch(target, RecursiveMode::NonRecursive).is_ok());
            if nearest() == target {
                return;
            }
        }
    }
}
