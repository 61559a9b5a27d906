//! Runs the desk: answers what DSH asks, has tasks reviewed, and keeps the window's view fresh.

mod compose;
mod modes;
mod reviews;
mod routing;
mod view;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, watch};
use tokio::task::spawn_local;

pub use self::compose::{Draft, Refusal, To};
pub(super) use self::modes::renew_orders;
pub use self::modes::{pass_on_settings, prepare_desk};
use super::control::Heard;
use super::{Services, Update};
use crate::activity::{Change, Outcome, TaskId};
use crate::desk::{Listing, Mode, ModeCommand, Page, Route};
use crate::dsh::{Asked, News, Question, Steering};
use crate::store::settings::Settings;
use crate::text::{Lang, Message};

/// How long DSH waits for a command that we have taken up.
const COMMAND_TIME: Duration = Duration::from_secs(15);

#[derive(Clone, Debug)]
pub enum DeskOrder {
    /// Keeps the list coming, and this session's page.
    Look(Option<String>),
    LookAway,
    /// Answered by [`DeskUpdate::Sent`].
    Send(Draft),
    Cancel(String),
    SetMode(String, Mode),
    SendFindings(String, u32),
}

#[derive(Clone, Debug)]
pub enum DeskUpdate {
    Listing(Result<Arc<Listing>, Message>),
    Page(String, Result<Arc<Page>, Message>),
    /// A new session comes before the fate of its first message.
    Created(String),
    /// With the draft's id.
    Sent(u128, Result<(), Refusal>),
    Routed(String, Route),
    Reviewed {
        session: String,
        turn: u32,
        available: bool,
    },
}

#[derive(Default)]
pub(super) struct Desk {
    /// None while the window shows no desk.
    looking: RefCell<Option<view::Looking>>,
    page_is_stale: Notify,
    /// Changes whenever the list is stale, and counts the times that the presets were asked for.
    relist: watch::Sender<u64>,
    /// What each DSH last said, by instance.
    listed: RefCell<BTreeMap<String, Result<view::Listed, Message>>>,
    /// The session of each running task.
    tasks: RefCell<BTreeMap<TaskId, String>>,
}

impl Desk {
    fn is_working(&self, session: &str) -> bool {
        self.tasks.borrow().values().any(|working| working == session)
    }
}

pub(super) fn start(services: &Rc<Services>) {
    let (services, mut heard) = (services.clone(), services.control.listen());
    spawn_local(view::keep_page(services.clone()));
    spawn_local(async move {
        while let Some(heard) = heard.recv().await {
            hear(&services, heard);
        }
    });
}

pub(super) fn obey(services: &Rc<Services>, order: DeskOrder) {
    match order {
        DeskOrder::Look(session) => view::look(services, session),
        DeskOrder::LookAway => drop(services.desk.looking.take()),
        DeskOrder::Send(draft) => drop(spawn_local(compose::send(services.clone(), draft))),
        DeskOrder::Cancel(session) => {
            super::goals::stop_in(services, &session);
            spawn_local(compose::cancel(services.clone(), session));
        }
        DeskOrder::SetMode(session, mode) => drop(services.report(modes::set(services, &session, mode))),
        DeskOrder::SendFindings(session, turn) => {
            spawn_local(compose::send_findings(services.clone(), session, turn));
        }
    }
}

fn hear(services: &Rc<Services>, heard: Heard) {
    match heard {
        Heard::Gained(dsh) => {
            // The last controller may have changed them.
            services.reread_settings();
            renew_orders(services);
            spawn_local(view::keep_listed(services.clone(), dsh.clone()));
            spawn_local(reviews::take_over(services.clone(), dsh));
            view::touch(services, None);
        }
        Heard::Lost => view::relist(services, None),
        Heard::News(dsh, News::Asked(question)) => drop(spawn_local(answer(services.clone(), dsh, question))),
        Heard::News(_, News::Routed { session, preset, note }) => routing::keep(services, session, preset, note),
        Heard::News(_, News::Listed { session }) => view::relist(services, Some(&session)),
        Heard::News(_, News::Changed { session }) => view::reread(services, Some(&session)),
        Heard::Activity(change) => follow(services, change),
    }
}

fn follow(services: &Rc<Services>, change: Change) {
    match change {
        Change::TaskStarted { task, session, .. } => drop(services.desk.tasks.borrow_mut().insert(task, session)),
        Change::TaskEnded { task, session, outcome, started_ms, at_ms, .. } => {
            services.desk.tasks.borrow_mut().remove(&task);
            if outcome == Outcome::Completed {
                spawn_local(reviews::task_completed(services.clone(), session, started_ms, at_ms));
            }
        }
        Change::Disconnected { .. } => reviews::sweep(services),
        _ => {}
    }
    view::show_listing(services);
}

/// A call that fails here means that DSH has carried on, and it tells the user so itself.
async fn answer(services: Rc<Services>, dsh: Steering, question: Question) -> Result<(), Message> {
    match &question.asked {
        Asked::Route { text, model } => routing::answer(&services, &dsh, &question, text, model.as_ref()).await,
        Asked::Command { name, input } if name == ModeCommand::NAME => {
            dsh.take(&question, COMMAND_TIME).await?;
            dsh.answer_command(&question, modes::command(&services, &question.session, input)).await
        }
        Asked::Command { .. } => Ok(()),
    }
}

/// As the file is now.
fn settings(services: &Services) -> Result<Settings, Message> {
    services.reread_settings();
    services.settings.borrow().clone()
}

fn lang(services: &Services) -> Lang {
    services.reread_settings();
    services.lang()
}

/// For the pet's bubble and the desktop. `news` is all our own words.
fn announce(services: &Services, news: Message) {
    services.notify_if_away(&news);
    services.tell(Update::Announce(news));
}
