//! The auto-chess, from its rules up to matches through the real DSH.

mod bots;
mod combat;
mod deeds;
mod economy;
mod fairness;
mod hard_bot;
mod ladder;
pub mod matches;
mod odds;
mod ratings;
pub mod replays;
mod replies;
mod sim;
mod table;

use tidepool::chess::table::{Seat, Table};
use tidepool::chess::{Match, PerSide, Roster};

fn table(blue: &str, red: &str, seed: u32) -> Table {
    let seat = |name: &str| Seat::new(name.parse().unwrap(), None);
    Table::new(Roster::standard(), seed, PerSide { blue: seat(blue), red: seat(red) }).unwrap()
}

fn play_out(mut table: Table) -> Table {
    while table.game.ending().is_none() {
        table.advance();
        table.game.settle();
    }
    table
}

/// A match between normal bots, before either has acted in a round.
pub fn at_round(seed: u32, round: u32) -> Match {
    let mut table = table("bot:normal", "bot:normal", seed);
    while table.game.round() < round {
        table.advance();
        table.game.settle();
    }
    table.game
}

/// A match with its stored state changed.
fn altered(game: &Match, alter: impl FnOnce(&mut serde_json::Value)) -> Match {
    let mut state = serde_json::json!(game);
    alter(&mut state);
    serde_json::from_value(state).unwrap()
}

/// The standard roster as JSON, to be changed.
pub fn roster_json() -> serde_json::Value {
    serde_json::from_str(include_str!("../../../assets/roster.json")).unwrap()
}
