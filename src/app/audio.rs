//! Soft, short sounds, synthesised on first use.

use std::f32::consts::TAU;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_kira_audio::prelude::{Frame, StaticSoundData};
use bevy_kira_audio::{Audio, AudioControl, AudioInstance, AudioPlugin, AudioSource, PlaybackState};

use super::bridge::Prefs;
use super::input::Intents;

const SAMPLE_RATE: u32 = 44_100;
/// In seconds. A volley of one sound is heard as one.
const SHORTEST_GAP: f32 = 0.06;

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Tick,
    Click,
    Refused,
    Lift,
    Place,
    Buy,
    Sell,
    Refresh,
    Merge,
    Fight,
    Shot,
    Hit,
    Critical,
    Blast,
    Blessing,
    Poison,
    Death,
    Won,
    Lost,
}

/// A sine that glides between two pitches while it dies away: start, length, from Hz, to Hz, loudness.
type Note = (f32, f32, f32, f32, f32);

impl Sound {
    fn notes(self) -> Vec<Note> {
        let run = |pitches: &[f32], step: f32, length: f32| -> Vec<Note> {
            pitches.iter().enumerate().map(|(index, &hz)| (index as f32 * step, length, hz, hz, 0.22)).collect()
        };
        match self {
            Self::Tick => vec![(0.0, 0.03, 900.0, 1000.0, 0.06)],
            Self::Click => vec![(0.0, 0.07, 520.0, 780.0, 0.2)],
            Self::Refused => run(&[220.0, 185.0], 0.09, 0.12),
            Self::Lift => vec![(0.0, 0.09, 380.0, 760.0, 0.2)],
            Self::Place => vec![(0.0, 0.1, 520.0, 240.0, 0.28)],
            Self::Buy => run(&[988.0, 1319.0], 0.06, 0.16),
            Self::Sell => run(&[1319.0, 988.0, 784.0], 0.045, 0.1),
            Self::Refresh => {
                (0..4).map(|n| n as f32).map(|n| (n * 0.035, 0.06, 400.0 + n * 130.0, 900.0, 0.14)).collect()
            }
            Self::Merge => run(&[523.0, 659.0, 784.0, 1047.0, 1319.0], 0.055, 0.3),
            Self::Fight => vec![(0.0, 0.5, 196.0, 196.0, 0.3), (0.12, 0.55, 294.0, 294.0, 0.25)],
            Self::Shot => vec![(0.0, 0.06, 600.0, 1200.0, 0.06)],
            Self::Hit => vec![(0.0, 0.07, 240.0, 110.0, 0.2)],
            Self::Critical => vec![(0.0, 0.12, 300.0, 80.0, 0.3), (0.0, 0.06, 1400.0, 900.0, 0.08)],
            Self::Blast => vec![(0.0, 0.28, 180.0, 55.0, 0.36), (0.0, 0.16, 700.0, 260.0, 0.12)],
            Self::Blessing => vec![(0.0, 0.3, 784.0, 790.0, 0.12), (0.07, 0.35, 1175.0, 1185.0, 0.1)],
            Self::Poison => (0..3).map(|n| (n as f32 * 0.06, 0.08, 200.0, 420.0, 0.16)).collect(),
            Self::Death => {
                (0..4).map(|n| n as f32).map(|n| (n * 0.05, 0.07, 700.0 - n * 110.0, 950.0 - n * 140.0, 0.13)).collect()
            }
            Self::Won => run(&[523.0, 659.0, 784.0, 1047.0], 0.11, 0.45),
            Self::Lost => run(&[392.0, 330.0, 262.0], 0.15, 0.45),
        }
    }

    fn samples(self) -> Vec<f32> {
        let rate = SAMPLE_RATE as f32;
        let mut samples = Vec::new();
        for (start, length, from, to, loudness) in self.notes() {
            let (first, count) = ((start * rate) as usize, (length * rate) as usize);
            samples.resize(samples.len().max(first + count), 0.0);
            let mut phase = 0.0;
            for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
                let progress = index as f32 / count as f32;
                phase += TAU * from.lerp(to, progress) / rate;
                let envelope = (index as f32 / (0.004 * rate)).min(1.0) * (1.0 - progress).powi(3);
                *sample += loudness * envelope * (phase.sin() + 0.15 * (2.0 * phase).sin());
            }
        }
        samples
    }
}

#[derive(Default)]
struct Mixer {
    sounds: HashMap<Sound, (Handle<AudioSource>, f32)>,
    last: Option<Handle<AudioInstance>>,
}

/// Plays `Sound` messages on the system's device.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins(AudioPlugin).add_systems(Last, play);
}

fn play(
    mut asked: MessageReader<Sound>,
    audio: Res<Audio>,
    mut sources: ResMut<Assets<AudioSource>>,
    intents: Res<Intents>,
    prefs: Res<Prefs>,
    time: Res<Time<Real>>,
    mut mixer: Local<Mixer>,
) {
    // With no device, sounds stay queued for ever, so no more are added behind one that has not started.
    let stalled = mixer.last.as_ref().is_some_and(|last| audio.state(last) == PlaybackState::Queued);
    if stalled || prefs.settings.volume == 0 || intents.away {
        return asked.clear();
    }
    let decibels = 40.0 * (prefs.settings.volume as f32 / 100.0).log10();
    let Mixer { sounds, last } = &mut *mixer;
    for &sound in asked.read() {
        let (source, played_at) = sounds.entry(sound).or_insert_with(|| {
            let frames = sound.samples().into_iter().map(Frame::from_mono).collect();
            let sound = StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings: default(), slice: None };
            (sources.add(AudioSource { sound }), f32::MIN)
        });
        if time.elapsed_secs() - *played_at >= SHORTEST_GAP {
            *played_at = time.elapsed_secs();
            *last = Some(audio.play(source.clone()).with_volume(decibels).handle());
        }
    }
}
