//! The focus that keyboard and gamepad move. Every control registers a spot, and the nearest in a direction is next.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bevy::platform::collections::HashMap;
use bevy::prelude::Resource;
use bevy_egui::egui::{Rect, Vec2};

use crate::app::input::{Control, Intents};

/// Names a control from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot(pub &'static str, pub usize);

impl Spot {
    /// For a row that may change its place: the focus and a press stay with the thing, not with the place.
    pub fn of(name: &'static str, id: &str) -> Self {
        Self(name, BuildHasherDefault::<DefaultHasher>::default().hash_one(id) as usize)
    }
}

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
    /// The player has just moved it.
    pub moved: bool,
    /// It has just come to its control by any way, which should scroll into view.
    pub arrived: bool,
    /// Where the focus shows in this frame, and what clips its control.
    pub ring: Option<(Rect, Rect)>,
    /// A text field has the keys in this frame, and had them in the last.
    pub is_typing: bool,
    pub was_typing: bool,
    /// The field in which the user is in mid-sentence in this frame, and in the last.
    pub unfinished: Option<Spot>,
    last_unfinished: Option<Spot>,
    /// The field that a dialog took the keys from, and that gets them back afterwards.
    pub interrupted: Option<Spot>,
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
    last: Option<Spot>,
    /// This frame's scroll areas that have more than they show, by their place among all of them.
    areas: Vec<(usize, Rect)>,
    area_count: usize,
    /// The area that each spot scrolls in.
    views: HashMap<Spot, Rect>,
    /// The one that the scroll controls move.
    chosen_area: Option<usize>,
    /// It has been scrolled since the focus last moved.
    is_adrift: bool,
}

impl Focus {
    pub fn begin(&mut self) {
        (self.ring, self.area_count, self.was_typing) = (None, 0, std::mem::take(&mut self.is_typing));
        self.last_unfinished = self.unfinished.take();
        self.areas.clear();
        self.views.clear();
    }

    /// A scroll area's number, and whether the scroll controls are its own.
    pub fn begin_area(&mut self) -> (usize, bool) {
        self.area_count += 1;
        (self.area_count, self.chosen_area == Some(self.area_count))
    }

    /// It holds the spots after the first `count`.
    pub fn add_area(&mut self, number: usize, rect: Rect, count: usize) {
        self.areas.push((number, rect));
        self.views.extend(self.registered.iter().skip(count).map(|(spot, _)| (*spot, rect)));
    }

    /// A focus that is scrolled out of `view` passes to the nearest spot in it, of those after the first `count`.
    pub fn keep_in_view(&mut self, count: usize, view: Rect, is_scrolled: bool) {
        self.is_adrift |= is_scrolled;
        let (outside, inside) = self.registered.split_at(count.min(self.registered.len()));
        let find = |spots: &[(Spot, Rect)]| spots.iter().find(|it| Some(it.0) == self.current).map(|it| it.1.center());
        // A long list drops a row that is far out of sight.
        let dropped = || find(&self.spots).filter(|&at| view.contains(at) && find(outside).is_none());
        let lost = find(inside).map_or_else(dropped, |at| Some(at).filter(|&at| !view.contains(at)));
        let Some(from) = lost.filter(|_| self.is_adrift) else { return };
        let shown = inside.iter().filter(|(_, rect)| view.contains(rect.center()));
        if let Some((spot, _)) = shown.min_by_key(|(_, rect)| rect.center().distance(from) as u32) {
            (self.current, self.last) = (Some(*spot), Some(*spot));
        }
    }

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
        self.areas.clear();
        self.ring = None;
        if !self.covered {
            self.beneath = self.current;
        }
        (self.covering, self.preferred) = (true, None);
    }

    /// Ends the frame. Returns whether the player moved the focus.
    pub fn navigate(&mut self, intents: &mut Intents) -> bool {
        self.spots = std::mem::take(&mut self.registered);
        let was_covered = std::mem::replace(&mut self.covered, std::mem::take(&mut self.covering));
        let restored = if was_covered && !self.covered { self.beneath.take() } else { None };
        self.interrupted.take_if(|_| !was_covered);
        let place = |spot: Option<Spot>| self.spots.iter().position(|(known, _)| Some(*known) == spot);
        if self.last_unfinished.is_some() && place(self.last_unfinished).is_none() && !self.is_typing && !self.covered {
            intents.wait_for_a_lull();
        }
        let preferred = self.preferred.take();
        let new = preferred.filter(|&spot| self.last_preferred.replace(spot) != Some(spot));
        let first = self.spots.first().map(|(spot, _)| *spot);
        let Some(start) = [restored, new, self.current, preferred, first].into_iter().find_map(place) else {
            return false;
        };
        // A direction that is still held was for what had the focus before.
        if self.current != Some(self.spots[start].0) {
            intents.stop_repeating_direction();
        }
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
        (self.moved, self.arrived) = (at != start, self.last.replace(self.spots[at].0) != self.current);
        self.is_adrift &= !self.arrived;
        // An inner area comes before the one around it.
        let nearest = self.areas.iter().min_by_key(|(_, rect)| rect.distance_to_pos(self.spots[at].1.center()) as u32);
        self.chosen_area = nearest.map(|(number, _)| *number);
        self.moved
    }

    /// The nearest spot that lies that way, with sideways distance counting extra.
    pub fn neighbour(&self, from: usize, direction: Vec2) -> Option<usize> {
        let (spot, here) = self.spots[from];
        self.nearest(here, direction, |other| !self.is_tucked_away(other, spot))
            .or_else(|| self.nearest(here, direction, |_| true))
            .or_else(|| {
                // The end of a list leads on from the edge of its area, however far out of sight it still is.
                let view = *self.views.get(&spot)?;
                self.nearest(Rect::from_min_max(view.clamp(here.min), view.clamp(here.max)), direction, |other| {
                    self.views.get(&other.0) != Some(&view)
                })
            })
    }

    /// Whether it is scrolled out of sight, in an area that has a better way in from where the focus is.
    fn is_tucked_away(&self, (spot, rect): &(Spot, Rect), from: Spot) -> bool {
        self.views.get(spot).filter(|&view| self.views.get(&from) != Some(view)).is_some_and(|view| {
            let shows =
                |(spot, rect): &(Spot, Rect)| view.contains(rect.center()) && self.views.get(spot) == Some(view);
            !view.contains(rect.center()) && self.spots.iter().any(shows)
        })
    }

    fn nearest(&self, here: Rect, direction: Vec2, is_open: impl Fn(&(Spot, Rect)) -> bool) -> Option<usize> {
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
        let open = self.spots.iter().enumerate().filter(|(_, other)| is_open(other));
        let costs = open.filter_map(|(index, (_, rect))| Some((index, cost(*rect)?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }
}
