//! What holds on every screen.

use clap::ValueEnum;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::rig::{Player, WIDE};
use crate::app::bridge::Agent;
use crate::app::input::{Control, Device};
use crate::app::ui::Focus;
use crate::app::viewport::Viewport;
use crate::app::{Screen, demo};
use crate::dsh::install;
use crate::text::Lang;

#[test]
fn on_every_screen_each_control_can_be_reached_and_none_runs_off_the_side() {
    for size in [(640, 480), (700, 1000), WIDE] {
        let home = tempfile::tempdir().unwrap();
        let mut player = Player::start(home.path(), Device::Gamepad, size);
        for &screen in Screen::value_variants() {
            demo::stage(player.app.world_mut(), screen, Lang::En);
            player.frames(4);
            let width = player.get::<Viewport>().size.x;
            for (route, (spot, rect)) in player.routes().iter().zip(&player.get::<Focus>().spots) {
                assert!(route.is_some(), "{spot:?} cannot be reached on {screen:?} at {size:?}");
                assert!(rect.left() >= 0.0 && rect.right() <= width, "{spot:?} on {screen:?} at {size:?}");
            }
        }
    }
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
                let spots: Vec<_> = focus.spots.iter().map(|(spot, _)| *spot).filter(|spot| spot.0 != "tab").collect();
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
