//! Plays a species' clips one after another, each blending into the next, and paints the moment.

use std::sync::{Arc, Mutex};

use kurbo::{Affine, Rect, Vec2};
use vello_cpu::peniko::{ImageQuality, ImageSampler};
use vello_cpu::{Image, ImageSource, RenderContext};

use super::rig::{Moment, Pose};
use super::{Frame, Look, Reel, Species};
use crate::text::Message;

const BLEND_SECONDS: f64 = 0.25;
/// How long a pet made of stills keeps looking at a pointer that has stopped.
const INTEREST_SECONDS: f64 = 2.0;

pub struct Performer {
    species: Arc<Species>,
    clip: usize,
    mirrored: bool,
    moment: Moment,
    /// Since the pointer last moved.
    bored_for: f64,
    /// Never locked: the mutex only lets a performer be shared between threads.
    reel: Option<Mutex<Reel>>,
    shown: Option<Shown>,
    /// What was on show when this clip began.
    before: Option<Shown>,
    is_loading: bool,
}

/// One moment of a performer, which any thread can paint.
pub struct Still {
    species: Arc<Species>,
    mirrored: bool,
    shown: Option<Shown>,
    /// A frame that is fading out, and how far that has got.
    before: Option<Shown>,
    progress: f64,
}

#[derive(Clone)]
enum Shown {
    Pose(Box<Pose>),
    /// With whether it was mirrored.
    Frame(Frame, bool),
}

impl Performer {
    pub fn new(species: Arc<Species>, clip: usize, mirrored: bool) -> Self {
        let moment = Moment { seconds: 0.0, ambient: 0.0, gaze: Vec2::ZERO };
        let bored_for = INTEREST_SECONDS;
        Self { species, clip, mirrored, moment, bored_for, reel: None, shown: None, before: None, is_loading: false }
    }

    /// The clip's first picture has not been decoded yet.
    pub fn is_loading(&self) -> bool {
        self.is_loading
    }

    /// Goes on from the same moment with other drawings.
    pub fn recast(&mut self, species: Arc<Species>, clip: usize, mirrored: bool) {
        let moment = self.moment;
        *self = Self::new(species, clip, mirrored);
        self.play(clip, mirrored, false);
        self.moment = moment;
    }

    /// Nothing has been painted yet.
    pub fn is_blank(&self) -> bool {
        self.shown.is_none()
    }

    pub fn play(&mut self, clip: usize, mirrored: bool, blend: bool) {
        if let Some(Shown::Pose(pose)) = self.shown.as_mut().filter(|_| mirrored != self.mirrored) {
            pose.mirror();
        }
        if let Look::Film(film) = &self.species.look {
            self.reel = Some(film.play(clip).into());
        }
        self.before = self.shown.clone().filter(|_| blend);
        (self.clip, self.mirrored, self.moment.seconds) = (clip, mirrored, 0.0);
    }

    /// `gaze` points at the pointer as seen on screen, and is at most 1 long.
    pub fn advance(&mut self, seconds: f64, gaze: Vec2) {
        let gaze = Vec2::new(if self.mirrored { -gaze.x } else { gaze.x }, gaze.y);
        self.bored_for = if (gaze - self.moment.gaze).length() > 0.05 { 0.0 } else { self.bored_for + seconds };
        self.moment.seconds += seconds;
        self.moment.ambient += seconds;
        self.moment.gaze = gaze.lerp(self.moment.gaze, (-12.0 * seconds).exp());
    }

    /// Brings `still` up to date. A clip that fails says so once, and the last picture stays in its place.
    pub fn take_moment(&mut self) -> Result<(), Message> {
        let progress = self.moment.seconds / BLEND_SECONDS;
        self.before.take_if(|_| progress >= 1.0);
        if let Look::Rig(rig) = &self.species.look {
            let mut pose = Pose::of(rig, self.clip, self.moment);
            if let Some(Shown::Pose(before)) = &self.before {
                pose.blend_from(before, progress);
            }
            self.shown = Some(Shown::Pose(pose.into()));
            return Ok(());
        }
        let gaze = Some(self.moment.gaze).filter(|gaze| self.bored_for < INTEREST_SECONDS && gaze.length() > 0.3);
        let reel = self.reel.as_mut().and_then(|reel| reel.get_mut().ok());
        let frame = reel.map(|reel| reel.frame(self.moment.seconds, gaze).map(Option::<&Frame>::cloned));
        self.is_loading = matches!(frame, Some(Ok(None)));
        if let Some(Ok(Some(frame))) = &frame {
            self.shown = Some(Shown::Frame(frame.clone(), self.mirrored));
        }
        frame.transpose().map(drop).inspect_err(|_| self.reel = None)
    }

    pub fn still(&self) -> Still {
        Still {
            species: self.species.clone(),
            mirrored: self.mirrored,
            shown: self.shown.clone(),
            before: self.before.clone().filter(|before| matches!(before, Shown::Frame(..))),
            progress: self.moment.seconds / BLEND_SECONDS,
        }
    }
}

impl Still {
    /// `to_pixels` takes the units of the species' stage to the page.
    pub fn paint(&self, page: &mut RenderContext, to_pixels: Affine) {
        let facing = |mirrored| if mirrored { to_pixels * Affine::FLIP_X } else { to_pixels };
        if let (Look::Rig(rig), Some(Shown::Pose(pose))) = (&self.species.look, &self.shown) {
            return pose.paint(rig, page, facing(self.mirrored));
        }
        // Each is nearly solid while the other is faint, so that the desktop does not show through.
        let rising = if self.before.is_some() { 1.0 - (1.0 - self.progress).powi(2) } else { 1.0 };
        for (shown, opacity) in [(&self.before, 1.0 - self.progress.powi(2)), (&self.shown, rising)] {
            if let Some(Shown::Frame(frame, mirrored)) = shown {
                paint_frame(page, frame, facing(*mirrored), opacity);
            }
        }
    }
}

pub(super) fn paint_frame(page: &mut RenderContext, frame: &Frame, to_pixels: Affine, opacity: f64) {
    let pixels = Rect::new(0.0, 0.0, frame.pixmap.width().into(), frame.pixmap.height().into());
    if pixels.is_zero_area() {
        return;
    }
    let scale = Affine::scale_non_uniform(frame.place.width() / pixels.x1, frame.place.height() / pixels.y1);
    page.set_transform(to_pixels * scale.then_translate(frame.place.origin().to_vec2()));
    page.reset_paint_transform();
    let sampler = ImageSampler::default().with_quality(ImageQuality::Medium);
    page.set_paint(Image { image: ImageSource::Pixmap(frame.pixmap.clone()), sampler });
    if opacity < 1.0 {
        page.push_opacity_layer(opacity as f32);
    }
    page.fill_rect(&pixels);
    if opacity < 1.0 {
        page.pop_layer();
    }
}
