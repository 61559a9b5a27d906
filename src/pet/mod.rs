//! The pets' rules: what they play next, how they fly, and what they say.

mod balance;
mod director;
mod memory;
pub mod physics;
mod repertoire;
mod season;
mod settings;
mod shelf;
mod tokens;
mod work;

pub use self::balance::{Balance, Money};
pub use self::director::{Director, Grip, Situation};
pub use self::memory::{Fact, Line, Speaker};
pub use self::repertoire::{Category, Clip, Name, Repertoire, Role, Stride, WorkState};
pub use self::season::Season;
pub use self::settings::{Corner, Physics, Place, Profile, Settings};
pub use self::shelf::Shelf;
pub use self::tokens::Tokens;
pub use self::work::{Work, WorkWatch};
