//! What each kind of ability looks like. Its shape tells what it did, so none depends on its colour. Lengths are in cells.

use std::f32::consts::PI;

use bevy_egui::egui::{Color32, Pos2, Rangef, pos2, vec2};

use crate::app::scene::{Course, Emitter, Mote, UP};
use crate::app::theme;
use crate::chess::{Ability, AbilityKind};

pub fn colour_of(kind: AbilityKind) -> Color32 {
    match kind {
        AbilityKind::Strike | AbilityKind::Hook | AbilityKind::Quake => theme::GOLD,
        AbilityKind::Burst | AbilityKind::Rally => theme::EMBER,
        AbilityKind::Beam | AbilityKind::Shield => theme::BLUE,
        AbilityKind::Chain => theme::VIOLET,
        AbilityKind::Snipe => theme::RED,
        AbilityKind::Toxin => theme::LIME,
        AbilityKind::Heal => theme::MINT,
    }
}

/// A projectile with a tail, which lands after `seconds`.
pub fn shot(from: Pos2, to: Pos2, colour: Color32, radius: f32, seconds: f32) -> [Emitter; 3] {
    let head = Emitter {
        course: Course::Fly,
        to,
        arc: 0.35,
        fade: 0.0,
        ..Emitter::one(Mote::Dot, from, colour, radius, seconds)
    };
    let tail = Emitter { course: Course::Strewn, count: 20, stagger: seconds, life: (0.25, 0.25), fade: 1.0, ..head };
    [
        Emitter { mote: Mote::Glow, radius: (4.5 * radius, 4.5 * radius), light: 1.0, ..head },
        Emitter { growth: (0.85, 0.3), area: vec2(0.015, 0.015), ..tail },
        head,
    ]
}

/// The area of an ability. `row` is the extent of the field's rows.
pub fn cast(ability: &Ability, caster: Pos2, target: Pos2, row: Rangef) -> Vec<Emitter> {
    let (colour, reach) = (colour_of(ability.kind), ability.radius.unwrap_or(0) as f32 + 0.55);
    let mut parts = vec![Emitter::glow(caster, colour.gamma_multiply(0.55), 1.1)];
    match ability.kind {
        AbilityKind::Burst => {
            let fire = Emitter::burst(Mote::Cloud, target, colour, 16, 0.7 * reach);
            let colours = (theme::RED.gamma_multiply(0.3), theme::GOLD.gamma_multiply(0.3));
            parts.extend(shot(caster, target, colour, 0.11, 0.08));
            let blast = [
                Emitter::glow(target, colour, 1.4 * reach),
                Emitter { radius: (0.25, 0.45), growth: (0.6, 1.2), light: 0.8, fade: 0.8, colours, ..fire },
                Emitter::wave(target, colour, reach),
                Emitter::streaks(target, theme::GOLD, 36, reach),
            ];
            parts.extend(blast.map(|part| part.after(0.06)));
        }
        AbilityKind::Quake => {
            let sand = colour.lerp_to_gamma(theme::QUIET, 0.35);
            let rubble = Emitter::burst(Mote::Shard, caster, sand, 30, 0.75 * reach);
            parts.extend([
                Emitter { count: 3, stagger: 0.27, ..Emitter::wave(caster, sand, reach).after(-0.09) },
                Emitter { ring: 0.4, radius: (0.03, 0.075), spin: 9.0, gravity: 5.0, life: (0.5, 0.8), ..rubble },
            ]);
        }
        AbilityKind::Beam => {
            let (left, right) = (pos2(row.min, target.y), pos2(row.max, target.y));
            let heading = if target.x < caster.x { PI } else { 0.0 };
            let current = Emitter { to: right, heading, fan: 0.0, ..Emitter::streaks(left, theme::TEXT, 60, 0.0) };
            parts.extend([
                Emitter { growth: (1.3, 0.55), life: (0.65, 0.65), ..Emitter::ray(left, right, colour, 0.5) },
                Emitter { area: vec2(0.1, 0.36), speed: (1.0, 3.0), drag: 2.0, stretch: 0.1, ..current },
                Emitter { to: right, stagger: 0.0, ..Emitter::rise(Mote::Bubble, left, colour, 24) },
            ]);
        }
        AbilityKind::Toxin => {
            let fumes = Emitter::burst(Mote::Cloud, target, colour, 6 + 8 * reach as u16, 0.75 * reach);
            let colours = (colour.gamma_multiply(0.22), theme::MINT.gamma_multiply(0.1));
            let froth = Emitter::rise(Mote::Bubble, target, colour, 6 + 12 * reach as u16);
            parts.extend(shot(caster, target, colour, 0.09, 0.12));
            parts.extend([
                Emitter { radius: (0.35, 0.6), growth: (0.5, 1.1), gravity: -0.6, life: (0.9, 1.3), colours, ..fumes },
                Emitter { area: vec2(0.7, 0.6) * reach, ..froth },
            ]);
        }
        AbilityKind::Shield => parts.push(Emitter::wave(caster, colour.gamma_multiply(0.5), reach)),
        AbilityKind::Rally => {
            let rays = Emitter::streaks(caster, colour, 21, 0.0);
            let speed = (2.2 * reach, 2.2 * reach);
            parts.push(Emitter { ring: 0.5, speed, drag: 3.0, stretch: 0.09, life: (0.55, 0.55), ..rays });
        }
        AbilityKind::Strike | AbilityKind::Chain | AbilityKind::Snipe | AbilityKind::Hook | AbilityKind::Heal => {}
    }
    parts
}

/// What it does to the unit that is `at` a point. It came `from` the caster or, in a chain, from the last link.
pub fn touch(kind: AbilityKind, from: Pos2, at: Pos2) -> Vec<Emitter> {
    let (colour, way) = (colour_of(kind), (at - from).angle());
    let sparks = Emitter::burst(Mote::Spark, at, colour, 6, 0.8);
    let through = Emitter { heading: way, fan: 1.1, ..Emitter::streaks(at, colour, 14, 1.3) };
    match kind {
        AbilityKind::Strike => {
            let slash =
                Emitter { aspect: 0.26, growth: (0.4, 1.0), ..Emitter::one(Mote::Slash, at, colour, 0.85, 0.5) };
            let cuts = [Emitter { tilt: 0.8, ..slash }, Emitter { tilt: -0.8, ..slash.after(0.07) }];
            let lunge = Emitter { life: (0.25, 0.25), ..Emitter::ray(from, at, colour.gamma_multiply(0.5), 0.1) };
            [Emitter::glow(at, colour, 1.0), through, lunge].into_iter().chain(cuts).collect()
        }
        AbilityKind::Burst | AbilityKind::Quake | AbilityKind::Beam => vec![sparks],
        AbilityKind::Chain => {
            let bolt = Emitter { count: 6, wobble: 0.17, ..Emitter::ray(from, at, colour, 0.13) };
            let fork = Emitter { count: 9, radius: (0.06, 0.06), wobble: 0.22, life: (0.25, 0.25), ..bolt };
            vec![bolt, fork, fork.after(0.15), Emitter::glow(at, colour, 0.9), sparks]
        }
        AbilityKind::Snipe => vec![
            Emitter { growth: (1.9, 0.9), fade: 0.3, ..Emitter::one(Mote::Reticle, at, colour, 0.62, 0.75) },
            Emitter { growth: (1.6, 0.6), ..Emitter::ray(from, at, colour, 0.09) },
            through,
        ],
        AbilityKind::Hook => {
            let line = Emitter {
                course: Course::Reel,
                to: at,
                fade: 0.15,
                ..Emitter::one(Mote::Link, from, colour, 0.085, 0.6)
            };
            vec![
                Emitter { count: 26, tilt: way, aspect: 0.7, ..line },
                Emitter { mote: Mote::Barb, radius: (0.36, 0.36), tilt: way, ..line },
                sparks.after(0.07),
            ]
        }
        AbilityKind::Heal => {
            let stream =
                Emitter { to: at, arc: 0.6, stagger: 0.18, ..Emitter::burst(Mote::Spark, from, colour, 16, 0.06) };
            let pluses =
                Emitter { radius: (0.1, 0.15), area: vec2(0.5, 0.3), ..Emitter::rise(Mote::Plus, at, colour, 4) };
            vec![Emitter { radius: (0.06, 0.11), ..stream }, Emitter::glow(at, colour, 1.1), pluses]
        }
        AbilityKind::Toxin => {
            let drips = Emitter::rise(Mote::Dot, at, colour, 7);
            vec![Emitter { heading: -UP, gravity: 2.0, radius: (0.035, 0.06), stretch: 0.06, wobble: 0.0, ..drips }]
        }
        AbilityKind::Shield => {
            let colour = colour.lerp_to_gamma(theme::TEXT, 0.3);
            vec![Emitter { growth: (0.4, 1.0), fade: 0.4, ..Emitter::one(Mote::Shell, at, colour, 0.64, 0.85) }]
        }
        AbilityKind::Rally => {
            let arrows = Emitter::rise(Mote::Chevron, at, colour, 3);
            let arrows =
                Emitter { area: vec2(0.0, 0.0), fan: 0.0, wobble: 0.0, speed: (1.7, 1.7), stagger: 0.33, ..arrows };
            let arrows = Emitter { radius: (0.26, 0.26), growth: (0.8, 1.0), life: (0.6, 0.6), ..arrows.after(-0.11) };
            vec![Emitter::glow(at, colour.gamma_multiply(0.6), 0.9), arrows]
        }
    }
}

/// What is left of a creature as it dissolves.
pub fn death(at: Pos2, colour: Color32) -> [Emitter; 3] {
    let bubbles = Emitter::rise(Mote::Bubble, at, theme::TEXT, 26);
    [
        Emitter::glow(at, colour.gamma_multiply(0.5), 1.0),
        Emitter {
            stagger: 0.4,
            area: vec2(0.42, 0.38),
            radius: (0.06, 0.16),
            life: (0.7, 1.3),
            colours: (theme::TEXT, theme::MINT),
            ..bubbles
        },
        Emitter { radius: (0.015, 0.03), stagger: 0.5, ..Emitter::rise(Mote::Dot, at, theme::MINT, 20) },
    ]
}
