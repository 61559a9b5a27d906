//! Where a species came from, and what came with it.

use std::path::PathBuf;

use crate::pet::{Physics, Profile};
use crate::text::Message;

/// In characters.
pub(super) const LONGEST_NAME: usize = 64;
pub(super) const LONGEST_LINE: usize = 200;
pub(super) const LONGEST_PERSONA: usize = 4_000;

#[derive(Clone, Debug, Default)]
pub struct Pack {
    pub format: Format,
    /// Its folder or config file. A built-in species has none.
    pub path: Option<PathBuf>,
    /// The pets that it sets up, within the ranges of our settings. None of them murmurs.
    pub pets: Vec<Profile>,
    pub physics: Option<Physics>,
    /// Description and picture, whose file gives the name.
    pub stickers: Vec<(String, PathBuf)>,
    /// What it does without, such as clips that have no file. Sound packs have these too.
    pub notes: Vec<Message>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Tidepool,
    DshPet,
    Codex,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tidepool => "Tidepool",
            Self::DshPet => "dsh-pet",
            Self::Codex => "Codex",
        }
    }
}
