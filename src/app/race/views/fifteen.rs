//! The 15-puzzle.

use std::sync::{Arc, OnceLock};

use bevy_egui::egui::vec2;

use crate::app::audio::Sound;
use crate::app::input::{Control, Press};
use crate::app::race::board::{Gesture, Grid, Pointer, Show, Tool, View};
use crate::app::race::cover::Cover;
use crate::app::race::cover::Face::{Empty, Piece};
use crate::app::race::tiles::Tile;
use crate::app::scene::{Emitter, Mote, Shape};
use crate::app::theme;
use crate::games::fifteen::{Effect, Fifteen, GAP, Move, SIDE};
use crate::msg;
use crate::text::Message;

pub struct FifteenView {
    hovered: Option<usize>,
    par: Arc<OnceLock<u32>>,
}

impl View for FifteenView {
    type Game = Fifteen;
    const EMBLEM: &'static str = "hermit_crab";
    const COVER: Cover = [
        [Piece("1", theme::MINT), Piece("2", theme::MINT), Piece("3", theme::MINT)],
        [Piece("5", theme::MINT), Empty, Piece("6", theme::BLUE)],
        [Piece("9", theme::BLUE), Piece("10", theme::BLUE), Piece("11", theme::BLUE)],
    ];

    fn new(game: &Fifteen) -> Self {
        let view = Self { hovered: None, par: Arc::default() };
        let (par, game) = (view.par.clone(), game.clone());
        std::thread::spawn(move || par.set(game.par()));
        view
    }

    fn grid(&self) -> Grid {
        Grid::of((SIDE, SIDE))
    }

    fn tools(&self) -> Vec<Tool> {
        vec![Tool::key(Control::Mark, msg!("tool-whole-row"))]
    }

    fn note(&self, _: &Fifteen) -> Option<(Message, String)> {
        Some((msg!("note-par"), self.par.get().map_or("…".into(), u32::to_string)))
    }

    fn press(&mut self, game: &Fifteen, press: Press) -> Option<Move> {
        self.hovered = None;
        let way = press.control.direction()?;
        if !press.marking {
            return Some(Move::Push(way));
        }
        let behind = |&cell: &usize| way.opposite().step(cell, (SIDE, SIDE));
        std::iter::successors(Some(game.gap()), behind).last().map(Move::Slide)
    }

    fn point(&mut self, _: &Fifteen, pointer: Pointer) -> Option<Move> {
        self.hovered = self.grid().cell_at(pointer.at);
        self.hovered.filter(|_| pointer.gesture == Gesture::Click).map(Move::Slide)
    }

    fn react(&mut self, effect: Effect, _: f32, show: &mut Show) {
        if let Effect::Slid { to, home, .. } = effect {
            show.sounds.push(if home { Sound::Lift } else { Sound::Place });
            if home {
                let at = self.grid().centre(to);
                show.emitters.push(Emitter::glow(at, theme::MINT.gamma_multiply(0.6), 1.3));
                show.burst(at, Mote::Spark, theme::GOLD, 7);
            }
        }
    }

    fn draw(&self, game: &Fifteen, _: f32, tiles: &mut Vec<Tile>) {
        tiles.push(Tile::backing(0, self.grid().area()));
        let run = self.hovered.map(|cell| game.run(cell)).unwrap_or_default();
        for (cell, &tile) in game.tiles().iter().enumerate().filter(|(_, tile)| **tile != GAP) {
            let (at, key, home) = (self.grid().centre(cell), usize::from(tile), game.is_home(cell));
            let colour = (if home { theme::MINT } else { theme::BLUE })
                .lerp_to_gamma(theme::TEXT, if run.contains(&cell) { 0.4 } else { 0.0 });
            tiles.push(Tile::shape(("tile", key), Shape::Block, colour, at, 0.95).lively());
            tiles.push(Tile::text(("number", key), tile, theme::INK, at - vec2(0.0, 0.03), 0.42).lively());
            if home {
                tiles.push(
                    Tile::shape(("home", key), Shape::Star, theme::GOLD, at + vec2(0.3, -0.31), 0.2).layer(4).lively(),
                );
            }
        }
    }
}
