//! Plays a species' clips one after another, each blending into the next, and paints the moment.

use std::sync::Arc;

use kurbo::{Affine, Vec2};
use vello_cpu::RenderContext;

use super::rig::{Moment, Pose};
use super::{Look, Species};

const BLEND_SECONDS: f64 = 0.25;

pub struct Performer {
    species: Arc<Species>,
    clip: usize,
    mirrored: bool,
    moment: Moment,
    shown: Option<Pose>,
    /// What was on show when this clip began.
    before: Option<Pose>,
}

impl Performer {
    pub fn new(species: Arc<Species>, clip: usize, mirrored: bool) -> Self {
        let moment = Moment { seconds: 0.0, ambient: 0.0, gaze: Vec2::ZERO };
        Self { species, clip, mirrored, moment, shown: None, before: None }
    }

    pub fn play(&mut self, clip: usize, mirrored: bool, blend: bool) {
        self.before = self.shown.clone().filter(|_| blend);
        if mirrored != self.mirrored {
            self.before.iter_mut().chain(&mut self.shown).for_each(Pose::mirror);
        }
        (self.clip, self.mirrored, self.moment.seconds) = (clip, mirrored, 0.0);
    }

    /// `gaze` points at the pointer as seen on screen, and is at most 1 long.
    pub fn advance(&mut self, seconds: f64, gaze: Vec2) {
        let gaze = Vec2::new(if self.mirrored { -gaze.x } else { gaze.x }, gaze.y);
        self.moment.seconds += seconds;
        self.moment.ambient += seconds;
        self.moment.gaze = gaze.lerp(self.moment.gaze, (-12.0 * seconds).exp());
    }

    /// `to_pixels` takes the units of the species' stage to the page.
    pub fn paint(&mut self, page: &mut RenderContext, to_pixels: Affine) {
        let to_pixels = if self.mirrored { to_pixels * Affine::FLIP_X } else { to_pixels };
        let progress = self.moment.seconds / BLEND_SECONDS;
        self.before.take_if(|_| progress >= 1.0);
        let Look::Rig(rig) = &self.species.look else { return };
        let mut pose = Pose::of(rig, self.clip, self.moment);
        self.before.iter().for_each(|before| pose.blend_from(before, progress));
        pose.paint(rig, page, to_pixels);
        self.shown = Some(pose);
    }
}
