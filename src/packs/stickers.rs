//! Stickers: ours, and the pictures in the user's folder.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;
use std::{fs, io};

use image::imageops::{FilterType, resize};
use image::{ImageReader, Limits, RgbaImage};
use include_dir::{Dir, File, include_dir};
use resvg::tiny_skia::{Pixmap, Transform};

use super::Pack;
use super::film::guarded;
use crate::text::{Message, inert_line, shorten};
use crate::{files, msg};

static DRAWINGS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/stickers");

/// Each costs tokens in every chat message.
pub const MOST_OWN: usize = 100;
const EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "gif", "svg"];
const NAME_CHARS: usize = 60;
const LONGEST_SIDE: u32 = 4_096;

/// Equal stickers have the same picture, so one can be the key of a cache.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sticker {
    pub name: String,
    /// Empty where the name is all that is known.
    pub description: String,
    source: Source,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Source {
    Ours(&'static str),
    File { path: PathBuf, modified: Option<SystemTime> },
}

pub fn folder(home: &Path) -> PathBuf {
    files::data_folder(home).join("stickers")
}

/// The user's as they are now, then those of the pet's pack or else ours. Of two with one name, the first stays.
pub fn all(home: &Path, pack: Option<&Pack>) -> Vec<Sticker> {
    let mut paths: Vec<_> = fs::read_dir(folder(home)).into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    let mut stickers: Vec<Sticker> = Vec::new();
    let packed = pack.iter().flat_map(|pack| &pack.stickers);
    let packed = packed.filter_map(|(about, path)| Some(Sticker { description: about.clone(), ..own(path.clone())? }));
    let supplied =
        Some(packed.collect::<Vec<_>>()).filter(|packed| !packed.is_empty()).unwrap_or_else(|| ours().to_vec());
    for sticker in paths.into_iter().filter_map(own).take(MOST_OWN).chain(supplied) {
        if stickers.iter().all(|other| other.name.to_lowercase() != sticker.name.to_lowercase()) {
            stickers.push(sticker);
        }
    }
    stickers
}

pub fn ours() -> &'static [Sticker] {
    static OURS: LazyLock<Vec<Sticker>> = LazyLock::new(|| DRAWINGS.files().filter_map(described).collect());
    &OURS
}

/// One of ours.
pub fn named(name: &str) -> Option<&'static Sticker> {
    ours().iter().find(|sticker| sticker.name == name)
}

fn described(file: &'static File) -> Option<Sticker> {
    let svg = file.contents_utf8()?;
    let document = roxmltree::Document::parse(svg).ok()?;
    let description = document.descendants().find(|node| node.has_tag_name("desc"))?.text()?.trim().to_owned();
    Some(Sticker { name: file.path().file_stem()?.to_str()?.to_owned(), description, source: Source::Ours(svg) })
}

fn own(path: PathBuf) -> Option<Sticker> {
    let (stem, extension) = (path.file_stem()?.to_string_lossy(), path.extension()?);
    if stem.starts_with('.') || !EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        return None;
    }
    let modified = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?.modified().ok();
    // A bracket would end the tag that names it.
    let name = inert_line(&stem).replace(['[', ']', '【', '】'], " ");
    let name = shorten(name.trim(), NAME_CHARS).into_owned();
    (!name.is_empty()).then(|| Sticker { name, description: String::new(), source: Source::File { path, modified } })
}

/// With straight alpha, its longer side `pixels` long. Of an animation, the first frame.
pub fn picture(sticker: &Sticker, pixels: u32) -> Result<RgbaImage, Message> {
    let pixels = pixels.clamp(1, LONGEST_SIDE);
    let place = if let Source::File { path, .. } = &sticker.source { path } else { Path::new(&sticker.name) };
    let picture = || match &sticker.source {
        Source::Ours(svg) => draw(svg, pixels),
        Source::File { path, .. } => read(path, pixels),
    };
    let cause = |why: anyhow::Error| why.downcast().unwrap_or_else(|why| msg!("as-it-is", text = why));
    let unreadable = |why| msg!("sticker-unreadable", path = place.display()).because(cause(why));
    guarded(place, || picture().map_err(unreadable))
}

fn read(path: &Path, pixels: u32) -> anyhow::Result<RgbaImage> {
    let bytes = files::read(path).map_err(files::cause)?.ok_or(io::Error::from(io::ErrorKind::NotFound))?;
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        return draw(&files::text_of(&bytes)?, pixels);
    }
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    // Pictures saved from the web often have the wrong extension.
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    let whole = reader.decode()?.into_rgba8();
    let (width, height) = fit(whole.width() as f32, whole.height() as f32, pixels);
    Ok(resize(&whole, width, height, FilterType::Triangle))
}

fn draw(svg: &str, pixels: u32) -> anyhow::Result<RgbaImage> {
    let tree = super::svg::parse_to_render(svg)?;
    let (width, height) = fit(tree.size().width(), tree.size().height(), pixels);
    let scale = pixels as f32 / tree.size().width().max(tree.size().height());
    let mut pixmap = Pixmap::new(width, height).expect("a size within the limits");
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).expect("four bytes a pixel"))
}

fn fit(width: f32, height: f32, pixels: u32) -> (u32, u32) {
    let side = |length: f32| ((length / width.max(height) * pixels as f32).round() as u32).clamp(1, pixels);
    (side(width), side(height))
}
