//! The instruments that every sound and the music are played on.

use std::f32::consts::{PI, TAU};

use bevy::math::FloatExt;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// Samples a second. Nothing here is bright enough to need more.
pub const RATE: u32 = 32_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timbre {
    /// Nearly a sine. With a rising pitch it is a bubble.
    Drop,
    /// Struck wood, like a marimba.
    Wood,
    Bell,
    /// A soft horn.
    Horn,
    /// A tone that trembles.
    Buzz,
    /// Noise about the pitch: a splash or a rumble.
    Wash,
    /// Two tones a little apart, which swell and sink.
    Pad,
}

#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub timbre: Timbre,
    /// In seconds.
    pub start: f32,
    pub length: f32,
    /// It glides from one pitch to the other, in Hz.
    pub pitch: (f32, f32),
    pub loudness: f32,
}

/// The pitch of a MIDI key, of which 60 is middle C.
pub fn hertz(key: u8) -> f32 {
    440.0 * ((f32::from(key) - 69.0) / 12.0).exp2()
}

impl Note {
    /// They begin and end at zero, so no note clicks.
    pub fn samples(self) -> impl Iterator<Item = f32> {
        let count = (self.length * RATE as f32) as usize;
        let mut noise = Pcg32::seed_from_u64(self.pitch.0.to_bits().into());
        let (mut turns, mut low, mut band) = (0.0_f64, 0.0, 0.0);
        (0..count).map(move |index| {
            let (seconds, progress) = (index as f32 / RATE as f32, index as f32 / count as f32);
            let step = self.pitch.0.lerp(self.pitch.1, progress) / RATE as f32;
            turns += f64::from(step);
            let partial = |ratio: f64| (TAU * (turns * ratio).fract() as f32).sin();
            let (left, struck) = (1.0 - progress, (seconds / 0.004).min(1.0));
            let dying = struck * left * left * left;
            self.loudness
                * match self.timbre {
                    Timbre::Drop => dying * (partial(1.0) + 0.15 * partial(2.0)),
                    Timbre::Wood => dying * (partial(1.0) + 0.3 * (-28.0 * seconds).exp() * partial(4.0)),
                    Timbre::Bell => dying * (partial(1.0) + left * (0.3 * partial(2.0) + 0.14 * left * partial(2.76))),
                    Timbre::Horn => {
                        let breath = (seconds / 0.03).min(1.0) * (left * 2.0).min(1.0).powi(2);
                        breath * (0.7 * partial(1.0) + left * (0.35 * partial(2.0) + 0.18 * partial(3.0)))
                    }
                    Timbre::Buzz => {
                        let tremble = 0.6 + 0.4 * (TAU * 47.0 * seconds).sin();
                        struck * left * tremble * (0.7 * partial(1.0) + 0.25 * partial(3.0))
                    }
                    Timbre::Wash => {
                        // A state-variable filter, made as loud at any pitch.
                        let cut = TAU * step;
                        low += cut * band;
                        band += cut * (noise.random_range(-1.0..1.0) - low - 0.6 * band);
                        struck * left * left * band * 0.7 / cut.sqrt()
                    }
                    Timbre::Pad => {
                        (PI * progress).sin().powi(2) * (0.6 * partial(1.0) + 0.3 * partial(1.004) + 0.1 * partial(2.0))
                    }
                }
        })
    }
}

/// Adds a note and its echoes, each a delay in seconds and a loudness. What runs past the end comes in at the start.
pub fn record(track: &mut [i16], note: Note, echoes: &[(f32, f32)]) {
    let samples: Vec<f32> = note.samples().collect();
    for &(delay, loudness) in [(0.0, 1.0)].iter().chain(echoes) {
        let first = ((note.start + delay) * RATE as f32) as usize;
        for (index, sample) in (first..).zip(&samples) {
            let held = &mut track[index % track.len()];
            *held = held.saturating_add((sample * loudness * f32::from(i16::MAX)).round() as i16);
        }
    }
}
