//! The prompt, and which part of a reply is the answer.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tidepool::chess::model::{Fault, read_batch, state_message, system_prompt};
use tidepool::chess::{Action, Pos, Roster, Side};
use tidepool::text::estimate_tokens;

use super::{roster_json, table};

const DRAFT: &str = r#"[{"action":"upgrade"}]"#;
const FINAL: &str = r#"[{"action":"refresh"}]"#;

fn read(text: &str, cut: bool) -> Result<Vec<Action>, Fault> {
    read_batch(&Roster::standard(), &text.replace("DRAFT", DRAFT).replace("FINAL", FINAL), cut)
}

#[test]
fn the_last_top_level_array_is_played() {
    for text in [
        "FINAL",
        "Plan: DRAFT\nNo, better:\n```json\nFINAL\n```\nGood luck [1,6]!",
        "<think>DRAFT</think>FINAL",
        "FINAL<think>or DRAFT</think>",
        "DRAFT maybe</think>FINAL",
        "<think>x</think>FINAL</think>",
        "I would write [{ but no.\nFINAL",
        "[{\"action\":\"upgrade\",}] oops, FINAL",
        "FINAL and then {\"bench\": [{\"id\": 1}]}",
        "FINAL\nThat leaves my bench as []",
        "FINAL\nBench after this batch: []",
        "FINAL\nRemaining actions: []",
        "- [ ] todo\n好的：FINAL。a < b",
        "[\n  { \"Why\": \"[{ ]\", \"action\": \"REFRESH\", \"list\": [{}] }\n]",
    ] {
        assert_eq!(read(text, false), Ok(vec![Action::Refresh]), "{text}");
    }
    assert_eq!(read("DRAFT then FINAL because the sho", true), Ok(vec![Action::Refresh]));
}

#[test]
fn a_lone_empty_array_is_an_answer() {
    for text in [
        "[]",
        "```json\n[]\n```",
        "Nothing to buy: []",
        "[] Nothing to buy.",
        "DRAFT\nNo.\n[]",
        "DRAFT\nNo. My final answer is []",
        "DRAFT\nFinal answer: [] (saving)",
        "DRAFT\nFinal: []",
    ] {
        assert_eq!(read(text, false), Ok(Vec::new()), "{text}");
    }
}

#[test]
fn a_draft_is_never_played() {
    for (text, cut) in [
        ("DRAFT no wait [{\"action\":\"bu", true),
        ("DRAFT no wait [{\"action\":\"buy\"}", false),
        ("DRAFT no wait [\n", true),
        ("DRAFT\nFinal: [ // tank\n {\"act", true),
        ("<think>DRAFT", false),
        ("<think><reasoning>x</reasoning> maybe DRAFT but", true),
        ("{\"rejected\":DRAFT,\"why\":\"too wea", true),
        ("My bench is [] so", true),
        ("", true),
    ] {
        assert_eq!(read(text, cut), Err(Fault::CutOff), "{text}");
    }
    for text in [
        "DRAFT [{'action':'refresh'}]",
        "DRAFT\n[\n // tank\n {\"action\":\"refresh\"}\n]",
        "DRAFT Final: [\"end_prep\"]",
        "DRAFT [{}, 3]",
    ] {
        assert!(matches!(read(text, false), Err(Fault::BadJson(_))), "{text}");
    }
    for text in ["I pass.", "My bench is []", "{\"action\":\"refresh\"}", "{\"actions\":FINAL}"] {
        assert_eq!(read(text, false), Err(Fault::NoArray), "{text}");
    }
    assert_eq!(read(" \n<think>DRAFT</think>", false), Err(Fault::Empty));
}

#[test]
fn harmless_spellings_pass_and_mistyped_fields_are_named() {
    let mane = Action::Buy(Roster::standard().by_id("lions_mane").unwrap());
    for name in ["lions_mane", " LION'S mane ", "Lion’s Mane", "狮鬃水母"] {
        assert_eq!(read(&format!(r#"[{{"action":"Buy","name":"{name}"}}]"#), false), Ok(vec![mane]));
    }
    let moves = r#"[{"action":"move","chess_id":2.0,"pos":[3,6]},{"action":"move","chess_id":2,"pos":null},{"action":"end-prep"}]"#;
    assert_eq!(read(moves, false), Ok(vec![Action::Move(2, Pos::new(3, 6)), Action::Move(2, None), Action::EndPrep]));
    for (object, named) in [
        (r#"{"action":"reroll"}"#, "reroll"),
        (r#"{"action":"buy","name":"Kraken"}"#, "Kraken"),
        (r#"{"action":"sell","chess_id":"3"}"#, "chess_id"),
        (r#"{"action":"move","chess_id":3}"#, "pos is missing"),
        (r#"{"action":"move","chess_id":3,"pos":[4,0]}"#, "[4,0]"),
    ] {
        let fault = read(&format!(r#"[{{"action":"upgrade"}},{object}]"#), false).unwrap_err();
        assert!(matches!(&fault, Fault::Malformed(1, why) if why.to_string().contains(named)), "{fault:?}");
    }
}

#[test]
fn a_roster_name_with_a_curly_apostrophe_is_found() {
    let roster = Roster::parse(&roster_json().to_string().replace("Lion's", "Lion’s")).unwrap();
    assert!(["Lion’s Mane", "lion's mane"].iter().all(|name| roster.by_any_name(name) == roster.by_id("lions_mane")));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2_000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_answer_after_any_prose_is_played(prose in r#"(\[|\]|\{|\}|\[\{|<|"|:|,|\n|é|鲸| |a|\[\]){0,30}"#, cut: bool) {
        // Prose that leaves a bracket open may swallow the answer, but then nothing else is played in its place.
        let played = read(&format!("{prose}\nSo:\nFINAL"), cut);
        prop_assert!(played == Ok(vec![Action::Refresh]) || (played.is_err() && prose.contains("[")), "{played:?}");
    }
}

#[test]
fn the_system_prompt_holds_the_whole_roster_and_a_legal_example() {
    let roster = Roster::standard();
    let prompt = system_prompt(&roster);
    assert!((3_400..4_400).contains(&estimate_tokens(&prompt)), "{}", estimate_tokens(&prompt));
    assert!(prompt.split('{').skip(1).all(|rest| rest.starts_with('"')), "a placeholder is left");
    assert!(roster.units.iter().all(|species| prompt.contains(&format!("{}|{}|", species.name, species.cost))));
    assert!(roster.traits.iter().all(|entry| prompt.contains(&format!("- {}: (2)", entry.name))));

    let example = read(prompt.split("# Common mistakes").next().unwrap(), false).unwrap();
    assert_eq!(example.len(), 4);
    assert!((0..200).any(|seed| table("person", "bot:easy", seed).game.submit(Side::Blue, &example).is_ok()));

    let mut changed = roster_json();
    changed["economy"]["upgradeCost"] = 77.into();
    assert!(system_prompt(&Roster::parse(&changed.to_string()).unwrap()).contains("pays 77 gold"));
}

#[test]
fn the_state_tells_of_the_enemy_only_what_the_last_battle_showed() {
    let mut table = table("bot:normal", "bot:normal", 4);
    for _ in 0..8 {
        table.advance();
        table.game.settle();
    }
    let state = state_message(&table.game.view(Side::Blue));
    for part in [
        "HP",
        "gold",
        "exp",
        "cap",
        "Bench",
        "Board",
        "Active traits",
        "Shop",
        "Next unit id",
        "Batches left",
        "Last battle",
        "-star",
        "races",
        "classes",
        "rough power",
        "last board",
    ] {
        assert!(state.contains(part), "{part} in {state}");
    }
    table.game.submit(Side::Red, &[Action::Upgrade, Action::Refresh, Action::EndPrep]).unwrap();
    assert_eq!(state_message(&table.game.view(Side::Blue)), state);
}

/// Written by the model HuggingFaceTB/SmolLM2-135M-Instruct in a real match, and some of them shortened.
#[test]
fn each_kind_of_reply_from_a_small_real_model_gets_its_verdict() {
    let verdict = |text, cut| {
        read(text, cut).map_err(|fault| fault.describe(&Roster::standard(), Default::default()).to_string())
    };
    assert_eq!(verdict("You: Your state is as follows:\n\n```json\n[]\n```", false), Ok(Vec::new()));
    for (text, cut, reason) in [
        ("What did you send?", false, "no top-level JSON array"),
        ("Battle ending: 2. Send the entire corrected batch as one JSON array.", false, "no top-level JSON array"),
        ("Hours 7, 12, 18, 24, 30, 48, 60, 90, 120, 180, 240, 300, 480", true, "cut off"),
        ("Clownfish 1-star at [0,4].\nEnemy's last board: [0,4]\nEnemy's last battle: [0,4", true, "cut off"),
        (
            "```json\n[{\"action\":\"buy\",\"name\":\"NAME\"}]\n[{\"action\":\"buy\",\"name\":\"NAME\"}]",
            true,
            "no species is named \"NAME\"",
        ),
        (
            r#"You sent the full JSON array of actions: [["buy","name","NAME"}] [{"action":"buy","name":"NAME"}] [{"action":"sell","chess_id":ID}]."#,
            false,
            "not a valid JSON array",
        ),
    ] {
        assert!(verdict(text, cut).is_err_and(|why| why.contains(reason)), "{text}");
    }
}
