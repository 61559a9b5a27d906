//! Murmurs, on demand and on the timer.

use std::rc::Rc;

use rand::seq::IndexedRandom;

use super::speech::{self, Cue};
use super::{PetUpdate, Speech, tell, timer_settings};
use crate::clock::now_ms;
use crate::hub::Services;
use crate::pet::{MurmurClock, Prompt, Voice};
use crate::store::local_now;

/// How many of its last murmurs a model is told not to repeat.
const RECALLED: usize = 4;

#[derive(Default)]
pub(super) struct Murmurs {
    pub clock: MurmurClock,
    said: Vec<String>,
}

impl Murmurs {
    pub fn note(&mut self, text: &str) {
        self.said.insert(0, text.to_owned());
        self.said.truncate(RECALLED);
    }
}

/// Ignored while the pet is already saying something that the user asked for.
pub(super) fn ask(services: &Rc<Services>, pet: &str) {
    if services.pets.flights.borrow().get(pet).is_some_and(|flight| flight.asked) {
        return;
    }
    services.reread_settings();
    match Cue::new(services, pet) {
        Ok(cue) => start(services, cue, true),
        Err(why) => tell(services, PetUpdate::Failed { pet: pet.into(), kind: Speech::Murmur, why }),
    }
}

pub(super) fn tick(services: &Rc<Services>) -> Option<u64> {
    let (pets, now_ms) = (&services.pets, now_ms());
    let next_in = |settings| pets.murmurs.borrow().clock.next_in(&settings, now_ms);
    // Murmurs may have been turned off in the file since it was read.
    if timer_settings(services).and_then(next_in) == Some(0) {
        services.reread_settings();
    }
    let settings = timer_settings(services);
    let due = pets.murmurs.borrow_mut().clock.take_due(settings.as_ref(), now_ms);

    let unasked: Vec<_> =
        pets.flights.borrow().iter().filter(|(_, it)| !it.asked).map(|(pet, _)| pet.clone()).collect();
    for pet in unasked.iter().filter(|pet| !pets.murmurs.borrow().clock.allows(pet)) {
        speech::stop(services, pet);
    }
    for pet in due.iter().filter(|pet| !pets.flights.borrow().contains_key(*pet)) {
        if let Ok(cue) = Cue::new(services, pet)
            && services.store.take_murmur(&local_now().date().to_string(), cue.settings.murmurs_a_day) == Ok(true)
        {
            start(services, cue, false);
        }
    }
    settings.and_then(next_in)
}

pub(super) fn prompt(services: &Services, cue: &Cue, voice: &Voice) -> Prompt {
    let sticker = cue.stickers.first().map(|it| if it.description.is_empty() { &*it.name } else { &*it.description });
    voice.murmur(local_now().hour(), sticker, &services.pets.murmurs.borrow().said, &mut rand::rng())
}

fn start(services: &Rc<Services>, mut cue: Cue, asked: bool) {
    cue.stickers = cue.stickers.choose(&mut rand::rng()).cloned().into_iter().collect();
    speech::start(services, cue, Speech::Murmur, asked);
}
