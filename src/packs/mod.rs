//! Pet packs: reads ours and other programs', and turns their clips into pictures.

pub mod contact;
mod performer;
pub mod rig;
mod species;
pub mod stickers;

pub use self::performer::Performer;
pub use self::species::{BODY_WIDTH, Look, Species, Stage};
