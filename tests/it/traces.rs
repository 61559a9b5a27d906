//! Recordings of the real DSH, replayed through the plugin, the link and the tracker.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};
use tidepool::activity::{Change, Doing, Outcome, Progress};
use tidepool::dsh::{FailureKind, Finish};

use crate::models::request;
use crate::support::stage::{Stage, changes_of_scene, logged, prompted};
use crate::support::watcher::{Watcher, brief};
use crate::support::{Home, files_under};

const SESSION_TRACES: [(&str, &[&str]); 14] = [
    ("approval-allowed", &["started", "needs user", "resumed", "completed"]),
    ("approval-rejected", &["started", "needs user", "resumed", "completed"]),
    ("cancelled", &["started", "cancelled"]),
    ("max-tokens", &["started", "failed"]),
    ("plain-turn", &["started", "completed"]),
    ("provider-error", &["started", "failed"]),
    ("provider-retry", &["started", "completed"]),
    ("question-answered", &["started", "needs user", "resumed", "completed"]),
    ("question-cancelled", &["started", "needs user", "resumed", "cancelled"]),
    ("queue-and-steer", &["started", "completed", "started", "completed"]),
    ("subagent", &["started", "completed"]),
    ("tool-error", &["started", "completed"]),
    ("tool-turn", &["started", "completed"]),
    ("two-sessions", &["started", "started", "completed", "completed"]),
];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/traces")
}

fn trace(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(folder().join(format!("{name}.jsonl"))).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn attached() -> (Home, Stage, Watcher) {
    let home = Home::new();
    let stage = Stage::start(&home, "web", &[]);
    let mut watcher = Watcher::start(&home);
    watcher.expect(&["connected"]);
    (home, stage, watcher)
}

#[test]
fn every_trace_adds_up_to_its_tasks() {
    assert_eq!(files_under(&folder()).len(), SESSION_TRACES.len() + 1, "a trace is not replayed");
    let (_home, mut stage, mut watcher) = attached();
    for (name, expected) in SESSION_TRACES {
        let changes = stage.play_to(&mut watcher, &trace(name));
        assert_eq!(changes.iter().map(brief).collect::<Vec<_>>(), expected, "{name}");
        assert_eq!(watcher.tracker.status().working, 0, "{name}");
    }
}

/// With a field that is new to us in every object, and a block of a new kind in every message.
fn from_a_later_dsh(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.values_mut().for_each(from_a_later_dsh);
            if let Some(Value::Array(content)) = fields.get_mut("content") {
                content.push(json!({"type": "hologram", "text": 7}));
            }
            fields.insert("novel".into(), json!({"tide": [1]}));
        }
        Value::Array(items) => items.iter_mut().for_each(from_a_later_dsh),
        _ => {}
    }
}

#[test]
fn unknown_events_and_fields_change_nothing_in_any_trace() {
    let [(_home, mut stage, mut watcher), (_other, mut later_stage, mut later_watcher)] = [attached(), attached()];
    for (name, _) in SESSION_TRACES {
        let mut later = Vec::new();
        for mut line in trace(name) {
            from_a_later_dsh(&mut line);
            let unknown = line["session"].as_str().map(|session| logged(session, "tide/turned", Value::Null));
            later.extend([line].into_iter().chain(unknown));
        }
        let expected = stage.play_to(&mut watcher, &trace(name));
        assert_eq!(later_stage.play_to(&mut later_watcher, &later), expected, "{name}");
    }
}

#[test]
fn the_headline_follows_a_turn() {
    let (_home, mut stage, mut watcher) = attached();
    let mut seen = Vec::new();
    for line in trace("approval-allowed") {
        stage.play_to(&mut watcher, &[line]);
        seen.extend(watcher.doing());
    }
    seen.dedup();
    let tool = Doing::Tool { name: "bash".into(), detail: "Say hello".into() };
    let approval = Doing::Approval { tool: "bash".into() };
    assert_eq!(
        seen,
        [Doing::Thinking, tool.clone(), approval, tool, Doing::Thinking, Doing::Ended(Outcome::Completed)]
    );
}

#[test]
fn a_delegating_task_ends_with_the_turn_that_its_subagent_wakes() {
    let (_home, mut stage, mut watcher) = attached();
    let changes = stage.play_to(&mut watcher, &trace("subagent"));
    let [Change::TaskStarted { prompt, project, .. }, Change::TaskEnded { session, at_ms, progress, .. }] =
        &changes[..]
    else {
        panic!("{changes:?}")
    };
    assert_eq!([prompt, project, session], ["#sub delegate", "project", "session-id1"]);
    assert_eq!(*at_ms, 1_800_000_001_487);
    assert_eq!(*progress, Progress { steps: 4, tool_calls: 1, output_tokens: 28 });
}

#[test]
fn attaching_at_any_moment_ends_as_watching_from_the_start() {
    let ends = |changes: Vec<Change>| -> Vec<_> {
        let end = |change| match change {
            Change::TaskEnded { session, outcome, started_ms, at_ms, progress, .. } => {
                Some((session, outcome, started_ms, at_ms, progress))
            }
            _ => None,
        };
        changes.into_iter().filter_map(end).collect()
    };
    let (home, mut stage, mut early) = attached();
    for (name, _) in SESSION_TRACES {
        let lines = trace(name);
        for moment in 0..lines.len() {
            let (before, after) = lines.split_at(moment);
            stage.play_to(&mut early, before);
            let mut late = Watcher::start(&home);
            late.expect(&["connected"]);
            let (status, expected) = (late.tracker.status(), early.tracker.status());
            assert_eq!(status.working, expected.working, "{name}, line {moment}");
            if expected.working > 0 {
                assert_eq!(status.headline, expected.headline, "{name}, line {moment}");
            }
            let expected = ends(stage.play_to(&mut early, after));
            assert_eq!(ends(changes_of_scene(&mut late)), expected, "{name}, line {moment}");
        }
    }
}

#[test]
fn events_of_another_shape_harm_nothing() {
    let (_home, mut stage, mut watcher) = attached();
    // The relay's limit falls between the halves of an emoji.
    let long_prompt = format!("a{}", "🦀".repeat(50_000));
    let mut lines = prompted("s", &long_prompt).to_vec();
    lines.extend([
        logged("s", "weather/changed", json!({})),
        logged("s", "tool/result", json!(null)),
        logged("s", "tool/call", json!({"callId": "c", "name": "read", "arguments": "{\"path\": "})),
        logged("s", "turn/end", json!({"reason": {"kind": "eclipsed"}})),
    ]);
    let changes = stage.play_to(&mut watcher, &lines);
    assert_eq!(changes.iter().map(brief).collect::<Vec<_>>(), ["started", "failed"]);
    assert!(matches!(&changes[0], Change::TaskStarted { prompt, .. } if prompt.chars().count() == 4001));
}

#[test]
fn every_recorded_model_call_gets_its_finish() {
    let (_home, _stage, watcher) = attached();
    for call in trace("aux-llm") {
        let case = call["case"].as_str().unwrap();
        let reply = watcher.block_on(watcher.link.generate(request("traces", case, "Hi"), |_| {}));
        let expected = match case {
            "ok" => Ok(Finish::Stop),
            "max" => Ok(Finish::MaxTokens),
            "effort-bogus" | "e400" => Err(FailureKind::BadRequest),
            "e401" => Err(FailureKind::Auth),
            "e402" => Err(FailureKind::Quota),
            "e429" => Err(FailureKind::RateLimit),
            "e500" => Err(FailureKind::Server),
            "empty" => Err(FailureKind::Empty),
            "cut" | "hang-timeout" | "midstream-abort" => Err(FailureKind::Transport),
            "no-provider" => Err(FailureKind::UnknownModel),
            "account" | "no-key" => Err(FailureKind::NoKey),
            _ => panic!("{case} has no expected finish"),
        };
        match reply.finish {
            Finish::Failed(failure) => {
                assert_eq!(Err(failure.kind), expected, "{case}");
                assert_eq!(failure.retry_after, (case == "e429").then_some(Duration::from_secs(1)), "{case}");
            }
            finish => assert_eq!(Ok(finish), expected, "{case}"),
        }
    }
}
