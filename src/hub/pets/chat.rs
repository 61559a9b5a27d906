//! Chat: a message is stored before it is sent, so no failure loses it.

use std::rc::Rc;

use super::speech::{self, Cue};
use super::{PetUpdate, Speech, memory, tell};
use crate::clock::now_ms;
use crate::hub::Services;
use crate::msg;
use crate::packs::stickers::Sticker;
use crate::pet::{Fact, Line, Prompt, Reach, Reply, Speaker, Voice};
use crate::text::Message;

pub(super) fn send(services: &Rc<Services>, pet: String, text: String) {
    match accept(services, &pet, text.trim()) {
        Ok(cue) => {
            memory::publish(services, &pet);
            speech::start(services, cue, Speech::Chat, true);
        }
        Err(why) => tell(services, PetUpdate::Refused { pet, text, why }),
    }
}

pub(super) fn retry(services: &Rc<Services>, pet: &str) {
    let last = services.report(services.store.chat_lines(pet, 1)).and_then(|mut lines| lines.pop());
    if is_answering(services, pet) || !last.is_some_and(|line| line.wants_answer()) {
        return;
    }
    services.reread_settings();
    match Cue::new(services, pet) {
        Ok(cue) => speech::start(services, cue, Speech::Chat, true),
        Err(why) => tell(services, PetUpdate::Failed { pet: pet.into(), kind: Speech::Chat, why }),
    }
}

pub(super) fn is_answering(services: &Services, pet: &str) -> bool {
    services.pets.flights.borrow().get(pet).is_some_and(|flight| flight.kind == Speech::Chat)
}

fn accept(services: &Services, pet: &str, text: &str) -> Result<Cue, Message> {
    if text.is_empty() {
        return Err(msg!("talk-nothing-to-send"));
    } else if text.chars().nth(Line::LONGEST).is_some() {
        return Err(msg!("talk-too-long", most = Line::LONGEST));
    } else if is_answering(services, pet) {
        return Err(msg!("talk-busy"));
    }
    services.reread_settings();
    let cue = Cue::new(services, pet)?;
    let line = Line { speaker: Speaker::User, text: text.into(), sticker: None, is_whole: true, at_ms: now_ms() };
    services.store.add_chat_line(pet, &line)?;
    Ok(cue)
}

pub(super) fn prompt(
    services: &Services,
    cue: &Cue,
    voice: &Voice,
    context_tokens: Option<u32>,
) -> Result<Prompt, Message> {
    let reach = Reach::new(cue.settings.memory_rounds, context_tokens);
    let (lines, facts) = (services.store.chat_lines(&cue.pet, reach.lines())?, services.store.facts(&cue.pet)?);
    let stickers: Vec<_> = cue.stickers.iter().map(|sticker| (&*sticker.name, &*sticker.description)).collect();
    Ok(voice.chat(&lines, reach, &facts, &stickers))
}

/// Stores as much of an answer as came, and those of its facts that there is room for.
pub(super) fn keep(services: &Services, pet: &str, reply: &Reply, sticker: Option<&Sticker>, is_whole: bool) {
    let store = || -> Result<(), Message> {
        if !reply.text.is_empty() || sticker.is_some() {
            let (text, sticker) = (reply.text.clone(), sticker.map(|sticker| sticker.name.clone()));
            services
                .store
                .add_chat_line(pet, &Line { speaker: Speaker::Pet, text, sticker, is_whole, at_ms: now_ms() })?;
        }
        for proposed in &reply.facts {
            if let Ok(fact) = Fact::admit(proposed, &services.store.facts(pet)?) {
                services.store.add_fact(pet, &fact)?;
            }
        }
        Ok(())
    };
    services.report(store());
    memory::publish(services, pet);
}
