use std::sync::Arc;

use kurbo::{Rect, Vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tidepool::packs::{Frame, Reel};

use super::*;
use crate::support::wait_for;

const ORANGE: [u8; 4] = [224, 96, 32, 255];

/// A pack with this one clip.
fn load_clip(home: &Home, bytes: &[u8]) -> Library {
    write(pets(home).join("one-config.json"), RESTING);
    write(pets(home).join("one-animation/rest.webm"), bytes);
    load(home)
}

/// Where the square is in a frame: the clip's 64 pixels are dsh-pet's 640, whose body is 240 wide about (320, 190).
fn square(frame: u32) -> Rect {
    let pixels = Rect::new(8.0, 10.0, 24.0, 26.0) + Vec2::new(4.0 * f64::from(frame), 0.0);
    (pixels.scale_from_origin(10.0) - Vec2::new(320.0, 190.0)).scale_from_origin(128.0 / 240.0)
}

fn is_at(frame: &Frame, place: Rect) -> bool {
    frame.place.origin().distance(place.origin()) < 1e-6 && (frame.place.area() - place.area()).abs() < 1e-6
}

fn is_orange(frame: &Frame, x: u16, y: u16, within: u8) -> bool {
    frame.pixmap.sample(x, y).to_u8_array().iter().zip(ORANGE).all(|(got, wanted)| got.abs_diff(wanted) <= within)
}

fn position(bytes: &[u8], part: &[u8]) -> Option<usize> {
    bytes.windows(part.len()).position(|window| window == part)
}

fn wait_for_frame(reel: &mut Reel, seconds: f64, number: u32) -> Frame {
    wait_for("a frame", || reel.frame(seconds, None).unwrap().filter(|frame| is_at(frame, square(number))).cloned())
}

#[test]
fn frames_come_cropped_on_time_and_in_their_own_colours() {
    // As a browser records it, no cluster knows its size.
    let mut recorded = clip("live.webm");
    let mut from = 0;
    while let Some(found) = position(&recorded[from..], &[0x1F, 0x43, 0xB6, 0x75]) {
        from += found + 4;
        recorded.splice(from..=from + recorded[from].leading_zeros() as usize, [0xFF]);
    }
    let clips = ["square.webm", "full-601.webm", "untagged.webm", "live.webm", "sound.webm"].map(clip);
    for (case, bytes) in clips.iter().chain([&recorded]).enumerate() {
        let home = Home::new();
        let library = load_clip(&home, bytes);
        let one = species(&library, "dsh-pet:one");
        assert!((one.repertoire.clips[0].seconds - 0.8).abs() < 0.02, "case {case}");
        let frames = film(one).stills(0, &[0.0, 0.09, 0.11, 0.55, 0.79], None).unwrap();
        for (frame, number) in frames.iter().zip([0, 0, 1, 5, 7]) {
            assert!(is_at(frame, square(number)), "case {case}, frame {number}: {:?}", frame.place);
            assert_eq!((frame.pixmap.width(), frame.pixmap.height()), (16, 16));
            assert!(is_orange(frame, 8, 8, 2), "case {case}: {:?}", frame.pixmap.sample(8, 8));
        }
    }
}

#[test]
fn a_clip_is_decoded_when_it_plays_and_not_when_its_pack_loads() {
    let home = Home::new();
    let library = load_clip(&home, &clip("square.webm"));
    write(pets(&home).join("one-animation/rest.webm"), clip("opaque.webm"));
    let mut reel = film(species(&library, "dsh-pet:one")).play(0);
    assert_eq!(wait_for("a frame", || reel.frame(0.0, None).unwrap().cloned()).pixmap.width(), 64);
}

#[test]
fn other_kinds_of_vp9_play() {
    let cases = [("opaque.webm", 64, 36), ("deep.webm", 64, 36), ("rgb.webm", 64, 36), ("odd.webm", 16, 16)];
    for (name, width, height) in cases {
        let home = Home::new();
        let library = load_clip(&home, &clip(name));
        let one = species(&library, "dsh-pet:one");
        let frame = film(one).stills(0, &[0.75], None).unwrap().remove(0);
        assert_eq!((frame.pixmap.width(), frame.pixmap.height()), (width, height), "{name}");
        assert!(is_orange(&frame, width - 1, height - 1, 2), "{name}: {:?}", frame.pixmap.sample(1, 1));
        assert!(one.stage.canvas.inflate(1e-6, 1e-6).contains_rect(frame.place), "{name}");
    }
}

#[test]
fn a_reel_follows_the_clock_loops_and_catches_up() {
    let home = Home::new();
    let library = load_clip(&home, &clip("square.webm"));
    let mut reel = film(species(&library, "dsh-pet:one")).play(0);
    let first = wait_for_frame(&mut reel, 0.0, 0);
    assert!(Arc::ptr_eq(&first.pixmap, &reel.frame(0.09, None).unwrap().unwrap().pixmap));
    for step in 1..20 {
        wait_for_frame(&mut reel, 0.05 + f64::from(step) / 10.0, step % 8);
    }
    // Decoding all the laps in between would never end.
    wait_for_frame(&mut reel, 8e8 + 0.55, 5);
    wait_for_frame(&mut reel, 8e8 + 0.85, 0);

    fs::remove_file(pets(&home).join("one-animation/rest.webm")).unwrap();
    says(&[wait_for("the fault", || reel.frame(9e8, None).err())], &["rest.webm"]);
    assert!(reel.frame(9e8, None).is_err());
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    let mut endless = clip("square.webm");
    let duration = position(&endless, &[0x44, 0x89, 0x88]).unwrap() + 3;
    endless[duration..][..8].copy_from_slice(&601_000_f64.to_be_bytes());
    let cases = [
        (clip("vp8.webm"), "VP8"),
        (clip("av1.webm"), "AV1"),
        (clip("hevc.mov"), "HEVC"),
        (clip("wide.webm"), "4096×16"),
        (clip("square.webm")[..700].to_vec(), "cut short"),
        (endless, "600 seconds"),
        (b"GIF89a".to_vec(), "not a WebM"),
        (Vec::new(), "not a WebM"),
    ];
    for (bytes, cause) in cases {
        let library = load_clip(&Home::new(), &bytes);
        says(&library.problems, &["rest.webm", cause]);
        assert!(added(&library).is_empty());
    }
}

#[test]
fn a_frame_larger_than_its_header_says_is_not_decoded() {
    let mut liar = clip("wide.webm");
    let width = position(&liar, &[0xB0, 0x82, 0x10, 0x00]).unwrap();
    liar[width + 2] = 1;
    let home = Home::new();
    says(&film(species(&load_clip(&home, &liar), "dsh-pet:one")).verify(), &["rest.webm", "4096×16"]);
}

#[test]
fn mutated_clips_play_or_are_refused() {
    let (home, mut dice) = (Home::new(), Pcg32::seed_from_u64(4));
    let clips = ["lossy.webm", "live.webm", "sound.webm", "deep.webm"].map(clip);
    write(pets(&home).join("one-config.json"), "{}");
    for case in 0..900 {
        let mut bytes = clips[case % clips.len()].clone();
        for _ in 0..dice.random_range(1..4) {
            let at = dice.random_range(0..bytes.len());
            match dice.random_range(0..8) {
                0 => drop(bytes.remove(at)),
                1 => bytes[at] = 0xFF,
                _ => bytes[at] = dice.random(),
            }
        }
        write(pets(&home).join(format!("one-animation/{case}.webm")), bytes);
    }
    let library = load(&home);
    let one = species(&library, "dsh-pet:one");
    let (loaded, undecodable) = (one.repertoire.clips.len(), film(one).verify());
    assert_eq!(loaded + library.problems.len(), 900);
    assert!(library.problems.len() > 50 && undecodable.len() > 50 && loaded - undecodable.len() > 50);
    assert!(library.problems.iter().chain(&undecodable).all(|fault| fault.to_string().contains(".webm")));
    assert!(one.repertoire.clips.iter().all(|clip| clip.seconds > 0.0 && clip.seconds <= 600.0));
}
