// The white of a hit.

#define_import_path tidepool::flash

#import tidepool::theme::TEXT

fn flashed(colour: vec3<f32>, strength: f32) -> vec3<f32> {
    // Squared, as a little white goes a long way in linear light.
    return mix(colour, TEXT, strength * strength);
}
