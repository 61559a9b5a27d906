//! DSH is killed, restarted or suspended in mid-race, mid-request and mid-review.

use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::Duration;

use tidepool::desk::{Mode, Report, State};
use tidepool::hub::Command;
use tidepool::race::{Filter, Outcome};
use tidepool::store::Store;

use super::{Playing, is_first_move, is_move};
use crate::chess::matches::{END, json};
use crate::desk::reviews::{settled, why_not};
use crate::desk::{PATIENT, configure, count, home_with, is_review, new_session, request_with};
use crate::models::request;
use crate::serve::Serve;
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider, user_text};
use crate::support::watcher::Watcher;
use crate::support::window::Window;
use crate::support::{BIG_TASK, Home, files_under, wait_for};

/// Longer than any call to DSH is ordinarily waited for.
const LONG_HANG: Duration = Duration::from_secs(33);

/// Moves, reviews and `#slow` tasks wait for the gate that is in place when they arrive.
fn held_by(gate: &Arc<Mutex<Gate>>) -> Provider {
    let gate = gate.clone();
    Provider::start(move |request| {
        if is_move(request) || is_review(request) || user_text(request).contains("#slow") {
            let gate = gate.lock().unwrap().clone();
            gate.wait();
        }
        Answer::text(if is_move(request) { END } else { "Done." })
    })
}

#[test]
fn a_race_a_move_and_a_review_come_through_a_hang_a_restart_and_a_kill() {
    let (home, current) = (home_with(PATIENT), Arc::default());
    let provider = held_by(&current);
    let mut dsh = Dsh::start(&home, &provider);
    let mut window = Window::at_desk(&home);

    for (signal, reviews) in [("STOP", 1), ("TERM", 2), ("KILL", 3)] {
        let gate = Gate::default();
        *current.lock().unwrap() = gate.clone();
        let (moves, first_moves) = (count(&provider, is_move), count(&provider, is_first_move));
        let reviewed = window.send(new_session(&home, "standard", Mode::AdversarialReview), "thanks").unwrap();
        wait_for("the review", || (count(&provider, is_review) == reviews).then_some(()));
        dsh.prompt(&dsh.create_session(), &format!("{BIG_TASK} #slow {signal}"));
        let race = window.accept();
        request_with(&provider, &format!("#slow {signal}"));
        let playing = Playing::start(&home);
        wait_for("the first move", || (count(&provider, is_first_move) > first_moves).then_some(()));

        let is_hang = signal == "STOP";
        if is_hang {
            dsh.signal("STOP");
            gate.open();
            sleep(Duration::from_secs(2));
            assert_eq!(window.settled_view().race.as_ref().map(|race| race.id), Some(race.id));
            dsh.signal("CONT");
        } else {
            dsh = dsh.restart(signal, &home, &provider);
            gate.open();
        }

        assert_eq!(window.result(&race).outcome, if is_hang { Outcome::Lost } else { Outcome::Void }, "{signal}");
        let record = json(&playing.ended().ok());
        let expected = record["rounds"].as_u64().unwrap() + u64::from(!is_hang);
        assert_eq!((record["requests"].as_u64(), record["rejected"].as_u64()), (Some(expected), Some(0)), "{signal}");
        assert_eq!((count(&provider, is_move) - moves) as u64, expected, "{signal}");
        window.listing(|listing| listing.rows.iter().all(|row| row.state == State::Idle));
        match settled(&mut window, &reviewed, 1) {
            report if is_hang => assert_eq!(report, Report::Ready("Done.".into())),
            report => assert_eq!(why_not(report), "review-dsh-stopped", "{signal}"),
        }
        assert_eq!(count(&provider, is_review), reviews, "{signal}");
    }

    let session = window.send(new_session(&home, "standard", Mode::AdversarialReview), "thanks").unwrap();
    assert_eq!(settled(&mut window, &session, 1), Report::Ready("Done.".into()));
    assert_eq!(count(&provider, is_review), 4);
    assert_eq!(window.book(Command::ListRaces(Filter::default())).rows.len(), 3);
    assert_eq!(files_under(&home.run_folder()).len(), 1);
}

#[test]
fn a_long_hang_or_absence_stops_a_match_with_its_cause_and_loses_no_review() {
    let home = home_with(&format!("{PATIENT}[models]\ntimeout_seconds = 2\nattempts = 20\n"));
    let current = Arc::<Mutex<Gate>>::default();
    let provider = held_by(&current);
    let dsh = Dsh::start(&home, &provider);
    let serve = Serve::start(&home);
    serve.until("connected");
    let stopped = |playing: Playing, cause: &str| {
        let ran = playing.ended();
        assert!(ran.code == Some(1) && ran.stderr.contains(cause) && ran.stderr.contains("--resume"), "{ran:?}");
        assert!(json(&ran.stdout)["winner"].is_null() && json(&ran.stdout)["rejected"] == 0, "{ran:?}");
    };

    // Tidepool hears of the task's end only once DSH hangs.
    let session = dsh.create_session();
    dsh.command(&session, "/task-mode adversarial-review").unwrap();
    let mut watcher = Watcher::start(&home);
    watcher.expect(&["connected"]);
    serve.signal("STOP");
    dsh.prompt(&session, "thanks");
    watcher.expect(&["started", "completed"]);
    let playing = Playing::start(&home);
    wait_for("the first move", || (count(&provider, is_move) > 0).then_some(()));
    dsh.signal("STOP");
    serve.signal("CONT");
    serve.until("task_ended");
    sleep(LONG_HANG);
    stopped(playing, "DSH does not answer");
    current.lock().unwrap().open();
    dsh.signal("CONT");
    assert_eq!(serve.until("reviewed")["available"], true);
    assert_eq!((count(&provider, is_review), Store::open(&home.data()).unwrap().tokens().unwrap().desk), (1, 147));

    *current.lock().unwrap() = Gate::default();
    let moves = count(&provider, is_move);
    let playing = Playing::start(&home);
    wait_for("the first move", || (count(&provider, is_move) > moves).then_some(()));
    dsh.kill();
    stopped(playing, "DSH");
    current.lock().unwrap().open();
    configure(&home, PATIENT);
    let _dsh = Dsh::start(&home, &provider);
    for id in ["1", "2"] {
        assert_eq!(json(&home.run(&["match", "--resume", id, "--json"]).ok())["rejected"], 0);
    }
}

#[test]
fn a_model_call_goes_round_a_suspended_dsh_and_is_made_once() {
    let (home, provider) = (Home::connected(), Provider::start(|_| Answer::text("Hi")));
    let (one, two) = Dsh::start_two(&home, &provider);
    let mut watcher = Watcher::start(&home);
    watcher.expect(&["connected", "connected"]);
    for asleep in [&one, &two] {
        asleep.signal("STOP");
        let call = watcher.link.generate(request("deepseek-official", "deepseek-flash", "Hello"), |_| {});
        assert_eq!(watcher.block_on(call).finish, tidepool::dsh::Finish::Stop);
        asleep.signal("CONT");
    }
    one.stop();
    two.stop();
    assert_eq!(provider.requests().len(), 2);
}
