//! Finds the answer in a model's reply and reads it as a batch.

use serde::{Deserialize, Serialize};
use serde_json::{Deserializer, Map, Value};

use crate::chess::battle_line::{cell, whole};
use crate::chess::{Action, Rejection, Roster};
use crate::msg;
use crate::text::{Lang, Message, shorten};

const THINKING_TAGS: [&str; 3] = ["think", "thinking", "reasoning"];
/// How far to look for the end of an array that is not JSON.
const LONGEST_BROKEN_ARRAY: usize = 4096;
/// How much may be read in vain, in bytes. Each bracket within broken JSON is another place to start.
const MOST_REREAD: usize = 8 << 20;

type Object = Map<String, Value>;

/// Why a reply was not played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Empty,
    CutOff,
    /// Cut off by the limit on output tokens.
    TooLong,
    /// Cut off by the timeout.
    TooSlow,
    /// A retry did not fit in the context beside the earlier replies.
    NoRoom,
    NoArray,
    BadJson(String),
    /// The action at this index is not one of the game's.
    Malformed(usize, Message),
    Illegal(Vec<Action>, Rejection),
}

impl Fault {
    pub fn describe(&self, roster: &Roster, lang: Lang) -> Message {
        match self {
            Self::Empty => msg!("fault-empty"),
            Self::CutOff => msg!("fault-cut-off"),
            Self::TooLong => msg!("fault-too-long"),
            Self::TooSlow => msg!("fault-too-slow"),
            Self::NoRoom => msg!("fault-no-room"),
            Self::NoArray => msg!("fault-no-array"),
            Self::BadJson(why) => msg!("fault-bad-json", why = why),
            Self::Malformed(index, why) => msg!("fault-malformed", number = index + 1, why = why.in_lang(lang)),
            Self::Illegal(batch, Rejection { index, why }) => msg!(
                "fault-illegal",
                number = index + 1,
                action = batch.get(*index).unwrap_or(&Action::EndPrep).describe(roster, lang).in_lang(lang),
                why = why.describe(roster, lang).in_lang(lang),
            ),
        }
    }
}

/// `cut` says that the provider stopped the text before the model did.
pub fn read_batch(roster: &Roster, text: &str, cut: bool) -> Result<Vec<Action>, Fault> {
    let (text, still_thinking) = without_thinking(text);
    let cut = cut || still_thinking;
    let objects = match last_answer(&text, cut) {
        Some(found) => found?,
        None if cut => return Err(Fault::CutOff),
        None if text.trim().is_empty() => return Err(Fault::Empty),
        None => return Err(Fault::NoArray),
    };
    let read = |(index, object)| read_action(roster, object).map_err(|why| Fault::Malformed(index, why));
    objects.iter().enumerate().map(read).collect()
}

/// Some providers leave the reasoning in the text, between tags of which either may be missing. Also says whether
/// the text ends inside it.
fn without_thinking(text: &str) -> (String, bool) {
    let mut kept = String::new();
    let (mut depth, mut opened) = (0_u32, false);
    for (index, piece) in text.split('<').enumerate() {
        let tag = piece.split_once('>').filter(|(tag, _)| {
            index > 0 && THINKING_TAGS.iter().any(|known| known.eq_ignore_ascii_case(tag.trim_start_matches('/')))
        });
        let (before, rest) = match tag {
            Some((tag, rest)) if tag.starts_with('/') => {
                depth = depth.saturating_sub(1);
                if !opened {
                    kept.clear();
                }
                ("\n", rest)
            }
            Some((_, rest)) => {
                (depth, opened) = (depth + 1, true);
                ("", rest)
            }
            None => (if index > 0 { "<" } else { "" }, piece),
        };
        if depth == 0 {
            kept.extend([before, rest]);
        }
    }
    (kept, depth > 0)
}

/// The last thing in the text that is an answer or a failed try at one.
fn last_answer(text: &str, cut: bool) -> Option<Result<Vec<Object>, Fault>> {
    let mut last = None;
    let (mut at, mut reread) = (0, 0);
    while let Some(start) = text[at..].find(['[', '{']).map(|offset| at + offset) {
        let rest = &text[start..];
        let is_try = opens_batch(rest);
        let mut values = Deserializer::from_str(rest).into_iter::<Value>();
        at = start + 1;
        let value = values.next();
        if let Some(Err(error)) = &value {
            reread += offset_of(rest, error) + if is_try { LONGEST_BROKEN_ARRAY } else { 0 };
            if reread > MOST_REREAD {
                return Some(Err(Fault::BadJson(error.to_string())));
            }
        }
        match value {
            Some(Ok(value)) => {
                at = start + values.byte_offset();
                let Value::Array(items) = value else { continue };
                if is_try {
                    last = Some(items.into_iter().map(into_object).collect());
                } else if items.is_empty() && is_lone(text, start..at, last.is_none() && !cut) {
                    last = Some(Ok(Vec::new()));
                }
            }
            // All that follows is inside a value that never closes.
            Some(Err(error)) if error.is_eof() => {
                let holds_try = rest.match_indices('[').any(|(offset, _)| opens_batch(&rest[offset..]));
                return if holds_try { Some(Err(Fault::CutOff)) } else { last };
            }
            Some(Err(error)) if is_try => match closing_bracket(rest) {
                Some(end) => (at, last) = (start + end + 1, Some(Err(Fault::BadJson(error.to_string())))),
                None => {
                    at = text.floor_char_boundary(start + offset_of(rest, &error)).max(at);
                    last = Some(Err(Fault::CutOff));
                }
            },
            _ => {}
        }
    }
    last
}

/// Whether the text starts with a try at a batch, even a wrong one: it must not let an earlier draft be played.
fn opens_batch(text: &str) -> bool {
    const OPENINGS: [&str; 9] = ["{", "//", "/*", "\"buy", "\"sell", "\"move", "\"upgrade", "\"refresh", "\"end_prep"];
    let inside = text.strip_prefix('[').map(str::trim_start);
    inside.is_some_and(|inside| inside.is_empty() || OPENINGS.iter().any(|opening| inside.starts_with(opening)))
}

fn into_object(item: Value) -> Result<Object, Fault> {
    serde_json::from_value(item).map_err(|error| Fault::BadJson(shorten(&error.to_string(), 200).into()))
}

/// The byte at which the parser gave up.
fn offset_of(json: &str, error: &serde_json::Error) -> usize {
    let earlier_lines: usize = json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    earlier_lines + error.column().saturating_sub(1)
}

/// Where the array that opens `text` closes, by counting brackets alone.
fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().take(LONGEST_BROKEN_ARRAY).position(|byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth == 0
    })
}

/// Whether a `[]` is an answer, and not a mention such as "my bench is []". It must stand alone on its line, or be
/// called the answer. In a whole reply with no other array, starting a line or ending one after a colon will do.
fn is_lone(text: &str, span: std::ops::Range<usize>, only_candidate: bool) -> bool {
    const LABELS: [&str; 4] = ["answer", "final batch", "答案", "最终操作"];
    const NEARBY_BYTES: usize = 24;
    let decoration = |c: char| "`*.。".contains(c) || c.is_whitespace();
    let ends_line = text[span.end..].chars().take_while(|&c| c != '\n').all(decoration);
    let nearby = &text[text.floor_char_boundary(span.start.saturating_sub(NEARBY_BYTES))..span.start];
    let before = nearby.rsplit('\n').next().unwrap_or("").trim_matches(decoration).to_lowercase();
    let starts_line = matches!(before.as_str(), "" | "json");
    let labelled = (before.starts_with("final:") || LABELS.iter().any(|label| before.contains(label)))
        && [":", "：", " is", "是", "为"].iter().any(|link| before.ends_with(link));
    (starts_line && (ends_line || only_candidate))
        || labelled
        || (only_candidate && ends_line && before.ends_with([':', '：']))
}

fn read_action(roster: &Roster, object: &Object) -> Result<Action, Message> {
    let field = |key: &str| object.get(key).ok_or_else(|| msg!("field-missing", field = key));
    let quoted = |value: &Value| shorten(&value.to_string(), 60).into_owned();
    let id = || {
        let value = field("chess_id")?;
        value.as_f64().and_then(|id| whole(id, u32::MAX)).ok_or_else(|| msg!("malformed-id", value = quoted(value)))
    };
    let kind = field("action")?;
    match kind.as_str().unwrap_or("").to_ascii_lowercase().replace(['_', '-', ' '], "").as_str() {
        "buy" => {
            let name = field("name")?;
            let species = name.as_str().and_then(|name| roster.by_any_name(name));
            species.map(Action::Buy).ok_or_else(|| msg!("malformed-name", value = quoted(name)))
        }
        "sell" => Ok(Action::Sell(id()?)),
        "move" => match (id()?, field("pos")?) {
            (id, Value::Null) => Ok(Action::Move(id, None)),
            (id, value) => {
                let pos = <[f64; 2]>::deserialize(value).ok().and_then(cell);
                Ok(Action::Move(id, Some(pos.ok_or_else(|| msg!("malformed-pos", value = quoted(value)))?)))
            }
        },
        "upgrade" => Ok(Action::Upgrade),
        "refresh" => Ok(Action::Refresh),
        "endprep" => Ok(Action::EndPrep),
        _ => Err(msg!("malformed-action", value = quoted(kind))),
    }
}
