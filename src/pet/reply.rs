//! Parts a model's reply into its words and its tags, such as `[[sticker: hello]]` and `[[remember: …]]`.

const OPENERS: [char; 2] = ['[', '【'];
const CLOSERS: [char; 2] = [']', '】'];
const STICKER: &str = "sticker";
const REMEMBER: &str = "remember";
/// Some local models write their reasoning into the answer, between these.
const THINKING: (&str, &str) = ("<think>", "</think>");
pub(super) const MOST_NEW_FACTS: usize = 3;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Reply {
    pub text: String,
    sticker: Option<String>,
    pub facts: Vec<String>,
}

enum Bracket<'a> {
    Text,
    /// It is or may become a tag, and the reply ends inside it.
    Unfinished,
    Tag {
        keyword: &'static str,
        body: &'a str,
        rest: &'a str,
    },
}

impl Reply {
    /// Reads as much as has come. What may turn out to be a tag is held back, so the text only ever grows.
    pub fn read(raw: &str) -> Self {
        let mut reply = Self::default();
        let mut rest = after_thinking(raw.trim_start());
        while let Some(start) = rest.find(OPENERS) {
            reply.text += &rest[..start];
            rest = &rest[start..];
            match bracket(rest) {
                Bracket::Unfinished => rest = "",
                Bracket::Text => {
                    let after = rest.trim_start_matches(OPENERS);
                    reply.text += &rest[..rest.len() - after.len()];
                    rest = after;
                }
                Bracket::Tag { keyword, body, rest: after } => {
                    match keyword {
                        STICKER => reply.sticker = Some(body.to_owned()),
                        _ => reply.facts.push(body.to_owned()),
                    }
                    rest = after;
                }
            }
        }
        reply.text += rest;
        reply.text.retain(|c| c == '\n' || c == '\t' || !crate::text::is_active(c));
        reply.text = reply.text.trim().to_owned();
        reply.facts.truncate(MOST_NEW_FACTS);
        reply
    }

    /// Whether it chose the sticker of this name, in any harmless spelling.
    pub fn names(&self, sticker: &str) -> bool {
        let plain = |name: &str| name.to_lowercase().replace([' ', '_', '-', '"', '\'', '`', '“', '”'], "");
        self.sticker.as_deref().is_some_and(|named| plain(named) == plain(sticker))
    }
}

fn after_thinking(raw: &str) -> &str {
    match raw.strip_prefix(THINKING.0) {
        Some(thinking) => thinking.split_once(THINKING.1).map_or("", |(_, answer)| answer),
        None if THINKING.0.starts_with(raw) => "",
        None => raw,
    }
}

/// Models vary the brackets, the letter case, the spaces and the colon.
fn bracket(text: &str) -> Bracket<'_> {
    let inside = text.trim_start_matches(OPENERS);
    let mut depth = text[..text.len() - inside.len()].chars().count();
    let inside = inside.trim_start();
    let (word, after) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(inside.len()));
    let (word, mut keywords) = (word.to_ascii_lowercase(), [STICKER, REMEMBER].into_iter());
    if after.is_empty() {
        return if keywords.any(|keyword| keyword.starts_with(&word)) { Bracket::Unfinished } else { Bracket::Text };
    }
    let Some(keyword) = keywords.find(|keyword| *keyword == word) else { return Bracket::Text };
    let body = match after.trim_start().strip_prefix([':', '：']) {
        Some(body) => body,
        None if after.trim_start().is_empty() => return Bracket::Unfinished,
        None => return Bracket::Text,
    };
    let (own_depth, mut end) = (depth, None);
    for (at, c) in body.char_indices() {
        if OPENERS.contains(&c) {
            depth += 1;
        } else if CLOSERS.contains(&c) {
            depth -= 1;
            if depth < own_depth {
                let end = *end.get_or_insert(at);
                if depth == 0 {
                    return Bracket::Tag { keyword, body: body[..end].trim(), rest: &body[at + c.len_utf8()..] };
                }
            }
        }
    }
    Bracket::Unfinished
}
