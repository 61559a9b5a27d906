//! Tidepool: a game window beside DeepSeek Harness. `docs/architecture.md` maps the modules.

pub mod activity;
#[cfg(feature = "gui")]
pub mod app;
pub mod chess;
pub mod cli;
mod clock;
pub mod desk;
pub mod dsh;
mod files;
pub mod games;
pub mod hub;
pub mod loopx;
pub mod os;
pub mod packs;
pub mod pet;
pub mod race;
pub mod store;
pub mod text;
