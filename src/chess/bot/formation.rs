//! The moves that put a bot's best board in place.

use super::value::{strength, strength_with};
use crate::chess::{Action, Pos, Roster, Team, Unit};

/// The next move towards a stronger board, with the front line ahead of the rest. `None` once it stands.
pub fn next_move(roster: &Roster, team: &Team) -> Option<Action> {
    reinforce(roster, team).or_else(|| straighten(roster, team))
}

/// The next move that fills an empty place on the board.
pub fn fill(roster: &Roster, team: &Team) -> Option<Action> {
    if team.board_is_full() { None } else { reinforce(roster, team) }
}

/// Fields the reserve that adds most. A swap must gain something, so that no move is ever taken back.
fn reinforce(roster: &Roster, team: &Team) -> Option<Action> {
    let board: Vec<Unit> = team.fielded().copied().collect();
    let with = |newcomer: &Unit, leaving: Option<&Unit>| strength_with(roster, &board, newcomer, leaving);
    if !team.board_is_full() {
        let newcomer = team.bench().max_by_key(|unit| with(unit, None))?;
        return Some(Action::Move(newcomer.id, team.free_cell_for(roster, newcomer.species)));
    }
    let swaps = team.bench().flat_map(|newcomer| board.iter().map(move |leaving| (newcomer, leaving)));
    let (newcomer, leaving) = swaps.max_by_key(|&(newcomer, leaving)| with(newcomer, Some(leaving)))?;
    (with(newcomer, Some(leaving)) > strength(roster, &board)).then_some(Action::Move(newcomer.id, leaving.pos))
}

fn straighten(roster: &Roster, team: &Team) -> Option<Action> {
    team.fielded().find_map(|unit| {
        let rank =
            |pos: Pos| Team::default_cells(roster, unit.species).position(|cell| cell == pos).unwrap_or(usize::MAX);
        let (from, to) = (unit.pos?, team.free_cell_for(roster, unit.species)?);
        (to.col() != from.col() && rank(to) < rank(from)).then_some(Action::Move(unit.id, Some(to)))
    })
}
