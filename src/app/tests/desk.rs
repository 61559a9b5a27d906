//! The Desk tab, with sample sessions. The hub is real and has no DSH, so it refuses whatever is sent.

use std::sync::Arc;

use super::rig::{Player, WIDE, retry};
use crate::app::desk::Desk;
use crate::app::help::Help;
use crate::app::input::{Control, Device};
use crate::app::ui::{Focus, Spot};
use crate::app::{Screen, Tab, demo};
use crate::desk::{Grounds, Listing, Mode, Page, Route, Row, SessionInfo, State, Transcript, Turn};
use crate::files::data_folder;
use crate::hub::DeskUpdate;
use crate::msg;
use crate::store::{Store, settings};
use crate::text::Lang;

fn at_desk(home: &std::path::Path, device: Device, size: (u32, u32)) -> Player {
    let mut player = Player::start(home, device, size);
    demo::stage(player.app.world_mut(), Screen::Desk, Lang::En);
    player.frames(4);
    player
}

fn hear(player: &mut Player, update: DeskUpdate) {
    player.app.world_mut().resource_mut::<Desk>().receive(update);
    player.frames(3);
}

fn attempt(player: &mut Player, text: &str) -> u128 {
    player.app.world_mut().resource_mut::<Desk>().attempt(text)
}

fn draft(player: &Player) -> &str {
    let desk = player.get::<Desk>();
    &desk.drafts[&desk.open]
}

#[test]
fn every_device_sets_the_mode_reads_the_guidance_and_changes_the_options() {
    for (device, size) in [(Device::Mouse, WIDE), (Device::Keyboard, (700, 1000)), (Device::Gamepad, (640, 480))] {
        let home = tempfile::tempdir().unwrap();
        let (folder, mut player) = (data_folder(home.path()), at_desk(home.path(), device, size));
        player.choose(Spot("desk-mode", 1));
        retry(|| (Store::open(&folder).unwrap().mode("0") == Ok(Mode::FirstPrinciples)).then_some(()));

        if device == Device::Gamepad {
            player.choose("desk-sessions");
        } else {
            player.choose(Spot("desk-guidance", 1));
            player.choose("close");
        }
        player.choose("desk-settings");
        player.choose(Spot("desk-autostart", 0));
        player.choose("desk-fallback");
        let is_saved = |desk: &crate::desk::Settings| !desk.autostart && desk.auto.fallback == "ptc";
        retry(|| is_saved(&settings::load(&folder).unwrap().desk).then_some(()));
    }
}

#[test]
fn a_draft_is_kept_until_dsh_has_taken_it() {
    let home = tempfile::tempdir().unwrap();
    let mut player = at_desk(home.path(), Device::Mouse, WIDE);
    player.choose("desk-draft");
    player.type_text("Count the crabs");
    player.choose("desk-send");
    player.until("the refusal", |player| player.get::<Desk>().refusal().is_some());
    assert_eq!(draft(&player), "Count the crabs");

    let id = attempt(&mut player, "Count the");
    hear(&mut player, DeskUpdate::Sent(id, Ok(())));
    assert_eq!((draft(&player), player.get::<Desk>().refusal()), (" crabs", None));
}

#[test]
fn a_field_under_a_dialog_takes_no_key_and_has_them_back_afterwards() {
    for closer in [Control::Confirm, Control::Back, Control::Help] {
        let home = tempfile::tempdir().unwrap();
        let mut player = at_desk(home.path(), Device::Keyboard, WIDE);
        player.choose("desk-draft");
        player.type_text("Count the");
        player.press(Control::Help);
        player.frames(2);
        player.type_text(" stray");
        player.press(closer);
        player.frames(2);
        let desk = player.get::<Desk>();
        assert!(!desk.is_sending() && desk.refusal().is_none(), "{closer:?} sent the draft");
        assert!(!player.get::<Help>().is_open, "{closer:?}");
        player.type_text(" crabs");
        assert_eq!(draft(&player), "Count the crabs", "{closer:?}");
    }
}

#[test]
fn the_scroll_controls_move_the_dialog_of_sessions() {
    let home = tempfile::tempdir().unwrap();
    let mut player = at_desk(home.path(), Device::Gamepad, (640, 480));
    let session = |id: usize| SessionInfo { id: id.to_string(), ..SessionInfo::default() };
    let rows = (0..100).map(|id| Row { session: session(id), mode: Mode::Normal, state: State::Idle }).collect();
    hear(&mut player, DeskUpdate::Listing(Ok(Arc::new(Listing { rows, ..Listing::default() }))));
    player.choose("desk-sessions");
    player.go_to(Spot::of("desk-session", "0"));
    for _ in 0..6 {
        player.press(Control::ScrollDown);
        player.frames(8);
    }
    let focus = player.get::<Focus>().current;
    assert!((5..100).any(|id| focus == Some(Spot::of("desk-session", &id.to_string()))), "{focus:?}");
}

#[test]
fn a_draft_keeps_its_id_until_it_changes_or_arrives_and_holds_up_no_other_session() {
    let mut desk = Desk::default();
    desk.open = Some("slow".into());
    let first = desk.attempt("/compact");
    desk.open = Some("other".into());
    assert!(!desk.is_sending());
    desk.receive(DeskUpdate::Sent(first, Err(msg!("steer-silent").into())));
    assert_eq!(desk.refusal(), None);

    desk.open = Some("slow".into());
    assert!(desk.refusal().is_some() && !desk.is_sending());
    assert_eq!(desk.attempt("/compact"), first);
    assert!(desk.is_sending());
    let changed = desk.attempt("Count");
    assert_ne!(changed, first);
    desk.receive(DeskUpdate::Sent(changed, Ok(())));
    assert_ne!(desk.attempt("Count"), changed);
}

#[test]
fn a_long_session_opens_at_its_end_and_only_that_is_laid_out() {
    let home = tempfile::tempdir().unwrap();
    let mut player = at_desk(home.path(), Device::Keyboard, WIDE);
    let turn =
        |number| Turn { number, answer: format!("- {number}"), guidance: vec!["Think".into()], ..Turn::default() };
    let transcript = Transcript { turns: (1..=2_000).map(turn).collect(), ..Transcript::default() };
    hear(&mut player, DeskUpdate::Page("0".into(), Ok(Arc::new(Page { transcript, ..Page::default() }))));
    player.until("the last turn", |player| player.sees(Spot("desk-guidance", 2_000)));
    assert!(player.get::<Focus>().spots.iter().filter(|(spot, _)| spot.0 == "desk-guidance").count() < 10);
    player.press(Control::ScrollUp);
    player.frames(20);
    assert!(!player.sees(Spot("desk-guidance", 2_000)));
    let id = attempt(&mut player, "More");
    hear(&mut player, DeskUpdate::Sent(id, Ok(())));
    player.until("the end, after sending", |player| player.sees(Spot("desk-guidance", 2_000)));
}

#[test]
fn a_route_shows_for_three_seconds_on_any_tab() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    assert_eq!(*player.get::<bevy::prelude::State<Tab>>().get(), Tab::Home);
    let route = Route { preset: "minimal".into(), grounds: Grounds::Fallback(msg!("route-unanswered")) };
    // A frame is 50 ms of the window's clock.
    hear(&mut player, DeskUpdate::Routed("0".into(), route));
    player.frames(55);
    assert!(player.get::<Desk>().flash.is_some());
    player.frames(5);
    assert!(player.get::<Desk>().flash.is_none());
}
