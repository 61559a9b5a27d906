//! Every number of the game, as read from a roster file.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::battle_line::whole;
use super::{Bonus, bounds};
use crate::msg;
use crate::text::{Lang, Message};

/// A species' place in its roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SpeciesId(pub u8);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub combat: CombatRules,
    pub economy: Economy,
    pub traits: Vec<Trait>,
    pub units: Vec<Species>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CombatRules {
    pub ticks_per_second: u32,
    pub star_pct: [u32; 3],
    pub start_jitter: u32,
    pub dive_delay: u32,
    pub step_ticks: u32,
    pub cast_ticks: u32,
    pub min_period: u32,
    pub mana_per_attack: u32,
    pub mana_per_hit: u32,
    pub dodge: u32,
    pub crit: u32,
    pub crit_damage: u32,
    pub pulse_ticks: u32,
    pub overtime_tick: u32,
    pub pressure_pct: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Economy {
    pub start_hp: u32,
    pub start_gold: u32,
    pub start_level: u32,
    pub max_level: u32,
    pub bench_size: u32,
    pub shop_size: u32,
    pub batches_per_prep: u32,
    pub actions_per_batch: u32,
    pub income: u32,
    pub interest_per: u32,
    pub interest_max: u32,
    pub win_streak_gold: Vec<u32>,
    pub loss_streak_gold: Vec<u32>,
    pub refresh_cost: u32,
    pub upgrade_cost: u32,
    pub upgrade_exp: u32,
    pub exp_per_round: u32,
    pub exp_to_next: Vec<u32>,
    pub pool_copies: [u32; 5],
    pub shop_odds: Vec<[u32; 5]>,
    pub auto_rows: Vec<u8>,
    pub auto_cols_front: Vec<u8>,
    pub auto_cols_back: Vec<u8>,
    pub round_damage: Vec<u32>,
    pub damage_per_survivor: u32,
    pub max_rounds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TraitKind {
    Race,
    Class,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trait {
    pub id: String,
    pub kind: TraitKind,
    pub name: String,
    pub zh: String,
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub text_zh: String,
    pub tiers: Vec<Tier>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tier {
    pub count: u32,
    #[serde(default)]
    pub members: Bonus,
    #[serde(default)]
    pub team: Bonus,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Species {
    pub id: String,
    pub name: String,
    pub zh: String,
    pub cost: u32,
    pub race: String,
    pub class: String,
    pub hp: u32,
    pub atk: u32,
    pub armor: u32,
    pub period: u32,
    pub range: u32,
    pub mana: u32,
    pub start_mana: u32,
    #[serde(default)]
    pub dive: bool,
    pub ability: Ability,
    /// Where `race` and `class` are in the roster's traits.
    #[serde(skip)]
    pub traits: [usize; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ability {
    pub kind: AbilityKind,
    pub name: String,
    pub zh: String,
    pub amount: [u32; 3],
    pub radius: Option<u32>,
    pub count: Option<u32>,
    #[serde(default)]
    pub stun: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AbilityKind {
    #[default]
    Strike,
    Burst,
    Quake,
    Beam,
    Chain,
    Snipe,
    Hook,
    Toxin,
    Heal,
    Shield,
    Rally,
}

impl Roster {
    pub fn standard() -> Arc<Self> {
        static STANDARD: LazyLock<Arc<Roster>> = LazyLock::new(|| {
            Arc::new(Roster::parse(include_str!("../../assets/roster.json")).expect("the standard roster is valid"))
        });
        STANDARD.clone()
    }

    /// Reads a roster and holds it to the bounds within which combat cannot overflow.
    pub fn parse(json: &str) -> Result<Self, Message> {
        let mut written = crate::text::json::parse(json).map_err(|why| msg!("json-bad").because(why))?;
        tidy(&mut written);
        let mut roster: Self =
            serde_path_to_error::deserialize(&written).map_err(|error| match error.path().iter().next() {
                Some(_) => msg!("field-bad", field = error.path(), why = error.inner()),
                None => msg!("json-bad", why = error.inner()),
            })?;
        if let Some(field) = list_for_object(&written, &serde_json::json!(roster)) {
            return Err(msg!("field-not-object", field = field.trim_start_matches('.')));
        }
        bounds::check(&roster)?;
        for (index, species) in roster.units.iter_mut().enumerate() {
            let find = |id: &str, kind, field| {
                let found = roster.traits.iter().position(|known| known.id == id && known.kind == kind);
                found.ok_or_else(|| msg!("roster-no-trait", field = format!("units[{index}].{field}"), id = id))
            };
            species.traits =
                [find(&species.race, TraitKind::Race, "race")?, find(&species.class, TraitKind::Class, "class")?];
        }
        Ok(roster)
    }

    pub fn species(&self) -> impl Iterator<Item = (SpeciesId, &Species)> {
        self.units.iter().enumerate().map(|(index, species)| (SpeciesId(index as u8), species))
    }

    pub fn by_id(&self, id: &str) -> Option<SpeciesId> {
        self.species().find(|(_, species)| species.id == id).map(|(found, _)| found)
    }

    /// Finds a species by its id or either name, whatever the ASCII case, apostrophe or surrounding spaces.
    pub fn by_any_name(&self, name: &str) -> Option<SpeciesId> {
        self.species().find(|(_, species)| species.answers_to(name.trim())).map(|(found, _)| found)
    }
}

/// Reads `20.0` as 20, as JSON has it, a `kind` in any letter case, and null as no value.
fn tidy(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(fields) => {
            if let Some(Value::String(kind)) = fields.get_mut("kind") {
                *kind = kind.trim().to_lowercase();
            }
            fields.retain(|_, value| !value.is_null());
            fields.values_mut().for_each(tidy);
        }
        _ => {
            if let Some(number) = value.as_f64().and_then(|number| whole(number, u32::MAX)) {
                *value = number.into();
            }
        }
    }
}

/// Serde takes a list in place of an object, by position, which no reader of the rules would expect. Finds one.
fn list_for_object(written: &Value, read: &Value) -> Option<String> {
    match (written, read) {
        (Value::Array(_), Value::Object(_)) => Some(String::new()),
        (Value::Array(written), Value::Array(read)) => (written.iter().zip(read).enumerate())
            .find_map(|(index, (written, read))| Some(format!("[{index}]{}", list_for_object(written, read)?))),
        (_, Value::Object(read)) => {
            read.iter().find_map(|(key, read)| Some(format!(".{key}{}", list_for_object(written.get(key)?, read)?)))
        }
        _ => None,
    }
}

impl std::ops::Index<SpeciesId> for Roster {
    type Output = Species;

    fn index(&self, id: SpeciesId) -> &Species {
        &self.units[usize::from(id.0)]
    }
}

impl Species {
    pub fn name_in(&self, lang: Lang) -> &str {
        lang.pick(&self.name, &self.zh)
    }

    pub(super) fn answers_to(&self, name: &str) -> bool {
        let plain = |c: char| if c == '’' { '\'' } else { c.to_ascii_lowercase() };
        [&self.id, &self.name, &self.zh].iter().any(|known| known.chars().map(plain).eq(name.chars().map(plain)))
    }

    /// Whether it fights from the front line.
    pub fn is_front(&self) -> bool {
        self.range == 1 && !self.dive
    }
}

impl Trait {
    pub fn name_in(&self, lang: Lang) -> &str {
        lang.pick(&self.name, &self.zh)
    }

    /// The highest tier that this many distinct species reach.
    pub fn tier_at(&self, count: u32) -> Option<&Tier> {
        self.tiers.iter().rfind(|tier| count >= tier.count)
    }
}

impl CombatRules {
    /// No battle lasts beyond it.
    pub fn last_tick(&self) -> u32 {
        self.overtime_tick + self.pulse_ticks * (100 / self.pressure_pct + 2)
    }
}

impl Economy {
    /// The exp that takes a side from `level` to the next, if there is one.
    pub fn exp_needed(&self, level: u32) -> Option<u32> {
        (level < self.max_level).then(|| self.exp_to_next[(level - self.start_level) as usize])
    }

    pub fn odds_at(&self, level: u32) -> &[u32; 5] {
        &self.shop_odds[(level - self.start_level) as usize]
    }

    pub fn interest_on(&self, gold: u32) -> u32 {
        self.interest_max.min(gold / self.interest_per)
    }

    /// `streak` counts wins up and losses down.
    pub fn streak_gold(&self, streak: i32) -> u32 {
        let table = if streak < 0 { &self.loss_streak_gold } else { &self.win_streak_gold };
        table[(streak.unsigned_abs() as usize).min(table.len() - 1)]
    }

    /// A person gets as many refreshes as batches can put to use.
    pub fn refreshes_by_hand(&self) -> u32 {
        self.batches_per_prep - 1
    }
}
