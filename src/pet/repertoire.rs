//! What a species can play, whichever way its clips are drawn.

use std::fmt;

use serde::Deserialize;

use super::Season;
use crate::text::Lang;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repertoire {
    pub clips: Vec<Clip>,
    /// How often the chain picks an idle, a turn and a travel clip, beside the categories' weights.
    pub idle: f64,
    pub turn: f64,
    pub travel: f64,
    pub categories: Vec<Category>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub id: String,
    pub name: Name,
    pub seconds: f64,
    /// With none, it plays only from the menu.
    pub roles: Vec<Role>,
    /// The chain picks it only on these dates.
    pub season: Option<Season>,
    /// False for a clip with lettering, which the chain skips while the pet is mirrored.
    pub mirrors: bool,
    pub stride: Stride,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Idle,
    /// The pet faces the other way once it ends.
    Turn,
    Travel,
    /// One of a [`Category`], by its id.
    Pastime(String),
    Drag,
    Flight,
    Click,
    Sleep,
    Wake,
    Murmur,
    Work(WorkState),
    /// From 0, a full purse, to 5, an empty one.
    Balance(u8),
    Cheer,
    Sulk,
}

/// In the order of dsh-pet's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WorkState {
    Thinking,
    Working,
    Result,
    Waiting,
    Success,
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Category {
    pub id: String,
    pub name: Name,
    pub weight: f64,
}

/// How far a travel clip takes the pet. The clip itself moves on the spot.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stride {
    /// In body widths.
    pub shortest: f64,
    pub longest: f64,
    /// Seconds of standing still at either end.
    pub lead: f64,
    pub tail: f64,
    /// Points to keep from the edge.
    pub margin: f64,
}

/// A name from a pack, which may give one for all languages.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Written")]
pub struct Name {
    pub en: String,
    pub zh: String,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name, or { en = \"…\", zh = \"…\" }")]
enum Written {
    One(String),
    Each { en: String, zh: Option<String> },
}

impl Role {
    /// A word that is not one of ours names a category.
    pub fn named(word: &str) -> Self {
        use Role::*;
        let plain = [Idle, Turn, Travel, Drag, Flight, Click, Sleep, Wake, Murmur, Cheer, Sulk];
        let mut ours = plain.into_iter().chain(WorkState::ALL.map(Work)).chain((0..=5).map(Balance));
        ours.find(|role| role.to_string() == word).unwrap_or_else(|| Pastime(word.into()))
    }
}

/// Its word in a pack.
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Idle => "idle",
            Self::Turn => "turn",
            Self::Travel => "travel",
            Self::Drag => "drag",
            Self::Flight => "flight",
            Self::Click => "click",
            Self::Sleep => "sleep",
            Self::Wake => "wake",
            Self::Murmur => "murmur",
            Self::Cheer => "cheer",
            Self::Sulk => "sulk",
            Self::Work(WorkState::Thinking) => "thinking",
            Self::Work(WorkState::Working) => "working",
            Self::Work(WorkState::Result) => "result",
            Self::Work(WorkState::Waiting) => "waiting",
            Self::Work(WorkState::Success) => "success",
            Self::Work(WorkState::Error) => "error",
            Self::Pastime(id) => id,
            Self::Balance(tier) => return write!(f, "balance-{tier}"),
        })
    }
}

impl WorkState {
    pub const ALL: [Self; 6] = [Self::Thinking, Self::Working, Self::Result, Self::Waiting, Self::Success, Self::Error];
}

impl Default for Stride {
    fn default() -> Self {
        Self { shortest: 0.8, longest: 2.0, lead: 0.3, tail: 0.3, margin: 20.0 }
    }
}

impl Name {
    pub fn new(name: &str) -> Self {
        Self { en: name.into(), zh: name.into() }
    }

    pub fn get(&self, lang: Lang) -> &str {
        lang.pick(&self.en, &self.zh)
    }
}

impl From<Written> for Name {
    fn from(written: Written) -> Self {
        match written {
            Written::One(name) => Self::new(&name),
            Written::Each { en, zh } => Self { zh: zh.unwrap_or_else(|| en.clone()), en },
        }
    }
}

impl Repertoire {
    /// The indices of the clips that have a role.
    pub fn with_role(&self, role: &Role) -> impl Iterator<Item = usize> {
        self.clips.iter().enumerate().filter(move |(_, clip)| clip.roles.contains(role)).map(|(index, _)| index)
    }
}
