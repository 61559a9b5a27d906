//! What the matches of a ladder share: the gate that every request passes, and the word to stop.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep_until};

use super::LadderState;
use crate::chess::Side;
use crate::chess::ladder::{Admission, Allowance, Gate, Halt, Ladder, Price};
use crate::chess::table::{Stop, Ticket};
use crate::dsh::Delta;
use crate::hub::model_call::Answer;
use crate::hub::{MatchUpdate, ReplayUpdate, Services, Update};
use crate::msg;
use crate::store::{LadderId, MatchId};
use crate::text::Message;

pub struct Pool {
    pub id: LadderId,
    /// For the threads that play bots.
    pub is_stopping: Arc<AtomicBool>,
    gate: RefCell<Gate>,
    began: Instant,
    halt: RefCell<Option<Halt>>,
    /// A request has ended, or the ladder is stopping.
    turn: Notify,
    is_abandoned: watch::Sender<bool>,
    has_changed: Cell<bool>,
    /// The reasoning and text of each open request, for somebody who starts to watch in the middle of it.
    open: RefCell<HashMap<(MatchId, Side), (Ticket, String, String)>>,
    seated: RefCell<HashSet<MatchId>>,
}

impl Pool {
    /// It admits nothing until `allow`.
    pub(super) fn new(id: LadderId) -> Self {
        Self {
            id,
            is_stopping: Arc::default(),
            gate: RefCell::new(Gate::new(Allowance { max_tokens: 0, ..Allowance::default() }, 0)),
            began: Instant::now(),
            halt: RefCell::default(),
            turn: Notify::new(),
            is_abandoned: watch::Sender::new(false),
            has_changed: Cell::default(),
            open: RefCell::default(),
            seated: RefCell::default(),
        }
    }

    pub(super) fn allow(&self, ladder: &Ladder) {
        self.gate.replace(Gate::new(ladder.allowance, ladder.tokens()));
    }

    /// Sends a request when the gate lets it. A rate limit costs nothing, so it is waited out here, unseen by the match.
    pub(in crate::hub) async fn call(
        &self,
        provider: &str,
        price: Price,
        send: impl AsyncFn() -> Result<Answer, Message>,
    ) -> Result<Answer, Message> {
        loop {
            self.wait_for_turn(provider, price).await?;
            let answer = send().await;
            let (mut gate, now) = (self.gate.borrow_mut(), self.began.elapsed());
            self.turn.notify_waiters();
            match answer {
                Ok(Answer { is_rate_limit: true, stop: Stop::Outage(cause), retry_after, transcript })
                    if transcript.tokens == 0 =>
                {
                    if !gate.rate_limited(provider, price, retry_after.unwrap_or_default(), now) {
                        return Err(cause);
                    }
                }
                answer => {
                    gate.answered(provider, price, answer.as_ref().map_or(0, |answer| answer.transcript.tokens), now);
                    return answer;
                }
            }
        }
    }

    async fn wait_for_turn(&self, provider: &str, price: Price) -> Result<(), Message> {
        while self.halt().is_none() {
            let admission = self.gate.borrow_mut().admit(provider, price, self.began.elapsed());
            match admission {
                Admission::Go => return Ok(()),
                Admission::OverCap => self.stop(Halt::TokenCap),
                Admission::AfterAnother => self.turn.notified().await,
                Admission::At(time) => tokio::select! {
                    () = sleep_until(self.began + time) => {}
                    () = self.turn.notified() => {}
                },
            }
        }
        Err(msg!("ladder-halt-paused"))
    }

    /// The first cause stands.
    pub(in crate::hub) fn stop(&self, why: Halt) {
        self.halt.borrow_mut().get_or_insert(why);
        self.is_stopping.store(true, Ordering::Relaxed);
        self.turn.notify_waiters();
    }

    pub(super) fn abandon(&self) {
        self.stop(Halt::Paused);
        self.is_abandoned.send_replace(true);
    }

    pub(super) async fn abandoned(&self) {
        self.is_abandoned.subscribe().wait_for(|&is_abandoned| is_abandoned).await.ok();
    }

    pub(in crate::hub) async fn stopped(&self) {
        while self.halt().is_none() {
            self.turn.notified().await;
        }
    }

    pub(in crate::hub) fn halt(&self) -> Option<Halt> {
        self.halt.borrow().clone()
    }

    pub(super) fn state(&self) -> LadderState {
        match self.halt() {
            Some(_) => LadderState::Stopping,
            None if self.gate.borrow().is_resting(self.began.elapsed()) => LadderState::BackingOff,
            None => LadderState::Playing,
        }
    }

    pub(super) fn note_change(&self) {
        self.has_changed.set(true);
    }

    pub(super) fn take_change(&self) -> bool {
        self.has_changed.take()
    }

    /// Passes a match's news on if it is being watched.
    pub(super) fn relay(&self, services: &Services, id: MatchId, update: MatchUpdate) {
        let mut open = self.open.borrow_mut();
        match &update {
            MatchUpdate::Opened(..) => drop(self.seated.borrow_mut().insert(id)),
            MatchUpdate::Asked(ticket) => drop(open.insert((id, ticket.side), (*ticket, String::new(), String::new()))),
            MatchUpdate::Answered(side, _) => drop(open.remove(&(id, *side))),
            MatchUpdate::Said(side, delta) => match (open.get_mut(&(id, *side)), delta) {
                (Some((_, said, _)), Delta::Reasoning(more)) | (Some((_, _, said)), Delta::Text(more)) => *said += more,
                (None, _) => {}
            },
            _ => {}
        }
        if services.watched.get() == Some(id) {
            services.tell(Update::Replay(ReplayUpdate::Live(id, update)));
        }
    }

    pub(super) fn relays(&self, id: MatchId) -> bool {
        self.seated.borrow().contains(&id)
    }

    pub(super) fn catch_up(&self, services: &Services, id: MatchId) {
        for side in Side::BOTH {
            let Some((ticket, reasoning, text)) = self.open.borrow().get(&(id, side)).cloned() else { continue };
            let said = [Delta::Reasoning(reasoning), Delta::Text(text)].map(|delta| MatchUpdate::Said(side, delta));
            for update in std::iter::once(MatchUpdate::Asked(ticket)).chain(said) {
                services.tell(Update::Replay(ReplayUpdate::Live(id, update)));
            }
        }
    }
}
