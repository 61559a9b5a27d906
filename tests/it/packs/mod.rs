//! Packs from other programs. The clips are made by `tests/fixtures/clips/make`, and the sheets here.

mod check;
mod codex;
mod dsh_pet;
mod hostile;
mod memory;
mod rig;
mod video;
mod watch;

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use image::{ImageFormat, Rgba, RgbaImage};
use tidepool::packs::{Film, Library, Look, Sources, Species};
use tidepool::pet::Role;
use tidepool::text::Message;
use zip::write::SimpleFileOptions;

use crate::support::Home;

/// A dsh-pet config that needs only `rest.webm`.
pub const RESTING: &str = r#"{"animations": {"idle": ["rest"]}}"#;

pub fn sources(home: &Home) -> Sources {
    Sources { codex: Some(home.project().join("codex/pets")), ..Sources::of(&home.path()) }
}

fn load(home: &Home) -> Library {
    Library::load(&sources(home))
}

fn pets(home: &Home) -> PathBuf {
    home.data().join("pets")
}

pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

pub fn clip(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/clips").join(name)).unwrap()
}

fn write_clips(folder: &Path, names: &[&str]) {
    names.iter().for_each(|name| write(folder.join(format!("{name}.webm")), clip("square.webm")));
}

pub fn write_kind(folder: &Path, kind: &str, config: &str, clips: &[&str]) {
    write(folder.join(format!("{kind}-config.json")), config);
    write_clips(&folder.join(format!("{kind}-animation")), clips);
}

/// A quarter of the usual size. Each of the first `drawn` rows has a block in each cell, whose red is its row and
/// whose green is its column.
pub fn sheet(rows: u32, drawn: u32) -> RgbaImage {
    RgbaImage::from_fn(8 * 48, rows * 52, |x, y| {
        let is_block = y / 52 < drawn && (12..36).contains(&(x % 48)) && (20..50).contains(&(y % 52));
        Rgba([(y / 52) as u8, (x / 48) as u8, 200, if is_block { 255 } else { 3 }])
    })
}

pub fn encoded(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn webp() -> Vec<u8> {
    encoded(&sheet(9, 9), ImageFormat::WebP)
}

fn write_codex(folder: &Path, manifest: &str) {
    write(folder.join("pet.json"), manifest);
    write(folder.join("spritesheet.webp"), webp());
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[track_caller]
fn species<'a>(library: &'a Library, id: &str) -> &'a Species {
    let species = library.find(id);
    assert_eq!(species.id, id, "{:#?}", library.problems);
    species
}

/// The ids of the species that are not built in.
fn added(library: &Library) -> Vec<&str> {
    library.species.iter().filter(|species| species.pack.path.is_some()).map(|species| &*species.id).collect()
}

fn film(species: &Species) -> &Film {
    let Look::Film(film) = &species.look else { panic!("{} is no film", species.id) };
    film
}

fn having(species: &Species, role: Role) -> Vec<&str> {
    species.repertoire.with_role(&role).map(|index| &*species.repertoire.clips[index].id).collect()
}

/// Asserts that one of the messages has all of these words.
#[track_caller]
fn says(messages: &[Message], words: &[&str]) {
    let texts: Vec<_> = messages.iter().map(Message::to_string).collect();
    assert!(texts.iter().any(|text| words.iter().all(|word| text.contains(word))), "no {words:?} in {texts:#?}");
}
