//! Work states and the agent's tokens.

use std::sync::mpsc::channel;

use serde_json::{Value, json};
use tidepool::activity::{Change, Doing};
use tidepool::hub::{Command, Hub, PetOrder, PetUpdate, Update};
use tidepool::pet::{Work, WorkState};

use crate::link::wait_for_requests;
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider, tool_results, user_text};
use crate::support::window::Window;
use crate::support::{Home, PATIENCE};

fn planner(gate: &Gate) -> Provider {
    let gate = gate.clone();
    let todo = |content: &str, status: &str| json!({"content": content, "status": status});
    Provider::start(move |request| {
        let text = user_text(request);
        let tag = ["#plan", "#endless", "#finish"].into_iter().find(|tag| text.contains(tag));
        match (tag, tool_results(request)) {
            (Some("#plan"), 0) => {
                let todos = [todo("Look", "completed"), todo("Rest", "pending"), todo("Count\ncrabs", "in_progress")];
                Answer::tool("todo_write", json!({"todos": todos}))
            }
            (Some("#plan"), _) => Answer::text("Counted.").until(&gate),
            (Some("#endless" | "#finish"), 0) => {
                Answer::tool("create_goal", json!({"objective": "Count crabs", "max_goal_rounds": 1}))
            }
            (Some("#finish"), 1) if text.contains("<goal_round>") => {
                let goal = json!({"goal_id": goal_id(request), "revision": 1, "action": "complete"});
                Answer::tool("update_goal", goal)
            }
            (Some(_), _) => Answer::text("Done."),
            (None, _) => Answer::hang(),
        }
    })
}

/// From the result of `create_goal`.
fn goal_id(request: &Value) -> String {
    let messages = request["messages"].to_string();
    let start = messages.find("\"goal-").expect("a goal's id") + 1;
    messages[start..].chars().take_while(|c| c.is_ascii_alphanumeric() || *c == '-').collect()
}

#[track_caller]
fn shown(window: &mut Window, session: &str, state: WorkState) -> Work {
    window.hear(|update| match update {
        PetUpdate::Work(Some(work)) if work.session == session && work.state == state => Some(work),
        PetUpdate::Work(Some(work)) if work.session == session && matches!(work.doing, Doing::Ended(_)) => {
            panic!("{work:?}, while waiting for {state:?}")
        }
        _ => None,
    })
}

#[test]
fn work_shows_its_todo_to_a_late_window_and_ends_as_the_task_does() {
    let gate = Gate::default();
    let (home, provider) = (Home::connected(), planner(&gate));
    let dsh = Dsh::start(&home, &provider);
    let session = dsh.create_session();
    dsh.prompt(&session, "#plan it");
    wait_for_requests(&provider, 2);

    let mut window = Window::attached(&home);
    let work = shown(&mut window, &session, WorkState::Thinking);
    assert_eq!((work.todo.as_deref(), work.project.as_str()), (Some("Count crabs"), "reef"));
    gate.open();
    assert_eq!(shown(&mut window, &session, WorkState::Success).todo, None);

    let session = dsh.create_session();
    dsh.prompt(&session, "Think for ever");
    shown(&mut window, &session, WorkState::Thinking);
    dsh.cancel(&session);
    window
        .hear(|update| matches!(update, PetUpdate::Work(Some(work)) if work.state == WorkState::Success).then_some(()));

    let session = dsh.create_session();
    dsh.prompt(&session, "#endless");
    shown(&mut window, &session, WorkState::Error);
}

#[test]
fn a_completed_goal_succeeds_and_its_tokens_are_counted_once_by_two_processes() {
    let (home, provider) = (Home::connected(), planner(&Gate::default()));
    let dsh = Dsh::start(&home, &provider);
    let mut window = Window::attached(&home);
    let (sender, updates) = channel();
    let stand_in = Hub::start(home.path(), move |update| drop(sender.send(update))).unwrap();
    stand_in.send(Command::StandIn);
    stand_in.send(Command::WatchAgent);
    let until = |seen: fn(&Change) -> bool| {
        while !matches!(updates.recv_timeout(PATIENCE).unwrap(), Update::Activity(change) if seen(&change)) {}
    };
    until(|change| matches!(change, Change::Connected { .. }));

    let session = dsh.create_session();
    dsh.prompt(&session, "#finish");
    shown(&mut window, &session, WorkState::Success);
    until(|change| matches!(change, Change::TaskEnded { .. }));
    let (steps, tokens) = (provider.requests().len() as u64, window.tokens());
    assert_eq!((tokens.agent_input, tokens.agent_output, tokens.own()), (140 * steps, 7 * steps, 0));

    drop(window);
    let mut window = Window::open(&home);
    assert_eq!(window.tokens(), tokens);
    window.pet(PetOrder::ResetTokens);
    let reset = window.tokens();
    assert!(reset.agent() == 0 && reset.since_ms > tokens.since_ms, "{reset:?}");
}
