//! A slow piece in C major: a theme, a middle that turns to A minor, and the theme again on bells.

use super::synth::{Note, RATE, Timbre, hertz, record};

/// Seconds, at 75 beats a minute.
const BEAT: f32 = 0.8;
const BAR: f32 = 4.0 * BEAT;
/// A dotted quaver apart, which fills the gaps between notes.
const ECHOES: [(f32, f32); 3] = [(0.75 * BEAT, 0.3), (1.5 * BEAT, 0.14), (2.25 * BEAT, 0.06)];

/// MIDI keys: a bass, the chord over it, and the tune as beats and keys.
type Bar = (u8, [u8; 4], &'static [(f32, u8)]);

const THEME: [Bar; 8] = [
    (48, [55, 59, 62, 64], &[(0.0, 76), (1.5, 79), (2.0, 74)]),
    (45, [55, 59, 60, 64], &[(0.0, 72), (2.0, 71), (3.0, 72)]),
    (41, [53, 57, 60, 64], &[(0.0, 69), (1.5, 72), (2.0, 76)]),
    (43, [55, 59, 62, 64], &[(0.0, 74)]),
    (40, [55, 59, 62, 64], &[(0.0, 76), (1.5, 79), (2.0, 83)]),
    (45, [55, 57, 60, 64], &[(0.0, 81), (2.0, 79), (3.0, 76)]),
    (50, [53, 57, 60, 64], &[(0.0, 77), (1.5, 76), (2.0, 72)]),
    (43, [53, 57, 60, 62], &[(0.0, 74), (3.0, 67)]),
];
const MIDDLE: [Bar; 8] = [
    (45, [57, 60, 64, 67], &[(1.0, 69), (2.0, 72), (3.0, 76)]),
    (40, [55, 59, 64, 67], &[(0.0, 79), (2.5, 76)]),
    (41, [57, 60, 64, 67], &[(1.0, 69), (2.0, 72), (3.0, 77)]),
    (48, [55, 60, 64, 67], &[(0.0, 76)]),
    (50, [57, 60, 62, 65], &[(1.0, 74), (2.0, 77), (3.0, 81)]),
    (40, [55, 59, 62, 67], &[(0.0, 79), (2.0, 74), (3.0, 71)]),
    (41, [56, 60, 62, 65], &[(0.0, 72), (2.0, 74)]),
    (43, [55, 59, 62, 65], &[(0.0, 71), (2.0, 74)]),
];
/// The bars, what plays their tune, and the ripple under it as beats and notes of the chord.
const PARTS: [(&[Bar; 8], Timbre, &[(f32, usize)]); 3] = [
    (&THEME, Timbre::Wood, &[(1.0, 1), (2.5, 2), (3.5, 3)]),
    (&MIDDLE, Timbre::Drop, &[(0.5, 0), (1.0, 1), (1.5, 2), (2.5, 3), (3.5, 1)]),
    (&THEME, Timbre::Bell, &[(0.5, 0), (1.0, 2), (2.5, 1), (3.0, 3), (3.5, 2)]),
];

/// The tails of its last notes lie under its first, so it loops without a seam.
pub fn samples() -> Vec<i16> {
    let mut track = vec![0; (BAR * RATE as f32).round() as usize * THEME.len() * PARTS.len()];
    let bars = PARTS.iter().flat_map(|&(bars, voice, ripple)| bars.iter().map(move |bar| (bar, voice, ripple)));
    for (number, (&(bass, chord, tune), voice, ripple)) in bars.enumerate() {
        // All is a beat late, so that a chord can begin to swell before its bar.
        let note = |timbre, beat: f32, beats: f32, key, loudness| Note {
            timbre,
            start: number as f32 * BAR + (beat + 1.0) * BEAT,
            length: beats * BEAT,
            pitch: (hertz(key), hertz(key)),
            loudness,
        };
        record(&mut track, note(Timbre::Drop, 0.0, 5.0, bass, 0.17), &[]);
        for key in chord {
            record(&mut track, note(Timbre::Pad, -1.0, 6.0, key, 0.055), &[]);
        }
        for &(beat, index) in ripple {
            record(&mut track, note(Timbre::Wood, beat, 1.2, chord[index], 0.055), &ECHOES);
        }
        for &(beat, key) in tune {
            record(&mut track, note(voice, beat, 2.6, key, 0.12), &ECHOES);
        }
        if number % 4 == 3 {
            for (beat, key) in [(1.5, 79), (1.7, 84), (1.82, 88)] {
                let bubble = note(Timbre::Drop, beat, 0.1, key, 0.025);
                record(&mut track, Note { pitch: (hertz(key), hertz(key + 9)), ..bubble }, &ECHOES);
            }
        }
    }
    track
}
