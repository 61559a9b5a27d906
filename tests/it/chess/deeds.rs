//! Damage and healing per unit: the books balance, and each deed goes to whoever did it.

use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde_json::json;
use tidepool::chess::combat::{Event, Lineup};
use tidepool::chess::{AbilityKind, BattleLine, Deeds, PerSide, Roster, Side};

use super::combat::random_roster;
use super::roster_json;

fn balances(roster: &Roster, line: &str) -> PerSide<Vec<Deeds>> {
    let BattleLine { seed, boards } = BattleLine::parse(roster, line).unwrap();
    let (lineup, mut events) = (Lineup::new(roster, &boards), Vec::new());
    lineup.fight(seed, &mut events);
    let (entrants, placed) = (lineup.entrants(), [&boards.blue[..], &boards.red].concat());
    let mut vitals: Vec<_> = entrants.iter().map(|fighter| fighter.vitals).collect();
    let mut shielded = PerSide::<u64>::default();
    for (_, event) in events {
        match event {
            Event::Became { unit, vitals: now } => vitals[usize::from(unit)] = now,
            Event::Touched { caster, amount, .. }
                if roster[placed[usize::from(caster)].species].ability.kind == AbilityKind::Shield =>
            {
                shielded[entrants[usize::from(caster)].side] += u64::from(amount);
            }
            _ => {}
        }
    }
    let deeds = Deeds::of_battle(roster, &boards, seed);
    let sum = |side: Side, of: fn(&Deeds) -> u64| deeds[side].iter().map(of).sum::<u64>();
    for side in Side::BOTH {
        let taken = sum(side, |unit| unit.taken);
        assert_eq!(sum(side.other(), |unit| unit.dealt) + sum(side, |unit| unit.crushed), taken, "{line}");
        let own = || entrants.iter().zip(&vitals).filter(|(fighter, _)| fighter.side == side);
        let start: u64 = own().map(|(fighter, _)| fighter.max_hp as u64 + u64::from(fighter.vitals.shield)).sum();
        let end: u64 = own().map(|(_, last)| last.hp.max(0) as u64 + u64::from(last.shield)).sum();
        assert_eq!(start + shielded[side] + sum(side, |unit| unit.healed), taken + end, "{line}");
    }
    deeds
}

#[test]
fn what_is_dealt_is_taken_and_every_hit_point_is_accounted_for() {
    let vectors = || include_str!("../../fixtures/vectors.jsonl").lines();
    let standard = Roster::standard();
    let all: Vec<Deeds> =
        vectors().map(|line| balances(&standard, line)).flat_map(|both| [both.blue, both.red]).flatten().collect();
    assert!(all.iter().any(|unit| unit.crushed > 0) && all.iter().any(|unit| unit.healed > 0));

    let mut dice = Pcg32::seed_from_u64(6);
    let rosters = std::iter::repeat_with(|| Roster::parse(&random_roster(&mut dice).to_string())).flatten();
    for (first, roster) in rosters.take(10).enumerate() {
        vectors().skip(first).step_by(15).for_each(|line| drop(balances(&roster, line)));
    }
}

#[test]
fn venom_and_healing_are_credited_to_their_source() {
    // Only the jelly's venom can hurt the pufferfish, and only the lanternfish can heal.
    let mut roster = roster_json();
    for unit in roster["units"].as_array_mut().unwrap().iter_mut().filter(|unit| unit["id"] != "pufferfish") {
        unit["atk"] = json!(0);
    }
    let roster = Roster::parse(&roster.to_string()).unwrap();
    let unit = |name: &str, pos: [u8; 2]| json!({"unit": name, "star": 1, "pos": pos});
    let blue = [unit("hermit_crab", [1, 6]), unit("moon_jelly", [1, 5]), unit("lanternfish", [2, 5])];
    let deeds = balances(&roster, &json!({"seed": 1, "blue": blue, "red": [unit("pufferfish", [1, 6])]}).to_string());
    let [crab, jelly, lantern] = deeds.blue[..] else { panic!("three units") };
    assert_eq!([crab.dealt, jelly.dealt, lantern.dealt, deeds.red[0].taken], [0, 670, 0, 670]);
    assert!(crab.taken > 0 && lantern.healed > 0 && crab.healed + jelly.healed == 0, "{deeds:?}");
}
