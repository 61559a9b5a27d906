//! For `render stress`: far more at once than any match has. Ten fight ten, among eight pets and 50,000 particles.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui;

use super::arena::{Arena, Playback, Sitting};
use super::bridge::Prefs;
use super::pets::Pets;
use super::scene::{Effects, Emitter, Mote};
use super::viewport::Viewport;
use super::{SceneSystems, Tab, theme};
use crate::chess::combat::Lineup;
use crate::chess::replay::Replay;
use crate::chess::table::Table;
use crate::chess::{MAX_UNITS, PerSide, Placement, Pos, RULES_VERSION, Roster, Side};
use crate::pet::Profile;

/// Each side from the front, with every kind of ability between them.
const SIDES: PerSide<[&str; MAX_UNITS]> = PerSide {
    blue: [
        "sea_turtle",
        "orca",
        "blue_whale",
        "anglerfish",
        "narwhal",
        "dolphin",
        "beluga",
        "moon_jelly",
        "barreleye",
        "dumbo_octopus",
    ],
    red: [
        "nautilus",
        "giant_squid",
        "mantis_shrimp",
        "hermit_crab",
        "goblin_shark",
        "lionfish",
        "manta_ray",
        "box_jelly",
        "yeti_crab",
        "clownfish",
    ],
};
/// HP is multiplied by this, so that all twenty last for a good while.
const HARDINESS: u32 = 8;
/// When the sides have met.
const FIRST_TICK: u32 = 50;
const PETS: [&str; 8] =
    ["whale", "clownfish", "narwhal", "pufferfish", "sea_turtle", "dumbo_octopus", "whale", "narwhal"];
const SHOALS: usize = 25;
const SHOAL: u16 = 2_000;
const SHOAL_SECONDS: f32 = 2.5;

/// The seconds that each shoal of particles has left.
#[derive(Resource, Default)]
struct Stress([f32; SHOALS]);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_up.run_if(resource_exists::<Stress>).in_set(SceneSystems::Direct));
}

/// Replaces the last battle of `table`.
pub fn stage(world: &mut World, table: &Table) {
    let mut roster = Roster::clone(&table.game.roster);
    roster.units.iter_mut().for_each(|species| species.hp *= HARDINESS);
    let mut replay = Replay::of(table, Vec::new(), RULES_VERSION);
    let round = replay.rounds.last_mut().expect("a battle");
    for side in Side::BOTH {
        let place = |(index, id): (u8, _)| {
            let pos = Pos::new(index % 4, 6 - index / 4 * 2)?;
            Some(Placement { species: roster.by_id(id)?, star: 2, pos })
        };
        round.boards[side] = (0..).zip(SIDES[side]).filter_map(place).collect();
        round.levels[side] = MAX_UNITS as u32;
    }
    round.outcome = Lineup::new(&roster, &round.boards).fight(round.seed, &mut ());
    replay.roster = Arc::new(roster);
    let table = replay.scene(replay.rounds.len());
    world.resource_mut::<Arena>().sitting = Some(Sitting::new(1, Arc::new(table), Vec::new()));
    let pet = |(index, species): (usize, &str)| {
        (format!("pet-{index}"), Profile { species: species.into(), size: 72, ..default() })
    };
    *world.resource_mut::<Prefs>().settings.pet.pets_mut() = PETS.into_iter().enumerate().map(pet).collect();
    world.init_resource::<Stress>();
}

pub fn end(world: &mut World) {
    if world.remove_resource::<Stress>().is_some() {
        world.resource_mut::<Prefs>().settings.pet = default();
        world.resource_mut::<Pets>().visiting = None;
    }
}

fn keep_up(
    mut stress: ResMut<Stress>,
    mut arena: ResMut<Arena>,
    mut effects: ResMut<Effects>,
    mut pets: ResMut<Pets>,
    viewport: Res<Viewport>,
    tab: Res<State<Tab>>,
    time: Res<Time>,
) {
    let content = viewport.content();
    pets.visiting = Some(content.with_min_y(content.bottom() - 220.0));
    let Some(Sitting { playback: Some(playback), table, .. }) = &mut arena.sitting else { return };
    if playback.is_held {
        return;
    }
    // The battle begins again before anyone falls.
    let first_death = playback.deaths().next().map_or(playback.round.outcome.ticks, |(tick, _)| tick);
    if !(FIRST_TICK as f32..(first_death - 5) as f32).contains(&playback.clock) {
        *playback = Playback::of_last_battle(&table.game).expect("it is being played back");
        playback.seek(FIRST_TICK);
    }
    // The tab and the viewport settle only after the first frames.
    if viewport.is_changed() || tab.is_changed() {
        stress.0.fill(0.0);
        effects.clear();
    }
    for (index, left) in stress.0.iter_mut().enumerate() {
        *left -= time.delta_secs();
        // Each lasts a different time, so that they are not all renewed in one frame.
        if *left < 0.001 {
            *left = SHOAL_SECONDS + 0.04 * index as f32;
            effects.emit(1.0, [shoal(viewport.whole(), *left)]);
        }
    }
}

/// Plankton that stays within an area for all of its life.
fn shoal(area: egui::Rect, seconds: f32) -> Emitter {
    Emitter {
        count: SHOAL,
        area: area.size() / 2.0 - egui::Vec2::splat(30.0),
        speed: (4.0, 24.0),
        drag: 1.0,
        wobble: 3.0,
        radius: (1.0, 1.7),
        fade: 0.0,
        is_motley: true,
        light: 1.0,
        ..Emitter::one(Mote::Dot, area.center(), theme::TEXT.gamma_multiply(0.16), 0.0, seconds)
    }
}
