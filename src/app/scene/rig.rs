//! A creature's SVG as parts that move. `docs/architecture.md` has the format.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use include_dir::{Dir, include_dir};
use resvg::tiny_skia::{self, Pixmap};
use resvg::usvg;

static CREATURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/creatures");
/// The side of every drawing, in its own units.
pub const BOX: f32 = 128.0;
/// Clear pixels around each part, so that filtering never reaches its neighbour.
const PADDING: f32 = 2.0;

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

#[derive(Clone, Debug)]
pub struct Part {
    pub motion: Motion,
    pub phase: f32,
    /// The joint, from the drawing's centre with y up.
    pub pivot: Vec2,
    /// The picture's centre from the joint, and its size.
    pub offset: Vec2,
    pub size: Vec2,
    /// Its pixels on the sheet.
    pub source: Rect,
}

impl Part {
    /// `strike` goes from 0 to 1 and back during an attack.
    pub fn transform(&self, time: f32, strike: f32) -> Transform {
        let wave = |hertz: f32| (TAU * (time * hertz + self.phase)).sin();
        let at_rest = Transform::from_translation(self.pivot.extend(0.0));
        let turned = |degrees: f32| at_rest.with_rotation(Quat::from_rotation_z(degrees.to_radians()));
        match self.motion {
            Motion::None => at_rest,
            Motion::Wag => turned(9.0 * wave(0.9)),
            Motion::Flap => turned(14.0 * wave(1.3)),
            Motion::Sway => turned(5.0 * wave(0.5)),
            Motion::Snap => turned(20.0 * strike + 2.5 * wave(0.6)),
            Motion::Bite => turned(-14.0 * strike),
            Motion::Pulse => at_rest.with_scale(Vec2::splat(1.0 + 0.07 * wave(0.7)).extend(1.0)),
            Motion::Bob => Transform::from_translation((self.pivot + Vec2::Y * 2.0 * wave(0.6)).extend(0.0)),
            Motion::Blink => {
                let from_shut = ((time % 3.7 - 3.5).abs() / 0.09).min(1.0);
                at_rest.with_scale(Vec3::new(1.0, 0.1 + 0.9 * from_shut, 1.0))
            }
        }
    }
}

fn source(species: &str) -> Option<&'static str> {
    CREATURES.get_file(format!("{species}.svg"))?.contents_utf8()
}

/// A whole square drawing, this many pixels a side.
pub fn rasterise(svg: &str, pixels: u32) -> Option<Pixmap> {
    let tree = usvg::Tree::from_str(svg, &default(), &default()).ok()?;
    let scale = pixels as f32 / tree.size().width();
    let mut pixmap = Pixmap::new(pixels, pixels)?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Some(pixmap)
}

pub fn portrait(species: &str, pixels: u32) -> Option<Pixmap> {
    rasterise(source(species)?, pixels)
}

/// A creature's parts from back to front, side by side on one sheet.
pub fn parts(species: &str, pixels: u32) -> Option<(Pixmap, Vec<Part>)> {
    let document = roxmltree::Document::parse(source(species)?).ok()?;
    let tree = usvg::Tree::from_xmltree(&document, &default(), &default()).ok()?;
    let scale = pixels as f32 / BOX;
    let (mut parts, mut nodes, mut extent) = (Vec::new(), Vec::new(), Vec2::ZERO);
    for group in document.root_element().children().filter(|child| child.has_tag_name("g")) {
        let node = tree.node_by_id(group.attribute("id")?)?;
        let bounds = node.abs_layer_bounding_box()?;
        let size = (Vec2::new(bounds.width(), bounds.height()) * scale).ceil() + 2.0 * PADDING;
        let centre = Vec2::new(bounds.x(), bounds.y()) + (size / 2.0 - PADDING) / scale;
        let (x, y) = group.attribute("data-pivot")?.split_once(' ')?;
        let pivot = Vec2::new(x.parse().ok()?, y.parse().ok()?);
        let y_up = Vec2::new(1.0, -1.0);
        parts.push(Part {
            motion: motion(group.attribute("data-motion")?)?,
            phase: group.attribute("data-phase").unwrap_or("0").parse().ok()?,
            pivot: (pivot - BOX / 2.0) * y_up,
            offset: (centre - pivot) * y_up,
            size: size / scale,
            source: Rect::new(extent.x, 0.0, extent.x + size.x, size.y),
        });
        nodes.push(node);
        extent = Vec2::new(extent.x + size.x, extent.y.max(size.y));
    }
    let mut sheet = Pixmap::new(extent.x as u32, extent.y as u32)?;
    for (part, node) in parts.iter().zip(nodes) {
        let place = tiny_skia::Transform::from_scale(scale, scale).post_translate(part.source.min.x + PADDING, PADDING);
        resvg::render_node(node, place, &mut sheet.as_mut())?;
    }
    Some((sheet, parts))
}

fn motion(name: &str) -> Option<Motion> {
    Some(match name {
        "none" => Motion::None,
        "wag" => Motion::Wag,
        "flap" => Motion::Flap,
        "sway" => Motion::Sway,
        "pulse" => Motion::Pulse,
        "bob" => Motion::Bob,
        "blink" => Motion::Blink,
        "snap" => Motion::Snap,
        "bite" => Motion::Bite,
        _ => return None,
    })
}

/// Sprites want straight alpha. `clear` is the colour of empty pixels, which filtering blends into the edges.
pub fn to_image(pixmap: &Pixmap, clear: [u8; 3]) -> Image {
    let straight = pixmap.pixels().iter().map(|pixel| pixel.demultiply()).flat_map(|pixel| match pixel.alpha() {
        0 => [clear[0], clear[1], clear[2], 0],
        alpha => [pixel.red(), pixel.green(), pixel.blue(), alpha],
    });
    let size = Extent3d { width: pixmap.width(), height: pixmap.height(), depth_or_array_layers: 1 };
    let usage = RenderAssetUsages::RENDER_WORLD;
    Image::new(size, TextureDimension::D2, straight.collect(), TextureFormat::Rgba8UnormSrgb, usage)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_species_is_drawn_and_moves() {
        for species in &crate::chess::Roster::standard().units {
            let (sheet, parts) = parts(&species.id, 64).unwrap_or_else(|| panic!("{} has no rig", species.id));
            let moving = parts
                .iter()
                .filter(|part| (0..40).any(|t| part.transform(t as f32 * 0.1, 1.0) != part.transform(0.0, 0.0)));
            assert!(moving.count() >= 2, "{}", species.id);
            assert!(sheet.pixels().iter().filter(|pixel| pixel.alpha() > 128).count() > 800, "{}", species.id);
        }
    }
}
