//! One moment of a clip, and the blend from one clip into the next.

use std::sync::Arc;

use kurbo::{Affine, Point, Vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use vello_cpu::RenderContext;
use vello_cpu::color::{AlphaColor, Srgb};

use super::drawing::{Bend, Drawing, Stamp};
use super::figure::{Figure, Joint, Kind, Motion};
use super::script::{Depth, Prop, Script, Spray};
use super::track::Ease;
use super::{FLOOR, Rig};

/// Seconds in which a prop pops in or shrinks away.
const POP: f64 = 0.2;
/// How far a pupil moves, in units.
const GAZE: f64 = 3.2;
/// A blinking eye that is flatter than this is drawn closed.
const SHUT: f64 = 0.45;

#[derive(Clone)]
pub struct Pose {
    skeleton: Skeleton,
    /// The usual eye, and that of the flipped socket.
    eyes: [Option<Arc<Drawing>>; 2],
    mouth: Option<Arc<Drawing>>,
    things: Vec<Thing>,
}

/// The clock and the surroundings of a pose.
#[derive(Clone, Copy)]
pub struct Moment {
    /// Since the clip began. Past its end it loops.
    pub seconds: f64,
    /// Runs on from clip to clip, for breathing and blinking.
    pub ambient: f64,
    /// Towards the pointer, at most 1 long.
    pub gaze: Vec2,
}

#[derive(Clone)]
struct Skeleton {
    body: Joint,
    squash: f64,
    bend: Bend,
    tint: AlphaColor<Srgb>,
    face: Joint,
    /// One for each layer of the figure.
    joints: Vec<Joint>,
    blink: f64,
    gaze: Vec2,
}

/// A prop or a particle.
#[derive(Clone)]
struct Thing {
    drawing: Arc<Drawing>,
    on: Option<String>,
    upright: bool,
    depth: Depth,
    joint: Joint,
}

impl Skeleton {
    fn of(script: &Script, figure: &Figure, moment: Moment) -> Self {
        let (seconds, body) = (moment.seconds, &script.body);
        let joints = figure.layers.iter().map(|layer| match &layer.kind {
            Kind::Part { id, motion, phase, .. } => {
                let ambient = motion.at(moment.ambient, *phase, 0.0);
                script.part(id).map_or(ambient, |moves| moves.at(seconds, ambient))
            }
            Kind::Eye { .. } => script.eyes.moves.at(seconds, Joint::REST),
            Kind::Mouth { .. } => script.mouth.moves.at(seconds, Joint::REST),
        });
        let look = (script.eyes.look_x.at(seconds), script.eyes.look_y.at(seconds));
        let breath = (moment.ambient * 2.1).sin();
        Self {
            body: body.moves.at(seconds, Joint::REST),
            squash: body.squash.at(seconds).unwrap_or(0.0) + 0.012 * breath,
            bend: Bend { front: body.nod.at(seconds).unwrap_or(0.0), rear: body.swish.at(seconds).unwrap_or(-breath) },
            tint: body.colour.0.with_alpha(body.tint.at(seconds).unwrap_or(0.0).clamp(0.0, 1.0) as f32),
            face: script.face.at(seconds, Joint::REST),
            joints: joints.collect(),
            blink: Motion::Blink.at(moment.ambient, 0.0, 0.0).scale.y,
            gaze: match look {
                (None, None) => moment.gaze,
                (x, y) => Vec2::new(x.unwrap_or(0.0), y.unwrap_or(0.0)),
            },
        }
    }

    fn to_stage(&self) -> Affine {
        let squashed = Joint { scale: Vec2::new(1.0 + 0.7 * self.squash, 1.0 - self.squash), ..Joint::REST };
        let turned = Joint { shift: Vec2::ZERO, ..self.body };
        (squashed.about(Point::new(0.0, FLOOR)) * turned.about(Point::ZERO)).then_translate(self.body.shift)
    }

    /// Takes what is drawn about its own origin to a point of the face, which leans a little after the gaze.
    fn on_face(&self, figure: &Figure, point: Point) -> Affine {
        let middle = figure.anchors.get("face").map_or(point, |anchor| anchor.at);
        let face = self.face.about(middle).then_translate(self.gaze * 1.2);
        self.to_stage() * self.bend.carrying(face * point) * face * Affine::translate(point.to_vec2())
    }

    /// Takes what is drawn about its own origin to an anchor, or leaves it on the stage.
    fn on_anchor(&self, figure: &Figure, name: Option<&str>) -> Affine {
        let Some(name) = name else { return Affine::IDENTITY };
        match figure.anchors.get(name) {
            None => self.to_stage(),
            Some(anchor) if matches!(name, "face" | "mouth") => self.on_face(figure, anchor.at),
            Some(anchor) => {
                let part = anchor.layer.map(|layer| self.joints[layer].about(figure.layers[layer].pivot));
                let place = part.unwrap_or_default() * Affine::translate(anchor.at.to_vec2());
                self.to_stage() * self.bend.carrying(place * Point::ZERO) * place
            }
        }
    }
}

impl Pose {
    pub fn of(rig: &Rig, clip: usize, moment: Moment) -> Self {
        let script = &rig.scripts[clip];
        let (seconds, is_repeat) = (moment.seconds % script.seconds, moment.seconds >= script.seconds);
        let moment = Moment { seconds, ..moment };
        let face = |kind: &str, name: &str| rig.drawings.get(&format!("{kind}-{name}")).cloned();
        let eye = script.eyes.art.at(seconds).unwrap_or("open");
        let props = script.props.iter().flat_map(|prop| copies(rig, prop, seconds));
        let sprays = (0..).zip(&script.sprays).flat_map(|(seed, spray)| {
            (0..spray.count).filter_map(move |index| particle(rig, script, spray, (seed, index), moment, is_repeat))
        });
        let skeleton = Skeleton::of(script, &rig.figure, moment);
        let blinked =
            |eye: Arc<Drawing>| face("eye", "closed").filter(|_| eye.gazes && skeleton.blink < SHUT).unwrap_or(eye);
        Self {
            eyes: [eye, script.eyes.other.at(seconds).unwrap_or(eye)].map(|name| face("eye", name).map(blinked)),
            skeleton,
            mouth: face("mouth", script.mouth.art.at(seconds).unwrap_or("smile")),
            things: props.chain(sprays).collect(),
        }
    }

    /// The same picture, for a pet that now faces the other way.
    pub fn mirror(&mut self) {
        let loose = self.things.iter_mut().filter(|thing| thing.on.is_none()).map(|thing| &mut thing.joint);
        for joint in loose.chain([&mut self.skeleton.body]) {
            (joint.shift.x, joint.turn, joint.scale.x) = (-joint.shift.x, -joint.turn, -joint.scale.x);
        }
    }

    /// Starts at `before` with `progress` 0. The old props shrink away while the new ones grow.
    pub fn blend_from(&mut self, before: &Self, progress: f64) {
        let amount = Ease::Smooth.at(progress);
        let (old, new) = (&before.skeleton, &mut self.skeleton);
        let mix = |old: f64, new: f64| old + (new - old) * amount;
        new.body = old.body.towards(&new.body, amount);
        new.face = old.face.towards(&new.face, amount);
        new.joints.iter_mut().zip(&old.joints).for_each(|(new, old)| *new = old.towards(new, amount));
        new.squash = mix(old.squash, new.squash);
        new.bend = Bend { front: mix(old.bend.front, new.bend.front), rear: mix(old.bend.rear, new.bend.rear) };
        new.tint = old.tint.lerp_rect(new.tint, amount as f32);
        new.gaze = old.gaze.lerp(new.gaze, amount);
        self.things.iter_mut().for_each(|thing| thing.joint.scale *= Ease::Back.at(progress));
        for mut thing in before.things.iter().filter(|thing| thing.joint.scale.length() > 0.1).cloned() {
            thing.joint.scale *= 1.0 - amount;
            self.things.push(thing);
        }
    }

    pub fn paint(&self, rig: &Rig, page: &mut RenderContext, to_pixels: Affine) {
        let (skeleton, figure) = (&self.skeleton, &*rig.figure);
        let things = |page: &mut RenderContext, depth| {
            for thing in self.things.iter().filter(|thing| thing.depth == depth) {
                thing.paint(page, to_pixels, skeleton.on_anchor(figure, thing.on.as_deref()));
            }
        };
        things(page, Depth::Back);
        let held_under = figure.part("fin").unwrap_or(figure.layers.len() - 1);
        let is_faint = skeleton.body.opacity < 1.0;
        if is_faint {
            page.push_opacity_layer(skeleton.body.opacity.max(0.0) as f32);
        }
        for (index, (layer, joint)) in figure.layers.iter().zip(&skeleton.joints).enumerate() {
            if index == held_under {
                things(page, Depth::Held);
            }
            let socket = |scale| {
                let space = to_pixels * skeleton.on_face(figure, layer.pivot) * Affine::scale(scale);
                Stamp { place: joint.about(Point::ZERO), ..Stamp::new(space, joint.opacity) }
            };
            match (&layer.kind, &self.mouth) {
                (Kind::Part { drawing, .. }, _) => {
                    let stamp = Stamp::new(to_pixels * skeleton.to_stage(), joint.opacity);
                    let (place, bend, tint) = (joint.about(layer.pivot), skeleton.bend, skeleton.tint);
                    drawing.paint(page, &Stamp { place, bend, tint, ..stamp });
                }
                (&Kind::Eye { scale, flipped }, _) => {
                    let Some(eye) = &self.eyes[usize::from(flipped)] else { continue };
                    let mut stamp = Stamp { gaze: skeleton.gaze * GAZE, ..socket(scale) };
                    stamp.place *= if flipped && eye.sided { Affine::FLIP_X } else { Affine::IDENTITY };
                    stamp.to_pixels *= Affine::scale_non_uniform(1.0, if eye.gazes { skeleton.blink } else { 1.0 });
                    eye.paint(page, &stamp);
                }
                (&Kind::Mouth { scale }, Some(mouth)) => mouth.paint(page, &socket(scale)),
                (Kind::Mouth { .. }, None) => {}
            }
        }
        if is_faint {
            page.pop_layer();
        }
        things(page, Depth::Front);
    }
}

impl Thing {
    fn paint(&self, page: &mut RenderContext, to_pixels: Affine, anchor: Affine) {
        let anchor = if self.upright { Affine::translate(anchor.translation()) } else { anchor };
        let mut space = to_pixels * anchor * self.joint.about(Point::ZERO);
        if self.drawing.readable && space.determinant() < 0.0 {
            space *= Affine::FLIP_X;
        }
        self.drawing.paint(page, &Stamp::new(space, self.joint.opacity));
    }
}

fn copies<'a>(rig: &'a Rig, prop: &'a Prop, seconds: f64) -> impl Iterator<Item = Thing> + 'a {
    (0..prop.copies).filter_map(move |copy| {
        let seconds = seconds - f64::from(copy) * prop.stagger;
        let grown = prop.from.map_or(1.0, |from| Ease::Back.at((seconds - from) / POP))
            * prop.until.map_or(1.0, |until| Ease::Out.at((until - seconds) / POP));
        let mut joint = prop.moves.at(seconds, Joint::REST);
        joint.scale *= grown;
        let drawing = rig.drawings.get(prop.art.at(seconds)?).filter(|_| grown > 1e-3)?.clone();
        Some(Thing { drawing, on: prop.on.clone(), upright: prop.upright, depth: prop.layer, joint })
    })
}

/// Where a particle is follows from its number and the time alone.
fn particle(
    rig: &Rig,
    script: &Script,
    spray: &Spray,
    (seed, index): (u64, u8),
    moment: Moment,
    is_repeat: bool,
) -> Option<Thing> {
    let until = spray.until.unwrap_or(script.seconds);
    let born = spray.from + (until - spray.from) * f64::from(index) / f64::from(spray.count);
    let age = if is_repeat { (moment.seconds - born).rem_euclid(script.seconds) } else { moment.seconds - born };
    let lived = Some(age / spray.life).filter(|lived| (0.0..1.0).contains(lived))?;
    let mut dice = Pcg32::seed_from_u64(seed << 8 | u64::from(index));
    let mut either_way = || dice.random_range(-0.5..0.5);
    let birth = Skeleton::of(script, &rig.figure, Moment { seconds: born, ambient: 0.0, gaze: Vec2::ZERO });
    let start = Point::new(spray.x + spray.width * either_way(), spray.y + spray.height * either_way());
    // The golden ratio spreads a few particles more evenly than chance would.
    let heading = spray.angle + spray.spread * ((0.5 + 0.618 * f64::from(index)).fract() - 0.5) - 90.0;
    let velocity = Vec2::from_angle(heading.to_radians()) * spray.speed * (1.0 + 0.4 * either_way());
    let drift = Vec2::new(spray.wobble * (4.0 * age + 6.0 * either_way()).sin(), 0.5 * spray.gravity * age * age);
    let size = spray.scale * (1.0 + 0.5 * either_way()) * (1.0 + (spray.grow - 1.0) * lived);
    let joint = Joint {
        shift: (birth.on_anchor(&rig.figure, spray.on.as_deref()) * start + velocity * age + drift).to_vec2(),
        turn: 2.0 * spray.spin * either_way() * (age + 0.3),
        scale: Vec2::splat(size * Ease::Out.at(lived * 8.0) * Ease::Out.at((1.0 - lived) * 4.0)),
        opacity: 1.0,
    };
    let name = spray.art.split_whitespace().cycle().nth(index.into())?;
    let drawing = rig.drawings.get(name).filter(|_| joint.about(Point::ZERO).is_finite())?.clone();
    Some(Thing { drawing, on: None, upright: false, depth: spray.layer, joint })
}
