//! The replay file: one JSON object, with a checksum of what it says rather than of how it is laid out.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Replay, soundness};
use crate::chess::table::Verdict;
use crate::chess::{Action, PerSide, Player, RULES_VERSION, Roster, Side, Species};
use crate::msg;
use crate::text::{Message, escaped, shorten};

pub const EXTENSION: &str = "replay.json";
pub const MAX_FILE_BYTES: usize = 32 << 20;
const FORMAT: &str = "tidepool-replay";
/// Goes up when a reader of this version would misread a file. A change of rules alone leaves it.
const VERSION: u64 = 1;
/// A tiny object takes a hundred times its length in memory.
const MAX_VALUES: usize = 1_000_000;
/// As many as a `SpeciesId` can name, whatever other rules allow.
const MAX_SPECIES: usize = 256;

impl Replay {
    /// A round or a request a line, so that it reads well in an editor and a diff.
    pub fn to_file(&self) -> Result<String, Message> {
        let mut body = json!(self);
        if let Some(roster) = &self.foreign_roster {
            body["roster"] = roster.clone();
        }
        let sum = checksum(&mut body);
        let field = |key: &str| match &body[key] {
            Value::Array(items) => {
                format!("\"{key}\":[{}\n]", items.iter().map(|item| format!("\n{item}")).collect::<Vec<_>>().join(","))
            }
            value => format!("\"{key}\":{value}"),
        };
        let fields = ["rules", "seed", "seats", "ending", "coached", "roster", "rounds", "log"].map(field).join(",\n");
        let fields = escaped(&fields);
        let text = format!(
            "{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\"sha256\":\"{sum}\",\"match\":{{\n{fields}\n}}}}\n"
        );
        within_limit(&text)?;
        Ok(text)
    }

    /// Reads and checks a file's text.
    pub fn from_file(text: &str) -> Result<Self, Message> {
        within_limit(text)?;
        let mut file: Value = serde_json::from_str(text).map_err(|why| match text {
            _ if text.trim().is_empty() => msg!("replay-empty"),
            _ if !text.contains(FORMAT) => msg!("replay-foreign"),
            _ if why.is_eof() => msg!("replay-cut-short"),
            _ => msg!("replay-bad-json", why = why),
        })?;
        if file["format"] != FORMAT {
            return Err(msg!("replay-foreign"));
        }
        if file["version"] != VERSION {
            return Err(msg!("replay-version", found = shorten(&file["version"].to_string(), 20), known = VERSION));
        }
        let mut body = file["match"].take();
        if !file["sha256"].as_str().is_some_and(|sum| sum.eq_ignore_ascii_case(&checksum(&mut body))) {
            return Err(msg!("replay-checksum"));
        }
        Self::from_body(body)
    }

    /// A stored match that today's `Table` may not be able to read, from the JSON of its parts.
    pub fn of_other_rules(table: &Value, roster: Value, log: Vec<Value>, rules: u32) -> Result<Self, Message> {
        let game = &table["game"];
        let battles = game["battles"].as_array().map_or(&[][..], Vec::as_slice);
        let settled = &battles[..battles.len().saturating_sub(usize::from(game["phase"] == "battle"))];
        let seats = PerSide::from_fn(|side| {
            let seat = &table["seats"][side.id()];
            json!({"player": seat["player"], "effort": seat["effort_sent"], "prompt": seat["prompt"], "spent": seat["spent"]})
        });
        Self::from_body(json!({
            "rules": rules,
            "seed": game["seed"],
            "seats": seats,
            "ending": game["phase"]["over"],
            "coached": table["coach"] != "unused",
            "roster": roster,
            "rounds": settled,
            "log": log,
        }))
    }

    fn from_body(mut body: Value) -> Result<Self, Message> {
        if !soundness::has_short_strings(&body["roster"]) {
            return Err(msg!("replay-impossible", field = "roster"));
        }
        let is_foreign = body["rules"] != RULES_VERSION;
        if is_foreign {
            drop_the_unknown(&mut body);
        }
        let mut replay: Self = serde_path_to_error::deserialize(&body).map_err(|error| {
            msg!("replay-field", field = error.path(), why = shorten(&error.inner().to_string(), 200))
        })?;
        replay.roster = Arc::new(match Roster::parse(&body["roster"].to_string()) {
            Ok(roster) => roster,
            Err(why) => {
                replay.foreign_roster = Some(body["roster"].clone());
                let named = names_only(&body["roster"]).filter(|_| is_foreign);
                named.ok_or_else(|| msg!("replay-field", field = "roster", why = why))?
            }
        });
        soundness::check(&replay).map_err(|field| msg!("replay-impossible", field = field))?;
        replay.check()?;
        Ok(replay)
    }
}

fn within_limit(text: &str) -> Result<(), Message> {
    if text.len() > MAX_FILE_BYTES {
        Err(msg!("replay-too-large", limit = MAX_FILE_BYTES >> 20))
    } else if values_in(text) > MAX_VALUES {
        Err(msg!("replay-too-many-values", limit = MAX_VALUES))
    } else {
        Ok(())
    }
}

/// Each follows a bracket or a comma that is outside the strings.
fn values_in(json: &str) -> usize {
    let (mut bytes, mut is_quoted, mut values) = (json.bytes(), false, 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_quoted = !is_quoted,
            b'[' | b'{' | b',' if !is_quoted => values += 1,
            _ => {}
        }
    }
    values
}

/// Of the value written compactly, with its keys in order.
fn checksum(body: &mut Value) -> String {
    body.sort_all_objects();
    Sha256::digest(body.to_string()).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Other rules may have actions, verdicts and bots that these do not. The rest of the match is still worth showing.
fn drop_the_unknown(body: &mut Value) {
    fn reads_as<T: DeserializeOwned>(value: &Value) -> bool {
        T::deserialize(value).is_ok()
    }
    fn list<'a>(value: &'a mut Value, path: &str) -> Option<&'a mut Vec<Value>> {
        value.pointer_mut(path)?.as_array_mut()
    }
    for side in Side::BOTH.map(Side::id) {
        for round in list(body, "/rounds").into_iter().flatten() {
            list(round, &format!("/actions/{side}")).into_iter().for_each(|actions| actions.retain(reads_as::<Action>));
        }
        body.pointer_mut(&format!("/seats/{side}/player")).into_iter().for_each(Player::make_readable);
    }
    let verdicts = list(body, "/log").into_iter().flatten().filter_map(|entry| entry.get_mut("verdict"));
    for verdict in verdicts.filter(|verdict| !reads_as::<Verdict>(verdict)) {
        *verdict = json!(Verdict::Unanswered(msg!("replay-unknown-verdict")));
    }
}

/// Today's roster under the names and starting HP of one that these rules cannot read.
fn names_only(written: &Value) -> Option<Roster> {
    let mut roster = Roster::clone(&Roster::standard());
    let rename = |unit: &Value| {
        let text = |key: &str| unit[key].as_str().or(unit["id"].as_str()).map(str::to_owned);
        Some(Species { id: text("id")?, name: text("name")?, zh: text("zh")?, ..roster.units[0].clone() })
    };
    roster.units = written["units"].as_array()?.iter().take(MAX_SPECIES).map(rename).collect::<Option<_>>()?;
    roster.economy.start_hp = written["economy"]["startHp"].as_u64().filter(|hp| (1..=100_000).contains(hp))? as u32;
    Some(roster)
}
