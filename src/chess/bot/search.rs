//! Finds the best of many steps by fighting the enemy's last seen board.

use std::cmp::Reverse;

use super::steps::{self, Step};
use crate::chess::combat::Lineup;
use crate::chess::{Board, Dice, PerSide, Roster, Side, Team, View};

/// The steps in one trial. Halving leaves one after five stages.
const ENTRANTS: usize = 32;
/// Points for a battle, to the winner and from the loser. Survivors cost HP, and tell steps apart when all of them win.
const WIN: i32 = 300;
const SURVIVOR: i32 = 100;
/// Points a battle that any change must earn, as the best of many is partly the luckiest.
const DOUBT: i32 = 20;

pub struct Search<'a> {
    roster: &'a Roster,
    enemy: &'a Board,
    /// The battles that the entrants share at each stage of a trial.
    stage: usize,
    /// Its own, which owe nothing to the match's.
    dice: Dice,
}

struct Entrant {
    step: Step,
    lineup: Lineup,
    /// Points taken off each battle.
    handicap: i32,
    points: i32,
}

impl<'a> Search<'a> {
    /// `None` until an enemy has been seen.
    pub fn new(view: &View<'a>, stage: usize) -> Option<Self> {
        let enemy = view.last_battle.map(|battle| battle.enemy_board).filter(|board| !board.is_empty())?;
        let dice = Dice(Dice(view.round << 8 | view.batches_left).draw());
        Some(Self { roster: view.roster, enemy, stage, dice })
    }

    /// Tries `steps`, and moves about the board, by successive halving. Returns the winner if it beats doing nothing.
    /// `price` is the points a battle that one gold must earn.
    pub fn trial(&mut self, team: &Team, mut steps: Vec<Step>, price: i32) -> Option<Step> {
        steps.truncate(ENTRANTS * 3 / 4);
        steps.extend(steps::shifts(team, &mut self.dice, ENTRANTS - steps.len()));
        let mut field: Vec<_> = steps.into_iter().map(|step| self.enter(team, step, price)).collect();
        let mut standing = self.enter(team, Step::new(), price);
        while field.len() > 1 {
            // All meet the same seeds, so that less of the difference between them is luck.
            let (first, count) = (self.dice.draw(), (self.stage / field.len()) as u32);
            field.iter_mut().chain([&mut standing]).for_each(|entrant| entrant.fight(first, count));
            field.sort_by_key(|entrant| Reverse(entrant.points));
            field.truncate(field.len().div_ceil(2));
        }
        field.pop().filter(|best| best.points > standing.points).map(|best| best.step)
    }

    fn enter(&self, team: &Team, step: Step, price: i32) -> Box<Entrant> {
        let next = team.after(self.roster, &step).expect("steps are legal");
        let spent = team.gold.saturating_sub(next.gold) as i32;
        Box::new(Entrant {
            // The odds are the same from either side.
            lineup: Lineup::new(self.roster, &PerSide { blue: next.board(), red: self.enemy.clone() }),
            handicap: if step.is_empty() { 0 } else { DOUBT + spent * price },
            points: 0,
            step,
        })
    }
}

impl Entrant {
    fn fight(&mut self, first: u32, count: u32) {
        for offset in 0..count {
            let outcome = self.lineup.fight(first.wrapping_add(offset), &mut ());
            let sign = outcome.winner.map_or(0, |winner| if winner == Side::Blue { 1 } else { -1 });
            self.points += sign * (WIN + SURVIVOR * outcome.survivors.len() as i32) - self.handicap;
        }
    }
}
