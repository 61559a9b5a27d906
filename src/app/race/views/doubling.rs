//! 2048. The rules move at once and the tiles catch up, so no input ever waits for an animation.

use bevy_egui::egui::{Color32, vec2};

use crate::app::audio::Sound;
use crate::app::input::Press;
use crate::app::race::board::{Gesture, Grid, Pointer, Show, Tool, View};
use crate::app::race::cover::Cover;
use crate::app::race::cover::Face::{Empty, Piece};
use crate::app::race::tiles::Tile;
use crate::app::scene::{Emitter, Finish, Mote, Shape};
use crate::app::theme;
use crate::games::Direction;
use crate::games::doubling::{Doubling, Effect};

/// Seconds for which the halves of a merge go on sliding under the new tile.
const MERGING: f32 = 0.12;
/// Seconds for which the new tile glows.
const GLOWING: f32 = 0.5;

pub struct DoublingView {
    grid: Grid,
    /// The id, value, last cell and time of each tile that has just merged away.
    merged: Vec<(u32, u32, usize, f32)>,
}

fn colour_of(value: u32) -> Color32 {
    let deepening = [theme::TEXT, theme::BLUE, theme::MINT, theme::GOLD, theme::RED, theme::VIOLET, theme::GOLD];
    let step = (value.ilog2() as usize - 1).min(10);
    deepening[step / 2].lerp_to_gamma(deepening[step / 2 + 1], 0.5 * (step % 2) as f32)
}

impl View for DoublingView {
    type Game = Doubling;
    const EMBLEM: &'static str = "moon_jelly";
    const COVER: Cover = [
        [Empty, Piece("2", theme::TEXT), Piece("8", theme::BLUE)],
        [Empty, Piece("4", theme::BLUE), Piece("32", theme::MINT)],
        [Piece("2", theme::TEXT), Piece("16", theme::MINT), Piece("64", theme::GOLD)],
    ];

    fn new(game: &Doubling) -> Self {
        Self { grid: Grid::of(game.size()), merged: Vec::new() }
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn tools(&self) -> Vec<Tool> {
        Vec::new()
    }

    fn press(&mut self, _: &Doubling, press: Press) -> Option<Direction> {
        press.control.direction().filter(|_| !press.repeated)
    }

    fn point(&mut self, _: &Doubling, pointer: Pointer) -> Option<Direction> {
        if let Gesture::Swipe(way) = pointer.gesture { Some(way) } else { None }
    }

    fn react(&mut self, effect: Effect, clock: f32, show: &mut Show) {
        self.merged.retain(|&(.., at)| clock < at + GLOWING);
        match effect {
            Effect::Merged { cell, parts, tile } => {
                self.merged.extend(parts.map(|id| (id, tile.value / 2, cell, clock)));
                show.sounds.push(if tile.value >= 64 { Sound::Merge } else { Sound::Buy });
                let (at, colour, rank) = (self.grid.centre(cell), colour_of(tile.value), tile.value.ilog2());
                if tile.value >= 32 {
                    show.emitters.extend(Emitter::merge(at, colour, rank as f32 / 4.0));
                } else {
                    show.burst(at, Mote::Spark, colour, 2 * rank as u16);
                }
            }
            Effect::Spawned { .. } => show.sounds.push(Sound::Place),
            Effect::Slid { .. } | Effect::Won | Effect::Stuck => {}
        }
    }

    fn draw(&self, game: &Doubling, clock: f32, tiles: &mut Vec<Tile>) {
        tiles.push(Tile::backing(0, self.grid.area()));
        tiles.extend(
            self.grid
                .cells()
                .map(|cell| Tile::shape(("floor", cell), Shape::Tile, theme::RAISED, self.grid.centre(cell), 0.95)),
        );
        let merging = self
            .merged
            .iter()
            .filter(|&&(.., at)| clock < at + MERGING)
            .map(|&(id, value, cell, _)| (id, value, cell, 2));
        for (id, value, cell, layer) in merging.chain(game.tiles().map(|(cell, tile)| (tile.id, tile.value, cell, 4))) {
            let (at, size) = (self.grid.centre(cell), [0.46, 0.44, 0.36, 0.28][value.ilog10().min(3) as usize]);
            let made = self.merged.iter().rfind(|&&(_, half, there, _)| there == cell && 2 * half == value);
            let glow = made.map_or(0.0, |&(.., at)| (1.0 - (clock - at) / GLOWING).max(0.0));
            let finish = Finish { flash: (3.0 * glow - 2.2).max(0.0), glow, dissolve: 0.0 };
            tiles.push(
                Tile::shape(("tile", id as usize), Shape::Block, colour_of(value), at, 0.95)
                    .layer(layer)
                    .finish(finish)
                    .lively(),
            );
            tiles.push(
                Tile::text(("value", id as usize), value, theme::INK, at - vec2(0.0, 0.03), size).layer(layer).lively(),
            );
        }
    }
}
