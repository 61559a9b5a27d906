//! A board as entities. A view lists its tiles; those that stay glide to their places, and new ones pop in.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Pos2, Rect};

use crate::app::bridge::Prefs;
use crate::app::scene::{Effects, Finish, Numerals, Shape, Shapes, depth};
use crate::app::viewport::{Viewport, to_world};
use crate::app::{SceneSystems, theme};

/// Names a tile from frame to frame.
pub type Key = (&'static str, usize);

#[derive(Clone, PartialEq)]
pub enum Look {
    Shape(Shape),
    /// Digits and Latin letters, as high as the tile.
    Text(String),
}

/// Places and sizes are in cells, from the board's top left.
#[derive(Component, Clone, PartialEq)]
pub struct Tile {
    key: Key,
    look: Look,
    colour: Color32,
    centre: Pos2,
    size: egui::Vec2,
    layer: u8,
    lively: bool,
    is_aid: bool,
    finish: Finish,
}

#[derive(Component)]
struct Motion {
    at: Pos2,
    /// From 0 to 1 as it appears, and back as it leaves.
    grown: f32,
    leaving: bool,
}

/// What should be on screen: the tiles, and where the board lies in points.
#[derive(Resource, Default)]
pub struct Tabletop {
    pub tiles: Vec<Tile>,
    pub placing: Placing,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Placing {
    pub origin: Pos2,
    /// The side of a cell.
    pub cell: f32,
}

impl Tabletop {
    /// A wave of light that crosses a cleared board, `seconds` after its last move.
    pub fn shimmer(&mut self, seconds: f32, extent: egui::Vec2) {
        for tile in self.tiles.iter_mut().filter(|tile| tile.layer > 0) {
            let across = (tile.centre.x + tile.centre.y) / (extent.x + extent.y);
            tile.finish.glow = (1.0 - (across + 0.3 - 1.6 * seconds).abs() / 0.3).max(0.0);
        }
    }
}

impl Placing {
    pub fn point(self, on_board: Pos2) -> Pos2 {
        self.origin + on_board.to_vec2() * self.cell
    }

    pub fn rect(self, extent: egui::Vec2) -> Rect {
        Rect::from_min_size(self.origin, extent * self.cell)
    }
}

impl Tile {
    pub fn shape(key: Key, shape: Shape, colour: Color32, centre: Pos2, size: f32) -> Self {
        Self {
            key,
            look: Look::Shape(shape),
            colour,
            centre,
            size: egui::Vec2::splat(size),
            layer: 1,
            lively: false,
            is_aid: false,
            finish: Finish::default(),
        }
    }

    pub fn text(key: Key, text: impl ToString, colour: Color32, centre: Pos2, size: f32) -> Self {
        Self { look: Look::Text(text.to_string()), layer: 3, ..Self::shape(key, Shape::Dot, colour, centre, size) }
    }

    /// A dark plate behind this part of the board.
    pub fn backing(index: usize, area: Rect) -> Self {
        let plate =
            Self::shape(("backing", index), Shape::Panel, theme::PANEL.gamma_multiply(0.88), area.center(), 1.0);
        Self { size: area.size(), layer: 0, ..plate }
    }

    /// A line round it, where that is a wall.
    pub fn wall(area: Rect) -> Self {
        Self { size: area.size(), ..Self::shape(("wall", 0), Shape::Rim, theme::EMBER, area.center(), 1.0) }
    }

    pub fn layer(self, layer: u8) -> Self {
        Self { layer, ..self }
    }

    /// Says by its shape what a colour says, and shows only with the colour-blind aids.
    pub fn aid(self) -> Self {
        Self { is_aid: true, ..self }
    }

    pub fn finish(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }

    /// Pops in, glides when it moves, and shrinks away.
    pub fn lively(self) -> Self {
        Self { lively: true, ..self }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tabletop>().add_systems(Update, (reconcile, animate).chain().in_set(SceneSystems::Animate));
}

fn reconcile(
    mut commands: Commands,
    tabletop: Res<Tabletop>,
    mut shown: Query<(Entity, &mut Tile, &mut Motion)>,
    prefs: Res<Prefs>,
) {
    let in_use = tabletop.tiles.iter().filter(|tile| !tile.is_aid || prefs.settings.colour_blind);
    let mut wanted: HashMap<Key, &Tile> = in_use.map(|tile| (tile.key, tile)).collect();
    for (entity, mut tile, mut motion) in &mut shown {
        match wanted.remove(&tile.key) {
            Some(new) => {
                tile.set_if_neq(new.clone());
                motion.leaving = false;
            }
            None if tile.lively && motion.grown > 0.0 && !tabletop.tiles.is_empty() => motion.leaving = true,
            None => commands.entity(entity).despawn(),
        }
    }
    for tile in tabletop.tiles.iter().filter(|tile| wanted.contains_key(&tile.key)) {
        let mut entity = commands.spawn((tile.clone(), Motion { at: tile.centre, grown: 0.0, leaving: false }));
        match tile.look {
            Look::Shape(_) => entity.insert(Sprite::default()),
            Look::Text(_) => entity.insert(Text2d::default()),
        };
    }
}

fn animate(
    mut tiles: Query<(
        Ref<Tile>,
        &mut Motion,
        &mut Transform,
        AnyOf<(&mut Sprite, (&mut Text2d, &mut TextFont, &mut TextColor))>,
    )>,
    tabletop: Res<Tabletop>,
    effects: Res<Effects>,
    shapes: Res<Shapes>,
    numerals: Res<Numerals>,
    viewport: Res<Viewport>,
    prefs: Res<Prefs>,
    time: Res<Time>,
    mut last_cell: Local<f32>,
    mut atlases: Local<Vec<f32>>,
) {
    let Placing { cell, .. } = tabletop.placing;
    let rescaled = std::mem::replace(&mut *last_cell, cell) != cell || viewport.is_changed();
    let (seconds, known) = (time.delta_secs(), atlases.len());
    for (tile, mut motion, mut transform, (sprite, text)) in &mut tiles {
        let lively = tile.lively && !prefs.settings.reduce_motion;
        let step = if lively { seconds / 0.16 } else { 1.0 };
        motion.grown = (motion.grown + if motion.leaving { -step } else { step }).clamp(0.0, 1.0);
        motion.at = motion.at.lerp(tile.centre, if lively { 1.0 - (-28.0 * seconds).exp() } else { 1.0 });
        let mut scale = EaseFunction::BackOut.sample_clamped(motion.grown);
        let restyle = tile.is_changed() || rescaled;
        match (&tile.look, sprite, text) {
            (Look::Shape(shape), Some(mut sprite), _) if restyle => {
                let margin = if matches!(shape, Shape::Panel | Shape::Rim) { 14.0 } else { 0.0 };
                *sprite = shapes.sprite(
                    *shape,
                    tile.finish.over(theme::for_bevy(tile.colour), prefs.settings.reduce_motion),
                    Vec2::new(tile.size.x, tile.size.y) * cell + margin,
                );
            }
            (Look::Text(words), _, Some((mut text, mut font, mut colour))) => {
                // Each size costs a glyph atlas, so sizes go in steps and scaling makes up the rest.
                let pixels = (tile.size.y * cell * viewport.zoom / 4.0).ceil().max(1.0) * 4.0;
                scale *= tile.size.y * cell / pixels;
                // A new atlas takes milliseconds, so tiles that are appearing get one in a frame.
                let must_wait = text.is_empty() && atlases.len() > known && !atlases.contains(&pixels);
                if (restyle || text.is_empty()) && !must_wait {
                    if !atlases.contains(&pixels) {
                        atlases.push(pixels);
                    }
                    text.reborrow().map_unchanged(|text| &mut text.0).clone_from_if_neq(words);
                    font.set_if_neq(numerals.sized(pixels));
                    colour.0 = theme::for_bevy(tile.colour);
                }
            }
            _ => {}
        }
        // One depth for each look on a layer lets all its tiles be drawn at once.
        let batch = if let Look::Shape(shape) = tile.look { f32::from(shape as u8) / 64.0 } else { 0.9 };
        let at = to_world(
            tabletop.placing.point(motion.at) + effects.shaken(),
            depth::BOARD + f32::from(tile.layer) + batch,
        );
        transform.set_if_neq(Transform::from_translation(at).with_scale(Vec2::splat(scale.max(0.001)).extend(1.0)));
    }
}
