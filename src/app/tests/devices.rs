//! Nothing is for the mouse alone.

use std::collections::HashSet;
use std::path::Path;

use bevy::prelude::{IntoScheduleConfigs, State};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Id, Order, Sense};
use clap::ValueEnum;

use super::rig::{Player, WIDE};
use crate::app::input::{Control, Device};
use crate::app::ui::{Canvas, Focus, Kit, Spot, UiSystems};
use crate::app::{Screen, Tab};

/// Tabs lead to screens that have their own turn, and the others would act outside the window.
pub const NOT_PRESSED: [&str; 4] = ["tab", "status", "loopx-install", "loopx-look"];

fn check(player: &mut Player, place: &str) {
    // The hub's answers may be changing the screen just now.
    for _ in 0..20 {
        let before = player.get::<Focus>().spots.clone();
        player.frames(1);
        if before == player.get::<Focus>().spots {
            break;
        }
    }
    let (focus, context) = (player.get::<Focus>(), &player.get::<Canvas>().0);
    for (route, (spot, _)) in player.routes().iter().zip(&focus.spots) {
        assert!(route.is_some(), "{spot:?} cannot be reached on {place}");
    }
    // A board draws its own cursor.
    if !["board", "dealing"].contains(&player.focus()) {
        let (ring, view) = focus.ring.unwrap_or_else(|| panic!("no focus shows on {place}"));
        assert!(view.intersects(ring), "{:?} has the focus out of sight on {place}", focus.current);
    }
    let widgets = context.viewport(|viewport| viewport.prev_pass.widgets.clone());
    for widget in widgets.layers().flat_map(|(_, widgets)| widgets) {
        // What is also dragged is text to select, or a scroll bar. A card's own ground only stops clicks.
        let is_button = widget.sense - Sense::FOCUSABLE == Sense::CLICK && widget.id != widget.layer_id.id.with("move");
        let at = widget.rect.center();
        let is_on_top = match context.layer_id_at(at).filter(|top| top.order != Order::Background) {
            Some(top) => top == widget.layer_id,
            None => !focus.covered,
        };
        // It shows the key that does the same.
        let is_help = widget.layer_id.id == Id::new("help-button");
        if is_button && !is_help && is_on_top && widget.interact_rect.contains(at) {
            let is_its_spot = |(spot, rect): &(Spot, _)| Id::new(*spot) == widget.id || *rect == widget.rect;
            assert!(focus.spots.iter().any(is_its_spot), "only a mouse can press {:?} on {place}", widget.rect);
        }
    }
}

/// Presses each kind of control once, and checks what that shows. Returns how many dialogs it opened.
fn walk(device: Device, size: (u32, u32)) -> usize {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), device, size);
    let (mut pressed, mut dialogs) = (HashSet::from(NOT_PRESSED), 0);
    for &screen in Screen::value_variants() {
        player.show(screen);
        player.frames(2);
        check(&mut player, &format!("{screen:?}"));
        let spots: Vec<_> = player.get::<Focus>().spots.iter().map(|(spot, _)| *spot).collect();
        for spot in spots {
            if pressed.contains(spot.0) {
                continue;
            }
            if !player.sees(spot) {
                player.show(screen);
            }
            if !player.sees(spot) {
                continue;
            }
            pressed.insert(spot.0);
            let (was_covered, tab) = (player.get::<Focus>().covered, *player.get::<State<Tab>>().get());
            player.app.world_mut().resource_mut::<Focus>().jump(spot);
            player.press(Control::Confirm);
            if player.get::<Focus>().is_typing {
                player.press(Control::Back);
                assert!(!player.get::<Focus>().is_typing, "{spot:?} keeps the keys");
            } else if player.get::<Focus>().covered && !was_covered && *player.get::<State<Tab>>().get() == tab {
                dialogs += 1;
                player.frames(4);
                check(&mut player, &format!("the dialog of {spot:?} on {screen:?}"));
                // The one that binds a button takes Back for an answer, and has a test of its own.
                if player.sees("unbound") {
                    player.tap(Device::Keyboard, "Escape");
                    player.show(screen);
                    continue;
                }
                player.press(Control::Back);
                assert!(!player.get::<Focus>().covered, "Back does not close the dialog of {spot:?} on {screen:?}");
            }
        }
        for _ in 0..2 {
            if player.get::<Focus>().covered {
                player.press(Control::Back);
            }
        }
    }
    dialogs
}

#[test]
fn the_keyboard_alone_works_every_screen_and_its_dialogs() {
    assert!(walk(Device::Keyboard, WIDE) >= 10);
}

#[test]
fn a_gamepad_alone_works_every_screen_and_its_dialogs() {
    assert!(walk(Device::Gamepad, (640, 480)) >= 10);
}

#[test]
#[should_panic(expected = "only a mouse can press")]
fn a_button_with_no_spot_is_found() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Gamepad, WIDE);
    let button = |kit: Kit| {
        let rect = kit.viewport.content().shrink(200.0);
        kit.region("stray", rect).interact(rect, Id::new("stray button"), Sense::click());
    };
    player.app.add_systems(EguiPrimaryContextPass, button.in_set(UiSystems::Screen));
    player.frames(3);
    check(&mut player, "the home screen");
}

/// Screens take their input through `Kit`, which serves every device.
#[test]
fn only_these_screens_read_the_mouse_themselves() {
    const RAW: [&str; 10] = [
        ".interact(",
        "clicked()",
        ".dragged",
        "drag_st",
        ".hovered()",
        "on_hover_text",
        ".pointer.primary",
        ".pointer.secondary",
        "contains_pointer",
        "TextEdit",
    ];
    let other_ways = [
        ("arena/hand.rs", "Confirm picks up and puts down"),
        ("arena/shop.rs", "Confirm buys"),
        ("desk/screen.rs", "the focus explains a mode too"),
        ("help/mod.rs", "Help opens it"),
        ("pets/tank.rs", "reach.rs"),
        ("race/screen.rs", "a board takes presses"),
        ("replay/timeline.rs", "Left and Right seek, and each round is a spot"),
    ];
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app");
    let mut waiting = vec![root.clone()];
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            let entries = path.read_dir().unwrap().map(|entry| entry.unwrap().path());
            waiting.extend(entries.filter(|path| !path.ends_with("ui") && !path.ends_with("tests")));
        } else if !other_ways.iter().any(|(file, _)| path.ends_with(file)) {
            let text = std::fs::read_to_string(&path).unwrap();
            assert_eq!(RAW.iter().find(|raw| text.contains(*raw)), None, "{path:?} needs a way for the other devices");
        }
    }
}
