//! `settings.toml`. A save writes only the values that changed, so comments and edits by hand survive.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::controls::{Bindings, same_name};
use super::{cannot_write, create_private};
use crate::chess::bot::Skill;
use crate::chess::table::Limits;
use crate::chess::{Player, Side};
pub use crate::race::RaceSettings;
use crate::text::{Lang, Message};
use crate::{files, msg};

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
        match tag.to_ascii_lowercase().split(['-', '_']).next() {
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

/// The defaults if there is no file.
pub fn load(folder: &Path) -> Result<Settings, Message> {
    read(&path(folder)).map(|(_, settings)| settings)
}

/// Writes what differs between `before` and `after` into the file as it is now, and returns the result.
/// A file that cannot be read is left alone.
pub fn save(folder: &Path, before: &Settings, after: &Settings) -> Result<Settings, Message> {
    let path = path(folder);
    let (mut document, _) = read(&path)?;
    let as_document = |settings| toml_edit::ser::to_document(settings).expect("settings are plain values");
    copy_changes(as_document(before).as_table(), as_document(after).as_table(), document.as_table_mut(), false);
    create_private(folder)?;
    files::replace(&path, document.to_string().as_bytes()).map_err(|why| cannot_write(&path, why))?;
    load(folder)
}

/// A key as the file has it. Only among the controls may that differ from ours.
fn spelt(file: &dyn TableLike, key: &str, is_loose: bool) -> String {
    file.iter().map(|(theirs, _)| theirs).find(|theirs| is_loose && same_name(theirs, key)).unwrap_or(key).into()
}

fn copy_changes(before: &dyn TableLike, after: &dyn TableLike, file: &mut dyn TableLike, is_loose: bool) {
    // TOML has no null, so an optional value that is unset has no key.
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        file.remove(&spelt(file, key, is_loose));
    }
    for (key, new) in after.iter() {
        let old = before.get(key);
        if old.is_some_and(|old| old.to_string() == new.to_string()) {
            continue;
        }
        let key = &spelt(file, key, is_loose);
        if let Some(new) = new.as_table_like() {
            let mut empty = Table::new();
            empty.set_implicit(true);
            let old = old.and_then(Item::as_table_like).unwrap_or(&empty);
            if let Some(section) = file.entry(key).or_insert(Item::Table(empty.clone())).as_table_like_mut() {
                copy_changes(old, new, section, is_loose || key == "controls");
            }
        } else if let (Some(Item::Value(written)), Some(new)) = (file.get_mut(key), new.as_value()) {
            let comments = written.decor().clone();
            *written = new.clone();
            *written.decor_mut() = comments;
        } else {
            file.insert(key, new.clone());
        }
    }
}

fn read(path: &Path) -> Result<(DocumentMut, Settings), Message> {
    let bad =
        |why: &dyn std::fmt::Display| msg!("settings-bad", path = path.display(), why = why.to_string().trim_end());
    let unreadable = |why| msg!("settings-bad", path = path.display()).because(files::cause(why));
    let text = files::read_text(path).map_err(unreadable)?.unwrap_or_default();
    let settings: Settings = toml_edit::de::from_str(&text).map_err(|why| bad(&why))?;
    let models = settings.models;
    for (field, value, range) in [
        ("volume", settings.volume, VOLUME),
        ("music_volume", settings.music_volume, VOLUME),
        ("scale", settings.scale, SCALE),
        ("models.timeout_seconds", models.timeout_seconds, TIMEOUT_SECONDS),
        ("models.output_tokens", models.output_tokens, OUTPUT_TOKENS),
        ("models.attempts", models.attempts, ATTEMPTS),
        ("models.match_tokens", models.match_tokens, MATCH_TOKENS),
    ] {
        if !range.contains(&value) {
            return Err(bad(&msg!(
                "field-range",
                field = field,
                value = value,
                min = range.start(),
                max = range.end()
            )));
        }
    }
    settings.desk.check().map_err(|why| bad(&why))?;
    settings.pet.check().map_err(|why| bad(&why))?;
    settings.goals.check().map_err(|why| bad(&why))?;
    Ok((text.parse().map_err(|why| bad(&why))?, settings))
}
