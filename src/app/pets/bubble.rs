//! What a pet's card says: its menu, else a remark, else the agent's work and the offer of a race.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use bevy_egui::egui::Color32;
use image::RgbaImage;
use kurbo::Vec2;

use super::card::{Button, Card};
use super::menu::{Deed, Menu};
use super::picture::Pictures;
use super::{Pet, Pets, Site, Sites};
use crate::activity::Doing;
use crate::app::bridge::Prefs;
use crate::app::race::Racing;
use crate::app::theme;
use crate::app::ui::steady::HUSH;
use crate::games;
use crate::hub::RaceOrder;
use crate::packs::Species;
use crate::pet::{Profile, Settings, Work, WorkState};
use crate::race::Offer;
use crate::text::{Lang, inert_line, shorten};
use crate::tr;

/// How long the end of a task is announced.
const ENDING_MS: u64 = 10_000;
/// Until a new card has come to rest.
const RISE_SECONDS: f64 = 0.4;
const LINE_CHARS: usize = 110;

#[derive(Component, Default)]
pub struct Bubble {
    pub menu: Option<Menu>,
    pub remark: Option<Remark>,
    /// What is on show.
    pub card: Option<Card>,
    /// Where its buttons were painted.
    pub buttons: Vec<kurbo::Rect>,
    /// When their number last changed.
    buttons_since: f64,
    /// When the card last appeared.
    pub since: f64,
    /// It will go or change by itself.
    pub is_passing: bool,
}

pub struct Remark {
    pub card: Card,
    pub until: f64,
    pub sticker: Option<Task<Option<RgbaImage>>>,
    /// What a click on it does, besides ending it.
    pub deed: Option<Deed>,
}

impl Remark {
    pub fn new(text: String, until: f64) -> Self {
        Self { card: Card { text, accent: theme::BLUE, ..default() }, until, sticker: None, deed: None }
    }

    pub fn captioned(mut self, caption: String, accent: Color32) -> Self {
        (self.card.caption, self.card.accent) = (caption, accent);
        self
    }
}

impl Bubble {
    /// `at` is from the corner of the card's picture.
    pub fn press(&mut self, at: Vec2, now: f64) -> Option<Deed> {
        let is_steady = match &self.menu {
            Some(menu) => menu.is_steady(now),
            // An offer comes by itself, or from behind a remark that a double click has ended.
            None => now >= self.buttons_since + f64::from(HUSH),
        };
        match self.button_at(at) {
            Some(_) if !is_steady => None,
            Some(index) => Some(self.card.as_ref()?.buttons.get(index)?.deed.clone()),
            None => self.remark.take_if(|_| self.menu.is_none())?.deed,
        }
    }

    fn button_at(&self, at: Vec2) -> Option<usize> {
        self.buttons.iter().position(|button| button.contains(at.to_point()))
    }
}

impl Pets {
    pub(super) fn work_of(&self, profile: &Profile, settings: &Settings) -> Option<&Work> {
        self.work.as_ref().filter(|_| profile.work_status && !settings.do_not_disturb)
    }
}

pub(super) fn choose(
    mut cast: Query<(&Pet, &mut Bubble, &Pictures)>,
    mut sites: ResMut<Sites>,
    pets: Res<Pets>,
    prefs: Res<Prefs>,
    racing: Res<Racing>,
) {
    let (now, lang, settings) = (sites.now, prefs.lang, &prefs.settings.pet);
    // The window has a card of its own for an offer.
    let herald = cast.iter().map(|(pet, ..)| pet).filter(|pet| pet.site == Site::Desktop);
    let herald = herald.min_by_key(|pet| (!pet.profile.work_status, &pet.id)).map(|pet| pet.id.clone());
    let mut has_room = false;
    for (pet, mut bubble, pictures) in cast.iter_mut().filter(|(pet, ..)| sites[pet.site].elapsed.is_some()) {
        let (bubble, hand) = (&mut *bubble, &sites[pet.site].hand);
        let is_pointed = hand.at.is_some_and(|at| pictures.card.is_solid_at(at));
        bubble.menu.take_if(|menu| menu.is_abandoned(hand, &pictures.card, now));
        // It waits for a reader who points at it.
        has_room |= bubble.remark.take_if(|remark| now > remark.until && !is_pointed).is_some();
        if let Some(remark) = &mut bubble.remark
            && let Some(picture) = remark.sticker.as_mut().and_then(check_ready)
        {
            (remark.sticker, remark.card.sticker) = (None, picture.map(Arc::new));
        }
        let has_ended = |work: &Work| matches!(work.state, WorkState::Success | WorkState::Error);
        let is_news = |work: &&Work| !has_ended(work) || work.since_ms + ENDING_MS > crate::clock::now_ms();
        let work = pets.work_of(&pet.profile, settings).filter(is_news);
        let is_herald = pet.site == Site::Desktop && herald.as_ref() == Some(&pet.id) && !settings.do_not_disturb;
        let mut card = match (&bubble.menu, &bubble.remark, racing.view.offer.as_ref().filter(|_| is_herald)) {
            (Some(menu), ..) => Some(menu.card(pet, settings, lang)),
            (_, Some(remark), _) => Some(remark.card.clone()),
            (.., Some(offer)) => Some(with_offer(work.map(|work| report(work, &pet.species, lang)), offer, lang)),
            _ => work.map(|work| report(work, &pet.species, lang)),
        };
        if let Some(card) = &mut card {
            card.pointed = hand.at.and_then(|at| bubble.button_at(at - pictures.card.origin));
        }
        if bubble.card.as_ref().map(|card| card.columns) != card.as_ref().map(|card| card.columns) {
            bubble.since = now;
        }
        if bubble.card.as_ref().map(|card| card.buttons.len()) != card.as_ref().map(|card| card.buttons.len()) {
            bubble.buttons_since = now;
        }
        // What waits for the pointer needs no frames until that moves.
        bubble.is_passing = bubble.menu.as_ref().is_some_and(|menu| !menu.is_attended(now))
            || (bubble.remark.as_ref()).is_some_and(|remark| !is_pointed || remark.sticker.is_some())
            || work.is_some_and(has_ended)
            || now < bubble.since + RISE_SECONDS;
        bubble.card = card;
    }
    // Another may be waiting its turn.
    sites.wants_frame |= has_room;
}

fn report(work: &Work, species: &Species, lang: Lang) -> Card {
    let (ours, accent) = match work.state {
        WorkState::Thinking => (tr!(lang, "pet-lines-thinking"), theme::VIOLET),
        WorkState::Working => (tr!(lang, "pet-lines-working"), theme::MINT),
        WorkState::Result => (tr!(lang, "pet-lines-result"), theme::BLUE),
        WorkState::Waiting => (tr!(lang, "pet-lines-waiting"), theme::GOLD),
        WorkState::Success => (tr!(lang, "pet-lines-success"), theme::MINT),
        WorkState::Error => (tr!(lang, "pet-lines-error"), theme::RED),
    };
    let theirs = &species.work_lines[work.state as usize];
    let lines: Vec<_> =
        if theirs.is_empty() { ours.lines().collect() } else { theirs.iter().map(|line| &**line).collect() };
    let is_busy = matches!(work.state, WorkState::Thinking | WorkState::Working | WorkState::Result);
    let text = work.todo.as_deref().filter(|_| is_busy).unwrap_or(lines[work.since_ms as usize % lines.len()]);
    let detail = match work.doing {
        Doing::Thinking | Doing::Ended(_) => String::new(),
        _ => work.doing.describe(lang),
    };
    let others = (work.others > 0).then(|| tr!(lang, "agent-others", count = work.others));
    let caption = [work.project.clone()].into_iter().chain(others).filter(|part| !part.is_empty()).collect::<Vec<_>>();
    let line = |text: &str| shorten(&inert_line(text), LINE_CHARS).into_owned();
    Card { caption: line(&caption.join(" · ")), accent, text: line(text), detail: line(&detail), ..default() }
}

fn with_offer(report: Option<Card>, offer: &Offer, lang: Lang) -> Card {
    let plain = || Card { caption: inert_line(&offer.project), accent: theme::GOLD, ..default() };
    let (game, level) = (games::title(offer.game).in_lang(lang), offer.level.label().in_lang(lang));
    let button = |label, order| Button { label, deed: Deed::Race(order) };
    Card {
        question: tr!(lang, "pet-offer", game = game, level = level),
        buttons: vec![
            button(tr!(lang, "offer-accept"), RaceOrder::Accept(offer.id)),
            button(tr!(lang, "skip"), RaceOrder::Skip(offer.id)),
        ],
        ..report.unwrap_or_else(plain)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buttons_that_have_just_come_take_no_press() {
        let card = Card { buttons: vec![Button { label: String::new(), deed: Deed::Poke }], ..default() };
        let buttons = vec![kurbo::Rect::new(0.0, 0.0, 9.0, 9.0)];
        let mut bubble = Bubble { card: Some(card), buttons, buttons_since: 5.0, ..default() };
        assert_eq!([5.3, 5.8].map(|now| bubble.press(Vec2::new(4.0, 4.0), now)), [None, Some(Deed::Poke)]);
    }
}
