// Draws egui's meshes, in bevy_egui's pipeline. Its own shader takes six powers a pixel, which is most of a frame on a
// software renderer.

struct Placing {
    scale: vec2<f32>,
    shift: vec2<f32>,
}

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) tint: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

@group(0) @binding(0) var<uniform> placing: Placing;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;

@vertex
fn vs_main(@location(0) point: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) tint: vec4<f32>) -> Corner {
    return Corner(vec4(point * placing.scale + placing.shift, 0.0, 1.0), tint, uv);
}

@fragment
fn fs_main(in: Corner) -> @location(0) vec4<f32> {
    let colour = textureSampleLevel(picture, filtering, in.uv, 0.0) * in.tint;
    let gamma = colour.rgb;
    // Within one step in 255 of the sRGB curve.
    return vec4(gamma * (gamma * (gamma * (gamma * -0.182 + 0.697) + 0.429) + 0.056), colour.a);
}
