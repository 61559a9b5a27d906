//! All that changes during a battle, as one table for each number, so that a vector can hold a whole side's.

use super::grid::Cell;
use super::schedule::Turn;
use super::search::{ABSENT, SCALE};
use super::unit::{PLACES, PerUnit, Unit};
use super::{Fighter, Vitals, pct};
use crate::chess::Side;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Field {
    pub hp: PerUnit<i32>,
    pub mana: PerUnit<u32>,
    pub shield: PerUnit<u32>,
    pub venom: PerUnit<u32>,
    pub atk: PerUnit<u32>,
    pub crit_atk: PerUnit<u32>,
    pub sting_dose: PerUnit<u32>,
    /// Attack speed in percent.
    pub speed: PerUnit<u32>,
    /// Ticks of rest after the coming attack, its frenzy included.
    pub rest: PerUnit<u32>,
    pub turn: PerUnit<Turn>,
    /// What the vector searches read: `search::tiebreak`, and `cell` again, times `SCALE`.
    pub tiebreak: PerUnit<u16>,
    pub row: PerUnit<u16>,
    pub x: PerUnit<u16>,
    /// The cells within range.
    pub reach: PerUnit<u64>,
    pub cell: PerUnit<Cell>,
    pub target: PerUnit<Unit>,
    pub diving: PerUnit<bool>,
    /// The unit of each rank.
    pub initiative: [Unit; PLACES],
    occupant: [[Unit; 16]; 4],
    held: [u64; 2],
}

impl Field {
    pub fn empty() -> Self {
        Self {
            tiebreak: PerUnit([ABSENT; PLACES]),
            cell: PerUnit([Cell::NOWHERE; PLACES]),
            target: PerUnit([Unit::NOBODY; PLACES]),
            ..Self::default()
        }
    }

    pub fn enter(&mut self, unit: Unit, fighter: &Fighter, cell: Cell) {
        let Vitals { hp, mana, shield, atk, .. } = fighter.vitals;
        (self.hp[unit], self.mana[unit], self.shield[unit]) = (hp, mana, shield);
        self.gain_atk(unit, fighter, atk);
        self.set_speed(unit, fighter, fighter.speed);
        self.diving[unit] = fighter.dives;
        self.occupy(unit, fighter, cell);
    }

    #[inline(always)]
    pub fn vitals(&self, unit: Unit, fighter: &Fighter) -> Vitals {
        Vitals {
            mana: self.mana[unit],
            hp: self.hp[unit],
            atk: self.atk[unit],
            venom: self.venom[unit],
            period: fighter.period_at(self.speed[unit]),
            shield: self.shield[unit],
        }
    }

    #[inline(always)]
    pub fn gain_atk(&mut self, unit: Unit, fighter: &Fighter, amount: u32) {
        self.atk[unit] += amount;
        self.crit_atk[unit] = pct(self.atk[unit], fighter.crit_damage.into());
        self.sting_dose[unit] = pct(self.atk[unit], fighter.sting.into());
    }

    #[inline(always)]
    pub fn set_speed(&mut self, unit: Unit, fighter: &Fighter, speed: u32) {
        self.speed[unit] = speed;
        self.rest[unit] = fighter.period_at(speed + fighter.frenzy);
    }

    #[inline(always)]
    pub fn relocate(&mut self, unit: Unit, fighter: &Fighter, to: Cell) {
        self.vacate(unit);
        self.occupy(unit, fighter, to);
    }

    /// A dead unit keeps its `row` and `x`, from which a chain goes on.
    #[inline(always)]
    pub fn remove(&mut self, unit: Unit) {
        self.vacate(unit);
        (self.cell[unit], self.tiebreak[unit]) = (Cell::NOWHERE, ABSENT);
    }

    #[inline(always)]
    fn vacate(&mut self, unit: Unit) {
        self.held[unit.side() as usize] ^= self.cell[unit].bit();
    }

    #[inline(always)]
    fn occupy(&mut self, unit: Unit, fighter: &Fighter, cell: Cell) {
        self.held[unit.side() as usize] |= cell.bit();
        self.occupant.as_flattened_mut()[cell.index()] = unit;
        (self.cell[unit], self.reach[unit]) = (cell, cell.within(fighter.range.into()));
        (self.row[unit], self.x[unit]) = (u16::from(cell.row()) * SCALE, u16::from(cell.x()) * SCALE);
    }

    #[inline(always)]
    pub fn holds(&self, unit: Unit) -> bool {
        self.cell[unit] != Cell::NOWHERE
    }

    #[inline(always)]
    pub fn held(&self) -> u64 {
        self.held[0] | self.held[1]
    }

    #[inline(always)]
    pub fn held_by(&self, side: Side) -> u64 {
        self.held[side as usize]
    }

    #[inline(always)]
    pub fn occupant(&self, cell: Cell) -> Unit {
        self.occupant.as_flattened()[cell.index()]
    }

    #[inline(always)]
    pub fn free_within(&self, centre: Cell, radius: u32) -> u64 {
        centre.within(radius) & !self.held()
    }
}
