//! A replay in the Records tab. It borrows the arena's field, pieces and side panel, and adds the controls.

mod moves;
mod open;
mod timeline;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use self::moves::draw as draw_moves;

use super::arena::{Arena, Sitting};
use super::bridge::Bridge;
use super::pacing::Lookout;
use super::ui::UiSystems;
use super::{SceneSystems, Tab};
use crate::chess::replay::Replay;
use crate::hub::{Command, MatchUpdate, ReplayOrder, ReplayUpdate, Source};
use crate::store::MatchId;
use crate::text::Lang;

#[derive(Resource, Default)]
pub struct Replays {
    pub viewer: Option<Viewer>,
    /// The path being typed, while the dialog that asks for one is open.
    pub path: Option<String>,
    opened: MatchId,
}

pub struct Viewer {
    pub source: Source,
    /// Its log is kept by the sitting, which a live match adds to.
    pub replay: Replay,
    /// From 1.
    pub round: usize,
    pub is_held: bool,
}

impl Replays {
    /// Returns whether a replay has been opened.
    pub fn receive(&mut self, update: ReplayUpdate, arena: &mut Arena, lang: Lang) -> bool {
        let (id, update) = match update {
            ReplayUpdate::Opened(source, replay) => {
                self.open(source, Arc::unwrap_or_clone(replay), arena);
                return true;
            }
            ReplayUpdate::Refreshed(id, replay) => (id, Ok(Arc::unwrap_or_clone(replay))),
            ReplayUpdate::Live(id, update) => (id, Err(update)),
        };
        let viewer = self.viewer.as_mut().filter(|viewer| viewer.source == Source::Match(id));
        let Some((viewer, sitting)) = viewer.zip(arena.replay().as_mut()) else { return false };
        match update {
            Ok(mut replay) => {
                sitting.log = std::mem::take(&mut replay.log);
                viewer.adopt(replay, sitting);
            }
            Err(MatchUpdate::Opened(table, _) | MatchUpdate::Changed(table)) => {
                viewer.adopt(Replay::of(&table, Vec::new(), viewer.replay.rules), sitting);
            }
            Err(update) => drop(sitting.receive(update, lang)),
        }
        false
    }

    fn open(&mut self, source: Source, mut replay: Replay, arena: &mut Arena) {
        // The arena tells matches apart by their ids, and no stored match has one below 1.
        self.opened -= 1;
        let mut sitting = Sitting::new(self.opened, Arc::new(replay.scene(1)), std::mem::take(&mut replay.log));
        (sitting.is_replay, sitting.lacks_stats) = (true, replay.foreign_roster.is_some());
        sitting.is_by_these_rules = replay.is_by_these_rules();
        let joins_live = replay.ending.is_none() && matches!(source, Source::Match(_));
        let first = if joins_live { replay.rounds.len() + 1 } else { 1 };
        let mut viewer = Viewer { source, replay, round: first, is_held: false };
        viewer.show(first, &mut sitting);
        (*arena.replay(), self.viewer, self.path) = (Some(sitting), Some(viewer), None);
    }

    pub fn close(&mut self, bridge: &Bridge) {
        self.viewer = None;
        bridge.send(Command::Replay(ReplayOrder::Close));
    }
}

impl Viewer {
    /// A match that did not end in a battle has one more round, of which there is only the reasoning.
    pub fn last_round(&self) -> usize {
        let ended_in_battle = self.replay.ending.is_some_and(|ending| !ending.resigned);
        (self.replay.rounds.len() + usize::from(!ended_in_battle)).max(1)
    }

    pub fn show(&mut self, round: usize, sitting: &mut Sitting) {
        self.round = round.clamp(1, self.last_round());
        let can_play = self.replay.rounds.get(self.round - 1).is_some_and(|round| self.replay.can_play_back(round));
        sitting.restage(self.replay.scene(self.round), can_play);
        self.hold(self.is_held, sitting);
    }

    pub fn hold(&mut self, is_held: bool, sitting: &mut Sitting) {
        self.is_held = is_held;
        sitting.playback.iter_mut().for_each(|playback| playback.is_held = is_held);
    }

    /// Stops at a tick of the round on show.
    pub fn seek(&mut self, tick: u32, sitting: &mut Sitting) {
        self.is_held = true;
        self.show(self.round, sitting);
        sitting.playback.iter_mut().for_each(|playback| playback.seek(tick.min(playback.round.outcome.ticks)));
    }

    /// Takes in how a live match has gone on.
    fn adopt(&mut self, replay: Replay, sitting: &mut Sitting) {
        let was_waiting = self.round > self.replay.rounds.len();
        self.replay = replay;
        if was_waiting {
            self.show(self.round, sitting);
        }
    }
}

pub fn is_showing(arena: Res<Arena>) -> bool {
    arena.shows_replay()
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Replays>();
    app.add_systems(Update, ((take_the_field, play_on).chain().before(SceneSystems::Advance), open::take_dropped));
    app.add_systems(Update, follow_another_process.run_if(is_showing));
    app.add_systems(
        EguiPrimaryContextPass,
        (
            timeline::draw.in_set(UiSystems::Screen).run_if(is_showing),
            open::ask_for_path.in_set(UiSystems::Dialog).run_if(in_state(Tab::Records)),
        ),
    );
}

fn take_the_field(mut arena: ResMut<Arena>, replays: Res<Replays>, tab: Res<State<Tab>>) {
    arena.show_replay(replays.viewer.is_some() && *tab.get() == Tab::Records);
    if replays.viewer.is_none() {
        *arena.replay() = None;
    }
}

fn follow_another_process(replays: Res<Replays>, bridge: Res<Bridge>, mut lookout: Lookout) {
    let Some(Viewer { source: Source::Match(_), replay, .. }) = &replays.viewer else { return };
    if replay.ending.is_some() || !replay.is_by_these_rules() {
        return;
    }
    if lookout.is_due() {
        bridge.send(Command::Replay(ReplayOrder::Refresh));
    }
}

fn play_on(mut arena: ResMut<Arena>, mut replays: ResMut<Replays>) {
    let Some((viewer, sitting)) = replays.viewer.as_mut().zip(arena.replay().as_mut()) else { return };
    if viewer.is_held || !sitting.playback.as_ref().is_some_and(|playback| playback.has_been_seen()) {
        return;
    }
    if viewer.round < viewer.last_round() {
        viewer.show(viewer.round + 1, sitting);
    } else {
        viewer.hold(true, sitting);
    }
}
