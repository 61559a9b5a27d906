//! The desk's rules: sessions as it sees them, and what it decides about them. `docs/desk.md` is its manual.

pub mod goal;
mod session;

pub use session::{CommandRun, Preset, SessionInfo, Transcript, Turn, TurnEnd};
