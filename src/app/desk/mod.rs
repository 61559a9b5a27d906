//! The Desk tab: DSH's sessions, what was said in them, and a composer.

mod composer;
mod demo;
mod lines;
mod review;
mod route_bar;
mod screen;
mod sessions;
mod settings;
mod start;
mod transcript;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::Color32;

pub(super) use self::demo::stage;
use self::lines::Lines;
use self::route_bar::Flash;
use self::start::NewSession;
use super::bridge::Bridge;
use super::ui::UiSystems;
use super::{Tab, theme};
use crate::desk::{Listing, Mode, State as SessionState};
use crate::hub::{Command, DeskOrder, DeskUpdate, Refusal};
use crate::text::{self, Lang};
use crate::tr;

#[derive(Resource, Default)]
pub struct Desk {
    /// None until DSH has been asked.
    listing: Option<Result<Arc<Listing>, text::Message>>,
    /// With none, the form for a new session.
    pub(super) open: Option<String>,
    /// Until the user picks one, the newest session is opened for them.
    has_picked: bool,
    lines: Option<Result<Lines, text::Message>>,
    /// The turns whose review is unfolded.
    unfolded: BTreeSet<u32>,
    new: NewSession,
    /// Each is kept until DSH has taken it.
    pub(super) drafts: HashMap<Option<String>, String>,
    /// The last sending of each draft, until one succeeds.
    attempts: HashMap<Option<String>, Attempt>,
    /// The transcript is to scroll to its end.
    wants_end: bool,
    dialog: Option<Dialog>,
    pub(super) flash: Option<Flash>,
    /// What the hub has been asked to keep fresh.
    looking: Option<Option<String>>,
}

struct Attempt {
    id: u128,
    text: String,
    is_on_its_way: bool,
    refusal: Option<Refusal>,
}

#[derive(Clone, Debug, PartialEq)]
enum Dialog {
    /// The list, where there is no room for it beside a session.
    Sessions,
    Settings,
    Classifier,
    Guidance(u32, Vec<String>),
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Desk>().add_systems(PostUpdate, look);
    let dialogs = (sessions::drawer, transcript::guidance_dialog, settings::dialogs).chain();
    let on_tab = (screen::draw.in_set(UiSystems::Screen), dialogs.in_set(UiSystems::Dialog));
    app.add_systems(EguiPrimaryContextPass, on_tab.run_if(in_state(Tab::Desk)));
    app.add_systems(EguiPrimaryContextPass, route_bar::draw.in_set(UiSystems::Overlay));
}

/// DSH is read only while the tab shows.
fn look(mut desk: ResMut<Desk>, tab: Res<State<Tab>>, bridge: Res<Bridge>) {
    let wanted = (*tab.get() == Tab::Desk).then(|| desk.open.clone());
    if desk.looking != wanted {
        bridge.send(Command::Desk(wanted.clone().map_or(DeskOrder::LookAway, DeskOrder::Look)));
        desk.looking = wanted;
    }
}

impl Desk {
    pub(super) fn receive(&mut self, update: DeskUpdate) {
        match update {
            DeskUpdate::Listing(listing) => {
                if let Some(newest) = listing.as_ref().ok().and_then(|listing| listing.rows.first()) {
                    self.new.suggest(&newest.session.folder);
                    if !self.has_picked && self.drafts.values().all(String::is_empty) {
                        self.pick(Some(newest.session.id.clone()));
                    }
                }
                self.has_picked |= listing.is_ok();
                self.listing = Some(listing);
            }
            DeskUpdate::Page(session, page) if self.open.as_ref() == Some(&session) => {
                let old = self.lines.take().and_then(Result::ok);
                self.lines = Some(page.map(|page| Lines::of(page, old.as_ref())));
            }
            DeskUpdate::Created(session) => {
                let draft = self.drafts.remove(&None).unwrap_or_default();
                self.drafts.insert(Some(session.clone()), draft);
                let attempt = self.attempts.remove(&None);
                self.attempts.extend(attempt.map(|attempt| (Some(session.clone()), attempt)));
                // The user may be typing in another by now.
                if self.open.is_none() {
                    self.pick(Some(session));
                }
            }
            DeskUpdate::Sent(id, sent) => self.settle(id, sent),
            DeskUpdate::Routed(_, route) => self.flash = Some(Flash::new(route)),
            DeskUpdate::Page(..) | DeskUpdate::Reviewed { .. } => {}
        }
    }

    /// Notes that the open draft is on its way, and returns its id. A sending that failed may have arrived all the
    /// same, so the same text keeps its id.
    pub(super) fn attempt(&mut self, text: &str) -> u128 {
        let same = self.attempts.get(&self.open).filter(|last| last.text == text);
        let id = same.map_or_else(rand::random, |last| last.id);
        self.attempts.insert(self.open.clone(), Attempt { id, text: text.into(), is_on_its_way: true, refusal: None });
        id
    }

    fn settle(&mut self, id: u128, sent: Result<(), Refusal>) {
        let Some((to, attempt)) = self.attempts.iter_mut().find(|(_, attempt)| attempt.id == id) else { return };
        (attempt.is_on_its_way, attempt.refusal) = (false, sent.err());
        if attempt.refusal.is_none() {
            let to = to.clone();
            if let Some(draft) = self.drafts.get_mut(&to) {
                // The user may have gone on typing.
                *draft = draft.strip_prefix(&attempt.text).unwrap_or(draft).into();
            }
            self.wants_end |= to == self.open;
            self.attempts.remove(&to);
        }
    }

    pub(super) fn is_sending(&self) -> bool {
        self.attempts.get(&self.open).is_some_and(|attempt| attempt.is_on_its_way)
    }

    pub(super) fn refusal(&self) -> Option<&Refusal> {
        self.attempts.get(&self.open)?.refusal.as_ref()
    }

    /// Opens a session or, given none, the form for a new one.
    fn pick(&mut self, session: Option<String>) {
        self.has_picked = true;
        if self.open != session {
            (self.open, self.lines) = (session, None);
            self.unfolded.clear();
        }
    }

    pub(super) fn help(&self) -> text::Message {
        match &self.dialog {
            Some(Dialog::Settings | Dialog::Classifier) => crate::msg!("help-desk-options"),
            _ if self.listed().is_none() => crate::msg!("help-desk-empty"),
            _ if self.open.is_none() => crate::msg!("help-new-session"),
            _ if !self.unfolded.is_empty() => crate::msg!("help-review"),
            _ => crate::msg!("help-desk"),
        }
    }

    fn listed(&self) -> Option<Arc<Listing>> {
        self.listing.as_ref()?.as_ref().ok().cloned()
    }
}

/// The creature that stands for a preset.
fn emblem(preset: &str) -> &'static str {
    match preset {
        "standard" => "dolphin",
        "ptc" => "mantis_shrimp",
        "minimal" => "moon_jelly",
        "cordis" => "hermit_crab",
        "auto" => "cuttlefish",
        _ => "nautilus",
    }
}

fn mode_colour(mode: Mode) -> Color32 {
    match mode {
        Mode::Normal => theme::BLUE,
        Mode::FirstPrinciples => theme::MINT,
        Mode::AdversarialReview => theme::VIOLET,
    }
}

fn state_look(state: SessionState, lang: Lang) -> (String, Color32) {
    match state {
        SessionState::Idle => (tr!(lang, "desk-idle"), theme::QUIET),
        SessionState::Working => (tr!(lang, "desk-working"), theme::MINT),
        SessionState::NeedsYou => (tr!(lang, "desk-needs-you"), theme::GOLD),
        SessionState::Reviewing => (tr!(lang, "desk-reviewing"), theme::VIOLET),
    }
}
