//! What version 0.1 wrote, which every later version has to open whole. Mend the code, never the files.

use std::fs;

use serde_json::{Value, json};
use tidepool::chess::table::Verdict;
use tidepool::chess::{Side, ladder};
use tidepool::desk::goal::{Entry, Stop};
use tidepool::desk::{Grounds, Mode, Report};
use tidepool::games::{self, Game, Level, State};
use tidepool::packs::{Library, Sources};
use tidepool::pet::{Role, Speaker};
use tidepool::race::Outcome;
use tidepool::store::{PetFlag, Store, replay_file, settings};
use tidepool::text::Lang;

use super::{database, stored, write};
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Provider};
use crate::support::{Home, files_under};

pub const MODEL: &str = "model:deepseek-official/deepseek-flash@low";
pub const AT_MS: u64 = 1_700_000_000_000;

fn open(home: &Home) -> Store {
    write(database(home), fs::read(stored("tidepool.db")).unwrap());
    Store::open_to_write(&home.data()).unwrap()
}

/// `now` may have gained keys since.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value, path: &str) {
    match then.as_object() {
        Some(fields) => fields.iter().for_each(|(key, then)| assert_keeps(&now[key], then, &format!("{path}.{key}"))),
        None => assert_eq!(now, then, "{path}"),
    }
}

#[test]
fn its_matches_and_its_ladder_are_whole_and_can_be_played_on() {
    let home = Home::connected();
    let store = open(&home);
    let replay = replay_file::read(&stored("match.replay.json"), Lang::En).unwrap();
    assert_eq!(store.replay(1).unwrap(), replay);
    assert_eq!((replay.seats.blue.player.to_string(), replay.seed), (MODEL.into(), 1));
    assert_eq!((replay.ending.unwrap().winner, replay.rounds.len()), (Some(Side::Red), replay.log.len() - 2));
    let [illegal, lost, bought, ..] = &replay.log[..] else { panic!("{:?}", replay.log) };
    assert!(matches!(&illegal.verdict, Verdict::Rejected(_)) && illegal.transcript.reasoning == "先买一个。");
    assert!(matches!(&lost.verdict, Verdict::Unanswered(why) if why.to_string().contains("300")));
    assert!(matches!(&bought.verdict, Verdict::Accepted(actions) if actions.len() == 2));
    let records: Value = serde_json::from_str(&home.run(&["records", "--json"]).ok()).unwrap();
    let first = records.as_array().unwrap().iter().find(|record| record["kind"] == "match").unwrap();
    assert_keeps(
        first,
        &json!({"id": 1, "efforts": {"blue": "low"}, "rejected": 1, "tokens": replay.log.len() * 1_000}),
        "",
    );

    assert_eq!(store.match_in_window(), Ok(Some(3)));
    let own = store.open_match(3).unwrap().table;
    assert_eq!((own.person(), own.is_coached(), own.game.round()), (Some(Side::Blue), true, 2));

    let begun = store.replay(2).unwrap();
    assert_eq!((begun.rounds.len(), begun.log.len(), begun.ending), (2, 4, None));
    let provider = Provider::start(|_| Answer::text("[]"));
    let _dsh = Dsh::start(&home, &provider);
    home.run(&["match", "--resume", "2"]).ok();
    let ended = store.replay(2).unwrap();
    assert!(ended.check().is_ok() && ended.rounds.starts_with(&begun.rounds) && ended.log.starts_with(&begun.log));
    assert!(ended.ending.is_some() && provider.requests()[0]["system"].to_string().contains("Win."));

    let half = store.ladder(1).unwrap().ladder;
    assert_eq!((half.played(), half.games.len(), half.allowance.max_tokens), (1, 2, 70_000));
    let fresh = home.run(&["ladder", "bot:easy", "bot:normal", "--pairs", "1", "--seed", "4", "--csv"]).ok();
    assert_eq!(home.run(&["ladder", "--resume", "1", "--csv"]).ok(), fresh);
    assert_ne!(ladder::as_csv(&half), fresh);
    assert_eq!(store.source().take_unreadable(), None);
}

#[test]
fn its_races_and_boards_are_whole() {
    fn check<G: Game>(saved: &Value) {
        let game: G = serde_json::from_value(saved["board"].clone()).unwrap();
        assert_eq!((saved["game"].as_str(), game.state()), (Some(G::ID), State::Playing));
        assert_keeps(&json!(game), &saved["board"], G::ID);
    }
    let home = Home::new();
    let store = open(&home);
    let races: Vec<_> = store.races().unwrap().into_iter().rev().map(|(_, race)| race).collect();
    let names: Vec<_> = races.iter().map(|race| &*race.game).collect();
    assert_eq!(names, ["mines", "sudoku", "fifteen", "2048", "blocks", "snake"]);
    let race = &races[2];
    assert_eq!(
        (race.level, race.outcome, race.started_ms, race.millis),
        (Level::Hard, Outcome::Quit, AT_MS + 2, 61_500)
    );
    assert_eq!((&*race.excerpt, &*race.project, race.mid_task), ("修复 login", "reef", true));
    assert_eq!(race.facts, [("moves".to_owned(), 9)]);
    let boards: Value = serde_json::from_str(&store.board().unwrap().unwrap()).unwrap();
    check::<games::mines::Mines>(&boards[0]);
    check::<games::sudoku::Sudoku>(&boards[1]);
    check::<games::fifteen::Fifteen>(&boards[2]);
    check::<games::doubling::Doubling>(&boards[3]);
    check::<games::blocks::Blocks>(&boards[4]);
    check::<games::snake::Snake>(&boards[5]);
}

#[test]
fn its_pets_desk_and_goal_are_whole() {
    let home = Home::new();
    let store = open(&home);
    let chat = store.chat_lines("whale", 9).unwrap();
    let chat: Vec<_> =
        chat.iter().map(|line| (line.speaker, &*line.text, line.sticker.as_deref(), line.at_ms)).collect();
    assert_eq!(chat, [(Speaker::User, "你好", None, AT_MS), (Speaker::Pet, "Hello!", Some("wave"), AT_MS)]);
    assert_eq!(store.facts("whale").unwrap()[0].text, "Drinks tea");
    assert_eq!((store.pet_flag(PetFlag::ImportSettled), store.take_murmur("2027-01-02", 1)), (Ok(true), Ok(false)));
    store.count_agent_tokens("first", 7, 100, 20).unwrap();
    let used = store.tokens().unwrap();
    assert_eq!(
        [used.agent_input, used.agent_output, used.chat, used.murmurs, used.matches, used.desk],
        [100, 20, 1, 2, 3, 4]
    );

    assert_eq!(
        ["first", "second"].map(|session| store.mode(session).unwrap()),
        [Mode::FirstPrinciples, Mode::AdversarialReview]
    );
    let [ready, lost, running] = &store.reviews("second").unwrap()[..] else { panic!("three reviews") };
    assert_eq!(
        (&ready.report, ready.sent, &running.report),
        (&Report::Ready("**No** findings".into()), true, &Report::Running)
    );
    assert!(matches!(&lost.report, Report::Unavailable(why) if why.to_string() != why.key));
    let route = store.route("first").unwrap().unwrap();
    assert_eq!(
        (&*route.preset, route.grounds),
        ("minimal", Grounds::Classified { reason: "A small edit".into(), confidence: Some(0.75) })
    );

    let [(_, goal)] = &store.goals().unwrap()[..] else { panic!("one goal") };
    assert_eq!(
        (&*goal.objective, &*goal.binding.folder, &*goal.plan.todos[0].title),
        ("Write the docs", "/srv/reef", "Outline")
    );
    let history: Vec<_> = goal.history().into_iter().map(|(_, entry)| entry).collect();
    assert!(
        matches!(history[..], [Entry::Stopped(Stop::Paused), Entry::Round(1), Entry::Resumed, Entry::Recorded(_)]),
        "{history:?}"
    );
}

#[test]
fn each_of_its_settings_is_read_and_none_is_the_default() {
    fn assert_differs(written: &Value, default: &Value, path: &str) {
        match written.as_object() {
            Some(fields) => fields.iter().for_each(|(key, value)| assert_differs(value, &default[key], key)),
            None => assert_ne!(written, default, "{path}"),
        }
    }
    let written: Value = toml_edit::de::from_slice(&fs::read(stored("settings.toml")).unwrap()).unwrap();
    let read = settings::load(&stored("")).unwrap();
    assert_eq!(settings::remarks(&stored("")), Ok(Vec::new()));
    assert_keeps(&json!(read), &written, "");
    assert_differs(&written, &json!(settings::Settings::default()), "");
    assert_differs(&written["pet"]["pets"]["mine"], &json!(tidepool::pet::Profile::default()), "");

    let home = Home::new();
    assert_eq!(settings::Unsaved::default().save(&home.data(), &Default::default(), &read), Ok(read.clone()));
    assert_eq!(settings::load(&home.data()), Ok(read));
}

#[test]
fn its_pack_is_whole() {
    let home = Home::new();
    for file in files_under(&stored("pack")) {
        write(home.data().join("pets/otter").join(file.file_name().unwrap()), fs::read(file).unwrap());
    }
    let library = Library::load(&Sources { codex: None, ..Sources::of(&home.path()) });
    assert_eq!(library.problems, []);
    let otter = library.species.iter().find(|species| species.id == "otter").unwrap();
    assert_eq!((&*otter.name.zh, &*otter.persona, otter.repertoire.idle), ("水獭", "a playful otter", 40.0));
    let index = otter.repertoire.clips.iter().position(|clip| clip.id == "juggle").unwrap();
    let clip = &otter.repertoire.clips[index];
    assert_eq!((&*clip.name.zh, clip.seconds, clip.season.is_some()), ("抛石子", 2.0, true));
    assert_eq!(clip.roles, [Role::Pastime("tricks".into()), Role::Click]);
    let stills = tidepool::packs::contact::stills(otter, index, &[0.1, 1.0], otter.stage.canvas, 128).unwrap();
    let shows =
        |still: usize, colour: [u8; 3]| stills[still].data().iter().any(|pixel| [pixel.r, pixel.g, pixel.b] == colour);
    assert_eq!([shows(0, [150, 90, 40]), shows(0, [0, 200, 0]), shows(1, [0, 200, 0])], [true, false, true]);
}
