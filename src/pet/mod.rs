//! The pets' rules: what they play next, how they fly, and what they say.

pub mod physics;
mod repertoire;
mod season;
mod settings;

pub use self::repertoire::{Category, Clip, Name, Repertoire, Role, Stride, WorkState};
pub use self::season::Season;
pub use self::settings::{Corner, Physics, Place, Profile, Settings};
