//! The `[race]` table of the settings.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::games::Entry;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RaceSettings {
    pub offers: bool,
    /// Those that are off are listed, so that a new game starts on.
    pub games_off: Vec<String>,
    /// Folders.
    pub muted_projects: Vec<String>,
    /// In epoch milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub snoozed_until: Option<i64>,
    /// Off keeps the text of prompts and commands out of records, offers and views.
    pub keep_prompts: bool,
    pub notifications: bool,
}

impl Default for RaceSettings {
    fn default() -> Self {
        Self {
            offers: true,
            games_off: Vec::new(),
            muted_projects: Vec::new(),
            snoozed_until: None,
            keep_prompts: true,
            notifications: true,
        }
    }
}

impl RaceSettings {
    /// The games in rotation. If every one is turned off, all count as on.
    pub fn enabled<'a>(&self, games: &'a [Entry]) -> Vec<&'a Entry> {
        let on: Vec<_> = games.iter().filter(|game| !self.games_off.iter().any(|off| off == game.id)).collect();
        if on.is_empty() { games.iter().collect() } else { on }
    }

    pub fn is_snoozed(&self, now_ms: u64) -> bool {
        self.snoozed_until.and_then(|until| u64::try_from(until).ok()).is_some_and(|until| now_ms < until)
    }

    pub(super) fn allows_offer(&self, folder: &str, now_ms: u64) -> bool {
        let is_muted = self.muted_projects.iter().any(|muted| Path::new(muted) == Path::new(folder));
        self.offers && !is_muted && !self.is_snoozed(now_ms)
    }

    /// The text, or nothing if it is private.
    pub(super) fn reveal(&self, text: &str) -> String {
        if self.keep_prompts { text.to_owned() } else { String::new() }
    }
}
