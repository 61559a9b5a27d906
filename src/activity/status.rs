//! The state of things at a glance.

use super::{Need, Outcome};
use crate::text::{Lang, inert_line};
use crate::tr;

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

/// A busy session, also in a turn that no person started.
#[derive(Clone, Debug, PartialEq)]
pub struct Glance {
    pub session: String,
    pub project: String,
    pub doing: Doing,
    /// The last thing that happened was the end of a tool call, or of a round of its goal.
    pub has_result: bool,
    pub todo: Option<String>,
    /// When its newest task started, or 0 without one.
    pub started_ms: u64,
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
    Gate,
    Ended(Outcome),
}

impl Status {
    /// In one line. `installed` says whether the plugin is in DSH.
    pub fn describe(&self, installed: bool, lang: Lang) -> String {
        let headline = match &self.headline {
            _ if self.instances == 0 && installed => return tr!(lang, "agent-no-dsh"),
            _ if self.instances == 0 => return tr!(lang, "agent-not-connected"),
            None => return tr!(lang, "agent-idle"),
            Some(headline) => headline,
        };
        let others = (self.working > 1).then(|| tr!(lang, "agent-others", count = self.working - 1));
        let parts = [headline.doing.describe(lang), headline.project.clone()]
            .into_iter()
            .chain(others)
            .filter(|part| !part.is_empty());
        inert_line(&parts.collect::<Vec<_>>().join(" · "))
    }
}

impl Doing {
    pub fn describe(&self, lang: Lang) -> String {
        let text = match self {
            Self::Thinking => tr!(lang, "agent-thinking"),
            Self::Tool { name, detail } => tr!(lang, "agent-working", tool = format!("{name} {detail}").trim_end()),
            Self::Approval { tool } => tr!(lang, "agent-approval", tool = tool),
            Self::Question => tr!(lang, "agent-question"),
            Self::Gate => tr!(lang, "agent-gate"),
            Self::Ended(Outcome::Completed) => tr!(lang, "agent-completed"),
            Self::Ended(Outcome::Cancelled) => tr!(lang, "agent-cancelled"),
            Self::Ended(Outcome::Failed) => tr!(lang, "agent-failed"),
            Self::Ended(Outcome::Lost) => tr!(lang, "agent-lost"),
        };
        inert_line(&text)
    }

    pub fn needs_user(&self) -> bool {
        matches!(self, Self::Approval { .. } | Self::Question | Self::Gate)
    }
}

impl From<Need> for Doing {
    fn from(need: Need) -> Self {
        match need {
            Need::Approval { tool } => Self::Approval { tool },
            Need::Question => Self::Question,
            Need::Gate => Self::Gate,
        }
    }
}
