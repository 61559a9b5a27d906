//! A creature's SVG as parts that move. `docs/architecture.md` has the format.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use include_dir::{Dir, include_dir};
use resvg::tiny_skia::{self, Pixmap};
use resvg::usvg;

use crate::packs::rig::{Joint, Motion};

static CREATURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/creatures");
/// The side of every drawing, in its own units.
pub const BOX: f32 = 128.0;
/// Clear pixels around each part, so that filtering never reaches its neighbour.
const PADDING: f32 = 2.0;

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
        let Joint { shift, turn, scale, .. } = self.motion.at(time.into(), self.phase.into(), strike.into());
        Transform::from_translation((self.pivot + Vec2::new(shift.x as f32, -shift.y as f32)).extend(0.0))
            .with_rotation(Quat::from_rotation_z(-turn.to_radians() as f32))
            .with_scale(Vec3::new(scale.x as f32, scale.y as f32, 1.0))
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
            motion: Motion::named(group.attribute("data-motion")?)?,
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
