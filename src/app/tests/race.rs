//! Minigames in the window, in training and against a command.

use std::path::Path;

use bevy::prelude::State;
use bevy_egui::egui::vec2;

use super::rig::{Player, WIDE};
use crate::app::Tab;
use crate::app::bridge::Prefs;
use crate::app::input::{Control, Device};
use crate::app::race::{Ledger, Listed, Play, Racing};
use crate::app::ui::{Focus, Spot};
use crate::files::data_folder;
use crate::games::blocks::{Blocks, COLUMNS};
use crate::games::doubling::Doubling;
use crate::games::fifteen::{self, Fifteen};
use crate::games::snake::Snake;
use crate::games::sudoku::{self, Sudoku};
use crate::games::{CATALOGUE, Direction, Game, Level, State as BoardState};
use crate::os::handover::RaceLine;
use crate::race::{CommandRace, Outcome};

const ARROWS: [Control; 4] = [Control::Up, Control::Down, Control::Left, Control::Right];

impl Player {
    fn play(&self) -> &Play {
        self.get::<Racing>().play.as_ref().unwrap()
    }

    fn board<G: Game>(&self) -> G {
        serde_json::from_value(self.play().board.as_ref().unwrap().save()).unwrap()
    }

    fn fact(&self, name: &str) -> u64 {
        self.play().facts().into_iter().find(|(known, _)| known == name).unwrap().1
    }

    fn training(home: &Path, device: Device, id: &str) -> Self {
        let mut player = Self::start(home, device, WIDE);
        player.choose("minigames");
        player.choose(Spot("train", CATALOGUE.iter().position(|entry| entry.id == id).unwrap()));
        player.until("a board", |player| player.sees("board"));
        player
    }

    fn racing(home: &Path, device: Device, id: &str) -> (Self, RaceLine) {
        let mut player = Self::start(home, device, WIDE);
        let line = player.race_a_command(home, id);
        (player, line)
    }

    fn race_a_command(&mut self, home: &Path, id: &str) -> RaceLine {
        let wish =
            CommandRace { text: "make".into(), project: "reef".into(), game: Some(id.into()), level: Level::Easy };
        let line = crate::app::tests::rig::retry(|| RaceLine::open(&data_folder(home), &wish).ok());
        self.until("the race", |player| {
            player.get::<Racing>().play.as_ref().is_some_and(|play| play.race.is_some() && play.is_playing())
        });
        self.until("its board", |player| player.sees("board"));
        line
    }

    fn solve_fifteen(&mut self) {
        while let Some(hint) = self.board::<Fifteen>().hint() {
            let (cell, gap) = (hint.targets[0], self.board::<Fifteen>().gap());
            let way =
                Direction::ALL.into_iter().find(|way| way.step(cell, (fifteen::SIDE, fifteen::SIDE)) == Some(gap));
            self.press(ARROWS[way.unwrap() as usize]);
        }
    }

    fn outcome(&mut self) -> Outcome {
        self.until("a verdict", |player| player.play().verdict.is_some());
        self.play().verdict.as_ref().unwrap().outcome
    }
}

#[test]
fn every_game_has_a_view_and_its_strings() {
    for entry in CATALOGUE {
        let board = (Listed::find(entry.id).unwrap().deal)(Level::Easy, 1);
        let facts = board.facts().into_iter().map(|(name, _)| crate::games::fact_label(&name));
        for text in [crate::games::title(entry.id), crate::games::rules(entry.id)].into_iter().chain(facts) {
            assert_ne!(text.to_string(), text.key);
        }
    }
}

#[test]
fn finishing_first_wins_the_race_and_the_book_can_be_cleared() {
    let home = tempfile::tempdir().unwrap();
    let (mut player, _line) = Player::racing(home.path(), Device::Gamepad, "fifteen");
    assert_eq!(*player.get::<State<Tab>>().get(), Tab::Race);
    // No hints in a race.
    (0..6).for_each(|_| player.press(Control::Hint));
    assert_eq!(player.fact("fifteen-moves"), 0);
    assert!(!player.is_celebrating());
    player.solve_fifteen();
    assert!(player.is_celebrating());
    assert_eq!(player.outcome(), Outcome::Won);
    player.choose("leave");
    player.choose(Spot("tab", Tab::Records as usize));
    player.choose(Spot("book", 1));
    let total = |player: &Player| player.get::<Ledger>().book.as_ref().map(|book| (book.total, book.wins));
    player.until("the win in the book", |player| total(player) == Some((1, 1)));
    player.choose("clear");
    player.choose("sure");
    player.until("an empty book", |player| total(player) == Some((0, 0)));
}

#[test]
fn after_the_command_wins_a_stray_key_answers_nothing_and_the_board_can_be_finished_unrecorded() {
    let home = tempfile::tempdir().unwrap();
    let (mut player, line) = Player::racing(home.path(), Device::Keyboard, "fifteen");
    line.end(true);
    assert_eq!(player.outcome(), Outcome::Lost);
    player.frames(2);
    player.press(Control::Confirm);
    assert!(player.play().verdict.is_some());
    player.choose("go-on");
    player.solve_fifteen();
    player.frames(30);
    assert_eq!((player.play().state(), &player.play().verdict), (Some(BoardState::Won), &None));
    assert_eq!(player.get::<Racing>().view.last.as_ref().unwrap().record.outcome, Outcome::Lost);
}

#[test]
fn a_top_out_restarts_within_the_race_and_giving_up_is_a_loss() {
    let home = tempfile::tempdir().unwrap();
    let (mut player, _line) = Player::racing(home.path(), Device::Gamepad, "blocks");
    player.press(Control::Hold);
    assert!(player.board::<Blocks>().held().is_some());
    let left_edge = |player: &Player| player.board::<Blocks>().ghost().iter().map(|cell| cell % COLUMNS).min().unwrap();
    let start = left_edge(&player);
    player.press(Control::Left);
    player.frames(10);
    assert_eq!(left_edge(&player), start - 1, "a tap moves one cell");
    player.hold(Control::Left, true);
    player.frames(10);
    player.hold(Control::Left, false);
    assert_eq!(left_edge(&player), 0, "a held key repeats");
    while player.play().is_playing() {
        player.press(Control::Drop);
    }
    // Presses that come too late for the board go nowhere, and the card then has the focus.
    (0..3).for_each(|_| player.press(Control::Confirm));
    player.until("the card", |player| player.sees("again"));
    assert_eq!(player.focus(), "again");
    player.choose("again");
    player.until("a new board", |player| player.play().is_playing());
    assert_eq!((player.fact("restarts"), player.fact("blocks-pieces")), (1, 0));
    player.press(Control::Pause);
    player.choose("leave");
    assert_eq!(player.outcome(), Outcome::Quit);
}

#[test]
fn a_direction_held_through_a_wreck_does_not_choose_to_give_up() {
    let home = tempfile::tempdir().unwrap();
    let (mut player, _line) = Player::racing(home.path(), Device::Keyboard, "blocks");
    for _ in 0..2 {
        player.hold(Control::Right, true);
        while player.play().is_playing() {
            player.press(Control::Drop);
        }
        player.until("the card", |player| player.sees("again"));
        player.frames(10);
        assert_eq!(player.focus(), "again");
        player.hold(Control::Right, false);
        player.choose("again");
        player.until("a new board", |player| player.play().is_playing() && player.sees("board"));
    }
}

#[test]
fn a_gamepad_fills_a_sudoku_through_the_pad_and_the_board_survives_a_restart() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::training(home.path(), Device::Gamepad, "sudoku");
    let cell = (0..sudoku::CELLS).find(|&cell| player.board::<Sudoku>().digit(cell).is_none()).unwrap();
    for control in [Control::Mark, Control::Confirm, Control::Up, Control::Confirm, Control::Mark] {
        player.press(control);
    }
    assert_eq!(player.board::<Sudoku>().marks(cell).collect::<Vec<_>>(), [2]);
    for control in [Control::Confirm, Control::Right, Control::Down, Control::Confirm] {
        player.press(control);
    }
    assert_eq!(player.board::<Sudoku>().digit(cell), Some(9));
    let before = player.play().board.as_ref().unwrap().save();
    drop(player);

    let mut player = Player::start(home.path(), Device::Gamepad, WIDE);
    player.choose("minigames");
    player.choose("take-up");
    assert_eq!(player.play().board.as_ref().unwrap().save(), before);
    player.press(Control::Undo);
    assert_eq!(player.board::<Sudoku>().digit(cell), None);
}

#[test]
fn hints_alone_clear_each_puzzle_and_training_is_not_recorded() {
    let home = tempfile::tempdir().unwrap();
    for id in ["mines", "sudoku", "fifteen"] {
        let mut player = Player::training(home.path(), Device::Keyboard, id);
        for _ in 0..5_000 {
            if player.play().is_playing() {
                player.press(Control::Hint);
            }
        }
        assert_eq!((player.play().state(), &player.get::<Racing>().view.last), (Some(BoardState::Won), &None), "{id}");
    }
}

#[test]
fn presses_within_one_frame_are_all_played_in_order() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::training(home.path(), Device::Keyboard, "2048");
    let mut expected = player.board::<Doubling>();
    for way in [3, 0, 2, 1, 3, 3, 0] {
        expected.play(Direction::ALL[way]);
        player.hold(ARROWS[way], true);
        player.hold(ARROWS[way], false);
    }
    player.frames(1);
    assert_eq!(player.play().board.as_ref().unwrap().save(), serde_json::json!(expected));
}

#[test]
fn the_snake_pauses_when_the_focus_leaves_and_waits_to_be_resumed() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::training(home.path(), Device::Gamepad, "snake");
    player.press(Control::Up);
    player.until("a step", |player| player.fact("snake-steps") > 0);
    player.set_focused(false);
    player.frames(1);
    let head = player.board::<Snake>().body()[0];
    player.set_focused(true);
    player.press(Control::Left);
    player.frames(20);
    assert_eq!(player.board::<Snake>().body()[0], head);
    player.choose("go-on");
    player.until("another step", |player| player.board::<Snake>().body()[0] != head);
    assert_eq!(player.board::<Snake>().heading(), Direction::Up);
}

#[test]
fn no_game_takes_a_key_while_it_is_paused_or_unfocused() {
    for entry in CATALOGUE {
        let home = tempfile::tempdir().unwrap();
        let mut player = Player::training(home.path(), Device::Keyboard, entry.id);
        let board = |player: &Player| player.play().board.as_ref().unwrap().save();
        player.press(Control::Pause);
        let before = board(&player);
        ARROWS.into_iter().for_each(|control| player.press(control));
        assert!(player.play().paused && board(&player) == before, "{} while paused", entry.id);

        player.choose("go-on");
        player.set_focused(false);
        player.frames(2);
        let before = board(&player);
        [Control::Confirm, Control::Drop].into_iter().chain(ARROWS).for_each(|control| player.press(control));
        assert_eq!(board(&player), before, "{} while unfocused", entry.id);
    }
}

#[test]
fn a_key_that_was_released_in_another_window_does_not_stick() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::training(home.path(), Device::Keyboard, "blocks");
    let column = |player: &Player| player.board::<Blocks>().falling().unwrap().1[0] % COLUMNS;
    let start = column(&player);
    player.hold(Control::Left, true);
    player.frames(1);
    player.set_focused(false);
    player.frames(2);
    assert_eq!(column(&player), start - 1);
    player.set_focused(true);
    player.choose("go-on");
    player.frames(20);
    assert_eq!((player.play().paused, column(&player)), (false, start - 1));
}

#[test]
fn the_mouse_opens_mines_and_swipes_tiles() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::training(home.path(), Device::Mouse, "mines");
    player.choose("board");
    assert!(player.fact("mines-opened") >= 9);
    drop(player);

    let mut player = Player::training(home.path(), Device::Mouse, "2048");
    let mut expected = player.board::<Doubling>();
    for (way, by) in
        [(Direction::Left, vec2(-60.0, 5.0)), (Direction::Down, vec2(8.0, 70.0)), (Direction::Right, vec2(90.0, 0.0))]
    {
        expected.play(way);
        player.go_to("board");
        player.button(true);
        player.point_at(player.rect_of("board".into()).center() + by);
        player.button(false);
        player.frames(5);
    }
    assert_eq!(player.play().board.as_ref().unwrap().save(), serde_json::json!(expected));
}

#[test]
fn the_last_game_cannot_be_turned_off() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    player.open_settings(crate::app::settings::Page::Races);
    (0..CATALOGUE.len()).for_each(|index| player.choose(Spot("game", index)));
    player.until("the settings", |player| player.get::<Prefs>().settings.race.enabled(CATALOGUE).len() == 1);
    assert_eq!(player.get::<Prefs>().settings.race.enabled(CATALOGUE)[0].id, CATALOGUE.last().unwrap().id);
}

#[test]
fn an_offer_never_takes_the_focus() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    crate::app::race::stage(player.app.world_mut(), None, crate::text::Lang::En);
    for _ in 0..5 {
        player.press(Control::NextTab);
        player.frames(2);
        let focus = player.get::<Focus>().current.unwrap();
        assert!(player.sees("accept") && !["accept", "skip-offer", "snooze", "never"].contains(&focus.0), "{focus:?}");
    }
    player.go_to("accept");
}

#[test]
fn races_never_push_a_training_board_off_the_shelf() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::training(home.path(), Device::Keyboard, "sudoku");
    player.press(Control::Digit(5));
    let before = player.play().board.as_ref().unwrap().save();
    for _ in 0..5 {
        player.race_a_command(home.path(), "2048").end(true);
        player.outcome();
    }
    let _line = player.race_a_command(home.path(), "2048");
    drop(player);

    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    player.until("the shelf", |player| !player.get::<Racing>().shelf.is_empty());
    assert!(player.get::<Racing>().shelf.iter().any(|play| play.board.as_ref().unwrap().save() == before));
}

#[test]
fn a_raced_board_that_is_left_from_its_pause_is_kept_and_the_shelf_stays_short() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::training(home.path(), Device::Mouse, "sudoku");
    let many = serde_json::to_string(&[(); 9].map(|()| player.play().save())).unwrap();
    player.app.world_mut().resource_mut::<Racing>().restore(&many);
    assert_eq!(player.get::<Racing>().shelf.len(), 4);

    player.race_a_command(home.path(), "2048").end(true);
    player.outcome();
    player.until_with_no_time_passing("the verdict's card", |player| player.sees("leave"));
    player.go_to("leave");
    player.click();
    assert!(player.play().verdict.is_some(), "a click that was meant for the board answered it");
    player.choose("go-on");
    player.tap(Device::Keyboard, "P");
    player.choose("leave");
    let shelf: Vec<_> = player.get::<Racing>().shelf.iter().map(|play| play.game.id).collect();
    assert_eq!(shelf, ["2048", "sudoku", "sudoku"]);
}

#[test]
fn a_game_that_moves_by_itself_is_paused_after_a_suspend() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::training(home.path(), Device::Keyboard, "blocks");
    assert!(!player.play().paused);
    *player.app.world_mut().resource_mut::<Racing>().play.as_mut().unwrap().driven_ms.as_mut().unwrap() -= 60_000;
    player.app.update();
    assert!(player.play().paused);
}

#[test]
fn tab_passes_over_the_search_field_and_enter_types_in_it() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    player.choose(Spot("tab", Tab::Records as usize));
    player.until("the book", |player| player.get::<Ledger>().book.is_some());
    crate::app::demo::stage(player.app.world_mut(), crate::app::Screen::Races, crate::text::Lang::En);
    player.until("the search field", |player| player.sees("search"));
    player.press(Control::Next);
    player.type_text("a");
    assert_eq!(player.get::<Ledger>().filter.text, "");
    player.choose("search");
    player.type_text("b");
    assert_eq!(player.get::<Ledger>().filter.text, "b");
}

#[test]
fn a_puzzles_clock_keeps_time_at_one_frame_a_second() {
    let home = tempfile::tempdir().unwrap();
    let mut player = Player::training(home.path(), Device::Keyboard, "sudoku");
    let before = player.play().elapsed;
    player.app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(std::time::Duration::from_secs(1)));
    player.frames(5);
    assert!((player.play().elapsed - before - 5.0).abs() < 0.01);
}
