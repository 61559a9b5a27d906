//! The guided set-up.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;

use tidepool::hub::GoalOrder;
use tidepool::loopx::setup::Step;

use super::controller::{self, Controller};
use super::git;
use crate::support::{Home, Ran, files_under};

fn write_script(home: &Home, name: &str, body: &str) {
    let path = home.account().join("bin").join(name);
    fs::write(&path, format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(&path, PermissionsExt::from_mode(0o700)).unwrap();
}

#[test]
fn it_names_what_is_missing_and_a_failure_leaves_nothing() {
    let home = controller::home();
    let mut hub = Controller::start_with(&home, &controller::search_path(&home), &home.project());
    hub.set_up(GoalOrder::Survey);
    let failed = hub.set_up(GoalOrder::Install);
    assert_eq!((failed.is_ready, failed.step), (false, Some(Step::Download)));
    assert!(failed.fault.unwrap().to_string().contains("loopx==2.1.1"));
    assert!(!home.data().join("loopx").exists());
    drop(hub);

    write_script(&home, "node", "echo 20.20.2; echo /usr/bin/node");
    let mut hub = Controller::start_with(&home, &home.account().join("bin").into(), &home.project());
    let survey = hub.set_up(GoalOrder::Survey).survey.unwrap();
    assert_eq!(survey.node.unwrap_err().to_string(), "Node.js 20.20.2 is too old. Install Node.js 22.22.3 or later.");
    assert_eq!(survey.python.unwrap_err().key, "loopx-python-missing");
    assert_eq!(hub.set_up(GoalOrder::Install).fault.unwrap().key, "loopx-sandbox-missing");
}

#[test]
fn it_writes_only_what_it_listed_and_removes_only_that() {
    let home = controller::home();
    let own_skill = home.path().join("skills/loopx-project/SKILL.md");
    fs::create_dir_all(own_skill.parent().unwrap()).unwrap();
    fs::write(&own_skill, "mine").unwrap();
    let mut hub = Controller::start(&home);
    // pip asks `rustc` for its version, and rustup answers by making a folder.
    let is_other =
        |file: &PathBuf| file.parent() == Some(&home.data()) || file.starts_with(home.account().join(".rustup"));
    let files = || files_under(home.account()).into_iter().filter(|file| !is_other(file));
    let listed = hub.set_up(GoalOrder::Survey).survey.unwrap().paths;
    let before: Vec<_> = files().collect();
    hub.install();
    let unlisted: Vec<_> = files().filter(|file| !listed.iter().any(|path| file.starts_with(path))).collect();
    assert_eq!(unlisted, before);
    assert!(listed.iter().all(|path| path.exists()) && listed.contains(&home.path().join("skills/loopx")));

    // Another home finds that LoopX installed. The script in between shows what the launcher gives it.
    let other = controller::home();
    let (program, seen) = (home.data().join("loopx/venv/bin/loopx"), "echo \"$LOOPX_USAGE_PING\" >ping 2>/dev/null");
    write_script(&other, "wrapper", &format!("[ \"$1\" = --version ] || {seen}\nexec '{}' \"$@\"", program.display()));
    symlink("wrapper", other.account().join("bin/loopx")).unwrap();
    let mut other_hub = Controller::start(&other);
    other_hub.install();
    assert!(!other.data().join("loopx/venv").exists());

    // The launcher is what the model runs, here in a subfolder of a linked worktree.
    git(&other.project(), &["init", "-q"]);
    git(
        &other.project(),
        &["-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-m", "a"],
    );
    git(&other.project(), &["worktree", "add", "-q", "../lagoon"]);
    let folder = other.account().join("lagoon/deep");
    fs::create_dir(&folder).unwrap();
    let mut launcher = Command::new(other.data().join("loopx/bin/loopx"));
    launcher.args(["bootstrap", "--project", ".", "--goal-id", "g"]).current_dir(&folder).env("LOOPX_USAGE_PING", "1");
    launcher.env("HOME", other.account()).env("TMPDIR", other.account()).env("LOOPX_EFFECT_RUNTIME_IDLE_MS", "1000");
    Ran::from(launcher.output().unwrap()).ok();
    assert_eq!(fs::read_to_string(folder.join("ping")).unwrap(), "0\n");
    assert!(folder.join(".loopx/runtime").is_dir() && !other.account().join(".loopx").exists());
    assert_eq!(git(&folder, &["status", "--porcelain", "-uall"]), "?? deep/ping\n");

    // It writes nothing through a `.loopx` that is a link.
    symlink(&folder, other.project().join(".loopx")).unwrap();
    let mut launcher = Command::new(other.data().join("loopx/bin/loopx"));
    Ran::from(launcher.arg("--version").current_dir(other.project()).env("HOME", other.account()).output().unwrap())
        .ok();
    assert!(!folder.join(".gitignore").exists());

    // A link to our launcher is no LoopX of the user's.
    symlink(home.data().join("loopx/bin/loopx"), home.account().join("bin/loopx")).unwrap();
    assert_eq!(hub.set_up(GoalOrder::Survey).survey.unwrap().existing, None);
    fs::remove_file(home.account().join("bin/loopx")).unwrap();

    assert!(!other_hub.set_up(GoalOrder::Uninstall).is_ready);
    assert!(program.exists() && !other.path().join("skills").exists());
    assert!(!hub.set_up(GoalOrder::Uninstall).is_ready);
    assert_eq!((files().collect::<Vec<_>>(), fs::read_to_string(own_skill).unwrap()), (before, "mine".into()));
}
