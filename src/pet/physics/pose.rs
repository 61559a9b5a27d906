//! Squash, stretch and lean. They are only looks: none of them moves a body.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Axis, Vec2};

use super::STEP;

const SQUASH_SECONDS: f64 = 0.22;
/// The share of that time spent going in.
const SQUASH_IN: f64 = 0.3;
const SOFTEST: f64 = 0.2;
const HARDEST: f64 = 0.45;
const HARDEST_SPEED: f64 = 1_500.0;
/// How much of a squash comes out at the sides.
const BULGE: f64 = 0.5;
const MOST_STRETCH: f64 = 0.16;
const FULL_STRETCH_SPEED: f64 = 2_400.0;
const SWING_STIFFNESS: f64 = 120.0;
const SWING_DAMPING: f64 = 11.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Pose {
    squash: Option<Squash>,
    /// Taller when positive, wider when negative.
    stretch: f64,
    pub lean: f64,
    swing: f64,
}

#[derive(Clone, Copy, Debug)]
struct Squash {
    axis: Axis,
    depth: f64,
    /// From 0 to 1.
    progress: f64,
}

impl Squash {
    fn amount(self) -> f64 {
        if self.progress < SQUASH_IN {
            return self.depth * (self.progress / SQUASH_IN * FRAC_PI_2).sin();
        }
        // Dips a tenth below zero on its way back.
        let left = (1.0 - self.progress) / (1.0 - SQUASH_IN);
        self.depth * left * left * (2.7 * left - 1.7)
    }
}

impl Pose {
    pub fn click(&mut self) {
        self.hit(Axis::Vertical, HARDEST_SPEED);
    }

    pub fn hit(&mut self, axis: Axis, speed: f64) {
        let depth = SOFTEST + (HARDEST - SOFTEST) * (speed / HARDEST_SPEED).min(1.0);
        // A blow that follows closely carries on from the shape that the last one left.
        let reached = self.squash.filter(|last| last.axis == axis).map_or(0.0, |last| last.amount() / depth);
        let progress = reached.clamp(0.0, 1.0).asin() / FRAC_PI_2 * SQUASH_IN;
        self.squash = Some(Squash { axis, depth, progress });
    }

    pub fn step(&mut self, lean_to: f64, flight: Vec2) {
        let advance = |squash: Squash| Squash { progress: squash.progress + STEP / SQUASH_SECONDS, ..squash };
        self.squash = self.squash.map(advance).filter(|squash| squash.progress < 1.0);
        let upright = (flight.y.powi(2) - flight.x.powi(2)) / flight.hypot2().max(FULL_STRETCH_SPEED.powi(2));
        let stretch_to = if self.squash.is_some() { 0.0 } else { MOST_STRETCH * upright };
        self.stretch += (stretch_to - self.stretch) * 40.0 * STEP;
        self.swing += (SWING_STIFFNESS * (lean_to - self.lean) - SWING_DAMPING * self.swing) * STEP;
        self.lean += self.swing * STEP;
        if lean_to == 0.0 && self.lean.abs() < 0.002 && self.swing.abs() < 0.02 {
            (self.lean, self.swing) = (0.0, 0.0);
        }
        if stretch_to == 0.0 && self.stretch.abs() < 0.001 {
            self.stretch = 0.0;
        }
    }

    pub fn scale(&self) -> Vec2 {
        let squash = self.squash.map_or(Vec2::ZERO, |squash| match squash.axis {
            Axis::Horizontal => Vec2::new(-1.0, BULGE) * squash.amount(),
            Axis::Vertical => Vec2::new(BULGE, -1.0) * squash.amount(),
        });
        Vec2::new((1.0 + squash.x) / (1.0 + self.stretch), (1.0 + squash.y) * (1.0 + self.stretch))
    }

    pub fn is_still(&self) -> bool {
        self.squash.is_none() && self.stretch == 0.0 && self.lean == 0.0
    }
}
