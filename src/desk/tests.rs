use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::review::Subject;
use super::*;
use crate::activity::Outcome;

/// Turn `number` runs from `number` seconds, for half a second.
fn turn(number: u32, prompt: &str, outcome: Option<Outcome>, answer: &str) -> Turn {
    let started_ms = u64::from(number) * 1000;
    Turn {
        number,
        started_ms,
        end: outcome.map(|outcome| TurnEnd { at_ms: started_ms + 500, outcome, reason: String::new() }),
        prompts: [prompt.to_owned()].into_iter().filter(|prompt| !prompt.is_empty()).collect(),
        answer: answer.into(),
        ..Turn::default()
    }
}

fn done(number: u32, prompt: &str) -> Turn {
    turn(number, prompt, Some(Outcome::Completed), &format!("answer {number}"))
}

#[test]
fn the_command_takes_harmless_variants_and_refuses_the_rest() {
    use ModeCommand::{Review, Reviews, Set, Show};
    let inputs = [" ", "First_Principles", "adversarial review", "review #12", "REVIEWS"];
    let expected = [Show, Set(Mode::FirstPrinciples), Set(Mode::AdversarialReview), Review(12), Reviews];
    assert_eq!(inputs.map(ModeCommand::parse), expected.map(Ok));
    for input in ["review", "review -1", "review 1 2", "review 99999999999", "normal please", "fast"] {
        assert_eq!(ModeCommand::parse(input).unwrap_err().key, "mode-usage", "{input}");
    }
    assert_eq!(
        [" /task-mode x", "/plan\nit", "/etc/hosts", "/ a", "a /b"].map(command_name),
        [Some("task-mode"), Some("plan"), None, None, None]
    );
}

#[test]
fn a_task_is_reviewed_at_its_last_answer_with_its_own_prompt() {
    let turns = [done(1, "first"), done(2, "second"), done(3, ""), turn(4, "third", None, "so far")];
    let subject = Subject::between(&turns, 1001, 3500).unwrap();
    assert_eq!((subject.turn, &*subject.task, &*subject.answer), (3, "first", "answer 3"));
    assert!(subject.prompt().ends_with("<task>\nfirst\n</task>\n\n<answer>\nanswer 3\n</answer>"));
    assert_eq!(Subject::between(&[turn(1, "a", Some(Outcome::Completed), " \n")], 1000, 1500), None);
    assert_eq!(Subject::between(&[turn(1, "a", Some(Outcome::Failed), "cut o")], 1000, 1500), None);
}

#[test]
fn only_recent_unreviewed_tasks_are_caught_up_with() {
    let turns = [done(1, "a"), done(2, "b"), Turn { hears_subagent: true, ..done(3, "") }, done(4, "c")];
    let missed = |reviewed, since_ms, now_ms, is_working| -> Vec<u32> {
        Subject::missed(&turns, reviewed, since_ms, now_ms, is_working).iter().map(|subject| subject.turn).collect()
    };
    assert_eq!(missed(0, 0, 5000, false), [1, 3, 4]);
    assert_eq!(missed(0, 0, 5000, true), [1, 3]);
    assert_eq!(missed(2, 0, 5000, false), [4]);
    assert_eq!(missed(0, 2000, 5000, false), [3, 4]);
    assert_eq!(missed(0, 0, 304_000, false), [4]);
}

#[test]
fn catching_up_reviews_only_what_would_have_been_seen_to_complete() {
    let missed = |turns: &[Turn]| -> Vec<u32> {
        Subject::missed(turns, 0, 0, 5000, false).iter().map(|subject| subject.turn).collect()
    };
    let round = |number, goal_met| Turn { is_round: true, goal_met, ..done(number, "") };
    let relayed = |number| Turn { hears_subagent: true, ..done(number, "") };
    assert_eq!(missed(&[done(1, "a"), done(2, "")]), [1]);
    assert_eq!(missed(&[done(1, "a"), round(2, None), round(3, Some(true))]), [3]);
    let unreviewed = [
        vec![turn(1, "a", Some(Outcome::Failed), ""), done(2, "")],
        vec![turn(1, "a", Some(Outcome::Cancelled), ""), relayed(2)],
        vec![relayed(1)],
        vec![done(1, "a"), round(2, None)],
        vec![done(1, "a"), round(2, Some(false))],
        vec![Turn { goal_met: Some(false), ..done(1, "a") }],
    ];
    for turns in unreviewed {
        assert!(missed(&turns).is_empty(), "{turns:?}");
    }
}

#[test]
fn the_classifier_is_read_however_it_wraps_its_answer() {
    let read = |reply| route::read(reply, false).map(|route| (route.preset, route.grounds)).map_err(|why| why.key);
    let chose = |preset: &str, reason: &str, confidence| {
        Ok((preset.to_owned(), Grounds::Classified { reason: reason.into(), confidence }))
    };
    assert_eq!(read(route::SYSTEM_PROMPT), chose("standard", "An ordinary bug fix.", Some(0.9)));
    let draft = r#"{ hm {"preset":"minimal"} no: ```json {"Preset":" Code","reason":"a\n{b}","confidence":"85%"}```"#;
    assert_eq!(read(draft), chose("ptc", "a {b}", Some(0.85)));
    assert_eq!(read(r#"{"preset":"cordis","confidence":-3}"#), chose("cordis", "", None));
    assert_eq!(read(r#"{"preset":"minimal"} {"preset":"auto"}"#), Err("route-unknown-preset".into()));
    assert_eq!(read(" "), Err("route-empty".into()));
    assert_eq!(read("minimal, I think"), Err("route-unreadable".into()));
    assert_eq!(route::read(r#"{"preset":"minimal","rea"#, true).unwrap_err().key, "route-cut-off");
    assert!(route::read(r#"{"preset":"minimal"} because"#, true).is_ok());
}

#[test]
fn the_classifier_is_the_flash_model_of_the_sessions_provider() {
    let offered = [("one", "pro"), ("one", "v4-Flash"), ("two", "big"), ("two", "huge")];
    let default = AutoSettings::default();
    let pick = |settings, session| route::classifier(settings, session, &offered).unwrap();
    assert_eq!(pick(&default, Some(("one", "pro"))), ("one", "v4-Flash"));
    assert_eq!(pick(&default, Some(("two", "huge"))), ("two", "huge"));
    assert_eq!(pick(&default, Some(("keyless", "pro"))), ("one", "v4-Flash"));
    assert_eq!(pick(&default, None), ("one", "v4-Flash"));
    let other = AutoSettings { provider: "two".into(), ..default.clone() };
    assert_eq!(pick(&other, Some(("one", "pro"))), ("two", "big"));
    let named = AutoSettings { model: "tiny".into(), ..default.clone() };
    assert_eq!(pick(&named, Some(("two", "big"))), ("two", "tiny"));
    assert_eq!(route::classifier(&default, None, &[]), None);
}

#[test]
fn a_route_says_why_it_is_not_what_was_asked_for() {
    let asked = route::read(r#"{"preset":"cordis"}"#, false).ok();
    let why = |asked, preset: &str| match Route::settle(asked, preset.into()).grounds {
        Grounds::Fallback(why) => why.key,
        Grounds::Classified { .. } => "classified".into(),
    };
    assert_eq!(why(asked.clone(), "cordis"), "classified");
    assert_eq!(why(asked, "standard"), "route-preset-missing");
    assert_eq!(why(None, "minimal"), "route-unanswered");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn any_reply_gives_a_real_preset_or_a_reason(before in r#"[{}":a潮\\ ]{0,30}"#, name in "(?i)(code|ptc|auto|.{0,4})") {
        let reply = format!("{before}\n{}", serde_json::json!({"preset": name}));
        prop_assert_eq!(route::read(&reply, false).ok().map(|route| route.preset), route::known_preset(&name).map(String::from));
    }

    #[test]
    fn catching_up_twice_reviews_nothing_twice(shape in prop::collection::vec((any::<bool>(), any::<bool>()), 0..12)) {
        let outcome = |completed| Some(if completed { Outcome::Completed } else { Outcome::Cancelled });
        let turns: Vec<_> =
            (1..).zip(shape).map(|(n, (prompted, ok))| turn(n, if prompted { "p" } else { "" }, outcome(ok), "a")).collect();
        let first = Subject::missed(&turns, 0, 0, 20_000, false);
        for subject in &first {
            prop_assert!(!turns[subject.turn as usize - 1].prompts.is_empty());
        }
        let reviewed = first.last().map_or(0, |subject| subject.turn);
        prop_assert_eq!(Subject::missed(&turns, reviewed, 0, 20_000, false), []);
    }
}
