//! LoopX's replies, cut down to what we use.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::process::Output;
use crate::desk::goal::{Decision, Kind, Plan, Quota, Run, Status, Stop, Todo, Verdict};
use crate::msg;
use crate::text::{Message, tidy};

const LINE_CHARS: usize = 1_000;
const ID_BYTES: usize = 128;
const TODOS: usize = 500;
/// Of a long text LoopX lists 499 characters, less a last space, and an ellipsis.
const CUT_CHARS: usize = 499;

pub(super) fn reply<T: DeserializeOwned>(output: &Output) -> Result<T, Message> {
    let failed = |why: &str| msg!("loopx-failed", why = line(why));
    let reply: Value = serde_json::from_str(&output.stdout).map_err(|_| failed(&output.complaint()))?;
    if !output.succeeded || reply["ok"] == false {
        let why = ["error", "reason"].into_iter().find_map(|field| reply[field].as_str());
        return Err(failed(why.unwrap_or(&output.complaint())));
    }
    serde_json::from_value(reply).map_err(|why| failed(&why.to_string()))
}

pub(super) fn line(text: &str) -> String {
    tidy(text, LINE_CHARS)
}

/// Whether it can stand in a command or a prompt as it is.
pub(super) fn is_id(text: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "._:-".contains(c);
    text.len() <= ID_BYTES && text.starts_with(char::is_alphanumeric) && text.chars().all(is_plain)
}

#[derive(Deserialize)]
pub(super) struct Todos {
    todos: Vec<WireTodo>,
}

#[derive(Deserialize)]
pub(super) struct Added {
    pub todo: WireTodo,
}

#[derive(Deserialize)]
pub(super) struct WireTodo {
    todo_id: String,
    role: String,
    status: String,
    text: String,
    title: Option<String>,
    priority: Option<String>,
    task_class: Option<String>,
    evidence: Option<String>,
    decision_outcome: Option<String>,
    completion_validation_required: Option<bool>,
}

impl From<WireTodo> for Todo {
    fn from(todo: WireTodo) -> Self {
        Self {
            id: line(&todo.todo_id),
            is_cut: todo.text.ends_with('…') && todo.text.chars().count() >= CUT_CHARS,
            title: line(&todo.title.unwrap_or(todo.text)),
            kind: match (todo.role.as_str(), todo.task_class.as_deref()) {
                ("agent", _) => Kind::Work,
                (_, Some("user_gate")) => Kind::Gate,
                _ => Kind::Errand,
            },
            status: match todo.status.as_str() {
                "open" => Status::Open,
                "done" => Status::Done,
                _ => Status::Held,
            },
            priority: todo.priority.and_then(|priority| priority.strip_prefix('P')?.parse().ok()).unwrap_or(1),
            evidence: line(&todo.evidence.unwrap_or_default()),
            decision: match todo.decision_outcome.as_deref() {
                Some("approve") => Some(Decision::Approve),
                Some("reject") => Some(Decision::Reject),
                _ => None,
            },
            carries_command: todo.completion_validation_required == Some(true),
        }
    }
}

#[derive(Deserialize)]
pub(super) struct History {
    goals: Vec<WireGoal>,
    runs: Vec<WireRun>,
}

#[derive(Deserialize)]
struct WireGoal {
    activation_state: String,
    quota: WireQuota,
}

#[derive(Deserialize)]
struct WireQuota {
    allowed_slots: u64,
    spent_slots: u64,
}

#[derive(Deserialize)]
struct WireRun {
    generated_at: Option<String>,
    classification: Option<String>,
    todo_id: Option<String>,
    delivery_outcome: Option<String>,
}

pub(super) fn plan(todos: Todos, history: History) -> Plan {
    let goal = history.goals.first();
    let runs = history.runs.into_iter().filter_map(|run| {
        Some(Run {
            at_ms: run.generated_at?.parse::<jiff::Timestamp>().ok()?.as_millisecond(),
            class: line(&run.classification?),
            todo: run.todo_id.as_deref().map(line),
            is_progress: matches!(run.delivery_outcome.as_deref(), Some("outcome_progress" | "primary_goal_outcome")),
        })
    });
    let mut todos: Vec<Todo> = todos.todos.into_iter().map(Todo::from).collect();
    todos.sort_by_key(|todo| todo.status != Status::Open);
    todos.truncate(TODOS);
    let quota = goal.map(|goal| Quota { spent: goal.quota.spent_slots, allowed: goal.quota.allowed_slots });
    Plan {
        todos,
        runs: runs.collect(),
        quota: quota.unwrap_or_default(),
        is_paused: goal.is_some_and(|goal| goal.activation_state == "stopped"),
    }
}

#[derive(Deserialize)]
pub(super) struct ShouldRun {
    should_run: bool,
    state: String,
    reason: Option<String>,
}

impl From<ShouldRun> for Verdict {
    /// `should_run` alone is also true when LoopX wants a new plan, even with its quota spent.
    fn from(reply: ShouldRun) -> Self {
        match reply.state.as_str() {
            "eligible" if reply.should_run => Self::Eligible,
            "throttled" => Self::No(Stop::Throttled),
            "paused" => Self::No(Stop::PausedInLoopx),
            _ => Self::No(Stop::NotEligible(line(&reply.reason.unwrap_or(reply.state)))),
        }
    }
}

#[derive(Deserialize)]
pub(super) struct TurnText {
    pub task_body: String,
}

#[derive(Deserialize)]
pub(super) struct LeaseState {
    pub active: bool,
    pub lease: Option<Lease>,
}

#[derive(Deserialize)]
pub(super) struct Lease {
    pub owner: String,
    pub idempotency_key: String,
    pub version: u64,
}
