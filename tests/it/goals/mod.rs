//! Goals, against the real DSH and the real LoopX.
#![cfg(unix)]

mod controller;
mod mishaps;
mod model;
mod setup;
mod spending;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tidepool::desk::goal::{Binding, Decision, Entry, Kind, Stop};
use tidepool::hub::{GoalAct, GoalOrder};

use self::controller::Controller;
use crate::support::dsh::Dsh;
use crate::support::provider::{Gate, user_text};
use crate::support::{Home, Ran, wait_for};

fn git(folder: &Path, args: &[&str]) -> String {
    Ran::from(Command::new("git").args(args).current_dir(folder).output().unwrap()).ok()
}

/// LoopX as the user would run it in a terminal in the project.
#[track_caller]
fn loopx(home: &Home, words: &str, more: &[&str]) -> Value {
    let mut command = Command::new(home.data().join("loopx/bin/loopx"));
    command.args(["--format", "json"]).args(words.split(' ')).args(more).current_dir(home.project());
    // Its Node server leaves at once.
    command.env("HOME", home.account()).env("TMPDIR", home.account()).env("LOOPX_EFFECT_RUNTIME_IDLE_MS", "1000");
    serde_json::from_str(&Ran::from(command.output().unwrap()).ok()).unwrap()
}

fn set_caps(home: &Home, caps: &str) {
    fs::write(home.data().join("settings.toml"), format!("[goals]\n{caps}\n")).unwrap();
}

fn open_gate(hub: &Controller) -> String {
    hub.goal().goal.plan.gate().expect("a gate").id.clone()
}

#[test]
fn a_goal_runs_through_its_gate_to_its_end_as_one_task() {
    let (home, provider) = (controller::home(), model::start(&Gate::default()));
    git(&home.project(), &["init", "-q"]);
    let mut hub = Controller::start(&home);
    hub.install();
    let dsh = Dsh::start(&home, &provider);
    let session = dsh.create_session();
    hub.expect(&["connected"]);

    let (objective, first) = ("--help $(touch pwned) 整理珊瑚", "--role=user; `touch pwned`");
    hub.create(&session, objective, &format!("{first}\n#ask about kelp")).unwrap();
    assert_eq!(hub.stop(), (Stop::Gate, 2));
    hub.expect(&["task_started", "gate"]);
    let plan = hub.goal().goal.plan.clone();
    assert_eq!((plan.progress(), plan.quota.spent, plan.quota.allowed), ((1, 2), 1, 1_440));
    assert_eq!((&*plan.todos[0].title, &*plan.todos[0].evidence), (first, "Checked by a test"));
    assert_eq!(plan.gate().unwrap().title, "May I delete the kelp?");
    assert_eq!(hub.create(&session, "Another", "x").unwrap_err().key, "goal-session-taken");

    assert_eq!(hub.errand(GoalAct::Answer(open_gate(&hub), Decision::Approve)), None);
    hub.until(|now| now.goal().goal.continuation.last_round() == 3);
    assert_eq!(hub.stop(), (Stop::Finished, 3));
    hub.expect(&["resumed", "completed"]);
    let goal = hub.goal().goal.clone();
    assert_eq!((model::rounds(&provider), goal.continuation.spent()), (vec![1, 2, 3], (3, 6 * 147)));
    assert_eq!(
        goal.history().iter().filter(|(_, entry)| matches!(entry, Entry::Recorded(run) if run.is_progress)).count(),
        2
    );
    let told = user_text(&provider.requests()[0]);
    assert!(told.contains(objective) && provider.requests()[0].to_string().contains("loopx-pr-review"), "{told}");
    assert_eq!(git(&home.project(), &["status", "--porcelain"]), "");

    // LoopX would run the command of a gate like this one.
    let name = &goal.binding.goal;
    let gate = format!("todo add --goal-id {name} --role user --task-class user_gate --blocks-agent dsh --text");
    loopx(&home, &gate, &["Plain?"]);
    let armed = loopx(&home, &gate, &["Armed?", "--validation-command", "touch pwned"])["todo_id"].clone();
    assert_eq!(hub.errand(GoalAct::AddTodo("One more".into())), None);
    hub.until(|now| now.goal().goal.plan.open(Kind::Gate).count() == 2);
    let answer = GoalAct::Answer(armed.as_str().unwrap().into(), Decision::Approve);
    assert_eq!(hub.errand(answer).unwrap(), "goal-gate-has-command");
    let plain = hub.goal().goal.plan.open(Kind::Gate).find(|gate| !gate.carries_command).unwrap().id.clone();
    assert_eq!(hub.errand(GoalAct::Answer(plain.clone(), Decision::Reject)), None);
    assert_eq!(hub.stop(), (Stop::Rejected, 3));
    assert_eq!(hub.goal().goal.plan.todo(&plain).unwrap().decision, Some(Decision::Reject));
    assert!(!home.project().join("pwned").exists());

    // The registry, which the agent can write, names where LoopX keeps its state.
    let (registry, outside) = (home.project().join(".loopx/registry.json"), home.account().join("outside"));
    let runtime = home.project().join(".loopx/runtime");
    fs::rename(&runtime, &outside).unwrap();
    let honest = fs::read_to_string(&registry).unwrap();
    fs::write(&registry, honest.replace(runtime.to_str().unwrap(), outside.to_str().unwrap())).unwrap();
    assert_eq!(hub.errand(GoalAct::AddTodo("Written elsewhere".into())).unwrap(), "loopx-failed");
    assert_eq!(model::rounds(&provider).len(), 3);
}

#[test]
fn a_goal_stops_at_every_cap_and_survives_kills_with_no_round_twice() {
    let slow = Gate::default();
    let (home, provider) = (controller::home(), model::start(&slow));
    let mut hub = Controller::start(&home);
    hub.install();
    let dsh = Dsh::start(&home, &provider);
    let session = dsh.create_session();
    hub.expect(&["connected"]);
    let wait_for_round = |round| wait_for("a round", || model::rounds(&provider).contains(&round).then_some(()));

    hub.create(&session, "Wait", "#slow work").unwrap();
    wait_for_round(1);
    drop(hub);
    let mut hub = Controller::start(&home);
    assert_eq!(hub.stop(), (Stop::Interrupted, 1));
    hub.expect(&["connected", "task_started"]);
    dsh.cancel(&session);
    hub.expect(&["cancelled"]);
    hub.resume();
    wait_for_round(2);
    dsh.kill();
    assert_eq!(hub.stop(), (Stop::Interrupted, 2));
    hub.expect(&["task_started", "lost", "disconnected"]);
    let dsh = Dsh::start(&home, &provider);
    hub.expect(&["connected"]);

    // A person's message goes before the next round.
    hub.resume();
    wait_for_round(3);
    dsh.prompt(&session, "#person here");
    assert_eq!(hub.errand(GoalAct::HandOff(None)).unwrap(), "goal-round-running");
    set_caps(&home, "rounds = 4");
    slow.open();
    assert_eq!(hub.stop(), (Stop::Rounds(4), 4));
    hub.expect(&["task_started", "task_started", "completed", "failed"]);
    let fourth = provider.requests().iter().map(user_text).find(|text| text.contains("This is round 4")).unwrap();
    assert!(fourth.contains("#person"));

    let Binding { goal, .. } = hub.goal().goal.binding.clone();
    let todo = hub.goal().goal.plan.todos[0].id.clone();
    let is_leased =
        || loopx(&home, &format!("task-lease inspect --goal-id {goal} --todo-id {todo}"), &[])["active"] == true;
    assert!(is_leased());
    assert_eq!(hub.errand(GoalAct::HandOff(None)), None);
    let heir = hub.goal().goal.binding.session.clone();
    let bound = |session: &str| {
        loopx(&home, "resolve-agent-thread --host-surface deepseek-harness-native --thread-id", &[session])["status"]
            .clone()
    };
    assert_eq!((hub.stop().0, is_leased()), (Stop::HandedOff, false));
    assert_eq!([bound(&session), bound(&heir)], ["missing", "bound"]);

    set_caps(&home, "rounds = 4\nrounds_without_progress = 2");
    hub.errand(GoalAct::AddTodo("[P0] #idle first".into()));
    hub.resume();
    assert_eq!(hub.stop(), (Stop::NoProgress(2), 6));
    set_caps(&home, "tokens = 400");
    hub.resume();
    assert_eq!(hub.stop(), (Stop::Tokens(400), 7));
    assert_eq!(model::rounds(&provider), [1, 2, 3, 4, 5, 6, 7]);

    hub.act(GoalAct::Pause);
    hub.until(|now| now.goal().goal.plan.is_paused);
    hub.errand(GoalAct::Unbind);
    wait_for("LoopX to unbind it", || (bound(&heir) == "missing").then_some(()));

    // One made in a terminal, with a quota of one slot that is spent by its first round.
    loopx(
        &home,
        "bootstrap --project . --goal-id reef --adapter-kind read_only_project_map_v0 --adapter-status connected-read-only --objective",
        &["Theirs"],
    );
    loopx(&home, "register-agent --goal-id reef --agent-id dsh --execute", &[]);
    for text in ["[P0] Sweep", "#fail to mop"] {
        let add = "todo add --goal-id reef --role agent --claimed-by dsh --task-class advancement_task --action-kind implement --text";
        loopx(&home, add, &[text]);
    }
    let quota = |compute| {
        loopx(&home, "configure-goal --goal-id reef --quota-window-hours 1 --execute --quota-compute", &[compute])
    };
    quota("0.02");
    let bind =
        "bind-agent-thread --goal-id reef --agent-id dsh --host-surface deepseek-harness-native --execute --thread-id";
    loopx(&home, bind, &[&session]);
    hub.order(GoalOrder::Discover);
    hub.until(|now| now.view.goals.last().is_some_and(|goal| goal.goal.plan.progress() == (0, 2)));
    assert_eq!((hub.stop(), &*hub.goal().goal.objective), ((Stop::Outside, 0), "Theirs"));
    set_caps(&home, "");
    hub.resume();
    assert_eq!(hub.stop(), (Stop::Throttled, 1));
    quota("1");
    hub.resume();
    assert_eq!(hub.stop(), (Stop::TurnFailed, 2));
    set_caps(&home, "tokens = 1000");
    hub.resume();
    assert_eq!(hub.stop(), (Stop::Tokens(1_000), 3));
}
