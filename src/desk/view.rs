//! What the window is shown.

use std::collections::BTreeMap;

use super::{Mode, Preset, Review, Route, SessionInfo, Transcript};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    /// The newest first.
    pub rows: Vec<Row>,
    pub presets: Vec<Preset>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub session: SessionInfo,
    pub mode: Mode,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Idle,
    Working,
    NeedsYou,
    Reviewing,
}

/// One session's past.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub transcript: Transcript,
    pub reviews: Vec<Review>,
    pub route: Option<Route>,
}

/// A part of a page, by its place in the transcript's list of its kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    Route,
    Turn(usize),
    Command(usize),
    Queued(usize),
}

impl State {
    /// The most pressing of those that hold.
    pub fn of(needs_user: bool, is_working: bool, is_in_review: bool) -> Self {
        match () {
            () if needs_user => Self::NeedsYou,
            () if is_working => Self::Working,
            () if is_in_review => Self::Reviewing,
            () => Self::Idle,
        }
    }
}

impl Listing {
    /// Every DSH lists every stored session, and only the one that has it open knows how it stands.
    pub fn merge(listed: impl IntoIterator<Item = SessionInfo>) -> Vec<SessionInfo> {
        let mut listed: Vec<_> = listed.into_iter().collect();
        listed.sort_by_key(|session| session.loaded);
        let unique: BTreeMap<_, _> = listed.into_iter().map(|session| (session.id.clone(), session)).collect();
        let mut sessions: Vec<_> = unique.into_values().collect();
        sessions.sort_by_key(|session| std::cmp::Reverse(session.updated_ms));
        sessions
    }

    pub fn row(&self, session: &str) -> Option<&Row> {
        self.rows.iter().find(|row| row.session.id == session)
    }
}

impl Page {
    /// In the order in which they happened.
    pub fn entries(&self) -> Vec<Entry> {
        let Transcript { turns, commands, queued, .. } = &self.transcript;
        let routed_ms = turns.first().map_or(u64::MAX, |turn| turn.started_ms);
        let mut timed: Vec<_> = (0..).zip(commands).map(|(index, run)| (run.at_ms, Entry::Command(index))).collect();
        timed.extend(self.route.iter().map(|_| (routed_ms, Entry::Route)));
        timed.extend((0..).zip(turns).map(|(index, turn)| (turn.started_ms, Entry::Turn(index))));
        timed.sort_by_key(|&(at_ms, _)| at_ms);
        timed.into_iter().map(|(_, entry)| entry).chain((0..queued.len()).map(Entry::Queued)).collect()
    }
}
