//! The desk's rules: sessions as it sees them, and what it decides about them. `docs/desk.md` is its manual.

pub mod goal;
mod mode;
pub mod review;
pub mod route;
mod session;
mod settings;
#[cfg(test)]
mod tests;
mod view;

pub use mode::{Mode, ModeCommand, command_name};
pub use review::{Report, Review};
pub use route::{Grounds, Route};
pub use session::{CommandRun, Preset, SessionInfo, Transcript, Turn, TurnEnd};
pub use settings::{AutoSettings, ReviewSettings, ReviewTool, Settings};
pub use view::{Entry, Listing, Page, Row, State};
