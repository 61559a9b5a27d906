//! What Tidepool keeps on disk: the database and `settings.toml`, in one folder private to the user.

pub mod controls;
mod desk;
mod erase;
mod exports;
mod goals;
mod ladders;
mod matches;
mod pets;
pub mod placement;
mod races;
pub mod replay_file;
pub mod settings;
mod tokens;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, TransactionBehavior};

pub use self::desk::RunningReview;
pub use self::goals::GoalId;
pub use self::ladders::{LadderClaim, LadderId, LadderSummary, SavedLadder};
pub use self::matches::{Claim, MatchId, MatchSummary, Packed, Saved};
pub use self::pets::PetFlag;
pub use self::tokens::Spender;
use crate::text::Message;
use crate::{files, msg};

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
    folder: PathBuf,
}

fn create_private(folder: &Path) -> Result<(), Message> {
    files::create_private(folder).map_err(|why| cannot_write(folder, why))
}

fn cannot_write(path: &Path, why: impl std::fmt::Display) -> Message {
    msg!("file-unwritable", path = path.display(), why = why)
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, Message> {
        create_private(folder)?;
        let path = folder.join(DATABASE);
        let db = Connection::open(&path).map_err(|why| cannot_write(&path, why))?;
        let mut store = Self { db, folder: folder.to_owned() };
        let version = store.prepare().map_err(|why| store.explain(why))?;
        if version > MIGRATIONS.len() {
            return Err(msg!("store-newer", path = path.display()));
        }
        Ok(store)
    }

    /// Brings an older database up to date, and returns the version that it then has.
    fn prepare(&mut self) -> anyhow::Result<usize> {
        let version = |db: &Connection| db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
        self.db.busy_timeout(BUSY_TIMEOUT)?;
        self.db.pragma_update(None, "foreign_keys", true)?;
        // With a write-ahead log this loses nothing when the process dies, and spares a flush per move.
        self.db.pragma_update(None, "synchronous", "normal")?;
        if (version(&self.db)? as usize) < MIGRATIONS.len() {
            // SQLite does not wait for a change of journal mode, so first runs take turns.
            let turn = File::create(self.folder.join("migrate.lock"))?;
            turn.lock()?;
            let from = version(&self.db)? as usize;
            if (1..MIGRATIONS.len()).contains(&from) {
                let backup = self.folder.join(format!("{BACKUP_PREFIX}{from}-{}", now_ms()));
                self.db.execute("VACUUM INTO ?", [backup.to_string_lossy()])?;
            }
            self.db.pragma_update(None, "journal_mode", "wal")?;
            let change = self.db.transaction_with_behavior(TransactionBehavior::Exclusive)?;
            for (done, sql) in (1..).zip(MIGRATIONS).skip(from) {
                change.execute_batch(sql)?;
                change.pragma_update(None, "user_version", done)?;
            }
            change.commit()?;
        }
        Ok(version(&self.db)? as usize)
    }

    fn explain(&self, error: impl Into<anyhow::Error>) -> Message {
        let (error, path) = (error.into(), self.folder.join(DATABASE));
        match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => msg!("store-damaged", path = path.display()),
            _ => msg!("store-failed", path = path.display(), why = error),
        }
    }
}

pub fn local_now() -> jiff::civil::DateTime {
    jiff::tz::TimeZone::system().to_datetime(jiff::Timestamp::now())
}

pub fn now_ms() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}
