//! Rebinding, gamepads that come and go, and typing.

use bevy_egui::egui::OutputCommand;

use super::rig::{Player, WIDE, retry};
use crate::app::arena::Arena;
use crate::app::bridge::Prefs;
use crate::app::controls::cell;
use crate::app::desk::Desk;
use crate::app::input::Device::{Gamepad, Keyboard};
use crate::app::input::pads::{Change, Part};
use crate::app::input::{Control, Device, Intents};
use crate::app::race::{Play, Racing};
use crate::app::replay::Replays;
use crate::app::settings::Page;
use crate::app::shell::Toasts;
use crate::app::ui::{Canvas, Focus, Kit, Spot};
use crate::app::{Screen, Tab, demo};
use crate::chess::table::Halt;
use crate::files::data_folder;
use crate::games::Level;
use crate::store::controls::Bindings;
use crate::store::settings;
use crate::text::Lang;

impl Player {
    fn bindings(&self) -> &Bindings {
        &self.get::<Prefs>().settings.controls
    }

    fn toast(&mut self) -> String {
        self.app.world_mut().resource_mut::<Toasts>().take().map(|(text, _)| text.to_string()).unwrap_or_default()
    }

    pub fn show(&mut self, screen: Screen) {
        demo::stage(self.app.world_mut(), screen, Lang::En);
        self.frames(4);
    }

    fn unplug(&mut self, pad: usize) {
        assert!(self.pad(pad, Change::Unplugged));
        self.frames(2);
    }
}

#[test]
fn one_device_alone_swaps_backs_out_and_resets() {
    for (device, [previous, next], confirm) in [(Keyboard, ["Q", "E"], "K"), (Gamepad, ["LB", "RB"], "Y")] {
        let home = tempfile::tempdir().unwrap();
        let mut player = Player::start(home.path(), device, WIDE);
        player.open_settings(Page::Controls);
        for other in Device::BOUND {
            player.choose(cell(Control::Next, other));
            assert!(player.sees("unbound"));
            match (device, other) {
                (Gamepad, Gamepad) => player.until("it to give up", |player| !player.sees("unbound")),
                _ => player.press(Control::Back),
            }
            assert!(!player.sees("unbound") && *player.bindings() == Bindings::default());
        }

        player.choose(cell(Control::PreviousTab, device));
        player.tap(device, next);
        assert_eq!(player.toast(), format!("That was in use, so “Next tab” is now {previous}."));
        let path = settings::path(&data_folder(home.path()));
        let file = retry(|| std::fs::read_to_string(&path).ok());
        let rows = format!("]\nnext_tab = \"{previous}\"\nprevious_tab = \"{next}\"\n");
        assert!(file.trim_start().starts_with("[controls.") && file.ends_with(&rows), "{file}");
        let hint = |kit: Kit| kit.labels(&[Control::PreviousTab, Control::NextTab]);
        assert_eq!(player.app.world_mut().run_system_cached(hint).unwrap(), format!("{next} / {previous}"));
        player.tap(device, next);
        assert_eq!(*player.get::<bevy::prelude::State<Tab>>().get(), Tab::Records);
        player.tap(device, previous);

        player.choose(Spot("reset-control", cell(Control::NextTab, device).1));
        assert_eq!(*player.bindings(), Bindings::default());
        player.choose(cell(Control::Confirm, device));
        player.tap(device, confirm);
        assert_eq!(player.bindings().label(Control::Confirm, device), confirm);
        if device == Gamepad {
            player.choose(cell(Control::Next, device));
            player.tap(device, confirm);
            assert!(player.toast().starts_with("Nothing changed: “Choose”"));
        }
        player.choose("reset-controls");
        player.choose("sure");
        drop(player);
        assert_eq!(settings::load(&data_folder(home.path())).unwrap().controls, Bindings::default());
    }
}

#[test]
fn unplugging_the_pad_in_use_pauses_and_nothing_sticks() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Gamepad, WIDE);
    assert!(player.pad(0, Change::Plugged("Pad".into())));
    player.frames(1);
    assert_eq!(player.toast(), "Gamepad connected: Pad");
    player.choose(Spot("tab", Tab::Arena as usize));
    player.choose("start");
    player.until("the shop", |player| player.sees("shop"));
    player.hold(Control::Left, true);
    player.unplug(1);
    assert!(player.get::<Intents>().holds(Control::Left) && player.toast().is_empty());
    player.unplug(0);
    assert!(!player.get::<Intents>().holds(Control::Left) && player.toast().contains("unplugged"));
    let halt = |player: &Player| player.get::<Arena>().sitting.as_ref().unwrap().table.halt.clone();
    player.until("the pause", |player| halt(player) == Some(Halt::Paused));
    player.choose("resume");
    player.until("the match to go on", |player| halt(player).is_none());

    let is_paused = |player: &Player| match &player.get::<Replays>().viewer {
        Some(viewer) => viewer.is_held,
        None => player.get::<Racing>().play.as_ref().unwrap().paused,
    };
    for screen in [Screen::Sudoku, Screen::Replay] {
        player.show(screen);
        player.press(Control::Up);
        assert!(!is_paused(&player), "{screen:?}");
        player.unplug(0);
        assert!(is_paused(&player), "{screen:?}");
    }
    // A wireless pad goes to sleep while its owner works in another window.
    player.press(Control::Down);
    player.app.world_mut().resource_mut::<crate::app::shell::Toasts>().take();
    player.set_focused(false);
    player.frames(2);
    player.unplug(0);
    assert!(player.toast().is_empty());
}

#[test]
fn back_closes_sudokus_digits_before_it_pauses() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Gamepad, WIDE);
    player.choose(Spot("tab", Tab::Race as usize));
    let sudoku = crate::app::race::Listed::find("sudoku").unwrap();
    player.app.world_mut().resource_mut::<Racing>().play = Some(Play::deal(sudoku, Level::Easy, 1, None));
    player.until("the board", |player| player.sees("board"));
    let state = |player: &Player| {
        let play = player.get::<Racing>().play.as_ref().unwrap();
        (play.board.as_ref().unwrap().tools().iter().any(|tool| tool.control == Control::Back), play.paused)
    };
    for (control, after) in
        [(Control::Confirm, (true, false)), (Control::Back, (false, false)), (Control::Back, (false, true))]
    {
        player.press(control);
        assert_eq!(state(&player), after);
    }
}

#[test]
fn a_pad_that_plays_another_program_wakes_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Gamepad, WIDE);
    let down = Change::Down(Part::Stick(Control::Down));
    assert!(player.pad(0, down.clone()));
    player.frames(1);
    player.set_focused(false);
    player.frames(1);
    assert!(!player.pad(0, down.clone()) && !player.get::<Intents>().holds(Control::Down));
    player.set_focused(true);
    player.frames(1);
    assert!(!player.get::<Intents>().holds(Control::Down) && player.pad(0, down));
}

#[test]
fn a_field_takes_a_quick_shift_enter_and_lets_go_of_either_device() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Keyboard, WIDE);
    player.show(Screen::Desk);
    player.choose("desk-draft");
    player.type_text("one");
    for (key, down) in [("ShiftLeft", true), ("Enter", true), ("Enter", false), ("ShiftLeft", false)] {
        player.hold_key(key, down);
    }
    player.frames(3);
    player.type_text("two");
    let desk = player.get::<Desk>();
    assert!(desk.drafts[&desk.open] == "one\ntwo" && !player.get::<Intents>().shift);
    for (device, key) in [(Keyboard, "Escape"), (Keyboard, "Tab"), (Gamepad, "B"), (Gamepad, "Right")] {
        assert!(player.get::<Focus>().is_typing);
        player.tap(device, key);
        assert!(!player.get::<Focus>().is_typing, "{key}");
        player.choose("desk-draft");
    }
}

#[test]
fn a_pad_copies_a_message_tosses_a_pet_and_keeps_its_focus_in_view() {
    #[derive(bevy::prelude::Resource, Default)]
    struct Clipboard(Vec<OutputCommand>);
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Gamepad, WIDE);
    let spy = |canvas: bevy::prelude::Res<Canvas>, mut clipboard: bevy::prelude::ResMut<Clipboard>| {
        canvas.0.output_mut(|output| clipboard.0.append(&mut output.commands));
    };
    let spy = bevy::prelude::IntoScheduleConfigs::in_set(spy, crate::app::ui::UiSystems::Overlay);
    player.app.init_resource::<Clipboard>().add_systems(bevy_egui::EguiPrimaryContextPass, spy);
    for (screen, name) in [(Screen::Desk, "copy-answer"), (Screen::Chat, "copy-line")] {
        player.show(screen);
        player.frames(10);
        for _ in 0..10 {
            if !player.get::<Focus>().spots.iter().any(|(spot, _)| spot.0 == name) {
                player.press(Control::ScrollUp);
                player.frames(8);
            }
        }
        player.choose(player.get::<Focus>().spots.iter().find(|(spot, _)| spot.0 == name).unwrap().0);
        let copied = std::mem::take(&mut player.app.world_mut().resource_mut::<Clipboard>().0);
        assert!(matches!(&copied[..], [OutputCommand::CopyText(text)] if text.len() > 3), "{copied:?}");
    }

    player.choose("pet-tank");
    player.choose(Spot("pet-deed", 1));
    let world = player.app.world_mut();
    let mut pets = world.query::<&crate::app::pets::Pet>();
    assert!(pets.iter(world).any(|pet| pet.body.state() == crate::pet::physics::State::Flying));

    player.show(Screen::Controls);
    player.go_to(cell(Control::Up, Gamepad));
    for _ in 0..4 {
        player.press(Control::ScrollDown);
    }
    player.frames(12);
    let (focus, (ring, view)) = (player.get::<Focus>(), player.get::<Focus>().ring.unwrap());
    assert!(player.focus() == "bind-button" && focus.current.unwrap().1 > 10 && view.contains(ring.center()));
}
