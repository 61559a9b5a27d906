//! `tidepool serve --json` beside the real DSH, and beside a window.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};
use tidepool::activity::Change;
use tidepool::games::Entry;

use crate::link::{agent, wait_for_requests};
use crate::support::dsh::{Dsh, Headless};
use crate::support::provider::Gate;
use crate::support::window::Window;
use crate::support::{BIG_TASK, Home, PATIENCE};

pub struct Serve {
    child: Child,
    lines: Receiver<String>,
}

impl Serve {
    /// Returns once it follows DSH.
    pub fn start(home: &Home) -> Self {
        let mut command = home.tidepool();
        let mut child =
            command.args(["serve", "--json"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        Self { child, lines }
    }

    /// The next line of this type.
    #[track_caller]
    pub fn until(&self, kind: &str) -> Value {
        self.until_any(&[kind])
    }

    #[track_caller]
    pub fn until_any(&self, kinds: &[&str]) -> Value {
        let lines = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok());
        let mut lines = lines.map(|line| serde_json::from_str::<Value>(&line).unwrap());
        lines.find(|line| kinds.iter().any(|kind| line["type"] == *kind)).expect(kinds[0])
    }

    pub fn signal(&self, name: &str) {
        crate::support::signal(&self.child, name);
    }

    /// The next lines have exactly these types. Returns the last.
    #[track_caller]
    fn expect(&self, types: &[&str]) -> Value {
        let mut last = Value::Null;
        for expected in types {
            let line = self.lines.recv_timeout(PATIENCE).expect("another line");
            assert!(!line.contains("login"), "a prompt got out: {line}");
            last = serde_json::from_str(&line).unwrap();
            assert_eq!(last["type"], *expected, "{line}, while expecting {types:?}");
        }
        last
    }
}

impl Drop for Serve {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn started_first_it_prints_every_type_of_line() {
    let (home, provider) = (Home::connected(), agent(&Gate::default()));
    let serve = Serve::start(&home);
    let dsh = Dsh::start(&home, &provider);
    serve.expect(&["connected"]);

    let session = dsh.create_session();
    dsh.prompt(&session, "thanks");
    serve.expect(&["task_started", "task_ended"]);
    dsh.prompt(&session, &format!("{BIG_TASK} #approve"));
    assert_eq!(serve.expect(&["task_started"])["session"], session);
    let challenge = serve.expect(&["challenge"]);
    assert_eq!((&challenge["session"], &challenge["mid_task"]), (&json!(session), &json!(false)));
    let game = Entry::find(challenge["game"].as_str().unwrap()).unwrap();
    assert!(game.levels.iter().any(|level| challenge["level"] == level.id()));
    assert_eq!(serve.expect(&["needs_user"])["session"], session);
    dsh.answer(json!("rejected"));
    assert_eq!(serve.expect(&["resumed", "task_ended"])["session"], session);
    dsh.stop();
    serve.expect(&["disconnected"]);
}

#[test]
fn started_second_it_challenges_in_mid_task_and_yields_to_a_window() {
    let (home, provider) = (Home::connected(), agent(&Gate::default()));
    let dsh = Dsh::start(&home, &provider);
    let slow = format!("{BIG_TASK} #slow");
    let session = dsh.create_session();
    dsh.prompt(&session, &slow);
    wait_for_requests(&provider, 1);
    let serve = Serve::start(&home);
    assert_eq!(serve.expect(&["connected", "task_started", "challenge"])["mid_task"], true);
    dsh.cancel(&session);
    serve.expect(&["task_ended"]);

    let mut window = Window::start(&home);
    window.until_change(|change| matches!(change, Change::Connected { .. }));
    dsh.prompt(&session, &slow);
    assert!(!window.offer().mid_task);
    dsh.prompt(&dsh.create_session(), "thanks");
    serve.expect(&["task_started", "task_started", "task_ended"]);

    drop(window);
    let next = dsh.create_session();
    dsh.prompt(&next, &slow);
    assert_eq!(serve.expect(&["task_started", "challenge"])["session"], next);
    dsh.kill();
    serve.expect(&["task_ended", "task_ended", "disconnected"]);
}

#[test]
fn a_headless_run_brings_no_challenge() {
    let gate = Gate::default();
    let (home, provider) = (Home::connected(), agent(&gate));
    let serve = Serve::start(&home);
    let run = Headless::start(&home, &provider, &format!("{BIG_TASK} #slow"));
    serve.expect(&["connected", "task_started"]);
    gate.open();
    assert!(run.succeeds());
    serve.expect(&["task_ended", "disconnected"]);
}
