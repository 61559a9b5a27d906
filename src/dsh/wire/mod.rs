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
pub const PROTOCOL: u32 = 3;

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

#[cfg(test)]
mod tests {
    use serde::de::DeserializeOwned;
    use serde_json::json;

    use super::*;

    fn with_more(value: Value) -> Value {
        match value {
            Value::Object(fields) => {
                let fields = fields.into_iter().map(|(name, field)| (name, with_more(field)));
                fields.chain([("novel".to_owned(), json!({"tide": [1]}))]).collect()
            }
            Value::Array(items) => items.into_iter().map(with_more).collect(),
            other => other,
        }
    }

    #[track_caller]
    fn reads<T: DeserializeOwned>(value: Value) {
        serde_json::from_value::<T>(with_more(value)).unwrap();
    }

    #[test]
    fn every_answer_may_have_fields_that_are_new_to_us() {
        reads::<Hello>(json!({"protocol": 2, "instance": "i"}));
        reads::<Described>(json!({"model": {"provider": "p", "id": "m", "name": "M"}}));
        reads::<Described>(json!({"failure": {"code": "AUTH"}}));
        reads::<Funds>(json!({"wallets": [{"currency": "CNY", "amount": 1}]}));
        reads::<Funds>(json!({"failure": {"status": 500}}));
        reads::<Selection>(json!({}));
        reads::<Vec<Chunk>>(json!([{"type": "usage"}, {"type": "finish", "reason": "error", "failure": {}}]));
        reads::<steering::Session>(json!({"id": "s", "loaded": true}));
        reads::<steering::Preset>(json!({"id": "p", "isDefault": true}));
        reads::<steering::Frame>(json!({"type": "listed", "session": "s"}));
        let turn = json!({"turn": 1, "startedAt": 1, "prompts": [], "isRound": false,
            "answer": "", "calls": 0, "guidance": []});
        reads::<steering::Transcript>(json!({"turns": [turn], "commands": [{"line": "/x", "time": 1}], "queued": []}));
    }
}
