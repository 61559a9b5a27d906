use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::Outcome::{Cancelled, Completed, Failed};
use super::Signal::{Closed, Goal, TurnEnded, TurnStarted};
use super::*;

/// One attached DSH with a clock that ticks once an event.
struct Scene {
    tracker: Tracker,
    now_ms: u64,
}

impl Scene {
    fn new() -> Self {
        let mut tracker = Tracker::default();
        tracker.apply(Event::Connected { instance: "dsh".into(), headless: false, backlog: Vec::new() });
        Self { tracker, now_ms: 0 }
    }

    fn changes(&mut self, session: &str, subagent: Option<&str>, signal: Signal) -> Vec<Change> {
        self.now_ms += 1;
        let report = Report { subagent: subagent.map(Into::into), ..report(session, self.now_ms, signal) };
        self.tracker.apply(Event::Reported { instance: "dsh".into(), report })
    }

    /// Plays signals of the session "main" and returns the changes in short.
    fn play(&mut self, signals: impl IntoIterator<Item = Signal>) -> Vec<String> {
        signals.into_iter().flat_map(|signal| self.changes("main", None, signal)).map(brief).collect()
    }

    fn doing(&self) -> Doing {
        self.tracker.status().headline.unwrap().doing
    }
}

fn report(session: &str, at_ms: u64, signal: Signal) -> Report {
    Report { session: session.into(), folder: "/home/kim/reef/".into(), subagent: None, at_ms, signal }
}

fn brief(change: Change) -> String {
    match change {
        Change::TaskStarted { task, .. } => format!("start {}", task.0),
        Change::TaskEnded { task, outcome, .. } => format!("end {} {outcome:?}", task.0),
        other => json!(other)["type"].as_str().unwrap().to_owned(),
    }
}

fn prompt() -> Signal {
    Signal::Prompted { text: "a private wish".into() }
}

fn steer() -> Signal {
    Signal::Steered { text: "go left".into() }
}

fn round() -> Signal {
    Signal::GoalRound { objective: "tidy up".into() }
}

fn delegate(id: &str) -> Signal {
    Signal::SubagentStarted { id: id.into() }
}

fn delegate_done(id: &str) -> Signal {
    Signal::SubagentEnded { id: id.into() }
}

fn question(wait: &str) -> Signal {
    Signal::WaitStarted { wait: wait.into(), need: Need::Question }
}

fn read(call: &str) -> Signal {
    Signal::ToolStarted { call: call.into(), name: "read".into(), detail: call.into() }
}

const NOTHING: [&str; 0] = [];

#[test]
fn a_gate_outlasts_turns_and_a_stopped_goal_decides_how_its_task_ends() {
    let mut scene = Scene::new();
    assert_eq!(scene.play([Goal { armed: true }, TurnStarted, round(), TurnEnded(Completed)]), ["start 1"]);
    assert_eq!(scene.play([Signal::Gate { open: true }, Signal::Gate { open: true }]), ["needs_user"]);
    assert_eq!(scene.play([TurnStarted, prompt(), TurnEnded(Completed)]), ["start 2", "end 2 Completed"]);
    assert_eq!((scene.doing(), scene.tracker.is_busy("main")), (Doing::Gate, false));
    let rejection = [Signal::Gate { open: false }, Signal::GoalStopped(Cancelled), Goal { armed: false }];
    assert_eq!(scene.play(rejection), ["resumed", "end 1 Cancelled"]);
}

#[test]
fn stopping_subagents_cancels_their_task_and_the_goals_end_is_not_that_of_the_next() {
    let mut scene = Scene::new();
    scene.play([Goal { armed: true }, TurnStarted, round(), delegate("a"), TurnEnded(Completed)]);
    assert_eq!(scene.play([Signal::SubagentsStopped, delegate_done("a")]), ["end 1 Cancelled"]);
    assert_eq!(scene.play([TurnStarted, prompt(), TurnEnded(Completed)]), ["start 2"]);
    assert_eq!(scene.play([Signal::GoalStopped(Failed), Goal { armed: false }]), ["end 2 Completed"]);
}

#[test]
fn a_goal_that_is_let_go_in_mid_round_is_not_completed_by_that_round() {
    let mut scene = Scene::new();
    scene.play([Goal { armed: true }, TurnStarted, round(), Signal::GoalStopped(Cancelled), Goal { armed: false }]);
    assert_eq!(scene.play([TurnEnded(Completed)]), ["end 1 Cancelled"]);
}

#[test]
fn the_end_of_a_subagents_subagent_does_not_tie_its_task_to_the_turn_of_another() {
    let mut scene = Scene::new();
    scene.play([TurnStarted, prompt(), delegate("a"), TurnEnded(Completed), TurnStarted, prompt()]);
    scene.changes("main", Some("a"), delegate("b"));
    scene.changes("main", Some("a"), delegate_done("b"));
    assert_eq!(scene.play([TurnEnded(Cancelled)]), ["end 2 Cancelled"]);
    assert_eq!(scene.play([TurnStarted, delegate_done("a"), TurnEnded(Completed)]), ["end 1 Completed"]);
}

#[test]
fn a_steer_joins_the_task_and_a_queued_prompt_starts_the_next() {
    let turns = [TurnStarted, prompt(), steer(), TurnEnded(Completed), TurnStarted, prompt(), TurnEnded(Failed)];
    assert_eq!(Scene::new().play(turns), ["start 1", "end 1 Completed", "start 2", "end 2 Failed"]);
}

#[test]
fn a_turn_that_no_person_started_is_no_task_until_one_steers_it() {
    let mut scene = Scene::new();
    assert_eq!(scene.play([TurnStarted, read("a"), TurnEnded(Completed), TurnStarted]), NOTHING);
    assert_eq!(scene.tracker.status().headline, None);
    assert_eq!(scene.play([steer(), TurnEnded(Completed)]), ["start 1", "end 1 Completed"]);
}

#[test]
fn a_task_outlives_its_subagents_and_the_turn_that_they_wake() {
    let mut scene = Scene::new();
    scene.play([TurnStarted, prompt(), delegate("a"), delegate("b")]);
    assert_eq!(scene.play([TurnEnded(Completed), TurnStarted, delegate_done("a"), TurnEnded(Completed)]), NOTHING);
    assert_eq!(scene.changes("main", Some("b"), TurnEnded(Failed)), []);
    assert_eq!(scene.play([TurnStarted, delegate_done("b")]), NOTHING);
    assert_eq!(scene.play([TurnEnded(Completed)]), ["end 1 Completed"]);
}

#[test]
fn a_subagent_that_wakes_nobody_ends_the_task_itself() {
    let mut scene = Scene::new();
    scene.play([TurnStarted, prompt(), delegate("a"), TurnEnded(Completed)]);
    assert_eq!(scene.play([delegate_done("a")]), ["end 1 Completed"]);
}

#[test]
fn a_prompt_beside_a_running_subagent_is_a_task_of_its_own() {
    let mut scene = Scene::new();
    scene.play([TurnStarted, prompt(), delegate("a"), TurnEnded(Completed)]);
    assert_eq!(scene.play([TurnStarted, prompt(), TurnEnded(Completed)]), ["start 2", "end 2 Completed"]);
    assert_eq!(scene.play([TurnStarted, delegate_done("a"), TurnEnded(Completed)]), ["end 1 Completed"]);
}

#[test]
fn a_subagent_started_between_tasks_holds_none() {
    let signals = [delegate("reviewer"), TurnStarted, prompt(), TurnEnded(Completed)];
    assert_eq!(Scene::new().play(signals), ["start 1", "end 1 Completed"]);
}

#[test]
fn cancelling_ends_a_task_whatever_else_holds_it() {
    let mut scene = Scene::new();
    scene.play([TurnStarted, prompt(), delegate("a"), Goal { armed: true }, question("q")]);
    assert_eq!(scene.play([TurnEnded(Cancelled)]), ["resumed", "end 1 Cancelled"]);
    assert_eq!(scene.doing(), Doing::Ended(Cancelled));
}

#[test]
fn the_rounds_of_a_goal_are_one_task() {
    let mut scene = Scene::new();
    scene.play([TurnStarted, prompt(), Goal { armed: true }]);
    assert_eq!(scene.play([TurnEnded(Completed), TurnStarted, round(), TurnEnded(Completed)]), NOTHING);
    assert_eq!(scene.play([TurnStarted, round(), Goal { armed: false }]), NOTHING);
    assert_eq!(scene.play([TurnEnded(Completed)]), ["end 1 Completed"]);
}

#[test]
fn a_goal_set_by_command_starts_a_task_with_its_first_round() {
    let mut scene = Scene::new();
    assert_eq!(scene.play([Goal { armed: true }, TurnStarted, round(), TurnEnded(Completed)]), ["start 1"]);
    assert_eq!(scene.play([TurnStarted, round(), TurnEnded(Completed), Goal { armed: false }]), ["end 1 Completed"]);
}

#[test]
fn work_and_waits_of_a_subagent_belong_to_the_task_above() {
    let mut scene = Scene::new();
    scene.play([TurnStarted, prompt(), delegate("a"), TurnEnded(Completed)]);
    scene.changes("main", Some("a"), read("notes.md"));
    assert_eq!(scene.doing(), Doing::Tool { name: "read".into(), detail: "notes.md".into() });
    assert_eq!(scene.tracker.progress(TaskId(1)).unwrap().tool_calls, 1);
    let asked = scene.changes("main", Some("a"), question("q"));
    assert!(matches!(asked[..], [Change::NeedsUser { task: Some(TaskId(1)), .. }]), "{asked:?}");
    assert_eq!(scene.play([TurnStarted, TurnEnded(Completed)]), NOTHING);
    assert_eq!(scene.doing(), Doing::Question);
}

#[test]
fn the_headline_is_a_session_that_waits_else_the_newest_task() {
    let mut scene = Scene::new();
    scene.play([TurnStarted, prompt()]);
    scene.changes("other", None, prompt());
    let headline = |scene: &Scene| scene.tracker.status().headline.unwrap().session;
    assert_eq!(headline(&scene), "other");
    assert_eq!(scene.play([question("q"), question("q")]), ["needs_user"]);
    assert_eq!(headline(&scene), "main");
    assert_eq!(scene.play([Signal::WaitEnded { wait: "q".into() }]), ["resumed"]);
    assert_eq!(headline(&scene), "other");
}

#[test]
fn losing_a_dsh_loses_only_its_own_tasks() {
    let mut scene = Scene::new();
    scene.play([TurnStarted, prompt()]);
    let backlog = vec![report("main", 5, TurnStarted), report("main", 5, prompt())];
    let attached = scene.tracker.apply(Event::Connected { instance: "second".into(), headless: true, backlog });
    assert!(matches!(attached[1], Change::TaskStarted { already_running: true, headless: true, at_ms: 5, .. }));

    let lost = scene.tracker.apply(Event::Disconnected { instance: "dsh".into(), at_ms: 9 });
    assert_eq!(lost.into_iter().map(brief).collect::<Vec<_>>(), ["end 1 Lost", "disconnected"]);
    let status = scene.tracker.status();
    assert_eq!((status.instances, status.working), (1, 1));
}

#[test]
fn json_names_the_session_and_keeps_the_prompt_out() {
    let mut scene = Scene::new();
    let approval = Signal::WaitStarted { wait: "w".into(), need: Need::Approval { tool: "bash".into() } };
    let changes: Vec<_> =
        [prompt(), approval, Closed].into_iter().flat_map(|signal| scene.changes("main", None, signal)).collect();
    let expected = json!([
        {"type": "task_started", "task": 1, "session": "main", "project": "reef", "folder": "/home/kim/reef/",
         "headless": false, "already_running": false, "at_ms": 1},
        {"type": "needs_user", "task": 1, "session": "main", "project": "reef", "need": "approval", "tool": "bash"},
        {"type": "resumed", "session": "main"},
        {"type": "task_ended", "task": 1, "session": "main", "project": "reef", "outcome": "lost",
         "started_ms": 1, "at_ms": 3, "steps": 0, "tool_calls": 0, "output_tokens": 0},
    ]);
    assert_eq!(json!(changes), expected);
}

fn any_report() -> impl Strategy<Value = (&'static str, Option<&'static str>, Signal)> {
    let signals = vec![
        TurnStarted,
        prompt(),
        steer(),
        round(),
        Goal { armed: true },
        Goal { armed: false },
        delegate("a"),
        delegate_done("a"),
        read("x"),
        Signal::ToolEnded { call: "x".into() },
        question("q"),
        Signal::WaitEnded { wait: "q".into() },
        TurnEnded(Completed),
        TurnEnded(Cancelled),
        TurnEnded(Failed),
        Closed,
    ];
    use proptest::sample::select;
    (select(vec!["one", "two"]), select(vec![None, None, None, Some("a")]), select(signals))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn in_any_order_every_task_ends_exactly_once(reports in prop::collection::vec(any_report(), 0..80)) {
        let mut scene = Scene::new();
        let mut running = BTreeSet::new();
        let mut book = |changes: Vec<Change>| {
            for change in changes {
                match change {
                    Change::TaskStarted { task, .. } => assert!(running.insert(task)),
                    Change::TaskEnded { task, .. } => assert!(running.remove(&task)),
                    _ => {}
                }
            }
            running.len()
        };
        for (session, subagent, signal) in reports {
            let working = book(scene.changes(session, subagent, signal));
            prop_assert_eq!(scene.tracker.status().working, working);
        }
        prop_assert_eq!(book(scene.tracker.apply(Event::Disconnected { instance: "dsh".into(), at_ms: 99 })), 0);
    }
}
