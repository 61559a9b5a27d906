//! `connect`, `disconnect` and `doctor`, and what the real DSH makes of them.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use serde_json::json;
use tidepool::activity::{Change, Doing};
use tidepool::dsh::install;

use crate::link::{agent, wait_for_requests};
use crate::support::dsh::{Dsh, dump_config};
use crate::support::provider::{Gate, Provider};
use crate::support::watcher::{Watcher, brief};
use crate::support::{Home, Ran, files_under};

const THEIRS: &str = "- id: session-title-llm\n  disabled: true\n";

fn patch(home: &Home) -> String {
    fs::read_to_string(home.patch_file()).unwrap()
}

fn plugin_folders(home: &Home) -> Vec<PathBuf> {
    let entries = files_under(&home.path().join("tidepool")).into_iter().filter(|file| file.ends_with("index.mjs"));
    entries.map(|entry| entry.parent().unwrap().to_owned()).collect()
}

/// Makes the installed plugin look like that of an earlier Tidepool.
fn age(home: &Home) {
    let folder = plugin_folders(home).remove(0);
    let version = folder.file_name().unwrap().to_str().unwrap().strip_prefix("plugin-").unwrap();
    fs::write(home.patch_file(), patch(home).replace(version, "01d")).unwrap();
    fs::rename(&folder, folder.with_file_name("plugin-01d")).unwrap();
}

#[test]
fn dsh_accepts_every_shape_of_patch_file_and_gets_its_bytes_back() {
    let shapes = [
        "# nothing yet\n[] # none\n",
        "--- [ ]",
        "\u{feff}---\r\n# 我的\r\n- id: session-title-llm\r\n  disabled: !!js \"1 < 2\"",
        "  - id: session-title-llm\n    disabled: true\n...\n# the end\n",
        "[\n  {\"id\": \"session-title-llm\", \"disabled\": true}\n]\n",
        "- id: session-title-llm\n  config:\n    note: |+\n      kept\n\n",
    ];
    let home = Home::new();
    for shape in shapes {
        fs::write(home.patch_file(), shape).unwrap();
        let before = dump_config(&home).ok();
        home.run(&["connect"]).ok();
        let after = dump_config(&home).ok();
        assert_eq!(after.matches("id: tidepool-bridge-").count(), 1, "{shape:?}");
        assert!(after.starts_with(&before), "{shape:?} no longer means the same");
        assert_eq!(fs::read_to_string(home.path().join("tidepool/cordis.patch.yml.bak")).unwrap(), shape);
        home.run(&["disconnect"]).ok();
        assert_eq!(patch(&home), shape);
    }
}

#[test]
fn a_blank_patch_file_is_mended() {
    let home = Home::new();
    fs::write(home.patch_file(), "# later").unwrap();
    assert!(home.run(&["doctor"]).stdout.contains("stops DSH from starting"));
    home.run(&["connect"]).ok();
    assert!(dump_config(&home).ok().contains("tidepool-bridge-"));
    home.run(&["disconnect"]).ok();
    assert!(!dump_config(&home).ok().contains("tidepool-bridge-"));
}

#[test]
fn a_broken_patch_file_is_left_alone_and_the_item_printed() {
    let home = Home::new();
    let broken = "- id: a\n  name: b: c\n";
    fs::write(home.patch_file(), broken).unwrap();
    let ran = home.run(&["connect"]);
    assert_eq!((ran.code, patch(&home).as_str()), (Some(1), broken));
    assert!(ran.stderr.contains("at line 2"), "{ran:?}");
    assert_eq!(home.run(&["disconnect"]).code, Some(1));
    assert!(home.run(&["doctor"]).stdout.contains("at line 2"));

    fs::write(home.patch_file(), &ran.stderr[ran.stderr.find("- insert:").unwrap()..]).unwrap();
    assert!(home.run(&["connect"]).ok().contains("already"), "the printed item is the whole installation");
}

#[test]
fn connecting_can_be_repeated_at_once_and_undone() {
    let home = Home::new();
    fs::remove_dir(home.path()).unwrap();
    home.run(&["disconnect"]).ok();
    assert_eq!(install::update(&home.path()), Ok(false));
    assert_eq!(home.run(&["doctor"]).code, Some(1));
    assert!(!home.path().exists());

    let spawn = |_| home.tidepool().arg("connect").stdout(Stdio::piped()).spawn().unwrap();
    let runs: Vec<_> = (0..8).map(spawn).collect();
    let said: Vec<_> = runs.into_iter().map(|run| Ran::from(run.wait_with_output().unwrap()).ok()).collect();
    assert_eq!(said.iter().filter(|text| text.starts_with("Added")).count(), 1, "{said:?}");
    assert_eq!(patch(&home).matches("tidepool-bridge-").count(), 1);
    assert!(install::is_installed(&home.path()));

    home.run(&["disconnect"]).ok();
    assert!(!home.patch_file().exists() && plugin_folders(&home).is_empty() && !install::is_installed(&home.path()));
}

#[cfg(unix)]
#[test]
fn a_linked_patch_file_stays_linked_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let home = Home::new();
    let dotfile = home.project().join("patch.yml");
    fs::write(&dotfile, THEIRS).unwrap();
    fs::set_permissions(&dotfile, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("../reef/patch.yml", home.patch_file()).unwrap();
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    for command in ["connect", "disconnect"] {
        home.run(&[command]).ok();
        assert_eq!(fs::read_to_string(&dotfile).unwrap() == THEIRS, command == "disconnect");
        assert!(home.patch_file().is_symlink());
        assert_eq!((mode(dotfile.clone()), mode(home.path().join("tidepool"))), (0o640, 0o700));
    }
}

#[test]
fn updating_mends_a_damaged_plugin_and_respects_a_deleted_one() {
    let home = Home::connected();
    let folder = plugin_folders(&home).remove(0);
    fs::write(folder.join("server.mjs"), "").unwrap();
    assert!(home.run(&["doctor"]).stdout.contains("damaged"));
    assert_eq!(install::update(&home.path()), Ok(true));
    assert_eq!(install::update(&home.path()), Ok(false));

    fs::remove_dir_all(home.path().join("tidepool")).unwrap();
    assert_eq!((install::is_installed(&home.path()), install::update(&home.path())), (false, Ok(false)));
    let _dsh_still_starts = Dsh::start_without_key(&home);
    assert!(home.run(&["doctor"]).stdout.contains("files are missing"));
    assert!(home.run(&["connect"]).ok().contains("Restored"));
}

#[test]
fn a_plugin_that_was_turned_off_by_hand_stays_off_through_an_upgrade() {
    let home = Home::connected();
    age(&home);
    let on = patch(&home);
    let in_its_row = format!("{}true\n", &on[..on.find("!!js").unwrap()]);
    for off in [in_its_row, format!("{on}- {{id: tidepool-bridge-01d, disabled: true}}\n")] {
        fs::write(home.patch_file(), &off).unwrap();
        assert_eq!((install::update(&home.path()), install::is_installed(&home.path())), (Ok(false), false));
        assert!(home.run(&["doctor"]).stdout.contains("is turned off"));
        assert!(home.run(&["connect"]).stderr.contains("is turned off"));
        assert_eq!(patch(&home), off);
    }
    fs::write(home.patch_file(), format!("{on}{THEIRS}")).unwrap();
    assert_eq!(install::update(&home.path()), Ok(true));

    let id = patch(&home).split_whitespace().find(|word| word.starts_with("tidepool-bridge-")).unwrap().to_owned();
    fs::write(home.patch_file(), format!("- {{id: {id}, disabled: true}}\n")).unwrap();
    assert!(home.run(&["connect"]).stderr.contains("is turned off"));
}

#[test]
fn a_running_dsh_loads_the_plugin_in_mid_turn_and_unloads_it() {
    let gate = Gate::default();
    let (home, provider) = (Home::new(), agent(&gate));
    let dsh = Dsh::start(&home, &provider);
    let mut watcher = Watcher::start(&home);
    let (asking, delegating) = (dsh.create_session(), dsh.create_session());
    dsh.prompt(&delegating, "#delegate it");
    wait_for_requests(&provider, 3);
    dsh.prompt(&asking, "#ask me");
    wait_for_requests(&provider, 4);
    assert_eq!(home.run(&["doctor"]).code, Some(1));

    home.run(&["connect"]).ok();
    watcher.wait_until(|tracker| tracker.status().headline.is_some_and(|headline| headline.doing == Doing::Question));
    let mut changes: Vec<_> = (0..4).map(|_| brief(&watcher.next_change())).collect();
    changes.sort();
    assert_eq!(changes, ["connected", "needs user", "started", "started"]);
    dsh.answer(json!({"answers": [{"id": "q", "selected": [], "custom": "Conch"}]}));
    watcher.expect(&["resumed", "completed"]);
    gate.open();
    assert!(matches!(watcher.next_change(), Change::TaskEnded { session, .. } if session == delegating));

    home.run(&["disconnect"]).ok();
    watcher.expect(&["disconnected"]);
    let requests = provider.requests().len();
    dsh.prompt(&asking, "Still there?");
    wait_for_requests(&provider, requests + 1);
}

#[test]
fn a_running_dsh_takes_an_upgrade() {
    let home = Home::new();
    fs::write(home.patch_file(), "[{id: session-title-llm, disabled: true}]").unwrap();
    home.run(&["connect"]).ok();
    age(&home);
    let provider = agent(&Gate::default());
    let _dsh = Dsh::start(&home, &provider);
    let mut watcher = Watcher::start(&home);
    watcher.expect(&["connected"]);
    assert_eq!(home.run(&["doctor"]).ok().matches("[warn]").count(), 2);

    assert_eq!(install::update(&home.path()), Ok(true));
    let mut changes = [brief(&watcher.next_change()), brief(&watcher.next_change())];
    changes.sort();
    assert_eq!(changes, ["connected", "disconnected"]);
    assert_eq!(plugin_folders(&home).len(), 1);

    let proxy = Provider::start(|_| unreachable!("nothing is posted"));
    let report = Ran::from(home.tidepool().arg("doctor").env("ALL_PROXY", proxy.url()).output().unwrap()).ok();
    assert!(report.contains("deepseek-official/deepseek-flash") && !report.contains("[warn]"), "{report}");
    assert_eq!(provider.requests().len(), 0, "doctor spends nothing");
}
