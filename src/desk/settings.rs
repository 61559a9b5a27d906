//! The `[desk]` section of `settings.toml`.

use serde::{Deserialize, Serialize};

use super::route::{AUTO, known_preset};
use crate::msg;
use crate::text::{Message, within};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Whether the plugin may start `tidepool serve` when it needs a controller.
    pub autostart: bool,
    /// How long DSH waits for a controller to take up a question.
    pub wait_seconds: u64,
    pub auto: AutoSettings,
    pub review: ReviewSettings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AutoSettings {
    /// Empty for the session's, else the first.
    pub provider: String,
    /// Empty for the provider's flash model, else the session's.
    pub model: String,
    pub temperature: f64,
    pub max_tokens: u64,
    pub timeout_seconds: u64,
    /// Read it through [`AutoSettings::fallback_preset`].
    pub fallback: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReviewSettings {
    pub tools: Vec<ReviewTool>,
    pub timeout_seconds: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", try_from = "String")]
pub enum ReviewTool {
    Read,
    Glob,
    Grep,
    ReadImage,
    /// The platform's own.
    Shell,
}

impl Default for Settings {
    fn default() -> Self {
        Self { autostart: true, wait_seconds: 2, auto: AutoSettings::default(), review: ReviewSettings::default() }
    }
}

impl Default for AutoSettings {
    fn default() -> Self {
        let (provider, model) = Default::default();
        Self { provider, model, temperature: 0.0, max_tokens: 256, timeout_seconds: 30, fallback: "standard".into() }
    }
}

impl Default for ReviewSettings {
    fn default() -> Self {
        Self { tools: ReviewTool::ALL.into(), timeout_seconds: 300 }
    }
}

impl Settings {
    /// Names the first value that is out of its range.
    pub fn check(&self) -> Result<(), Message> {
        within("desk.wait_seconds", self.wait_seconds, 1..=120)?;
        within("desk.auto.temperature", self.auto.temperature, 0.0..=2.0)?;
        within("desk.auto.max_tokens", self.auto.max_tokens, 1..=32_000)?;
        within("desk.auto.timeout_seconds", self.auto.timeout_seconds, 1..=600)?;
        within("desk.review.timeout_seconds", self.review.timeout_seconds, 1..=3_600)?;
        let fallback = self.auto.fallback_preset();
        if fallback.is_empty() || fallback.eq_ignore_ascii_case(AUTO) {
            Err(msg!("route-bad-fallback"))
        } else {
            Ok(())
        }
    }
}

impl AutoSettings {
    /// It may be one of the user's own.
    pub fn fallback_preset(&self) -> &str {
        known_preset(&self.fallback).unwrap_or(self.fallback.trim())
    }
}

impl ReviewTool {
    pub const ALL: [Self; 5] = [Self::Read, Self::Glob, Self::Grep, Self::ReadImage, Self::Shell];

    pub fn id(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Glob => "glob",
            Self::Grep => "grep",
            Self::ReadImage => "read_image",
            Self::Shell => "shell",
        }
    }
}

impl TryFrom<String> for ReviewTool {
    type Error = Message;

    fn try_from(name: String) -> Result<Self, Message> {
        match name.trim().to_lowercase().as_str() {
            "bash" | "pwsh" => Ok(Self::Shell),
            id => {
                Self::ALL.into_iter().find(|tool| tool.id() == id).ok_or_else(|| msg!("review-bad-tool", name = name))
            }
        }
    }
}
