//! Shows, edits, erases and imports what pets remember.

use std::rc::Rc;
use std::sync::Arc;

use tokio::task::{spawn_blocking, spawn_local};

use super::{Memory, PetUpdate, speech, tell};
use crate::hub::{Services, Update};
use crate::msg;
use crate::packs::memory::{self, OldChat};
use crate::pet::{Fact, Line, Speaker};
use crate::store::PetFlag;
use crate::text::Message;

pub(super) fn recall(services: &Services, pet: &str, lines: usize) {
    services.pets.recalled.borrow_mut().insert(pet.to_owned(), lines);
    publish(services, pet);
}

/// Only for a pet whose memory the window has asked for.
pub(super) fn publish(services: &Services, pet: &str) {
    let Some(&most) = services.pets.recalled.borrow().get(pet) else { return };
    let read = || -> Result<Memory, Message> {
        let (store, mut stickers) = (&services.store, speech::stickers_of(services, pet));
        let lines = store.chat_lines(pet, most)?;
        stickers.retain(|sticker| lines.iter().any(|line| line.sticker.as_ref() == Some(&sticker.name)));
        Ok(Memory { pet: pet.to_owned(), lines, total: store.chat_length(pet)?, facts: store.facts(pet)?, stickers })
    };
    if let Some(memory) = services.report(read()) {
        tell(services, PetUpdate::Memory(Arc::new(memory)));
    }
}

pub(super) fn set_fact(services: &Services, pet: &str, id: Option<i64>, text: &str) {
    let set = || {
        let mut others = services.store.facts(pet)?;
        others.retain(|fact| Some(fact.id) != id);
        let text = Fact::admit(text, &others)?;
        match id {
            Some(id) => services.store.rewrite_fact(pet, id, &text),
            None => services.store.add_fact(pet, &text),
        }
    };
    services.report(set());
    publish(services, pet);
}

pub(super) fn erase_fact(services: &Services, pet: &str, id: i64) {
    services.report(services.store.erase_fact(pet, id));
    publish(services, pet);
}

pub(super) fn erase_history(services: &Services, pet: &str) {
    // An answer that is on its way would bring some of it back.
    speech::stop(services, pet);
    services.report(services.store.erase_chat(pet));
    publish(services, pet);
}

pub(super) fn forget(services: &Services, pet: &str) {
    speech::stop(services, pet);
    services.report(services.store.erase_facts(pet));
    erase_history(services, pet);
}

pub(super) fn offer_import(services: &Rc<Services>) {
    let is_open = |services: &Services| services.store.pet_flag(PetFlag::ImportSettled) == Ok(false);
    if !is_open(services) {
        return tell(services, PetUpdate::ImportOffer(0));
    }
    with_old_chats(services, move |services, chats| {
        let lines = chats.iter().map(|chat| chat.messages.len()).sum();
        tell(services, PetUpdate::ImportOffer(if is_open(services) { lines } else { 0 }));
        Ok(())
    });
}

pub(super) fn import(services: &Rc<Services>, heir: String) {
    with_old_chats(services, move |services, chats| {
        let settings = services.settings.borrow().clone()?.pet;
        let pets = settings.pets();
        let lines = chats.iter().flat_map(|chat| {
            let of_its_species = || pets.iter().find(|(_, pet)| pet.species == chat.species());
            let owner = pets.get_key_value(&chat.pet).or_else(of_its_species).map_or(&heir, |(id, _)| id);
            chat.messages.iter().map(move |message| (owner.as_str(), line(message)))
        });
        let count = services.store.import_chat_lines(lines)?;
        services.tell(Update::Notice(msg!("memory-imported", count = count)));
        services.pets.recalled.borrow().keys().for_each(|pet| publish(services, pet));
        settle_import(services);
        Ok(())
    });
}

pub(super) fn settle_import(services: &Services) {
    services.report(services.store.set_pet_flag(PetFlag::ImportSettled, true));
    tell(services, PetUpdate::ImportOffer(0));
}

/// Reads on a thread of its own, as the file may be long.
fn with_old_chats(
    services: &Rc<Services>,
    then: impl FnOnce(&Services, Vec<OldChat>) -> Result<(), Message> + 'static,
) {
    let (services, home) = (services.clone(), services.home.clone());
    spawn_local(async move {
        if let Ok(chats) = spawn_blocking(move || memory::read(&home)).await {
            services.report(chats.and_then(|chats| then(&services, chats)));
        }
    });
}

fn line((speaker, text, at_ms): &(Speaker, String, i64)) -> Line {
    Line {
        speaker: *speaker,
        text: text.clone(),
        sticker: None,
        is_whole: true,
        at_ms: u64::try_from(*at_ms).unwrap_or(0),
    }
}
