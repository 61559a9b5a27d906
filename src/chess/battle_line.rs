//! The line formats of `tidepool sim`: a battle in, a result out.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::combat::Outcome;
use super::{Board, COLS, MAX_STAR, MAX_UNITS, PerSide, Placement, Pos, ROWS, Roster, Side, winner_id};
use crate::msg;
use crate::text::Message;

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
        let raw: RawBattle = serde_json::from_str(line).map_err(|error| explain(line, &error))?;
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

/// Tracking the path is slow, so only a line that failed is read again for it.
fn explain(line: &str, error: &serde_json::Error) -> Message {
    let why =
        error.to_string().replace(" at line 1 column ", " at column ").replace("expected f64", "expected a number");
    match serde_path_to_error::deserialize::<_, RawBattle>(&mut serde_json::Deserializer::from_str(line)) {
        Err(tracked) if error.is_data() && tracked.path().iter().next().is_some() => {
            msg!("field-bad", field = tracked.path(), why = why)
        }
        _ => msg!("json-bad", why = why),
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
