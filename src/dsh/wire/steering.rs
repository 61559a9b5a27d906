//! What the controller is told about sessions.

use serde::Deserialize;

use super::frames::outcome;
use crate::desk::{self, CommandRun, SessionInfo, TurnEnd};
use crate::dsh::steering::{Asked, News, Question};
use crate::text::inert_line;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Session {
    id: String,
    cwd: Option<String>,
    title: Option<String>,
    preset: Option<String>,
    #[serde(default)]
    running: bool,
    loaded: bool,
    #[serde(default)]
    blank: bool,
    #[serde(default)]
    updated_at: u64,
}

impl From<Session> for SessionInfo {
    fn from(Session { id, cwd, title, preset, running, loaded, blank, updated_at }: Session) -> Self {
        let line = |text: Option<String>| inert_line(&text.unwrap_or_default());
        let (folder, title, preset) = (line(cwd), line(title), line(preset));
        Self { id, folder, title, preset, running, loaded, blank, updated_ms: updated_at }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Preset {
    id: String,
    is_default: bool,
}

impl From<Preset> for desk::Preset {
    fn from(Preset { id, is_default }: Preset) -> Self {
        Self { id, is_default }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Transcript {
    turns: Vec<Turn>,
    commands: Vec<Command>,
    queued: Vec<String>,
    routed_to: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Turn {
    turn: u32,
    started_at: u64,
    ended_at: Option<u64>,
    #[serde(flatten)]
    ending: Ending,
    prompts: Vec<String>,
    is_round: bool,
    #[serde(default)]
    hears_subagent: bool,
    goal_met: Option<bool>,
    answer: String,
    calls: u32,
    guidance: Vec<String>,
}

#[derive(Deserialize)]
struct Ending {
    reason: Option<String>,
    cause: Option<String>,
    error: Option<String>,
}

impl Ending {
    fn at(self, at_ms: u64) -> TurnEnd {
        let outcome = outcome(self.reason.as_deref(), self.cause.as_deref());
        TurnEnd { at_ms, outcome, reason: inert_line(&self.error.or(self.reason).unwrap_or_default()) }
    }
}

#[derive(Deserialize)]
struct Command {
    line: String,
    time: u64,
    kind: Option<String>,
    #[serde(default)]
    text: String,
}

impl From<Transcript> for desk::Transcript {
    fn from(Transcript { turns, commands, queued, routed_to }: Transcript) -> Self {
        let turns = turns.into_iter().map(|turn| desk::Turn {
            number: turn.turn,
            started_ms: turn.started_at,
            end: turn.ended_at.map(|at_ms| turn.ending.at(at_ms)),
            prompts: turn.prompts,
            is_round: turn.is_round,
            hears_subagent: turn.hears_subagent,
            goal_met: turn.goal_met,
            answer: turn.answer,
            tool_calls: turn.calls,
            guidance: turn.guidance,
        });
        let commands = commands.into_iter().map(|Command { line, time, kind, text }| CommandRun {
            line,
            at_ms: time,
            failed: kind.as_deref() == Some("error"),
            text,
        });
        Self { turns: turns.collect(), commands: commands.collect(), queued, routed_to }
    }
}

/// One event of the lease's stream.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Frame {
    Listed { session: String },
    Changed { session: String },
    Route { id: u64, session: String, text: String, provider: Option<String>, model: Option<String> },
    Routed { session: String, preset: String, answer: Option<Answer> },
    Command { id: u64, session: String, name: String, input: String },
}

#[derive(Deserialize)]
pub struct Answer {
    note: String,
}

impl From<Frame> for News {
    fn from(frame: Frame) -> Self {
        match frame {
            Frame::Listed { session } => Self::Listed { session },
            Frame::Changed { session } => Self::Changed { session },
            Frame::Route { id, session, text, provider, model } => {
                Self::Asked(Question { id, session, asked: Asked::Route { text, model: provider.zip(model) } })
            }
            Frame::Routed { session, preset, answer } => {
                Self::Routed { session, preset, note: answer.map(|answer| answer.note) }
            }
            Frame::Command { id, session, name, input } => {
                Self::Asked(Question { id, session, asked: Asked::Command { name, input } })
            }
        }
    }
}
