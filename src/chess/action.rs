//! What a side can do in prep, and why it may be refused.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Pos, Roster, SpeciesId};
use crate::msg;
use crate::text::{Lang, Message};

/// A side numbers its purchases from 1.
pub type UnitId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Buy(SpeciesId),
    Sell(UnitId),
    /// To a cell, or with none to the bench.
    Move(UnitId, Option<Pos>),
    Upgrade,
    Refresh,
    EndPrep,
}

impl Action {
    /// A batch as a model writes it.
    pub fn batch_json(batch: &[Self], roster: &Roster) -> String {
        let object = |action: &Self| match *action {
            Self::Buy(species) => json!({"action": "buy", "name": roster[species].name}),
            Self::Sell(id) => json!({"action": "sell", "chess_id": id}),
            Self::Move(id, pos) => json!({"action": "move", "chess_id": id, "pos": pos}),
            Self::Upgrade => json!({"action": "upgrade"}),
            Self::Refresh => json!({"action": "refresh"}),
            Self::EndPrep => json!({"action": "end_prep"}),
        };
        batch.iter().map(object).collect::<Value>().to_string()
    }

    pub fn describe(self, roster: &Roster, lang: Lang) -> Message {
        match self {
            Self::Buy(species) => msg!("action-buy", name = roster[species].name_in(lang)),
            Self::Sell(id) => msg!("action-sell", id = id),
            Self::Move(id, Some(pos)) => msg!("action-move", id = id, pos = pos),
            Self::Move(id, None) => msg!("action-bench", id = id),
            Self::Upgrade => msg!("action-upgrade"),
            Self::Refresh => msg!("action-refresh"),
            Self::EndPrep => msg!("action-end-prep"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Illegal {
    PrepOver,
    TooManyActions { limit: u32 },
    NotInShop(SpeciesId),
    TooPoor { cost: u32, gold: u32 },
    BenchFull,
    BuyAfterRefresh,
    NoSuchUnit(UnitId),
    BoardAtCap { cap: u32 },
    MaxLevel,
    EndPrepNotLast,
    NoRefreshesLeft { limit: u32 },
}

impl Illegal {
    pub fn describe(self, roster: &Roster, lang: Lang) -> Message {
        match self {
            Self::PrepOver => msg!("illegal-prep-over"),
            Self::TooManyActions { limit } => msg!("illegal-too-many", limit = limit),
            Self::NotInShop(species) => msg!("illegal-not-in-shop", name = roster[species].name_in(lang)),
            Self::TooPoor { cost, gold } => msg!("illegal-too-poor", cost = cost, gold = gold),
            Self::BenchFull => msg!("illegal-bench-full"),
            Self::BuyAfterRefresh => msg!("illegal-buy-after-refresh"),
            Self::NoSuchUnit(id) => msg!("illegal-no-such-unit", id = id),
            Self::BoardAtCap { cap } => msg!("illegal-board-at-cap", cap = cap),
            Self::MaxLevel => msg!("illegal-max-level"),
            Self::EndPrepNotLast => msg!("illegal-end-prep-not-last"),
            Self::NoRefreshesLeft { limit } => msg!("illegal-no-refreshes", limit = limit),
        }
    }
}

/// Why a batch was refused, and at which of its actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rejection {
    pub index: usize,
    pub why: Illegal,
}
