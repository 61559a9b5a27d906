//! What the model is told in a round.

use serde_json::json;

use super::{Goal, TODO_CHARS};

impl Goal {
    /// Wraps LoopX's own text for the turn. `launcher` is quoted for the shell.
    pub fn round_prompt(&self, round: u64, launcher: &str, turn_text: &str) -> String {
        let next = self.plan.current().map(|todo| json!({"id": todo.id, "title": todo.title}));
        format!(
            include_str!("../../../assets/prompts/goal-round.md"),
            round = round,
            objective = json!(self.objective),
            next = json!(next),
            launcher = launcher,
            goal = self.binding.goal,
            agent = self.binding.agent,
            gate_chars = TODO_CHARS,
            turn_text = turn_text.trim(),
        )
    }
}
