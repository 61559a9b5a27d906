//! A provider that quotes keys gets none into anything that Tidepool prints or keeps.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

use serde_json::json;
use tidepool::desk::{Grounds, Mode, Report};
use tidepool::hub::To;

use super::is_first_move;
use crate::chess::matches::{END, FLASH};
use crate::desk::reviews::settled;
use crate::desk::{PATIENT, configure, is_review, is_route, new_session};
use crate::support::dsh::{API_KEY, Dsh};
use crate::support::provider::{Answer, Provider, user_text};
use crate::support::window::Window;
use crate::support::{Home, files_under};

/// Of a provider that the user added. Neither it nor its variable's name looks like a secret.
const OWN_KEY: &str = "kelp-4712";

#[test]
fn no_key_or_token_is_printed_logged_stored_or_exported() {
    let status = Arc::new(AtomicU16::new(400));
    let current = status.clone();
    let echo = format!("No luck for {API_KEY} or {OWN_KEY}.");
    let said = echo.clone();
    let provider = Provider::start(move |request| match current.load(Ordering::SeqCst) {
        _ if is_review(request) => Answer::text(&said),
        _ if is_route(request) => Answer::status(400, &said),
        0 if user_text(request).starts_with("Round ") => Answer::text(END),
        _ if !is_first_move(request) && user_text(request).contains("thanks") => Answer::text("Done."),
        status => Answer::status(status, &said),
    });
    provider.set_balance(500, json!({"error": echo}));
    let home = Home::new();
    let own =
        json!({"api": "openai-completions", "baseURL": provider.url(), "apiKeyEnv": "REEF", "models": [{"id": "m"}]});
    fs::write(home.patch_file(), format!("- id: llm-pi-ai\n  config: {}\n", json!({"providers": {"own": own}})))
        .unwrap();
    fs::write(home.path().join(".env"), format!("REEF={OWN_KEY}\n")).unwrap();
    tidepool::dsh::install::connect(&home.path()).unwrap();
    configure(&home, &format!("{PATIENT}[models]\nattempts = 1\n"));
    let dsh = Dsh::start(&home, &provider);
    let token = home.discovery()["token"].as_str().unwrap().to_owned();

    let mut seen = Vec::new();
    let mut run = |args: &[&str]| {
        let ran = home.run(args);
        seen.push(format!("{args:?} {ran:?}"));
        ran
    };
    for player in [FLASH, "model:own/m"] {
        let ran = run(&["match", "--blue", player, "--red", "bot:easy"]);
        assert!(ran.stderr.contains("No luck for *** or ***."), "{ran:?}");
    }
    assert!(run(&["ladder", FLASH, "bot:easy", "--pairs", "1"]).stderr.contains("No luck"));
    for next in [401, 402, 429, 500, 0] {
        status.store(next, Ordering::SeqCst);
        assert_eq!(run(&["match", "--resume", "1"]).code, Some(i32::from(next != 0)));
    }
    let export = home.project().join("replay.json");
    run(&["replay", "1", "--export", export.to_str().unwrap()]).ok();
    for args in [&["records", "--json"][..], &["records", "--csv"], &["replay", "1"], &["doctor"]] {
        run(args).ok();
    }

    status.store(400, Ordering::SeqCst);
    let mut window = Window::at_desk(&home);
    let session = window.send(new_session(&home, "auto", Mode::AdversarialReview), "thanks").unwrap();
    assert_eq!(settled(&mut window, &session, 1), Report::Ready("No luck for *** or ***.".into()));
    window.send(To::Session(session.clone()), "/compact").unwrap();
    let page = window.page(&session, |page| page.transcript.commands.iter().any(|ran| !ran.text.is_empty()));
    assert!(matches!(page.route.as_ref().unwrap().grounds, Grounds::Fallback(_)));
    seen.extend([format!("{page:?}"), dsh.complaints()]);
    drop(window);

    let kept = files_under(&home.data()).into_iter().filter(|file| !file.starts_with(home.run_folder()));
    let kept = kept.chain([export]).map(|file| (file.clone(), fs::read(file).unwrap()));
    seen.extend(kept.map(|(file, bytes)| format!("{} {}", file.display(), String::from_utf8_lossy(&bytes))));
    for text in seen {
        let leak = [API_KEY, OWN_KEY, &token].into_iter().find(|secret| text.contains(secret));
        assert_eq!(leak, None, "{text:.300}");
    }
}
