//! The Arena tab: setting up a match, playing it and watching it.

mod cards;
mod coach;
mod cues;
mod field;
pub mod gallery;
mod hand;
mod header;
pub mod inspect;
mod layout;
mod log;
mod odds;
mod oracle;
mod pieces;
mod playback;
mod rounds;
mod setup;
mod shop;
mod sitting;
mod spectator;
mod spells;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use self::cards::{banner, headline};
pub use self::layout::Layout;
pub use self::log::card as log_card;
pub use self::oracle::Oracle;
pub use self::pieces::Place;
pub use self::playback::Playback;
pub use self::setup::{availability, emblem, model_picker};
pub use self::sitting::{Dialog, Sitting};
pub use self::spectator::SPEEDS;

use super::bridge::Bridge;
use super::ui::UiSystems;
use super::{SceneSystems, Tab};
use crate::chess::table::{Seat, Table};
use crate::chess::{PerSide, Roster};
use crate::hub::{Command, MatchUpdate};
use crate::store::MatchId;
use crate::text::{self, Lang};

#[derive(Resource)]
pub struct Arena {
    /// What has the field: the open match, which goes on whichever tab or screen is showing, or else a replay.
    pub sitting: Option<Sitting>,
    /// The set-up screen is showing in its place.
    pub setting_up: bool,
    pub speed: u8,
    /// The one of the two that does not have the field.
    aside: Option<Sitting>,
    shows_replay: bool,
}

impl Arena {
    /// Returns the reason if the person's action was refused.
    pub fn receive(&mut self, id: MatchId, update: MatchUpdate, lang: Lang) -> Option<text::Message> {
        match update {
            MatchUpdate::Opened(table, log) => {
                *self.open_match() = Some(Sitting::new(id, table, log));
                self.setting_up = false;
            }
            MatchUpdate::Closed => *self.open_match() = None,
            update => return self.open_match().as_mut()?.receive(update, lang),
        }
        None
    }

    /// Asks for a new match, on a fresh seed. At most one seat may be a person.
    pub fn start(bridge: &Bridge, seats: PerSide<Seat>) -> Result<(), text::Message> {
        Table::new(Roster::standard(), rand::random(), seats)
            .map(|table| bridge.send(Command::NewMatch(Box::new(table))))
    }

    pub fn open_match(&mut self) -> &mut Option<Sitting> {
        if self.shows_replay { &mut self.aside } else { &mut self.sitting }
    }

    pub fn has_unfinished_match(&self) -> bool {
        [&self.sitting, &self.aside].into_iter().flatten().any(|it| !it.is_replay && it.table.game.ending().is_none())
    }

    pub fn replay(&mut self) -> &mut Option<Sitting> {
        if self.shows_replay { &mut self.sitting } else { &mut self.aside }
    }

    pub fn shows_replay(&self) -> bool {
        self.shows_replay
    }

    /// Gives the field to the replay, or back to the open match.
    pub fn show_replay(&mut self, is_shown: bool) {
        if std::mem::replace(&mut self.shows_replay, is_shown) != is_shown {
            std::mem::swap(&mut self.sitting, &mut self.aside);
        }
    }

    /// The match on show, while the guide teaches in it.
    pub fn guided(&self) -> Option<&Sitting> {
        self.on_show().filter(|sitting| sitting.table.is_guided)
    }

    pub fn on_show(&self) -> Option<&Sitting> {
        self.sitting.as_ref().filter(|_| !self.setting_up || self.shows_replay)
    }
}

fn showing_match(tab: Res<State<Tab>>, arena: Res<Arena>) -> bool {
    (*tab.get() == Tab::Arena || arena.shows_replay) && arena.on_show().is_some()
}

fn pause_if_unplugged(intents: Res<super::input::Intents>, mut arena: ResMut<Arena>, bridge: Res<Bridge>) {
    if intents.unplugged
        && let Some(sitting) = arena.open_match().as_ref().filter(|sitting| !sitting.has_card())
    {
        sitting.order(&bridge, crate::hub::Order::Pause);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Arena { sitting: None, setting_up: false, speed: 1, aside: None, shows_replay: false })
        .init_resource::<Layout>();
    app.add_plugins((playback::plugin, field::plugin, pieces::plugin, cues::plugin, oracle::plugin, setup::plugin));
    app.add_plugins(gallery::plugin);
    app.add_systems(Update, (layout::update, pause_if_unplugged).in_set(SceneSystems::Advance));
    let in_play = || not(super::replay::is_showing);
    let controls = (shop::draw, coach::draw, spectator::draw).chain().run_if(in_play());
    let screen = (header::draw, hand::draw, controls, log::draw_panel, cards::draw.run_if(in_play()));
    app.add_systems(
        EguiPrimaryContextPass,
        (
            screen.chain().in_set(UiSystems::Screen),
            (log::draw_dialogs, cards::confirm_resign).chain().in_set(UiSystems::Dialog),
        )
            .run_if(showing_match),
    );
}
