//! Whether a task is worth a race, at which level, and in which game.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::activity::{Progress, TaskId};
use crate::games::{Entry, Level};

/// Either score brings a challenge from here on.
pub const THRESHOLD: f32 = 0.25;

/// An offer as it is made. Its JSON is a line of `serve --json`, so it holds no prompt.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename = "challenge")]
pub struct Challenge {
    pub task: TaskId,
    pub session: String,
    pub project: String,
    pub game: &'static str,
    pub level: Level,
    pub mid_task: bool,
    pub score: f32,
    pub at_ms: u64,
}

/// A wish to race a command that another process runs. `text` is only ever shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommandRace {
    pub text: String,
    pub project: String,
    /// None leaves it to the rotation.
    pub game: Option<String>,
    pub level: Level,
}

/// How big a running task has shown itself to be, from 0 to 1. Time alone can cross the threshold, because one
/// command may run for an hour without an event.
pub fn trajectory_score(elapsed_ms: u64, progress: Progress) -> f32 {
    // The amount, the amount that earns the whole weight, and the weight in percent.
    let parts: [(u64, u64, f32); 4] = [
        (elapsed_ms, 64_000, 40.0),
        (progress.tool_calls, 20, 25.0),
        (progress.steps, 15, 15.0),
        (progress.output_tokens, 8_000, 20.0),
    ];
    parts.iter().map(|&(amount, full, weight)| weight * amount.min(full) as f32 / full as f32).sum::<f32>() / 100.0
}

pub fn level_for(score: f32) -> Level {
    match score {
        0.85.. => Level::Inferno,
        0.70.. => Level::Hard,
        0.55.. => Level::Medium,
        _ => Level::Easy,
    }
}

/// Any of the games but the last one, unless there is no other.
pub(super) fn rotate<'a>(mut games: Vec<&'a Entry>, last: Option<&str>, dice: &mut impl Rng) -> Option<&'a Entry> {
    if games.len() > 1 {
        games.retain(|game| Some(game.id) != last);
    }
    (!games.is_empty()).then(|| games[dice.random_range(0..games.len())])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_change_at_their_bounds() {
        use Level::{Easy, Hard, Inferno, Medium};
        let levels = [0.25, 0.549, 0.55, 0.699, 0.70, 0.849, 0.85, 1.0].map(level_for);
        assert_eq!(levels, [Easy, Easy, Medium, Medium, Hard, Hard, Inferno, Inferno]);
    }

    #[test]
    fn time_or_work_crosses_the_threshold_and_a_quick_answer_does_not() {
        let work = |steps, tool_calls, output_tokens| Progress { steps, tool_calls, output_tokens };
        assert!(trajectory_score(39_900, work(0, 0, 0)) < THRESHOLD);
        assert!(trajectory_score(40_000, work(0, 0, 0)) >= THRESHOLD);
        assert!(trajectory_score(10_000, work(3, 2, 600)) < THRESHOLD);
        assert!(trajectory_score(10_000, work(7, 8, 1_000)) >= THRESHOLD);
        assert_eq!(trajectory_score(u64::MAX, work(u64::MAX, u64::MAX, u64::MAX)), 1.0);
    }
}
