//! How merges and wins are celebrated, in every game alike.

use bevy_egui::egui::{Color32, Pos2, Rect, vec2};

use super::effects::Layer;
use super::{Effects, Emitter, Mote, UP};
use crate::app::theme;

impl Emitter {
    /// Two or three things have become one. A `grandeur` of 1 is an everyday merge.
    pub fn merge(at: Pos2, colour: Color32, grandeur: f32) -> [Self; 4] {
        let count = (12.0 * grandeur) as u16;
        [
            Self::glow(at, colour, 1.1 + 0.5 * grandeur),
            Self::wave(at, colour, 0.6 + 0.4 * grandeur),
            Self::streaks(at, colour, count, 0.6 + 0.4 * grandeur),
            Self { life: (0.5, 1.0), ring: 0.3, ..Self::burst(Mote::Spark, at, colour, count, 0.4 + 0.4 * grandeur) },
        ]
    }

    fn confetti(at: Pos2, heading: f32, count: u16, speed: f32) -> Self {
        Self {
            count,
            heading,
            fan: 1.0,
            speed: (0.25 * speed, speed),
            drag: 2.6,
            gravity: 5.0,
            wobble: 0.14,
            radius: (0.07, 0.12),
            aspect: 0.6,
            spin: 7.0,
            life: (1.5, 2.6),
            stagger: 0.25,
            fade: 0.25,
            is_motley: true,
            ..Self::one(Mote::Shard, at, theme::TEXT, 0.0, 0.0)
        }
    }
}

impl Effects {
    /// A round is won: sparks fly from both ends of the banner that says so.
    pub fn cheer(&mut self, banner: Rect, colour: Color32) {
        for (at, lean) in [(banner.left_center(), -0.7), (banner.right_center(), 0.7)] {
            let confetti = Emitter { life: (0.9, 1.5), ..Emitter::confetti(at, UP + lean, 45, 11.0) };
            let sparks =
                Emitter { heading: UP + 2.0 * lean, fan: 2.6, ..Emitter::burst(Mote::Spark, at, colour, 16, 2.2) };
            self.emit_on(
                Layer::Party,
                56.0,
                [Emitter::glow(at, colour, 2.0), confetti, sparks].map(|it| it.after(0.15)),
            );
        }
    }

    /// A match, a race or a board is won: confetti from the lower corners of an area, and fireworks over it.
    pub fn celebrate(&mut self, area: Rect, fireworks: usize) {
        // Around the edge, where no card has its words.
        const SKY: [(f32, f32); 6] = [(0.16, 0.3), (0.84, 0.24), (0.3, 0.1), (0.9, 0.58), (0.1, 0.62), (0.68, 0.08)];
        const HUES: [Color32; 4] = [theme::GOLD, theme::MINT, theme::VIOLET, theme::RED];
        let unit = area.size().min_elem() / 9.0;
        let cannons = [(area.left_bottom(), 0.62), (area.right_bottom(), -0.62)];
        self.emit_on(Layer::Party, unit, cannons.map(|(at, lean)| Emitter::confetti(at, UP + lean, 170, 33.0)));
        for index in 0..fireworks {
            let ((x, y), colour) = (SKY[index % SKY.len()], HUES[index % HUES.len()]);
            let at = area.lerp_inside(vec2(x, y));
            let falling = |burst| Emitter { gravity: 1.6, drag: 4.0, life: (0.7, 1.3), ..burst };
            let firework = [
                Emitter::glow(at, colour, 2.8),
                Emitter::wave(at, colour, 1.7),
                falling(Emitter::streaks(at, colour, 70, 1.4)),
                falling(Emitter::burst(Mote::Spark, at, colour, 30, 1.2)),
            ];
            self.emit_on(Layer::Party, unit, firework.map(|part| part.after(0.1 + 0.22 * index as f32)));
        }
    }
}
