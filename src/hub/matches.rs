//! Which match is open, and the list of all the others.

use std::rc::Rc;
use std::sync::Arc;

use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::task::{JoinHandle, spawn_local};

use super::sitting::{self, Venue};
use super::{MatchUpdate, Order, Services, Update, upkeep, with_store};
use crate::chess::table::Table;
use crate::os::handover::Request;
use crate::store::{MatchId, MatchSummary, Saved, Store};

#[derive(Debug, Default)]
pub struct RecordBook {
    pub finished: Vec<MatchSummary>,
    pub unfinished: Vec<MatchSummary>,
}

struct Open {
    id: MatchId,
    orders: UnboundedSender<Order>,
    task: JoinHandle<bool>,
}

pub(super) struct Host {
    services: Rc<Services>,
    open: Option<Open>,
    is_window: bool,
}

impl Host {
    pub fn new(services: Rc<Services>) -> Self {
        Self { services, open: None, is_window: false }
    }

    pub async fn become_window(&mut self, request: Request) {
        self.is_window = true;
        if !matches!(request, Request::Open(_))
            && let Some(Some(id)) = self.services.report(self.services.store.match_in_window())
        {
            self.open(id).await;
        }
        if matches!(request, Request::Open(_) | Request::Replay(_) | Request::ReplayFile(_)) {
            self.summon(request).await;
        }
    }

    pub async fn summon(&mut self, request: Request) {
        if let Request::Open(id) = request
            && self.services.report(self.services.store.take_go_ahead(id)) == Some(true)
        {
            self.open(id).await;
            self.pass_on(id, Order::Resume { more_tokens: 0 });
        }
        self.services.tell(Update::Summoned(request));
    }

    pub async fn create(&mut self, table: Table) {
        if let Some(claim) = self.services.report(self.services.store.create_match(&table)) {
            self.seat(Saved { claim, table, log: Vec::new() }).await;
            upkeep::warn_if_unkept(&self.services);
        }
    }

    pub async fn open(&mut self, id: MatchId) {
        if self.holds(id) {
            return;
        }
        if let Some(mut saved) = self.services.report(self.services.store.open_match(id)) {
            if saved.table.has_model() {
                saved.table.pause();
            }
            self.seat(saved).await;
        }
    }

    pub async fn discard(&mut self, id: MatchId) {
        if self.holds(id) {
            self.release().await;
            self.remember();
        }
        self.services.report(self.services.store.discard_match(id));
        list_records(&self.services);
    }

    pub fn pass_on(&self, id: MatchId, order: Order) {
        if let Some(open) = self.open.as_ref().filter(|open| open.id == id) {
            open.orders.send(order).ok();
        }
    }

    /// Stops the open match, which counts and saves whatever it had in flight.
    pub async fn release(&mut self) {
        if let Some(Open { id, orders, task }) = self.open.take() {
            drop(orders);
            task.await.ok();
            self.services.tell(Update::Match(id, MatchUpdate::Closed));
        }
    }

    fn holds(&self, id: MatchId) -> bool {
        self.open.as_ref().is_some_and(|open| open.id == id)
    }

    async fn seat(&mut self, saved: Saved) {
        self.release().await;
        let (orders, inbox) = unbounded_channel();
        let id = saved.claim.id;
        let services = self.services.clone();
        let venue = Venue { tell: Rc::new(move |update| services.tell(Update::Match(id, update))), pool: None };
        self.open =
            Some(Open { id, orders, task: spawn_local(sitting::run(self.services.clone(), saved, inbox, venue)) });
        self.remember();
    }

    fn remember(&self) {
        if self.is_window {
            self.services.report(self.services.store.set_match_in_window(self.open.as_ref().map(|open| open.id)));
        }
    }
}

/// Reads on a thread and connection of its own, so that a long book never holds up the agent's events.
pub(super) fn list_records(services: &Rc<Services>) {
    let services = services.clone();
    let read = |store: &Store| Ok(RecordBook { finished: store.matches(true)?, unfinished: store.matches(false)? });
    spawn_local(async move {
        if let Some(book) = with_store(&services, read).await {
            services.tell(Update::Records(Arc::new(book)));
        }
    });
}
