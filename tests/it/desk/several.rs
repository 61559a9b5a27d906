//! The desk with more than one DSH.

#![cfg(unix)]

use std::fs;

use serde_json::json;
use tidepool::desk::Mode;
use tidepool::hub::{Command, GoalOrder, To, Update};

use super::auto::{classifier, preset_of};
use super::{PATIENT, home_with, new_session, request_with};
use crate::support::Home;
use crate::support::dsh::Dsh;
use crate::support::provider::Gate;
use crate::support::window::Window;

/// Binds a goal as LoopX would, and waits for the window to list it.
fn finds_goal_of(window: &mut Window, home: &Home, session: &str) {
    let thread = json!({"host_surface": "deepseek-harness-native", "agent_id": "dsh", "thread_id": session});
    let registry = json!({"goals": [{"id": "reef", "coordination": {"thread_agent_bindings": [thread]}}]});
    fs::create_dir_all(home.project().join(".loopx")).unwrap();
    fs::write(home.project().join(".loopx/registry.json"), registry.to_string()).unwrap();
    window.hub.send(Command::Goal(GoalOrder::Discover));
    window.until(|update| match update {
        Update::Goals(view) => view.goals.iter().any(|shown| shown.goal.binding.session == session).then_some(()),
        _ => None,
    });
    fs::remove_file(home.project().join(".loopx/registry.json")).unwrap();
}

#[test]
fn a_suspended_dsh_holds_up_no_other() {
    let (home, provider) = (home_with(PATIENT), classifier(&Gate::default()));
    let (one, two) = Dsh::start_two(&home, &provider);
    let mut window = Window::at_desk(&home);
    for (awake, asleep, name) in [(&one, &two, "first"), (&two, &one, "second")] {
        let is_loaded = |window: &mut Window, session: &str| {
            window.listing(|listing| listing.row(session).is_some_and(|row| row.session.loaded));
        };
        is_loaded(&mut window, &asleep.create_session());
        asleep.signal("STOP");
        let session = awake.create_session_with("auto");
        is_loaded(&mut window, &session);
        let prompt = format!("{name} pick:minimal");
        window.send(To::Session(session.clone()), &prompt).unwrap();
        assert_eq!(preset_of(&request_with(&provider, &prompt)), "minimal");
        window.after_turn(&session, 1);
        window.send(new_session(&home, "minimal", Mode::Normal), "").unwrap();
        finds_goal_of(&mut window, &home, &session);
        asleep.signal("CONT");
    }
}
