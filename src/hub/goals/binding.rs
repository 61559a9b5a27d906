//! Which goal belongs to which session: new goals, those bound elsewhere, hand-offs and unbinding.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use tokio::task::{spawn_blocking, spawn_local};

use super::live::{Job, Live};
use super::{Creation, GoalAct, Services, lease_won, publish};
use crate::activity::{Report, Signal};
use crate::desk::goal::{Binding, Draft, Goal, Stop};
use crate::loopx::{self, Loopx};
use crate::msg;
use crate::store::GoalId;
use crate::text::Message;

pub(super) fn create(services: &Rc<Services>, session: String, objective: &str, todos: &str, start: bool) {
    if services.goals.creation.replace(Creation::Busy) == Creation::Busy {
        return;
    }
    let (services, draft) = (services.clone(), Draft::parse(objective, todos));
    spawn_local(async move {
        let made = async { make(&services, &session, draft?, start).await }.await;
        services.goals.creation.replace(made.map_or_else(Creation::Failed, Creation::Done));
        publish(&services);
    });
}

async fn make(services: &Rc<Services>, session: &str, draft: Draft, start: bool) -> Result<GoalId, Message> {
    let loopx = Loopx::open(&services.home)?;
    let _alone = services.goals.binding.lock().await;
    let folder = free_session(services, session).await?;
    let (binding, plan) = loopx.create(&folder, session, &draft).await?;
    let mut goal = Goal::new(binding, draft.objective, Stop::NotStarted);
    goal.plan = plan;
    let live = adopt(services, goal)?;
    if start {
        live.obey(services, GoalAct::Resume);
    }
    Ok(live.id)
}

pub(super) async fn hand_off(services: &Rc<Services>, live: &Live, heir: Option<String>) -> Result<(), Message> {
    let loopx = Loopx::open(&services.home)?;
    let _alone = services.goals.binding.lock().await;
    let Goal { binding, plan, continuation, .. } = live.goal.borrow().clone();
    if continuation.in_round() {
        return Err(msg!("goal-round-running"));
    }
    let heir = match heir {
        Some(heir) => heir,
        None => services.control.dsh_of(&binding.session).await?.create(&binding.folder, None).await?,
    };
    if free_session(services, &heir).await? != binding.folder {
        return Err(msg!("goal-other-project"));
    }
    live.note(services, |continuation, _| continuation.overrule(Stop::Paused));
    live.leave_session(services).await;
    let moved = loopx.hand_off(&binding, &plan, &heir).await?;
    live.goal.borrow_mut().binding = moved;
    live.step(services, |continuation, _| continuation.overrule(Stop::HandedOff))
}

/// The goal itself stays in LoopX.
pub(super) async fn unbind(services: &Rc<Services>, live: &Live) -> Result<(), Message> {
    let _alone = services.goals.binding.lock().await;
    let binding = live.goal.borrow().binding.clone();
    forget(services, live)?;
    let unbound = async { Loopx::open(&services.home)?.unbind(&binding).await }.await;
    unbound.inspect_err(|_| services.goals.dismissed.borrow_mut().push(binding))
}

/// The agent may have bound a goal in the turn that has just ended.
pub(super) fn notice(services: &Rc<Services>, report: &Report) {
    let has_ended = matches!(report.signal, Signal::TurnEnded(_) | Signal::TurnBlocked);
    if has_ended && report.subagent.is_none() && loopx::is_used_in(&report.folder) {
        discover(services);
    }
}

pub(super) fn discover(services: &Rc<Services>) {
    let services = services.clone();
    spawn_local(async move {
        let _alone = services.goals.binding.lock().await;
        // With no DSH there are no sessions to look at.
        reconcile(&services).await.ok();
    });
}

/// The session's folder, if it has no goal.
async fn free_session(services: &Rc<Services>, session: &str) -> Result<String, Message> {
    reconcile(services).await?;
    let is_dismissed = services.goals.dismissed.borrow().iter().any(|binding| binding.session == session);
    if is_dismissed || services.goals.of_session(session).is_some() {
        return Err(msg!("goal-session-taken"));
    }
    let sessions = services.goals.sessions.borrow();
    let found = sessions.iter().find(|known| known.id == session);
    found.map(|known| known.folder.clone()).ok_or_else(|| msg!("goal-no-session"))
}

/// Lists DSH's sessions, and makes our goals agree with their projects' registries.
async fn reconcile(services: &Rc<Services>) -> Result<(), Message> {
    let goals = &services.goals;
    lease_won(services).await;
    let sessions = services.control.any_dsh().await?.sessions().await?;
    let folders: BTreeSet<_> = sessions.iter().map(|session| session.folder.clone()).collect();
    let read = |folder: String| loopx::bindings(&folder).map(|found| (folder, found));
    let registries: BTreeMap<_, _> =
        spawn_blocking(move || folders.into_iter().filter_map(read).collect()).await.unwrap_or_default();
    for live in goals.all() {
        let binding = live.goal.borrow().binding.clone();
        if registries.get(&binding.folder).is_some_and(|found| found.iter().all(|(bound, _)| *bound != binding)) {
            forget(services, &live)?;
        }
    }
    for (binding, name) in registries.into_values().flatten() {
        let clashes = |live: &Rc<Live>| {
            let Binding { folder, goal, session, .. } = &live.goal.borrow().binding;
            *session == binding.session || (folder, goal) == (&binding.folder, &binding.goal)
        };
        let is_here = sessions.iter().any(|known| known.id == binding.session && known.folder == binding.folder);
        if is_here && !goals.all().iter().any(clashes) && !goals.dismissed.borrow().contains(&binding) {
            adopt(services, Goal::new(binding, name, Stop::Outside))?;
        }
    }
    goals.sessions.replace(sessions);
    publish(services);
    Ok(())
}

fn adopt(services: &Rc<Services>, goal: Goal) -> Result<Rc<Live>, Message> {
    let live = Live::start(services, services.store.add_goal(&goal)?, goal);
    live.send(Job::Read);
    Ok(live)
}

fn forget(services: &Services, live: &Live) -> Result<(), Message> {
    live.note(services, |continuation, _| continuation.overrule(Stop::Paused));
    services.store.remove_goal(live.id)?;
    services.goals.live.borrow_mut().remove(&live.id);
    live.send(Job::Settle);
    publish(services);
    Ok(())
}
