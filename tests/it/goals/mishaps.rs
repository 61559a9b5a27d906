//! What comes between a goal and its rounds.

use std::fs;

use serde_json::json;
use tidepool::desk::goal::{Decision, Stop};
use tidepool::hub::{GoalAct, GoalOrder};

use super::controller::{self, Controller};
use super::{loopx, model, open_gate, set_caps};
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider, user_text};
use crate::support::{Home, wait_for};

fn sql(home: &Home, statement: &str) {
    rusqlite::Connection::open(home.data().join("tidepool.db")).unwrap().execute_batch(statement).unwrap();
}

#[test]
fn a_queued_message_outlives_the_cap_and_no_mishap_sends_a_round() {
    let (first, second, home) = (Gate::default(), Gate::default(), controller::home());
    let gates = (first.clone(), second.clone());
    // The first round makes one call, and then takes until the second gate opens.
    let provider = Provider::start(move |request| match user_text(request) {
        text if text.contains("#hang") && !text.contains("round 2 of") => Answer::hang(),
        text if text.contains("#person") => Answer::text("Done."),
        _ if request.to_string().contains("Pass the cap") => Answer::text("Done.").until(&gates.1),
        _ => Answer::tool("bash", json!({"command": "true", "description": "Pass the cap"})).until(&gates.0),
    });
    let is_asked = |words: &str| provider.requests().iter().any(|request| request.to_string().contains(words));
    let wait_to_be_asked = |words: &str| wait_for(words, || is_asked(words).then_some(()));
    let mut hub = Controller::start(&home);
    hub.install();
    let dsh = Dsh::start(&home, &provider);
    let session = dsh.create_session();
    hub.expect(&["connected"]);

    set_caps(&home, "tokens = 100");
    hub.create(&session, "Tidy", "Sweep").unwrap();
    wait_to_be_asked("This is round 1");
    dsh.prompt(&session, "#person here");
    first.open();
    hub.until(|now| now.goal().goal.continuation.stop().is_some());
    assert_eq!(hub.errand(GoalAct::AddTodo("Mop".into())), None);
    second.open();
    wait_to_be_asked("#person");
    assert_eq!((hub.stop(), provider.abandoned()), ((Stop::Tokens(100), 1), 0));

    // A round that cannot be stored.
    set_caps(&home, "rounds = 2");
    let full = "BEGIN SELECT RAISE(ABORT, 'full'); END";
    sql(
        &home,
        &format!("CREATE TRIGGER full BEFORE UPDATE ON goals WHEN new.state ->> '$.continuation.in_round' {full}"),
    );
    hub.resume();
    assert!(matches!(hub.stop(), (Stop::Error(_), 1)));
    sql(&home, "DROP TRIGGER full");

    // DSH dies while a resumed goal waits for a person's turn.
    hub.activity.clear();
    dsh.prompt(&session, "#hang");
    wait_to_be_asked("#hang");
    hub.until(|now| now.activity.last().is_some_and(|last| last == "task_started"));
    hub.resume();
    dsh.kill();
    assert_eq!(hub.stop(), (Stop::Interrupted, 1));

    // A database from before the first round.
    drop(hub);
    sql(&home, "UPDATE goals SET state = json_set(state, '$.continuation.last_round', 0, '$.continuation.rounds', 0)");
    let mut hub = Controller::start(&home);
    let _dsh = Dsh::start(&home, &provider);
    hub.expect(&["connected"]);
    hub.resume();
    assert_eq!((hub.stop(), model::rounds(&provider)), ((Stop::Rounds(2), 2), vec![1, 2]));

    let add = format!("todo add --goal-id {} --role user --task-class user_gate", hub.goal().goal.binding.goal);
    loopx(&home, &add, &["--blocks-agent", "dsh", "--text", &format!("{}and delete it all?", "Look ".repeat(110))]);
    hub.act(GoalAct::Refresh);
    hub.until(|now| now.goal().goal.needs_user());
    assert_eq!(hub.errand(GoalAct::Answer(open_gate(&hub), Decision::Approve)).unwrap(), "goal-gate-cut");
    assert_eq!(hub.errand(GoalAct::Answer(open_gate(&hub), Decision::Reject)), None);
}

#[test]
fn a_project_whose_state_is_outside_it_is_shown_and_never_run() {
    let (home, provider) = (controller::home(), model::start(&Gate::default()));
    let mut hub = Controller::start(&home);
    hub.install();
    let dsh = Dsh::start(&home, &provider);
    let (session, other) = (dsh.create_session(), dsh.create_session());
    hub.expect(&["connected"]);

    let shared = home.account().join(".loopx");
    let bootstrap = ["bootstrap", "--project", ".", "--goal-id", "reef", "--objective", "Theirs"];
    loopx(&home, "--runtime-root", &[&[shared.to_str().unwrap()][..], &bootstrap[..]].concat());
    loopx(&home, "register-agent --goal-id reef --agent-id dsh --execute", &[]);
    loopx(
        &home,
        "todo add --goal-id reef --role agent --claimed-by dsh --task-class advancement_task --action-kind implement --text Sweep",
        &[],
    );
    let bind = "bind-agent-thread --goal-id reef --agent-id dsh --host-surface deepseek-harness-native --execute";
    loopx(&home, bind, &["--thread-id", &session]);
    hub.order(GoalOrder::Discover);
    hub.until(|now| {
        now.view.goals.last().is_some_and(|view| view.fault.is_some() || view.goal.plan.current().is_some())
    });

    hub.act(GoalAct::Resume);
    assert_eq!((&*hub.problem(), hub.stop()), ("loopx-state-outside", (Stop::Outside, 0)));
    assert_eq!(hub.errand(GoalAct::AddTodo("Written elsewhere".into())).unwrap(), "loopx-failed");
    assert_eq!(hub.create(&other, "Ours", "Mop").unwrap_err().key, "loopx-state-outside");
    assert!(provider.requests().is_empty());

    fs::rename(home.project().join(".loopx"), home.project().join(".loopx-old")).unwrap();
    hub.create(&other, "Ours", "Mop").unwrap();
    assert_eq!(hub.stop(), (Stop::Finished, 1));
}
