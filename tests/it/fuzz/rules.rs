//! Rosters, replays, and the lines of `sim` and `puzzle`. What is accepted is also played.

use serde_json::Value;
use tidepool::chess::combat::Lineup;
use tidepool::chess::model::{state_message, system_prompt};
use tidepool::chess::replay::Replay;
use tidepool::chess::table::{Seat, Table, Verdict};
use tidepool::chess::{BattleLine, PerSide, RULES_VERSION, Roster, Side};
use tidepool::games::{Level, fifteen, sudoku};
use tidepool::text::Lang;

use super::{Mutator, Target, text};
use crate::chess::replays::{resealed, with_reasoning};
use crate::chess::roster_json;

const WORDS: [&str; 8] = ["{", "]", "\"", ",", "null", "true", "seed", "\\u0000"];

/// Mostly with values changed, and now and then with the text itself.
pub fn json_mutant(mutator: &mut Mutator, mut value: Value) -> Vec<u8> {
    if mutator.one_in(5) {
        return mutator.text(&[value.to_string()], &WORDS);
    }
    mutator.json(&mut value);
    value.to_string().into()
}

#[test]
fn battle_lines() {
    let lines = include_str!("../../fixtures/vectors.jsonl").lines().take(40);
    let seeds: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    let roster = Roster::standard();
    Target::new("battle-line", 2_500, 10..=70).run(
        move |mutator| {
            let seed = mutator.pick(&seeds).clone();
            json_mutant(mutator, seed)
        },
        move |line| {
            let Ok(battle) = BattleLine::parse(&roster, &text(line)) else { return false };
            let outcome = Lineup::new(&roster, &battle.boards).fight(battle.seed, &mut ());
            serde_json::to_string(&battle.result(&roster, &outcome)).is_ok()
        },
    );
}

#[test]
fn rosters() {
    let standard = roster_json();
    Target::new("roster", 200, 8..=70).run(
        move |mutator| json_mutant(mutator, standard.clone()),
        |json| {
            let Ok(roster) = Roster::parse(&text(json)) else { return false };
            system_prompt(&roster);
            let seats = PerSide::from_fn(|_| Seat::new("bot:normal".parse().unwrap(), None));
            let mut table = Table::new(roster.into(), 1, seats).unwrap();
            while table.game.ending().is_none() && table.game.round() < 5 {
                state_message(&table.game.view(Side::Blue));
                table.advance();
                table.game.settle();
            }
            true
        },
    );
}

/// Most mutants get a new checksum, and half claim other rules, which are not played again.
#[test]
fn replays() {
    let mut short = with_reasoning();
    short.rounds.truncate(3);
    short.log.retain(|entry| entry.ticket.round <= 3);
    short.ending = None;
    let seeds = [RULES_VERSION, RULES_VERSION + 1].map(|rules| Replay { rules, ..short.clone() }.to_file().unwrap());
    Target::new("replay", 200, 10..=70).run(
        move |mutator| {
            if mutator.one_in(10) {
                return mutator.text(&seeds, &WORDS);
            }
            let part = *mutator.pick(&["", "/rounds", "/rounds", "/log", "/log", "/roster", "/seats"]);
            resealed(mutator.pick::<String>(&seeds), |body| mutator.json(body.pointer_mut(part).unwrap())).into()
        },
        |file| {
            let Ok(replay) = Replay::from_file(&text(file)) else { return false };
            replay.summary().verdict(Lang::En);
            for round in &replay.rounds {
                replay.can_play_back(round);
                replay.scene(round.number as usize);
                round.describe(Lang::En);
                round.actions.red.iter().for_each(|action| drop(action.describe(&replay.roster, Lang::En)));
            }
            for entry in &replay.log {
                if let Verdict::Rejected(fault) = &entry.verdict {
                    fault.describe(&replay.roster, Lang::En).to_string();
                }
            }
            assert!(Replay::from_file(&replay.to_file().unwrap()).is_ok_and(|again| again.rounds == replay.rounds));
            true
        },
    );
}

#[test]
fn sudoku_lines() {
    let seeds: Vec<_> = (0..4).map(|seed| sudoku::puzzle_line(Level::Medium, seed)).collect();
    Target::new("sudoku", 1_500, 30..=80).run(
        move |mutator| {
            if mutator.one_in(2) {
                return mutator.text(&seeds, &[".", "0", "9", "|", "５"]);
            }
            let mut line = mutator.pick(&seeds).clone().into_bytes();
            (0..1 + mutator.below(60)).for_each(|_| line[mutator.below(81)] = b'.');
            line[mutator.below(81)] = *mutator.pick(b"123456789");
            line
        },
        |line| {
            let Ok(answer) = sudoku::solve_line(&text(line)) else { return false };
            assert!(["none", "many"].contains(&&*answer) || sudoku::solve_line(&answer) == Ok(answer));
            true
        },
    );
}

/// The swaps are among the last tiles, as a board that is far from solved takes the solver minutes by right.
#[test]
fn fifteen_lines() {
    Target::new("fifteen", 300, 30..=80).run(
        |mutator| {
            let mut tiles: Vec<_> = (1..=16).map(|tile| (tile % 16).to_string()).collect();
            (0..mutator.below(3)).for_each(|_| tiles.swap(10 + mutator.below(6), 10 + mutator.below(6)));
            let line = tiles.join(mutator.pick::<&str>(&[" ", ",", "\t", "; "]));
            if mutator.one_in(2) { mutator.text(&[line], &["16", "+1", " ", "x"]) } else { line.into() }
        },
        |line| fifteen::solve_line(&text(line)).is_ok(),
    );
}
