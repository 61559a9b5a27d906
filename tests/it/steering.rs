//! The lease, and the calls that it allows, against the real DSH.

use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use serde_json::{Value, json};
use tidepool::activity::{Change, Outcome};
use tidepool::dsh::{CommandResult, News, Round, Steering};

use crate::link::{agent, wait_for_requests};
use crate::support::dsh::Dsh;
use crate::support::provider::Gate;
use crate::support::watcher::Watcher;
use crate::support::{Home, block_on, http_client};

pub fn win(watcher: &mut Watcher) -> (Steering, BoxStream<'static, News>) {
    let Change::Connected { instance, .. } = watcher.next_change() else { panic!("not connected") };
    watcher.block_on(watcher.link.lease(&instance)).unwrap()
}

/// How that turn ended, once the lease has said that the session changed.
fn turn_ended(watcher: &Watcher, news: &mut BoxStream<'static, News>, dsh: &Steering, turn: usize) -> Outcome {
    loop {
        if let News::Listed { session } = watcher.block_on(news.next()).expect("the lease")
            && let Ok(transcript) = watcher.block_on(dsh.transcript(&session))
            && let Some(end) = transcript.turns.get(turn - 1).and_then(|turn| turn.end.as_ref())
        {
            return end.outcome;
        }
    }
}

#[test]
fn only_the_last_to_write_in_the_run_folder_steers() {
    let (home, provider) = (Home::connected(), agent(&Gate::default()));
    let _dsh = Dsh::start(&home, &provider);
    let mut first = Watcher::start(&home);
    let (old, mut old_news) = win(&mut first);

    let door = home.discovery();
    let post = |call: &str, secret: &Value| {
        let request = http_client().post(format!("http://127.0.0.1:{}/{call}", door["port"]));
        let request = request.bearer_auth(door["token"].as_str().unwrap()).json(&json!({"secret": secret}));
        block_on(async {
            let response = request.header("tidepool-lease", secret.as_str().unwrap_or("")).send().await.unwrap();
            (response.status().as_u16(), response.json::<Value>().await.unwrap())
        })
    };
    let (_, offer) = post("lease-offer", &Value::Null);
    assert_eq!(post("lease", &offer["secret"]).0, 403);
    assert!(first.block_on(old.sessions()).is_ok());

    let mut second = Watcher::start(&home);
    let (new, _news) = win(&mut second);
    assert_eq!(first.block_on(old_news.next()), None);
    assert!(first.block_on(old.sessions()).is_err());
    let review = old.review("session", "id", "Look", &[], std::time::Duration::from_secs(1));
    assert_eq!(first.block_on(review), Ok(false));
    assert!(second.block_on(new.sessions()).is_ok());
    assert_eq!(crate::support::files_under(&home.run_folder()).len(), 1);
}

#[test]
fn the_controller_prompts_commands_cancels_and_continues() {
    let (home, provider) = (Home::connected(), agent(&Gate::default()));
    let running = Dsh::start(&home, &provider);
    let mut watcher = Watcher::start(&home);
    let (dsh, mut news) = win(&mut watcher);
    let session = watcher.block_on(dsh.create(home.project().to_str().unwrap(), Some("minimal"))).unwrap();

    for _ in 0..2 {
        watcher.block_on(dsh.prompt(&session, "p1", "Hello")).unwrap();
        wait_for_requests(&provider, 1);
    }
    assert_eq!(turn_ended(&watcher, &mut news, &dsh, 1), Outcome::Completed);
    watcher.expect(&["started", "completed"]);

    // It leaves a notice in the inbox, which is no mail.
    running.command(&session, "/permission read-only").unwrap();
    // Two rounds are one task, which ends when it is let go.
    watcher.block_on(dsh.hold(&session)).unwrap();
    for (round, turn) in [("r1", 2), ("r2", 3)] {
        assert_eq!(watcher.block_on(dsh.continue_with(&session, round, "Go on")), Ok(Round::Started));
        assert_eq!(turn_ended(&watcher, &mut news, &dsh, turn), Outcome::Completed);
    }
    watcher.block_on(dsh.release(&session, Outcome::Failed)).unwrap();
    watcher.expect(&["started"]);
    assert!(
        matches!(watcher.next_change(), Change::TaskEnded { progress, outcome: Outcome::Failed, .. } if progress.steps == 2)
    );

    watcher.block_on(dsh.prompt(&session, "p2", "#slow")).unwrap();
    wait_for_requests(&provider, 4);
    assert_eq!(watcher.block_on(dsh.continue_with(&session, "r3", "Go on")), Ok(Round::Busy));
    watcher.block_on(dsh.prompt(&session, "p3", "Next")).unwrap();
    watcher.block_on(dsh.cancel(&session)).unwrap();
    assert_eq!(turn_ended(&watcher, &mut news, &dsh, 4), Outcome::Cancelled);
    assert_eq!(watcher.block_on(dsh.continue_with(&session, "r3", "Go on")), Ok(Round::Mail));
    assert_eq!(watcher.block_on(dsh.transcript(&session)).unwrap().queued, ["Next"]);

    let command = |line| watcher.block_on(dsh.command(&session, line)).unwrap();
    assert_eq!(command("/permission danger-full-access"), CommandResult::Forbidden);
    assert_eq!(command("/no-such"), CommandResult::Unknown);
    running.stop();

    let _running = Dsh::start(&home, &provider);
    let mut watcher = Watcher::start(&home);
    let (dsh, _news) = win(&mut watcher);
    let listed = watcher.block_on(dsh.sessions()).unwrap();
    let listed: Vec<_> = listed.iter().map(|info| (&info.id, info.project(), &*info.preset, info.loaded)).collect();
    assert_eq!(listed, [(&session, "reef", "minimal", false)]);
    let turns = watcher.block_on(dsh.transcript(&session)).unwrap().turns;
    let shape: Vec<_> = turns.iter().map(|turn| (turn.number, turn.prompts.join(""), turn.is_round)).collect();
    assert_eq!(
        shape,
        [(1, "Hello".into(), false), (2, "".into(), true), (3, "".into(), true), (4, "#slow".into(), false)]
    );
    assert!(!turns[0].answer.is_empty());
    assert_eq!(watcher.block_on(dsh.continue_with(&session, "r1", "Go on")), Ok(Round::Repeated));
}

#[test]
fn a_round_whose_controller_leaves_completes_no_task() {
    let gate = Gate::default();
    let (home, provider) = (Home::connected(), agent(&gate));
    let _running = Dsh::start(&home, &provider);
    let mut watcher = Watcher::start(&home);
    let (dsh, _news) = win(&mut watcher);
    let session = watcher.block_on(dsh.create(home.project().to_str().unwrap(), Some("minimal"))).unwrap();
    watcher.block_on(dsh.hold(&session)).unwrap();
    assert_eq!(watcher.block_on(dsh.continue_with(&session, "r1", "#slow")), Ok(Round::Started));
    watcher.expect(&["started"]);
    let mut heir = Watcher::start(&home);
    let _lease = win(&mut heir);
    let mut late = Watcher::start(&home);
    late.expect(&["connected"]);
    gate.open();
    watcher.expect(&["cancelled"]);
    [heir, late].iter_mut().for_each(|watcher| watcher.expect(&["started", "cancelled"]));
}
