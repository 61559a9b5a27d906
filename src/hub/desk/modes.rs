//! Sets task modes, and leaves the plugin the orders that keep them in force.

use std::path::Path;

use super::{lang, view};
use crate::desk::{Mode, ModeCommand, review};
use crate::dsh::orders::{self, Orders};
use crate::files::data_folder;
use crate::hub::Services;
use crate::store::Store;
use crate::store::settings::{self, Settings};
use crate::text::Message;
use crate::tr;

/// For when the user has run this program, which the plugin may then start as it is now.
pub fn prepare_desk(home: &Path) -> Result<(), Message> {
    pass_on_settings(home)?;
    std::env::current_exe().map_or(Ok(()), |program| orders::name_program(home, &program))
}

/// Lets the plugin follow today's settings.
pub fn pass_on_settings(home: &Path) -> Result<(), Message> {
    let folder = data_folder(home);
    leave_orders(home, &Store::open(&folder)?, settings::load(&folder).ok().as_ref())
}

/// For when the settings may have changed.
pub(in crate::hub) fn renew_orders(services: &Services) {
    if services.control.is_controller() {
        let left = leave_orders(&services.home, &services.store, services.settings.borrow().as_ref().ok());
        services.report(left);
    }
}

fn leave_orders(home: &Path, store: &Store, settings: Option<&Settings>) -> Result<(), Message> {
    // The orders on disk go with the records on disk.
    if !store.source().is_on_disk() {
        return Ok(());
    }
    let modes = store.modes()?;
    let in_use = !modes.is_empty() || store.has_routes()?;
    let modes = modes.iter().map(|(session, set)| (session.as_str(), set.mode));
    let orders = Orders {
        guidance: modes.clone().filter_map(|(session, mode)| Some((session, mode.guidance()?))).collect(),
        watched: modes.filter(|&(_, mode)| mode == Mode::AdversarialReview).map(|(session, _)| session).collect(),
        in_use,
        settings: settings.map(|settings| (&settings.desk, settings.language.resolve())),
    };
    orders.leave(home)
}

pub(super) fn set(services: &Services, session: &str, mode: Mode) -> Result<(), Message> {
    services.store.set_mode(session, mode)?;
    view::touch(services, Some(session));
    leave_orders(&services.home, &services.store, services.settings.borrow().as_ref().ok())
}

/// Carries out `/task-mode`.
pub(super) fn command(services: &Services, session: &str, input: &str) -> Result<String, String> {
    let lang = lang(services);
    let said = |why: Message| why.in_lang(lang);
    let reviews = || services.store.reviews(session).map_err(said);
    let mode = match ModeCommand::parse(input).map_err(said)? {
        ModeCommand::Review(turn) => return review::show(&reviews()?, turn, lang),
        ModeCommand::Reviews => return Ok(review::list(&reviews()?, lang)),
        ModeCommand::Show => services.store.mode(session).map_err(said)?,
        ModeCommand::Set(mode) => set(services, session, mode).map(|()| mode).map_err(said)?,
    };
    Ok(tr!(lang, "mode-is", mode = mode.id(), meaning = mode.meaning().in_lang(lang)))
}
