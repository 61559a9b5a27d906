// The sea behind every screen: depth, light shafts, caustics, a seabed and drifting specks.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Water {
    // Both in sRGB, which is where the gradient looks even.
    shallow: vec4<f32>,
    deep: vec4<f32>,
    // In points.
    size: vec2<f32>,
    time: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> water: Water;

fn hash(cell: vec2<f32>) -> vec2<f32> {
    var p = fract(cell.xyx * vec3(0.1031, 0.1030, 0.0973));
    p += dot(p, p.yzx + 33.33);
    return fract((p.xx + p.yz) * p.zy);
}

// A smooth wave from -1 to 1 with a period of 1. It is far cheaper than `sin` on a software renderer.
fn wave(x: vec4<f32>) -> vec4<f32> {
    let ramp = abs(fract(x) * 2.0 - 1.0);
    return ramp * ramp * (6.0 - 4.0 * ramp) - 1.0;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let p = in.uv * water.size;
    let t = water.time;
    let depth = in.uv.y;
    let light = (1.0 - depth) * (1.0 - depth);
    var colour = mix(water.shallow.rgb, water.deep.rgb, depth * (1.5 - 0.5 * depth));

    let slant = p.x + p.y * 0.28;
    let rays = wave(vec4(slant / 370.0, slant / 211.0, slant / 830.0, slant / 97.0) + t * vec4(0.012, -0.017, 0.005, 0.03));
    colour += vec3(0.07, 0.11, 0.12) * smoothstep(0.0, 1.1, dot(rays, vec4(0.6, 0.45, 0.3, 0.12))) * (0.15 + light);

    let warp = wave(vec4(p.y / 150.0, p.x / 230.0, p.y / 83.0, p.x / 127.0) + t * vec4(0.05, 0.04, -0.06, -0.05));
    let q = p / vec2(190.0, 110.0) + warp.xy * 0.13 + warp.zw * 0.05;
    let net = wave(vec4(q.x, q.y * 0.87 - q.x * 0.5, q.y * 0.87 + q.x * 0.5, q.x * 0.31 + q.y * 0.23) + t * 0.03);
    let ridge = max(1.0 - abs(net.x + net.y + net.z * 0.8 + net.w * 0.5), 0.0);
    colour += vec3(0.03, 0.06, 0.065) * ridge * ridge * ridge * light;

    let hills = wave(vec4(p.x / 610.0, p.x / 173.0, p.x / 430.0 + 0.4, p.x / 131.0));
    let above_floor = water.size.y - p.y;
    colour *= 1.0 - 0.13 * smoothstep(2.0, -2.0, above_floor - 150.0 - hills.x * 26.0 - hills.y * 9.0);
    colour *= 1.0 - 0.2 * smoothstep(1.0, -1.0, above_floor - 74.0 - hills.z * 20.0 - hills.w * 6.0);

    let drift = (p + vec2(t * 2.0, t * 7.0)) / 110.0;
    let seed = hash(floor(drift));
    let reach = length(fract(drift) - 0.1 - 0.8 * seed) * 110.0;
    colour += vec3(0.13, 0.18, 0.2) * seed.y * smoothstep(0.6, -0.6, reach - 0.6 - 1.8 * fract(seed.x * 9.0));

    // Dithered against banding, then close enough to linear.
    colour += (hash(in.position.xy).x - 0.5) / 255.0;
    return vec4(colour * (colour * (colour * 0.305306 + 0.682171) + 0.012523), 1.0);
}
