//! What Tidepool keeps on disk: the database and `settings.toml`, in one folder private to the user.

pub mod controls;
mod desk;
mod erase;
mod exports;
mod goals;
mod ladders;
mod locks;
mod matches;
mod pets;
pub mod placement;
mod races;
pub mod replay_file;
mod rescue;
mod salvage;
pub mod settings;
mod settings_file;
mod source;
mod tokens;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use rusqlite::{Connection, Params, Row, Transaction, TransactionBehavior};

pub use self::desk::RunningReview;
pub use self::goals::GoalId;
pub use self::ladders::{LadderClaim, LadderId, LadderSummary, SavedLadder};
pub use self::matches::{Claim, MatchId, MatchSummary, Packed, Saved};
pub use self::pets::PetFlag;
pub use self::rescue::set_aside_files;
pub use self::source::Source;
pub use self::tokens::Spender;
use crate::files::{self, cannot_write};
use crate::text::Message;

const DATABASE: &str = "tidepool.db";
const BACKUP_PREFIX: &str = "tidepool.db.v";
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
/// `user_version` counts how many of these have been applied. Released ones never change.
const MIGRATIONS: [&str; 5] = [
    include_str!("migrations/1-matches-and-races.sql"),
    include_str!("migrations/2-pets.sql"),
    include_str!("migrations/3-goals.sql"),
    include_str!("migrations/4-desk.sql"),
    include_str!("migrations/5-ladders.sql"),
];

pub struct Store {
    db: Connection,
    source: Source,
}

fn create_private(folder: &Path) -> Result<(), Message> {
    files::create_private(folder).map_err(|why| cannot_write(folder, why))
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, Message> {
        Source::on_disk(folder).open()
    }

    /// Looks at every page first, so that nothing is written to a damaged file.
    pub fn open_to_write(folder: &Path) -> Result<Self, Message> {
        Source::on_disk(folder).open_checked()
    }

    /// For another connection to the same records.
    pub fn source(&self) -> &Source {
        &self.source
    }

    fn explain(&self, error: impl Into<anyhow::Error>) -> Message {
        self.source.explain(error.into())
    }

    /// All or nothing.
    fn write<T>(&self, work: impl FnOnce(&Transaction) -> Result<T>) -> Result<T, Message> {
        let attempt = || -> Result<T> {
            let change = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
            let value = work(&change)?;
            change.commit()?;
            Ok(value)
        };
        attempt().map_err(|why| self.explain(why))
    }

    /// For what is written often and cost nothing. It outlasts the process, but a power cut may take it back.
    fn without_flush<T>(&self, write: impl FnOnce() -> Result<T, Message>) -> Result<T, Message> {
        let flush = |level| self.db.pragma_update(None, "synchronous", level).map_err(|why| self.explain(why));
        flush("normal")?;
        let written = write();
        flush("full").and(written)
    }

    /// Leaves out the rows that `read` cannot make sense of, and has the source count them.
    fn rows<T, All: FromIterator<T>>(
        &self,
        sql: &str,
        params: impl Params,
        mut read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<All, Message> {
        let (mut found, mut unreadable) = (Vec::new(), 0);
        let list = || -> rusqlite::Result<_> {
            let mut query = self.db.prepare(sql)?;
            let mut rows = query.query(params)?;
            while let Some(row) = rows.next()? {
                read(row).map_or_else(|_| unreadable += 1, |item| found.push(item));
            }
            drop(rows);
            Ok(query.expanded_sql())
        };
        let query = list().map_err(|why| self.explain(why))?;
        self.source.note_unreadable(query.unwrap_or_default(), unreadable);
        Ok(found.into_iter().collect())
    }
}

pub fn local_now() -> jiff::civil::DateTime {
    jiff::tz::TimeZone::system().to_datetime(jiff::Timestamp::now())
}

/// SQLite has only signed integers.
fn now_ms() -> i64 {
    crate::clock::now_ms().cast_signed()
}
