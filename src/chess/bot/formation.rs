//! The moves that put a bot's best board in place.

use super::value::best_board;
use crate::chess::{Action, Pos, Roster, Team, Unit};

/// The next move towards the best board, with the front line ahead of the rest. `None` once it stands.
pub fn next_move(roster: &Roster, team: &Team) -> Option<Action> {
    let (wanted, _) = best_board(roster, team);
    let is_wanted = |unit: &Unit| wanted.iter().any(|chosen| chosen.id == unit.id);
    let is_front = |unit: &Unit| roster[unit.species].is_front();
    if let Some(newcomer) = wanted.iter().find(|unit| unit.pos.is_none()) {
        let to = if team.board_is_full() {
            team.fielded().filter(|unit| !is_wanted(unit)).min_by_key(|unit| is_front(unit) != is_front(newcomer))?.pos
        } else {
            team.free_cell_for(roster, newcomer.species)
        };
        return Some(Action::Move(newcomer.id, to));
    }
    wanted.iter().find_map(|unit| {
        let rank =
            |pos: Pos| Team::default_cells(roster, unit.species).position(|cell| cell == pos).unwrap_or(usize::MAX);
        let (from, to) = (unit.pos?, team.free_cell_for(roster, unit.species)?);
        (to.col() != from.col() && rank(to) < rank(from)).then_some(Action::Move(unit.id, Some(to)))
    })
}
