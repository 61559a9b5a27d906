//! Ladders and replays in the window.

use std::path::Path;

use bevy::prelude::{Entity, FileDragAndDrop};

use super::rig::{Player, WIDE, retry};
use crate::app::Tab;
use crate::app::arena::{Arena, Oracle, Sitting};
use crate::app::bridge::{Agent, Bridge};
use crate::app::input::{Control, Device};
use crate::app::ladder::Ladders;
use crate::app::replay::{Replays, Viewer};
use crate::app::ui::Spot;
use crate::chess::ladder::{Allowance, Halt, Plan};
use crate::chess::replay::Replay;
use crate::chess::table::{Seat, Table};
use crate::chess::{PerSide, Roster};
use crate::dsh::ModelInfo;
use crate::files::data_folder;
use crate::hub::{Command, LadderOrder, LadderState, ReplayOrder};
use crate::store::{Store, replay_file};
use crate::text::Lang;

const RECORDS: Spot = Spot("tab", Tab::Records as usize);

impl Player {
    fn ladder_state(&self) -> Option<LadderState> {
        self.get::<Ladders>().shown.as_ref().map(|shown| shown.report.state.clone())
    }

    fn viewer(&self) -> &Viewer {
        self.get::<Replays>().viewer.as_ref().unwrap()
    }

    fn on_field(&self) -> &Sitting {
        self.get::<Arena>().sitting.as_ref().unwrap()
    }

    /// The round, the tick, and the HP of all that fight.
    fn moment(&self) -> (usize, u32, i32) {
        let playback = self.on_field().playback.as_ref().unwrap();
        (
            self.viewer().round,
            playback.clock as u32,
            playback.actors.iter().map(|actor| actor.fighter.vitals.hp.max(0)).sum(),
        )
    }

    fn until_replay(&mut self) {
        self.until("the replay", |player| player.sees("tick"));
    }
}

fn store(home: &Path) -> Store {
    Store::open(&data_folder(home)).unwrap()
}

fn store_a_match(home: &Path) -> Replay {
    let seats = PerSide::from_fn(|_| Seat::new("bot:easy".parse().unwrap(), None));
    let mut table = Table::new(Roster::standard(), 1, seats).unwrap();
    while table.game.ending().is_none() {
        table.advance();
        table.game.settle();
    }
    store(home).replay(store(home).create_match(&table).unwrap().id).unwrap()
}

/// Waits until an export is whole, which is when it can be read.
fn exported<T>(home: &Path, read: impl Fn(&Path) -> Option<T>) -> T {
    retry(|| std::fs::read_dir(data_folder(home).join("exports")).ok()?.flatten().find_map(|file| read(&file.path())))
}

#[test]
fn each_device_plays_a_ladder_watches_a_match_exports_and_deletes_it() {
    for (device, size) in [(Device::Keyboard, WIDE), (Device::Gamepad, (640, 480)), (Device::Mouse, (700, 1000))] {
        let home = tempfile::tempdir().unwrap();
        let mut player = Player::start(home.path(), device, size);
        for spot in [Spot("set-up", 0), Spot("ladder", 0), Spot("pairs", 0), Spot("start", 0)] {
            player.choose(spot);
        }
        player.until("the ladder's end", |player| player.ladder_state() == Some(LadderState::Finished));
        player.choose(Spot("game", 3));
        player.until_replay();
        assert_eq!(player.viewer().replay.seats.blue.player.to_string(), "bot:normal");
        player.choose("back");
        player.choose(Spot("export", 1));
        let sheet =
            exported(home.path(), |path| std::fs::read_to_string(path).ok().filter(|text| text.lines().count() == 3));
        assert!(sheet.contains("\nbot:easy,4,") && sheet.contains("\nbot:normal,4,"), "{sheet}");
        assert!(store(home.path()).matches(true).unwrap().is_empty());
        player.choose("delete");
        player.choose("sure");
        player.until("the empty list", |player| {
            player.get::<Ladders>().list == Some(Vec::new()) && player.sees("new-ladder")
        });
    }
}

#[test]
fn a_ladder_with_a_model_starts_only_when_confirmed_and_a_stored_one_only_when_resumed() {
    let home = tempfile::tempdir().unwrap();
    let plan = Plan::new(["bot:easy", "model:p/m"].map(|name| name.parse().unwrap()).into(), 1, 1).unwrap();
    store(home.path()).create_ladder(&plan, Allowance::default(), &Roster::standard()).unwrap();
    let mut player = Player::start(home.path(), Device::Gamepad, WIDE);
    for spot in [RECORDS, Spot("book", 2), Spot("ladder", 0)] {
        player.choose(spot);
    }
    player.until("the stored ladder", |player| player.ladder_state() == Some(LadderState::Stopped(Halt::Paused)));
    let lacks_dsh = |player: &Player| matches!(player.ladder_state(), Some(LadderState::Stopped(Halt::Provider(..))));
    player.choose("go");
    player.until("the missing DSH to be named", lacks_dsh);

    player.press(Control::Back);
    player.choose("new-ladder");
    player.choose("add-model");
    let info = ModelInfo {
        provider: "p".into(),
        id: "m".into(),
        name: "M".into(),
        context_window: None,
        efforts: Vec::new(),
        default_effort: None,
    };
    retry(|| {
        // The hub's own answer, that there is no DSH, may come at any time.
        player.app.world_mut().resource_mut::<Agent>().models = Some(Ok(vec![info.clone()]));
        player.frames(3);
        if player.focus() == "pick" {
            player.press(Control::Confirm);
        }
        player.sees(Spot("remove", 2)).then_some(())
    });
    player.choose(Spot("effort", 2));
    player.choose("start");
    player.press(Control::Right);
    player.press(Control::Confirm);
    player.choose("keep");
    assert_eq!(store(home.path()).ladders().unwrap().len(), 1, "a hasty press spent tokens");
    player.choose("start");
    player.choose("sure");
    player.until("the new ladder", lacks_dsh);
    assert_eq!(store(home.path()).ladders().unwrap()[0].plan.players[2].to_string(), "model:p/m@off");
}

#[test]
fn each_device_scrubs_a_replay_by_round_and_by_tick() {
    let home = tempfile::tempdir().unwrap();
    let last = store_a_match(home.path()).rounds.len();
    for device in [Device::Keyboard, Device::Gamepad, Device::Mouse] {
        let mut player = Player::start(home.path(), device, WIDE);
        player.choose(RECORDS);
        player.choose(Spot("record", 0));
        player.until_replay();
        player.choose(Spot("speed", 2));
        player.until("it to play on by itself", |player| player.viewer().round == 2);
        player.choose("play");
        player.choose(Spot("round", 7));
        player.press(Control::NextRound);
        player.choose("previous");
        let start = player.moment();
        assert_eq!((start.0, start.1), (7, 0));
        player.go_to("tick");
        let slider = player.rect_of("tick".into());
        if device == Device::Mouse {
            player.click();
        } else {
            (0..3).for_each(|_| player.press(Control::Right));
            player.press(Control::Left);
            assert_eq!(player.moment().1, 2);
            player.hold(Control::Right, true);
            player.until("a later tick", |player| player.moment().1 > 100);
            player.hold(Control::Right, false);
        }
        player.frames(3);
        let later = player.moment();
        player.frames(10);
        assert!(later.1 > 60 && later.2 < start.2 && player.moment() == later, "{start:?} {later:?}");
        if device == Device::Mouse {
            player.button(true);
            player.frames(2);
            player.point_at(slider.left_center());
        } else {
            player.hold(Control::Left, true);
        }
        player.until("the dead to rise", |player| player.moment() == start);
        player.button(false);
        player.hold(Control::Left, false);
        player.frames(2);

        player.choose(Spot("round", last));
        player.choose("play");
        player.until("it to stop at the end", |player| player.viewer().is_held);
        player.choose("play");
        assert_eq!(player.viewer().round, 1);
    }
}

#[test]
fn a_file_opens_beside_the_open_match_and_changes_no_record() {
    let (home, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut replay = store_a_match(other.path());
    (replay.rules, replay.rounds[0].outcome.ticks) = (99, 1);
    let file = other.path().join("a b.json");
    std::fs::write(&file, replay.to_file().unwrap()).unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, (640, 480));
    player.choose("play");
    player.until("the bot's prep to be saved", |player| player.sees("fight") && !player.on_field().table.bot_is_due());
    let (own, records) = (player.on_field().id, store(home.path()).matches(false).unwrap());

    player
        .app
        .world_mut()
        .write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: file.clone() });
    player.until_replay();
    let shown = player.on_field();
    assert!(
        shown.playback.is_none()
            && shown.table.game.team(crate::chess::Side::Red).board() == replay.rounds[0].boards.red
    );
    player.choose("export");
    assert_eq!(exported(home.path(), |path| replay_file::read(path, Lang::En).ok()), replay);
    player.choose(Spot("tab", Tab::Arena as usize));
    player.until("the open match", |player| player.sees("fight") && player.on_field().id == own);
    player.choose(RECORDS);
    player.choose("back");

    player.choose("open-replay");
    player.choose("path");
    player.type_text(&format!("\"{}\" ", file.display()));
    player.press(Control::Confirm);
    player.until_replay();
    assert_eq!(
        (store(home.path()).matches(false).unwrap(), store(home.path()).matches(true).unwrap()),
        (records, Vec::new())
    );
}

#[test]
fn a_replay_that_was_left_open_hides_neither_the_open_match_nor_a_new_ladder() {
    let home = tempfile::tempdir().unwrap();
    store_a_match(home.path());
    let mut player = Player::start(home.path(), Device::Mouse, WIDE);
    player.choose("play");
    player.until("a match", Player::has_match);
    player.get::<Bridge>().send(Command::Replay(ReplayOrder::Open(1)));
    player.until_replay();
    assert!(player.get::<Arena>().has_unfinished_match());
    for spot in [Spot("tab", Tab::Home as usize), "set-up".into(), "ladder".into()] {
        player.choose(spot);
    }
    assert!(player.get::<Replays>().viewer.is_none() && !player.sees("tick"));
}

#[test]
fn a_second_press_does_not_resume_the_ladder_that_the_first_brought_up() {
    for device in [Device::Keyboard, Device::Gamepad, Device::Mouse] {
        let home = tempfile::tempdir().unwrap();
        let (plan, store) = (
            Plan::new(["bot:easy", "model:p/m"].map(|name| name.parse().unwrap()).into(), 1, 1).unwrap(),
            store(home.path()),
        );
        let id = store.create_ladder(&plan, Allowance::default(), &Roster::standard()).unwrap();
        store
            .begin_fixture(&store.claim_ladder(id).unwrap(), 0, plan.table(&Roster::standard(), plan.fixture(0)))
            .unwrap();
        let mut player = Player::start(home.path(), device, WIDE);
        let press_in_vain = |player: &mut Player| {
            player.until_with_no_time_passing("Resume", |player| player.sees("go"));
            player.hold_back_commands();
            player.go_to("go");
            player.activate();
            let resumes = |command: &Command| matches!(command, Command::Ladder(LadderOrder::Resume { .. }));
            assert!(!player.sent().iter().any(resumes), "{device:?}");
            player.app.world_mut().resource_mut::<Bridge>().held_back = None;
        };
        for spot in [RECORDS, Spot("book", 2), Spot("ladder", 0)] {
            player.choose(spot);
        }
        press_in_vain(&mut player);
        player.choose(Spot("game", 0));
        player.until_replay();
        player.choose("back");
        press_in_vain(&mut player);
        player.choose("go");
        player.until("the resumed ladder to miss DSH", |player| {
            matches!(player.ladder_state(), Some(LadderState::Stopped(Halt::Provider(..))))
        });
    }
}

#[test]
fn a_replay_follows_a_match_played_elsewhere_and_one_by_other_rules_has_no_odds() {
    let home = tempfile::tempdir().unwrap();
    let seats = PerSide::from_fn(|_| Seat::new("bot:easy".parse().unwrap(), None));
    let (mut table, store) = (Table::new(Roster::standard(), 1, seats).unwrap(), store(home.path()));
    let claim = store.create_match(&table).unwrap();
    let mut player = Player::start(home.path(), Device::Keyboard, WIDE);
    player.get::<Bridge>().send(Command::Replay(ReplayOrder::Open(claim.id)));
    player.until_replay();
    table.advance();
    table.game.settle();
    store.save_match(&claim, &table, &[]).unwrap();
    player.until("the first battle", |player| player.viewer().replay.rounds.len() == 1);
    assert!(player.get::<Oracle>().applies);

    // Its battle still ends as recorded.
    let (other, file) = (Replay { rules: 99, ..store.replay(claim.id).unwrap() }, home.path().join("other.json"));
    std::fs::write(&file, other.to_file().unwrap()).unwrap();
    player.get::<Bridge>().send(Command::Replay(ReplayOrder::OpenFile(file)));
    player.until("the odds to go", |player| player.viewer().replay.rules == 99 && !player.get::<Oracle>().applies);
}
