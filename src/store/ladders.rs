//! Ladders in the database, with one owner for each.

use std::sync::Arc;

use anyhow::{Context, Result};
use rusqlite::{OptionalExtension, Transaction, params};

use super::locks::Lock;
use super::matches::{Packed, add_match, add_roster, with_any_players};
use super::{MatchId, Saved, Store, now_ms};
use crate::chess::ladder::{Allowance, Game, Halt, Ladder, Plan};
use crate::chess::table::Table;
use crate::chess::{RULES_VERSION, Roster};
use crate::msg;
use crate::text::Message;

pub type LadderId = i64;

/// The right to play a ladder on. The system releases it if the process dies.
#[derive(Debug)]
pub struct LadderClaim {
    pub id: LadderId,
    _lock: Lock,
}

pub struct SavedLadder {
    pub ladder: Ladder,
    pub rules: u32,
    pub halt: Halt,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LadderSummary {
    pub id: LadderId,
    pub at: jiff::Timestamp,
    pub plan: Plan,
    pub played: usize,
}

impl Store {
    pub fn create_ladder(&self, plan: &Plan, allowance: Allowance, roster: &Roster) -> Result<LadderId, Message> {
        self.write(|change| {
            let texts = [serde_json::to_string(plan)?, serde_json::to_string(&allowance)?];
            let row = params![add_roster(change, roster)?, RULES_VERSION, now_ms(), texts[0], texts[1]];
            change.execute("INSERT INTO ladders VALUES (NULL, ?, ?, ?, ?, ?, '\"paused\"')", row)?;
            Ok(change.last_insert_rowid())
        })
    }

    pub fn claim_ladder(&self, id: LadderId) -> Result<LadderClaim, Message> {
        let lock = self.lock(&lock_name(id))?.ok_or_else(|| msg!("ladder-in-use", id = id))?;
        Ok(LadderClaim { id, _lock: lock })
    }

    /// Holds only for the moment.
    pub fn is_ladder_claimed(&self, id: LadderId) -> bool {
        self.is_locked(&lock_name(id))
    }

    pub fn save_ladder(&self, claim: &LadderClaim, allowance: Allowance, halt: &Halt) -> Result<(), Message> {
        self.write(|change| {
            let row = params![serde_json::to_string(&allowance)?, serde_json::to_string(halt)?, claim.id];
            Ok(change.execute("UPDATE ladders SET allowance = ?, halt = ? WHERE id = ?", row).map(drop)?)
        })
    }

    pub fn ladder(&self, id: LadderId) -> Result<SavedLadder, Message> {
        self.read_ladder(id).map_err(|why| self.explain(why))?.ok_or_else(|| msg!("ladder-not-found", id = id))
    }

    fn read_ladder(&self, id: LadderId) -> Result<Option<SavedLadder>> {
        let sql = "SELECT plan, allowance, halt, rules_version FROM ladders WHERE id = ?";
        let row = self.db.query_row(sql, [id], |row| <(String, String, String, u32)>::try_from(row));
        let Some((plan, allowance, halt, rules)) = row.optional()? else { return Ok(None) };
        let mut ladder = Ladder::new(with_any_players(&plan)?, serde_json::from_str(&allowance)?);
        let sql = "SELECT id, fixture, summary FROM matches WHERE ladder_id = ? AND fixture NOT NULL";
        self.rows::<_, ()>(sql, [id], |row| {
            let place = ladder.games.get_mut(row.get::<_, u32>(1)? as usize).context("a match is off the schedule")?;
            *place = Some(Game { id: row.get(0)?, ..serde_json::from_str(row.get_ref(2)?.as_str()?)? });
            Ok(())
        })?;
        Ok(Some(SavedLadder { ladder, rules, halt: serde_json::from_str(&halt)? }))
    }

    /// Only for playing it, as one of other rules may be beyond these.
    pub fn ladder_roster(&self, id: LadderId) -> Result<Arc<Roster>, Message> {
        let sql = "SELECT json FROM ladders JOIN rosters ON rosters.id = roster_id WHERE ladders.id = ?";
        let json: String = self.db.query_row(sql, [id], |row| row.get(0)).map_err(|why| self.explain(why))?;
        Roster::parse(&json).map(Arc::new)
    }

    /// The newest first.
    pub fn ladders(&self) -> Result<Vec<LadderSummary>, Message> {
        let sql = "SELECT id, started_ms, plan, (SELECT count(fixture) FROM matches WHERE ladder_id = ladders.id AND finished)
                   FROM ladders ORDER BY id DESC";
        let read = |row: &rusqlite::Row| -> Result<_> {
            Ok(LadderSummary {
                id: row.get(0)?,
                at: jiff::Timestamp::from_millisecond(row.get(1)?)?,
                plan: with_any_players(row.get_ref(2)?.as_str()?)?,
                played: row.get::<_, u32>(3)? as usize,
            })
        };
        self.rows(sql, [], read)
    }

    /// With all its matches.
    pub fn delete_ladder(&self, id: LadderId) -> Result<(), Message> {
        let _claim = self.claim_ladder(id)?;
        let deleted = self.write(|change| Ok(change.execute("DELETE FROM ladders WHERE id = ?", [id])?))?;
        self.forget_lock(&lock_name(id));
        if deleted == 0 { Err(msg!("ladder-not-found", id = id)) } else { Ok(()) }
    }

    /// Stores matches by their fixtures, all or none, and returns their ids.
    pub fn add_fixtures(&self, claim: &LadderClaim, matches: &[(usize, Packed)]) -> Result<Vec<MatchId>, Message> {
        self.write(|change| {
            matches.iter().map(|(fixture, packed)| add_fixture(change, claim, *fixture, packed)).collect()
        })
    }

    pub fn begin_fixture(&self, claim: &LadderClaim, fixture: usize, table: Table) -> Result<Saved, Message> {
        let id = self.write(|change| add_fixture(change, claim, fixture, &Packed::of(&table)))?;
        Ok(Saved { claim: self.claim(id)?, table, log: Vec::new() })
    }
}

fn lock_name(id: LadderId) -> String {
    format!("ladder-{id}")
}

fn add_fixture(change: &Transaction, claim: &LadderClaim, fixture: usize, packed: &Packed) -> Result<MatchId> {
    let roster =
        change.prepare_cached("SELECT roster_id FROM ladders WHERE id = ?")?.query_row([claim.id], |row| row.get(0))?;
    // A match that could not be read is played again. It gives up its place, and is kept.
    let make_room = "UPDATE matches SET fixture = NULL WHERE ladder_id = ? AND fixture = ?";
    change.prepare_cached(make_room)?.execute((claim.id, fixture as u32))?;
    add_match(change, roster, Some((claim.id, fixture as u32)), packed)
}
