//! What goes into the tracker.

use super::{Need, Outcome, Progress};

/// Something that one running DSH, an instance, did. Times are in epoch milliseconds.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// `backlog` holds what was already going on, in an order in which it could have happened.
    Connected {
        instance: String,
        headless: bool,
        backlog: Vec<Report>,
    },
    Disconnected {
        instance: String,
        at_ms: u64,
    },
    Reported {
        instance: String,
        report: Report,
    },
}

/// One thing that happened in a top-level session or in a subagent below it.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// Always the top-level session.
    pub session: String,
    /// The session's working directory.
    pub folder: String,
    pub subagent: Option<String>,
    pub at_ms: u64,
    pub signal: Signal,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    TurnStarted,
    /// The turn opened with a person's prompt.
    Prompted {
        text: String,
    },
    /// A person's prompt was taken up in mid-turn.
    Steered {
        text: String,
    },
    /// The turn is a round of the session's goal.
    GoalRound {
        objective: String,
    },
    /// Whether a goal will start another round once the session is idle.
    Goal {
        armed: bool,
    },
    /// The goal stopped short: it is blocked, which is a failure, or was paused or cleared.
    GoalUnmet(Outcome),
    /// The item of the to-do list that is being worked on.
    Todo(Option<String>),
    /// From Tidepool itself: whether a gate of the session's LoopX goal waits for the user. It outlasts turns.
    Gate {
        open: bool,
    },
    /// How the task of the session's LoopX goal ends, once it is let go.
    GoalStopped(Outcome),
    Worked(Progress),
    /// What one reply of the model cost. `entry` counts up within a session or a subagent.
    Spent {
        entry: u64,
        input: u64,
        output: u64,
    },
    ToolStarted {
        call: String,
        name: String,
        detail: String,
    },
    ToolEnded {
        call: String,
    },
    WaitStarted {
        wait: String,
        need: Need,
    },
    WaitEnded {
        wait: String,
    },
    SubagentStarted {
        id: String,
    },
    SubagentEnded {
        id: String,
    },
    /// The user or a cap has called off every subagent of the session.
    SubagentsStopped,
    TurnEnded(Outcome),
    /// A hook refused the turn, which ends it.
    TurnBlocked,
    /// The session was unloaded.
    Closed,
}
