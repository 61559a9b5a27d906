//! Locale strings for both faces, from the Fluent files in `assets/locales/`.

mod inert;
pub mod json;
pub mod markdown;
mod numbers;

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

pub use self::inert::{collapsed, escaped, inert_line, inert_lines, is_active, sheet_cell, tidy};
pub use self::numbers::{Quantity, estimate_tokens, grouped, within};

static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/locales");
static ENGLISH: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| load(Lang::En));
static CHINESE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| load(Lang::Zh));

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    En,
    Zh,
}

impl Lang {
    pub fn of_system() -> Self {
        // The window's tests read English labels, on anybody's machine.
        match sys_locale::get_locale().filter(|_| !cfg!(test)) {
            Some(locale) if locale.starts_with("zh") => Self::Zh,
            _ => Self::En,
        }
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Zh => "zh",
        }
    }

    /// Chooses between texts that come in both languages from elsewhere, such as the roster.
    pub fn pick<'a>(self, english: &'a str, chinese: &'a str) -> &'a str {
        match self {
            Self::En => english,
            Self::Zh => chinese,
        }
    }
}

fn load(lang: Lang) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(vec![lang.code().parse().expect("a valid language tag")]);
    // Isolation marks show as boxes in terminals and in egui.
    bundle.set_use_isolating(false);
    for file in LOCALES.get_dir(lang.code()).expect("an embedded locale").files() {
        let source = file.contents_utf8().expect("locale files are UTF-8").to_owned();
        let resource = FluentResource::try_new(source).unwrap_or_else(|(_, why)| panic!("{:?}: {why:?}", file.path()));
        bundle.add_resource(resource).unwrap_or_else(|why| panic!("{:?}: {why:?}", file.path()));
    }
    bundle
}

/// Something to tell the user, before its language is known. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Message {
    pub key: Cow<'static, str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<(Cow<'static, str>, String)>,
    /// Its argument `why`, if that is a message too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Box<Message>>,
}

impl Message {
    /// For a key that is put together from an id.
    pub fn named(key: String) -> Self {
        Self { key: key.into(), args: Vec::new(), cause: None }
    }

    /// Gives it a `why` that is translated along with it.
    pub fn because(self, cause: Self) -> Self {
        Self { cause: Some(cause.into()), ..self }
    }

    pub fn in_lang(&self, lang: Lang) -> String {
        let bundle = match lang {
            Lang::En => &ENGLISH,
            Lang::Zh => &CHINESE,
        };
        let Some(pattern) = bundle.get_message(&self.key).and_then(|message| message.value()) else {
            return self.key.to_string();
        };
        let mut args: FluentArgs = self.args.iter().map(|(name, value)| (name.as_ref(), value.as_str())).collect();
        if let Some(cause) = &self.cause {
            args.set("why", cause.in_lang(lang));
        }
        bundle.format_pattern(pattern, Some(&args), &mut Vec::new()).into_owned()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.in_lang(Lang::En))
    }
}

impl std::error::Error for Message {}

/// Builds a [`Message`]: `msg!("shop-cost", gold = 3)`. Arguments are anything that displays, and stay text.
#[macro_export]
macro_rules! msg {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::Message {
            key: $key.into(),
            args: vec![$((stringify!($name).into(), $crate::text::quoted($value.to_string()))),*],
            cause: None,
        }
    };
}

/// Translates at once: `tr!(lang, "shop-cost", gold = 3)`.
#[macro_export]
macro_rules! tr {
    ($lang:expr, $($message:tt)+) => {
        $crate::msg!($($message)+).in_lang($lang)
    };
}

/// An argument of a message. One that quotes a whole file loses its middle.
pub fn quoted(text: String) -> String {
    const ENDS: usize = 2_000;
    if text.len() <= 2 * ENDS || text.chars().nth(2 * ENDS).is_none() {
        return text;
    }
    text.chars().take(ENDS).chain(tail(&text, ENDS).chars()).collect()
}

/// At most `limit` characters, ending in an ellipsis if any were cut.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    if text.chars().nth(limit).is_none() {
        return text.into();
    }
    text.chars().take(limit.saturating_sub(1)).chain(['…']).collect::<String>().into()
}

/// The last `characters` of a text, after an ellipsis if there is more before it.
pub fn tail(text: &str, characters: usize) -> Cow<'_, str> {
    let last_cut = text.char_indices().nth_back(characters);
    last_cut.map_or(text.into(), |(at, cut)| format!("…{}", &text[at + cut.len_utf8()..]).into())
}

/// Seconds as `m:ss`.
pub fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::tail;

    #[test]
    fn a_tail_has_as_many_characters_as_were_asked_for() {
        let tails = [("abc", 2), ("abc", 3), ("abc", 0), ("潮汐池", 1), ("", 0)].map(|(text, count)| tail(text, count));
        assert_eq!(tails, ["…bc", "abc", "…", "…池", ""]);
    }
}
