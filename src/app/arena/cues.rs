//! What each event of a battle looks and sounds like.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Rect, vec2};

use super::layout::Layout;
use super::pieces::Piece;
use super::playback::{Actor, Cue};
use super::{Arena, cards, showing_match, spells};
use crate::app::audio::Sound;
use crate::app::bridge::Prefs;
use crate::app::scene::{Effects, Emitter, Mote, Pose, WIND_UP};
use crate::app::{SceneSystems, theme};
use crate::chess::AbilityKind;
use crate::chess::combat::{Blow, Event, Movement};
use crate::tr;

const SMALL: f32 = 14.0;
const LARGE: f32 = 21.0;
/// Seconds for a hook to reach its victim and bite.
const HOOKED: f32 = 0.26;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, showing_match.pipe(perform).in_set(SceneSystems::Cue));
}

fn perform(
    In(showing): In<bool>,
    mut cues: MessageReader<Cue>,
    mut poses: Query<(&Piece, &mut Pose)>,
    mut effects: ResMut<Effects>,
    mut sounds: MessageWriter<Sound>,
    arena: Res<Arena>,
    layout: Res<Layout>,
    prefs: Res<Prefs>,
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
                let winner = playback.round.outcome.winner;
                let lost = sitting.table.person().is_some_and(|side| winner != Some(side));
                playback.actors.iter().for_each(|actor| pose(actor, &mut Pose::swell));
                if let Some(side) = winner.filter(|_| !lost) {
                    effects.cheer(Rect::from_center_size(layout.field.center(), cards::BANNER), theme::side(side));
                }
                Some(if lost { Sound::Lost } else { Sound::Won })
            }
            Cue::WindUp { unit, target } => {
                let ranged = actor(unit).fighter.range > 1;
                let thrust = (at(target) - at(unit)).normalized() * cell * if ranged { -0.1 } else { 0.38 };
                pose(actor(unit), &mut |pose| pose.attack(thrust));
                ranged.then(|| {
                    let colour = theme::side(actor(unit).fighter.side);
                    effects.emit(cell, spells::shot(at(unit), at(target), colour, 0.08, WIND_UP));
                    Sound::Shot
                })
            }
            Cue::Happened(Event::Attacked { target, blow: Blow::Miss, .. }) => {
                effects.emit(cell, [Emitter::rise(Mote::Bubble, at(target), theme::QUIET, 3)]);
                effects.number(above(target), tr!(prefs.lang, "blow-missed"), theme::QUIET, SMALL);
                None
            }
            Cue::Happened(Event::Attacked { unit, target, blow, dealt }) => {
                let (point, heading) = (at(target).lerp(at(unit), 0.03), (at(target) - at(unit)).angle());
                if blow == Blow::Hit {
                    pose(actor(target), &mut |pose| pose.flinch(0.6));
                    effects
                        .emit(cell, [Emitter { heading, fan: 2.4, ..Emitter::streaks(point, theme::TEXT, 6, 0.55) }]);
                    effects.number(above(target), dealt.to_string(), theme::TEXT, SMALL);
                    Some(Sound::Hit)
                } else {
                    pose(actor(target), &mut |pose| pose.flinch(1.0));
                    let stars = Emitter::burst(Mote::Spark, point, theme::GOLD, 7, 0.75);
                    effects.emit(cell, [Emitter::glow(point, theme::GOLD.gamma_multiply(0.5), 0.8), stars]);
                    effects.number(above(target), format!("{dealt}!"), theme::GOLD, LARGE);
                    Some(Sound::Critical)
                }
            }
            Cue::Happened(Event::Cast { unit, target }) => {
                let (ability, row) = (ability(unit), layout.field.x_range().shrink(cell * 0.5));
                pose(actor(unit), &mut Pose::swell);
                *chain_end = at(unit);
                effects.emit(cell, spells::cast(ability, at(unit), at(target), row));
                match ability.kind {
                    AbilityKind::Quake => effects.shake(5.0),
                    AbilityKind::Burst => effects.shake(2.5),
                    _ => {}
                }
                Some(Sound::Cast(ability.kind))
            }
            Cue::Happened(Event::Touched { caster, unit, amount }) => {
                let (kind, mut here) = (ability(caster).kind, at(unit));
                let from =
                    if kind == AbilityKind::Chain { std::mem::replace(&mut *chain_end, here) } else { at(caster) };
                let text = match kind {
                    AbilityKind::Heal if amount == 0 => continue,
                    AbilityKind::Heal => Some(format!("+{amount}")),
                    AbilityKind::Toxin | AbilityKind::Shield | AbilityKind::Rally => None,
                    _ => {
                        pose(actor(unit), &mut |pose| {
                            pose.flinch(1.0);
                            // The rules have moved it already, but on screen it has yet to be hauled in.
                            if kind == AbilityKind::Hook {
                                here = pose.at;
                                pose.linger(HOOKED);
                            }
                        });
                        Some(amount.to_string())
                    }
                };
                effects.emit(cell, spells::touch(kind, from, here));
                if let Some(text) = text {
                    let colour = spells::colour_of(kind).lerp_to_gamma(theme::TEXT, 0.25);
                    effects.number(here - vec2(0.0, cell * 0.3), text, colour, LARGE);
                }
                None
            }
            Cue::Happened(Event::Moved { unit, how: Movement::Dive, .. }) => {
                pose(actor(unit), &mut |pose| {
                    let wake = Emitter::rise(Mote::Bubble, pose.at, theme::TEXT, 18);
                    effects.emit(cell, [Emitter { to: at(unit), area: vec2(0.1, 0.15), ..wake }]);
                });
                None
            }
            Cue::Happened(Event::Withered { unit, lost }) => {
                effects.emit(cell, [Emitter::rise(Mote::Bubble, at(unit), theme::LIME, 3)]);
                effects.number(above(unit), lost.to_string(), theme::LIME, SMALL);
                None
            }
            Cue::Happened(Event::Died { unit }) => {
                effects.emit(cell, spells::death(at(unit), theme::side(actor(unit).fighter.side)));
                Some(Sound::Death)
            }
            Cue::Happened(_) => None,
        };
        sounds.write_batch(sound);
    }
}
