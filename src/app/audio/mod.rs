//! Soft, short sounds and optional music, all synthesised here.

mod mixer;
mod music;
mod sounds;
mod speaker;
mod synth;
#[cfg(test)]
mod tests;

use std::sync::mpsc::Sender;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

pub use self::sounds::Sound;

use self::mixer::Levels;
use self::speaker::Order;
use super::SceneSystems;
use super::bridge::{Bridge, Prefs};
use super::input::{Control, Intents};
use super::presence::Presence;
use super::settings::{number, switch};
use super::shell::Toasts;
use super::ui::Kit;
use crate::store::settings::Settings;
use crate::{msg, tr};

const VOLUMES: [u64; 11] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];

#[derive(Resource)]
struct Speaker(Sender<Order>);

/// Lets screens ask for sounds, and the player mute them.
pub(super) fn plugin(app: &mut App) {
    app.add_message::<Sound>().add_systems(Update, mute.before(SceneSystems::Advance));
}

/// Plays them on the system's device.
pub(super) fn output(app: &mut App) {
    app.insert_resource(Speaker(speaker::start())).add_systems(Last, play);
}

/// The rows of the Settings tab.
pub fn settings(kit: &mut Kit, ui: &mut Ui, settings: &mut Settings) {
    let lang = kit.lang();
    for (spot, name, about, volume) in [
        ("volume", tr!(lang, "settings-volume"), tr!(lang, "settings-volume-about"), &mut settings.volume),
        ("music", tr!(lang, "settings-music"), tr!(lang, "settings-music-about"), &mut settings.music_volume),
    ] {
        number(kit, ui, spot, (name, about), volume, &VOLUMES);
    }
    switch(kit, ui, "mute", tr!(lang, "settings-mute"), tr!(lang, "settings-mute-about"), &mut settings.mute);
}

fn mute(mut intents: ResMut<Intents>, mut prefs: ResMut<Prefs>, mut toasts: ResMut<Toasts>, bridge: Res<Bridge>) {
    if intents.take(Control::Mute) {
        prefs.change(&bridge, |settings| settings.mute = !settings.mute);
        toasts.brief(if prefs.settings.mute { msg!("sound-muted") } else { msg!("sound-unmuted") });
    }
}

/// Effects are for a player who is looking. Music is to work by, so it goes on beside another window.
fn levels(settings: &Settings, is_away: bool, is_hidden: bool) -> Levels {
    // Squared, so that the steps sound even.
    let gain = |volume: u64, is_heard: bool| if is_heard { (volume as f32 / 100.0).powi(2) } else { 0.0 };
    let is_heard = !settings.mute && !is_hidden;
    Levels { effects: gain(settings.volume, is_heard && !is_away), music: gain(settings.music_volume, is_heard) }
}

fn play(
    mut asked: MessageReader<Sound>,
    speaker: Res<Speaker>,
    intents: Res<Intents>,
    presence: Res<Presence>,
    prefs: Res<Prefs>,
    mut last: Local<Levels>,
) {
    let levels = levels(&prefs.settings, intents.away, presence.is_unseen());
    let change = (std::mem::replace(&mut *last, levels) != levels).then_some(Order::Set(levels));
    let sounds = asked.read().filter(|_| levels.effects > 0.0).map(|&sound| Order::Play(sound));
    for order in change.into_iter().chain(sounds) {
        speaker.0.send(order).ok();
    }
}
