//! The relay's JSON, and its translation into our own types. Unknown fields and frames are ignored.

mod account;
mod calls;
mod frames;
pub mod steering;

use serde::Deserialize;
use serde_json::Value;

pub use account::{Funds, Selection};
pub use calls::{Chunk, Described, Model, generate_body};
pub use frames::report;

/// Raised when a relay and a Tidepool from either side of a change could misread each other.
pub const PROTOCOL: u32 = 2;

/// A relay's first words.
#[derive(Debug, Deserialize)]
pub struct Hello {
    pub protocol: u32,
    pub instance: String,
    /// The name of the folder that it was loaded from.
    #[serde(default)]
    pub plugin: String,
    pub profile: Option<String>,
    #[serde(rename = "pagePort")]
    pub page_port: Option<u16>,
    /// DSH services that it needs and cannot find.
    #[serde(default)]
    pub missing: Vec<String>,
    /// Names of ours that another plugin owns.
    #[serde(default)]
    pub taken: Vec<String>,
    #[serde(default)]
    pub backlog: Vec<Value>,
}

impl Hello {
    /// A headless DSH exits after one answer.
    pub fn is_headless(&self) -> bool {
        self.profile.as_deref() == Some("headless")
    }
}
