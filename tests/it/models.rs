//! Model calls through the real DSH.

use std::fs;
use std::time::Duration;

use serde_json::json;
use tidepool::dsh::{Delta, Failure, FailureKind, Finish, Link, Reply, Request, Turn, Usage};

use crate::support::dsh::{API_KEY, Dsh};
use crate::support::provider::{Answer, Provider, user_text};
use crate::support::stage::Stage;
use crate::support::watcher::Watcher;
use crate::support::{Home, block_on, files_under, wait_for};

pub fn request(provider: &str, model: &str, text: &str) -> Request {
    Request {
        provider: provider.into(),
        model: model.into(),
        system: "You play chess.".into(),
        turns: vec![Turn::User(text.into())],
        max_tokens: 500,
        temperature: None,
        effort: Some("low".into()),
    }
}

fn flash(text: &str) -> Request {
    request("deepseek-official", "deepseek-flash", text)
}

#[track_caller]
fn failure(reply: Reply) -> Failure {
    match reply.finish {
        Finish::Failed(failure) => failure,
        finish => panic!("expected a failure, got {finish:?}"),
    }
}

#[test]
fn a_call_streams_its_answer_and_leaves_sessions_alone() {
    let home = Home::connected();
    let provider = Provider::start(|_| {
        Answer::text("Buy the crab, 然后结束。").reasoning("Crabs are cheap.").slowly(Duration::from_millis(5))
    });
    let dsh = Dsh::start(&home, &provider);
    let mut watcher = Watcher::start(&home);
    watcher.expect(&["connected"]);
    dsh.prompt(&dsh.create_session(), "Hello");
    watcher.expect(&["started", "completed"]);
    // Only a DSH that has stopped has surely written everything.
    dsh.stop();
    let sessions = || files_under(&home.path().join("sessions")).into_iter().map(|file| fs::read(file).unwrap());
    let before: Vec<_> = sessions().collect();
    assert!(!before.is_empty());
    let dsh = Dsh::start(&home, &provider);
    watcher.expect(&["disconnected", "connected"]);

    let models = watcher.block_on(watcher.link.models()).unwrap();
    let model = watcher.block_on(watcher.link.model("deepseek-official", "deepseek-flash")).unwrap();
    assert!(models.contains(&model), "{models:?}");
    assert_eq!(model.efforts, ["off", "low", "high", "max"]);
    assert_eq!((model.context_window, model.default_effort.as_deref()), (Some(1_000_000), Some("high")));

    let turns = vec![Turn::User("Move.".into()), Turn::Assistant("[?]".into()), Turn::User("Again.".into())];
    let (mut reasoning, mut text) = (Vec::new(), Vec::new());
    let reply = watcher.block_on(watcher.link.generate(Request { turns, ..flash("") }, |delta| match delta {
        Delta::Reasoning(piece) => reasoning.push(piece),
        Delta::Text(piece) => text.push(piece),
    }));
    assert_eq!(reply, Reply { usage: Some(Usage { input: 140, output: 7 }), finish: Finish::Stop });
    assert_eq!(reasoning, ["Crabs ar", "e cheap."]);
    assert_eq!(text.concat(), "Buy the crab, 然后结束。");

    let sent = provider.requests().pop().unwrap();
    assert_eq!((&sent["model"], &sent["max_tokens"]), (&json!("deepseek-flash"), &json!(500)));
    assert_eq!((&sent["system"], &sent["output_config"]["effort"]), (&json!("You play chess."), &json!("low")));
    assert_eq!(sent["messages"][1]["content"][0]["text"], "[?]");
    assert_eq!(user_text(&sent), "Move.\nAgain.");
    dsh.stop();
    assert!(sessions().eq(before), "a model call changed the session files");
}

#[test]
fn each_failure_has_its_own_cause_and_holds_no_key() {
    let home = Home::connected();
    let provider = Provider::start(|request| match user_text(request).as_str() {
        "long" => Answer::text("[{").max_tokens(),
        "empty" => Answer::text(""),
        "cut" => Answer::text("[{").cut(),
        "hang" => Answer::hang().reasoning("Hmm."),
        status => Answer::status(status.parse().unwrap(), &format!("No luck for {API_KEY}\u{1b} or sk-other.")),
    });
    let dsh = Dsh::start(&home, &provider);
    let watcher = Watcher::start(&home);
    let call = |request| watcher.block_on(watcher.link.generate(request, |_| {}));

    assert_eq!(call(flash("long")).finish, Finish::MaxTokens);
    let cases = [
        ("400", FailureKind::BadRequest),
        ("401", FailureKind::Auth),
        ("402", FailureKind::Quota),
        ("429", FailureKind::RateLimit),
        ("500", FailureKind::Server),
        ("empty", FailureKind::Empty),
        ("cut", FailureKind::Transport),
    ];
    for (case, kind) in cases {
        let failure = failure(call(flash(case)));
        assert_eq!(failure.kind, kind, "{failure}");
        assert!(!format!("{failure} {failure:?}").contains(API_KEY), "{failure}");
    }
    assert_eq!(provider.requests().len(), 1 + cases.len(), "nothing is retried");
    let limited = failure(call(flash("429")));
    assert_eq!(limited.detail, "HTTP 429: No luck for ***  or ***");
    assert_eq!(limited.retry_after, Some(Duration::from_secs(1)));

    assert_eq!(failure(call(Request { effort: Some("huge".into()), ..flash("") })).kind, FailureKind::BadRequest);
    assert_eq!(failure(call(request("nobody", "nothing", ""))).kind, FailureKind::UnknownModel);
    assert_eq!(watcher.block_on(watcher.link.model("nobody", "nothing")).unwrap_err().kind, FailureKind::UnknownModel);

    let (thinking, mut began) = tokio::sync::mpsc::unbounded_channel();
    watcher.block_on(async {
        tokio::select! {
            reply = watcher.link.generate(flash("hang"), |delta| thinking.send(delta).unwrap()) => panic!("{reply:?}"),
            _ = began.recv() => {}
        }
    });
    wait_for("the dropped call to end at the provider", || (provider.abandoned() == 1).then_some(()));

    let mut dsh = Some(dsh);
    let killed_in_mid_call = watcher.link.generate(flash("hang"), |_| dsh.take().into_iter().for_each(Dsh::kill));
    assert_eq!(failure(watcher.block_on(killed_in_mid_call)).kind, FailureKind::Transport);
    assert_eq!(failure(call(flash(""))).kind, FailureKind::NoDsh);
}

#[test]
fn a_dsh_with_no_key_says_so() {
    let home = Home::connected();
    let _dsh = Dsh::start_without_key(&home);
    let watcher = Watcher::start(&home);
    assert_eq!(watcher.block_on(watcher.link.models()).unwrap_err().kind, FailureKind::NoKey);
    assert_eq!(failure(watcher.block_on(watcher.link.generate(flash("Hi"), |_| {}))).kind, FailureKind::NoKey);
    assert!(home.run(&["doctor"]).ok().contains("Add an API key"));
}

#[test]
fn calls_need_no_receiver_and_prefer_a_dsh_that_stays() {
    let home = Home::new();
    let _headless = Stage::start(&home, "headless", &[]);
    let web = Stage::start(&home, "web", &[]);
    wait_for("both relays", || (files_under(&home.run_folder()).len() == 2).then_some(()));
    let mut watcher = Watcher::start(&home);
    watcher.expect(&["connected", "connected"]);
    block_on(async {
        let (link, _) = Link::start(home.path());
        // The stage names its models after its profile.
        let name = || {
            let link = link.clone();
            tokio::spawn(async move { link.model("traces", "ok").await.unwrap().name })
        };
        assert_eq!(name().await.unwrap(), "web");
        drop(web);
        assert_eq!(name().await.unwrap(), "headless");
        let call = tokio::spawn(async move { link.generate(request("traces", "ok", "Hi"), |_| {}).await });
        assert_eq!(call.await.unwrap().finish, Finish::Stop);
    });
}
