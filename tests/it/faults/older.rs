//! DSH 0.1.5, whose web profile cannot create sessions.

use std::fs;

use serde_json::json;
use tidepool::activity::{Change, Doing};

use super::Playing;
use crate::chess::matches::{END, json};
use crate::link::wait_for_requests;
use crate::support::Home;
use crate::support::dsh::{Dsh, Headless};
use crate::support::provider::{Answer, Gate, Provider};
use crate::support::watcher::Watcher;

fn home() -> Home {
    let home = Home::new();
    // It does not start with this row, plugin or no plugin.
    fs::write(home.patch_file(), "- id: session-title-llm\n  disabled: true\n").unwrap();
    tidepool::dsh::install::connect(&home.path()).unwrap();
    home
}

fn warnings(home: &Home) -> Vec<String> {
    home.run(&["doctor"]).ok().lines().filter_map(|line| line.strip_prefix("[warn] ")).map(Into::into).collect()
}

#[test]
fn models_play_and_the_doctor_says_what_is_off() {
    let (home, provider) = (home(), Provider::start(|_| Answer::text(END)));
    let dsh = Dsh::start_older(&home, &provider);
    let warnings = warnings(&home);
    let [auto, review] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(auto.ends_with("Auto is off.") && review.ends_with("adversarial review is off."), "{warnings:?}");

    let record = json(&Playing::start(&home).ended().ok());
    assert!(record["rejected"] == 0 && record["tokens"] == 147 * provider.requests().len(), "{record}");
    assert!(!dsh.complaints().contains("tidepool"), "{}", dsh.complaints());
}

#[test]
fn a_headless_task_is_followed() {
    let gate = Gate::default();
    let held = gate.clone();
    let provider = Provider::start(move |request| match request["messages"].as_array().unwrap().last() {
        Some(last) if last["role"] == "tool" => Answer::text("Done.").until(&held),
        _ => Answer::tool("read", json!({"file_path": "notes"})),
    });
    let home = home();
    let run = Headless::start_older(&home, &provider, "Read the notes");
    wait_for_requests(&provider, 2);
    let mut watcher = Watcher::start(&home);
    assert!(matches!(watcher.next_change(), Change::Connected { headless: true, .. }));
    assert!(matches!(watcher.next_change(), Change::TaskStarted { prompt, .. } if prompt == "Read the notes"));
    assert_eq!((watcher.doing(), warnings(&home)), (Some(Doing::Thinking), Vec::new()));
    gate.open();
    let Change::TaskEnded { progress, .. } = watcher.next_change() else { panic!() };
    assert_eq!((progress.steps, progress.tool_calls, progress.output_tokens), (2, 1, 14));
    assert!(run.succeeds());
}
