//! A pet as pictures: its body, its card and its sprays. Each is painted only when it has changed.

use std::cell::RefCell;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, Task, block_on};
use bevy_egui::egui::epaint::text::{Fonts, TextOptions};
use bevy_egui::egui::{Color32, ColorImage};
use kurbo::{Affine, Circle, Point, Rect, Shape, Size, Vec2};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::{Pixmap, RenderContext, Resources};

use super::bubble::{Bubble, Remark};
use super::card::{Card, Layout, TRAIL, fill};
use super::site::Ground;
use super::{Pet, Pets, Site, Sites};
use crate::app::bridge::Prefs;
use crate::app::theme;
use crate::app::ui::fonts;
use crate::pet::physics::{Particle, ParticleKind, Spray};

/// Less alpha than this lets a click through.
const SOLID: u8 = 24;
/// Units of room under the stage, for a body that leans.
const LEANING: f64 = 22.0;
/// A spray's picture grows in steps of this many points, so that its window is seldom resized.
const SPRAY_GRID: f64 = 64.0;
/// How far above the body a bubble floats, in body widths, to leave room for props.
const HEADROOM: f64 = 0.46;

thread_local!(static SPARE_EASEL: RefCell<Easel> = default());

#[derive(Component, Default)]
pub struct Pictures {
    pub sprays: [Picture; 3],
    pub body: Picture,
    pub card: Picture,
    painted: Option<(Card, Layout, Option<Point>)>,
    /// The body's next picture, for a pet in the window.
    coming: Option<Task<Picture>>,
}

pub struct Picture {
    pub pixmap: Pixmap,
    /// In points.
    pub origin: Point,
    pub is_shown: bool,
    /// Painted since it was last put on screen.
    pub is_new: bool,
    pixels_per_point: f64,
}

#[derive(Resource)]
pub struct Easel {
    page: bevy::platform::cell::SyncCell<(RenderContext, Resources)>,
    fonts: Option<Fonts>,
}

impl Default for Picture {
    fn default() -> Self {
        Self { pixmap: Pixmap::new(1, 1), origin: Point::ZERO, is_shown: false, is_new: false, pixels_per_point: 1.0 }
    }
}

impl Default for Easel {
    fn default() -> Self {
        Self { page: bevy::platform::cell::SyncCell::new((RenderContext::new(1, 1), Resources::new())), fonts: None }
    }
}

impl Pictures {
    /// From the back, each with whether it takes clicks.
    pub fn each(&mut self) -> impl Iterator<Item = (&mut Picture, bool)> {
        let sprays = self.sprays.iter_mut().map(|spray| (spray, false));
        [(&mut self.body, true)].into_iter().chain(sprays).chain([(&mut self.card, true)])
    }
}

impl Picture {
    /// On whole pixels.
    pub fn rect(&self) -> Rect {
        let size = Size::new(self.pixmap.width().into(), self.pixmap.height().into());
        let corner = (self.origin.to_vec2() * self.pixels_per_point).round();
        Rect::from_origin_size(corner.to_point(), size).scale_from_origin(1.0 / self.pixels_per_point)
    }

    /// With a few pixels of grace.
    pub fn is_solid_at(&self, point: Point) -> bool {
        let (at, page) = ((point - self.origin) * self.pixels_per_point, self.rect().size() * self.pixels_per_point);
        let around = [-4.0, 0.0, 4.0].into_iter().flat_map(|x| [-4.0, 0.0, 4.0].map(|y| Point::new(x, y) + at));
        let mut within = around.filter(|&at| page.round().to_rect().contains(at));
        self.is_shown && within.any(|at| self.pixmap.sample(at.x as u16, at.y as u16).a > SOLID)
    }
}

impl Easel {
    pub fn paint(&mut self, picture: &mut Picture, size: Size, scale: f64, draw: impl FnOnce(&mut RenderContext)) {
        let [width, height] =
            [size.width, size.height].map(|length| (length * scale).ceil().clamp(1.0, 4_096.0) as u16);
        let (page, resources) = self.page.get();
        page.reset_and_resize(width, height);
        draw(page);
        page.flush();
        picture.pixmap.resize(width, height);
        page.render(&mut picture.pixmap, resources);
        (picture.is_shown, picture.is_new, picture.pixels_per_point) = (true, true, scale);
    }

    pub fn fonts(&mut self) -> &mut Fonts {
        let options = TextOptions { max_texture_side: 1_024, ..default() };
        self.fonts.get_or_insert_with(|| Fonts::new(options, fonts::FONTS.0.clone()))
    }
}

pub fn for_egui(pixmap: &Pixmap) -> ColorImage {
    ColorImage::from_rgba_premultiplied([pixmap.width(), pixmap.height()].map(usize::from), pixmap.data_as_u8_slice())
}

pub fn ink(colour: Color32) -> AlphaColor<Srgb> {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    AlphaColor::from_rgba8(red, green, blue, alpha)
}

pub(super) fn paint(
    mut cast: Query<(&mut Pet, &mut Bubble, &mut Pictures)>,
    mut easel: ResMut<Easel>,
    mut sites: ResMut<Sites>,
    mut pets: ResMut<Pets>,
    prefs: Res<Prefs>,
) {
    let (calm, unfit) = (prefs.settings.reduce_motion, pets.unfit.len());
    for (mut pet, mut bubble, mut pictures) in cast.iter_mut().filter(|(pet, ..)| sites[pet.site].elapsed.is_some()) {
        let ground = &sites[pet.site];
        if pictures.body.pixels_per_point != ground.pixels_per_point {
            (pet.has_moved, pictures.painted) = (true, None);
        }
        if let Err(why) = paint_body(&mut pet, &mut easel, &mut pictures, ground.pixels_per_point, calm) {
            let remark = Remark::new(crate::text::inert_line(&why.in_lang(prefs.lang)), sites.now + 10.0);
            bubble.remark = Some(remark.captioned(crate::tr!(prefs.lang, "pet-broken-clip"), theme::RED));
            if pet.performer.is_blank() {
                pets.unfit.push(Arc::downgrade(&pet.species));
            }
        }
        for (spray, picture) in pet.sprays.iter().zip(&mut pictures.sprays) {
            picture.is_shown = !calm && !spray.is_empty();
            if picture.is_shown {
                paint_spray(spray, &mut easel, picture, ground.pixels_per_point);
            }
        }
        let rise = if calm { 0.0 } else { 10.0 * (-16.0 * (sites.now - bubble.since)).exp() };
        paint_card(&pet, &mut bubble, &mut easel, &mut pictures, ground, rise);
    }
    sites.wants_frame |= pets.unfit.len() > unfit;
}

fn paint_body(
    pet: &mut Pet,
    easel: &mut Easel,
    Pictures { body: picture, coming, .. }: &mut Pictures,
    pixels_per_point: f64,
    calm: bool,
) -> Result<(), crate::text::Message> {
    if let Some(task) = coming.take() {
        *picture = block_on(task);
    }
    let (stage, scale) = (pet.species.stage, pet.scale());
    let side = stage.canvas.x1.max(-stage.canvas.x0);
    let canvas = Rect::new(-side, stage.canvas.y0, side, stage.canvas.y1 + LEANING);
    picture.origin = pet.body.centre() + (canvas.origin() - Point::new(0.0, stage.body.center().y)) * scale;
    if !std::mem::take(&mut pet.has_moved) && !pet.performer.is_loading() {
        return Ok(());
    }
    let (squash, feet) = (if calm { Vec2::new(1.0, 1.0) } else { pet.body.squash() }, Vec2::new(0.0, stage.body.y1));
    let to_pixels = Affine::scale(scale * pixels_per_point)
        * Affine::translate(feet - canvas.origin().to_vec2())
        * Affine::scale_non_uniform(squash.x, squash.y)
        * Affine::translate(-feet)
        * Affine::rotate(pet.body.lean());
    let result = pet.performer.take_moment();
    let (still, size) = (pet.performer.still(), canvas.size() * scale);
    let draw = move |page: &mut RenderContext| still.paint(page, to_pixels);
    // A few pets take longer to paint than the rest of a frame, so in the window they are a frame behind. The desktop
    // has no such frame to hide the work in.
    if pet.site == Site::Home && picture.is_shown && !calm {
        *coming = Some(ComputeTaskPool::get().spawn(async move {
            let mut picture = Picture::default();
            SPARE_EASEL.with_borrow_mut(|easel| easel.paint(&mut picture, size, pixels_per_point, draw));
            picture
        }));
    } else {
        easel.paint(picture, size, pixels_per_point, draw);
    }
    result
}

fn paint_spray(spray: &Spray, easel: &mut Easel, picture: &mut Picture, scale: f64) {
    let reach = spray.iter().map(|particle| Circle::new(particle.at, 3.0 * particle.radius).bounding_box());
    let reach = reach.reduce(|all, one| all.union(one)).unwrap_or_default();
    let reach = reach.scale_from_origin(1.0 / SPRAY_GRID).expand().scale_from_origin(SPRAY_GRID);
    picture.origin = reach.origin();
    easel.paint(picture, reach.size(), scale, |page| {
        let to_pixels = Affine::scale(scale) * Affine::translate(-reach.origin().to_vec2());
        spray.iter().for_each(|particle| paint_particle(page, &particle, to_pixels));
    });
}

fn paint_particle(page: &mut RenderContext, particle: &Particle, to_pixels: Affine) {
    const HUES: [Color32; Spray::HUES] =
        [theme::GOLD, theme::MINT, theme::RED, theme::VIOLET, theme::BLUE, theme::LIME];
    let Particle { kind, at, velocity, radius, life_left, hue_index } = *particle;
    let shrunk = radius * (life_left * 4.0).min(1.0);
    let place = to_pixels * Affine::translate(at.to_vec2());
    let disc = |x, y, radius| Circle::new((x, y), radius).to_path(0.1);
    if kind == ParticleKind::Bubble {
        page.set_transform(place);
        fill(page, &disc(0.0, 0.0, radius), theme::BLUE.gamma_multiply(0.3));
        page.set_paint(ink(theme::BLUE));
        page.stroke_path(&disc(0.0, 0.0, radius));
        return fill(page, &disc(-0.35 * radius, -0.35 * radius, 0.22 * radius), Color32::WHITE);
    }
    let stretch = 1.0 + (velocity.length() / 500.0).min(0.9);
    page.set_transform(place * Affine::rotate(velocity.atan2()) * Affine::scale_non_uniform(stretch, 1.0));
    let colour =
        if kind == ParticleKind::Spark { HUES[hue_index] } else { theme::BLUE.lerp_to_gamma(theme::TEXT, 0.5) };
    fill(page, &disc(0.0, 0.0, shrunk * 1.35), theme::SHALLOW);
    fill(page, &disc(0.0, 0.0, shrunk), colour);
}

/// A bubble floats over the pet, or under it at the top of the screen. A menu stays where it was opened.
fn paint_card(pet: &Pet, bubble: &mut Bubble, easel: &mut Easel, pictures: &mut Pictures, ground: &Ground, rise: f64) {
    let (earlier, scale) = (pictures.painted.take(), ground.pixels_per_point);
    pictures.card.is_shown = bubble.card.is_some();
    let Some(card) = &bubble.card else { return bubble.buttons.clear() };
    let (layout, painted_trail) = match earlier.filter(|(painted, ..)| painted == card) {
        Some((_, layout, trail)) => (layout, Some(trail)),
        None => (card.lay_out(easel.fonts(), scale), None),
    };
    let (body, size) = (pet.body.rect(), layout.size);
    let fitted = |corner: Point| {
        let plate = Rect::from_origin_size(corner, size).inflate(4.0, 4.0 - TRAIL);
        corner + (ground.card_bounds.nearest(plate).origin() - plate.origin())
    };
    let above = Point::new(body.center().x - size.width / 2.0, body.y0 - HEADROOM * body.width() - size.height);
    let is_above = fitted(above).y + size.height < body.y0 + TRAIL;
    let origin = match &bubble.menu {
        Some(menu) => {
            // Never under the pointer, where a second click would choose something.
            let right = menu.at + Vec2::new(8.0, -TRAIL);
            if fitted(right).x > menu.at.x { fitted(right) } else { fitted(right - Vec2::new(size.width + 16.0, 0.0)) }
        }
        None if is_above => fitted(above),
        None => fitted(Point::new(above.x, body.y1 + 4.0)),
    };
    let along = ((body.center().x - origin.x) / 8.0).round() * 8.0;
    let trail = Point::new(along.min(size.width - 20.0).max(20.0), if is_above { size.height } else { 0.0 });
    let trail = bubble.menu.is_none().then_some(trail);
    if painted_trail != Some(trail) {
        // Another card may have had the glyphs moved since it was laid out.
        card.paint(&card.lay_out(easel.fonts(), scale), trail, easel, &mut pictures.card, scale);
        bubble.buttons.clone_from(&layout.buttons);
    }
    pictures.card.origin = origin + Vec2::new(0.0, rise.floor());
    pictures.painted = Some((card.clone(), layout, trail));
}
