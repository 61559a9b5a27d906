//! What each event of a battle looks and sounds like.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, pos2, vec2};

use super::layout::Layout;
use super::pieces::Piece;
use super::playback::{Actor, Cue};
use super::{Arena, showing_match};
use crate::app::audio::Sound;
use crate::app::scene::{Effects, Pose, Shape, WIND_UP};
use crate::app::{SceneSystems, theme};
use crate::chess::combat::{Blow, Event, Movement};
use crate::chess::{Ability, AbilityKind};

const SMALL: f32 = 13.0;
const LARGE: f32 = 19.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, showing_match.pipe(perform).in_set(SceneSystems::Cue));
}

fn colour_of(kind: AbilityKind) -> Color32 {
    match kind {
        AbilityKind::Strike | AbilityKind::Hook => theme::GOLD,
        AbilityKind::Burst | AbilityKind::Rally => theme::EMBER,
        AbilityKind::Quake | AbilityKind::Beam => theme::BLUE,
        AbilityKind::Chain => theme::VIOLET,
        AbilityKind::Snipe => theme::RED,
        AbilityKind::Toxin => theme::LIME,
        AbilityKind::Heal => theme::MINT,
        AbilityKind::Shield => theme::TEXT,
    }
}

fn perform(
    In(showing): In<bool>,
    mut cues: MessageReader<Cue>,
    mut poses: Query<(&Piece, &mut Pose)>,
    mut effects: Effects,
    mut sounds: MessageWriter<Sound>,
    arena: Res<Arena>,
    layout: Res<Layout>,
    mut chain_end: Local<Pos2>,
) {
    let Some((sitting, playback)) =
        arena.on_show().and_then(|sitting| Some((sitting, sitting.playback.as_ref()?))).filter(|_| showing)
    else {
        return cues.clear();
    };
    let cell = layout.cell;
    let actor = |unit: u8| &playback.actors[usize::from(unit)];
    let at = |unit| layout.cell(actor(unit).cell).center();
    let above = |unit| at(unit) - vec2(0.0, cell * 0.3);
    let ability = |unit| &sitting.table.game.roster[actor(unit).placement.species].ability;
    let mut pose = |actor: &Actor, change: &mut dyn FnMut(&mut Pose)| {
        let own =
            poses.iter_mut().find(|(piece, _)| piece.key.side == actor.fighter.side && piece.key.id == Some(actor.id));
        own.into_iter().for_each(|(_, mut pose)| change(&mut pose));
    };
    for &cue in cues.read() {
        let sound = match cue {
            Cue::Began => Some(Sound::Fight),
            Cue::Ended => {
                playback.actors.iter().for_each(|actor| pose(actor, &mut Pose::swell));
                let lost = sitting.table.person().is_some_and(|side| playback.round.outcome.winner != Some(side));
                Some(if lost { Sound::Lost } else { Sound::Won })
            }
            Cue::WindUp { unit, target } => {
                let ranged = actor(unit).fighter.range > 1;
                let thrust = (at(target) - at(unit)).normalized() * cell * if ranged { -0.1 } else { 0.38 };
                pose(actor(unit), &mut |pose| pose.attack(thrust));
                ranged.then(|| {
                    effects.shot(at(unit), at(target), theme::side(actor(unit).fighter.side), cell * 0.17, WIND_UP);
                    Sound::Shot
                })
            }
            Cue::Happened(Event::Attacked { target, blow: Blow::Miss, .. }) => {
                effects.rise(at(target), Shape::Bubble, theme::QUIET, 3, cell * 0.7);
                None
            }
            Cue::Happened(Event::Attacked { target, blow: Blow::Hit, dealt, .. }) => {
                pose(actor(target), &mut |pose| pose.flinch(0.4));
                effects.burst(at(target), Shape::Dot, theme::TEXT, 4, cell * 0.45);
                effects.number(above(target), dealt.to_string(), theme::TEXT, SMALL);
                Some(Sound::Hit)
            }
            Cue::Happened(Event::Attacked { target, dealt, .. }) => {
                pose(actor(target), &mut |pose| pose.flinch(0.9));
                effects.burst(at(target), Shape::Spark, theme::GOLD, 7, cell * 0.75);
                effects.number(above(target), format!("{dealt}!"), theme::GOLD, LARGE);
                Some(Sound::Critical)
            }
            Cue::Happened(Event::Cast { unit, target }) => {
                pose(actor(unit), &mut Pose::swell);
                *chain_end = at(unit);
                Some(cast(&mut effects, &layout, ability(unit), at(unit), at(target)))
            }
            Cue::Happened(Event::Touched { caster, unit, amount }) => {
                let (kind, here) = (ability(caster).kind, at(unit));
                let colour = colour_of(kind);
                match kind {
                    AbilityKind::Toxin => effects.rise(here, Shape::Bubble, colour, 6, cell),
                    AbilityKind::Shield => effects.wave(here, Shape::Ring, colour, cell * 0.7),
                    AbilityKind::Rally => effects.rise(here, Shape::Chevron, colour, 4, cell),
                    AbilityKind::Heal if amount == 0 => {}
                    AbilityKind::Heal => {
                        effects.rise(here, Shape::Plus, colour, 5, cell);
                        effects.number(above(unit), format!("+{amount}"), colour, LARGE);
                    }
                    _ => {
                        if matches!(kind, AbilityKind::Chain | AbilityKind::Snipe) {
                            effects.beam(std::mem::replace(&mut chain_end, here), here, colour, 4.0);
                        }
                        pose(actor(unit), &mut |pose| pose.flinch(1.0));
                        effects.burst(here, Shape::Spark, colour, 8, cell * 0.8);
                        effects.number(above(unit), amount.to_string(), colour, LARGE);
                    }
                }
                None
            }
            Cue::Happened(Event::Moved { unit, how, .. }) if how != Movement::Swim => {
                let colour = if how == Movement::Hooked { theme::GOLD } else { theme::QUIET };
                pose(actor(unit), &mut |pose| {
                    effects.beam(pose.at, at(unit), colour.gamma_multiply(0.6), 3.0);
                    effects.rise(pose.at, Shape::Bubble, theme::TEXT, 4, cell);
                });
                None
            }
            Cue::Happened(Event::Withered { unit, lost }) => {
                effects.number(above(unit), lost.to_string(), theme::LIME, SMALL);
                None
            }
            Cue::Happened(Event::Died { unit }) => {
                effects.rise(at(unit), Shape::Bubble, theme::TEXT, 14, cell * 1.15);
                Some(Sound::Death)
            }
            Cue::Happened(_) => None,
        };
        sounds.write_batch(sound);
    }
}

/// Shows the area of an ability. What it does to each unit follows as events of its own.
fn cast(effects: &mut Effects, layout: &Layout, ability: &Ability, caster: Pos2, target: Pos2) -> Sound {
    let colour = colour_of(ability.kind);
    let reach = (ability.radius.unwrap_or(0) as f32 + 0.6) * layout.cell;
    effects.wave(caster, Shape::Glow, colour.gamma_multiply(0.4), layout.cell);
    match ability.kind {
        AbilityKind::Strike => effects.wave(target, Shape::Spark, colour, layout.cell * 0.9),
        AbilityKind::Burst | AbilityKind::Toxin => {
            effects.wave(target, Shape::Glow, colour.gamma_multiply(0.35), reach * 1.3);
            effects.wave(target, Shape::Ring, colour, reach);
        }
        AbilityKind::Quake | AbilityKind::Shield | AbilityKind::Rally => {
            effects.wave(caster, Shape::Ring, colour, reach)
        }
        AbilityKind::Beam => {
            let edges = layout.field.x_range().shrink(layout.cell * 0.5);
            effects.beam(pos2(edges.min, target.y), pos2(edges.max, target.y), colour, layout.cell * 0.2);
        }
        AbilityKind::Chain | AbilityKind::Snipe | AbilityKind::Hook | AbilityKind::Heal => {}
    }
    match ability.kind {
        AbilityKind::Heal | AbilityKind::Shield | AbilityKind::Rally => Sound::Blessing,
        AbilityKind::Toxin => Sound::Poison,
        _ => Sound::Blast,
    }
}
