//! The auto-chess, from its rules up to matches through the real DSH.

mod bots;
mod combat;
mod economy;
mod matches;
mod replies;
mod sim;
mod table;

use tidepool::chess::table::{Seat, Table};
use tidepool::chess::{PerSide, Roster};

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

/// The standard roster as JSON, to be changed.
fn roster_json() -> serde_json::Value {
    serde_json::from_str(include_str!("../../../assets/roster.json")).unwrap()
}
