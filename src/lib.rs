//! Tidepool: a game window beside DeepSeek Harness. `docs/architecture.md` maps the modules.

pub mod cli;
pub mod text;
