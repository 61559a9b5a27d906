//! What comes out of the tracker.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// Its JSON is a line of `serve --json`. Times are in epoch milliseconds, `project` is the last part of `folder`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Change {
    Connected {
        instance: String,
        headless: bool,
    },
    Disconnected {
        instance: String,
    },
    TaskStarted {
        task: TaskId,
        session: String,
        project: String,
        folder: String,
        headless: bool,
        /// The task began before we attached.
        already_running: bool,
        at_ms: u64,
        #[serde(skip)]
        prompt: String,
    },
    NeedsUser {
        /// None in a turn that no person started, such as one that a background job woke.
        task: Option<TaskId>,
        session: String,
        project: String,
        #[serde(flatten)]
        need: Need,
    },
    /// The last thing that the session needed from the user was answered or withdrawn.
    Resumed {
        session: String,
    },
    TaskEnded {
        task: TaskId,
        session: String,
        project: String,
        outcome: Outcome,
        /// It failed because a hook refused its last turn, which only the user can mend.
        #[serde(skip)]
        blocked: bool,
        started_ms: u64,
        at_ms: u64,
        #[serde(flatten)]
        progress: Progress,
    },
}

/// Unique within one tracker, and higher for a task that it saw later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct TaskId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "need", rename_all = "snake_case")]
pub enum Need {
    Approval {
        tool: String,
    },
    Question,
    /// A question of a LoopX goal, which is answered in Tidepool.
    Gate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Completed,
    Cancelled,
    Failed,
    /// Its DSH or its session went away first.
    Lost,
}

/// The work done for a task so far, its subagents' included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Progress {
    pub steps: u64,
    pub tool_calls: u64,
    pub output_tokens: u64,
}

impl AddAssign for Progress {
    fn add_assign(&mut self, more: Self) {
        self.steps = self.steps.saturating_add(more.steps);
        self.tool_calls = self.tool_calls.saturating_add(more.tool_calls);
        self.output_tokens = self.output_tokens.saturating_add(more.output_tokens);
    }
}
