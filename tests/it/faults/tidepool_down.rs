//! Tidepool hangs or is killed under a busy DSH.

use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tidepool::store::Store;

use super::{Playing, is_first_move, is_move};
use crate::chess::matches::{END, json};
use crate::desk::auto::{classify, preset_of};
use crate::desk::{PATIENT, count, home_with, is_review, is_route, request_with};
use crate::serve::Serve;
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider};
use crate::support::wait_for;
use crate::support::watcher::Watcher;

const TIMEOUT_SECONDS: u64 = 8;

#[test]
fn turns_finish_and_nothing_is_paid_twice_when_a_watcher_and_the_controller_hang_or_die() {
    let settings = format!(
        "{PATIENT}autostart = false\nauto.fallback = \"minimal\"\nauto.timeout_seconds = {TIMEOUT_SECONDS}\n\
         [models]\ntimeout_seconds = {TIMEOUT_SECONDS}\n"
    );
    let (home, current) = (home_with(&settings), Arc::<Mutex<Gate>>::default());
    let held = current.clone();
    let provider = Provider::start(move |request| {
        let gate = held.lock().unwrap().clone();
        if is_first_move(request) || is_review(request) {
            gate.wait();
        }
        if is_move(request) { Answer::text(END) } else { classify(request, &gate) }
    });
    let dsh = Dsh::start(&home, &provider);
    let mut witness = Watcher::start(&home);
    witness.expect(&["connected"]);
    let reviewed = dsh.create_session();
    let arrives = |is_it, number| wait_for("a request", || (count(&provider, is_it) == number).then_some(()));

    for (signal, nth) in [("STOP", 1), ("KILL", 2)] {
        let gate = Gate::default();
        *current.lock().unwrap() = gate.clone();
        let controller = Serve::start(&home);
        controller.until("connected");
        dsh.command(&reviewed, "/task-mode adversarial-review").unwrap();
        let watcher = Serve::start(&home);
        watcher.until("connected");
        dsh.prompt(&reviewed, "thanks");
        witness.expect(&["started", "completed"]);
        arrives(is_review, nth);
        // Stopped while it counts the task's tokens, it would keep the database to itself.
        watcher.until("task_ended");
        watcher.signal(signal);
        let (playing, auto) = (Playing::start(&home), dsh.create_session_with("auto"));
        arrives(is_first_move, nth);
        playing.signal(signal);
        let asked = Instant::now();
        dsh.prompt(&auto, &format!("#held {signal} pick:ptc"));
        arrives(is_route, nth);
        controller.signal(signal);
        gate.open();

        assert_eq!(preset_of(&request_with(&provider, &format!("#held {signal}"))), "minimal");
        witness.expect(&["started", "completed"]);
        for _ in 0..3 {
            dsh.prompt(&auto, "thanks");
            witness.expect(&["started", "completed"]);
        }

        if signal == "STOP" {
            // The move wakes past its deadline, with its answer waiting.
            sleep(Duration::from_secs(TIMEOUT_SECONDS + 2).saturating_sub(asked.elapsed()));
            playing.signal("CONT");
            let record = json(&playing.ended().ok());
            assert_eq!(record["tokens"], 147 * count(&provider, is_move));
            controller.signal("CONT");
            assert_eq!(controller.until("reviewed")["available"], true);
        } else {
            assert_eq!(Serve::start(&home).until("reviewed")["available"], true);
        }
        let asked = [is_review, is_route, is_first_move].map(|is_it| count(&provider, is_it));
        assert_eq!(asked, [nth; 3], "{signal}");
    }
    assert_eq!(Store::open(&home.data()).unwrap().running_reviews().unwrap().len(), 0);
}
