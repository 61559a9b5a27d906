//! Goals in the database. The caps count here, out of the agent's reach.

use anyhow::Result;
use rusqlite::params;

use super::Store;
use crate::desk::goal::{Binding, Goal};
use crate::text::Message;

pub type GoalId = i64;

impl Store {
    pub fn goals(&self) -> Result<Vec<(GoalId, Goal)>, Message> {
        self.rows("SELECT id, state FROM goals", [], |row| {
            Ok((row.get(0)?, serde_json::from_str(row.get_ref(1)?.as_str()?)?))
        })
    }

    pub fn add_goal(&self, goal: &Goal) -> Result<GoalId, Message> {
        self.write_goal("INSERT INTO goals (session, folder, name, state, id) VALUES (?, ?, ?, ?, ?)", None, goal)?;
        Ok(self.db.last_insert_rowid())
    }

    pub fn save_goal(&self, id: GoalId, goal: &Goal) -> Result<(), Message> {
        self.write_goal("UPDATE goals SET session = ?, folder = ?, name = ?, state = ? WHERE id = ?", Some(id), goal)
    }

    pub fn remove_goal(&self, id: GoalId) -> Result<(), Message> {
        self.db.execute("DELETE FROM goals WHERE id = ?", [id]).map(drop).map_err(|why| self.explain(why))
    }

    fn write_goal(&self, sql: &str, id: Option<GoalId>, goal: &Goal) -> Result<(), Message> {
        let Binding { session, folder, goal: name, .. } = &goal.binding;
        let write = || -> Result<_> {
            Ok(self.db.execute(sql, params![session, folder, name, serde_json::to_string(goal)?, id])?)
        };
        write().map(drop).map_err(|why| self.explain(why))
    }
}
