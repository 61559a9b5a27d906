//! Frames about sessions.

use serde::Deserialize;
use serde_json::Value;

use crate::activity::{Need, Outcome, Progress, Report, Signal};
use crate::text::{inert_line, shorten};

const NAME_CHARS: usize = 60;
const DETAIL_CHARS: usize = 120;

#[derive(Deserialize)]
struct Frame {
    session: String,
    #[serde(default)]
    cwd: String,
    subagent: Option<String>,
    time: u64,
    #[serde(flatten)]
    body: Body,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
enum Body {
    TurnStarted,
    Prompt { source: Source, text: String, mid_turn: bool },
    Reply { output_tokens: Option<u64> },
    Tally { steps: u64, calls: u64, output_tokens: u64 },
    Spent { seq: u64, input_tokens: u64, output_tokens: Option<u64> },
    Todo { item: Option<String> },
    Call { id: String, tool: String, subject: Option<String> },
    Result { id: String },
    Approval { id: String, tool: Option<String> },
    Question { id: String },
    Answered { id: String },
    SubagentStarted { id: String },
    SubagentEnded { id: String },
    SubagentsStopped,
    Goal { armed: bool, phase: Option<String> },
    Released { outcome: Outcome },
    TurnEnded { reason: Option<String>, cause: Option<String> },
    Closed,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Source {
    User,
    Goal,
}

/// None for a frame that this version does not know.
pub fn report(frame: Value) -> Option<Report> {
    let Frame { session, cwd, subagent, time, body } = serde_json::from_value(frame).ok()?;
    let signal = signal(body, &cwd);
    Some(Report { session, folder: inert_line(&cwd), subagent, at_ms: time, signal })
}

fn signal(body: Body, cwd: &str) -> Signal {
    match body {
        Body::TurnStarted => Signal::TurnStarted,
        Body::Prompt { source: Source::User, text, mid_turn: false } => Signal::Prompted { text },
        Body::Prompt { source: Source::User, text, mid_turn: true } => Signal::Steered { text },
        Body::Prompt { source: Source::Goal, text, .. } => {
            Signal::GoalRound { objective: objective(&text).unwrap_or(text) }
        }
        Body::Reply { output_tokens } => {
            Signal::Worked(Progress { steps: 1, tool_calls: 0, output_tokens: output_tokens.unwrap_or(0) })
        }
        Body::Spent { seq, input_tokens, output_tokens } => {
            Signal::Spent { entry: seq, input: input_tokens, output: output_tokens.unwrap_or(0) }
        }
        Body::Todo { item } => {
            Signal::Todo(item.map(|item| short_line(&item, DETAIL_CHARS)).filter(|item| !item.is_empty()))
        }
        Body::Tally { steps, calls, output_tokens } => {
            Signal::Worked(Progress { steps, tool_calls: calls, output_tokens })
        }
        Body::Call { id, tool, subject } => Signal::ToolStarted {
            call: id,
            name: short_line(&tool, NAME_CHARS),
            detail: short_line(within(&subject.unwrap_or_default(), cwd), DETAIL_CHARS),
        },
        Body::Result { id } => Signal::ToolEnded { call: id },
        Body::Approval { id, tool } => {
            let tool = short_line(&tool.unwrap_or_default(), NAME_CHARS);
            Signal::WaitStarted { wait: id, need: Need::Approval { tool } }
        }
        Body::Question { id } => Signal::WaitStarted { wait: id, need: Need::Question },
        Body::Answered { id } => Signal::WaitEnded { wait: id },
        Body::SubagentStarted { id } => Signal::SubagentStarted { id },
        Body::SubagentEnded { id } => Signal::SubagentEnded { id },
        Body::SubagentsStopped => Signal::SubagentsStopped,
        Body::Goal { armed, phase } => match (armed, phase.as_deref()) {
            (true, _) | (false, None | Some("complete")) => Signal::Goal { armed },
            (false, Some("blocked")) => Signal::GoalUnmet(Outcome::Failed),
            (false, Some(_)) => Signal::GoalUnmet(Outcome::Cancelled),
        },
        Body::Released { outcome } => Signal::GoalStopped(outcome),
        Body::TurnEnded { reason: Some(reason), .. } if reason == "blocked" => Signal::TurnBlocked,
        Body::TurnEnded { reason, cause } => Signal::TurnEnded(outcome(reason.as_deref(), cause.as_deref())),
        Body::Closed => Signal::Closed,
    }
}

pub(super) fn outcome(reason: Option<&str>, cause: Option<&str>) -> Outcome {
    match (reason, cause) {
        (Some("completed"), _) => Outcome::Completed,
        (Some("aborted"), Some("disposed")) => Outcome::Lost,
        (Some("aborted" | "interrupted" | "forked"), _) => Outcome::Cancelled,
        // An error, an answer cut off by the token limit, or a reason that is new to us.
        _ => Outcome::Failed,
    }
}

/// The person's own words in the prompt that DSH writes for a goal's round.
fn objective(round_prompt: &str) -> Option<String> {
    serde_json::from_str(round_prompt.lines().find_map(|line| line.strip_prefix("Objective: "))?).ok()
}

/// A path inside the project, without the project's folder.
fn within<'a>(subject: &'a str, cwd: &str) -> &'a str {
    let inside = subject.strip_prefix(cwd).and_then(|rest| rest.strip_prefix(['/', '\\']));
    inside.filter(|_| !cwd.is_empty()).unwrap_or(subject)
}

fn short_line(text: &str, limit: usize) -> String {
    shorten(inert_line(text).trim(), limit).into_owned()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn decode(mut frame: Value) -> Option<Signal> {
        frame["session"] = json!("s");
        frame["cwd"] = json!("/reef");
        frame["time"] = json!(1);
        report(frame).map(|report| report.signal)
    }

    #[test]
    fn unknown_frames_and_fields_are_ignored() {
        assert_eq!(decode(json!({"type": "sunset"})), None);
        assert_eq!(decode(json!({"type": "turn-started", "mood": "sunny"})), Some(Signal::TurnStarted));
    }

    #[test]
    fn a_tool_detail_is_one_short_inert_line() {
        let detail = |subject: &str| match decode(json!({"type": "call", "id": "1", "tool": "t", "subject": subject})) {
            Some(Signal::ToolStarted { detail, .. }) => detail,
            other => panic!("{other:?}"),
        };
        assert_eq!(detail("/reef/src/main.rs"), "src/main.rs");
        assert_eq!(detail("/reefs/main.rs"), "/reefs/main.rs");
        assert_eq!(detail("ls\n\u{1b}[2J\n"), "ls  [2J");
        assert_eq!(detail(&"潮".repeat(300)).chars().count(), DETAIL_CHARS);
    }

    #[test]
    fn a_goal_that_stops_short_and_a_refused_turn_are_told_apart() {
        let goal = |phase: Option<&str>| decode(json!({"type": "goal", "armed": false, "phase": phase})).unwrap();
        assert_eq!([None, Some("complete")].map(goal), [false; 2].map(|armed| Signal::Goal { armed }));
        assert_eq!(
            ["blocked", "paused"].map(Some).map(goal),
            [Outcome::Failed, Outcome::Cancelled].map(Signal::GoalUnmet)
        );
        assert_eq!(decode(json!({"type": "turn-ended", "reason": "blocked"})), Some(Signal::TurnBlocked));
    }

    #[test]
    fn a_goal_round_gives_its_objective() {
        let text = "<goal_round>\nObjective: \"Say \\\"hi\\\"\"\nRound: 1/3\n</goal_round>";
        let signal = decode(json!({"type": "prompt", "source": "goal", "text": text, "midTurn": false}));
        assert_eq!(signal, Some(Signal::GoalRound { objective: "Say \"hi\"".into() }));
    }
}
