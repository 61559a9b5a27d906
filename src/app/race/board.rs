//! A game and its view as one thing that the Race tab can drive, whichever game it is.

use std::thread::JoinHandle;

use bevy_egui::egui::{Color32, Pos2, Vec2, pos2};

use super::tiles::Tile;
use crate::app::audio::Sound;
use crate::app::input::{Control, Press};
use crate::app::scene::{Emitter, Mote, Shape};
use crate::app::theme;
use crate::games::{Direction, Facts, Game, Hint, State};
use crate::text::Message;

type Move<V> = <<V as View>::Game as Game>::Move;
pub type Effect<V> = <<V as View>::Game as Game>::Effect;

/// How one game looks and is played. It holds only what is not the rules' business, such as a cursor.
pub trait View: Send + Sync + 'static {
    type Game: Game;
    /// The creature that stands for the game.
    const EMBLEM: &'static str;
    const COVER: super::cover::Cover;

    fn new(game: &Self::Game) -> Self;
    /// The grid that the rules' cells lie on.
    fn grid(&self) -> Grid;
    fn tools(&self) -> Vec<Tool>;
    fn press(&mut self, game: &Self::Game, press: Press) -> Option<Move<Self>>;
    fn react(&mut self, effect: Effect<Self>, clock: f32, show: &mut Show);
    fn draw(&self, game: &Self::Game, clock: f32, tiles: &mut Vec<Tile>);

    /// The width and height of all that it draws, in cells.
    fn extent(&self) -> Vec2 {
        self.grid().extent()
    }

    fn point(&mut self, _game: &Self::Game, _pointer: Pointer) -> Option<Move<Self>> {
        None
    }

    /// Moves for controls that are no longer held.
    fn release(&mut self, _held: &dyn Fn(Control) -> bool) -> Vec<Move<Self>> {
        Vec::new()
    }

    /// A figure to show beside the game's facts.
    fn note(&self, _game: &Self::Game) -> Option<(Message, String)> {
        None
    }
}

/// A control that the hint line lists.
pub struct Tool {
    pub control: Control,
    pub label: Message,
    /// It is a button too, and whether that is lit.
    pub button: Option<bool>,
}

#[derive(Clone, Copy)]
pub struct Pointer {
    /// In cells.
    pub at: Pos2,
    pub gesture: Gesture,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    Hover,
    Down,
    Click,
    OtherClick,
    Swipe(Direction),
}

#[derive(Clone, Copy)]
pub struct Grid {
    pub origin: Pos2,
    /// Rows and columns.
    pub size: (usize, usize),
}

/// Sounds and particles, with places in cells. Other lengths are in cells too, unless those are very small or large.
#[derive(Default)]
pub struct Show {
    pub sounds: Vec<Sound>,
    pub emitters: Vec<Emitter>,
    /// How hard the board is shaken, in points.
    pub shake: f32,
}

/// Work on a thread of its own, which a long search cannot keep from anything else.
pub struct Later<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> Later<T> {
    pub fn new(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Some(std::thread::spawn(work)))
    }

    /// The result, once.
    pub fn take(&mut self) -> Option<T> {
        self.0.take_if(|thread| thread.is_finished())?.join().ok()
    }
}

impl Tool {
    /// A digit stands for all up to it.
    pub fn controls(&self) -> Vec<Control> {
        if let Control::Digit(last) = self.control {
            (1..=last).map(Control::Digit).collect()
        } else {
            vec![self.control]
        }
    }

    pub fn key(control: Control, label: Message) -> Self {
        Self { control, label, button: None }
    }
}

impl Grid {
    pub fn of(size: (usize, usize)) -> Self {
        Self { origin: Pos2::ZERO, size }
    }

    pub fn extent(self) -> Vec2 {
        Vec2::new(self.size.1 as f32, self.size.0 as f32)
    }

    pub fn area(self) -> bevy_egui::egui::Rect {
        bevy_egui::egui::Rect::from_min_size(self.origin, self.extent())
    }

    pub fn cells(self) -> std::ops::Range<usize> {
        0..self.size.0 * self.size.1
    }

    pub fn centre(self, cell: usize) -> Pos2 {
        self.origin + pos2((cell % self.size.1) as f32 + 0.5, (cell / self.size.1) as f32 + 0.5).to_vec2()
    }

    pub fn cell_at(self, at: Pos2) -> Option<usize> {
        let (inside, extent) = (at - self.origin, self.extent());
        ((0.0..extent.x).contains(&inside.x) && (0.0..extent.y).contains(&inside.y))
            .then(|| inside.y as usize * self.size.1 + inside.x as usize)
    }
}

impl Show {
    pub fn burst(&mut self, at: Pos2, mote: Mote, colour: Color32, count: u16) {
        self.emitters.push(Emitter::burst(mote, at, colour, count, 0.9));
    }

    pub fn ripple(&mut self, at: Pos2, colour: Color32) {
        self.emitters.push(Emitter { life: (0.4, 0.4), ..Emitter::wave(at, colour.gamma_multiply(0.6), 0.75) });
    }

    /// The game is lost here.
    pub fn wreck(&mut self, at: Pos2) {
        let (glow, wave) = (Emitter::glow(at, theme::RED, 3.0), Emitter::wave(at, theme::RED, 2.6));
        let bubbles = Emitter::burst(Mote::Bubble, at, theme::TEXT, 24, 1.6);
        self.emitters.extend([glow, wave, Emitter::streaks(at, theme::EMBER, 40, 2.4), bubbles]);
        self.sounds.push(Sound::Blast);
        self.shake = 8.0;
    }
}

pub trait Board: Send + Sync {
    fn state(&self) -> State;
    fn is_real_time(&self) -> bool;
    fn progress(&self) -> (u32, u32);
    fn facts(&self) -> Facts;
    fn note(&self) -> Option<(Message, String)>;
    fn extent(&self) -> Vec2;
    fn tools(&self) -> Vec<Tool>;
    fn save(&self) -> serde_json::Value;
    /// Returns whether the board changed.
    fn advance(&mut self, input: Input, show: &mut Show) -> bool;
    fn draw(&self, tiles: &mut Vec<Tile>);
    /// `None` for a game without hints.
    fn advice(&self) -> Option<Advice<'_>>;
    /// Asks for a hint, or takes the step of the one that is showing.
    fn advise(&mut self);
}

/// A frame's input.
pub struct Input<'a> {
    pub presses: Vec<Press>,
    pub pointer: Vec<Pointer>,
    pub held: &'a dyn Fn(Control) -> bool,
    pub millis: u32,
}

pub enum Advice<'a> {
    Unasked,
    Searching,
    Given(&'a Message),
}

struct Playing<V: View> {
    game: V::Game,
    view: V,
    clock: f32,
    search: Option<Later<Option<Hint<Move<V>>>>>,
    hint: Option<Hint<Move<V>>>,
    queued: Vec<Move<V>>,
}

pub fn board_of<V: View>(game: V::Game) -> Box<dyn Board> {
    Box::new(Playing { view: V::new(&game), game, clock: 0.0, search: None, hint: None, queued: Vec::new() })
}

impl<V: View> Playing<V> {
    fn absorb(&mut self, effects: Vec<Effect<V>>, show: &mut Show) -> bool {
        let changed = !effects.is_empty();
        effects.into_iter().for_each(|effect| self.view.react(effect, self.clock, show));
        if changed {
            (self.search, self.hint) = (None, None);
        }
        changed
    }

    /// A move that changes nothing is answered too.
    fn play(&mut self, step: Option<Move<V>>, show: &mut Show) -> bool {
        let Some(effects) = step.map(|step| self.game.play(step)) else { return false };
        if effects.is_empty() {
            show.sounds.push(Sound::Bump);
            show.shake = show.shake.max(2.5);
        }
        self.absorb(effects, show)
    }
}

impl<V: View> Board for Playing<V> {
    fn state(&self) -> State {
        self.game.state()
    }

    fn is_real_time(&self) -> bool {
        V::Game::REAL_TIME
    }

    fn progress(&self) -> (u32, u32) {
        self.game.progress()
    }

    fn facts(&self) -> Facts {
        self.game.facts()
    }

    fn note(&self) -> Option<(Message, String)> {
        self.view.note(&self.game)
    }

    fn extent(&self) -> Vec2 {
        self.view.extent()
    }

    fn tools(&self) -> Vec<Tool> {
        self.view.tools()
    }

    fn save(&self) -> serde_json::Value {
        serde_json::json!(self.game)
    }

    fn advance(&mut self, input: Input, show: &mut Show) -> bool {
        if let Some(hint) = self.search.as_mut().and_then(Later::take) {
            (self.search, self.hint) = (None, hint);
        }
        self.clock += input.millis as f32 / 1000.0;
        let effects = self.game.tick(input.millis);
        let mut changed = self.absorb(effects, show);
        let steers = |press: &Press| {
            press.control.direction().is_some() || matches!(press.control, Control::Confirm | Control::Mark)
        };
        let is_touched = input.presses.iter().any(|press| steers(press) && !press.repeated)
            || input.pointer.iter().any(|it| it.gesture == Gesture::Click && self.view.grid().cell_at(it.at).is_some());
        for press in input.presses {
            let step = self.view.press(&self.game, press);
            changed |= self.play(step, show);
        }
        for pointer in input.pointer {
            let step = self.view.point(&self.game, pointer);
            changed |= self.play(step, show);
        }
        for step in std::mem::take(&mut self.queued).into_iter().chain(self.view.release(input.held)) {
            let effects = self.game.play(step);
            changed |= self.absorb(effects, show);
        }
        // Such as a step of the cursor, of which the rules know nothing.
        if is_touched && show.sounds.is_empty() {
            show.sounds.push(Sound::Tick);
        }
        changed
    }

    fn draw(&self, tiles: &mut Vec<Tile>) {
        self.view.draw(&self.game, self.clock, tiles);
        let Some(hint) = &self.hint else { return };
        // A disc under the digits and a frame over them, so that the two are told apart without their colours.
        let mark = |name, cell, shape, colour| {
            Tile::shape((name, cell), shape, colour, self.view.grid().centre(cell), 0.95).lively()
        };
        let disc = theme::GOLD.gamma_multiply(0.25);
        tiles.extend(hint.evidence.iter().map(|&cell| mark("hint-evidence", cell, Shape::Dot, disc).layer(2)));
        tiles.extend(hint.targets.iter().map(|&cell| mark("hint-target", cell, Shape::Frame, theme::MINT).layer(7)));
    }

    fn advice(&self) -> Option<Advice<'_>> {
        V::Game::HAS_HINTS.then_some(match (&self.hint, &self.search) {
            (Some(hint), _) => Advice::Given(&hint.why),
            (None, Some(_)) => Advice::Searching,
            (None, None) => Advice::Unasked,
        })
    }

    fn advise(&mut self) {
        if let Some(hint) = self.hint.take() {
            self.queued = hint.moves;
        } else if self.search.is_none() {
            let game = self.game.clone();
            self.search = Some(Later::new(move || game.hint()));
        }
    }
}
