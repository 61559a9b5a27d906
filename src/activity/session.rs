//! The tasks of one top-level session.
//!
//! A task lives while something holds it: the running turn, a subagent that it started, or its goal. So a session
//! can have two at once, when a person prompts it while an earlier task's subagent is still at work.

use std::collections::BTreeSet;

use super::{Change, Doing, Glance, Headline, Need, Outcome, Progress, Signal, TaskId};

const GATE: &str = "goal gate";

/// The changes made by the event at hand, and the source of task ids.
#[derive(Debug, Default)]
pub(super) struct Journal {
    pub changes: Vec<Change>,
    tasks_started: u64,
}

#[derive(Debug)]
pub(super) struct Session {
    id: String,
    folder: String,
    headless: bool,
    turn: Turn,
    goal_armed: bool,
    has_result: bool,
    /// Oldest first, as are `calls` and `waits`.
    tasks: Vec<Task>,
    calls: Vec<Open<Doing>>,
    waits: Vec<Open<Need>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Turn {
    Idle,
    /// Running, and no task has started in it.
    Open,
    Prompted,
}

#[derive(Debug)]
struct Task {
    id: TaskId,
    started_ms: u64,
    progress: Progress,
    in_turn: bool,
    has_goal: bool,
    has_had_round: bool,
    subagents: BTreeSet<String>,
    /// How its last turn ended, which is how the task ends if no other follows.
    outcome: Outcome,
    blocked: bool,
    /// How it ends if its last turn completes, which depends on what became of its goal.
    at_best: Outcome,
    todo: Option<String>,
}

/// A tool call or a wait for the user, in the session itself or in a subagent.
#[derive(Debug)]
struct Open<T> {
    subagent: Option<String>,
    id: String,
    since_ms: u64,
    what: T,
}

impl<T> Open<T> {
    fn is(&self, subagent: &Option<String>, id: &str) -> bool {
        self.subagent == *subagent && self.id == id
    }
}

impl Session {
    pub fn new(id: &str, folder: &str, headless: bool) -> Self {
        Self {
            id: id.to_owned(),
            folder: folder.to_owned(),
            headless,
            turn: Turn::Idle,
            goal_armed: false,
            has_result: false,
            tasks: Vec::new(),
            calls: Vec::new(),
            waits: Vec::new(),
        }
    }

    pub fn apply(&mut self, subagent: Option<String>, signal: Signal, at_ms: u64, journal: &mut Journal) {
        let was_waiting = !self.waits.is_empty();
        match signal {
            Signal::Worked(progress) => self.credit(&subagent, progress),
            Signal::ToolStarted { call, name, detail } => {
                self.credit(&subagent, Progress { tool_calls: 1, ..Progress::default() });
                self.calls.push(Open { subagent, id: call, since_ms: at_ms, what: Doing::Tool { name, detail } });
            }
            Signal::ToolEnded { call } => {
                self.has_result = true;
                self.calls.retain(|open| !open.is(&subagent, &call));
                self.waits.retain(|open| !open.is(&subagent, &call));
            }
            Signal::WaitStarted { wait, need } => {
                self.start_wait(Open { subagent, id: wait, since_ms: at_ms, what: need }, journal);
            }
            Signal::WaitEnded { wait } => self.waits.retain(|open| !open.is(&subagent, &wait)),
            Signal::SubagentStarted { id } => {
                if let Some(task) = self.task_of(&subagent) {
                    task.subagents.insert(id);
                }
            }
            Signal::SubagentEnded { id } => self.end_subagent(id, subagent.is_none()),
            Signal::TurnEnded(outcome) => self.end_turn(subagent, outcome, false),
            Signal::TurnBlocked => self.end_turn(subagent, Outcome::Failed, true),
            Signal::Spent { .. } => {}
            // What is left is the top-level session's own business.
            _ if subagent.is_some() => {}
            Signal::TurnStarted => (self.turn, self.has_result) = (Turn::Open, false),
            Signal::SubagentsStopped => {
                let delegating = self.tasks.iter_mut().filter(|task| !task.subagents.is_empty());
                delegating.for_each(|task| task.cut_short(Outcome::Cancelled));
            }
            Signal::Todo(item) => {
                if let Some(task) = self.task_of(&None) {
                    task.todo = item;
                }
            }
            Signal::Prompted { text } if self.turn != Turn::Prompted => self.start_task(text, at_ms, journal),
            Signal::Prompted { text } | Signal::Steered { text } => self.steer(text, at_ms, journal),
            Signal::GoalRound { objective } => self.start_round(objective, at_ms, journal),
            Signal::Goal { armed } => self.set_goal(armed),
            Signal::GoalUnmet(outcome) => {
                self.tasks.iter_mut().filter(|task| task.has_goal).for_each(|task| task.at_best = outcome);
                self.set_goal(false);
            }
            Signal::Gate { open: true } => {
                self.start_wait(Open { subagent, id: GATE.into(), since_ms: at_ms, what: Need::Gate }, journal);
            }
            Signal::Gate { open: false } => self.waits.retain(|open| open.what != Need::Gate),
            Signal::GoalStopped(outcome) => {
                // A person's prompt may have come between the last round and the goal's release.
                let of_rounds = self.tasks.iter_mut().filter(|task| task.has_goal && task.has_had_round);
                of_rounds.for_each(|task| (task.outcome, task.at_best) = (outcome, outcome));
            }
            Signal::Closed => return self.lose(at_ms, journal),
        }
        self.settle(was_waiting, at_ms, journal);
    }

    /// Ends everything, for a session that can no longer be followed.
    pub fn lose(&mut self, at_ms: u64, journal: &mut Journal) {
        let was_waiting = !self.waits.is_empty();
        self.turn = Turn::Idle;
        self.goal_armed = false;
        self.calls.clear();
        self.waits.clear();
        self.tasks.iter_mut().for_each(|task| task.cut_short(Outcome::Lost));
        self.settle(was_waiting, at_ms, journal);
    }

    pub fn is_quiet(&self) -> bool {
        self.turn == Turn::Idle && !self.goal_armed && self.tasks.is_empty() && self.waits.is_empty()
    }

    pub fn is_busy(&self) -> bool {
        self.turn != Turn::Idle || self.tasks.iter().any(|task| !task.subagents.is_empty())
    }

    pub fn task_count(&self) -> usize {
        self.tasks.len()
    }

    pub fn progress(&self, id: TaskId) -> Option<Progress> {
        self.tasks.iter().find(|task| task.id == id).map(|task| task.progress)
    }

    pub fn doing(&self, id: TaskId) -> Option<Doing> {
        let index = self.tasks.iter().position(|task| task.id == id)?;
        let is_its = |subagent| self.index_of(subagent) == Some(index);
        let wait = self.waits.iter().find(|wait| is_its(&wait.subagent)).map(|wait| wait.what.clone().into());
        let call = || self.calls.iter().rfind(|call| is_its(&call.subagent)).map(|call| call.what.clone());
        Some(wait.or_else(call).unwrap_or(Doing::Thinking))
    }

    pub fn waiting(&self) -> Option<(String, String, Need)> {
        self.waits.first().map(|wait| (self.id.clone(), self.project(), wait.what.clone()))
    }

    /// None when there is neither a task nor a wait for the user.
    pub fn headline(&self) -> Option<Headline> {
        let wait = self.waits.first();
        let started_ms = self.tasks.last().map(|task| task.started_ms).or(wait.map(|wait| wait.since_ms))?;
        let doing = self.foremost();
        Some(Headline { session: self.id.clone(), project: self.project(), doing, started_ms, ended_ms: None })
    }

    /// None while all that it has is a goal whose first round has not begun.
    pub fn glance(&self) -> Option<Glance> {
        (self.turn != Turn::Idle || !self.tasks.is_empty() || !self.waits.is_empty()).then(|| Glance {
            session: self.id.clone(),
            project: self.project(),
            doing: self.foremost(),
            has_result: self.has_result || !self.is_busy(),
            todo: self.index_of(&None).and_then(|index| self.tasks[index].todo.clone()),
            started_ms: self.tasks.last().map_or(0, |task| task.started_ms),
        })
    }

    fn foremost(&self) -> Doing {
        match (self.waits.first(), self.calls.last()) {
            (Some(wait), _) => wait.what.clone().into(),
            (None, Some(call)) => call.what.clone(),
            (None, None) => Doing::Thinking,
        }
    }

    fn project(&self) -> String {
        project_of(&self.folder).to_owned()
    }

    /// The task that a subagent works for or, given none, the one that the running turn works for.
    fn task_of(&mut self, subagent: &Option<String>) -> Option<&mut Task> {
        self.index_of(subagent).map(|index| &mut self.tasks[index])
    }

    fn index_of(&self, subagent: &Option<String>) -> Option<usize> {
        match subagent {
            Some(id) => self.tasks.iter().position(|task| task.subagents.contains(id)),
            // A turn that a subagent's message woke has joined no task, yet it works for one.
            None => (0..self.tasks.len()).max_by_key(|&index| self.tasks[index].in_turn),
        }
    }

    fn credit(&mut self, subagent: &Option<String>, progress: Progress) {
        if let Some(task) = self.task_of(subagent) {
            task.progress += progress;
        }
    }

    fn start_task(&mut self, prompt: String, at_ms: u64, journal: &mut Journal) {
        journal.tasks_started += 1;
        let id = TaskId(journal.tasks_started);
        self.turn = Turn::Prompted;
        self.tasks.push(Task {
            id,
            started_ms: at_ms,
            progress: Progress::default(),
            in_turn: true,
            has_goal: self.goal_armed && !self.tasks.iter().any(|task| task.has_goal),
            has_had_round: false,
            subagents: BTreeSet::new(),
            outcome: Outcome::Completed,
            blocked: false,
            at_best: Outcome::Completed,
            todo: None,
        });
        journal.changes.push(Change::TaskStarted {
            task: id,
            session: self.id.clone(),
            project: self.project(),
            folder: self.folder.clone(),
            headless: self.headless,
            already_running: false,
            at_ms,
            prompt,
        });
    }

    fn steer(&mut self, prompt: String, at_ms: u64, journal: &mut Journal) {
        match self.task_of(&None) {
            Some(task) => task.in_turn = true,
            None => self.start_task(prompt, at_ms, journal),
        }
    }

    fn start_round(&mut self, objective: String, at_ms: u64, journal: &mut Journal) {
        match self.tasks.iter_mut().find(|task| task.has_goal) {
            Some(task) => task.in_turn = true,
            // A person set the goal with a command, outside any turn.
            None => self.start_task(objective, at_ms, journal),
        }
        self.tasks.iter_mut().for_each(|task| task.has_had_round |= task.has_goal);
    }

    fn set_goal(&mut self, armed: bool) {
        self.goal_armed = armed;
        let running = self.turn != Turn::Idle;
        match (armed, self.tasks.iter_mut().find(|task| task.has_goal)) {
            (false, Some(task)) => {
                task.has_goal = false;
                task.in_turn |= running;
            }
            (true, None) if running => {
                if let Some(task) = self.task_of(&None) {
                    (task.has_goal, task.at_best) = (true, Outcome::Completed);
                }
            }
            _ => {}
        }
    }

    fn start_wait(&mut self, wait: Open<Need>, journal: &mut Journal) {
        if self.waits.iter().any(|open| open.is(&wait.subagent, &wait.id)) {
            return;
        }
        journal.changes.push(Change::NeedsUser {
            task: self.task_of(&wait.subagent).map(|task| task.id),
            session: self.id.clone(),
            project: self.project(),
            need: wait.what.clone(),
        });
        self.waits.push(wait);
    }

    /// DSH wakes the parent before it reports the end, so a turn that takes up the result is running by now.
    /// A subagent's own subagent wakes no turn of the session.
    fn end_subagent(&mut self, id: String, is_child: bool) {
        for task in &mut self.tasks {
            if task.subagents.remove(&id) {
                task.in_turn |= is_child && self.turn != Turn::Idle;
            }
        }
        self.close_all_of(&Some(id));
    }

    fn end_turn(&mut self, subagent: Option<String>, outcome: Outcome, blocked: bool) {
        self.close_all_of(&subagent);
        if subagent.is_some() {
            return;
        }
        self.turn = Turn::Idle;
        for task in self.tasks.iter_mut().filter(|task| task.in_turn) {
            (task.in_turn, task.blocked) = (false, blocked);
            match outcome {
                Outcome::Completed | Outcome::Failed => task.outcome = outcome,
                Outcome::Cancelled | Outcome::Lost => task.cut_short(outcome),
            }
        }
    }

    fn close_all_of(&mut self, subagent: &Option<String>) {
        self.calls.retain(|open| open.subagent != *subagent);
        self.waits.retain(|open| open.subagent != *subagent || open.what == Need::Gate);
    }

    /// Reports the end of the waiting, and of each task that nothing holds any more.
    fn settle(&mut self, was_waiting: bool, at_ms: u64, journal: &mut Journal) {
        if was_waiting && self.waits.is_empty() {
            journal.changes.push(Change::Resumed { session: self.id.clone() });
        }
        let ended: Vec<Task> = self.tasks.extract_if(.., |task| !task.is_held()).collect();
        journal.changes.extend(ended.into_iter().map(|task| Change::TaskEnded {
            task: task.id,
            session: self.id.clone(),
            project: self.project(),
            outcome: if task.outcome == Outcome::Completed { task.at_best } else { task.outcome },
            blocked: task.blocked,
            started_ms: task.started_ms,
            at_ms: at_ms.max(task.started_ms),
            progress: task.progress,
        }));
    }
}

/// The last part of a folder, on any system.
pub fn project_of(folder: &str) -> &str {
    folder.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(folder)
}

impl Task {
    fn is_held(&self) -> bool {
        self.in_turn || self.has_goal || !self.subagents.is_empty()
    }

    fn cut_short(&mut self, outcome: Outcome) {
        self.outcome = outcome;
        self.in_turn = false;
        self.has_goal = false;
        self.subagents.clear();
    }
}
