//! A database that is damaged, or from a newer version.

use std::fs;

use rusqlite::Connection;
use tidepool::desk::Mode;
use tidepool::hub::{Command, DeskOrder, LadderOrder, LadderState, LadderUpdate, Update};
use tidepool::store::{Store, set_aside_files};

use super::{BOTS, Face, database, stored, write};
use crate::support::Home;

const PAGE: usize = 4096;
const WRITERS: [&[&str]; 6] = [
    &BOTS,
    &["match", "--resume", "2"],
    &["ladder", "bot:easy", "bot:normal", "--pairs", "1"],
    &["ladder", "--delete", "1"],
    &["serve"],
    &["serve", "--for-dsh"],
];
const READERS: [&[&str]; 4] = [&["records"], &["replay", "1"], &["ladder", "--list"], &["ladder", "--show", "1"]];

/// The fixture in today's format.
fn filled_home() -> Home {
    let home = Home::new();
    write(database(&home), fs::read(stored("tidepool.db")).unwrap());
    drop(Store::open(&home.data()).unwrap());
    home
}

fn spoil_table(home: &Home, table: &str) {
    let sql = "SELECT rootpage FROM sqlite_schema WHERE name = ?";
    let page: u32 = Connection::open(database(home)).unwrap().query_row(sql, [table], |row| row.get(0)).unwrap();
    let mut bytes = fs::read(database(home)).unwrap();
    bytes[(page as usize - 1) * PAGE..][..PAGE].fill(7);
    write(database(home), &bytes);
}

/// The fixture with one bad page.
pub fn damaged_home() -> Home {
    let home = filled_home();
    spoil_table(&home, "pet_facts");
    home
}

fn assert_refused(home: &Home, commands: &[&[&str]], words: &str) {
    let before = fs::read(database(home)).unwrap();
    for args in commands {
        let ran = home.run(args);
        assert!(
            ran.code == Some(1) && ran.stderr.contains(words) && ran.stderr.contains("tidepool.db"),
            "{args:?}: {ran:?}"
        );
    }
    assert!(home.run(&["doctor"]).stdout.contains(words));
    assert!(fs::read(database(home)).unwrap() == before);
}

#[test]
fn commands_leave_a_damaged_database_alone_and_the_window_sets_it_aside() {
    let whole = fs::read(database(&filled_home())).unwrap();
    let foreign = Home::new();
    Connection::open(foreign.path().join("db")).unwrap().execute_batch("CREATE TABLE notes (text)").unwrap();
    let foreign = fs::read(foreign.path().join("db")).unwrap();
    let cut = whole[..whole.len() - 2 * PAGE].to_vec();
    for bytes in [vec![7; 3 * PAGE], vec![0; whole.len()], cut, whole[..60].to_vec(), Vec::new(), foreign] {
        let home = Home::new();
        write(database(&home), &bytes);
        assert_refused(&home, &[&WRITERS[..], &READERS].concat(), "is damaged");

        let mut face = Face::open(&home.path());
        let id = face.play();
        let [aside] = &set_aside_files(&home.data())[..] else { panic!("{:?}", face.problems) };
        assert!(face.problems[0].to_string().contains(aside.to_str().unwrap()), "{:?}", face.problems);
        assert!(fs::read(aside).unwrap() == bytes);
        drop(face);
        home.run(&["replay", &id.to_string()]).ok();
        assert!(home.run(&["doctor"]).stdout.contains(aside.to_str().unwrap()));
    }
}

#[test]
fn one_bad_page_costs_only_what_was_on_it() {
    let home = filled_home();
    let records = home.run(&["records", "--json"]).ok();
    spoil_table(&home, "pet_facts");
    assert_refused(&home, &WRITERS, "is damaged");

    assert_eq!(Face::open(&home.path()).problems[0].key, "store-salvaged");
    assert_eq!(home.run(&["records", "--json"]).ok(), records);
    let store = Store::open_to_write(&home.data()).unwrap();
    assert_eq!((store.facts("whale").unwrap().len(), store.chat_length("whale").unwrap()), (0, 2));
    assert_eq!(store.open_match(2).unwrap().table.game.round(), 3);
}

#[test]
fn a_ladders_matches_outlive_it() {
    let home = filled_home();
    let count = || Connection::open(database(&home))?.query_row("SELECT count(*) FROM matches", [], |row| row.get(0));
    let stored: u32 = count().unwrap();
    spoil_table(&home, "ladders");
    let (store, _) = Store::open_or_rescue(&home.data());
    let listed = store.matches(true).unwrap().len() + store.matches(false).unwrap().len();
    assert_eq!((store.ladders().unwrap().len(), listed), (0, stored as usize));
}

#[test]
fn a_garbled_cell_does_not_stop_the_rescue() {
    let home = damaged_home();
    let garble = "PRAGMA foreign_keys = off;
        UPDATE matches SET roster_id = 'x' WHERE id = 2; UPDATE ladders SET roster_id = x'07'";
    Connection::open(database(&home)).unwrap().execute_batch(garble).unwrap();
    let (store, news) = Store::open_or_rescue(&home.data());
    assert_eq!((&*news.unwrap().key, store.replay(1).is_ok()), ("store-salvaged", true));
}

#[test]
fn a_damaged_database_of_an_earlier_version_is_salvaged_and_not_upgraded() {
    let home = Home::new();
    fs::create_dir_all(home.data()).unwrap();
    let old = [
        include_str!("../../../src/store/migrations/1-matches-and-races.sql"),
        include_str!("../../../src/store/migrations/2-pets.sql"),
        "INSERT INTO pet_facts VALUES (1, 'whale', 'Likes kelp'); PRAGMA user_version = 2",
    ];
    Connection::open(database(&home)).unwrap().execute_batch(&old.concat()).unwrap();
    spoil_table(&home, "board");
    assert_refused(&home, &READERS, "is damaged");
    let (store, news) = Store::open_or_rescue(&home.data());
    assert_eq!((&*news.unwrap().key, store.facts("whale").unwrap().len()), ("store-salvaged", 1));
}

#[test]
fn the_log_of_a_crash_is_not_merged_into_a_damaged_database_and_is_salvaged_with_it() {
    let (crashed, home) = (damaged_home(), Home::new());
    let db = Connection::open(database(&crashed)).unwrap();
    db.execute("INSERT INTO board VALUES (1, 'last') ON CONFLICT DO UPDATE SET json = 'last'", []).unwrap();
    for file in ["tidepool.db", "tidepool.db-wal"] {
        write(home.data().join(file), fs::read(crashed.data().join(file)).unwrap());
    }
    home.run(&["records"]).ok();
    assert_refused(&home, &WRITERS, "is damaged");
    let (store, _) = Store::open_or_rescue(&home.data());
    assert_eq!(store.board().unwrap().as_deref(), Some("last"));
    assert!(fs::read(&set_aside_files(&home.data())[0]).unwrap() == fs::read(database(&crashed)).unwrap());
}

#[test]
fn a_damaged_database_is_not_moved_from_under_another_tidepool() {
    let home = damaged_home();
    let other = Store::open(&home.data()).unwrap();
    let (store, news) = Store::open_or_rescue(&home.data());
    assert!(!store.source().is_on_disk() && news.unwrap().to_string().contains("another Tidepool"));
    other.set_board(Some("saved meanwhile")).unwrap();
    drop(other);
    assert_eq!(Store::open_or_rescue(&home.data()).0.board().unwrap().as_deref(), Some("saved meanwhile"));
}

#[test]
fn a_window_that_plays_from_memory_claims_no_erasure_and_leaves_the_orders_alone() {
    let home = filled_home();
    tidepool::hub::pass_on_settings(&home.path()).unwrap();
    let orders = || fs::read_to_string(home.data().join("orders.json")).unwrap();
    let before = orders();
    Connection::open(database(&home)).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let mut face = Face::open(&home.path());
    face.hub.send(Command::Desk(DeskOrder::SetMode("new".into(), Mode::AdversarialReview)));
    face.hub.send(Command::ClearRaces);
    let why = face.until(|update| if let Update::Problem(why) = update { Some(why) } else { None });
    assert!(why.key == "race-not-erased" && why.to_string().contains("tidepool.db"), "{why}");
    assert_eq!(orders(), before);
}

#[test]
fn whichever_page_is_lost_the_window_gets_a_sound_database() {
    let whole = fs::read(database(&filled_home())).unwrap();
    let (mut salvaged, mut without_matches) = (0, 0);
    for page in 0..whole.len() / PAGE {
        let (home, mut bytes) = (Home::new(), whole.clone());
        bytes[page * PAGE..][..PAGE].fill(0);
        write(database(&home), &bytes);
        let (store, news) = Store::open_or_rescue(&home.data());
        assert!(store.source().is_on_disk() && Store::examine(&home.data()).is_ok(), "page {page}: {news:?}");
        salvaged += usize::from(news.is_none_or(|news| news.key == "store-salvaged"));
        without_matches += usize::from(store.matches(true).unwrap().is_empty());
        store.races().and(store.ladders()).and(store.tokens()).unwrap();
    }
    assert!(salvaged + without_matches <= whole.len() / PAGE + 1, "only the page of the matches takes them along");
    // Nothing can be read without the pages of the schema.
    assert!(salvaged + 4 >= whole.len() / PAGE, "{salvaged} of {}", whole.len() / PAGE);
}

#[test]
fn a_newer_database_is_left_alone_while_the_window_plays_from_memory() {
    let home = filled_home();
    Connection::open(database(&home)).unwrap().pragma_update(None, "user_version", 999).unwrap();
    assert_refused(&home, &[&WRITERS[..], &READERS].concat(), "Update Tidepool");
    let before = fs::read(database(&home)).unwrap();

    let mut face = Face::open(&home.path());
    let id = face.play();
    assert_eq!(face.records().finished.iter().map(|played| played.id).collect::<Vec<_>>(), [id]);
    assert_eq!(face.problem_keys(), ["store-not-kept"; 2], "at the start, and with each match");
    assert!(face.problems[0].to_string().contains("Update Tidepool"));
    let players = ["bot:easy", "bot:normal"].map(|name| name.parse().unwrap());
    let plan = tidepool::chess::ladder::Plan::new(players.into(), 1, 1).unwrap();
    face.hub.send(Command::Ladder(LadderOrder::Start(plan, Default::default())));
    face.until(|update| {
        matches!(update, Update::Ladder(LadderUpdate::Report(report)) if report.state == LadderState::Finished)
            .then_some(())
    });
    face.hub.send(Command::Examine);
    let report = face.until(|update| if let Update::Connection(link) = update { link.report } else { None });
    assert!(report.checks.iter().any(|check| check.finding.key == "store-not-kept"));
    drop(face);
    assert!(fs::read(database(&home)).unwrap() == before);
}

#[test]
fn a_row_that_cannot_be_read_is_reported_and_takes_no_list_down() {
    let home = filled_home();
    let spoil = "UPDATE races SET level = 'legendary' WHERE id = 1; UPDATE races SET excerpt = x'ff' WHERE id = 2;
        UPDATE matches SET summary = '{' WHERE id = 2 OR fixture = 0; UPDATE chat_lines SET text = x'ff' WHERE by_user;
        UPDATE match_states SET state = x'00' WHERE match_id = 3;
        INSERT INTO ladders SELECT 9, roster_id, 1, 0, 'null', allowance, halt FROM ladders;
        INSERT INTO goals VALUES (9, 'other', 'f', 'n', '[]'); INSERT INTO desk_modes VALUES ('other', 'zen', 0)";
    Connection::open(database(&home)).unwrap().execute_batch(spoil).unwrap();
    for (args, lines, count) in [(&["records"][..], 5, "(2)"), (&["ladder", "--list"], 1, "(1)")] {
        let ran = home.run(args);
        assert!(ran.stderr.contains(count) && ran.stdout.lines().count() == lines, "{ran:?}");
    }
    let ran = home.run(&["match", "--resume", "3"]);
    assert!(ran.code == Some(1) && ran.stderr.contains("That entry"), "{ran:?}");
    let store = Store::open(&home.data()).unwrap();
    let lengths =
        [store.goals().unwrap().len(), store.modes().unwrap().len(), store.chat_lines("whale", 9).unwrap().len()];
    assert_eq!(lengths, [1, 2, 1]);
    home.run(&["ladder", "--resume", "1"]).ok();
    assert!(home.run(&["ladder", "--list"]).ok().contains(" 2/2 "));

    let mut face = Face::open(&home.path());
    let told = face.problems.len();
    assert_eq!((face.records().unfinished.len(), face.problems.len()), (1, told), "it is told once");
    assert!(face.problem_keys().contains(&"store-rows-unreadable"));
}

#[test]
fn the_log_of_a_database_that_was_moved_away_is_not_played_into_the_next() {
    let (old, home) = (filled_home(), Home::new());
    let store = Store::open(&old.data()).unwrap();
    store.add_fact("whale", "Likes kelp").unwrap();
    write(home.data().join("tidepool.db-wal"), fs::read(old.data().join("tidepool.db-wal")).unwrap());
    assert_eq!(Store::open_to_write(&home.data()).unwrap().facts("whale").unwrap(), []);
}
