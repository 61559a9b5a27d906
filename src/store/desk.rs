//! Task modes, reviews and Auto's decisions, by DSH's session id.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use rusqlite::{Params, Row, params};

use super::{Store, now_ms};
use crate::desk::{Mode, Report, Review, Route};
use crate::text::Message;

#[derive(Clone, Copy, Debug, Default)]
pub struct ModeSince {
    pub mode: Mode,
    pub since_ms: u64,
}

#[derive(Clone, Debug)]
pub struct RunningReview {
    pub session: String,
    pub turn: u32,
    /// The relay that runs it.
    pub instance: String,
}

impl Store {
    /// Of the sessions that are not in the normal one.
    pub fn modes(&self) -> Result<BTreeMap<String, ModeSince>, Message> {
        self.rows("SELECT session, mode, since_ms FROM desk_modes", [], |row| {
            let mode = Mode::from_id(row.get_ref(1)?.as_str()?).context("a session has an unknown mode")?;
            Ok((row.get(0)?, ModeSince { mode, since_ms: row.get::<_, i64>(2)?.unsigned_abs() }))
        })
    }

    pub fn mode(&self, session: &str) -> Result<Mode, Message> {
        Ok(self.modes()?.remove(session).unwrap_or_default().mode)
    }

    pub fn set_mode(&self, session: &str, mode: Mode) -> Result<(), Message> {
        let set = "INSERT INTO desk_modes VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET mode = ?2, since_ms = ?3 WHERE mode != ?2";
        match mode {
            Mode::Normal => self.desk_change("DELETE FROM desk_modes WHERE session = ?", [session]),
            mode => self.desk_change(set, params![session, mode.id(), now_ms()]),
        }
        .map(drop)
    }

    /// False if that turn has its review already, whichever process began it.
    pub fn begin_review(&self, review: &RunningReview) -> Result<bool, Message> {
        let sql = "INSERT OR IGNORE INTO desk_reviews (session, turn, instance) VALUES (?, ?, ?)";
        self.desk_change(sql, params![review.session, review.turn, review.instance])
    }

    /// For one that no reviewer was started for, so that it can be begun again.
    pub fn forget_review(&self, review: &RunningReview) -> Result<(), Message> {
        let sql = "DELETE FROM desk_reviews WHERE session = ? AND turn = ? AND report IS NULL";
        self.desk_change(sql, params![review.session, review.turn]).map(drop)
    }

    /// False if it had ended already. Only a report replaces the news that there is none.
    pub fn end_review(&self, review: &RunningReview, report: &Report) -> Result<bool, Message> {
        let (text, why) = match report {
            Report::Running => (None, None),
            Report::Ready(text) => (Some(text), None),
            Report::Unavailable(why) => (None, Some(serde_json::to_string(why).map_err(|why| self.explain(why))?)),
        };
        let sql = "UPDATE desk_reviews SET report = ?1, unavailable = ?2
                   WHERE session = ?3 AND turn = ?4 AND report IS NULL AND (unavailable IS NULL OR ?1 IS NOT NULL)";
        self.desk_change(sql, params![text, why, review.session, review.turn])
    }

    pub fn mark_review_sent(&self, session: &str, turn: u32) -> Result<(), Message> {
        self.desk_change("UPDATE desk_reviews SET sent = 1 WHERE session = ? AND turn = ?", params![session, turn])
            .map(drop)
    }

    /// By turn.
    pub fn reviews(&self, session: &str) -> Result<Vec<Review>, Message> {
        let sql = "SELECT turn, report, unavailable, sent FROM desk_reviews WHERE session = ? ORDER BY turn";
        self.rows(sql, [session], |row| {
            let report = match (row.get(1)?, row.get_ref(2)?.as_str_or_null()?) {
                (Some(text), _) => Report::Ready(text),
                (None, Some(why)) => Report::Unavailable(serde_json::from_str(why)?),
                (None, None) => Report::Running,
            };
            Ok(Review { turn: row.get(0)?, report, sent: row.get(3)? })
        })
    }

    pub fn running_reviews(&self) -> Result<Vec<RunningReview>, Message> {
        let sql = "SELECT session, turn, instance FROM desk_reviews WHERE report IS NULL AND unavailable IS NULL";
        self.rows(sql, [], |row| Ok(RunningReview { session: row.get(0)?, turn: row.get(1)?, instance: row.get(2)? }))
    }

    pub fn set_route(&self, session: &str, route: &Route) -> Result<(), Message> {
        let json = serde_json::to_string(route).map_err(|why| self.explain(why))?;
        self.desk_change("INSERT OR REPLACE INTO desk_routes VALUES (?, ?)", [session, &json]).map(drop)
    }

    pub fn route(&self, session: &str) -> Result<Option<Route>, Message> {
        let read = |row: &Row| Ok(serde_json::from_str(row.get_ref(0)?.as_str()?)?);
        Ok(self.rows::<_, Vec<_>>("SELECT json FROM desk_routes WHERE session = ?", [session], read)?.pop())
    }

    pub fn has_routes(&self) -> Result<bool, Message> {
        Ok(!self.rows::<_, Vec<_>>("SELECT 1 FROM desk_routes LIMIT 1", [], |_| Ok(()))?.is_empty())
    }

    /// Says whether a row changed.
    fn desk_change(&self, sql: &str, params: impl Params) -> Result<bool, Message> {
        Ok(self.db.execute(sql, params).map_err(|why| self.explain(why))? > 0)
    }
}
