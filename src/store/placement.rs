//! Where the window was last, and how large. It is not worth a complaint if it is lost.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::files;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Placement {
    /// In the desktop's pixels. Wayland does not tell.
    pub corner: Option<[i32; 2]>,
    /// In logical pixels, when it is not maximised.
    pub size: [u16; 2],
    pub is_maximised: bool,
}

impl Default for Placement {
    fn default() -> Self {
        Self { corner: None, size: [1280, 720], is_maximised: false }
    }
}

fn path(folder: &Path) -> PathBuf {
    folder.join("window.json")
}

impl Placement {
    pub fn load(folder: &Path) -> Self {
        let text = files::read_text(&path(folder)).ok().flatten();
        text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    pub fn save(&self, folder: &Path) {
        files::replace(&path(folder), &serde_json::to_vec(self).expect("plain values")).ok();
    }
}
