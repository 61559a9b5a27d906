//! A handful of particles, or thousands, as one description. `shaders/particles.wgsl` works each of them out from it.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::color::ColorToComponents;
use bevy_egui::egui::{Color32, Pos2, Vec2, vec2};

use crate::app::theme;

pub const UP: f32 = -FRAC_PI_2;
/// The vertex attributes of one emitter.
pub type Packed = [[f32; 4]; 12];

/// A particle's shape. Later ones are drawn over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mote {
    Glow,
    Cloud,
    Ring,
    Shell,
    Ray,
    Dot,
    Bubble,
    Spark,
    Shard,
    Plus,
    Chevron,
    Link,
    Barb,
    Slash,
    Reticle,
}

/// What particles make of the path from `from` to `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// They are born along it, in order.
    Strewn,
    /// Each travels all of it in its life.
    Fly,
    /// They join up into it, with kinks as large as `wobble`.
    Span,
    /// They are thrown out along it and hauled back.
    Reel,
}

/// `from`, `to` and `floor` are in points, and other lengths in `unit`s. Each particle picks its own value from a pair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emitter {
    pub mote: Mote,
    pub count: u16,
    pub unit: f32,
    pub course: Course,
    pub from: Pos2,
    pub to: Pos2,
    /// How far the path bows upwards.
    pub arc: f32,
    /// Half the size of a box that births are scattered over.
    pub area: Vec2,
    /// A head start along the way that each is thrown.
    pub ring: f32,
    /// They are thrown within `fan` radians about `heading`.
    pub heading: f32,
    pub fan: f32,
    pub speed: (f32, f32),
    pub gravity: f32,
    pub drag: f32,
    pub wobble: f32,
    pub floor: f32,
    pub radius: (f32, f32),
    /// Its scale at birth and at death, easing out.
    pub growth: (f32, f32),
    /// Height over width.
    pub aspect: f32,
    pub tilt: f32,
    pub spin: f32,
    /// It is drawn out along its way by this many seconds of travel.
    pub stretch: f32,
    pub life: (f32, f32),
    /// Seconds before the first birth, and from then to the last.
    pub delay: f32,
    pub stagger: f32,
    /// The last share of its life, over which it fades.
    pub fade: f32,
    pub colours: (Color32, Color32),
    /// In all the theme's hues instead.
    pub is_motley: bool,
    /// From 0 for paint to 1 for light, which adds to what is behind it.
    pub light: f32,
}

impl Emitter {
    /// The most particles of one emitter.
    pub const MOST: u16 = 2_048;

    /// One that stays where it is.
    pub fn one(mote: Mote, at: Pos2, colour: Color32, radius: f32, life: f32) -> Self {
        Self {
            mote,
            count: 1,
            unit: 1.0,
            course: Course::Strewn,
            from: at,
            to: at,
            arc: 0.0,
            area: Vec2::ZERO,
            ring: 0.0,
            heading: UP,
            fan: TAU,
            speed: (0.0, 0.0),
            gravity: 0.0,
            drag: 0.0,
            wobble: 0.0,
            floor: 1e6,
            radius: (radius, radius),
            growth: (1.0, 1.0),
            aspect: 1.0,
            tilt: 0.0,
            spin: 0.0,
            stretch: 0.0,
            life: (life, life),
            delay: 0.0,
            stagger: 0.0,
            fade: 0.5,
            colours: (colour, colour),
            is_motley: false,
            light: if matches!(mote, Mote::Glow | Mote::Ray | Mote::Spark | Mote::Ring) { 0.6 } else { 0.0 },
        }
    }

    pub fn glow(at: Pos2, colour: Color32, radius: f32) -> Self {
        Self { growth: (0.6, 1.0), fade: 0.9, light: 1.0, ..Self::one(Mote::Glow, at, colour, radius, 0.55) }
    }

    /// A ring that spreads to a radius.
    pub fn wave(at: Pos2, colour: Color32, radius: f32) -> Self {
        Self { growth: (0.15, 1.0), fade: 0.7, ..Self::one(Mote::Ring, at, colour, radius, 0.6) }
    }

    /// Bits thrown out in all directions, about as far as `reach`.
    pub fn burst(mote: Mote, at: Pos2, colour: Color32, count: u16, reach: f32) -> Self {
        Self {
            count,
            speed: (2.5 * reach, 6.5 * reach),
            drag: 6.0,
            radius: (0.07, 0.15),
            growth: (1.2, 0.6),
            life: (0.35, 0.7),
            colours: (colour, colour.lerp_to_gamma(theme::TEXT, 0.4)),
            ..Self::one(mote, at, colour, 0.0, 0.0)
        }
    }

    /// The same as thin streaks of light.
    pub fn streaks(at: Pos2, colour: Color32, count: u16, reach: f32) -> Self {
        let burst = Self::burst(Mote::Dot, at, colour, count, reach);
        Self { radius: (0.028, 0.048), stretch: 0.04, ring: 0.15, life: (0.25, 0.5), light: 0.5, ..burst }
    }

    /// Bits that float up from a patch one unit wide.
    pub fn rise(mote: Mote, at: Pos2, colour: Color32, count: u16) -> Self {
        Self {
            area: vec2(0.38, 0.3),
            fan: 0.6,
            speed: (0.2, 0.7),
            gravity: -1.6,
            drag: 1.5,
            wobble: 0.04,
            radius: (0.05, 0.13),
            growth: (0.4, 1.0),
            life: (0.6, 1.0),
            stagger: 0.2,
            fade: 0.35,
            ..Self::burst(mote, at, colour, count, 0.0)
        }
    }

    /// A line of light.
    pub fn ray(from: Pos2, to: Pos2, colour: Color32, radius: f32) -> Self {
        Self { course: Course::Span, to, ..Self::one(Mote::Ray, from, colour, radius, 0.5) }
    }

    pub fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// Fewer, slower and dimmer, for Reduce motion. It still tells what happened.
    pub fn calmed(self) -> Self {
        let is_line = matches!(self.course, Course::Span | Course::Reel);
        let dim = |colour: Color32| if self.mote == Mote::Glow { colour.gamma_multiply(0.3) } else { colour };
        Self {
            count: if is_line { self.count } else { self.count.div_ceil(3) },
            speed: (self.speed.0 * 0.5, self.speed.1 * 0.5),
            gravity: self.gravity * 0.5,
            wobble: if is_line { self.wobble } else { 0.0 },
            spin: 0.0,
            colours: (dim(self.colours.0), dim(self.colours.1)),
            ..self
        }
    }

    /// Seconds until its last particle is gone.
    pub fn lasts(&self) -> f32 {
        self.delay + self.stagger + self.life.1
    }

    pub(super) fn pack(&self, age: f32, seed: u16, screen: Vec2, pixels_per_point: f32) -> Packed {
        let linear = |colour| theme::for_bevy(colour).to_linear().to_f32_array();
        [
            [self.from.x, self.from.y, self.to.x, self.to.y],
            [self.area.x, self.area.y, self.ring, self.arc],
            [self.heading, self.fan, self.speed.0, self.speed.1],
            [self.gravity, self.drag, self.wobble, self.floor],
            [self.radius.0, self.radius.1, self.growth.0, self.growth.1],
            [self.aspect, self.tilt, self.spin, self.stretch],
            [self.life.0, self.life.1, self.stagger, age - self.delay],
            linear(self.colours.0),
            linear(self.colours.1),
            [f32::from(self.mote as u8), f32::from(self.course as u8), self.count.into(), seed.into()],
            [self.light, self.fade, self.is_motley.into(), self.unit],
            [screen.x, screen.y, pixels_per_point, 0.0],
        ]
    }
}
