//! Text from users, models and packs stays text in the terminal, in JSON, in CSV and in notifications.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::chess::matches::{json, settings};
use crate::chess::roster_json;
use crate::packs::write;
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Provider};
use crate::support::{Home, Ran, files_under, wait_for};

/// A formula, a new title, a cleared screen, the same in C1, an override, a return, an image and markup.
const ACTIVE: &str = "=1+1;+2 \u{1b}]0;x\u{7}\u{1b}[2J\u{9b}2J\u{7f}\u{202e}\u{2066}\r![a](file:b)<b>CANARY";

#[track_caller]
pub fn assert_inert(text: &str) {
    let acts = |c: &char| matches!(c, '\0'..='\u{8}' | '\u{b}'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    assert_eq!(text.chars().find(acts), None, "{text:?}");
}

/// Asserts that the command quoted the text, and harmlessly. Returns its stdout.
#[track_caller]
fn quotes(home: &Home, args: &[&str]) -> String {
    let Ran { stdout, stderr, .. } = home.run(args);
    let all = format!("{stdout}{stderr}");
    assert!(all.contains("CANARY"), "{args:?}: {all}");
    assert_inert(&all);
    stdout
}

/// A program that runs until this is dropped, and what it has printed.
struct Listener(Child, tempfile::NamedTempFile);

impl Listener {
    fn start(command: &mut Command) -> Self {
        let log = tempfile::NamedTempFile::new().unwrap();
        Self(command.stdout(log.reopen().unwrap()).stderr(Stdio::null()).spawn().unwrap(), log)
    }

    #[track_caller]
    fn until(&self, words: &str) -> String {
        wait_for(words, || fs::read_to_string(&self.1).ok().filter(|log| log.contains(words) && log.ends_with('\n')))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// However a spreadsheet splits it.
#[track_caller]
fn assert_no_formula(csv: &str) {
    let is_formula = |cell: &&str| {
        let cell = cell.trim_start_matches(['"', ' ']);
        cell.starts_with(['=', '+', '-', '@']) && !(cell.starts_with('-') && cell.parse::<f64>().is_ok())
    };
    assert_eq!(csv.split([',', ';', '\n']).find(is_formula), None, "{csv}");
}

#[cfg(unix)]
#[test]
fn arguments_paths_files_and_packs_cannot_drive_the_terminal() {
    let outer = Home::new();
    fs::create_dir(outer.project().join(ACTIVE)).unwrap();
    let home = Home::within(&outer.project().join(ACTIVE));
    let file = |name: &str, contents: String| write(home.project().join(name), contents);
    let mut roster = roster_json();
    roster["units"][0]["id"] = ACTIVE.into();
    file("roster.json", roster.to_string());
    file("battle", json!({"seed": 1, "blue": [{"unit": ACTIVE, "star": 1, "pos": [0, 0]}], "red": []}).to_string());
    file("otter/pet.toml", String::new());
    file("otter/a.toml", format!("[a]\nseconds = 1\nname = {}", tidepool::text::escaped(&json!(ACTIVE).to_string())));
    file("broken/pet.toml", ACTIVE.into());
    let twice = format!("model:p/{ACTIVE}");
    for args in [
        &[ACTIVE][..],
        &["match", "--blue", ACTIVE, "--red", "bot:easy"],
        &["ladder", &twice, &twice, "--pairs", "1"],
        &["sim", "battle", "--threads", ACTIVE],
        &["sim", "battle"],
        &["replay", ACTIVE],
        &["race", "--", ACTIVE],
        &["pet", "--check", "otter"],
        &["pet", "--check", "broken"],
        &["connect"],
        &["doctor"],
        &["disconnect"],
    ] {
        quotes(&home, args);
    }
    assert_eq!(json(&quotes(&home, &["sim", "battle", "--roster", "roster.json"]))["survivors"][0]["unit"], ACTIVE);
    settings(&home, ACTIVE);
    quotes(&home, &["match", "--blue", "bot:easy", "--red", "bot:easy"]);
}

#[test]
fn a_model_s_name_words_and_errors_stay_text_in_every_command() {
    let home = Home::connected();
    settings(&home, "[models]\nattempts = 1\n");
    let provider = Provider::start(|request| match request["model"].as_str() {
        Some("refusing") => Answer::status(400, ACTIVE),
        _ => Answer::text(format!("{ACTIVE}\n{}", json!([{"action": "buy", "name": ACTIVE}]))).reasoning(ACTIVE),
    });
    let _dsh = Dsh::start(&home, &provider);
    let model = format!("model:deepseek-official/{ACTIVE}");
    quotes(&home, &["match", "--blue", &model, "--red", "bot:normal", "--seed", "1"]);
    quotes(&home, &["match", "--blue", "model:deepseek-official/refusing", "--red", "bot:easy"]);
    quotes(&home, &["ladder", &model, "bot:normal", "--pairs", "1", "--seed", "1"]);
    for args in [&["records"][..], &["replay", "1"], &["replay", "1", "--reasoning"], &["ladder", "--list"]] {
        quotes(&home, args);
    }
    quotes(&home, &["ladder", "--show", "1"]);
    assert_no_formula(&quotes(&home, &["records", "--csv"]));
    assert_no_formula(&quotes(&home, &["ladder", "--show", "1", "--csv"]));

    // JSON loses nothing by it.
    let has =
        |list: Value, path: &str| list.as_array().unwrap().iter().any(|row| row.pointer(path) == Some(&json!(model)));
    assert!(has(json(&quotes(&home, &["records", "--json"])), "/players/blue"));
    assert!(has(json(&quotes(&home, &["ladder", "--show", "1", "--json"])), "/player"));
    assert_eq!(json(&quotes(&home, &["match", "--resume", "1", "--json"]))["players"]["blue"], model);
    home.run(&["replay", "1", "--export", "out.json"]).ok();
    let exported = fs::read_to_string(home.project().join("out.json")).unwrap();
    assert_eq!(exported, quotes(&home, &["replay", "out.json", "--export", "-"]));
    assert_eq!(json(&exported)["match"]["log"][0]["transcript"]["reasoning"], ACTIVE);

    // On a terminal the progress bar has escapes of its own, but none of the model's.
    if cfg!(target_os = "linux") {
        let mut script = Command::new("script");
        script.args(["-qec", r#""$TIDEPOOL" match --blue "$MODEL" --red bot:normal --seed 1"#, "/dev/null"]);
        script.env("TIDEPOOL", home.tidepool().get_program()).env("MODEL", &model).env("SHELL", "/bin/sh");
        script.env("HOME", home.account()).env("DSH_HOME", home.path()).env("TERM", "xterm");
        let shown = Ran::from(script.output().unwrap()).ok();
        assert!(shown.contains("CANARY") && shown.contains("\u{1b}[2K"), "{shown:?}");
        assert_inert(&shown.replace("\u{1b}[2K", "").replace('\r', ""));
    }
}

#[cfg(unix)]
#[test]
fn a_project_s_name_stays_text_in_serve_and_in_notifications() {
    let (home, provider) = (Home::connected(), Provider::start(|_| Answer::text(ACTIVE)));
    let (dsh, project) = (Dsh::start(&home, &provider), home.project().join(ACTIVE));
    fs::create_dir(&project).unwrap();
    for (args, ready) in [(&["serve"][..], "\n"), (&["serve", "--json"], "connected")] {
        let serve = Listener::start(home.tidepool().args(args));
        serve.until(ready);
        wait_for("a line about a task", || {
            dsh.prompt(&dsh.create_session_in(&project), crate::support::BIG_TASK);
            std::thread::sleep(std::time::Duration::from_millis(500));
            Some(serve.until(ready)).filter(|log| log.contains("CANARY")).map(|log| assert_inert(&log))
        });
    }

    #[cfg(all(feature = "gui", target_os = "linux"))]
    {
        // A bus of the test's own, on which no service can be started.
        let (address, config) = (format!("unix:path={}/bus", home.account().display()), home.account().join("bus.xml"));
        let policy = "<policy context='default'><allow send_destination='*'/><allow receive_sender='*'/></policy>";
        write(&config, format!("<busconfig><listen>{address}</listen>{policy}</busconfig>"));
        let bus = Listener::start(Command::new("dbus-daemon").args(["--print-address", "--config-file"]).arg(config));
        bus.until("unix:");
        let monitor = Listener::start(Command::new("dbus-monitor").args(["--address", &address, "member=Notify"]));
        monitor.until("NameLost");
        let place = crate::support::workplace::Workplace::new();
        let window = place.show(home.tidepool().env("DBUS_SESSION_BUS_ADDRESS", address));
        place.activate(window.id);
        let heard = wait_for("a notification", || {
            place.activate(place.editor);
            dsh.prompt(&dsh.create_session_in(&project), "thanks");
            std::thread::sleep(std::time::Duration::from_secs(1));
            Some(monitor.until("NameLost")).filter(|log| log.contains("CANARY"))
        });
        assert!(heard.contains("&lt;b&gt;CANARY") && !heard.contains("<b>"), "{heard}");
        assert_inert(&heard);
    }
}

#[test]
fn each_way_out_has_one_door() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let sources = files_under(&root).into_iter().map(|file| (fs::read_to_string(&file).unwrap(), file));
    let sources: Vec<_> = sources.collect();
    for (call, door) in [
        ("io::stdout()", "cli/terminal.rs"),
        ("notify_rust::", "os/notify.rs"),
        // It opens DSH's own page, whose address is made from a port number.
        ("open::that", "hub/agent.rs"),
    ] {
        let users = sources.iter().filter(|(text, _)| text.contains(call)).map(|(_, file)| file);
        assert_eq!(users.collect::<Vec<_>>(), [&root.join(door)], "{call}");
    }
    let links = ["Hyperlink", "hyperlink", "open_url"];
    assert_eq!(sources.iter().find(|(text, _)| links.iter().any(|it| text.contains(it))).map(|(_, file)| file), None);
}
