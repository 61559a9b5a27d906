//! What entities are drawn with: small white pictures to tint and stretch, and a font for numbers.

use bevy::prelude::*;
use bevy::sprite::{BorderRect, TextureSlicer};

use super::rig;

macro_rules! shapes {
    ($($shape:ident $file:literal $pixels:literal),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Shape { $($shape),* }

        const SOURCES: &[(&str, u32)] = &[$((include_str!(concat!("../../../assets/shapes/", $file, ".svg")), $pixels)),*];
    };
}

shapes!(
    Dot "dot" 48, Ring "ring" 192, Spark "spark" 48, Plus "plus" 32,
    Chevron "chevron" 32, Star "star" 48, Tile "tile" 128, Panel "panel" 128, Rim "rim" 128,
    BaseRound "base_round" 112, BaseAngular "base_angular" 112, Flag "flag" 64, Urchin "urchin" 64, Cross "cross" 48,
    Frame "frame" 96, Block "block" 160, Coral "coral" 48, Eye "eye" 32
);

#[derive(Resource)]
pub struct Shapes(Vec<Handle<Image>>);

impl FromWorld for Shapes {
    fn from_world(world: &mut World) -> Self {
        let mut images = world.resource_mut::<Assets<Image>>();
        let draw =
            |&(svg, pixels)| rig::to_image(&rig::rasterise(svg, pixels).expect("a valid embedded shape"), [255; 3]);
        Self(SOURCES.iter().map(|source| images.add(draw(source))).collect())
    }
}

impl Shapes {
    pub fn sprite(&self, shape: Shape, color: Color, size: Vec2) -> Sprite {
        let mut sprite = Sprite { image: self.0[shape as usize].clone(), color, custom_size: Some(size), ..default() };
        if matches!(shape, Shape::Panel | Shape::Rim) {
            let corners = TextureSlicer { border: BorderRect::all(32.0), max_corner_scale: 0.5, ..default() };
            sprite.image_mode = SpriteImageMode::Sliced(corners);
        }
        sprite
    }
}

#[derive(Resource)]
pub struct Numerals(Handle<Font>);

impl FromWorld for Numerals {
    fn from_world(world: &mut World) -> Self {
        Self(world.resource_mut::<Assets<Font>>().add(Font::from_bytes(damascene_fonts_inter::INTER_VARIABLE.to_vec())))
    }
}

impl Numerals {
    pub fn sized(&self, pixels: f32) -> TextFont {
        TextFont { font_size: FontSize::Px(pixels), weight: FontWeight::EXTRA_BOLD, ..default() }
            .with_font(self.0.clone())
    }
}
