//! Races as JSON and CSV, the same from the window and from `tidepool records`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use jiff::Timestamp;
use serde::Serialize;

use super::{Outcome, Record};
use crate::games::Level;
use crate::text::{escaped, sheet_cell};

/// The CSV columns that follow `id`, `kind` and `at`.
pub const COLUMNS: [&str; 8] = ["game", "level", "outcome", "millis", "project", "excerpt", "mid_task", "facts"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Json,
}

#[derive(Serialize)]
pub struct Row<'a> {
    pub id: i64,
    pub kind: &'static str,
    pub at: String,
    game: &'a str,
    level: Level,
    outcome: Outcome,
    millis: u64,
    project: &'a str,
    excerpt: &'a str,
    mid_task: bool,
    facts: BTreeMap<&'a str, u64>,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Json => "json",
        }
    }

    pub fn write(self, races: &[(i64, Record)], mut out: impl Write) -> io::Result<()> {
        let rows = races.iter().map(Row::of);
        match self {
            Self::Json => {
                writeln!(out, "{}", escaped(&serde_json::to_string(&rows.collect::<Vec<_>>())?))?;
                out.flush()
            }
            Self::Csv => {
                let mut sheet = csv::WriterBuilder::new().has_headers(false).from_writer(out);
                sheet.write_record(["id", "kind", "at"].into_iter().chain(COLUMNS))?;
                for row in rows {
                    sheet.serialize((row.id, row.kind, &row.at, row.cells()))?;
                }
                sheet.flush()
            }
        }
    }
}

impl<'a> Row<'a> {
    pub fn of((id, record): &'a (i64, Record)) -> Self {
        Self {
            id: *id,
            kind: "race",
            at: format!("{:.0}", started(record)),
            game: &record.game,
            level: record.level,
            outcome: record.outcome,
            millis: record.millis,
            project: &record.project,
            excerpt: &record.excerpt,
            mid_task: record.mid_task,
            facts: record.facts.iter().map(|(name, number)| (name.as_str(), *number)).collect(),
        }
    }

    /// One for each of [`COLUMNS`], none of which a spreadsheet takes for a formula.
    pub fn cells(&self) -> [String; COLUMNS.len()] {
        let facts: Vec<_> = self.facts.iter().map(|(name, number)| format!("{name}={number}")).collect();
        [
            sheet_cell(self.game),
            self.level.id().into(),
            self.outcome.id().into(),
            self.millis.to_string(),
            sheet_cell(self.project),
            sheet_cell(self.excerpt),
            self.mid_task.to_string(),
            sheet_cell(&facts.join(" ")),
        ]
    }
}

pub fn started(record: &Record) -> Timestamp {
    i64::try_from(record.started_ms).ok().and_then(|ms| Timestamp::from_millisecond(ms).ok()).unwrap_or(Timestamp::MAX)
}
