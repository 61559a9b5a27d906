//! Advice for a person: where the units that they own would best meet the enemy's last seen board.

use super::search::Search;
use super::{formation, steps};
use crate::chess::{Action, Roster, Team, View};

/// About 31,000 battles in all.
const TRIALS: usize = 40;
const STAGE: usize = 128;

/// A placement, and the moves that lead to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub moves: Vec<Action>,
    pub team: Team,
}

/// `None` if no enemy has been seen, or once `wanted` says that nobody waits for the answer.
pub fn advise(view: &View, wanted: impl Fn() -> bool) -> Option<Advice> {
    let (roster, mut search) = (view.roster, Search::new(view, STAGE)?);
    let (mut team, mut trials) = (view.me.clone(), 0..TRIALS);
    while wanted() {
        let step = match formation::fill(roster, &team) {
            Some(action) => vec![action],
            None if trials.next().is_none() => return Some(Advice { moves: route(roster, view.me, &team), team }),
            None => search.trial(&team, steps::substitutions(roster, &team), 0).unwrap_or_default(),
        };
        team = team.after(roster, &step).expect("steps are legal");
    }
    None
}

/// The direct way between two placements of the same units, without the search's detours.
fn route(roster: &Roster, from: &Team, to: &Team) -> Vec<Action> {
    let (mut team, mut moves) = (from.clone(), Vec::new());
    while let Some(goal) = to.fielded().find(|goal| !team.units.contains(goal)) {
        // A full board takes a reserve only in place of another unit.
        let leaving = team.fielded().find(|unit| to.bench().any(|benched| benched.id == unit.id));
        let ways = [goal.pos, leaving.and_then(|unit| unit.pos)].map(|pos| Action::Move(goal.id, pos));
        let legal = ways.into_iter().find_map(|way| Some((way, team.after(roster, &[way])?)));
        let (way, next) = legal.expect("the goal is within the cap");
        moves.push(way);
        team = next;
    }
    moves
}
