//! A bound goal. Its state changes at once, and a task of its own makes its slow calls one after another.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::spawn_local;
use tokio::time::timeout;

use super::{GoalAct, Services, binding, caps, publish, rounds};
use crate::activity::{Outcome, Report, Signal};
use crate::clock::now_ms;
use crate::desk::goal::{self, Continuation, Decision, Goal, Plan, Status, Stop};
use crate::dsh::Steering;
use crate::hub::agent;
use crate::loopx::{self, Loopx};
use crate::msg;
use crate::store::GoalId;
use crate::text::Message;

/// How old the plan may be before a tool call's end, or the user's return, has it read again.
const STALE: Duration = Duration::from_secs(30);
const RETRY: Duration = Duration::from_secs(5);

pub(super) enum Job {
    /// Tells the tracker and DSH how things stand, and runs no LoopX.
    Settle,
    /// Reads the plan, and sends a round if one is due.
    Read,
    Errand(GoalAct),
}

pub(super) struct Live {
    pub id: GoalId,
    pub goal: RefCell<Goal>,
    pub fault: RefCell<Option<Message>>,
    /// The user's orders that are queued or under way.
    pub errands: Cell<usize>,
    /// The DSH that keeps the session's task open for us.
    pub holder: RefCell<Option<Steering>>,
    /// Whether the user wants it paused in LoopX, until LoopX has been told.
    pub wish: Cell<Option<bool>>,
    last_read: Cell<Option<Instant>>,
    jobs: UnboundedSender<Job>,
}

impl Live {
    pub fn start(services: &Rc<Services>, id: GoalId, goal: Goal) -> Rc<Self> {
        let (jobs, queue) = unbounded_channel();
        let live = Rc::new(Self {
            id,
            goal: RefCell::new(goal),
            fault: RefCell::default(),
            errands: Cell::default(),
            holder: RefCell::default(),
            wish: Cell::default(),
            last_read: Cell::default(),
            jobs,
        });
        services.goals.live.borrow_mut().insert(id, live.clone());
        spawn_local(live.clone().work(services.clone(), queue));
        live
    }

    pub fn send(&self, job: Job) {
        // Its task ends only when the goal is gone.
        self.jobs.send(job).ok();
    }

    /// Moves the continuation, and stores and shows the result.
    pub fn step<T>(&self, services: &Services, step: impl FnOnce(&mut Continuation, &Plan) -> T) -> Result<T, Message> {
        let result = self.goal.borrow_mut().step(now_ms().cast_signed(), step);
        publish(services);
        services.store.save_goal(self.id, &self.goal.borrow()).map(|()| result)
    }

    /// A step that sends nothing. If it cannot be stored, neither can the next round, which is then not sent.
    pub fn note(&self, services: &Services, step: impl FnOnce(&mut Continuation, &Plan)) {
        services.report(self.step(services, step));
    }

    pub fn obey(&self, services: &Services, act: GoalAct) {
        match act {
            GoalAct::Refresh => {}
            GoalAct::Pause => {
                self.wish.set(Some(true));
                self.note(services, |continuation, _| continuation.overrule(Stop::Paused));
            }
            GoalAct::Resume => {
                let usable = loopx::check_runtime(&self.goal.borrow().binding.folder);
                let Some(caps) = services.report(usable.and(caps(services))) else { return };
                self.wish.set(Some(false));
                self.note(services, |continuation, plan| continuation.resume(plan, &caps));
            }
            errand => {
                self.errands.set(self.errands.get() + 1);
                return self.send(Job::Errand(errand));
            }
        }
        self.send(Job::Read);
    }

    pub fn hear(self: &Rc<Self>, services: &Rc<Services>, report: &Report) {
        // A fault in the settings stops the next round, and this one keeps to the defaults.
        let caps = caps(services).unwrap_or_default();
        let mut heard = self.goal.borrow().continuation.clone();
        let must_cancel = heard.hear(&report.signal, report.subagent.is_some(), &caps);
        if heard != self.goal.borrow().continuation {
            self.note(services, |continuation, _| *continuation = heard);
        }
        if must_cancel {
            spawn_local(rounds::cut_short(services.clone(), self.clone(), caps));
        }
        match report.signal {
            Signal::TurnEnded(_) | Signal::TurnBlocked | Signal::SubagentEnded { .. } if report.subagent.is_none() => {
                self.send(Job::Read)
            }
            Signal::ToolEnded { .. } => self.read_if_stale(),
            Signal::Closed => self.send(Job::Settle),
            _ => {}
        }
    }

    /// A goal that waits for its first round has no holder yet, so its session may have been in any DSH.
    pub fn lose(&self, services: &Services, instance: &str) {
        let is_waiting = self.holder.borrow().is_none() && self.goal.borrow().continuation.stop().is_none();
        let was_held = self.holder.borrow_mut().take_if(|dsh| dsh.instance() == instance).is_some();
        if was_held || (is_waiting && services.tracker.borrow().is_interactive(instance)) {
            self.note(services, |continuation, _| continuation.interrupt());
        }
    }

    pub fn read_if_stale(&self) {
        if self.last_read.get().is_none_or(|at| at.elapsed() > STALE) {
            self.last_read.set(Some(Instant::now()));
            self.send(Job::Read);
        }
    }

    pub async fn read(&self, services: &Services, loopx: &Loopx) -> Result<(), Message> {
        self.last_read.set(Some(Instant::now()));
        let binding = self.goal.borrow().binding.clone();
        let plan = loopx.plan(&binding).await?;
        self.goal.borrow_mut().plan.renew(plan);
        self.fault.take();
        self.step(services, |_, _| ())
    }

    /// Ends the goal's task and its gate's alert in the session.
    pub async fn leave_session(&self, services: &Rc<Services>) {
        self.signal(services, Signal::Gate { open: false });
        self.release(Outcome::Cancelled).await;
    }

    async fn work(self: Rc<Self>, services: Rc<Services>, mut queue: UnboundedReceiver<Job>) {
        let is_bound = || services.goals.live.borrow().contains_key(&self.id);
        let (mut must_read, mut must_retry) = (false, false);
        while is_bound() {
            let job = match must_retry {
                true => timeout(RETRY, queue.recv()).await.unwrap_or(Some(Job::Read)),
                false => queue.recv().await,
            };
            must_read |= !matches!(job, Some(Job::Settle));
            if let Some(Job::Errand(errand)) = job {
                services.report(self.run(&services, errand).await);
                self.errands.set(self.errands.get() - 1);
            }
            if must_read && queue.is_empty() && is_bound() {
                let result = rounds::advance(&services, &self, || !queue.is_empty()).await;
                if let Err(why) = result.clone() {
                    self.fault.replace(Some(why.clone()));
                    self.note(&services, |continuation, _| continuation.fail(why));
                }
                must_read = result == Ok(rounds::Next::Soon);
                must_retry = must_read;
            }
            self.settle(&services).await;
            publish(&services);
        }
        self.leave_session(&services).await;
    }

    async fn run(&self, services: &Rc<Services>, errand: GoalAct) -> Result<(), Message> {
        let binding = self.goal.borrow().binding.clone();
        match errand {
            GoalAct::AddTodo(text) => {
                let todo = Loopx::open(&services.home)?.add_todo(&binding, &goal::todo_text(&text)?).await?;
                let plan = &mut self.goal.borrow_mut().plan;
                plan.todos.extend(plan.todo(&todo.id).is_none().then_some(todo));
                Ok(())
            }
            GoalAct::Answer(id, decision) => {
                let (loopx, seen) = (Loopx::open(&services.home)?, self.goal.borrow().plan.todo(&id).cloned());
                self.read(services, &loopx).await?;
                let gate =
                    seen.filter(|seen| seen.status == Status::Open && self.goal.borrow().plan.todo(&id) == Some(seen));
                let gate = gate.ok_or_else(|| msg!("goal-gate-changed"))?;
                if decision == Decision::Reject {
                    self.note(services, |continuation, _| continuation.overrule(Stop::Rejected));
                }
                loopx.answer(&binding, &gate, decision).await?;
                self.step(services, |continuation, _| continuation.approve())?;
                self.read(services, &loopx).await
            }
            GoalAct::HandOff(heir) => binding::hand_off(services, self, heir).await,
            GoalAct::Unbind => binding::unbind(services, self).await,
            GoalAct::Refresh | GoalAct::Pause | GoalAct::Resume => Ok(()),
        }
    }

    async fn settle(&self, services: &Rc<Services>) {
        let (open, outcome) = (self.goal.borrow().needs_user(), self.goal.borrow().continuation.outcome());
        self.signal(services, Signal::Gate { open });
        if let Some(outcome) = outcome {
            self.release(outcome).await;
        }
    }

    async fn release(&self, outcome: Outcome) {
        let Some(dsh) = self.holder.take() else { return };
        let session = self.goal.borrow().binding.session.clone();
        // If this fails the lease has ended, and the hold with it.
        dsh.release(&session, outcome).await.ok();
    }

    fn signal(&self, services: &Rc<Services>, signal: Signal) {
        let goal::Binding { session, folder, .. } = self.goal.borrow().binding.clone();
        let report = Report { session, folder, subagent: None, at_ms: now_ms(), signal };
        let event = services.tracker.borrow().own_event(report);
        event.into_iter().for_each(|event| agent::absorb(services, event));
    }
}
