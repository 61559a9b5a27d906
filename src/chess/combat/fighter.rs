//! One unit in a battle, with everything that an action reads worked out beforehand.

use super::grid::{Cell, MAX_STEPS};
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
    /// The cells within range.
    pub(super) reach: u64,
    /// The cell that it holds, as a set: empty once it is dead.
    pub(super) footprint: u64,
    pub(super) crit_atk: u32,
    pub(super) sting_dose: u32,
    /// Attack speed in percent.
    pub(super) speed: u32,
    pub(super) period_at_unit_speed: u32,
    /// HP healed at each pulse.
    pub(super) regen: u32,
    pub(super) ready: u32,
    pub(super) frenzy: u16,
    pub(super) flow: u16,
    pub(super) stun: u16,
    crit_damage: u16,
    sting: u16,
    pub(super) ability: AbilityKind,
    pub(super) radius: u8,
    pub(super) count: u8,
    pub(super) cell: Cell,
    pub(super) target: u8,
    /// Where it is filed in the schedule.
    pub(super) slot: u8,
    pub(super) diving: bool,
    pub(super) entrant: u8,
}

impl Fighter {
    pub fn new(roster: &Roster, species: SpeciesId, star: u8, bonus: &Bonus) -> Self {
        let (rules, species, star) = (&roster.combat, &roster[species], usize::from(star) - 1);
        let scaled = |value, extra| pct(pct(value, rules.star_pct[star]), 100 + extra);
        let max_hp = scaled(species.hp, bonus.hp_pct);
        let ability = &species.ability;
        let mut fighter = Self {
            vitals: Vitals {
                hp: max_hp as i32,
                shield: pct(max_hp, bonus.shell),
                mana: species.start_mana,
                ..Vitals::default()
            },
            max_hp: max_hp as i32,
            mana_cost: species.mana,
            armor: species.armor + bonus.armor,
            ward: bonus.ward,
            amount: pct(ability.amount[star], 100 + bonus.power),
            leech: bonus.leech,
            dodge: (rules.dodge + bonus.dodge) as u16,
            crit: (rules.crit + bonus.crit) as u16,
            range: (species.range + bonus.range).min(MAX_STEPS) as u8,
            speed: 100,
            period_at_unit_speed: species.period * 100,
            regen: (u64::from(max_hp) * u64::from(bonus.regen) / 1000) as u32,
            frenzy: bonus.frenzy as u16,
            flow: bonus.flow as u16,
            stun: ability.stun as u16,
            crit_damage: (rules.crit_damage + bonus.crit_damage) as u16,
            sting: bonus.sting as u16,
            ability: ability.kind,
            radius: ability.radius.unwrap_or(0).min(MAX_STEPS) as u8,
            count: ability.count.unwrap_or(1) as u8,
            diving: species.dive,
            ..Self::default()
        };
        fighter.gain_atk(scaled(species.atk, bonus.atk_pct));
        fighter.gain_haste(bonus.haste, rules.min_period);
        fighter
    }

    #[inline(always)]
    pub(super) fn gain_atk(&mut self, amount: u32) {
        self.vitals.atk += amount;
        self.crit_atk = pct(self.vitals.atk, self.crit_damage.into());
        self.sting_dose = pct(self.vitals.atk, self.sting.into());
    }

    #[inline(always)]
    pub(super) fn gain_haste(&mut self, haste: u32, min_period: u32) {
        self.speed += haste;
        self.vitals.period = min_period.max(self.period_at_unit_speed / self.speed);
    }

    #[inline(always)]
    pub(super) fn stand_on(&mut self, cell: Cell) {
        self.cell = cell;
        self.footprint = cell.bit();
        self.reach = cell.within(self.range.into());
    }

    /// Whether it can ever give an enemy venom.
    pub(super) fn is_venomous(&self) -> bool {
        self.sting > 0 || self.ability == AbilityKind::Toxin
    }
}
