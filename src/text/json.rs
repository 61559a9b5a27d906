//! JSON as people write it, and the keys that they get wrong.

use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;
use serde_json::Value;

use super::{Message, shorten};
use crate::msg;

/// How alike two keys must be for one to be offered in place of the other.
const LIKENESS: f64 = 0.75;
/// Keys, values and comments. A tiny object takes a hundred times its length in memory.
const MOST_ITEMS: usize = 100_000;
const MOST_STRAYS: usize = 20;
const LONGEST_KEY: usize = 60;

/// A key that nothing reads, and the one that may have been meant. Both are dotted paths.
pub struct Stray {
    pub key: String,
    pub meant: Option<String>,
}

/// Takes comments and trailing commas.
pub fn parse(text: &str) -> Result<Value, Message> {
    if text.len() > MOST_ITEMS && items_in(text) > MOST_ITEMS {
        return Err(msg!("json-too-many-items", limit = MOST_ITEMS));
    }
    let parsed = jsonc_parser::parse_to_serde_value(text, &Default::default());
    parsed.map_err(|why| msg!("as-it-is", text = shorten(&why.to_string(), 200)))
}

fn items_in(text: &str) -> usize {
    use Token::{CloseBrace, CloseBracket, Colon, Comma};
    let mut scanner = Scanner::new(text, &Default::default());
    let tokens = std::iter::from_fn(|| scanner.scan().ok().flatten());
    tokens.filter(|token| !matches!(token, CloseBrace | CloseBracket | Colon | Comma)).count()
}

/// Whether they differ only as `Top-Left`, `topLeft` and `top_left` do.
pub fn is_same_key(one: &str, other: &str) -> bool {
    fn letters(key: &str) -> impl Iterator<Item = u8> {
        key.bytes().filter(|byte| !b" _-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

/// Spells keys as `known` does, and says whether that changed any.
pub fn respell(written: &mut Value, known: &Value) -> bool {
    let (Value::Object(written), Value::Object(known)) = (written, known) else { return false };
    let mut has_changed = false;
    for (key, inner) in known {
        if !written.contains_key(key)
            && let Some(theirs) = written.keys().find(|own| is_same_key(own, key) && !known.contains_key(*own)).cloned()
            && let Some(value) = written.remove(&theirs)
        {
            written.insert(key.clone(), value);
            has_changed = true;
        }
        has_changed |= written.get_mut(key).is_some_and(|value| respell(value, inner));
    }
    has_changed
}

/// The keys of `written` that are not in `known`, which is what was read from it.
pub fn strays(written: &Value, known: &Value) -> Vec<Stray> {
    let (written, known) = (keys(written, Some(known), ""), keys(known, None, ""));
    let stray = |(above, key): &(String, &str)| {
        let key = shorten(key, LONGEST_KEY);
        let likeness = |own: &str| strsim::normalized_damerau_levenshtein(&own.to_lowercase(), &key.to_lowercase());
        // A key that is spelt right has landed in the wrong table.
        let rated = known.iter().filter(|(table, own)| table == above || *own == key);
        let rated = rated.map(|(table, own)| (likeness(own), table, own)).filter(|(rate, ..)| *rate >= LIKENESS);
        let best = rated.max_by(|a, b| a.0.total_cmp(&b.0));
        Stray { key: format!("{above}{key}"), meant: best.map(|(_, table, own)| format!("{table}{own}")) }
    };
    written.iter().take(MOST_STRAYS).map(stray).collect()
}

/// Each key after the path to it: all of them, or only those that `except` lacks.
fn keys<'a>(value: &'a Value, except: Option<&Value>, above: &str) -> Vec<(String, &'a str)> {
    let mut found = Vec::new();
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        let above = format!("{}[{index}].", above.trim_end_matches('.'));
        found.extend(keys(item, except.map(|except| &except[index]), &above));
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        let theirs = except.and_then(|except| except.get(key));
        if theirs.is_none() {
            found.push((above.to_owned(), key.as_str()));
        }
        if theirs.is_some() || except.is_none() {
            found.extend(keys(inner, theirs, &format!("{above}{key}.")));
        }
    }
    found
}
