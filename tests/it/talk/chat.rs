//! Chat: what is sent, what shows, what is kept, and every way to fail.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::Value;
use tidepool::hub::{PetOrder, PetUpdate};
use tidepool::pet::Speaker;

use super::{WHALE, set};
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Provider, user_text};
use crate::support::window::Window;
use crate::support::{Home, wait_for};

fn companion() -> Provider {
    let has_failed = AtomicBool::new(false);
    Provider::start(move |request| match user_text(request).lines().last().unwrap() {
        "I have a cat" => Answer::text("A cat! How lovely.\n[[remember: Has a cat]] [[sticker: Love]]"),
        "unknown" => Answer::text("Hm. [[sticker: no-such]]"),
        "flaky" if !has_failed.swap(true, Ordering::SeqCst) => Answer::status(500, "oops"),
        "empty" => Answer::text("[[remember: Has a cat]]"),
        "long" => Answer::text("Once upon [[remem").max_tokens(),
        "slow" => Answer::text("Let me see").until(&Default::default()),
        _ => Answer::text("Blub."),
    })
}

fn last_request(provider: &Provider) -> Value {
    provider.requests().pop().unwrap()
}

fn texts(window: &mut Window) -> Vec<String> {
    window.memory().lines.iter().map(|line| line.text.clone()).collect()
}

#[test]
fn a_chat_streams_remembers_and_survives_failures() {
    let (home, provider) = (Home::connected(), companion());
    set(&home, "stickers = true\nmemory_rounds = 1\n[pet.pets.whale]\nname = '泡泡'\npersona = 'You are a pirate.'");
    let dsh = Dsh::start(&home, &provider);
    let mut window = Window::attached(&home);

    window.say("I have a cat");
    let mut streamed = Vec::new();
    let said = window.hear(|update| match update {
        PetUpdate::Said(said) if said.done => Some(said),
        PetUpdate::Said(said) => {
            streamed.push(said.text);
            None
        }
        PetUpdate::Failed { why, .. } => panic!("{why}"),
        _ => None,
    });
    assert_eq!((said.text.as_str(), said.sticker.unwrap().name.as_str()), ("A cat! How lovely.", "love"));
    assert!(streamed.len() > 2 && streamed.iter().all(|text| said.text.starts_with(text)), "{streamed:?}");
    let request = last_request(&provider);
    assert_eq!((&request["thinking"]["type"], &request["max_tokens"]), (&"disabled".into(), &1_024.into()));
    assert!(["You are a pirate.", "泡泡", "thumbs_up"].iter().all(|part| request["system"].to_string().contains(part)));
    window.pet(PetOrder::FindModel);
    let model = window.hear(|update| if let PetUpdate::Model(model) = update { Some(model) } else { None });
    assert_eq!(model.unwrap(), format!("deepseek-official/{}", request["model"].as_str().unwrap()));
    assert_eq!((provider.requests().len(), window.tokens().chat), (1, 147));

    drop(window);
    set(&home, "stickers = true\nmemory_rounds = 1\nmodel = 'deepseek-official/deepseek-v4-pro'");
    let mut window = Window::attached(&home);
    assert_eq!(window.chat("unknown").map(|said| (said.text, said.sticker)), Ok(("Hm.".into(), None)));
    assert_eq!(window.chat("flaky").unwrap_err().key, "dsh-failure-server");
    let request = last_request(&provider);
    assert_eq!((user_text(&request).as_str(), &request["model"]), ("unknown\nflaky", &"deepseek-v4-pro".into()));
    assert!(request["system"].to_string().contains("Has a cat"));
    for _ in 0..2 {
        window.pet(PetOrder::Retry(WHALE.into()));
    }
    window.ending_of(WHALE).unwrap();
    assert_eq!(texts(&mut window), ["I have a cat", "A cat! How lovely.", "unknown", "Hm.", "flaky", "Blub."]);
    assert_eq!(provider.requests().len(), 4);

    assert_eq!(window.chat("empty").unwrap_err().key, "dsh-failure-empty");
    assert_eq!(window.chat("long").unwrap_err().key, "talk-cut-off");
    window.pet(PetOrder::Retry(WHALE.into()));
    window.ending_of(WHALE).unwrap_err();
    assert_eq!(texts(&mut window)[6..], ["empty", "long", "Once upon"]);
    assert_eq!(window.memory().facts.len(), 1);

    let spent = window.tokens().chat;
    window.say("slow");
    window.hear(|update| matches!(update, PetUpdate::Said(said) if said.text == "Let me see").then_some(()));
    assert_eq!(window.chat("Hurry up").unwrap_err().key, "talk-busy");
    window.pet(PetOrder::Stop(WHALE.into()));
    assert_eq!(window.ending_of(WHALE).unwrap().text, "Let me see");
    wait_for("the call to be aborted", || (provider.abandoned() == 1).then_some(()));
    assert!(window.memory().lines.last().unwrap().wants_answer() && window.tokens().chat > spent);

    let session = dsh.create_session();
    assert_eq!(dsh.command(&session, "/tidepool chat @whale Hello"), Ok("Blub.".into()));
    assert!(user_text(&last_request(&provider)).ends_with("\nHello"));
    assert!(dsh.command(&session, "/tidepool dance").unwrap_err().contains("/tidepool balance"));
}

#[test]
fn with_no_dsh_or_no_key_a_message_waits_and_a_refused_one_comes_back() {
    let home = Home::connected();
    let mut window = Window::open(&home);
    assert_eq!(window.chat("Anyone there?").unwrap_err().key, "dsh-failure-no-dsh");
    assert_eq!(window.chat(&"潮".repeat(4_001)).unwrap_err().key, "talk-too-long");
    set(&home, "murmurs_a_day = 0");
    window.say("Broken settings");
    let refused = window.hear(|update| if let PetUpdate::Refused { text, .. } = update { Some(text) } else { None });
    assert_eq!(refused, "Broken settings");
    drop(window);

    set(&home, "");
    let _dsh = Dsh::start_without_key(&home);
    let mut window = Window::attached(&home);
    window.pet(PetOrder::Retry(WHALE.into()));
    assert_eq!(window.ending_of(WHALE).unwrap_err().key, "dsh-failure-no-key");
    assert_eq!(window.balance().funds.unwrap_err().key, "dsh-failure-no-key");
    let memory = window.memory();
    assert_eq!((memory.total, memory.lines[0].speaker, window.tokens().own()), (1, Speaker::User, 0));
}

#[test]
fn a_reply_past_the_limit_is_cut_off_and_not_read_anew_for_each_piece() {
    let script = |request: &Value| match Answer::text("Blub. ".repeat(12_000)) {
        answer if user_text(request).contains("All at once") => answer.in_one_piece(),
        answer => answer,
    };
    let (home, provider) = (Home::connected(), Provider::start(script));
    let _dsh = Dsh::start(&home, &provider);
    let (mut window, mut shown) = (Window::attached(&home), Vec::new());
    window.say("Go on");
    let why = window.hear(|update| {
        if let PetUpdate::Said(said) = &update {
            shown.push(said.text.len());
        }
        if let PetUpdate::Failed { why, .. } = update { Some(why) } else { None }
    });
    assert_eq!(why.key, "talk-cut-off");
    // It came in some 1,800 pieces.
    assert!(shown.len() < 1_000 && (65_000..=64 << 10).contains(shown.last().unwrap()), "{shown:?}");

    // One of which nothing could be kept has been paid for all the same.
    let before = window.tokens().chat;
    assert_eq!(window.chat("All at once").unwrap_err().key, "talk-cut-off");
    assert!(window.tokens().chat - before >= 24_000);
}
