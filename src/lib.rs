//! Tidepool: a game window beside DeepSeek Harness. `docs/architecture.md` maps the modules.

pub mod activity;
pub mod cli;
pub mod dsh;
pub mod text;
