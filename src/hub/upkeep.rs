//! Tells the user, the doctor and the log what is wrong with what is stored.

use std::cell::RefCell;
use std::path::Path;

use super::{MatchUpdate, Services, Update};
use crate::activity::Change;
use crate::chess::table::Verdict as Judgement;
use crate::dsh::doctor::{Check, Verdict};
use crate::files::data_folder;
use crate::msg;
use crate::os::log;
use crate::store::settings::{self, Settings, Unsaved};
use crate::store::{Store, set_aside_files};
use crate::text::Message;

#[derive(Default)]
pub(super) struct Upkeep {
    /// What had to be done to have a store at all.
    rescue: Option<Message>,
    unsaved: RefCell<Unsaved>,
    /// Why the last save of the settings failed.
    refusal: RefCell<Option<Message>>,
    /// Those on the settings that the window has been told.
    remarks: RefCell<Vec<Message>>,
}

impl Upkeep {
    pub fn new(rescue: Option<Message>) -> Self {
        Self { rescue, ..Self::default() }
    }
}

pub(super) fn become_window(services: &Services) {
    tell_remarks(services);
    services.upkeep.rescue.iter().for_each(|news| services.tell(Update::Problem(news.clone())));
}

pub(super) fn warn_if_unkept(services: &Services) {
    unkept(services).into_iter().for_each(|why| services.tell(Update::Problem(why)));
}

fn unkept(services: &Services) -> Option<Message> {
    services.upkeep.rescue.clone().filter(|_| !services.store.source().is_on_disk())
}

/// A command would take a problem for a reason to stop.
pub(super) fn tell_of_unreadable(services: &Services) {
    if let Some(news) = services.store.source().take_unreadable() {
        services.tell(if services.control.is_window() { Update::Problem(news) } else { Update::Notice(news) });
    }
}

pub(super) fn load_settings(services: &Services) -> Result<Settings, Message> {
    tell_remarks(services);
    services.upkeep.unsaved.borrow().load(&data_folder(&services.home))
}

/// A file that cannot be read or written is reported once, not at each step of a slider.
pub(super) fn save_settings(services: &Services, before: &Settings, after: &Settings) {
    let saved = services.upkeep.unsaved.borrow_mut().save(&data_folder(&services.home), before, after);
    let refusal = saved.as_ref().err().cloned();
    if services.upkeep.refusal.replace(refusal.clone()) != refusal {
        services.report(saved);
    }
}

fn tell_remarks(services: &Services) {
    if services.control.is_window() {
        let remarks = settings::remarks(&data_folder(&services.home)).unwrap_or_default();
        let told = services.upkeep.remarks.replace(remarks.clone());
        let news = remarks.into_iter().filter(|remark| !told.contains(remark));
        news.for_each(|remark| services.tell(Update::Problem(remark)));
    }
}

/// The doctor's checks of the database and the settings, and where the log is.
pub fn examine_storage(home: &Path) -> Vec<Check> {
    checks_beside(home, Store::examine(&data_folder(home)).err())
}

/// The same for a hub, which has looked at its database already.
pub(super) fn checks(services: &Services) -> Vec<Check> {
    checks_beside(&services.home, unkept(services))
}

fn checks_beside(home: &Path, store_fault: Option<Message>) -> Vec<Check> {
    let (folder, check) = (data_folder(home), |verdict, finding| Check { verdict, finding, remedy: None });
    let remarks = settings::remarks(&folder);
    let faults = store_fault.into_iter().chain(remarks.clone().err()).map(|why| check(Verdict::Bad, why));
    let set_aside = set_aside_files(&folder).into_iter().map(|file| msg!("doctor-set-aside", path = file.display()));
    let warnings = set_aside.chain(remarks.unwrap_or_default()).map(|remark| check(Verdict::Warning, remark));
    let log = check(Verdict::Good, msg!("doctor-log", path = log::path(&folder).display()));
    faults.chain(warnings).chain([log]).collect()
}

pub(super) fn log(update: &Update) {
    match update {
        Update::Problem(why) | Update::Settings(Err(why)) => log::problem(why),
        Update::Activity(Change::Connected { headless, .. }) => tracing::info!(headless, "connected to a DSH"),
        Update::Activity(Change::Disconnected { .. }) => tracing::info!("a DSH went away"),
        Update::Match(_, MatchUpdate::Answered(_, Some(entry))) => {
            if let Judgement::Unanswered(cause) = &entry.verdict {
                log::problem(cause);
            }
        }
        _ => {}
    }
}
