//! A full disk and a read-only home, made with limits on one process, so that they hold for root too.
#![expect(unsafe_code, reason = "a process's limits are set through libc")]

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{fs, io};

use tidepool::store::{Store, settings};

use super::{BOTS, Face, apart, database, task, write};
use crate::support::{Home, Ran, files_under};

const SETTINGS: &str = "# mine\nvolume = 7\n";

/// No file may grow past `room` bytes, and root has no special rights.
fn run_limited(mut command: Command, room: u64) -> Ran {
    // SAFETY: these are plain system calls, which may be made between fork and exec.
    unsafe {
        command.pre_exec(move || {
            libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
            libc::setrlimit(libc::RLIMIT_FSIZE, &libc::rlimit { rlim_cur: room, rlim_max: room });
            libc::prctl(libc::PR_SET_SECUREBITS, libc::SECBIT_NOROOT as libc::c_ulong);
            Ok(())
        });
    }
    command.output().unwrap().into()
}

fn run(home: &Home, args: &[&str], room: u64) -> Ran {
    let mut command = home.tidepool();
    command.args(args);
    run_limited(command, room)
}

fn used_home() -> Home {
    let home = Home::new();
    write(settings::path(&home.data()), SETTINGS);
    write(home.patch_file(), "[]\n");
    write(home.project().join("old.json"), "an earlier export");
    home.run(&BOTS).ok();
    home
}

fn assert_explained(home: &Home, room: u64, words: &str) {
    let kept = || [database(home), settings::path(&home.data()), home.patch_file()].map(|file| fs::read(file).ok());
    let before = kept();
    for args in [&BOTS[..], &["ladder", "bot:easy", "bot:normal", "--pairs", "1"], &["serve"], &["connect"]] {
        let ran = run(home, args, room);
        assert!(ran.code == Some(1) && ran.stderr.contains(words), "{args:?}: {ran:?}");
    }
    run(home, &["puzzle", "new", "mines", "--level", "easy"], room).ok();
    run_limited(apart(home, "store::unwritable::window", words), room).ok();
    assert!(kept() == before);
    assert!(!files_under(&home.path()).iter().any(|file| file.to_string_lossy().contains("draft")));
}

#[test]
#[ignore = "the tests below run it"]
fn window() {
    let Some((home, words)) = task() else { return };
    let mut face = Face::open(&home);
    assert_eq!(face.problem_keys(), ["store-not-kept"]);
    face.play();
    assert_eq!(face.records().finished.len(), 1);
    for volume in [8, 9] {
        face.set_volume(volume);
        assert_eq!(face.settings().unwrap().volume, volume);
    }
    assert_eq!(face.reload_settings().unwrap().volume, 9, "it holds for this run");
    assert_eq!(face.problems.len(), 3, "the start, the match and the first save: {:?}", face.problems);
    assert!(face.problems.iter().all(|why| why.to_string().contains(&words)), "{:?}", face.problems);
}

#[test]
fn a_full_disk_is_explained_and_costs_nothing_that_was_saved() {
    assert_explained(&Home::new(), 0, "disk is full");
    let home = used_home();
    assert_explained(&home, 0, "disk is full");
    home.run(&["replay", "1", "--export", "new.json"]).ok();
    let ran = run(&home, &["replay", "new.json", "--export", "old.json"], 100);
    assert!(ran.code == Some(1) && ran.stderr.contains("disk is full"), "{ran:?}");
    assert_eq!(fs::read_to_string(home.project().join("old.json")).unwrap(), "an earlier export");
    assert_eq!(home.run(&["records"]).ok().lines().count(), 1);
}

#[test]
fn a_match_that_fills_the_disk_goes_on_once_there_is_room() {
    let home = used_home();
    let ran = run(&home, &BOTS, 150_000);
    assert!(ran.stdout.contains("Round 1") && ran.stderr.contains("disk is full"), "{ran:?}");
    assert!(ran.code == Some(1) && ran.stderr.contains("--resume 2"), "{ran:?}");
    let rounds = Store::open_to_write(&home.data()).unwrap().replay(2).unwrap().rounds.len();
    assert_eq!(rounds, ran.stdout.matches("Round ").count());
    home.run(&["match", "--resume", "2"]).ok();
    assert_eq!(home.run(&["replay", "2"]).ok(), home.run(&["replay", "1"]).ok());
}

/// A limit on a file's size fails otherwise than a disk with no block left.
#[test]
fn a_disk_that_is_really_full_is_explained_however_little_room_is_left() {
    let (home, program, mut command) = (Home::new(), env!("CARGO_BIN_EXE_tidepool"), Command::new("bwrap"));
    fs::create_dir_all(home.path()).unwrap();
    command.args(["--dev-bind", "/", "/", "--size", "4194304", "--tmpfs"]).arg(home.path());
    let test = apart(&home, "store::unwritable::on_a_small_disk", program);
    command.arg("--clearenv");
    for (name, value) in test.get_envs() {
        command.arg("--setenv").arg(name).arg(value.unwrap());
    }
    let said = Ran::from(command.arg(test.get_program()).args(test.get_args()).output().unwrap()).ok();
    assert!(said.contains("1 passed"), "{said}");
}

#[test]
#[ignore = "the test above runs it"]
fn on_a_small_disk() {
    let Some((home, program)) = task() else { return };
    let run = |args: &[&str]| Ran::from(Command::new(&program).args(args).output().unwrap());
    let (filler, patch) = (home.join("filler"), home.join("cordis.patch.yml"));
    write(&patch, "[]\n");
    run(&BOTS).ok();
    let first = run(&["replay", "1"]).ok();
    for room in [0, 4_096, 40_000, 100_000] {
        let mut file = fs::File::create(&filler).unwrap();
        assert_eq!(io::copy(&mut io::repeat(0), &mut file).unwrap_err().kind(), io::ErrorKind::StorageFull);
        file.set_len(file.metadata().unwrap().len() - room).unwrap();
        for args in [&BOTS[..], &["connect"]].into_iter().take(if room < 10_000 { 2 } else { 1 }) {
            let ran = run(args);
            assert!(ran.code == Some(1) && ran.stderr.contains("disk is full"), "{room}, {args:?}: {ran:?}");
        }
        file.set_len(0).unwrap();
        assert_eq!(fs::read_to_string(&patch).unwrap(), "[]\n");
        assert_eq!(run(&["replay", "1"]).ok(), first);
    }
    run(&["match", "--resume", "2"]).ok();
    assert_eq!(run(&["replay", "2"]).ok(), first);
}

#[test]
#[ignore = "the test below runs it"]
fn rescue() {
    let Some((home, _)) = task() else { return };
    let (store, news) = Store::open_or_rescue(&home.join("tidepool"));
    assert!(!store.source().is_on_disk() && news.unwrap().to_string().contains("disk is full"));
}

#[test]
fn a_salvage_that_fills_the_disk_is_made_again() {
    let home = super::damage::damaged_home();
    let before = fs::read(database(&home)).unwrap();
    run_limited(apart(&home, "store::unwritable::rescue", "rescue"), 40_000).ok();
    assert!(fs::read(database(&home)).unwrap() == before);
    assert!(!Store::open_or_rescue(&home.data()).0.races().unwrap().is_empty());
}

#[test]
fn a_read_only_home_is_explained() {
    for home in [Home::new(), used_home()] {
        let set_mode = |path: &std::path::Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode));
        let folders = [home.path(), home.data(), home.data().join("locks")];
        files_under(&home.path()).iter().for_each(|file| set_mode(file, 0o400).unwrap());
        folders.iter().for_each(|folder| drop(set_mode(folder, 0o500)));
        assert_explained(&home, libc::RLIM_INFINITY, "is read-only");
        folders.iter().for_each(|folder| drop(set_mode(folder, 0o700)));
    }
}
