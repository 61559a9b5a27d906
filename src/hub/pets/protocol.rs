//! What the window asks about pets, and what it is told. A pet is named by its id in the settings.

use std::sync::Arc;

use crate::packs::stickers::Sticker;
use crate::pet::{Balance, Fact, Line, Tokens, Work};
use crate::text::Message;

#[derive(Clone, Debug, PartialEq)]
pub enum PetOrder {
    /// The pets that are awake and in sight. Timers run for no others. Until this is sent, they run for all.
    Attend(Vec<String>),
    Chat {
        pet: String,
        text: String,
    },
    /// Asks again for the answer to the last message, if it has no whole one.
    Retry(String),
    Stop(String),
    Murmur(String),
    /// Asks the provider now.
    Balance,
    /// Answered with `Model`.
    FindModel,
    /// Answered with a `Memory` that has up to this many lines, now and after every change.
    Recall {
        pet: String,
        lines: usize,
    },
    /// Adds a fact, or rewrites the one with this id.
    SetFact {
        pet: String,
        id: Option<i64>,
        text: String,
    },
    EraseFact {
        pet: String,
        id: i64,
    },
    EraseHistory(String),
    /// Erases the history and the facts of a pet that was removed.
    Forget(String),
    /// Answered with `ImportOffer`.
    FindImport,
    /// Gives dsh-pet's chats to the pets of the same id or species, and the rest to this one.
    Import(String),
    DeclineImport,
    /// Answered with `Tokens`, now and after every change.
    WatchTokens,
    ResetTokens,
    /// Shows DSH's own page in the browser.
    OpenDsh,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PetUpdate {
    /// On every change.
    Work(Option<Work>),
    Said(Said),
    /// Ends a chat or a murmur that the user asked for, in the place of a `Said` that is done.
    Failed {
        pet: String,
        kind: Speech,
        why: Message,
    },
    /// A message was neither kept nor sent, so here it is back.
    Refused {
        pet: String,
        text: String,
        why: Message,
    },
    /// Whenever it was asked for. From the timer, only with a figure.
    Balance(Balance),
    /// `PROVIDER/MODEL` of chat and murmurs.
    Model(Result<String, Message>),
    Memory(Arc<Memory>),
    /// How many lines of dsh-pet's chats are on offer. 0 once they were taken or declined.
    ImportOffer(usize),
    Tokens(Tokens),
}

/// A request that the user made starts with an empty one. A timer's murmur comes only once, done.
#[derive(Clone, Debug, PartialEq)]
pub struct Said {
    pub pet: String,
    /// All of it so far. It may be empty even when done, if it was stopped or is only a sticker.
    pub text: String,
    /// Only when done.
    pub sticker: Option<Sticker>,
    pub kind: Speech,
    pub done: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speech {
    Chat,
    Murmur,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    pub pet: String,
    /// The latest ones, oldest first.
    pub lines: Vec<Line>,
    /// How many lines are stored.
    pub total: usize,
    pub facts: Vec<Fact>,
    /// Those that the lines name and that still exist.
    pub stickers: Vec<Sticker>,
}
