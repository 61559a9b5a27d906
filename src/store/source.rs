//! Where the records are, and how their database is created, opened and brought up to date.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use anyhow::{Result, bail};
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE as NO_CHECKPOINT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::{BACKUP_PREFIX, BUSY_TIMEOUT, DATABASE, MIGRATIONS, Store, cannot_write, create_private, now_ms};
use crate::text::Message;
use crate::{files, msg};

/// A new database or backup gets its name only when it is whole.
const DRAFT: &str = "tidepool.db.draft";
const SMALLEST_PAGE: u64 = 512;

#[derive(Clone)]
pub struct Source {
    pub(super) folder: PathBuf,
    pub(super) memory: Option<Arc<Memory>>,
    unreadable: Arc<Mutex<Unreadable>>,
}

/// Records that last as long as a connection to them does.
pub(super) struct Memory {
    uri: String,
    pub locks: Mutex<BTreeMap<String, Weak<()>>>,
}

#[derive(Default)]
struct Unreadable {
    by_query: BTreeMap<String, usize>,
    untold: usize,
}

impl Source {
    pub(super) fn on_disk(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), memory: None, unreadable: Arc::default() }
    }

    /// Exports still go to the folder.
    pub(super) fn in_memory(folder: &Path) -> Self {
        let memory = Memory { uri: format!("file:/{}?vfs=memdb", rand::random::<u64>()), locks: Mutex::default() };
        Self { memory: Some(Arc::new(memory)), ..Self::on_disk(folder) }
    }

    pub fn is_on_disk(&self) -> bool {
        self.memory.is_none()
    }

    pub fn open(&self) -> Result<Store, Message> {
        self.open_with(false)
    }

    pub(super) fn open_checked(&self) -> Result<Store, Message> {
        self.open_with(true)
    }

    /// Only a connection that has looked at every page upgrades the file, or merges a log that it found beside it.
    fn open_with(&self, wants_check: bool) -> Result<Store, Message> {
        let open = || -> Result<_> {
            if self.is_on_disk() && !self.path().exists() {
                self.create()?;
            }
            let [_, _, log, _] = with_logs(&self.path());
            let has_log = fs::metadata(log).is_ok_and(|log| log.len() > 0);
            let mut db = self.connect()?;
            let is_old = version(&db)? < MIGRATIONS.len();
            let is_checked = wants_check || is_old;
            if is_checked {
                self.check(&db)?;
            }
            if is_old {
                self.upgrade(&mut db)?;
            }
            db.set_db_config(NO_CHECKPOINT_ON_CLOSE, has_log && !is_checked)?;
            Ok(db)
        };
        Ok(Store { db: open().map_err(|why| self.explain(why))?, source: self.clone() })
    }

    /// Nothing is written through it, not even at its close.
    pub(super) fn connect(&self) -> Result<Connection> {
        let db = match &self.memory {
            Some(memory) => Connection::open(&memory.uri)?,
            None if self.is_stub() => bail!(self.damaged()),
            None => Connection::open_with_flags(self.path(), OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?,
        };
        db.set_db_config(NO_CHECKPOINT_ON_CLOSE, true)?;
        db.busy_timeout(BUSY_TIMEOUT)?;
        match version(&db)? {
            0 if self.is_on_disk() => bail!(self.damaged()),
            found if found > MIGRATIONS.len() => bail!(msg!("store-newer", path = self.path().display())),
            // On macOS only `fullfsync` reaches the disk itself.
            _ => db.execute_batch("PRAGMA foreign_keys = on; PRAGMA synchronous = full; PRAGMA fullfsync = on")?,
        }
        Ok(db)
    }

    /// SQLite would take such a file for a new one, and delete its write-ahead log.
    pub(super) fn is_stub(&self) -> bool {
        fs::metadata(self.path()).is_ok_and(|file| file.len() < SMALLEST_PAGE)
    }

    pub(super) fn check(&self, db: &Connection) -> Result<()> {
        let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if verdict == "ok" { Ok(()) } else { Err(self.damaged().into()) }
    }

    fn create(&self) -> Result<()> {
        let _turn = self.take_turn()?;
        if self.path().exists() {
            return Ok(());
        }
        // The log of a database that was moved away would be played into this one.
        remove_with_logs(&self.path())?;
        self.draft_as(&self.path(), |draft| {
            let mut db = Connection::open(draft)?;
            db.pragma_update(None, "synchronous", "off")?;
            migrate(&mut db)
        })
    }

    fn upgrade(&self, db: &mut Connection) -> Result<()> {
        let _turn = self.is_on_disk().then(|| self.take_turn()).transpose()?;
        let from = version(db)?;
        if (1..MIGRATIONS.len()).contains(&from) {
            let backup = self.folder.join(format!("{BACKUP_PREFIX}{from}-{}", now_ms()));
            self.draft_as(&backup, |draft| Ok(db.execute("VACUUM INTO ?", [draft.to_string_lossy()]).map(drop)?))?;
        }
        migrate(db)
    }

    pub(super) fn draft_as(&self, path: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let draft = self.folder.join(DRAFT);
        let name = || File::options().write(true).open(&draft)?.sync_all().and_then(|()| fs::rename(&draft, path));
        remove_with_logs(&draft)?;
        // SQLite would let everyone read it. Its logs get the same mode.
        files::private_options().write(true).create_new(true).open(&draft).map_err(|why| cannot_write(path, why))?;
        let written = write(&draft).and_then(|()| Ok(name().map_err(|why| cannot_write(path, why))?));
        remove_with_logs(&draft)?;
        files::sync_folder(&self.folder);
        written
    }

    /// Makes other processes wait with creating, migrating or moving the database until the file is dropped.
    pub(super) fn take_turn(&self) -> Result<File, Message> {
        create_private(&self.folder)?;
        let turn = File::create(self.folder.join("migrate.lock")).and_then(|turn| turn.lock().map(|()| turn));
        turn.map_err(|why| cannot_write(&self.path(), why))
    }

    pub(super) fn path(&self) -> PathBuf {
        self.folder.join(DATABASE)
    }

    pub(super) fn damaged(&self) -> Message {
        msg!("store-damaged", path = self.path().display())
    }

    pub(super) fn explain(&self, error: anyhow::Error) -> Message {
        use ErrorCode::*;
        let path = self.path();
        match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
            Some(NotADatabase | DatabaseCorrupt) => self.damaged(),
            Some(DiskFull) => msg!("disk-full", path = path.display()),
            // Also what SQLite makes of a quota, and of a disk with no room for its index of the log.
            Some(SystemIoFailure) => msg!("disk-full-or-failing", path = path.display()),
            Some(ReadOnly | CannotOpen | PermissionDenied) => msg!("file-read-only", path = path.display()),
            Some(_) => msg!("store-failed", path = path.display(), why = error),
            None => {
                error.downcast().unwrap_or_else(|why| msg!("store-entry-unreadable", path = path.display(), why = why))
            }
        }
    }

    pub(super) fn note_unreadable(&self, query: String, count: usize) {
        if count > 0
            && let Ok(mut rows) = self.unreadable.lock()
        {
            let told = rows.by_query.insert(query, count).unwrap_or(0);
            rows.untold += count.saturating_sub(told);
        }
    }

    /// Says once that rows have been left out of a list.
    pub fn take_unreadable(&self) -> Option<Message> {
        let count = std::mem::take(&mut self.unreadable.lock().ok()?.untold);
        (count > 0).then(|| msg!("store-rows-unreadable", path = self.path().display(), count = count))
    }
}

pub(super) fn version(db: &Connection) -> rusqlite::Result<usize> {
    db.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0)).map(|version| version.max(0) as usize)
}

pub(super) fn migrate(db: &mut Connection) -> Result<()> {
    let change = db.transaction_with_behavior(TransactionBehavior::Exclusive)?;
    migrate_to(&change, MIGRATIONS.len())?;
    change.commit()?;
    Ok(db.pragma_update(None, "journal_mode", "wal")?)
}

pub(super) fn migrate_to(db: &Connection, wanted: usize) -> Result<()> {
    for (done, sql) in (1..).zip(MIGRATIONS).take(wanted).skip(version(db)?) {
        db.execute_batch(sql)?;
        db.pragma_update(None, "user_version", done)?;
    }
    Ok(())
}

/// A database's logs, and then the file itself.
pub(super) fn with_logs(database: &Path) -> [PathBuf; 4] {
    ["-journal", "-shm", "-wal", ""].map(|ending| [database.as_os_str(), ending.as_ref()].join("".as_ref()).into())
}

fn remove_with_logs(database: &Path) -> Result<(), Message> {
    with_logs(database).iter().try_for_each(|file| match fs::remove_file(file) {
        Err(why) if why.kind() != ErrorKind::NotFound => Err(cannot_write(file, why)),
        _ => Ok(()),
    })
}
