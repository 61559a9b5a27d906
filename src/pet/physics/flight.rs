//! One step through the air.

use kurbo::{Axis, Point, Size, Vec2};

use super::STEP;
use super::bounds::{Bounds, Space};
use crate::pet::Physics;

/// A weaker bounce off the floor is none.
const SLOWEST_BOUNCE: f64 = 40.0;
const SLOWEST_SLIDE: f64 = 15.0;
/// A flight this old is damped whatever the settings, so that every flight ends.
pub(super) const TIRES_AFTER: f64 = 12.0;
const TIRED_DRAG: f64 = 2.5;
const TIRED_RESTITUTION: f64 = 0.5;
/// Weaker gravity would take too long to bring a pet down: it keeps its ceiling, and may stop in the air.
const WEAK_GRAVITY: f64 = 100.0;
/// How far above an open ceiling a pet can go.
const SKY: f64 = 2_000.0;

/// A meeting with an edge.
#[derive(Clone, Copy)]
pub(super) struct Bounce {
    pub normal: Vec2,
    pub speed: f64,
}

pub(super) fn space<'a>(bounds: &'a Bounds, size: Size, physics: &Physics) -> Space<'a> {
    bounds.space(size, if has_ceiling(physics) { 0.0 } else { SKY })
}

fn has_ceiling(physics: &Physics) -> bool {
    physics.ceiling || physics.gravity < WEAK_GRAVITY
}

/// Moves along one axis and then the other, each as far as is free, so no speed gets through an edge.
/// Returns whether the flight goes on.
pub(super) fn step(
    centre: &mut Point,
    velocity: &mut Vec2,
    age: f64,
    space: Space,
    physics: &Physics,
    mut bounced: impl FnMut(Point, Bounce),
) -> bool {
    let tired = age > TIRES_AFTER;
    let floats = physics.gravity == 0.0 || tired && physics.gravity < WEAK_GRAVITY;
    let gravity = if floats { 0.0 } else { physics.gravity };
    let restitution = if tired { physics.restitution.min(TIRED_RESTITUTION) } else { physics.restitution };
    if tired {
        let kept = (-TIRED_DRAG * STEP).exp();
        *velocity = Vec2::new(velocity.x * kept, velocity.y * if floats || velocity.y < 0.0 { kept } else { 1.0 });
    }
    let mut report = |at, normal, speed| {
        if speed >= SLOWEST_BOUNCE {
            bounced(at, Bounce { normal, speed });
        }
    };

    let (left, right) = space.span(*centre, Axis::Horizontal);
    let x = centre.x + velocity.x * STEP;
    centre.x = x.clamp(left, right);
    if centre.x != x {
        report(*centre, Vec2::new(-velocity.x.signum(), 0.0), velocity.x.abs());
        velocity.x *= -restitution;
    }

    let (top, floor) = space.span(*centre, Axis::Vertical);
    let (from, y) = (centre.y, centre.y + (velocity.y + gravity * STEP / 2.0) * STEP);
    centre.y = y.clamp(top, floor);
    // Taken from the height fallen, so that a bounce adds no energy.
    let speed = (velocity.y.powi(2) + 2.0 * gravity * (centre.y - from)).max(0.0).sqrt();
    if y > floor {
        report(*centre, Vec2::new(0.0, -1.0), speed);
        velocity.y = if speed * restitution < SLOWEST_BOUNCE { 0.0 } else { -speed * restitution };
    } else if y >= top {
        velocity.y += gravity * STEP;
    } else if has_ceiling(physics) {
        report(*centre, Vec2::new(0.0, 1.0), speed);
        velocity.y = speed * restitution;
    } else {
        velocity.y = 0.0;
    }

    if centre.y == floor {
        velocity.x *= (-physics.friction * STEP).exp();
    }
    let settled = if floats { velocity.y.abs() < SLOWEST_SLIDE } else { centre.y == floor && velocity.y == 0.0 };
    !settled || velocity.x.abs() >= SLOWEST_SLIDE
}
