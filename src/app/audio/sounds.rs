//! The score of each sound effect. Those with a tune are in C major, as the music is.

use bevy::prelude::Message;

use super::synth::Timbre::{self, Bell, Buzz, Drop, Horn, Pad, Wash, Wood};
use super::synth::{Note, RATE, hertz, record};
use crate::chess::AbilityKind;

/// The walls of a pool.
const ECHOES: [(f32, f32); 2] = [(0.071, 0.13), (0.157, 0.05)];

#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Tick,
    Click,
    Refused,
    /// A move in a game that could not be made.
    Bump,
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
    Cast(AbilityKind),
    Blast,
    Blessing,
    Splash,
    Death,
    /// A round.
    Won,
    /// A match, a race or a board.
    Triumph,
    Lost,
}

fn glide(timbre: Timbre, start: f32, length: f32, pitch: (f32, f32), loudness: f32) -> Vec<Note> {
    vec![Note { timbre, start, length, pitch, loudness }]
}

/// Keys one after another, `step` seconds apart.
fn run(timbre: Timbre, start: f32, keys: &[u8], step: f32, length: f32, loudness: f32) -> Vec<Note> {
    let note = |(place, &key): (u8, &u8)| Note {
        timbre,
        start: start + step * f32::from(place),
        length,
        pitch: (hertz(key), hertz(key)),
        loudness,
    };
    (0..).zip(keys).map(note).collect()
}

fn bubbles(keys: &[u8], step: f32, loudness: f32) -> Vec<Note> {
    let rising = |note: Note| Note { pitch: (note.pitch.0, note.pitch.0 * 1.9), ..note };
    run(Drop, 0.0, keys, step, 0.08, loudness).into_iter().map(rising).collect()
}

fn cast(kind: AbilityKind) -> Vec<Note> {
    match kind {
        // Two cuts and a thud.
        AbilityKind::Strike => [
            glide(Wash, 0.0, 0.09, (3200.0, 1200.0), 0.16),
            glide(Wash, 0.07, 0.11, (2600.0, 800.0), 0.16),
            glide(Drop, 0.07, 0.16, (260.0, 90.0), 0.26),
        ]
        .concat(),
        AbilityKind::Burst => [
            glide(Drop, 0.0, 0.06, (500.0, 1100.0), 0.12),
            glide(Wash, 0.05, 0.42, (900.0, 200.0), 0.2),
            glide(Drop, 0.05, 0.32, (170.0, 55.0), 0.28),
        ]
        .concat(),
        AbilityKind::Quake => {
            [glide(Wash, 0.0, 0.7, (170.0, 80.0), 0.2), run(Wood, 0.0, &[45, 43, 40], 0.1, 0.3, 0.24)].concat()
        }
        AbilityKind::Beam => {
            [glide(Horn, 0.0, 0.5, (262.0, 523.0), 0.15), glide(Wash, 0.0, 0.5, (700.0, 2400.0), 0.06)].concat()
        }
        AbilityKind::Chain => run(Buzz, 0.0, &[83, 79, 86, 81], 0.065, 0.11, 0.15),
        // The sight locks, and the shot leaves.
        AbilityKind::Snipe => {
            [run(Drop, 0.0, &[96], 0.0, 0.04, 0.12), glide(Drop, 0.05, 0.24, (2400.0, 300.0), 0.2)].concat()
        }
        // A clank, and the ratchet of a reel.
        AbilityKind::Hook => {
            [run(Bell, 0.0, &[77, 78], 0.0, 0.16, 0.12), run(Wood, 0.2, &[60, 62, 64, 65, 67, 69], 0.042, 0.04, 0.2)]
                .concat()
        }
        AbilityKind::Heal => run(Bell, 0.0, &[76, 79, 84], 0.09, 0.5, 0.11),
        AbilityKind::Toxin => {
            [bubbles(&[52, 57, 50, 55, 53, 58], 0.06, 0.18), glide(Wash, 0.0, 0.5, (2800.0, 2000.0), 0.025)].concat()
        }
        AbilityKind::Shield => {
            [run(Pad, 0.0, &[60, 67, 72], 0.0, 0.5, 0.1), run(Bell, 0.1, &[91], 0.0, 0.45, 0.06)].concat()
        }
        AbilityKind::Rally => {
            [run(Horn, 0.0, &[67, 67], 0.09, 0.08, 0.16), run(Horn, 0.18, &[72, 76], 0.0, 0.3, 0.11)].concat()
        }
    }
}

impl Sound {
    fn notes(self) -> Vec<Note> {
        match self {
            Self::Tick => glide(Drop, 0.0, 0.03, (900.0, 1000.0), 0.07),
            Self::Click => glide(Drop, 0.0, 0.07, (520.0, 780.0), 0.2),
            Self::Refused => run(Wood, 0.0, &[57, 54], 0.09, 0.14, 0.24),
            Self::Bump => glide(Wood, 0.0, 0.08, (150.0, 130.0), 0.2),
            Self::Lift => glide(Drop, 0.0, 0.11, (330.0, 760.0), 0.2),
            Self::Place => glide(Wood, 0.0, 0.1, (480.0, 240.0), 0.26),
            Self::Buy => run(Bell, 0.0, &[83, 88], 0.06, 0.2, 0.15),
            Self::Sell => run(Bell, 0.0, &[88, 83, 79], 0.045, 0.12, 0.15),
            Self::Refresh => bubbles(&[67, 71, 74, 77], 0.035, 0.14),
            Self::Merge => {
                [run(Wood, 0.0, &[72, 76, 79, 84], 0.055, 0.3, 0.18), run(Bell, 0.22, &[88, 91], 0.04, 0.5, 0.09)]
                    .concat()
            }
            Self::Fight => run(Horn, 0.0, &[55, 62], 0.13, 0.5, 0.2),
            Self::Shot => glide(Drop, 0.0, 0.06, (1000.0, 1900.0), 0.05),
            Self::Hit => {
                [glide(Drop, 0.0, 0.07, (260.0, 110.0), 0.18), glide(Wash, 0.0, 0.04, (900.0, 500.0), 0.04)].concat()
            }
            Self::Critical => {
                [glide(Drop, 0.0, 0.13, (320.0, 80.0), 0.26), glide(Bell, 0.0, 0.12, (1568.0, 1400.0), 0.09)].concat()
            }
            Self::Cast(kind) => cast(kind),
            Self::Blast => {
                [glide(Drop, 0.0, 0.3, (120.0, 45.0), 0.3), glide(Wash, 0.0, 0.6, (450.0, 120.0), 0.2)].concat()
            }
            Self::Blessing => run(Bell, 0.0, &[79, 86], 0.07, 0.4, 0.12),
            Self::Splash => [glide(Wash, 0.0, 0.2, (1900.0, 900.0), 0.08), bubbles(&[74, 79], 0.05, 0.07)].concat(),
            Self::Death => bubbles(&[77, 74, 69, 65, 60], 0.06, 0.13),
            Self::Won => run(Bell, 0.0, &[72, 76, 79, 84], 0.11, 0.5, 0.16),
            Self::Triumph => [
                run(Horn, 0.0, &[67, 72, 76], 0.12, 0.14, 0.17),
                run(Horn, 0.36, &[65, 69, 77], 0.0, 0.24, 0.09),
                run(Horn, 0.6, &[67, 71, 79], 0.0, 0.24, 0.09),
                run(Horn, 0.84, &[48, 64, 72, 79, 84], 0.0, 0.9, 0.07),
                run(Bell, 0.84, &[84, 88, 91, 96, 91, 96], 0.08, 0.6, 0.06),
            ]
            .concat(),
            Self::Lost => run(Wood, 0.0, &[67, 64, 57], 0.16, 0.55, 0.22),
        }
    }

    pub(super) fn samples(self) -> Vec<i16> {
        let notes = self.notes();
        let seconds = notes.iter().map(|note| note.start + note.length).fold(0.0, f32::max) + ECHOES[1].0;
        let mut track = vec![0; (seconds * RATE as f32) as usize + 2];
        notes.into_iter().for_each(|note| record(&mut track, note, &ECHOES));
        track
    }
}
