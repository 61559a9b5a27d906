//! The hub's side of DSH: following the agent, and the plugin's buttons.

use std::path::Path;
use std::rc::Rc;

use tokio::task::{spawn_blocking, spawn_local};

use super::{Services, Update, pets, races};
use crate::activity::Event;
use crate::dsh::doctor::{self, Report};
use crate::dsh::{Link, install};
use crate::msg;
use crate::text::Message;

#[derive(Clone, Debug)]
pub struct Connection {
    pub installed: bool,
    /// `None` when only `installed` was looked at.
    pub report: Option<Report>,
}

/// The link, started on first use: a match between bots never touches DSH.
pub(super) fn link(services: &Rc<Services>) -> &Link {
    services.link.get_or_init(|| {
        let (link, mut events) = Link::start(services.home.clone());
        let services = services.clone();
        spawn_local(async move {
            while let Some(event) = events.recv().await {
                absorb(&services, event);
            }
        });
        link
    })
}

/// Takes in an event from DSH, or one of our own.
pub(super) fn absorb(services: &Rc<Services>, event: Event) {
    let shown = services.tracker.borrow().status();
    pets::count_agent(services, &event);
    super::goals::follow(services, &event);
    let changes = services.tracker.borrow_mut().apply(event);
    changes.iter().for_each(|change| services.tell(Update::Activity(change.clone())));
    changes.iter().for_each(|change| super::control::follow(services, change));
    races::follow(services, &changes);
    pets::follow(services, &changes);
    let status = services.tracker.borrow().status();
    if status != shown {
        services.tell(Update::Agent(status));
    }
}

pub(super) fn watch(services: &Rc<Services>) {
    link(services);
    services.report(install::update(&services.home));
    services.tell(Update::Connection(Connection { installed: install::is_installed(&services.home), report: None }));
}

pub(super) fn change_plugin(services: &Rc<Services>, change: fn(&Path) -> Result<Message, Message>) {
    let (services, home) = (services.clone(), services.home.clone());
    spawn_local(async move {
        let Ok(result) = spawn_blocking(move || change(&home)).await else { return };
        services.tell(result.map_or_else(Update::Problem, Update::Notice));
        examine(&services);
    });
}

pub(super) fn examine(services: &Rc<Services>) {
    let services = services.clone();
    spawn_local(async move {
        let mut report = doctor::examine(&services.home).await;
        report.checks.extend(super::upkeep::checks(&services));
        let report = Some(report);
        services.tell(Update::Connection(Connection { installed: install::is_installed(&services.home), report }));
    });
}

pub(super) fn open_page(services: &Rc<Services>) {
    let services = services.clone();
    spawn_local(async move {
        let address = link(&services).page().await.ok_or_else(|| msg!("pet-no-dsh-page"));
        let open = |address: String| {
            open::that_detached(&address).map_err(|why| msg!("pet-no-browser", address = address, why = why))
        };
        services.report(address.and_then(open));
    });
}

pub(super) fn list_models(services: &Rc<Services>) {
    let services = services.clone();
    spawn_local(async move {
        let link = link(&services);
        link.settled().await;
        services.tell(Update::Models(link.models().await.map_err(|failure| failure.message())));
    });
}
