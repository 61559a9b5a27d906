//! What is kept on disk: through kills, faults and later versions, and never overwritten.

mod damage;
mod fixtures;
#[cfg(target_os = "linux")]
mod kills;
mod log;
mod make_fixtures;
mod settings;
#[cfg(target_os = "linux")]
mod unwritable;
mod variants;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command as Process;
use std::sync::mpsc::{Receiver, channel};

use tidepool::chess::table::{Seat, Table};
use tidepool::chess::{PerSide, Roster};
use tidepool::hub::{Command, Hub, MatchUpdate, Order, RecordBook, Update};
use tidepool::os::handover::{Request, claim_or_hand_over};
use tidepool::store::MatchId;
use tidepool::store::settings::Settings;
use tidepool::text::Message;

use crate::support::{Home, PATIENCE};

const BOTS: [&str; 7] = ["match", "--blue", "bot:easy", "--red", "bot:easy", "--seed", "1"];

fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

fn database(home: &Home) -> PathBuf {
    home.data().join("tidepool.db")
}

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stored").join(name)
}

fn table(blue: &str, red: &str, seed: u32) -> Table {
    let seat = |name: &str| Seat::new(name.parse().unwrap(), Some("Win.".into()));
    Table::new(Roster::standard(), seed, PerSide { blue: seat(blue), red: seat(red) }).unwrap()
}

/// As Unix, Notepad, PowerShell and old Macs save it.
fn encodings(text: &str) -> [Vec<u8>; 6] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect();
    let (little, big) = (utf16(u16::to_le_bytes), utf16(u16::to_be_bytes));
    [text.into(), text.trim_end().into(), text.replace('\n', "\r").into(), little, big, windows.into()]
}

/// Runs one of the ignored tests in a process of its own, for what would harm the other tests.
fn apart(home: &Home, test: &str, task: &str) -> Process {
    let mut process = Process::new(std::env::current_exe().unwrap());
    process.args([test, "--exact", "--ignored", "--nocapture"]).env_clear();
    process.env("HOME", home.account()).env("DSH_HOME", home.path()).env("TIDEPOOL_TEST_TASK", task);
    process
}

/// The home and the task, in such a process.
fn task() -> Option<(PathBuf, String)> {
    let task = std::env::var("TIDEPOOL_TEST_TASK").ok()?;
    Some((std::env::var_os("DSH_HOME")?.into(), task))
}

/// The window's hub, with the problems that it has told.
struct Face {
    hub: Hub,
    updates: Receiver<Update>,
    problems: Vec<Message>,
}

impl Face {
    fn open(home: &Path) -> Self {
        let controller = claim_or_hand_over(&home.join("tidepool"), Request::Show).unwrap().expect("no other window");
        let (sender, updates) = channel();
        let hub = Hub::start_for_window(home.to_owned(), move |update| drop(sender.send(update))).unwrap();
        hub.send(Command::BecomeWindow(controller, Request::Show));
        hub.send(Command::Focus(true));
        let mut face = Self { hub, updates, problems: Vec::new() };
        face.records();
        face
    }

    #[track_caller]
    fn until<T>(&mut self, mut pick: impl FnMut(Update) -> Option<T>) -> T {
        loop {
            let update = self.updates.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("{:?}", self.problems));
            if let Update::Problem(why) = &update {
                self.problems.push(why.clone());
            }
            if let Some(found) = pick(update) {
                return found;
            }
        }
    }

    fn records(&mut self) -> std::sync::Arc<RecordBook> {
        self.hub.send(Command::ListRecords);
        self.until(|update| if let Update::Records(book) = update { Some(book) } else { None })
    }

    fn settings(&mut self) -> Result<Box<Settings>, Message> {
        self.until(|update| if let Update::Settings(settings) = update { Some(settings) } else { None })
    }

    fn reload_settings(&mut self) -> Result<Box<Settings>, Message> {
        self.hub.send(Command::ReloadSettings);
        self.settings()
    }

    fn set_volume(&self, volume: u64) {
        let after = Box::new(Settings { volume, ..Settings::default() });
        self.hub.send(Command::SaveSettings { before: Box::default(), after });
    }

    /// A new match between bots, to its end.
    fn play(&mut self) -> MatchId {
        self.hub.send(Command::NewMatch(Box::new(table("bot:easy", "bot:easy", 1))));
        loop {
            let (id, table) = self.until(|update| match update {
                Update::Match(id, MatchUpdate::Changed(table)) => Some((id, table)),
                _ => None,
            });
            if table.game.ending().is_some() {
                return id;
            }
            Order::unattended(&table).for_each(|order| self.hub.send(Command::Play(id, order)));
        }
    }

    fn problem_keys(&self) -> Vec<&str> {
        self.problems.iter().map(|why| &*why.key).collect()
    }
}

#[test]
fn several_first_runs_at_once_all_get_recorded_in_a_private_folder() {
    let home = Home::new();
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| home.run(&["match", "--blue", "bot:easy", "--red", "bot:easy"]).ok());
        }
    });
    assert_eq!(home.run(&["records"]).ok().lines().count(), 6);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&home.path().join("tidepool").metadata().unwrap()) & 0o777, 0o700);
}

#[test]
#[cfg(unix)]
fn what_is_stored_is_private_also_in_a_folder_that_the_user_made() {
    let home = Home::new();
    fs::create_dir_all(home.data().join("pets")).unwrap();
    let mut face = Face::open(&home.path());
    face.play();
    face.set_volume(1);
    face.settings().unwrap();
    // By then the hub has written all that follows from the settings.
    face.records();
    let mut files = crate::support::files_under(&home.data());
    files.retain(|file| file.metadata().is_ok_and(|about| about.len() > 0));
    assert!(files.contains(&home.data().join("tidepool.db-wal")));
    let is_open = |file: &PathBuf| std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o077 != 0;
    assert_eq!(files.into_iter().filter(is_open).collect::<Vec<_>>(), [""; 0].map(PathBuf::from));
}
