//! Minesweeper: urchins under a reef of covers.

use bevy_egui::egui::Color32;

use crate::app::audio::Sound;
use crate::app::input::{Control, Press};
use crate::app::race::board::{Gesture, Grid, Pointer, Show, Tool, View};
use crate::app::race::cover::Cover;
use crate::app::race::cover::Face::{Empty, Mark, Piece};
use crate::app::race::tiles::Tile;
use crate::app::scene::{Emitter, Finish, Mote, Shape};
use crate::app::theme;
use crate::games::mines::{Effect, Face, Mines, Move};
use crate::msg;
use crate::text::Message;

const LID: Color32 = Color32::from_rgb(0x3f, 0x86, 0xcf);
const NUMBERS: [Color32; 8] =
    [theme::BLUE, theme::MINT, theme::RED, theme::VIOLET, theme::GOLD, theme::EMBER, theme::TEXT, theme::QUIET];
/// Seconds between the rings of an opening.
const RIPPLE: f32 = 0.02;
const UNCOVERING: f32 = 0.28;

pub struct MinesView {
    grid: Grid,
    cursor: usize,
    pressing: bool,
    /// When each open cell's cover begins to dissolve.
    uncovered_at: Vec<f32>,
}

impl View for MinesView {
    type Game = Mines;
    const EMBLEM: &'static str = "pufferfish";
    const COVER: Cover = [
        [Piece("", theme::BLUE), Piece("", theme::BLUE), Piece("", theme::BLUE)],
        [Mark("1", theme::BLUE), Mark("2", theme::MINT), Piece("!", theme::GOLD)],
        [Empty, Mark("1", theme::BLUE), Piece("", theme::BLUE)],
    ];

    fn new(game: &Mines) -> Self {
        let grid = Grid::of(game.size());
        Self {
            grid,
            cursor: grid.size.0 / 2 * grid.size.1 + grid.size.1 / 2,
            pressing: false,
            uncovered_at: vec![-UNCOVERING; grid.cells().len()],
        }
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn tools(&self) -> Vec<Tool> {
        vec![Tool::key(Control::Confirm, msg!("tool-open")), Tool::key(Control::Mark, msg!("tool-flag"))]
    }

    fn note(&self, game: &Mines) -> Option<(Message, String)> {
        Some((msg!("note-mines-left"), game.mines_left().to_string()))
    }

    fn press(&mut self, _: &Mines, press: Press) -> Option<Move> {
        match press.control {
            Control::Confirm => return Some(Move::Open(self.cursor)),
            Control::Mark => return Some(Move::Flag(self.cursor)),
            control => self.cursor = control.direction()?.step(self.cursor, self.grid.size)?,
        }
        None
    }

    fn point(&mut self, _: &Mines, pointer: Pointer) -> Option<Move> {
        self.pressing = false;
        self.cursor = self.grid.cell_at(pointer.at)?;
        self.pressing = pointer.gesture == Gesture::Down;
        match pointer.gesture {
            Gesture::Click => Some(Move::Open(self.cursor)),
            Gesture::OtherClick => Some(Move::Flag(self.cursor)),
            _ => None,
        }
    }

    fn react(&mut self, effect: Effect, clock: f32, show: &mut Show) {
        match effect {
            Effect::Opened { cell, wave } => {
                self.uncovered_at[cell] = clock + RIPPLE * wave.min(25) as f32;
                let bubbles =
                    Emitter::rise(Mote::Bubble, self.grid.centre(cell), theme::TEXT, if wave == 0 { 5 } else { 1 });
                show.emitters.push(bubbles.after(self.uncovered_at[cell] - clock));
                show.sounds.extend((wave == 0).then_some(Sound::Lift));
            }
            Effect::Flagged(cell) => {
                show.sounds.push(Sound::Place);
                show.ripple(self.grid.centre(cell), theme::GOLD);
            }
            Effect::Unflagged(_) => show.sounds.push(Sound::Click),
            Effect::Exploded(cell) => show.wreck(self.grid.centre(cell)),
            Effect::Won => {}
        }
    }

    fn draw(&self, game: &Mines, clock: f32, tiles: &mut Vec<Tile>) {
        tiles.push(Tile::backing(0, self.grid.area()));
        let chord = game.chord_cells(self.cursor);
        for cell in self.grid.cells() {
            let (at, face) = (self.grid.centre(cell), game.face(cell));
            let floor = if face == Face::Exploded { theme::RED } else { theme::RAISED };
            tiles.push(Tile::shape(("floor", cell), Shape::Tile, floor, at, 0.94));
            let pressed = self.pressing && (cell == self.cursor || chord.contains(&cell));
            let cover = if pressed { LID.lerp_to_gamma(theme::RAISED, 0.6) } else { LID };
            let dissolve = match face {
                Face::Covered | Face::Flagged | Face::WrongFlag => 0.0,
                Face::Open(_) => ((clock - self.uncovered_at[cell]) / UNCOVERING).max(0.0),
                Face::Mine | Face::Exploded => 1.0,
            };
            if dissolve < 1.0 {
                let cover = Tile::shape(("cover", cell), Shape::Block, cover, at, 0.94).layer(4);
                tiles.push(if dissolve > 0.0 {
                    cover.finish(Finish { dissolve, ..Finish::default() })
                } else {
                    cover.lively()
                });
            }
            let mark = |name, shape, colour| Tile::shape((name, cell), shape, colour, at, 0.74).layer(5).lively();
            tiles.extend(match face {
                Face::Open(count @ 1..) => {
                    Some(Tile::text(("number", cell), count, NUMBERS[usize::from(count) - 1], at, 0.66))
                }
                Face::Flagged => Some(mark("flag", Shape::Flag, theme::GOLD)),
                Face::WrongFlag => Some(mark("wrong", Shape::Cross, theme::RED)),
                Face::Mine => Some(mark("mine", Shape::Urchin, theme::VIOLET)),
                Face::Exploded => Some(mark("mine", Shape::Urchin, theme::TEXT)),
                Face::Open(0) | Face::Covered => None,
            });
        }
        tiles.push(
            Tile::shape(("cursor", 0), Shape::Frame, theme::TEXT, self.grid.centre(self.cursor), 1.06)
                .layer(8)
                .lively(),
        );
    }
}
