//! Auto routing, and its fallbacks.

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tidepool::desk::{Grounds, Mode, Route, State, route};
use tidepool::hub::DeskUpdate;
use tidepool::store::Store;
use tidepool::text::estimate_tokens;

use super::{PATIENT, configure, count, home_with, is_route, new_session, request_with, tools};
use crate::serve::Serve;
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider, user_text};
use crate::support::wait_for;
use crate::support::window::Window;

/// The classifier chooses the preset that follows `pick:` in the message, once the gate is open if it says `#held`.
pub fn classify(request: &Value, gate: &Gate) -> Answer {
    let text = user_text(request);
    let preset = text.split_whitespace().find_map(|word| word.strip_prefix("pick:"));
    let verdict = Answer::text(json!({"preset": preset, "reason": "It suits.", "confidence": 0.8}).to_string());
    match () {
        () if !is_route(request) => Answer::text("Done."),
        () if text.contains("#held") => verdict.until(gate),
        () if text.contains("#refuse") => Answer::status(402, "no funds"),
        () if text.contains("#prose") => Answer::text("I would say ptc."),
        () => verdict,
    }
}

pub fn classifier(gate: &Gate) -> Provider {
    let gate = gate.clone();
    Provider::start(move |request| classify(request, &gate))
}

/// By the tools that the agent was given.
pub fn preset_of(request: &Value) -> &'static str {
    match tools(request) {
        tools if tools.contains(&"run_code") => "ptc",
        tools if tools.iter().any(|tool| tool.starts_with("cordis")) => "cordis",
        tools if tools.contains(&"read") => "standard",
        tools if tools.contains(&"bash") => "minimal",
        _ => "auto",
    }
}

/// Whether the stand-in that DSH starts holds its lock in Tidepool's folder.
pub fn is_serving_dsh(folder: &Path) -> bool {
    File::open(folder.join("dsh-serve.lock")).is_ok_and(|lock| lock.try_lock_shared().is_err())
}

fn routed(window: &mut Window, session: &str) -> Route {
    window.page(session, |page| page.route.is_some()).route.clone().unwrap()
}

fn fallback(route: Route) -> (String, String) {
    let Grounds::Fallback(why) = route.grounds else { panic!("{route:?}") };
    (route.preset, why.key.into())
}

#[test]
fn only_the_first_message_is_classified_and_any_failure_falls_back() {
    let gate = Gate::default();
    let (home, provider) = (home_with(PATIENT), classifier(&gate));
    let dsh = Dsh::start(&home, &provider);
    let mut window = Window::at_desk(&home);
    let start = |prompt: &str| {
        let session = dsh.create_session_with("auto");
        dsh.prompt(&session, prompt);
        session
    };
    for (said, preset) in [("standard", "standard"), ("code", "ptc"), ("minimal", "minimal"), ("cordis", "cordis")] {
        let session = start(&format!("pick:{said}"));
        assert_eq!(preset_of(&request_with(&provider, &format!("pick:{said}"))), preset);
        let grounds = Grounds::Classified { reason: "It suits.".into(), confidence: Some(0.8) };
        assert_eq!(routed(&mut window, &session), Route { preset: preset.into(), grounds });
    }
    let asked = &provider.requests()[0];
    let sent = json!([asked["model"], asked["temperature"], asked["max_tokens"], asked["thinking"]["type"]]);
    assert_eq!(sent, json!(["deepseek-flash", 0, 256, "disabled"]));

    let ours = window.send(new_session(&home, "auto", Mode::Normal), "/task-mode").unwrap();
    assert_eq!(count(&provider, is_route), 4);
    let cancelled = start("#held never run");
    window.send(tidepool::hub::To::Session(ours.clone()), "#held first pick:ptc").unwrap();
    dsh.prompt(&ours, "second pick:minimal");
    wait_for("both classifiers", || (count(&provider, is_route) == 6).then_some(()));
    window.listing(|listing| listing.row(&cancelled).is_some_and(|row| row.state == State::Working));
    dsh.prompt(&cancelled, "kept pick:minimal");
    dsh.cancel(&cancelled);
    gate.open();
    window.until_desk(|update| matches!(update, DeskUpdate::Routed(session, _) if session == ours).then_some(()));
    let prompts =
        window.after_turn(&ours, 2).transcript.turns.iter().map(|turn| turn.prompts.concat()).collect::<Vec<_>>();
    assert_eq!(prompts, ["#held first pick:ptc", "second pick:minimal"]);
    assert_eq!((preset_of(&request_with(&provider, "second")), count(&provider, is_route)), ("ptc", 6));
    assert_eq!(window.page(&cancelled, |page| page.transcript.queued == ["kept pick:minimal"]).transcript.turns, []);
    window.listing(|listing| listing.row(&cancelled).is_some_and(|row| row.state == State::Idle));
    dsh.prompt(&cancelled, "later pick:ptc");
    assert_eq!(preset_of(&request_with(&provider, "kept")), "minimal");

    let own = "[desk.auto]\nfallback = \"Minimal\"\nmodel = \"deepseek-v4-pro\"\ntemperature = 0.5\nmax_tokens = 99\n";
    configure(&home, &format!("{PATIENT}{own}"));
    let failures = [
        ("#refuse", "dsh-failure-quota"),
        ("#prose", "route-unreadable"),
        ("pick:auto", "route-unknown-preset"),
        ("/some-skill go", "route-command"),
    ];
    for (prompt, why) in failures {
        assert_eq!(fallback(routed(&mut window, &start(prompt))), ("minimal".into(), why.into()));
        assert_eq!(preset_of(&request_with(&provider, prompt)), "minimal");
    }
    let asked = provider.requests().into_iter().rfind(is_route).unwrap();
    assert_eq!(json!([asked["model"], asked["temperature"], asked["max_tokens"]]), json!(["deepseek-v4-pro", 0.5, 99]));

    configure(&home, &format!("{PATIENT}auto.fallback = \"no-such\""));
    assert_eq!(fallback(routed(&mut window, &start("#prose"))), ("standard".into(), "route-preset-missing".into()));
}

#[test]
fn a_hung_dead_or_absent_controller_costs_no_message_and_a_window_takes_over() {
    let (home, provider) = (home_with(PATIENT), classifier(&Gate::default()));
    let dsh = Dsh::start(&home, &provider);
    let start = |dsh: &Dsh, prompt: &str| {
        let session = dsh.create_session_with("auto");
        dsh.prompt(&session, prompt);
        (session, preset_of(&request_with(&provider, prompt)))
    };
    let set = |rest: &str| {
        configure(&home, &format!("autostart = false\nauto.fallback = \"minimal\"\n{rest}"));
        home.run(&["connect"]).ok();
    };
    set(&format!("{PATIENT}auto.timeout_seconds = 1"));
    let serve = Serve::start(&home);
    serve.until("connected");
    assert_eq!(start(&dsh, "#held slow pick:ptc").1, "minimal");
    // Stopped before the task's end, it might be counting tokens, and keep the database to itself.
    let lines = [(); 2].map(|()| serve.until_any(&["routed", "task_ended"]));
    assert!(lines.iter().any(|line| line["fallback"].is_string()), "{lines:?}");

    set("wait_seconds = 1");
    serve.signal("STOP");
    let (unheard, preset) = start(&dsh, "hung pick:ptc");
    assert_eq!(preset, "minimal");
    assert!(dsh.command(&unheard, "/task-mode first-principles").unwrap_err().contains("does not answer"));

    set(PATIENT);
    let mut window = Window::at_desk(&home);
    assert_eq!(start(&dsh, "window pick:ptc").1, "ptc");
    assert_eq!(fallback(routed(&mut window, &unheard)), ("minimal".into(), "route-unanswered".into()));
    serve.signal("CONT");
    drop(window);
    // Awake again, it has done nothing that DSH had given up on.
    assert!(dsh.command(&unheard, "/task-mode").unwrap().contains("normal"));
    // The first had a second to arrive in, and may not have.
    let routes = || count(&provider, |request| is_route(request) && !user_text(request).contains("slow"));
    assert_eq!((start(&dsh, "serve pick:cordis").1, routes()), ("cordis", 2));

    dsh.prompt(&dsh.create_session_with("auto"), "#held dying pick:ptc");
    wait_for("the classifier", || (routes() == 3).then_some(()));
    drop(serve);
    assert_eq!(preset_of(&request_with(&provider, "dying")), "minimal");
    assert_eq!(start(&dsh, "nobody pick:ptc").1, "minimal");
    assert!(!is_serving_dsh(&home.data()));
}

#[test]
fn a_classifier_that_reports_no_usage_or_runs_out_of_time_is_counted_by_its_text() {
    let home = home_with(PATIENT);
    let provider = Provider::start(|request| match is_route(request) && user_text(request).contains("#cut") {
        true => Answer::text("I would say").cut(),
        false => classify(request, &Gate::default()),
    });
    let dsh = Dsh::start(&home, &provider);
    let mut window = Window::at_desk(&home);
    let store = Store::open(&home.data()).unwrap();
    let mut cost = |prompt: &str| {
        let (before, session) = (store.tokens().unwrap().desk, dsh.create_session_with("auto"));
        dsh.prompt(&session, prompt);
        routed(&mut window, &session);
        store.tokens().unwrap().desk - before
    };
    let least = estimate_tokens(route::SYSTEM_PROMPT);
    assert_eq!([cost("pick:minimal"), cost("#refuse")], [147, 0]);
    assert!(cost("#cut") > least);
    configure(&home, &format!("{PATIENT}auto.timeout_seconds = 1"));
    // On a busy machine the time may be up before the request has left.
    let spent = wait_for("a request that is held", || {
        let (asked, spent) = (count(&provider, is_route), cost("#held pick:ptc"));
        (count(&provider, is_route) > asked).then_some(spent)
    });
    assert!(spent > least);
}

/// Times a first message from its sending to the agent's request, with Auto and without. The model answers at once.
#[test]
#[ignore = "a measurement"]
fn routing_overhead() {
    const PAIRS: usize = 40;
    let arrived = Arc::new(Mutex::new(None));
    let clock = arrived.clone();
    let provider = Provider::start(move |request| {
        if !is_route(request) {
            *clock.lock().unwrap() = Some(Instant::now());
        }
        classify(request, &Gate::default())
    });
    let home = home_with(PATIENT);
    let dsh = Dsh::start(&home, &provider);
    let serve = Serve::start(&home);
    serve.until("connected");
    let time = |preset| {
        let session = dsh.create_session_with(preset);
        std::thread::sleep(Duration::from_millis(200));
        let sent = Instant::now();
        dsh.prompt(&session, "pick:standard");
        serve.until("task_ended");
        (arrived.lock().unwrap().take().unwrap() - sent).as_secs_f64() * 1000.0
    };
    println!("first, with a cold DSH: {:.1} ms plain, {:.1} ms routed", time("standard"), time("auto"));
    let mut added: Vec<_> = (0..PAIRS).map(|_| time("auto") - time("standard")).collect();
    added.sort_by(f64::total_cmp);
    println!("added: median {:.1} ms, 90th percentile {:.1} ms", added[PAIRS / 2], added[PAIRS * 9 / 10]);
}
