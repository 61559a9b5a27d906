//! What is in the air: emitters, floating numbers and the shake of a board. No work here is for each particle.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Color32, Id, LayerId, Order, Painter, Pos2, vec2};

use super::numbers::{self, Number};
use super::particles::Batch;
use super::{Emitter, Tempo};
use crate::app::bridge::Prefs;
use crate::app::pacing::Pacing;
use crate::app::ui::{Canvas, UiSystems};
use crate::app::viewport::Viewport;
use crate::app::{SceneSystems, Tab};

/// Beyond these, the oldest give way.
const MOST_EMITTERS: usize = 1_024;
const MOST_NUMBERS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Over the screen, and under its cards.
    Scene,
    /// Over the card that tells of a win.
    Party,
}

#[derive(Resource, Default)]
pub struct Effects {
    live: Vec<Live>,
    numbers: Vec<Number>,
    /// Counts what was emitted. As the only source of chance, it makes a screen drawn to a file the same each time.
    serial: u16,
    /// In points, and the seconds for which it has gone on.
    shake: (f32, f32),
    is_calm: bool,
}

struct Live {
    emitter: Emitter,
    layer: Layer,
    age: f32,
    seed: u16,
}

impl Layer {
    pub const BOTH: [Self; 2] = [Self::Scene, Self::Party];

    /// egui draws a layer that is no area's after the areas of its order.
    pub fn id(self) -> LayerId {
        LayerId::new(if self == Self::Scene { Order::Background } else { Order::Middle }, Id::new("effects"))
    }
}

impl Effects {
    /// `unit` is in points, and usually a cell's side.
    pub fn emit(&mut self, unit: f32, emitters: impl IntoIterator<Item = Emitter>) {
        self.emit_on(Layer::Scene, unit, emitters);
    }

    pub(super) fn emit_on(&mut self, layer: Layer, unit: f32, emitters: impl IntoIterator<Item = Emitter>) {
        for emitter in emitters.into_iter().filter(|emitter| emitter.count > 0) {
            let emitter = Emitter { unit, count: emitter.count.min(Emitter::MOST), ..emitter };
            let emitter = if self.is_calm { emitter.calmed() } else { emitter };
            self.serial = self.serial.wrapping_add(1);
            self.live.push(Live { emitter, layer, age: 0.0, seed: self.serial });
        }
        self.live.drain(..self.live.len().saturating_sub(MOST_EMITTERS));
    }

    /// Each distinct `size` costs room in the font's atlas, so callers keep to a few.
    pub fn number(&mut self, at: Pos2, text: String, colour: Color32, size: f32) {
        // Each goes beside the last, so that a volley on one unit can be read.
        let recent = self.numbers.iter().filter(|other| other.age < 0.35 && other.at.distance(at) < 30.0).count();
        let aside = [vec2(0.0, 0.0), vec2(-19.0, 13.0), vec2(19.0, 13.0), vec2(0.0, 25.0)][recent % 4];
        self.numbers.push(Number { text, at: at + aside, colour, size, age: 0.0 });
        self.numbers.drain(..self.numbers.len().saturating_sub(MOST_NUMBERS));
    }

    pub fn clear(&mut self) {
        self.live.clear();
        self.numbers.clear();
    }

    pub fn shake(&mut self, points: f32) {
        if !self.is_calm {
            self.shake.0 = self.shake.0.max(points);
        }
    }

    /// How far a board is from its place.
    pub fn shaken(&self) -> egui::Vec2 {
        let (points, seconds) = self.shake;
        vec2((seconds * 58.0).cos(), 0.6 * (seconds * 43.0).sin()) * points
    }

    /// Each emitter with its layer and age.
    #[cfg(test)]
    pub fn emitters(&self) -> impl Iterator<Item = (&Emitter, Layer, f32)> {
        self.live.iter().map(|live| (&live.emitter, live.layer, live.age))
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Effects>().add_systems(Update, age.before(SceneSystems::Advance));
    app.add_systems(EguiPrimaryContextPass, paint.after(UiSystems::Overlay));
}

fn age(mut effects: ResMut<Effects>, tab: Res<State<Tab>>, prefs: Res<Prefs>, time: Res<Time>, tempo: Res<Tempo>) {
    let seconds = time.delta_secs() * tempo.0;
    if tab.is_changed() {
        effects.clear();
    }
    effects.is_calm = prefs.settings.reduce_motion;
    effects.live.retain_mut(|live| {
        live.age += if live.layer == Layer::Party { time.delta_secs() } else { seconds };
        live.age < live.emitter.lasts()
    });
    effects.numbers.retain_mut(|number| {
        // They keep pace with a fast battle only as far as they can still be read.
        number.age += time.delta_secs() * tempo.0.sqrt();
        number.age < numbers::LIFE
    });
    let points = effects.shake.0 * (-11.0 * seconds).exp();
    effects.shake = if points > 0.2 { (points, effects.shake.1 + seconds) } else { (0.0, 0.0) };
}

fn paint(effects: Res<Effects>, canvas: Res<Canvas>, viewport: Res<Viewport>, mut pacing: ResMut<Pacing>) {
    if effects.live.is_empty() && effects.numbers.is_empty() && effects.shake.0 == 0.0 {
        return;
    }
    pacing.keep_moving();
    let painter = |layer: Layer| Painter::new(canvas.0.clone(), layer.id(), viewport.whole());
    let mut begun: Vec<_> = effects.live.iter().filter(|live| live.age >= live.emitter.delay).collect();
    begun.sort_by_key(|live| (live.emitter.mote, live.emitter.count));
    for layer in Layer::BOTH {
        let mut batch = Batch::new(layer);
        for Live { emitter, age, seed, .. } in begun.iter().filter(|live| live.layer == layer) {
            batch.push(emitter.count, emitter.pack(*age, *seed, viewport.size, viewport.pixels_per_point));
        }
        batch.paint(&painter(layer));
    }
    numbers::paint(&painter(Layer::Scene), &effects.numbers, effects.is_calm);
}
