//! 2048: slide the tiles, and equal ones merge into their sum.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::{Direction, Facts, Game, Level, State};
use crate::msg;
use crate::text::Message;

const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubling {
    level: Level,
    dice: Pcg32,
    cells: [Option<Tile>; CELLS],
    next_id: u32,
    score: u32,
    moves: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    /// Lasts until the tile merges, and is never used again on this board.
    pub id: u32,
    pub value: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// A tile that merges slides to the merge's cell first.
    Slid {
        id: u32,
        from: usize,
        to: usize,
    },
    /// The tiles with the ids in `parts` are gone, and a new one is in their place.
    Merged {
        cell: usize,
        parts: [u32; 2],
        tile: Tile,
    },
    Spawned {
        cell: usize,
        tile: Tile,
    },
    Won,
    /// No move is left.
    Stuck,
}

fn goal_tile(level: Level) -> u32 {
    [128, 512, 1024, 2048][level as usize]
}

/// The cells of one row or column, starting at the wall that tiles slide to.
fn line(way: Direction, index: usize) -> [usize; SIDE] {
    std::array::from_fn(|depth| match way {
        Direction::Up => depth * SIDE + index,
        Direction::Down => (SIDE - 1 - depth) * SIDE + index,
        Direction::Left => index * SIDE + depth,
        Direction::Right => index * SIDE + SIDE - 1 - depth,
    })
}

impl Doubling {
    /// `(rows, columns)`.
    pub fn size(&self) -> (usize, usize) {
        (SIDE, SIDE)
    }

    /// Each tile with its cell.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, Tile)> {
        self.cells.iter().enumerate().filter_map(|(cell, tile)| Some((cell, (*tile)?)))
    }

    /// The sum of all tiles made by merging.
    pub fn score(&self) -> u32 {
        self.score
    }

    fn best_tile(&self) -> u32 {
        self.tiles().map(|(_, tile)| tile.value).max().unwrap_or(0)
    }

    fn can_slide(&self, way: Direction) -> bool {
        self.tiles().any(|(cell, tile)| {
            way.step(cell, self.size())
                .is_some_and(|next| self.cells[next].is_none_or(|other| other.value == tile.value))
        })
    }

    fn create(&mut self, cell: usize, value: u32) -> Tile {
        let tile = Tile { id: self.next_id, value };
        self.next_id += 1;
        self.cells[cell] = Some(tile);
        tile
    }

    fn spawn(&mut self) -> Option<Effect> {
        let free: Vec<_> = (0..CELLS).filter(|&cell| self.cells[cell].is_none()).collect();
        let cell = *free.choose(&mut self.dice)?;
        let value = if self.dice.random_ratio(1, 10) { 4 } else { 2 };
        Some(Effect::Spawned { cell, tile: self.create(cell, value) })
    }

    fn slide(&mut self, line: [usize; SIDE], effects: &mut Vec<Effect>) {
        let lifted = line.map(|cell| Some((cell, self.cells[cell].take()?)));
        let mut tiles = lifted.into_iter().flatten().peekable();
        for to in line {
            let Some((from, tile)) = tiles.next() else { break };
            if from != to {
                effects.push(Effect::Slid { id: tile.id, from, to });
            }
            match tiles.next_if(|(_, next)| next.value == tile.value) {
                Some((from, twin)) => {
                    let merged = self.create(to, 2 * tile.value);
                    self.score += merged.value;
                    effects.push(Effect::Slid { id: twin.id, from, to });
                    effects.push(Effect::Merged { cell: to, parts: [tile.id, twin.id], tile: merged });
                }
                None => self.cells[to] = Some(tile),
            }
        }
    }
}

impl Game for Doubling {
    const ID: &'static str = "2048";

    type Move = Direction;
    type Effect = Effect;

    fn goal(level: Level) -> Message {
        msg!("doubling-goal", tile = goal_tile(level))
    }

    fn deal(level: Level, seed: u64) -> Self {
        let dice = Pcg32::seed_from_u64(seed);
        let mut game = Self { level, dice, cells: [None; CELLS], next_id: 0, score: 0, moves: 0 };
        game.spawn();
        game.spawn();
        game
    }

    fn play(&mut self, way: Direction) -> Vec<Effect> {
        let mut effects = Vec::new();
        if self.state() != State::Playing || !self.can_slide(way) {
            return effects;
        }
        for index in 0..SIDE {
            self.slide(line(way, index), &mut effects);
        }
        self.moves += 1;
        effects.extend(self.spawn());
        match self.state() {
            State::Playing => {}
            State::Won => effects.push(Effect::Won),
            State::Wrecked => effects.push(Effect::Stuck),
        }
        effects
    }

    fn state(&self) -> State {
        if self.best_tile() >= goal_tile(self.level) {
            State::Won
        } else if Direction::ALL.into_iter().any(|way| self.can_slide(way)) {
            State::Playing
        } else {
            State::Wrecked
        }
    }

    fn progress(&self) -> (u32, u32) {
        (self.best_tile(), goal_tile(self.level))
    }

    fn facts(&self) -> Facts {
        vec![
            ("2048-score".into(), self.score.into()),
            ("2048-best-tile".into(), self.best_tile().into()),
            ("2048-moves".into(), self.moves.into()),
        ]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    fn board(values: impl IntoIterator<Item = (usize, u32)>) -> Doubling {
        let mut game = Doubling { cells: [None; CELLS], ..Doubling::deal(Level::Easy, 0) };
        for (cell, value) in values.into_iter().filter(|&(_, value)| value > 0) {
            game.create(cell, value);
        }
        game
    }

    #[test]
    fn tiles_merge_once_a_move_starting_at_the_wall() {
        let ways = [
            (Direction::Left, [4, 5, 6, 7]),
            (Direction::Right, [7, 6, 5, 4]),
            (Direction::Up, [1, 5, 9, 13]),
            (Direction::Down, [13, 9, 5, 1]),
        ];
        let cases = [
            ([2, 2, 2, 2], [4, 4, 0, 0], 8),
            ([2, 2, 2, 0], [4, 2, 0, 0], 4),
            ([2, 2, 4, 8], [4, 4, 8, 0], 4),
            ([8, 4, 0, 4], [8, 8, 0, 0], 8),
            ([0, 2, 4, 2], [2, 4, 2, 0], 0),
        ];
        for (way, cells) in ways {
            for (before, after, score) in cases {
                let mut game = board(cells.into_iter().zip(before));
                let Some(Effect::Spawned { cell, .. }) = game.play(way).pop() else { panic!("nothing spawned") };
                game.cells[cell] = None;
                assert_eq!(cells.map(|cell| game.cells[cell].map_or(0, |tile| tile.value)), after);
                assert_eq!(game.score(), score);
            }
        }
    }

    #[test]
    fn a_blocked_move_spawns_nothing() {
        let mut game = board([(0, 2), (1, 4)]);
        assert!(game.play(Direction::Left).is_empty() && game.play(Direction::Up).is_empty());
        assert_eq!(game, board([(0, 2), (1, 4)]));
    }

    #[test]
    fn the_goal_tile_wins_and_ends_the_game() {
        let mut game = board([(0, 64), (3, 64)]);
        assert_eq!(game.play(Direction::Left).last(), Some(&Effect::Won));
        assert_eq!((game.state(), game.progress()), (State::Won, (128, 128)));
        assert_eq!(game.play(Direction::Down), []);
    }

    #[test]
    fn a_full_board_is_wrecked_only_with_no_merge_left() {
        let mut game = board((0..CELLS).map(|cell| (cell, 2 << ((cell + cell / SIDE) % 2))));
        assert_eq!(game.state(), State::Wrecked);
        game.create(0, 4);
        assert_eq!(game.state(), State::Playing);
    }

    #[test]
    fn effects_alone_keep_a_view_in_step_and_a_saved_board_plays_on_alike() {
        let by_id =
            |game: &Doubling| BTreeMap::from_iter(game.tiles().map(|(cell, tile)| (tile.id, (cell, tile.value))));
        for seed in 0..20 {
            let mut dice = Pcg32::seed_from_u64(seed);
            let mut game = Doubling::deal(Level::Inferno, seed);
            let mut view = by_id(&game);
            let mut used: BTreeSet<_> = view.keys().copied().collect();
            assert_eq!(view.len(), 2);
            while game.state() == State::Playing {
                let way = *Direction::ALL.choose(&mut dice).unwrap();
                let mut restored: Doubling = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
                let effects = game.play(way);
                assert_eq!(restored.play(way), effects);
                assert_eq!(effects.last() == Some(&Effect::Stuck), game.state() == State::Wrecked);
                for effect in effects {
                    if let Effect::Slid { id, from, to } = effect {
                        assert_eq!(std::mem::replace(&mut view.get_mut(&id).unwrap().0, to), from);
                    }
                    if let Effect::Merged { cell, parts, tile } = effect {
                        assert_eq!(parts.map(|id| view.remove(&id)), [Some((cell, tile.value / 2)); 2]);
                    }
                    if let Effect::Merged { cell, tile, .. } | Effect::Spawned { cell, tile } = effect {
                        assert!(used.insert(tile.id));
                        view.insert(tile.id, (cell, tile.value));
                    }
                }
                assert_eq!(view, by_id(&game));
            }
        }
    }
}
