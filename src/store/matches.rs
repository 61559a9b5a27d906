//! Matches in the database: saving each step, one owner for each, and the record book.

use std::io::{self, Read};
use std::sync::Arc;

use anyhow::Result;
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};
use rusqlite::{OptionalExtension, Transaction, params};
use serde::de::DeserializeOwned;
use serde_json::{Value, from_str};

use super::locks::Lock;
use super::{LadderId, Store, now_ms};
use crate::chess::replay::Replay;
use crate::chess::table::{LogEntry, Table};
use crate::chess::{Player, RULES_VERSION, Roster, Summary};
use crate::msg;
use crate::text::Message;

pub type MatchId = i64;

/// A go-ahead that no window has taken up by then is void, so that a later start spends nothing unasked.
const GO_AHEAD_MS: i64 = 60_000;

/// The right to play a match on. The system releases it if the process dies.
#[derive(Debug)]
pub struct Claim {
    pub id: MatchId,
    _lock: Lock,
}

pub struct Saved {
    pub claim: Claim,
    pub table: Table,
    pub log: Vec<LogEntry>,
}

/// A table as it is written. Its state is compressed, as a ladder may have thousands.
pub struct Packed {
    pub summary: Summary,
    state: Vec<u8>,
}

/// A match as JSON, since its rules decide how it is read.
struct Stored {
    table: String,
    roster: String,
    log: Vec<String>,
    rules: u32,
    is_finished: bool,
    ladder: Option<LadderId>,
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
            let roster = add_roster(change, &table.game.roster)?;
            Ok(self.claim(add_match(change, roster, None, &Packed::of(table))?)?)
        })
    }

    /// Saves the table together with the requests that led to it.
    pub fn save_match(&self, claim: &Claim, table: &Table, entries: &[LogEntry]) -> Result<(), Message> {
        let is_over = table.game.ending().is_some();
        let write = || {
            self.write(|change| {
                for entry in entries {
                    let entry = serde_json::to_string(entry)?;
                    change
                        .execute("INSERT INTO match_log (match_id, entry) VALUES (?, ?)", params![claim.id, entry])?;
                }
                put(change, claim.id, &Packed::of(table))
            })
        };
        if is_over || !entries.is_empty() { write() } else { self.without_flush(write) }?;
        if is_over {
            self.forget_lock(&lock_name(claim.id));
        }
        Ok(())
    }

    pub fn open_match(&self, id: MatchId) -> Result<Saved, Message> {
        self.open_match_of(None, id)
    }

    /// Only its ladder may play a ladder's match on, as the ladder's cap has to hold.
    pub fn open_match_of(&self, ladder: Option<LadderId>, id: MatchId) -> Result<Saved, Message> {
        let claim = self.claim(id)?;
        let found = self.read_match(id).map_err(|why| self.explain(why))?;
        if found.as_ref().is_none_or(|found| found.is_finished) {
            self.forget_lock(&lock_name(id));
        }
        match found.ok_or_else(|| msg!("match-not-found", id = id))? {
            Stored { ladder: Some(owner), .. } if ladder != Some(owner) => {
                Err(msg!("match-of-ladder", id = id, ladder = owner))
            }
            Stored { rules, .. } if rules != RULES_VERSION => Err(msg!("match-other-rules", id = id)),
            stored => {
                let (table, log) = stored.parse().map_err(|why| self.explain(why))?;
                Ok(Saved { claim, table, log })
            }
        }
    }

    /// A match as far as it has come, whoever is playing it.
    pub fn replay(&self, id: MatchId) -> Result<Replay, Message> {
        // One transaction, so that the log is that of the state.
        let read = || self.db.unchecked_transaction().map_err(Into::into).and_then(|_reading| self.read_match(id));
        let found = read().map_err(|why| self.explain(why))?;
        let stored = found.ok_or_else(|| msg!("match-not-found", id = id))?;
        if stored.rules != RULES_VERSION {
            let (table, roster, log) = stored.parse_loosely().map_err(|why| self.explain(why))?;
            return Replay::of_other_rules(&table, roster, log, stored.rules);
        }
        let (table, log) = stored.parse().map_err(|why| self.explain(why))?;
        Ok(Replay::of(&table, log, RULES_VERSION))
    }

    fn read_match(&self, id: MatchId) -> Result<Option<Stored>> {
        let sql = "SELECT state, json, rules_version, finished, ladder_id FROM matches
                   JOIN match_states ON match_id = matches.id JOIN rosters ON rosters.id = roster_id WHERE matches.id = ?";
        let row = self.db.query_row(sql, [id], |row| <(Vec<u8>, String, _, _, _)>::try_from(row)).optional()?;
        let Some((state, roster, rules, is_finished, ladder)) = row else { return Ok(None) };
        let table = io::read_to_string(ZlibDecoder::new(&state[..]))?;
        let mut entries = self.db.prepare("SELECT entry FROM match_log WHERE match_id = ? ORDER BY id")?;
        let log = entries.query_map([id], |row| row.get(0))?.collect::<Result<_, _>>()?;
        Ok(Some(Stored { table, roster, log, rules, is_finished, ladder }))
    }

    /// Deletes a match that was never finished.
    pub fn discard_match(&self, id: MatchId) -> Result<(), Message> {
        let _claim = self.claim(id)?;
        self.write(|change| Ok(change.execute("DELETE FROM matches WHERE id = ? AND NOT finished", [id])?))?;
        self.forget_lock(&lock_name(id));
        Ok(())
    }

    /// Finished or unfinished matches outside ladders, the newest first.
    pub fn matches(&self, finished: bool) -> Result<Vec<MatchSummary>, Message> {
        let sql = "SELECT id, updated_ms, summary FROM matches WHERE finished = ? AND ladder_id IS NULL
                   ORDER BY updated_ms DESC, id DESC";
        self.rows(sql, [finished], |row| {
            let at = jiff::Timestamp::from_millisecond(row.get(1)?)?;
            Ok(MatchSummary { id: row.get(0)?, at, summary: with_any_players(row.get_ref(2)?.as_str()?)? })
        })
    }

    pub fn saved_at(&self, id: MatchId) -> Result<jiff::Timestamp, Message> {
        let at_ms = self.db.query_row("SELECT updated_ms FROM matches WHERE id = ?", [id], |row| row.get(0));
        jiff::Timestamp::from_millisecond(at_ms.map_err(|why| self.explain(why))?).map_err(|why| self.explain(why))
    }

    /// The unfinished match that the window had open.
    pub fn match_in_window(&self) -> Result<Option<MatchId>, Message> {
        let sql = "SELECT id FROM matches WHERE finished = 0 AND ladder_id IS NULL AND in_window";
        self.db.query_row(sql, [], |row| row.get(0)).optional().map_err(|why| self.explain(why))
    }

    pub fn set_match_in_window(&self, id: Option<MatchId>) -> Result<(), Message> {
        let sql = "UPDATE matches SET in_window = (id IS ?) WHERE finished = 0 AND ladder_id IS NULL";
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

    pub(super) fn claim(&self, id: MatchId) -> Result<Claim, Message> {
        let lock = self.lock(&lock_name(id))?.ok_or_else(|| msg!("match-in-use", id = id))?;
        Ok(Claim { id, _lock: lock })
    }
}

fn lock_name(id: MatchId) -> String {
    format!("match-{id}")
}

/// Reads something with `players`, among whom may be a bot of other rules.
pub(super) fn with_any_players<T: DeserializeOwned>(json: &str) -> Result<T> {
    let mut value: Value = from_str(json)?;
    match value.get_mut("players") {
        Some(Value::Array(players)) => players.iter_mut().for_each(Player::make_readable),
        Some(Value::Object(sides)) => sides.values_mut().for_each(Player::make_readable),
        _ => {}
    }
    Ok(serde_json::from_value(value)?)
}

impl Stored {
    fn parse(&self) -> Result<(Table, Vec<LogEntry>)> {
        let mut table: Table = from_str(&self.table)?;
        table.game.roster = Arc::new(Roster::parse(&self.roster).map_err(|why| anyhow::anyhow!("roster: {why}"))?);
        Ok((table, self.entries()?))
    }

    fn parse_loosely(&self) -> Result<(Value, Value, Vec<Value>)> {
        Ok((from_str(&self.table)?, from_str(&self.roster)?, self.entries()?))
    }

    fn entries<T: DeserializeOwned>(&self) -> serde_json::Result<Vec<T>> {
        self.log.iter().map(|entry| from_str(entry)).collect()
    }
}

impl Packed {
    pub fn of(table: &Table) -> Self {
        let json = serde_json::to_vec(table).expect("a table is plain values");
        let mut state = Vec::new();
        ZlibEncoder::new(&json[..], Compression::fast()).read_to_end(&mut state).expect("a list takes any bytes");
        Self { summary: Summary::of(table), state }
    }
}

pub(super) fn add_roster(change: &Transaction, roster: &Roster) -> Result<i64> {
    let roster = serde_json::to_string(roster)?;
    change.execute("INSERT OR IGNORE INTO rosters (json) VALUES (?)", [&roster])?;
    Ok(change.query_row("SELECT id FROM rosters WHERE json = ?", [&roster], |row| row.get(0))?)
}

pub(super) fn add_match(
    change: &Transaction,
    roster: i64,
    fixture: Option<(LadderId, u32)>,
    packed: &Packed,
) -> Result<MatchId> {
    let sql = "INSERT INTO matches (roster_id, rules_version, started_ms, updated_ms, summary, ladder_id, fixture)
               VALUES (?1, ?2, ?3, ?3, '', ?4, ?5)";
    let (ladder, fixture) = fixture.unzip();
    let id = change.prepare_cached(sql)?.insert(params![roster, RULES_VERSION, now_ms(), ladder, fixture])?;
    put(change, id, packed)?;
    Ok(id)
}

fn put(change: &Transaction, id: MatchId, Packed { summary, state }: &Packed) -> Result<()> {
    let sql = "UPDATE matches SET updated_ms = iif(finished, updated_ms, ?), finished = ?, summary = ? WHERE id = ?";
    change.prepare_cached(sql)?.execute(params![
        now_ms(),
        summary.ending.is_some(),
        serde_json::to_string(summary)?,
        id
    ])?;
    change.prepare_cached("INSERT OR REPLACE INTO match_states VALUES (?, ?)")?.execute(params![id, state])?;
    Ok(())
}
