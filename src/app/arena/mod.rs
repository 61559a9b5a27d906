//! The Arena tab: setting up a match, playing it and watching it.

mod cards;
mod coach;
mod cues;
mod field;
mod hand;
mod header;
mod inspect;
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

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use self::oracle::Oracle;
pub use self::playback::Playback;
pub use self::setup::emblem;
pub use self::sitting::{Dialog, Sitting};

use self::layout::Layout;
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
    /// The open match. It goes on whichever tab or screen is showing.
    pub sitting: Option<Sitting>,
    /// The set-up screen is showing in its place.
    pub setting_up: bool,
    pub speed: u8,
}

impl Arena {
    /// Returns the reason if the person's action was refused.
    pub fn receive(&mut self, id: MatchId, update: MatchUpdate, lang: Lang) -> Option<text::Message> {
        match update {
            MatchUpdate::Opened(table, log) => {
                (self.sitting, self.setting_up) = (Some(Sitting::new(id, table, log)), false)
            }
            MatchUpdate::Closed => self.sitting = None,
            update => return self.sitting.as_mut()?.receive(update, lang),
        }
        None
    }

    /// Asks for a new match, on a fresh seed. At most one seat may be a person.
    pub fn start(bridge: &Bridge, seats: PerSide<Seat>) -> Result<(), text::Message> {
        Table::new(Roster::standard(), rand::random(), seats)
            .map(|table| bridge.send(Command::NewMatch(Box::new(table))))
    }

    fn on_show(&self) -> Option<&Sitting> {
        self.sitting.as_ref().filter(|_| !self.setting_up)
    }
}

fn showing_match(tab: Res<State<Tab>>, arena: Res<Arena>) -> bool {
    *tab.get() == Tab::Arena && arena.on_show().is_some()
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Arena { sitting: None, setting_up: false, speed: 1 }).init_resource::<Layout>();
    app.add_plugins((playback::plugin, field::plugin, pieces::plugin, cues::plugin, oracle::plugin, setup::plugin));
    app.add_systems(Update, layout::update.in_set(SceneSystems::Advance));
    let screen = (header::draw, hand::draw, shop::draw, coach::draw, spectator::draw, log::draw_panel, cards::draw);
    app.add_systems(
        EguiPrimaryContextPass,
        (
            screen.chain().in_set(UiSystems::Screen),
            (log::draw_dialogs, cards::confirm_resign).chain().in_set(UiSystems::Dialog),
        )
            .run_if(showing_match),
    );
}
