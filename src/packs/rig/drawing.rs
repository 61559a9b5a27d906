//! A group of an SVG as outlines that can be bent, and filled at any size.

use kurbo::{Affine, BezPath, PathEl, Point, Vec2};
use resvg::tiny_skia::{self, PathSegment};
use resvg::usvg::{self, Node};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::peniko::{Fill, Gradient};
use vello_cpu::{PaintType, RenderContext};

use crate::msg;
use crate::text::Message;

const MOST_POINTS: usize = 30_000;
/// What each shape counts for besides its points, as even a triangle may have to cover the whole picture.
const SHAPE_POINTS: usize = 150;
const FARTHEST: f64 = 2_000.0;
/// In units: a third of a pixel at the largest size on a dense display.
const TOLERANCE: f64 = 0.05;

#[derive(Debug, Default)]
pub struct Drawing {
    steps: Vec<Step>,
    pub points: usize,
    /// It has a group that follows the pointer.
    pub gazes: bool,
    /// Mirrored in a flipped socket.
    pub sided: bool,
    /// Never mirrored.
    pub readable: bool,
}

#[derive(Debug)]
enum Step {
    Fill { outline: Outline, rule: Fill, paint: Box<PaintType>, paint_space: Affine },
    Clip(Outline),
    Unclip,
}

/// Closed polygons, which are cheaper to keep and to bend than curves.
#[derive(Debug, Default)]
struct Outline {
    rings: Vec<Box<[[f32; 2]]>>,
    gazes: bool,
}

/// What a group inherits from those around it.
#[derive(Clone, Copy)]
struct Inherited {
    space: Affine,
    opacity: f32,
    gazes: bool,
}

/// How a drawing is put on the page: moved into its parent, bent there, and then taken to pixels.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub place: Affine,
    pub bend: Bend,
    pub to_pixels: Affine,
    pub opacity: f64,
    pub gaze: Vec2,
    /// A colour, whose alpha is how much of it to mix in.
    pub tint: AlphaColor<Srgb>,
}

/// How far the ends of a body droop, in units.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bend {
    pub front: f64,
    pub rear: f64,
}

impl Bend {
    fn curve(self, x: f64) -> f64 {
        (if x > 0.0 { self.front } else { self.rear }) / (64.0 * 64.0)
    }

    fn apply(self, point: Point) -> Point {
        Point::new(point.x, point.y + self.curve(point.x) * point.x * point.x)
    }

    /// Carries something stiff that is fixed to the body at a point.
    pub fn carrying(self, point: Point) -> Affine {
        let slope = (2.0 * self.curve(point.x) * point.x).atan();
        Affine::translate(self.apply(point).to_vec2()) * Affine::rotate(slope) * Affine::translate(-point.to_vec2())
    }
}

impl Stamp {
    pub fn new(to_pixels: Affine, opacity: f64) -> Self {
        let (place, tint) = (Affine::IDENTITY, AlphaColor::TRANSPARENT);
        Self { place, bend: Bend::default(), to_pixels, opacity, gaze: Vec2::ZERO, tint }
    }

    fn shade(&self, colour: AlphaColor<Srgb>) -> AlphaColor<Srgb> {
        let [red, green, blue, alpha] = colour.components;
        // By brightness, so that the ink stays dark.
        let amount = self.tint.components[3] * red.max(green).max(blue);
        colour.lerp_rect(self.tint.with_alpha(alpha), amount).multiply_alpha(self.opacity.min(1.0) as f32)
    }
}

pub fn affine(transform: usvg::Transform) -> Affine {
    let usvg::Transform { sx, ky, kx, sy, tx, ty } = transform;
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

impl Drawing {
    /// `space` stands in for the group's own transform.
    pub fn of(group: &usvg::Group, space: Affine) -> Result<Self, Message> {
        let mut drawing = Self::default();
        drawing.add_group(group, Inherited { space, opacity: 1.0, gazes: false })?;
        Ok(drawing)
    }

    fn add_group(&mut self, group: &usvg::Group, mut inherited: Inherited) -> Result<(), Message> {
        inherited.opacity *= group.opacity().get();
        if let Some(clip) = group.clip_path() {
            let mut whole = Outline { gazes: inherited.gazes, ..Outline::default() };
            self.add_clip(&mut whole, clip.root(), inherited.space * affine(clip.transform()))?;
            self.steps.push(Step::Clip(whole));
        }
        for node in group.children() {
            match node {
                Node::Group(child) => {
                    let gazes = inherited.gazes || child.id().starts_with("gaze");
                    self.gazes |= gazes;
                    let space = inherited.space * affine(child.transform());
                    self.add_group(child, Inherited { space, gazes, ..inherited })?;
                }
                Node::Path(path) if path.is_visible() => self.add_path(path, inherited)?,
                _ => {}
            }
        }
        self.steps.extend(group.clip_path().map(|_| Step::Unclip));
        Ok(())
    }

    fn add_clip(&mut self, whole: &mut Outline, group: &usvg::Group, space: Affine) -> Result<(), Message> {
        for node in group.children() {
            match node {
                Node::Group(child) => self.add_clip(whole, child, space * affine(child.transform()))?,
                Node::Path(path) => whole.rings.extend(self.flatten(path.data(), space)?),
                _ => {}
            }
        }
        Ok(())
    }

    fn add_path(&mut self, path: &usvg::Path, inherited: Inherited) -> Result<(), Message> {
        let mut add = |data: &tiny_skia::Path, rule, paint, opacity: usvg::Opacity| {
            let outline = Outline { rings: self.flatten(data, inherited.space)?, gazes: inherited.gazes };
            let (paint, paint_space) = brush(paint, inherited.opacity * opacity.get());
            self.steps.push(Step::Fill {
                outline,
                rule,
                paint: paint.into(),
                paint_space: inherited.space * paint_space,
            });
            Ok(())
        };
        if let Some(fill) = path.fill() {
            let rule = if fill.rule() == usvg::FillRule::EvenOdd { Fill::EvenOdd } else { Fill::NonZero };
            add(path.data(), rule, fill.paint(), fill.opacity())?;
        }
        if let Some(stroke) = path.stroke()
            && let Some(data) = path.data().stroke(&stroke.to_tiny_skia(), 6.0)
        {
            add(&data, Fill::NonZero, stroke.paint(), stroke.opacity())?;
        }
        Ok(())
    }

    fn flatten(&mut self, data: &tiny_skia::Path, space: Affine) -> Result<Vec<Box<[[f32; 2]]>>, Message> {
        let point = |point: tiny_skia::Point| space * Point::new(point.x.into(), point.y.into());
        if !data.points().iter().all(|&each| point(each).to_vec2().length() < FARTHEST) {
            return Err(msg!("rig-drawing-too-big", points = MOST_POINTS, units = FARTHEST));
        }
        let curves = data.segments().map(|segment| match segment {
            PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
            PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
            PathSegment::QuadTo(via, to) => PathEl::QuadTo(point(via), point(to)),
            PathSegment::CubicTo(first, second, to) => PathEl::CurveTo(point(first), point(second), point(to)),
            PathSegment::Close => PathEl::ClosePath,
        });
        let mut rings = Vec::<Vec<[f32; 2]>>::new();
        kurbo::flatten(curves, TOLERANCE, |line| match (line, rings.last_mut()) {
            (PathEl::MoveTo(to), _) => rings.push(vec![[to.x as f32, to.y as f32]]),
            (PathEl::LineTo(to), Some(ring)) => ring.push([to.x as f32, to.y as f32]),
            _ => {}
        });
        self.points += SHAPE_POINTS + rings.iter().map(Vec::len).sum::<usize>();
        if self.points > MOST_POINTS {
            return Err(msg!("rig-drawing-too-big", points = MOST_POINTS, units = FARTHEST));
        }
        Ok(rings.into_iter().map(Vec::into_boxed_slice).collect())
    }

    pub fn paint(&self, page: &mut RenderContext, stamp: &Stamp) {
        if stamp.opacity <= 0.0 || (stamp.to_pixels * stamp.place).determinant().abs() < 1e-4 {
            return;
        }
        page.set_transform(stamp.to_pixels);
        let mut path = BezPath::new();
        for step in &self.steps {
            match step {
                Step::Fill { outline, rule, paint, paint_space } => {
                    let mut paint = (**paint).clone();
                    match &mut paint {
                        PaintType::Solid(colour) => *colour = stamp.shade(*colour),
                        PaintType::Gradient(gradient) => (gradient.stops.iter_mut())
                            .for_each(|stop| stop.color = stamp.shade(stop.color.to_alpha_color()).into()),
                        PaintType::Image(_) => {}
                    }
                    page.set_paint(paint);
                    page.set_paint_transform(stamp.place * *paint_space);
                    page.set_fill_rule(*rule);
                    page.fill_path(outline.trace(&mut path, stamp));
                }
                Step::Clip(outline) => {
                    page.set_fill_rule(Fill::NonZero);
                    page.push_clip_path(outline.trace(&mut path, stamp));
                }
                Step::Unclip => page.pop_clip_path(),
            }
        }
    }
}

impl Outline {
    fn trace<'a>(&self, path: &'a mut BezPath, stamp: &Stamp) -> &'a BezPath {
        let place = if self.gazes { stamp.place.then_translate(stamp.gaze) } else { stamp.place };
        path.truncate(0);
        for ring in &self.rings {
            let mut points = ring.iter().map(|&[x, y]| stamp.bend.apply(place * Point::new(x.into(), y.into())));
            path.extend(points.next().map(PathEl::MoveTo));
            path.extend(points.map(PathEl::LineTo));
            path.close_path();
        }
        path
    }
}

fn brush(paint: &usvg::Paint, opacity: f32) -> (PaintType, Affine) {
    let colour = |colour: usvg::Color, alpha: f32| {
        AlphaColor::<Srgb>::from_rgb8(colour.red, colour.green, colour.blue).with_alpha(alpha * opacity)
    };
    let (gradient, base): (_, &usvg::BaseGradient) = match paint {
        usvg::Paint::Color(solid) => return (colour(*solid, 1.0).into(), Affine::IDENTITY),
        usvg::Paint::Pattern(_) => return (AlphaColor::<Srgb>::TRANSPARENT.into(), Affine::IDENTITY),
        usvg::Paint::LinearGradient(line) => {
            (Gradient::new_linear((line.x1(), line.y1()), (line.x2(), line.y2())), line)
        }
        usvg::Paint::RadialGradient(disc) => {
            let (focus, centre) = ((disc.fx(), disc.fy()), (disc.cx(), disc.cy()));
            (Gradient::new_two_point_radial(focus, disc.fr().get(), centre, disc.r().get()), disc)
        }
    };
    let stops = base.stops().iter().map(|stop| (stop.offset().get(), colour(stop.color(), stop.opacity().get())));
    (gradient.with_stops(&stops.collect::<Vec<_>>()[..]).into(), affine(base.transform()))
}
