//! Reads the list and the open session from DSH again when they have changed, for as long as somebody looks.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;

use super::DeskUpdate;
use crate::desk::{Listing, Mode, Page, Route, Row, State};
use crate::hub::{Services, Update};
use crate::msg;
use crate::text::Message;

/// A busy agent changes many times a second.
const REST: Duration = Duration::from_millis(150);

pub(super) struct Looking {
    session: Option<String>,
    page_is_stale: bool,
}

pub(super) fn look(services: &Services, session: Option<String>) {
    services.desk.looking.replace(Some(Looking { session, page_is_stale: true }));
    services.desk.stale.notify_one();
}

/// Something changed in this session or, given none, in any.
pub(super) fn touch(services: &Services, session: Option<&str>) {
    if let Some(looking) = &mut *services.desk.looking.borrow_mut() {
        looking.page_is_stale |= session.is_none() || session == looking.session.as_deref();
        services.desk.stale.notify_one();
    }
}

pub(super) async fn keep_fresh(services: Rc<Services>) {
    loop {
        services.desk.stale.notified().await;
        let due =
            |looking: &mut Looking| looking.session.clone().filter(|_| std::mem::take(&mut looking.page_is_stale));
        let Some(session) = services.desk.looking.borrow_mut().as_mut().map(due) else { continue };
        if let Some(session) = session {
            let page = page(&services, &session).await.map(Arc::new);
            services.tell(Update::Desk(DeskUpdate::Page(session, page)));
        }
        let listing = listing(&services).await.map(Arc::new);
        services.tell(Update::Desk(DeskUpdate::Listing(listing)));
        tokio::time::sleep(REST).await;
    }
}

async fn page(services: &Services, session: &str) -> Result<Page, Message> {
    let transcript = services.control.dsh_of(session).await?.transcript(session).await?;
    // A DSH that fell back by itself, and stopped before any Tidepool came, has left only its log.
    let unheard = || transcript.routed_to.clone().map(|preset| Route::settle(None, preset));
    let route = services.store.route(session)?.or_else(unheard);
    Ok(Page { transcript, reviews: services.store.reviews(session)?, route })
}

async fn listing(services: &Services) -> Result<Listing, Message> {
    let dshs = services.control.dshs();
    let lists = join_all(dshs.iter().map(|dsh| dsh.sessions())).await;
    let Some(answering) = lists.iter().position(Result::is_ok) else {
        return Err(lists.into_iter().find_map(Result::err).unwrap_or_else(|| msg!("steer-no-dsh")));
    };
    let presets = dshs[answering].presets().await.unwrap_or_default();
    let (modes, reviews) = (services.store.modes()?, services.store.running_reviews()?);
    let waiting: Vec<_> = services.tracker.borrow().waiting().map(|(session, ..)| session).collect();
    let rows = Listing::merge(lists.into_iter().flatten().flatten()).into_iter().map(|session| {
        let state = if waiting.contains(&session.id) {
            State::NeedsYou
        } else if session.running || services.desk.is_working(&session.id) {
            State::Working
        } else if reviews.iter().any(|review| review.session == session.id) {
            State::Reviewing
        } else {
            State::Idle
        };
        Row { mode: modes.get(&session.id).map_or(Mode::Normal, |set| set.mode), state, session }
    });
    // DSH's page leaves an empty session behind each time that it is opened.
    let is_in_use = |row: &Row| !row.session.blank || row.session.loaded || row.mode != Mode::Normal;
    Ok(Listing { rows: rows.filter(is_in_use).collect(), presets })
}
