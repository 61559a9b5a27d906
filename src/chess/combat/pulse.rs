//! Pulses: mana, regeneration, venom and overtime, for a whole side at once.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};

use super::battle::Battle;
use super::unit::{PLACES, PerUnit, Unit};
use super::{Event, Fighter, Observer, pct};
use crate::chess::{Bonus, CombatRules, Side};

/// What a pulse brings each unit, apart from its venom.
#[derive(Default)]
pub(super) struct Pulses {
    flow: PerUnit<u32>,
    /// The change in HP before overtime, and in it.
    regen: PerUnit<i32>,
    pressure: PerUnit<i32>,
}

impl Pulses {
    pub fn enter(&mut self, unit: Unit, fighter: &Fighter, bonus: &Bonus, rules: &CombatRules) {
        self.flow[unit] = bonus.flow;
        self.regen[unit] = (i64::from(fighter.max_hp) * i64::from(bonus.regen) / 1000) as i32;
        self.pressure[unit] = -(pct(fighter.max_hp as u32, rules.pressure_pct) as i32 + 1);
    }

    pub fn benefit(&self, unit: Unit) -> bool {
        self.flow[unit] > 0 || self.regen[unit] > 0
    }
}

impl<S: Simd, O: Observer> Battle<'_, S, O> {
    #[inline(always)]
    pub(super) fn pulse(&mut self) {
        let (simd, pulses, overtime) = (self.simd, &self.lineup.pulses, self.in_overtime());
        let change = if overtime { &pulses.pressure } else { &pulses.regen };
        let mut dying = 0;
        for side in Side::BOTH {
            let field = &mut *self.field;
            let flow = u32x16::load_array_ref(simd, pulses.flow.of(side));
            (u32x16::load_array_ref(simd, field.mana.of(side)) + flow).store_array(field.mana.of_mut(side));

            let hp = i32x16::load_array_ref(simd, field.hp.of(side));
            let alive = hp.simd_gt(0);
            let hp = hp + i32x16::load_array_ref(simd, change.of(side));
            let hp = hp.min(i32x16::load_array_ref(simd, self.lineup.max_hp.of(side)));
            let hp = hp - u32x16::load_array_ref(simd, field.venom.of(side)).cast_signed();
            (hp & alive.to_vector()).store_array(field.hp.of_mut(side));
            dying |= (alive & hp.simd_le(0)).to_bitmask() << Unit::new(side, 0).place();
        }
        self.report_pulse(overtime);
        while dying != 0 {
            self.remove(Unit::at(dying.trailing_zeros()));
            dying &= dying - 1;
        }
    }

    /// Changes nothing, so it vanishes when nobody is watching.
    #[inline(always)]
    fn report_pulse(&mut self, overtime: bool) {
        for rank in 0..self.lineup.count {
            let unit = self.field.initiative[rank % PLACES];
            if !self.field.holds(unit) || !(overtime || self.lineup.fighters[unit].feels_pulses) {
                continue;
            }
            let pressure = if overtime { self.lineup.pulses.pressure[unit].unsigned_abs() } else { 0 };
            let lost = self.field.venom[unit] + pressure;
            if lost > 0 {
                self.tell(Event::Withered { unit: self.name(unit), lost });
            }
            self.report(unit);
            if self.field.hp[unit] <= 0 {
                self.tell(Event::Died { unit: self.name(unit) });
            }
        }
    }
}
