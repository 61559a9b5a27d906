//! What a model is told: the rules once, then its state. Prompts are in English whatever the window's language.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::chess::bot::power;
use crate::chess::{Bonus, LastBattle, Roster, Species, Trait, TraitCounts, Unit, View};

const TEMPLATE: &str = include_str!("../../../assets/prompts/chess.md");

fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    Some(join(items, ", ")).filter(|text| !text.is_empty()).unwrap_or_else(|| "none".into())
}

/// Depends on the roster alone, so providers can cache it.
pub fn system_prompt(roster: &Roster) -> String {
    let economy = &roster.economy;
    let cheapest = |front| {
        roster
            .units
            .iter()
            .min_by_key(|species| (species.is_front() != front, species.cost))
            .expect("a roster has units")
    };
    let (front, back) = (cheapest(true), cheapest(false));
    let odds = (economy.start_level..=economy.max_level)
        .map(|level| format!("level {level}: {}", join(economy.odds_at(level), "/")));
    let mut values = vec![
        ("exampleFront".to_owned(), front.name.clone()),
        ("exampleBack".into(), back.name.clone()),
        ("exampleGold".into(), (front.cost + back.cost).to_string()),
        ("frontCol".into(), join(economy.auto_cols_front.first(), "")),
        ("backCol".into(), join(economy.auto_cols_back.first(), "")),
        ("shopOdds".into(), join(odds, "; ")),
        ("traits".into(), join(roster.traits.iter().map(trait_line), "\n")),
        ("units".into(), join(roster.units.iter().map(|species| species_line(roster, species)), "\n")),
    ];
    // Every other placeholder is a key of the roster.
    for section in [serde_json::json!(roster.combat), serde_json::json!(economy)] {
        for (key, value) in section.as_object().into_iter().flatten() {
            values.push((key.clone(), value.as_array().map_or_else(|| value.to_string(), |items| join(items, "/"))));
        }
    }
    values.iter().fold(TEMPLATE.trim_end().to_owned(), |text, (key, value)| text.replace(&format!("{{{key}}}"), value))
}

fn trait_line(entry: &Trait) -> String {
    let group = |who, bonus: &Bonus| (*bonus != Bonus::default()).then(|| format!("{who} {}", list(bonus.describe())));
    let tiers = entry.tiers.iter().map(|tier| {
        let groups = [group("members", &tier.members), group("team", &tier.team)];
        format!("({}) {}", tier.count, join(groups.into_iter().flatten(), "; "))
    });
    format!("- {}: {}", entry.name, join(tiers, ". "))
}

fn species_line(roster: &Roster, species: &Species) -> String {
    let Species { name, cost, hp, atk, armor, period, range, start_mana, mana, ability, .. } = species;
    let [race, class] = species.traits.map(|index| &roster.traits[index].name);
    let details = [
        Some(format!("{:?} {}", ability.kind, join(ability.amount, "/")).to_lowercase()),
        ability.radius.map(|radius| format!("r{radius}")),
        ability.count.map(|count| format!("n{count}")),
        (ability.stun > 0).then(|| format!("stun {}", ability.stun)),
    ];
    let dive = if species.dive { " diver" } else { "" };
    let ability = join(details.into_iter().flatten(), " ");
    format!("{name}|{cost}|{race}|{class}|{hp}|{atk}|{armor}|{period}|{range}{dive}|{start_mana}/{mana}|{ability}")
}

/// The user message of a turn.
pub fn state_message(view: &View) -> String {
    let View { roster, me, .. } = *view;
    let economy = &roster.economy;
    let unit = |unit: &Unit| {
        let place = unit.pos.map(|pos| format!(" at {pos}")).unwrap_or_default();
        format!("id {} {} {}-star{place}", unit.id, roster[unit.species].name, unit.star)
    };
    let offer = |&species| {
        let merge = match me.star_after_buying(species) {
            1 => String::new(),
            star => format!(", merges to {star}-star"),
        };
        format!("{} (cost {}{merge})", roster[species].name, roster[species].cost)
    };
    let exp = economy.exp_needed(me.level).map_or("max level".into(), |needed| format!("exp {}/{needed}", me.exp));
    let streak = match me.streak {
        0 => "none".into(),
        wins @ 1.. => format!("{wins} won"),
        losses => format!("{} lost", -losses),
    };
    let my_power: u32 = me.fielded().map(|unit| power(roster, unit.species, unit.star)).sum();
    let mut lines = vec![
        format!(
            "Round {} of {}. Batches left, this one included: {}.",
            view.round, economy.max_rounds, view.batches_left
        ),
        format!("You: HP {}, gold {}, level {} ({exp}), streak {streak}.", me.hp, me.gold, me.level),
        format!(
            "Board ({} of cap {}, rough power {my_power}): {}",
            me.fielded().count(),
            me.level,
            list(me.fielded().map(unit))
        ),
        format!("Bench ({} of {}): {}", me.bench().count(), economy.bench_size, list(me.bench().map(unit))),
        format!("Active traits: {}", active_traits(roster, &me.traits(roster))),
        format!("Shop: {}", list(me.shop.iter().flatten().map(offer))),
        format!("Next unit id: {}", me.next_id),
    ];
    match &view.last_battle {
        Some(last) => lines.extend(scouting(roster, view.enemy_hp, last)),
        None => lines.push(format!("Last battle: none yet.\nEnemy: HP {}, board not seen yet.", view.enemy_hp)),
    }
    lines.push("Reply with your next batch.".into());
    lines.join("\n")
}

fn active_traits(roster: &Roster, counts: &TraitCounts) -> String {
    let active = counts.ranked().into_iter().filter(|&(index, count)| roster.traits[index].tier_at(count).is_some());
    list(active.map(|(index, count)| format!("{} {count}", roster.traits[index].name)))
}

fn scouting(roster: &Roster, enemy_hp: i32, last: &LastBattle) -> [String; 4] {
    let board = last.enemy_board;
    let result = match last.won {
        Some(true) => format!("you won with {} units left; the enemy lost {} HP", last.survivors, last.enemy_hp_lost),
        Some(false) => format!("you lost {} HP; the enemy had {} units left", last.my_hp_lost, last.survivors),
        None => format!("a draw; both lost {} HP", last.my_hp_lost),
    };
    let mut stars = BTreeMap::<u8, u32>::new();
    board.iter().for_each(|placed| *stars.entry(placed.star).or_default() += 1);
    let counts = TraitCounts::of(roster, board.iter().map(|placed| placed.species)).ranked();
    let of_kind = |kind| {
        let matching = counts.iter().filter(|(index, _)| roster.traits[*index].kind == kind);
        list(matching.map(|(index, count)| format!("{} {count}", roster.traits[*index].name)))
    };
    let placed = board.iter().map(|unit| format!("{} {}-star at {}", roster[unit.species].name, unit.star, unit.pos));
    [
        format!("Last battle: {result}."),
        format!(
            "Enemy: HP {enemy_hp}. In the last battle: level {}, {} units ({}), rough power {}.",
            last.enemy_level,
            board.len(),
            list(stars.iter().map(|(star, count)| format!("{count} of {star}-star"))),
            board.iter().map(|unit| power(roster, unit.species, unit.star)).sum::<u32>(),
        ),
        format!(
            "Enemy races: {}. Enemy classes: {}.",
            of_kind(crate::chess::TraitKind::Race),
            of_kind(crate::chess::TraitKind::Class)
        ),
        format!("Enemy's last board, in its own cells: {}", list(placed)),
    ]
}

/// The user message that follows a reply that was not played.
pub fn retry_message(reason: &str, attempts_left: u32) -> String {
    format!(
        "That reply was rejected: {reason}\nNothing was played, so your state is as above. \
         Attempts left: {attempts_left}. Send the whole corrected batch as one JSON array."
    )
}
