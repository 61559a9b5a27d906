//! Traits: who counts towards them, and the bonuses that they give.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{MAX_UNITS, Roster, SpeciesId};
use crate::text::Message;

macro_rules! bonuses {
    ($($field:ident $key:literal),*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Bonus {
            $(#[serde(rename = $key)] pub $field: u32),*
        }

        impl Bonus {
            /// Each bonus under its key in the roster.
            pub fn entries(&self) -> [(&'static str, u32); 16] {
                [$(($key, self.$field)),*]
            }

            fn combine(&self, other: &Self, how: impl Fn(u32, u32) -> u32) -> Self {
                Self { $($field: how(self.$field, other.$field)),* }
            }
        }
    };
}

bonuses!(
    hp_pct "hpPct", atk_pct "atkPct", armor "armor", ward "ward", range "range", haste "haste", frenzy "frenzy",
    power "power", crit "crit", crit_damage "critDamage", dodge "dodge", leech "leech", regen "regen", flow "flow",
    shell "shell", sting "sting"
);

impl Bonus {
    pub fn plus(&self, other: &Self) -> Self {
        self.combine(other, u32::saturating_add)
    }

    pub fn max(&self, other: &Self) -> Self {
        self.combine(other, u32::max)
    }

    /// A phrase for each bonus that is not zero.
    pub fn describe(&self) -> impl Iterator<Item = Message> {
        self.entries().into_iter().filter(|(_, value)| *value > 0).map(|(key, value)| {
            let shown = if key == "regen" { (value as f32 / 10.0).to_string() } else { value.to_string() };
            Message { args: vec![("n".into(), shown)], ..Message::named(format!("bonus-{key}")) }
        })
    }
}

/// How many distinct fielded species each trait has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TraitCounts(ArrayVec<(usize, u32), { 2 * MAX_UNITS }>);

impl TraitCounts {
    /// Counts at most one board's worth of species.
    pub fn of(roster: &Roster, fielded: impl IntoIterator<Item = SpeciesId>) -> Self {
        let mut seen = ArrayVec::<SpeciesId, MAX_UNITS>::new();
        let mut counts = Self::default();
        for species in fielded {
            if seen.contains(&species) {
                continue;
            }
            seen.push(species);
            for index in roster[species].traits {
                match counts.0.iter_mut().find(|(known, _)| *known == index) {
                    Some((_, count)) => *count += 1,
                    None => counts.0.push((index, 1)),
                }
            }
        }
        counts
    }

    /// `(index in the roster's traits, distinct species)` for each trait that has a member.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u32)> + '_ {
        self.0.iter().copied()
    }

    /// The largest first, as they are listed for players.
    pub fn ranked(&self) -> Vec<(usize, u32)> {
        let mut ranked = self.0.to_vec();
        ranked.sort_by_key(|&(index, count)| (std::cmp::Reverse(count), index));
        ranked
    }

    pub fn bonus_for(&self, roster: &Roster, species: SpeciesId) -> Bonus {
        self.bonuses(roster)(species)
    }

    /// `bonus_for`, with the work that a whole side shares done once.
    pub fn bonuses<'a>(&self, roster: &'a Roster) -> impl Fn(SpeciesId) -> Bonus + use<'a> {
        let reached = self.iter().filter_map(|(index, count)| Some((index, roster.traits[index].tier_at(count)?)));
        let tiers: ArrayVec<_, { 2 * MAX_UNITS }> = reached.collect();
        let team = tiers.iter().fold(Bonus::default(), |sum, (_, tier)| sum.plus(&tier.team));
        move |species| {
            let own = tiers.iter().filter(|(index, _)| roster[species].traits.contains(index));
            own.fold(team, |sum, (_, tier)| sum.plus(&tier.members))
        }
    }
}
