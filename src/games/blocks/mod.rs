//! Reef Stack: steer falling pieces into full rows.

mod bag;
mod falling;
mod keys;
mod piece;
#[cfg(test)]
mod tests;
mod well;

use serde::{Deserialize, Serialize};

use self::bag::Bag;
pub use self::bag::PREVIEW;
use self::falling::{Due, Falling};
pub use self::keys::Key;
use self::keys::Keys;
pub use self::piece::Kind;
use self::piece::{Piece, Turn};
pub use self::well::{COLUMNS, ROWS};
use self::well::{Well, visible_cells};
use crate::games::{Facts, Game, Level, State};
use crate::msg;
use crate::text::Message;

/// Gravity by speed step. A level starts further along, and cleared lines move it on.
const MILLIS_PER_ROW: [u32; 12] = [800, 700, 600, 510, 430, 360, 300, 250, 210, 175, 145, 120];
const LINES_PER_SPEED: u32 = 10;
const SOFT_DROP_MILLIS: u32 = 35;
const POINTS_BY_ROWS: [u32; 4] = [100, 300, 500, 800];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Acts at once, then repeats until released.
    Press(Key),
    Release(Key),
    /// For pausing, losing focus and restoring a board, when releases go unseen.
    ReleaseAll,
    RotateRight,
    RotateLeft,
    HardDrop,
    /// Swaps the piece with the held one, once for each piece locked.
    Hold,
}

/// Cells are those in view, numbered as they were before any rows cleared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Shifted,
    Rotated { kicked: bool },
    Fell { soft: bool },
    HardDropped { rows: u32 },
    Held,
    Locked { kind: Kind, cells: Vec<usize> },
    Cleared { rows: Vec<usize>, cells: Vec<(usize, Kind)>, points: u32 },
    ToppedOut,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blocks {
    level: Level,
    well: Well,
    bag: Bag,
    /// `None` once the game is over.
    falling: Option<Falling>,
    held: Option<Kind>,
    hold_spent: bool,
    keys: Keys,
    lines: u32,
    score: u32,
    pieces: u32,
}

fn lines_to_win(level: Level) -> u32 {
    [10, 20, 40, 60][level as usize]
}

impl Blocks {
    /// The locked cells, `ROWS` by `COLUMNS`.
    pub fn stack(&self) -> &[Option<Kind>] {
        self.well.visible()
    }

    /// The piece in play and those of its cells that are in view.
    pub fn falling(&self) -> Option<(Kind, Vec<usize>)> {
        self.piece().map(|piece| (piece.kind, visible_cells(piece)))
    }

    /// Where a hard drop would put the piece.
    pub fn ghost(&self) -> Vec<usize> {
        self.piece().map(|piece| visible_cells(self.well.landing(piece))).unwrap_or_default()
    }

    /// How near a landed piece is to locking, from 0 to 1.
    pub fn lock_progress(&self) -> f32 {
        self.falling.map_or(0.0, |falling| falling.lock_progress())
    }

    pub fn held(&self) -> Option<Kind> {
        self.held
    }

    pub fn can_hold(&self) -> bool {
        self.falling.is_some() && !self.hold_spent
    }

    /// The next `PREVIEW` pieces, soonest first.
    pub fn preview(&self) -> impl Iterator<Item = Kind> {
        self.bag.preview()
    }

    pub fn lines(&self) -> u32 {
        self.lines
    }

    pub fn score(&self) -> u32 {
        self.score
    }

    /// From 1. It sets the gravity and multiplies the points for rows.
    pub fn speed(&self) -> u32 {
        (1 + 2 * self.level as u32 + self.lines / LINES_PER_SPEED).min(MILLIS_PER_ROW.len() as u32)
    }

    fn piece(&self) -> Option<Piece> {
        self.falling.map(|falling| falling.piece())
    }

    fn bring_in(&mut self, kind: Kind) -> Option<Effect> {
        self.falling = self.well.entry(kind).map(Falling::new);
        self.falling.is_none().then_some(Effect::ToppedOut)
    }

    fn nudge(&mut self, key: Key) -> Option<Effect> {
        let across = match key {
            Key::Left => -1,
            Key::Right => 1,
            Key::Down => return self.descend(),
        };
        let falling = self.falling.as_mut()?;
        let shifted = Some(falling.piece().moved((0, across))).filter(|&piece| self.well.fits(piece))?;
        falling.steer(shifted);
        Some(Effect::Shifted)
    }

    fn descend(&mut self) -> Option<Effect> {
        self.falling.as_mut().filter(|falling| self.well.fits(falling.piece().moved((1, 0))))?.descend();
        let soft = self.keys.is_down(Key::Down);
        self.score += u32::from(soft);
        Some(Effect::Fell { soft })
    }

    fn rotate(&mut self, turn: Turn) -> Option<Effect> {
        let falling = self.falling.as_mut().filter(|falling| falling.piece().kind != Kind::O)?;
        let (tries, turned) =
            falling.piece().turned(turn).into_iter().enumerate().find(|&(_, to)| self.well.fits(to))?;
        falling.steer(turned);
        Some(Effect::Rotated { kicked: tries > 0 })
    }

    fn hold(&mut self, kind: Kind) -> Vec<Effect> {
        self.hold_spent = true;
        let next = self.held.replace(kind).unwrap_or_else(|| self.bag.draw());
        [Effect::Held].into_iter().chain(self.bring_in(next)).collect()
    }

    fn hard_drop(&mut self, piece: Piece) -> Vec<Effect> {
        let landed = self.well.landing(piece);
        let rows = landed.row.abs_diff(piece.row);
        self.score += 2 * rows;
        [Effect::HardDropped { rows }].into_iter().chain(self.lock(landed)).collect()
    }

    fn lock(&mut self, piece: Piece) -> Vec<Effect> {
        self.well.fill(piece.cells(), piece.kind);
        self.falling = None;
        self.hold_spent = false;
        self.pieces += 1;
        let cells = visible_cells(piece);
        if cells.is_empty() {
            return vec![Effect::ToppedOut];
        }
        let mut effects = vec![Effect::Locked { kind: piece.kind, cells }];
        effects.extend(self.clear_rows());
        if self.state() != State::Won {
            let next = self.bag.draw();
            effects.extend(self.bring_in(next));
        }
        effects
    }

    fn clear_rows(&mut self) -> Option<Effect> {
        let cleared = self.well.clear_full_rows();
        let points = POINTS_BY_ROWS.iter().take(cleared.len()).next_back()? * self.speed();
        self.score += points;
        self.lines += cleared.len() as u32;
        let cells =
            cleared.iter().flat_map(|&(row, kinds)| (row * COLUMNS..).zip(kinds.into_iter().flatten())).collect();
        Some(Effect::Cleared { rows: cleared.iter().map(|&(row, _)| row).collect(), cells, points })
    }

    fn pass_millisecond(&mut self, effects: &mut Vec<Effect>) {
        if let Some(key) = self.keys.advance() {
            effects.extend(self.nudge(key));
        }
        let gravity = MILLIS_PER_ROW[self.speed() as usize - 1];
        let millis_per_row = if self.keys.is_down(Key::Down) { SOFT_DROP_MILLIS } else { gravity };
        let Some(falling) = &mut self.falling else { return };
        let piece = falling.piece();
        match falling.advance(!self.well.fits(piece.moved((1, 0))), millis_per_row) {
            Some(Due::Fall) => effects.extend(self.descend()),
            Some(Due::Lock) => effects.extend(self.lock(piece)),
            None => {}
        }
    }
}

impl Game for Blocks {
    const ID: &'static str = "blocks";
    const REAL_TIME: bool = true;

    type Move = Move;
    type Effect = Effect;

    fn goal(level: Level) -> Message {
        msg!("blocks-goal", lines = lines_to_win(level))
    }

    fn deal(level: Level, seed: u64) -> Self {
        let (well, mut bag) = (Well::default(), Bag::new(seed));
        let falling = well.entry(bag.draw()).map(Falling::new);
        Self {
            level,
            well,
            bag,
            falling,
            held: None,
            hold_spent: false,
            keys: Keys::default(),
            lines: 0,
            score: 0,
            pieces: 0,
        }
    }

    fn play(&mut self, step: Move) -> Vec<Effect> {
        let Some(piece) = self.piece() else { return Vec::new() };
        match step {
            Move::Press(key) if self.keys.press(key) => return Vec::from_iter(self.nudge(key)),
            Move::RotateRight => return Vec::from_iter(self.rotate(Turn::Clockwise)),
            Move::RotateLeft => return Vec::from_iter(self.rotate(Turn::Anticlockwise)),
            Move::HardDrop => return self.hard_drop(piece),
            Move::Hold if self.can_hold() => return self.hold(piece.kind),
            Move::Release(key) => self.keys.release(key),
            Move::ReleaseAll => self.keys.release_all(),
            Move::Press(_) | Move::Hold => {}
        }
        Vec::new()
    }

    fn tick(&mut self, millis: u32) -> Vec<Effect> {
        let mut effects = Vec::new();
        for _ in 0..millis {
            if self.falling.is_none() {
                break;
            }
            self.pass_millisecond(&mut effects);
        }
        effects
    }

    fn state(&self) -> State {
        match self.falling {
            Some(_) => State::Playing,
            None if self.lines >= lines_to_win(self.level) => State::Won,
            None => State::Wrecked,
        }
    }

    fn progress(&self) -> (u32, u32) {
        let goal = lines_to_win(self.level);
        (self.lines.min(goal), goal)
    }

    fn facts(&self) -> Facts {
        let facts = [("blocks-lines", self.lines), ("blocks-score", self.score), ("blocks-pieces", self.pieces)];
        facts.map(|(name, number)| (name.to_owned(), number.into())).into()
    }
}
