//! The log for bug reports.

use std::fs;
use std::process::Stdio;

use tidepool::msg;
use tidepool::os::log;
use tidepool::store::settings;

use super::{BOTS, apart, task, write};
use crate::support::dsh::{API_KEY, Dsh};
use crate::support::provider::{Answer, Provider};
use crate::support::{Home, Ran, wait_for};

const PRIVATE: &str = "kelp-forest";

fn logged(home: &Home) -> String {
    fs::read_to_string(log::path(&home.data())).unwrap_or_default()
}

#[test]
fn commands_that_need_no_folder_make_none_and_a_log_that_cannot_be_opened_harms_nothing() {
    let home = Home::new();
    let replay = super::stored("match.replay.json");
    let puzzle = ["puzzle", "new", "mines", "--level", "easy"];
    for args in [&puzzle[..], &["sim", "-"], &["replay", replay.to_str().unwrap()], &["disconnect"]] {
        home.run(args).ok();
    }
    assert!(home.run(&["doctor"]).stdout.contains(log::path(&home.data()).to_str().unwrap()));
    assert!(!home.data().exists());

    home.run(&BOTS).ok();
    home.run(&puzzle).ok();
    let text = logged(&home);
    let heading = format!("started Tidepool {} on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    assert!(text.contains(&heading) && text.contains(": match\n") && text.lines().count() == 2, "{text}");
    assert!(text.ends_with("stopped succeeded=true\n"), "{text}");
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&log::path(&home.data()).metadata().unwrap()) & 0o777, 0o600);

    fs::remove_file(log::path(&home.data())).unwrap();
    fs::create_dir(log::path(&home.data())).unwrap();
    let ran = home.run(&BOTS);
    assert_eq!((ran.code, &*ran.stderr), (Some(0), ""));
}

#[test]
fn it_tells_of_connections_and_problems_but_holds_no_key_token_prompt_or_reply() {
    let home = Home::connected();
    let provider = Provider::start(|request| match request["messages"].as_array().unwrap().len() {
        1 => Answer::text(format!("{PRIVATE} is no move")).reasoning(PRIVATE),
        _ => Answer::status(401, &format!("{API_KEY} may not ask about {PRIVATE}")),
    });
    let dsh = Dsh::start(&home, &provider);
    let token = home.discovery()["token"].as_str().unwrap().to_owned();
    let mut serve = home.tidepool().arg("serve").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    write(settings::path(&home.data()), format!("[chess]\nblue_prompt = '{PRIVATE}'"));
    let ran = home.run(&["match", "--blue", "model:deepseek-official/deepseek-flash", "--red", "bot:easy"]);
    wait_for("both to connect", || (logged(&home).matches("connected to a DSH").count() == 2).then_some(()));
    dsh.prompt(&dsh.create_session(), PRIVATE);
    dsh.stop();
    wait_for("the loss to be logged", || logged(&home).contains("a DSH went away").then_some(()));
    serve.kill().and_then(|()| serve.wait()).unwrap();
    assert!(ran.code == Some(1) && provider.requests()[0].to_string().contains(PRIVATE), "{ran:?}");
    write(settings::path(&home.data()), format!("[chess]\nblue_prompt = '{PRIVATE}"));
    assert!(home.run(&["records"]).stderr.contains(PRIVATE));

    let text = logged(&home);
    assert!(text.contains("settings-bad") && text.matches("WARN").count() >= 2, "{text}");
    assert!(![PRIVATE, API_KEY, &token].iter().any(|secret| text.contains(secret)), "{text}");
}

#[test]
#[ignore = "the test below runs it"]
fn flood_and_panic() {
    let Some((home, _)) = task() else { return };
    log::start(Some(&home.join("tidepool")));
    (0..2_000).for_each(|frame| tracing::warn!(target: "wgpu_hal::vulkan", "{frame} {}", "x".repeat(1_000)));
    (0..100).for_each(|_| tracing::warn!(target: "bevy_render", "the same \u{1b}[2J warning"));
    tracing::error!(target: "bevy_winit", "no event loop");
    tracing::warn!(target: "reqwest", "{PRIVATE}");
    log::problem(&msg!("file-bad", path = "pet.json", why = PRIVATE));
    std::hint::black_box(Err::<(), _>(PRIVATE)).expect("no reply");
}

#[test]
fn it_is_bounded_and_keeps_the_engines_warnings_and_a_panics_backtrace() {
    let home = Home::new();
    fs::create_dir(home.data()).unwrap();
    let ran: Ran = apart(&home, "store::log::flood_and_panic", "").output().unwrap().into();
    assert!(ran.stderr.contains("no event loop") && !ran.stderr.contains("the same"), "{ran:?}");
    let (text, older) = (logged(&home), fs::read_to_string(home.data().join("tidepool.log.1")).unwrap());
    assert!(text.len().max(older.len()) < 540_000 && fs::read_dir(home.data()).unwrap().count() == 2);
    assert!([&text, &older].iter().all(|file| file.lines().next().unwrap().contains("started Tidepool")));
    let end = &text[text.find("bevy_render").unwrap()..];
    assert_eq!(end.matches("the same").count(), 1);
    assert!(
        ["pet.json", "panicked at tests", "no reply", "log::flood_and_panic::"].iter().all(|part| end.contains(part)),
        "{end}"
    );
    assert!(!end.contains(PRIVATE) && !end.contains('\u{1b}'), "{end}");
}
