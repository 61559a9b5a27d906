//! A match as a state machine: prep, battle, settlement, and what each side may see of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::combat::{Lineup, Outcome};
use super::{Action, Board, Dice, Illegal, PerSide, Placement, Rejection, Roster, Side, Team, Unit};
use crate::text::Lang;
use crate::tr;

/// Stored with each match. It goes up when the same seed and actions would give another result.
pub const RULES_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    /// Stored apart, as many matches share one.
    #[serde(skip, default = "Roster::standard")]
    pub roster: Arc<Roster>,
    pub seed: u32,
    round: u32,
    phase: Phase,
    teams: PerSide<Team>,
    preps: PerSide<Prep>,
    battles: Vec<Round>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Prep,
    /// The last of `battles` has been fought, and is not settled until its audience has seen it.
    Battle,
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Side>,
    pub resigned: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prep {
    shop_dice: Dice,
    pub batches: u32,
    pub refreshes: u32,
    pub done: bool,
    actions: Vec<Action>,
}

impl Prep {
    /// What has been done in it so far.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }
}

/// What happened in one round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub number: u32,
    pub seed: u32,
    pub actions: PerSide<Vec<Action>>,
    pub levels: PerSide<u32>,
    pub boards: PerSide<Board>,
    pub outcome: Outcome,
    pub hp_lost: PerSide<u32>,
}

impl Round {
    /// Whether today's engine fights it to the very result that is stored. One by other rules may end otherwise.
    pub fn repeats(&self, roster: &Roster) -> bool {
        Lineup::new(roster, &self.boards).fight(self.seed, &mut ()) == self.outcome
    }

    /// Each side's HP after a match's first rounds.
    pub fn hp_after(rounds: &[Self], roster: &Roster) -> PerSide<i32> {
        let lost = |side| rounds.iter().map(|round| round.hp_lost[side]).sum::<u32>();
        PerSide::from_fn(|side| roster.economy.start_hp as i32 - lost(side) as i32)
    }

    pub fn describe(&self, lang: Lang) -> String {
        let Some(winner) = self.outcome.winner else { return tr!(lang, "round-drawn", hp = self.hp_lost.blue) };
        tr!(
            lang,
            "round-won",
            winner = winner.label().in_lang(lang),
            loser = winner.other().label().in_lang(lang),
            survivors = self.outcome.survivors.len(),
            hp = self.hp_lost[winner.other()],
        )
    }
}

/// All that a side may know in prep. Bots and models get nothing else.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub roster: &'a Roster,
    pub round: u32,
    pub me: &'a Team,
    pub batches_left: u32,
    pub enemy_hp: i32,
    pub last_battle: Option<LastBattle<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct LastBattle<'a> {
    /// `None` for a draw.
    pub won: Option<bool>,
    pub survivors: usize,
    pub my_hp_lost: u32,
    pub enemy_hp_lost: u32,
    pub enemy_level: u32,
    pub enemy_board: &'a Board,
}

impl Match {
    pub fn new(roster: Arc<Roster>, seed: u32) -> Self {
        let teams = PerSide::from_fn(|_| Team::new(&roster));
        let mut game =
            Self { roster, seed, round: 0, phase: Phase::Prep, teams, preps: PerSide::default(), battles: Vec::new() };
        game.begin_round();
        game
    }

    /// A round to look at, from stored battles alone, so that it needs none of the rules. It cannot be played on, and
    /// its teams have only their HP, levels and boards.
    pub(super) fn restage(roster: Arc<Roster>, seed: u32, round: u32, battles: &[Round], hp: PerSide<i32>) -> Self {
        let teams = PerSide::from_fn(|side| {
            let mut team = Team { hp: hp[side], ..Team::new(&roster) };
            if let Some(last) = battles.last() {
                let unit = |(id, placed): (_, &Placement)| Unit {
                    id,
                    species: placed.species,
                    star: placed.star,
                    pos: Some(placed.pos),
                };
                (team.level, team.units) = (last.levels[side], (1..).zip(&last.boards[side]).map(unit).collect());
            }
            team
        });
        let phase = if battles.len() == round as usize { Phase::Battle } else { Phase::Prep };
        let preps = PerSide::from_fn(|_| Prep { done: true, ..Prep::default() });
        Self { roster, seed, round, phase, teams, preps, battles: battles.to_vec() }
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn team(&self, side: Side) -> &Team {
        &self.teams[side]
    }

    pub fn prep(&self, side: Side) -> &Prep {
        &self.preps[side]
    }

    pub fn battles(&self) -> &[Round] {
        &self.battles
    }

    /// The battles whose results have been applied.
    pub fn settled(&self) -> &[Round] {
        &self.battles[..self.battles.len() - usize::from(self.phase == Phase::Battle)]
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::Over(ending) => Some(ending),
            _ => None,
        }
    }

    pub fn is_preparing(&self, side: Side) -> bool {
        self.phase == Phase::Prep && !self.preps[side].done
    }

    pub fn view(&self, side: Side) -> View<'_> {
        View {
            roster: &self.roster,
            round: self.round,
            me: &self.teams[side],
            batches_left: self.roster.economy.batches_per_prep - self.preps[side].batches,
            enemy_hp: self.teams[side.other()].hp,
            last_battle: self.battles.last().map(|round| LastBattle {
                won: round.outcome.winner.map(|winner| winner == side),
                survivors: round.outcome.survivors.len(),
                my_hp_lost: round.hp_lost[side],
                enemy_hp_lost: round.hp_lost[side.other()],
                enemy_level: round.levels[side.other()],
                enemy_board: &round.boards[side.other()],
            }),
        }
    }

    /// Plays a batch whole, or not at all.
    pub fn submit(&mut self, side: Side, batch: &[Action]) -> Result<(), Rejection> {
        let economy = &self.roster.economy;
        let limit = economy.actions_per_batch;
        if !self.is_preparing(side) {
            return Err(Rejection { index: 0, why: Illegal::PrepOver });
        }
        if batch.len() > limit as usize {
            return Err(Rejection { index: limit as usize, why: Illegal::TooManyActions { limit } });
        }
        let (mut team, mut dice) = (self.teams[side].clone(), self.preps[side].shop_dice);
        for (index, &action) in batch.iter().enumerate() {
            match action {
                Action::Buy(_) if batch[..index].contains(&Action::Refresh) => Err(Illegal::BuyAfterRefresh),
                Action::EndPrep if index + 1 < batch.len() => Err(Illegal::EndPrepNotLast),
                _ => team.apply(&self.roster, action, &mut dice),
            }
            .map_err(|why| Rejection { index, why })?;
        }
        self.teams[side] = team;
        self.preps[side].shop_dice = dice;
        self.preps[side].batches += 1;
        let was_last = self.preps[side].batches == economy.batches_per_prep;
        self.note(side, batch);
        if was_last || batch.is_empty() {
            self.end_prep(side);
        }
        Ok(())
    }

    /// Plays one action of a person, who has no batches.
    pub fn act(&mut self, side: Side, action: Action) -> Result<(), Illegal> {
        let limit = self.roster.economy.refreshes_by_hand();
        if action == Action::Refresh && self.is_preparing(side) && self.preps[side].refreshes >= limit {
            return Err(Illegal::NoRefreshesLeft { limit });
        }
        self.play(side, action)
    }

    /// Plays one action, with none of the limits on batches or on a person.
    pub(super) fn play(&mut self, side: Side, action: Action) -> Result<(), Illegal> {
        if !self.is_preparing(side) {
            return Err(Illegal::PrepOver);
        }
        self.teams[side].apply(&self.roster, action, &mut self.preps[side].shop_dice)?;
        self.note(side, &[action]);
        Ok(())
    }

    /// Ends a side's prep if it is still going.
    pub fn end_prep(&mut self, side: Side) {
        // The only refusal is that it has ended already.
        self.act(side, Action::EndPrep).ok();
    }

    fn note(&mut self, side: Side, actions: &[Action]) {
        let prep = &mut self.preps[side];
        prep.refreshes += actions.iter().filter(|&&action| action == Action::Refresh).count() as u32;
        prep.done = actions.contains(&Action::EndPrep);
        prep.actions.extend(actions);
    }

    /// Fights the round's battle, if both sides are ready.
    pub fn fight(&mut self) {
        if self.phase != Phase::Prep || Side::BOTH.iter().any(|&side| !self.preps[side].done) {
            return;
        }
        let economy = &self.roster.economy;
        let boards = PerSide::from_fn(|side| self.teams[side].board());
        let seed = Dice::battle_seed(self.seed, self.round);
        let outcome = Lineup::new(&self.roster, &boards).fight(seed, &mut ());
        let damage = economy.round_damage[self.round as usize - 1]
            + economy.damage_per_survivor * outcome.survivors.len() as u32;
        self.battles.push(Round {
            number: self.round,
            seed,
            actions: PerSide::from_fn(|side| std::mem::take(&mut self.preps[side].actions)),
            levels: PerSide::from_fn(|side| self.teams[side].level),
            hp_lost: PerSide::from_fn(|side| if outcome.winner == Some(side) { 0 } else { damage }),
            boards,
            outcome,
        });
        self.phase = Phase::Battle;
    }

    /// Applies the battle just fought, then starts the next round or ends the match.
    pub fn settle(&mut self) {
        let (Phase::Battle, Some(round)) = (self.phase, self.battles.last()) else { return };
        for side in Side::BOTH {
            let team = &mut self.teams[side];
            team.hp -= round.hp_lost[side] as i32;
            team.streak = match round.outcome.winner {
                None => 0,
                Some(winner) if winner == side => team.streak.max(0) + 1,
                Some(_) => team.streak.min(0) - 1,
            };
        }
        let hp = |side| self.teams[side].hp;
        if self.round < self.roster.economy.max_rounds && hp(Side::Blue) > 0 && hp(Side::Red) > 0 {
            return self.begin_round();
        }
        let winner = Side::BOTH.into_iter().find(|&side| hp(side) > hp(side.other()));
        self.phase = Phase::Over(Ending { winner, resigned: false });
    }

    /// A battle already fought still counts, and may end the match first.
    pub fn resign(&mut self, side: Side) {
        self.settle();
        if self.ending().is_none() {
            self.phase = Phase::Over(Ending { winner: Some(side.other()), resigned: true });
        }
    }

    fn begin_round(&mut self) {
        self.round += 1;
        self.phase = Phase::Prep;
        for side in Side::BOTH {
            let team = &mut self.teams[side];
            if self.round > 1 {
                team.gold += team.income(&self.roster);
                team.gain_exp(&self.roster, self.roster.economy.exp_per_round);
            }
            let mut shop_dice = Dice::for_shop(self.seed, side, self.round);
            team.draw_shop(&self.roster, &mut shop_dice);
            self.preps[side] = Prep { shop_dice, ..Prep::default() };
        }
    }
}
