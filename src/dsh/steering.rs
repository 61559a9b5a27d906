//! What the controller hears from one DSH, and every way in which it can steer it.

use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use reqwest::StatusCode;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use super::relay::{CallError, Relay};
use super::wire::steering as wire;
use super::{Delta, Failure, Finish, ModelInfo, Reply, Request};
use crate::activity::Outcome;
use crate::desk::{Preset, SessionInfo, Transcript};
use crate::msg;
use crate::text::{Message, inert_line};

/// Long enough for DSH to load a stored session.
const TIMEOUT: Duration = Duration::from_secs(30);
/// For a command, such as `/compact`, that calls a model.
const LONG_TIMEOUT: Duration = Duration::from_secs(3700);

/// The lease of one DSH. Cheap to clone. Calls fail once it has ended.
#[derive(Clone)]
pub struct Steering {
    relay: Relay,
    secret: String,
    limit: Option<Duration>,
    /// A headless DSH lists no sessions and takes no prompts.
    pub headless: bool,
}

/// About top-level sessions only.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    /// Its line in the list reads differently.
    Listed {
        session: String,
    },
    /// Only its transcript does.
    Changed {
        session: String,
    },
    Asked(Question),
    /// An Auto session took this preset. `note` is that of the answer, if one came in time.
    Routed {
        session: String,
        preset: String,
        note: Option<String>,
    },
}

/// DSH waits for this. It carries on unless the question is taken at once, and answered in the time then asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub id: u64,
    pub session: String,
    pub asked: Asked,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Asked {
    /// Which preset suits this first message? `model` is the session's provider and model.
    Route { text: String, model: Option<(String, String)> },
    /// `name` has no slash.
    Command { name: String, input: String },
}

/// What came of asking for another round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Round {
    Started,
    /// One with this id has been started before.
    Repeated,
    /// A message waits in the session's inbox.
    Mail,
    Busy,
    /// A goal of DSH's own is armed.
    OwnGoal,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum CommandResult {
    /// What it said is in the transcript.
    Ran,
    Unknown,
    /// It would change the session's permissions.
    Forbidden,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "reason", rename_all = "lowercase")]
pub enum ReviewResult {
    Completed {
        text: String,
    },
    Timeout,
    /// This relay never had it, or was stopped.
    #[serde(alias = "aborted")]
    Unknown,
    #[serde(other)]
    Failed,
}

impl Steering {
    /// The lease lasts until the stream is dropped, or ends because another took it or DSH went away.
    pub(super) async fn win(relay: Relay, headless: bool) -> Result<(Self, BoxStream<'static, News>), Message> {
        let (secret, frames) = relay.lease::<wire::Frame>().await.map_err(explain)?;
        Ok((Self { relay, secret, limit: Some(TIMEOUT), headless }, frames.map(News::from).boxed()))
    }

    /// Its calls wait for as long as DSH lives. One that is suspended carries out a call that was given up on.
    pub fn patient(self) -> Self {
        Self { limit: None, ..self }
    }

    pub fn instance(&self) -> &str {
        &self.relay.instance
    }

    pub fn is_same_lease(&self, other: &Self) -> bool {
        self.secret == other.secret
    }

    /// Each provider and model that this DSH offers.
    pub async fn model_names(&self) -> Result<Vec<(String, String)>, Message> {
        self.call("model-names", json!({})).await
    }

    pub async fn model(&self, provider: &str, model: &str) -> Result<ModelInfo, Failure> {
        self.relay.model(provider, model).await?
    }

    /// As [`Link::generate`](super::Link::generate), through this DSH.
    pub async fn generate(&self, request: Request, mut on_delta: impl FnMut(Delta)) -> Reply {
        let reply = self.relay.generate(&request, &mut on_delta).await;
        reply.unwrap_or_else(|error| Reply { usage: None, finish: Finish::Failed(error.into()) })
    }

    /// Every top-level session of the home that is not archived, newest first.
    pub async fn sessions(&self) -> Result<Vec<SessionInfo>, Message> {
        Ok(self.call::<Vec<wire::Session>>("sessions", json!({})).await?.into_iter().map(Into::into).collect())
    }

    pub async fn presets(&self) -> Result<Vec<Preset>, Message> {
        Ok(self.call::<Vec<wire::Preset>>("presets", json!({})).await?.into_iter().map(Into::into).collect())
    }

    /// Only one DSH at a time can have a session open.
    pub async fn has_loaded(&self, session: &str) -> Result<bool, Message> {
        self.field("loaded", json!({"session": session}), "loaded").await
    }

    /// Does not load a stored session.
    pub async fn transcript(&self, session: &str) -> Result<Transcript, Message> {
        Ok(self.call::<wire::Transcript>("transcript", json!({"session": session})).await?.into())
    }

    /// Returns its id. With no preset it takes DSH's default.
    pub async fn create(&self, folder: &str, preset: Option<&str>) -> Result<String, Message> {
        self.field("create", json!({"folder": folder, "preset": preset}), "session").await
    }

    /// As a person's prompt, queued if a turn is running. A repeated `id` runs once.
    pub async fn prompt(&self, session: &str, id: &str, text: &str) -> Result<(), Message> {
        self.order("prompt", json!({"session": session, "id": id, "text": text})).await
    }

    /// `line` starts with its slash.
    pub async fn command(&self, session: &str, line: &str) -> Result<CommandResult, Message> {
        let body = json!({"session": session, "line": line});
        self.relay.steer(&self.secret, "command", &body, Some(LONG_TIMEOUT)).await.map_err(explain)
    }

    /// Stops the turn and the session's subagents. Queued prompts stay queued, and do not start.
    pub async fn cancel(&self, session: &str) -> Result<(), Message> {
        self.order("cancel", json!({"session": session})).await
    }

    /// Says that another round may follow. The task that is running, or else the one that the next round starts, then
    /// does not end with its turn. If the lease ends first, that task is cancelled.
    pub async fn hold(&self, session: &str) -> Result<(), Message> {
        self.order("hold", json!({"session": session})).await
    }

    pub async fn release(&self, session: &str, outcome: Outcome) -> Result<(), Message> {
        self.order("release", json!({"session": session, "outcome": outcome})).await
    }

    /// Starts a turn that is no person's prompt, if nothing else is going on. A repeated `id` runs once, also after a
    /// restart. The task is named by a line `Objective: "JSON STRING"` in `text`, or else by all of it.
    pub async fn continue_with(&self, session: &str, id: &str, text: &str) -> Result<Round, Message> {
        self.field("continue", json!({"session": session, "id": id, "text": text}), "round").await
    }

    /// Starts a read-only reviewer, once for each `id`. It runs on if the lease changes hands.
    /// False if it had changed hands already, and none was started.
    pub async fn review(
        &self,
        session: &str,
        id: &str,
        text: &str,
        tools: &[&str],
        limit: Duration,
    ) -> Result<bool, Message> {
        let limit = limit.as_millis() as u64;
        let body = json!({"session": session, "id": id, "text": text, "tools": tools, "timeoutMs": limit});
        match self.relay.steer::<IgnoredAny>(&self.secret, "review", &body, self.limit).await {
            Err(CallError::Refused { status: StatusCode::FORBIDDEN, .. }) => Ok(false),
            answer => answer.map(|_| true).map_err(explain),
        }
    }

    /// Waits for the reviewer to end, and also returns the tokens that it used.
    pub async fn review_result(&self, id: &str) -> Result<(ReviewResult, u64), Message> {
        #[derive(Deserialize)]
        struct Answer {
            #[serde(flatten)]
            result: ReviewResult,
            tokens: u64,
        }

        let answer = self.relay.steer(&self.secret, "review-result", &json!({"id": id}), None).await;
        answer.map(|Answer { result, tokens }| (result, tokens)).map_err(explain)
    }

    /// Promises an answer `within` this time. If it fails DSH has carried on, so do nothing that was asked.
    pub async fn take(&self, question: &Question, within: Duration) -> Result<(), Message> {
        self.order("take", json!({"id": question.id, "withinMs": within.as_millis() as u64})).await
    }

    /// `note` comes back in [`News::Routed`].
    pub async fn answer_route(&self, question: &Question, preset: &str, note: &str) -> Result<(), Message> {
        self.order("answer", json!({"id": question.id, "answer": {"preset": preset, "note": note}})).await
    }

    pub async fn answer_command(&self, question: &Question, answer: Result<String, String>) -> Result<(), Message> {
        let answer = json!({"ok": answer.is_ok(), "text": answer.unwrap_or_else(|why| why)});
        self.order("answer", json!({"id": question.id, "answer": answer})).await
    }

    async fn order(&self, name: &str, body: Value) -> Result<(), Message> {
        self.call::<IgnoredAny>(name, body).await.map(drop)
    }

    async fn field<T: DeserializeOwned>(&self, name: &str, body: Value, field: &str) -> Result<T, Message> {
        let answer: Value = self.call(name, body).await?;
        T::deserialize(&answer[field]).map_err(|_| explain(CallError::Broken))
    }

    async fn call<T: DeserializeOwned>(&self, name: &str, body: Value) -> Result<T, Message> {
        self.relay.steer(&self.secret, name, &body, self.limit).await.map_err(explain)
    }
}

fn explain(error: CallError) -> Message {
    match error {
        CallError::Refused { reason, .. } => msg!("steer-refused", reason = inert_line(&reason)),
        CallError::Silent => msg!("steer-silent"),
        CallError::Gone | CallError::Broken | CallError::Protocol(_) => msg!("steer-no-dsh"),
    }
}
