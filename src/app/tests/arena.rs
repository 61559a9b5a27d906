//! Matches in the window.

use std::sync::Arc;

use bevy::prelude::State;

use super::rig::{Player, WIDE};
use crate::app::Tab;
use crate::app::arena::{Arena, Sitting};
use crate::app::bridge::{Prefs, Records};
use crate::app::input::{Control, Device};
use crate::app::ui::Spot;
use crate::chess::table::{Halt, Seat, Table};
use crate::chess::{Match, PerSide, Phase, Pos, Roster, Side, Team};
use crate::files::data_folder;
use crate::store::{Store, settings};

impl Player {
    pub fn game(&self) -> &Match {
        &self.get::<Arena>().sitting.as_ref().unwrap().table.game
    }

    pub fn team(&self) -> &Team {
        self.game().team(Side::Blue)
    }

    pub fn has_match(&self) -> bool {
        self.get::<Arena>().sitting.is_some()
    }

    fn buy_first_offer(&mut self) {
        let next = self.team().next_id;
        self.choose(Spot("shop", 0));
        self.until("a purchase", |player| player.team().next_id > next);
    }
}

fn plays_a_whole_match(device: Device, size: (u32, u32)) {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), device, size);
    player.choose("play");
    player.until("a match", Player::has_match);

    player.buy_first_offer();
    player.carry(Spot("bench", 0), Spot("cell", 2 * 14 + 3));
    player.until("the move", |player| player.team().units[0].pos == Pos::new(2, 3));
    player.carry(Spot("cell", 2 * 14 + 3), Spot("sell", 0));
    player.until("the sale", |player| player.team().units.is_empty() && player.team().gold == 5);
    player.choose("refresh");
    player.choose("level-up");
    player.until("a level", |player| (player.team().level, player.team().gold) == (3, 0));

    while player.game().ending().is_none() {
        let round = player.game().round();
        if round > 1 && !player.team().bench_is_full(&Roster::standard()) {
            player.buy_first_offer();
        }
        player.choose("fight");
        player.choose("skip");
        player.until("the next round", |player| player.game().round() > round || player.game().ending().is_some());
    }
    let (rounds, seed) = (player.game().round(), player.game().seed);
    assert!(rounds >= 7 && player.team().fielded().count() >= 4);
    player.press(Control::Confirm);
    player.frames(5);
    assert_eq!(player.game().seed, seed, "a press meant for Skip started a rematch");
    player.choose("rematch");
    player.until("a rematch", |player| player.has_match() && player.game().seed != seed);
    player.choose(Spot("tab", Tab::Records as usize));
    player.until("the record book", |player| player.get::<Records>().0.is_some());
    let book = player.get::<Records>().0.clone().unwrap();
    assert_eq!((book.finished.len(), book.finished[0].summary.rounds, book.unfinished.len()), (1, rounds, 1));
}

#[test]
fn the_keyboard_alone_plays_a_whole_match() {
    plays_a_whole_match(Device::Keyboard, WIDE);
}

#[test]
fn a_gamepad_alone_plays_a_whole_match_in_the_smallest_window() {
    plays_a_whole_match(Device::Gamepad, (640, 480));
}

#[test]
fn the_mouse_alone_plays_a_whole_match_in_a_tall_window() {
    plays_a_whole_match(Device::Mouse, (700, 1000));
}

#[test]
fn a_match_and_the_settings_survive_a_restart_and_it_can_be_resigned() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    player.open_settings(crate::app::settings::Page::Models);
    player.choose(Spot("attempts", 1));
    player.press(Control::NextTab);
    player.choose("play");
    player.until("a match", Player::has_match);
    player.buy_first_offer();
    let before = player.game().clone();
    drop(player);

    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    player.until("the match again", Player::has_match);
    assert_eq!((player.game(), player.get::<Prefs>().settings.models.attempts), (&before, 4));
    player.choose("play");
    player.choose("pause");
    player.choose("resign");
    player.choose("keep");
    assert_eq!(player.game().ending(), None);
    player.choose("resign");
    player.choose("sure");
    player.until("the end", |player| {
        player.game().ending().is_some_and(|end| end.resigned && end.winner == Some(Side::Red))
    });
}

#[test]
fn a_watched_match_plays_on_behind_another_tab_and_window_but_not_when_paused() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Gamepad, WIDE);
    player.choose("set-up");
    player.choose(Spot("blue-kind", 2));
    player.choose("start");
    player.choose(Spot("speed", 2));
    player.go_to(Spot("tab", 0));
    player.press(Control::Pause);
    player.until("the pause", |player| player.sees("resume"));
    assert_eq!(player.focus(), "resume");
    let clock = |player: &Player| {
        player.get::<Arena>().sitting.as_ref().unwrap().playback.as_ref().map(|playback| playback.clock)
    };
    let stopped = clock(&player);
    player.frames(20);
    assert_eq!(clock(&player), stopped);
    player.choose("resume");
    player.press(Control::NextTab);
    player.set_focused(false);
    // The pad now belongs to another program.
    player.press(Control::NextTab);
    let round = player.game().round();
    player.until("two more rounds", |player| player.game().round() >= round + 2);
    assert_eq!(*player.get::<State<Tab>>().get(), Tab::Race);
}

pub(super) fn person_against_model() -> Table {
    let seat = |name: &str| Seat::new(name.parse().unwrap(), None);
    Table::new(Roster::standard(), 1, PerSide { blue: seat("person"), red: seat("model:p/m") }).unwrap()
}

#[test]
fn a_match_with_a_model_comes_back_paused() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::open(&data_folder(home.path())).unwrap();
    let id = store.create_match(&person_against_model()).unwrap().id;
    store.set_match_in_window(Some(id)).unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    player.until("the match", Player::has_match);
    let halt = |player: &Player| player.get::<Arena>().sitting.as_ref().unwrap().table.halt.clone();
    assert_eq!(halt(&player), Some(Halt::Paused));
    player.choose("play");
    player.choose("resume");
    player.until("the missing DSH to be named", |player| matches!(halt(player), Some(Halt::Provider(Side::Red, _))));
}

#[test]
fn a_person_sees_neither_board_nor_reasoning_before_their_prep_ends() {
    let mut table = person_against_model();
    let hidden = Sitting::new(1, Arc::new(table.clone()), Vec::new());
    assert!(hidden.folds(1) && hidden.reveals(Side::Blue) && !hidden.reveals(Side::Red));
    table.game.end_prep(Side::Blue);
    assert!(!Sitting::new(1, Arc::new(table.clone()), Vec::new()).folds(1));
    table.game.end_prep(Side::Red);
    table.advance();
    assert!(table.game.phase() == Phase::Battle && Sitting::new(1, Arc::new(table), Vec::new()).reveals(Side::Red));
}

#[test]
fn one_press_of_skip_too_many_sells_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Gamepad, WIDE);
    player.choose("play");
    player.until("a match", Player::has_match);
    player.buy_first_offer();
    player.carry(Spot("bench", 0), Spot("cell", 3));
    player.press(Control::Fight);
    while player.game().round() == 1 {
        player.press(Control::Skip);
    }
    player.press(Control::Skip);
    player.press(Control::Refresh);
    player.until("the refresh", |player| player.game().prep(Side::Blue).refreshes == 1);
    assert_eq!(player.team().units.len(), 1);
}

#[test]
fn a_prompt_is_saved_as_it_is_typed_and_a_reset_only_when_confirmed() {
    let home = tempfile::tempdir().unwrap();
    let folder = data_folder(home.path());
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(settings::path(&folder), "[chess]\nred = 'model:p/m'\nred_prompt = 'Win.'").unwrap();
    let edit = |steps: &dyn Fn(&mut Player)| {
        let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
        player.choose("set-up");
        player.choose(Spot("prompt", 1));
        steps(&mut player);
        drop(player);
        settings::load(&folder).unwrap().chess.red_prompt
    };
    let typed = edit(&|player| {
        player.choose("prompt-field");
        player.type_text("!");
    });
    assert!(typed.len() == 5 && typed.contains("Win.") && typed.contains('!'), "{typed}");
    let backed_out = edit(&|player| {
        player.choose("reset");
        player.press(Control::Back);
    });
    assert_eq!(backed_out, typed);
    assert_eq!(edit(&|player| ["reset", "done"].into_iter().for_each(|button| player.choose(button))), "");
}

#[test]
fn the_record_book_follows_a_match_that_plays_on_behind_it() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    for spot in [
        Spot("set-up", 0),
        Spot("blue-kind", 1),
        Spot("start", 0),
        Spot("speed", 2),
        Spot("tab", Tab::Records as usize),
    ] {
        player.choose(spot);
    }
    let round = player.game().round();
    player.until("the list to move on", |player| {
        player.get::<Records>().0.as_ref().is_some_and(|book| book.unfinished[0].summary.rounds > round)
    });
}
