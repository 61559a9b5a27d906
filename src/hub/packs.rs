//! Keeps the library of species in step with the folders that packs are in.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::task::{spawn_blocking, spawn_local};
use tokio::time::timeout;

use super::{Services, Update};
use crate::packs::{Sources, Watch};

/// Copying a pack in is many changes, so loading waits for a lull, though not for ever.
const LULL: Duration = Duration::from_millis(300);
const LONGEST_WAIT: Duration = Duration::from_secs(5);

pub(super) fn watch(services: &Rc<Services>) {
    if !services.is_watching_packs.replace(true) {
        spawn_local(follow(services.clone()));
    } else if let Some(library) = services.library.borrow().clone() {
        services.tell(Update::Library(library));
    }
}

async fn follow(services: Rc<Services>) {
    let changed = Arc::new(Notify::new());
    let waker = changed.clone();
    let mut watch = Watch::new(Sources::of(&services.home), move || waker.notify_one());
    while let Ok((library, kept)) = spawn_blocking(move || (watch.refresh(), watch)).await {
        watch = kept;
        if let Some(library) = library.map(Arc::new) {
            services.library.replace(Some(library.clone()));
            services.tell(Update::Library(library));
        }
        changed.notified().await;
        timeout(LONGEST_WAIT, async { while timeout(LULL, changed.notified()).await.is_ok() {} }).await.ok();
    }
}
