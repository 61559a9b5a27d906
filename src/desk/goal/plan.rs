//! What LoopX holds for a goal. The agent can write all of it, so it may stop a goal and never starts one.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub todos: Vec<Todo>,
    /// The newest first.
    pub runs: Vec<Run>,
    pub quota: Quota,
    /// Stopped in LoopX itself.
    pub is_paused: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Todo {
    pub id: String,
    pub title: String,
    pub kind: Kind,
    pub status: Status,
    /// 0 is the most urgent.
    pub priority: u8,
    pub evidence: String,
    pub decision: Option<Decision>,
    /// LoopX would run a command that came with it in order to complete it.
    pub carries_command: bool,
    /// LoopX has listed only the start of its text.
    pub is_cut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// For the agent.
    Work,
    /// A question that the user must answer before the work goes on.
    Gate,
    /// For the user, and holding nothing up.
    Errand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Open,
    /// Blocked or deferred.
    Held,
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    Approve,
    Reject,
}

/// A record that the agent made in LoopX.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub at_ms: i64,
    /// LoopX's name for it, such as `validated_progress`.
    pub class: String,
    pub todo: Option<String>,
    pub is_progress: bool,
}

/// In LoopX's slots, of which a round that delivers spends one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quota {
    pub spent: u64,
    pub allowed: u64,
}

impl Plan {
    /// Takes up a new reading. LoopX lists to-dos in no lasting order, so they keep the one they were first seen in.
    pub fn renew(&mut self, mut fresh: Self) {
        let place = |id: &str| self.todos.iter().position(|known| known.id == id).unwrap_or(usize::MAX);
        fresh.todos.sort_by_cached_key(|todo| place(&todo.id));
        *self = fresh;
    }

    pub fn todo(&self, id: &str) -> Option<&Todo> {
        self.todos.iter().find(|todo| todo.id == id)
    }

    pub fn open(&self, kind: Kind) -> impl Iterator<Item = &Todo> {
        self.todos.iter().filter(move |todo| todo.kind == kind && todo.status == Status::Open)
    }

    /// The agent's next to-do.
    pub fn current(&self) -> Option<&Todo> {
        self.open(Kind::Work).min_by_key(|todo| todo.priority)
    }

    /// The agent's open to-dos, in the order in which it is told to take them.
    pub fn agenda(&self) -> Vec<&Todo> {
        let mut work: Vec<_> = self.open(Kind::Work).collect();
        work.sort_by_key(|todo| todo.priority);
        work
    }

    pub fn gate(&self) -> Option<&Todo> {
        self.open(Kind::Gate).next()
    }

    /// The agent's to-dos: how many are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        let work = self.todos.iter().filter(|todo| todo.kind == Kind::Work);
        (work.clone().filter(|todo| todo.status == Status::Done).count(), work.count())
    }

    pub(super) fn rejections(&self) -> impl Iterator<Item = &String> {
        self.todos.iter().filter(|todo| todo.decision == Some(Decision::Reject)).map(|todo| &todo.id)
    }

    pub(super) fn last_progress_ms(&self) -> Option<i64> {
        self.runs.iter().filter(|run| run.is_progress).map(|run| run.at_ms).max()
    }
}
