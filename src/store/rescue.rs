//! What the window does about a database that cannot be used. Its bytes are never changed.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags, params_from_iter};

use super::source::{version, with_logs};
use super::{MIGRATIONS, Source, Store, cannot_write, local_now};
use crate::msg;
use crate::text::Message;

const SET_ASIDE_PREFIX: &str = "damaged-";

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

fn start_afresh(source: &Source) -> Result<(Store, Option<Message>), Message> {
    let aside = source.folder.join(format!("{SET_ASIDE_PREFIX}{}.db", local_now().strftime("%Y%m%d-%H%M%S-%3f")));
    let turn = source.take_turn()?;
    for (from, to) in with_logs(&source.path()).iter().zip(with_logs(&aside)).filter(|(from, _)| from.exists()) {
        fs::rename(from, to).map_err(|why| cannot_write(from, why))?;
    }
    drop(turn);
    let store = source.open()?;
    let saved = store.write(|change| salvage(&aside, change)).unwrap_or(0);
    let news = match saved {
        0 => msg!("store-set-aside", path = aside.display()),
        count => msg!("store-salvaged", path = aside.display(), count = count),
    };
    Ok((store, Some(news)))
}

/// Copies the rows that can be read, and returns how many matches and races are among them.
fn salvage(damaged: &Path, new: &Connection) -> Result<u32> {
    // SQLite would delete the write-ahead log of an empty file.
    anyhow::ensure!(fs::metadata(damaged)?.len() > 1);
    let old = Connection::open_with_flags(damaged, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // Lets SQLite read a file that is shorter than its header says.
    old.pragma_update(None, "writable_schema", true)?;
    anyhow::ensure!(version(&old)? == MIGRATIONS.len());
    new.pragma_update(None, "defer_foreign_keys", true)?;
    let mut tables = new.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")?;
    for table in tables.query_map([], |row| row.get(0))?.collect::<Result<Vec<String>, _>>()? {
        // From each end up to the damage.
        if copy_rows(&old, new, &table, "ASC").is_err() {
            copy_rows(&old, new, &table, "DESC").ok();
        }
    }
    // Many matches share one roster. Without it they cannot be replayed, but their results still stand.
    let sql = "INSERT OR IGNORE INTO rosters SELECT roster_id, 'lost ' || roster_id
               FROM (SELECT roster_id FROM matches UNION SELECT roster_id FROM ladders)";
    new.execute(sql, [])?;
    let mut orphans = new.prepare("SELECT \"table\", rowid FROM pragma_foreign_key_check")?;
    for (table, id) in orphans.query_map([], |row| row.try_into())?.collect::<Result<Vec<(String, i64)>, _>>()? {
        new.execute(&format!("DELETE FROM {table} WHERE rowid = ?"), [id])?;
    }
    new.execute("DELETE FROM matches WHERE NOT finished AND id NOT IN (SELECT match_id FROM match_states)", [])?;
    Ok(new.query_row("SELECT (SELECT count(*) FROM matches) + (SELECT count(*) FROM races)", [], |row| row.get(0))?)
}

fn copy_rows(old: &Connection, new: &Connection, table: &str, order: &str) -> Result<()> {
    let mut select = old.prepare(&format!("SELECT * FROM {table} ORDER BY rowid {order}"))?;
    let columns = select.column_count();
    let mut insert =
        new.prepare(&format!("INSERT OR REPLACE INTO {table} VALUES ({})", vec!["?"; columns].join(",")))?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let values = (0..columns).map(|column| row.get::<_, Value>(column)).collect::<Result<Vec<_>, _>>();
        // A row that breaks the table's rules is part of the damage.
        values.and_then(|values| insert.execute(params_from_iter(values))).ok();
    }
    Ok(())
}
