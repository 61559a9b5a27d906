//! Rough worth of units and boards, without fighting.

use arrayvec::ArrayVec;

use crate::chess::{MAX_STAR, MAX_UNITS, Roster, SpeciesId, Team, TraitCounts, Unit};

/// Species of one cost are balanced against each other, and each cost adds about a quarter. A cost-1 unit is 100.
pub fn power(roster: &Roster, species: SpeciesId, star: u8) -> u32 {
    (75 + 25 * roster[species].cost) * roster.combat.star_pct[usize::from(star) - 1] / 100
}

/// The power of units fielded together: more for each active trait, less with nobody to hold the front.
pub fn strength(roster: &Roster, units: &[Unit]) -> u32 {
    let total: u32 = units.iter().map(|unit| power(roster, unit.species, unit.star)).sum();
    let traits = TraitCounts::of(roster, units.iter().map(|unit| unit.species));
    let tiers = |(index, count): (usize, u32)| {
        roster.traits[index].tiers.iter().filter(|tier| count >= tier.count).count() as u32
    };
    let synergy: u32 = traits.iter().map(tiers).map(|reached| 2 * reached * reached + 2 * reached).sum();
    let front = units.iter().filter(|unit| roster[unit.species].is_front()).count();
    let missing_front = (units.len() + 1) / 3 - front.min((units.len() + 1) / 3);
    total * (100 + synergy - 4 * missing_front as u32) / 100
}

/// With a newcomer on the board, in another's place or besides them.
pub fn strength_with(roster: &Roster, board: &[Unit], newcomer: &Unit, leaving: Option<&Unit>) -> u32 {
    let kept = board.iter().filter(|&unit| Some(unit) != leaving);
    strength(roster, &kept.chain([newcomer]).copied().collect::<Vec<_>>())
}

/// The strength of the best board that the team can field, by greedy choice and then swaps.
pub fn best_strength(roster: &Roster, team: &Team) -> u32 {
    let mut reserves = team.units.clone();
    reserves.sort_by_key(|unit| std::cmp::Reverse(power(roster, unit.species, unit.star)));
    let mut board: ArrayVec<Unit, MAX_UNITS> = reserves.drain(..reserves.len().min(team.level as usize)).collect();
    let mut best = strength(roster, &board);
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for reserve in &mut reserves {
            for place in 0..board.len() {
                std::mem::swap(&mut board[place], reserve);
                let tried = strength(roster, &board);
                if tried > best {
                    (best, improved) = (tried, true);
                } else {
                    std::mem::swap(&mut board[place], reserve);
                }
            }
        }
    }
    best
}

/// What the team's spare copies may become: the power of each next merge, by how near it is.
pub fn promise(roster: &Roster, team: &Team) -> u32 {
    let first_of_kind = |(index, unit): &(usize, &Unit)| team.units[..*index].iter().all(|u| u.species != unit.species);
    let of_species = |(_, unit): (usize, &Unit)| {
        let (star, nearness) = match team.copies_of(unit.species) {
            1 => (1, 6),
            2 => (1, 45),
            copies @ 3..=8 => (2, [0, 3, 8, 20, 32, 50][copies as usize - 3]),
            _ => return 0,
        };
        let gain =
            power(roster, unit.species, MAX_STAR.min(star + 1)).saturating_sub(power(roster, unit.species, star));
        gain * nearness / 100
    };
    team.units.iter().enumerate().filter(first_of_kind).map(of_species).sum()
}
