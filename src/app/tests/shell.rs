//! What holds on every screen.

use std::collections::BTreeSet;

use bevy::prelude::{IntoScheduleConfigs, Res, ResMut, Resource};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Shape};
use clap::ValueEnum;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::devices::NOT_PRESSED;
use super::rig::{Player, WIDE};
use crate::app::bridge::{Agent, Prefs};
use crate::app::input::{Control, Device};
use crate::app::settings::Page;
use crate::app::ui::{Canvas, Focus, Kit, Spot, UiSystems, paint};
use crate::app::viewport::Viewport;
use crate::app::{Screen, demo, theme};
use crate::dsh::install;
use crate::hub::Command;
use crate::text::Lang;

/// The lines of the last frame that were cut short with an ellipsis.
#[derive(Resource, Default)]
struct Cut(Vec<String>);

fn find_cut_lines(canvas: Res<Canvas>, mut cut: ResMut<Cut>) {
    let layers: Vec<_> = canvas.0.memory(|memory| memory.layer_ids().collect());
    cut.0 = canvas.0.graphics(|graphics| {
        let shapes = layers.iter().filter_map(|&layer| graphics.get(layer)).flat_map(|list| list.all_entries());
        let texts =
            shapes.filter_map(|entry| if let Shape::Text(text) = &entry.shape { Some(&text.galley) } else { None });
        texts.filter(|galley| galley.elided).map(|galley| galley.text().to_owned()).collect()
    });
}

#[test]
fn on_every_screen_each_control_can_be_reached_and_none_runs_off_the_side() {
    let mut cut = BTreeSet::new();
    for (size, lang) in [((640, 480), Lang::En), ((700, 1000), Lang::Zh), (WIDE, Lang::En)] {
        let home = tempfile::tempdir().unwrap();
        let mut player = Player::start(home.path(), Device::Gamepad, size);
        player.app.init_resource::<Cut>().add_systems(EguiPrimaryContextPass, find_cut_lines.after(UiSystems::Overlay));
        for &screen in Screen::value_variants() {
            demo::stage(player.app.world_mut(), screen, lang);
            for _ in 0..4 {
                player.app.world_mut().resource_mut::<Prefs>().lang = lang;
                player.frames(1);
            }
            cut.extend(player.get::<Cut>().0.iter().map(|line| format!("{screen:?} {size:?} {line}")));
            let width = player.get::<Viewport>().size.x;
            for (route, (spot, rect)) in player.routes().iter().zip(&player.get::<Focus>().spots) {
                assert!(route.is_some(), "{spot:?} cannot be reached on {screen:?} at {size:?}");
                assert!(rect.left() >= 0.0 && rect.right() <= width, "{spot:?} on {screen:?} at {size:?}");
            }
        }
    }
    assert!(cut.is_empty(), "{cut:#?}");
}

#[test]
fn a_line_that_is_cut_short_is_found() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Gamepad, WIDE);
    let cramp = |kit: Kit| {
        let rect = kit.viewport.column(30.0);
        paint::line(
            &kit.region("cramped", rect),
            rect,
            Align2::LEFT_TOP,
            "Far too long",
            theme::bold(14.0),
            theme::TEXT,
        );
    };
    let systems = (cramp, find_cut_lines).chain().after(UiSystems::Overlay);
    player.app.init_resource::<Cut>().add_systems(EguiPrimaryContextPass, systems);
    player.frames(1);
    assert_eq!(player.get::<Cut>().0, ["Far too long"]);
}

#[test]
fn the_buttons_connect_and_disconnect() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Gamepad, WIDE);
    assert!(!install::is_installed(home.path()));
    player.choose("connect");
    player.until("the plugin", |player| player.get::<Agent>().installed);
    assert!(install::is_installed(home.path()) && !player.get::<Agent>().report.as_ref().unwrap().reachable);
    player.open_settings(crate::app::settings::Page::Dsh);
    player.choose("connect");
    player.until("it to be gone", |player| !player.get::<Agent>().installed);
    assert!(!install::is_installed(home.path()));
}

/// It reaches tooltips, toasts and dialogs that no other test opens, and egui checks its ids as it draws them.
#[test]
fn random_presses_never_crash_a_screen_or_lose_the_focus() {
    use Control::{Back, Confirm, Digit, Down, Left, Next, Pause, Refresh, Right, ScrollDown, Sell, Up};
    let mut dice = Pcg32::seed_from_u64(3);
    for size in [(640, 480), WIDE] {
        let home = tempfile::tempdir().unwrap();
        let mut player = Player::start(home.path(), Device::Keyboard, size);
        for &screen in Screen::value_variants() {
            demo::stage(player.app.world_mut(), screen, Lang::En);
            player.frames(2);
            for _ in 0..24 {
                let mut focus = player.app.world_mut().resource_mut::<Focus>();
                let spots: Vec<_> =
                    focus.spots.iter().map(|(spot, _)| *spot).filter(|spot| !NOT_PRESSED.contains(&spot.0)).collect();
                focus.current = spots.choose(&mut dice).copied();
                let others = [Back, Digit(1), Down, Left, Next, Pause, Refresh, Right, ScrollDown, Sell, Up];
                player.press(if dice.random() { Confirm } else { *others.choose(&mut dice).unwrap() });
                assert!(player.sees(player.get::<Focus>().current.unwrap()), "{screen:?}");
            }
            player.press(Back);
            player.press(Back);
        }
    }
}

#[test]
fn problems_that_come_at_once_are_each_shown() {
    let mut toasts = crate::app::shell::Toasts::default();
    for text in ["a", "b", "a"] {
        toasts.problem(crate::msg!("as-it-is", text = text));
        toasts.brief(crate::msg!("as-it-is", text = "news"));
    }
    let shown: Vec<_> = std::iter::from_fn(|| toasts.take()).map(|(text, _)| text.to_string()).collect();
    assert_eq!(shown, ["news", "a", "b"]);
}

#[test]
fn while_the_settings_have_a_fault_no_switch_shows_a_change_that_the_hub_has_not_made() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Mouse, WIDE);
    std::fs::write(crate::store::settings::path(&crate::files::data_folder(home.path())), "broken").unwrap();
    player.press(Control::Mute);
    player.until("the fault", |player| player.get::<Prefs>().fault.is_some());
    player.open_settings(Page::Races);
    player.hold_back_commands();
    player.choose(Spot("prompts", 0));
    assert!(player.sent().iter().any(|command| matches!(command, Command::SaveSettings { .. })));
    let shown = &player.get::<Prefs>().settings;
    assert!(shown.mute && shown.race.keep_prompts);
}
