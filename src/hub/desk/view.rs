//! Reads the list and the open session from DSH again when they have changed, for as long as somebody looks.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::DeskUpdate;
use crate::desk::{Listing, Mode, Page, Preset, Route, Row, SessionInfo, State};
use crate::dsh::Steering;
use crate::hub::{Services, Update};
use crate::msg;
use crate::text::Message;

/// A busy agent changes many times a second, and each reading is of its whole log.
const PAGE_REST: Duration = Duration::from_millis(400);
/// DSH opens every stored session to list them.
const LIST_REST: Duration = Duration::from_secs(1);

pub(super) struct Looking {
    session: Option<String>,
}

pub(super) struct Listed {
    sessions: Vec<SessionInfo>,
    presets: Vec<Preset>,
}

pub(super) fn look(services: &Services, session: Option<String>) {
    // With no session it is the form for a new one, which offers the presets.
    services.desk.relist.send_modify(|asks| *asks += u64::from(session.is_none()));
    services.desk.looking.replace(Some(Looking { session }));
    reread(services, None);
    if services.control.dshs().is_empty() {
        show_listing(services);
    }
}

/// The transcript of this session has changed or, given none, that of any.
pub(super) fn reread(services: &Services, session: Option<&str>) {
    if open_session(services).is_some_and(|open| session.is_none_or(|session| session == open)) {
        services.desk.page_is_stale.notify_one();
    }
}

/// What we keep about it has changed.
pub(super) fn touch(services: &Services, session: Option<&str>) {
    reread(services, session);
    show_listing(services);
}

/// Its line in DSH's list has changed.
pub(super) fn relist(services: &Services, session: Option<&str>) {
    services.desk.relist.send_modify(|_| {});
    touch(services, session);
}

fn open_session(services: &Services) -> Option<String> {
    services.desk.looking.borrow().as_ref()?.session.clone()
}

pub(super) async fn keep_page(services: Rc<Services>) {
    loop {
        services.desk.page_is_stale.notified().await;
        let Some(session) = open_session(&services) else { continue };
        let page = page(&services, &session).await.map(Arc::new);
        services.tell(Update::Desk(DeskUpdate::Page(session, page)));
        sleep(PAGE_REST).await;
    }
}

/// One runs for each lease, so a DSH that is suspended holds up no other.
pub(super) async fn keep_listed(services: Rc<Services>, dsh: Steering) {
    let is_held = || services.control.dshs().iter().any(|held| held.is_same_lease(&dsh));
    let mut stale = services.desk.relist.subscribe();
    let (mut presets, mut answered) = (Vec::new(), None);
    while is_held() {
        let asks = Some(*stale.borrow_and_update());
        if services.desk.looking.borrow().is_some() {
            if answered != asks
                && let Ok(fresh) = dsh.presets().await
            {
                (presets, answered) = (fresh, asks);
            }
            let listed = dsh.sessions().await.map(|sessions| Listed { sessions, presets: presets.clone() });
            if !is_held() {
                return;
            }
            services.desk.listed.borrow_mut().insert(dsh.instance().to_owned(), listed);
            show_listing(&services);
            sleep(LIST_REST).await;
        }
        // The sender lives as long as the services.
        let _ = stale.changed().await;
    }
}

/// From what the DSHs last said, without asking them.
pub(super) fn show_listing(services: &Services) {
    let (dshs, mut listed) = (services.control.dshs(), services.desk.listed.borrow_mut());
    listed.retain(|instance, _| dshs.iter().any(|dsh| dsh.instance() == instance));
    let is_awaited = listed.is_empty() && !dshs.is_empty();
    if services.desk.looking.borrow().is_some() && !is_awaited {
        let lists: Vec<_> = dshs.iter().filter_map(|dsh| listed.get(dsh.instance())).map(Result::as_ref).collect();
        services.tell(Update::Desk(DeskUpdate::Listing(listing(services, &lists).map(Arc::new))));
    }
}

async fn page(services: &Services, session: &str) -> Result<Page, Message> {
    let transcript = services.control.dsh_of(session).await?.transcript(session).await?;
    // A DSH that fell back by itself, and stopped before any Tidepool came, has left only its log.
    let unheard = || transcript.routed_to.clone().map(|preset| Route::settle(None, preset));
    let route = services.store.route(session)?.or_else(unheard);
    Ok(Page { transcript, reviews: services.store.reviews(session)?, route })
}

fn listing(services: &Services, lists: &[Result<&Listed, &Message>]) -> Result<Listing, Message> {
    let Some(first) = lists.iter().flatten().next() else {
        return Err(lists.iter().find_map(|list| list.err()).cloned().unwrap_or_else(|| msg!("steer-no-dsh")));
    };
    let presets = first.presets.clone();
    let sessions = lists.iter().flatten().flat_map(|listed| listed.sessions.clone());
    let (modes, reviews) = (services.store.modes()?, services.store.running_reviews()?);
    let waiting: Vec<_> = services.tracker.borrow().waiting().map(|(session, ..)| session).collect();
    let rows = Listing::merge(sessions).into_iter().map(|session| {
        let is_working = session.running || services.desk.is_working(&session.id);
        let is_in_review = reviews.iter().any(|review| review.session == session.id);
        let state = State::of(waiting.contains(&session.id), is_working, is_in_review);
        Row { mode: modes.get(&session.id).map_or(Mode::Normal, |set| set.mode), state, session }
    });
    // DSH's page leaves an empty session behind each time that it is opened.
    let is_in_use = |row: &Row| !row.session.blank || row.session.loaded || row.mode != Mode::Normal;
    Ok(Listing { rows: rows.filter(is_in_use).collect(), presets })
}
