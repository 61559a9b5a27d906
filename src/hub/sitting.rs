//! Plays one open match: takes orders, runs the models' requests side by side, and saves every step.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::LocalBoxFuture;
use futures_util::stream::FuturesUnordered;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::watch;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, sleep_until};

use super::ladder::Pool;
use super::model_call::{self, Answer};
use super::{Services, pets};
use crate::chess::ladder::{Halt, Price};
use crate::chess::model::backoff;
use crate::chess::table::{Limits, LogEntry, Table, Ticket};
use crate::chess::{Action, Illegal, PerSide, Phase, Side};
use crate::dsh::Delta;
use crate::store::{Claim, Saved, Spender};
use crate::text::Message;

/// How long a match that is under way waits for a DSH that has gone to start again, and how often it looks.
const RESTART_WAIT: Duration = Duration::from_secs(60);
const RESTART_LOOK: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The person's action.
    Act(Action),
    Resign,
    /// Switches the person's coach on or off.
    Coach(bool),
    /// The match goes on without its guide.
    EndGuide,
    /// This round's battle has been seen.
    Settle(u32),
    Pause,
    /// Goes on, and may spend this many tokens more than its cap.
    Resume {
        more_tokens: u64,
    },
    Retry(Side),
    GiveUp(Side),
}

impl Order {
    /// What keeps a match going when nobody watches it: no battle is waited for, and no stuck model gets another try.
    pub fn unattended(table: &Table) -> impl Iterator<Item = Self> {
        let settle = (table.game.phase() == Phase::Battle).then(|| Self::Settle(table.game.round()));
        let stuck = Side::BOTH.into_iter().filter(|&side| table.seats[side].stuck).map(Self::GiveUp);
        settle.into_iter().chain(stuck).filter(|_| table.halt.is_none())
    }
}

#[derive(Debug)]
pub enum MatchUpdate {
    Opened(Arc<Table>, Vec<LogEntry>),
    Changed(Arc<Table>),
    Refused(Illegal),
    Asked(Ticket),
    Said(Side, Delta),
    /// A request is over: with its entry, unless it could not be sent.
    Answered(Side, Option<Box<LogEntry>>),
    Closed,
}

type Call = LocalBoxFuture<'static, (Ticket, Limits, Result<Answer, Message>)>;

/// Where a match is played.
#[derive(Clone)]
pub(super) struct Venue {
    pub tell: Rc<dyn Fn(MatchUpdate)>,
    /// A ladder's matches share one token cap and one back-off, in place of their own.
    pub pool: Option<Rc<Pool>>,
}

impl Venue {
    fn is_stopped(&self) -> bool {
        self.pool.as_ref().is_some_and(|pool| pool.halt().is_some())
    }

    async fn stopped(&self) {
        match &self.pool {
            Some(pool) => pool.stopped().await,
            None => std::future::pending().await,
        }
    }
}

struct Sitting {
    services: Rc<Services>,
    venue: Venue,
    claim: Claim,
    table: Table,
    shown: Arc<Table>,
    /// False while the last try at saving has failed.
    is_saved: bool,
    unsaved: Vec<LogEntry>,
    calls: FuturesUnordered<Call>,
    /// The estimated prompt of each side's request in flight.
    in_flight: PerSide<Option<u64>>,
    backoff_until: PerSide<Option<Instant>>,
    cancel: watch::Sender<bool>,
}

/// Ends when `orders` is closed. Returns whether all of it is on disk.
pub(super) async fn run(
    services: Rc<Services>,
    saved: Saved,
    mut orders: UnboundedReceiver<Order>,
    venue: Venue,
) -> bool {
    let Saved { claim, table, log } = saved;
    let mut sitting = Sitting {
        shown: Arc::new(table.clone()),
        services,
        venue,
        claim,
        table,
        is_saved: true,
        unsaved: Vec::new(),
        calls: FuturesUnordered::new(),
        in_flight: PerSide::default(),
        backoff_until: PerSide::default(),
        cancel: watch::Sender::new(false),
    };
    sitting.tell(MatchUpdate::Opened(sitting.shown.clone(), log));
    loop {
        sitting.advance().await;
        // What has been paid for is on disk before anything more is asked.
        sitting.publish();
        Side::BOTH.into_iter().for_each(|side| sitting.ask(side));
        sitting.publish();
        let wake = Side::BOTH.into_iter().filter_map(|side| sitting.backoff_until[side]).min();
        tokio::select! {
            order = orders.recv() => match order {
                Some(order) => sitting.obey(order),
                None => break,
            },
            Some((ticket, limits, answer)) = sitting.calls.next() => sitting.receive(ticket, limits, answer),
            () = sleep_until(wake.unwrap_or_else(Instant::now)), if wake.is_some() => {}
            () = sitting.venue.stopped(), if wake.is_some() => {}
        }
    }
    sitting.cancel.send_replace(true);
    while let Some((ticket, limits, answer)) = sitting.calls.next().await {
        sitting.receive(ticket, limits, answer);
    }
    sitting.publish();
    if !sitting.is_saved {
        sitting.save();
    }
    sitting.is_saved
}

impl Sitting {
    fn tell(&self, update: MatchUpdate) {
        (self.venue.tell)(update);
    }

    /// A bot may think for many milliseconds, so it does that on another thread.
    async fn advance(&mut self) {
        if !self.table.bot_is_due() {
            return self.table.advance();
        }
        let mut table = self.table.clone();
        let thinking = spawn_blocking(move || {
            table.advance();
            table
        });
        self.table = thinking.await.expect("bots plan legal batches");
    }

    fn publish(&mut self) {
        if self.table == *self.shown {
            return;
        }
        self.save();
        self.shown = Arc::new(self.table.clone());
        self.tell(MatchUpdate::Changed(self.shown.clone()));
    }

    fn save(&mut self) {
        let saved = self.services.store.save_match(&self.claim, &self.table, &self.unsaved);
        if let (Err(why), Some(pool)) = (&saved, &self.venue.pool) {
            pool.stop(Halt::Failed(why.clone()));
        }
        self.is_saved = self.services.report(saved).is_some();
        if self.is_saved { self.unsaved.clear() } else { self.table.pause() }
    }

    fn obey(&mut self, order: Order) {
        let table = &mut self.table;
        match (order, table.person()) {
            (Order::Act(action), Some(side)) => {
                if let Err(why) = table.game.act(side, action) {
                    self.tell(MatchUpdate::Refused(why));
                }
            }
            (Order::Resign, Some(side)) => {
                table.game.resign(side);
                table.resume();
                self.cancel.send_replace(true);
            }
            (Order::Act(_) | Order::Resign, None) => {}
            (Order::Settle(round), _) if round == table.game.round() => table.game.settle(),
            (Order::Settle(_), _) => {}
            (Order::Coach(on), _) => table.switch_coach(on),
            (Order::EndGuide, _) => table.is_guided = false,
            (Order::Pause, _) => table.pause(),
            (Order::Resume { more_tokens }, _) => {
                table.extra_tokens = table.extra_tokens.saturating_add(more_tokens);
                table.resume();
                self.services.reload_settings();
            }

            (Order::Retry(side), _) => table.retry(side),
            (Order::GiveUp(side), _) => table.give_up(side),
        }
    }

    fn ask(&mut self, side: Side) {
        // A ladder that has stopped refuses the request, so there is nothing to wait for.
        let may_wait = !self.venue.is_stopped();
        self.backoff_until[side].take_if(|until| !may_wait || *until <= Instant::now());
        let Some(choice) = self.table.seats[side].player.model().cloned() else { return };
        if self.in_flight[side].is_some() || self.backoff_until[side].is_some() || self.table.halt.is_some() {
            return;
        }
        let settings = match &*self.services.settings.borrow() {
            Ok(settings) => settings.models,
            Err(why) => return self.table.unreachable(side, why.clone()),
        };
        let wait = RESTART_WAIT.min(Duration::from_secs(settings.timeout_seconds));
        let may_return = || super::agent::link(&self.services).alone_for().is_some_and(|alone| alone < wait);
        if may_wait && self.table.seats[side].spent.requests > 0 && may_return() {
            self.backoff_until[side] = Some(Instant::now() + RESTART_LOOK);
            return;
        }
        let mut limits = settings.limits();
        if self.venue.pool.is_some() {
            (limits.match_tokens, limits.is_rated) = (u64::MAX, true);
        }
        let Some(ask) = self.table.ask(side, limits, self.in_flight[side.other()].unwrap_or(0)) else { return };
        self.in_flight[side] = Some(ask.estimated_tokens());
        self.tell(MatchUpdate::Asked(ask.ticket));
        let (services, venue, cancel) = (self.services.clone(), self.venue.clone(), self.cancel.subscribe());
        self.calls.push(Box::pin(async move {
            let relay = |delta| (venue.tell)(MatchUpdate::Said(side, delta));
            let link = super::agent::link(&services);
            let send = async || model_call::call(link, &choice, ask.clone(), settings, cancel.clone(), relay).await;
            let price = Price { prompt: ask.estimated_tokens(), longest_reply: settings.output_tokens };
            let answer = match &venue.pool {
                Some(pool) => pool.call(&choice.provider, price, send).await,
                None => send().await,
            };
            (ask.ticket, limits, answer)
        }));
    }

    fn receive(&mut self, ticket: Ticket, limits: Limits, answer: Result<Answer, Message>) {
        let side = ticket.side;
        self.in_flight[side] = None;
        let entry = match answer {
            Ok(Answer { transcript, stop, retry_after, .. }) => {
                pets::count_own(&self.services, Spender::Matches, transcript.tokens);
                let may_pass = stop.may_pass(limits);
                let entry = self.table.receive(ticket, transcript, stop, limits);
                if may_pass {
                    let wait = backoff(self.table.seats[side].outages, retry_after);
                    self.backoff_until[side] = Some(Instant::now() + wait);
                }
                self.unsaved.push(entry.clone());
                Some(Box::new(entry))
            }
            Err(_) if *self.cancel.borrow() => None,
            Err(cause) => {
                self.table.unreachable(side, cause);
                None
            }
        };
        self.tell(MatchUpdate::Answered(side, entry));
    }
}
