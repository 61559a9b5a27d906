//! What the pet shows of the agent's work: the most urgent session's state, held long enough to be seen.

use std::cmp::Reverse;

use super::WorkState;
use crate::activity::{Change, Doing, Glance, Outcome};

/// The least time between two changes, unless the second is urgent.
pub(super) const HOLD_MS: u64 = 2_000;
/// A call that needs approval is a plain call for a moment first, which must not flash up.
pub(super) const SETTLE_MS: u64 = 150;
/// How long the end of a task stays.
pub(super) const ENDING_MS: u64 = 60_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    pub state: WorkState,
    pub session: String,
    pub project: String,
    pub doing: Doing,
    /// The item of its to-do list that the agent is on.
    pub todo: Option<String>,
    /// How many other sessions are at work.
    pub others: usize,
    /// When this session was first shown in this state, in epoch milliseconds.
    pub since_ms: u64,
}

#[derive(Debug, Default)]
pub struct WorkWatch {
    running: Vec<Work>,
    /// `since_ms` is when each ended.
    ended: Vec<Work>,
    /// The latest tool call that has not been shown. Most are over sooner than anything can be.
    unseen_call: Option<Work>,
    shown: Option<Work>,
    changed_ms: u64,
    outdated_ms: Option<u64>,
}

impl WorkWatch {
    pub fn shown(&self) -> Option<&Work> {
        self.shown.as_ref()
    }

    /// Takes in one event: the changes that it made, and the sessions that are busy after it.
    pub fn follow(&mut self, changes: &[Change], busy: impl IntoIterator<Item = Glance>, now_ms: u64) {
        for change in changes {
            let Change::TaskEnded { session, project, outcome, blocked, .. } = change else { continue };
            self.ended.retain(|work| work.session != *session);
            let state = match outcome {
                Outcome::Completed => WorkState::Success,
                Outcome::Failed if *blocked => WorkState::Waiting,
                Outcome::Failed => WorkState::Error,
                Outcome::Cancelled | Outcome::Lost => continue,
            };
            let (session, project, doing) = (session.clone(), project.clone(), Doing::Ended(*outcome));
            self.ended.push(Work { state, session, project, doing, todo: None, others: 0, since_ms: now_ms });
        }
        self.running = busy.into_iter().map(Work::from).collect();
        self.ended.retain(|ended| self.running.iter().all(|work| work.session != ended.session));
        if let Some(call) = self.most_urgent().filter(|work| work.state == WorkState::Working) {
            self.unseen_call = (!looks_same(Some(&call), self.shown())).then_some(call);
        }
    }

    /// Brings what is shown up to date, and says whether that changed it.
    pub fn advance(&mut self, now_ms: u64) -> bool {
        self.ended.retain(|work| now_ms.abs_diff(work.since_ms) < ENDING_MS);
        let mut wanted = self.most_urgent();
        if let (Some(work), Some(call)) = (&mut wanted, &self.unseen_call)
            && work.state == WorkState::Result
            && work.session == call.session
        {
            (work.state, work.doing) = (call.state, call.doing.clone());
        }
        if looks_same(wanted.as_ref(), self.shown()) {
            (self.outdated_ms, self.unseen_call) = (None, None);
            // With the call out of the way, its result may be next.
            return !looks_same(self.most_urgent().as_ref(), self.shown()) && self.advance(now_ms);
        }
        self.outdated_ms.get_or_insert(now_ms);
        let rank = |work: &Option<Work>| work.as_ref().map_or(0, |work| urgency(work.state));
        let is_urgent = rank(&wanted) >= urgency(WorkState::Error) && rank(&wanted) > rank(&self.shown);
        if !is_urgent && self.hold_left(now_ms) > Some(0) {
            return false;
        }
        if let Some(work) = &mut wanted {
            let same = self.shown().filter(|shown| (shown.state, &shown.session) == (work.state, &work.session));
            work.since_ms = same.map_or(now_ms, |shown| shown.since_ms);
        }
        (self.shown, self.changed_ms, self.unseen_call) = (wanted, now_ms, None);
        self.outdated_ms = (!looks_same(self.most_urgent().as_ref(), self.shown())).then_some(now_ms);
        true
    }

    /// In how many milliseconds to [`advance`](Self::advance) again if no event comes.
    pub fn next_in(&self, now_ms: u64) -> Option<u64> {
        let expiries = self.ended.iter().map(|work| ENDING_MS.saturating_sub(now_ms.abs_diff(work.since_ms)));
        expiries.chain(self.hold_left(now_ms)).min()
    }

    /// A clock that was set back counts as time passed, so that nothing sticks.
    fn hold_left(&self, now_ms: u64) -> Option<u64> {
        let settling = SETTLE_MS.saturating_sub(now_ms.abs_diff(self.outdated_ms?));
        let holding = self.shown().map_or(0, |_| HOLD_MS.saturating_sub(now_ms.abs_diff(self.changed_ms)));
        Some(settling.max(holding))
    }

    /// Among equals, the session that is shown stays, and else the newest comes first.
    fn most_urgent(&self) -> Option<Work> {
        let is_shown = |work: &Work| self.shown().is_some_and(|shown| shown.session == work.session);
        let all = self.running.iter().chain(&self.ended);
        let first = all.min_by_key(|work| Reverse((urgency(work.state), is_shown(work), work.since_ms)))?;
        let others = self.running.iter().filter(|work| work.session != first.session).count();
        Some(Work { others, ..first.clone() })
    }
}

impl From<Glance> for Work {
    fn from(Glance { session, project, doing, has_result, todo, started_ms }: Glance) -> Self {
        let state = match doing {
            Doing::Approval { .. } | Doing::Question | Doing::Gate => WorkState::Waiting,
            Doing::Tool { .. } => WorkState::Working,
            _ if has_result => WorkState::Result,
            _ => WorkState::Thinking,
        };
        Self { state, session, project, doing, todo, others: 0, since_ms: started_ms }
    }
}

pub(super) fn urgency(state: WorkState) -> u8 {
    match state {
        WorkState::Success => 1,
        WorkState::Result => 2,
        WorkState::Thinking => 3,
        WorkState::Working => 4,
        WorkState::Error => 5,
        WorkState::Waiting => 6,
    }
}

fn looks_same(one: Option<&Work>, other: Option<&Work>) -> bool {
    let timeless = |work: &Work| Work { since_ms: 0, ..work.clone() };
    one.map(timeless) == other.map(timeless)
}
