//! One battle from the shuffle to the last blow: the clock, targeting, attacks and deaths.
//!
//! Everything is inlined into one loop, so that it is compiled whole for each level of CPU. `Battle` itself has no
//! tables, only references to them, which lets its fields live in registers.

use std::hint::{cold_path, select_unpredictable};

use fearless_simd::Simd;

use super::field::Field;
use super::grid::Cell;
use super::rolls::{Batch, Rolls};
use super::schedule::{Schedule, Turn};
use super::search::{Candidates, tiebreak};
use super::unit::{PLACES, SIDE_PLACES, Unit};
use super::{Blow, Event, Lineup, Observer};
use crate::chess::{Dice, Side};

const OVER: Turn = Turn::ZERO;

pub(super) struct Battle<'a, S: Simd, O> {
    pub simd: S,
    pub lineup: &'a Lineup,
    pub field: &'a mut Field,
    observer: &'a mut O,
    schedule: Schedule<S>,
    rolls: Rolls<'a>,
    now: Turn,
    /// Turns are taken up to here: the next pulse, or `OVER` once a side is gone.
    until: Turn,
    last_tick: u32,
}

pub(super) struct Ending {
    pub winner: Option<Side>,
    pub ticks: u32,
    /// The winner's, in the order of its board. Only the living have more than 0.
    pub hp: [i32; SIDE_PLACES],
}

impl<S: Simd, O: Observer> Battle<'_, S, O> {
    #[inline(always)]
    pub fn fight(simd: S, lineup: &Lineup, seed: u32, observer: &mut O) -> Ending {
        let (mut field, mut dice) = (lineup.start, Dice(seed));
        let schedule = Self::draw_initiative(simd, lineup, &mut field, &mut dice);
        let contested = field.held_by(Side::Blue) != 0 && field.held_by(Side::Red) != 0;
        let until = if contested { Turn::end_of(lineup.first_pulse) } else { OVER };
        let mut batch = Batch::new(dice);
        let rolls = Rolls::new(&mut batch);
        let mut battle =
            Battle { simd, lineup, field: &mut field, observer, schedule, rolls, now: Turn::ZERO, until, last_tick: 0 };
        loop {
            while battle.schedule.first() < battle.until {
                battle.take_turn();
            }
            if battle.until == OVER {
                break;
            }
            (battle.now, battle.until) = (battle.until, battle.until.after(lineup.rules.pulse_ticks));
            battle.pulse();
        }
        let ticks = battle.last_tick;
        let winner = Side::BOTH.into_iter().find(|&side| field.held_by(side) != 0);
        Ending { winner, ticks, hp: *field.hp.of(winner.unwrap_or_default()) }
    }

    /// Shuffles the units and gives each its first turn.
    #[inline(always)]
    fn draw_initiative(simd: S, lineup: &Lineup, field: &mut Field, dice: &mut Dice) -> Schedule<S> {
        let (count, swaps) = (lineup.count, lineup.count.saturating_sub(1));
        let rolls = lineup.opening.roll(*dice);
        dice.skip((swaps + count) as u32);
        for (last, &roll) in (1..count).rev().zip(&rolls) {
            field.initiative.swap(last % PLACES, roll as usize % PLACES);
        }
        let (mut schedule, mut ranked) = (Schedule::new(simd, count), [0; 2]);
        for (rank, roll) in rolls[swaps..][..count].iter().enumerate() {
            let unit = field.initiative[rank % PLACES];
            let turn = Turn::new(1 + roll + u32::from(field.diving[unit]) * lineup.rules.dive_delay, rank, unit);
            field.turn[unit] = turn;
            schedule.add(turn);
            field.tiebreak[unit] = tiebreak(ranked[unit.side() as usize], unit);
            ranked[unit.side() as usize] += 1;
        }
        schedule
    }

    #[inline(always)]
    fn take_turn(&mut self) {
        self.now = self.schedule.first();
        let unit = self.now.unit();
        let (mut target, reach) = (self.field.target[unit], self.field.reach[unit]);
        if !self.field.cell[target].is_in(reach) {
            cold_path();
            if self.field.diving[unit] {
                return self.dive(unit);
            }
            if reach & self.field.held_by(unit.side().other()) == 0 {
                return self.swim(unit);
            }
            target = self.nearest_enemy(unit, |cell| cell.is_in(reach)).unwrap_or(target);
            self.field.target[unit] = target;
        }
        if self.field.mana[unit] >= self.lineup.fighters[unit].mana_cost {
            cold_path();
            return self.cast(unit, target);
        }
        self.attack(unit, target);
    }

    #[inline(always)]
    pub fn candidates(&self, side: Side) -> Candidates<S> {
        Candidates::new(self.simd, self.field, side)
    }

    /// The nearest enemy on a cell that `suits`.
    #[inline(always)]
    pub fn nearest_enemy(&self, unit: Unit, suits: impl Fn(Cell) -> bool) -> Option<Unit> {
        let mut enemies = self.candidates(unit.side().other());
        let mut enemy = enemies.nearest(self.field, unit);
        while !suits(self.field.cell[enemy]) {
            cold_path();
            enemies.take(enemy);
            enemy = enemies.take_nearest(self.field, unit)?;
        }
        Some(enemy)
    }

    #[inline(always)]
    pub fn in_overtime(&self) -> bool {
        self.now.tick() >= self.lineup.rules.overtime_tick
    }

    /// Sets the next turn of the unit that is acting.
    #[inline(always)]
    pub fn rest(&mut self, ticks: u32) {
        let turn = self.now.after(ticks);
        self.field.turn[self.now.unit()] = turn;
        self.schedule.postpone_first(turn);
    }

    #[inline(always)]
    pub fn stun(&mut self, unit: Unit, ticks: u32) {
        let (turn, until) = (self.field.turn[unit], self.now.tick() + ticks);
        self.field.turn[unit] = turn.after(until.saturating_sub(turn.tick()));
        self.schedule.postpone(turn, self.field.turn[unit]);
        if until > turn.tick() {
            self.tell(Event::Stunned { unit: self.name(unit), until });
        }
    }

    /// A miss is a blow of zero, which spares a branch that no CPU can predict.
    #[inline(always)]
    fn attack(&mut self, unit: Unit, target: Unit) {
        let Lineup { rules, fighters, .. } = self.lineup;
        let (me, victim) = (&fighters[unit], &fighters[target]);
        self.rest(self.field.rest[unit]);
        let [to_hit, to_crit] = self.rolls.peek_two();
        // All ones on a miss. Masking by a `bool` would be compiled back into a branch.
        let missed = ((to_hit.wrapping_sub(victim.dodge) as i16) >> 15) as u32;
        let (hits, critical) = (missed == 0, to_crit < me.crit);
        self.rolls.spend(2_u32.wrapping_add(missed) as usize);
        let on_hit = |value: u32| value & !missed;

        let field = &mut *self.field;
        field.mana[unit] += rules.mana_per_attack;
        if self.lineup.has_frenzy {
            field.set_speed(unit, me, field.speed[unit] + me.frenzy);
        }
        field.mana[target] += on_hit(rules.mana_per_hit);
        field.venom[target] += on_hit(field.sting_dose[unit]);
        let dealt = victim.past_armor.of(on_hit(select_unpredictable(critical, field.crit_atk[unit], field.atk[unit])));
        let blow = match (hits, critical) {
            (false, _) => Blow::Miss,
            (true, false) => Blow::Hit,
            (true, true) => Blow::Critical,
        };
        self.tell(Event::Attacked { unit: self.name(unit), target: self.name(target), blow, dealt });
        self.damage(unit, target, dealt);
    }

    #[inline(always)]
    pub fn damage(&mut self, dealer: Unit, victim: Unit, dealt: u32) {
        if self.lineup.has_leech {
            self.heal(dealer, self.lineup.fighters[dealer].leeched.of(dealt));
        }
        self.report(dealer);
        let absorbed = dealt.min(self.field.shield[victim]);
        self.field.shield[victim] -= absorbed;
        self.field.hp[victim] -= (dealt - absorbed) as i32;
        self.report(victim);
        if self.field.hp[victim] <= 0 {
            cold_path();
            self.tell(Event::Died { unit: self.name(victim) });
            self.remove(victim);
        }
    }

    /// Returns the HP really gained.
    #[inline(always)]
    pub fn heal(&mut self, unit: Unit, amount: u32) -> u32 {
        if self.in_overtime() {
            return 0;
        }
        let gained = (amount as i32).min(self.lineup.max_hp[unit] - self.field.hp[unit]);
        self.field.hp[unit] += gained;
        gained as u32
    }

    #[inline(always)]
    pub fn remove(&mut self, unit: Unit) {
        self.schedule.postpone(self.field.turn[unit], Turn::NEVER);
        self.field.remove(unit);
        if self.field.held_by(unit.side()) == 0 {
            cold_path();
            (self.until, self.last_tick) = (OVER, self.now.tick());
        }
    }

    /// A unit as the observer knows it.
    #[inline(always)]
    pub fn name(&self, unit: Unit) -> u8 {
        self.lineup.fighters[unit].entrant
    }

    #[inline(always)]
    pub fn tell(&mut self, event: Event) {
        self.observer.observe(self.now.tick(), event);
    }

    #[inline(always)]
    pub fn report(&mut self, unit: Unit) {
        let vitals = self.field.vitals(unit, &self.lineup.fighters[unit]);
        self.tell(Event::Became { unit: self.name(unit), vitals });
    }
}
