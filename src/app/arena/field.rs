//! The battlefield's cells and the bench, as entities.

use bevy::prelude::*;

use super::layout::{Layout, cells};
use super::{Arena, showing_match};
use crate::app::bridge::Prefs;
use crate::app::scene::{Effects, Shape, Shapes, depth};
use crate::app::viewport::to_world;
use crate::app::{SceneSystems, theme};
use crate::chess::combat::Cell;
use crate::chess::{Roster, Side};

/// The parent of everything on the battlefield, hidden when another screen shows.
#[derive(Component)]
pub struct Battlefield;

#[derive(Component, Clone, Copy)]
enum Ground {
    Panel,
    Rim,
    Cell(Cell),
    /// A colour-blind aid: noughts on one half of the field, and crosses on the other.
    Emblem(Cell),
    Bench(usize),
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn);
    app.add_systems(Update, (showing_match.pipe(show), paint.run_if(showing_match)).in_set(SceneSystems::Direct));
}

fn spawn(mut commands: Commands, shapes: Res<Shapes>) {
    let root = commands.spawn((Battlefield, Transform::default(), Visibility::Hidden)).id();
    let bench = (0..Roster::standard().economy.bench_size as usize).map(Ground::Bench);
    let tiles = cells().map(Ground::Cell).chain(bench).map(|ground| (ground, Shape::Tile));
    let emblem = |cell: Cell| if cell.owner().0 == Side::Blue { Shape::Ring } else { Shape::Cross };
    let emblems = cells().map(|cell| (Ground::Emblem(cell), emblem(cell)));
    for (ground, shape) in
        [(Ground::Panel, Shape::Panel), (Ground::Rim, Shape::Rim)].into_iter().chain(tiles).chain(emblems)
    {
        commands.spawn((ground, shapes.sprite(shape, Color::NONE, Vec2::ONE), ChildOf(root)));
    }
}

fn show(
    In(showing): In<bool>,
    root: Single<(&mut Visibility, &mut Transform), With<Battlefield>>,
    effects: Res<Effects>,
) {
    let (mut visibility, mut transform) = root.into_inner();
    visibility.set_if_neq(if showing { Visibility::Inherited } else { Visibility::Hidden });
    transform.set_if_neq(Transform::from_translation(to_world(effects.shaken().to_pos2(), 0.0)));
}

fn paint(
    mut grounds: Query<(&Ground, &mut Sprite, &mut Transform, &mut Visibility)>,
    arena: Res<Arena>,
    layout: Res<Layout>,
    prefs: Res<Prefs>,
) {
    let Some(sitting) = arena.on_show() else { return };
    let tint = |colour, alpha| theme::for_bevy(colour).with_alpha(alpha);
    for (&ground, mut sprite, mut transform, mut visibility) in &mut grounds {
        let (rect, colour, layer) = match ground {
            Ground::Panel => (layout.field, tint(theme::PANEL, 0.8), 0.0),
            Ground::Rim => (layout.field, tint(theme::RIM, 1.0), 1.0),
            Ground::Cell(cell) => {
                let (side, _) = cell.owner();
                let inviting = sitting.hand.filter(|_| sitting.acting() == Some(side));
                let strength = match inviting {
                    Some(hand) if layout.cell(cell).contains(hand.at) => 0.4,
                    Some(_) => 0.075,
                    None => 0.018,
                };
                let chequer = f32::from((cell.row() + cell.x()) % 2) * 0.018;
                (layout.cell(cell).shrink(1.5), tint(theme::side(side), strength + chequer), 2.0)
            }
            Ground::Emblem(cell) => {
                let strength = if prefs.settings.colour_blind { 0.22 } else { 0.0 };
                let side = cell.owner().0;
                (
                    layout.cell(cell).shrink(0.32 * layout.cell),
                    tint(theme::side(side), strength),
                    3.0 + side as u8 as f32,
                )
            }
            Ground::Bench(index) => {
                let shown = sitting.bench_side().is_some();
                (layout.bench_slot(index), tint(theme::RAISED, if shown { 0.9 } else { 0.0 }), 2.0)
            }
        };
        visibility.set_if_neq(if colour.is_fully_transparent() { Visibility::Hidden } else { Visibility::Inherited });
        // A sliced sprite is cut anew whenever it is touched.
        let size = Some(Vec2::new(rect.width(), rect.height()));
        if (sprite.color, sprite.custom_size) != (colour, size) {
            (sprite.color, sprite.custom_size) = (colour, size);
        }
        transform.set_if_neq(Transform::from_translation(to_world(rect.center(), depth::BOARD + layer)));
    }
}
