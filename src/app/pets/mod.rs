//! Pets: entities that live in the window or on the desktop, and the Pets tab.

mod bubble;
mod card;
mod cast;
mod chat;
mod clips;
mod demo;
mod desktop;
mod memory;
mod menu;
mod motion;
mod news;
mod options;
mod picture;
mod purse;
mod reach;
mod screen;
mod site;
mod stickers;
mod talk;
mod tank;
mod thread;

use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

#[cfg(test)]
pub use self::bubble::Bubble;
pub use self::cast::Pet;
pub use self::clips::Thumbnails;
pub use self::demo::{stage, stage_talk};
pub use self::news::News;
#[cfg(test)]
pub use self::picture::Pictures;
pub use self::screen::{Page, Showing};
pub use self::site::{Site, Sites};
pub use self::talk::Talk;

use self::menu::Deed;
use super::ui::UiSystems;
use super::{SceneSystems, Tab};
use crate::packs::{Library, Species};
use crate::pet::{Place, Work};

/// All that a pet does in a frame. It also runs alone, so that a pet on the desktop costs no frame of the window.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

#[derive(Resource, Default)]
pub struct Pets {
    /// None until the packs have been read.
    pub library: Option<Arc<Library>>,
    pub work: Option<Work>,
    /// `tidepool pet` was run, so those that live at home are on the desktop too.
    pub sent_out: bool,
    /// Where they may swim on a tab that has no tank of its own.
    pub visiting: Option<bevy_egui::egui::Rect>,
    /// Hidden from the menu, until Tidepool is called again.
    pub tucked_away: BTreeSet<String>,
    /// Species that had no first picture to show. The whale stands in until their packs are read again.
    unfit: Vec<Weak<Species>>,
    /// Chosen in a menu or a bubble, by which pet. Only a whole frame can carry them out.
    deeds: Vec<(Entity, Deed)>,
}

impl Pets {
    pub fn call_back(&mut self, out: bool) {
        self.sent_out |= out;
        self.tucked_away.clear();
    }

    fn place(&self, set: Place) -> Place {
        if set == Place::Home && self.sent_out { Place::Both } else { set }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pets>().init_resource::<Sites>().init_resource::<Showing>().add_message::<News>();
    app.init_resource::<picture::Easel>().init_resource::<Thumbnails>().init_resource::<Talk>();
    app.add_plugins(desktop::plugin).add_systems(
        Tick,
        (site::keep_time, desktop::feel, motion::handle, motion::live, bubble::choose, picture::paint, desktop::show)
            .chain(),
    );
    app.add_systems(OnExit(Tab::Pets), |mut thumbnails: ResMut<Thumbnails>| *thumbnails = default());
    let tick = |world: &mut World| world.run_schedule(Tick);
    app.add_systems(
        Update,
        (
            (menu::carry_out, tank::survey, cast::assemble, news::hear, news::relay, news::follow_games, talk::hear)
                .chain()
                .in_set(SceneSystems::Direct),
            (tick, tank::spray, tank::pace, news::attend, clips::collect, stickers::collect)
                .chain()
                .in_set(SceneSystems::Animate),
        ),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        (
            screen::draw.run_if(in_state(Tab::Pets)).in_set(UiSystems::Screen),
            // Of two things under the pointer, egui gives the click to the later.
            tank::show.after(UiSystems::Screen).before(UiSystems::Dialog),
        ),
    );
}
