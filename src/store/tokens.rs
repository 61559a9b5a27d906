//! The count of tokens used, which every process of a home adds to.

use anyhow::Result;
use rusqlite::{Transaction, params};

use super::{Store, now_ms};
use crate::pet::Tokens;
use crate::text::Message;

/// Every process hears of a reply within moments, so older marks guard nothing.
const MARK_MS: i64 = 86_400_000;

/// What Tidepool spends tokens on.
#[derive(Clone, Copy, Debug)]
pub enum Spender {
    Chat,
    Murmurs,
    Matches,
    /// Reviews and Auto's classifier.
    Desk,
}

impl Store {
    pub fn tokens(&self) -> Result<Tokens, Message> {
        let sql = "SELECT since_ms, agent_input, agent_output, chat, murmurs, matches, desk FROM tokens";
        let tokens = self.db.query_row(sql, [], |row| {
            let count = |column: usize| row.get(column).map(i64::unsigned_abs);
            let (since_ms, agent_input, agent_output) = (count(0)?, count(1)?, count(2)?);
            let (chat, murmurs, matches, desk) = (count(3)?, count(4)?, count(5)?, count(6)?);
            Ok(Tokens { since_ms, agent_input, agent_output, chat, murmurs, matches, desk })
        });
        tokens.map_err(|why| self.explain(why))
    }

    pub fn count_own_tokens(&self, spender: Spender, tokens: u64) -> Result<(), Message> {
        let sql = match spender {
            Spender::Chat => "UPDATE tokens SET chat = chat + ?",
            Spender::Murmurs => "UPDATE tokens SET murmurs = murmurs + ?",
            Spender::Matches => "UPDATE tokens SET matches = matches + ?",
            Spender::Desk => "UPDATE tokens SET desk = desk + ?",
        };
        self.db.execute(sql, [plausible(tokens)]).map(drop).map_err(|why| self.explain(why))
    }

    /// Counts this entry of a session's log, unless it has been.
    pub fn count_agent_tokens(&self, session: &str, entry: u64, input: u64, output: u64) -> Result<(), Message> {
        let count = |change: &Transaction| -> Result<()> {
            let mark = "INSERT INTO token_marks VALUES (?1, ?2, ?3)
                        ON CONFLICT DO UPDATE SET entry = ?2, at_ms = ?3 WHERE entry < ?2";
            if change.execute(mark, params![session, i64::try_from(entry)?, now_ms()])? > 0 {
                let add = "UPDATE tokens SET agent_input = agent_input + ?, agent_output = agent_output + ?";
                change.execute(add, [plausible(input), plausible(output)])?;
                change.execute("DELETE FROM token_marks WHERE at_ms < ?", [now_ms() - MARK_MS])?;
            }
            Ok(())
        };
        self.without_flush(|| self.write(count))
    }

    pub fn reset_tokens(&self) -> Result<(), Message> {
        let sql = "INSERT OR REPLACE INTO tokens (slot, since_ms) VALUES (1, ?)";
        self.db.execute(sql, [now_ms()]).map(drop).map_err(|why| self.explain(why))
    }
}

/// A provider's wild figure must not overflow the sum.
fn plausible(tokens: u64) -> i64 {
    tokens.min(u32::MAX.into()) as i64
}
