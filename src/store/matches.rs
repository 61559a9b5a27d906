//! Matches in the database: saving each step, one owner for each, and the record book.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use rusqlite::{OptionalExtension, Transaction, TransactionBehavior, params};

use super::{Store, cannot_write, create_private, now_ms};
use crate::chess::table::{LogEntry, Table};
use crate::chess::{RULES_VERSION, Roster, Summary};
use crate::msg;
use crate::text::Message;

pub type MatchId = i64;

/// A go-ahead that no window has taken up by then is void, so that a later start spends nothing unasked.
const GO_AHEAD_MS: i64 = 60_000;

/// The right to play a match on. The system releases it if the process dies.
#[derive(Debug)]
pub struct Claim {
    pub id: MatchId,
    _lock: File,
}

pub struct Saved {
    pub claim: Claim,
    pub table: Table,
    pub log: Vec<LogEntry>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchSummary {
    pub id: MatchId,
    /// When it was finished, or last played.
    pub at: jiff::Timestamp,
    pub summary: Summary,
}

impl Store {
    pub fn create_match(&self, table: &Table) -> Result<Claim, Message> {
        self.write(|change| {
            let roster = serde_json::to_string(&*table.game.roster)?;
            change.execute("INSERT OR IGNORE INTO rosters (json) VALUES (?)", [&roster])?;
            change.execute(
                "INSERT INTO matches (roster_id, rules_version, started_ms, updated_ms, summary)
                 SELECT id, ?2, ?3, ?3, '' FROM rosters WHERE json = ?1",
                params![roster, RULES_VERSION, now_ms()],
            )?;
            let claim = self.claim(change.last_insert_rowid())?;
            put(change, claim.id, table)?;
            Ok(claim)
        })
    }

    /// Saves the table together with the requests that led to it.
    pub fn save_match(&self, claim: &Claim, table: &Table, entries: &[LogEntry]) -> Result<(), Message> {
        self.write(|change| {
            for entry in entries {
                let entry = serde_json::to_string(entry)?;
                change.execute("INSERT INTO match_log (match_id, entry) VALUES (?, ?)", params![claim.id, entry])?;
            }
            put(change, claim.id, table)
        })?;
        if table.game.ending().is_some() {
            self.forget_lock(claim);
        }
        Ok(())
    }

    pub fn open_match(&self, id: MatchId) -> Result<Saved, Message> {
        let claim = self.claim(id)?;
        let found = self.read_match(id).map_err(|why| self.explain(why))?;
        if found.as_ref().is_none_or(|(table, _)| table.game.ending().is_some()) {
            self.forget_lock(&claim);
        }
        let (table, log) = found.ok_or_else(|| msg!("match-not-found", id = id))?;
        Ok(Saved { claim, table, log })
    }

    fn read_match(&self, id: MatchId) -> Result<Option<(Table, Vec<LogEntry>)>> {
        let sql = "SELECT state, json FROM matches JOIN match_states ON match_id = matches.id
                   JOIN rosters ON rosters.id = roster_id WHERE matches.id = ?";
        let row = self.db.query_row(sql, [id], |row| <(String, String)>::try_from(row)).optional()?;
        let Some((state, roster)) = row else { return Ok(None) };
        let mut table: Table = serde_json::from_str(&state)?;
        table.game.roster = Arc::new(Roster::parse(&roster)?);
        let mut entries = self.db.prepare("SELECT entry FROM match_log WHERE match_id = ? ORDER BY id")?;
        let log = entries.query_and_then([id], |row| Ok(serde_json::from_str(row.get_ref(0)?.as_str()?)?))?;
        Ok(Some((table, log.collect::<Result<_>>()?)))
    }

    /// Deletes a match that was never finished.
    pub fn discard_match(&self, id: MatchId) -> Result<(), Message> {
        let claim = self.claim(id)?;
        self.write(|change| Ok(change.execute("DELETE FROM matches WHERE id = ? AND NOT finished", [id])?))?;
        self.forget_lock(&claim);
        Ok(())
    }

    /// Finished or unfinished matches, the newest first.
    pub fn matches(&self, finished: bool) -> Result<Vec<MatchSummary>, Message> {
        let list = || -> Result<_> {
            let sql =
                "SELECT id, updated_ms, summary FROM matches WHERE finished = ? ORDER BY updated_ms DESC, id DESC";
            let mut rows = self.db.prepare(sql)?;
            rows.query_and_then([finished], |row| {
                let at = jiff::Timestamp::from_millisecond(row.get(1)?)?;
                Ok(MatchSummary { id: row.get(0)?, at, summary: serde_json::from_str(row.get_ref(2)?.as_str()?)? })
            })?
            .collect()
        };
        list().map_err(|why| self.explain(why))
    }

    /// The unfinished match that the window had open.
    pub fn match_in_window(&self) -> Result<Option<MatchId>, Message> {
        let sql = "SELECT id FROM matches WHERE finished = 0 AND in_window";
        self.db.query_row(sql, [], |row| row.get(0)).optional().map_err(|why| self.explain(why))
    }

    pub fn set_match_in_window(&self, id: Option<MatchId>) -> Result<(), Message> {
        let sql = "UPDATE matches SET in_window = (id IS ?) WHERE finished = 0";
        self.db.execute(sql, [id]).map(drop).map_err(|why| self.explain(why))
    }

    /// Notes the user's wish that the window should play this match now. It travels through the database because
    /// the hand-over socket is open to anything that can read our folder, and must not be able to spend tokens.
    pub fn give_go_ahead(&self, id: MatchId) -> Result<(), Message> {
        let sql = "UPDATE matches SET go_ahead_ms = ? WHERE id = ?";
        match self.db.execute(sql, [now_ms(), id]).map_err(|why| self.explain(why))? {
            0 => Err(msg!("match-not-found", id = id)),
            _ => Ok(()),
        }
    }

    pub fn take_go_ahead(&self, id: MatchId) -> Result<bool, Message> {
        let sql = "UPDATE matches SET go_ahead_ms = NULL WHERE id = ? AND go_ahead_ms > ?";
        self.db.execute(sql, [id, now_ms() - GO_AHEAD_MS]).map(|rows| rows > 0).map_err(|why| self.explain(why))
    }

    fn write<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T, Message> {
        let attempt = || -> Result<T> {
            let change = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
            let value = work(&change)?;
            change.commit()?;
            Ok(value)
        };
        attempt().map_err(|why| self.explain(why))
    }

    fn lock_path(&self, id: MatchId) -> PathBuf {
        self.folder.join("locks").join(format!("match-{id}"))
    }

    fn claim(&self, id: MatchId) -> Result<Claim, Message> {
        let path = self.lock_path(id);
        create_private(&self.folder.join("locks"))?;
        let lock = File::create(&path).map_err(|why| cannot_write(&path, why))?;
        match lock.try_lock() {
            Ok(()) => Ok(Claim { id, _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(msg!("match-in-use", id = id)),
            Err(TryLockError::Error(why)) => Err(cannot_write(&path, why)),
        }
    }

    /// For a match that nobody can play on. A file that stays behind is harmless.
    fn forget_lock(&self, claim: &Claim) {
        fs::remove_file(self.lock_path(claim.id)).ok();
    }
}

fn put(change: &Transaction, id: MatchId, table: &Table) -> Result<()> {
    change.execute(
        "UPDATE matches SET updated_ms = iif(finished, updated_ms, ?), finished = ?, summary = ? WHERE id = ?",
        params![now_ms(), table.game.ending().is_some(), serde_json::to_string(&Summary::of(table))?, id],
    )?;
    change.execute("INSERT OR REPLACE INTO match_states VALUES (?, ?)", params![id, serde_json::to_string(table)?])?;
    Ok(())
}
