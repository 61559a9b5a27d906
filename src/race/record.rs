//! A race that is over.

use serde::{Deserialize, Serialize};

use crate::games::{Facts, Level};
use crate::msg;
use crate::text::{Message, collapsed, shorten};

const EXCERPT_CHARS: usize = 160;

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub game: String,
    pub level: Level,
    pub outcome: Outcome,
    pub started_ms: u64,
    pub millis: u64,
    /// Empty if prompts were private.
    pub excerpt: String,
    pub project: String,
    pub mid_task: bool,
    pub facts: Facts,
}

/// From the player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
    /// Counts as a loss.
    Quit,
    /// The rival never finished, or Tidepool closed. Counts as nothing.
    Void,
}

impl Outcome {
    pub const ALL: [Self; 4] = [Self::Won, Self::Lost, Self::Quit, Self::Void];

    pub fn id(self) -> &'static str {
        ["won", "lost", "quit", "void"][self as usize]
    }

    pub fn label(self) -> Message {
        match self {
            Self::Won => msg!("race-outcome-won"),
            Self::Lost => msg!("race-outcome-lost"),
            Self::Quit => msg!("race-outcome-quit"),
            Self::Void => msg!("race-outcome-void"),
        }
    }
}

/// The start of a prompt or a command, as one inert line.
pub fn excerpt(text: &str) -> String {
    shorten(&collapsed(text), EXCERPT_CHARS).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_one_short_inert_line() {
        assert_eq!(excerpt("\n  fix\r\n\tthe \u{1b}[31mlogin\u{2028}page "), "fix the [31mlogin page");
        assert_eq!(excerpt(&"蟹".repeat(500)), "蟹".repeat(EXCERPT_CHARS - 1) + "…");
    }
}
