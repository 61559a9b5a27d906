//! Particles, projectiles and floating numbers.

use std::f32::consts::{PI, TAU};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::sprite::Text2dShadow;
use bevy_egui::egui::{self, Color32, Pos2, vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Numerals, Shape, Shapes, Tempo, depth};
use crate::app::pacing::Pacing;
use crate::app::viewport::{Viewport, to_world};
use crate::app::{SceneSystems, Tab, theme};

/// Something short-lived that travels, changes size and fades.
#[derive(Component, Clone, Copy)]
struct Mote {
    from: Pos2,
    to: Pos2,
    /// How far its path bows upwards.
    arc: f32,
    /// Scale at birth and at death.
    scale: (f32, f32),
    /// Negative while it waits its turn.
    age: f32,
    life: f32,
    opacity: f32,
    /// A projectile keeps its speed and colour to the end.
    steady: bool,
}

/// Seeded, so that a screen drawn to a file comes out the same each time.
#[derive(Resource)]
struct Scatter(Pcg32);

#[derive(SystemParam)]
pub struct Effects<'w, 's> {
    commands: Commands<'w, 's>,
    shapes: Res<'w, Shapes>,
    scatter: ResMut<'w, Scatter>,
    font: Res<'w, Numerals>,
    viewport: Res<'w, Viewport>,
    tab: Res<'w, State<Tab>>,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Scatter(Pcg32::seed_from_u64(1)));
    app.add_systems(Update, drift.in_set(SceneSystems::Animate));
}

impl Mote {
    fn new(from: Pos2, to: Pos2, life: f32, scale: (f32, f32)) -> Self {
        Self { from, to, arc: 0.0, scale, age: 0.0, life, opacity: 1.0, steady: false }
    }
}

impl Effects<'_, '_> {
    fn spawn(&mut self, mote: Mote, shape: Shape, colour: Color32, size: Vec2, angle: f32) {
        let sprite = self.shapes.sprite(shape, theme::for_bevy(colour), size);
        // One depth per shape lets all of a kind be drawn at once.
        let transform = Transform::from_xyz(0.0, 0.0, depth::EFFECTS + shape as u8 as f32)
            .with_rotation(Quat::from_rotation_z(-angle));
        self.commands.spawn((
            Mote { opacity: sprite.color.alpha(), ..mote },
            sprite,
            transform,
            DespawnOnExit(*self.tab.get()),
        ));
    }

    fn random(&mut self, from: f32, to: f32) -> f32 {
        self.scatter.0.random_range(from..to)
    }

    /// Bits thrown out in all directions, as far as `reach`.
    pub fn burst(&mut self, at: Pos2, shape: Shape, colour: Color32, count: u32, reach: f32) {
        for _ in 0..count {
            let way = egui::Vec2::angled(self.random(0.0, TAU)) * reach * self.random(0.45, 1.0);
            let (life, size) = (self.random(0.3, 0.6), self.random(0.12, 0.3) * reach.min(70.0));
            self.spawn(Mote::new(at, at + way, life, (1.0, 0.3)), shape, colour, Vec2::splat(size), 0.0);
        }
    }

    /// Bits that float up from a patch this wide.
    pub fn rise(&mut self, at: Pos2, shape: Shape, colour: Color32, count: u32, width: f32) {
        for _ in 0..count {
            let from = at + vec2(self.random(-0.4, 0.4), self.random(-0.2, 0.35)) * width;
            let to = from + vec2(self.random(-0.12, 0.12), self.random(-1.0, -0.45)) * width;
            let mote = Mote { age: self.random(-0.2, 0.0), ..Mote::new(from, to, self.random(0.6, 1.0), (0.6, 1.0)) };
            let size = self.random(0.12, 0.26) * width;
            self.spawn(mote, shape, colour, Vec2::splat(size), 0.0);
        }
    }

    /// One shape that grows to a radius as it fades.
    pub fn wave(&mut self, at: Pos2, shape: Shape, colour: Color32, radius: f32) {
        self.spawn(Mote::new(at, at, 0.55, (0.25, 1.0)), shape, colour, Vec2::splat(2.0 * radius), 0.0);
    }

    /// A line of light between two points.
    pub fn beam(&mut self, from: Pos2, to: Pos2, colour: Color32, width: f32) {
        let (middle, way) = (from.lerp(to, 0.5), to - from);
        let mote = Mote::new(middle, middle, 0.45, (1.0, 1.0));
        self.spawn(mote, Shape::Glow, colour, Vec2::new(way.length() * 1.5, width * 5.0), way.angle());
        self.spawn(
            mote,
            Shape::Dot,
            theme::TEXT.lerp_to_gamma(colour, 0.4),
            Vec2::new(way.length() * 1.14, width),
            way.angle(),
        );
    }

    /// A projectile with a tail, which lands after `seconds`.
    pub fn shot(&mut self, from: Pos2, to: Pos2, colour: Color32, size: f32, seconds: f32) {
        let head = Mote { arc: from.distance(to) * 0.12, steady: true, ..Mote::new(from, to, seconds, (1.0, 1.0)) };
        self.spawn(head, Shape::Glow, colour, Vec2::splat(size * 3.5), 0.0);
        for place in (0..5).map(|place| place as f32) {
            let tint = colour.lerp_to_gamma(theme::TEXT, 0.5 / (1.0 + place)).gamma_multiply(1.0 - 0.18 * place);
            self.spawn(
                Mote { age: -0.018 * place, ..head },
                Shape::Dot,
                tint,
                Vec2::splat(size * (1.0 - 0.16 * place)),
                0.0,
            );
        }
    }

    /// Latin text only. Each distinct `size` costs a glyph atlas, so callers keep to a few.
    pub fn number(&mut self, at: Pos2, text: String, colour: Color32, size: f32) {
        let sharpness = self.viewport.zoom.ceil();
        let from = at + vec2(self.random(-14.0, 14.0), self.random(-6.0, 6.0));
        let mote = Mote::new(from, from - vec2(0.0, 26.0), 0.6, (1.25 / sharpness, 0.95 / sharpness));
        let font = self.font.sized(size * sharpness);
        let (ink, layer) = (theme::for_bevy(theme::INK), depth::EFFECTS + self.random(50.0, 90.0));
        // Three copies with a shadow each: five of ink around one of colour make an outline.
        let face = theme::for_bevy(colour.lerp_to_gamma(Color32::WHITE, 0.25));
        for (shift, shadow, fill, lift) in [
            (vec2(-1.3, -1.1), Vec2::X * 2.6, ink, 0.0),
            (vec2(-1.3, 1.3), Vec2::X * 2.6, ink, 0.0),
            (vec2(0.0, 0.0), Vec2::Y * -2.0, face, 0.01),
        ] {
            self.commands.spawn((
                Mote { from: mote.from + shift, to: mote.to + shift, ..mote },
                Text2d(text.clone()),
                font.clone(),
                TextColor(fill),
                Text2dShadow { offset: shadow * sharpness, color: ink },
                Transform::from_xyz(0.0, 0.0, layer + lift),
                DespawnOnExit(*self.tab.get()),
            ));
        }
    }
}

fn drift(
    mut commands: Commands,
    mut motes: Query<(Entity, &mut Mote, &mut Transform, AnyOf<(&mut Sprite, (&mut TextColor, &mut Text2dShadow))>)>,
    mut pacing: ResMut<Pacing>,
    time: Res<Time>,
    tempo: Res<Tempo>,
) {
    for (entity, mut mote, mut transform, (sprite, text)) in &mut motes {
        pacing.keep_moving();
        mote.age += time.delta_secs() * tempo.0;
        let progress = mote.age / mote.life;
        if progress >= 1.0 {
            commands.entity(entity).despawn();
            continue;
        }
        let along = if mote.steady { progress } else { EaseFunction::CubicOut.sample_clamped(progress) };
        let at = mote.from.lerp(mote.to, along) - vec2(0.0, mote.arc * (PI * along).sin());
        transform.translation = to_world(at, transform.translation.z);
        transform.scale = Vec2::splat(mote.scale.0.lerp(mote.scale.1, along)).extend(1.0);
        let fading = if text.is_some() { 0.2 } else { 0.5 };
        let left = if mote.steady { 1.0 } else { ((1.0 - progress) / fading).min(1.0).powi(2) };
        let alpha = if progress < 0.0 { 0.0 } else { mote.opacity * left };
        if let Some(mut sprite) = sprite {
            sprite.color.set_alpha(alpha);
        }
        if let Some((mut colour, mut shadow)) = text {
            colour.0.set_alpha(alpha);
            shadow.color.set_alpha(alpha);
        }
    }
}
