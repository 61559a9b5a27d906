//! Watching tasks, and offering each at most once.

use super::Referee;
use crate::activity::{Change, TaskId, Tracker};
use crate::race::score::text_score;
use crate::race::{Challenge, Offer, THRESHOLD, excerpt, level_for, trajectory_score};

const WATCH_MS: u64 = 30 * 60_000;
const SNOOZE_MS: u64 = 60 * 60_000;
const OFFERS_REMEMBERED: usize = 64;

#[derive(Debug)]
pub(super) struct Watched {
    session: String,
    project: String,
    folder: String,
    excerpt: String,
    started_ms: u64,
    text_score: f32,
    /// Its prompt has just landed.
    is_fresh: bool,
}

#[derive(Debug)]
pub(super) struct Standing {
    pub task: TaskId,
    pub shown: Offer,
    folder: String,
    score: f32,
}

impl Referee {
    /// Whether time alone may bring an offer, so that [`Self::look`] is due now and then.
    pub fn is_watching(&self) -> bool {
        !self.watched.is_empty()
    }

    /// Makes the offer that is due, if any. Call it after every event, order and change of settings.
    pub fn look(&mut self, tracker: &Tracker, now_ms: u64) -> Option<Challenge> {
        self.watched.retain(|_, task| now_ms.saturating_sub(task.started_ms) < WATCH_MS);
        self.review_offer(now_ms);
        let due = self.due(tracker, now_ms);
        self.watched.values_mut().for_each(|task| task.is_fresh = false);
        let (task, score, mid_task) = due?;
        let game = self.draw_game()?;
        let Watched { session, project, folder, excerpt, started_ms, .. } = self.watched.remove(&task)?;
        self.offered.truncate(OFFERS_REMEMBERED - 1);
        self.offered.push_front((session.clone(), started_ms));
        let (game, level) = (game.id, game.clamp(level_for(score)));
        let shown = Offer { id: self.new_id(), game, level, excerpt, project: project.clone(), mid_task };
        self.offer = Some(Standing { task, shown, folder, score });
        Some(Challenge { task, session, project, game, level, mid_task, score, at_ms: now_ms })
    }

    pub fn skip(&mut self, offer: u64) {
        self.take_offer(offer);
    }

    /// Drops whichever offer stands, for a process in which nobody can answer it.
    pub fn withdraw(&mut self) {
        self.offer = None;
    }

    /// Changes the settings, which the caller then saves.
    pub fn never_here(&mut self, offer: u64) {
        if let Some(Standing { folder, .. }) = self.take_offer(offer)
            && !self.settings.muted_projects.contains(&folder)
        {
            self.settings.muted_projects.push(folder);
        }
    }

    /// Changes the settings, which the caller then saves.
    pub fn snooze(&mut self, offer: u64, now_ms: u64) {
        if self.take_offer(offer).is_some() {
            self.settings.snoozed_until = i64::try_from(now_ms + SNOOZE_MS).ok();
        }
    }

    pub(super) fn take_offer(&mut self, id: u64) -> Option<Standing> {
        self.offer.take_if(|offer| offer.shown.id == id)
    }

    pub(super) fn update_watch(&mut self, change: &Change) {
        match change {
            Change::TaskStarted { task, session, project, folder, headless: false, already_running, at_ms, prompt } => {
                if *already_running && self.offered.contains(&(session.clone(), *at_ms)) {
                    return;
                }
                let watched = Watched {
                    session: session.clone(),
                    project: project.clone(),
                    folder: folder.clone(),
                    excerpt: self.settings.reveal(&excerpt(prompt)),
                    started_ms: *at_ms,
                    text_score: text_score(prompt),
                    is_fresh: !already_running,
                };
                self.watched.insert(*task, watched);
            }
            Change::TaskEnded { task, .. } => {
                self.watched.remove(task);
                self.offer.take_if(|offer| offer.task == *task);
            }
            _ => {}
        }
    }

    /// The newest task that has earned an offer, its score, and whether the offer comes in mid-task.
    fn due(&self, tracker: &Tracker, now_ms: u64) -> Option<(TaskId, f32, bool)> {
        if self.race.is_some() {
            return None;
        }
        self.watched.iter().rev().find_map(|(&id, task)| {
            let trajectory = trajectory_score(now_ms.saturating_sub(task.started_ms), tracker.progress(id)?);
            let score = task.text_score.max(trajectory);
            // A new prompt takes the place of an offer that was left unanswered. Other tasks wait their turn, and
            // none is raced while it stands still for the user.
            let at_once = task.is_fresh && task.text_score >= THRESHOLD;
            let mid_task = score >= THRESHOLD && self.offer.is_none() && !tracker.doing(id)?.needs_user();
            ((at_once || mid_task) && self.settings.allows_offer(&task.folder, now_ms)).then_some((id, score, !at_once))
        })
    }

    /// Holds the standing offer to the settings as they are now.
    fn review_offer(&mut self, now_ms: u64) {
        let Some(mut offer) = self.offer.take().filter(|offer| self.settings.allows_offer(&offer.folder, now_ms))
        else {
            return;
        };
        if !self.settings.enabled(self.games).iter().any(|game| game.id == offer.shown.game)
            && let Some(game) = self.draw_game()
        {
            let level = game.clamp(level_for(offer.score));
            offer.shown = Offer { id: self.new_id(), game: game.id, level, ..offer.shown };
        }
        self.offer = Some(offer);
    }
}
