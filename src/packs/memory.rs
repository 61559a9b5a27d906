//! The chats that dsh-pet has kept.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::Path;

use serde::Deserialize;

use super::dsh_pet;
use super::folder::{self, Number};
use crate::pet::Speaker;
use crate::text::{Message, shorten};
use crate::{files, msg};

pub(super) const FILE: &str = "memory.json";
const MOST_MIB: u64 = 256;

/// All that one pet and the user said to each other.
#[derive(Clone, Debug, PartialEq)]
pub struct OldChat {
    /// dsh-pet's name for the species: `main`, or that of a pack.
    pub kind: String,
    pub pet: String,
    /// Oldest first, each with its Unix time in milliseconds, or 0 if it has none.
    pub messages: Vec<(Speaker, String, i64)>,
}

#[derive(Deserialize)]
struct Chat {
    #[serde(default)]
    messages: Vec<Said>,
}

#[derive(Deserialize)]
struct Said {
    role: String,
    content: Option<String>,
    ts: Option<serde_json::Value>,
}

impl OldChat {
    /// The id that its species has in a `Library`.
    pub fn species(&self) -> String {
        dsh_pet::species_id(&self.kind)
    }
}

/// `home` is DSH's. Chats with nothing in them are left out.
pub fn read(home: &Path) -> Result<Vec<OldChat>, Message> {
    let path = home.join(dsh_pet::NAME).join(FILE);
    if !path.exists() {
        return Ok(Vec::new());
    }
    let text = BufReader::new(files::decoded(folder::open(&path, MOST_MIB)?.0));
    let kinds: BTreeMap<String, BTreeMap<String, Chat>> = serde_json::from_reader(text)
        .map_err(|why| msg!("pack-bad-json", path = path.display(), why = shorten(&why.to_string(), 200)))?;
    let chats = kinds.into_iter().flat_map(|(kind, pets)| {
        pets.into_iter().map(move |(pet, chat)| {
            let messages = chat.messages.into_iter().filter_map(Said::kept).collect();
            OldChat { kind: kind.clone(), pet, messages }
        })
    });
    Ok(chats.filter(|chat| !chat.messages.is_empty()).collect())
}

impl Said {
    fn kept(self) -> Option<(Speaker, String, i64)> {
        let role = match self.role.as_str() {
            "user" => Speaker::User,
            "assistant" => Speaker::Pet,
            _ => return None,
        };
        let text = self.content.filter(|text| !text.trim().is_empty())?;
        Some((role, text, self.ts.as_ref().and_then(Number::of).map_or(0, |Number(ms)| ms as i64)))
    }
}
