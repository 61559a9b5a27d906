//! What a battle tells its observer. Units are named by their index in `Lineup::entrants`.

use super::Cell;

pub trait Observer {
    fn observe(&mut self, tick: u32, event: Event);
}

/// Nobody is watching, so the events are never built.
impl Observer for () {
    #[inline(always)]
    fn observe(&mut self, _: u32, _: Event) {}
}

impl Observer for Vec<(u32, Event)> {
    fn observe(&mut self, tick: u32, event: Event) {
        self.push((tick, event));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Moved {
        unit: u8,
        to: Cell,
        how: Movement,
    },
    Attacked {
        unit: u8,
        target: u8,
        blow: Blow,
        dealt: u32,
    },
    Cast {
        unit: u8,
        target: u8,
    },
    /// The last cast reached `unit`, with this much damage, healing, venom, shield or attack.
    Touched {
        caster: u8,
        unit: u8,
        amount: u32,
    },
    Stunned {
        unit: u8,
        until: u32,
    },
    /// HP lost to venom and overtime at a pulse.
    Withered {
        unit: u8,
        lost: u32,
    },
    /// A unit's numbers, after anything that may have changed them.
    Became {
        unit: u8,
        vitals: Vitals,
    },
    Died {
        unit: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    Swim,
    Dive,
    Hooked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blow {
    Miss,
    Hit,
    Critical,
}

/// The numbers of a unit that change during a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vitals {
    pub mana: u32,
    pub hp: i32,
    pub atk: u32,
    pub venom: u32,
    /// Ticks between attacks.
    pub period: u32,
    pub shield: u32,
}
