//! Steps all the pets of one place together, and lets them collide.

use kurbo::{Axis, Point, Vec2};

use super::flight::{self, Bounce, TIRES_AFTER};
use super::throw::FASTEST;
use super::{Body, Bounds, Clock, State};
use crate::pet::Physics;

const PET_RESTITUTION: f64 = 0.995;
/// Pets that close more slowly slip past each other, so none balances on another.
const SLOWEST_KNOCK: f64 = 100.0;
/// Centres closer than this share of the touching distance belong to pets that were left overlapping.
const OVERLAPPING: f64 = 0.75;
/// A gentler impact is reported, but squashes nobody.
const SLOWEST_SQUASH: f64 = 150.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    /// An index into the bodies stepped. Two pets that collide get an impact each.
    pub body: usize,
    pub at: Point,
    /// Away from what was hit.
    pub normal: Vec2,
    /// Along the normal.
    pub speed: f64,
    pub kind: ImpactKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImpactKind {
    Floor,
    /// Or the ceiling.
    Wall,
    Pet,
}

#[derive(Clone, Debug, Default)]
pub struct Pool {
    clock: Clock,
    /// Where each body began this step.
    starts: Vec<Point>,
}

impl Pool {
    pub fn step(&mut self, bodies: &mut [&mut Body], seconds: f64, bounds: &Bounds, physics: &Physics) -> Vec<Impact> {
        let mut impacts = Vec::new();
        for _ in 0..self.clock.steps(seconds) {
            let earlier = impacts.len();
            self.starts.clear();
            for (index, body) in bodies.iter_mut().enumerate() {
                self.starts.push(body.centre);
                let half = body.size().to_vec2() / 2.0;
                body.step(bounds, physics, |centre, Bounce { normal, speed }| {
                    let at = centre - Vec2::new(normal.x * half.x, normal.y * half.y);
                    let kind = if normal.y < 0.0 { ImpactKind::Floor } else { ImpactKind::Wall };
                    impacts.push(Impact { body: index, at, normal, speed, kind });
                });
            }
            if physics.collisions {
                self.collide_all(bodies, &mut impacts);
            }
            for impact in &impacts[earlier..] {
                let body = &mut bodies[impact.body];
                // A collision takes a pet back along its step, which may have cut a corner.
                if impact.kind == ImpactKind::Pet && body.state() == State::Flying {
                    body.centre = flight::space(bounds, body.size(), physics).confine(body.centre);
                }
                if impact.speed >= SLOWEST_SQUASH {
                    let sideways = impact.normal.x.abs() > impact.normal.y.abs();
                    body.pose.hit(if sideways { Axis::Horizontal } else { Axis::Vertical }, impact.speed);
                }
            }
        }
        impacts
    }

    fn collide_all(&self, bodies: &mut [&mut Body], impacts: &mut Vec<Impact>) {
        for second in 1..bodies.len() {
            let (before, rest) = bodies.split_at_mut(second);
            for (first, a) in before.iter_mut().enumerate() {
                if let Some((at, normal, speed)) = collide(a, rest[0], self.starts[first], self.starts[second]) {
                    let impact = |body, normal| Impact { body, at, normal, speed, kind: ImpactKind::Pet };
                    impacts.extend([impact(first, -normal), impact(second, normal)]);
                }
            }
        }
    }
}

/// Pets are ellipses here. Returns where they met, the normal from `a` to `b`, and how fast they closed.
fn collide(a: &mut Body, b: &mut Body, a_start: Point, b_start: Point) -> Option<(Point, Vec2, f64)> {
    // A pet that is knocked takes over the age of the flight, so that knocks cannot go round for ever.
    let age = |body: &Body| if body.state() == State::Held { Some(0.0) } else { body.flight_age() };
    let age = age(a).into_iter().chain(age(b)).reduce(f64::min).filter(|age| *age < TIRES_AFTER)?;
    let reach = (a.size() + b.size()).to_vec2() / 2.0;
    let in_reaches = |apart: Vec2| Vec2::new(apart.x / reach.x, apart.y / reach.y);
    let (from, to) = (in_reaches(b_start - a_start), in_reaches(b.centre - a.centre));
    let when = contact(from, to)?;
    let normal = in_reaches(from.lerp(to, when)).normalize();
    let speed = (a.velocity - b.velocity).dot(normal);
    let (a_gives, b_gives) = (inverse_mass(a), inverse_mass(b));
    if speed < SLOWEST_KNOCK || a_gives + b_gives == 0.0 {
        return None;
    }
    let impulse = normal * speed * (1.0 + PET_RESTITUTION) / (a_gives + b_gives);
    let by_hand = a_gives == 0.0 || b_gives == 0.0;
    for (body, start, change) in [(&mut *a, a_start, -impulse * a_gives), (&mut *b, b_start, impulse * b_gives)] {
        if change != Vec2::ZERO {
            let velocity = body.velocity + change;
            // A hand has no limit to its strength, and could rattle a pet against a wall ever faster.
            let kept = if by_hand { (FASTEST / velocity.length()).min(1.0) } else { 1.0 };
            body.centre = start.lerp(body.centre, when);
            body.launch(velocity * kept, age);
        }
    }
    Some((a.centre.lerp(b.centre, a.size().width / 2.0 / reach.x), normal, speed))
}

/// When, from 0 to 1, a point that goes `from` one place `to` another touches the unit circle.
fn contact(from: Vec2, to: Vec2) -> Option<f64> {
    if from.hypot2() <= 1.0 {
        return (from.length() >= OVERLAPPING).then_some(0.0);
    }
    let way = to - from;
    let towards = -from.dot(way);
    let when = (towards - (towards.powi(2) - way.hypot2() * (from.hypot2() - 1.0)).sqrt()) / way.hypot2();
    (0.0..=1.0).contains(&when).then_some(when)
}

fn inverse_mass(body: &Body) -> f64 {
    match body.state() {
        State::Pressed | State::Held => 0.0,
        State::Resting | State::Flying => body.size().width.powi(-2),
    }
}
