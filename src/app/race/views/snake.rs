//! Snake: a banded sea snake after starfish.

use bevy_egui::egui::{Pos2, vec2};

use crate::app::audio::Sound;
use crate::app::input::Press;
use crate::app::race::board::{Gesture, Grid, Pointer, Show, Tool, View};
use crate::app::race::cover::Cover;
use crate::app::race::cover::Face::{Empty, Mark, Piece};
use crate::app::race::tiles::Tile;
use crate::app::scene::{Emitter, Shape};
use crate::app::theme;
use crate::games::Direction;
use crate::games::snake::{Effect, Snake};
use crate::msg;
use crate::text::Message;

/// Beads to a cell, which make the body look like one piece.
const BEADS: usize = 4;

pub struct SnakeView {
    grid: Grid,
}

impl View for SnakeView {
    type Game = Snake;
    const EMBLEM: &'static str = "oarfish";
    const COVER: Cover = [
        [Piece("", theme::MINT), Piece("", theme::MINT), Piece("••", theme::MINT)],
        [Piece("", theme::MINT), Empty, Empty],
        [Piece("", theme::MINT), Empty, Mark("★", theme::EMBER)],
    ];

    fn new(game: &Snake) -> Self {
        Self { grid: Grid::of(game.size()) }
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn tools(&self) -> Vec<Tool> {
        Vec::new()
    }

    fn note(&self, game: &Snake) -> Option<(Message, String)> {
        game.is_waiting().then(|| (msg!("note-turn-to-start"), String::new()))
    }

    fn press(&mut self, _: &Snake, press: Press) -> Option<Direction> {
        press.control.direction().filter(|_| !press.repeated)
    }

    fn point(&mut self, _: &Snake, pointer: Pointer) -> Option<Direction> {
        if let Gesture::Swipe(way) = pointer.gesture { Some(way) } else { None }
    }

    fn react(&mut self, effect: Effect, _: f32, show: &mut Show) {
        match effect {
            Effect::Queued(_) => show.sounds.push(Sound::Tick),
            Effect::Ate(cell) => {
                show.sounds.push(Sound::Buy);
                show.emitters.extend(Emitter::merge(self.grid.centre(cell), theme::GOLD, 0.8));
            }
            Effect::Crashed { cell, .. } => show.wreck(self.grid.centre(cell)),
            Effect::FoodAppeared(cell) => show.ripple(self.grid.centre(cell), theme::EMBER),
            Effect::Stepped(_) | Effect::Won => {}
        }
    }

    fn draw(&self, game: &Snake, _: f32, tiles: &mut Vec<Tile>) {
        tiles.extend([Tile::backing(0, self.grid.area()), Tile::wall(self.grid.area())]);
        let squares =
            self.grid.cells().filter(|cell| (cell / self.grid.size.1 + cell % self.grid.size.1).is_multiple_of(2));
        tiles.extend(squares.map(|cell| {
            Tile::shape(("floor", cell), Shape::Tile, theme::RAISED.gamma_multiply(0.7), self.grid.centre(cell), 1.0)
        }));
        tiles.extend(game.food().map(|cell| {
            Tile::shape(("food", cell), Shape::Star, theme::EMBER, self.grid.centre(cell), 1.05).layer(2).lively()
        }));

        let path: Vec<Pos2> =
            game.body().iter().copied().chain([game.last_tail()]).map(|cell| self.grid.centre(cell)).collect();
        let along =
            |cells: f32| path[cells as usize].lerp(path[(cells as usize + 1).min(path.len() - 1)], cells.fract());
        let (lag, count) = (1.0 - game.step_fraction(), (game.body().len() - 1) * BEADS + 1);
        for bead in 0..count {
            let at = along(lag + bead as f32 / BEADS as f32);
            let size = if bead == 0 { 1.12 } else { 0.9 * (0.45 + (count - bead) as f32 / 14.0).min(1.0) };
            tiles.push(Tile::shape(("outline", bead), Shape::Dot, theme::INK, at, size + 0.16).layer(3));
            tiles.push(Tile::shape(("bead", bead), Shape::Dot, theme::MINT, at, size).layer(4));
            if bead > 0 && bead.is_multiple_of(BEADS) {
                tiles.push(Tile::shape(("band", bead), Shape::Dot, theme::SHALLOW, at, size * 0.42).layer(5));
            }
        }
        let (down, across) = game.heading().offset();
        let forward = vec2(across as f32, down as f32);
        for (index, side) in [-1.0, 1.0].into_iter().enumerate() {
            let at = along(lag) + forward * 0.12 + forward.rot90() * 0.25 * side;
            tiles.push(Tile::shape(("eye", index), Shape::Eye, theme::TEXT, at, 0.42).layer(6));
        }
    }
}
