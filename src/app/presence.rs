//! Whether the window is open. It may be closed while pets live on the desktop, and Tidepool then goes on without it.

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested};

use super::arena::Arena;
use super::bridge::{Bridge, Prefs};
use super::input::Intents;
use super::pets::{Pets, Sites};
use super::shell::Toasts;
use super::{SceneSystems, Tab};
use crate::hub::{Command, Order, RaceOrder};
use crate::msg;

#[derive(Resource, Default)]
pub struct Presence {
    pub is_closed: bool,
    is_revealed: bool,
    is_summoned: bool,
}

impl Presence {
    /// Opens the window and brings it to the front. Only for the user's own act.
    pub fn summon(&mut self) {
        self.reveal();
        self.is_summoned = true;
    }

    /// Opens the window, and leaves the focus to the desktop.
    pub fn reveal(&mut self) {
        (self.is_closed, self.is_revealed) = (false, true);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Presence>().add_systems(Update, (close, fall_back, apply).chain().after(SceneSystems::Direct));
}

fn close(
    mut requests: MessageReader<WindowCloseRequested>,
    mut presence: ResMut<Presence>,
    mut exit: MessageWriter<AppExit>,
    window: Single<Entity, With<PrimaryWindow>>,
    (pets, sites, prefs): (Res<Pets>, Res<Sites>, Res<Prefs>),
    (arena, bridge): (Res<Arena>, Res<Bridge>),
) {
    if !requests.read().any(|request| request.window == *window) {
        return;
    }
    if !pets.want_desktop(&prefs) || sites.no_desktop.is_some() {
        exit.write(AppExit::Success);
        return;
    }
    presence.is_closed = true;
    // As when Tidepool quits: nothing is lost, and nothing is spent, behind a closed window.
    bridge.send(Command::Race(RaceOrder::Leave));
    if let Some(sitting) = arena.sitting.as_ref().filter(|sitting| sitting.table.has_model()) {
        bridge.send(Command::Play(sitting.id, Order::Pause));
    }
}

/// With no pet on the desktop, the window is the only sign of Tidepool.
fn fall_back(
    mut presence: ResMut<Presence>,
    mut toasts: ResMut<Toasts>,
    mut tab: ResMut<NextState<Tab>>,
    (pets, sites, prefs): (Res<Pets>, Res<Sites>, Res<Prefs>),
    mut was_refused: Local<bool>,
) {
    let is_new = !std::mem::replace(&mut *was_refused, sites.no_desktop.is_some());
    let why = match &sites.no_desktop {
        Some(why) if is_new || presence.is_closed => why.clone(),
        None if presence.is_closed && pets.library.is_some() && !pets.want_desktop(&prefs) => msg!("pet-all-hidden"),
        _ => return,
    };
    toasts.problem(why);
    if std::mem::take(&mut presence.is_closed) {
        (*tab).set_if_neq(Tab::Pets);
    }
}

fn apply(
    mut presence: ResMut<Presence>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut camera: Single<&mut Camera>,
    mut intents: ResMut<Intents>,
    mut sites: ResMut<Sites>,
) {
    intents.away |= presence.is_closed;
    camera.is_active = !presence.is_closed;
    if window.visible == presence.is_closed {
        window.visible = !presence.is_closed;
        sites.wants_frame = true;
    // A window cannot take the focus before it is on the screen.
    } else if std::mem::take(&mut presence.is_revealed) {
        window.set_minimized(false);
        window.focused |= std::mem::take(&mut presence.is_summoned);
    }
}
