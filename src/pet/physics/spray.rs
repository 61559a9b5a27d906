//! Drops, bubbles and sparks.

use std::f64::consts::TAU;

use kurbo::{Point, Vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Clock, STEP};

const DROP_GRAVITY: f64 = 1_400.0;
const DROP_RESTITUTION: f64 = 0.4;
const BUOYANCY: f64 = 150.0;
const WOBBLE: f64 = 160.0;
const SPARK_GRAVITY: f64 = 260.0;
/// Of bubbles and sparks, a second.
const DRAG: f64 = 2.2;
const SPARKS: usize = 20;
/// A particle fades over this much of the end of its reach.
const FADES_OVER: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParticleKind {
    Drop,
    Bubble,
    Spark,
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

impl Spray {
    /// Beyond this many, the oldest give way.
    pub const MOST: usize = 160;
    /// No part of a particle gets further from where it began.
    pub const REACH: f64 = 240.0;
    pub const HUES: usize = 6;

    pub fn new(seed: u64) -> Self {
        Self { live: Vec::new(), rng: Pcg32::seed_from_u64(seed), clock: Clock::default() }
    }

    /// A fan of drops about `normal`: more and faster for a harder impact, and none for a gentle one.
    pub fn splash(&mut self, at: Point, normal: Vec2, speed: f64) {
        for _ in 0..((speed - 150.0) / 90.0).clamp(0.0, 18.0) as usize {
            let direction = Vec2::from_angle(normal.atan2() + self.rng.random_range(-1.2..1.2));
            let pace = (150.0 + speed * 0.2).min(520.0) * self.rng.random_range(0.5..1.0);
            let (radius, lifetime) = (self.rng.random_range(2.0..4.5), self.rng.random_range(0.6..1.0));
            self.add(ParticleKind::Drop, at, direction * pace, radius, lifetime);
        }
    }

    pub fn bubbles(&mut self, at: Point, count: usize) {
        for _ in 0..count.min(Self::MOST) {
            let velocity = Vec2::new(self.rng.random_range(-90.0..90.0), self.rng.random_range(-70.0..0.0));
            let (radius, lifetime) = (self.rng.random_range(3.0..9.0), self.rng.random_range(1.2..2.4));
            self.add(ParticleKind::Bubble, at, velocity, radius, lifetime);
        }
    }

    /// For a catch.
    pub fn burst(&mut self, at: Point) {
        for spark in 0..SPARKS {
            let direction = Vec2::from_angle((spark as f64 + self.rng.random::<f64>()) / SPARKS as f64 * TAU);
            let velocity = direction * self.rng.random_range(120.0..460.0);
            let (radius, lifetime) = (self.rng.random_range(2.5..5.0), self.rng.random_range(0.5..0.9));
            self.add(ParticleKind::Spark, at, velocity, radius, lifetime);
        }
    }

    fn add(&mut self, kind: ParticleKind, at: Point, velocity: Vec2, radius: f64, lifetime: f64) {
        if self.live.len() == Self::MOST {
            self.live.remove(0);
        }
        let hue_index = self.rng.random_range(0..Self::HUES);
        let particle = Particle { kind, at, velocity, radius, life_left: 1.0, hue_index };
        self.live.push(Live { particle, origin: at, lifetime, phase: self.rng.random_range(0.0..TAU) });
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
        let acceleration = match kind {
            ParticleKind::Drop => Vec2::new(0.0, DROP_GRAVITY),
            // The larger a bubble, the faster it rises.
            ParticleKind::Bubble => Vec2::new(WOBBLE * self.phase.sin(), -BUOYANCY * *radius / 6.0) - *velocity * DRAG,
            ParticleKind::Spark => Vec2::new(0.0, SPARK_GRAVITY) - *velocity * DRAG,
        };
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
