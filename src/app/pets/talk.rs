//! The window's copy of what pets know and say, for the Chat, Memory and Balance pages.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;

use super::News;
use super::stickers::Pictures;
use super::thread::Thread;
use crate::app::bridge::Bridge;
use crate::app::ui::Kit;
use crate::hub::{Command, Memory, PetOrder, PetUpdate, Speech};
use crate::pet::{Balance, Tokens};
use crate::{text, tr};

/// How many lines of a chat are fetched at a time.
pub const PAGE: usize = 60;

#[derive(Resource, Default)]
pub struct Talk {
    /// By pet.
    pub chats: BTreeMap<String, Chat>,
    pub model: Option<Result<String, text::Message>>,
    /// What `model` was asked under: how many DSHs ran, whether the window was away, and the setting.
    pub(super) model_asked: Option<(usize, bool, String)>,
    /// How many of dsh-pet's lines can be imported. None until that has been asked.
    pub import_offer: Option<usize>,
    pub balance: Option<Balance>,
    pub(super) is_checking_balance: bool,
    pub tokens: Option<Tokens>,
    pub(super) watches_tokens: bool,
    /// An order that cannot be undone, until the user confirms it.
    pub(super) unconfirmed: Option<PetOrder>,
    pub pictures: Pictures,
}

#[derive(Default)]
pub struct Chat {
    pub memory: Option<Arc<Memory>>,
    /// How many lines the hub has been asked for.
    pub(super) recalled: usize,
    pub draft: String,
    /// A message that the hub has neither taken nor refused yet.
    pub(super) posted: Option<String>,
    /// The answer so far, while one is coming.
    pub answer: Option<String>,
    pub failure: Option<text::Message>,
    pub(super) thread: Thread,
    pub(super) new_fact: String,
    /// The id of the fact that is being rewritten, and its new text.
    pub(super) edited_fact: Option<(i64, String)>,
    pub(super) begins_editing: bool,
}

impl Chat {
    /// A pet's, which is fetched on first use.
    pub(super) fn of<'a>(chats: &'a mut BTreeMap<String, Self>, bridge: &Bridge, pet: &str) -> &'a mut Self {
        let chat = chats.entry(pet.to_owned()).or_default();
        if chat.recalled == 0 {
            chat.recall(bridge, pet, PAGE);
        }
        chat
    }

    pub(super) fn recall(&mut self, bridge: &Bridge, pet: &str, lines: usize) {
        if std::mem::replace(&mut self.recalled, lines) != lines {
            bridge.send(Command::Pet(PetOrder::Recall { pet: pet.to_owned(), lines }));
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.posted.is_some() || self.answer.is_some()
    }
}

impl Talk {
    /// Asks about the order that waits for it, if any, and sends it on a yes.
    pub(super) fn confirm(&mut self, kit: &mut Kit) {
        let lang = kit.lang();
        let (question, consequence, deed) = match &self.unconfirmed {
            None => return,
            Some(PetOrder::EraseFact { pet, id }) => {
                let facts = self.chats.get(pet).and_then(|chat| chat.memory.as_ref()).map(|memory| &memory.facts);
                let text = facts.into_iter().flatten().find(|fact| fact.id == *id).map(|fact| fact.text.clone());
                (tr!(lang, "memory-erase-fact-question"), text.unwrap_or_default(), tr!(lang, "memory-erase"))
            }
            Some(PetOrder::ResetTokens) => {
                (tr!(lang, "purse-reset-question"), tr!(lang, "purse-reset-consequence"), tr!(lang, "purse-reset"))
            }
            Some(_) => {
                (tr!(lang, "memory-erase-question"), tr!(lang, "memory-erase-consequence"), tr!(lang, "memory-erase"))
            }
        };
        let Some(is_sure) = kit.confirm(question, consequence, deed) else { return };
        if let Some(order) = self.unconfirmed.take().filter(|_| is_sure) {
            kit.bridge.send(Command::Pet(order));
        }
    }

    fn adopt(&mut self, update: PetUpdate) {
        match update {
            PetUpdate::Said(said) if said.kind == Speech::Chat => {
                let chat = self.chats.entry(said.pet).or_default();
                if chat.answer.is_none() {
                    (chat.posted, chat.failure) = (None, None);
                }
                chat.answer = (!said.done).then_some(said.text);
            }
            PetUpdate::Failed { pet, kind: Speech::Chat, why } => {
                let chat = self.chats.entry(pet).or_default();
                (chat.answer, chat.failure) = (None, Some(why));
            }
            PetUpdate::Refused { pet, text, why } => {
                let chat = self.chats.entry(pet).or_default();
                // Any other came from DSH's composer, and is answered there.
                if chat.posted.take_if(|posted| *posted == text).is_some() {
                    chat.draft.insert_str(0, &text);
                    chat.failure = Some(why);
                }
            }
            PetUpdate::Memory(memory) => {
                let chat = self.chats.entry(memory.pet.clone()).or_default();
                chat.failure.take_if(|_| memory.total == 0);
                chat.memory = Some(memory);
            }
            PetUpdate::Balance(balance) => {
                self.is_checking_balance &= !balance.asked;
                self.balance = Some(balance);
            }
            PetUpdate::Model(model) => self.model = Some(model),
            PetUpdate::ImportOffer(lines) => self.import_offer = Some(lines),
            PetUpdate::Tokens(tokens) => self.tokens = Some(tokens),
            PetUpdate::Work(_) | PetUpdate::Said(_) | PetUpdate::Failed { .. } => {}
        }
    }
}

pub(super) fn hear(mut news: MessageReader<News>, mut talk: ResMut<Talk>) {
    for news in news.read() {
        if let News::Hub(update) = news {
            talk.adopt(update.clone());
        }
    }
}
