//! Long-running goals. LoopX keeps the plan; these rules decide whether a session gets another round.

mod continuation;
mod draft;
mod plan;
mod prompt;
mod stop;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::continuation::{Continuation, Verdict};
pub use self::draft::{Draft, TODO_CHARS, todo_text};
pub use self::plan::{Decision, Kind, Plan, Quota, Run, Status, Todo};
pub use self::stop::Stop;
use crate::text::{Message, within};

const LOG_ENTRIES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub rounds: u64,
    /// Input, cache hits included, and output.
    pub tokens: u64,
    pub rounds_without_progress: u64,
    /// Whether the set-up insists on a sandbox for our own calls to LoopX.
    pub sandbox: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { rounds: 20, tokens: 2_000_000, rounds_without_progress: 3, sandbox: true }
    }
}

impl Settings {
    /// Names the first value that is out of its range.
    pub fn check(&self) -> Result<(), Message> {
        within("goals.rounds", self.rounds, 1..=1_000)?;
        within("goals.tokens", self.tokens, 1..=1_000_000_000)?;
        within("goals.rounds_without_progress", self.rounds_without_progress, 1..=100)
    }
}

/// What ties one of LoopX's goals to a DSH session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Binding {
    /// The session's working directory, which holds `.loopx/`.
    pub folder: String,
    pub goal: String,
    pub agent: String,
    pub session: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub binding: Binding,
    pub objective: String,
    /// As it was last read.
    pub plan: Plan,
    pub continuation: Continuation,
    /// The oldest first, with times in epoch milliseconds.
    log: Vec<(i64, Entry)>,
}

/// A line of a goal's history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    Resumed,
    Round(u64),
    Stopped(Stop),
    Recorded(Run),
}

impl Goal {
    pub fn new(binding: Binding, objective: String, stop: Stop) -> Self {
        Self { binding, objective, plan: Plan::default(), continuation: Continuation::new(stop), log: Vec::new() }
    }

    /// Moves the continuation, and notes in the history what came of it.
    pub fn step<T>(&mut self, now_ms: i64, step: impl FnOnce(&mut Continuation, &Plan) -> T) -> T {
        let (stop, round) = (self.continuation.stop().cloned(), self.continuation.last_round());
        let result = step(&mut self.continuation, &self.plan);
        let last = self.continuation.last_round();
        self.log.retain(|(_, entry)| !matches!(entry, Entry::Round(withdrawn) if *withdrawn > last));
        if last > round {
            self.log.push((now_ms, Entry::Round(last)));
        }
        if self.continuation.stop() != stop.as_ref() {
            self.log.push((now_ms, self.continuation.stop().cloned().map_or(Entry::Resumed, Entry::Stopped)));
        }
        self.log.drain(..self.log.len().saturating_sub(LOG_ENTRIES));
        result
    }

    /// An open gate calls for the user, unless they have paused the goal to deal with it later.
    pub fn needs_user(&self) -> bool {
        self.plan.gate().is_some() && self.continuation.stop() != Some(&Stop::Paused)
    }

    /// Whether a pause would keep a round from starting, or silence a gate.
    pub fn can_pause(&self) -> bool {
        self.needs_user() || self.is_going()
    }

    /// Whether a round would follow with no order to resume.
    pub fn is_going(&self) -> bool {
        matches!(self.continuation.stop(), None | Some(Stop::Gate))
    }

    /// Our log and LoopX's records together, the newest first.
    pub fn history(&self) -> Vec<(i64, Entry)> {
        let runs = self.plan.runs.iter().rev().map(|run| (run.at_ms, Entry::Recorded(run.clone())));
        let mut history: Vec<_> = self.log.iter().cloned().chain(runs).collect();
        history.sort_by_key(|(at_ms, _)| *at_ms);
        history.reverse();
        history
    }
}
