// Light: around a particle, and within a creature or a tile.

#define_import_path tidepool::glow

#import tidepool::theme::GOLD

// Bright in the middle, with a long soft skirt that is gone at a distance of 1.
fn halo(away: f32) -> f32 {
    let near = saturate(1.0 - away);
    return near * near * near;
}

// Lit from within. Dark outlines stay dark, so the drawing can still be read.
fn glowing(colour: vec3<f32>, strength: f32) -> vec3<f32> {
    let brightness = saturate(dot(colour, vec3(1.5)) + 0.06);
    return colour + (colour * 0.3 + GOLD * brightness * 0.45) * strength;
}
