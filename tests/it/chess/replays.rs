//! Replays: the check, the file and `tidepool replay`.

use std::fs;
use std::sync::mpsc::channel;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tidepool::chess::bot::Skill;
use tidepool::chess::replay::{MAX_FILE_BYTES, Replay};
use tidepool::chess::table::{Limits, Stop, Transcript, Verdict};
use tidepool::chess::{Action, RULES_VERSION, Side};
use tidepool::hub::{Command, Hub, Order, ReplayOrder, ReplayUpdate, Update};
use tidepool::store::Store;
use tidepool::text::Lang;

use super::{play_out, table};
use crate::support::{Home, PATIENCE, files_under};

/// A model against a bot. The model's first reply of each round is illegal.
pub fn with_reasoning() -> Replay {
    let (mut table, mut log) = (table("model:p/m", "bot:easy", 3), Vec::new());
    let limits = Limits { attempts: 3, match_tokens: u64::MAX, is_rated: false };
    while table.game.ending().is_none() {
        while let Some(ask) = table.ask(Side::Blue, limits, 0) {
            let batch = match (ask.ticket.batch, ask.ticket.attempt) {
                (1, 1) => vec![Action::Sell(999)],
                _ => Skill::Easy.plan(&table.game.view(Side::Blue)),
            };
            let (text, reasoning) =
                (Action::batch_json(&batch, &table.game.roster), "想一想\r\nand \u{1b}[2J again".into());
            log.push(table.receive(
                ask.ticket,
                Transcript { text, reasoning, ..Default::default() },
                Stop::Finished,
                limits,
            ));
        }
        table.advance();
        table.game.settle();
    }
    Replay::of(&table, log, RULES_VERSION)
}

/// The file after an edit, with its checksum made anew as the docs describe.
pub fn resealed(text: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut file: Value = serde_json::from_str(text).unwrap();
    edit(&mut file["match"]);
    file["match"].sort_all_objects();
    file["sha256"] =
        Sha256::digest(file["match"].to_string()).iter().map(|byte| format!("{byte:02x}")).collect::<String>().into();
    file.to_string()
}

#[test]
fn any_match_comes_back_from_its_file_whole() {
    let mut resigned = table("person", "bot:easy", 1);
    resigned.game.end_prep(Side::Blue);
    resigned.advance();
    resigned.game.settle();
    let unfinished = resigned.clone();
    resigned.game.act(Side::Blue, Action::Refresh).unwrap();
    resigned.game.resign(Side::Blue);
    let tables = (0..4).map(|seed| play_out(table("bot:normal", "bot:easy", seed)));
    for table in tables.chain([resigned, unfinished, table("bot:easy", "bot:easy", 0)]) {
        let replay = Replay::of(&table, Vec::new(), RULES_VERSION);
        assert_eq!(replay.summary(), tidepool::chess::Summary::of(&table));
        assert_eq!(Replay::from_file(&replay.to_file().unwrap()), Ok(replay));
    }
    let replay = with_reasoning();
    assert_eq!(Replay::from_file(&replay.to_file().unwrap()), Ok(replay));
}

#[test]
fn each_kind_of_damage_is_named() {
    let text = with_reasoning().to_file().unwrap();
    let set = |path: &str, value: Value| resealed(&text, |body| *body.pointer_mut(path).unwrap() = value);
    for (damaged, reason) in [
        (" \n".into(), "empty"),
        ("[1, 2]".into(), "not a Tidepool replay"),
        ("\u{89}PNG".into(), "not a Tidepool replay"),
        (text[..text.floor_char_boundary(text.len() / 2)].into(), "cut short"),
        (text.replacen("\"seed\":", "\"seed\"", 1), "line 3"),
        (text.replacen("again", "agaim", 1), "checksum"),
        (text.replacen("\"version\":1", "\"version\":2", 1), "version 2"),
        (" ".repeat(MAX_FILE_BYTES) + &text, "32 MiB"),
        (set("/seed", json!("three")), "seed"),
        (set("/seed", json!(4)), "round 1"),
        (set("/rounds/2/actions/red/0", json!({"sell": 999})), "round 3, action 1 of red"),
        (set("/rounds/4/boards/blue/0/star", json!(3)), "round 5 do not lead"),
        (set("/rounds/4/boards/blue/0/star", json!(9)), "rounds[4]"),
        (set("/rounds/1/outcome/ticks", json!(1)), "round 2 does not end"),
        (set("/ending", Value::Null), "match does not end"),
        (set("/roster/units/0/hp", json!(0)), "units[0].hp"),
        (set("/log/1/verdict", json!({"accepted": [{"buy": 200}]})), "log[1]"),
        (set("/log/1/verdict", json!({"unanswered": {"key": "x".repeat(70_000)}})), "log[1]"),
        (set("/log/2/transcript/text", json!("x".repeat(5 << 20))), "log[2]"),
        (set("/roster/units/0/name", json!("x".repeat(1_001))), "this roster"),
        (set("/roster/combat/overtimeTick", json!(4_000)), "roster.combat"),
        (
            resealed(&text, |body| {
                body["roster"]["combat"]["overtimeTick"] = json!(1_000);
                body["rounds"] = json!(vec![body["rounds"][0].clone(); 200]);
            }),
            "roster.combat",
        ),
    ] {
        let why = Replay::from_file(&damaged).map(drop).expect_err(reason).to_string();
        assert!(why.contains(reason), "{reason}: {why}");
    }
}

#[test]
fn other_rules_keep_their_boards_results_and_reasoning() {
    let original = with_reasoning();
    let text = original.to_file().unwrap();
    let other = |edit: fn(&mut Value)| {
        Replay::from_file(&resealed(&text, |body| {
            body["rules"] = json!(RULES_VERSION + 1);
            edit(body);
        }))
    };
    let rebalanced = other(|body| body["rounds"][0]["outcome"]["ticks"] = json!(1)).unwrap();
    assert!(!rebalanced.is_by_these_rules() && !rebalanced.can_play_back(&rebalanced.rounds[0]));
    assert!(rebalanced.can_play_back(&rebalanced.rounds[1]));

    let strange = other(|body| {
        body["roster"]["units"][0]["ability"]["kind"] = json!("teleport");
        body["rounds"][0]["actions"]["red"][0] = json!("lock_shop");
        body["log"][0]["verdict"] = json!({"rejected": "shop_locked"});
        body["seats"]["red"]["player"] = json!("bot:legend");
    })
    .unwrap();
    assert!(strange.foreign_roster.is_some() && matches!(strange.log[0].verdict, Verdict::Unanswered(_)));
    assert_eq!(
        (strange.seats.red.player.title(Lang::En), &strange.log[1..]),
        ("bot:legend".into(), &original.log[1..])
    );
    assert_eq!((strange.summary().hp, strange.ending), (original.summary().hp, original.ending));
    assert_eq!(strange.scene(5).game.team(Side::Red).board(), original.rounds[4].boards.red);
    assert!(strange.roster.units.iter().zip(&original.roster.units).all(|(one, other)| one.zh == other.zh));
    assert_eq!(Replay::from_file(&strange.to_file().unwrap()), Ok(strange));
}

/// Other rules are not played again, so nothing but the soundness check stands between such a file and the screens.
#[test]
fn no_number_in_a_file_makes_it_crash() {
    fn numbers(value: &Value, path: String, found: &mut Vec<String>) {
        match value {
            Value::Number(_) => found.push(path),
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(at, item)| numbers(item, format!("{path}/{at}"), found))
            }
            Value::Object(fields) => fields.iter().for_each(|(at, item)| numbers(item, format!("{path}/{at}"), found)),
            _ => {}
        }
    }
    let mut short = Replay { rules: RULES_VERSION + 1, ..with_reasoning() };
    short.rounds.truncate(2);
    short.log.truncate(2);
    let (text, mut paths, mut dice) = (short.to_file().unwrap(), Vec::new(), Pcg32::seed_from_u64(1));
    numbers(&json!(short), String::new(), &mut paths);
    paths.retain(|path| !path.starts_with("/roster"));
    let mut read = 0;
    for path in paths.iter().chain(&paths) {
        let wild = [0, 200, u64::from(u32::MAX), u64::MAX][dice.random_range(0..4)];
        let Ok(replay) = Replay::from_file(&resealed(&text, |body| *body.pointer_mut(path).unwrap() = json!(wild)))
        else {
            continue;
        };
        read += 1;
        replay.summary().total(|spent| spent.tokens + u64::from(spent.requests));
        for round in &replay.rounds {
            replay.can_play_back(round);
            replay.scene(round.number as usize);
            round.actions.red.iter().for_each(|action| drop(action.describe(&replay.roster, Lang::En)));
        }
        for entry in &replay.log {
            if let Verdict::Rejected(fault) = &entry.verdict {
                fault.describe(&replay.roster, Lang::En);
            }
        }
    }
    assert!((20..paths.len() * 2 - 20).contains(&read), "{read}");
}

#[test]
fn the_command_checks_and_exports_and_changes_no_record() {
    let home = Home::new();
    let played = home.run(&["match", "--blue", "bot:normal", "--red", "bot:easy", "--seed", "5"]).ok();
    let records = home.run(&["records", "--json"]).ok();
    let shown = home.run(&["replay", "1"]).ok();
    assert!(
        shown.contains(played.split_once('\n').unwrap().1.trim_end().rsplit_once('\n').unwrap().0)
            && shown.contains("Checked")
    );
    home.run(&["replay", "1", "--export", "out.json"]).ok();
    let text = fs::read_to_string(home.project().join("out.json")).unwrap();
    assert_eq!(home.run(&["replay", "out.json", "--export", "-"]).ok(), text);
    assert_eq!(home.run(&["records", "--json"]).ok(), records);
    assert!(home.run(&["replay", "2"]).stderr.contains("no match 2"));

    let elsewhere = Home::new();
    let open = |bytes: &[u8]| {
        fs::write(elsewhere.project().join("回放.json"), bytes).unwrap();
        elsewhere.run(&["replay", "回放.json"])
    };
    let pretty = serde_json::to_string_pretty(&serde_json::from_str::<Value>(&text).unwrap()).unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")).into_bytes(), pretty.into_bytes(), utf16] {
        assert_eq!(open(&saved).ok(), shown);
    }
    let refused = open(&text.as_bytes()[..999]);
    assert!(
        refused.code == Some(1) && refused.stdout.is_empty() && refused.stderr.contains("cut short"),
        "{refused:?}"
    );
    let foreign = open(Replay { rules: 99, ..with_reasoning() }.to_file().unwrap().as_bytes()).ok();
    assert!(
        ["other rules (version 99", "Round 9", "想一想", "no unit with id 999"]
            .iter()
            .all(|part| foreign.contains(part)),
        "{foreign}"
    );
    assert!(!foreign.contains('\u{1b}') && files_under(&elsewhere.path()).is_empty());
}

#[test]
fn a_stored_match_of_other_rules_can_be_seen_but_not_played_on() {
    let home = Home::new();
    let store = Store::open(&home.data()).unwrap();
    store.create_match(&table("bot:easy", "bot:easy", 1)).unwrap();
    let db = rusqlite::Connection::open(home.data().join("tidepool.db")).unwrap();
    db.execute("UPDATE matches SET rules_version = 0", []).unwrap();
    db.execute("UPDATE rosters SET json = json_set(json, '$.units[0].ability.kind', 'teleport')", []).unwrap();
    assert!(home.run(&["replay", "1"]).ok().contains("other rules (version 0"));
    assert!(home.run(&["match", "--resume", "1"]).stderr.contains("cannot go on"));
}

#[test]
fn a_model_s_prep_stays_out_until_the_person_has_ended_theirs() {
    let (mut table, limits) =
        (table("model:p/m", "person", 1), Limits { attempts: 3, match_tokens: u64::MAX, is_rated: false });
    let ticket = table.ask(Side::Blue, limits, 0).unwrap().ticket;
    let log =
        vec![table.receive(ticket, Transcript { text: "[]".into(), ..Default::default() }, Stop::Finished, limits)];
    assert!(Replay::of(&table, log.clone(), RULES_VERSION).log.is_empty());
    table.game.end_prep(Side::Red);
    assert_eq!(Replay::of(&table, log.clone(), RULES_VERSION).log, log);
    table.advance();
    table.game.settle();
    assert_eq!(Replay::of(&table, log.clone(), RULES_VERSION).log, log);
}

#[test]
fn a_match_that_is_read_again_is_checked_again() {
    let (home, (sender, updates)) = (Home::new(), channel());
    let store = Store::open(&home.data()).unwrap();
    let claim = store.create_match(&table("bot:easy", "bot:easy", 1)).unwrap();
    let hub = Hub::start(home.path(), move |update| drop(sender.send(update))).unwrap();
    let mut news = std::iter::repeat_with(|| updates.recv_timeout(PATIENCE).unwrap())
        .filter(|update| matches!(update, Update::Replay(_) | Update::Problem(_)));
    hub.send(Command::Replay(ReplayOrder::Open(claim.id)));
    assert!(matches!(news.next(), Some(Update::Replay(ReplayUpdate::Opened(..)))));
    let mut damaged = play_out(table("bot:easy", "bot:easy", 1));
    damaged.game.seed = 2;
    store.save_match(&claim, &damaged, &[]).unwrap();
    hub.send(Command::Replay(ReplayOrder::Refresh));
    assert!(matches!(news.next(), Some(Update::Problem(_))));
}

#[test]
fn a_step_that_could_not_be_saved_is_saved_on_closing() {
    let (home, (sender, updates)) = (Home::new(), channel());
    let (store, mut table) = (Store::open(&home.data()).unwrap(), table("person", "bot:easy", 1));
    table.advance();
    let id = store.create_match(&table).unwrap().id;
    let db = rusqlite::Connection::open(home.data().join("tidepool.db")).unwrap();
    let jam = "CREATE TRIGGER jam BEFORE UPDATE ON matches WHEN NEW.finished BEGIN SELECT RAISE(ABORT, 'jammed'); END";
    db.execute_batch(jam).unwrap();
    let hub = Hub::start(home.path(), move |update| drop(sender.send(update))).unwrap();
    hub.send(Command::OpenMatch(id));
    hub.send(Command::Play(id, Order::Resign));
    while !matches!(updates.recv_timeout(PATIENCE).unwrap(), Update::Problem(_)) {}
    db.execute_batch("DROP TRIGGER jam").unwrap();
    drop(hub);
    assert!(store.replay(id).unwrap().ending.is_some());
}
