//! The changes to a board that are worth trying in battle.

use std::cmp::Reverse;

use super::value::{strength, strength_with};
use crate::chess::{Action, Dice, Pos, Roster, Team, Unit};

/// A swap is not tried if, by the rough count, it leaves less than this share of the board's strength.
const PLAUSIBLE_PCT: u32 = 92;
/// How many fielded units a newcomer is tried in place of.
const RIVALS: usize = 2;

/// A few legal actions that only make sense together. None of them rolls dice.
pub type Step = Vec<Action>;

/// Ways to field each species on the bench.
pub fn substitutions(roster: &Roster, team: &Team) -> Vec<Step> {
    let mut reserves: Vec<&Unit> = team.bench().collect();
    reserves.sort_by_key(|unit| (unit.species, Reverse(unit.star)));
    reserves.dedup_by_key(|unit| unit.species);
    reserves.into_iter().flat_map(|unit| fieldings(roster, team, unit)).collect()
}

/// Ways to buy and field each species in the shop, making room on the bench if need be.
pub fn purchases(roster: &Roster, team: &Team) -> Vec<Step> {
    let mut offers: Vec<_> = team.shop.iter().flatten().copied().collect();
    offers.sort();
    offers.dedup();
    let spare = team.bench().min_by_key(|unit| (team.copies_of(unit.species), unit.price(roster)));
    let mut steps = Vec::new();
    for species in offers {
        let crowded = team.bench_is_full(roster) && team.star_after_buying(species) == 1;
        let sale = spare.filter(|_| crowded).map(|unit| Action::Sell(unit.id));
        let deal: Step = sale.into_iter().chain([Action::Buy(species)]).collect();
        let Some(bought) = team.after(roster, &deal) else { continue };
        match bought.unit(team.next_id) {
            Some(unit) => {
                steps.extend(fieldings(roster, &bought, unit).into_iter().map(|moves| [&deal[..], &moves].concat()))
            }
            // It has merged.
            None => steps.push(deal),
        }
    }
    steps
}

fn fieldings(roster: &Roster, team: &Team, newcomer: &Unit) -> Vec<Step> {
    let to_own_line = Action::Move(newcomer.id, team.free_cell_for(roster, newcomer.species));
    if !team.board_is_full() {
        return vec![vec![to_own_line]];
    }
    let board: Vec<Unit> = team.fielded().copied().collect();
    let without = |leaving: &Unit| strength_with(roster, &board, newcomer, Some(leaving));
    let least = strength(roster, &board) * PLAUSIBLE_PCT / 100;
    let others = board.iter().filter(|unit| (unit.species, unit.star) != (newcomer.species, newcomer.star));
    let mut rivals: Vec<_> = others.map(|unit| (without(unit), unit)).filter(|&(left, _)| left >= least).collect();
    rivals.sort_by_key(|&(left, _)| Reverse(left));
    let replace = |(_, leaving): (u32, &Unit)| {
        let swap = Action::Move(newcomer.id, leaving.pos);
        let same_line = roster[leaving.species].is_front() == roster[newcomer.species].is_front();
        if same_line { vec![swap] } else { vec![swap, to_own_line] }
    };
    rivals.into_iter().take(RIVALS).map(replace).collect()
}

/// Up to `count` different moves of a fielded unit to another cell, drawn at random.
pub fn shifts(team: &Team, dice: &mut Dice, count: usize) -> Vec<Step> {
    let moves =
        |&Unit { id, pos, .. }| Pos::all().map(Some).filter(move |&to| to != pos).map(move |to| Action::Move(id, to));
    let mut all: Vec<Action> = team.fielded().flat_map(moves).collect();
    (0..count.min(all.len())).map(|_| vec![all.swap_remove(dice.roll(all.len() as u32) as usize)]).collect()
}
