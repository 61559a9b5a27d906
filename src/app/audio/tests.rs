use std::f32::consts::TAU;
use std::sync::Arc;

use super::mixer::{Levels, Mixer, Voice};
use super::synth::RATE;
use super::{Sound, levels, music};
use crate::chess::Roster;
use crate::store::settings::Settings;

const FULL: f32 = i16::MAX as f32;

fn every_sound() -> Vec<Sound> {
    use Sound::*;
    let mut sounds = vec![
        Tick, Click, Refused, Bump, Lift, Place, Buy, Sell, Refresh, Merge, Fight, Shot, Hit, Critical, Blast,
        Blessing, Splash, Death, Won, Triumph, Lost,
    ];
    for cast in Roster::standard().units.iter().map(|species| Cast(species.ability.kind)) {
        sounds.extend((!sounds.contains(&cast)).then_some(cast));
    }
    sounds
}

fn peak(track: &[i16]) -> f32 {
    f32::from(track.iter().map(|sample| sample.unsigned_abs()).max().unwrap()) / FULL
}

/// The loudness at every other semitone in each 40 ms, scaled to a length of 1.
fn spectrogram(track: &[i16]) -> Vec<f32> {
    const WINDOW: usize = RATE as usize / 25;
    let strength = |window: &[i16], key: u8| {
        let step = TAU * super::synth::hertz(key) / RATE as f32;
        let turned =
            (0..).zip(window).map(|(at, &sample)| bevy::math::Vec2::from_angle(step * at as f32) * sample as f32);
        turned.sum::<bevy::math::Vec2>().length()
    };
    let cells = track.chunks(WINDOW).flat_map(|window| (36..104).step_by(2).map(move |key| strength(window, key)));
    let cells: Vec<f32> = cells.collect();
    let length = cells.iter().map(|cell| cell * cell).sum::<f32>().sqrt();
    cells.into_iter().map(|cell| cell / length).collect()
}

#[test]
fn every_sound_is_soft_and_short_and_unlike_the_others() {
    let sounds = every_sound();
    assert_eq!(sounds.iter().filter(|sound| matches!(sound, Sound::Cast(_))).count(), 11);
    let mut heard: Vec<(Sound, Vec<f32>)> = Vec::new();
    for sound in sounds {
        let track = sound.samples();
        assert!((0.03..0.7).contains(&peak(&track)), "{sound:?} peaks at {}", peak(&track));
        assert!(track.len() < 2 * RATE as usize, "{sound:?}");
        assert_eq!((track[0], track[track.len() - 1]), (0, 0), "{sound:?} clicks");
        let picture = spectrogram(&track);
        for (other, theirs) in &heard {
            let likeness: f32 = picture.iter().zip(theirs).map(|(a, b)| a * b).sum();
            assert!(likeness < 0.95, "{sound:?} is {likeness} like {other:?}");
        }
        heard.push((sound, picture));
    }
}

#[test]
fn the_music_is_small_and_even_and_loops_without_a_seam() {
    let track = music::samples();
    assert!(size_of_val(&track[..]) < 6 << 20 && track.len() > 60 * RATE as usize);
    assert!(peak(&track) < 0.8);
    assert!(track.chunks(RATE as usize / 2).all(|part| peak(part) > 0.05));
    // A click is a kink: the one at the seam is no sharper than those around it.
    let joined = [&track[track.len() - 400..], &track[..400]].concat();
    let kink = |at: usize| (joined[at - 1] - 2 * joined[at] + joined[at + 1]).abs();
    let usual = (1..399).chain(401..799).map(kink).max().unwrap();
    assert!(kink(399).max(kink(400)) <= usual && usual < 200, "{usual}");
}

#[test]
fn a_din_never_clips_and_ends_in_silence() {
    let mut mixer = Mixer::default();
    mixer.levels.effects = 1.0;
    every_sound().into_iter().for_each(|sound| mixer.play(&Arc::new(sound.samples())));
    let mut output = vec![0.0; 2 * 2 * 48_000];
    mixer.fill(&mut output, 2, 48_000);
    let loudest = output.iter().fold(0.0_f32, |most, sample| most.max(sample.abs()));
    assert!((0.5..1.0).contains(&loudest) && mixer.is_silent(), "{loudest}");
}

#[test]
fn muting_silences_what_is_already_playing() {
    let mut mixer = Mixer::default();
    mixer.play(&Arc::new(vec![8_000; 1_000]));
    let heard = [1.0, 0.0].map(|level| {
        let mut output = [0.0; 10];
        mixer.levels.effects = level;
        mixer.fill(&mut output, 1, 44_100);
        output[5] > 0.0
    });
    assert_eq!(heard, [true, false]);
}

#[test]
fn music_fades_in_and_out_and_lets_the_device_go() {
    let mut mixer = Mixer::default();
    mixer.music = Some(Voice::new(Arc::new(vec![8_000; 100])));
    assert!(mixer.is_silent());
    let mut output = vec![0.0; 2 * 44_100];
    for (half, music) in output.chunks_mut(44_100).zip([1.0, 0.0]) {
        mixer.levels.music = music;
        assert!(!mixer.is_silent());
        mixer.fill(half, 1, 44_100);
    }
    assert!(output[44_000] > 0.2 && output.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.001));
    assert!(mixer.is_silent());
}

#[test]
fn music_is_off_until_asked_for_and_nothing_plays_muted_or_out_of_sight() {
    let heard = |Levels { effects, music }| (effects > 0.0, music > 0.0);
    let with_music = Settings { music_volume: 40, ..Settings::default() };
    assert_eq!(heard(levels(&Settings::default(), false, false)), (true, false));
    assert_eq!(heard(levels(&with_music, true, false)), (false, true));
    assert_eq!(heard(levels(&with_music, true, true)), (false, false));
    assert_eq!(heard(levels(&Settings { volume: 0, ..with_music.clone() }, false, false)), (false, true));
    assert_eq!(heard(levels(&Settings { mute: true, ..with_music }, false, false)), (false, false));
}
