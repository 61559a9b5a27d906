//! What the pets know and say.

mod balance;
mod chat;
mod composer;
mod memory;
mod murmurs;
mod protocol;
mod speech;
mod tokens;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::sync::mpsc::UnboundedSender;
use tokio::task::spawn_local;

pub use self::protocol::{Memory, PetOrder, PetUpdate, Said, Speech};
pub(super) use self::tokens::{count_agent, count_own};
use super::{Services, Update};
use crate::activity::Change;
use crate::clock::now_ms;
use crate::pet::{self, WorkWatch};

#[derive(Default)]
pub(super) struct Pets {
    /// Timers run only in the window, and only while a pet is there to show what they bring.
    is_window: Cell<bool>,
    attending: RefCell<Option<Vec<String>>>,
    alarm: Notify,
    work: RefCell<WorkWatch>,
    flights: RefCell<BTreeMap<String, speech::Flight>>,
    murmurs: RefCell<murmurs::Murmurs>,
    purse: RefCell<balance::Purse>,
    /// How many lines of each pet's chat the window shows.
    recalled: RefCell<BTreeMap<String, usize>>,
    shows_tokens: Cell<bool>,
    /// Commands in DSH that wait for their answers.
    listeners: RefCell<Vec<UnboundedSender<PetUpdate>>>,
}

impl Pets {
    /// Has the timers looked at, after anything that may move them.
    pub fn wake(&self) {
        self.alarm.notify_one();
    }

    pub fn become_window(&self) {
        self.is_window.set(true);
        self.wake();
    }
}

pub(super) fn start(services: &Rc<Services>) {
    composer::listen(services);
    spawn_local(keep_time(services.clone()));
}

pub(super) fn obey(services: &Rc<Services>, order: PetOrder) {
    match order {
        PetOrder::Attend(pets) => *services.pets.attending.borrow_mut() = Some(pets),
        PetOrder::Chat { pet, text } => chat::send(services, pet, text),
        PetOrder::Retry(pet) => chat::retry(services, &pet),
        PetOrder::Stop(pet) => speech::stop(services, &pet),
        PetOrder::Murmur(pet) => murmurs::ask(services, &pet),
        PetOrder::Balance => balance::ask(services),
        PetOrder::FindModel => speech::find_model(services),
        PetOrder::Recall { pet, lines } => memory::recall(services, &pet, lines),
        PetOrder::SetFact { pet, id, text } => memory::set_fact(services, &pet, id, &text),
        PetOrder::EraseFact { pet, id } => memory::erase_fact(services, &pet, id),
        PetOrder::EraseHistory(pet) => memory::erase_history(services, &pet),
        PetOrder::Forget(pet) => memory::forget(services, &pet),
        PetOrder::OpenDsh => super::agent::open_page(services),
        PetOrder::FindImport => memory::offer_import(services),
        PetOrder::Import(pet) => memory::import(services, pet),
        PetOrder::DeclineImport => memory::settle_import(services),
        PetOrder::WatchTokens => tokens::watch(services),
        PetOrder::ResetTokens => tokens::reset(services),
    }
    services.pets.wake();
}

/// Follows one event, once the tracker has.
pub(super) fn follow(services: &Services, changes: &[Change]) {
    services.pets.work.borrow_mut().follow(changes, services.tracker.borrow().glances(), now_ms());
    show_work(services);
    if services.tracker.borrow().status().instances == 0 {
        services.pets.purse.borrow_mut().disconnected_from_all();
    }
    services.pets.wake();
}

/// Keeps and counts whatever was being said.
pub(super) fn close(services: &Services) {
    let speaking: Vec<_> = services.pets.flights.borrow().keys().cloned().collect();
    speaking.iter().for_each(|pet| speech::stop(services, pet));
}

async fn keep_time(services: Rc<Services>) {
    loop {
        let waits_ms = [show_work(&services), murmurs::tick(&services), balance::tick(&services)];
        let wait = waits_ms.into_iter().flatten().min().map_or(Duration::MAX, Duration::from_millis);
        tokio::time::timeout(wait, services.pets.alarm.notified()).await.ok();
    }
}

/// Returns in how many milliseconds to call it again, as the other timers do.
fn show_work(services: &Services) -> Option<u64> {
    let (work, now_ms) = (&mut services.pets.work.borrow_mut(), now_ms());
    if work.advance(now_ms) {
        tell(services, PetUpdate::Work(work.shown().cloned()));
    }
    work.next_in(now_ms)
}

/// None while timers may not run. A pet that is not attending counts as hidden.
fn timer_settings(services: &Services) -> Option<pet::Settings> {
    let may_run = services.pets.is_window.get() && services.tracker.borrow().status().instances > 0;
    let mut settings = services.settings.borrow().as_ref().ok().filter(|_| may_run)?.pet.clone();
    if let Some(attending) = &*services.pets.attending.borrow() {
        let absent = settings.pets_mut().iter_mut().filter(|(id, _)| !attending.contains(id));
        absent.for_each(|(_, pet)| pet.place = pet::Place::Hidden);
    }
    Some(settings)
}

fn tell(services: &Services, update: PetUpdate) {
    services.pets.listeners.borrow_mut().retain(|listener| listener.send(update.clone()).is_ok());
    services.tell(Update::Pet(update));
}
