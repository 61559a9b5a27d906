use proptest::prelude::*;
use proptest::sample::select;

use crate::activity::Outcome::{Cancelled, Completed, Failed};
use crate::activity::Signal::{self, Goal, GoalUnmet, TurnBlocked, TurnEnded, TurnStarted};
use crate::activity::{Doing, Event, Need, Report, Tracker};
use crate::pet::WorkState::{self, Error, Result, Success, Thinking, Waiting, Working};
use crate::pet::work::{ENDING_MS, HOLD_MS, SETTLE_MS, urgency};
use crate::pet::{Work, WorkWatch};

/// Drives the watch as the hub does: on each event, and when it asks for it.
#[derive(Default)]
struct Scene {
    tracker: Tracker,
    watch: WorkWatch,
    now_ms: u64,
    shown: Vec<(u64, Option<Work>)>,
}

impl Scene {
    fn new() -> Self {
        let mut scene = Self::default();
        scene.event(Event::Connected { instance: "dsh".into(), headless: false, backlog: Vec::new() });
        scene
    }

    fn event(&mut self, event: Event) {
        let changes = self.tracker.apply(event);
        self.watch.follow(&changes, self.tracker.glances(), self.now_ms);
        self.advance();
    }

    fn advance(&mut self) {
        if self.watch.advance(self.now_ms) {
            self.shown.push((self.now_ms, self.watch.shown().cloned()));
        }
    }

    fn wait(&mut self, ms: u64) {
        let end_ms = self.now_ms + ms;
        while let Some(wait_ms) = self.watch.next_in(self.now_ms).filter(|wait_ms| self.now_ms + wait_ms <= end_ms) {
            assert!(wait_ms > 0, "the timer would spin");
            self.now_ms += wait_ms;
            self.advance();
        }
        self.now_ms = end_ms;
    }

    fn send(&mut self, session: &str, signals: impl IntoIterator<Item = Signal>) {
        for signal in signals {
            let (session, folder) = (session.to_owned(), format!("/{session}-project"));
            let report = Report { session, folder, subagent: None, at_ms: self.now_ms, signal };
            self.event(Event::Reported { instance: "dsh".into(), report });
        }
    }

    /// The state once every hold is over.
    fn after(&mut self, session: &str, signals: impl IntoIterator<Item = Signal>) -> Option<WorkState> {
        self.send(session, signals);
        self.wait(3 * HOLD_MS);
        self.watch.shown().map(|work| work.state)
    }

    fn work(&self) -> &Work {
        self.watch.shown().unwrap()
    }

    fn states(&self) -> Vec<Option<WorkState>> {
        self.shown.iter().map(|(_, work)| work.as_ref().map(|work| work.state)).collect()
    }
}

fn prompt() -> Signal {
    Signal::Prompted { text: "go".into() }
}

fn round() -> Signal {
    Signal::GoalRound { objective: "go".into() }
}

fn call(id: &str) -> Signal {
    Signal::ToolStarted { call: id.into(), name: "read".into(), detail: id.into() }
}

fn result(id: &str) -> Signal {
    Signal::ToolEnded { call: id.into() }
}

fn ask() -> Signal {
    Signal::WaitStarted { wait: "q".into(), need: Need::Question }
}

fn answered() -> Signal {
    Signal::WaitEnded { wait: "q".into() }
}

#[test]
fn a_task_goes_through_its_states_and_its_todo_ends_with_it() {
    let mut scene = Scene::new();
    assert_eq!(scene.after("a", [TurnStarted, prompt()]), Some(Thinking));
    assert_eq!(scene.after("a", [Signal::Todo(Some("Count crabs".into())), call("x")]), Some(Working));
    scene.wait(3_600_000);
    assert_eq!((scene.work().state, scene.work().todo.as_deref()), (Working, Some("Count crabs")));
    assert_eq!(scene.after("a", [ask()]), Some(Waiting));
    assert_eq!(scene.after("a", [answered(), result("x")]), Some(Result));
    assert_eq!(scene.after("a", [TurnEnded(Completed)]), Some(Success));
    assert_eq!(scene.after("a", [TurnStarted, prompt()]), Some(Thinking));
    assert_eq!(scene.work().todo, None);
    assert_eq!(scene.after("a", [TurnEnded(Cancelled)]), None);
}

#[test]
fn an_ending_stays_for_a_minute_and_a_lost_task_has_none() {
    for (end, state) in [(TurnEnded(Completed), Success), (TurnEnded(Failed), Error), (TurnBlocked, Waiting)] {
        let mut scene = Scene::new();
        scene.send("a", [TurnStarted, prompt(), end]);
        scene.wait(ENDING_MS - 1);
        assert_eq!(scene.work().state, state);
        scene.wait(1 + SETTLE_MS);
        assert_eq!(scene.watch.shown(), None);
    }
    let mut scene = Scene::new();
    scene.after("a", [TurnStarted, prompt(), call("x")]);
    scene.event(Event::Disconnected { instance: "dsh".into(), at_ms: 0 });
    assert_eq!(scene.after("a", []), None);
}

#[test]
fn a_goal_succeeds_only_when_it_is_complete() {
    for (end, state) in
        [(Goal { armed: false }, Some(Success)), (GoalUnmet(Failed), Some(Error)), (GoalUnmet(Cancelled), None)]
    {
        let mut scene = Scene::new();
        assert_eq!(scene.after("a", [TurnStarted, prompt(), Goal { armed: true }, TurnEnded(Completed)]), Some(Result));
        assert_eq!(scene.after("a", [TurnStarted, round()]), Some(Thinking));
        assert_eq!(scene.after("a", [end, TurnEnded(Completed)]), state);
    }
}

#[test]
fn the_most_urgent_session_shows_with_its_project() {
    let mut scene = Scene::new();
    let rising = [
        (vec![TurnEnded(Completed)], Success),
        (vec![call("x"), result("x")], Result),
        (vec![], Thinking),
        (vec![call("x")], Working),
        (vec![TurnEnded(Failed)], Error),
        (vec![ask()], Waiting),
    ];
    for (index, (signals, state)) in rising.into_iter().enumerate() {
        assert_eq!(scene.after(&index.to_string(), [vec![TurnStarted, prompt()], signals].concat()), Some(state));
        assert_eq!(scene.work().project, format!("{index}-project"));
    }
    scene.after("late", [TurnStarted, prompt(), ask()]);
    assert_eq!((scene.work().session.as_str(), scene.work().others), ("5", 4));
}

#[test]
fn a_burst_of_quick_calls_is_one_spell_of_work() {
    let mut scene = Scene::new();
    scene.after("a", [TurnStarted, prompt()]);
    for index in 0..100 {
        scene.send("a", [call(&index.to_string()), result(&index.to_string())]);
        scene.wait(90);
    }
    assert_eq!(scene.after("a", []), Some(Result));
    let spell: Vec<_> = scene.shown[1..scene.shown.len() - 1].iter().flat_map(|(_, work)| work).collect();
    assert!(spell.iter().all(|work| (work.state, work.since_ms) == (Working, spell[0].since_ms)), "{spell:?}");
    assert_eq!(spell.last().unwrap().doing, Doing::Tool { name: "read".into(), detail: "99".into() });
}

#[test]
fn a_wait_comes_at_once_without_the_call_that_brings_it() {
    let mut scene = Scene::new();
    scene.after("a", [TurnStarted, prompt()]);
    scene.send("a", [call("x")]);
    scene.wait(20);
    scene.send("a", [ask()]);
    assert_eq!(scene.states(), [Some(Thinking), Some(Waiting)]);
}

fn any_step() -> impl Strategy<Value = (&'static str, Signal, u64)> {
    let ends = [Completed, Failed, Cancelled].map(TurnEnded).to_vec();
    let rest = vec![TurnStarted, prompt(), call("x"), result("x"), ask(), answered(), Signal::Todo(Some("t".into()))];
    (select(vec!["a", "b", "c"]), select([ends, rest].concat()), select(vec![0, 1, 40, 700, 2_500, 31_000]))
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn nothing_flickers_and_the_last_state_is_never_lost(steps in prop::collection::vec(any_step(), 0..60)) {
        let mut scene = Scene::new();
        for (session, signal, pause_ms) in steps {
            scene.send(session, [signal]);
            if scene.tracker.waiting().next().is_some() {
                prop_assert_eq!(scene.work().state, Waiting);
            }
            scene.wait(pause_ms);
        }
        scene.wait(ENDING_MS + 3 * HOLD_MS);
        let true_state = scene.tracker.glances().map(|glance| Work::from(glance).state).max_by_key(|&it| urgency(it));
        prop_assert_eq!(scene.watch.shown().map(|work| work.state), true_state);
        prop_assert_eq!(scene.watch.next_in(scene.now_ms), None);
        for [(before_ms, before), (after_ms, after)] in scene.shown.array_windows() {
            prop_assert_ne!(before, after);
            let is_urgent = after.as_ref().is_some_and(|work| matches!(work.state, Waiting | Error));
            prop_assert!(before.is_none() || is_urgent || after_ms - before_ms >= HOLD_MS);
        }
    }
}
