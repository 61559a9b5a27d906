//! A dsh-pet config, laid over the plugin's own.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::msg;
use crate::packs::folder::{Number, Object, field, refusal};
use crate::packs::pack::LONGEST_LINE;
use crate::pet;
use crate::text::{Message, tidy};

const MOST_LINES: usize = 100;
const MOST_NOTES: usize = 20;

pub(super) struct Config<'a> {
    pub path: &'a Path,
    pub own: &'a Object,
    /// Empty where the plugin is not installed.
    pub defaults: &'a Object,
    pub notes: Vec<Message>,
}

/// A number that is not negative.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Number")]
pub(super) struct Amount(pub f64);

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Animations {
    pub idle: Vec<String>,
    pub turn: Vec<String>,
    pub drag: Vec<String>,
    pub clicks: Vec<String>,
    pub moves: Moves,
    pub categories: Vec<Category>,
    /// 0.1.7 has none.
    pub events: Events,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Moves {
    pub default: Params,
    pub actions: Vec<Move>,
}

#[derive(Deserialize)]
pub(super) struct Move {
    pub name: String,
    pub params: Option<Params>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Params {
    pub min_dist: Option<Number>,
    pub max_dist: Option<Number>,
    pub margin: Option<Number>,
    pub lead_sec: Option<Number>,
    pub tail_sec: Option<Number>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Category {
    pub id: String,
    pub weight: Option<Amount>,
    pub no_mirror: bool,
    pub actions: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Events {
    pub balance: Vec<Slot>,
    pub whisper: Vec<Slot>,
    pub work_status: Vec<Slot>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a clip's name, or a list of names")]
pub(super) enum Slot {
    One(String),
    Any(Vec<String>),
}

/// Percentages.
#[derive(Deserialize)]
pub(super) struct Weights {
    pub idle: Amount,
    pub turn: Amount,
    pub r#move: Amount,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Physics {
    gravity: Amount,
    restitution: Amount,
    ground_friction: Amount,
    ceiling_bounce: bool,
    throw_power: Amount,
    pet_collision: bool,
}

impl Config<'_> {
    /// A key that is missing or invalid takes the plugin's value as a whole.
    pub fn get<T: DeserializeOwned>(&mut self, key: &str) -> Option<T> {
        let own = field(self.own, key).unwrap_or_else(|why| self.ignore(why));
        own.or_else(|| field(self.defaults, key).ok()?)
    }

    pub fn ignore<T>(&mut self, why: Message) -> Option<T> {
        self.note(msg!("pack-ignored-value", path = self.path.display()).because(why));
        None
    }

    pub fn note(&mut self, note: Message) {
        if self.notes.len() < MOST_NOTES {
            self.notes.push(note);
        }
    }

    pub fn weights(&mut self) -> Weights {
        self.get("animationWeights").unwrap_or(Weights { idle: Amount(10.0), turn: Amount(5.0), r#move: Amount(5.0) })
    }

    pub fn physics(&mut self) -> Option<pet::Physics> {
        let theirs: Physics = self.get("physics")?;
        let physics = pet::Physics {
            gravity: theirs.gravity.0,
            restitution: theirs.restitution.0,
            friction: theirs.ground_friction.0,
            ceiling: theirs.ceiling_bounce,
            throw_power: theirs.throw_power.0,
            collisions: theirs.pet_collision,
        };
        Some(physics.clamped())
    }

    pub fn work_lines(&mut self) -> [Vec<String>; 6] {
        let states: Vec<Vec<String>> = self.get("workStatusTexts").unwrap_or_default();
        std::array::from_fn(|state| {
            let lines = states.get(state).into_iter().flatten().map(|line| tidy(line, LONGEST_LINE));
            lines.filter(|line| !line.is_empty()).take(MOST_LINES).collect()
        })
    }

    /// Descriptions, by the name of the picture.
    pub fn memes(&mut self) -> BTreeMap<String, String> {
        self.get("memes").unwrap_or_default()
    }
}

impl TryFrom<Number> for Amount {
    type Error = String;

    fn try_from(Number(number): Number) -> Result<Self, String> {
        if number < 0.0 { Err(refusal(msg!("pack-negative", value = number))) } else { Ok(Self(number)) }
    }
}

impl Slot {
    pub fn names(&self) -> &[String] {
        match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Any(names) => names,
        }
    }
}
