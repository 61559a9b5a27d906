// Every sprite, in place of Bevy's own shader: a tinted picture that can glow, flash and dissolve.

#import bevy_render::maths::affine3_to_square
#import bevy_sprite::sprite_view_bindings::view
#import tidepool::dissolve::dissolved
#import tidepool::flash::flashed
#import tidepool::glow::glowing

struct Sprite {
    @builtin(vertex_index) corner: u32,
    @location(0) place_x: vec4<f32>,
    @location(1) place_y: vec4<f32>,
    @location(2) place_z: vec4<f32>,
    // A tint and a finish, as `Finish::over` packs them.
    @location(3) colour: vec4<f32>,
    @location(4) source: vec4<f32>,
}

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) point: vec2<f32>,
    @location(2) @interpolate(flat) tint: vec4<f32>,
    // Flash, glow and dissolve.
    @location(3) @interpolate(flat) finish: vec3<f32>,
}

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;

@vertex
fn vertex(sprite: Sprite) -> Corner {
    let corner = vec2(f32(sprite.corner & 1u), f32((sprite.corner >> 1u) & 1u));
    let point = affine3_to_square(mat3x4(sprite.place_x, sprite.place_y, sprite.place_z)) * vec4(corner, 0.0, 1.0);
    let steps = floor(max(sprite.colour.rgb, vec3(0.0)) / 2.0);
    let tint = vec4(sprite.colour.rgb - 2.0 * steps, sprite.colour.a);
    return Corner(view.clip_from_world * point, sprite.source.xy + corner * sprite.source.zw, point.xy, tint, steps / 255.0);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let colour = in.tint * textureSample(picture, filtering, in.uv);
    let lit = flashed(glowing(colour.rgb, in.finish.y), in.finish.x);
    return dissolved(vec4(lit, colour.a), in.point, in.finish.z);
}
