//! Plays a ladder until it is over or has to stop. A match with a model in it is a sitting like any other.

use std::cell::RefCell;
use std::future::ready;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::Notify;
use tokio::sync::mpsc::unbounded_channel;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::{LadderReport, LadderState, LadderUpdate, Pool, bots};
use crate::chess::ladder::{Fixture, Game, Halt};
use crate::chess::table::{self, Table};
use crate::chess::{Player, Roster, Summary};
use crate::hub::sitting::{self, Venue};
use crate::hub::{MatchUpdate, Order, Services, Update, agent};
use crate::msg;
use crate::store::{LadderClaim, MatchId, Saved};
use crate::text::Message;

const REPORT_EVERY: Duration = Duration::from_millis(200);

pub(super) struct Run {
    services: Rc<Services>,
    claim: Arc<LadderClaim>,
    /// The ladder as it was taken up.
    first: Arc<LadderReport>,
    /// By fixture, since the last report.
    changes: RefCell<Vec<(usize, Game)>>,
    roster: Arc<Roster>,
    pool: Rc<Pool>,
}

impl Run {
    pub fn new(
        services: Rc<Services>,
        claim: LadderClaim,
        first: LadderReport,
        roster: Arc<Roster>,
        pool: Rc<Pool>,
    ) -> Self {
        pool.allow(&first.ladder);
        Self { services, claim: Arc::new(claim), first: Arc::new(first), changes: RefCell::default(), roster, pool }
    }

    pub async fn play(self) {
        let (ladder, is_over) = (&self.first.ladder, Notify::new());
        let (with_models, between_bots): (Vec<_>, Vec<_>) =
            ladder.unfinished().partition(|&fixture| ladder.plan.has_model(fixture));
        let playing = async {
            tokio::join!(self.play_models(with_models), self.play_bots(between_bots));
            is_over.notify_one();
        };
        let (last, ()) = tokio::join!(self.keep_reporting(&is_over), playing);
        let halt = self.pool.halt().unwrap_or(Halt::Paused);
        self.services.report(self.services.store.save_ladder(&self.claim, ladder.allowance, &halt));
        let report = self.report_after(last, LadderState::Stopped(halt)).await;
        // Whoever hears that it has stopped may resume it at once.
        drop(self.claim);
        self.services.tell(Update::Ladder(LadderUpdate::Report(report)));
    }

    /// On another thread, as a large ladder takes long to copy and to rate.
    async fn report_after(&self, last: Arc<LadderReport>, state: LadderState) -> Arc<LadderReport> {
        let changes = self.changes.take();
        let rate = move || {
            let mut ladder = last.ladder.clone();
            changes.into_iter().for_each(|(fixture, game)| ladder.games[fixture] = Some(game));
            Arc::new(LadderReport::new(last.id, ladder, state))
        };
        spawn_blocking(rate).await.expect("any results can be rated")
    }

    /// One report at a time. Returns the last.
    async fn keep_reporting(&self, is_over: &Notify) -> Arc<LadderReport> {
        let tell =
            |report: &Arc<LadderReport>| self.services.tell(Update::Ladder(LadderUpdate::Report(report.clone())));
        let mut last = self.first.clone();
        tell(&last);
        while timeout(REPORT_EVERY, is_over.notified()).await.is_err() {
            let state = self.pool.state();
            if self.pool.take_change() || state != last.state {
                last = self.report_after(last, state).await;
                tell(&last);
            }
        }
        last
    }

    fn record(&self, fixture: usize, game: Game) {
        self.changes.borrow_mut().push((fixture, game));
        self.pool.note_change();
    }

    async fn play_bots(&self, fixtures: Vec<Fixture>) {
        if fixtures.is_empty() {
            return;
        }
        let job = bots::Job {
            source: self.services.store.source().clone(),
            claim: self.claim.clone(),
            plan: self.first.ladder.plan.clone(),
            roster: self.roster.clone(),
            fixtures,
            is_stopping: self.pool.is_stopping.clone(),
        };
        let (sender, mut saved) = unbounded_channel();
        let work = spawn_blocking(move || job.run(|games| drop(sender.send(games))));
        while let Some(games) = saved.recv().await {
            games.into_iter().for_each(|(fixture, game)| self.record(fixture, game));
        }
        if let Err(why) = work.await.unwrap_or_else(|why| Err(msg!("hub-failed", why = why))) {
            self.pool.stop(Halt::Failed(why));
        }
    }

    async fn play_models(&self, fixtures: Vec<Fixture>) {
        if fixtures.is_empty() {
            return;
        }
        tokio::select! {
            () = self.look_up_models() => {}
            () = self.pool.abandoned() => {}
        }
        let at_once = self.first.ladder.allowance.concurrency as usize;
        let due = stream::iter(fixtures).take_while(|_| ready(self.pool.halt().is_none()));
        due.for_each_concurrent(at_once, |fixture| async move {
            match self.open(fixture) {
                Ok(saved) => self.sit(fixture, saved).await,
                Err(why) => self.pool.stop(Halt::Failed(why)),
            }
        })
        .await;
    }

    /// A mistyped name or level should stop the ladder before the other models have been paid.
    async fn look_up_models(&self) {
        let (link, players) = (agent::link(&self.services), &self.first.ladder.plan.players);
        link.settled().await;
        for choice in players.iter().filter_map(Player::model) {
            let found = link.model(&choice.provider, &choice.model).await.map_err(|failure| failure.message());
            if let Err(cause) = found.and_then(|info| choice.insist_on_effort(&info.efforts)) {
                return self.pool.stop(Halt::Provider(Player::Model(choice.clone()), cause));
            }
        }
    }

    fn open(&self, fixture: Fixture) -> Result<Saved, Message> {
        let (store, ladder) = (&self.services.store, &self.first.ladder);
        let mut saved = match ladder.games[fixture.index] {
            Some(game) => store.open_match_of(Some(self.pool.id), game.id)?,
            None => store.begin_fixture(&self.claim, fixture.index, ladder.plan.table(&self.roster, fixture))?,
        };
        saved.table.resume();
        Ok(saved)
    }

    async fn sit(&self, fixture: Fixture, saved: Saved) {
        let id = saved.claim.id;
        let ((orders, inbox), (sender, mut news)) = (unbounded_channel(), unbounded_channel());
        let (pool, services) = (self.pool.clone(), self.services.clone());
        let tell = move |update: MatchUpdate| {
            let heard = match &update {
                MatchUpdate::Opened(table, _) | MatchUpdate::Changed(table) => Some(News::Table(table.clone())),
                MatchUpdate::Asked(_) => Some(News::Open(1)),
                MatchUpdate::Answered(..) => Some(News::Open(-1)),
                _ => None,
            };
            heard.map(|heard| sender.send(heard));
            pool.relay(&services, id, update);
        };
        let steer = async {
            let (mut orders, mut open, mut is_halted, mut last) = (Some(orders), 0, false, None);
            loop {
                let heard = tokio::select! {
                    heard = news.recv() => heard,
                    () = self.pool.abandoned(), if orders.is_some() => {
                        orders = None;
                        continue;
                    }
                };
                match heard {
                    None => return last,
                    Some(News::Open(change)) => open += change,
                    Some(News::Table(table)) => {
                        is_halted = self.follow(fixture, id, &table);
                        if let Some(orders) = &orders {
                            Order::unattended(&table).try_for_each(|order| orders.send(order)).ok();
                        }
                        last = Some(table);
                    }
                }
                // The other side's request has been paid for, so its answer is worth the wait.
                orders.take_if(|_| is_halted && open == 0);
            }
        };
        let venue = Venue { tell: Rc::new(tell), pool: Some(self.pool.clone()) };
        let (is_saved, last) = tokio::join!(sitting::run(self.services.clone(), saved, inbox, venue), steer);
        // An ending that is not on disk has to be played again.
        if let Some(table) = last.filter(|_| !is_saved) {
            self.record(fixture.index, Game { ending: None, ..Game::of(id, &Summary::of(&table)) });
        }
    }

    /// Returns whether the match has come to a stand. Unless it is over, so does the ladder: nobody loses by an outage.
    fn follow(&self, fixture: Fixture, id: MatchId, table: &Table) -> bool {
        self.record(fixture.index, Game::of(id, &Summary::of(table)));
        match &table.halt {
            Some(table::Halt::Provider(side, cause)) => {
                self.pool.stop(Halt::Provider(table.seats[*side].player.clone(), cause.clone()));
            }
            Some(table::Halt::Paused | table::Halt::TokenCap) => self.pool.stop(Halt::Paused),
            None => {}
        }
        table.halt.is_some() || table.game.ending().is_some()
    }
}

/// What steering a sitting takes.
enum News {
    Table(Arc<Table>),
    /// A change in the number of open requests.
    Open(i32),
}
