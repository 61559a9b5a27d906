//! The desk against the real DSH. Only the model is scripted.

pub mod auto;
mod autostart;
mod modes;
pub mod reviews;
mod several;

use std::fs;
use std::sync::Arc;

use serde_json::Value;
use tidepool::desk::{Listing, Page, route};
use tidepool::hub::{Command, DeskOrder, DeskUpdate, Draft, Refusal, To, Update};

use crate::support::provider::{Provider, user_text};
use crate::support::window::Window;
use crate::support::{Home, wait_for};

/// So that a loaded machine is not taken for a controller that hangs.
pub const PATIENT: &str = "wait_seconds = 80\n";

/// `desk` is the body of that table.
pub fn configure(home: &Home, desk: &str) {
    fs::write(home.data().join("settings.toml"), format!("language = \"en\"\n[desk]\n{desk}")).unwrap();
}

pub fn home_with(desk: &str) -> Home {
    let home = Home::connected();
    configure(&home, desk);
    home
}

pub fn is_review(request: &Value) -> bool {
    user_text(request).contains("adversarial reviewer")
}

pub fn is_route(request: &Value) -> bool {
    request["system"].to_string().contains(route::SYSTEM_PROMPT.lines().next().unwrap())
}

pub fn count(provider: &Provider, is_it: fn(&Value) -> bool) -> usize {
    provider.requests().iter().filter(|request| is_it(request)).count()
}

/// The agent's first request that holds this prompt.
#[track_caller]
pub fn request_with(provider: &Provider, prompt: &str) -> Value {
    let is_it = |request: &Value| !is_route(request) && !is_review(request) && user_text(request).contains(prompt);
    wait_for(prompt, || provider.requests().into_iter().find(is_it))
}

fn tools(request: &Value) -> Vec<&str> {
    request["tools"].as_array().into_iter().flatten().map(|tool| tool["name"].as_str().unwrap()).collect()
}

impl Window {
    /// Returns once it steers DSH.
    pub fn at_desk(home: &Home) -> Self {
        let mut window = Self::start(home);
        window.listing(|_| true);
        window
    }

    pub fn desk(&self, order: DeskOrder) {
        self.hub.send(Command::Desk(order));
    }

    #[track_caller]
    fn until_desk<T>(&mut self, mut pick: impl FnMut(DeskUpdate) -> Option<T>) -> T {
        self.until(|update| if let Update::Desk(update) = update { pick(update) } else { None })
    }

    #[track_caller]
    pub fn listing(&mut self, is_it: impl Fn(&Listing) -> bool) -> Arc<Listing> {
        self.desk(DeskOrder::Look(None));
        self.until_desk(|update| match update {
            DeskUpdate::Listing(Ok(listing)) if is_it(&listing) => Some(listing),
            _ => None,
        })
    }

    #[track_caller]
    pub fn page(&mut self, session: &str, is_it: impl Fn(&Page) -> bool) -> Arc<Page> {
        self.desk(DeskOrder::Look(Some(session.into())));
        self.until_desk(|update| match update {
            DeskUpdate::Page(its, Ok(page)) if its == session && is_it(&page) => Some(page),
            _ => None,
        })
    }

    #[track_caller]
    fn after_turn(&mut self, session: &str, turn: usize) -> Arc<Page> {
        self.page(session, |page| page.transcript.turns.get(turn - 1).is_some_and(|turn| turn.end.is_some()))
    }

    /// Returns the session that it went to.
    #[track_caller]
    pub fn send(&mut self, to: To, text: &str) -> Result<String, Refusal> {
        let mut session = if let To::Session(session) = &to { session.clone() } else { String::new() };
        self.desk(DeskOrder::Send(Draft { id: rand::random(), to, text: text.into(), as_prompt: false }));
        let sent = self.until_desk(|update| {
            match update {
                DeskUpdate::Created(created) => session = created,
                DeskUpdate::Sent(_, sent) => return Some(sent),
                _ => {}
            }
            None
        });
        sent.map(|()| session)
    }
}

#[test]
fn the_plugins_parts_pass_their_own_tests() {
    let tests = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/desk/plugin.mjs");
    let ran = std::process::Command::new("node").args(["--expose-gc", tests]).output().expect("Node.js on PATH");
    assert!(ran.status.success(), "{}{}", String::from_utf8_lossy(&ran.stdout), String::from_utf8_lossy(&ran.stderr));
}

pub fn new_session(home: &Home, preset: &str, mode: tidepool::desk::Mode) -> To {
    To::New { folder: home.project().display().to_string(), preset: Some(preset.into()), mode }
}
