//! Moving: dives, swimming, and being put beyond another unit.

use fearless_simd::Simd;

use super::battle::Battle;
use super::grid::Cell;
use super::unit::Unit;
use super::{Event, Movement, Observer};
use crate::chess::Side;

impl<S: Simd, O: Observer> Battle<'_, S, O> {
    #[inline(always)]
    pub(super) fn dive(&mut self, unit: Unit) {
        self.rest(self.lineup.rules.step_ticks);
        self.field.diving[unit] = false;
        let mut enemies = self.candidates(unit.side().other());
        while let Some(prey) = enemies.take_farthest(self.field, unit) {
            if self.put_beyond(unit, prey, unit.side(), Movement::Dive) {
                self.field.target[unit] = prey;
                return;
            }
        }
    }

    #[inline(always)]
    pub(super) fn swim(&mut self, unit: Unit) {
        self.field.target[unit] = Unit::NOBODY;
        let (from, range) = (self.field.cell[unit], self.lineup.fighters[unit].range.into());
        let mut length = 1;
        if let Some(goal) = self.nearest_enemy(unit, |cell| self.field.free_within(cell, range) != 0) {
            let goal = self.field.cell[goal];
            let closer = self.field.free_within(goal, from.steps(goal) - 1);
            while closer & from.within(length) == 0 {
                length += 1;
            }
            self.relocate(unit, goal.nearest_of(closer & from.within(length), unit.side()), Movement::Swim);
        }
        self.rest(length * self.lineup.rules.step_ticks);
    }

    /// Returns whether there was room.
    #[inline(always)]
    pub(super) fn put_beyond(&mut self, mover: Unit, anchor: Unit, actor: Side, how: Movement) -> bool {
        let room = self.field.free_within(self.field.cell[anchor], 1);
        if room != 0 {
            self.relocate(mover, self.field.cell[mover].farthest_of(room, actor), how);
        }
        room != 0
    }

    #[inline(always)]
    fn relocate(&mut self, unit: Unit, to: Cell, how: Movement) {
        self.field.relocate(unit, &self.lineup.fighters[unit], to);
        self.tell(Event::Moved { unit: self.name(unit), to, how });
    }
}
