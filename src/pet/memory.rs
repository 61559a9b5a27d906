//! What a pet remembers: the lines of its chat, and facts about the user.

use crate::msg;
use crate::text::{Message, collapsed};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub speaker: Speaker,
    /// Without its tags.
    pub text: String,
    /// By name.
    pub sticker: Option<String>,
    /// False for a reply that was stopped or broke off.
    pub is_whole: bool,
    pub at_ms: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    User,
    Pet,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub id: i64,
    pub text: String,
}

impl Line {
    /// The longest message that a user can send, in characters.
    pub const LONGEST: usize = 4_000;

    /// Whether a chat that ends with this line still lacks its answer.
    pub fn wants_answer(&self) -> bool {
        self.speaker == Speaker::User || !self.is_whole
    }
}

impl Fact {
    /// For each pet.
    pub const MOST: usize = 50;
    /// In characters.
    pub const LONGEST: usize = 200;

    /// The text as it would be kept beside `others`, or why it cannot be.
    pub fn admit(text: &str, others: &[Self]) -> Result<String, Message> {
        let text = collapsed(text);
        let gist = |text: &str| text.trim_end_matches(['.', '。', '!', '！']).to_lowercase();
        if text.is_empty() {
            Err(msg!("memory-fact-empty"))
        } else if text.chars().count() > Self::LONGEST {
            Err(msg!("memory-fact-too-long", most = Self::LONGEST))
        } else if others.iter().any(|other| gist(&other.text) == gist(&text)) {
            Err(msg!("memory-fact-known"))
        } else if others.len() >= Self::MOST {
            Err(msg!("memory-facts-full", most = Self::MOST))
        } else {
            Ok(text)
        }
    }
}
