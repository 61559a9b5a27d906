//! Casting: whom each kind of ability reaches, and what it does to them.

use fearless_simd::Simd;

use super::battle::Battle;
use super::field::Field;
use super::grid::cells;
use super::unit::Unit;
use super::{Event, Fighter, Movement, Observer};
use crate::chess::AbilityKind;

impl<S: Simd, O: Observer> Battle<'_, S, O> {
    #[inline(always)]
    pub(super) fn cast(&mut self, caster: Unit, target: Unit) {
        self.field.mana[caster] = 0;
        self.rest(self.lineup.rules.cast_ticks);
        self.tell(Event::Cast { unit: self.name(caster), target: self.name(target) });
        self.report(caster);

        let fighters = &self.lineup.fighters;
        let Fighter { ability, side, amount, radius, count, .. } = fighters[caster];
        let (cell, aim, radius, enemy) =
            (self.field.cell[caster], self.field.cell[target], radius.into(), side.other());
        match ability {
            AbilityKind::Strike => self.blast(caster, target),
            AbilityKind::Burst => self.blast_all(caster, aim.within(radius)),
            AbilityKind::Quake => self.blast_all(caster, cell.within(radius)),
            AbilityKind::Beam => self.blast_all(caster, aim.whole_row()),
            AbilityKind::Snipe => self.blast(caster, self.candidates(enemy).take_weakest(self.field).unwrap_or(target)),
            AbilityKind::Hook => {
                let farthest = self.candidates(enemy).take_farthest(self.field, caster).unwrap_or(target);
                self.field.target[caster] = farthest;
                if !self.field.cell[farthest].is_in(cell.within(1)) {
                    self.put_beyond(farthest, caster, side, Movement::Hooked);
                }
                self.blast(caster, farthest);
            }
            AbilityKind::Chain => {
                // A blast moves nobody, so choosing each link after the last is struck changes nothing.
                let mut enemies = self.candidates(enemy);
                let mut link = enemies.take(target);
                self.blast(caster, link);
                for _ in 1..count {
                    let Some(next) = enemies.take_nearest(self.field, link) else { break };
                    link = next;
                    self.blast(caster, link);
                }
            }
            AbilityKind::Heal => {
                let mut allies = self.candidates(side);
                for _ in 0..count {
                    let Some(ally) = allies.take_most_hurt(self.field, &self.lineup.max_hp) else { break };
                    let gained = self.heal(ally, amount);
                    self.touch(caster, ally, gained);
                    self.report(ally);
                }
            }
            AbilityKind::Toxin => {
                let area = aim.within(radius) & self.field.held_by(enemy);
                self.bestow(caster, area, |field, enemy| field.venom[enemy] += amount);
            }
            AbilityKind::Shield => {
                let area = cell.within(radius) & self.field.held_by(side);
                self.bestow(caster, area, |field, ally| field.shield[ally] += amount);
            }
            AbilityKind::Rally => {
                let area = cell.within(radius) & self.field.held_by(side);
                self.bestow(caster, area, |field, ally| field.gain_atk(ally, &fighters[ally], amount));
            }
        }
    }

    #[inline(always)]
    fn blast_all(&mut self, caster: Unit, area: u64) {
        for cell in cells(area & self.field.held_by(caster.side().other())) {
            self.blast(caster, self.field.occupant(cell));
        }
    }

    #[inline(always)]
    fn blast(&mut self, caster: Unit, victim: Unit) {
        let fighters = &self.lineup.fighters;
        let dealt = fighters[victim].past_ward.of(fighters[caster].amount);
        self.touch(caster, victim, dealt);
        if fighters[caster].stun > 0 {
            self.stun(victim, fighters[caster].stun.into());
        }
        self.damage(caster, victim, dealt);
    }

    #[inline(always)]
    fn bestow(&mut self, caster: Unit, area: u64, effect: impl Fn(&mut Field, Unit)) {
        for cell in cells(area) {
            let unit = self.field.occupant(cell);
            effect(self.field, unit);
            self.touch(caster, unit, self.lineup.fighters[caster].amount);
            self.report(unit);
        }
    }

    #[inline(always)]
    fn touch(&mut self, caster: Unit, unit: Unit, amount: u32) {
        self.tell(Event::Touched { caster: self.name(caster), unit: self.name(unit), amount });
    }
}
