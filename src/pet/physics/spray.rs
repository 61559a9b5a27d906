//! Drops, bubbles and sparks.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{Point, Vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Clock, STEP};

const DROP_RESTITUTION: f64 = 0.4;
const WOBBLE: f64 = 160.0;
/// A particle fades over this much of the end of its reach.
const FADES_OVER: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParticleKind {
    Drop,
    Bubble,
    Spark,
}

/// Particles thrown from a point, each with its own values from the pairs. The window's GPU draws them from this
/// alone; on the desktop a [`Spray`] moves them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jet {
    pub kind: ParticleKind,
    pub at: Point,
    pub count: usize,
    /// They are thrown within `fan` radians about `heading`.
    pub heading: f64,
    pub fan: f64,
    pub speed: (f64, f64),
    pub radius: (f64, f64),
    pub lifetime: (f64, f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    pub kind: ParticleKind,
    pub at: Point,
    pub velocity: Vec2,
    pub radius: f64,
    /// From 1 down to 0, where a bubble pops.
    pub life_left: f64,
    /// Below [`Spray::HUES`].
    pub hue_index: usize,
}

#[derive(Clone, Debug)]
struct Live {
    particle: Particle,
    origin: Point,
    lifetime: f64,
    /// Of a bubble's wobble, in radians.
    phase: f64,
}

#[derive(Clone, Debug)]
pub struct Spray {
    live: Vec<Live>,
    rng: Pcg32,
    clock: Clock,
}

impl ParticleKind {
    /// Downwards, in points a second each second, and the drag a second.
    pub fn gravity_and_drag(self) -> (f64, f64) {
        match self {
            Self::Drop => (1_400.0, 0.0),
            Self::Bubble => (-150.0, 2.2),
            Self::Spark => (260.0, 2.2),
        }
    }
}

impl Jet {
    /// A fan of drops about `normal`: more and faster for a harder impact, and none for a gentle one.
    pub fn splash(at: Point, normal: Vec2, impact: f64) -> Self {
        let (count, pace) = (((impact - 150.0) / 90.0).clamp(0.0, 18.0) as usize, (150.0 + impact * 0.2).min(520.0));
        let (speed, radius, lifetime) = ((0.5 * pace, pace), (2.0, 4.5), (0.6, 1.0));
        Self { kind: ParticleKind::Drop, at, count, heading: normal.atan2(), fan: 2.4, speed, radius, lifetime }
    }

    pub fn bubbles(at: Point, count: usize) -> Self {
        let (count, speed, radius, lifetime) = (count.min(Spray::MOST), (20.0, 110.0), (3.0, 9.0), (1.2, 2.4));
        Self { kind: ParticleKind::Bubble, at, count, heading: -FRAC_PI_2, fan: 3.0, speed, radius, lifetime }
    }

    /// For a catch.
    pub fn burst(at: Point) -> Self {
        let (speed, radius, lifetime) = ((120.0, 460.0), (2.5, 5.0), (0.5, 0.9));
        Self { kind: ParticleKind::Spark, at, count: 20, heading: 0.0, fan: TAU, speed, radius, lifetime }
    }
}

impl Spray {
    /// Beyond this many, the oldest give way.
    pub const MOST: usize = 160;
    /// No part of a particle gets further from where it began.
    pub const REACH: f64 = 240.0;
    pub const HUES: usize = 6;

    pub fn new(seed: u64) -> Self {
        Self { live: Vec::new(), rng: Pcg32::seed_from_u64(seed), clock: Clock::default() }
    }

    pub fn add(&mut self, jet: Jet) {
        for number in 0..jet.count {
            let mut between = |(least, most): (f64, f64)| self.rng.random_range(least..=most);
            let across = (number as f64 + between((0.0, 1.0))) / jet.count as f64 - 0.5;
            let velocity = Vec2::from_angle(jet.heading + across * jet.fan) * between(jet.speed);
            let (radius, lifetime, phase) = (between(jet.radius), between(jet.lifetime), between((0.0, TAU)));
            let hue_index = self.rng.random_range(0..Self::HUES);
            let particle = Particle { kind: jet.kind, at: jet.at, velocity, radius, life_left: 1.0, hue_index };
            self.live.push(Live { particle, origin: jet.at, lifetime, phase });
        }
        self.live.drain(..self.live.len().saturating_sub(Self::MOST));
    }

    pub fn step(&mut self, seconds: f64, floor_y: f64) {
        for _ in 0..self.clock.steps(seconds) {
            self.live.retain_mut(|live| live.step(floor_y));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        self.live.iter().map(|live| live.particle)
    }
}

impl Live {
    /// Returns whether it lives on.
    fn step(&mut self, floor_y: f64) -> bool {
        let Particle { kind, at, velocity, radius, life_left, .. } = &mut self.particle;
        self.phase += 6.0 * STEP;
        let (gravity, drag) = kind.gravity_and_drag();
        let wobble = if *kind == ParticleKind::Bubble { WOBBLE * self.phase.sin() } else { 0.0 };
        let acceleration = Vec2::new(wobble, gravity) - *velocity * drag;
        *velocity += acceleration * STEP;
        *at += *velocity * STEP;
        if *kind == ParticleKind::Drop && at.y > floor_y - *radius {
            at.y = floor_y - *radius;
            if velocity.y > 0.0 {
                *velocity = Vec2::new(velocity.x * 0.7, -velocity.y * DROP_RESTITUTION);
            }
        }
        let room = Spray::REACH - *radius - at.distance(self.origin);
        *life_left = (*life_left - STEP / self.lifetime).min(room / FADES_OVER);
        *life_left > 0.0
    }
}
