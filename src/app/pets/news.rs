//! How pets take what the hub and the games tell them.

use bevy::prelude::*;
use bevy::tasks::AsyncComputeTaskPool;

use super::bubble::{Bubble, Remark};
use super::card::STICKER;
use super::menu::Deed;
use super::{Page, Pet, Pets, Site, Sites};
use crate::app::audio::Sound;
use crate::app::bridge::{Bridge, Prefs};
use crate::app::presence::Presence;
use crate::app::race::Racing;
use crate::app::shell::Toasts;
use crate::app::theme;
use crate::hub::{Command, PetOrder, PetUpdate, Said, Speech};
use crate::packs::stickers;
use crate::pet::Role;
use crate::race::Outcome;
use crate::text::{self, inert_line, shorten, tail};
use crate::tr;

const REMARK_SECONDS: f64 = 10.0;
const MOOD_SECONDS: f64 = 45.0;
const ANNOUNCEMENT_SECONDS: f64 = 3.0;
/// Longer than any request takes.
const PATIENCE: f64 = 90.0;
/// The whole of a longer answer is in the chat.
const MOST_CHARS: usize = 240;
const CHARS_A_SECOND: f64 = 15.0;

#[derive(Message)]
pub enum News {
    Hub(PetUpdate),
    Announcement(text::Message),
}

pub(super) fn hear(
    mut news: MessageReader<News>,
    mut cast: Query<(&mut Pet, &mut Bubble)>,
    mut pets: ResMut<Pets>,
    sites: Res<Sites>,
    prefs: Res<Prefs>,
) {
    let (lang, may_disturb) = (prefs.lang, !prefs.settings.pet.do_not_disturb);
    for news in news.read() {
        let now = sites.time();
        if let News::Hub(PetUpdate::Work(work)) = news {
            pets.work = work.clone();
        }
        for (mut pet, mut bubble) in &mut cast {
            let remark = match news {
                News::Announcement(text) if may_disturb => {
                    let text = inert_line(&text.in_lang(lang));
                    let seconds = ANNOUNCEMENT_SECONDS.max(text.chars().count() as f64 / CHARS_A_SECOND);
                    Remark::new(shorten(&text, MOST_CHARS).into(), now + seconds.min(REMARK_SECONDS))
                }
                News::Hub(PetUpdate::Said(said)) if said.pet == pet.id => {
                    if said.done {
                        pet.director.react_in_passing(Role::Murmur);
                    }
                    if !said.done || said.kind == Speech::Chat {
                        pet.director.stir();
                    }
                    speech(said, now, sites[pet.site].pixels_per_point)
                }
                News::Hub(PetUpdate::Failed { pet: id, why, .. }) if *id == pet.id => {
                    let remark = Remark::new(inert_line(&why.in_lang(lang)), now + REMARK_SECONDS);
                    remark.captioned(tr!(lang, "pet-no-answer"), theme::RED)
                }
                News::Hub(PetUpdate::Balance(balance)) if balance.asked || (pet.profile.balance && may_disturb) => {
                    if let Some(tier) = balance.tier {
                        pet.director.react_in_passing(Role::Balance(tier));
                    }
                    let accent = if balance.is_low || balance.funds.is_err() { theme::EMBER } else { theme::GOLD };
                    let seconds = if balance.warns { 3.0 * REMARK_SECONDS } else { REMARK_SECONDS };
                    let remark = Remark::new(inert_line(&balance.describe(lang)), now + seconds);
                    Remark {
                        deed: Some(Deed::Open(Page::Purse)),
                        ..remark.captioned(tr!(lang, "pet-page-purse"), accent)
                    }
                }
                _ => continue,
            };
            bubble.remark = Some(remark).filter(|remark| !remark.card.text.is_empty() || remark.sticker.is_some());
        }
    }
}

fn speech(said: &Said, now: f64, pixels_per_point: f64) -> Remark {
    let text = inert_line(said.text.trim());
    let mut remark = match said.done {
        false if text.is_empty() => Remark::new("· · ·".into(), now + PATIENCE),
        false => Remark::new(tail(&text, MOST_CHARS).into(), now + PATIENCE),
        true => {
            let reading = text.chars().count().min(MOST_CHARS) as f64 / CHARS_A_SECOND;
            Remark::new(shorten(&text, MOST_CHARS).into(), now + REMARK_SECONDS.max(reading))
        }
    };
    let pixels = (STICKER * pixels_per_point) as u32;
    let draw = |sticker| async move { stickers::picture(&sticker, pixels).ok() };
    remark.sticker = said.sticker.clone().map(|sticker| AsyncComputeTaskPool::get().spawn(draw(sticker)));
    remark.deed = (said.kind == Speech::Chat).then_some(Deed::Open(Page::Chat));
    remark
}

/// Nothing is asked on a timer for a pet that could not show the answer.
pub(super) fn attend(cast: Query<&Pet>, sites: Res<Sites>, bridge: Res<Bridge>, mut told: Local<Option<Vec<String>>>) {
    let attending = cast.iter().filter(|pet| sites[pet.site].is_open && !pet.director.is_asleep());
    let attending: Vec<_> = attending.map(|pet| pet.id.clone()).collect();
    if told.as_ref() != Some(&attending) {
        bridge.send(Command::Pet(PetOrder::Attend(told.insert(attending).clone())));
    }
}

/// While the window is closed, a pet says what a toast would. That waits until one is free to say it.
pub(super) fn relay(
    mut cast: Query<(&Pet, &mut Bubble)>,
    mut toasts: ResMut<Toasts>,
    presence: Res<Presence>,
    sites: Res<Sites>,
    prefs: Res<Prefs>,
) {
    let herald = cast.iter_mut().find(|(pet, _)| presence.is_closed && pet.site == Site::Desktop);
    if let Some((_, mut bubble)) = herald
        && bubble.remark.is_none()
        && let Some((text, colour)) = toasts.take()
    {
        let text = shorten(&inert_line(&text.in_lang(prefs.lang)), 2 * MOST_CHARS).into_owned();
        let remark = Remark::new(text, sites.time() + 2.0 * REMARK_SECONDS);
        bubble.remark = Some(remark.captioned(tr!(prefs.lang, "app-name"), colour));
    }
}

/// A pet that is out of sight during a game still cheers or sulks if it is seen soon after.
pub(super) fn follow_games(
    mut sounds: MessageReader<Sound>,
    mut cast: Query<&mut Pet>,
    mut last_race: Local<Option<u64>>,
    racing: Res<Racing>,
    sites: Res<Sites>,
    prefs: Res<Prefs>,
) {
    let raced = racing.view.last.as_ref().filter(|last| std::mem::replace(&mut *last_race, last.race) != last.race);
    let raced =
        raced.filter(|last| last.record.outcome != Outcome::Void).map(|last| last.record.outcome == Outcome::Won);
    // Every game marks its verdict with one of these.
    let played = sounds.read().filter(|sound| matches!(sound, Sound::Won | Sound::Triumph | Sound::Lost)).last();
    let verdict = raced.or(played.map(|sound| *sound != Sound::Lost)).filter(|_| !prefs.settings.pet.do_not_disturb);
    for mut pet in &mut cast {
        let is_in_sight = sites[pet.site].is_open;
        pet.verdict = verdict.map(|won| (won, sites.time())).or(pet.verdict);
        if let Some((won, at)) = pet.verdict.take_if(|_| is_in_sight)
            && sites.time() < at + MOOD_SECONDS
        {
            pet.director.react(if won { Role::Cheer } else { Role::Sulk });
        }
    }
}
