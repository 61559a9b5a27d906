//! Races in the record book: listing, exporting and erasing them.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use serde_json::{Value, json};
use tidepool::games::Level;
use tidepool::hub::{Command, Update};
use tidepool::race::{Filter, Format, Outcome, Record};
use tidepool::store::Store;

use crate::support::window::Window;
use crate::support::{Home, files_under};

const SECRET: &str = "=SECRET(\"密\", 1)";

fn add_races(home: &Home, count: u64) {
    let store = Store::open(&home.data()).unwrap();
    for index in 0..count {
        let record = Record {
            game: "mines".into(),
            level: Level::Hard,
            outcome: Outcome::ALL[index as usize % 4],
            started_ms: 1_700_000_000_000 + index * 60_000,
            millis: 61_500,
            excerpt: SECRET.into(),
            project: "@reef".into(),
            mid_task: true,
            facts: vec![("moves".into(), 9), ("restarts".into(), index)],
        };
        store.add_race(&record).unwrap();
    }
}

fn export(window: &mut Window, filter: Filter, format: Format) -> String {
    window.hub.send(Command::ExportRaces(filter, format));
    let notice = window.until(|update| if let Update::Notice(notice) = update { Some(notice) } else { None });
    fs::read_to_string(&notice.args[0].1).unwrap()
}

fn files_with_secret(home: &Home) -> Vec<PathBuf> {
    let holds = |file: &PathBuf| fs::read(file).is_ok_and(|bytes| bytes.windows(6).any(|six| six == b"SECRET"));
    files_under(&home.path()).into_iter().filter(holds).collect()
}

#[test]
fn the_command_line_lists_races_beside_matches() {
    let home = Home::new();
    add_races(&home, 1);
    home.run(&["match", "--blue", "bot:easy", "--red", "bot:easy", "--seed", "1"]).ok();

    let listed: Value = serde_json::from_str(&home.run(&["records", "--json"]).ok()).unwrap();
    assert_eq!(listed[0]["kind"], "match");
    let race = json!({
        "id": 1, "kind": "race", "at": "2023-11-14T22:13:20Z", "game": "mines", "level": "hard", "outcome": "won",
        "millis": 61_500, "project": "@reef", "excerpt": SECRET, "mid_task": true, "facts": {"moves": 9, "restarts": 0},
    });
    assert_eq!(listed[1], race);

    let sheet = home.run(&["records", "--csv"]).ok();
    let rows: Vec<std::collections::HashMap<String, String>> =
        csv::Reader::from_reader(sheet.as_bytes()).deserialize().map(Result::unwrap).collect();
    assert_eq!([&rows[0]["blue"], &rows[0]["game"], &rows[1]["blue"]], ["bot:easy", "", ""]);
    assert_eq!([&rows[1]["project"], &rows[1]["excerpt"]], ["'@reef", &format!("'{SECRET}")]);
    assert!(home.run(&["records"]).ok().ends_with(&format!("Hard  Won 1:01  @reef  {SECRET}\n")));
}

#[test]
fn an_export_holds_what_passes_the_filter() {
    let home = Home::new();
    add_races(&home, 8);
    let mut window = Window::open(&home);
    assert_eq!(export(&mut window, Filter::default(), Format::Json), home.run(&["records", "--json"]).ok());

    let quits = Filter { outcome: Some(Outcome::Quit), ..Filter::default() };
    let sheet = export(&mut window, quits.clone(), Format::Csv);
    let lines: Vec<_> = sheet.lines().collect();
    assert_eq!((lines.len(), lines[0]), (3, "id,kind,at,game,level,outcome,millis,project,excerpt,mid_task,facts"));
    assert!(lines[1].ends_with(r#",quit,61500,'@reef,"'=SECRET(""密"", 1)",true,moves=9 restarts=6"#), "{sheet}");
    let book = window.book(Command::ListRaces(quits));
    assert_eq!((book.total, book.losses, book.streak), (8, 2, -2));
}

#[test]
fn clearing_leaves_the_text_in_no_file_and_spares_the_matches() {
    let home = Home::new();
    add_races(&home, 300);
    home.run(&["match", "--blue", "bot:easy", "--red", "bot:easy", "--seed", "1"]).ok();
    let backup = home.data().join("tidepool.db.v1-1700000000000");
    let database = rusqlite::Connection::open(home.data().join("tidepool.db")).unwrap();
    database.execute("VACUUM INTO ?", [backup.to_str()]).unwrap();
    drop(database);
    let mut window = Window::open(&home);
    add_races(&home, 5);
    export(&mut window, Filter::default(), Format::Csv);
    assert_eq!(files_with_secret(&home).len(), 4, "the database, its log, the backup and the export");
    assert!(window.view.last.is_some());

    assert_eq!(window.book(Command::ClearRaces).total, 0);
    assert_eq!(window.view.last, None);
    assert_eq!(files_with_secret(&home), [] as [PathBuf; 0]);
    assert!(backup.is_file());
    assert_eq!(Store::open(&home.data()).unwrap().matches(true).unwrap().len(), 1);
}

#[test]
fn a_backup_that_cannot_be_cleared_is_named_and_stops_nothing() {
    let home = Home::new();
    add_races(&home, 3);
    let (store, broken) = (Store::open(&home.data()).unwrap(), home.data().join("tidepool.db.v1-1"));
    store.export_races(&store.races().unwrap(), Format::Json).unwrap();
    fs::write(&broken, SECRET.repeat(100)).unwrap();
    assert!(store.clear_races().unwrap_err().to_string().contains("tidepool.db.v1-1"));
    assert_eq!(files_with_secret(&home), [broken]);
}

#[test]
fn a_board_outlives_the_window_until_it_is_dropped() {
    let home = Home::new();
    let reopen = |save: Option<&str>| {
        let mut window = Window::start(&home);
        window.hub.send(Command::SaveBoard(save.map(Into::into)));
        window.hub.send(Command::ReloadSettings);
        window.until(|update| match update {
            Update::Board(board) => Some(Some(board)),
            Update::Settings(_) => Some(None),
            _ => None,
        })
    };
    let found = [Some("[1]"), Some("[2]"), None, None].map(reopen);
    assert_eq!(found.each_ref().map(Option::as_deref), [None, Some("[1]"), Some("[2]"), None]);
}

#[test]
#[ignore = "a measurement: run it with --ignored --nocapture"]
fn delay_in_opening_a_hundred_thousand_races() {
    let home = Home::new();
    add_races(&home, 1_000);
    let copies =
        "INSERT INTO races SELECT NULL, game, level, outcome, started_ms, millis, excerpt, project, mid_task, facts
                  FROM races, (SELECT 1 FROM races LIMIT 99)";
    rusqlite::Connection::open(home.data().join("tidepool.db")).unwrap().execute(copies, []).unwrap();
    let mut window = Window::open(&home);
    for text in ["", "", "secret"] {
        let start = Instant::now();
        let book = window.book(Command::ListRaces(Filter { text: text.into(), ..Filter::default() }));
        println!("{} races that mention {text:?}: {:.0?}", book.rows.len(), start.elapsed());
        assert_eq!(book.rows.len(), 100_000);
    }
}
