//! Sudoku, with a pad of digits for the mouse and the gamepad.

use bevy_egui::egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::app::audio::Sound;
use crate::app::input::{Control, Press};
use crate::app::race::board::{Gesture, Grid, Pointer, Show, Tool, View};
use crate::app::race::cover::Cover;
use crate::app::race::cover::Face::{Empty, Mark};
use crate::app::race::tiles::Tile;
use crate::app::scene::{Emitter, Mote, Shape};
use crate::app::theme;
use crate::games::sudoku::{Effect, Move, Sudoku};
use crate::msg;

const GRID: Grid = Grid { origin: Pos2::ZERO, size: (9, 9) };
const PAD: Grid = Grid { origin: pos2(9.7, 3.0), size: (3, 3) };

pub struct SudokuView {
    cursor: usize,
    /// The pad's key under the cursor, while a digit is being chosen.
    choosing: Option<usize>,
    hovered_key: Option<usize>,
    pencil: bool,
}

impl SudokuView {
    fn enter(&self, digit: u8, pencil: bool) -> Move {
        if pencil { Move::Mark(self.cursor, digit) } else { Move::Set(self.cursor, digit) }
    }
}

impl View for SudokuView {
    type Game = Sudoku;
    const EMBLEM: &'static str = "nautilus";
    const COVER: Cover = [
        [Mark("5", theme::TEXT), Mark("3", theme::TEXT), Empty],
        [Mark("6", theme::TEXT), Mark("7", theme::MINT), Empty],
        [Empty, Mark("9", theme::TEXT), Mark("8", theme::TEXT)],
    ];

    fn new(game: &Sudoku) -> Self {
        let cursor = GRID.cells().find(|&cell| game.digit(cell).is_none()).unwrap_or(0);
        Self { cursor, choosing: None, hovered_key: None, pencil: false }
    }

    fn extent(&self) -> Vec2 {
        vec2(PAD.area().right(), 9.0)
    }

    fn grid(&self) -> Grid {
        GRID
    }

    fn tools(&self) -> Vec<Tool> {
        let mut tools = vec![
            Tool::key(Control::Digit(9), msg!("tool-write")),
            Tool::key(Control::Confirm, msg!("tool-digit")),
            Tool { control: Control::Mark, label: msg!("tool-pencil"), button: Some(self.pencil) },
            Tool { control: Control::Erase, label: msg!("tool-erase"), button: Some(false) },
            Tool { control: Control::Undo, label: msg!("tool-undo"), button: Some(false) },
        ];
        tools.extend(self.choosing.map(|_| Tool::key(Control::Back, msg!("cancel"))));
        tools
    }

    fn press(&mut self, game: &Sudoku, press: Press) -> Option<Move> {
        match (press.control, self.choosing) {
            (Control::Digit(digit), _) => return Some(self.enter(digit, self.pencil != press.shift)),
            (Control::Erase | Control::Back, Some(_)) => self.choosing = None,
            (Control::Erase, None) => return Some(Move::Erase(self.cursor)),
            (Control::Undo, _) => return Some(Move::Undo),
            (Control::Mark, _) => self.pencil = !self.pencil,
            (Control::Confirm, None) => self.choosing = (!game.is_given(self.cursor)).then_some(4),
            (Control::Confirm, Some(key)) => {
                self.choosing = None;
                return Some(self.enter(key as u8 + 1, self.pencil));
            }
            // Off the pad's edge is back to the grid.
            (control, Some(key)) => self.choosing = control.direction()?.step(key, PAD.size),
            (control, None) => self.cursor = control.direction()?.step(self.cursor, GRID.size)?,
        }
        None
    }

    fn point(&mut self, _: &Sudoku, pointer: Pointer) -> Option<Move> {
        (self.choosing, self.hovered_key) = (None, PAD.cell_at(pointer.at));
        match (pointer.gesture, self.hovered_key) {
            (Gesture::Click, Some(key)) => return Some(self.enter(key as u8 + 1, self.pencil)),
            (Gesture::OtherClick, Some(key)) => return Some(self.enter(key as u8 + 1, true)),
            (Gesture::Down | Gesture::Click, None) => self.cursor = GRID.cell_at(pointer.at)?,
            _ => {}
        }
        None
    }

    fn react(&mut self, effect: Effect, _: f32, show: &mut Show) {
        let sound = match effect {
            Effect::Placed { cell, correct: true, .. } => {
                show.ripple(GRID.centre(cell), theme::MINT);
                show.burst(GRID.centre(cell), Mote::Bubble, theme::MINT, 4);
                Sound::Place
            }
            Effect::Placed { cell, .. } => {
                show.ripple(GRID.centre(cell), theme::RED);
                show.shake = 4.0;
                Sound::Refused
            }
            Effect::Undone { cell } => {
                self.cursor = cell;
                Sound::Click
            }
            Effect::Erased { .. } | Effect::Marked { .. } => Sound::Click,
            Effect::Completed { cells } => {
                for at in cells.into_iter().map(|cell| GRID.centre(cell)) {
                    let light = [
                        Emitter::glow(at, theme::GOLD.gamma_multiply(0.7), 1.1),
                        Emitter::burst(Mote::Spark, at, theme::GOLD, 4, 0.6),
                    ];
                    show.emitters.extend(light.map(|part| part.after(0.04 * at.distance(GRID.centre(self.cursor)))));
                }
                Sound::Blessing
            }
        };
        show.sounds.push(sound);
    }

    fn draw(&self, game: &Sudoku, _: f32, tiles: &mut Vec<Tile>) {
        tiles.extend([Tile::backing(0, GRID.area()), Tile::backing(1, Rect::from_min_size(PAD.origin, PAD.extent()))]);
        let chosen = game.digit(self.cursor);
        for cell in GRID.cells() {
            // Each box is drawn a little tighter, which opens gutters between them.
            let in_box = vec2((cell % 3) as f32 - 1.0, (cell / 9 % 3) as f32 - 1.0);
            let (at, digit) = (GRID.centre(cell) - in_box * 0.06, game.digit(cell));
            let light = if digit.is_some() && digit == chosen {
                0.42
            } else if Sudoku::are_peers(cell, self.cursor) {
                0.2
            } else {
                0.08
            };
            tiles.push(Tile::shape(
                ("floor", cell),
                Shape::Tile,
                theme::RAISED.lerp_to_gamma(theme::BLUE, light),
                at,
                0.92,
            ));
            if cell == self.cursor {
                let colour = if self.pencil { theme::GOLD } else { theme::TEXT };
                tiles.push(Tile::shape(("cursor", 0), Shape::Frame, colour, at, 0.96).layer(8).lively());
            }
            let Some(digit) = digit else {
                tiles.extend(game.marks(cell).map(|mark| {
                    let place = vec2(f32::from((mark - 1) % 3) - 1.0, f32::from((mark - 1) / 3) - 1.0) * 0.27;
                    Tile::text(("mark", cell * 10 + usize::from(mark)), mark, theme::GOLD, at + place, 0.25)
                }));
                continue;
            };
            if game.is_given(cell) {
                tiles.push(Tile::shape(("given", cell), Shape::Ring, theme::QUIET, at, 0.9).layer(2).aid());
            }
            let colour = if game.is_given(cell) {
                theme::TEXT
            } else if game.is_mistake(cell) {
                theme::RED
            } else {
                theme::MINT
            };
            tiles.push(Tile::text(("digit", cell * 10 + usize::from(digit)), digit, colour, at, 0.58).lively());
            if game.is_mistake(cell) {
                tiles.push(
                    Tile::shape(("wrong", cell), Shape::Cross, theme::RED, at + vec2(0.3, -0.3), 0.26)
                        .layer(4)
                        .lively(),
                );
            }
        }
        for (key, digit) in PAD.cells().zip(1..) {
            let (at, used_up) = (PAD.centre(key), game.remaining(digit) == 0);
            let light = if self.hovered_key == Some(key) {
                0.75
            } else if used_up {
                0.1
            } else {
                0.5
            };
            tiles.push(Tile::shape(
                ("key", key),
                Shape::Block,
                theme::RAISED.lerp_to_gamma(theme::BLUE, light),
                at,
                0.92,
            ));
            let (colour, size) = if self.pencil { (theme::GOLD, 0.38) } else { (theme::TEXT, 0.55) };
            tiles.push(Tile::text(("key-digit", key), digit, if used_up { theme::QUIET } else { colour }, at, size));
        }
        tiles.extend(self.choosing.map(|key| {
            Tile::shape(("choosing", 0), Shape::Frame, theme::TEXT, PAD.centre(key), 1.02).layer(8).lively()
        }));
    }
}
