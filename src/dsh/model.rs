//! A model call, as the rest of Tidepool sees it.

use std::time::Duration;

use crate::msg;
use crate::text::{Message, inert_line};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelInfo {
    pub provider: String,
    pub id: String,
    pub name: String,
    /// In tokens.
    pub context_window: Option<u32>,
    /// The thinking levels that it advertises. A model with none rejects every level, even `off`.
    pub efforts: Vec<String>,
    pub default_effort: Option<String>,
}

/// A standalone request, never written to a DSH session.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub provider: String,
    pub model: String,
    pub system: String,
    pub turns: Vec<Turn>,
    pub max_tokens: u32,
    /// None leaves the model at its own default.
    pub effort: Option<String>,
    /// Likewise.
    pub temperature: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    User(String),
    Assistant(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Delta {
    Reasoning(String),
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// A failed call usually reports none, though it may have been paid for.
    pub usage: Option<Usage>,
    pub finish: Finish,
}

/// In tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Cache hits included.
    pub input: u64,
    /// Reasoning included.
    pub output: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finish {
    Stop,
    MaxTokens,
    Failed(Failure),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub struct Failure {
    pub kind: FailureKind,
    /// What DSH or the provider said, on one line and without secrets. May be empty.
    pub detail: String,
    pub retry_after: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    NoDsh,
    NoKey,
    Auth,
    Quota,
    RateLimit,
    Server,
    Transport,
    Timeout,
    Empty,
    UnknownModel,
    BadRequest,
    ContextFull,
    Other,
}

impl Usage {
    /// None if the provider has counted nothing.
    pub fn total(self) -> Option<u64> {
        Some(self.input.saturating_add(self.output)).filter(|&tokens| tokens > 0)
    }
}

impl Failure {
    pub fn new(kind: FailureKind, detail: &str) -> Self {
        Self { kind, detail: inert_line(detail), retry_after: None }
    }

    /// Whether the provider may charge for the call even if nothing came.
    pub fn is_billed(&self) -> bool {
        matches!(self.kind, FailureKind::Timeout | FailureKind::Empty)
    }

    /// Names the cause and how to mend it.
    pub fn message(&self) -> Message {
        let detail = if self.detail.is_empty() { String::new() } else { format!(" ({})", self.detail) };
        match self.kind {
            FailureKind::NoDsh => msg!("dsh-failure-no-dsh", detail = detail),
            FailureKind::NoKey => msg!("dsh-failure-no-key"),
            FailureKind::Auth => msg!("dsh-failure-auth", detail = detail),
            FailureKind::Quota => msg!("dsh-failure-quota", detail = detail),
            FailureKind::RateLimit => msg!("dsh-failure-rate-limit", detail = detail),
            FailureKind::Server => msg!("dsh-failure-server", detail = detail),
            FailureKind::Transport => msg!("dsh-failure-transport", detail = detail),
            FailureKind::Timeout => msg!("dsh-failure-timeout", detail = detail),
            FailureKind::Empty => msg!("dsh-failure-empty"),
            FailureKind::UnknownModel => msg!("dsh-failure-unknown-model", detail = detail),
            FailureKind::BadRequest => msg!("dsh-failure-bad-request", detail = detail),
            FailureKind::ContextFull => msg!("dsh-failure-context-full", detail = detail),
            FailureKind::Other => msg!("dsh-failure-other", detail = detail),
        }
    }
}

impl From<FailureKind> for Failure {
    fn from(kind: FailureKind) -> Self {
        Self::new(kind, "")
    }
}

#[cfg(test)]
mod tests {
    use super::Usage;

    #[test]
    fn no_count_of_a_provider_overflows() {
        let totals = [(0, 0), (140, 7), (u64::MAX, 7)].map(|(input, output)| Usage { input, output }.total());
        assert_eq!(totals, [None, Some(147), Some(u64::MAX)]);
    }
}
