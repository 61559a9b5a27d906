//! Pets in the window: on the home screen and the Pets tab.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use bevy_egui::egui::{self, Color32, Id, Order, PointerButton, Sense, TextureHandle, pos2};
use kurbo::Point;

use super::bubble::Bubble;
use super::picture::{Pictures, for_egui};
use super::site::Touch;
use super::{Pet, Pets, Site, Sites, screen};
use crate::app::audio::Sound;
use crate::app::bridge::Prefs;
use crate::app::pacing::Pacing;
use crate::app::presence::Presence;
use crate::app::scene::{Effects, Emitter, Layer, Mote};
use crate::app::ui::Kit;
use crate::app::viewport::Viewport;
use crate::app::{Tab, home, theme};
use crate::pet::physics::{Bounds, Jet, ParticleKind};

/// A work state that has lasted this long, such as an approval left overnight, is no longer worth frames.
const STALE_MS: u64 = 5 * 60_000;

pub(super) fn survey(
    mut sites: ResMut<Sites>,
    viewport: Res<Viewport>,
    tab: Res<State<Tab>>,
    presence: Res<Presence>,
    pets: Res<Pets>,
) {
    let tank = match tab.get() {
        Tab::Home => Some(home::halves(&viewport).0),
        Tab::Pets => Some(screen::Areas::of(&viewport).tank),
        _ => pets.visiting,
    };
    let ground = &mut sites[Site::Home];
    ground.is_open = tank.is_some() && !presence.is_unseen();
    ground.pixels_per_point = viewport.pixels_per_point.into();
    let bounds = |rect: egui::Rect| Bounds::new(vec![kurbo::Rect::from_points(point(rect.min), point(rect.max))]);
    if let Some(tank) = tank {
        (ground.bounds, ground.card_bounds) = (bounds(tank), bounds(viewport.content()));
    }
}

/// Hands what the window's pets have thrown up to the GPU.
pub(super) fn spray(
    mut cast: Query<&mut Pet>,
    mut effects: ResMut<Effects>,
    mut sounds: MessageWriter<Sound>,
    sites: Res<Sites>,
    prefs: Res<Prefs>,
) {
    for mut pet in &mut cast {
        for jet in pet.jets.drain(..).filter(|jet| jet.count > 0) {
            sounds.write_batch((jet.kind == ParticleKind::Drop).then_some(Sound::Splash));
            let floor = sites[Site::Home].bounds.area_at(jet.at).y1;
            effects.emit(1.0, (!prefs.settings.reduce_motion).then(|| emitter(jet, floor as f32)));
        }
    }
}

fn emitter(jet: Jet, floor: f32) -> Emitter {
    let pair = |(least, most): (f64, f64)| (least as f32, most as f32);
    let (gravity, drag) = pair(jet.kind.gravity_and_drag());
    let (at, water) = (pos2(jet.at.x as f32, jet.at.y as f32), theme::BLUE.lerp_to_gamma(theme::TEXT, 0.5));
    let thrown = Emitter {
        count: jet.count as u16,
        heading: jet.heading as f32,
        fan: jet.fan as f32,
        speed: pair(jet.speed),
        radius: pair(jet.radius),
        life: pair(jet.lifetime),
        gravity,
        drag,
        fade: 0.25,
        ..Emitter::one(Mote::Dot, at, water, 0.0, 0.0)
    };
    match jet.kind {
        ParticleKind::Drop => Emitter { floor, stretch: 0.006, ..thrown },
        ParticleKind::Bubble => Emitter { mote: Mote::Bubble, wobble: 4.0, ..thrown },
        // A star is mostly gaps, and looks smaller than a dot.
        ParticleKind::Spark => Emitter { mote: Mote::Spark, growth: (3.0, 2.0), is_motley: true, ..thrown },
    }
}

/// A pet's own amusements are ambient motion, which stops with the window's focus. What it has to tell does not.
pub(super) fn pace(cast: Query<(&Pet, &Bubble)>, sites: Res<Sites>, pets: Res<Pets>, mut pacing: ResMut<Pacing>) {
    let is_stale = pets.work.as_ref().is_some_and(|work| work.since_ms + STALE_MS < crate::clock::now_ms());
    for (pet, bubble) in cast.iter().filter(|(pet, _)| pet.site == Site::Home && sites[Site::Home].is_open) {
        if pet.is_in_motion() {
            pacing.keep_moving();
        } else if (pet.director.is_engaged() && !is_stale) || pet.performer.is_loading() || bubble.is_passing {
            pacing.keep_alive();
        }
    }
}

pub(super) fn show(
    kit: Kit,
    mut cast: Query<(Entity, &Pet, &mut Pictures)>,
    mut sites: ResMut<Sites>,
    mut focus_changes: MessageReader<WindowFocused>,
    mut textures: Local<HashMap<(Entity, usize), TextureHandle>>,
) {
    // The release then goes to another window, and egui holds the button down until the next click.
    let has_lost_focus = focus_changes.read().last().is_some_and(|change| !change.focused);
    let (context, ground) = (&kit.canvas.0, &mut sites[Site::Home]);
    textures.retain(|(entity, _), _| cast.contains(*entity));
    if !ground.is_open {
        ground.hand = default();
        return;
    }
    let pointer = context.pointer_latest_pos();
    let mut here: Vec<_> = cast.iter_mut().filter(|(_, pet, _)| pet.site == Site::Home).collect();
    here.sort_by(|a, b| a.1.id.cmp(&b.1.id));
    let mut catchers = Vec::new();
    let mut images = Vec::new();
    for (entity, _, pictures) in &mut here {
        for (slot, (picture, is_solid)) in pictures.each().enumerate().filter(|(_, (picture, _))| picture.is_shown) {
            if std::mem::take(&mut picture.is_new) {
                let image = for_egui(&picture.pixmap);
                match textures.get_mut(&(*entity, slot)) {
                    // A whole new image would be a new texture on the GPU in each frame.
                    Some(texture) if texture.size() == image.size => texture.set_partial([0, 0], image, default()),
                    _ => drop(textures.insert((*entity, slot), context.load_texture("pet", image, default()))),
                }
            }
            let pointed = pointer.filter(|&at| is_solid && picture.is_solid_at(point(at)));
            catchers.extend(pointed.map(|_| rect(picture.rect())));
            images.extend(textures.get(&(*entity, slot)).map(|texture| (slot, texture.id(), picture.rect())));
        }
    }
    images.sort_by_key(|(slot, ..)| *slot);
    let (id, whole) = (Id::new("pets"), egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)));
    let layer = Layer::Scene.id();
    // Under the pointer they hide the screen's controls, but never a card's or a dialog's.
    if let Some(&catcher) = catchers.last() {
        kit.region("pets", kit.viewport.whole()).interact(catcher, id, Sense::click_and_drag());
    }
    let is_covered = pointer.and_then(|at| context.layer_id_at(at)).is_some_and(|top| top.order != Order::Background);
    for (_, texture, place) in images {
        context.layer_painter(layer).image(texture, rect(place), whole, Color32::WHITE);
    }
    ground.hand.move_to(pointer.map(point));
    context.input(|input| {
        ground.hand.is_down = input.pointer.primary_down() && !has_lost_focus;
        for event in &input.events {
            let &egui::Event::PointerButton { pos, button, pressed, .. } = event else { continue };
            let touch = match (button, pressed) {
                (PointerButton::Primary, false) => Touch::Release,
                _ if !pressed || is_covered => continue,
                (PointerButton::Primary, _) => Touch::Press,
                _ => Touch::Menu,
            };
            ground.hand.touches.push((touch, point(pos)));
        }
    });
}

fn point(at: egui::Pos2) -> Point {
    Point::new(at.x.into(), at.y.into())
}

fn rect(kurbo::Rect { x0, y0, x1, y1 }: kurbo::Rect) -> egui::Rect {
    egui::Rect::from_min_max(pos2(x0 as f32, y0 as f32), pos2(x1 as f32, y1 as f32))
}
