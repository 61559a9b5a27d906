//! Auto: which model classifies a first message, how its answer is read, and the decision that is kept.

use serde::{Deserialize, Serialize};
use serde_json::{Deserializer, Map, Value};

use super::AutoSettings;
use crate::msg;
use crate::text::{Lang, Message, inert_line, shorten, tail};

pub const AUTO: &str = "auto";
pub const PRESETS: [&str; 4] = ["standard", "ptc", "minimal", "cordis"];
pub const SYSTEM_PROMPT: &str = include_str!("../../assets/prompts/route.md");

const MESSAGE_CHARS: usize = 8_000;
/// Of the end of a reply. Each brace within broken JSON is another place to start reading.
const READ_CHARS: usize = 16_000;
const REASON_CHARS: usize = 240;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Route {
    pub preset: String,
    pub grounds: Grounds,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grounds {
    /// `confidence` is from 0 to 1.
    Classified {
        reason: String,
        confidence: Option<f64>,
    },
    Fallback(Message),
}

impl Route {
    /// What happened, given what we asked for, if we answered at all, and the preset that the session took.
    pub fn settle(asked: Option<Self>, preset: String) -> Self {
        let grounds = match asked {
            None => Grounds::Fallback(msg!("route-unanswered")),
            // With no preset asked for, the plugin takes the fallback that it last knew.
            Some(asked) if asked.preset == preset || asked.preset.is_empty() => asked.grounds,
            Some(asked) => Grounds::Fallback(msg!("route-preset-missing", preset = inert_line(&asked.preset))),
        };
        Self { preset, grounds }
    }

    pub fn headline(&self) -> Message {
        let preset = preset_label(&self.preset);
        match self.grounds {
            Grounds::Classified { confidence: Some(share), .. } => {
                msg!("route-chose-surely", preset = preset, percent = (share * 100.0).round())
            }
            Grounds::Classified { .. } => msg!("route-chose", preset = preset),
            Grounds::Fallback(_) => msg!("route-fell-back", preset = preset),
        }
    }

    pub fn why(&self, lang: Lang) -> String {
        match &self.grounds {
            Grounds::Classified { reason, .. } => reason.clone(),
            Grounds::Fallback(why) => why.in_lang(lang),
        }
    }
}

pub fn preset_label(id: &str) -> String {
    if id == "ptc" { "PTC".into() } else { inert_line(id) }
}

/// One of [`PRESETS`], by any name that it goes by.
pub fn known_preset(name: &str) -> Option<&'static str> {
    let name = name.trim().to_lowercase();
    PRESETS.into_iter().find(|&id| id == name || (id, name.as_str()) == ("ptc", "code"))
}

/// What the classifier is asked.
pub fn question(message: &str) -> String {
    format!("<message>\n{}\n</message>", shorten(message, MESSAGE_CHARS))
}

/// The provider and model that classify. `offered` holds those of DSH, and `session` is the session's own.
pub fn classifier<'a>(
    settings: &'a AutoSettings,
    session: Option<(&'a str, &'a str)>,
    offered: &[(&'a str, &'a str)],
) -> Option<(&'a str, &'a str)> {
    let chosen = |setting: &'a str| Some(setting.trim()).filter(|setting| !setting.is_empty());
    let has_models = |provider: &&str| offered.iter().any(|(other, _)| other == provider);
    let provider = chosen(&settings.provider)
        .or(session.map(|(provider, _)| provider).filter(has_models))
        .or(offered.first().map(|&(provider, _)| provider))?;
    let mut models = offered.iter().filter(|(other, _)| *other == provider).map(|&(_, model)| model);
    let flash = models.clone().find(|model| model.to_lowercase().contains("flash"));
    // Another provider need not know the session's model.
    let own = session.filter(|&(its, model)| its == provider || offered.contains(&(provider, model)));
    let model = chosen(&settings.model).or(flash).or(own.map(|(_, model)| model)).or(models.next());
    Some((provider, model.or(session.map(|(_, model)| model))?))
}

/// Reads the last object that names a preset, whatever prose or fences surround it.
pub fn read(reply: &str, was_cut_off: bool) -> Result<Route, Message> {
    let end = tail(reply, READ_CHARS);
    let Some(verdict) = objects(&end).filter(|object| field(object, "preset").is_some()).last() else {
        return Err(match reply.trim() {
            _ if was_cut_off => msg!("route-cut-off"),
            "" => msg!("route-empty"),
            _ => msg!("route-unreadable"),
        });
    };
    let line = |name| {
        let text = field(&verdict, name).and_then(Value::as_str).unwrap_or_default();
        shorten(inert_line(text).trim(), REASON_CHARS).into_owned()
    };
    let name = line("preset");
    let preset = known_preset(&name).ok_or_else(|| msg!("route-unknown-preset", preset = shorten(&name, 40)))?;
    let number = field(&verdict, "confidence").and_then(Value::as_f64);
    let number = number.or_else(|| line("confidence").trim_end_matches('%').parse().ok());
    let confidence = number.map(|number| if number > 1.0 { number / 100.0 } else { number });
    let confidence = confidence.filter(|share| (0.0..=1.0).contains(share));
    Ok(Route { preset: preset.into(), grounds: Grounds::Classified { reason: line("reason"), confidence } })
}

fn objects(mut text: &str) -> impl Iterator<Item = Map<String, Value>> {
    std::iter::from_fn(move || {
        loop {
            text = &text[text.find('{')?..];
            let mut stream = Deserializer::from_str(text).into_iter();
            let object = stream.next()?.ok();
            text = &text[if object.is_some() { stream.byte_offset() } else { 1 }..];
            if object.is_some() {
                return object;
            }
        }
    })
}

fn field<'a>(object: &'a Map<String, Value>, name: &str) -> Option<&'a Value> {
    object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}
