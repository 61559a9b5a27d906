//! `settings.toml`. A save writes only the values that changed, so comments and edits by hand survive.

use std::path::Path;

use serde_json::{Value, json};
use serde_path_to_error::Segment;
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::settings::{Language, Settings, check, path};
use super::{cannot_write, create_private};
use crate::games::Entry;
use crate::text::json::{Stray, is_same_key, respell, strays};
use crate::text::{Message, shorten};
use crate::{files, msg};

/// How many values of one file may be spelt in a way of their own.
const MOST_MENDS: usize = 200;

/// The changes that could not be written. They hold for as long as this does, and go into the next save that works.
#[derive(Default)]
pub struct Unsaved(Option<(Settings, Settings)>);

impl Unsaved {
    pub fn load(&self, folder: &Path) -> Result<Settings, Message> {
        let mut document = read(folder)?;
        self.0.iter().for_each(|(before, after)| edit(&mut document, before, after));
        Ok(interpret(folder, &document)?.0)
    }

    /// Writes what differs between `before` and `after` into the file as it is now, and returns the result.
    /// A file that cannot be read is left alone.
    pub fn save(&mut self, folder: &Path, before: &Settings, after: &Settings) -> Result<Settings, Message> {
        let mut document = read(folder)?;
        let (on_disk, text) = (interpret(folder, &document)?.0, document.to_string());
        self.0.iter().for_each(|(before, after)| edit(&mut document, before, after));
        edit(&mut document, before, after);
        let (wanted, edited) = (interpret(folder, &document)?.0, document.to_string());
        if edited != text {
            self.0 = Some((on_disk, wanted.clone()));
            create_private(folder)?;
            files::replace(&path(folder), edited.as_bytes()).map_err(|why| cannot_write(&path(folder), why))?;
        }
        self.0 = None;
        Ok(wanted)
    }
}

/// The defaults if there is no file.
pub fn load(folder: &Path) -> Result<Settings, Message> {
    Unsaved::default().load(folder)
}

/// Of a file with a fault, the keys and tables that are sound by themselves, and the language in any case.
pub fn load_what_is_sound(folder: &Path) -> Settings {
    load(folder).unwrap_or_else(|_| {
        let (mut document, known) = (read(folder).unwrap_or_default(), json!(Settings::default()));
        document.retain(|key, item| {
            let is_known = known.as_object().into_iter().flatten().any(|(own, _)| is_same_key(own, key));
            is_known && interpret(folder, &Table::from_iter([(key, item.clone())]).into()).is_ok()
        });
        let sound = interpret(folder, &document).map(|(settings, _)| settings).unwrap_or_default();
        Settings { language: language(folder), ..sound }
    })
}

/// Also of a file with a fault, which has to be explained in some language.
pub fn language(folder: &Path) -> Language {
    let bytes = files::read(&path(folder)).ok().flatten().unwrap_or_default();
    let text = files::with_plain_line_ends(files::text_of(&bytes).unwrap_or_default());
    let chosen = text.lines().take_while(|line| !line.trim_start().starts_with('[')).find_map(|line| {
        let line: DocumentMut = line.parse().ok()?;
        let (_, tag) = line.iter().find(|(key, _)| is_same_key(key, "language"))?;
        Language::try_from(tag.as_str()?.to_owned()).ok()
    });
    chosen.unwrap_or(Language::System)
}

/// What does not stop the file from being used, but is unlikely to be what the user meant.
pub fn remarks(folder: &Path) -> Result<Vec<Message>, Message> {
    let ((settings, strays), path) = (interpret(folder, &read(folder)?)?, path(folder));
    let is_empty = path.metadata().is_ok_and(|file| file.len() == 0);
    let path = path.display();
    let keys = strays.into_iter().map(|Stray { key, meant }| match meant {
        Some(meant) => msg!("key-misspelt", path = path, key = key, meant = meant),
        None => msg!("key-unknown", path = path, key = key),
    });
    let game = settings.race.games_off.iter().find(|game| Entry::find(game).is_none());
    let game = game.map(|game| msg!("settings-unknown-game", path = path, name = shorten(game, 60)));
    Ok(keys.chain(game).chain(is_empty.then(|| msg!("settings-empty", path = path))).collect())
}

fn fault(folder: &Path, why: Message) -> Message {
    msg!("settings-bad", path = path(folder).display()).because(why)
}

fn read(folder: &Path) -> Result<DocumentMut, Message> {
    let parse = || {
        let text = files::text(&files::read(&path(folder)).map_err(files::cause)?.unwrap_or_default())?;
        text.parse().map_err(|why: toml_edit::TomlError| msg!("as-it-is", text = why.to_string().trim_end()))
    };
    parse().map_err(|why| fault(folder, why))
}

fn interpret(folder: &Path, document: &DocumentMut) -> Result<(Settings, Vec<Stray>), Message> {
    let bad = |why| fault(folder, why);
    let written = toml_edit::de::from_document(document.clone());
    let mut written: Value = written.map_err(|why| bad(msg!("as-it-is", text = why.message())))?;
    let mut mends = 0;
    loop {
        match serde_path_to_error::deserialize::<_, Settings>(&written) {
            Ok(settings) if respell(&mut written, &json!(settings)) => {}
            Ok(mut settings) => {
                check(&settings).map_err(bad)?;
                settings.race.games_off.iter_mut().for_each(|game| *game = game.trim().to_lowercase());
                // That table refuses what it does not know, and drops what is standard.
                written.as_object_mut().map(|tables| tables.remove("controls"));
                let strays = strays(&written, &json!(settings));
                return Ok((settings, strays));
            }
            Err(error) if mends < MOST_MENDS && mend(&mut written, error.path()).is_some() => mends += 1,
            Err(error) => {
                return Err(bad(msg!(
                    "field-bad",
                    field = error.path(),
                    why = shorten(&error.inner().to_string(), 1_000)
                )));
            }
        }
    }
}

/// Rewrites a value that was refused, where it can mean only one thing: `"30"`, `30.0`, `"True"`, `"Top Left"`.
fn mend(written: &mut Value, path: &serde_path_to_error::Path) -> Option<()> {
    let value = path.iter().try_fold(written, |value, step| match step {
        Segment::Map { key } => value.get_mut(key),
        Segment::Seq { index } => value.get_mut(index),
        _ => None,
    })?;
    let mended = match &*value {
        Value::String(text) => {
            let plain = text.trim().to_lowercase();
            let is_word = plain.chars().all(|c| c.is_ascii_alphabetic() || " _-".contains(c));
            match serde_json::from_str(&plain) {
                Ok(literal @ (Value::Number(_) | Value::Bool(_))) => literal,
                _ => is_word.then(|| plain.replace([' ', '_'], "-"))?.into(),
            }
        }
        _ => value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64)?.into(),
    };
    (mended != *value).then(|| *value = mended)
}

fn edit(document: &mut DocumentMut, before: &Settings, after: &Settings) {
    let as_document = |settings| toml_edit::ser::to_document(settings).expect("settings are plain values");
    copy_changes(as_document(before).as_table(), as_document(after).as_table(), document.as_table_mut());
}

fn copy_changes(before: &dyn TableLike, after: &dyn TableLike, file: &mut dyn TableLike) {
    let as_written = |file: &dyn TableLike, key: &str| {
        let is_variant = |own: &&str| is_same_key(own, key) && !before.contains_key(own) && !after.contains_key(own);
        file.iter().map(|(own, _)| own).find(is_variant).filter(|_| !file.contains_key(key)).unwrap_or(key).to_owned()
    };
    // TOML has no null, so an optional value that is unset has no key.
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        let key = as_written(file, key);
        file.remove(&key);
    }
    for (key, new) in after.iter() {
        let (old, key) = (before.get(key), &as_written(file, key));
        if old.is_some_and(|old| old.to_string() == new.to_string()) {
            continue;
        }
        if let Some(new) = new.as_table_like() {
            let mut empty = Table::new();
            empty.set_implicit(true);
            let old = old.and_then(Item::as_table_like).unwrap_or(&empty);
            if let Some(section) = file.entry(key).or_insert(Item::Table(empty.clone())).as_table_like_mut() {
                copy_changes(old, new, section);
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
