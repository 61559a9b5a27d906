//! The units on the field and the bench, as entities that follow the match.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_egui::egui::{self, Color32, Rect};

use super::field::Battlefield;
use super::layout::Layout;
use super::{Arena, Sitting};
use crate::app::audio::Sound;
use crate::app::pacing::Pacing;
use crate::app::scene::{BOX, Effects, Emitter, Pose, Puppet, Shape, Shapes, Size};
use crate::app::{SceneSystems, theme};
use crate::chess::combat::{Cell, Fighter};
use crate::chess::{MAX_STAR, Side, SpeciesId, TraitCounts, Unit, UnitId};
use crate::store::MatchId;

/// Gauges, in the units of a drawing.
const GAUGE_WIDTH: f32 = 96.0;
const GAUGE_TOP: f32 = BOX * 0.5;

/// A unit that can be seen, and all that is known of it.
#[derive(Component, Clone, Copy)]
pub struct Piece {
    pub key: Key,
    pub species: SpeciesId,
    pub star: u8,
    pub place: Place,
    /// Its real numbers where it stands.
    pub fighter: Fighter,
    pub fighting: bool,
    facing: f32,
    stunned: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Key {
    game: MatchId,
    pub side: Side,
    /// `None` for an enemy as it was last seen, which is known by its cell.
    pub id: Option<UnitId>,
    seen_on: Option<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Field(Cell),
    Bench(usize),
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Ornament {
    Base,
    Star(u8),
    Gauges,
    Health,
    Shield,
    Mana,
    Bubble,
    Dizzy(u8),
}

impl Place {
    pub fn rect(self, layout: &Layout) -> Rect {
        match self {
            Self::Field(cell) => layout.cell(cell),
            Self::Bench(index) => layout.bench_slot(index),
        }
    }
}

/// The sides differ in shape as well as in colour.
fn base_of(side: Side) -> Shape {
    if side == Side::Blue { Shape::BaseRound } else { Shape::BaseAngular }
}

/// Every unit that the viewer may see now.
pub fn visible(sitting: &Sitting) -> Vec<Piece> {
    let (game, roster) = (&sitting.table.game, &sitting.table.game.roster);
    let forward = |side| if side == Side::Blue { 1.0 } else { -1.0 };
    let key = |side, id, seen_on| Key { game: sitting.id, side, id, seen_on };
    let resting = |key: Key, species, star, place, traits: &TraitCounts| {
        let fighter = Fighter::new(roster, species, star, &traits.bonus_for(roster, species));
        Piece { key, species, star, place, fighter, fighting: false, facing: forward(key.side), stunned: false }
    };
    let mut pieces = Vec::new();
    for side in Side::BOTH {
        let team = game.team(side);
        let owned = |unit: &Unit, place, traits| {
            resting(key(side, Some(unit.id), None), unit.species, unit.star, place, traits)
        };
        let (none, traits) = (TraitCounts::default(), team.traits(roster));
        if sitting.table.person() == Some(side) {
            pieces.extend(team.bench().enumerate().map(|(index, unit)| owned(unit, Place::Bench(index), &none)));
        }
        if sitting.playback.is_some() {
            continue;
        }
        if sitting.reveals(side) {
            let fielded = team.units.iter().filter_map(|unit| Some((unit, Cell::of(side, unit.pos?))));
            pieces.extend(fielded.map(|(unit, cell)| owned(unit, Place::Field(cell), &traits)));
        } else if let Some(board) = game.battles().last().map(|round| &round.boards[side]) {
            let traits = TraitCounts::of(roster, board.iter().map(|unit| unit.species));
            pieces.extend(board.iter().map(|unit| {
                let cell = Cell::of(side, unit.pos);
                resting(key(side, None, Some(cell)), unit.species, unit.star, Place::Field(cell), &traits)
            }));
        }
    }
    if let Some(playback) = &sitting.playback {
        pieces.extend(playback.actors.iter().filter(|actor| actor.is_alive()).map(|actor| {
            let side = actor.fighter.side;
            let aim = actor
                .target
                .map(|target| playback.actors[usize::from(target)].cell.x())
                .filter(|&x| x != actor.cell.x());
            Piece {
                key: key(side, Some(actor.id), None),
                species: actor.placement.species,
                star: actor.placement.star,
                place: Place::Field(actor.cell),
                fighter: actor.fighter,
                fighting: true,
                facing: aim.map_or(forward(side), |x| if x > actor.cell.x() { 1.0 } else { -1.0 }),
                stunned: actor.stunned_until as f32 > playback.clock.max(0.0),
            }
        }));
    }
    pieces
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (follow_match, adorn).chain().in_set(SceneSystems::Direct));
}

fn follow_match(
    mut commands: Commands,
    mut shown: Query<(Entity, &mut Piece, &mut Puppet, &mut Pose)>,
    root: Single<(Entity, &InheritedVisibility), With<Battlefield>>,
    arena: Res<Arena>,
    layout: Res<Layout>,
    shapes: Res<Shapes>,
    mut effects: ResMut<Effects>,
    mut sounds: MessageWriter<Sound>,
) {
    let (root, on_screen) = *root;
    let mut wanted = arena.sitting.as_ref().map(visible).unwrap_or_default();
    let puppet_for = |piece: &Piece, sitting: &Sitting| {
        let rect = piece.place.rect(&layout);
        let hand =
            sitting.hand.filter(|hand| sitting.acting() == Some(piece.key.side) && piece.key.id == Some(hand.unit));
        let poisoned = if piece.fighter.vitals.venom > 0 { Color::srgb(0.82, 1.0, 0.76) } else { Color::WHITE };
        Puppet {
            species: sitting.table.game.roster[piece.species].id.clone(),
            art: Size::Piece,
            goal: hand.map_or(rect.center(), |hand| hand.at - egui::vec2(0.0, 8.0)),
            size: if hand.is_some() { layout.cell * 1.15 } else { rect.width() * (0.8 + 0.07 * f32::from(piece.star)) },
            facing: piece.facing,
            tint: if piece.key.id.is_some() { poisoned } else { Color::srgb(0.4, 0.48, 0.62) },
            lifted: hand.is_some(),
        }
    };
    let (mut merges, mut gone) = (Vec::new(), Vec::new());
    for (entity, mut piece, mut puppet, mut pose) in &mut shown {
        let found = wanted.iter().position(|new| new.key == piece.key && new.species == piece.species);
        let Some((new, sitting)) = found.map(|index| wanted.swap_remove(index)).zip(arena.sitting.as_ref()) else {
            if piece.fighting && arena.sitting.as_ref().is_some_and(|sitting| sitting.playback.is_some()) {
                pose.dissolve();
            } else {
                pose.leaving = true;
            }
            commands.entity(entity).remove::<Piece>();
            gone.push((piece.species, puppet));
            continue;
        };
        *puppet = puppet_for(&new, sitting);
        if new.star > piece.star && on_screen.get() {
            pose.swell();
            effects.emit(layout.cell, Emitter::merge(puppet.goal, theme::GOLD, f32::from(new.star)));
            sounds.write(Sound::Merge);
            merges.push((new.species, puppet.goal));
        }
        *piece = new;
    }
    for (species, mut puppet) in gone {
        puppet.goal = merges.iter().find(|(merged, _)| *merged == species).map_or(puppet.goal, |(_, at)| *at);
    }
    let Some(sitting) = &arena.sitting else { return };
    for piece in wanted {
        let puppet = puppet_for(&piece, sitting);
        let entity = commands.spawn((piece, Pose::at(puppet.goal), puppet, ChildOf(root))).id();
        let base = base_of(piece.key.side);
        let gauges = [Ornament::Gauges, Ornament::Health, Ornament::Shield, Ornament::Mana].map(|gauge| (gauge, None));
        let pictures = [(Ornament::Base, base), (Ornament::Bubble, Shape::Ring)].into_iter().chain(
            (0..MAX_STAR)
                .flat_map(|index| [(Ornament::Star(index), Shape::Star), (Ornament::Dizzy(index), Shape::Spark)]),
        );
        for (ornament, shape) in pictures.map(|(ornament, shape)| (ornament, Some(shape))).chain(gauges) {
            let sprite = shape.map_or_else(Sprite::default, |shape| shapes.sprite(shape, Color::NONE, Vec2::ONE));
            let anchor = if shape.is_some() { Anchor::CENTER } else { Anchor::TOP_LEFT };
            commands.spawn((ornament, sprite, anchor, Visibility::Hidden, ChildOf(entity)));
        }
    }
}

/// Places each piece's ring, stars and gauges.
fn adorn(
    pieces: Query<&Piece>,
    mut ornaments: Query<(&Ornament, &ChildOf, &mut Sprite, &mut Transform, &mut Visibility)>,
    pacing: Res<Pacing>,
) {
    for (&ornament, parent, mut sprite, mut transform, mut visibility) in &mut ornaments {
        let look = pieces.get(parent.parent()).ok().and_then(|piece| look(ornament, piece, pacing.ambient));
        visibility.set_if_neq(if look.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        if let Some((at, size, colour)) = look {
            (transform.translation, sprite.custom_size, sprite.color) = (at, Some(size), theme::for_bevy(colour));
        }
    }
}

/// An ornament's place, size and colour, if the piece wears it now.
fn look(ornament: Ornament, piece: &Piece, time: f32) -> Option<(Vec3, Vec2, Color32)> {
    let Fighter { vitals, max_hp, mana_cost, .. } = piece.fighter;
    let colour = theme::side(piece.key.side);
    let whole = (max_hp as f32).max(vitals.hp as f32 + vitals.shield as f32);
    let gauge = |from: f32, share: f32, down: f32, height: f32, colour| {
        let at = Vec3::new((from - 0.5) * GAUGE_WIDTH, GAUGE_TOP - down, 61.0);
        piece.fighting.then_some((at, Vec2::new(share.min(1.0) * GAUGE_WIDTH, height), colour))
    };
    match ornament {
        Ornament::Base => {
            let colour = if piece.key.id.is_some() { colour } else { colour.gamma_multiply(0.25) };
            matches!(piece.place, Place::Field(_)).then_some((Vec3::new(0.0, -47.0, -30.0), Vec2::splat(122.0), colour))
        }
        Ornament::Star(index) => {
            let x = (f32::from(index) - f32::from(piece.star - 1) / 2.0) * 25.0;
            (index < piece.star).then_some((Vec3::new(x, -56.0, 60.0), Vec2::splat(29.0), theme::GOLD))
        }
        Ornament::Gauges => {
            let corner = Vec3::new(-GAUGE_WIDTH / 2.0 - 2.5, GAUGE_TOP + 2.5, 60.0);
            piece.fighting.then_some((corner, Vec2::new(GAUGE_WIDTH + 5.0, 20.0), theme::INK))
        }
        Ornament::Health => gauge(0.0, vitals.hp as f32 / whole, 0.0, 8.5, colour),
        Ornament::Shield => gauge(vitals.hp as f32 / whole, vitals.shield as f32 / whole, 0.0, 8.5, theme::TEXT),
        Ornament::Mana => gauge(0.0, vitals.mana as f32 / mana_cost.max(1) as f32, 10.5, 4.5, theme::MINT),
        Ornament::Bubble => {
            let bubble = (Vec3::new(0.0, -2.0, 40.0), Vec2::splat(146.0), theme::TEXT.gamma_multiply(0.5));
            (piece.fighting && vitals.shield > 0).then_some(bubble)
        }
        Ornament::Dizzy(index) => {
            let around = Vec2::from_angle(time * 6.0 + f32::from(index) * 2.094) * Vec2::new(38.0, 9.0);
            piece.stunned.then_some(((around + Vec2::Y * 36.0).extend(62.0), Vec2::splat(26.0), theme::GOLD))
        }
    }
}
