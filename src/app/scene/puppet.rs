//! A creature on screen. Screens say where it should be; springs and its rig do the rest.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_egui::egui::{self, Pos2};

use super::art::Rig;
use super::rig::{BOX, Part};
use super::{Art, Finish, Size, Tempo, depth};
use crate::app::SceneSystems;
use crate::app::bridge::Prefs;
use crate::app::pacing::Pacing;
use crate::app::viewport::to_world;

/// Seconds from the start of a wind-up to the blow.
pub const WIND_UP: f32 = 0.25;
const RECOVERY: f32 = 0.2;
const DISSOLVING: f32 = 0.75;

#[derive(Component, Clone)]
#[require(Transform, Visibility)]
pub struct Puppet {
    pub species: String,
    pub art: Size,
    pub goal: Pos2,
    /// The side of its drawing, in points.
    pub size: f32,
    /// 1 to the right, -1 to the left.
    pub facing: f32,
    pub tint: Color,
    /// Carried by the player: quick to follow, and above the rest.
    pub lifted: bool,
}

#[derive(Component)]
pub struct Pose {
    pub at: Pos2,
    /// Set to shrink away and despawn.
    pub leaving: bool,
    velocity: egui::Vec2,
    scale: Spring,
    squash: Spring,
    facing: f32,
    flash: f32,
    glow: f32,
    /// From 0 to 1, once it has died.
    dissolved: Option<f32>,
    /// Seconds before it sets off for its goal.
    lingering: f32,
    /// The way to the victim, and the time since the wind-up began.
    attack: Option<(egui::Vec2, f32)>,
    /// Keeps a crowd from moving in step.
    phase: f32,
    dressed: Option<(Arc<Rig>, Entity)>,
}

#[derive(Default)]
struct Spring {
    value: f32,
    speed: f32,
}

/// The child that holds the parts, so that flips and lunges leave a puppet's other children alone.
#[derive(Component)]
struct Figure;

#[derive(Component)]
struct Limb(Part);

impl Spring {
    fn pull(&mut self, goal: f32, seconds: f32) {
        self.speed += (320.0 * (goal - self.value) - 20.0 * self.speed) * seconds;
        self.value += self.speed * seconds;
    }
}

impl Pose {
    /// Pops in at a point.
    pub fn at(at: Pos2) -> Self {
        Self {
            at,
            leaving: false,
            velocity: egui::Vec2::ZERO,
            scale: Spring::default(),
            squash: Spring::default(),
            facing: 0.0,
            flash: 0.0,
            glow: 0.0,
            dissolved: None,
            lingering: 0.0,
            attack: None,
            phase: (at.x * 0.37 + at.y * 0.61) % 7.0,
            dressed: None,
        }
    }

    /// Draws back, then thrusts this far in points.
    pub fn attack(&mut self, thrust: egui::Vec2) {
        self.attack = Some((thrust, 0.0));
    }

    pub fn flinch(&mut self, force: f32) {
        self.flash = force.min(1.0);
        self.squash.speed += 4.0 * force;
    }

    /// Dies, and is despawned when nothing is left of it.
    pub fn dissolve(&mut self) {
        self.flinch(1.0);
        self.dissolved = Some(0.0);
    }

    pub fn linger(&mut self, seconds: f32) {
        self.lingering = seconds;
    }

    /// Grows for a moment, and glows.
    pub fn swell(&mut self) {
        self.glow = 1.0;
        self.scale.speed += self.scale.value * 8.0;
    }

    fn step(&mut self, puppet: &Puppet, seconds: f32) {
        let rate = if puppet.lifted { 42.0 } else { 13.0 };
        self.lingering -= seconds;
        let goal = if self.lingering > 0.0 { self.at } else { puppet.goal };
        self.velocity += ((goal - self.at) * rate * rate - self.velocity * 1.7 * rate) * seconds;
        self.at += self.velocity * seconds;
        self.scale.pull(if self.leaving { 0.0 } else { puppet.size / BOX }, seconds);
        self.squash.pull(0.0, seconds);
        self.facing += (puppet.facing - self.facing) * 16.0 * seconds;
        self.flash = (self.flash - 6.0 * seconds).max(0.0);
        self.glow = (self.glow - 1.8 * seconds).max(0.0);
        self.dissolved = self.dissolved.map(|share| share + seconds / DISSOLVING);
        self.attack = self.attack.map(|(way, age)| (way, age + seconds)).filter(|(_, age)| *age < WIND_UP + RECOVERY);
    }

    /// Dips below 0 in the wind-up, and is 1 at the blow.
    fn reach(&self) -> f32 {
        match self.attack {
            Some((_, age)) if age < WIND_UP => EaseFunction::BackIn.sample_clamped(age / WIND_UP),
            Some((_, age)) => 1.0 - EaseFunction::QuadraticOut.sample_clamped((age - WIND_UP) / RECOVERY),
            None => 0.0,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (dress, travel, animate).chain().in_set(SceneSystems::Animate));
}

/// Gives each puppet its parts, and new ones when they have been redrawn.
fn dress(mut commands: Commands, mut puppets: Query<(Entity, &Puppet, &mut Pose)>, mut art: ResMut<Art>) {
    for (entity, puppet, mut pose) in &mut puppets {
        let Some(rig) = art.rig(&puppet.species, puppet.art) else { continue };
        if pose.dressed.as_ref().is_some_and(|(worn, _)| Arc::ptr_eq(worn, rig)) {
            continue;
        }
        let figure = commands.spawn((Figure, Transform::default(), Visibility::default(), ChildOf(entity))).id();
        for part in &rig.parts {
            let sprite =
                Sprite { image: rig.sheet.clone(), rect: Some(part.source), custom_size: Some(part.size), ..default() };
            commands.spawn((Limb(part.clone()), sprite, Anchor(-part.offset / part.size), ChildOf(figure)));
        }
        if let Some((_, old)) = pose.dressed.replace((rig.clone(), figure)) {
            commands.entity(old).despawn();
        }
    }
}

fn travel(
    mut commands: Commands,
    mut puppets: Query<(Entity, &Puppet, &mut Pose, &mut Transform)>,
    time: Res<Time>,
    tempo: Res<Tempo>,
) {
    // Springs stay stable only in short steps, whatever the frame rate.
    let seconds = time.delta_secs() * tempo.0;
    let steps = (seconds / 0.008).ceil();
    for (entity, puppet, mut pose, mut transform) in &mut puppets {
        (0..steps as u32).for_each(|_| pose.step(puppet, seconds / steps));
        if (pose.leaving && pose.scale.value < 0.05) || pose.dissolved >= Some(1.0) {
            commands.entity(entity).despawn();
        }
        // Lower ones are in front. Neighbours get slices of depth of their own, so that parts never interleave.
        let layer = if puppet.lifted {
            400.0
        } else {
            (pose.at.y / 20.0).floor() + (pose.at.x / 45.0).floor().rem_euclid(31.0) / 32.0
        };
        transform.translation = to_world(pose.at, depth::CREATURES + layer);
        transform.scale = Vec2::splat(pose.scale.value.max(0.001)).extend(1.0);
    }
}

fn animate(
    puppets: Query<(&Puppet, &Pose)>,
    mut figures: Query<(&ChildOf, &Children, &mut Transform), With<Figure>>,
    mut limbs: Query<(&Limb, &mut Transform, &mut Sprite), Without<Figure>>,
    pacing: Res<Pacing>,
    prefs: Res<Prefs>,
) {
    for (parent, children, mut transform) in &mut figures {
        let Ok((puppet, pose)) = puppets.get(parent.parent()) else { continue };
        let calm = prefs.settings.reduce_motion;
        let time = if calm { 0.0 } else { pacing.ambient + pose.phase };
        let thrust = pose.attack.map_or(egui::Vec2::ZERO, |(way, _)| way) * pose.reach() * BOX / puppet.size;
        let squash = if calm { 0.0 } else { pose.squash.value };
        let lean = (-pose.velocity.x / 1_500.0).clamp(-0.3, 0.3);
        *transform = Transform::from_xyz(thrust.x, 2.5 * (time * 1.9).sin() - thrust.y, 0.0)
            .with_rotation(Quat::from_rotation_z(lean))
            .with_scale(Vec3::new(pose.facing * (1.0 + squash), 1.0 - squash, 1.0));
        let finish = Finish { flash: pose.flash, glow: pose.glow, dissolve: pose.dissolved.unwrap_or(0.0) };
        let colour = finish.over(puppet.tint, calm);
        for (index, child) in children.iter().enumerate() {
            let Ok((Limb(part), mut transform, mut sprite)) = limbs.get_mut(child) else { continue };
            *transform = part.transform(time, pose.reach().abs());
            transform.translation.z = 0.002 * index as f32;
            sprite.color = colour;
        }
    }
}
