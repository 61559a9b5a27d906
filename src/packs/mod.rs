//! Pet packs: reads ours and other programs', and turns their clips into pictures.

mod archive;
mod codex;
pub mod contact;
mod dsh_pet;
mod film;
mod folder;
mod library;
pub mod memory;
mod pack;
mod performer;
pub mod rig;
mod scan;
mod species;
pub mod stickers;
mod svg;
mod watch;

pub use self::film::{Film, Frame, Reel};
pub use self::library::Library;
pub use self::pack::{Format, Pack};
pub use self::performer::Performer;
pub use self::scan::Sources;
pub use self::species::{BODY_WIDTH, Look, Species, Stage};
pub use self::watch::Watch;
