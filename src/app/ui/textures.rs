//! Sends egui's pictures to the GPU, and only what changed in them. bevy_egui would keep two more copies of each, and
//! upload a whole atlas for one new glyph.

use std::sync::Arc;

use bevy::asset::{AssetEventSystems, RenderAssetUsages};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::extract_resource::{ExtractResource, ExtractResourcePlugin};
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo, TextureDimension, TextureFormat,
};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy_egui::egui::{ColorImage, ImageData, TextureId};
use bevy_egui::render::EGUI_SHADER_HANDLE;
use bevy_egui::{EguiInput, EguiManagedTexture, EguiManagedTextures, EguiPlugin, EguiPostUpdateSet, EguiRenderOutput};

use crate::app::viewport::Viewport;

/// This frame's new pixels, each with its texture and its place there.
#[derive(Resource, Clone, Default, ExtractResource)]
struct Patches(Vec<(AssetId<Image>, [usize; 2], Arc<ColorImage>)>);

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    let shader = Shader::from_wgsl(include_str!("../../../shaders/interface.wgsl"), "interface.wgsl");
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders.insert(&EGUI_SHADER_HANDLE, shader).expect("a UUID handle never expires");
    app.init_resource::<Patches>().add_systems(Update, bound_atlas);
    let gather = gather.after(EguiPostUpdateSet::ProcessOutput).before(EguiPostUpdateSet::PostProcessOutput);
    app.add_systems(PostUpdate, gather.before(AssetEventSystems));
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(Render, upload.in_set(RenderSystems::PrepareResources));
        app.add_plugins(ExtractResourcePlugin::<Patches>::default());
    }
}

/// Chinese would fill 16 MB, twice over. egui starts afresh at four fifths of this, just short of doubling 1,024 rows.
fn bound_atlas(mut input: Single<&mut EguiInput>, viewport: Res<Viewport>) {
    input.max_texture_side = Some(if viewport.pixels_per_point <= 1.25 { 1_200 } else { 2_400 });
}

fn extent(picture: &ColorImage) -> Extent3d {
    Extent3d { width: picture.width() as u32, height: picture.height() as u32, depth_or_array_layers: 1 }
}

fn gather(
    output: Single<(Entity, &mut EguiRenderOutput)>,
    mut textures: ResMut<EguiManagedTextures>,
    mut images: ResMut<Assets<Image>>,
    mut patches: ResMut<Patches>,
) {
    let (context, mut output) = output.into_inner();
    patches.0.clear();
    for (id, changes) in output.textures_delta.set.drain() {
        let TextureId::Managed(id) = id else { continue };
        for change in changes {
            let ImageData::Color(picture) = change.image;
            if change.pos.is_none() {
                // Not an sRGB format, as egui filters and tints in gamma space.
                let (format, usage) = (TextureFormat::Rgba8Unorm, RenderAssetUsages::all());
                let blank = Image::new_uninit(extent(&picture), TextureDimension::D2, format, usage);
                let handle = images.add(Image { sampler: ImageSampler::linear(), ..blank });
                textures.insert((context, id), EguiManagedTexture { handle, color_image: default() });
            }
            let texture = textures.get(&(context, id)).map(|texture| texture.handle.id());
            patches.0.extend(texture.map(|texture| (texture, change.pos.unwrap_or_default(), picture)));
        }
    }
}

fn upload(mut patches: ResMut<Patches>, images: Res<RenderAssets<GpuImage>>, queue: Res<RenderQueue>) {
    for (id, [x, y], picture) in patches.0.drain(..) {
        let Some(image) = images.get(id) else { continue };
        let origin = Origin3d { x: x as u32, y: y as u32, z: 0 };
        let rows = TexelCopyBufferLayout { bytes_per_row: Some(4 * picture.width() as u32), ..default() };
        let place = TexelCopyTextureInfo { origin, ..image.texture.as_image_copy() };
        queue.write_texture(place, picture.as_raw(), rows, extent(&picture));
    }
}
