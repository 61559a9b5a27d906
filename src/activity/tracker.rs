//! Keeps the books for every attached DSH.

use std::collections::BTreeMap;

use super::session::{Journal, Session};
use super::{Change, Doing, Event, Glance, Headline, Need, Progress, Report, Status, TaskId};

/// Adds events up to tasks. Every task that it starts, it ends exactly once.
#[derive(Debug, Default)]
pub struct Tracker {
    instances: BTreeMap<String, Instance>,
    journal: Journal,
    last_ended: Option<Headline>,
}

#[derive(Debug)]
struct Instance {
    headless: bool,
    /// Only those with something going on.
    sessions: BTreeMap<String, Session>,
}

impl Tracker {
    pub fn apply(&mut self, event: Event) -> Vec<Change> {
        match event {
            Event::Connected { instance, headless, backlog } => self.connect(instance, headless, backlog),
            Event::Disconnected { instance, at_ms } => self.disconnect(instance, at_ms),
            Event::Reported { instance, report } => {
                if let Some(instance) = self.instances.get_mut(&instance) {
                    instance.apply(report, &mut self.journal);
                }
            }
        }
        let changes = std::mem::take(&mut self.journal.changes);
        if let Some(ended) = changes.iter().rev().find_map(ended_headline) {
            self.last_ended = Some(ended);
        }
        changes
    }

    pub fn status(&self) -> Status {
        let running = self.sessions().filter_map(Session::headline);
        let most_urgent = running.max_by_key(|headline| (headline.doing.needs_user(), headline.started_ms));
        Status {
            instances: self.instances.len(),
            working: self.sessions().map(Session::task_count).sum(),
            headline: most_urgent.or_else(|| self.last_ended.clone()),
        }
    }

    /// None once the task has ended.
    pub fn progress(&self, task: TaskId) -> Option<Progress> {
        self.sessions().find_map(|session| session.progress(task))
    }

    /// What this task is doing, whatever else goes on in its session. None once it has ended.
    pub fn doing(&self, task: TaskId) -> Option<Doing> {
        self.sessions().find_map(|session| session.doing(task))
    }

    /// The id, the project and the oldest need of each session that waits for the user.
    pub fn waiting(&self) -> impl Iterator<Item = (String, String, Need)> {
        self.sessions().filter_map(Session::waiting)
    }

    pub fn glances(&self) -> impl Iterator<Item = Glance> {
        self.sessions().filter_map(Session::glance)
    }

    /// Whether a turn or a subagent is running in the session.
    pub fn is_busy(&self, session: &str) -> bool {
        self.instances.values().filter_map(|instance| instance.sessions.get(session)).any(Session::is_busy)
    }

    /// Whether this DSH is attached, and of the kind that keeps sessions.
    pub fn is_interactive(&self, instance: &str) -> bool {
        self.instances.get(instance).is_some_and(|instance| !instance.headless)
    }

    /// Makes an event of something that Tidepool itself knows about a session. None while no DSH runs.
    pub fn own_event(&self, report: Report) -> Option<Event> {
        let rank = |instance: &Instance| (instance.sessions.contains_key(&report.session), !instance.headless);
        let (name, _) = self.instances.iter().max_by_key(|(_, instance)| rank(instance))?;
        Some(Event::Reported { instance: name.clone(), report })
    }

    fn sessions(&self) -> impl Iterator<Item = &Session> {
        self.instances.values().flat_map(|instance| instance.sessions.values())
    }

    fn connect(&mut self, name: String, headless: bool, backlog: Vec<Report>) {
        self.disconnect(name.clone(), backlog.iter().map(|report| report.at_ms).max().unwrap_or_default());
        self.journal.changes.push(Change::Connected { instance: name.clone(), headless });
        let news = self.journal.changes.len();
        let mut instance = Instance { headless, sessions: BTreeMap::new() };
        for report in backlog {
            instance.apply(report, &mut self.journal);
        }
        for change in &mut self.journal.changes[news..] {
            if let Change::TaskStarted { already_running, .. } = change {
                *already_running = true;
            }
        }
        self.instances.insert(name, instance);
    }

    fn disconnect(&mut self, name: String, at_ms: u64) {
        let Some(instance) = self.instances.remove(&name) else { return };
        for mut session in instance.sessions.into_values() {
            session.lose(at_ms, &mut self.journal);
        }
        self.journal.changes.push(Change::Disconnected { instance: name });
    }
}

impl Instance {
    fn apply(&mut self, report: Report, journal: &mut Journal) {
        let known = self.sessions.remove(&report.session);
        let mut session = known.unwrap_or_else(|| Session::new(&report.session, &report.folder, self.headless));
        session.apply(report.subagent, report.signal, report.at_ms, journal);
        if !session.is_quiet() {
            self.sessions.insert(report.session, session);
        }
    }
}

fn ended_headline(change: &Change) -> Option<Headline> {
    let Change::TaskEnded { session, project, outcome, started_ms, at_ms, .. } = change else { return None };
    Some(Headline {
        session: session.clone(),
        project: project.clone(),
        doing: Doing::Ended(*outcome),
        started_ms: *started_ms,
        ended_ms: Some(*at_ms),
    })
}
