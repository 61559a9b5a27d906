//! Memory against an empty Bevy window, and over a long evening.

use std::fs;
use std::process::Command;
use std::sync::Arc;

use bevy::prelude::*;
use tidepool::chess::bot::Skill;
use tidepool::chess::table::{Seat, Table};
use tidepool::chess::{PerSide, Phase, Player, Roster, Side};
use tidepool::store::Store;

use crate::support::Home;
use crate::support::workplace::{Shown, Workplace};
use crate::{proc_path, rest, spread};

/// The argument that makes this program the empty window.
pub const EMPTY: &str = "empty-window";
const MATCHES: usize = 100;
const CHANGES: usize = 1_000;

/// With the features that Tidepool builds Bevy with, and no multisampling, which would make it 30 MB larger.
pub fn show_empty_window() {
    let camera = |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off));
    };
    App::new().add_plugins(DefaultPlugins).add_systems(Startup, camera).run();
}

pub fn empty_window(home: &Home) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(EMPTY).env_clear().env("HOME", home.account());
    command
}

/// In MiB: the proportional set size, and the part of it that no file backs.
fn held(window: &Shown) -> Vec2 {
    let rollup = fs::read_to_string(proc_path(window, "smaps_rollup")).unwrap();
    Vec2::from(["Pss:", "Pss_Anon:"].map(|name| {
        let line = rollup.lines().find(|line| line.starts_with(name)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<f32>().unwrap() / 1024.0
    }))
}

/// The most that it holds in some seconds, once its start is over.
fn peak(window: &Shown, seconds: usize) -> Vec2 {
    rest(3.0);
    (0..4 * seconds).map(|_| (rest(0.25), held(window)).1).fold(Vec2::ZERO, Vec2::max)
}

fn bots(roster: Arc<Roster>, seed: u32) -> Table {
    Table::new(roster, seed, PerSide::from_fn(|_| Seat::new(Player::Bot(Skill::Normal), None))).unwrap()
}

/// Two rich bots, at the start of their first battle with full boards.
fn ten_against_ten() -> Table {
    let mut roster = (*Roster::standard()).clone();
    (roster.economy.start_level, roster.economy.start_gold) = (10, 200);
    let mut table = bots(Arc::new(roster), 1);
    loop {
        table.advance();
        assert_eq!(table.game.phase(), Phase::Battle);
        if Side::BOTH.into_iter().all(|side| table.game.team(side).fielded().count() == 10) {
            return table;
        }
        table.game.settle();
    }
}

pub fn soak() {
    let (home, place) = (Home::new(), Workplace::new());
    let empty = peak(&place.show(&mut empty_window(&home)), 5);
    let report = |what: &str, held: Vec2| {
        let more = held - empty;
        println!("{what:44}PSS{:6.1} MiB{:+7.1}    private{:6.1} MiB{:+7.1}", held.x, more.x, held.y, more.y);
    };
    report("An empty Bevy window", empty);
    let store = Store::open(&home.data()).unwrap();
    fs::write(home.data().join("settings.toml"), "language = 'zh'").unwrap();
    let keep = |table: &Table| store.create_match(table).unwrap().id.to_string();
    let window = place.open(&home, &["match", "--resume", &keep(&ten_against_ten()), "--window"]);
    let open = |table: &Table| {
        let mut launch = home.tidepool();
        launch.env("DISPLAY", &place.name).args(["match", "--resume", &keep(table), "--window"]).output().unwrap();
    };
    report("A 10v10 battle in Chinese", peak(&window, 10));
    let mut frames = Vec::new();
    for played in 1..=MATCHES {
        let finished = store.matches(true).unwrap().len();
        open(&bots(Roster::standard(), played as u32));
        while store.matches(true).unwrap().len() == finished {
            place.xdotool("key --delay 25 n n n n");
        }
        place.xdotool(&format!("key --delay 120{}", " e".repeat(CHANGES / MATCHES)));
        if played % 20 == 0 {
            open(&ten_against_ten());
            report(
                &format!("The same after {played} matches, {} screens", played * CHANGES / MATCHES),
                peak(&window, 5),
            );
        }
        frames.extend(window.frames().iter().map(|frame| frame.millis));
    }
    let late = frames.iter().filter(|&&millis| millis > 8.0).count();
    println!("The main thread's frames meanwhile: {}; {late} over 8 ms", spread(frames));
}
