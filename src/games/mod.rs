//! The minigames' rules, behind one trait. `docs/games.md` shows how to add one.

pub mod blocks;
pub mod doubling;
pub mod fifteen;
pub mod mines;
mod row;
pub mod snake;
pub mod sudoku;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::msg;
use crate::text::Message;

/// Every game. This list is all that rotation, levels, training and records know of them.
pub const CATALOGUE: &[Entry] = &[
    Entry::of::<mines::Mines>(),
    Entry::of::<sudoku::Sudoku>(),
    Entry::of::<fifteen::Fifteen>(),
    Entry::of::<doubling::Doubling>(),
    Entry::of::<blocks::Blocks>(),
    Entry::of::<snake::Snake>(),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    #[default]
    Easy,
    Medium,
    Hard,
    Inferno,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Playing,
    Won,
    /// A mine, a top-out, a crash or no move left: only a new board can go on.
    Wrecked,
}

/// A step that the player could take, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint<M> {
    pub why: Message,
    /// The cells, row by row, that the step is about and that its reason rests on.
    pub targets: Vec<usize>,
    pub evidence: Vec<usize>,
    /// The moves that take the step.
    pub moves: Vec<M>,
}

/// What a game adds to a record, as `(name, number)`. The locale key `fact-NAME` labels each.
pub type Facts = Vec<(String, u64)>;

pub trait Game: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Its name in settings, records and on the command line. The locale key `game-ID` is its title.
    const ID: &'static str;
    const LEVELS: &'static [Level] = &Level::ALL;
    /// It moves by itself, so it has to pause when the player looks away.
    const REAL_TIME: bool = false;
    const HAS_HINTS: bool = false;

    type Move: Copy + Send + Sync + 'static;
    /// Something that happened, for the view to animate.
    type Effect: Send + Sync + 'static;

    /// What winning takes, as a short imperative phrase.
    fn goal(level: Level) -> Message;

    /// One level and seed always give one board.
    fn deal(level: Level, seed: u64) -> Self;

    /// A move that does nothing, or comes after the end, has no effects and changes nothing.
    fn play(&mut self, step: Self::Move) -> Vec<Self::Effect>;

    /// Lets time pass. The result does not depend on how the time is cut up.
    fn tick(&mut self, _millis: u32) -> Vec<Self::Effect> {
        Vec::new()
    }

    fn state(&self) -> State;

    /// How far the board is, and how far it must get.
    fn progress(&self) -> (u32, u32);

    fn facts(&self) -> Facts;

    /// May be slow, so callers keep it off the main thread.
    fn hint(&self) -> Option<Hint<Self::Move>> {
        None
    }
}

/// A game as those that never touch a board know it.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub id: &'static str,
    pub levels: &'static [Level],
    pub goal: fn(Level) -> Message,
}

impl Entry {
    pub const fn of<G: Game>() -> Self {
        Self { id: G::ID, levels: G::LEVELS, goal: G::goal }
    }

    pub fn find(id: &str) -> Option<&'static Self> {
        CATALOGUE.iter().find(|entry| entry.id == id)
    }

    /// The nearest level that the game has.
    pub fn clamp(&self, wanted: Level) -> Level {
        let distance = |level: &&Level| (**level as u8).abs_diff(wanted as u8);
        self.levels.iter().min_by_key(distance).copied().unwrap_or(wanted)
    }
}

/// A game's title. One that this version does not know is shown by its key.
pub fn title(id: &str) -> Message {
    Message::named(format!("game-{id}"))
}

/// How a game is played, in a sentence or two.
pub fn rules(id: &str) -> Message {
    Message::named(format!("game-{id}-rules"))
}

pub fn fact_label(name: &str) -> Message {
    Message::named(format!("fact-{name}"))
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Inferno];

    pub fn id(self) -> &'static str {
        ["easy", "medium", "hard", "inferno"][self as usize]
    }

    pub fn label(self) -> Message {
        match self {
            Self::Easy => msg!("level-easy"),
            Self::Medium => msg!("level-medium"),
            Self::Hard => msg!("level-hard"),
            Self::Inferno => msg!("level-inferno"),
        }
    }
}

/// A way to slide or turn on a grid whose first row is at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// `(rows, columns)`.
    pub fn offset(self) -> (i32, i32) {
        [(-1, 0), (1, 0), (0, -1), (0, 1)][self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The next cell this way on a grid of `(rows, columns)` numbered row by row, if there is one.
    pub fn step(self, cell: usize, (rows, columns): (usize, usize)) -> Option<usize> {
        let (down, across) = self.offset();
        let row = (cell / columns).checked_add_signed(down as isize).filter(|&row| row < rows)?;
        let column = (cell % columns).checked_add_signed(across as isize).filter(|&column| column < columns)?;
        Some(row * columns + column)
    }
}
