//! The window: a Bevy plugin per screen, on shared theme, input, sound and scenery.

mod arena;
mod audio;
mod bridge;
mod codex;
mod connection;
mod controls;
mod demo;
mod desk;
mod engine;
mod frames;
mod goals;
mod guide;
mod help;
mod home;
mod input;
mod ladder;
pub mod offscreen;
mod pacing;
mod pets;
mod placement;
mod presence;
mod race;
mod records;
mod replay;
mod scene;
mod settings;
mod shell;
mod stress;
#[cfg(test)]
mod tests;
mod theme;
mod ui;
mod viewport;

use std::path::Path;
use std::sync::LazyLock;

use bevy::prelude::*;

pub use self::demo::Screen;

use self::bridge::{Bridge, Prefs};
use crate::files::data_folder;
use crate::hub::Command;
use crate::os::handover::{Controller, Request};
use crate::store::placement::Placement;
use crate::text::{Lang, Message};
use crate::{msg, tr};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Tab {
    #[default]
    Home,
    Arena,
    Race,
    Desk,
    Pets,
    Records,
    Settings,
    /// Not in the top bar: it is opened from another tab, and goes back there.
    Codex,
}

/// The order of a frame's work on the scene.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum SceneSystems {
    Advance,
    Direct,
    Cue,
    Animate,
}

/// Opens the window, and returns when it is closed.
pub fn run(home: &Path, lang: Lang, controller: Controller, request: Request) -> Result<(), Message> {
    // Looking through the system's fonts takes about as long as waking the graphics device.
    std::thread::spawn(|| LazyLock::force(&ui::fonts::FONTS));
    let placement = Placement::load(&data_folder(home));
    let window = Window { visible: request != Request::Pets, ..placement::window(placement) };
    let mut app = explaining_failure(lang, || {
        let mut app = App::new();
        let windows = WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() };
        app.add_plugins(engine::plugins(windows));
        app.add_plugins((plugin, audio::output, frames::plugin, placement::plugin, input::pads::plugin));
        app.insert_resource(placement::Placed(placement));
        app
    });
    // The first frame comes before the hub's first word, which also reports a fault in the file.
    app.world_mut().resource_mut::<Prefs>().adopt(crate::store::settings::load_what_is_sound(&data_folder(home)));
    app.world_mut().resource_mut::<presence::Presence>().is_closed = request == Request::Pets;
    app.world_mut().resource_mut::<pets::Pets>().call_back(request == Request::Pets);
    let bridge = Bridge::start(&app, home)?;
    bridge.send(Command::BecomeWindow(controller, request));
    match app.insert_resource(bridge).run() {
        AppExit::Success => Ok(()),
        AppExit::Error(code) => Err(msg!("window-failed", why = format!("exit code {code}"))),
    }
}

/// Bevy panics when it finds no display or graphics driver. While `start` runs, that is a plain message instead.
fn explaining_failure<T>(lang: Lang, start: impl FnOnce() -> T) -> T {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        crate::os::log::panicked(panic);
        match panic.payload_as_str().unwrap_or_default() {
            why if why.contains("Unable to find a GPU") || why.contains("surface") => {
                eprintln!("{}", tr!(lang, "window-no-graphics"));
            }
            why if why.contains("Failed to build event loop") => eprintln!("{}", tr!(lang, "window-display-refused")),
            why => eprintln!("{}", tr!(lang, "window-failed", why = why)),
        }
        std::process::exit(1);
    }));
    let started = start();
    std::panic::set_hook(usual);
    started
}

/// All of Tidepool that is the same in a window, offscreen and in a test.
fn plugin(app: &mut App) {
    use SceneSystems::{Advance, Animate, Cue, Direct};
    app.add_plugins((ui::textures::plugin, engine::OneThread)).init_state::<Tab>();
    app.configure_sets(Update, (Advance, Direct, Cue, Animate).chain());
    app.add_plugins((viewport::plugin, input::plugin, pacing::plugin, bridge::plugin, ui::plugin, scene::plugin));
    app.add_plugins((shell::plugin, home::plugin, arena::plugin, race::plugin, records::plugin, settings::plugin));
    app.add_plugins((presence::plugin, pets::plugin, desk::plugin, goals::plugin));
    app.add_plugins((ladder::plugin, replay::plugin, guide::plugin, codex::plugin, help::plugin));
    app.add_plugins((audio::plugin, stress::plugin));
}
