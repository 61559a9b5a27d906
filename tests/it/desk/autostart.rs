//! The `tidepool serve` that the plugin starts.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;

use tidepool::desk::Report;
use tidepool::store::Store;

use super::auto::{classifier, is_serving_dsh, preset_of};
use super::modes::is_guided;
use super::{PATIENT, configure, count, home_with, is_review, request_with};
use crate::serve::Serve;
use crate::support::dsh::{API_KEY, Dsh};
use crate::support::provider::Gate;
use crate::support::{Home, wait_for};

/// Puts a script that notes its environment in the place of the program. Returns a way to read the notes.
fn note_starts(home: &Home, then: &str) -> impl Fn() -> String + use<> {
    let (script, log) = (home.path().join("start"), home.path().join("starts"));
    fs::write(&script, format!("#!/bin/sh\nenv >> '{}'\n{then}\n", log.display())).unwrap();
    fs::set_permissions(&script, fs::Permissions::from_mode(0o700)).unwrap();
    tidepool::dsh::orders::name_program(&home.path(), &script).unwrap();
    move || fs::read_to_string(&log).unwrap_or_default()
}

#[test]
fn modes_and_auto_outlast_both_programs() {
    let (home, provider) = (home_with(PATIENT), classifier(&Gate::default()));
    home.run(&["connect"]).ok();
    let starts = note_starts(&home, &format!("exec '{}' \"$@\"", env!("CARGO_BIN_EXE_tidepool")));
    let dsh = Dsh::start(&home, &provider);
    let (guided, reviewed) = (dsh.create_session(), dsh.create_session());
    dsh.prompt(&guided, "plain");
    request_with(&provider, "plain");
    assert!(dsh.command(&guided, "/tidepool balance").unwrap_err().contains("not running"));
    assert_eq!(starts(), "");

    dsh.command(&guided, "/task-mode first-principles").unwrap();
    dsh.command(&reviewed, "/task-mode adversarial-review").unwrap();
    assert!(starts().contains("DSH_HOME=") && !starts().contains(API_KEY), "{}", starts());
    let serve = Serve::start(&home);
    serve.until("connected");
    // Only the controller hears of a route.
    wait_for("the user's own serve to take over", || {
        let session = dsh.create_session_with("auto");
        dsh.prompt(&session, "pick:minimal");
        serve.until_any(&["routed", "task_ended"]).get("preset").map(drop)
    });
    drop(serve);
    assert!(dsh.command(&guided, "/task-mode").unwrap().contains("first-principles"));
    dsh.stop();
    wait_for("serve to exit", || (!is_serving_dsh(&home.data())).then_some(()));

    // It starts only after the task has ended.
    let release = home.path().join("release");
    let late = format!("until [ -e '{}' ]; do sleep 0.1; done", release.display());
    let _ = note_starts(&home, &format!("{late}\nexec '{}' \"$@\"", env!("CARGO_BIN_EXE_tidepool")));
    let dsh = Dsh::start(&home, &provider);
    dsh.prompt(&guided, "after the restart");
    assert!(is_guided(&request_with(&provider, "after the restart")));
    dsh.prompt(&reviewed, "first task");
    dsh.prompt(&reviewed, "second task");
    request_with(&provider, "second task");
    fs::write(release, "").unwrap();
    let store = Store::open(&home.data()).unwrap();
    wait_for("both reviews", || {
        let reviews = store.reviews(&reviewed).unwrap();
        (reviews.iter().filter(|review| matches!(review.report, Report::Ready(_))).count() == 2).then_some(())
    });
    dsh.prompt(&dsh.create_session_with("auto"), "routed pick:ptc");
    assert_eq!((preset_of(&request_with(&provider, "routed")), count(&provider, is_review)), ("ptc", 2));
    assert_eq!(starts().matches("DSH_HOME=").count(), 2);
    assert!(is_serving_dsh(&home.data()));
    dsh.kill();
    wait_for("serve to exit", || (!is_serving_dsh(&home.data())).then_some(()));
}

#[test]
fn a_program_that_fails_is_not_tried_again_at_once_and_never_when_that_is_off() {
    let (home, provider) = (home_with("autostart = false\nauto.fallback = \"code\""), classifier(&Gate::default()));
    home.run(&["connect"]).ok();
    let starts = note_starts(&home, "exit 1");
    let dsh = Dsh::start(&home, &provider);
    let falls_back = |prompt| {
        dsh.prompt(&dsh.create_session_with("auto"), prompt);
        assert_eq!(preset_of(&request_with(&provider, prompt)), "ptc");
    };
    falls_back("turned off");
    assert_eq!(starts(), "");

    configure(&home, "auto.fallback = \"code\"");
    home.run(&["connect"]).ok();
    let starts = note_starts(&home, "exit 1");
    let began = std::time::Instant::now();
    ["try one", "try two", "try three"].into_iter().for_each(falls_back);
    let allowed = 1 + began.elapsed().as_secs() as usize / 60;
    assert!((1..=allowed).contains(&starts().matches("DSH_HOME=").count()), "{}", starts());
}

#[test]
fn doctor_says_when_a_program_that_is_needed_has_changed() {
    let home = home_with("");
    let warns = || {
        let report = crate::support::block_on(tidepool::dsh::doctor::examine(&home.path()));
        report.checks.iter().any(|check| check.finding.key == "doctor-program-changed")
    };
    let warns_once_changed = || {
        home.run(&["connect"]).ok();
        let _ = note_starts(&home, "exit 1");
        assert!(!warns());
        fs::write(home.path().join("start"), "another program").unwrap();
        warns()
    };
    assert!(!warns_once_changed());
    Store::open(&home.data()).unwrap().set_mode("s", tidepool::desk::Mode::AdversarialReview).unwrap();
    assert!(warns_once_changed());
    let _ = note_starts(&home, "exit 1");
    fs::remove_file(home.path().join("start")).unwrap();
    assert!(warns(), "of a program that is gone");
    configure(&home, "autostart = false");
    assert!(!warns_once_changed());
}

#[test]
fn a_stand_in_that_takes_over_leaves_the_orders_of_todays_settings() {
    let (home, provider) = (home_with("auto.fallback = 'standard'"), classifier(&Gate::default()));
    let dsh = Dsh::start(&home, &provider);
    let serve = Serve::start(&home);
    serve.until("connected");
    dsh.stop();
    configure(&home, "auto.fallback = 'minimal'");
    let _dsh = Dsh::start(&home, &provider);
    let orders = || fs::read_to_string(home.data().join("orders.json")).unwrap();
    wait_for("the new fallback", || orders().contains("minimal").then_some(()));
}
