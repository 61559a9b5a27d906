//! Listing, exporting and clearing races, away from the hub's thread.
//!
//! Jobs run one after another, so a slow listing can never bring back races that have been cleared since.

use std::rc::Rc;
use std::sync::Arc;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::{JoinHandle, spawn_local};

use super::{Services, Update, races, with_store};
use crate::msg;
use crate::race::{Book, Filter, Format};
use crate::store::Store;

pub(super) enum Job {
    List(Filter),
    Export(Filter, Format),
    Clear,
}

pub(super) struct Keeper {
    jobs: UnboundedSender<Job>,
    task: JoinHandle<()>,
}

impl Keeper {
    pub fn start(services: Rc<Services>) -> Self {
        let (jobs, inbox) = unbounded_channel();
        Self { jobs, task: spawn_local(work(services, inbox)) }
    }

    pub fn send(&self, job: Job) {
        self.jobs.send(job).ok();
    }

    /// Waits for the jobs in hand, so that closing the window does not undo a wish to clear.
    pub async fn stop(self) {
        drop(self.jobs);
        self.task.await.ok();
    }
}

async fn work(services: Rc<Services>, mut inbox: UnboundedReceiver<Job>) {
    let (mut filter, mut jobs) = (Filter::default(), Vec::new());
    while inbox.recv_many(&mut jobs, usize::MAX).await > 0 {
        // Typing in the search field asks for a list at every key, and only the last one is wanted.
        let mut is_list_due = false;
        for job in std::mem::take(&mut jobs) {
            match job {
                Job::List(wanted) => (filter, is_list_due) = (wanted, true),
                Job::Export(filter, format) => export(&services, filter, format).await,
                Job::Clear => {
                    with_store(&services, Store::clear_races).await;
                    races::recall(&services);
                    is_list_due = true;
                }
            }
        }
        if is_list_due {
            list(&services, filter.clone()).await;
        }
    }
}

async fn list(services: &Services, filter: Filter) {
    if let Some(book) = with_store(services, |store| Ok(Book::of(filter, store.races()?))).await {
        services.tell(Update::Races(Arc::new(book)));
    }
}

async fn export(services: &Services, filter: Filter, format: Format) {
    let write = move |store: &Store| {
        let mut races = store.races()?;
        filter.apply(&mut races);
        store.export_races(&races, format)
    };
    if let Some(path) = with_store(services, write).await {
        services.tell(Update::Notice(msg!("exported", path = path.display())));
    }
}
