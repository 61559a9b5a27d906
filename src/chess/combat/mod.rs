//! The one combat engine, behind the screen, `sim` and matches. `docs/chess.md` is its specification.

mod abilities;
mod battle;
mod event;
mod field;
mod fighter;
mod grid;
mod rolls;
mod schedule;

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

pub use self::event::{Blow, Event, Movement, Observer, Vitals};
pub use self::fighter::Fighter;
pub use self::grid::{Cell, WIDTH};

use self::battle::Battle;
use self::field::{Field, NOBODY, units};
use super::{Board, CombatRules, MAX_UNITS, PerSide, Roster, Side, TraitCounts};

#[inline(always)]
fn pct(value: u32, percent: u32) -> u32 {
    (u64::from(value) * u64::from(percent) / 100) as u32
}

/// All of a battle that no seed affects, worked out once.
pub struct Lineup {
    rules: CombatRules,
    /// In the order of their cells, which is where the shuffle starts.
    by_cell: ArrayVec<Fighter, { 2 * MAX_UNITS }>,
    /// The entries of `by_cell` that a pulse can affect before overtime.
    pulsing: u32,
    blue_count: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub winner: Option<Side>,
    pub ticks: u32,
    /// The winner's living units, in the order of its board.
    pub survivors: ArrayVec<Survivor, MAX_UNITS>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Survivor {
    pub index: u8,
    pub hp: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub blue: u64,
    pub red: u64,
    pub draw: u64,
    pub ticks: u64,
}

impl std::ops::Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            blue: self.blue + other.blue,
            red: self.red + other.red,
            draw: self.draw + other.draw,
            ticks: self.ticks + other.ticks,
        }
    }
}

impl Lineup {
    /// The units of each board must stand on distinct cells.
    pub fn new(roster: &Roster, boards: &PerSide<Board>) -> Self {
        let mut by_cell = ArrayVec::<Fighter, { 2 * MAX_UNITS }>::new();
        for side in Side::BOTH {
            let traits = TraitCounts::of(roster, boards[side].iter().map(|placed| placed.species));
            for placed in &boards[side] {
                let bonus = traits.bonus_for(roster, placed.species);
                let mut fighter = Fighter::new(roster, placed.species, placed.star, &bonus);
                (fighter.side, fighter.entrant, fighter.target) = (side, by_cell.len() as u8, NOBODY);
                fighter.stand_on(Cell::of(side, placed.pos));
                by_cell.push(fighter);
            }
        }
        by_cell.sort_unstable_by_key(|fighter| fighter.footprint);
        let at_risk = PerSide::from_fn(|side| by_cell.iter().any(|enemy| enemy.side != side && enemy.is_venomous()));
        let pulsing = by_cell.iter().enumerate().fold(0, |set, (place, fighter)| {
            set | u32::from(fighter.flow > 0 || fighter.regen > 0 || at_risk[fighter.side]) << place
        });
        Self { rules: roster.combat, by_cell, pulsing, blue_count: boards.blue.len() as u8 }
    }

    /// Every unit as it starts: blue's board in order, then red's.
    pub fn entrants(&self) -> Vec<Fighter> {
        let mut entrants = self.by_cell.to_vec();
        entrants.sort_by_key(|fighter| fighter.entrant);
        entrants
    }

    pub fn fight(&self, seed: u32, observer: &mut impl Observer) -> Outcome {
        let mut field = Field::new();
        let ticks = self.run(seed, &mut field, observer);
        let winner = winner(&field);
        let first = if winner == Some(Side::Red) { self.blue_count } else { 0 };
        let mut survivors: ArrayVec<Survivor, MAX_UNITS> = units(winner.map_or(0, |side| field.living(side)))
            .map(|unit| Survivor { index: field[unit].entrant - first, hp: field[unit].vitals.hp })
            .collect();
        survivors.sort_unstable_by_key(|survivor| survivor.index);
        Outcome { winner, ticks, survivors }
    }

    /// Fights `count` seeds from `first` on, wrapping.
    pub fn tally(&self, first: u32, count: u32) -> Tally {
        let mut field = Field::new();
        let mut tally = Tally::default();
        for offset in 0..count {
            tally.ticks += u64::from(self.run(first.wrapping_add(offset), &mut field, &mut ()));
            let winner = winner(&field);
            tally.blue += u64::from(winner == Some(Side::Blue));
            tally.red += u64::from(winner == Some(Side::Red));
            tally.draw += u64::from(winner.is_none());
        }
        tally
    }

    /// Runs the battle as compiled for the best instruction set that this CPU has.
    #[inline(never)]
    fn run(&self, seed: u32, field: &mut Field, observer: &mut impl Observer) -> u32 {
        dispatch!(Level::new(), _ => Battle::fight(self, seed, field, observer))
    }
}

fn winner(field: &Field) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| field.living(side) != 0)
}
