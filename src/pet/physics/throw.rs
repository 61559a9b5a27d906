//! Reads a throw from the pointer's last movements.

use std::collections::VecDeque;

use kurbo::{Point, Vec2};

/// How much of the movement counts, and the pause after which none does.
const WINDOW: f64 = 0.15;
/// Speeds are taken over equal slices of the window, however often the pointer is reported.
const SLICES: usize = 5;
const SLOWEST: f64 = 500.0;
pub(super) const FASTEST: f64 = 3_600.0;
/// Added for a hand that is still gathering speed.
const FLICK: f64 = 0.6;

#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// In order of time, ending with the last movement.
    samples: VecDeque<(f64, Point)>,
    last_seen: f64,
}

impl Trail {
    pub fn record(&mut self, at: Point, seconds: f64) {
        let seen = std::mem::replace(&mut self.last_seen, seconds);
        match self.samples.back().copied() {
            Some((_, last)) if last == at => return,
            Some((moved, last)) if moved < seen => self.samples.push_back((seen, last)),
            _ => {}
        }
        self.samples.retain(|(when, _)| *when < seconds);
        self.samples.push_back((seconds, at));
        while self.samples.get(1).is_some_and(|(when, _)| *when <= seconds - WINDOW) {
            self.samples.pop_front();
        }
    }

    /// The velocity of a release at `seconds`, if that is a throw.
    pub fn throw(&self, seconds: f64) -> Option<Vec2> {
        let (start, end) = (self.samples.front()?.0, self.samples.back()?.0);
        let span = (end - start).clamp(WINDOW / SLICES as f64, WINDOW);
        let slice = span / SLICES as f64;
        let marks: [Point; SLICES + 1] = std::array::from_fn(|i| self.at(end - span + slice * i as f64));
        let speeds: [f64; SLICES] = std::array::from_fn(|i| marks[i].distance(marks[i + 1]) / slice);
        let way = marks[SLICES] - marks[0];
        let peak = speeds.into_iter().fold(0.0, f64::max);
        let speed = (way.length() / span + peak) / 2.0;
        if seconds - end >= WINDOW || speed < SLOWEST || way.length() < 1.0 {
            return None;
        }
        let gathering = ((speeds[SLICES - 1] - speeds[0]) / peak).max(0.0);
        Some(way.normalize() * FASTEST * (speed * (1.0 + FLICK * gathering) / FASTEST).tanh())
    }

    fn at(&self, seconds: f64) -> Point {
        let next = self.samples.partition_point(|(when, _)| *when < seconds).min(self.samples.len() - 1);
        let ((then, from), (when, to)) = (self.samples[next.saturating_sub(1)], self.samples[next]);
        if next == 0 { to } else { from.lerp(to, (seconds - then) / (when - then)) }
    }
}
