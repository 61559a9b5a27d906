//! Hands, physics and the choice of clips.

use bevy::prelude::*;
use kurbo::{Point, Vec2};

use super::bubble::{Bubble, Remark};
use super::menu::Menu;
use super::picture::Pictures;
use super::site::Touch;
use super::{Pet, Pets, Site, Sites};
use crate::app::audio::Sound;
use crate::app::bridge::Prefs;
use crate::app::theme;
use crate::pet::physics::{ImpactKind, Jet, Release, State};
use crate::pet::{Grip, Role, Settings, Situation};
use crate::tr;

const SCORE_SECONDS: f64 = 2.2;
/// Points from which the eyes look as far aside as they can.
const FULL_GAZE: f64 = 160.0;

impl Pet {
    /// Returns whether that was a click, to which it reacts.
    pub(super) fn release(&mut self, at: Point, now: f64, settings: &Settings) -> bool {
        let is_click = self.body.release(now, &settings.physics) == Release::Click;
        if is_click {
            self.director.react(Role::Click);
            self.spray(Jet::bubbles(at, 5));
        }
        is_click
    }
}

pub(super) fn handle(
    mut cast: Query<(Entity, &mut Pet, &mut Bubble, &Pictures)>,
    mut sites: ResMut<Sites>,
    mut pets: ResMut<Pets>,
    mut sounds: MessageWriter<Sound>,
    prefs: Res<Prefs>,
) {
    let (now, settings) = (sites.now, &prefs.settings.pet);
    for site in Site::BOTH {
        if sites[site].elapsed.is_none() {
            continue;
        }
        let touches = std::mem::take(&mut sites[site].hand.touches);
        sites.wants_frame |= !touches.is_empty();
        let hand = &mut sites[site].hand;
        // From the front.
        let mut here: Vec<_> = cast.iter_mut().filter(|(_, pet, ..)| pet.site == site).collect();
        here.sort_by(|a, b| b.1.id.cmp(&a.1.id));
        for (touch, at) in touches {
            let on_card = here.iter().position(|(.., pictures)| pictures.card.is_solid_at(at));
            // One in flight has moved on since it was drawn, and is hard enough to catch.
            let on_body = here.iter().position(|(_, pet, _, pictures)| {
                pictures.body.is_solid_at(at) || (pet.body.state() == State::Flying && pet.body.rect().contains(at))
            });
            for (index, (entity, pet, bubble, pictures)) in here.iter_mut().enumerate() {
                match touch {
                    Touch::Release => {
                        pet.body.drag(at, now);
                        if pet.release(at, now, settings) {
                            sounds.write(Sound::Lift);
                        }
                    }
                    Touch::Press if on_card == Some(index) => {
                        pets.deeds.extend(bubble.press(at - pictures.card.origin, now).map(|deed| (*entity, deed)));
                    }
                    _ if on_card == Some(index) => {}
                    _ if on_card.is_some() || on_body != Some(index) => bubble.menu = None,
                    Touch::Menu => bubble.menu = bubble.menu.is_none().then(|| Menu::at(at, now)),
                    Touch::Press => {
                        bubble.menu = None;
                        if let Some(catch) = pet.body.press(at, now) {
                            pet.spray(Jet::burst(at));
                            let (score, speed) = (catch.score, catch.speed.round());
                            let remark = Remark::new(tr!(prefs.lang, "pet-caught", speed = speed), now + SCORE_SECONDS);
                            bubble.remark = Some(remark.captioned(format!("+{score}"), theme::GOLD));
                            sounds.write(Sound::Merge);
                        }
                    }
                }
            }
        }
        let moved = std::mem::take(&mut hand.moved);
        for (_, pet, ..) in &mut here {
            match hand.at.filter(|_| hand.is_down) {
                Some(at) => pet.body.drag(at, now),
                None => pet.body.let_go(),
            }
            // Someone is at the computer.
            if moved {
                pet.director.stir();
            }
        }
    }
}

pub(super) fn live(mut cast: Query<(&mut Pet, &Bubble)>, mut sites: ResMut<Sites>, pets: Res<Pets>, prefs: Res<Prefs>) {
    let (settings, calm) = (&prefs.settings.pet, prefs.settings.reduce_motion);
    for site in Site::BOTH {
        let ground = &mut sites[site];
        let Some(elapsed) = ground.elapsed else { continue };
        let here = cast.iter_mut().filter(|(pet, _)| pet.site == site);
        let (mut here, bubbles): (Vec<_>, Vec<_>) = here.map(|(pet, bubble)| (pet.into_inner(), bubble)).unzip();
        here.iter_mut().for_each(|pet| pet.has_moved |= !pet.body.is_still());
        let mut bodies: Vec<_> = here.iter_mut().map(|pet| &mut pet.body).collect();
        for impact in ground.pool.step(&mut bodies, elapsed, &ground.bounds, &settings.physics) {
            here[impact.body].spray(match impact.kind {
                ImpactKind::Floor => Jet::splash(impact.at, impact.normal, impact.speed),
                ImpactKind::Wall => Jet::splash(impact.at, impact.normal, 0.6 * impact.speed),
                ImpactKind::Pet => Jet::bubbles(impact.at, (impact.speed / 250.0) as usize),
            });
        }
        let date = crate::store::local_now().date();
        for (pet, bubble) in here.into_iter().zip(bubbles) {
            let (rect, area) = (pet.body.rect(), ground.bounds.area_at(pet.body.centre()));
            let around = Situation {
                grip: match pet.body.state() {
                    State::Resting | State::Pressed => Grip::Free,
                    State::Held => Grip::Held,
                    State::Flying => Grip::Flying,
                },
                work: pets.work_of(&pet.profile, settings).map(|work| work.state),
                date,
                room_left: rect.x0 - area.x0,
                room_right: area.x1 - rect.x1,
                width: rect.width(),
                sleep_after: settings.sleep_after(),
                calm,
            };
            let step = pet.director.step(elapsed, &pet.species.repertoire, &around);
            // It does not carry a button away from the pointer.
            if step.walked != 0.0 && bubble.buttons.is_empty() {
                pet.body.walk(step.walked, &ground.bounds);
            }
            if step.began {
                pet.performer.play(pet.director.clip(), pet.director.is_mirrored(), !calm);
            }
            pet.performer.advance(step.played, gaze(rect.center(), ground.hand.at));
            pet.has_moved |= step.began || step.played > 0.0;
            for spray in pet.sprays.iter_mut().filter(|spray| !spray.is_empty()) {
                spray.step(elapsed, area.y1);
            }
        }
    }
}

fn gaze(from: Point, pointer: Option<Point>) -> Vec2 {
    pointer.map_or(Vec2::ZERO, |pointer| (pointer - from) / from.distance(pointer).max(FULL_GAZE))
}
