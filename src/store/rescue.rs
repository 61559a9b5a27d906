//! What the window does about a database that cannot be used. Its bytes are never changed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE as NO_CHECKPOINT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode};

use super::salvage::salvage;
use super::source::{version, with_logs};
use super::{Source, Store, cannot_write, local_now};
use crate::msg;
use crate::text::Message;

const SET_ASIDE_PREFIX: &str = "damaged-";
/// Long enough for a command that only looks, as `doctor` does.
const WAIT_FOR_OTHERS: Duration = Duration::from_secs(2);

impl Store {
    /// Sets a damaged database aside and keeps what can be read of it. With any other fault the records are in memory.
    /// The message says which.
    pub fn open_or_rescue(folder: &Path) -> (Self, Option<Message>) {
        let source = Source::on_disk(folder);
        let opened = match source.open_checked() {
            Err(why) if why == source.damaged() => start_afresh(&source),
            // Only a write shows that the file is read-only or the disk is full.
            opened => opened.and_then(|store| {
                store.write(|change| Ok(change.pragma_update(None, "user_version", version(change)? as u32)?))?;
                Ok((store, None))
            }),
        };
        opened.unwrap_or_else(|why| in_memory(folder, why))
    }

    /// Looks at every page of the database, if there is one, and changes nothing.
    pub fn examine(folder: &Path) -> Result<(), Message> {
        let source = Source::on_disk(folder);
        let checked = if source.path().exists() { source.connect().and_then(|db| source.check(&db)) } else { Ok(()) };
        checked.map_err(|why| source.explain(why))
    }
}

fn in_memory(folder: &Path, why: Message) -> (Store, Option<Message>) {
    let store = Source::in_memory(folder).open().expect("a database in memory needs nothing of the system");
    (store, Some(msg!("store-not-kept").because(why)))
}

/// The damaged databases that the user has not deleted yet.
pub fn set_aside_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_set_aside = |name: &str| name.starts_with(SET_ASIDE_PREFIX) && name.ends_with(".db");
    entries.filter(|entry| is_set_aside(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect()
}

/// The damaged file keeps its name until the new one is whole, so a salvage that is cut short is made again.
fn start_afresh(source: &Source) -> Result<(Store, Option<Message>), Message> {
    let aside = source.folder.join(format!("{SET_ASIDE_PREFIX}{}.db", local_now().strftime("%Y%m%d-%H%M%S-%3f")));
    let turn = source.take_turn()?;
    if is_open_elsewhere(source) {
        return Err(msg!("store-damaged-in-use", path = source.path().display()));
    }
    let mut saved = None;
    let replaced = source.draft_as(&source.path(), |draft| {
        saved = salvage(source, draft)?;
        for (from, to) in with_logs(&source.path()).iter().zip(with_logs(&aside)).filter(|(from, _)| from.exists()) {
            fs::rename(from, to).map_err(|why| cannot_write(from, why))?;
        }
        Ok(())
    });
    replaced.map_err(|why| source.explain(why))?;
    drop(turn);
    let news = match saved {
        None => msg!("store-set-aside", path = aside.display()),
        Some(count) => msg!("store-salvaged", path = aside.display(), count = count),
    };
    Ok((source.open()?, Some(news)))
}

/// Another Tidepool would go on saving into the file after it was set aside.
fn is_open_elsewhere(source: &Source) -> bool {
    let read_alone = || {
        let db = Connection::open(source.path())?;
        db.set_db_config(NO_CHECKPOINT_ON_CLOSE, true)?;
        db.busy_timeout(WAIT_FOR_OTHERS)?;
        db.pragma_update(None, "locking_mode", "exclusive")?;
        version(&db)
    };
    !source.is_stub() && read_alone().is_err_and(|why| why.sqlite_error_code() == Some(ErrorCode::DatabaseBusy))
}
