//! The live connection to every running DSH of one home.

mod account;
mod attach;
mod watch;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::stream::{BoxStream, FuturesUnordered};
use tokio::sync::{mpsc, watch::Receiver};
use tokio::time::timeout;

pub use self::account::SIGNED_IN_PROVIDER;
use super::relay::{CallError, Relay};
use super::{Delta, Failure, FailureKind, Finish, ModelInfo, Reply, Request};
use crate::activity::Event;
use crate::dsh::{News, Steering};
use crate::msg;
use crate::text::Message;

const EVENT_QUEUE: usize = 1024;
/// How long one DSH, which may be suspended, is waited for before the next is asked too.
const HEAD_START: Duration = Duration::from_secs(3);

/// Calls models through whichever DSH is running. Cheap to clone.
#[derive(Clone)]
pub struct Link {
    state: Receiver<State>,
}

#[derive(Default)]
struct State {
    /// In the order of attaching.
    attached: Vec<Attached>,
    /// Instances of the first scan that have not yet answered or failed to. None before that scan.
    awaited: Option<Vec<String>>,
    last_detached: Option<Instant>,
}

#[derive(Clone)]
struct Attached {
    relay: Relay,
    headless: bool,
    /// When it last used up its head start.
    was_slow: Arc<Mutex<Option<Instant>>>,
}

impl Attached {
    fn was_slow(&self) -> MutexGuard<'_, Option<Instant>> {
        self.was_slow.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Link {
    /// Starts watching `home` on the current tokio runtime, until every `Link` and the receiver are dropped.
    /// Drop the receiver if its events are not wanted.
    pub fn start(home: PathBuf) -> (Self, mpsc::Receiver<Event>) {
        let (events, receiver) = mpsc::channel(EVENT_QUEUE);
        let (state, state_receiver) = tokio::sync::watch::channel(State::default());
        tokio::spawn(attach::to_every_instance(home, state, events));
        (Self { state: state_receiver }, receiver)
    }

    /// Resolves when every DSH that was running at the start has been attached to, or has failed to answer.
    pub async fn settled(&self) {
        // An error means that the runtime is shutting down, and nothing more will attach.
        let _ = self.state.clone().wait_for(|state| state.awaited.as_ref().is_some_and(Vec::is_empty)).await;
    }

    /// Every model that DSH offers. A provider with no key lists none, so none at all is a [`FailureKind::NoKey`].
    pub async fn models(&self) -> Result<Vec<ModelInfo>, Failure> {
        let models = self.first_answer(|relay| async move { relay.models().await }).await?;
        if models.is_empty() { Err(FailureKind::NoKey.into()) } else { Ok(models) }
    }

    /// DeepSeek's providers take any model name, so only a call shows whether an unlisted one exists.
    pub async fn model(&self, provider: &str, model: &str) -> Result<ModelInfo, Failure> {
        self.first_answer(|relay| async move { relay.model(provider, model).await }).await?
    }

    /// Makes one request, with no retry and no deadline. Dropping the future cancels it at the provider.
    pub async fn generate(&self, request: Request, mut on_delta: impl FnMut(Delta) + Send) -> Reply {
        let reply = async {
            // This call costs tokens, so only a DSH that has just answered gets it.
            let relay = self.first_answer(|relay| async move { relay.hello().await.map(|_| relay) }).await?;
            Ok(relay.generate(&request, &mut on_delta).await?)
        };
        reply.await.unwrap_or_else(|failure| Reply { usage: None, finish: Finish::Failed(failure) })
    }

    /// How long ago the last DSH went away, if none has come since.
    pub fn alone_for(&self) -> Option<Duration> {
        let state = self.state.borrow();
        state.last_detached.filter(|_| state.attached.is_empty()).map(|at| at.elapsed())
    }

    /// The address of a running DSH's web page. It holds no token: the browser is signed in already.
    pub async fn page(&self) -> Option<String> {
        let hello = self.first_answer(|relay| async move { relay.hello().await }).await.ok()?;
        hello.page_port.map(|port| format!("http://127.0.0.1:{port}/"))
    }

    pub fn is_attached(&self, instance: &str) -> bool {
        self.state.borrow().attached.iter().any(|attached| attached.relay.instance == instance)
    }

    /// Takes an attached DSH's lease from whoever has it, until the stream is dropped or ends.
    pub async fn lease(&self, instance: &str) -> Result<(Steering, BoxStream<'static, News>), Message> {
        let find = |state: &State| {
            let attached = state.attached.iter().find(|attached| attached.relay.instance == instance)?;
            Some((attached.relay.clone(), attached.headless))
        };
        let (relay, headless) = find(&self.state.borrow()).ok_or_else(|| msg!("steer-no-dsh"))?;
        Steering::win(relay, headless).await
    }

    /// Passes over the relays that are gone or do not answer. More than one may carry out the call.
    async fn first_answer<T, F>(&self, call: impl Fn(Relay) -> F) -> Result<T, Failure>
    where
        F: Future<Output = Result<T, CallError>>,
    {
        let mut unasked = self.relays().await.into_iter();
        let mut asked = FuturesUnordered::new();
        let mut fault = FailureKind::NoDsh.into();
        loop {
            let latest = unasked.next();
            asked.extend(latest.as_ref().map(|attached| call(attached.relay.clone())));
            match timeout(HEAD_START, asked.next()).await {
                Err(_) => latest.iter().for_each(|attached| *attached.was_slow() = Some(Instant::now())),
                Ok(None) => return Err(fault),
                Ok(Some(Err(CallError::Gone))) => {}
                Ok(Some(Err(error @ (CallError::Silent | CallError::Broken)))) => fault = error.into(),
                Ok(Some(answer)) => return Ok(answer?),
            }
        }
    }

    /// Best first: a headless DSH may exit in the middle of a call.
    async fn relays(&self) -> Vec<Attached> {
        self.settled().await;
        let mut attached = self.state.borrow().attached.clone();
        attached.sort_by_cached_key(|attached| (attached.headless, *attached.was_slow()));
        attached
    }
}
