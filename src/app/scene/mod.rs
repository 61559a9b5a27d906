//! The water and the creatures under the interface, and the effects over it.

mod art;
mod effects;
mod emitter;
mod numbers;
mod particles;
mod party;
mod puppet;
mod rig;
mod shaders;
mod shapes;
mod water;

use bevy::prelude::*;

pub use self::art::{Art, Size};
pub use self::effects::{Effects, Layer};
pub use self::emitter::{Course, Emitter, Mote, UP};
pub use self::puppet::{Pose, Puppet, WIND_UP};
pub use self::rig::{BOX, rasterise};
pub use self::shaders::Finish;
pub use self::shapes::{Numerals, Shape, Shapes};

/// Depths, from the back.
pub mod depth {
    pub const WATER: f32 = -100.0;
    pub const BOARD: f32 = -50.0;
    pub const CREATURES: f32 = 0.0;
}

/// How fast creatures and effects move: it follows the speed of a battle.
#[derive(Resource)]
pub struct Tempo(pub f32);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Tempo(1.0)).init_resource::<Shapes>().init_resource::<Numerals>();
    app.add_plugins((shaders::plugin, art::plugin, water::plugin, puppet::plugin, effects::plugin, particles::plugin));
}
