//! Copies what can still be read of a damaged database into a new one.

use std::path::Path;

use anyhow::Result;
use rusqlite::types::Value;
use rusqlite::{Connection, ErrorCode, OpenFlags, params_from_iter};

use super::source::{migrate, migrate_to, version};
use super::{MIGRATIONS, Source};

/// Makes a sound database at `draft`. Returns how many matches and races it has, or none if no row could be read.
pub(super) fn salvage(damaged: &Source, draft: &Path) -> Result<Option<u32>> {
    let mut new = Connection::open(draft)?;
    new.pragma_update(None, "foreign_keys", false)?;
    let change = new.transaction()?;
    let mut copied = 0;
    if let Some((old, written_as)) = open_to_read(damaged) {
        migrate_to(&change, written_as)?;
        let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
        let tables: Vec<String> = change.prepare(sql)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        for table in tables {
            // From each end up to the damage.
            let _is_whole = copy_rows(&old, &change, &table, "ASC", &mut copied)?
                || copy_rows(&old, &change, &table, "DESC", &mut copied)?;
        }
    }
    change.commit()?;
    migrate(&mut new)?;
    mend_links(&new)?;
    let sql = "SELECT (SELECT count(*) FROM matches) + (SELECT count(*) FROM races)";
    let count = new.query_row(sql, [], |row| row.get(0))?;
    // A log would not follow the draft to its new name.
    new.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    Ok((copied > 0).then_some(count))
}

fn open_to_read(damaged: &Source) -> Option<(Connection, usize)> {
    if damaged.is_stub() {
        return None;
    }
    let old = Connection::open_with_flags(damaged.path(), OpenFlags::SQLITE_OPEN_READ_ONLY).ok()?;
    // Lets SQLite read a file that is shorter than its header says.
    old.pragma_update(None, "writable_schema", true).ok()?;
    let written_as = version(&old).ok().filter(|&found| found <= MIGRATIONS.len())?;
    Some((old, written_as))
}

/// Returns whether the table could be read to its end. Only a fault of the new file's disk is an error.
fn copy_rows(old: &Connection, new: &Connection, table: &str, order: &str, copied: &mut usize) -> Result<bool> {
    let Ok(mut select) = old.prepare(&format!("SELECT * FROM {table} ORDER BY rowid {order}")) else {
        return Ok(false);
    };
    let columns = select.column_count();
    let sql = format!("INSERT OR REPLACE INTO {table} VALUES ({})", vec!["?"; columns].join(","));
    let Ok(mut insert) = new.prepare(&sql) else { return Ok(false) };
    let mut rows = select.raw_query();
    loop {
        let row = match rows.next() {
            Ok(Some(row)) => row,
            end => return Ok(end.is_ok()),
        };
        let values = (0..columns).map(|column| row.get::<_, Value>(column)).collect::<Result<Vec<_>, _>>();
        match values.and_then(|values| insert.execute(params_from_iter(values))) {
            Ok(count) => *copied += count,
            Err(why) if matches!(why.sqlite_error_code(), Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure)) => {
                return Err(why.into());
            }
            // A row that breaks the table's rules is part of the damage.
            Err(_) => {}
        }
    }
}

/// A match outlives its roster and its ladder: it can no longer be replayed or rated, but its result still stands.
fn mend_links(db: &Connection) -> rusqlite::Result<()> {
    db.execute_batch(
        "DELETE FROM matches WHERE typeof(roster_id) <> 'integer';
         DELETE FROM ladders WHERE typeof(roster_id) <> 'integer';
         INSERT OR IGNORE INTO rosters SELECT roster_id, 'lost ' || roster_id
             FROM (SELECT roster_id FROM matches UNION SELECT roster_id FROM ladders);
         UPDATE matches SET ladder_id = NULL, fixture = NULL WHERE ladder_id NOT IN (SELECT id FROM ladders);
         DELETE FROM matches WHERE NOT finished AND id NOT IN (SELECT match_id FROM match_states);
         DELETE FROM match_states WHERE match_id NOT IN (SELECT id FROM matches);
         DELETE FROM match_log WHERE match_id NOT IN (SELECT id FROM matches);",
    )
}
