//! Draws emitters on the GPU. That happens within egui's pass, so that particles can lie over its cards.

use std::ops::Range;
use std::sync::OnceLock;

use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::{
    BlendState, BufferUsages, CachedRenderPipelineId, ColorTargetState, ColorWrites, FragmentState, IndexFormat,
    PipelineCache, RawBufferVec, RenderPipelineDescriptor, SpecializedRenderPipeline, SpecializedRenderPipelines,
    TextureFormat, VertexFormat, VertexState, VertexStepMode,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::sync_world::RenderEntity;
use bevy::render::{RenderApp, RenderStartup};
use bevy_egui::egui::{self, PaintCallbackInfo};
use bevy_egui::render::{EguiBevyPaintCallback, EguiBevyPaintCallbackImpl, EguiPipelineKey};

use super::effects::Layer;
use super::emitter::{Emitter, Packed};
use super::shaders;

/// One layer's emitters in one frame.
pub struct Batch {
    layer: Layer,
    emitters: Vec<Packed>,
    /// A draw call for each run of emitters with the same number of particles, so that no quad is a spare.
    runs: Vec<(u16, Range<u32>)>,
    pipeline: OnceLock<CachedRenderPipelineId>,
}

#[derive(Resource)]
struct Gpu {
    pipelines: SpecializedRenderPipelines<Pipeline>,
    quads: RawBufferVec<u16>,
    layers: [RawBufferVec<Packed>; Layer::BOTH.len()],
}

struct Pipeline;

impl Batch {
    pub fn new(layer: Layer) -> Self {
        Self { layer, emitters: Vec::new(), runs: Vec::new(), pipeline: OnceLock::new() }
    }

    pub fn push(&mut self, count: u16, emitter: Packed) {
        let index = self.emitters.len() as u32;
        self.emitters.push(emitter);
        match self.runs.last_mut() {
            Some((same, run)) if *same == count => run.end += 1,
            _ => self.runs.push((count, index..index + 1)),
        }
    }

    pub fn paint(self, painter: &egui::Painter) {
        if !self.emitters.is_empty() {
            painter.add(EguiBevyPaintCallback::new_paint_callback(painter.clip_rect(), self));
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(RenderStartup, set_up);
    }
}

fn set_up(mut commands: Commands, cache: Res<PipelineCache>, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    let mut quads = RawBufferVec::new(BufferUsages::INDEX);
    quads.extend((0..Emitter::MOST).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner)));
    quads.write_buffer(&device, &queue);
    let mut pipelines = SpecializedRenderPipelines::default();
    // Compiled now, so that the first blow does not wait for it.
    pipelines.specialize(&cache, &Pipeline, TextureFormat::Rgba8UnormSrgb);
    let layers = Layer::BOTH.map(|_| RawBufferVec::new(BufferUsages::VERTEX));
    commands.insert_resource(Gpu { pipelines, quads, layers });
}

impl SpecializedRenderPipeline for Pipeline {
    type Key = TextureFormat;

    fn specialize(&self, format: TextureFormat) -> RenderPipelineDescriptor {
        let fields = Packed::default().map(|_| VertexFormat::Float32x4);
        let buffers = vec![VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, fields)];
        let blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = vec![Some(ColorTargetState { format, blend, write_mask: ColorWrites::ALL })];
        RenderPipelineDescriptor {
            label: Some("particles".into()),
            vertex: VertexState { shader: shaders::PARTICLES, buffers, ..default() },
            fragment: Some(FragmentState { shader: shaders::PARTICLES, targets, ..default() }),
            ..default()
        }
    }
}

impl EguiBevyPaintCallbackImpl for Batch {
    fn update(&self, _: PaintCallbackInfo, _: RenderEntity, key: EguiPipelineKey, world: &mut World) {
        world.resource_scope(|world, mut gpu: Mut<Gpu>| {
            self.pipeline.get_or_init(|| gpu.pipelines.specialize(world.resource(), &Pipeline, key.target_format));
            let buffer = &mut gpu.layers[self.layer as usize];
            buffer.values_mut().clone_from(&self.emitters);
            buffer.reserve(self.emitters.len().next_power_of_two(), world.resource());
            buffer.write_buffer(world.resource(), world.resource());
        });
    }

    fn render<'pass>(
        &self,
        _: PaintCallbackInfo,
        pass: &mut TrackedRenderPass<'pass>,
        _: RenderEntity,
        _: EguiPipelineKey,
        world: &'pass World,
    ) {
        let gpu = world.resource::<Gpu>();
        let pipeline = self.pipeline.get().and_then(|&id| world.resource::<PipelineCache>().get_render_pipeline(id));
        let buffers = gpu.quads.buffer().zip(gpu.layers[self.layer as usize].buffer());
        let Some((pipeline, (quads, emitters))) = pipeline.zip(buffers) else { return };
        pass.set_render_pipeline(pipeline);
        pass.set_index_buffer(quads.slice(..), IndexFormat::Uint16);
        pass.set_vertex_buffer(0, emitters.slice(..));
        for (count, run) in &self.runs {
            pass.draw_indexed(0..6 * u32::from(*count), 0, run.clone());
        }
    }
}
