//! Reef Stack: falling coral, with the held piece to the left of the well and the next ones to the right.

use bevy_egui::egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};

use crate::app::audio::Sound;
use crate::app::input::{Control, Press};
use crate::app::race::board::{Grid, Show, Tool, View};
use crate::app::race::cover::Cover;
use crate::app::race::cover::Face::{Empty, Piece};
use crate::app::race::tiles::Tile;
use crate::app::scene::{Emitter, Finish, Mote, Shape, UP};
use crate::app::theme;
use crate::games::blocks::{Blocks, COLUMNS, Effect, Key, Kind, Move, PREVIEW, ROWS};
use crate::msg;

const WELL: Grid = Grid { origin: pos2(4.6, 0.0), size: (ROWS, COLUMNS) };
const TRAY: Vec2 = vec2(3.6, 2.6);
const KEYS: [(Control, Key); 3] =
    [(Control::Left, Key::Left), (Control::Right, Key::Right), (Control::Down, Key::Down)];

/// Seconds for a cleared row to dissolve, and for a locked piece's flash to die down.
const CLEARING: f32 = 0.45;
const LOCKING: f32 = 0.2;

#[derive(Default)]
pub struct BlocksView {
    /// The cells that were last cleared and last locked, and when.
    cleared: (Vec<(usize, Kind)>, f32),
    locked: (Vec<usize>, f32),
    /// The rows that the piece about to lock was dropped.
    dropped: u32,
}

fn colour_of(kind: Kind) -> Color32 {
    [theme::RED, theme::VIOLET, theme::MINT, theme::BLUE, theme::GOLD, theme::EMBER, theme::LIME][kind as usize]
}

fn symbol(key: (&'static str, usize), kind: Kind, centre: Pos2, size: f32) -> Tile {
    use Shape::{Chevron, Cross, Dot, Frame, Plus, Spark, Star};
    let shape = [Dot, Plus, Chevron, Frame, Star, Cross, Spark][kind as usize];
    Tile::shape(key, shape, theme::INK, centre, 0.6 * size).layer(4).aid()
}

/// A small piece, centred on a point.
fn sample(tiles: &mut Vec<Tile>, index: usize, kind: Kind, centre: Pos2, colour: Color32) {
    let cells = kind.shape().map(|(row, column)| pos2(column as f32, row as f32));
    let middle = Rect::from_points(&cells).center();
    for (part, cell) in (index * 4..).zip(cells) {
        let at = centre + (cell - middle) * 0.75;
        tiles.push(Tile::shape(("sample", part), Shape::Coral, colour, at, 0.75));
        tiles.push(symbol(("sample-symbol", part), kind, at, 0.75));
    }
}

impl View for BlocksView {
    type Game = Blocks;
    const EMBLEM: &'static str = "clownfish";
    const COVER: Cover = [
        [Empty, Piece("", theme::VIOLET), Empty],
        [Piece("", theme::VIOLET), Piece("", theme::VIOLET), Piece("", theme::VIOLET)],
        [Piece("", theme::EMBER), Empty, Piece("", theme::MINT)],
    ];

    fn new(_: &Blocks) -> Self {
        Self::default()
    }

    fn extent(&self) -> Vec2 {
        WELL.extent() + vec2(2.0 * WELL.origin.x, 0.0)
    }

    fn grid(&self) -> Grid {
        WELL
    }

    fn tools(&self) -> Vec<Tool> {
        vec![
            Tool::key(Control::TurnRight, msg!("tool-turn")),
            Tool::key(Control::TurnLeft, msg!("tool-turn-back")),
            Tool::key(Control::Drop, msg!("tool-drop")),
            Tool::key(Control::Hold, msg!("tool-hold")),
        ]
    }

    fn press(&mut self, _: &Blocks, press: Press) -> Option<Move> {
        match press.control {
            // The rules repeat held keys themselves.
            _ if press.repeated => None,
            Control::TurnRight => Some(Move::RotateRight),
            Control::TurnLeft => Some(Move::RotateLeft),
            Control::Drop => Some(Move::HardDrop),
            Control::Hold => Some(Move::Hold),
            control => KEYS.iter().find(|(known, _)| *known == control).map(|&(_, key)| Move::Press(key)),
        }
    }

    fn release(&mut self, held: &dyn Fn(Control) -> bool) -> Vec<Move> {
        KEYS.iter().filter(|(control, _)| !held(*control)).map(|&(_, key)| Move::Release(key)).collect()
    }

    fn react(&mut self, effect: Effect, clock: f32, show: &mut Show) {
        let sound = match effect {
            Effect::Shifted => Sound::Tick,
            Effect::Rotated { .. } => Sound::Click,
            Effect::Held => Sound::Lift,
            Effect::HardDropped { rows } => {
                (self.dropped, show.shake) = (rows, 2.5);
                Sound::Hit
            }
            Effect::Locked { kind, cells } => {
                let fall = vec2(0.0, std::mem::take(&mut self.dropped).min(6) as f32);
                for at in cells.iter().map(|&cell| WELL.centre(cell)) {
                    let wake = Emitter::streaks(at - fall, colour_of(kind), fall.y as u16, 0.5);
                    show.emitters.push(Emitter {
                        to: at,
                        area: vec2(0.3, 0.3),
                        heading: UP,
                        fan: 0.0,
                        stretch: 0.2,
                        ..wake
                    });
                    show.burst(at, Mote::Bubble, theme::TEXT, 1);
                }
                self.locked = (cells, clock);
                Sound::Place
            }
            Effect::Cleared { rows, cells, .. } => {
                for &row in &rows {
                    let (left, right) = (WELL.centre(row * COLUMNS), WELL.centre((row + 1) * COLUMNS - 1));
                    let sparks = Emitter::burst(Mote::Spark, left, theme::GOLD, 30, 0.5 + 0.4 * rows.len() as f32);
                    show.emitters.extend([
                        Emitter::ray(left, right, theme::MINT.gamma_multiply(0.35), 0.5),
                        Emitter { to: right, is_motley: true, ..sparks },
                        Emitter { to: right, ..Emitter::rise(Mote::Bubble, left, theme::TEXT, 20) },
                    ]);
                }
                (self.cleared, self.locked.0, show.shake) = ((cells, clock), Vec::new(), 1.5 * rows.len() as f32);
                if rows.len() == 4 { Sound::Merge } else { Sound::Blessing }
            }
            Effect::ToppedOut => return show.wreck(WELL.area().center_top()),
            Effect::Fell { .. } => return,
        };
        show.sounds.push(sound);
    }

    fn draw(&self, game: &Blocks, clock: f32, tiles: &mut Vec<Tile>) {
        let hold = Rect::from_min_size(Pos2::ZERO, TRAY);
        let next = Rect::from_min_size(pos2(self.extent().x - TRAY.x, 0.0), vec2(TRAY.x, TRAY.y * PREVIEW as f32));
        tiles.extend([Tile::backing(0, WELL.area()), Tile::backing(1, hold), Tile::backing(2, next)]);
        for (cell, &kind) in game.stack().iter().enumerate() {
            let (shape, colour, size) = kind.map_or((Shape::Tile, theme::RAISED.gamma_multiply(0.6), 0.92), |kind| {
                (Shape::Coral, colour_of(kind), 1.0)
            });
            let flash =
                if self.locked.0.contains(&cell) { (0.8 - (clock - self.locked.1) / LOCKING).max(0.0) } else { 0.0 };
            let finish = Finish { flash, ..Finish::default() };
            tiles.push(Tile::shape(("well", cell), shape, colour, WELL.centre(cell), size).finish(finish));
            tiles.extend(kind.map(|kind| symbol(("well-symbol", cell), kind, WELL.centre(cell), 1.0)));
        }
        let dissolve = (clock - self.cleared.1) / CLEARING;
        for &(cell, kind) in self.cleared.0.iter().filter(|_| dissolve < 1.0) {
            let coral = Tile::shape(("cleared", cell), Shape::Coral, colour_of(kind), WELL.centre(cell), 1.0);
            tiles.push(coral.layer(5).finish(Finish { flash: 1.0 - 2.5 * dissolve, glow: 0.5, dissolve }));
        }
        if let Some((kind, cells)) = game.falling() {
            let settling = colour_of(kind).lerp_to_gamma(Color32::WHITE, 0.6 * game.lock_progress());
            let ghost = colour_of(kind).gamma_multiply(0.45);
            tiles.extend(game.ghost().into_iter().enumerate().map(|(part, cell)| {
                Tile::shape(("ghost", part), Shape::Frame, ghost, WELL.centre(cell), 0.94).layer(2)
            }));
            for (part, at) in cells.into_iter().map(|cell| WELL.centre(cell)).enumerate() {
                tiles.push(Tile::shape(("falling", part), Shape::Coral, settling, at, 1.0).layer(3));
                tiles.push(symbol(("falling-symbol", part), kind, at, 1.0));
            }
        }
        if let Some(kind) = game.held() {
            sample(tiles, PREVIEW, kind, hold.center(), if game.can_hold() { colour_of(kind) } else { theme::RIM });
        }
        for (index, kind) in game.preview().enumerate() {
            sample(tiles, index, kind, next.center_top() + vec2(0.0, TRAY.y * (index as f32 + 0.5)), colour_of(kind));
        }
    }
}
