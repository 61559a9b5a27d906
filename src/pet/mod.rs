//! The pets' rules: what they play next, how they fly, and what they say.

mod balance;
mod director;
mod memory;
mod murmurs;
pub mod physics;
mod prompt;
mod repertoire;
mod reply;
mod season;
mod settings;
mod shelf;
#[cfg(test)]
mod talk_tests;
mod tokens;
mod work;

pub use self::balance::{Balance, Money};
pub use self::director::{Director, Grip, Situation};
pub use self::memory::{Fact, Line, Speaker};
pub use self::murmurs::MurmurClock;
pub use self::prompt::{Prompt, Reach, Voice, murmur_line};
pub use self::repertoire::{Category, Clip, Name, Repertoire, Role, Stride, WorkState};
pub use self::reply::Reply;
pub use self::season::Season;
pub use self::settings::{Corner, Physics, Place, Profile, Settings};
pub use self::shelf::Shelf;
pub use self::tokens::Tokens;
pub use self::work::{Work, WorkWatch};
