//! The Race tab and its record book in states worth looking at.

use std::sync::Arc;

use bevy::prelude::World;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::board::{Input, Show};
use super::{Ledger, Listed, Play, Racing};
use crate::activity::Doing;
use crate::app::input::{Control, Press};
use crate::games::{CATALOGUE, Level, State};
use crate::race::{Book, Filter, Offer, Outcome, Race, Record, Settled, View};
use crate::text::Lang;
use crate::tr;

const SEED: u64 = 5;

/// A race in a game, or with none the lobby and an offer.
pub fn stage(world: &mut World, game: Option<Listed>, lang: Lang) {
    let (excerpt, project, level) = (tr!(lang, "demo-task"), "reef".to_owned(), Level::Medium);
    let mut racing = world.resource_mut::<Racing>();
    let Some(game) = game else {
        let offer = Some(Offer { id: 1, game: CATALOGUE[0].id, level, excerpt, project, mid_task: false });
        let last = records(lang).pop().map(|record| Settled { race: None, record });
        racing.view = Arc::new(View { offer, last, ..View::default() });
        return;
    };
    let doing = Some(Doing::Tool { name: "edit".into(), detail: "src/login.rs".into() });
    // A start in the future shows as 0:00, which keeps the picture the same each time.
    let race =
        Race { id: 1, game: game.id, level, seed: SEED, excerpt, project, started_ms: u64::MAX, doing, blocked: false };
    racing.view = Arc::new(View { race: Some(race), ..View::default() });

    // Random presses, of which each that would end the board is taken back.
    use Control::{Confirm, Digit, Down, Drop, Hold, Left, Right, TurnRight, Up};
    let (mut board, mut dice) = ((game.deal)(level, SEED), Pcg32::seed_from_u64(SEED));
    for turn in 0..70 {
        let before = board.save();
        let choices =
            [Up, Down, Left, Left, Right, Right, Confirm, Drop, TurnRight, Hold, Digit(dice.random_range(1..=9))];
        let control = if turn == 0 { Confirm } else { *choices.choose(&mut dice).unwrap_or(&Up) };
        let presses = vec![Press { control, repeated: false, shift: turn % 3 > 0, marking: false }];
        board.advance(Input { presses, pointer: Vec::new(), held: &|_| false, millis: 30 }, &mut Show::default());
        if board.state() != State::Playing {
            board = (game.restore)(before).expect("a board that was just saved");
        }
    }
    racing.play = Some(Play { board: Some(board), race: Some(1), ..Play::empty(game, level) });
}

pub fn stage_book(world: &mut World, lang: Lang, count: usize) {
    let rows: Vec<_> = (1..).zip(records(lang).into_iter().cycle().take(count)).collect();
    world.resource_mut::<Ledger>().book = Some(Arc::new(Book::of(Filter::default(), rows.into_iter().rev().collect())));
}

/// Oldest first.
fn records(lang: Lang) -> Vec<Record> {
    let mut dice = Pcg32::seed_from_u64(SEED);
    let record = |index: u64| {
        let (game, level) = (CATALOGUE[dice.random_range(0..CATALOGUE.len())].id, Level::ALL[dice.random_range(0..2)]);
        Record {
            game: game.into(),
            level,
            outcome: [Outcome::Won, Outcome::Won, Outcome::Won, Outcome::Lost, Outcome::Lost, Outcome::Void]
                [dice.random_range(0..6)],
            started_ms: 1_800_000_000_000 + index * 9_000_000 + dice.random_range(0..8_000_000),
            millis: dice.random_range(40_000..400_000),
            excerpt: tr!(lang, "demo-task"),
            project: "reef".into(),
            mid_task: false,
            facts: vec![("restarts".into(), dice.random_range(1..3))],
        }
    };
    (0..120).map(record).collect()
}
