//! Loads `shaders/`, and gives it the theme's colours.

use std::path::{Path, PathBuf};

use bevy::asset::io::embedded::EmbeddedAssetRegistry;
use bevy::asset::uuid_handle;
use bevy::prelude::*;
use include_dir::{Dir, include_dir};

use crate::app::theme;

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders");

pub const WATER: Handle<Shader> = uuid_handle!("6f1c7f0e-52a4-4d0b-9a53-7d1de9b0a7c1");
pub const PARTICLES: Handle<Shader> = uuid_handle!("0b8e2d54-93c7-4f1a-8c26-5a47e1d3f690");

/// Keeps loaded the modules that the others import.
#[derive(Resource)]
struct Modules(#[expect(dead_code, reason = "held, never read")] Vec<Handle<Shader>>);

/// What a sprite's shader does beyond tinting, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Finish {
    pub flash: f32,
    pub glow: f32,
    pub dissolve: f32,
}

impl Finish {
    /// A sprite has only its colour to tell the shader anything, and a material of its own would cost a draw call. So
    /// each channel carries one of the three, in steps of 2 above the tint.
    pub fn over(self, tint: Color, is_calm: bool) -> Color {
        let steps = |share: f32| 2.0 * (share.clamp(0.0, 1.0) * 255.0).round();
        let LinearRgba { red, green, blue, alpha } = tint.to_linear();
        let (flash, glow) = if is_calm { (0.0, self.glow * 0.4) } else { (self.flash, self.glow) };
        Color::linear_rgba(red + steps(flash), green + steps(glow), blue + steps(self.dissolve), alpha)
    }
}

fn source(name: &str) -> &'static str {
    SOURCES.get_file(name).and_then(|file| file.contents_utf8()).expect("an embedded shader")
}

fn palette() -> Shader {
    use theme::{BLUE, GOLD, LIME, MINT, RED, TEXT, VIOLET};
    let names = ["BLUE", "GOLD", "LIME", "MINT", "RED", "TEXT", "VIOLET"];
    let constants = names.into_iter().zip([BLUE, GOLD, LIME, MINT, RED, TEXT, VIOLET]).map(|(name, colour)| {
        let LinearRgba { red, green, blue, .. } = theme::for_bevy(colour).to_linear();
        format!("const {name}: vec3<f32> = vec3({red:.4}, {green:.4}, {blue:.4});\n")
    });
    Shader::from_wgsl(format!("#define_import_path tidepool::theme\n{}", constants.collect::<String>()), "theme.wgsl")
}

pub(super) fn plugin(app: &mut App) {
    let shader = |name| Shader::from_wgsl(source(name), name);
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    for (handle, name) in [(WATER, "water.wgsl"), (PARTICLES, "particles.wgsl")] {
        shaders.insert(&handle, shader(name)).expect("a UUID handle never expires");
    }
    let modules = ["glow.wgsl", "flash.wgsl", "dissolve.wgsl", "motes.wgsl"].map(shader).into_iter().chain([palette()]);
    let modules = Modules(modules.map(|module| shaders.add(module)).collect());
    // Bevy reads its sprite shader from here when the renderer starts.
    let bevys = Path::new("bevy_sprite_render/render/sprite.wgsl");
    let embedded = app.world().resource::<EmbeddedAssetRegistry>();
    embedded.insert_asset(PathBuf::new(), bevys, source("sprite.wgsl").as_bytes());
    app.insert_resource(modules);
}
