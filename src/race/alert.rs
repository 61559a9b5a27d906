//! Which news is worth a desktop notification, and in what words.

use super::{Challenge, RaceSettings};
use crate::activity::{Change, Need, Outcome};
use crate::games;
use crate::text::{Lang, inert_line, shorten};
use crate::tr;

const BODY_CHARS: usize = 160;

/// The title is all our own words. The body quotes names of projects and tools, and never a prompt.
#[derive(Clone, Debug, PartialEq)]
pub struct Alert {
    pub title: String,
    pub body: String,
}

impl Alert {
    /// Those that one event's changes, and the challenge that they brought, call for.
    pub fn all(
        changes: &[Change],
        challenge: Option<&Challenge>,
        focused: bool,
        settings: &RaceSettings,
        lang: Lang,
    ) -> Vec<Self> {
        if focused || !settings.notifications {
            return Vec::new();
        }
        let offer = challenge.map(|Challenge { project, game, level, .. }| {
            let (game, level) = (games::title(game).in_lang(lang), level.label().in_lang(lang));
            Self::new(tr!(lang, "notify-offer"), &[project, &game, &level])
        });
        changes.iter().filter_map(|change| Self::of(change, lang)).chain(offer).collect()
    }

    fn of(change: &Change, lang: Lang) -> Option<Self> {
        Some(match change {
            Change::NeedsUser { project, need: Need::Approval { tool }, .. } => {
                Self::new(tr!(lang, "notify-approval"), &[project, tool])
            }
            Change::NeedsUser { project, need: Need::Question, .. } => {
                Self::new(tr!(lang, "notify-question"), &[project])
            }
            Change::NeedsUser { project, need: Need::Gate, .. } => {
                Self::new(tr!(lang, "notify-approval"), &[project, &tr!(lang, "notify-gate")])
            }
            Change::TaskEnded { project, outcome, .. } => {
                let title = match outcome {
                    Outcome::Completed => tr!(lang, "notify-completed"),
                    Outcome::Failed => tr!(lang, "notify-failed"),
                    Outcome::Lost => tr!(lang, "notify-lost"),
                    // The user has just done this themselves.
                    Outcome::Cancelled => return None,
                };
                Self::new(title, &[project])
            }
            _ => return None,
        })
    }

    fn new(title: String, parts: &[&str]) -> Self {
        let parts: Vec<_> = parts.iter().copied().filter(|part| !part.is_empty()).collect();
        Self { title, body: shorten(&inert_line(&parts.join(" · ")), BODY_CHARS).into_owned() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::activity::{Progress, TaskId};
    use crate::games::Level;

    fn news() -> Vec<Change> {
        let (task, session, project) = (TaskId(1), String::from("s"), String::from("re\nef"));
        let needs = |need| Change::NeedsUser { task: None, session: session.clone(), project: project.clone(), need };
        let ended = |outcome| Change::TaskEnded {
            blocked: false,
            task,
            session: session.clone(),
            project: project.clone(),
            outcome,
            started_ms: 0,
            at_ms: 1,
            progress: Progress::default(),
        };
        let mut news = vec![needs(Need::Approval { tool: "bash".into() }), needs(Need::Question)];
        news.push(Change::Resumed { session: session.clone() });
        news.extend([Outcome::Completed, Outcome::Cancelled, Outcome::Failed, Outcome::Lost].map(ended));
        news
    }

    #[test]
    fn needs_ends_and_offers_are_told_in_inert_words() {
        let challenge = Challenge {
            task: TaskId(1),
            session: "s".into(),
            project: "reef".into(),
            game: "mines",
            level: Level::Hard,
            mid_task: false,
            score: 0.8,
            at_ms: 0,
        };
        let alerts = Alert::all(&news(), Some(&challenge), false, &RaceSettings::default(), Lang::En);
        let titles: Vec<_> = alerts.iter().map(|alert| alert.title.as_str()).collect();
        assert_eq!(titles[..2], ["The agent needs your approval", "The agent has a question"]);
        assert_eq!(titles[2..], ["Task done", "Task failed", "Task lost with its DSH", "Race the agent?"]);
        assert_eq!(alerts[0].body, "re ef · bash");
        assert!(alerts[5].body.starts_with("reef · ") && alerts[5].body.ends_with(" · Hard"));
    }

    #[test]
    fn a_gate_is_told_as_an_approval() {
        let gate = Change::NeedsUser { task: None, session: "s".into(), project: "reef".into(), need: Need::Gate };
        let alerts = Alert::all(&[gate], None, false, &RaceSettings::default(), Lang::En);
        assert_eq!(
            alerts,
            [Alert { title: "The agent needs your approval".into(), body: "reef · a goal's gate".into() }]
        );
    }

    #[test]
    fn focus_or_the_setting_silences_them() {
        let off = RaceSettings { notifications: false, ..RaceSettings::default() };
        assert_eq!(Alert::all(&news(), None, true, &RaceSettings::default(), Lang::En), []);
        assert_eq!(Alert::all(&news(), None, false, &off, Lang::En), []);
    }
}
