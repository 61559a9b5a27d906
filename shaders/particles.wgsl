// Particles with no state: each is worked out from its emitter, its number and the emitter's age.
// An instance is an emitter, and four vertices are one of its particles. `emitter.rs` explains the fields.

#import tidepool::motes::{SHARD, mote}
#import tidepool::theme::{BLUE, GOLD, LIME, MINT, RED, VIOLET}

const TAU: f32 = 6.2831853;
// As `Course` numbers them.
const FLY: u32 = 1u;
const SPAN: u32 = 2u;
const REEL: u32 = 3u;

struct Emitter {
    @builtin(vertex_index) vertex: u32,
    @location(0) from_to: vec4<f32>,
    @location(1) area_ring_arc: vec4<f32>,
    @location(2) heading_fan_speed: vec4<f32>,
    @location(3) gravity_drag_wobble_floor: vec4<f32>,
    @location(4) radius_growth: vec4<f32>,
    @location(5) aspect_tilt_spin_stretch: vec4<f32>,
    @location(6) life_stagger_age: vec4<f32>,
    @location(7) first_colour: vec4<f32>,
    @location(8) second_colour: vec4<f32>,
    @location(9) mote_course_count_seed: vec4<f32>,
    @location(10) light_fade_motley_unit: vec4<f32>,
    @location(11) screen: vec4<f32>,
}

struct Corner {
    @builtin(position) clip: vec4<f32>,
    // From -1 to 1, but a ray is longer by its length.
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) colour: vec4<f32>,
    @location(2) @interpolate(flat) mote_light_length_pixel: vec4<f32>,
}

// Four numbers from 0 to 1.
fn dice(seed: u32) -> vec4<f32> {
    var bits = (vec4(seed * 4u) + vec4(0u, 1u, 2u, 3u)) * 0x9e3779b9u;
    bits = (bits ^ (bits >> vec4(16u))) * 0x7feb352du;
    bits = (bits ^ (bits >> vec4(15u))) * 0x846ca68bu;
    return vec4<f32>(bits >> vec4(8u)) / 16777216.0;
}

fn towards(angle: f32) -> vec2<f32> {
    return vec2(cos(angle), sin(angle));
}

fn on_path(from_to: vec4<f32>, arc: f32, share: f32) -> vec2<f32> {
    return mix(from_to.xy, from_to.zw, share) - vec2(0.0, arc * 4.0 * share * (1.0 - share));
}

fn hue(roll: f32) -> vec3<f32> {
    let warm = select(select(GOLD, RED, roll > 0.2), VIOLET, roll > 0.36);
    return select(warm, select(select(MINT, BLUE, roll > 0.7), LIME, roll > 0.86), roll > 0.52);
}

@vertex
fn vertex(e: Emitter) -> Corner {
    let number = e.vertex / 4u;
    let corner = vec2(f32(e.vertex & 1u), f32((e.vertex >> 1u) & 1u)) * 2.0 - 1.0;
    let kind = u32(e.mote_course_count_seed.x);
    let course = u32(e.mote_course_count_seed.y);
    let count = e.mote_course_count_seed.z;
    let seed = u32(e.mote_course_count_seed.w) * 16384u + number * 2u;
    let a = dice(seed);
    let b = dice(seed + 1u);
    let unit = e.light_fade_motley_unit.w;

    let share = (f32(number) + 1.0) / count;
    let age = e.life_stagger_age.w - e.life_stagger_age.z * share;
    let progress = age / mix(e.life_stagger_age.x, e.life_stagger_age.y, a.x);
    let left = saturate(1.0 - progress);
    let growth = mix(e.radius_growth.w, e.radius_growth.z, left * left * left);
    let radius = mix(e.radius_growth.x, e.radius_growth.y, a.y) * growth * unit;

    // The golden ratio spreads a few particles evenly over their fan.
    let turn = fract(f32(number) * 0.618034 + e.mote_course_count_seed.w * 0.371 + b.x / count) - 0.5;
    let way = towards(e.heading_fan_speed.x + e.heading_fan_speed.y * turn);
    let launch = way * mix(e.heading_fan_speed.z, e.heading_fan_speed.w, a.z);
    let drag = max(e.gravity_drag_wobble_floor.y, 0.1);
    let kept = exp(-drag * max(age, 0.0));
    let coasted = (1.0 - kept) / drag;
    let sinking = vec2(0.0, e.gravity_drag_wobble_floor.x);
    let velocity = launch * kept + sinking * coasted;
    let wobble = e.gravity_drag_wobble_floor.z * unit;
    let start = way * e.area_ring_arc.z + (b.yz * 2.0 - 1.0) * e.area_ring_arc.xy;

    var along = share;
    if course == FLY {
        along = progress;
    } else if course == REEL {
        along = share * min(progress * 8.0, 1.0 - smoothstep(0.4, 1.0, progress));
    }
    let arc = e.area_ring_arc.w * unit;
    var centre = on_path(e.from_to, arc, along) + (start + launch * coasted + sinking * (age - coasted) / drag) * unit;
    centre.x += wobble * sin(age * 6.0 + b.w * TAU) * min(age * 4.0, 1.0);
    // What would be under the floor has bounced, and comes to rest on it.
    let sunk = max(centre.y + radius - e.gravity_drag_wobble_floor.w, 0.0);
    centre.y -= sunk + 0.4 * sunk * saturate(1.0 - sunk / 120.0);

    let spun = e.aspect_tilt_spin_stretch.z * (b.w * 2.0 - 1.0) * (age + 1.0);
    var axis = towards(e.aspect_tilt_spin_stretch.y + spun);
    var extent = radius * vec2(1.0, e.aspect_tilt_spin_stretch.x);
    var at = corner;
    var span = 0.0;
    if kind == SHARD {
        extent.y *= 0.25 + 0.75 * abs(sin(spun * 1.7));
    }
    if course == SPAN {
        // Neighbours roll the same dice for the joint between them.
        let joints = vec2(f32(number), f32(number) + 1.0) / count;
        let kinks = (vec4(dice(seed).xy, dice(seed + 2u).xy) * 2.0 - 1.0) * wobble;
        let tail = on_path(e.from_to, arc, joints.x) + kinks.xy * f32(number > 0u);
        let head = on_path(e.from_to, arc, joints.y) + kinks.zw * f32(joints.y < 0.999);
        let apart = max(distance(tail, head), 0.001);
        centre = (tail + head) / 2.0;
        axis = (head - tail) / apart;
        span = apart / 2.0 / max(radius, 0.001);
        extent.x += apart / 2.0;
        at.x *= 1.0 + span;
    } else if e.aspect_tilt_spin_stretch.w > 0.0 {
        let speed = max(length(velocity), 0.001);
        axis = velocity / speed;
        extent.x += speed * e.aspect_tilt_spin_stretch.w * unit * f32(sunk == 0.0);
    }

    var colour = mix(e.first_colour, e.second_colour, a.w);
    colour = vec4(mix(colour.rgb, hue(a.w), e.light_fade_motley_unit.z), colour.a);
    let fade = saturate(left / max(e.light_fade_motley_unit.y, 0.001));
    colour.a *= fade * fade;

    let is_alive = f32(progress >= 0.0 && progress < 1.0);
    let offset = corner * extent * is_alive;
    let point = centre + axis * offset.x + vec2(-axis.y, axis.x) * offset.y;
    let clip = vec2(2.0, -2.0) * point / e.screen.xy + vec2(-1.0, 1.0);
    let pixel = 1.0 / max(extent.y * e.screen.z, 1.0);
    return Corner(vec4(clip, 0.0, 1.0), at, colour, vec4(f32(kind), e.light_fade_motley_unit.x, span, pixel));
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let look = in.mote_light_length_pixel;
    let at = vec2(sign(in.at.x) * max(abs(in.at.x) - look.z, 0.0), in.at.y);
    let ink = mote(u32(look.x), at, look.w);
    let cover = saturate(ink.x) * in.colour.a;
    // Premultiplied, so light is simply colour that covers nothing.
    return vec4(mix(in.colour.rgb, vec3(1.0), saturate(ink.y)) * cover, cover * (1.0 - look.y));
}
