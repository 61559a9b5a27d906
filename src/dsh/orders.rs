//! The files from which the plugin learns what holds while no Tidepool is there to ask.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::{Map, Value, json};

use crate::desk::Settings;
use crate::files::{self, data_folder};
use crate::msg;
use crate::text::{Lang, Message};

pub struct Orders<'a> {
    pub guidance: BTreeMap<&'a str, &'a str>,
    /// Sessions whose turns need a controller.
    pub watched: Vec<&'a str>,
    /// Some session has a mode, or has been routed.
    pub in_use: bool,
    /// None leaves in force what the settings last said.
    pub settings: Option<(&'a Settings, Lang)>,
}

impl Orders<'_> {
    /// Every DSH of the home follows them from its next request on.
    pub fn leave(&self, home: &Path) -> Result<(), Message> {
        let file = orders_file(home);
        let mut orders = read(&file);
        let mut set = |key: &str, value| orders.insert(key.to_owned(), value);
        set("guidance", json!(self.guidance));
        set("watched", json!(self.watched));
        set("inUse", json!(self.in_use));
        if let Some((settings, lang)) = self.settings {
            set("fallback", json!(settings.auto.fallback_preset()));
            set("autostart", json!(settings.autostart));
            set("patienceMs", json!(settings.wait_seconds * 1000));
            set("unanswered", json!(msg!("steer-unanswered").in_lang(lang)));
        }
        write(&file, Value::Object(orders).to_string().as_bytes())
    }
}

/// Names the program that the plugin starts when it needs a controller, for as long as that file stays as it is.
pub fn name_program(home: &Path, program: &Path) -> Result<(), Message> {
    let file = program_file(home);
    let stat = stat(program).map_err(|why| files::cannot_write(&file, why))?;
    write(&file, json!({"path": program.to_string_lossy(), "stat": stat}).to_string().as_bytes())
}

/// Whether the plugin has reason and leave to start the program, and will not because it is gone or has changed.
pub(super) fn misses_program(home: &Path) -> bool {
    let (orders, note) = (Value::Object(read(&orders_file(home))), Value::Object(read(&program_file(home))));
    let now = note["path"].as_str().and_then(|path| stat(Path::new(path)).ok());
    orders["inUse"] == true && orders["autostart"] != false && now.as_ref() != Some(&note["stat"])
}

/// By Node's names, and as strings, which it reads without rounding.
#[cfg(unix)]
fn stat(program: &Path) -> io::Result<Value> {
    use std::os::unix::fs::MetadataExt;

    let file = fs::metadata(program)?;
    let changed = i128::from(file.ctime()) * 1_000_000_000 + i128::from(file.ctime_nsec());
    Ok(json!({"size": file.len().to_string(), "ino": file.ino().to_string(), "ctimeNs": changed.to_string()}))
}

#[cfg(not(unix))]
fn stat(program: &Path) -> io::Result<Value> {
    let file = fs::metadata(program)?;
    let modified = file.modified()?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
    Ok(json!({"size": file.len().to_string(), "mtimeNs": modified.as_nanos().to_string()}))
}

fn orders_file(home: &Path) -> PathBuf {
    data_folder(home).join("orders.json")
}

fn program_file(home: &Path) -> PathBuf {
    data_folder(home).join("program.json")
}

fn read(file: &Path) -> Map<String, Value> {
    files::read(file).ok().flatten().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

fn write(file: &Path, contents: &[u8]) -> Result<(), Message> {
    if files::read(file).is_ok_and(|old| old.as_deref() == Some(contents)) {
        return Ok(());
    }
    files::replace(file, contents).map_err(|why| files::cannot_write(file, why))
}
