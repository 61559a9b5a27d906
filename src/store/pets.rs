//! What pets remember: their chats, their facts, and what they have already done.

use anyhow::Result;
use rusqlite::{Connection, Params, Row, params};

use super::Store;
use crate::msg;
use crate::pet::{Fact, Line, Speaker};
use crate::text::Message;

const LATEST_FIRST: &str = "FROM chat_lines WHERE pet = ?1 ORDER BY at_ms DESC, id DESC";

#[derive(Clone, Copy, Debug)]
pub enum PetFlag {
    /// The offer to import dsh-pet's chats was taken or declined.
    ImportSettled,
    /// The balance is low, and the user has been told.
    WarnedOfBalance,
}

impl PetFlag {
    fn id(self) -> &'static str {
        match self {
            Self::ImportSettled => "import-settled",
            Self::WarnedOfBalance => "warned-of-balance",
        }
    }
}

impl Store {
    /// The latest ones, oldest first.
    pub fn chat_lines(&self, pet: &str, most: usize) -> Result<Vec<Line>, Message> {
        let sql = format!("SELECT by_user, text, sticker, is_whole, at_ms {LATEST_FIRST} LIMIT ?2");
        let most = i64::try_from(most).unwrap_or(i64::MAX);
        Ok(self.rows::<_, Vec<_>>(&sql, params![pet, most], read_line)?.into_iter().rev().collect())
    }

    pub fn chat_length(&self, pet: &str) -> Result<usize, Message> {
        let count =
            self.db.query_row("SELECT count(*) FROM chat_lines WHERE pet = ?", [pet], |row| row.get::<_, u32>(0));
        count.map(|count| count as usize).map_err(|why| self.explain(why))
    }

    /// It comes last whatever the clock says. An answer takes the place of a broken one just before it.
    pub fn add_chat_line(&self, pet: &str, line: &Line) -> Result<(), Message> {
        self.write(|db| {
            if line.speaker == Speaker::Pet {
                let sql =
                    format!("DELETE FROM chat_lines WHERE NOT is_whole AND id = (SELECT id {LATEST_FIRST} LIMIT 1)");
                db.execute(&sql, [pet])?;
            }
            let sql = "SELECT coalesce(max(at_ms), 0) FROM chat_lines WHERE pet = ?";
            let last_ms: i64 = db.query_row(sql, [pet], |row| row.get(0))?;
            insert_line(db, pet, line, last_ms.max(line.at_ms.try_into()?))
        })
    }

    /// Adds the lines that their pets do not have yet, all or none, and returns how many that was.
    pub fn import_chat_lines<'a>(&self, lines: impl Iterator<Item = (&'a str, Line)>) -> Result<usize, Message> {
        self.write(|db| {
            let sql = "SELECT 1 FROM chat_lines WHERE pet = ? AND at_ms = ? AND by_user = ? AND text = ?";
            let (mut known, mut new) = (db.prepare(sql)?, Vec::new());
            for (pet, line) in lines {
                let at_ms = i64::try_from(line.at_ms)?;
                if !known.exists(params![pet, at_ms, line.speaker == Speaker::User, line.text])? {
                    new.push((pet, line, at_ms));
                }
            }
            new.iter().try_for_each(|(pet, line, at_ms)| insert_line(db, pet, line, *at_ms))?;
            Ok(new.len())
        })
    }

    pub fn erase_chat(&self, pet: &str) -> Result<(), Message> {
        self.forget("chat_lines", "DELETE FROM chat_lines WHERE pet = ?", [pet])
    }

    /// Oldest first.
    pub fn facts(&self, pet: &str) -> Result<Vec<Fact>, Message> {
        let sql = "SELECT id, text FROM pet_facts WHERE pet = ? ORDER BY id";
        self.rows(sql, [pet], |row| Ok(Fact { id: row.get(0)?, text: row.get(1)? }))
    }

    pub fn add_fact(&self, pet: &str, text: &str) -> Result<(), Message> {
        self.write(|db| Ok(db.execute("INSERT INTO pet_facts (pet, text) VALUES (?, ?)", [pet, text]).map(drop)?))
    }

    /// The old wording is erased.
    pub fn rewrite_fact(&self, pet: &str, id: i64, text: &str) -> Result<(), Message> {
        self.forget("pet_facts", "UPDATE pet_facts SET text = ? WHERE pet = ? AND id = ?", (text, pet, id))
    }

    pub fn erase_fact(&self, pet: &str, id: i64) -> Result<(), Message> {
        self.forget("pet_facts", "DELETE FROM pet_facts WHERE pet = ? AND id = ?", (pet, id))
    }

    pub fn erase_facts(&self, pet: &str) -> Result<(), Message> {
        self.forget("pet_facts", "DELETE FROM pet_facts WHERE pet = ?", [pet])
    }

    pub fn pet_flag(&self, flag: PetFlag) -> Result<bool, Message> {
        let is_set = || self.db.prepare("SELECT 1 FROM pet_flags WHERE name = ?")?.exists([flag.id()]);
        is_set().map_err(|why| self.explain(why))
    }

    pub fn set_pet_flag(&self, flag: PetFlag, is_set: bool) -> Result<(), Message> {
        let sql =
            if is_set { "INSERT OR IGNORE INTO pet_flags VALUES (?)" } else { "DELETE FROM pet_flags WHERE name = ?" };
        self.write(|db| Ok(db.execute(sql, [flag.id()]).map(drop)?))
    }

    /// Takes one of a day's murmurs, if any is left. `cap` is at least 1.
    pub fn take_murmur(&self, day: &str, cap: u64) -> Result<bool, Message> {
        let sql = "INSERT INTO murmur_days VALUES (?, 1) ON CONFLICT DO UPDATE SET count = count + 1 WHERE count < ?";
        self.write(|db| Ok(db.execute(sql, params![day, i64::try_from(cap)?])? > 0))
    }

    fn forget(&self, table: &str, sql: &str, params: impl Params + Copy) -> Result<(), Message> {
        self.erase(table, sql, params)
            .map_err(|left| left.explain(|path| msg!("memory-not-erased", path = path.display())))
    }
}

fn insert_line(db: &Connection, pet: &str, line: &Line, at_ms: i64) -> Result<()> {
    let sql = "INSERT INTO chat_lines (pet, by_user, text, sticker, is_whole, at_ms) VALUES (?, ?, ?, ?, ?, ?)";
    let row = params![pet, line.speaker == Speaker::User, line.text, line.sticker, line.is_whole, at_ms];
    Ok(db.execute(sql, row).map(drop)?)
}

fn read_line(row: &Row) -> Result<Line> {
    let speaker = if row.get(0)? { Speaker::User } else { Speaker::Pet };
    let at_ms = row.get::<_, i64>(4)?.unsigned_abs();
    Ok(Line { speaker, text: row.get(1)?, sticker: row.get(2)?, is_whole: row.get(3)?, at_ms })
}
