// Holes with a bright edge, which grow until nothing is left.

#define_import_path tidepool::dissolve

#import tidepool::theme::{MINT, TEXT}

// From 0 to 1, in blobs about 12 points wide. Crossed ripples cost a software renderer far less than hashed noise.
fn froth(point: vec2<f32>) -> f32 {
    let phases = vec4(0.043, -0.031, 0.071, 0.013) * point.x + vec4(0.017, 0.052, -0.059, 0.097) * point.y;
    let ramp = abs(fract(phases) * 2.0 - 1.0);
    return dot(ramp * ramp * (3.0 - 2.0 * ramp), vec4(0.33, 0.33, 0.2, 0.14));
}

// The pattern lies on the screen, so a creature's parts dissolve as one.
fn dissolved(colour: vec4<f32>, point: vec2<f32>, progress: f32) -> vec4<f32> {
    let left = froth(point) - (progress * 1.2 - 0.2);
    let edge = saturate(1.0 - left * 6.0);
    let light = mix(MINT, TEXT, edge * edge);
    return vec4(mix(colour.rgb, light, edge * edge), colour.a * saturate(left * 30.0));
}
