//! The Race tab: minigames against the agent's task, and training.

mod board;
mod book;
mod cover;
mod demo;
mod lobby;
mod notices;
mod play;
mod screen;
mod tiles;
mod views;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use self::book::{Ledger, draw as draw_book};
pub use self::demo::{stage, stage_book};
pub use self::play::Play;
pub use self::views::Listed;

use super::bridge::Bridge;
use super::ui::UiSystems;
use super::{SceneSystems, Tab};
use crate::games::Level;
use crate::hub::Command;
use crate::race::View;

const SHELF: usize = 3;

#[derive(Resource, Default)]
pub struct Racing {
    pub view: Arc<View>,
    pub play: Option<Play>,
    /// Boards that were left or that a race pushed aside, the latest first.
    pub shelf: Vec<Play>,
    /// The level of the next training board.
    level: Level,
}

impl Racing {
    /// Follows the referee. Returns whether a race has just begun.
    pub fn adopt(&mut self, view: Arc<View>) -> bool {
        let (was, now) = (self.view.race.as_ref().map(|race| race.id), view.race.as_ref());
        let begun = now.filter(|race| Some(race.id) != was).and_then(|race| Some((race, Listed::find(race.game)?)));
        if let Some(play) =
            self.play.as_mut().filter(|play| play.race.is_some() && play.race != now.map(|race| race.id))
        {
            let settled = view.last.as_ref().filter(|last| last.race == play.race);
            (play.race, play.verdict) = (None, settled.map(|last| last.record.clone()));
        }
        if let Some((race, game)) = begun {
            self.shelve();
            self.play = Some(Play::deal(game, race.level, race.seed, Some(race.id)));
        }
        let begun = begun.is_some();
        self.view = view;
        begun
    }

    /// Leaves the board. One in progress can be taken up again.
    fn shelve(&mut self) {
        if let Some(mut play) = self.play.take().filter(Play::is_playing) {
            play.verdict = None;
            self.shelf.insert(0, play);
            self.keep_at_most(SHELF);
        }
    }

    /// Boards left over from races give way before any that the player chose.
    fn keep_at_most(&mut self, boards: usize) {
        while self.shelf.len() > boards {
            self.shelf.remove(self.shelf.iter().rposition(|play| play.raced).unwrap_or(boards));
        }
    }

    fn save(&self, bridge: &Bridge) {
        let boards: Vec<_> = self.play.iter().chain(&self.shelf).filter_map(Play::save).collect();
        bridge.send(Command::SaveBoard(serde_json::to_string(&boards).ok().filter(|_| !boards.is_empty())));
    }

    pub fn restore(&mut self, json: &str) {
        self.shelf = serde_json::from_str::<Vec<_>>(json).into_iter().flatten().filter_map(Play::restore).collect();
        // One of them was in hand.
        self.keep_at_most(SHELF + 1);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Racing>().init_resource::<Ledger>().add_plugins(tiles::plugin);
    app.add_systems(Update, play::drive.in_set(SceneSystems::Direct));
    let playing = |racing: Res<Racing>| racing.play.is_some();
    let screens = (lobby::draw.run_if(not(playing)), screen::draw.run_if(playing)).chain().run_if(in_state(Tab::Race));
    app.add_systems(
        EguiPrimaryContextPass,
        (
            screens.in_set(UiSystems::Screen),
            notices::offer.after(UiSystems::Screen).before(UiSystems::Dialog),
            book::confirm_clear.in_set(UiSystems::Dialog),
            notices::needs_you.in_set(UiSystems::Overlay),
        ),
    );
}
