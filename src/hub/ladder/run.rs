//! Plays a ladder until it is over or has to stop. A match with a model in it is a sitting like any other.

use std::cell::RefCell;
use std::future::ready;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::mpsc::unbounded_channel;
use tokio::task::spawn_blocking;

use super::{LadderReport, LadderState, LadderUpdate, Pool, bots};
use crate::chess::ladder::{Fixture, Game, Halt, Ladder};
use crate::chess::table::{self, Table};
use crate::chess::{Player, Roster, Summary};
use crate::files::data_folder;
use crate::hub::sitting::{self, Venue};
use crate::hub::{MatchUpdate, Order, Services, Update, agent};
use crate::msg;
use crate::store::{LadderClaim, MatchId, Saved};
use crate::text::Message;

const REPORT_EVERY: Duration = Duration::from_millis(200);

pub(super) struct Run {
    services: Rc<Services>,
    claim: Arc<LadderClaim>,
    ladder: RefCell<Ladder>,
    roster: Arc<Roster>,
    pool: Rc<Pool>,
}

impl Run {
    pub fn new(
        services: Rc<Services>,
        claim: LadderClaim,
        ladder: Ladder,
        roster: Arc<Roster>,
        pool: Rc<Pool>,
    ) -> Self {
        Self { services, claim: Arc::new(claim), ladder: RefCell::new(ladder), roster, pool }
    }

    pub async fn play(self) {
        let (with_models, between_bots): (Vec<_>, Vec<_>) = {
            let ladder = self.ladder.borrow();
            ladder.unfinished().partition(|&fixture| ladder.plan.has_model(fixture))
        };
        self.report(LadderState::Playing);
        tokio::select! {
            _ = async { tokio::join!(self.play_models(with_models), self.play_bots(between_bots)) } => {}
            () = self.keep_reporting() => {}
        }
        let Self { services, claim, ladder, pool, .. } = self;
        let (ladder, halt) = (ladder.into_inner(), pool.halt().unwrap_or(Halt::Paused));
        services.report(services.store.save_ladder(&claim, ladder.allowance, &halt));
        // Whoever hears that it has stopped may resume it at once.
        drop(claim);
        let report = LadderReport::new(pool.id, ladder, LadderState::Stopped(halt));
        services.tell(Update::Ladder(LadderUpdate::Report(Arc::new(report))));
    }

    fn report(&self, state: LadderState) {
        let report = LadderReport::new(self.pool.id, self.ladder.borrow().clone(), state);
        self.services.tell(Update::Ladder(LadderUpdate::Report(Arc::new(report))));
    }

    async fn keep_reporting(&self) {
        let mut reported = LadderState::Playing;
        loop {
            tokio::time::sleep(REPORT_EVERY).await;
            let state = self.pool.state();
            if self.pool.take_change() || state != reported {
                reported = state.clone();
                self.report(state);
            }
        }
    }

    fn record(&self, fixture: usize, game: Game) {
        self.ladder.borrow_mut().games[fixture] = Some(game);
        self.pool.note_change();
    }

    async fn play_bots(&self, fixtures: Vec<Fixture>) {
        if fixtures.is_empty() {
            return;
        }
        let job = bots::Job {
            folder: data_folder(&self.services.home),
            claim: self.claim.clone(),
            plan: self.ladder.borrow().plan.clone(),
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
        let at_once = self.ladder.borrow().allowance.concurrency as usize;
        let due = stream::iter(fixtures).take_while(|_| ready(self.pool.halt().is_none()));
        due.for_each_concurrent(at_once, |fixture| async move {
            match self.open(fixture) {
                Ok(saved) => self.sit(fixture, saved).await,
                Err(why) => self.pool.stop(Halt::Failed(why)),
            }
        })
        .await;
    }

    /// A mistyped name should stop the ladder before the other models have been paid.
    async fn look_up_models(&self) {
        let (link, players) = (agent::link(&self.services), self.ladder.borrow().plan.players.clone());
        link.settled().await;
        for choice in players.iter().filter_map(Player::model) {
            if let Err(failure) = link.model(&choice.provider, &choice.model).await {
                return self.pool.stop(Halt::Provider(Player::Model(choice.clone()), failure.message()));
            }
        }
    }

    fn open(&self, fixture: Fixture) -> Result<Saved, Message> {
        let (store, ladder) = (&self.services.store, self.ladder.borrow());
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
            let (mut orders, mut open, mut is_halted) = (Some(orders), 0, false);
            loop {
                let heard = tokio::select! {
                    heard = news.recv() => heard,
                    () = self.pool.abandoned(), if orders.is_some() => {
                        orders = None;
                        continue;
                    }
                };
                match heard {
                    None => return,
                    Some(News::Open(change)) => open += change,
                    Some(News::Table(table)) => {
                        is_halted = self.follow(fixture, id, &table);
                        if let Some(orders) = &orders {
                            Order::unattended(&table).try_for_each(|order| orders.send(order)).ok();
                        }
                    }
                }
                // The other side's request has been paid for, so its answer is worth the wait.
                orders.take_if(|_| is_halted && open == 0);
            }
        };
        let venue = Venue { tell: Rc::new(tell), pool: Some(self.pool.clone()) };
        tokio::join!(sitting::run(self.services.clone(), saved, inbox, venue), steer);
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
