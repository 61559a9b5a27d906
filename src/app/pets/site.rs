//! The two places where pets live, each with its own walls, pointer and clock.

use std::ops::{Index, IndexMut};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use kurbo::Point;

use crate::pet::physics::{Bounds, Pool};
use crate::text::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Home,
    Desktop,
}

#[derive(Resource, Default)]
pub struct Sites {
    home: Ground,
    desktop: Ground,
    /// Seconds since the start.
    pub now: f64,
    /// None while the clock is stepped by hand.
    start: Option<Instant>,
    /// Why pets cannot live on this desktop.
    pub no_desktop: Option<Message>,
    /// How long the desktop's pets can wait for their next tick. None if there are none.
    pub desktop_wait: Option<Duration>,
    /// This tick is not part of a frame of the window.
    pub alone: bool,
    /// A tick has left something that only a whole frame can do.
    pub wants_frame: bool,
}

/// In points.
pub struct Ground {
    /// It can be seen.
    pub is_open: bool,
    pub bounds: Bounds,
    /// Where bubbles and menus may go.
    pub card_bounds: Bounds,
    pub pixels_per_point: f64,
    pub hand: Hand,
    /// How far its pets move on in this tick. None if they sit it out.
    pub elapsed: Option<f64>,
    pub pool: Pool,
    last_tick: f64,
}

#[derive(Default)]
pub struct Hand {
    pub at: Option<Point>,
    pub moved: bool,
    pub is_down: bool,
    /// Since the last tick.
    pub touches: Vec<(Touch, Point)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Press,
    Release,
    Menu,
}

impl Site {
    pub const BOTH: [Self; 2] = [Self::Home, Self::Desktop];
}

impl Default for Ground {
    fn default() -> Self {
        Self {
            is_open: false,
            bounds: Bounds::new(Vec::new()),
            card_bounds: Bounds::new(Vec::new()),
            pixels_per_point: 1.0,
            hand: Hand::default(),
            elapsed: None,
            pool: Pool::default(),
            last_tick: 0.0,
        }
    }
}

impl Hand {
    pub fn move_to(&mut self, at: Option<Point>) {
        self.moved |= at.is_some() && self.at.is_some() && at != self.at;
        self.at = at;
    }
}

impl Ground {
    /// Lets its pets move on, unless their last tick is too fresh.
    pub fn tick_after(&mut self, gap: f64, now: f64) {
        self.elapsed = Some(now - self.last_tick).filter(|&elapsed| self.is_open && elapsed >= gap);
        if self.elapsed.is_some() || !self.is_open {
            self.last_tick = now;
        }
    }
}

impl Index<Site> for Sites {
    type Output = Ground;

    fn index(&self, site: Site) -> &Ground {
        if site == Site::Home { &self.home } else { &self.desktop }
    }
}

impl IndexMut<Site> for Sites {
    fn index_mut(&mut self, site: Site) -> &mut Ground {
        if site == Site::Home { &mut self.home } else { &mut self.desktop }
    }
}

impl Sites {
    /// Between ticks too.
    pub fn time(&self) -> f64 {
        self.start.map_or(self.now, |start| start.elapsed().as_secs_f64())
    }
}

/// Bevy's clock moves only in the window's frames.
pub(super) fn keep_time(mut sites: ResMut<Sites>, strategy: Res<TimeUpdateStrategy>) {
    sites.now = match *strategy {
        TimeUpdateStrategy::ManualDuration(step) => sites.now + step.as_secs_f64(),
        _ => sites.start.get_or_insert_with(Instant::now).elapsed().as_secs_f64(),
    };
    let (gap, now) = (if sites.alone { f64::INFINITY } else { 0.0 }, sites.now);
    sites.home.tick_after(gap, now);
}
