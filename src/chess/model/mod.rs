//! A language model as a player: what it is told, and how its reply is read.

mod prompt;
mod reply;
mod request;

pub use self::prompt::{retry_message, state_message, system_prompt};
pub use self::reply::{Fault, read_batch};
pub use self::request::{backoff, fit};

use super::{ModelChoice, Roster};
use crate::text::estimate_tokens;

/// A rough guess at the requests that one model seat makes in a match.
pub fn match_requests(roster: &Roster) -> u64 {
    const REQUESTS_PER_ROUND: u64 = 3;
    let usual_rounds = u64::from(roster.economy.max_rounds) * 3 / 4;
    usual_rounds * REQUESTS_PER_ROUND
}

/// A rough guess at the tokens that one model seat uses in a match.
pub fn match_estimate(roster: &Roster, choice: &ModelChoice, system_prompt: &str) -> u64 {
    use super::Effort::{High, Low, Max, Off};
    const STATE_TOKENS: u64 = 350;
    let system = estimate_tokens(system_prompt);
    let output = match choice.effort {
        None | Some(Off) => 150,
        Some(Low) => 1_000,
        Some(High) => 4_000,
        Some(Max) => 8_000,
    };
    match_requests(roster) * (system + STATE_TOKENS + output)
}
