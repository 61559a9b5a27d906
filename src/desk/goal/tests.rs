use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::activity::{Outcome, Signal};

const CAPS: Settings = Settings { rounds: 5, tokens: 1_000, rounds_without_progress: 3, sandbox: true };

fn todo(id: usize, kind: Kind) -> Todo {
    let (id, title, evidence) = (format!("t{id}"), String::new(), String::new());
    Todo {
        id,
        title,
        kind,
        status: Status::Open,
        priority: 1,
        evidence,
        decision: None,
        carries_command: false,
        is_cut: false,
    }
}

fn tokens(count: u64) -> Signal {
    Signal::Spent { entry: 0, input: count / 2, output: count - count / 2 }
}

/// A goal, the copy of it on disk, and the session and LoopX around it.
struct World {
    goal: Continuation,
    stored: String,
    plan: Plan,
    is_busy: bool,
    sent: Vec<u64>,
}

#[derive(Clone, Debug)]
enum Move {
    Resume,
    Pause,
    Answer(Decision),
    /// The hub looks whether a round is due.
    Drive(Verdict, Delivery),
    PersonPrompts,
    OwnGoalRound,
    Spend(u64),
    EndTurn(Outcome),
    BlockTurn,
    CompleteTodo,
    RecordProgress,
    Add(Kind),
    AgentAnswers(Decision),
    Crash,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Delivery {
    Taken,
    Refused,
    CrashBeforeStoring,
    CrashBeforeSending,
    CrashAfterSending,
}

impl World {
    fn new(todos: usize, stop: Stop) -> Self {
        let goal = Continuation::new(stop);
        let plan = Plan { todos: (0..todos).map(|id| todo(id, Kind::Work)).collect(), ..Plan::default() };
        Self { stored: serde_json::to_string(&goal).unwrap(), goal, plan, is_busy: false, sent: Vec::new() }
    }

    fn running(todos: usize) -> Self {
        let mut world = Self::new(todos, Stop::NotStarted);
        world.play(Move::Resume);
        world
    }

    fn store(&mut self) {
        self.stored = serde_json::to_string(&self.goal).unwrap();
    }

    fn crash(&mut self) {
        self.goal = serde_json::from_str(&self.stored).unwrap();
        self.goal.interrupt();
    }

    fn hear(&mut self, signal: Signal) -> bool {
        self.goal.hear(&signal, false, &CAPS)
    }

    fn close(&mut self, kind: Kind, decision: Option<Decision>) -> bool {
        let open = self.plan.todos.iter_mut().find(|todo| todo.kind == kind && todo.status == Status::Open);
        open.map(|todo| (todo.status, todo.decision) = (Status::Done, decision)).is_some()
    }

    fn drive(&mut self, verdict: Verdict, delivery: Delivery) {
        if !self.is_busy {
            self.goal.judge(&self.plan, &CAPS);
        }
        let Some(round) = self.goal.begin(&self.plan, verdict, self.is_busy, &CAPS) else { return };
        if delivery != Delivery::CrashBeforeStoring {
            self.store();
        }
        if matches!(delivery, Delivery::Taken | Delivery::CrashAfterSending) {
            self.sent.push(round);
            self.is_busy = true;
        }
        match delivery {
            Delivery::Taken => {}
            Delivery::Refused => self.goal.withdraw(),
            _ => self.crash(),
        }
    }

    fn play(&mut self, next: Move) {
        match next {
            Move::Resume => self.goal.resume(&self.plan, &CAPS),
            Move::Pause => self.goal.overrule(Stop::Paused),
            Move::Answer(decision) => match (self.close(Kind::Gate, Some(decision)), decision) {
                (false, _) => {}
                (true, Decision::Approve) => self.goal.approve(),
                (true, Decision::Reject) => self.goal.overrule(Stop::Rejected),
            },
            Move::Drive(verdict, delivery) => self.drive(verdict, delivery),
            Move::PersonPrompts => {
                self.is_busy = true;
                self.hear(Signal::Prompted { text: String::new() });
            }
            Move::OwnGoalRound if !self.is_busy => {
                self.is_busy = true;
                self.hear(Signal::GoalRound { objective: String::new() });
            }
            Move::Spend(count) => _ = self.hear(tokens(count)),
            Move::EndTurn(outcome) if self.is_busy => {
                self.is_busy = false;
                self.hear(Signal::TurnEnded(outcome));
            }
            Move::BlockTurn if self.is_busy => {
                self.is_busy = false;
                self.hear(Signal::TurnBlocked);
            }
            Move::EndTurn(_) | Move::BlockTurn | Move::OwnGoalRound => {}
            Move::CompleteTodo => _ = self.close(Kind::Work, None),
            Move::RecordProgress => {
                let at_ms = self.plan.runs.len() as i64;
                self.plan.runs.insert(0, Run { at_ms, class: String::new(), todo: None, is_progress: true });
            }
            Move::Add(kind) => self.plan.todos.push(todo(self.plan.todos.len(), kind)),
            Move::AgentAnswers(decision) => _ = self.close(Kind::Gate, Some(decision)),
            Move::Crash => self.crash(),
        }
        self.store();
    }

    /// Plays rounds in which the agent does `work`, until the goal stops.
    fn run_out(&mut self, work: &[Move]) -> Stop {
        for _ in 0..100 {
            self.play(Move::Drive(Verdict::Eligible, Delivery::Taken));
            if let Some(stop) = self.goal.stop() {
                return stop.clone();
            }
            work.iter().for_each(|step| self.play(step.clone()));
            self.play(Move::EndTurn(Outcome::Completed));
        }
        panic!("it never stopped");
    }
}

fn decisions() -> impl Strategy<Value = Decision> {
    prop::sample::select(vec![Decision::Approve, Decision::Approve, Decision::Reject])
}

/// Everything that happens without the user's say in Tidepool.
fn events() -> impl Strategy<Value = Move> {
    use Delivery::*;
    let mishaps = prop::sample::select(vec![Refused, CrashBeforeStoring, CrashBeforeSending, CrashAfterSending]);
    let endings = prop::sample::select(vec![Outcome::Cancelled, Outcome::Failed, Outcome::Lost]);
    prop_oneof![
        30 => Just(Move::Drive(Verdict::Eligible, Taken)),
        3 => mishaps.prop_map(|mishap| Move::Drive(Verdict::Eligible, mishap)),
        1 => Just(Move::Drive(Verdict::No(Stop::Throttled), Taken)),
        30 => Just(Move::EndTurn(Outcome::Completed)),
        1 => endings.prop_map(Move::EndTurn),
        1 => Just(Move::BlockTurn),
        3 => Just(Move::PersonPrompts),
        1 => Just(Move::OwnGoalRound),
        10 => (0..400u64).prop_map(Move::Spend),
        5 => Just(Move::CompleteTodo),
        8 => Just(Move::RecordProgress),
        5 => prop::sample::select(vec![Kind::Work, Kind::Work, Kind::Errand, Kind::Gate]).prop_map(Move::Add),
        2 => decisions().prop_map(Move::AgentAnswers),
        1 => Just(Move::Crash),
    ]
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let one = prop_oneof![
        30 => events(),
        4 => Just(Move::Resume),
        1 => Just(Move::Pause),
        2 => decisions().prop_map(Move::Answer),
    ];
    prop::collection::vec(one, 0..150)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_round_runs_once_and_only_when_everything_allows_it(moves in moves()) {
        let mut world = World::running(4);
        for next in moves {
            let (goal, was_busy, sent) = (world.goal.clone(), world.is_busy, world.sent.len());
            world.play(next.clone());
            prop_assert!(world.is_busy || !world.goal.in_round(), "a round outlasts its turn");
            let is_paused = |goal: &Continuation| goal.stop() == Some(&Stop::Paused);
            prop_assert!(!is_paused(&world.goal) || is_paused(&goal) || matches!(next, Move::Pause));
            if world.sent.len() > sent {
                prop_assert!(matches!(next, Move::Drive(Verdict::Eligible, _)));
                prop_assert_eq!((goal.stop(), was_busy), (None, false));
                prop_assert!(goal.spent().0 < CAPS.rounds && goal.spent().1 < CAPS.tokens);
                prop_assert!(world.plan.current().is_some() && world.plan.gate().is_none());
            }
        }
        prop_assert!(world.sent.is_sorted_by(|earlier, later| earlier < later), "{:?}", world.sent);
    }

    #[test]
    fn only_the_user_starts_a_goal_or_renews_a_cap(moves in moves(), events in prop::collection::vec(events(), 200)) {
        let mut world = World::running(9);
        moves.into_iter().for_each(|next| world.play(next));
        let (sent, left) = (world.sent.len() as u64, CAPS.rounds - world.goal.spent().0);
        for next in events {
            let (was_stopped, tokens) = (world.goal.stop().is_some(), world.goal.spent().1);
            world.play(next);
            prop_assert!(world.goal.stop().is_some() || !was_stopped);
            prop_assert!(world.goal.spent().1 >= tokens);
        }
        prop_assert!(world.sent.len() as u64 - sent <= left);
    }

    #[test]
    fn after_a_crash_it_is_stopped_with_no_round_open(moves in moves()) {
        let mut world = World::running(4);
        moves.into_iter().chain([Move::Crash]).for_each(|next| world.play(next));
        prop_assert!(world.goal.stop().is_some() && !world.goal.in_round());
    }
}

#[test]
fn each_way_to_stop_is_named() {
    let cases = [
        (vec![Move::CompleteTodo], 2, Stop::Finished),
        (vec![Move::RecordProgress], 5, Stop::Rounds(5)),
        (vec![], 3, Stop::NoProgress(3)),
        (vec![Move::RecordProgress, Move::Spend(500)], 2, Stop::Tokens(1_000)),
        (vec![Move::Add(Kind::Gate)], 1, Stop::Gate),
        (vec![Move::Add(Kind::Gate), Move::AgentAnswers(Decision::Reject)], 1, Stop::Rejected),
        (vec![Move::Pause], 1, Stop::Paused),
        (vec![Move::EndTurn(Outcome::Failed)], 1, Stop::TurnFailed),
        (vec![Move::BlockTurn], 1, Stop::TurnFailed),
        (vec![Move::EndTurn(Outcome::Cancelled)], 1, Stop::Cancelled),
        (vec![Move::EndTurn(Outcome::Lost)], 1, Stop::Interrupted),
        (vec![Move::EndTurn(Outcome::Completed), Move::OwnGoalRound], 1, Stop::OwnGoal),
        (vec![Move::Crash], 1, Stop::Interrupted),
    ];
    for (work, rounds, stop) in cases {
        let mut world = World::running(2);
        assert_eq!((world.run_out(&work), world.sent.len()), (stop, rounds), "{work:?}");
    }
    assert_eq!(World::running(0).run_out(&[]), Stop::NothingOpen);
    assert_eq!(World::new(2, Stop::Outside).run_out(&[]), Stop::Outside);
}

#[test]
fn resuming_renews_only_a_cap_that_was_reached() {
    let mut world = World::running(2);
    assert_eq!(world.run_out(&[]), Stop::NoProgress(3));
    world.play(Move::Resume);
    assert_eq!((world.run_out(&[]), world.sent.len()), (Stop::Rounds(5), 5));
    world.play(Move::Resume);
    assert_eq!((world.run_out(&[Move::RecordProgress]), world.sent.len()), (Stop::Rounds(5), 10));
}

#[test]
fn a_gate_lets_a_goal_go_on_only_by_the_users_approval() {
    let mut world = World::running(2);
    world.run_out(&[Move::Add(Kind::Gate)]);
    world.play(Move::Answer(Decision::Approve));
    assert_eq!((world.run_out(&[Move::Add(Kind::Gate)]), world.sent.len()), (Stop::Gate, 2));
    world.play(Move::AgentAnswers(Decision::Approve));
    assert_eq!((world.run_out(&[]), world.sent.len()), (Stop::Unblocked, 2));

    world.play(Move::Add(Kind::Gate));
    world.play(Move::Answer(Decision::Reject));
    assert_eq!(world.run_out(&[]), Stop::Rejected);
    world.play(Move::Resume);
    assert_eq!(world.run_out(&[Move::CompleteTodo]), Stop::Finished);
}

#[test]
fn the_token_cap_cuts_a_round_short_but_never_a_persons_turn() {
    let tool_ends = |world: &mut World| world.hear(Signal::ToolEnded { call: String::new() });
    let mut world = World::running(2);
    world.play(Move::Drive(Verdict::Eligible, Delivery::Taken));
    world.play(Move::Spend(999));
    assert!(!tool_ends(&mut world));
    world.play(Move::Spend(1));
    assert!(tool_ends(&mut world));
    world.play(Move::PersonPrompts);
    world.play(Move::Spend(5_000));
    assert_eq!((tool_ends(&mut world), world.goal.spent()), (false, (1, 1_000)));
}

#[test]
fn the_token_cap_holds_for_subagents_that_outlast_their_round() {
    let mut world = World::running(2);
    world.play(Move::Drive(Verdict::Eligible, Delivery::Taken));
    world.play(Move::EndTurn(Outcome::Completed));
    world.goal.hear(&tokens(1_000), true, &CAPS);
    assert!(world.goal.hear(&Signal::ToolEnded { call: String::new() }, true, &CAPS));
    assert_eq!(world.goal.stop(), Some(&Stop::Tokens(1_000)));
}

#[test]
fn a_queued_message_lets_a_round_run_on_to_twice_the_token_cap() {
    let mut world = World::running(2);
    world.play(Move::Drive(Verdict::Eligible, Delivery::Taken));
    world.play(Move::Spend(1_999));
    assert!(world.goal.must_cancel(false, &CAPS) && !world.goal.must_cancel(true, &CAPS));
    world.play(Move::Spend(1));
    assert!(world.goal.must_cancel(true, &CAPS));
}

#[test]
fn a_gate_alerts_and_can_be_paused_until_the_user_pauses_it() {
    let mut world = World::running(1);
    assert_eq!(world.run_out(&[Move::CompleteTodo]), Stop::Finished);
    world.play(Move::Add(Kind::Work));
    assert_eq!(world.run_out(&[]), Stop::Unblocked);
    let binding = Binding { folder: "f".into(), goal: "g".into(), agent: "a".into(), session: "s".into() };
    let mut goal = Goal { plan: world.plan, ..Goal::new(binding, String::new(), Stop::Unblocked) };
    assert!(!goal.needs_user() && !goal.can_pause());
    goal.plan.todos.push(todo(9, Kind::Gate));
    assert!(goal.needs_user() && goal.can_pause());
    goal.continuation.overrule(Stop::Paused);
    assert!(!goal.needs_user() && !goal.can_pause());
}

#[test]
fn the_agenda_starts_with_the_current_todo() {
    let mut plan = World::running(12).plan;
    (plan.todos[0].status, plan.todos[11].priority) = (Status::Done, 0);
    let first: Vec<_> = plan.agenda().into_iter().take(3).map(|todo| &*todo.id).collect();
    assert_eq!((first, &*plan.current().unwrap().id), (vec!["t11", "t1", "t2"], "t11"));
}

#[test]
fn a_round_that_is_turned_away_costs_nothing_and_is_not_tried_for_ever() {
    let mut world = World::running(2);
    (0..3).for_each(|_| world.play(Move::Drive(Verdict::Eligible, Delivery::Refused)));
    assert_eq!((world.goal.stop(), world.goal.spent()), (Some(&Stop::MessageWaits), (0, 0)));
}

#[test]
fn a_draft_reads_a_pasted_list() {
    let draft = Draft::parse(" Ship\nit ", "\u{feff}- [ ] one\r\n\r\n2) two\n* one\n-\n--three\n1.5 litres").unwrap();
    assert_eq!(draft.objective, "Ship it");
    assert_eq!(draft.todos, ["one", "two", "--three", "1.5 litres"]);
    let many: String = (0..31).map(|number| format!("do {number}\n")).collect();
    let refusal = |objective: &str, todos: &str| Draft::parse(objective, todos).unwrap_err().key;
    assert_eq!(refusal(" ", "a"), "goal-no-objective");
    assert_eq!(refusal("a", "\n"), "goal-no-todo");
    assert_eq!(refusal("a", &many), "goal-too-many-todos");
    assert_eq!(refusal(&"潮".repeat(1_001), "a"), "goal-too-long");
}
