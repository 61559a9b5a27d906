//! One unit as it starts a battle, with everything that an action reads worked out beforehand.

use super::grid::MAX_STEPS;
use super::{Vitals, pct};
use crate::chess::{AbilityKind, Bonus, Roster, Side, SpeciesId};

/// A unit's real numbers: its species at its star, with its side's traits.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(128))] // A power-of-two size makes indexing a shift.
pub struct Fighter {
    pub vitals: Vitals,
    pub max_hp: i32,
    pub mana_cost: u32,
    pub armor: u32,
    pub ward: u32,
    pub amount: u32,
    pub leech: u32,
    /// Chances in percent.
    pub dodge: u16,
    pub crit: u16,
    pub range: u8,
    pub side: Side,
    /// The shares of a blow that get past its defences, and of its own damage that heals it.
    pub(super) past_armor: Share<39>,
    pub(super) past_ward: Share<39>,
    pub(super) leeched: Share<32>,
    /// Attack speed in percent.
    pub(super) speed: u32,
    pub(super) frenzy: u32,
    period_at_unit_speed: u32,
    min_period: u32,
    pub(super) stun: u16,
    pub(super) crit_damage: u16,
    pub(super) sting: u16,
    pub(super) ability: AbilityKind,
    pub(super) radius: u8,
    pub(super) count: u8,
    pub(super) dives: bool,
    /// Whether a pulse can affect it before overtime.
    pub(super) feels_pulses: bool,
    pub(super) entrant: u8,
}

impl Fighter {
    pub fn new(roster: &Roster, species: SpeciesId, star: u8, bonus: &Bonus) -> Self {
        let (rules, species, star) = (&roster.combat, &roster[species], usize::from(star) - 1);
        let scaled = |value, extra| pct(pct(value, rules.star_pct[star]), 100 + extra);
        let max_hp = scaled(species.hp, bonus.hp_pct);
        let (ability, armor) = (&species.ability, species.armor + bonus.armor);
        let mut fighter = Self {
            vitals: Vitals {
                hp: max_hp as i32,
                shield: pct(max_hp, bonus.shell),
                mana: species.start_mana,
                atk: scaled(species.atk, bonus.atk_pct),
                ..Vitals::default()
            },
            max_hp: max_hp as i32,
            mana_cost: species.mana,
            armor,
            ward: bonus.ward,
            amount: pct(ability.amount[star], 100 + bonus.power),
            leech: bonus.leech,
            dodge: (rules.dodge + bonus.dodge) as u16,
            crit: (rules.crit + bonus.crit) as u16,
            range: (species.range + bonus.range).min(MAX_STEPS) as u8,
            past_armor: Share::new(100, 100 + armor),
            past_ward: Share::new(100, 100 + bonus.ward),
            leeched: Share::new(bonus.leech, 100),
            speed: 100 + bonus.haste,
            frenzy: bonus.frenzy,
            period_at_unit_speed: species.period * 100,
            min_period: rules.min_period,
            stun: ability.stun as u16,
            crit_damage: (rules.crit_damage + bonus.crit_damage) as u16,
            sting: bonus.sting as u16,
            ability: ability.kind,
            radius: ability.radius.unwrap_or(0).min(MAX_STEPS) as u8,
            count: ability.count.unwrap_or(1) as u8,
            dives: species.dive,
            ..Self::default()
        };
        fighter.vitals.period = fighter.period_at(fighter.speed);
        fighter
    }

    #[inline(always)]
    pub(super) fn period_at(&self, speed: u32) -> u32 {
        // With no way to panic, the division is dropped where only an observer wants it.
        self.min_period.max(self.period_at_unit_speed / speed.max(1))
    }

    /// Whether it can ever give an enemy venom.
    pub(super) fn is_venomous(&self) -> bool {
        self.sting > 0 || self.ability == AbilityKind::Toxin
    }
}

/// A fraction in fixed point, which spares a division. It is exact while value × denominator < 2^`BITS`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Share<const BITS: u32>(u64);

impl<const BITS: u32> Share<BITS> {
    fn new(numerator: u32, denominator: u32) -> Self {
        Self((u64::from(numerator) << BITS).div_ceil(denominator.into()))
    }

    #[inline(always)]
    pub fn of(self, value: u32) -> u32 {
        ((u64::from(value) * self.0) >> BITS) as u32
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        /// The ranges are a roster's bounds, and the error is at its worst with the largest hits.
        #[test]
        fn shares_equal_the_divisions_of_the_rules(top in 20_000..=20_000_000_u32, defence in 0..=11_000_u32) {
            let leech = defence % 1_001;
            let (past, leeched) = (Share::<39>::new(100, 100 + defence), Share::<32>::new(leech, 100));
            for hit in top - 100 - defence..=top {
                prop_assert_eq!((past.of(hit), leeched.of(hit)), (hit * 100 / (100 + defence), pct(hit, leech)));
            }
        }
    }
}
