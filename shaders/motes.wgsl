// What particles look like. They are distances and no pictures, so they are sharp at any size.

#define_import_path tidepool::motes

#import tidepool::glow::halo

// As `Mote` numbers them.
const GLOW: u32 = 0u;
const CLOUD: u32 = 1u;
const RING: u32 = 2u;
const SHELL: u32 = 3u;
const RAY: u32 = 4u;
const DOT: u32 = 5u;
const BUBBLE: u32 = 6u;
const SPARK: u32 = 7u;
const SHARD: u32 = 8u;
const PLUS: u32 = 9u;
const CHEVRON: u32 = 10u;
const LINK: u32 = 11u;
const BARB: u32 = 12u;
const SLASH: u32 = 13u;

fn inside(outside: f32, pixel: f32) -> f32 {
    return saturate(0.5 - outside / pixel);
}

fn to_line(p: vec2<f32>, a: vec2<f32>, b: vec2<f32>) -> f32 {
    return distance(p, mix(a, b, saturate(dot(p - a, b - a) / dot(b - a, b - a))));
}

// From 0 in the middle of a honeycomb's cell to 0.5 at its wall.
fn honeycomb(p: vec2<f32>) -> f32 {
    let period = vec2(1.0, 1.732);
    let a = abs((fract(p / period) - 0.5) * period);
    let b = period / 2.0 - a;
    let nearest = select(b, a, dot(a, a) < dot(b, b));
    return max(nearest.x, dot(nearest, vec2(0.5, 0.866)));
}

// How much of a point it covers, and how white it is there. `pixel` is a pixel's width.
fn mote(kind: u32, p: vec2<f32>, pixel: f32) -> vec2<f32> {
    let r = length(p);
    let q = abs(p);
    let light = halo(r);
    let disc = inside(r - 1.0 + 0.5 * pixel, pixel);
    let rim = saturate(r * r * r * r);
    switch kind {
        case GLOW: {
            return vec2(light, light * light * 0.6);
        }
        case CLOUD: {
            let puff = saturate(1.0 - r * r);
            return vec2(puff * puff, 0.0);
        }
        case RING: {
            let edge = inside(0.985 - 2.0 * pixel - r, pixel);
            return vec2(disc * (edge + 0.4 * rim * rim * rim * rim), edge * 0.25);
        }
        case SHELL: {
            let wall = smoothstep(0.42, 0.5, honeycomb(p * (2.0 + rim * 0.7)));
            let edge = inside(0.96 - pixel - r, pixel);
            return vec2(disc * (0.04 + 0.35 * rim * rim + wall * (0.12 + 0.5 * rim) + edge), edge * 0.7 + wall * 0.3);
        }
        case RAY: {
            return vec2(light * 1.6 + inside(r - 0.26, pixel), smoothstep(0.24, 0.06, r));
        }
        case DOT: {
            return vec2(disc, saturate(0.3 - r * 0.5));
        }
        case BUBBLE: {
            let shine = inside(distance(p, vec2(-0.35, -0.38)) - 0.17, pixel);
            return vec2(disc * (0.05 + 0.25 * rim + 0.75 * inside(0.92 - 1.4 * pixel - r, pixel)) + shine, shine);
        }
        case SPARK: {
            return vec2(inside((sqrt(q.x) + sqrt(q.y) - 1.0) * 0.6, pixel) + light * 0.8, light * 1.1);
        }
        case SHARD: {
            return vec2(inside(max(q.x, q.y) - 1.0 + pixel, pixel), 0.0);
        }
        case PLUS: {
            let stroke = to_line(vec2(max(q.x, q.y), min(q.x, q.y)), vec2(0.0), vec2(0.62, 0.0));
            return vec2(inside(stroke - 0.3, pixel), inside(stroke - 0.12, pixel) * 0.6);
        }
        case CHEVRON: {
            let stroke = to_line(vec2(q.x, p.y), vec2(0.0, -0.35), vec2(0.7, 0.35));
            return vec2(inside(stroke - 0.24, pixel), inside(stroke - 0.09, pixel) * 0.5);
        }
        case LINK: {
            return vec2(inside(abs(r - 0.66) - 0.24, pixel), saturate(-p.y * 0.5));
        }
        case BARB: {
            let bend = select(9.0, abs(distance(p, vec2(0.3, 0.3)) - 0.45), p.x > 0.3);
            let point = min(to_line(p, vec2(0.3, 0.75), vec2(-0.25, 0.7)), to_line(p, vec2(-0.25, 0.7), vec2(0.05, 0.42)));
            let stroke = min(min(bend, point), to_line(p, vec2(-0.85, -0.05), vec2(0.3, -0.15)));
            return vec2(inside(stroke - 0.13, pixel) + light * 0.5, inside(stroke - 0.05, pixel) * 0.8);
        }
        case SLASH: {
            let width = 1.0 - p.x * p.x;
            let off = abs(p.y - 0.6 + width);
            return vec2(inside(off - width * 0.5, pixel) * saturate(width * 8.0), inside(off - width * 0.24, pixel));
        }
        // A reticle.
        default: {
            let ticks = to_line(vec2(max(q.x, q.y), min(q.x, q.y)), vec2(0.42, 0.0), vec2(0.92, 0.0));
            let stroke = min(min(abs(r - 0.7), ticks), r - 0.04);
            return vec2(inside(stroke - 0.045, pixel), inside(stroke - 0.008, pixel) * 0.4);
        }
    }
}
