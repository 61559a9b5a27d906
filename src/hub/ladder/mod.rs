//! Ladders: the one that is being played, and the stored ones.

mod bots;
mod pool;
mod run;

use std::rc::Rc;
use std::sync::Arc;

use tokio::task::{JoinHandle, spawn_local};

pub(super) use self::pool::Pool;

use self::run::Run;
use super::{Services, Update, with_store};
use crate::chess::ladder::{self, Allowance, Halt, Ladder, Plan, Standing};
use crate::chess::{RULES_VERSION, Roster};
use crate::msg;
use crate::race::Format;
use crate::store::{LadderId, LadderSummary, MatchId, SavedLadder, Store};
use crate::text::Message;

#[derive(Debug)]
pub enum LadderOrder {
    Start(Plan, Allowance),
    /// Either limit may change.
    Resume {
        id: LadderId,
        max_tokens: Option<u64>,
        concurrency: Option<u32>,
    },
    /// Sends nothing new, and stops once the replies in flight are in.
    Pause,
    /// Stops now. What is in flight is counted, and asked again later.
    Abandon,
    /// Answered with a report. It plays nothing.
    Show(LadderId),
    List,
    Export(LadderId, Format),
    Delete(LadderId),
}

#[derive(Debug)]
pub enum LadderUpdate {
    /// At the start and the end of play, and a few times a second in between if anything has changed.
    Report(Arc<LadderReport>),
    List(Vec<LadderSummary>),
}

#[derive(Debug)]
pub struct LadderReport {
    pub id: LadderId,
    pub ladder: Ladder,
    pub standings: Vec<Standing>,
    pub state: LadderState,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LadderState {
    Playing,
    /// Playing, but a provider has asked for fewer requests.
    BackingOff,
    /// It waits for the replies in flight.
    Stopping,
    /// Another process is playing it.
    Elsewhere,
    Stopped(Halt),
    Finished,
}

impl LadderReport {
    pub fn new(id: LadderId, ladder: Ladder, state: LadderState) -> Self {
        let is_over = matches!(state, LadderState::Stopped(_)) && ladder.unfinished().next().is_none();
        Self { id, standings: ladder.standings(), ladder, state: if is_over { LadderState::Finished } else { state } }
    }
}

impl LadderState {
    pub fn is_playing_here(&self) -> bool {
        matches!(self, Self::Playing | Self::BackingOff | Self::Stopping)
    }
}

pub(super) struct Ladders {
    services: Rc<Services>,
    playing: Option<(Rc<Pool>, JoinHandle<()>)>,
}

impl Ladders {
    pub fn new(services: Rc<Services>) -> Self {
        Self { services, playing: None }
    }

    fn pool(&self) -> Option<&Pool> {
        self.playing.as_ref().filter(|(_, task)| !task.is_finished()).map(|(pool, _)| &**pool)
    }

    pub fn obey(&mut self, order: LadderOrder) {
        let services = self.services.clone();
        match order {
            LadderOrder::Start(plan, allowance) => {
                let create = || services.store.create_ladder(&plan, allowance, &Roster::standard());
                services.report(self.be_idle().and_then(|()| create()).and_then(|id| self.play(id, None, None)));
            }
            LadderOrder::Resume { id, max_tokens, concurrency } => {
                services.report(self.be_idle().and_then(|()| self.play(id, max_tokens, concurrency)));
            }
            LadderOrder::Pause => self.pool().into_iter().for_each(|pool| pool.stop(Halt::Paused)),
            LadderOrder::Abandon => self.pool().into_iter().for_each(Pool::abandon),
            LadderOrder::Show(id) => match self.pool().filter(|pool| pool.id == id) {
                Some(pool) => pool.note_change(),
                None => answer(services, move |store| {
                    let is_claimed = store.is_ladder_claimed(id);
                    let SavedLadder { ladder, halt, .. } = store.ladder(id)?;
                    let state = if is_claimed { LadderState::Elsewhere } else { LadderState::Stopped(halt) };
                    Ok(Update::Ladder(LadderUpdate::Report(Arc::new(LadderReport::new(id, ladder, state)))))
                }),
            },
            LadderOrder::List => answer(services, list),
            LadderOrder::Export(id, format) => answer(services, move |store| {
                let ladder = store.ladder(id)?.ladder;
                let text = if format == Format::Csv { ladder::as_csv(&ladder) } else { ladder::as_json(&ladder) };
                let path =
                    store.export(&format!("ladder-{id}-"), format.extension(), |out| out.write_all(text.as_bytes()))?;
                Ok(Update::Notice(msg!("exported", path = path.display())))
            }),
            LadderOrder::Delete(id) => {
                answer(services, move |store| store.delete_ladder(id).and_then(|()| list(store)))
            }
        }
    }

    /// One at a time, so that the bound on requests is the user's bound.
    fn be_idle(&self) -> Result<(), Message> {
        self.pool().map_or(Ok(()), |pool| Err(msg!("ladder-busy", id = pool.id)))
    }

    fn play(&mut self, id: LadderId, max_tokens: Option<u64>, concurrency: Option<u32>) -> Result<(), Message> {
        let (services, pool) = (self.services.clone(), Rc::new(Pool::new(id)));
        let claim = services.store.claim_ladder(id)?;
        let take_up = move |store: &Store| {
            let SavedLadder { mut ladder, rules, .. } = store.ladder(id)?;
            let roster = match ladder.unfinished().next() {
                None => Roster::standard(),
                Some(_) if rules == RULES_VERSION => store.ladder_roster(id)?,
                Some(_) => return Err(msg!("ladder-other-rules", id = id)),
            };
            let allowance = &mut ladder.allowance;
            allowance.max_tokens = max_tokens.unwrap_or(allowance.max_tokens);
            allowance.concurrency = concurrency.unwrap_or(allowance.concurrency);
            store.save_ladder(&claim, *allowance, &Halt::Paused)?;
            Ok((claim, LadderReport::new(id, ladder, LadderState::Playing), roster))
        };
        services.reload_settings();
        let shared = pool.clone();
        let task = spawn_local(async move {
            if let Some((claim, first, roster)) = with_store(&services, take_up).await {
                Run::new(services, claim, first, roster, shared).play().await;
            }
        });
        self.playing = Some((pool, task));
        Ok(())
    }

    /// Whether a match is played here, so that its watcher hears of every step.
    pub fn relays(&self, id: MatchId) -> bool {
        self.pool().is_some_and(|pool| pool.relays(id))
    }

    /// Tells the watcher what a match's models have said so far in the requests that are still open.
    pub fn catch_up(&self, id: MatchId) {
        self.pool().into_iter().for_each(|pool| pool.catch_up(&self.services, id));
    }

    /// Counts and saves whatever is in flight.
    pub async fn close(self) {
        if let Some((pool, task)) = self.playing {
            pool.abandon();
            task.await.ok();
        }
    }
}

fn list(store: &Store) -> Result<Update, Message> {
    Ok(Update::Ladder(LadderUpdate::List(store.ladders()?)))
}

fn answer(services: Rc<Services>, job: impl FnOnce(&Store) -> Result<Update, Message> + Send + 'static) {
    spawn_local(async move { with_store(&services, job).await.into_iter().for_each(|update| services.tell(update)) });
}
