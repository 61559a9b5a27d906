//! The engine against the reference in `tests/reference`, bit for bit.

use std::fs;
use std::path::Path;
use std::process::Command;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use tidepool::chess::combat::{Event, Lineup};
use tidepool::chess::{BattleLine, Roster};

use super::roster_json;
use crate::support::{Home, Ran};

const VECTORS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/vectors.jsonl");

fn reference(script: &str, args: &[&str]) -> String {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference").join(script);
    Ran::from(Command::new("node").arg(script).args(args).output().expect("Node.js on PATH")).ok()
}

#[test]
fn the_vectors_give_the_expected_lines() {
    assert_eq!(Home::new().run(&["sim", VECTORS]).ok(), include_str!("../../fixtures/expected.jsonl"));
}

#[test]
fn repeats_match_the_reference_on_any_number_of_threads() {
    let home = Home::new();
    let file = home.project().join("battles.jsonl");
    // The first battle's seeds wrap around.
    let wrapping = r#"{"seed":4294967000,"blue":[{"unit":"orca","star":1,"pos":[1,6]}],"red":[{"unit":"dolphin","star":2,"pos":[0,4]}]}"#;
    fs::write(&file, format!("{wrapping}\n{}", reference("gen.mjs", &["--seed", "5", "--count", "4"]))).unwrap();
    let file = file.to_str().unwrap();
    let expected = reference("baseline.mjs", &["--repeat", "1100", file]);
    for threads in ["1", "3"] {
        assert_eq!(home.run(&["sim", file, "--repeat", "1100", "--threads", threads]).ok(), expected);
    }
}

/// Often at an end of the range, where overflows and long waits are.
fn extreme(dice: &mut Pcg32, least: u32, usual: u32, most: u32) -> Value {
    json!(match dice.random_range(0..8) {
        0 => least,
        1 => most,
        2 => dice.random_range(least..=most),
        _ => dice.random_range(least..=usual),
    })
}

pub fn random_roster(dice: &mut Pcg32) -> Value {
    const KINDS: &str = "strike burst quake beam chain snipe hook toxin heal shield rally";
    const BONUSES: &str =
        "hpPct atkPct armor ward range haste frenzy power crit critDamage dodge leech regen flow shell sting";
    let pick = |dice: &mut Pcg32, words: &'static str| {
        words.split(' ').nth(dice.random_range(0..words.split(' ').count())).unwrap()
    };
    let mut roster = roster_json();
    for (key, least, usual, most) in [
        ("startJitter", 1, 70, 1_000),
        ("diveDelay", 0, 70, 1_000),
        ("stepTicks", 1, 70, 1_000),
        ("castTicks", 1, 70, 1_000),
        ("minPeriod", 1, 8, 1_000),
        ("manaPerAttack", 0, 30, 1_000),
        ("manaPerHit", 0, 30, 1_000),
        ("dodge", 0, 30, 100),
        ("crit", 0, 50, 100),
        ("critDamage", 0, 300, 1_000),
        ("pulseTicks", 1, 70, 500),
        ("overtimeTick", 0, 900, 20_000),
        ("pressurePct", 1, 20, 100),
    ] {
        roster["combat"][key] = extreme(dice, least, usual, most);
    }
    for tier in
        roster["traits"].as_array_mut().unwrap().iter_mut().flat_map(|entry| entry["tiers"].as_array_mut().unwrap())
    {
        tier["members"] = json!({ pick(dice, BONUSES): extreme(dice, 0, 60, 450), pick(dice, BONUSES): 3 });
        tier["team"] = json!({ pick(dice, BONUSES): extreme(dice, 0, 10, 50) });
    }
    for unit in roster["units"].as_array_mut().unwrap() {
        for (key, least, usual, most) in [
            ("hp", 1, 2_000, 100_000),
            ("atk", 0, 200, 10_000),
            ("armor", 0, 80, 10_000),
            ("period", 1, 130, 1_000),
            ("range", 1, 3, 100),
            ("mana", 0, 60, 10_000),
            ("startMana", 0, 60, 10_000),
        ] {
            unit[key] = extreme(dice, least, usual, most);
        }
        unit["dive"] = json!(dice.random_ratio(1, 4));
        let kind = pick(dice, KINDS);
        let most = if kind == "rally" { 300 } else { 100_000 };
        let ability = &mut unit["ability"];
        ability["kind"] = json!(kind);
        ability["amount"] = (0..3).map(|_| extreme(dice, 0, 300, most)).collect();
        for (key, least, usual, most) in [("radius", 0, 3, 100), ("count", 1, 5, 100), ("stun", 0, 130, 1_000)] {
            ability[key] = extreme(dice, least, usual, most);
        }
    }
    roster
}

#[test]
fn any_valid_roster_matches_the_reference() {
    let home = Home::new();
    let (file, battles) = (home.project().join("roster.json"), home.project().join("battles.jsonl"));
    let paths = [&file, &battles].map(|path| path.to_str().unwrap());
    let mut dice = Pcg32::seed_from_u64(2);
    let rosters = std::iter::repeat_with(|| random_roster(&mut dice).to_string()).take(200);
    let valid: Vec<_> = rosters.filter(|json| Roster::parse(json).is_ok()).take(30).collect();
    assert_eq!(valid.len(), 30);
    for (index, json) in valid.iter().enumerate() {
        fs::write(&file, json).unwrap();
        fs::write(
            &battles,
            reference("gen.mjs", &["--seed", &index.to_string(), "--count", "60", "--roster", paths[0]]),
        )
        .unwrap();
        let expected = reference("baseline.mjs", &["--roster", paths[0], paths[1]]);
        assert_eq!(home.run(&["sim", paths[1], "--roster", paths[0]]).ok(), expected, "roster {index}");
    }
}

#[test]
fn watching_changes_nothing_and_the_events_add_up_to_the_outcome() {
    let roster = Roster::standard();
    for line in fs::read_to_string(VECTORS).unwrap().lines() {
        let battle = BattleLine::parse(&roster, line).unwrap();
        let (lineup, mut events) = (Lineup::new(&roster, &battle.boards), Vec::new());
        let outcome = lineup.fight(battle.seed, &mut events);
        assert_eq!(outcome, lineup.fight(battle.seed, &mut ()));
        assert!(events.is_sorted_by_key(|(tick, _)| *tick));
        let mut hp: Vec<_> = lineup.entrants().iter().map(|fighter| Some(fighter.vitals.hp)).collect();
        for (_, event) in events {
            match event {
                Event::Became { unit, vitals } => *hp[usize::from(unit)].as_mut().expect("a living unit") = vitals.hp,
                Event::Died { unit } => assert!(hp[usize::from(unit)].take().unwrap() <= 0),
                _ => {}
            }
        }
        assert!(hp.into_iter().flatten().eq(outcome.survivors.iter().map(|survivor| survivor.hp)), "{line}");
    }
}

#[test]
fn a_roster_out_of_bounds_is_refused_by_its_field() {
    for (pointer, value, named) in [
        ("/units/3/hp", json!(100_001), "units[3].hp"),
        ("/units/3/atk", json!(-1), "units[3].atk"),
        ("/units/3/atk", json!("9"), "units[3].atk"),
        ("/units/0/ability/count", json!(null), "units[0].ability.count"),
        ("/units/0/ability/kind", json!("zap"), "units[0].ability.kind"),
        ("/units/1/race", json!("gunner"), "units[1].race"),
        ("/units/1/name", json!("DOLPHIN"), "units[1].name"),
        ("/combat/stepTicks", json!(0), "combat.stepTicks"),
        ("/combat/pressurePct", json!(0), "combat.pressurePct"),
        ("/economy/shopOdds/2/0", json!(1), "economy.shopOdds[2]"),
        ("/economy/roundDamage", json!([1]), "economy.roundDamage"),
        ("/traits/0/tiers/0/team", json!({"hppct": 5}), "traits[0].tiers[0].team"),
        ("/traits/0/tiers/0/team", json!([500]), "traits[0].tiers[0].team"),
        ("/traits/0/tiers/1/count", json!(2), "traits[0].tiers[1].count"),
        ("/traits/0/tiers/0/team", json!({"hpPct": 1000}), "hpPct"),
        ("/units/16/ability/amount/2", json!(100_000), "rally"),
    ] {
        let mut roster = roster_json();
        *roster.pointer_mut(pointer).unwrap() = value;
        let why = Roster::parse(&roster.to_string()).unwrap_err().to_string();
        assert!(why.contains(named), "{pointer}: {why}");
    }
}

#[test]
fn a_roster_as_other_programs_write_it_reads_like_the_standard_one() {
    let json = roster_json()
        .to_string()
        .replace("\"hp\":450", "\"hp\":4.5e2")
        .replace(":20,", ":20.0,")
        .replace("\"chain\"", "\"Chain\"");
    assert_eq!(Roster::parse(&json), Ok((*Roster::standard()).clone()));
    assert!(Roster::parse("{\n\"combat\": {,").unwrap_err().to_string().contains("line 2"));
}
