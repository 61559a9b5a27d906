//! The hard bot searches with what a player sees, and to some purpose. Whole matches are too slow for a debug build.

use std::sync::Arc;

use serde_json::json;
use tidepool::chess::bot::Skill;
use tidepool::chess::combat::Lineup;
use tidepool::chess::{Action, Match, PerSide, Roster, Side};

use super::{altered, at_round, roster_json};

/// Plays blue's prep, and returns its actions.
fn prepare(game: &mut Match, skill: Skill) -> Vec<Action> {
    let mut actions = Vec::new();
    while game.is_preparing(Side::Blue) {
        let batch = skill.plan(&game.view(Side::Blue));
        game.submit(Side::Blue, &batch).unwrap();
        actions.extend(batch);
    }
    actions
}

#[test]
fn only_what_a_player_sees_can_change_its_plan() {
    let game = at_round(3, 10);
    // A new shop is seen, and rightly changes what follows.
    let plan = |game: &Match| -> Vec<_> {
        prepare(&mut game.clone(), Skill::Hard).into_iter().take_while(|&action| action != Action::Refresh).collect()
    };
    let usual = plan(&game);
    let hidden = altered(&game, |state| {
        state["seed"] = json!(99);
        state["preps"]["blue"]["shop_dice"] = json!(1);
        state["preps"]["red"]["shop_dice"] = json!(2);
        state["battles"].as_array_mut().unwrap().iter_mut().for_each(|round| round["seed"] = json!(3));
        let hp = state["teams"]["red"]["hp"].clone();
        state["teams"]["red"] = json!(at_round(8, 9).team(Side::Red));
        state["teams"]["red"]["hp"] = hp;
    });
    assert_eq!(plan(&hidden), usual);
    let seen =
        altered(&game, |state| state["battles"][8]["boards"]["red"] = json!(at_round(8, 10).team(Side::Red).board()));
    assert_ne!(plan(&seen), usual);
}

#[test]
fn it_beats_the_board_that_it_saw_more_often_than_the_normal_bot() {
    let wins = |skill| -> u64 {
        let of_seed = |seed| {
            let mut game = at_round(seed, 12);
            prepare(&mut game, skill);
            let boards = PerSide { blue: game.team(Side::Blue).board(), red: game.battles()[10].boards.red.clone() };
            Lineup::new(&game.roster, &boards).tally(0, 100).blue
        };
        (10..14).map(of_seed).sum()
    };
    let (normal, hard) = (wins(Skill::Normal), wins(Skill::Hard));
    // At least a third of the losses are gone.
    assert!(3 * (400 - hard) < 2 * (400 - normal), "{normal} and {hard} of 400");
}

#[test]
fn it_plays_legally_by_any_roster() {
    for (economy, combat) in [
        (json!({"actionsPerBatch": 1, "batchesPerPrep": 1}), json!({})),
        (json!({"actionsPerBatch": 2, "benchSize": 1, "shopSize": 10, "startGold": 60}), json!({})),
        (json!({"actionsPerBatch": 100, "batchesPerPrep": 100, "refreshCost": 0, "upgradeCost": 0}), json!({})),
        (json!({"startLevel": 10, "startGold": 10000, "autoRows": [], "poolCopies": [0, 0, 1, 2, 3]}), json!({})),
        (json!({"startLevel": 1, "maxLevel": 1, "startGold": 0, "income": 1}), json!({"starPct": [1, 1, 1]})),
        (json!({}), json!({"overtimeTick": 20000, "minPeriod": 1, "dodge": 100})),
    ] {
        let mut roster = roster_json();
        // Short matches of short battles.
        let brief = [
            ("economy", json!({"maxRounds": 2})),
            ("combat", json!({"overtimeTick": 0, "pulseTicks": 3, "pressurePct": 100})),
        ];
        for (part, changes) in brief.into_iter().chain([("economy", economy), ("combat", combat)]) {
            roster[part].as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        }
        let mut game = Match::new(Arc::new(Roster::parse(&roster.to_string()).unwrap()), 1);
        while game.ending().is_none() {
            prepare(&mut game, Skill::Hard);
            let batch = Skill::Easy.plan(&game.view(Side::Red));
            game.submit(Side::Red, &batch).unwrap();
            game.end_prep(Side::Red);
            game.fight();
            game.settle();
        }
        assert_eq!(game.battles().len(), 2);
    }
}
