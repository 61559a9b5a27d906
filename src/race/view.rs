//! What the referee shows to the window.

use super::Record;
use crate::activity::{Doing, Need};
use crate::games::Level;

/// There is never both an offer and a race.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub offer: Option<Offer>,
    pub race: Option<Race>,
    pub last: Option<Settled>,
    /// Every session that needs the user.
    pub waiting: Vec<Waiting>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub id: u64,
    pub game: &'static str,
    pub level: Level,
    /// One line, empty if prompts are private.
    pub excerpt: String,
    pub project: String,
    pub mid_task: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Race {
    pub id: u64,
    pub game: &'static str,
    pub level: Level,
    pub seed: u64,
    /// One line, empty if prompts are private.
    pub excerpt: String,
    pub project: String,
    pub started_ms: u64,
    /// What the raced task is doing. None for a command.
    pub doing: Option<Doing>,
    /// The raced task needs the user.
    pub blocked: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settled {
    /// Its [`Race::id`], or none if it was run before this start.
    pub race: Option<u64>,
    pub record: Record,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Waiting {
    pub session: String,
    pub project: String,
    pub need: Need,
}
