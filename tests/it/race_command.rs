//! `tidepool race -- COMMAND`, and the socket that it shares with later launches.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use tidepool::games::{CATALOGUE, Level};
use tidepool::hub::Update;
use tidepool::os::handover::{self, Request};
use tidepool::race::Outcome;

use crate::support::window::Window;
use crate::support::{Home, Ran};

/// Returns once the script has printed a line.
fn race(home: &Home, options: &[&str], script: &str) -> Child {
    let mut command = home.tidepool();
    command.arg("race").args(options).args(["--", "/bin/sh", "-c", script]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

fn answer(mut child: Child, line: &str) -> Ran {
    writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
    child.wait_with_output().unwrap().into()
}

/// Its stdin stays open, so only the signal can end it.
fn kill(mut child: Child, signal: &str) -> std::process::ExitStatus {
    let _stdin = child.stdin.take();
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
    child.wait().unwrap()
}

#[test]
fn with_no_display_the_command_runs_untouched() {
    let home = Home::new();
    let ran =
        answer(race(&home, &[], r#"echo; read line; printf '<%s>' "$line"; printf oops >&2; exit 7"#), "蟹 --json");
    assert_eq!((ran.code, ran.stdout.as_str(), ran.stderr.as_str()), (Some(7), "<蟹 --json>", "oops"));
    assert_eq!(home.run(&["race", "--", "/bin/echo", "--level", "a  b"]).ok(), "--level a  b\n");

    let missing = home.run(&["race", "--", "./no-such-program"]);
    assert!(missing.code == Some(127) && missing.stderr.contains("no-such-program"), "{missing:?}");
    assert_eq!(home.run(&["race"]).code, Some(2));
    assert_eq!(home.run(&["race", "--game", "golf", "--", "/bin/echo"]).code, Some(2));
}

#[test]
fn signals_reach_the_command_and_come_back_from_it() {
    let home = Home::new();
    assert_eq!(kill(race(&home, &[], "echo; read line"), "TERM").signal(), Some(15));
    let tidies_up = "trap 'exit 3' TERM; echo; while kill -0 $PPID; do /bin/sleep 0.05; done";
    assert_eq!(kill(race(&home, &[], tidies_up), "TERM").code(), Some(3));

    let as_under_nohup = r#"trap '' HUP; exec "$0" race -- /bin/sh -c 'kill -HUP $$; echo alive'"#;
    let mut shell = Command::new("/bin/sh");
    shell.env_clear().env("DSH_HOME", home.path()).args(["-c", as_under_nohup, env!("CARGO_BIN_EXE_tidepool")]);
    assert_eq!(Ran::from(shell.output().unwrap()).ok(), "alive\n");
}

#[test]
fn only_success_beats_the_player() {
    const SCRIPT: &str = "echo; read code; exit $code";
    let home = Home::new();
    let mut window = Window::open(&home);
    let game = CATALOGUE[0];

    let command = race(&home, &["--game", game.id, "--level", "hard"], SCRIPT);
    let first = window.race();
    assert_eq!((first.game, first.level), (game.id, game.clamp(Level::Hard)));
    assert_eq!((&first.excerpt, first.project.as_str()), (&format!("/bin/sh -c {SCRIPT}"), "reef"));
    assert_eq!(home.run(&["race", "--", "/bin/echo", "beside"]).ok(), "beside\n");
    window.until(|update| matches!(update, Update::Notice(_)).then_some(()));
    assert_eq!(answer(command, "1").code, Some(1));
    assert_eq!(window.result(&first).outcome, Outcome::Void);

    let command = race(&home, &[], SCRIPT);
    let second = window.race();
    assert_eq!(answer(command, "0").ok(), "");
    assert_eq!(window.result(&second).outcome, Outcome::Lost);

    for signal in ["TERM", "KILL"] {
        let command = race(&home, &[], SCRIPT);
        let signalled = window.race();
        kill(command, signal);
        assert_eq!(window.result(&signalled).outcome, Outcome::Void);
    }
}

#[test]
fn closing_the_window_leaves_the_command_running() {
    let home = Home::new();
    let mut window = Window::open(&home);
    let command = race(&home, &[], "echo; read line; echo $line");
    window.race();
    drop(window);
    let ran = answer(command, "still here");
    assert_eq!((ran.code, ran.stdout.as_str(), ran.stderr.as_str()), (Some(0), "still here\n", ""));
    assert_eq!(Window::open(&home).view.last.as_ref().unwrap().record.outcome, Outcome::Void);
}

#[test]
fn a_window_that_is_slow_to_start_still_gets_the_race() {
    let home = Home::new();
    let starting = handover::claim_or_hand_over(&home.data(), Request::Show).unwrap().unwrap();
    let command = race(&home, &[], "echo; read line");
    let mut window = Window::start_as(&home, starting);
    assert_eq!(window.race().excerpt, "/bin/sh -c echo; read line");
    answer(command, "").ok();
}

#[test]
fn the_socket_outlasts_nonsense_and_runs_nothing() {
    let home = Home::new();
    let mut window = Window::open(&home);
    let connect = || UnixStream::connect(home.data().join("window.sock")).unwrap();
    let (_silent, marker) = (connect(), home.project().join("ran"));
    for nonsense in [&b"{\"race\":7}\n"[..], b"{\"ended\":{\"succeeded\":true}}\n", &[0xff; 5_000]] {
        connect().write_all(nonsense).unwrap();
    }
    let wish = serde_json::json!({"text": format!("touch {}", marker.display()), "project": "", "level": "easy"});
    writeln!(connect(), "{}", serde_json::json!({"race": wish})).unwrap();
    assert_eq!(window.until_view(|view| view.last.clone()).record.outcome, Outcome::Void);
    assert!(!fs::exists(marker).unwrap());

    for request in [Request::Show, Request::Open(7)] {
        assert!(handover::claim_or_hand_over(&home.data(), request.clone()).unwrap().is_none());
        assert_eq!(
            window.until(|update| if let Update::Summoned(asked) = update { Some(asked) } else { None }),
            request
        );
    }
}
