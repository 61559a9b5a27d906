//! Adds up what is playing, at the device's rate.

use std::sync::Arc;

use super::synth::RATE;

/// Beyond this many at once, a new sound would not be heard.
const MOST_VOICES: usize = 24;
/// In seconds. A volley of one sound is heard as one.
const SHORTEST_GAP: f64 = 0.06;
/// Seconds for the music to fade fully in or out.
const FADE: f32 = 0.6;

pub type Track = Arc<Vec<i16>>;

/// Gains, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Levels {
    pub effects: f32,
    pub music: f32,
}

#[derive(Default)]
pub struct Mixer {
    pub levels: Levels,
    pub music: Option<Voice>,
    voices: Vec<Voice>,
    /// It follows `levels.music` slowly.
    music_gain: f32,
}

pub struct Voice {
    track: Track,
    /// In samples.
    at: f64,
}

impl Voice {
    pub fn new(track: Track) -> Self {
        Self { track, at: 0.0 }
    }

    fn next(&mut self, step: f64) -> f32 {
        let (index, share) = (self.at as usize, self.at.fract() as f32);
        let sample = |index: usize| f32::from(self.track[index % self.track.len()]);
        let between = sample(index) * (1.0 - share) + sample(index + 1) * share;
        self.at += step;
        between / f32::from(i16::MAX)
    }
}

impl Mixer {
    pub fn play(&mut self, track: &Track) {
        let is_fresh = |voice: &Voice| Arc::ptr_eq(&voice.track, track) && voice.at < SHORTEST_GAP * f64::from(RATE);
        if self.voices.len() < MOST_VOICES && !self.voices.iter().any(is_fresh) {
            self.voices.push(Voice::new(track.clone()));
        }
    }

    pub fn is_silent(&self) -> bool {
        self.voices.is_empty() && self.levels.music == 0.0 && self.music_gain == 0.0
    }

    /// For when the device has gone: nothing that was playing is kept for the next.
    pub fn hush(&mut self) {
        (self.voices, self.music_gain) = (Vec::new(), 0.0);
    }

    pub fn fill(&mut self, output: &mut [f32], channels: usize, rate: u32) {
        if self.is_silent() {
            return output.fill(0.0);
        }
        let (step, fade) = (f64::from(RATE) / f64::from(rate), 1.0 / (FADE * rate as f32));
        for frame in output.chunks_mut(channels) {
            let mut sum = 0.0;
            self.voices.retain_mut(|voice| {
                sum += voice.next(step) * self.levels.effects;
                voice.at < voice.track.len() as f64
            });
            if let Some(music) = &mut self.music {
                self.music_gain += (self.levels.music - self.music_gain).clamp(-fade, fade);
                sum += music.next(step) * self.music_gain;
            }
            // A crowd of sounds is rounded off, and never clips.
            let (front, others) = frame.split_at_mut(frame.len().min(2));
            front.fill(sum / (1.0 + sum * sum).sqrt());
            others.fill(0.0);
        }
    }
}
