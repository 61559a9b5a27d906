//! Erasing that leaves nothing on disk.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Error, Result, ensure};
use rusqlite::{Connection, Params};

use super::{BACKUP_PREFIX, BUSY_TIMEOUT, DATABASE, Store};

/// A file that may still hold what was to be erased, and why.
pub(super) type Left = (PathBuf, Error);

impl Store {
    /// Runs a statement that drops text from `table`, in the database and in its backups.
    pub(super) fn erase(&self, table: &str, sql: &str, params: impl Params + Copy) -> Result<(), Left> {
        let own = erase(&self.db, table, sql, params).map_err(|why| (self.source.folder.join(DATABASE), why));
        own.and(each_file(&self.source.folder, BACKUP_PREFIX, |backup| {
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
    ensure!(!is_busy, "another program is reading it");
    Ok(())
}

/// Clears the files whose names start with `prefix`. One that fails stops none of the others.
pub(super) fn each_file(folder: &Path, prefix: &str, clear: impl Fn(&Path) -> Result<()>) -> Result<(), Left> {
    let entries: Vec<_> = match fs::read_dir(folder) {
        Err(why) if why.kind() == io::ErrorKind::NotFound => Vec::new(),
        entries => entries.and_then(Iterator::collect).map_err(|why| (folder.to_owned(), why.into()))?,
    };
    let named = entries.iter().filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    let results: Vec<_> = named.map(|entry| clear(&entry.path()).map_err(|why| (entry.path(), why))).collect();
    results.into_iter().collect()
}
