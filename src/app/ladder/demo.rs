//! Ladders to look at. Their players are examples, and their results are drawn by lot.

use std::sync::Arc;

use bevy::prelude::World;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Ladders, Shown, View};
use crate::chess::ladder::{Allowance, Game, Ladder, Plan};
use crate::chess::table::Spent;
use crate::chess::{Ending, PerSide, Player, Side};
use crate::hub::{LadderReport, LadderState};
use crate::store::LadderSummary;

/// With the strength that each plays at.
const PLAYERS: [(&str, f64); 5] = [
    ("bot:easy", 1000.0),
    ("bot:normal", 1405.0),
    ("model:example/model-a@high", 1520.0),
    ("model:example/model-a", 1240.0),
    ("model:example/model-b", 880.0),
];

pub fn stage(world: &mut World, view: View, is_large: bool) {
    let players: Vec<Player> = PLAYERS.iter().map(|(name, _)| name.parse().expect("a player")).collect();
    let plan = |count: usize, pairs| Plan::new(players[..count].to_vec(), pairs, 11).expect("within the limits");
    let (pairs, begun) = if is_large { (5_000, 99_000) } else { (8, 110) };
    let allowance = Allowance { max_tokens: 6_250_000 * u64::from(pairs), ..Allowance::default() };
    let (mut ladder, mut dice) = (Ladder::new(plan(5, pairs), allowance), Pcg32::seed_from_u64(11));
    for fixture in plan(5, pairs).fixtures().take(begun) {
        let lead = PLAYERS[fixture.seats.blue].1 - PLAYERS[fixture.seats.red].1;
        let winner = if dice.random_bool(1.0 / (1.0 + 10f64.powf(-lead / 400.0))) { Side::Blue } else { Side::Red };
        let is_over = fixture.index + 2 < begun;
        let spent = PerSide::from_fn(|side| match fixture.seats[side] as u32 {
            0 | 1 => Spent::default(),
            place => Spent {
                requests: 44,
                rejected: dice.random_range(0..place * place),
                timeouts: u32::from(place == 2 && dice.random_bool(0.3)),
                unanswered: 0,
                forfeited: 0,
                tokens: dice.random_range(400_000..900_000) / u64::from(place),
                millis: dice.random_range(900_000..1_800_000) / u64::from(place.pow(3) / 4),
            },
        });
        ladder.games[fixture.index] = Some(Game {
            id: fixture.index as i64 + 1,
            ending: is_over.then_some(Ending { winner: Some(winner), resigned: false }),
            rounds: dice.random_range(9..14),
            hp: PerSide::from_fn(|side| {
                if side == winner || !is_over { dice.random_range(8..70) } else { -dice.random_range(0..12) }
            }),
            spent,
        });
    }
    let entry = |id: i64, plan, played| LadderSummary {
        id,
        at: jiff::Timestamp::constant(1_800_000_000 + id * 90_000, 0),
        plan,
        played,
    };
    let mut ladders = Ladders {
        view,
        list: Some(vec![
            entry(3, plan(5, pairs), ladder.played()),
            entry(2, plan(3, 5), 12),
            entry(1, plan(2, 100), 200),
        ]),
        playing: Some(3),
        shown: Some(Shown::new(Arc::new(LadderReport::new(3, ladder, LadderState::Playing)), None)),
        ..Ladders::default()
    };
    ladders.draft.players = players[..4].to_vec();
    world.insert_resource(ladders);
}
