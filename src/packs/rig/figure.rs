//! The SVG files of a pack: a body with its joints, and sheets of faces and props.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use kurbo::{Affine, Point, Vec2};
use resvg::usvg;
use roxmltree::{Document, Node};

use super::drawing::{Drawing, affine};
use crate::msg;
use crate::packs::svg::parse;
use crate::text::Message;

/// The middle of the body in its file. Everything else is measured from here.
const CENTRE: Vec2 = Vec2::new(64.0, 72.0);
const MOST_LAYERS: usize = 32;
const MOST_POINTS: usize = 4_000_000;

pub type Drawings = HashMap<String, Arc<Drawing>>;

#[derive(Debug, Default)]
pub struct Figure {
    /// From back to front.
    pub layers: Vec<Layer>,
    pub anchors: HashMap<String, Anchor>,
}

#[derive(Debug)]
pub struct Layer {
    pub pivot: Point,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    Part { id: String, drawing: Drawing, motion: Motion, phase: f64 },
    Eye { scale: f64, flipped: bool },
    Mouth { scale: f64 },
}

#[derive(Debug)]
pub struct Anchor {
    pub at: Point,
    /// The layer that it moves with.
    pub layer: Option<usize>,
}

/// What a part of a pet or a chess creature does when nothing else moves it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    None,
    Wag,
    Flap,
    Sway,
    Pulse,
    Bob,
    Blink,
    Snap,
    Bite,
}

/// A move about a pivot, with y down and degrees clockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    pub shift: Vec2,
    pub turn: f64,
    pub scale: Vec2,
    pub opacity: f64,
}

impl Joint {
    pub const REST: Self = Self { shift: Vec2::ZERO, turn: 0.0, scale: Vec2::new(1.0, 1.0), opacity: 1.0 };

    pub fn about(&self, pivot: Point) -> Affine {
        Affine::translate(pivot.to_vec2() + self.shift)
            * Affine::rotate(self.turn.to_radians())
            * Affine::scale_non_uniform(self.scale.x, self.scale.y)
            * Affine::translate(-pivot.to_vec2())
    }

    /// Part of the way to another, turning the short way round.
    pub fn towards(&self, other: &Self, amount: f64) -> Self {
        Self {
            shift: self.shift.lerp(other.shift, amount),
            turn: self.turn + ((other.turn - self.turn + 180.0).rem_euclid(360.0) - 180.0) * amount,
            scale: self.scale.lerp(other.scale, amount),
            opacity: self.opacity + (other.opacity - self.opacity) * amount,
        }
    }
}

impl Motion {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "none" => Self::None,
            "wag" => Self::Wag,
            "flap" => Self::Flap,
            "sway" => Self::Sway,
            "pulse" => Self::Pulse,
            "bob" => Self::Bob,
            "blink" => Self::Blink,
            "snap" => Self::Snap,
            "bite" => Self::Bite,
            _ => return None,
        })
    }

    /// `strike` goes from 0 to 1 and back during an attack.
    pub fn at(self, seconds: f64, phase: f64, strike: f64) -> Joint {
        let wave = |hertz: f64| (TAU * (seconds * hertz + phase)).sin();
        let anticlockwise = |degrees: f64| Joint { turn: -degrees, ..Joint::REST };
        match self {
            Self::None => Joint::REST,
            Self::Wag => anticlockwise(9.0 * wave(0.9)),
            Self::Flap => anticlockwise(14.0 * wave(1.3)),
            Self::Sway => anticlockwise(5.0 * wave(0.5)),
            Self::Snap => anticlockwise(20.0 * strike + 2.5 * wave(0.6)),
            Self::Bite => anticlockwise(-14.0 * strike),
            Self::Pulse => Joint { scale: Vec2::splat(1.0 + 0.07 * wave(0.7)), ..Joint::REST },
            Self::Bob => Joint { shift: Vec2::new(0.0, -2.0 * wave(0.6)), ..Joint::REST },
            Self::Blink => {
                let from_shut = ((seconds % 3.7 - 3.5).abs() / 0.09).min(1.0);
                Joint { scale: Vec2::new(1.0, 0.1 + 0.9 * from_shut), ..Joint::REST }
            }
        }
    }
}

impl Figure {
    pub fn read(svg: &str) -> Result<Self, Message> {
        let (document, tree) = parse(svg)?;
        let drawn = drawn_groups(&tree);
        let (mut figure, mut anchors) = (Self::default(), Vec::new());
        for group in groups(&document) {
            let bad = |attribute: &str| msg!("rig-bad-attribute", line = line(group), attribute = attribute);
            let number = |attribute: &str, default| {
                let written = group.attribute(attribute).map_or(Some(default), |text| text.trim().parse().ok());
                written.filter(|value: &f64| value.abs() <= 100.0).ok_or_else(|| bad(attribute))
            };
            let pivot = group.attribute("data-pivot").map_or(Some(CENTRE.to_point()), point);
            let pivot = pivot.ok_or_else(|| bad("data-pivot"))? - CENTRE;
            let kind = match (group.attribute("data-anchor"), group.attribute("data-socket")) {
                (Some(name), _) => {
                    anchors.push((name, pivot, group));
                    continue;
                }
                (_, Some("eye")) => Kind::Eye { scale: number("data-scale", 1.0)?, flipped: flag(group, "data-flip") },
                (_, Some("mouth")) => Kind::Mouth { scale: number("data-scale", 1.0)? },
                (_, Some(_)) => return Err(bad("data-socket")),
                (None, None) => {
                    let (id, node) = found(group, &drawn).ok_or_else(|| bad("id"))?;
                    let motion = Motion::named(group.attribute("data-motion").unwrap_or("none"));
                    Kind::Part {
                        id: id.into(),
                        drawing: Drawing::of(node, Affine::translate(-CENTRE) * affine(node.transform()))?,
                        motion: motion.ok_or_else(|| bad("data-motion"))?,
                        phase: number("data-phase", 0.0)?,
                    }
                }
            };
            figure.layers.push(Layer { pivot, kind });
            if figure.layers.len() > MOST_LAYERS {
                return Err(msg!("rig-too-many-parts", most = MOST_LAYERS));
            }
        }
        figure.part("body").ok_or_else(|| msg!("rig-no-body"))?;
        for (name, at, group) in anchors {
            let bad = || msg!("rig-bad-attribute", line = line(group), attribute = "data-part");
            let layer = group.attribute("data-part").map(|id| figure.part(id).ok_or_else(bad)).transpose()?;
            figure.anchors.insert(name.into(), Anchor { at, layer });
        }
        Ok(figure)
    }

    pub fn points(&self) -> usize {
        let parts = self
            .layers
            .iter()
            .map(|layer| if let Kind::Part { drawing, .. } = &layer.kind { drawing.points } else { 0 });
        parts.sum()
    }

    pub fn part(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| matches!(&layer.kind, Kind::Part { id, .. } if id == name))
    }
}

/// Adds each named group of a sheet, about its own origin.
pub fn read_sheet(svg: &str, drawings: &mut Drawings) -> Result<(), Message> {
    let (document, tree) = parse(svg)?;
    let drawn = drawn_groups(&tree);
    let mut points: usize = drawings.values().map(|drawing| drawing.points).sum();
    for group in groups(&document) {
        let Some((id, node)) = found(group, &drawn) else { continue };
        let mut drawing = Drawing::of(node, Affine::IDENTITY)?;
        (drawing.sided, drawing.readable) = (flag(group, "data-sided"), flag(group, "data-readable"));
        points += drawing.points;
        if points > MOST_POINTS {
            return Err(msg!("rig-too-many-points", most = MOST_POINTS));
        }
        drawings.insert(id.into(), drawing.into());
    }
    Ok(())
}

fn groups<'a>(document: &'a Document) -> impl Iterator<Item = Node<'a, 'a>> {
    document.root_element().children().filter(|child| child.has_tag_name("g"))
}

fn found<'a>(group: Node, drawn: &HashMap<&'a str, &'a usvg::Group>) -> Option<(&'a str, &'a usvg::Group)> {
    drawn.get_key_value(group.attribute("id")?).map(|(id, group)| (*id, *group))
}

/// The first group of each id, at any depth.
fn drawn_groups(tree: &usvg::Tree) -> HashMap<&str, &usvg::Group> {
    let (mut drawn, mut waiting) = (HashMap::new(), Vec::from_iter(tree.root().children().iter().rev()));
    while let Some(node) = waiting.pop() {
        if let usvg::Node::Group(group) = node {
            drawn.entry(group.id()).or_insert(&**group);
            waiting.extend(group.children().iter().rev());
        }
    }
    drawn.remove("");
    drawn
}

fn flag(group: Node, attribute: &str) -> bool {
    group.attribute(attribute) == Some("true")
}

fn line(group: Node) -> u32 {
    group.document().text_pos_at(group.range().start).row
}

fn point(text: &str) -> Option<Point> {
    let (x, y) = text.trim().split_once([' ', ','])?;
    Some(Point::new(x.parse().ok()?, y.trim().parse().ok()?)).filter(|point| point.to_vec2().length() < 1_000.0)
}
