//! Races in the database, their exports, and the board that the window had open.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rusqlite::{OptionalExtension, Row, params};

use super::Store;
use super::erase::each_file;
use super::exports::EXPORTS;
use crate::games::Level;
use crate::msg;
use crate::race::{Format, Outcome, Record};
use crate::text::Message;

const EXPORT_PREFIX: &str = "races-";

impl Store {
    pub fn add_race(&self, record: &Record) -> Result<(), Message> {
        let Record { game, level, outcome, started_ms, millis, excerpt, project, mid_task, facts } = record;
        let add = || -> Result<_> {
            let sql = "INSERT INTO races (game, level, outcome, started_ms, millis, excerpt, project, mid_task, facts)
                       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";
            let (started_ms, millis) = (i64::try_from(*started_ms)?, i64::try_from(*millis)?);
            let facts = serde_json::to_string(facts)?;
            let row = params![game, level.id(), outcome.id(), started_ms, millis, excerpt, project, mid_task, facts];
            Ok(self.db.execute(sql, row)?)
        };
        add().map(drop).map_err(|why| self.explain(why))
    }

    /// Every race with its id, the newest first.
    pub fn races(&self) -> Result<Vec<(i64, Record)>, Message> {
        self.newest_races(i64::MAX)
    }

    pub fn last_race(&self) -> Result<Option<Record>, Message> {
        Ok(self.newest_races(1)?.pop().map(|(_, record)| record))
    }

    fn newest_races(&self, limit: i64) -> Result<Vec<(i64, Record)>, Message> {
        let sql = "SELECT id, game, level, outcome, started_ms, millis, excerpt, project, mid_task, facts
                   FROM races ORDER BY id DESC LIMIT ?";
        self.rows(sql, [limit], read_race)
    }

    pub fn export_races(&self, races: &[(i64, Record)], format: Format) -> Result<PathBuf, Message> {
        self.export(EXPORT_PREFIX, format.extension(), |out| format.write(races, out))
    }

    /// Erases every race from the database, its backups and the exports. A file that fails stops none of the others.
    pub fn clear_races(&self) -> Result<(), Message> {
        let rows = self.erase("races", "DELETE FROM races", ());
        let exports =
            each_file(&self.source.folder.join(EXPORTS), EXPORT_PREFIX, |export| Ok(fs::remove_file(export)?));
        rows.and(exports).map_err(|left| left.explain(|path| msg!("race-not-erased", path = path.display())))
    }

    pub fn board(&self) -> Result<Option<String>, Message> {
        self.db.query_row("SELECT json FROM board", [], |row| row.get(0)).optional().map_err(|why| self.explain(why))
    }

    pub fn set_board(&self, board: Option<&str>) -> Result<(), Message> {
        let change = || match board {
            Some(json) => self.db.execute("INSERT OR REPLACE INTO board VALUES (1, ?)", [json]),
            None => self.db.execute("DELETE FROM board", []),
        };
        self.without_flush(|| change().map(drop).map_err(|why| self.explain(why)))
    }
}

fn read_race(row: &Row) -> Result<(i64, Record)> {
    let text = |column: usize| -> Result<&str> { Ok(row.get_ref(column)?.as_str()?) };
    let count = |column: usize| -> Result<u64> { Ok(row.get::<_, i64>(column)?.try_into()?) };
    let (level, outcome) = (text(2)?, text(3)?);
    let record = Record {
        game: row.get(1)?,
        level: Level::ALL.into_iter().find(|known| known.id() == level).context("a race has an unknown level")?,
        outcome: Outcome::ALL
            .into_iter()
            .find(|known| known.id() == outcome)
            .context("a race has an unknown outcome")?,
        started_ms: count(4)?,
        millis: count(5)?,
        excerpt: row.get(6)?,
        project: row.get(7)?,
        mid_task: row.get(8)?,
        facts: serde_json::from_str(text(9)?)?,
    };
    Ok((row.get(0)?, record))
}
