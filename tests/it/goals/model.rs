//! A scripted model that follows a round's text through DSH's shell. A tag in the next to-do says what it does.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use crate::support::provider::{Answer, Gate, Provider, user_text};

const OPENING: &str = "This is round ";

/// `#ask` adds a gate the first time, `#idle` does nothing, and `#slow` waits for `slow` to open.
/// `#fail` fails the first time, and after that the model calls a tool for ever.
pub fn start(slow: &Gate) -> Provider {
    let (slow, has_asked, has_failed) = (slow.clone(), AtomicBool::new(false), AtomicBool::new(false));
    Provider::start(move |request| {
        if has_failed.load(Ordering::SeqCst) {
            return Answer::tool("bash", json!({"command": "true", "description": "Go round in circles"}));
        }
        let Some(round) = round_text(request) else { return Answer::text("Done.") };
        let field = |name: &str| round.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        let todo: Value = serde_json::from_str(field("Next to-do: ")).unwrap();
        let (id, title) = (todo["id"].as_str().unwrap(), todo["title"].as_str().unwrap());
        let (launcher, turn) = (field("LoopX: "), field("LOOPX_TURN="));
        let goal = field("Advance `").split('`').next().unwrap();
        let run = |commands: &[&str]| {
            let commands =
                commands.iter().map(|command| format!("{launcher} --format json {command} --goal-id {goal}"));
            let command = commands.collect::<Vec<_>>().join(" >/dev/null && ");
            Answer::tool("bash", json!({"command": command, "description": "Keep LoopX up to date"}))
        };
        let this = format!("--agent-id dsh --todo-id {id} --turn-instance-id {turn}");
        let lease = format!("task-lease acquire --todo-id {id} --owner dsh --idempotency-key {turn}");
        match title.split_whitespace().find(|word| word.starts_with('#')) {
            Some("#idle") => Answer::text("Nothing to report."),
            Some("#fail") => {
                has_failed.store(true, Ordering::SeqCst);
                Answer::status(400, "out of order")
            }
            Some("#slow") => run(&[&lease]).until(&slow),
            Some("#ask") if !has_asked.swap(true, Ordering::SeqCst) => {
                run(&["todo add --role user --task-class user_gate --blocks-agent dsh --text 'May I delete the kelp?'"])
            }
            _ => run(&[
                &format!("quota should-run {this} --runtime-profile generic_cli"),
                &lease,
                &format!(
                    "todo complete {this} --evidence 'Checked by a test' --task-lease-idempotency-key {turn} \
                     --task-lease-expected-version 1"
                ),
                &format!(
                    "refresh-state {this} --classification validated_progress --delivery-batch-scale single_surface \
                     --delivery-outcome outcome_progress"
                ),
                &format!("quota spend-slot {this} --slots 1 --source heartbeat --execute"),
            ]),
        }
    })
}

/// The number of each round that reached the model, in order.
pub fn rounds(provider: &Provider) -> Vec<u64> {
    let number = |text: String| text[OPENING.len()..].split(' ').next().unwrap().parse().unwrap();
    provider.requests().iter().filter_map(round_text).map(number).collect()
}

/// The round's text, if this is a round's first request.
fn round_text(request: &Value) -> Option<String> {
    let messages = request["messages"].as_array()?;
    let unanswered = messages.rsplit(|message| message["role"] == "assistant").next()?;
    let text = user_text(&json!({"messages": unanswered}));
    // A round that failed or was cancelled has no answer, and a person may have spoken since.
    Some(text[text.rfind(OPENING)?..].to_owned()).filter(|round| !round.contains("#person"))
}
