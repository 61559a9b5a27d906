//! Two DSHs, 50 sessions at once, and 100,000 events.

use std::collections::BTreeSet;
use std::fs;
use std::sync::{Arc, Mutex};

use serde_json::json;
use tidepool::activity::{Event, Report, Signal};

use crate::link::wait_for_requests;
use crate::serve::Serve;
use crate::support::Home;
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider};
use crate::support::watcher::Watcher;

const SESSIONS: usize = 50;
/// Each makes 25,000 events, which a slow reader may leave unread. All of them together are over that limit.
const WAVES: usize = 4;

#[test]
fn no_task_is_missed_or_settled_twice_and_a_hung_watcher_is_let_go() {
    let current = Arc::<Mutex<Gate>>::default();
    let held = current.clone();
    let provider = Provider::start(move |_| Answer::text("Done.").until(&held.lock().unwrap()));
    let home = Home::new();
    fs::write(home.path().join("chatter.mjs"), include_str!("chatter.mjs")).unwrap();
    fs::write(home.patch_file(), "- insert:\n    - {id: chatter, name: ./chatter.mjs}\n").unwrap();
    tidepool::dsh::install::connect(&home.path()).unwrap();
    let dshs = <[Dsh; 2]>::from(Dsh::start_two(&home, &provider));
    let (mut watcher, serve, hung) = (Watcher::start(&home), Serve::start(&home), Serve::start(&home));
    watcher.expect(&["connected", "connected"]);
    for serve in [&serve, &serve, &hung, &hung] {
        serve.until("connected");
    }
    hung.signal("STOP");

    let sessions: Vec<_> =
        dshs.iter().cycle().take(SESSIONS).map(|dsh| (dsh, dsh.create_session_with("minimal"))).collect();
    let mut todos = 0;
    for wave in 1..=WAVES {
        let gate = Gate::default();
        *current.lock().unwrap() = gate.clone();
        sessions.iter().for_each(|(dsh, session)| dsh.prompt(session, "thanks"));
        wait_for_requests(&provider, wave * SESSIONS);
        gate.open();

        let mut turns = 0;
        while turns < SESSIONS {
            let Event::Reported { report: Report { signal, .. }, .. } = watcher.next_event() else { panic!("dropped") };
            todos += usize::from(matches!(signal, Signal::Todo(_)));
            turns += usize::from(matches!(signal, Signal::TurnEnded(_)));
        }
        let lines: Vec<_> = (0..2 * SESSIONS).map(|_| serve.until_any(&["task_started", "task_ended"])).collect();
        for (_, session) in &sessions {
            let its: Vec<_> = lines.iter().filter(|line| line["session"] == *session).collect();
            let [started, ended] = its[..] else { panic!("{its:?}") };
            let told = json!([started["type"], ended["outcome"], ended["task"]]);
            assert_eq!(told, json!(["task_started", "completed", started["task"]]));
        }
    }
    assert_eq!(todos, 100_000);

    // Both have dropped it. It ends once each task that it had heard of, and attaches again.
    hung.signal("CONT");
    let (mut open, mut attached) = (BTreeSet::new(), 0);
    while attached < 2 {
        let line = hung.until_any(&["task_started", "task_ended", "connected"]);
        match line["task"].as_u64() {
            Some(task) if line["type"] == "task_started" => assert!(open.insert(task), "{line}"),
            Some(task) => assert!(open.remove(&task), "{line}"),
            None => attached += 1,
        }
    }
    assert_eq!(open, BTreeSet::new());
    let (dsh, last) = &sessions[0];
    dsh.prompt(last, "thanks");
    for serve in [&serve, &hung] {
        assert_eq!(serve.until_any(&["task_started", "task_ended"])["session"], *last);
    }
}
