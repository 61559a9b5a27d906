//! One pet, as something to pick up and throw.

use kurbo::{Axis, Point, Rect, Size, Vec2};

use super::flight::{self, Bounce};
use super::pose::Pose;
use super::throw::Trail;
use super::{Bounds, STEP};
use crate::pet::Physics;

const DRAG_STARTS: f64 = 5.0;
/// A spring of stiffness 200 and damping 30 decays at these two rates, and so never overshoots.
const SPRING_RATES: (f64, f64) = (10.0, 20.0);
const SLOWEST_CATCH: f64 = 400.0;
/// A pet this wide scores a hundredth of its speed, and a smaller one more.
const PAR_WIDTH: f64 = 462.0;
const MOST_LEAN: f64 = 0.5;
const FULL_LEAN_SPEED: f64 = 1_200.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Resting,
    /// The button is down on it, and the pointer has hardly moved.
    Pressed,
    Held,
    Flying,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Release {
    Click,
    PutDown,
    Thrown,
}

/// A pet caught in fast flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Catch {
    pub score: u32,
    pub speed: f64,
}

#[derive(Clone, Debug)]
pub struct Body {
    pub(super) centre: Point,
    pub(super) velocity: Vec2,
    size: Size,
    motion: Motion,
    trail: Trail,
    pub(super) pose: Pose,
}

#[derive(Clone, Copy, Debug)]
enum Motion {
    Resting,
    Pressed {
        at: Point,
        caught: bool,
    },
    Held {
        grip: Vec2,
        target: Point,
    },
    /// Put down, and making up what it lagged behind the pointer.
    Settling {
        target: Point,
    },
    Flying {
        age: f64,
    },
}

impl Body {
    pub fn new(centre: Point, size: Size) -> Self {
        let (trail, pose) = Default::default();
        Self { centre, velocity: Vec2::ZERO, size, motion: Motion::Resting, trail, pose }
    }

    pub fn centre(&self) -> Point {
        self.centre
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn rect(&self) -> Rect {
        Rect::from_center_size(self.centre, self.size)
    }

    #[cfg(test)]
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    pub fn state(&self) -> State {
        match self.motion {
            Motion::Resting | Motion::Settling { .. } => State::Resting,
            Motion::Pressed { .. } => State::Pressed,
            Motion::Held { .. } => State::Held,
            Motion::Flying { .. } => State::Flying,
        }
    }

    /// Whether further steps would change nothing. A resting pet may still be settling or swinging.
    pub fn is_still(&self) -> bool {
        matches!(self.motion, Motion::Resting) && self.pose.is_still()
    }

    /// The scale to draw it at, about its feet.
    pub fn squash(&self) -> Vec2 {
        self.pose.scale()
    }

    /// In radians, clockwise on the screen.
    pub fn lean(&self) -> f64 {
        self.pose.lean
    }

    /// The feet stay where they are.
    pub fn resize(&mut self, size: Size) {
        self.centre.y += (self.size.height - size.height) / 2.0;
        self.size = size;
    }

    /// Ends whatever it was doing.
    pub fn place(&mut self, centre: Point) {
        (self.centre, self.velocity, self.motion) = (centre, Vec2::ZERO, Motion::Resting);
    }

    /// Moves a pet that is at rest sideways, as far as the way is free.
    pub fn walk(&mut self, dx: f64, bounds: &Bounds) {
        if matches!(self.motion, Motion::Resting) {
            let space = bounds.space(self.size, 0.0);
            self.centre = space.confine(self.centre);
            let (left, right) = space.span(self.centre, Axis::Horizontal);
            self.centre.x = (self.centre.x + dx).max(left).min(right);
        }
    }

    /// `seconds` is the time on any clock, the same for the drag and the release.
    pub fn press(&mut self, pointer: Point, seconds: f64) -> Option<Catch> {
        let (caught, speed) = (self.state() == State::Flying, self.velocity.length());
        (self.motion, self.velocity) = (Motion::Pressed { at: pointer, caught }, Vec2::ZERO);
        self.trail = Trail::default();
        self.trail.record(pointer, seconds);
        let score = (speed / 100.0 * PAR_WIDTH / self.size.width).round().max(1.0) as u32;
        (caught && speed >= SLOWEST_CATCH).then_some(Catch { score, speed })
    }

    pub fn drag(&mut self, pointer: Point, seconds: f64) {
        let grip = match self.motion {
            Motion::Pressed { at, .. } if at.distance(pointer) < DRAG_STARTS => {
                return self.trail.record(pointer, seconds);
            }
            Motion::Pressed { at, .. } => self.centre - at,
            Motion::Held { grip, .. } => grip,
            _ => return,
        };
        self.trail.record(pointer, seconds);
        self.motion = Motion::Held { grip, target: pointer + grip };
    }

    /// The end of a catch is no click, and nor is a release that had no press.
    pub fn release(&mut self, seconds: f64, physics: &Physics) -> Release {
        match (self.motion, self.trail.throw(seconds)) {
            (Motion::Pressed { caught: false, .. }, _) => {
                self.let_go();
                self.pose.click();
                Release::Click
            }
            (Motion::Held { .. }, Some(velocity)) => {
                self.launch(velocity * physics.throw_power, 0.0);
                Release::Thrown
            }
            _ => {
                self.let_go();
                Release::PutDown
            }
        }
    }

    /// Puts it down when the release was lost.
    pub fn let_go(&mut self) {
        match self.motion {
            Motion::Pressed { .. } => self.motion = Motion::Resting,
            Motion::Held { target, .. } => self.motion = Motion::Settling { target },
            _ => {}
        }
    }

    pub fn launch(&mut self, velocity: Vec2, age: f64) {
        (self.velocity, self.motion) = (velocity, Motion::Flying { age });
    }

    pub(super) fn flight_age(&self) -> Option<f64> {
        if let Motion::Flying { age } = self.motion { Some(age) } else { None }
    }

    pub(super) fn step(&mut self, bounds: &Bounds, physics: &Physics, bounced: impl FnMut(Point, Bounce)) {
        let space = bounds.space(self.size, 0.0);
        let lean = MOST_LEAN * (self.velocity.x / FULL_LEAN_SPEED).tanh();
        match self.motion {
            Motion::Resting => {
                self.centre = space.confine(self.centre);
                self.pose.step(0.0, Vec2::ZERO);
            }
            Motion::Pressed { .. } => self.pose.step(0.0, Vec2::ZERO),
            // Only the target is confined, so a pet can be carried between monitors that do not adjoin.
            Motion::Held { target, .. } | Motion::Settling { target } => {
                let target = space.confine(target);
                self.spring_to(target);
                self.pose.step(lean, Vec2::ZERO);
                if self.state() == State::Resting && self.centre.distance(target) < 0.5 {
                    self.place(target);
                }
            }
            Motion::Flying { age } => {
                let space = flight::space(bounds, self.size, physics);
                self.centre = space.confine(self.centre);
                self.motion = Motion::Flying { age: age + STEP };
                if !flight::step(&mut self.centre, &mut self.velocity, age, space, physics, bounced) {
                    self.place(self.centre);
                }
                let tumble = 0.2 * (age * 7.0).sin() * (self.velocity.y.abs() / FULL_LEAN_SPEED).tanh();
                self.pose.step(lean / 2.0 + tumble, self.velocity);
            }
        }
    }

    /// The exact solution, as the sum of its slow and fast parts.
    fn spring_to(&mut self, target: Point) {
        let (slow_rate, fast_rate) = SPRING_RATES;
        let offset = self.centre - target;
        let slow = (offset * fast_rate + self.velocity) / (fast_rate - slow_rate);
        let (slow, fast) = (slow * (-slow_rate * STEP).exp(), (offset - slow) * (-fast_rate * STEP).exp());
        self.centre = target + slow + fast;
        self.velocity = -slow * slow_rate - fast * fast_rate;
    }
}
