//! Bots. They see a `View` and send batches, as a model does, and one view always gives one batch.

mod coach;
mod formation;
mod hard;
mod search;
mod steps;
mod value;

pub use self::coach::{Advice, advise};
pub use self::value::power;

use self::value::{best_strength, promise};
use super::{Action, Roster, Team, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    Easy,
    Normal,
    Hard,
}

/// How a bot handles its gold this round.
struct Budget {
    /// Gold that levels and refreshes leave alone, for the interest.
    savings: u32,
    /// The level that it pays to reach.
    level: u32,
    refreshes: bool,
    /// Whether later rounds still matter, and with them spare copies.
    looks_ahead: bool,
}

impl Budget {
    fn wants_refresh(&self, view: &View, team: &Team) -> bool {
        self.refreshes && view.batches_left > 1 && team.gold >= self.savings + view.roster.economy.refresh_cost + 3
    }
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    fn budget(self, view: &View) -> Budget {
        let economy = &view.roster.economy;
        let worst_loss = economy.round_damage[view.round as usize - 1] + economy.damage_per_survivor * view.me.level;
        let losses_left = view.me.hp as u32 / worst_loss.max(1);
        let last_stand = losses_left == 0 || view.round == economy.max_rounds;
        match self {
            // Keeps a little by, and takes levels as they come until it is rich.
            Self::Easy => Budget {
                savings: if last_stand { 0 } else { economy.interest_per },
                level: economy.start_level + (view.round + 1) / 3,
                refreshes: view.batches_left + 2 > economy.batches_per_prep,
                looks_ahead: true,
            },
            Self::Normal | Self::Hard => Budget {
                savings: economy.interest_per
                    * economy.interest_max.min(losses_left.saturating_sub(1) * 2).min(economy.max_rounds - view.round),
                level: economy.start_level + (view.round * 2 / 3).min(4 + view.round / 6),
                refreshes: true,
                looks_ahead: !last_stand,
            },
        }
    }

    /// The bot's next batch.
    pub fn plan(self, view: &View) -> Vec<Action> {
        let (roster, budget) = (view.roster, self.budget(view));
        if self == Self::Hard
            && let Some(batch) = hard::plan(view, &budget)
        {
            return batch;
        }
        let room = roster.economy.actions_per_batch as usize;
        let mut team = view.me.clone();
        let mut batch = Vec::new();
        while batch.len() < room {
            let shopping = || next_purchase(roster, &team, &budget);
            let arranging = || formation::next_move(roster, &team);
            let refreshing = || budget.wants_refresh(view, &team).then_some(Action::Refresh);
            let action = match hurried(view, &batch) {
                true => arranging().or_else(shopping),
                // A refresh ends the batch, so the room before it is free for moves.
                false if batch.len() + 1 < room => shopping().or_else(arranging).or_else(refreshing),
                false => shopping().or_else(refreshing).or_else(arranging),
            };
            let action = action.unwrap_or(Action::EndPrep);
            batch.push(action);
            if matches!(action, Action::Refresh | Action::EndPrep) {
                break;
            }
            team = team.after(roster, &[action]).expect("bots choose among legal actions");
        }
        batch
    }
}

/// The last actions of a prep are kept for fielding what was bought.
fn hurried(view: &View, batch: &[Action]) -> bool {
    view.batches_left == 1 && batch.len() >= view.roster.economy.actions_per_batch as usize / 2
}

/// The purchase, sale or level that helps most, if any helps enough.
fn next_purchase(roster: &Roster, team: &Team, budget: &Budget) -> Option<Action> {
    let economy = &roster.economy;
    let worth =
        |team: &Team| (best_strength(roster, team) + if budget.looks_ahead { promise(roster, team) } else { 0 }) as i32;
    let now = worth(team);
    // Gold that would earn interest is dearer.
    let price_of_gold = if team.gold > budget.savings { 4 } else { 8 };
    let gain = |next: &Team| worth(next) - now - (team.gold as i32 - next.gold as i32) * price_of_gold;

    let spare = team.bench().filter_map(|unit| Some((unit.id, team.after(roster, &[Action::Sell(unit.id)])?)));
    let sale = std::cell::LazyCell::new(|| spare.max_by_key(|(_, next)| gain(next)));
    let offers = team.shop.iter().flatten().filter_map(|&species| {
        let buy = Action::Buy(species);
        match team.after(roster, &[buy]) {
            Some(next) => Some((gain(&next), buy)),
            None => {
                let (id, sold) = sale.as_ref()?;
                Some((gain(&sold.after(roster, &[buy])?), Action::Sell(*id)))
            }
        }
    });
    if let Some((_, action)) = offers.filter(|(gain, _)| *gain > 0).max_by_key(|(gain, _)| *gain) {
        return Some(action);
    }

    let missing = economy.exp_needed(team.level)? - team.exp;
    let cost = missing.div_ceil(economy.upgrade_exp) * economy.upgrade_cost;
    let affordable = team.gold >= budget.savings + economy.upgrade_cost && (budget.savings > 0 || team.gold >= cost);
    (affordable && team.level < budget.level).then_some(Action::Upgrade)
}
