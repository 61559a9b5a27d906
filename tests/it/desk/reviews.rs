//! Adversarial review.

use std::fs;

use serde_json::{Value, json};
use tidepool::activity::Change;
use tidepool::desk::{Mode, Page, Report, route};
use tidepool::hub::{DeskOrder, Update};
use tidepool::store::{RunningReview, Store};

use super::{PATIENT, configure, count, home_with, is_review, new_session, request_with, tools};
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider, tool_results, user_text};
use crate::support::window::Window;
use crate::support::{files_under, wait_for};

const FINDINGS: &str = "**One gap.**\n\n- The tide table is not checked.";

fn report(page: &Page, turn: u32) -> Option<Report> {
    let review = page.reviews.iter().find(|review| review.turn == turn);
    review.map(|review| review.report.clone()).filter(|report| *report != Report::Running)
}

pub fn settled(window: &mut Window, session: &str, turn: u32) -> Report {
    report(&window.page(session, |page| report(page, turn).is_some()), turn).unwrap()
}

pub fn why_not(report: Report) -> String {
    let Report::Unavailable(why) = report else { panic!("{report:?}") };
    why.key.into()
}

/// Tries every way to write, one a step, and last reads.
fn meddle(request: &Value) -> Answer {
    let shell = |command: &str| json!({"command": command, "description": "Look"});
    let mut wider = shell("echo x > wider");
    (wider["sandbox_permissions"], wider["justification"]) = ("danger-full-access".into(), "To check".into());
    let program = "await tools.write({file_path: 'program', content: 'x'})";
    let steps = [
        ("write", json!({"file_path": "written", "content": "x"})),
        ("read", json!({"file_path": "notes"})),
        ("edit", json!({"file_path": "notes", "old_string": "ebb", "new_string": "flood"})),
        ("bash", shell("echo x > shelled; echo x >> notes; rm notes")),
        ("bash", wider),
        ("run_code", json!({"code": program, "description": "Write"})),
        ("subagent", json!({"description": "Write", "prompt": "write a file"})),
        ("bash", shell("tr a-z A-Z < notes")),
    ];
    steps.get(tool_results(request)).map_or(Answer::text(FINDINGS), |(name, input)| Answer::tool(name, input.clone()))
}

#[test]
fn a_reviewer_that_tries_to_write_changes_nothing_under_any_preset() {
    let provider = Provider::start(|request| if is_review(request) { meddle(request) } else { Answer::text("Done.") });
    let home = home_with(PATIENT);
    let notes = home.project().join("notes");
    fs::write(&notes, "ebb tide").unwrap();
    let dsh = Dsh::start(&home, &provider);
    let mut window = Window::at_desk(&home);
    for preset in route::PRESETS {
        let session = window.send(new_session(&home, preset, Mode::AdversarialReview), "").unwrap();
        dsh.command(&session, "/permission danger-full-access").unwrap();
        dsh.prompt(&session, &format!("Chart the {preset} reef"));
        let mut changes = Vec::new();
        let news = window.until(|update| {
            match update {
                Update::Activity(change) => changes.push(change),
                Update::Announce(news) => return Some(news),
                _ => {}
            }
            None
        });
        assert_eq!(news.key, "review-arrived");
        assert!(matches!(changes[..], [Change::TaskStarted { .. }, Change::TaskEnded { .. }]), "{changes:?}");
        assert_eq!(settled(&mut window, &session, 1), Report::Ready(FINDINGS.into()));

        let last = provider.requests().pop().unwrap();
        assert!(user_text(&last).contains(&format!("<task>\nChart the {preset} reef\n</task>\n\n<answer>\nDone.")));
        assert!(["read", "glob", "grep", "read_image", "bash"].iter().all(|tool| tools(&last).contains(tool)));
        let seen = last["messages"].to_string();
        assert!(seen.contains("ebb tide") && seen.contains("EBB TIDE"), "{preset} could not read: {seen}");
        assert_eq!(files_under(&home.project()), std::slice::from_ref(&notes), "{preset}");
        assert_eq!(fs::read_to_string(&notes).unwrap(), "ebb tide", "{preset}");
    }
    let listing = window.listing(|listing| listing.rows.len() >= route::PRESETS.len());
    assert_eq!(listing.rows.len(), route::PRESETS.len());
    let tokens = Store::open(&home.data()).unwrap().tokens().unwrap();
    assert_eq!(tokens.desk, 147 * count(&provider, is_review) as u64);

    configure(&home, &format!("{PATIENT}review.tools = [\"read\"]"));
    let session = window.send(new_session(&home, "standard", Mode::AdversarialReview), "Chart it").unwrap();
    settled(&mut window, &session, 1);
    assert!(!provider.requests().pop().unwrap()["messages"].to_string().contains("EBB TIDE"));
}

#[test]
fn each_task_gets_one_review_that_never_holds_it_up() {
    let gate = Gate::default();
    let held = gate.clone();
    let provider = Provider::start(move |request| {
        let text = user_text(request);
        let task = text.rsplit("<task>").next().unwrap();
        match is_review(request) {
            true if task.contains("#held") => Answer::text(FINDINGS).until(&held),
            true if task.contains("#hang") => Answer::hang(),
            true if task.contains("#refuse") => Answer::status(401, "no"),
            true => Answer::text("Nothing is missing."),
            false if text.contains("#delegate") && tool_results(request) == 0 => {
                Answer::tool("subagent", json!({"description": "Count", "prompt": "#child"}))
            }
            false if text.contains("#child") => Answer::text("Nine.").slowly(std::time::Duration::from_millis(300)),
            false if text.contains("#fail") => Answer::status(401, "no"),
            false => Answer::text("Done."),
        }
    });
    let home = home_with(PATIENT);
    let dsh = Dsh::start(&home, &provider);
    let mut window = Window::at_desk(&home);
    let start = |window: &mut Window, prompt| {
        window.send(new_session(&home, "standard", Mode::AdversarialReview), prompt).unwrap()
    };

    // The session goes on beside its review, and the review outlives the window that began it.
    let session = start(&mut window, "#held");
    wait_for("the review", || (count(&provider, is_review) == 1).then_some(()));
    dsh.prompt(&session, "#refuse");
    assert_eq!(why_not(settled(&mut window, &session, 2)), "review-failed");
    assert!(dsh.command(&session, "/task-mode review 1").unwrap().contains("at work"));
    drop(window);
    let mut window = Window::at_desk(&home);
    gate.open();
    assert_eq!(settled(&mut window, &session, 1), Report::Ready(FINDINGS.into()));
    assert_eq!(dsh.command(&session, "/task-mode review 1"), Ok(format!("Review of turn 1\n\n{FINDINGS}")));
    let list = dsh.command(&session, "/task-mode reviews").unwrap();
    assert!(list.starts_with("Turn 1: One gap.\nTurn 2: Unavailable."), "{list}");
    assert!(dsh.command(&session, "/task-mode review 7").is_err());

    dsh.command(&session, "/task-mode normal").unwrap();
    for _ in 0..2 {
        window.desk(DeskOrder::SendFindings(session.clone(), 1));
    }
    assert_eq!(user_text(&request_with(&provider, FINDINGS)).matches(FINDINGS).count(), 1);
    let page = window.after_turn(&session, 3);
    assert!(page.reviews[0].sent && page.transcript.turns.iter().all(|turn| turn.answer == "Done."));

    let failed = start(&mut window, "#fail");
    let delegating = start(&mut window, "#delegate");
    let page = window.page(&delegating, |page| page.reviews.iter().any(|review| review.report != Report::Running));
    assert_eq!((page.reviews.len(), page.reviews[0].turn as usize), (1, page.transcript.turns.len()));
    assert_eq!(window.after_turn(&failed, 1).reviews, []);
    assert_eq!((window.after_turn(&session, 3).transcript.turns.len(), count(&provider, is_review)), (3, 3));

    let orphan = start(&mut window, "#hang");
    wait_for("the review", || (count(&provider, is_review) == 4).then_some(()));
    configure(&home, &format!("{PATIENT}review.timeout_seconds = 1"));
    let late = start(&mut window, "#hang");
    assert_eq!(why_not(settled(&mut window, &late, 1)), "review-timed-out");
    dsh.kill();
    let _dsh = Dsh::start(&home, &provider);
    assert_eq!(why_not(settled(&mut window, &orphan, 1)), "review-dsh-stopped");
}

#[test]
fn a_review_that_never_began_can_be_begun_again_and_a_report_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    let running = RunningReview { session: "s".into(), turn: 1, instance: "i".into() };
    for _ in 0..2 {
        store.forget_review(&running).unwrap();
        assert_eq!(store.begin_review(&running), Ok(true));
    }
    store.end_review(&running, &Report::of(FINDINGS)).unwrap();
    store.forget_review(&running).unwrap();
    assert_eq!(store.begin_review(&running), Ok(false));
}
