//! Model calls and their failures.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::dsh::{Failure, FailureKind, Finish, ModelInfo, Request, Turn, Usage};

pub fn generate_body(request: &Request) -> Value {
    let turns = request.turns.iter().map(|turn| match turn {
        Turn::User(text) => json!({"role": "user", "text": text}),
        Turn::Assistant(text) => json!({"role": "assistant", "text": text}),
    });
    json!({
        "provider": request.provider,
        "model": request.model,
        "system": request.system,
        "turns": turns.collect::<Vec<_>>(),
        "maxTokens": request.max_tokens,
        "effort": request.effort,
        "temperature": request.temperature,
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Model {
    provider: String,
    id: String,
    name: String,
    context_window: Option<f64>,
    #[serde(default)]
    efforts: Vec<String>,
    default_effort: Option<String>,
}

impl From<Model> for ModelInfo {
    fn from(Model { provider, id, name, context_window, efforts, default_effort }: Model) -> Self {
        let context_window = context_window.map(|tokens| tokens as u32).filter(|&tokens| tokens > 0);
        Self { provider, id, name, context_window, efforts, default_effort }
    }
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Described {
    Model { model: Model },
    Failure { failure: Fault },
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Chunk {
    ReasoningDelta { text: String },
    TextDelta { text: String },
    Usage(Tokens),
    Finish(Ending),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tokens {
    /// Without what was read from or written to the provider's cache.
    input_tokens: u64,
    cache_read_tokens: u64,
    cache_write_tokens: u64,
    output_tokens: u64,
}

impl From<Tokens> for Usage {
    fn from(tokens: Tokens) -> Self {
        let cached = tokens.cache_read_tokens.saturating_add(tokens.cache_write_tokens);
        // A provider's wild figure must not overflow the sums that it goes into.
        let plausible = |tokens: u64| tokens.min(u32::MAX.into());
        Self { input: plausible(tokens.input_tokens.saturating_add(cached)), output: plausible(tokens.output_tokens) }
    }
}

#[derive(Deserialize)]
pub struct Ending {
    reason: String,
    failure: Option<Fault>,
}

impl From<Ending> for Finish {
    fn from(Ending { reason, failure }: Ending) -> Self {
        match (reason.as_str(), failure) {
            (_, Some(fault)) => Self::Failed(fault.into()),
            // No tools are offered, so a call of one is just where the text ends.
            ("stop" | "tool-calls", None) => Self::Stop,
            ("max-tokens", None) => Self::MaxTokens,
            (other, None) => Self::Failed(Failure::new(FailureKind::Other, other)),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    code: Option<String>,
    status: Option<u16>,
    #[serde(default)]
    message: String,
    provider_retry_after_ms: Option<f64>,
}

impl Fault {
    fn kind(&self) -> FailureKind {
        match (self.code.as_deref().unwrap_or_default(), self.status) {
            ("MISSING_CREDENTIAL" | "ACCOUNT_SIGN_IN_REQUIRED", _) => FailureKind::NoKey,
            ("AUTH" | "INVALID_CREDENTIAL", _) => FailureKind::Auth,
            ("QUOTA" | "ACCOUNT_QUOTA", _) => FailureKind::Quota,
            ("RATE_LIMIT", _) => FailureKind::RateLimit,
            ("SERVER", _) => FailureKind::Server,
            // We never read the end of a call that we aborted, so DSH did: it is stopping or reloading.
            ("TRANSPORT" | "STREAM_CLOSED" | "MALFORMED_RESPONSE" | "ABORTED", _) => FailureKind::Transport,
            ("TIMEOUT", _) => FailureKind::Timeout,
            ("EMPTY_RESPONSE", _) => FailureKind::Empty,
            ("NO_ADAPTER" | "UNKNOWN_MODEL", _) => FailureKind::UnknownModel,
            ("INVALID_REQUEST" | "UNSUPPORTED_REASONING_EFFORT", _) => FailureKind::BadRequest,
            ("CONTEXT_WINDOW_EXCEEDED", _) => FailureKind::ContextFull,
            (_, Some(401 | 403)) => FailureKind::Auth,
            (_, Some(402)) => FailureKind::Quota,
            (_, Some(404)) => FailureKind::UnknownModel,
            (_, Some(408)) => FailureKind::Timeout,
            (_, Some(429)) => FailureKind::RateLimit,
            (_, Some(400..500)) => FailureKind::BadRequest,
            (_, Some(500..)) => FailureKind::Server,
            _ => FailureKind::Other,
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        let detail = match (fault.status, fault.message.trim()) {
            (Some(status), "") => format!("HTTP {status}"),
            (Some(status), message) => format!("HTTP {status}: {message}"),
            (None, "") => fault.code.clone().unwrap_or_default(),
            (None, message) => message.to_owned(),
        };
        let retry_after = fault.provider_retry_after_ms.map(|ms| Duration::from_millis(ms as u64));
        Self { retry_after, ..Self::new(fault.kind(), &detail) }
    }
}
