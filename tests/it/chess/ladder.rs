//! `tidepool ladder`, with models behind the real DSH.

use std::collections::HashMap;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use tidepool::chess::ladder::Halt;
use tidepool::dsh::Delta;
use tidepool::hub::{self, LadderOrder, LadderState, LadderUpdate, MatchUpdate, ReplayOrder, ReplayUpdate, Update};
use tidepool::store::Store;

use super::matches::{END, FLASH, buy_one, json, settings};
use crate::link::wait_for_requests;
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider, user_text};
use crate::support::window::Window;
use crate::support::{Home, Ran, wait_for};

const PRO: &str = "model:deepseek-official/deepseek-v4-pro";

fn line<'a>(table: &'a Value, player: &str) -> &'a Value {
    table.as_array().unwrap().iter().find(|line| line["player"] == player).unwrap()
}

fn total(table: &Value, key: &str) -> u64 {
    table.as_array().unwrap().iter().map(|line| line[key].as_u64().unwrap()).sum()
}

fn spawn(home: &Home, args: &[&str]) -> Child {
    home.tidepool().args(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A provider whose script can be changed.
fn scripted() -> (Provider, impl Fn(Box<dyn Fn(&Value) -> Answer + Send + Sync>)) {
    let script = Arc::new(Mutex::new(Arc::<dyn Fn(&Value) -> Answer + Send + Sync>::from(Box::new(buy_one) as Box<_>)));
    let current = script.clone();
    let provider = Provider::start(move |request| {
        let answer = current.lock().unwrap().clone();
        answer(request)
    });
    (provider, move |new| *script.lock().unwrap() = Arc::from(new))
}

#[test]
fn bots_need_no_dsh_and_stay_out_of_the_record_book() {
    let home = Home::new();
    let play = |first, second| home.run(&["ladder", first, second, "--pairs", "4", "--seed", "7", "--json"]);
    let ran = play("bot:easy", "bot:normal");
    assert!(ran.stderr.contains("Ladder 1:") && ran.stderr.contains("no requests"), "{ran:?}");
    let table = json(&ran.ok());
    assert_eq!(json(&play("bot:normal", "bot:easy").ok()), table);
    let (normal, easy) = (&table[0], &table[1]);
    assert_eq!((&easy["games"], &easy["rating"], &easy["wins"]), (&json!(8), &json!(1000.0), &normal["losses"]));
    assert_eq!(home.run(&["records", "--json"]).ok().trim(), "[]");
    assert_eq!(json(&home.run(&["ladder", "--resume", "1", "--json"]).ok()), table);
    assert!(
        home.run(&["ladder", "--show", "1", "--csv"])
            .ok()
            .starts_with("player,games,wins,draws,losses,rating,low,high")
    );

    // Its matches are the ones that `match` plays.
    let shown = home.run(&["ladder", "--show", "1"]).ok();
    let last: Vec<_> = shown.lines().nth(7).unwrap().split_whitespace().collect();
    let alone = json(&home.run(&["match", "--blue", "bot:normal", "--red", "bot:easy", "--seed", "10", "--json"]).ok());
    assert_eq!(last[1..6].join(" "), format!("10 bot:normal {} : {}", alone["hp"]["blue"], alone["hp"]["red"]));
    assert!(home.run(&["replay", last[0]]).ok().contains("Checked"));
    assert!(home.run(&["match", "--resume", last[0]]).stderr.contains("belongs to ladder 1"));

    home.run(&["ladder", "--delete", "1"]).ok();
    assert_eq!(home.run(&["ladder", "--list"]).ok().lines().count(), 1);
    assert!(home.run(&["replay", last[0]]).stderr.contains("no match"));
    assert!(home.run(&["ladder", "--resume", "1"]).stderr.contains("no ladder 1"));
    for wrong in
        ["bot:easy --pairs 1", "bot:easy bot:easy --pairs 1", "bot:easy bot:normal", "--resume 2 --pairs 1", ""]
    {
        let args: Vec<_> = ["ladder"].into_iter().chain(wrong.split_whitespace()).collect();
        assert_eq!(home.run(&args).code, Some(2), "{wrong}");
    }
    let estimate = json(&home.run(&["ladder", FLASH, PRO, "bot:easy", "--pairs", "2", "--estimate", "--json"]).ok());
    assert_eq!((&estimate["matches"], &estimate["requests"]), (&json!(12), &json!(16 * 45)));
    let ran = home.run(&["ladder", FLASH, "bot:easy", "--pairs", "1"]);
    assert!(ran.code == Some(1) && ran.stderr.contains("DSH") && ran.stderr.contains("--resume 3"), "{ran:?}");
}

#[test]
fn models_are_rated_within_the_bounds_on_requests_and_tokens() {
    let home = Home::connected();
    let (provider, script) = scripted();
    let _dsh = Dsh::start(&home, &provider);
    let ran = home.run(&["ladder", FLASH, "model:nobody/nothing", "--pairs", "1"]);
    assert!(ran.code == Some(1) && ran.stderr.contains("nobody/nothing") && provider.requests().is_empty(), "{ran:?}");

    // The first three are held until all three have come, which shows that they go side by side.
    let (open, most) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicUsize::new(0)));
    let (seen, arrived) = (most.clone(), AtomicUsize::new(0));
    script(Box::new(move |request| {
        seen.fetch_max(open.fetch_add(1, SeqCst) + 1, SeqCst);
        arrived.fetch_add(1, SeqCst);
        wait_for("three requests at once", || (arrived.load(SeqCst) >= 3).then_some(()));
        std::thread::sleep(Duration::from_millis(10));
        open.fetch_sub(1, SeqCst);
        let is_first_try = request["messages"].as_array().unwrap().len() == 1;
        match request["model"].as_str().unwrap() {
            "deepseek-flash" => buy_one(request),
            _ => Answer::text(if is_first_try { "I pass." } else { END }),
        }
    }));
    // A match's own cap does not apply.
    settings(&home, "[models]\nmatch_tokens = 1\n");
    let ran =
        home.run(&["ladder", FLASH, PRO, "bot:easy", "--pairs", "1", "--seed", "1", "--concurrency", "3", "--json"]);
    assert!(ran.stderr.contains("about 360 requests") && ran.stderr.contains("5,000,000"), "{ran:?}");
    let (table, made) = (json(&ran.ok()), provider.requests().len() as u64);
    assert_eq!((most.load(SeqCst), total(&table, "requests"), total(&table, "tokens")), (3, made, 147 * made));
    let (flash, pro) = (line(&table, FLASH), line(&table, PRO));
    assert_eq!((&pro["losses"], &pro["rejected_rate"], &flash["rejected_rate"]), (&json!(4), &json!(0.5), &json!(0.0)));
    let [low, rating, high] = ["low", "rating", "high"].map(|key| pro[key].as_f64().unwrap());
    assert!(low < rating && rating < high && rating < flash["rating"].as_f64().unwrap(), "{table}");
    assert_eq!(flash["tokens_per_match"].as_f64().unwrap() * 4.0, flash["tokens"].as_f64().unwrap());

    let capped = home.run(&["ladder", FLASH, "bot:easy", "--pairs", "2", "--max-tokens", "6000", "--json"]);
    let spent = total(&json(&capped.stdout), "tokens");
    assert!(
        capped.code == Some(1) && capped.stderr.contains("--resume 3 --max-tokens") && (1_000..=6_000).contains(&spent),
        "{capped:?}"
    );
    assert_eq!(home.run(&["ladder", "--resume", "3"]).code, Some(1));
    let table = json(&home.run(&["ladder", "--resume", "3", "--max-tokens", "900000", "--json"]).ok());
    assert_eq!((total(&table, "games"), total(&table, "requests")), (8, provider.requests().len() as u64 - made));
}

#[test]
fn rate_limits_are_waited_out_and_an_outage_stops_the_ladder_with_no_loss() {
    let home = Home::connected();
    let (provider, script) = scripted();
    let _dsh = Dsh::start(&home, &provider);
    settings(&home, "[models]\nattempts = 2\n");
    script(Box::new(|request| match user_text(request).starts_with("Round 1 ") {
        true => Answer::text(END),
        false => Answer::status(500, "on fire"),
    }));
    let ran = home.run(&["ladder", FLASH, "bot:easy", "--pairs", "3", "--concurrency", "2", "--json"]);
    assert!(ran.code == Some(1) && ran.stderr.contains("on fire") && ran.stderr.contains("--resume 1"), "{ran:?}");
    let table = json(&ran.stdout);
    assert_eq!((total(&table, "games"), &line(&table, FLASH)["rating"]), (0, &Value::Null));

    // More refusals in a row than a match alone would stand.
    let asked = AtomicUsize::new(0);
    script(Box::new(
        move |_| if asked.fetch_add(1, SeqCst) < 4 { Answer::status(429, "slow down") } else { Answer::text(END) },
    ));
    let ran = home.run(&["ladder", "--resume", "1", "--json"]);
    assert!(ran.stderr.contains("Rate-limited"), "{ran:?}");
    let table = json(&ran.ok());
    assert_eq!((total(&table, "games"), total(&table, "rejected")), (12, 0));
    assert_eq!(total(&table, "requests") + 4, provider.requests().len() as u64);
}

#[test]
fn silence_and_a_failed_save_stop_a_ladder_and_a_model_s_own_excess_does_not() {
    let home = Home::connected();
    let (provider, script) = scripted();
    let _dsh = Dsh::start(&home, &provider);
    settings(&home, "[models]\nattempts = 2\n");
    script(Box::new(|_| Answer::silence()));
    let ran = home.run(&["ladder", FLASH, "bot:easy", "--pairs", "1", "--json"]);
    let table = json(&ran.stdout);
    assert_eq!((ran.code, total(&table, "games"), total(&table, "rejected")), (Some(1), 0, 0), "{ran:?}");

    // In round 1 it thinks past the timeout, and then the retry does not fit.
    settings(&home, "[models]\nattempts = 2\ntimeout_seconds = 5\n");
    script(Box::new(|request| {
        match (user_text(request).starts_with("Round 1 "), request["messages"].as_array().unwrap().len()) {
            (true, 1) => Answer::hang().reasoning("On and on."),
            (true, _) => Answer::status(400, "This model's maximum context length is 8192 tokens."),
            _ => Answer::text(END),
        }
    }));
    // And no match's ending can be saved.
    let db = rusqlite::Connection::open(home.data().join("tidepool.db")).unwrap();
    let jam = "CREATE TRIGGER jam BEFORE UPDATE ON matches WHEN NEW.finished BEGIN SELECT RAISE(ABORT, 'jammed'); END";
    db.execute_batch(jam).unwrap();
    let ran = home.run(&["ladder", "--resume", "1", "--json"]);
    assert!(ran.code == Some(1) && ran.stderr.contains("jammed") && total(&json(&ran.stdout), "games") == 0, "{ran:?}");
    assert!(matches!(Store::open(&home.data()).unwrap().ladder(1).unwrap().halt, Halt::Failed(_)));

    db.execute_batch("DROP TRIGGER jam").unwrap();
    let table = json(&home.run(&["ladder", "--resume", "1", "--json"]).ok());
    assert_eq!(["games", "rejected", "timeouts", "forfeited"].map(|key| total(&table, key)), [4, 4, 2, 2], "{table}");
}

#[test]
fn a_ladder_of_other_rules_is_shown_with_what_these_rules_lack() {
    let home = Home::new();
    home.run(&["ladder", "bot:easy", "bot:normal", "--pairs", "1", "--seed", "1"]).ok();
    let store = Store::open(&home.data()).unwrap();
    let before = store.replay(1).unwrap();
    let db = rusqlite::Connection::open(home.data().join("tidepool.db")).unwrap();
    db.execute_batch(
        "UPDATE rosters SET json = json_set(json, '$.units[0].ability.kind', 'teleport');
         UPDATE matches SET rules_version = 0, summary = replace(summary, 'bot:normal', 'bot:legend');
         UPDATE ladders SET rules_version = 0, plan = replace(plan, 'bot:normal', 'bot:legend');",
    )
    .unwrap();
    assert!(home.run(&["ladder", "--show", "1"]).ok().contains("bot:legend"));
    assert!(home.run(&["ladder", "--list"]).ok().contains("bot:legend"));
    assert!(home.run(&["replay", "1"]).ok().contains("other rules (version 0"));
    let after = store.replay(1).unwrap();
    assert_eq!((after.summary(), after.rounds), (before.summary(), before.rounds));
}

#[cfg(unix)]
#[test]
fn a_ladder_has_one_owner_can_be_watched_and_pays_for_nothing_twice() {
    let home = Home::connected();
    let (provider, script) = scripted();
    let _dsh = Dsh::start(&home, &provider);
    let hold_round = |round: u32| {
        let (gate, opening) = (Gate::default(), format!("Round {round} "));
        let held = gate.clone();
        script(Box::new(move |request| match user_text(request).starts_with(&opening) {
            true => buy_one(request).until(&held),
            false => buy_one(request),
        }));
        gate
    };

    // Killed with both matches waiting for round 2.
    hold_round(2);
    let mut first = spawn(&home, &["ladder", FLASH, "bot:easy", "--pairs", "1", "--seed", "1"]);
    wait_for_requests(&provider, 4);
    let others = [&["ladder", "--resume", "1"], &["ladder", "--delete", "1"]].map(|args| home.run(args));
    let so_far = home.run(&["replay", "1"]);
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(others.iter().all(|ran| ran.code == Some(1) && ran.stderr.contains("another Tidepool")), "{others:?}");
    assert!(so_far.ok().contains("Unfinished after 1 rounds"));

    // Ctrl-C waits for the replies to round 3.
    let gate = hold_round(3);
    let mut second = spawn(&home, &["ladder", "--resume", "1"]);
    wait_for_requests(&provider, 8);
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", second.id())]).status().unwrap().success());
    let mut said = std::io::BufRead::lines(std::io::BufReader::new(second.stderr.take().unwrap()));
    assert!(said.any(|line| line.unwrap().contains("replies in flight")));
    gate.open();
    assert_eq!((Ran::from(second.wait_with_output().unwrap()).code, provider.requests().len()), (Some(1), 8));

    // The window finds it paused, and watches a match from the middle of a reply.
    let gate = hold_round(4);
    let mut window = Window::open(&home);
    let report = |window: &mut Window, is_it: fn(&LadderState) -> bool| {
        window.until(|update| match update {
            Update::Ladder(LadderUpdate::Report(report)) if is_it(&report.state) => Some(report),
            _ => None,
        })
    };
    window.hub.send(hub::Command::Ladder(LadderOrder::Show(1)));
    assert_eq!(report(&mut window, |_| true).state, LadderState::Stopped(Halt::Paused));
    window.hub.send(hub::Command::Ladder(LadderOrder::Resume { id: 1, max_tokens: None, concurrency: None }));
    wait_for_requests(&provider, 10);
    window.hub.send(hub::Command::Replay(ReplayOrder::Open(1)));
    let mut reasoning = String::new();
    window.until(|update| {
        if let Update::Replay(ReplayUpdate::Live(1, MatchUpdate::Said(_, Delta::Reasoning(more)))) = update {
            reasoning += &more;
        }
        (reasoning == r#"Or [{"action":"sell","chess_id":99}]"#).then_some(())
    });
    gate.open();
    window.until(|update| match update {
        Update::Replay(ReplayUpdate::Live(1, MatchUpdate::Changed(table))) => table.game.ending(),
        _ => None,
    });
    assert_eq!(report(&mut window, |state| *state == LadderState::Finished).ladder.played(), 2);

    let mut asked = HashMap::<String, u32>::new();
    provider.requests().iter().for_each(|request| *asked.entry(user_text(request)).or_default() += 1);
    asked.retain(|_, times| *times > 1);
    assert!(asked.len() == 2 && asked.keys().all(|state| state.starts_with("Round 2 ")), "{asked:?}");
    let replay = Store::open(&home.data()).unwrap().replay(1).unwrap();
    assert_eq!((replay.check(), replay.log.len()), (Ok(()), replay.rounds.len()));
}

#[test]
fn a_pause_does_not_wait_for_a_dsh_that_has_gone() {
    const WAIT_FOR_A_RESTART: Duration = Duration::from_secs(60);
    let (home, provider) = (Home::connected(), Provider::start(|_| Answer::hang()));
    let dsh = Dsh::start(&home, &provider);
    let mut window = Window::open(&home);
    let plan = tidepool::chess::ladder::Plan::new([FLASH, "bot:easy"].map(|name| name.parse().unwrap()).into(), 1, 1);
    window.hub.send(hub::Command::Ladder(LadderOrder::Start(plan.unwrap(), Default::default())));
    wait_for_requests(&provider, 2);
    let gone = std::time::Instant::now();
    drop(dsh);
    // Past the back-off of the broken requests, and into the wait for DSH.
    std::thread::sleep(Duration::from_secs(3));
    window.hub.send(hub::Command::Ladder(LadderOrder::Pause));
    window.until(|update| {
        let Update::Ladder(LadderUpdate::Report(report)) = update else { return None };
        matches!(report.state, LadderState::Stopped(_)).then_some(())
    });
    assert!(gone.elapsed() < WAIT_FOR_A_RESTART);
}
