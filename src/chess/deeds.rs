//! What each unit dealt, took and healed in a battle, added up from the engine's events.

use super::combat::{Event, Fighter, Lineup, Observer, Vitals};
use super::{AbilityKind, Board, PerSide, Placement, Roster, Side};

/// Damage is what shields and HP really lost, so overkill is left out. Healing is the HP really restored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deeds {
    /// By attacks, abilities and venom.
    pub dealt: u64,
    pub taken: u64,
    /// The part of `taken` that overtime did, and nobody dealt.
    pub crushed: u64,
    /// To itself and its allies, by abilities, leech and regeneration.
    pub healed: u64,
}

struct Ledger {
    accounts: Vec<Account>,
    /// Who attacked or cast last.
    actor: usize,
}

struct Account {
    deeds: Deeds,
    side: Side,
    ability: AbilityKind,
    vitals: Vitals,
    /// What its next `Became` will show the effect of.
    pending: Option<Effect>,
    /// Its venom, by the unit that gave it.
    doses: Vec<u64>,
}

#[derive(Clone, Copy)]
enum Effect {
    Blow(u32),
    Withering(u32),
    Cure,
}

impl Deeds {
    /// Fights a battle. Each side's units are in the order of its board.
    pub fn of_battle(roster: &Roster, boards: &PerSide<Board>, seed: u32) -> PerSide<Vec<Self>> {
        let lineup = Lineup::new(roster, boards);
        let entrants = lineup.entrants();
        let open = |(placed, fighter): (&Placement, &Fighter)| Account {
            deeds: Self::default(),
            side: fighter.side,
            ability: roster[placed.species].ability.kind,
            vitals: fighter.vitals,
            pending: None,
            doses: vec![0; entrants.len()],
        };
        let accounts = boards.blue.iter().chain(&boards.red).zip(&entrants).map(open).collect();
        let mut ledger = Ledger { accounts, actor: 0 };
        lineup.fight(seed, &mut ledger);
        PerSide::from_fn(|side| {
            ledger.accounts.iter().filter(|unit| unit.side == side).map(|unit| unit.deeds).collect()
        })
    }
}

impl Observer for Ledger {
    fn observe(&mut self, _: u32, event: Event) {
        let (unit, effect) = match event {
            Event::Attacked { unit, target, dealt, .. } => {
                self.actor = unit.into();
                (target, Effect::Blow(dealt))
            }
            Event::Touched { caster, unit, amount } => {
                self.actor = caster.into();
                match self.accounts[self.actor].ability {
                    AbilityKind::Toxin | AbilityKind::Shield | AbilityKind::Rally => return,
                    AbilityKind::Heal => (unit, Effect::Cure),
                    _ => (unit, Effect::Blow(amount)),
                }
            }
            Event::Withered { unit, lost } => (unit, Effect::Withering(lost)),
            Event::Became { unit, vitals } => return self.settle(unit.into(), vitals),
            _ => return,
        };
        self.accounts[usize::from(unit)].pending = Some(effect);
    }
}

impl Ledger {
    fn settle(&mut self, unit: usize, now: Vitals) {
        let account = &mut self.accounts[unit];
        let (before, effect) = (std::mem::replace(&mut account.vitals, now), account.pending.take());
        let harm = if let Some(Effect::Blow(amount) | Effect::Withering(amount)) = effect { amount } else { 0 };
        let taken = u64::from(harm - now.hp.min(0).unsigned_abs());
        account.deeds.taken += taken;
        account.doses[self.actor] += u64::from(now.venom - before.venom);

        // Leech and regeneration have no events: they are the HP that the harm does not account for.
        let absorbed = before.shield.saturating_sub(now.shield);
        let restored = i64::from(now.hp) - i64::from(before.hp) + i64::from(harm - absorbed);
        let healer = if matches!(effect, Some(Effect::Cure)) { self.actor } else { unit };
        self.accounts[healer].deeds.healed += restored as u64;
        match effect {
            Some(Effect::Blow(_)) => self.accounts[self.actor].deeds.dealt += taken,
            Some(Effect::Withering(_)) => self.share_venom(unit, taken),
            _ => {}
        }
    }

    /// Credits a pulse's loss to those whose venom it was, in proportion. What venom does not explain is overtime's.
    fn share_venom(&mut self, victim: usize, lost: u64) {
        let venom = u64::from(self.accounts[victim].vitals.venom);
        let poisoned = lost.min(venom);
        self.accounts[victim].deeds.crushed += lost - poisoned;
        let (mut doses, mut credited) = (0, 0);
        for giver in 0..self.accounts.len() {
            // Rounding the running total loses nothing.
            doses += self.accounts[victim].doses[giver];
            let due = poisoned * doses / venom.max(1);
            self.accounts[giver].deeds.dealt += due - std::mem::replace(&mut credited, due);
        }
    }
}
