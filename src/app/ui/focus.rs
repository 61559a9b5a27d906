//! The focus that keyboard and gamepad move. Every control registers a spot, and the nearest in a direction is next.

use bevy::prelude::Resource;
use bevy_egui::egui::{Rect, Vec2};

use crate::app::input::{Control, Intents};

/// Names a control from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot(pub &'static str, pub usize);

impl From<&'static str> for Spot {
    fn from(name: &'static str) -> Self {
        Self(name, 0)
    }
}

pub const DIRECTIONS: [(Control, Vec2); 4] =
    [(Control::Up, Vec2::UP), (Control::Down, Vec2::DOWN), (Control::Left, Vec2::LEFT), (Control::Right, Vec2::RIGHT)];

#[derive(Resource, Default)]
pub struct Focus {
    pub current: Option<Spot>,
    /// The focus has just moved, so its control should scroll into view.
    pub moved: bool,
    /// The spots of the last frame that can take the focus.
    pub spots: Vec<(Spot, Rect)>,
    /// A dialog was open in the last frame, so nothing under it reacts.
    pub covered: bool,
    registered: Vec<(Spot, Rect)>,
    covering: bool,
    /// Where the focus goes when a screen or card is new, or if its own control is gone.
    preferred: Option<Spot>,
    last_preferred: Option<Spot>,
    /// Where it was before a dialog opened.
    beneath: Option<Spot>,
}

impl Focus {
    pub fn register(&mut self, spot: Spot, rect: Rect) {
        self.registered.push((spot, rect));
    }

    pub fn prefer(&mut self, spot: impl Into<Spot>) {
        self.preferred = Some(spot.into());
    }

    pub fn jump(&mut self, spot: impl Into<Spot>) {
        self.current = Some(spot.into());
    }

    pub fn registered(&self) -> usize {
        self.registered.len()
    }

    /// Drops those of the first `count` spots that a card hides. One that has the focus keeps it.
    pub fn hide(&mut self, count: usize, card: Rect) {
        self.registered
            .extract_if(..count, |(spot, rect)| card.contains(rect.center()) && Some(*spot) != self.current)
            .for_each(drop);
    }

    /// Drops the spots after the first `count` that have been scrolled out of a place between other controls.
    pub fn confine(&mut self, count: usize, place: Rect) {
        self.registered.extract_if(count.., |(_, rect)| !place.contains(rect.center())).for_each(drop);
    }

    /// Starts a dialog: only what registers from here on can take the focus.
    pub fn cover(&mut self) {
        self.registered.clear();
        if !self.covered {
            self.beneath = self.current;
        }
        (self.covering, self.preferred) = (true, None);
    }

    /// Whether a dialog has been drawn in this frame.
    pub fn is_covering(&self) -> bool {
        self.covering
    }

    /// Ends the frame. Returns whether the player moved the focus.
    pub fn navigate(&mut self, intents: &mut Intents) -> bool {
        self.spots = std::mem::take(&mut self.registered);
        let was_covered = std::mem::replace(&mut self.covered, std::mem::take(&mut self.covering));
        let restored = if was_covered && !self.covered { self.beneath.take() } else { None };
        let place = |spot: Option<Spot>| self.spots.iter().position(|(known, _)| Some(*known) == spot);
        let preferred = self.preferred.take();
        let new = preferred.filter(|&spot| self.last_preferred.replace(spot) != Some(spot));
        let first = self.spots.first().map(|(spot, _)| *spot);
        let Some(start) = [restored, new, self.current, preferred, first].into_iter().find_map(place) else {
            return false;
        };
        let mut at = start;
        for (control, direction) in DIRECTIONS {
            if intents.take(control) {
                at = self.neighbour(at, direction).unwrap_or(at);
            }
        }
        if intents.take(Control::Next) {
            at = (at + if intents.shift { self.spots.len() - 1 } else { 1 }) % self.spots.len();
        }
        self.current = Some(self.spots[at].0);
        self.moved = at != start;
        self.moved
    }

    /// The nearest spot that lies that way, with sideways distance counting extra.
    pub fn neighbour(&self, from: usize, direction: Vec2) -> Option<usize> {
        let here = self.spots[from].1;
        let along = |rect: Rect| if direction.x == 0.0 { rect.y_range() } else { rect.x_range() };
        let across = |rect: Rect| if direction.x == 0.0 { rect.x_range() } else { rect.y_range() };
        let cost = |rect: Rect| {
            let (a, b) = if direction.x + direction.y > 0.0 { (here, rect) } else { (rect, here) };
            let gap = along(b).min - along(a).max;
            let aside = (across(rect).min - across(here).max).max(across(here).min - across(rect).max);
            let offset = (across(rect).center() - across(here).center()).abs();
            // Rows are long, so left and right keep to their own unless it has ended.
            let detour = if aside < 0.0 {
                0.0
            } else if direction.x == 0.0 {
                aside * 0.3
            } else {
                2_000.0 + aside * 4.0
            };
            (gap > -4.0).then_some(gap + detour + offset * 0.02)
        };
        let costs = self.spots.iter().enumerate().filter_map(|(index, (_, rect))| Some((index, cost(*rect)?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}
