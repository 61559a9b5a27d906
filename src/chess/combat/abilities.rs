//! Casting: whom each kind of ability reaches, and what it does to them.

use super::battle::{Battle, reduced};
use super::grid::cells;
use super::{Event, Fighter, Movement, Observer};
use crate::chess::AbilityKind;

impl<O: Observer> Battle<'_, O> {
    #[inline(always)]
    pub(super) fn cast(&mut self, caster: usize, target: usize) {
        self.field[caster].vitals.mana = 0;
        self.rest(caster, self.rules.cast_ticks);
        self.tell(Event::Cast { unit: self.name(caster), target: self.name(target) });
        self.report(caster);

        let Fighter { ability, side, cell, amount, radius, count, .. } = self.field[caster];
        let aim = self.field[target].cell;
        let (around_me, around_target) = (cell.within(radius.into()), aim.within(radius.into()));
        let (allies, enemies) = (self.field.held_by(side), self.field.held_by(side.other()));
        let mut foes = self.field.living(side.other());
        let blasted = match ability {
            AbilityKind::Strike => aim.bit(),
            AbilityKind::Burst => around_target,
            AbilityKind::Quake => around_me,
            AbilityKind::Beam => aim.whole_row(),
            AbilityKind::Snipe => {
                let weakest = self.field.lowest(foes, |enemy| Some(enemy.vitals.hp));
                self.field[weakest.unwrap_or(target)].footprint
            }
            AbilityKind::Hook => {
                let farthest = self.field.lowest(foes, |enemy| Some(-(cell.dist(enemy.cell) as i32))).unwrap_or(target);
                self.field[caster].target = farthest as u8;
                if self.field[farthest].footprint & cell.within(1) == 0 {
                    self.put_beyond(farthest, caster, side, Movement::Hooked);
                }
                self.field[farthest].footprint
            }
            AbilityKind::Chain => {
                // A blast moves nobody, so choosing each link after the last is struck changes nothing.
                let mut link = Some(target);
                for _ in 0..count {
                    let Some(victim) = link else { break };
                    foes &= !(1 << victim);
                    self.blast(caster, victim);
                    let from = self.field[victim].cell;
                    link = self.field.lowest(foes, |enemy| Some(from.dist(enemy.cell) as i32));
                }
                return;
            }
            AbilityKind::Heal => {
                let mut unhealed = self.field.living(side);
                for _ in 0..count {
                    let Some(ally) = self.field.lowest(unhealed, |ally| Some(ally.vitals.hp - ally.max_hp)) else {
                        break;
                    };
                    unhealed &= !(1 << ally);
                    let gained = self.heal(ally, amount);
                    self.touch(caster, ally, gained);
                    self.report(ally);
                }
                return;
            }
            AbilityKind::Toxin => {
                return self.bestow(caster, around_target & enemies, |enemy| enemy.vitals.venom += amount);
            }
            AbilityKind::Shield => return self.bestow(caster, around_me & allies, |ally| ally.vitals.shield += amount),
            AbilityKind::Rally => return self.bestow(caster, around_me & allies, |ally| ally.gain_atk(amount)),
        };
        for cell in cells(blasted & self.field.held_by(side.other())) {
            self.blast(caster, self.field.occupant(cell));
        }
    }

    #[inline(always)]
    fn blast(&mut self, caster: usize, victim: usize) {
        let dealt = reduced(self.field[caster].amount, self.field[victim].ward);
        self.touch(caster, victim, dealt);
        self.stun(victim, self.field[caster].stun.into());
        self.damage(caster, victim, dealt);
    }

    #[inline(always)]
    fn bestow(&mut self, caster: usize, area: u64, effect: impl Fn(&mut Fighter)) {
        for cell in cells(area) {
            let unit = self.field.occupant(cell);
            effect(&mut self.field[unit]);
            self.touch(caster, unit, self.field[caster].amount);
            self.report(unit);
        }
    }

    #[inline(always)]
    fn touch(&mut self, caster: usize, unit: usize, amount: u32) {
        self.tell(Event::Touched { caster: self.name(caster), unit: self.name(unit), amount });
    }
}
