//! One battle from the shuffle to the last blow: the clock, movement, attacks and pulses.
//!
//! Everything is inlined into one loop, so that it is compiled whole for each level of CPU.

use std::hint::select_unpredictable;

use super::field::{Field, NOBODY, units};
use super::grid::{Cell, lowest_cell};
use super::rolls::Rolls;
use super::schedule::Schedule;
use super::{Blow, Event, Lineup, Movement, Observer, pct};
use crate::chess::{CombatRules, Dice, MAX_UNITS, Side};

pub(super) struct Battle<'a, O> {
    pub rules: CombatRules,
    pub field: &'a mut Field,
    pub tick: u32,
    observer: &'a mut O,
    schedule: Schedule,
    rolls: Rolls,
    /// The units that a pulse can affect before overtime.
    pulsing: u32,
    next_pulse: u32,
    over: bool,
}

impl<'a, O: Observer> Battle<'a, O> {
    /// Fights to the end, leaves the survivors on `field` and returns the last tick.
    #[inline(always)]
    pub fn fight(lineup: &Lineup, seed: u32, field: &'a mut Field, observer: &'a mut O) -> u32 {
        let rules = lineup.rules;
        let count = lineup.by_cell.len();
        let mut dice = Dice(seed);
        let mut order: [u8; 2 * MAX_UNITS] = std::array::from_fn(|place| place as u8);
        for last in (1..count).rev() {
            order.swap(last, dice.roll(last as u32 + 1) as usize);
        }
        field.clear();
        let mut schedule = Schedule::EMPTY;
        let mut pulsing = 0;
        for (unit, &drawn) in order[..count].iter().enumerate() {
            let fighter = &lineup.by_cell[usize::from(drawn)];
            field.enter(unit, fighter);
            let ready = 1 + dice.roll(rules.start_jitter) + u32::from(fighter.diving) * rules.dive_delay;
            field[unit].ready = ready;
            field[unit].slot = schedule.file(unit, 0, ready);
            pulsing |= (lineup.pulsing >> drawn & 1) << unit;
        }
        let over = field.living(Side::Blue) == 0 || field.living(Side::Red) == 0;
        // If pulses affect nobody, the first that matters is in overtime.
        let idle_until = if pulsing == 0 { rules.overtime_tick } else { 0 };
        let next_pulse = idle_until.max(1).next_multiple_of(rules.pulse_ticks);
        let rolls = Rolls::new(dice);
        let mut battle = Self { rules, field, tick: 0, observer, schedule, rolls, pulsing, next_pulse, over };
        while !battle.over {
            battle.take_turn();
        }
        battle.tick
    }

    #[inline(always)]
    fn take_turn(&mut self) {
        let tick = self.schedule.next_tick(self.tick);
        if tick > self.next_pulse {
            return self.pulse();
        }
        self.tick = tick;
        let unit = self.schedule.take(tick);
        let me = &self.field[unit];
        if me.ready > tick {
            return self.rest(unit, me.ready - tick);
        }
        let mut target = usize::from(me.target);
        if me.reach & self.field[target].footprint == 0 {
            if me.diving {
                return self.dive(unit);
            }
            let (enemy, reach) = (me.side.other(), me.reach);
            if reach & self.field.held_by(enemy) == 0 {
                return self.swim(unit);
            }
            target = self.field.nearest(enemy, me.cell, |other| other.footprint & reach != 0).unwrap_or(target);
            self.field[unit].target = target as u8;
        }
        let me = &self.field[unit];
        if me.vitals.mana >= me.mana_cost { self.cast(unit, target) } else { self.attack(unit, target) }
    }

    #[inline(always)]
    pub fn rest(&mut self, unit: usize, ticks: u32) {
        let ready = self.tick + ticks;
        self.field[unit].ready = ready;
        self.field[unit].slot = self.schedule.file(unit, self.tick, ready);
    }

    #[inline(always)]
    pub fn stun(&mut self, unit: usize, ticks: u32) {
        let until = self.tick + ticks;
        if until > self.field[unit].ready {
            self.schedule.cancel(unit, self.field[unit].slot);
            self.rest(unit, ticks);
            self.tell(Event::Stunned { unit: self.name(unit), until });
        }
    }

    #[inline(always)]
    fn dive(&mut self, unit: usize) {
        let (field, me) = (&*self.field, &self.field[unit]);
        let prey = field.lowest(field.living(me.side.other()), |enemy| {
            (field.free_within(enemy.cell, 1) != 0).then(|| -(me.cell.dist(enemy.cell) as i32))
        });
        if let Some(prey) = prey {
            self.put_beyond(unit, prey, me.side, Movement::Dive);
            self.field[unit].target = prey as u8;
        }
        self.field[unit].diving = false;
        self.rest(unit, self.rules.step_ticks);
    }

    #[inline(always)]
    fn swim(&mut self, unit: usize) {
        self.field[unit].target = NOBODY;
        let (field, me) = (&*self.field, &self.field[unit]);
        let open = field.nearest(me.side.other(), me.cell, |enemy| field.free_within(enemy.cell, me.range.into()) != 0);
        let mut length = 1;
        if let Some(goal) = open.map(|enemy| field[enemy].cell) {
            let closer = field.free_within(goal, me.cell.steps(goal) - 1);
            while closer & me.cell.within(length) == 0 {
                length += 1;
            }
            let to = lowest_cell(closer & me.cell.within(length), me.side, |cell| goal.dist(cell));
            self.relocate(unit, to, Movement::Swim);
        }
        self.rest(unit, length * self.rules.step_ticks);
    }

    #[inline(always)]
    pub fn put_beyond(&mut self, mover: usize, anchor: usize, actor: Side, how: Movement) {
        let from = self.field[mover].cell;
        let room = self.field.free_within(self.field[anchor].cell, 1);
        if room != 0 {
            self.relocate(mover, lowest_cell(room, actor, |cell| 255 - from.dist(cell)), how);
        }
    }

    #[inline(always)]
    fn relocate(&mut self, unit: usize, to: Cell, how: Movement) {
        self.field.relocate(unit, to);
        self.tell(Event::Moved { unit: self.name(unit), to, how });
    }

    /// A miss is a blow of zero, which spares a branch that no CPU can predict.
    #[inline(always)]
    fn attack(&mut self, unit: usize, target: usize) {
        let [to_hit, to_crit] = self.rolls.peek_two();
        let hits = to_hit >= self.field[target].dodge;
        self.rolls.spend(1 + usize::from(hits));
        let on_hit = |value: u32| value & u32::from(hits).wrapping_neg();

        let me = &mut self.field[unit];
        let critical = to_crit < me.crit;
        let raw = on_hit(select_unpredictable(critical, me.crit_atk, me.vitals.atk));
        let dose = on_hit(me.sting_dose);
        me.vitals.mana += self.rules.mana_per_attack;
        if me.frenzy > 0 {
            me.gain_haste(me.frenzy.into(), self.rules.min_period);
        }
        let period = me.vitals.period;
        self.rest(unit, period);

        let victim = &mut self.field[target];
        victim.vitals.mana += on_hit(self.rules.mana_per_hit);
        victim.vitals.venom += dose;
        let dealt = reduced(raw, victim.armor);
        let blow = match (hits, critical) {
            (false, _) => Blow::Miss,
            (true, false) => Blow::Hit,
            (true, true) => Blow::Critical,
        };
        self.tell(Event::Attacked { unit: self.name(unit), target: self.name(target), blow, dealt });
        self.damage(unit, target, dealt);
    }

    #[inline(always)]
    pub fn damage(&mut self, dealer: usize, victim: usize, dealt: u32) {
        if self.field[dealer].leech > 0 {
            self.heal(dealer, pct(dealt, self.field[dealer].leech));
        }
        self.report(dealer);
        let shield = &mut self.field[victim].vitals.shield;
        let absorbed = dealt.min(*shield);
        *shield -= absorbed;
        self.lose(victim, dealt - absorbed);
    }

    /// Returns the HP really gained.
    #[inline(always)]
    pub fn heal(&mut self, unit: usize, amount: u32) -> u32 {
        if self.tick >= self.rules.overtime_tick {
            return 0;
        }
        let fighter = &mut self.field[unit];
        let gained = (amount as i32).min(fighter.max_hp - fighter.vitals.hp);
        fighter.vitals.hp += gained;
        gained as u32
    }

    #[inline(always)]
    fn lose(&mut self, unit: usize, hp: u32) {
        self.field[unit].vitals.hp -= hp as i32;
        self.report(unit);
        if self.field[unit].vitals.hp <= 0 {
            self.schedule.cancel(unit, self.field[unit].slot);
            self.field.remove(unit);
            self.over |= self.field.living(self.field[unit].side) == 0;
            self.tell(Event::Died { unit: self.name(unit) });
        }
    }

    #[inline(always)]
    fn pulse(&mut self) {
        self.tick = self.next_pulse;
        self.next_pulse += self.rules.pulse_ticks;
        let living = self.field.living(Side::Blue) | self.field.living(Side::Red);
        let overtime = self.tick >= self.rules.overtime_tick;
        for unit in units(if overtime { living } else { living & self.pulsing }) {
            self.heal(unit, self.field[unit].regen);
            let fighter = &mut self.field[unit];
            fighter.vitals.mana += u32::from(fighter.flow);
            let pressure = if overtime { pct(fighter.max_hp as u32, self.rules.pressure_pct) + 1 } else { 0 };
            let lost = fighter.vitals.venom + pressure;
            if lost > 0 {
                self.tell(Event::Withered { unit: self.name(unit), lost });
            }
            self.lose(unit, lost);
        }
    }

    /// A unit as the observer knows it.
    #[inline(always)]
    pub fn name(&self, unit: usize) -> u8 {
        self.field[unit].entrant
    }

    #[inline(always)]
    pub fn tell(&mut self, event: Event) {
        self.observer.observe(self.tick, event);
    }

    #[inline(always)]
    pub fn report(&mut self, unit: usize) {
        self.tell(Event::Became { unit: self.name(unit), vitals: self.field[unit].vitals });
    }
}

/// What is left of a blow after a defence.
#[inline(always)]
pub(super) fn reduced(raw: u32, defence: u32) -> u32 {
    raw * 100 / (100 + defence)
}
