//! The first run and its guided match, the codex, and help.

use std::collections::HashMap;

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::State;
use bevy_egui::egui::vec2;
use clap::ValueEnum;

use super::rig::{Player, WIDE};
use crate::app::arena::{Arena, Dialog, Layout, Sitting};
use crate::app::bridge::{Agent, Prefs};
use crate::app::codex::Codex;
use crate::app::guide::pointing::target;
use crate::app::help::{Help, Whereabouts};
use crate::app::input::{Control, Device, Intents};
use crate::app::race::Racing;
use crate::app::ui::{Focus, Kit, Spot};
use crate::app::viewport::Viewport;
use crate::app::{Screen, Tab, demo};
use crate::chess::guide::{COURSE, Lesson, Step, next_step};
use crate::chess::{Action, Phase, Roster};
use crate::store::controls::{Bindings, Input};
use crate::text::Lang;

impl Player {
    fn guided(&self) -> Option<&Sitting> {
        self.get::<Arena>().guided()
    }

    fn step(&self) -> Step {
        next_step(self.game())
    }

    fn shows(&self, tab: Tab) -> bool {
        *self.get::<State<Tab>>().get() == tab
    }

    /// Uses only the controls that are pointed at, and sees that the card covers none.
    fn do_as_asked(&mut self) {
        self.until("the bot's prep", |player| !player.guided().unwrap().table.bot_is_due());
        let (before, step) = (self.game().clone(), self.step());
        let pointed = |player: &Self| target(player.guided().unwrap(), step).unwrap_or("skip".into());
        self.go_to(pointed(self));
        let card = self.get::<Layout>().guide.unwrap();
        assert!(self.get::<Viewport>().content().expand(0.1).contains_rect(card));
        for (spot, rect) in &self.get::<Focus>().spots {
            assert!(spot.0 == "skip-guide" || !rect.intersects(card), "the card covers {spot:?}");
        }
        self.choose(pointed(self));
        if matches!(step.action, Some(Action::Move(..) | Action::Sell(_))) {
            self.choose(pointed(self));
        }
        self.until("the step", |player| *player.game() != before);
    }
}

fn learns_to_play(device: Device, size: (u32, u32)) {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), device, size);
    assert_eq!(player.focus(), "learn");
    player.choose("learn");
    player.until("the guide", |player| player.guided().is_some());
    let mut taught = Vec::new();
    while player.step().lesson != Lesson::Farewell {
        taught.push(player.step().lesson);
        player.do_as_asked();
    }
    assert!(COURSE.iter().all(|(lesson, _)| taught.contains(lesson)), "{taught:?}");
    player.choose("connect");
    player.until("the plugin", |player| player.get::<Agent>().installed);
    player.choose("play-on");
    player.until("the guide to leave", |player| player.get::<Layout>().guide.is_none() && player.sees("fight"));
    assert_eq!((player.game().round(), player.team().hp), (4, 100));
}

#[test]
fn the_keyboard_alone_plays_the_guided_match_to_its_end() {
    learns_to_play(Device::Keyboard, WIDE);
}

#[test]
fn a_gamepad_alone_plays_the_guided_match_in_the_smallest_window() {
    learns_to_play(Device::Gamepad, (640, 480));
}

#[test]
fn the_guide_resumes_after_a_restart_stays_skipped_and_can_be_had_again() {
    let home = tempfile::tempdir().unwrap();
    let start = || {
        let mut player = Player::start(home.path(), Device::Mouse, (700, 1000));
        player.until("the match", |player| player.has_match() && !player.get::<Prefs>().settings.first_run);
        player.frames(2);
        assert_eq!(player.focus(), "play");
        player.choose("play");
        player
    };
    let mut player = Player::start(home.path(), Device::Mouse, (700, 1000));
    player.choose("learn");
    player.until("the guide", |player| player.guided().is_some());
    player.do_as_asked();
    drop(player);

    let mut player = start();
    assert_eq!(player.step().lesson, Lesson::Place);
    player.choose("skip-guide");
    player.until("the guide to leave", |player| player.guided().is_none());
    drop(player);

    let mut player = start();
    assert!(player.guided().is_none() && player.team().units.len() == 1);
    let corner = player.get::<Viewport>().whole().right_bottom();
    player.point_at(corner - vec2(40.0, 16.0));
    player.frames(2);
    player.click();
    player.choose("help-guide");
    player.until("a new guide", |player| player.guided().is_some());
    assert_eq!(player.step().lesson, Lesson::Buy);
}

#[test]
fn a_battle_waits_for_help_and_the_codex_which_filters_and_leads_back() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Gamepad, (640, 480));
    player.choose("learn");
    player.until("the guide", |player| player.guided().is_some());
    while player.game().phase() == Phase::Prep {
        player.do_as_asked();
    }
    let clock = |player: &Player| player.guided().unwrap().playback.as_ref().unwrap().clock;
    player.press(Control::Help);
    let stopped = clock(&player);
    player.choose("help-codex");

    let roster = Roster::standard();
    let listed = |player: &Player| -> Vec<_> {
        let tiles = player.get::<Focus>().spots.iter().filter(|(spot, _)| spot.0 == "codex-unit");
        tiles.map(|(spot, _)| roster.units[spot.1].id.as_str()).collect()
    };
    player.go_to(Spot("codex-unit", 29));
    player.frames(2);
    assert_eq!((listed(&player).len(), player.get::<Codex>().chosen.0), (30, 29));
    player.choose(Spot("codex-cost", 5));
    player.choose(Spot("codex-trait", 0));
    assert_eq!(listed(&player), ["blue_whale"]);
    player.choose(Spot("codex-page", 1));
    player.choose(Spot("codex-member", 256 + 2));
    player.frames(2);
    assert_eq!((listed(&player).len(), &*roster[player.get::<Codex>().chosen].id), (5, "ghost_crab"));
    assert_eq!(clock(&player), stopped);
    player.press(Control::Back);
    player.until("the battle to go on", |player| player.shows(Tab::Arena) && clock(player) > stopped);
    player.choose("codex");
    assert!(player.shows(Tab::Codex));
}

#[test]
fn help_holds_a_minigame_and_gives_a_dialog_back_as_it_was() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    for screen in [Screen::Blocks, Screen::Mines] {
        demo::stage(player.app.world_mut(), screen, Lang::En);
        player.frames(3);
        player.press(Control::Help);
        let elapsed = |player: &Player| player.get::<Racing>().play.as_ref().unwrap().elapsed;
        let stopped = elapsed(&player);
        player.go_to("help-guide");
        player.choose("close-help");
        assert!(!player.get::<Help>().is_open && elapsed(&player) - stopped < 0.1, "{screen:?}");
    }

    demo::stage(player.app.world_mut(), Screen::Prep, Lang::En);
    player.frames(3);
    player.app.world_mut().resource_mut::<Arena>().sitting.as_mut().unwrap().dialog = Some(Dialog::Resign);
    player.go_to("sure");
    player.press(Control::Help);
    assert!(player.focus() == "close-help" && !player.sees("sure") && !player.sees("help-guide"));
    player.press(Control::Back);
    player.frames(2);
    assert_eq!(player.focus(), "sure");
}

#[test]
fn help_lists_the_controls_as_they_are_bound_on_the_device_in_use() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    demo::stage(player.app.world_mut(), Screen::Prep, Lang::En);
    player.frames(2);
    let world = player.app.world_mut();
    let rebound =
        Bindings::default().bound(Control::Refresh, Device::Keyboard, Input::find(Device::Keyboard, "G").unwrap());
    world.resource_mut::<Prefs>().settings.controls = rebound.unwrap();
    world.resource_mut::<Prefs>().lang = Lang::En;
    for (device, refresh, has_digits, has_gestures) in
        [(Device::Keyboard, "G", true, false), (Device::Mouse, "G", true, true), (Device::Gamepad, "Y", false, false)]
    {
        world.resource_mut::<Intents>().device = device;
        let rows =
            world.run_system_once(|kit: Kit, here: Whereabouts| here.topic(Lang::En).controls(&kit, &here)).unwrap();
        let lists = |key: &str| rows.iter().any(|row| row.0 == key);
        assert!(rows.contains(&(refresh.into(), "Refresh the shop".into())), "{rows:?}");
        assert_eq!((lists("1-5"), lists("Drag"), lists("R")), (has_digits, has_gestures, false));
    }
}

#[test]
fn every_screen_has_help_of_its_own_in_both_languages() {
    // These are another screen with something laid over it, or in another state.
    let repeats = [
        Screen::FirstRun,
        Screen::GuideEnd,
        Screen::Help,
        Screen::Route,
        Screen::GoalBar,
        Screen::NewChat,
        Screen::Rebind,
        Screen::LongLog,
        Screen::ManyRecords,
        Screen::ManyRaces,
        Screen::LargeLadder,
        Screen::LongSession,
        Screen::Abilities,
        Screen::Stress,
    ];
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Gamepad, (640, 480));
    let mut seen = HashMap::new();
    for &screen in Screen::value_variants() {
        demo::stage(player.app.world_mut(), screen, Lang::En);
        player.frames(2);
        let read = |here: Whereabouts| [Lang::En, Lang::Zh].map(|lang| here.topic(lang).words);
        let [english, chinese] = player.app.world_mut().run_system_once(read).unwrap();
        assert!(english.lines().count() >= 3 && english.lines().count() == chinese.lines().count(), "{screen:?}");
        assert!(chinese.lines().skip(1).all(|line| line.ends_with('。')), "{screen:?}");
        if !repeats.contains(&screen) {
            assert_eq!(seen.insert(english, screen), None, "{screen:?} has another's help");
        }
        match screen {
            // Any press there is the one to bind.
            Screen::Rebind => continue,
            Screen::Help => {}
            _ => player.press(Control::Help),
        }
        player.frames(2);
        assert!(player.get::<Viewport>().content().contains_rect(player.rect_of("close-help".into())), "{screen:?}");
        player.press(Control::Back);
        assert!(!player.sees("close-help"), "{screen:?}");
    }
}

#[test]
fn the_codex_moves_at_its_own_pace_and_lies_between_the_tabs_beside_its_opener() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, (640, 480));
    player.app.world_mut().resource_mut::<crate::app::arena::Arena>().speed = 4;
    crate::app::demo::stage(player.app.world_mut(), Screen::Arena, Lang::En);
    let tempo = |player: &Player| player.get::<crate::app::scene::Tempo>().0;
    player.until("the battle", |player| tempo(player) == 4.0);
    player.press(Control::Help);
    player.choose("help-codex");
    assert_eq!(tempo(&player), 1.0);
    player.press(Control::NextTab);
    assert_eq!(*player.get::<bevy::prelude::State<Tab>>().get(), Tab::Race);
}
