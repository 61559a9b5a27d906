//! What a screen may cost, and what it must be able to show.

use std::collections::BTreeSet;

use bevy_egui::egui::FontId;
use clap::ValueEnum;

use super::rig::{Player, WIDE};
use crate::app::arena::{Arena, Oracle};
use crate::app::bridge::{Agent, Prefs};
use crate::app::input::Device;
use crate::app::pacing::{ASLEEP, Pacing};
use crate::app::pets::Pets;
use crate::app::race::Racing;
use crate::app::shell::Toasts;
use crate::app::ui::Canvas;
use crate::app::viewport::Viewport;
use crate::app::{Screen, demo, theme};
use crate::store::settings::{Language, Settings};
use crate::text::Lang;

#[test]
fn every_screen_falls_asleep_without_the_focus() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    player.set_focused(false);
    for &screen in Screen::value_variants() {
        let world = player.app.world_mut();
        demo::stage(world, screen, Lang::En);
        // No battle is playing, and no agent is at work.
        let mut arena = world.resource_mut::<Arena>();
        arena.sitting.iter_mut().flat_map(|sitting| &mut sitting.playback).for_each(|battle| battle.is_held = true);
        world.resource_mut::<Pets>().work = None;
        world.resource_mut::<Agent>().status = Default::default();
        std::sync::Arc::make_mut(&mut world.resource_mut::<Racing>().view).race = None;
        player.frames(3);
        player.until("the odds", |player| !player.get::<Oracle>().busy);
        // Auto's bar leaves after a few seconds, but is staged to stay.
        if screen != Screen::Route {
            player.until(&format!("{screen:?} to sleep"), |player| player.get::<Pacing>().wait == ASLEEP);
        }
    }
}

#[test]
fn a_window_that_never_gets_the_focus_falls_asleep() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::launch(home.path(), Device::Keyboard, WIDE);
    player.until("sleep", |player| player.get::<Pacing>().wait == ASLEEP);
}

#[test]
fn with_no_font_for_chinese_the_window_speaks_english_at_once_and_from_then_on() {
    let (mut prefs, chinese) = (Prefs::default(), Settings { language: Language::Zh, ..Settings::default() });
    prefs.adopt(chinese.clone());
    assert_eq!(prefs.lang, Lang::Zh);
    prefs.do_without_chinese();
    assert_eq!(prefs.lang, Lang::En);
    prefs.adopt(chinese);
    assert_eq!(prefs.lang, Lang::En);
}

#[test]
fn a_toast_asks_for_no_frames_until_it_goes() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    player.set_focused(false);
    player.until("sleep", |player| player.get::<Pacing>().wait == ASLEEP);
    player.app.world_mut().resource_mut::<Toasts>().notice(crate::msg!("done"));
    player.frames(20);
    assert!((5.0..7.0).contains(&player.get::<Pacing>().wait.as_secs_f32()));
    player.until("it to go", |player| player.get::<Pacing>().wait == ASLEEP);
}

#[test]
fn the_interface_grows_as_far_as_its_layouts_fit() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Gamepad, (1920, 1080));
    player.open_settings(crate::app::settings::Page::General);
    let mut zoom_after = |button| {
        player.choose(crate::app::ui::Spot("scale", button));
        player.frames(2);
        ((player.get::<Viewport>().zoom * 100.0).round() as u32, player.get::<Viewport>().is_cramped)
    };
    assert_eq!([0, 1, 1, 1].map(&mut zoom_after), [(135, false), (150, false), (165, false), (180, true)]);
}

#[test]
fn no_character_of_either_language_shows_as_a_box() {
    let home = tempfile::tempdir().unwrap();
    let player = Player::start(home.path(), Device::Keyboard, WIDE);
    assert!(!player.get::<Prefs>().lacks_chinese, "the tests need a Chinese font");
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut folders = vec![root.join("assets/locales"), root.join("assets/pets"), root.join("src/app")];
    let mut characters: BTreeSet<char> =
        include_str!("../../../assets/roster.json").chars().chain("🐳👍✅🎉".chars()).collect();
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            match path.is_dir() {
                true => folders.push(path),
                false if path.parent().unwrap().ends_with("tests") => {}
                false => characters.extend(std::fs::read_to_string(path).unwrap().chars()),
            }
        }
    }
    assert!(characters.len() > 900);
    player.get::<Canvas>().0.fonts_mut(|fonts| {
        for font in [theme::regular(14.0), theme::bold(14.0), FontId::monospace(14.0)] {
            let mut face = fonts.fonts.font(&font.family);
            let known = face.characters();
            assert_eq!(characters.iter().filter(|c| !c.is_control() && !known.contains_key(c)).collect::<String>(), "");
        }
    });
}
