//! Odds, the coach and the figures of past battles in the window.

use std::path::Path;

use super::rig::{Player, WIDE, retry};
use crate::app::Tab;
use crate::app::arena::{Arena, Oracle};
use crate::app::bridge::Records;
use crate::app::input::{Control, Device};
use crate::app::ui::Spot;
use crate::chess::odds::Question;
use crate::chess::table::{Coach, Seat, Table};
use crate::chess::{Action, PerSide, Pos, Roster, Side};
use crate::files::data_folder;
use crate::store::Store;

/// Reopens a match in its third round, in which blue has lost the last battle.
fn reopen(home: &Path, device: Device, size: (u32, u32)) -> Player {
    let play = |seed| {
        let seats = PerSide::from_fn(|_| Seat::new("bot:normal".parse().unwrap(), None));
        let mut table = Table::new(Roster::standard(), seed, seats).unwrap();
        while table.game.round() < 3 {
            table.advance();
            table.game.settle();
        }
        table
    };
    let lost = |table: &Table| table.game.battles()[1].outcome.winner == Some(Side::Red);
    let mut table = (0..).map(play).find(|table| lost(table) && table.game.team(Side::Blue).units.len() == 3).unwrap();
    table.seats.blue.player = "person".parse().unwrap();
    // The worst of placements: all at the back, far from each other.
    for (id, row) in
        table.game.team(Side::Blue).units.iter().map(|unit| unit.id).collect::<Vec<_>>().into_iter().zip([0, 3, 1])
    {
        table.game.act(Side::Blue, Action::Move(id, Pos::new(row, if row == 1 { 6 } else { 0 }))).unwrap();
    }
    let store = Store::open(&data_folder(home)).unwrap();
    store.set_match_in_window(Some(store.create_match(&table).unwrap().id)).unwrap();
    let mut player = Player::start(home, device, size);
    player.until("the match", Player::has_match);
    player.choose("play");
    player
}

impl Player {
    fn coach(&self) -> Coach {
        self.get::<Arena>().sitting.as_ref().unwrap().table.coach
    }

    /// Waits until the screen has all the answers that it asks for.
    fn settle(&mut self) {
        self.frames(3);
        retry(|| {
            self.frames(1);
            (!self.get::<Oracle>().busy).then_some(())
        });
    }

    /// Blue's expected wins, if the screen has asked for them.
    fn was_told(&self, question: &Question) -> Option<f32> {
        self.get::<Oracle>().known.get(question).map(|odds| odds.expected(Side::Blue))
    }

    fn what_if(&self, moves: &[Action]) -> Question {
        Question::what_if(&self.game().view(Side::Blue), Side::Blue, moves).unwrap()
    }
}

fn is_coached(device: Device, size: (u32, u32)) {
    let home = tempfile::tempdir().unwrap();
    let mut player = reopen(home.path(), device, size);
    player.settle();
    assert!(player.coach() == Coach::Unused && !player.sees("odds") && !player.sees("advice"));
    player.choose("coach");
    player.go_to("odds");
    player.settle();
    let before = player.was_told(&player.what_if(&[])).unwrap();

    // The odds follow a unit that is still in hand.
    let (team, held) = (player.team().clone(), player.team().unit_at(Pos::new(0, 0).unwrap()).unwrap().id);
    let moved = player.what_if(&[Action::Move(held, Pos::new(3, 1))]);
    if device == Device::Mouse {
        player.go_to(Spot("cell", 0));
        player.button(true);
        player.frames(2);
    } else {
        player.choose(Spot("cell", 0));
    }
    player.go_to(Spot("cell", 3 * 14 + 1));
    player.settle();
    assert!(player.was_told(&moved).is_some() && *player.team() == team);
    player.press(Control::Back);
    if device == Device::Mouse {
        player.button(false);
    }

    player.go_to("advice");
    player.settle();
    player.choose("advice");
    player.until("better odds", |player| player.was_told(&player.what_if(&[])) > Some(before + 0.01));
    player.choose("coach");
    player.until("the coach to go", |player| !player.sees("odds"));
    player.choose(Spot("tab", Tab::Records as usize));
    player.until("the record book", |player| player.get::<Records>().0.is_some());
    assert!(player.get::<Records>().0.as_ref().unwrap().unfinished[0].summary.coached);
}

#[test]
fn the_coach_follows_the_mouse_improves_the_board_and_marks_the_match() {
    is_coached(Device::Mouse, (700, 1000));
}

#[test]
fn the_coach_works_by_gamepad_in_the_smallest_window() {
    is_coached(Device::Gamepad, (640, 480));
}

#[test]
fn a_reopened_match_gets_its_odds_and_damage_back_and_a_new_battle_its_own() {
    let home = tempfile::tempdir().unwrap();
    let mut player = reopen(home.path(), Device::Keyboard, WIDE);
    let all_known = |player: &Player| {
        player.game().battles().iter().all(|round| player.was_told(&Question::of_round(round)).is_some())
    };
    player.until("the odds of past rounds", all_known);

    let height = |player: &Player, round| player.rect_of(Spot("round", round)).height();
    assert!(height(&player, 2) > height(&player, 1) + 40.0, "the last battle is not unfolded");
    player.choose(Spot("round", 1));
    player.frames(2);
    assert!(height(&player, 1) > height(&player, 2) + 40.0);

    player.press(Control::Fight);
    player.until("the battle", |player| player.game().battles().len() == 3);
    player.until_with_no_time_passing("the battle's odds", all_known);
    player.until("them to show", |player| player.sees("odds"));
    assert_eq!((player.game().battles().len(), player.coach()), (3, Coach::Unused));
    player.until("the next round", |player| player.sees(Spot("round", 3)));
    assert!(height(&player, 3) > height(&player, 1) + 40.0);
}
