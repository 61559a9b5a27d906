//! Why a goal gets no further round.

use serde::{Deserialize, Serialize};

use crate::activity::Outcome;
use crate::msg;
use crate::text::Message;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    NotStarted,
    /// It was bound by something other than Tidepool.
    Outside,
    /// Tidepool or DSH went away while it ran.
    Interrupted,
    /// By the user, in Tidepool. Only this keeps a gate from alerting.
    Paused,
    PausedInLoopx,
    /// What had stopped it has gone, and not by the user's hand in Tidepool.
    Unblocked,
    HandedOff,
    Gate,
    Rejected,
    Finished,
    /// The to-dos that are left are blocked or deferred, or there are none at all.
    NothingOpen,
    Rounds(u64),
    Tokens(u64),
    NoProgress(u64),
    Throttled,
    /// In LoopX's words.
    NotEligible(String),
    Cancelled,
    TurnFailed,
    /// A message waits in the session, and no turn takes it up.
    MessageWaits,
    /// DSH's own goal drives the session.
    OwnGoal,
    Error(Message),
}

impl Stop {
    pub fn explain(&self) -> Message {
        match self {
            Self::NotStarted => msg!("goal-stop-not-started"),
            Self::Outside => msg!("goal-stop-outside"),
            Self::Interrupted => msg!("goal-stop-interrupted"),
            Self::Paused => msg!("goal-stop-paused"),
            Self::PausedInLoopx => msg!("goal-stop-paused-in-loopx"),
            Self::Unblocked => msg!("goal-stop-unblocked"),
            Self::HandedOff => msg!("goal-stop-handed-off"),
            Self::Gate => msg!("goal-stop-gate"),
            Self::Rejected => msg!("goal-stop-rejected"),
            Self::Finished => msg!("goal-stop-finished"),
            Self::NothingOpen => msg!("goal-stop-nothing-open"),
            Self::Rounds(cap) => msg!("goal-stop-rounds", cap = cap),
            Self::Tokens(cap) => msg!("goal-stop-tokens", cap = cap),
            Self::NoProgress(cap) => msg!("goal-stop-no-progress", cap = cap),
            Self::Throttled => msg!("goal-stop-throttled"),
            Self::NotEligible(why) => msg!("goal-stop-not-eligible", why = why),
            Self::Cancelled => msg!("goal-stop-cancelled"),
            Self::TurnFailed => msg!("goal-stop-turn-failed"),
            Self::MessageWaits => msg!("goal-stop-message-waits"),
            Self::OwnGoal => msg!("goal-stop-own-goal"),
            Self::Error(why) => why.clone(),
        }
    }

    /// How the task that the goal's rounds made ends. At a gate it waits, as it does for an approval.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(match self {
            Self::Gate => return None,
            Self::Finished => Outcome::Completed,
            Self::Interrupted => Outcome::Lost,
            Self::NotStarted
            | Self::Outside
            | Self::Paused
            | Self::PausedInLoopx
            | Self::Unblocked
            | Self::HandedOff
            | Self::Rejected
            | Self::Cancelled
            | Self::OwnGoal => Outcome::Cancelled,
            _ => Outcome::Failed,
        })
    }
}
