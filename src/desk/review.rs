//! Which answers are reviewed, what the reviewer is told, and how its reports are read back.

use super::Turn;
use crate::activity::Outcome;
use crate::text::{Lang, Message, inert_line, shorten};
use crate::{msg, tr};

const BRIEF: &str = include_str!("../../assets/prompts/review.md");
const QUOTED_CHARS: usize = 40_000;
const SUMMARY_CHARS: usize = 100;
/// A task that ended while no Tidepool was there is reviewed only this soon after, so that nothing stale is paid for.
const CATCH_UP_MS: u64 = 5 * 60_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// The one whose answer it is about.
    pub turn: u32,
    pub report: Report,
    /// Its findings have been sent back to the agent.
    pub sent: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    Running,
    /// Markdown.
    Ready(String),
    Unavailable(Message),
}

/// A finished task with a text answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub turn: u32,
    pub task: String,
    pub answer: String,
}

impl Subject {
    /// The task that was seen to start and to end at these times.
    pub fn between(turns: &[Turn], started_ms: u64, ended_ms: u64) -> Option<Self> {
        let last = turns.iter().rposition(|turn| turn.end.as_ref().is_some_and(|end| end.at_ms <= ended_ms))?;
        let first = turns[..=last].iter().rposition(|turn| turn.started_ms <= started_ms)?;
        Self::of(&turns[first..=last])
    }

    /// The tasks that ended unseen, since the mode was set and the last turn that was reviewed.
    /// `is_working` says that the newest task has not ended, whatever its turns have.
    pub fn missed(turns: &[Turn], reviewed: u32, since_ms: u64, now_ms: u64, is_working: bool) -> Vec<Self> {
        // Any other, such as one that a background job woke, works for no task.
        let is_work = |turn: &&Turn| !turn.prompts.is_empty() || turn.is_round || turn.hears_subagent;
        let turns: Vec<_> = turns.iter().filter(is_work).cloned().collect();
        let mut tasks: Vec<_> = turns.chunk_by(|_, next| next.prompts.is_empty()).collect();
        if is_working {
            tasks.pop();
        }
        let earliest = since_ms.max(now_ms.saturating_sub(CATCH_UP_MS));
        let is_due = |task: &&[Turn]| {
            let end = task.last().and_then(|turn| turn.end.as_ref());
            task[0].number > reviewed && end.is_some_and(|end| end.at_ms >= earliest) && could_complete(task)
        };
        tasks.into_iter().filter(is_due).filter_map(Self::of).collect()
    }

    fn of(task: &[Turn]) -> Option<Self> {
        let last = task.last()?;
        // The turns between may be another task's, which began while this one waited for a subagent.
        let steers = last.prompts.iter().filter(|_| task.len() > 1);
        let prompts: Vec<_> = task[0].prompts.iter().chain(steers).map(String::as_str).collect();
        let is_answered = last.end.as_ref()?.outcome == Outcome::Completed && !last.answer.trim().is_empty();
        is_answered.then(|| Self { turn: last.number, task: prompts.join("\n\n"), answer: last.answer.clone() })
    }

    pub fn prompt(&self) -> String {
        let task = if self.task.is_empty() { "(The goal that this session works on.)" } else { &self.task };
        let (task, answer) = (shorten(task, QUOTED_CHARS), shorten(&self.answer, QUOTED_CHARS));
        format!("{BRIEF}\n<task>\n{task}\n</task>\n\n<answer>\n{answer}\n</answer>")
    }
}

/// Whether the log shows these turns as a task that was not stopped, and that met its goal if it had one.
fn could_complete(task: &[Turn]) -> bool {
    let is_begun = !task[0].prompts.is_empty() || task[0].is_round;
    let mut ends = task.iter().filter_map(|turn| turn.end.as_ref());
    let is_cut_short = ends.any(|end| matches!(end.outcome, Outcome::Cancelled | Outcome::Lost));
    let goal = task.iter().rfind(|turn| turn.is_round || turn.goal_met.is_some());
    is_begun && !is_cut_short && goal.is_none_or(|turn| turn.goal_met == Some(true))
}

impl Report {
    pub fn of(text: &str) -> Self {
        match text.trim() {
            "" => Self::Unavailable(msg!("review-empty")),
            text => Self::Ready(text.to_owned()),
        }
    }

    /// One line.
    pub fn summary(&self, lang: Lang) -> String {
        match self {
            Self::Running => tr!(lang, "review-running"),
            Self::Unavailable(why) => tr!(lang, "review-unavailable", why = why.in_lang(lang)),
            Self::Ready(text) => {
                let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
                let line = lines.clone().find(|line| !line.starts_with('#')).or(lines.next()).unwrap_or_default();
                let line = inert_line(&line.replace("**", "").replace('`', ""));
                shorten(line.trim_start_matches(['#', '-', '*', '>', ' ']), SUMMARY_CHARS).into_owned()
            }
        }
    }
}

impl Review {
    /// The prompt that sends its findings back.
    pub fn findings(&self, lang: Lang) -> Option<String> {
        let Report::Ready(text) = &self.report else { return None };
        Some(format!("{}\n\n{text}", tr!(lang, "review-findings", turn = self.turn)))
    }
}

/// The answer to `/task-mode review TURN`.
pub fn show(reviews: &[Review], turn: u32, lang: Lang) -> Result<String, String> {
    let review = reviews.iter().find(|review| review.turn == turn);
    let report = &review.ok_or_else(|| tr!(lang, "review-none-for-turn", turn = turn))?.report;
    let body = if let Report::Ready(text) = report { text.clone() } else { report.summary(lang) };
    Ok(format!("{}\n\n{body}", tr!(lang, "review-of-turn", turn = turn)))
}

/// The answer to `/task-mode reviews`.
pub fn list(reviews: &[Review], lang: Lang) -> String {
    let line = |review: &Review| tr!(lang, "review-line", turn = review.turn, summary = review.report.summary(lang));
    match reviews {
        [] => tr!(lang, "review-none"),
        reviews => reviews.iter().map(line).collect::<Vec<_>>().join("\n"),
    }
}
