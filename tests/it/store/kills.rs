//! 200 kills at seeded moments. Each process is stopped first, and killed only if it is in the middle of a write.
#![expect(unsafe_code, reason = "signals and SQLite's locks are reached through libc")]

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::process::{Child, Command as Process};
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use rusqlite::Connection;
use tidepool::chess::ladder::Plan;
use tidepool::dsh::install;
use tidepool::games::Level;
use tidepool::hub::{Command, LadderOrder, LadderUpdate, Update};
use tidepool::os::handover::RaceLine;
use tidepool::race::CommandRace;
use tidepool::store::Store;
use tidepool::store::settings::{self, Settings};

use super::{BOTS, Face, apart, database, task, write};
use crate::support::{Home, PATIENCE, files_under, wait_for};

/// SQLite's write and checkpoint locks are on this byte of the `-shm` file and the next.
const WRITE_LOCK: i64 = 120;
const THEIR_PATCH: &str = "# mine\n- id: session-title-llm\n  disabled: true\n";
const OLD_RACES: usize = 500;

struct Victim(Child);

impl Victim {
    /// False if it has ended.
    fn stop(&self) -> bool {
        // SAFETY: the child has not been reaped, so the id is its own, and `info` is plain data.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            libc::kill(self.0.id() as i32, libc::SIGSTOP);
            libc::waitid(libc::P_PID, self.0.id(), &mut info, libc::WSTOPPED | libc::WEXITED | libc::WNOWAIT);
            info.si_code == libc::CLD_STOPPED
        }
    }

    fn go_on(&self) {
        // SAFETY: as above.
        unsafe { libc::kill(self.0.id() as i32, libc::SIGCONT) };
    }
}

impl Drop for Victim {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn drafts(home: &Home) -> Vec<PathBuf> {
    files_under(&home.path()).into_iter().filter(|file| file.extension().is_some_and(|end| end == "draft")).collect()
}

fn is_in_a_transaction(home: &Home) -> bool {
    let Ok(index) = File::open(home.data().join("tidepool.db-shm")) else { return false };
    // SAFETY: `lock` is plain data, and the file is open.
    unsafe {
        let mut lock = libc::flock { l_type: libc::F_RDLCK as _, l_start: WRITE_LOCK, l_len: 2, ..std::mem::zeroed() };
        libc::fcntl(index.as_raw_fd(), libc::F_GETLK, &mut lock) == 0 && lock.l_type == libc::F_WRLCK as i16
    }
}

/// Starts the process again and again, and lets it print up to `most_lines`. After each end, `check` gets what it printed.
fn kill_writers(
    home: &Home,
    (kills, most_lines): (u64, usize),
    is_writing: impl Fn() -> bool,
    start: impl Fn() -> Process,
    mut check: impl FnMut(&str),
) {
    let (mut random, output, mut killed) = (Pcg32::seed_from_u64(kills), home.account().join("output"), 0);
    let mut deadline = Instant::now() + PATIENCE;
    while killed < kills {
        drafts(home).iter().for_each(|draft| fs::remove_file(draft).unwrap());
        let out = File::create(&output).unwrap();
        let mut victim = Victim(start().stdout(out.try_clone().unwrap()).stderr(out).spawn().unwrap());
        let lines = random.random_range(0..most_lines);
        let has_printed = || fs::read_to_string(&output).unwrap_or_default().lines().count() >= lines;
        let (mut looks_to_spare, mut is_caught) = (random.random_range(0..8_i32), false);
        while !is_caught && victim.0.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "no write was seen");
            std::thread::sleep(Duration::from_micros(random.random_range(0..300)));
            if is_writing() && has_printed() {
                looks_to_spare -= 1;
                // Only a stopped process is sure to be still in that write.
                is_caught = looks_to_spare < 0 && victim.stop() && is_writing();
                if !is_caught {
                    victim.go_on();
                }
            }
        }
        let has_failed = !is_caught && !victim.0.wait().unwrap().success();
        drop(victim);
        let printed = fs::read_to_string(&output).unwrap();
        assert!(!has_failed, "{printed}");
        check(&printed);
        if is_caught {
            (killed, deadline) = (killed + 1, Instant::now() + PATIENCE);
        }
    }
}

fn writer(home: &Home, task: &str) -> Process {
    apart(home, "store::kills::write_until_killed", task)
}

/// The last number that the writer has reported as saved.
fn last_saved(printed: &str) -> Option<u64> {
    printed.lines().rev().find_map(|line| line.strip_prefix("saved ")?.strip_suffix('.')?.parse().ok())
}

fn sound_store(home: &Home) -> Store {
    let store = Store::open(&home.data()).unwrap();
    assert_sound(&database(home));
    store
}

fn assert_sound(database: &Path) -> Connection {
    let db = Connection::open(database).unwrap();
    assert_eq!(db.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).unwrap(), "ok");
    assert!(!db.prepare("PRAGMA foreign_key_check").unwrap().exists([]).unwrap());
    db
}

#[test]
#[ignore = "the tests below run it"]
fn write_until_killed() {
    let Some((home, task)) = task() else { return };
    let (folder, deadline) = (home.join("tidepool"), Instant::now() + PATIENCE);
    let mut face = ["races", "settings", "ladder"].contains(&&*task).then(|| Face::open(&home));
    if let (Some(face), "ladder") = (&face, &*task) {
        face.hub.send(Command::Ladder(LadderOrder::Resume { id: 1, max_tokens: None, concurrency: None }));
    }
    for count in (1..).take_while(|_| Instant::now() < deadline) {
        let saved = match (&mut face, &*task) {
            (Some(face), "races") => {
                let wish = CommandRace { text: "make".into(), project: "reef".into(), game: None, level: Level::Easy };
                let line = wait_for("the window's socket", || RaceLine::open(&folder, &wish).ok());
                let view = |update| if let Update::Race(view) = update { Some(view) } else { None };
                let race = face.until(|update| view(update)?.race.clone()).id;
                line.end(true);
                face.until(|update| view(update)?.last.clone().filter(|last| last.race == Some(race)));
                count
            }
            (Some(face), "settings") => {
                let before = face.reload_settings().unwrap();
                let mut after = before.clone();
                after.models.match_tokens += 1;
                face.hub.send(Command::SaveSettings { before, after });
                face.settings().unwrap().models.match_tokens
            }
            (Some(face), _) => face.until(|update| match update {
                Update::Ladder(LadderUpdate::Report(report)) => Some(report.ladder.played() as u64),
                _ => None,
            }),
            (None, "connect") => install::connect(&home).and(install::disconnect(&home)).map(|_| count).unwrap(),
            (None, _) => {
                fs::remove_dir_all(&folder).ok();
                if task == "migrate" {
                    write(folder.join("tidepool.db"), fs::read(home.join("old.db")).unwrap());
                }
                Store::open(&folder).map(|_| count).unwrap()
            }
        };
        assert_eq!(face.as_ref().and_then(|face| face.problems.first()), None);
        println!("\nsaved {saved}.");
    }
}

#[test]
fn every_round_that_was_shown_is_stored_and_the_match_ends_as_it_would_have() {
    let home = Home::new();
    home.run(&BOTS).ok();
    let (whole, mut rounds_shown) = (Store::open(&home.data()).unwrap().replay(1).unwrap(), 0);
    let start = || {
        let mut process = home.tidepool();
        process.args(BOTS);
        process
    };
    kill_writers(
        &home,
        (50, 50),
        || is_in_a_transaction(&home),
        start,
        |printed| {
            let store = sound_store(&home);
            if let Some(id) = printed.strip_prefix("Match ").and_then(|rest| rest.split(':').next()?.parse().ok()) {
                let (rounds, shown) = (store.replay(id).unwrap().rounds, printed.matches("Round ").count());
                assert!(rounds.len() >= shown && whole.rounds.starts_with(&rounds), "{printed}");
                rounds_shown += shown;
            }
        },
    );
    assert!(rounds_shown > 0);
    for cut in Store::open(&home.data()).unwrap().matches(false).unwrap().iter().take(3) {
        home.run(&["match", "--resume", &cut.id.to_string()]).ok();
        assert_eq!(Store::open(&home.data()).unwrap().replay(cut.id).unwrap(), whole);
    }
}

#[test]
fn every_match_that_a_ladder_counted_is_stored() {
    let home = Home::new();
    let plan = Plan::new(["bot:easy", "bot:normal"].map(|name| name.parse().unwrap()).into(), 5_000, 1).unwrap();
    Store::open(&home.data())
        .unwrap()
        .create_ladder(&plan, Default::default(), &tidepool::chess::Roster::standard())
        .unwrap();
    let mut reported = 0;
    kill_writers(
        &home,
        (15, 8),
        || is_in_a_transaction(&home),
        || writer(&home, "ladder"),
        |printed| {
            reported = last_saved(printed).unwrap_or(reported);
            assert!(sound_store(&home).ladder(1).unwrap().ladder.played() as u64 >= reported);
        },
    );
    assert!(reported > 0);
}

#[test]
fn every_race_whose_result_was_shown_is_stored() {
    let (home, mut stored, mut reported) = (Home::new(), 0_u64, 0_u64);
    kill_writers(
        &home,
        (30, 10),
        || is_in_a_transaction(&home),
        || writer(&home, "races"),
        |printed| {
            let (saved, now) = (last_saved(printed).unwrap_or(0), sound_store(&home).races().unwrap().len() as u64);
            assert!((stored + saved..=stored + saved + 1).contains(&now), "{stored} + {saved} against {now}");
            (stored, reported) = (now, reported + saved);
        },
    );
    assert!(reported > 0);
}

#[test]
fn the_settings_are_whole_and_no_older_than_the_last_that_were_told() {
    let (home, mut reported) = (Home::new(), 0);
    write(settings::path(&home.data()), "# mine\nvolume = 7\n");
    drop(Store::open(&home.data()).unwrap());
    kill_writers(
        &home,
        (30, 10),
        || !drafts(&home).is_empty(),
        || writer(&home, "settings"),
        |printed| {
            reported = last_saved(printed).unwrap_or(reported);
            let Settings { volume, models, .. } = settings::load(&home.data()).unwrap();
            assert!(volume == 7 && models.match_tokens >= reported);
            assert!(fs::read_to_string(settings::path(&home.data())).unwrap().starts_with("# mine\n"));
        },
    );
    assert!(reported > 0);
}

#[test]
fn a_first_start_that_was_killed_is_made_again() {
    let home = Home::new();
    kill_writers(
        &home,
        (25, 10),
        || !drafts(&home).is_empty(),
        || writer(&home, "create"),
        |_| {
            assert_eq!(sound_store(&home).tokens().unwrap().own(), 0);
            assert_eq!(drafts(&home), [] as [PathBuf; 0]);
        },
    );
}

#[test]
fn a_migration_that_was_killed_is_made_again_and_leaves_only_whole_backups() {
    let home = Home::new();
    let schema = include_str!("../../../src/store/migrations/1-matches-and-races.sql");
    let race = "INSERT INTO races VALUES (NULL, 'mines', 'easy', 'won', 1, 2, 'make', 'reef', 0, '[]');";
    let old = format!(
        "PRAGMA journal_mode = wal; BEGIN; {schema} {} PRAGMA user_version = 1; COMMIT",
        race.repeat(OLD_RACES)
    );
    Connection::open(home.path().join("old.db")).unwrap().execute_batch(&old).unwrap();
    let is_writing = || is_in_a_transaction(&home) || !drafts(&home).is_empty();
    kill_writers(
        &home,
        (25, 10),
        is_writing,
        || writer(&home, "migrate"),
        |_| {
            let store = sound_store(&home);
            assert_eq!((store.races().unwrap().len(), store.ladders().unwrap().len()), (OLD_RACES, 0));
            let mut backups = files_under(&home.data());
            backups.retain(|file| file.to_string_lossy().contains("tidepool.db.v1-"));
            assert!(!backups.is_empty() && drafts(&home).is_empty());
            for backup in backups {
                let count =
                    assert_sound(&backup).query_row("SELECT count(*) FROM races", [], |row| row.get::<_, u32>(0));
                assert_eq!(count.unwrap() as usize, OLD_RACES);
            }
        },
    );
}

#[test]
fn the_patch_file_is_as_before_or_names_a_whole_plugin() {
    let home = Home::new();
    write(home.patch_file(), THEIR_PATCH);
    let (patch, states) = (|| fs::read_to_string(home.patch_file()).unwrap(), RefCell::new(BTreeSet::new()));
    install::connect(&home.path()).unwrap();
    let connected = patch();
    // The plugin's many files would take nearly all the kills, so every other one waits for the patch file.
    let is_patch_due = Cell::new(false);
    // While only one state has been left behind, the kill waits for the other.
    let is_awaited = || states.borrow().len() != 1 || !states.borrow().contains(&patch());
    let is_writing = || {
        is_awaited() && drafts(&home).iter().any(|draft| !is_patch_due.get() || draft.parent() == Some(&*home.path()))
    };
    kill_writers(
        &home,
        (25, 10),
        is_writing,
        || writer(&home, "connect"),
        |_| {
            is_patch_due.set(!is_patch_due.get());
            states.borrow_mut().insert(patch());
            assert_eq!(install::update(&home.path()), Ok(false), "nothing is half installed");
            assert_eq!(install::is_installed(&home.path()), patch() == connected);
        },
    );
    assert_eq!(states.into_inner(), [THEIR_PATCH.to_owned(), connected].into());
}
