//! Presses that were meant for something else: what was there a moment ago, or what lies on top.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::{Ime, State};
use bevy_egui::egui::pos2;

use super::rig::{Player, WIDE};
use crate::app::arena::{Arena, Sitting};
use crate::app::bridge::Prefs;
use crate::app::desk::Desk;
use crate::app::goals::Goals;
use crate::app::input::{Control, Device};
use crate::app::pets::{Page, Talk};
use crate::app::ui::{Focus, Spot};
use crate::app::{Screen, Tab, demo};
use crate::chess::table::Halt;
use crate::chess::{Action, Side, UnitId};
use crate::desk::{Listing, Mode, Row, SessionInfo, State as SessionState};
use crate::files::data_folder;
use crate::hub::{Command, DeskOrder, DeskUpdate, GoalAct, GoalOrder, Order, PetOrder, RaceOrder};
use crate::msg;
use crate::pet::Profile;
use crate::store::settings;
use crate::text::Lang;

const DEVICES: [Device; 3] = [Device::Mouse, Device::Keyboard, Device::Gamepad];

impl Player {
    fn at(home: &Path, device: Device, screen: Screen) -> Self {
        let mut player = Self::start(home, device, WIDE);
        player.until("the hub", |player| Arc::strong_count(&player.get::<Goals>().view) > 1);
        demo::stage(player.app.world_mut(), screen, Lang::En);
        player.frames(4);
        player
    }

    /// A press right after `change` sends nothing that `is_it`, and one that is made at leisure does.
    #[track_caller]
    fn waits_out_a_slip(&mut self, spot: impl Into<Spot>, change: impl FnOnce(&mut Self), is_it: fn(&Command) -> bool) {
        let spot = spot.into();
        change(self);
        self.until_with_no_time_passing("the button", |player| player.sees(spot));
        self.frames(2);
        self.sent();
        self.app.world_mut().resource_mut::<Focus>().jump(spot);
        self.point_at(self.rect_of(spot).center());
        self.frames(1);
        self.activate();
        assert!(!self.sent().iter().any(is_it), "{spot:?} took a press at once");
        self.choose(spot);
        assert!(self.sent().iter().any(is_it), "{spot:?} takes no press");
    }

    fn list(&mut self, sessions: &[(&str, SessionState)]) {
        let row = |&(id, state): &(&str, SessionState)| {
            let session = SessionInfo { id: id.into(), folder: id.into(), ..SessionInfo::default() };
            Row { session, mode: Mode::Normal, state }
        };
        let listing = Listing { rows: sessions.iter().map(row).collect(), ..Listing::default() };
        self.tell_the_desk(DeskUpdate::Listing(Ok(Arc::new(listing))));
    }

    fn tell_the_desk(&mut self, update: DeskUpdate) {
        self.app.world_mut().resource_mut::<Desk>().receive(update);
        self.frames(2);
    }

    fn desk_draft(&self) -> &str {
        let desk = self.get::<Desk>();
        desk.drafts.get(&desk.open).map_or("", String::as_str)
    }

    fn sales(&self) -> Vec<UnitId> {
        let sold =
            |command| if let Command::Play(_, Order::Act(Action::Sell(unit))) = command { Some(unit) } else { None };
        self.sent().into_iter().filter_map(sold).collect()
    }

    fn with_two_units(home: &Path) -> Self {
        let mut player = Self::start(home, Device::Mouse, WIDE);
        player.choose("play");
        player.until("a match", Self::has_match);
        for slot in 0..2 {
            player.choose(Spot("shop", slot));
            player.until("a purchase", |player| player.team().units.len() > slot);
        }
        player.hold_back_commands();
        player
    }
}

#[test]
fn a_card_that_spends_tokens_waits_to_be_seen() {
    let resumes = |command: &Command| matches!(command, Command::Play(_, Order::Resume { .. }));
    let halts =
        [(Halt::Paused, "resume"), (Halt::TokenCap, "allow"), (Halt::Provider(Side::Red, msg!("done")), "resume")];
    for device in DEVICES {
        let home = tempfile::tempdir().unwrap();
        let mut player = Player::start(home.path(), device, WIDE);
        player.choose(Spot("tab", Tab::Arena as usize));
        player.hold_back_commands();
        for (halt, button) in halts.clone() {
            let stop = |player: &mut Player| {
                let mut table = super::arena::person_against_model();
                table.halt = Some(halt);
                let mut arena = player.app.world_mut().resource_mut::<Arena>();
                (arena.sitting, arena.setting_up) = (Some(Sitting::new(1, Arc::new(table), Vec::new())), false);
            };
            player.waits_out_a_slip(button, stop, resumes);
        }
    }
}

#[test]
fn a_double_press_starts_no_match_with_a_model() {
    for device in DEVICES {
        let home = tempfile::tempdir().unwrap();
        std::fs::create_dir(data_folder(home.path())).unwrap();
        std::fs::write(settings::path(&data_folder(home.path())), "[chess]\nred = 'model:p/m'").unwrap();
        let mut player = Player::start(home.path(), device, WIDE);
        player.hold_back_commands();
        let starts = |command: &Command| matches!(command, Command::NewMatch(_));
        player.waits_out_a_slip("start", |player| player.choose("set-up"), starts);
        player.choose(Spot("prompt", 1));
        player.frames(20);
        player.waits_out_a_slip("start", |player| player.choose("done"), starts);
    }
}

#[test]
fn a_double_press_of_a_goals_pause_does_not_resume_it() {
    let resumes = |command: &Command| matches!(command, Command::Goal(GoalOrder::For(_, GoalAct::Resume)));
    let pause = |player: &mut Player| {
        let mut goals = player.app.world_mut().resource_mut::<Goals>();
        Arc::make_mut(&mut goals.view).goals[0].goal.continuation.interrupt();
    };
    for (is_open, button) in [(false, Spot("goal-bar-resume", 1)), (true, Spot("goal-resume", 0))] {
        let home = tempfile::tempdir().unwrap();
        let mut player = Player::at(home.path(), Device::Mouse, Screen::GoalBar);
        player.hold_back_commands();
        if is_open {
            player.choose("goal-bar");
        }
        player.frames(20);
        player.waits_out_a_slip(button, pause, resumes);
    }
}

#[test]
fn a_gate_that_takes_anothers_place_waits_to_be_read() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at(home.path(), Device::Mouse, Screen::Goal);
    player.hold_back_commands();
    player.frames(20);
    let replace = |player: &mut Player| {
        let mut goals = player.app.world_mut().resource_mut::<Goals>();
        Arc::make_mut(&mut goals.view).goals[0].goal.plan.todos.last_mut().unwrap().id = "next".into();
    };
    let answers = |command: &Command| matches!(command, Command::Goal(GoalOrder::For(_, GoalAct::Answer(..))));
    player.waits_out_a_slip(Spot::of("goal-approve", "next"), replace, answers);
}

#[test]
fn send_and_stop_do_not_take_each_others_press() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at(home.path(), Device::Mouse, Screen::Desk);
    player.hold_back_commands();
    let sends = |command: &Command| matches!(command, Command::Desk(DeskOrder::Send(_)));
    let stops = |command: &Command| matches!(command, Command::Desk(DeskOrder::Cancel(_)));
    player.list(&[("0", SessionState::Idle)]);
    player.choose("desk-draft");
    player.type_text("Count the");
    player.waits_out_a_slip("desk-stop", |player| player.list(&[("0", SessionState::Working)]), stops);
    player.choose("desk-draft");
    player.tap(Device::Keyboard, "Tab");
    assert_eq!(player.focus(), "desk-send");
    player.waits_out_a_slip("desk-send", |player| player.list(&[("0", SessionState::Idle)]), sends);

    player.choose(Spot("tab", Tab::Pets as usize));
    player.choose(Spot("pet-page", Page::Chat as usize));
    player.choose("chat-field");
    player.type_text("Hello");
    let answer = |answer: Option<&'static str>| {
        move |player: &mut Player| {
            let mut talk = player.app.world_mut().resource_mut::<Talk>();
            talk.chats.get_mut(Profile::WHALE).unwrap().answer = answer.map(Into::into);
        }
    };
    player.waits_out_a_slip("chat-send", answer(Some("Hi")), |it| matches!(it, Command::Pet(PetOrder::Stop(_))));
    player.waits_out_a_slip("chat-send", answer(None), |it| matches!(it, Command::Pet(PetOrder::Chat { .. })));
}

#[test]
fn a_review_that_has_just_come_is_not_sent_back_by_a_slip() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at(home.path(), Device::Mouse, Screen::Review);
    player.hold_back_commands();
    player.tell_the_desk(DeskUpdate::Page("0".into(), Ok(Arc::default())));
    player.frames(20);
    let review = |player: &mut Player| demo::stage(player.app.world_mut(), Screen::Review, Lang::En);
    let sends = |command: &Command| matches!(command, Command::Desk(DeskOrder::SendFindings(..)));
    player.waits_out_a_slip(Spot("desk-findings", 1), review, sends);
}

#[test]
fn a_chat_that_has_just_failed_is_not_retried_by_a_slip() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at(home.path(), Device::Mouse, Screen::Chat);
    player.hold_back_commands();
    player.frames(20);
    let fail = |player: &mut Player| {
        let mut talk = player.app.world_mut().resource_mut::<Talk>();
        let chat = talk.chats.get_mut(Profile::WHALE).unwrap();
        (chat.answer, chat.failure) = (None, Some(msg!("done")));
    };
    player.waits_out_a_slip("chat-mend", fail, |command| matches!(command, Command::Pet(PetOrder::Retry(_))));
}

#[test]
fn the_rest_of_a_sentence_works_no_control_when_its_field_goes() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at(home.path(), Device::Keyboard, Screen::Desk);
    let tab = |player: &Player| *player.get::<State<Tab>>().get();
    player.choose("desk-draft");
    player.type_text("Count th");
    player.tell_the_desk(DeskUpdate::Listing(Err(msg!("steer-no-dsh"))));
    for _ in 0..10 {
        ["E", "M", "Space"].into_iter().for_each(|key| player.tap(Device::Keyboard, key));
        assert_eq!((tab(&player), player.get::<Prefs>().settings.mute), (Tab::Desk, false));
    }
    player.frames(22);
    player.press(Control::NextTab);
    assert_eq!(tab(&player), Tab::Pets);
}

#[test]
fn a_field_that_goes_while_nobody_types_holds_up_no_key() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at(home.path(), Device::Keyboard, Screen::Desk);
    player.choose("desk-draft");
    player.type_text("Count th");
    player.frames(70);
    player.tell_the_desk(DeskUpdate::Listing(Err(msg!("steer-no-dsh"))));
    player.press(Control::NextTab);
    assert_eq!(*player.get::<State<Tab>>().get(), Tab::Pets);
}

#[test]
fn an_offer_waits_to_be_seen() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at(home.path(), Device::Mouse, Screen::Home);
    player.hold_back_commands();
    let offer = |player: &mut Player| crate::app::race::stage(player.app.world_mut(), None, Lang::En);
    player.waits_out_a_slip("accept", offer, |it| matches!(it, Command::Race(RaceOrder::Accept(_))));
}

#[test]
fn undo_brings_back_a_sessions_own_text_and_never_anothers() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at(home.path(), Device::Mouse, Screen::Desk);
    player.hold_back_commands();
    player.list(&[("a", SessionState::Idle), ("b", SessionState::Idle)]);
    for (session, text) in [("a", "Secret"), ("b", "Crabs")] {
        player.choose(Spot::of("desk-session", session));
        player.choose("desk-draft");
        player.type_text(text);
        player.frames(30);
    }
    for _ in 0..3 {
        player.undo();
        assert_eq!(player.desk_draft(), "");
    }
}

#[test]
fn a_new_or_busier_session_moves_neither_the_composer_nor_the_focus() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at(home.path(), Device::Keyboard, Screen::Desk);
    player.hold_back_commands();
    player.list(&[("a", SessionState::Idle), ("b", SessionState::Idle)]);
    player.go_to(Spot::of("desk-session", "b"));
    player.list(&[("b", SessionState::Idle), ("a", SessionState::Idle)]);
    player.activate();
    player.tell_the_desk(DeskUpdate::Created("c".into()));
    assert_eq!(player.get::<Desk>().open.as_deref(), Some("b"));
}

#[test]
fn a_to_do_that_is_taken_leaves_what_was_typed_after_it() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::at(home.path(), Device::Keyboard, Screen::Goal);
    player.hold_back_commands();
    player.choose("goal-todo");
    player.type_text("First");
    player.activate();
    let compose = |player: &mut Player, word: &str| {
        player.compose(|window| Ime::Preedit { window, value: word.into(), cursor: Some((word.len(), word.len())) });
        player.frames(2);
    };
    player.compose(|window| Ime::Enabled { window });
    compose(&mut player, "di");
    let mut goals = player.app.world_mut().resource_mut::<Goals>();
    let todos = &mut Arc::make_mut(&mut goals.view).goals[0].goal.plan.todos;
    todos.push(todos[0].clone());
    player.frames(2);
    compose(&mut player, "di er");
    compose(&mut player, "");
    player.compose(|window| Ime::Commit { window, value: "第二".into() });
    player.frames(2);
    player.activate();
    let added = player.sent().into_iter().filter_map(|command| match command {
        Command::Goal(GoalOrder::For(_, GoalAct::AddTodo(text))) => Some(text),
        _ => None,
    });
    assert_eq!(added.collect::<Vec<_>>(), ["First", "第二"]);
}

#[test]
fn the_sell_key_sells_what_the_mouse_points_at_and_nothing_else() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_two_units(home.path());
    let second = player.team().bench().nth(1).unwrap().id;
    for (at, sold) in [(player.rect_of(Spot("bench", 1)).center(), vec![second]), (pos2(5.0, 400.0), Vec::new())] {
        player.app.world_mut().resource_mut::<Focus>().jump(Spot("bench", 0));
        player.point_at(at);
        player.frames(2);
        player.tap(Device::Keyboard, "X");
        assert_eq!(player.sales(), sold);
    }
}

#[test]
fn a_drag_that_ends_under_help_or_on_another_tab_does_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::with_two_units(home.path());
    let (unit, shop, field) = (Spot("bench", 0), Spot("shop", 3), Spot("cell", 3));
    let mut drag = |from, to, keys: &[&str]| {
        let to = player.rect_of(to).center();
        player.go_to(from);
        player.button(true);
        player.frames(1);
        player.point_at(to);
        player.frames(3);
        keys.iter().take(1).for_each(|key| player.tap(Device::Keyboard, key));
        player.button(false);
        player.frames(3);
        keys.iter().skip(1).for_each(|key| player.tap(Device::Keyboard, key));
        player.frames(3);
        player.sent().iter().filter(|command| matches!(command, Command::Play(_, Order::Act(_)))).count()
    };
    for (from, to) in [(unit, shop), (shop, field)] {
        assert_eq!([drag(from, to, &["F1", "F1"]), drag(from, to, &["E", "Q"])], [0, 0], "{from:?}");
        assert!(drag(from, to, &[]) > 0, "{from:?}");
    }
}

#[test]
fn presses_that_hurried_a_battle_neither_connect_nor_dismiss_the_guide_s_last_word() {
    let connects: fn(&Command) -> bool = |command| matches!(command, Command::Connect);
    let dismisses: fn(&Command) -> bool = |command| matches!(command, Command::Play(_, Order::EndGuide));
    for device in DEVICES {
        for (spot, is_it) in [("connect", connects), ("play-on", dismisses)] {
            let home = tempfile::tempdir().unwrap();
            let mut player = Player::at(home.path(), device, Screen::Guide);
            player.hold_back_commands();
            let end = |player: &mut Player| demo::stage(player.app.world_mut(), Screen::GuideEnd, Lang::En);
            player.waits_out_a_slip(spot, end, is_it);
        }
    }
}
