//! Following the real DSH's tasks, whichever side starts, stops or dies.

use std::fs;
use std::net::TcpListener;
use std::time::SystemTime;

use serde_json::json;
use tidepool::activity::{Change, Doing, Event, Need, Signal, TaskId};
use tidepool::dsh::FailureKind;

use crate::support::dsh::{Dsh, Headless};
use crate::support::provider::{Answer, Gate, Provider, tool_results, user_text};
use crate::support::stage::Stage;
use crate::support::watcher::Watcher;
use crate::support::{Home, files_under, wait_for};

/// An agent that does what the tag in its prompt says. One that is slow ends its answer when the gate opens.
pub fn agent(gate: &Gate) -> Provider {
    let gate = gate.clone();
    Provider::start(move |request| {
        let text = user_text(request);
        let calls = |tag| text.contains(tag) && tool_results(request) == 0;
        if calls("#approve") {
            let mut arguments =
                json!({"command": "echo hello", "description": "Say hello", "justification": "Why not"});
            arguments["sandbox_permissions"] = "danger-full-access".into();
            Answer::tool("bash", arguments)
        } else if calls("#ask") {
            Answer::tool("ask_user_question", json!({"questions": [{"id": "q", "question": "Which shell?"}]}))
        } else if calls("#delegate") {
            Answer::tool("subagent", json!({"description": "Count crabs", "prompt": "#slow count them"}))
        } else if calls("#goal") {
            Answer::tool("create_goal", json!({"objective": "Count crabs", "max_goal_rounds": 2}))
        } else if text.contains("#slow") {
            Answer::text("One moment.").until(&gate)
        } else if text.contains("#fail") {
            Answer::status(401, "no")
        } else {
            Answer::text("Done.")
        }
    })
}

pub fn wait_for_requests(provider: &Provider, count: usize) {
    wait_for("requests at the provider", || (provider.requests().len() >= count).then_some(()));
}

#[track_caller]
fn steps_of_ended_task(watcher: &mut Watcher) -> u64 {
    match watcher.next_change() {
        Change::TaskEnded { progress, .. } => progress.steps,
        other => panic!("{other:?}"),
    }
}

#[test]
fn either_side_may_start_first_die_and_restart() {
    let (home, provider) = (Home::connected(), agent(&Gate::default()));
    let mut first = Watcher::start(&home);
    let dsh = Dsh::start(&home, &provider);
    let session = dsh.create_session();
    dsh.prompt(&session, "#slow 数螃蟹");
    first.expect(&["connected", "started"]);
    let status = first.tracker.status();
    drop(first);

    let mut second = Watcher::start(&home);
    second.expect(&["connected"]);
    let Change::TaskStarted { session: id, prompt, already_running: true, .. } = second.next_change() else { panic!() };
    assert_eq!((id, prompt.as_str()), (session, "#slow 数螃蟹"));
    assert_eq!(second.tracker.status(), status);
    assert_eq!(status.headline.unwrap().project, "reef");

    dsh.kill();
    second.expect(&["lost", "disconnected"]);
    let dsh = Dsh::start(&home, &provider);
    dsh.prompt(&dsh.create_session(), "#slow again");
    second.expect(&["connected", "started"]);
    dsh.stop();
    second.expect(&["lost", "disconnected"]);
    wait_for("both discovery files to go", || files_under(&home.run_folder()).is_empty().then_some(()));
}

#[test]
fn two_dshs_are_followed_apart() {
    let gate = Gate::default();
    let (home, provider) = (Home::connected(), agent(&gate));
    let (one, two) = Dsh::start_two(&home, &provider);
    let mut watcher = Watcher::start(&home);
    watcher.expect(&["connected", "connected"]);
    one.prompt(&one.create_session(), "#slow one");
    two.prompt(&two.create_session(), "#slow two");
    watcher.expect(&["started", "started"]);
    one.kill();
    watcher.expect(&["lost", "disconnected"]);
    assert!(watcher.block_on(watcher.link.models()).is_ok());
    gate.open();
    watcher.expect(&["completed"]);
}

#[test]
fn approvals_questions_cancels_and_failures_are_told_apart() {
    let (home, provider) = (Home::connected(), agent(&Gate::default()));
    let dsh = Dsh::start(&home, &provider);
    let mut watcher = Watcher::start(&home);

    let session = dsh.create_session();
    dsh.prompt(&session, "#approve it");
    watcher.expect(&["connected", "started"]);
    let need = Need::Approval { tool: "bash".into() };
    assert_eq!(
        watcher.next_change(),
        Change::NeedsUser { task: Some(TaskId(1)), session, project: "reef".into(), need }
    );
    dsh.answer(json!("rejected"));
    watcher.expect(&["resumed", "completed"]);

    dsh.prompt(&dsh.create_session(), "#ask me");
    watcher.expect(&["started", "needs user"]);
    assert_eq!(watcher.doing(), Some(Doing::Question));
    dsh.answer(json!({"answers": [{"id": "q", "selected": [], "custom": "Conch"}]}));
    watcher.expect(&["resumed", "completed"]);
    assert!(provider.requests().last().unwrap().to_string().contains("Conch"), "the answer reaches the model");

    let session = dsh.create_session();
    dsh.prompt(&session, "#ask me");
    watcher.expect(&["started", "needs user"]);
    dsh.cancel(&session);
    watcher.expect(&["resumed", "cancelled"]);

    dsh.prompt(&dsh.create_session(), "#fail");
    watcher.expect(&["started", "failed"]);
}

#[test]
fn steers_and_goal_rounds_carry_a_task_on() {
    let gate = Gate::default();
    let (home, provider) = (Home::connected(), agent(&gate));
    let dsh = Dsh::start(&home, &provider);
    let mut watcher = Watcher::start(&home);
    watcher.expect(&["connected"]);

    let session = dsh.create_session();
    dsh.prompt(&session, "#slow first");
    wait_for_requests(&provider, 1);
    dsh.prompt(&session, "second");
    dsh.steer(&session, "go left");
    gate.open();
    watcher.expect(&["started"]);
    assert_eq!(steps_of_ended_task(&mut watcher), 2);
    assert!(matches!(watcher.next_change(), Change::TaskStarted { prompt, .. } if prompt == "second"));
    watcher.expect(&["completed"]);

    dsh.prompt(&dsh.create_session(), "#goal count");
    watcher.expect(&["started"]);
    assert_eq!(steps_of_ended_task(&mut watcher), 4, "two steps to set the goal, and two rounds");
}

#[test]
fn a_subagent_carries_its_task_on_past_the_next_prompt() {
    let gate = Gate::default();
    let (home, provider) = (Home::connected(), agent(&gate));
    let dsh = Dsh::start(&home, &provider);
    let mut watcher = Watcher::start(&home);
    watcher.expect(&["connected"]);

    let session = dsh.create_session();
    dsh.prompt(&session, "#delegate it");
    dsh.prompt(&session, "How is it going?");
    watcher.expect(&["started", "started"]);
    assert_eq!(steps_of_ended_task(&mut watcher), 1);
    assert_eq!(watcher.tracker.status().working, 1);
    let mut late = Watcher::start(&home);
    late.expect(&["connected"]);
    let running = late.next_change();
    assert!(matches!(&running, Change::TaskStarted { prompt, .. } if prompt == "#delegate it"), "{running:?}");
    gate.open();
    for watcher in [&mut watcher, &mut late] {
        assert_eq!(steps_of_ended_task(watcher), 4, "two steps to delegate, the subagent's, and the one it wakes");
    }
}

#[test]
fn a_headless_run_is_followed_and_still_exits() {
    let gate = Gate::default();
    let (home, provider) = (Home::connected(), agent(&gate));
    let mut watcher = Watcher::start(&home);
    let run = Headless::start(&home, &provider, "#slow count");
    assert!(matches!(watcher.next_change(), Change::Connected { headless: true, .. }));
    watcher.expect(&["started"]);
    gate.open();
    assert!(run.succeeds());
    watcher.expect(&["completed", "disconnected"]);
}

#[test]
fn stale_and_garbage_files_are_passed_over() {
    let home = Home::new();
    let run = home.run_folder();
    fs::create_dir_all(run.join("folder.json")).unwrap();
    fs::write(run.join("empty.json"), "").unwrap();
    fs::write(run.join("noise.json"), [0xff; 10_000]).unwrap();
    let announce = |name: &str, port: u16| {
        fs::write(run.join(name), json!({"pid": u32::MAX, "port": port, "token": "old"}).to_string()).unwrap();
    };
    announce("dead.json", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port());
    let stranger = Provider::start(|_| Answer::hang());
    announce("reused.json", reqwest::Url::parse(&stranger.url()).unwrap().port().unwrap());

    let mut watcher = Watcher::start(&home);
    assert_eq!(watcher.block_on(watcher.link.models()).unwrap_err().kind, FailureKind::NoDsh);
    assert_eq!(files_under(&run), [run.join("empty.json"), run.join("noise.json")]);

    fs::remove_dir_all(home.path()).unwrap();
    let _stage = Stage::start(&home, "web", &[]);
    watcher.expect(&["connected"]);
}

#[test]
fn a_relay_with_another_protocol_is_left_alone() {
    let home = Home::connected();
    let relay = tiny_http::Server::http("127.0.0.1:0").unwrap();
    let port = relay.server_addr().to_ip().unwrap().port();
    fs::create_dir_all(home.run_folder()).unwrap();
    fs::write(home.run_folder().join("new.json"), json!({"pid": 7, "port": port, "token": "t"}).to_string()).unwrap();
    std::thread::spawn(move || {
        for request in relay.incoming_requests().take(2) {
            let hello = json!({"protocol": 99, "instance": "new"});
            let body = if request.url() == "/events" { format!("data: {hello}\n\n") } else { hello.to_string() };
            request.respond(tiny_http::Response::from_string(body)).unwrap();
        }
    });
    let watcher = Watcher::start(&home);
    assert_eq!(watcher.block_on(watcher.link.models()).unwrap_err().kind, FailureKind::NoDsh);
    let doctor = home.run(&["doctor"]);
    assert!(doctor.code == Some(1) && doctor.stdout.contains("speaks protocol 99"), "{doctor:?}");
}

#[test]
#[ignore = "a measurement: run it with --ignored --nocapture"]
fn latency_from_an_event_in_dsh_to_the_receiver() {
    const TURNS: usize = 200;
    let (home, provider) = (Home::connected(), agent(&Gate::default()));
    let dsh = Dsh::start(&home, &provider);
    let mut watcher = Watcher::start(&home);
    watcher.expect(&["connected"]);
    let session = dsh.create_session();
    let mut delays_ms = Vec::new();
    for _ in 0..TURNS {
        std::thread::scope(|scope| {
            scope.spawn(|| dsh.prompt(&session, "Hello"));
            while let Event::Reported { report, .. } = watcher.next_event() {
                // DSH's stamps are whole milliseconds, which adds up to one.
                delays_ms.push(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64() * 1e3 - report.at_ms as f64);
                if matches!(report.signal, Signal::TurnEnded(_)) {
                    break;
                }
            }
        });
    }
    assert_eq!(delays_ms.len(), TURNS * 4, "a turn has a start, a prompt, a reply and an end");
    delays_ms.sort_by(f64::total_cmp);
    let [median, p99, worst] = [50, 99, 100].map(|percent| delays_ms[(delays_ms.len() - 1) * percent / 100]);
    println!("{} events: median {median:.1} ms, p99 {p99:.1} ms, worst {worst:.1} ms", delays_ms.len());
}

#[test]
fn the_address_of_dshs_page_is_known_only_while_it_runs() {
    let home = Home::connected();
    let page = || crate::support::block_on(async { tidepool::dsh::Link::start(home.path()).0.page().await });
    assert_eq!(page(), None);
    let dsh = Dsh::start_without_key(&home);
    assert_eq!(page(), Some(format!("http://{}/", dsh.address)));
}
