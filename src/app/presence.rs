//! Whether the window is open. It may be closed while pets live on the desktop, and Tidepool then goes on without it.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowCloseRequested, WindowOccluded};
use bevy::winit::WINIT_WINDOWS;

use super::arena::Arena;
use super::bridge::{Bridge, Prefs};
use super::input::Intents;
use super::pets::{Pet, Pets, Site, Sites};
use super::shell::Toasts;
use super::{SceneSystems, Tab};
use crate::hub::{Command, LadderOrder, Order, RaceOrder};
use crate::os::notify;
use crate::{msg, tr};

#[derive(Resource, Default)]
pub struct Presence {
    pub is_closed: bool,
    is_minimised: bool,
    /// By other windows, wholly.
    is_covered: bool,
    is_revealed: bool,
    is_summoned: bool,
}

impl Presence {
    pub fn is_unseen(&self) -> bool {
        self.is_closed || self.is_minimised || self.is_covered
    }

    /// Opens the window and brings it to the front. Only for the user's own act.
    pub fn summon(&mut self) {
        self.reveal();
        self.is_summoned = true;
    }

    /// Opens the window if it is closed or minimised.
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
    cast: Query<&Pet>,
    (mut arena, bridge): (ResMut<Arena>, Res<Bridge>),
) {
    if !requests.read().any(|request| request.window == *window) {
        return;
    }
    if !cast.iter().any(|pet| pet.site == Site::Desktop) {
        exit.write(AppExit::Success);
        return;
    }
    presence.is_closed = true;
    // As when Tidepool quits: nothing is lost, and nothing is spent, behind a closed window.
    bridge.send(Command::Race(RaceOrder::Leave));
    bridge.send(Command::Ladder(LadderOrder::Pause));
    if let Some(sitting) = arena.open_match().as_ref().filter(|sitting| sitting.table.has_model()) {
        bridge.send(Command::Play(sitting.id, Order::Pause));
    }
}

/// With no pet on the desktop, the window is the only sign of Tidepool.
fn fall_back(
    mut presence: ResMut<Presence>,
    mut toasts: ResMut<Toasts>,
    mut tab: ResMut<NextState<Tab>>,
    (pets, sites, prefs): (Res<Pets>, Res<Sites>, Res<Prefs>),
    (mut was_refused, mut has_worked): (Local<bool>, Local<bool>),
) {
    let is_new = !std::mem::replace(&mut *was_refused, sites.no_desktop.is_some());
    *has_worked |= sites[Site::Desktop].is_open;
    let why = match &sites.no_desktop {
        // Some desktops stop compositing for a full-screen game, which a window must not interrupt.
        Some(why) if presence.is_closed && *has_worked => {
            if is_new {
                notify::show(tr!(prefs.lang, "pet-gone-in"), why.in_lang(prefs.lang));
            }
            return;
        }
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
    window: Single<(Entity, &mut Window), With<PrimaryWindow>>,
    mut camera: Single<&mut Camera>,
    mut intents: ResMut<Intents>,
    mut sites: ResMut<Sites>,
    mut coverings: MessageReader<WindowOccluded>,
    _main_thread: NonSendMarker,
) {
    let (entity, mut window) = window.into_inner();
    intents.away |= presence.is_closed;
    // No event tells of it on X11.
    let is_minimised = || WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.is_minimized());
    presence.is_minimised = intents.away && !presence.is_closed && is_minimised() == Some(true);
    let covering = coverings.read().filter(|covering| covering.window == entity).last();
    presence.is_covered = covering.map_or(presence.is_covered, |covering| covering.occluded);
    camera.is_active = !presence.is_unseen();
    if window.visible == presence.is_closed {
        window.visible = !presence.is_closed;
        sites.wants_frame = true;
    // A window cannot take the focus before it is on the screen.
    } else if std::mem::take(&mut presence.is_revealed) {
        // This asks for the focus as well.
        if presence.is_minimised {
            window.set_minimized(false);
        }
        window.focused |= std::mem::take(&mut presence.is_summoned);
    }
}
