//! Who plays whom on which seed, and what that is likely to cost.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::chess::bot::Skill;
use crate::chess::model::{match_estimate, match_requests, system_prompt};
use crate::chess::table::{Seat, Table};
use crate::chess::{PerSide, Player, Roster, Side};
use crate::text::{Lang, Message, grouped};
use crate::{msg, tr};

pub const MAX_PLAYERS: usize = 16;
pub const MAX_CONCURRENCY: u32 = 16;
const MAX_MATCHES: u64 = 100_000;

/// The bots, with the ratings that they are held at. `docs/ladder.md` says how these were measured.
pub const BOTS: [(Skill, f64); Skill::ALL.len()] =
    [(Skill::Easy, 1000.0), (Skill::Normal, 1405.0), (Skill::Hard, 1840.0)];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub players: Vec<Player>,
    /// Each player's fixed rating, if it has one. Kept with the ladder, so that a later bot moves no old rating.
    pub anchors: Vec<Option<f64>>,
    /// Seeds that every two players play, once from each seat.
    pub pairs: u32,
    /// The first of them. The others count on from it.
    pub seed: u32,
}

/// What the user lets a ladder use. It may change from one sitting to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allowance {
    pub max_tokens: u64,
    /// Requests in flight at once.
    pub concurrency: u32,
}

/// One match of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub index: usize,
    /// Which of the plan's seeds, from 0.
    pub pair: u32,
    pub seed: u32,
    /// Places in the plan's players.
    pub seats: PerSide<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Estimate {
    pub matches: u64,
    pub requests: u64,
    pub tokens: u64,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { max_tokens: 5_000_000, concurrency: 4 }
    }
}

impl Plan {
    pub fn new(players: Vec<Player>, pairs: u32, seed: u32) -> Result<Self, Message> {
        let count = players.len();
        if !(2..=MAX_PLAYERS).contains(&count) {
            return Err(msg!("ladder-player-count", max = MAX_PLAYERS));
        }
        if players.contains(&Player::Person) {
            return Err(msg!("ladder-no-people"));
        }
        if let Some(twice) = (1..count).find(|&place| players[..place].contains(&players[place])) {
            return Err(msg!("ladder-player-twice", player = players[twice]));
        }
        let most = MAX_MATCHES / (count * (count - 1)) as u64;
        if !(1..=most).contains(&u64::from(pairs)) {
            return Err(msg!("ladder-pair-count", players = count, most = most, matches = MAX_MATCHES));
        }
        let anchor = |player: &Player| BOTS.iter().find(|(skill, _)| *player == Player::Bot(*skill)).map(|bot| bot.1);
        Ok(Self { anchors: players.iter().map(anchor).collect(), players, pairs, seed })
    }

    pub fn has_anchor(&self) -> bool {
        self.anchors.iter().any(Option::is_some)
    }

    pub fn matches(&self) -> usize {
        self.pairs as usize * self.matches_a_seed()
    }

    fn matches_a_seed(&self) -> usize {
        self.players.len() * (self.players.len() - 1)
    }

    /// Seed by seed, so that a ladder cut short is still even. Fixtures `2k` and `2k + 1` are a pair.
    pub fn fixture(&self, index: usize) -> Fixture {
        let (pair, within) = ((index / self.matches_a_seed()) as u32, index % self.matches_a_seed());
        // Pairings run (0, 1), (0, 2), (1, 2), (0, 3)…
        let (mut first, mut second) = (within / 2, 1);
        while first >= second {
            (first, second) = (first - second, second + 1);
        }
        let (blue, red) = if index.is_multiple_of(2) { (first, second) } else { (second, first) };
        Fixture { index, pair, seed: self.seed.wrapping_add(pair), seats: PerSide { blue, red } }
    }

    pub fn player(&self, fixture: Fixture, side: Side) -> &Player {
        &self.players[fixture.seats[side]]
    }

    pub fn has_model(&self, fixture: Fixture) -> bool {
        Side::BOTH.into_iter().any(|side| self.player(fixture, side).model().is_some())
    }

    /// Every model gets the standard system prompt, so that the models alone differ.
    pub fn table(&self, roster: &Arc<Roster>, fixture: Fixture) -> Table {
        let seats = PerSide::from_fn(|side| Seat::new(self.player(fixture, side).clone(), None));
        Table::new(roster.clone(), fixture.seed, seats).expect("a plan has no people")
    }

    /// A rough guess at what these fixtures take.
    pub fn estimate(&self, roster: &Roster, fixtures: impl Iterator<Item = Fixture>) -> Estimate {
        let (mut estimate, mut seatings) = (Estimate::default(), vec![0; self.players.len()]);
        for fixture in fixtures {
            estimate.matches += 1;
            Side::BOTH.into_iter().for_each(|side| seatings[fixture.seats[side]] += 1);
        }
        let prompt = std::cell::LazyCell::new(|| system_prompt(roster));
        for (choice, matches) in self.players.iter().zip(seatings).filter_map(|(player, n)| Some((player.model()?, n)))
        {
            estimate.requests += matches * match_requests(roster);
            estimate.tokens += matches * match_estimate(roster, choice, &prompt);
        }
        estimate
    }

    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        (0..self.matches()).map(|index| self.fixture(index))
    }
}

impl Estimate {
    /// A sentence, and a warning if the tokens `allowed` are unlikely to be enough.
    pub fn describe(&self, allowed: u64, lang: Lang) -> Vec<String> {
        let [matches, requests, tokens, cap] =
            [self.matches, self.requests, self.tokens.next_multiple_of(10_000), allowed].map(grouped);
        if self.requests == 0 {
            return vec![tr!(lang, "ladder-estimate-free", matches = matches)];
        }
        let cost = tr!(lang, "ladder-estimate", matches = matches, requests = requests, tokens = tokens, cap = cap);
        let warning =
            (self.tokens > allowed).then(|| tr!(lang, "ladder-estimate-over", percent = allowed * 100 / self.tokens));
        [cost].into_iter().chain(warning).collect()
    }
}
