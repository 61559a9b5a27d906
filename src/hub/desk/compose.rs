//! What the user sends from the desk.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{DeskUpdate, lang, modes, view};
use crate::desk::{Mode, command_name};
use crate::dsh::{CommandResult, Steering};
use crate::hub::{Services, Update};
use crate::msg;
use crate::text::{Message, inert_line};

#[derive(Clone, Debug)]
pub struct Draft {
    /// A prompt that is sent again under the same one runs once.
    pub id: u128,
    pub to: To,
    /// May be empty for a new session.
    pub text: String,
    /// It is a prompt even if it reads as a command, as a skill's name does.
    pub as_prompt: bool,
}

#[derive(Clone, Debug)]
pub enum To {
    Session(String),
    /// With no preset, DSH's default.
    New {
        folder: String,
        preset: Option<String>,
        mode: Mode,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub why: Message,
    /// It would go through with `as_prompt`.
    pub could_be_prompt: bool,
}

impl From<Message> for Refusal {
    fn from(why: Message) -> Self {
        Self { why, could_be_prompt: false }
    }
}

pub(super) async fn send(services: Rc<Services>, draft: Draft) {
    let id = draft.id;
    let sent = deliver(&services, draft).await;
    services.tell(Update::Desk(DeskUpdate::Sent(id, sent)));
}

async fn deliver(services: &Services, Draft { id, to, text, as_prompt }: Draft) -> Result<(), Refusal> {
    let (dsh, session) = match to {
        To::Session(session) => (services.control.dsh_of(&session).await?, session),
        To::New { folder, preset, mode } => create(services, &folder, preset.as_deref(), mode).await?,
    };
    match command_name(&text).filter(|_| !as_prompt) {
        None if text.trim().is_empty() => Ok(()),
        None => Ok(dsh.prompt(&session, &format!("tidepool-{id:032x}"), &text).await?),
        Some(name) => match dsh.command(&session, text.trim()).await? {
            CommandResult::Ran => Ok(()),
            CommandResult::Forbidden => Err(msg!("desk-no-permissions").into()),
            CommandResult::Unknown => Err(Refusal { why: msg!("desk-no-command", name = name), could_be_prompt: true }),
        },
    }
}

async fn create(
    services: &Services,
    folder: &str,
    preset: Option<&str>,
    mode: Mode,
) -> Result<(Steering, String), Message> {
    // DSH would create a mistyped one.
    let path = existing_folder(folder).ok_or_else(|| msg!("desk-no-folder", folder = inert_line(folder)))?;
    let dsh = services.control.any_dsh().await?;
    let session = dsh.create(&path.to_string_lossy(), preset).await?;
    services.tell(Update::Desk(DeskUpdate::Created(session.clone())));
    modes::set(services, &session, mode)?;
    Ok((dsh, session))
}

fn existing_folder(typed: &str) -> Option<PathBuf> {
    let typed = Path::new(typed.trim().trim_matches('"'));
    let path = match typed.strip_prefix("~") {
        Ok(rest) => std::env::home_dir()?.join(rest),
        Err(_) => typed.to_owned(),
    };
    (path.is_absolute() && path.is_dir()).then(|| path.components().collect())
}

pub(super) async fn cancel(services: Rc<Services>, session: String) {
    let cancel = async { services.control.dsh_of(&session).await?.cancel(&session).await };
    services.report(cancel.await);
}

pub(super) async fn send_findings(services: Rc<Services>, session: String, turn: u32) {
    let send = async {
        let review = services.store.reviews(&session)?.into_iter().find(|review| review.turn == turn);
        let findings = review.and_then(|review| review.findings(lang(&services)));
        let findings = findings.ok_or_else(|| msg!("review-none-for-turn", turn = turn))?;
        // Under one id, a second click sends nothing.
        let id = format!("tidepool-findings-{turn}");
        services.control.dsh_of(&session).await?.prompt(&session, &id, &findings).await?;
        services.store.mark_review_sent(&session, turn)
    };
    services.report(send.await);
    view::touch(&services, Some(&session));
}
