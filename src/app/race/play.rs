//! The board in hand: dealing it, feeding it input and time, saving it, and telling the referee how it went.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::board::{Advice, Board, Input, Later, Pointer, Show};
use super::tiles::Tabletop;
use super::views::Listed;
use super::{Racing, screen};
use crate::app::Tab;
use crate::app::audio::Sound;
use crate::app::bridge::Bridge;
use crate::app::input::{Control, Intents};
use crate::app::pacing::Pacing;
use crate::app::scene::{Effects, Emitter};
use crate::app::ui::Focus;
use crate::app::viewport::Viewport;
use crate::games::{Facts, Level, State as BoardState};
use crate::hub::{Command, RaceOrder};
use crate::race::Record;

/// Seconds between saves of a board that moves by itself.
const SAVE_EVERY: f32 = 1.0;
/// A stalled frame must not cost a real-time game more than this.
const LONGEST_STEP: f32 = 0.1;
/// A puzzle may get only a frame a second, and its clock must keep up. A longer gap is time spent away.
const LONGEST_REST: f32 = 1.5;
const SUSPENDED_MS: u64 = 10_000;

pub struct Play {
    pub game: Listed,
    pub level: Level,
    pub board: Option<Box<dyn Board>>,
    /// The race that it is played for, while that runs.
    pub race: Option<u64>,
    /// It was dealt for a race, and the player has not chosen to keep it.
    pub raced: bool,
    /// How its race ended, until the player has seen that.
    pub verdict: Option<Record>,
    pub paused: bool,
    /// The last frame, by the wall clock, which alone runs on while the computer is suspended.
    pub driven_ms: Option<u64>,
    /// Seconds of play.
    pub elapsed: f32,
    /// Seconds since the board was won or wrecked.
    pub over_for: f32,
    /// What the mouse did on it in the last frame.
    pub pointer: Vec<Pointer>,
    pub(super) dealing: Option<Later<Box<dyn Board>>>,
    pub(super) restarts: u64,
    /// When it first differed from what is saved.
    pub(super) unsaved_since: Option<f32>,
}

#[derive(Serialize, Deserialize)]
pub struct Saved {
    raced: bool,
    game: String,
    level: Level,
    elapsed: f32,
    board: serde_json::Value,
}

impl Play {
    pub(super) fn empty(game: Listed, level: Level) -> Self {
        Self {
            game,
            level,
            board: None,
            race: None,
            raced: false,
            verdict: None,
            paused: false,
            driven_ms: None,
            elapsed: 0.0,
            over_for: 0.0,
            pointer: Vec::new(),
            dealing: None,
            restarts: 0,
            unsaved_since: None,
        }
    }

    pub fn deal(game: Listed, level: Level, seed: u64, race: Option<u64>) -> Self {
        Self {
            race,
            raced: race.is_some(),
            dealing: Some(Later::new(move || (game.deal)(level, seed))),
            ..Self::empty(game, level)
        }
    }

    /// A saved board comes back as training, since its race ended with the last Tidepool.
    pub fn restore(Saved { raced, game, level, elapsed, board }: Saved) -> Option<Self> {
        let game = Listed::find(&game)?;
        Some(Self { board: Some((game.restore)(board)?), elapsed, raced, ..Self::empty(game, level) })
    }

    pub fn save(&self) -> Option<Saved> {
        let board = self.board.as_ref().filter(|_| self.is_playing())?.save();
        Some(Saved { raced: self.raced, game: self.game.id.into(), level: self.level, elapsed: self.elapsed, board })
    }

    pub fn restart(&mut self) {
        *self = Self { restarts: self.restarts + 1, ..Self::deal(self.game, self.level, rand::random(), self.race) };
    }

    pub fn state(&self) -> Option<BoardState> {
        self.board.as_ref().map(|board| board.state())
    }

    pub fn is_playing(&self) -> bool {
        self.state() == Some(BoardState::Playing)
    }

    pub fn facts(&self) -> Facts {
        let restarts = (self.restarts > 0).then(|| ("restarts".to_owned(), self.restarts));
        self.board.iter().flat_map(|board| board.facts()).chain(restarts).collect()
    }
}

/// What the rest of the window keeps for itself during a game.
fn is_for_board(control: Control) -> bool {
    use Control::{Back, Fullscreen, Help, Hint, Mute, NextTab, Pause, PreviousTab, ScrollDown, ScrollUp};
    !matches!(control, Back | Pause | Hint | NextTab | PreviousTab | ScrollUp | ScrollDown | Help | Mute | Fullscreen)
}

pub(super) fn drive(
    mut racing: ResMut<Racing>,
    mut intents: ResMut<Intents>,
    mut tabletop: ResMut<Tabletop>,
    mut pacing: ResMut<Pacing>,
    mut effects: ResMut<Effects>,
    mut sounds: MessageWriter<Sound>,
    tab: Res<State<Tab>>,
    viewport: Res<Viewport>,
    focus: Res<Focus>,
    bridge: Res<Bridge>,
    time: Res<Time<Real>>,
) {
    tabletop.tiles.clear();
    let blocked = racing.view.race.as_ref().is_some_and(|race| race.blocked);
    let Some(play) = &mut racing.play else { return };
    let mut changed = false;
    if let Some(dealing) = &mut play.dealing {
        pacing.keep_moving();
        play.board = dealing.take();
        changed = play.board.is_some();
        play.dealing.take_if(|_| changed);
    }
    let Some(board) = &mut play.board else { return };
    let (showing, before) = (*tab.get() == Tab::Race, board.state());
    let attended = showing && !focus.covered && !intents.away;
    let now_ms = crate::clock::now_ms();
    let was_left = play.driven_ms.replace(now_ms).is_some_and(|last| now_ms > last + SUSPENDED_MS) || !attended;
    if before == BoardState::Playing && (blocked || intents.unplugged || (board.is_real_time() && was_left)) {
        play.paused = true;
    }
    let live = attended && !play.paused && play.verdict.is_none();
    let takes_input = live && before == BoardState::Playing;
    let longest = if board.is_real_time() { LONGEST_STEP } else { LONGEST_REST };
    // A finished board plays out its last effects behind the verdict.
    let seconds = if live || before != BoardState::Playing { time.delta_secs().min(longest) } else { 0.0 };
    let mut show = Show::default();
    let takes_back = board.tools().iter().any(|tool| tool.control == Control::Back);
    let is_wanted = |control| is_for_board(control) || (takes_back && control == Control::Back);
    let input = Input {
        presses: if takes_input { intents.drain(is_wanted) } else { Vec::new() },
        pointer: std::mem::take(&mut play.pointer).into_iter().filter(|_| takes_input).collect(),
        held: &|control| takes_input && intents.holds(control),
        millis: ((play.elapsed + play.over_for + seconds) * 1000.0) as u32
            - ((play.elapsed + play.over_for) * 1000.0) as u32,
    };
    changed |= board.advance(input, &mut show);
    *(if before == BoardState::Playing { &mut play.elapsed } else { &mut play.over_for }) += seconds;
    if (takes_input && board.is_real_time()) || matches!(board.advice(), Some(Advice::Searching)) || changed {
        pacing.keep_moving();
    }

    let state = board.state();
    if showing {
        tabletop.placing = screen::layout(&viewport, board.extent()).placing;
        board.draw(&mut tabletop.tiles);
        let placing = tabletop.placing;
        let placed = |it: Emitter| Emitter { from: placing.point(it.from), to: placing.point(it.to), ..it };
        effects.emit(placing.cell.clamp(36.0, 90.0), show.emitters.into_iter().map(placed));
        effects.shake(show.shake);
        if state == BoardState::Won {
            tabletop.shimmer(play.over_for, board.extent());
            if before != state {
                effects.celebrate(viewport.whole(), if play.race.is_some() { 9 } else { 4 });
            }
        }
        show.sounds.extend((state != before).then_some(if state == BoardState::Won {
            Sound::Triumph
        } else {
            Sound::Lost
        }));
        sounds.write_batch(show.sounds);
    }

    let restless = board.is_real_time() && takes_input && state == before;
    if changed {
        play.unsaved_since.get_or_insert(play.elapsed);
    }
    if play.unsaved_since.take_if(|since| !restless || play.elapsed - *since >= SAVE_EVERY).is_some() {
        if let Some(race) = play.race {
            let facts = play.facts();
            bridge.send(Command::Race(if state == BoardState::Won {
                RaceOrder::Finish { race, facts }
            } else {
                RaceOrder::Report { race, facts }
            }));
        }
        racing.save(&bridge);
    }
}
