//! What is drawn as entities under the interface: the water, creatures and effects.

mod art;
mod effects;
mod puppet;
mod rig;
mod shapes;
mod water;

use bevy::prelude::*;

pub use self::art::{Art, Size};
pub use self::effects::Effects;
pub use self::puppet::{Pose, Puppet, WIND_UP};
pub use self::rig::{BOX, rasterise};
pub use self::shapes::{Numerals, Shape, Shapes};

/// Depths, from the back.
pub mod depth {
    pub const WATER: f32 = -100.0;
    pub const BOARD: f32 = -50.0;
    pub const CREATURES: f32 = 0.0;
    pub const EFFECTS: f32 = 500.0;
}

/// How fast creatures and effects move: it follows the speed of a battle.
#[derive(Resource)]
pub struct Tempo(pub f32);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Tempo(1.0)).init_resource::<Shapes>().init_resource::<Numerals>();
    app.add_plugins((art::plugin, water::plugin, puppet::plugin, effects::plugin));
}
