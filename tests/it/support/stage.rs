//! The real plugin under Node, in a stand-in for DSH that fires the hooks of a trace.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tidepool::activity::{Change, Event};

use super::Home;
use super::watcher::Watcher;

const MARK: &str = "end-of-scene";

pub struct Stage {
    node: Child,
    receipts: BufReader<ChildStdout>,
}

impl Stage {
    /// Its one provider, "traces", has a model for each case of `aux-llm.jsonl`. `without` names services to lack.
    pub fn start(home: &Home, profile: &str, without: &[&str]) -> Self {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/support/stage.mjs");
        let mut command = Command::new("node");
        command.arg(script).arg(home.path()).arg(profile).args(without).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut node = command.spawn().expect("this test needs Node.js 18 or later on the PATH");
        let receipts = BufReader::new(node.stdout.take().unwrap());
        home.discovery();
        Self { node, receipts }
    }

    /// Returns once the plugin has seen them all.
    pub fn play(&mut self, lines: &[Value]) {
        writeln!(self.node.stdin.as_mut().unwrap(), "{}", json!(lines)).unwrap();
        assert!(self.receipts.read_line(&mut String::new()).unwrap() > 0, "the plugin brought its host down");
    }

    /// Plays the lines, and returns all that they change for a watcher that is attached.
    pub fn play_to(&mut self, watcher: &mut Watcher, lines: &[Value]) -> Vec<Change> {
        self.play(&[lines, &[json!({"on": "session/disposed", "session": MARK})]].concat());
        changes_of_scene(watcher)
    }
}

/// What the last [`Stage::play_to`] changed for another watcher. Each that is attached must read every scene.
pub fn changes_of_scene(watcher: &mut Watcher) -> Vec<Change> {
    let mut changes = Vec::new();
    loop {
        match watcher.next_event() {
            Event::Reported { report, .. } if report.session == MARK => return changes,
            event => changes.extend(watcher.tracker.apply(event)),
        }
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        let _ = self.node.kill();
        let _ = self.node.wait();
    }
}

/// A trace's line for one event in a session's log.
pub fn logged(session: &str, kind: &str, data: Value) -> Value {
    json!({"on": "session/event", "session": session, "event": {"type": kind, "time": 1, "data": data}})
}

/// The lines with which a session takes up a person's prompt.
pub fn prompted(session: &str, text: &str) -> [Value; 2] {
    let message = json!({"id": "prompt", "content": [{"type": "text", "text": text}], "source": {"kind": "user"}});
    [logged(session, "turn/start", json!({})), logged(session, "user/message", message)]
}

pub fn completed(session: &str) -> Value {
    logged(session, "turn/end", json!({"reason": {"kind": "completed"}}))
}
