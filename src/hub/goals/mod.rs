//! LoopX's goals. They run in the process that the user opened, and never in a `serve` that DSH started.

mod binding;
mod live;
mod rounds;
mod setup;
mod view;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;
use tokio::task::spawn_local;
use tokio::time::timeout;

use self::live::{Job, Live};
pub use self::view::{Creation, GoalView, GoalsView, Setup};
use super::control::Heard;
use super::{Services, Update};
use crate::activity::{Change, Event};
use crate::desk::SessionInfo;
use crate::desk::goal::{Binding, Decision, Settings};
use crate::store::GoalId;
use crate::text::Message;

const LEASE_WAIT: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum GoalOrder {
    /// Looks at what the set-up needs and would write.
    Survey,
    Install,
    Uninstall,
    /// `todos` has one on each line.
    Create {
        session: String,
        objective: String,
        todos: String,
        start: bool,
    },
    /// Looks for bindings that were made elsewhere.
    Discover,
    For(GoalId, GoalAct),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum GoalAct {
    Refresh,
    /// A round that is running goes on to its end.
    Pause,
    Resume,
    AddTodo(String),
    /// Names the gate by its to-do's id.
    Answer(String, Decision),
    /// To this session of the same project, or to a new one.
    HandOff(Option<String>),
    Unbind,
}

#[derive(Default)]
pub(super) struct Goals {
    is_on: Cell<bool>,
    live: RefCell<BTreeMap<GoalId, Rc<Live>>>,
    setup: RefCell<Setup>,
    creation: RefCell<Creation>,
    sessions: RefCell<Vec<SessionInfo>>,
    /// Held while a binding changes, so that one of ours is not taken for somebody else's.
    binding: Mutex<()>,
    /// Those that the user has let go of, and LoopX could not.
    dismissed: RefCell<Vec<Binding>>,
    shown: RefCell<Option<Arc<GoalsView>>>,
}

impl Goals {
    fn all(&self) -> Vec<Rc<Live>> {
        self.live.borrow().values().cloned().collect()
    }

    fn of_session(&self, session: &str) -> Option<Rc<Live>> {
        self.all().into_iter().find(|live| live.goal.borrow().binding.session == session)
    }
}

/// Whatever was running comes back paused. No LoopX runs until something happens.
pub(super) fn start(services: &Rc<Services>) {
    services.goals.is_on.set(true);
    setup::check_folder(services);
    for (id, goal) in services.report(services.store.goals()).unwrap_or_default() {
        Live::start(services, id, goal).note(services, |continuation, _| continuation.interrupt());
    }
    publish(services);
    let (services, mut heard) = (services.clone(), services.control.listen());
    spawn_local(async move {
        while let Some(heard) = heard.recv().await {
            match heard {
                Heard::Gained(dsh) if !dsh.headless => binding::discover(&services),
                Heard::Activity(Change::Connected { .. } | Change::Disconnected { .. }) => {
                    services.goals.all().iter().for_each(|live| live.send(Job::Settle));
                }
                _ => {}
            }
        }
    });
}

pub(super) fn obey(services: &Rc<Services>, order: GoalOrder) {
    if !services.goals.is_on.get() {
        return;
    }
    match order {
        GoalOrder::Survey => setup::survey(services),
        GoalOrder::Install => setup::install(services),
        GoalOrder::Uninstall => setup::uninstall(services),
        GoalOrder::Create { session, objective, todos, start } => {
            binding::create(services, session, &objective, &todos, start);
        }
        GoalOrder::Discover => binding::discover(services),
        GoalOrder::For(id, act) => {
            let live = services.goals.live.borrow().get(&id).cloned();
            live.inspect(|live| live.obey(services, act));
        }
    }
    publish(services);
}

/// Between rounds there is no turn to cancel, and a user who stops the session means its goal too.
pub(super) fn stop_in(services: &Services, session: &str) {
    let is_going = |live: &Rc<Live>| live.goal.borrow().is_going();
    services.goals.of_session(session).filter(is_going).inspect(|live| live.obey(services, GoalAct::Pause));
}

/// The user may have been at LoopX in a terminal.
pub(super) fn user_returned(services: &Rc<Services>) {
    if services.goals.is_on.get() {
        binding::discover(services);
        services.goals.all().iter().for_each(|live| live.read_if_stale());
    }
}

/// Takes each event before the tracker does. What was going on before we attached was none of our rounds.
pub(super) fn follow(services: &Rc<Services>, event: &Event) {
    match event {
        _ if !services.goals.is_on.get() => {}
        Event::Reported { report, .. } => {
            services.goals.of_session(&report.session).inspect(|live| live.hear(services, report));
            binding::notice(services, report);
        }
        Event::Disconnected { instance, .. } => {
            services.goals.all().iter().for_each(|live| live.lose(services, instance));
        }
        Event::Connected { .. } => {}
    }
}

/// A DSH that has just started is attached to a moment before we may steer it.
async fn lease_won(services: &Services) {
    if services.control.dshs().is_empty() && services.tracker.borrow().status().instances > 0 {
        let mut heard = services.control.listen();
        let won = async { while !matches!(heard.recv().await, Some(Heard::Gained(_)) | None) {} };
        timeout(LEASE_WAIT, won).await.ok();
    }
}

fn caps(services: &Services) -> Result<Settings, Message> {
    services.settings.borrow().as_ref().map(|settings| settings.goals).map_err(Clone::clone)
}

fn publish(services: &Services) {
    let view = GoalsView::of(&services.goals);
    let mut shown = services.goals.shown.borrow_mut();
    if shown.as_deref() != Some(&view) {
        services.tell(Update::Goals(shown.insert(Arc::new(view)).clone()));
    }
}
