//! Pet packs: reads ours and other programs', and turns their clips into pictures.

mod species;
pub mod stickers;

pub use self::species::{BODY_WIDTH, Species, Stage};
