//! The hard bot. Rules of thumb buy what pays in later rounds; what fights now is chosen and placed by simulation.

use super::search::Search;
use super::{Budget, formation, hurried, next_purchase, steps};
use crate::chess::{Action, Team, View};

/// A trial is at most 5 stages of 96 battles, and 93 for the board as it stands: 10,314 battles a prep.
const TRIALS_PER_PREP: u32 = 18;
const STAGE: usize = 96;
/// The attacks that a unit has time for in the longest battle that the budget is made for.
const ATTACKS: u32 = 250;

/// This batch's share of the prep's trials. A roster with far longer battles gets fewer.
fn trials(view: &View) -> u32 {
    let (rules, batches) = (&view.roster.combat, view.roster.economy.batches_per_prep);
    let in_all = TRIALS_PER_PREP / rules.last_tick().div_ceil(rules.min_period * ATTACKS);
    let due_after = |played: u32| (in_all * played).div_ceil(batches);
    let played = batches - view.batches_left;
    due_after(played + 1) - due_after(played)
}

/// `None` if there is no enemy to fight yet, or no battles to spend.
pub(super) fn plan(view: &View, budget: &Budget) -> Option<Vec<Action>> {
    let (roster, size, mut trials) = (view.roster, view.roster.economy.actions_per_batch as usize, trials(view));
    let mut search = Search::new(view, STAGE).filter(|_| trials > 0)?;
    let (mut team, mut batch) = (view.me.clone(), Vec::new());
    while batch.len() < size {
        let refreshing = budget.wants_refresh(view, &team);
        // A refresh ends the batch, so a place is kept for it.
        let room = size - batch.len() - usize::from(refreshing);
        let shopping = || next_purchase(roster, &team, budget).filter(|_| !hurried(view, &batch));
        let filling = || formation::fill(roster, &team).filter(|_| room > 0);
        let step = match shopping().or_else(filling) {
            Some(action) => vec![action],
            None if room > 0 && trials > 0 => {
                trials -= 1;
                let mut steps = [steps::substitutions(roster, &team), steps::purchases(roster, &team)].concat();
                steps.retain(|step| step.len() <= room);
                search.trial(&team, steps, price_of_gold(&team, budget)).unwrap_or_default()
            }
            None => {
                // Otherwise the next batch may improve on what this one found.
                batch.extend(if refreshing {
                    Some(Action::Refresh)
                } else {
                    batch.is_empty().then_some(Action::EndPrep)
                });
                break;
            }
        };
        team = team.after(roster, &step).expect("bots choose among legal actions");
        batch.extend(step);
    }
    Some(batch)
}

/// Gold that would earn interest is dearer.
fn price_of_gold(team: &Team, budget: &Budget) -> i32 {
    if team.gold > budget.savings { 10 } else { 20 }
}
