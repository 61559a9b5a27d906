//! The water behind every screen.

use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::mesh::allocator::MeshAllocatorSettings;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dPlugin};

use super::{depth, shaders};
use crate::app::pacing::Pacing;
use crate::app::viewport::{Viewport, to_world};
use crate::app::{SceneSystems, theme};

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct Water {
    #[uniform(0)]
    shallow: Vec4,
    #[uniform(0)]
    deep: Vec4,
    #[uniform(0)]
    size: Vec2,
    #[uniform(0)]
    time: f32,
}

impl Material2d for Water {
    fn fragment_shader() -> ShaderRef {
        shaders::WATER.into()
    }
}

pub(super) fn plugin(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        // This is our only mesh, and Bevy's pools for small ones would take 10 MiB.
        let mut meshes = MeshAllocatorSettings::default();
        meshes.slab_allocator_settings.large_threshold = 0;
        renderer.insert_resource(meshes);
    }
    app.add_plugins(Material2dPlugin::<Water>::default()).insert_resource(ClearColor(theme::for_bevy(theme::DEEP)));
    app.add_systems(Startup, spawn).add_systems(Update, flow.in_set(SceneSystems::Animate));
}

fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<Water>>) {
    let [shallow, deep] = [theme::SHALLOW, theme::DEEP].map(|colour| colour.to_normalized_gamma_f32().into());
    let water = materials.add(Water { shallow, deep, ..default() });
    commands.spawn((Mesh2d(meshes.add(Rectangle::default())), MeshMaterial2d(water)));
}

fn flow(
    sheet: Single<(&mut Transform, &MeshMaterial2d<Water>)>,
    mut materials: ResMut<Assets<Water>>,
    viewport: Res<Viewport>,
    pacing: Res<Pacing>,
) {
    let (mut transform, material) = sheet.into_inner();
    let size = Vec2::new(viewport.size.x, viewport.size.y);
    *transform =
        Transform::from_translation(to_world(viewport.whole().center(), depth::WATER)).with_scale(size.extend(1.0));
    if let Some(mut water) = materials.get_mut(material) {
        (water.size, water.time) = (size, pacing.ambient);
    }
}
