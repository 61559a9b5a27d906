//! `tidepool match`, with models behind the real DSH.

use std::fs;
use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier};

use serde_json::{Value, json};
use tidepool::chess::table::Verdict;
use tidepool::store::Store;

use crate::link::wait_for_requests;
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Provider, user_text};
use crate::support::{Home, Ran, files_under};

pub const FLASH: &str = "model:deepseek-official/deepseek-flash";
pub const END: &str = r#"[{"action":"end_prep"}]"#;

/// Buys the first offer if there is room, and ends its prep.
pub fn buy_one(request: &Value) -> Answer {
    let state = user_text(request);
    let offer = state.split("Shop: ").nth(1).and_then(|shop| shop.split(" (").next()).unwrap();
    let buy =
        if state.contains("Bench (8 of") { String::new() } else { format!(r#"{{"action":"buy","name":"{offer}"}},"#) };
    Answer::text(format!("Taking it.\n```json\n[{buy}{{\"action\":\"end_prep\"}}]\n```"))
        .reasoning(r#"Or [{"action":"sell","chess_id":99}]"#)
}

pub fn settings(home: &Home, toml: &str) {
    fs::create_dir_all(home.path().join("tidepool")).unwrap();
    fs::write(home.path().join("tidepool/settings.toml"), toml).unwrap();
}

fn against_bot(home: &Home) -> Ran {
    home.run(&["match", "--blue", FLASH, "--red", "bot:easy", "--seed", "1", "--json"])
}

pub fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn bots_play_one_match_per_seed_into_the_record_book_with_no_dsh() {
    let home = Home::new();
    let play =
        |seed| json(&home.run(&["match", "--blue", "bot:normal", "--red", "bot:easy", "--seed", seed, "--json"]).ok());
    let (first, again, other) = (play("5"), play("5"), play("6"));
    let result = |record: &Value| {
        ["seed", "winner", "rounds", "hp", "requests", "rejected", "tokens"].map(|key| record[key].clone())
    };
    assert_eq!(result(&first), result(&again));
    assert_ne!(first["hp"], other["hp"]);
    let records = json(&home.run(&["records", "--json"]).ok());
    assert_eq!(
        (&records[2]["id"], &records[2]["kind"], result(&records[2])),
        (&first["id"], &json!("match"), result(&first))
    );
    assert_eq!(home.run(&["records", "--csv"]).ok().lines().count(), 4);
    let shown = home.run(&["match", "--blue", "bot:normal", "--red", "bot:easy", "--seed", "5"]).ok();
    assert_eq!(shown.matches("Round ").count() as u64, first["rounds"].as_u64().unwrap());
    let db = rusqlite::Connection::open(home.data().join("tidepool.db")).unwrap();
    db.execute("UPDATE matches SET updated_ms = 1e12 WHERE id = 1", []).unwrap();
    let resumed = json(&home.run(&["match", "--resume", "1", "--json"]).ok());
    assert_eq!(resumed, json(&home.run(&["records", "--json"]).ok())[3]);
}

#[test]
fn two_models_with_no_dsh_stop_at_once_with_the_cause() {
    let ran = Home::new().run(&["match", "--blue", FLASH, "--red", FLASH]);
    assert!(ran.code == Some(1) && ran.stderr.contains("DSH") && ran.stderr.contains("--resume 1"), "{ran:?}");
}

#[test]
fn two_models_think_at_once_and_play_a_whole_match_outside_any_session() {
    let home = Home::connected();
    settings(&home, "[chess]\nred_prompt = 'Be brief.'\n");
    // Neither side's first request is answered until the other's has arrived.
    let (both, arrived) = (Barrier::new(2), AtomicUsize::new(0));
    let provider = Provider::start(move |request| {
        if arrived.fetch_add(1, Ordering::SeqCst) < 2 {
            both.wait();
        }
        buy_one(request)
    });
    let _dsh = Dsh::start(&home, &provider);
    let red = "model:deepseek-official/deepseek-v4-pro@max";
    let result = json(&home.run(&["match", "--blue", FLASH, "--red", red, "--seed", "1", "--json"]).ok());

    let requests = provider.requests();
    assert_eq!(requests.len() as u64, 2 * result["rounds"].as_u64().unwrap());
    assert_eq!(
        (&result["requests"], &result["rejected"], &result["tokens"]),
        (&json!(requests.len()), &json!(0), &json!(147 * requests.len()))
    );
    assert_eq!(result["efforts"], json!({"blue": "off", "red": "max"}));
    assert_eq!(result["tokens"], tidepool::store::Store::open(&home.data()).unwrap().tokens().unwrap().matches);
    let (blue, red): (Vec<_>, Vec<_>) = requests.iter().partition(|request| request["model"] == "deepseek-flash");
    assert!(blue.iter().all(|request| request["system"] == blue[0]["system"] && request["max_tokens"] == 32_000));
    assert!(
        blue[0]["system"].to_string().contains("Immortal Jelly") && red[0]["system"].to_string().contains("Be brief.")
    );
    assert!(
        red[0].to_string().contains("\"max\"") && blue[0]["thinking"]["type"] == "disabled",
        "{:?}",
        blue[0]["thinking"]
    );
    assert_eq!(files_under(&home.path().join("sessions")), Vec::<std::path::PathBuf>::new());

    let log = Store::open(&home.path().join("tidepool")).unwrap().open_match(1).unwrap().log;
    assert_eq!(log.len(), requests.len());
    assert!(
        log.iter()
            .all(|entry| entry.transcript.reasoning.starts_with("Or") && matches!(entry.verdict, Verdict::Accepted(_)))
    );
}

#[test]
fn a_retry_carries_the_reply_and_the_reason_and_three_failures_end_the_prep() {
    let home = Home::connected();
    let provider = Provider::start(|request| {
        match (user_text(request).starts_with("Round 1 "), request["messages"].as_array().unwrap().len()) {
            (true, 1) => Answer::text(r#"[{"action":"sell","chess_id":42}]"#),
            (true, 3) => Answer::text(format!("{END} or rather [{{\"act")).max_tokens(),
            (true, _) => Answer::text(""),
            _ => Answer::text(END),
        }
    });
    let _dsh = Dsh::start(&home, &provider);
    let ran = against_bot(&home);
    assert!(["id 42", "cut off", "empty"].iter().all(|reason| ran.stderr.contains(reason)), "{}", ran.stderr);
    let result = json(&ran.ok());
    assert_eq!((&result["rejected"], &result["forfeited"], &result["winner"]), (&json!(3), &json!(1), &json!("red")));
    let third = &provider.requests()[2]["messages"];
    assert!(third[1]["role"] == "assistant" && third[1].to_string().contains("chess_id"));
    assert!(third[2].to_string().contains("You have no unit with id 42") && third[4].to_string().contains("cut off"));
}

#[test]
fn a_failing_provider_stops_the_match_with_its_cause_until_it_is_resumed() {
    let home = Home::connected();
    settings(&home, "[models]\nattempts = 2\n");
    let stopped = |ran: Ran, cause: &str| {
        assert!(
            ran.code == Some(1) && ran.stderr.to_lowercase().contains(cause) && ran.stderr.contains("--resume 1"),
            "{ran:?}"
        );
        assert_eq!((&json(&ran.stdout)["winner"], &json(&ran.stdout)["rejected"]), (&Value::Null, &json!(0)));
    };
    stopped(against_bot(&home), "dsh");

    let stage = Arc::new(AtomicUsize::new(0));
    let script = stage.clone();
    let provider = Provider::start(move |request| match script.load(Ordering::SeqCst) {
        _ if user_text(request).starts_with("Round 1 ") => Answer::text(END),
        0 => Answer::status(402, "Insufficient Balance"),
        1 => Answer::hang(),
        // One outage passes by itself.
        2 if script.fetch_add(1, Ordering::SeqCst) == 2 => Answer::status(429, "slow down"),
        _ => Answer::text(END),
    });
    let _dsh = Dsh::start(&home, &provider);
    let resume = || home.run(&["match", "--resume", "1", "--json"]);
    stopped(resume(), "balance");
    stage.store(1, Ordering::SeqCst);
    settings(&home, "[models]\ntimeout_seconds = 2\nattempts = 2\n");
    stopped(resume(), "within 2 s");
    assert_eq!(home.run(&["records", "--json"]).ok().trim(), "[]");
    stage.store(2, Ordering::SeqCst);
    settings(&home, "");
    assert_eq!(json(&resume().ok())["rejected"], 0);
    assert_eq!(provider.requests().iter().filter(|request| user_text(request).starts_with("Round 1 ")).count(), 1);
}

#[test]
fn nothing_is_spent_past_the_cap_or_while_the_cap_cannot_be_read() {
    let home = Home::connected();
    let provider = Provider::start(|_| Answer::text(END));
    let _dsh = Dsh::start(&home, &provider);
    settings(&home, "[models]\nmatch_tokens = 4000\n");
    let ran = against_bot(&home);
    assert!(ran.code == Some(1) && ran.stderr.contains("token cap"), "{ran:?}");
    let made = provider.requests().len();
    assert!(made > 0 && json(&ran.stdout)["tokens"].as_u64().unwrap() <= 4_000);
    assert_eq!(home.run(&["match", "--resume", "1"]).code, Some(1));
    settings(&home, "[models]\nmatch_tokens = 4,000\n");
    assert!(home.run(&["match", "--resume", "1"]).stderr.contains("settings.toml"));
    assert_eq!(provider.requests().len(), made);
    settings(&home, "[models]\nmatch_tokens = 4000\n");
    assert_eq!(json(&home.run(&["match", "--resume", "1", "--more-tokens", "9000", "--json"]).ok())["winner"], "red");
}

#[test]
fn a_match_has_one_owner_and_outlives_it() {
    let home = Home::connected();
    let third = AtomicUsize::new(0);
    let provider =
        Provider::start(
            move |_| if third.fetch_add(1, Ordering::SeqCst) == 2 { Answer::hang() } else { Answer::text(END) },
        );
    let _dsh = Dsh::start(&home, &provider);
    let mut first =
        home.tidepool().args(["match", "--blue", FLASH, "--red", "bot:easy"]).stdout(Stdio::null()).spawn().unwrap();
    wait_for_requests(&provider, 3);
    let second = home.run(&["match", "--resume", "1"]);
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(second.stderr.contains("open in another"), "{second:?}");
    let result = json(&home.run(&["match", "--resume", "1", "--json"]).ok());
    assert_eq!(provider.requests().len() as u64, result["rounds"].as_u64().unwrap() + 1);
}

#[test]
fn an_interrupted_match_reports_the_request_that_was_cut_off() {
    let (home, provider) = (Home::connected(), Provider::start(|_| Answer::hang()));
    let _dsh = Dsh::start(&home, &provider);
    let args = ["match", "--blue", FLASH, "--red", "bot:easy", "--json"];
    let playing = home.tidepool().args(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_for_requests(&provider, 1);
    crate::support::signal(&playing, "INT");
    let told = json(&Ran::from(playing.wait_with_output().unwrap()).stdout)["tokens"].as_u64().unwrap();
    assert!(told > 0 && told == Store::open(&home.data()).unwrap().open_match(1).unwrap().table.tokens(), "{told}");
}
