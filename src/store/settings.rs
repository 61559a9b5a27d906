//! The settings, with their defaults and ranges.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::controls::Bindings;
pub use super::settings_file::{Unsaved, language, load, load_what_is_sound, remarks};
use crate::chess::bot::Skill;
use crate::chess::table::Limits;
use crate::chess::{Player, Side};
use crate::msg;
pub use crate::race::RaceSettings;
use crate::text::{Lang, Message, within};

const VOLUME: RangeInclusive<u64> = 0..=100;
const SCALE: RangeInclusive<u64> = 50..=200;
const TIMEOUT_SECONDS: RangeInclusive<u64> = 1..=86_400;
const OUTPUT_TOKENS: RangeInclusive<u64> = 1..=1_000_000;
const ATTEMPTS: RangeInclusive<u64> = 1..=20;
const MATCH_TOKENS: RangeInclusive<u64> = 1..=1_000_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub language: Language,
    /// Of sound effects.
    pub volume: u64,
    pub music_volume: u64,
    pub mute: bool,
    /// Of the interface, in percent.
    pub scale: u64,
    pub fullscreen: bool,
    pub reduce_motion: bool,
    pub colour_blind: bool,
    /// The home screen leads with the guided match.
    pub first_run: bool,
    pub chess: ChessSettings,
    pub models: ModelSettings,
    pub race: RaceSettings,
    pub desk: crate::desk::Settings,
    pub pet: crate::pet::Settings,
    pub goals: crate::desk::goal::Settings,
    pub controls: Bindings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Language {
    System,
    En,
    Zh,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChessSettings {
    pub blue: Player,
    pub red: Player,
    /// Empty for the standard system prompt.
    pub blue_prompt: String,
    pub red_prompt: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelSettings {
    pub timeout_seconds: u64,
    pub output_tokens: u64,
    pub attempts: u64,
    pub match_tokens: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: Language::System,
            volume: 60,
            music_volume: 0,
            mute: false,
            scale: 100,
            fullscreen: false,
            reduce_motion: false,
            colour_blind: false,
            first_run: true,
            chess: ChessSettings::default(),
            models: ModelSettings::default(),
            race: RaceSettings::default(),
            desk: Default::default(),
            pet: Default::default(),
            goals: Default::default(),
            controls: Bindings::default(),
        }
    }
}

impl Default for ChessSettings {
    fn default() -> Self {
        Self {
            blue: Player::Person,
            red: Player::Bot(Skill::Easy),
            blue_prompt: String::new(),
            red_prompt: String::new(),
        }
    }
}

impl Default for ModelSettings {
    fn default() -> Self {
        Self { timeout_seconds: 300, output_tokens: 32_000, attempts: 3, match_tokens: 1_000_000 }
    }
}

impl TryFrom<String> for Language {
    type Error = Message;

    fn try_from(tag: String) -> Result<Self, Message> {
        match tag.trim().to_ascii_lowercase().split(['-', '_']).next() {
            Some("system") => Ok(Self::System),
            Some("en") => Ok(Self::En),
            Some("zh") => Ok(Self::Zh),
            _ => Err(msg!("settings-language", name = tag)),
        }
    }
}

impl Language {
    pub fn resolve(self) -> Lang {
        match self {
            Self::System => Lang::of_system(),
            Self::En => Lang::En,
            Self::Zh => Lang::Zh,
        }
    }
}

impl ChessSettings {
    pub fn seat(&self, side: Side) -> (&Player, &String) {
        match side {
            Side::Blue => (&self.blue, &self.blue_prompt),
            Side::Red => (&self.red, &self.red_prompt),
        }
    }

    pub fn seat_mut(&mut self, side: Side) -> (&mut Player, &mut String) {
        match side {
            Side::Blue => (&mut self.blue, &mut self.blue_prompt),
            Side::Red => (&mut self.red, &mut self.red_prompt),
        }
    }
}

impl ModelSettings {
    pub fn limits(&self) -> Limits {
        Limits { attempts: self.attempts as u32, match_tokens: self.match_tokens, is_rated: false }
    }
}

pub fn path(folder: &Path) -> PathBuf {
    folder.join("settings.toml")
}

/// Names the first value that is out of its range.
pub(super) fn check(settings: &Settings) -> Result<(), Message> {
    let models = settings.models;
    within("volume", settings.volume, VOLUME)?;
    within("music_volume", settings.music_volume, VOLUME)?;
    within("scale", settings.scale, SCALE)?;
    within("models.timeout_seconds", models.timeout_seconds, TIMEOUT_SECONDS)?;
    within("models.output_tokens", models.output_tokens, OUTPUT_TOKENS)?;
    within("models.attempts", models.attempts, ATTEMPTS)?;
    within("models.match_tokens", models.match_tokens, MATCH_TOKENS)?;
    settings.desk.check()?;
    settings.pet.check()?;
    settings.goals.check()?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_out_of_range_is_explained_in_one_language() {
        let folder = tempfile::tempdir().unwrap();
        for text in ["volume = 101", "desk.auto.temperature = 2.5", "pet.physics.friction = 100.5", "goals.rounds = 0"]
        {
            std::fs::write(path(folder.path()), text).unwrap();
            let why = load(folder.path()).unwrap_err().in_lang(Lang::Zh);
            assert!(why.contains("必须") && why.contains("整数") != text.ends_with(".5"), "{why}");
        }
    }
}
