//! One view for each game of the catalogue.

mod blocks;
mod doubling;
mod fifteen;
mod mines;
mod snake;
mod sudoku;

use super::board::{Board, View, board_of};
use super::cover::Cover;
use crate::games::{Game, Level};

const VIEWS: [Listed; 6] = [
    Listed::of::<mines::MinesView>(),
    Listed::of::<sudoku::SudokuView>(),
    Listed::of::<fifteen::FifteenView>(),
    Listed::of::<doubling::DoublingView>(),
    Listed::of::<blocks::BlocksView>(),
    Listed::of::<snake::SnakeView>(),
];

#[derive(Clone, Copy)]
pub struct Listed {
    pub id: &'static str,
    pub emblem: &'static str,
    pub cover: &'static Cover,
    pub deal: fn(Level, u64) -> Box<dyn Board>,
    pub restore: fn(serde_json::Value) -> Option<Box<dyn Board>>,
}

impl Listed {
    const fn of<V: View>() -> Self {
        Self {
            id: V::Game::ID,
            emblem: V::EMBLEM,
            cover: &V::COVER,
            deal: |level, seed| board_of::<V>(V::Game::deal(level, seed)),
            restore: |saved| serde_json::from_value(saved).ok().map(board_of::<V>),
        }
    }

    pub fn find(id: &str) -> Option<Self> {
        VIEWS.into_iter().find(|listed| listed.id == id)
    }
}

/// The creature for a game, also for one in a record that this version does not know.
pub fn emblem_of(id: &str) -> &'static str {
    Listed::find(id).map_or("blue_whale", |listed| listed.emblem)
}
