//! The state of things at a glance.

use super::{Need, Outcome};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    /// Running DSHs that we are attached to.
    pub instances: usize,
    /// Tasks that have not ended.
    pub working: usize,
    /// The most urgent running task, else the last one that ended.
    pub headline: Option<Headline>,
}

/// Times are in epoch milliseconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Headline {
    pub session: String,
    /// The name of the session's folder.
    pub project: String,
    pub doing: Doing,
    pub started_ms: u64,
    pub ended_ms: Option<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Doing {
    Thinking,
    /// `detail` is one short line, such as a file's path, and may be empty.
    Tool {
        name: String,
        detail: String,
    },
    Approval {
        tool: String,
    },
    Question,
    Ended(Outcome),
}

impl Doing {
    pub fn needs_user(&self) -> bool {
        matches!(self, Self::Approval { .. } | Self::Question)
    }
}

impl From<Need> for Doing {
    fn from(need: Need) -> Self {
        match need {
            Need::Approval { tool } => Self::Approval { tool },
            Need::Question => Self::Question,
        }
    }
}
