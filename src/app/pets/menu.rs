//! A pet's menu, and what its entries do.

use bevy::prelude::*;
use kurbo::Point;

use super::bubble::Bubble;
use super::card::{Button, Card};
use super::cast::name_of;
use super::picture::Picture;
use super::site::Hand;
use super::{Page, Pet, Pets, Showing, Sites};
use crate::app::Tab;
use crate::app::audio::Sound;
use crate::app::bridge::{Bridge, Prefs};
use crate::app::presence::Presence;
use crate::app::ui::steady::HUSH;
use crate::hub::{Command, PetOrder, RaceOrder};
use crate::pet::{Settings, Shelf};
use crate::text::{Lang, inert_line};
use crate::tr;

const ROWS: usize = 14;
const MOST_COLUMNS: usize = 3;
/// Points a second.
const TOSS: f64 = 900.0;
/// A click elsewhere on the desktop can be too quick to see, so a menu also closes once the pointer has left it.
const ABANDONED_SECONDS: f64 = 3.0;

pub struct Menu {
    pub at: Point,
    sheet: Sheet,
    /// When another sheet last gave way to this one.
    turned: Option<f64>,
    attended: f64,
    /// The press that opened it is over.
    is_armed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sheet {
    Main,
    /// With the index of the first entry shown.
    Shelves(usize),
    Clips(usize, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Turn(Sheet),
    Play(usize),
    Poke,
    Toss,
    Murmur,
    Balance,
    GoHome,
    DoNotDisturb,
    Open(Page),
    OpenWindow,
    OpenDsh,
    Hide,
    Quit,
    Race(RaceOrder),
}

impl Menu {
    pub fn at(at: Point, now: f64) -> Self {
        Self { at, sheet: Sheet::Main, turned: None, attended: now, is_armed: false }
    }

    pub fn is_abandoned(&mut self, hand: &Hand, card: &Picture, now: f64) -> bool {
        let is_within = |margin| hand.at.is_some_and(|at| card.rect().inflate(margin, margin).contains(at));
        if is_within(60.0) {
            self.attended = now;
        }
        let is_new_press = std::mem::replace(&mut self.is_armed, !hand.is_down) && hand.is_down;
        (is_new_press && !is_within(0.0)) || now > self.attended + ABANDONED_SECONDS
    }

    /// The second click of a double click on Back would land on an entry that spends, hides or quits.
    pub fn is_steady(&self, now: f64) -> bool {
        self.sheet != Sheet::Main || self.turned.is_none_or(|turned| now >= turned + f64::from(HUSH))
    }

    pub fn is_attended(&self, now: f64) -> bool {
        self.attended == now
    }

    pub fn card(&self, pet: &Pet, settings: &Settings, lang: Lang) -> Card {
        let repertoire = &pet.species.repertoire;
        let back = |sheet| (tr!(lang, "pet-menu-back"), Deed::Turn(sheet));
        let entries = match self.sheet {
            Sheet::Main => {
                vec![
                    (tr!(lang, "pet-menu-clips"), Deed::Turn(Sheet::Shelves(0))),
                    (tr!(lang, "pet-murmur"), Deed::Murmur),
                    (tr!(lang, "pet-page-chat"), Deed::Open(Page::Chat)),
                    (tr!(lang, "pet-page-purse"), Deed::Balance),
                    (tr!(lang, "pet-go-home"), Deed::GoHome),
                    (quiet_label(settings, lang), Deed::DoNotDisturb),
                    (tr!(lang, "tab-settings"), Deed::Open(Page::Profile)),
                    (tr!(lang, "pet-menu-window"), Deed::OpenWindow),
                    (tr!(lang, "pet-menu-dsh"), Deed::OpenDsh),
                    (tr!(lang, "pet-menu-hide"), Deed::Hide),
                    (tr!(lang, "pet-menu-quit"), Deed::Quit),
                ]
            }
            Sheet::Shelves(first) => {
                let entry = |(index, shelf): (usize, &Shelf)| {
                    (format!("{} · {}", shelf.title(lang), shelf.clips.len()), Deed::Turn(Sheet::Clips(index, 0)))
                };
                page(back(Sheet::Main), repertoire.shelves().iter().enumerate().map(entry), first, Sheet::Shelves, lang)
            }
            Sheet::Clips(shelf, first) => {
                let clips = repertoire.shelves().into_iter().nth(shelf).map(|shelf| shelf.clips).unwrap_or_default();
                let entry = |clip: usize| (repertoire.clips[clip].name.get(lang).to_owned(), Deed::Play(clip));
                page(back(Sheet::Shelves(0)), clips.into_iter().map(entry), first, |at| Sheet::Clips(shelf, at), lang)
            }
        };
        Card {
            caption: inert_line(name_of(&pet.profile, &pet.species, lang)),
            accent: crate::app::theme::BLUE,
            columns: Some(entries.len().div_ceil(ROWS)),
            buttons: entries.into_iter().map(|(label, deed)| Button { label: inert_line(&label), deed }).collect(),
            ..default()
        }
    }
}

pub fn quiet_label(settings: &Settings, lang: Lang) -> String {
    format!("{}{}", if settings.do_not_disturb { "✓ " } else { "" }, tr!(lang, "pet-do-not-disturb"))
}

/// As many entries as fit, between a way back and a way on.
fn page(
    back: (String, Deed),
    entries: impl Iterator<Item = (String, Deed)>,
    first: usize,
    from: impl Fn(usize) -> Sheet,
    lang: Lang,
) -> Vec<(String, Deed)> {
    let (room, mut entries) = (ROWS * MOST_COLUMNS - 2, entries.skip(first));
    let mut page: Vec<_> = [back].into_iter().chain(entries.by_ref().take(room)).collect();
    page.extend(entries.next().map(|_| (tr!(lang, "pet-menu-more"), Deed::Turn(from(first + room)))));
    page
}

pub(super) fn carry_out(
    mut cast: Query<(&mut Pet, &mut Bubble)>,
    mut pets: ResMut<Pets>,
    mut prefs: ResMut<Prefs>,
    mut showing: ResMut<Showing>,
    mut presence: ResMut<Presence>,
    mut tab: ResMut<NextState<Tab>>,
    mut exit: MessageWriter<AppExit>,
    mut sounds: MessageWriter<Sound>,
    bridge: Res<Bridge>,
    sites: Res<Sites>,
) {
    for (entity, deed) in std::mem::take(&mut pets.deeds) {
        let Ok((mut pet, mut bubble)) = cast.get_mut(entity) else { continue };
        let menu = bubble.menu.take();
        sounds.write(Sound::Click);
        match deed {
            Deed::Turn(sheet) => bubble.menu = menu.map(|menu| Menu { sheet, turned: Some(sites.now), ..menu }),
            Deed::Play(clip) => pet.director.request(clip),
            Deed::Poke => {
                let at = pet.body.centre();
                pet.body.press(at, sites.now);
                pet.release(at, sites.now, &prefs.settings.pet);
            }
            Deed::Toss => {
                let velocity = kurbo::Vec2::new(rand::random_range(-TOSS..TOSS), -1.5 * TOSS);
                pet.body.launch(velocity * prefs.settings.pet.physics.throw_power, 0.0);
            }
            Deed::Murmur => bridge.send(Command::Pet(PetOrder::Murmur(pet.id.clone()))),
            Deed::Balance => bridge.send(Command::Pet(PetOrder::Balance)),
            Deed::GoHome => {
                let site = pet.site;
                pet.go_home(&sites[site].bounds);
            }
            Deed::DoNotDisturb => prefs.change(&bridge, |settings| settings.pet.do_not_disturb ^= true),
            Deed::Open(page) => {
                (showing.pet, showing.page, showing.begins_typing) = (pet.id.clone(), page, true);
                (*tab).set_if_neq(Tab::Pets);
                presence.summon();
            }
            Deed::OpenWindow => presence.summon(),
            Deed::OpenDsh => bridge.send(Command::Pet(PetOrder::OpenDsh)),
            Deed::Hide => drop(pets.tucked_away.insert(pet.id.clone())),
            Deed::Quit => drop(exit.write(AppExit::Success)),
            Deed::Race(order) => {
                if matches!(order, RaceOrder::Accept(_)) {
                    presence.summon();
                }
                bridge.send(Command::Race(order));
            }
        }
    }
}
