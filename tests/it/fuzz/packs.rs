//! Packs and stickers. What loads is also decoded and painted.

use image::ImageFormat;
use serde_json::json;
use tidepool::packs::{Library, Species, contact, rig, stickers};

use super::rules::json_mutant;
use super::{Mutator, Target};
use crate::packs::{RESTING, clip, encoded, sheet, sources, write, write_kind, zipped};
use crate::support::Home;

const DRAWING: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 128 128" width="128">
<style>.a, g > .b { fill: url(#sea); stroke: #123; stroke-width: 3 }</style>
<linearGradient id="sea" x2="0.5"><stop offset="0" stop-color="red"/><stop offset="1"/></linearGradient>
<radialGradient id="sun" href="#sea" r="0.7" fx="0.2" gradientTransform="scale(2 1)"/>
<clipPath id="cut"><circle cx="64" cy="72" r="40"/></clipPath>
<g id="tail" data-motion="wag" data-pivot="34 74" data-phase="0.5">
<path id="fluke" class="a" d="M10 60q9 9 20 5a12 8 30 1 0 4 20c-9 1 -9 4 -20 9z"/>
</g>
<g id="body" clip-path="url(#cut)" transform="rotate(5 64 72)" opacity="0.9">
<rect class="b" x="20" y="40" width="90" height="70" rx="9"/>
<ellipse cx="70" cy="80" rx="20" ry="9" fill="url(#sun)" stroke="red" stroke-dasharray="4 2"/>
<use href="#fluke" x="30"/>
</g>
<g data-socket="eye" data-pivot="90 60" data-scale="1.2"/>
<g data-anchor="head" data-pivot="70 30" data-part="body"/>
</svg>"##;
const SVG_WORDS: [&str; 12] = [
    "url(#cut)",
    "inherit",
    "%",
    "em",
    "<use href='#body'/>",
    "<pattern id='sea' width='9' height='9' patternUnits='userSpaceOnUse'><use href='#fluke'/></pattern>",
    "<mask id='m'><rect width='99' height='99' fill='#fff'/></mask><g id='fin' mask='url(#m)'><use href='#fluke'/></g>",
    "<filter id='f'><feGaussianBlur stdDeviation='2'/><feOffset dx='3'/></filter><circle r='9' filter='url(#f)'/>",
    "<svg width='50%' viewBox='0 0 1 1'><circle r='90%'/></svg>",
    "<g id='a'/>",
    "<![CDATA[",
    "&#0;",
];
const CLIP: &str = r#"[hiccup]
name = { en = "Hiccup", zh = "打嗝" }
role = "gesture travel"
seconds = 2
dates = "lunar 08-13..08-17"
stride = { shortest = 1, longest = 2, lead = 0.3 }
body.y = "0.5:0 0.65:-18 out 0.9:0 in"
body.squash = "loop 0:0 1:0.2 spring + wave 0.1 2 during 0 1"
body.scale = 1.1
body.nod = "hop 5 2"
body.opacity = 0.9
eyes.art = "loop open 0.5:tiny 1.2:happy"
[[hiccup.props]]
art = "bubble"
on = "head"
scale = 2
copies = 3
stagger = 0.1
from = 0.2
[[hiccup.sprays]]
art = "bubble"
count = 6
life = 1.5
speed = 40
scale = 1
grow = 2
"#;

/// Whether each of these clips can be shown.
fn paints(species: &Species, clips: impl IntoIterator<Item = usize>) -> bool {
    clips.into_iter().all(|clip| {
        let seconds = species.repertoire.clips[clip].seconds;
        assert!(seconds > 0.0 && seconds.is_finite());
        contact::stills(species, clip, &[seconds * 0.3, seconds * 0.99], species.stage.canvas, 48).is_ok()
    })
}

/// Puts each mutant in the place of one file of the project's folder, and plays what loads from there.
fn as_file(home: Home, name: &'static str) -> impl FnMut(&[u8]) -> bool {
    move |contents| {
        write(home.project().join(name), contents);
        let Library { species, problems } = Library::load_one(&home.project(), &sources(&home));
        assert!(!species.is_empty() || !problems.is_empty(), "nothing loads, and nothing says why");
        species.iter().all(|species| paints(species, [0])) && problems.is_empty()
    }
}

fn rig_with(name: &'static str) -> impl FnMut(&[u8]) -> bool {
    let home = Home::new();
    write(home.project().join("pet.toml"), "");
    write(home.project().join("clip.toml"), CLIP);
    move |contents| {
        write(home.project().join(name), contents);
        let mut known = rig::built_in();
        let Ok(index) = rig::add(&home.project(), &mut known) else { return false };
        paints(&known[index], [known[index].repertoire.clips.len() - 1])
    }
}

#[test]
fn rig_clips() {
    const WORDS: [&str; 9] =
        ["loop", "wave", "during", "+", "step", "none", "body", "[[hiccup.sprays]]", "[hiccup.fin]"];
    let target = Target::new("rig-clip", 200, 10..=70).with_pictures();
    target.run(|mutator| mutator.text(&[CLIP], &WORDS), rig_with("clip.toml"));
}

#[test]
fn rig_manifests() {
    const SEED: &str = "name = 'Otter'\npersona = 'Shy'\nlike = 'narwhal'\n[weights]\nidle = 10\ngesture = 2.5\n\
                        [categories]\ngesture = { en = 'Moves' }\n";
    let target = Target::new("rig-manifest", 80, 5..=70).with_pictures();
    target.run(|mutator| mutator.text(&[SEED], &["whale", "turn", "#", "travel = 0"]), rig_with("pet.toml"));
}

#[test]
fn rig_bodies() {
    let target = Target::new("rig-body", 200, 15..=80).with_pictures();
    target.run(|mutator| mutator.text(&[DRAWING], &SVG_WORDS), rig_with("body.svg"));
}

#[test]
fn videos() {
    let names = ["square", "deep", "live", "lossy", "odd", "opaque", "rgb", "sound", "wide"];
    let (seeds, home) = (names.map(|name| clip(&format!("{name}.webm"))), Home::new());
    write_kind(&home.project(), "pig", RESTING, &[]);
    let make = move |mutator: &mut Mutator| {
        let mut video = mutator.pick(&seeds).clone();
        if mutator.one_in(5) {
            mutator.bytes(&mut video)
        } else {
            video = mutator.ebml(&video)
        }
        video
    };
    Target::new("webm", 400, 25..=85).with_pictures().run(make, as_file(home, "pig-animation/rest.webm"));
}

#[test]
fn dsh_pet_configs() {
    let seed = json!({
        "animations": {
            "idle": ["rest"], "turn": ["roll"], "drag": ["roll"], "clicks": ["roll", "gone"],
            "moves": {"default": {"minDist": 60, "leadSec": 2}, "actions": [{"name": "roll", "params": {"maxDist": 9}}]},
            "categories": [{"id": "fun", "weight": 3, "noMirror": true, "actions": ["roll"]}],
            "events": {"balance": ["rest", ["roll"]], "whisper": ["rest"], "workStatus": ["rest", ["roll"]]},
        },
        "animationWeights": {"idle": 10, "turn": 5, "move": 5},
        "pets": [{"id": "a", "name": "A", "size": 400, "display": "web", "position": {"corner": "top-left", "marginX": 9}}],
        "physics": {
            "gravity": 1400, "restitution": 0.7, "groundFriction": 2, "ceilingBounce": true, "throwPower": 1,
            "petCollision": false,
        },
        "whisperPrompt": "Oink", "workStatusTexts": [["Hm"], ["Busy"]],
    });
    let home = Home::new();
    write_kind(&home.project(), "pig", "", &["rest", "roll"]);
    let target = Target::new("dsh-pet", 200, 50..=98).with_pictures();
    target.run(move |mutator| json_mutant(mutator, seed.clone()), as_file(home, "pig-config.json"));
}

/// The manifest, the sheet, or the archive around them.
#[test]
fn codex_zips() {
    let manifest = json!({"id": "fox", "displayName": "Fox", "spriteVersionNumber": 2, "spritesheetPath": "a/s.webp"});
    let small = image::imageops::thumbnail(&sheet(11, 11), 96, 143);
    let sheets = [ImageFormat::WebP, ImageFormat::Png].map(|format| encoded(&small, format));
    let make = move |mutator: &mut Mutator| {
        let (part, mut sheet) = (mutator.below(3), mutator.pick(&sheets).clone());
        let manifest = if part == 0 { json_mutant(mutator, manifest.clone()) } else { manifest.to_string().into() };
        if part == 1 {
            damage_picture(mutator, &mut sheet);
        }
        let mut archive = zipped(&[("fox/pet.json", &manifest), ("fox/a/s.webp", &sheet)]);
        if part == 2 {
            // Its directory is at the end.
            let mut end = archive.split_off(archive.len() - 160);
            mutator.bytes(&mut end);
            archive.extend(end);
        }
        archive
    };
    Target::new("codex-zip", 250, 10..=70).with_pictures().run(make, as_file(Home::new(), "fox.zip"));
}

#[test]
fn sticker_drawings() {
    let target = Target::new("sticker-svg", 400, 30..=85).with_pictures();
    target.run(|mutator| mutator.text(&[DRAWING], &SVG_WORDS), sticker("own.svg"));
}

#[test]
fn sticker_pictures() {
    let small = image::DynamicImage::from(image::imageops::thumbnail(&sheet(9, 9), 24, 24));
    let mut seeds =
        Vec::from([ImageFormat::Png, ImageFormat::WebP, ImageFormat::Gif].map(|it| encoded(&small.to_rgba8(), it)));
    let mut jpeg = std::io::Cursor::new(Vec::new());
    small.to_rgb8().write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    seeds.push(jpeg.into_inner());
    let make = move |mutator: &mut Mutator| {
        let mut picture = mutator.pick(&seeds).clone();
        damage_picture(mutator, &mut picture);
        picture
    };
    Target::new("sticker-picture", 400, 15..=80).with_pictures().run(make, sticker("own.png"));
}

fn sticker(name: &'static str) -> impl FnMut(&[u8]) -> bool {
    let home = Home::new();
    move |contents| {
        write(stickers::folder(&home.path()).join(name), contents);
        stickers::picture(&stickers::all(&home.path(), None)[0], 32).is_ok()
    }
}

/// A PNG's header gets a new checksum, so that its sizes are believed.
fn damage_picture(mutator: &mut Mutator, picture: &mut Vec<u8>) {
    if !picture.starts_with(b"\x89PNG") || mutator.one_in(2) {
        return mutator.bytes(picture);
    }
    picture[16 + mutator.below(13)] = *mutator.pick(&[0, 1, 2, 3, 8, 16, 255]);
    let mut checksum = flate2::Crc::new();
    checksum.update(&picture[12..29]);
    picture[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
}
