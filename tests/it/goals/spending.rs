//! What could get past a goal's token cap, or past Stop.

use serde_json::json;
use tidepool::activity::{Change, Outcome};
use tidepool::desk::goal::Stop;
use tidepool::hub::GoalAct;

use super::controller::{self, Controller};
use super::set_caps;
use crate::link::{agent, wait_for_requests};
use crate::steering::win;
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider, tool_results, user_text};
use crate::support::watcher::Watcher;
use crate::support::{Home, wait_for};

#[test]
fn the_token_cap_stops_a_background_subagent_whose_provider_reports_no_usage() {
    let round_is_over = Gate::default();
    let gate = round_is_over.clone();
    let provider = Provider::start(move |request| {
        let answer = match tool_results(request) {
            calls if user_text(request).contains("#child") => {
                Answer::tool("glob", json!({"pattern": format!("{calls}.txt")})).until(&gate)
            }
            0 => Answer::tool("subagent", json!({"description": "Look for ever", "prompt": "#child"})),
            _ => Answer::text("It is looking."),
        };
        answer.unmetered()
    });
    let home = controller::home();
    let mut hub = Controller::start(&home);
    hub.install();
    let dsh = Dsh::start(&home, &provider);
    let session = dsh.create_session();
    hub.expect(&["connected"]);

    // A request is about 10,000 tokens.
    set_caps(&home, "tokens = 60000");
    hub.create(&session, "Look", "Look everywhere").unwrap();
    hub.until(|now| now.goal().goal.continuation.last_round() == 1 && !now.goal().goal.continuation.in_round());
    round_is_over.open();
    assert_eq!(hub.stop(), (Stop::Tokens(60_000), 1));
    hub.expect(&["task_started", "cancelled"]);

    assert_eq!(hub.errand(GoalAct::AddTodo("Look again".into())), None);

    // The next turn is told of the subagent's end, which has woken none of its own.
    dsh.prompt(&session, "#person here");
    hub.expect(&["task_started", "completed"]);
    let told = |text: &String| text.contains("was stopped before it finished");
    let told: Vec<_> = provider.requests().iter().map(user_text).filter(told).collect();
    assert!(told.iter().all(|text| text.contains("#person")), "{told:?}");
}

#[test]
fn stop_ends_a_sessions_subagents_and_wakes_no_turn() {
    let (home, provider) = (Home::connected(), agent(&Gate::default()));
    let running = Dsh::start(&home, &provider);
    let mut watcher = Watcher::start(&home);
    let (dsh, _news) = win(&mut watcher);
    let [other, idle, busy] = ["#delegate", "#delegate", "#delegate #slow"].map(|prompt| {
        let (session, asked) = (running.create_session(), provider.requests().len());
        running.prompt(&session, prompt);
        wait_for_requests(&provider, asked + 3);
        watcher.expect(&["started"]);
        session
    });
    running.prompt(&busy, "Next");
    let transcript = |watcher: &Watcher, session: &str| watcher.block_on(dsh.transcript(session)).unwrap();
    wait_for("the turn to end", || transcript(&watcher, &idle).turns[0].end.clone());

    for (session, abandoned) in [(&idle, 1), (&busy, 3)] {
        watcher.block_on(dsh.cancel(session)).unwrap();
        let ended = watcher.next_change();
        assert!(
            matches!(&ended, Change::TaskEnded { session: its, outcome: Outcome::Cancelled, .. } if its == session)
        );
        wait_for("the calls to end at the provider", || (provider.abandoned() == abandoned).then_some(()));
    }
    running.prompt(&idle, "Again");
    watcher.expect(&["started", "completed"]);
    let prompts = |session| transcript(&watcher, session).turns.iter().map(|turn| turn.prompts.concat()).collect();
    let prompts: [Vec<String>; 2] = [prompts(&idle), prompts(&busy)];
    assert_eq!(prompts, [&["#delegate", "Again"][..], &["#delegate #slow"]]);
    assert_eq!(transcript(&watcher, &busy).queued, ["Next"]);
    assert!(watcher.tracker.is_busy(&other) && provider.abandoned() == 3);
}
