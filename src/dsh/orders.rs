//! The files from which the plugin learns what holds while no Tidepool is there to ask.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Map, Value, json};

use crate::desk::Settings;
use crate::files::{self, data_folder};
use crate::msg;
use crate::text::{Lang, Message};

pub struct Orders<'a> {
    pub guidance: BTreeMap<&'a str, &'a str>,
    /// Sessions whose turns need a controller.
    pub watched: Vec<&'a str>,
    /// None leaves in force what the settings last said.
    pub settings: Option<(&'a Settings, Lang)>,
}

impl Orders<'_> {
    /// Every DSH of the home follows them from its next request on.
    pub fn leave(&self, home: &Path) -> Result<(), Message> {
        let file = data_folder(home).join("orders.json");
        let old = files::read(&file).ok().flatten().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let mut orders: Map<String, Value> = old.unwrap_or_default();
        let mut set = |key: &str, value| orders.insert(key.to_owned(), value);
        set("guidance", json!(self.guidance));
        set("watched", json!(self.watched));
        if let Some((settings, lang)) = self.settings {
            set("fallback", json!(settings.auto.fallback_preset()));
            set("autostart", json!(settings.autostart));
            set("patienceMs", json!(settings.wait_seconds * 1000));
            set("unanswered", json!(msg!("steer-unanswered").in_lang(lang)));
        }
        write(&file, Value::Object(orders).to_string().as_bytes())
    }
}

/// Names the program that the plugin starts when it needs a controller.
pub fn name_program(home: &Path, program: &Path) -> Result<(), Message> {
    write(&data_folder(home).join("program"), program.as_os_str().as_encoded_bytes())
}

fn write(file: &Path, contents: &[u8]) -> Result<(), Message> {
    if files::read(file).is_ok_and(|old| old.as_deref() == Some(contents)) {
        return Ok(());
    }
    files::replace(file, contents).map_err(|why| msg!("file-unwritable", path = file.display(), why = why))
}
