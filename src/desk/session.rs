//! DSH's sessions and what was said in them. Times are in epoch milliseconds.

use crate::activity::Outcome;

/// A top-level session, loaded or only stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SessionInfo {
    pub id: String,
    pub folder: String,
    /// Empty until DSH has given it one.
    pub title: String,
    pub preset: String,
    pub running: bool,
    /// The DSH that listed it has it open.
    pub loaded: bool,
    /// Nothing has been said in it.
    pub blank: bool,
    pub updated_ms: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub id: String,
    pub is_default: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transcript {
    pub turns: Vec<Turn>,
    pub commands: Vec<CommandRun>,
    /// Prompts that no turn has taken up yet.
    pub queued: Vec<String>,
    /// The preset that an Auto session's first message left it with.
    pub routed_to: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Turn {
    /// DSH's own, from 1.
    pub number: u32,
    pub started_ms: u64,
    pub end: Option<TurnEnd>,
    /// A person's prompt and steers. None in a goal's round, or in a turn that a subagent or a job woke.
    pub prompts: Vec<String>,
    pub is_round: bool,
    /// It took up a subagent's message or result.
    pub hears_subagent: bool,
    /// Whether a goal of DSH's own was left complete, if it changed before the next turn.
    pub goal_met: Option<bool>,
    /// The text of its last reply.
    pub answer: String,
    pub tool_calls: u32,
    /// Each guidance that one of its requests carried, by DSH's log.
    pub guidance: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TurnEnd {
    pub at_ms: u64,
    pub outcome: Outcome,
    /// DSH's word for why, such as `max-tokens` or `AUTH`.
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CommandRun {
    pub line: String,
    pub at_ms: u64,
    pub failed: bool,
    pub text: String,
}

impl SessionInfo {
    pub fn project(&self) -> &str {
        crate::activity::project_of(&self.folder)
    }
}
