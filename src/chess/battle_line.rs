//! The line formats of `tidepool sim`: a battle in, a result out.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::combat::Outcome;
use super::{Board, COLS, MAX_STAR, MAX_UNITS, PerSide, Placement, Pos, ROWS, Roster, Side, winner_id};
use crate::msg;
use crate::text::{Message, json};

#[derive(Clone, Debug, PartialEq)]
pub struct BattleLine {
    pub seed: u32,
    pub boards: PerSide<Board>,
}

// Numbers are read as JSON has them, so that `2.0` is as good as `2`.
#[derive(Deserialize)]
#[serde(expecting = "a battle: an object with seed, blue and red")]
struct RawBattle<'a> {
    seed: f64,
    #[serde(borrow)]
    blue: Vec<RawUnit<'a>>,
    #[serde(borrow)]
    red: Vec<RawUnit<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a unit: an object with unit, star and pos")]
struct RawUnit<'a> {
    #[serde(borrow)]
    unit: Cow<'a, str>,
    star: f64,
    pos: [f64; 2],
}

#[derive(Serialize)]
pub struct ResultLine<'a> {
    winner: &'static str,
    ticks: u32,
    survivors: Vec<SurvivorLine<'a>>,
}

#[derive(Serialize)]
struct SurvivorLine<'a> {
    index: u8,
    unit: &'a str,
    hp: i32,
}

/// A JSON number as an integer of at most `max`, if it is one.
pub(super) fn whole(value: f64, max: u32) -> Option<u32> {
    (f64::from(value as u32) == value && value as u32 <= max).then_some(value as u32)
}

pub(super) fn cell([row, col]: [f64; 2]) -> Option<Pos> {
    Pos::new(whole(row, ROWS.into())? as u8, whole(col, COLS.into())? as u8)
}

impl BattleLine {
    pub fn parse(roster: &Roster, line: &str) -> Result<Self, Message> {
        serde_json::from_str(line)
            .map_or_else(|error| Self::parse_loosely(roster, line, &error), |raw| Self::of(roster, raw))
    }

    /// With comments, trailing commas and keys in any letter case. It is slow, so only what has failed is read again.
    fn parse_loosely(roster: &Roster, text: &str, error: &serde_json::Error) -> Result<Self, Message> {
        let plain =
            |why: String| why.replace(" at line 1 column ", " at column ").replace("expected f64", "expected a number");
        let written = json::parse(text).map(with_lower_case_keys).map_err(|why| {
            // A comment, which the first reading stopped at, is not the fault.
            if text.contains('/') {
                msg!("json-bad").because(why)
            } else {
                msg!("json-bad", why = plain(error.to_string()))
            }
        })?;
        let raw = serde_path_to_error::deserialize(&written).map_err(|error| match error.path().iter().next() {
            Some(_) => msg!("field-bad", field = error.path(), why = plain(error.inner().to_string())),
            None => msg!("json-bad", why = error.inner()),
        })?;
        Self::of(roster, raw)
    }

    fn of(roster: &Roster, raw: RawBattle) -> Result<Self, Message> {
        let seed = whole(raw.seed, u32::MAX);
        let seed =
            seed.ok_or_else(|| msg!("field-range", field = "seed", value = raw.seed, min = 0, max = u32::MAX))?;
        let boards = PerSide { blue: board(roster, Side::Blue, &raw.blue)?, red: board(roster, Side::Red, &raw.red)? };
        Ok(Self { seed, boards })
    }

    pub fn result<'a>(&self, roster: &'a Roster, outcome: &Outcome) -> ResultLine<'a> {
        let board = &self.boards[outcome.winner.unwrap_or_default()];
        let survivors = outcome.survivors.iter().map(|survivor| SurvivorLine {
            index: survivor.index,
            unit: &roster[board[usize::from(survivor.index)].species].id,
            hp: survivor.hp,
        });
        ResultLine { winner: winner_id(outcome.winner), ticks: outcome.ticks, survivors: survivors.collect() }
    }
}

fn with_lower_case_keys(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_lower_case_keys).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(key, value)| (key.to_lowercase(), with_lower_case_keys(value))).collect()
        }
        plain => plain,
    }
}

fn board(roster: &Roster, side: Side, units: &[RawUnit]) -> Result<Board, Message> {
    if units.len() > MAX_UNITS {
        return Err(msg!("field-length", field = side.id(), value = units.len(), min = 0, max = MAX_UNITS));
    }
    let mut board = Board::new();
    for (index, raw) in units.iter().enumerate() {
        let field = |key| format!("{}[{index}].{key}", side.id());
        let species = roster.by_id(&raw.unit).or_else(|| roster.by_any_name(&raw.unit));
        let species = species.ok_or_else(|| msg!("battle-unknown-unit", field = field("unit"), name = raw.unit))?;
        let star = whole(raw.star, MAX_STAR.into()).filter(|&star| star > 0);
        let star =
            star.ok_or_else(|| msg!("field-range", field = field("star"), value = raw.star, min = 1, max = MAX_STAR))?;
        let pos = cell(raw.pos).ok_or_else(|| msg!("battle-off-board", field = field("pos")))?;
        if board.iter().any(|placed| placed.pos == pos) {
            return Err(msg!("battle-cell-taken", field = field("pos"), pos = pos));
        }
        board.push(Placement { species, star: star as u8, pos });
    }
    Ok(board)
}
