//! A matchup, made ready for any number of seeds.

use fearless_simd::{Level, dispatch};

use super::battle::{Battle, Ending};
use super::field::Field;
use super::pulse::Pulses;
use super::rolls::Opening;
use super::unit::{PerUnit, Unit};
use super::{Cell, Fighter, Observer, Outcome, Survivor, Tally};
use crate::chess::{Board, CombatRules, PerSide, Roster, Side, TraitCounts};

/// All of a battle that no seed affects, worked out once.
#[repr(C)] // With `fighters` first, one register reaches everything.
pub struct Lineup {
    pub(super) fighters: PerUnit<Fighter>,
    pub(super) rules: CombatRules,
    pub(super) count: usize,
    /// Its initiative is in the order of the cells, which is where the shuffle starts.
    pub(super) start: Field,
    pub(super) opening: Opening,
    pub(super) max_hp: PerUnit<i32>,
    pub(super) pulses: Pulses,
    /// The tick of the first pulse that can affect anybody.
    pub(super) first_pulse: u32,
    /// Whether any unit has the bonus. A CPU predicts this, but not whether the acting unit has it.
    pub(super) has_frenzy: bool,
    pub(super) has_leech: bool,
}

impl Lineup {
    /// The units of each board must stand on distinct cells.
    pub fn new(roster: &Roster, boards: &PerSide<Board>) -> Self {
        let (rules, count) = (roster.combat, boards.blue.len() + boards.red.len());
        let mut lineup = Self {
            fighters: PerUnit::default(),
            rules,
            count,
            start: Field::empty(),
            opening: Opening::new(count, rules.start_jitter),
            max_hp: PerUnit::default(),
            pulses: Pulses::default(),
            first_pulse: rules.overtime_tick.max(1).next_multiple_of(rules.pulse_ticks),
            has_frenzy: false,
            has_leech: false,
        };
        let (mut entrant, mut at_risk) = (0, PerSide::<bool>::default());
        for side in Side::BOTH {
            let bonus_for = TraitCounts::of(roster, boards[side].iter().map(|placed| placed.species)).bonuses(roster);
            for (index, placed) in boards[side].iter().enumerate() {
                let (unit, bonus) = (Unit::new(side, index), bonus_for(placed.species));
                let fighter = &mut lineup.fighters[unit];
                *fighter = Fighter::new(roster, placed.species, placed.star, &bonus);
                (fighter.side, fighter.entrant) = (side, entrant);
                entrant += 1;
                lineup.start.enter(unit, fighter, Cell::of(side, placed.pos));
                lineup.pulses.enter(unit, fighter, &bonus, &rules);
                lineup.max_hp[unit] = fighter.max_hp;
                lineup.has_frenzy |= bonus.frenzy > 0;
                lineup.has_leech |= bonus.leech > 0;
                at_risk[side.other()] |= fighter.is_venomous();
            }
        }
        for (rank, cell) in super::grid::cells(lineup.start.held()).enumerate() {
            let unit = lineup.start.occupant(cell);
            lineup.start.initiative[rank] = unit;
            if at_risk[unit.side()] || lineup.pulses.benefit(unit) {
                lineup.fighters[unit].feels_pulses = true;
                lineup.first_pulse = rules.pulse_ticks;
            }
        }
        lineup
    }

    /// Every unit as it starts: blue's board in order, then red's.
    pub fn entrants(&self) -> Vec<Fighter> {
        Unit::all().filter(|&unit| self.start.holds(unit)).map(|unit| self.fighters[unit]).collect()
    }

    pub fn fight(&self, seed: u32, observer: &mut impl Observer) -> Outcome {
        let Ending { winner, ticks, hp } = self.run(seed, observer);
        let survivors = (0..).zip(hp).filter(|&(_, hp)| hp > 0).map(|(index, hp)| Survivor { index, hp });
        Outcome { winner, ticks, survivors: survivors.collect() }
    }

    /// Fights `count` seeds from `first` on, wrapping.
    pub fn tally(&self, first: u32, count: u32) -> Tally {
        let mut tally = Tally::default();
        for offset in 0..count {
            let Ending { winner, ticks, .. } = self.run(first.wrapping_add(offset), &mut ());
            tally.ticks += u64::from(ticks);
            tally.blue += u64::from(winner == Some(Side::Blue));
            tally.red += u64::from(winner == Some(Side::Red));
            tally.draw += u64::from(winner.is_none());
        }
        tally
    }

    /// Runs the battle as compiled for the best instruction set that this CPU has.
    #[inline(never)]
    fn run(&self, seed: u32, observer: &mut impl Observer) -> Ending {
        dispatch!(Level::new(), simd => Battle::fight(simd, self, seed, observer))
    }
}
