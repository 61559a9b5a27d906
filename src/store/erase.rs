//! Erasing that leaves nothing on disk.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Error, Result, ensure};
use rusqlite::{Connection, Params};

use super::{BACKUP_PREFIX, BUSY_TIMEOUT, Store};
use crate::msg;
use crate::text::Message;

/// A file that may still hold what was to be erased, and why.
pub(super) struct Left(PathBuf, Error);

impl Left {
    pub fn explain(self, saying: impl FnOnce(&Path) -> Message) -> Message {
        saying(&self.0).because(self.1.downcast().unwrap_or_else(|why| msg!("as-it-is", text = why)))
    }
}

impl Store {
    /// Runs a statement that drops text from `table`, in the database and in its backups.
    pub(super) fn erase(&self, table: &str, sql: &str, params: impl Params + Copy) -> Result<(), Left> {
        let file = self.source.path();
        let own = erase(&self.db, table, sql, params).and_then(|()| {
            // The records in memory stand in for a file that must be left alone.
            ensure!(self.source.is_on_disk() || !file.exists(), msg!("store-out-of-reach"));
            Ok(())
        });
        own.map_err(|why| Left(file, why)).and(each_file(&self.source.folder, BACKUP_PREFIX, |backup| {
            erase(&Connection::open(backup)?, table, sql, params)
        }))
    }
}

/// Deleting alone would leave the text in free pages, in the slack of live ones and in the write-ahead log.
fn erase(db: &Connection, table: &str, sql: &str, params: impl Params) -> Result<()> {
    db.busy_timeout(BUSY_TIMEOUT)?;
    // A backup may be older than the table.
    if !db.prepare("SELECT 1 FROM sqlite_schema WHERE name = ?")?.exists([table])? {
        return Ok(());
    }
    db.pragma_update(None, "secure_delete", true)?;
    db.execute(sql, params)?;
    db.execute_batch("VACUUM")?;
    let is_busy: bool = db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    ensure!(!is_busy, msg!("store-being-read"));
    Ok(())
}

/// Clears the files whose names start with `prefix`. One that fails stops none of the others.
pub(super) fn each_file(folder: &Path, prefix: &str, clear: impl Fn(&Path) -> Result<()>) -> Result<(), Left> {
    let entries: Vec<_> = match fs::read_dir(folder) {
        Err(why) if why.kind() == io::ErrorKind::NotFound => Vec::new(),
        entries => entries.and_then(Iterator::collect).map_err(|why| Left(folder.to_owned(), why.into()))?,
    };
    let named = entries.iter().filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    let results: Vec<_> = named.map(|entry| clear(&entry.path()).map_err(|why| Left(entry.path(), why))).collect();
    results.into_iter().collect()
}
