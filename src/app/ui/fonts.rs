//! Latin type and emoji from crates, and Chinese and code from the system.

use std::fs::File;
use std::sync::{LazyLock, Mutex};

use bevy_egui::egui::epaint::text::VariationCoords;
use bevy_egui::egui::{FontData, FontDefinitions, FontFamily};
use damascene_fonts_inter::INTER_VARIABLE;
use epaint_default_fonts::NOTO_EMOJI_REGULAR;

use crate::app::theme::BOLD;

/// Best first: Linux, macOS, Windows, then whatever else has the characters.
const CHINESE_FAMILIES: [&str; 12] = [
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Source Han Sans CN",
    "PingFang SC",
    "Hiragino Sans GB",
    "Microsoft YaHei",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "SimHei",
    "Droid Sans Fallback",
    "Arial Unicode MS",
];

const CODE_FAMILIES: [&str; 7] = [
    "DejaVu Sans Mono",
    "Noto Sans Mono",
    "Liberation Mono",
    "Ubuntu Mono",
    "Menlo",
    "Consolas",
    "Noto Sans Mono CJK SC",
];

/// The fonts, and whether they cover Chinese.
pub static FONTS: LazyLock<(FontDefinitions, bool)> = LazyLock::new(load);

static MAPPED: Mutex<Vec<&memmap2::Mmap>> = Mutex::new(Vec::new());

/// A glyph is read once, on its way into the atlas, and brings many pages of its file with it.
pub fn let_go_of_pages() {
    #[cfg(unix)]
    for font in MAPPED.lock().iter().flat_map(|fonts| fonts.iter()) {
        // SAFETY: the mapping is read-only, so a page comes back from the file as it was.
        #[allow(unsafe_code)]
        let _ = unsafe { font.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
    }
}

fn load() -> (FontDefinitions, bool) {
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let mut fonts = FontDefinitions::empty();
    let mut has_chinese = false;
    for (family, weight) in [(FontFamily::Proportional, 420), (FontFamily::Name(BOLD.into()), 640)] {
        let mut latin = FontData::from_static(INTER_VARIABLE);
        latin.tweak.coords = VariationCoords::new([(b"wght", f32::from(weight))]);
        let chinese = installed(&system, &CHINESE_FAMILIES, weight);
        has_chinese |= chinese.is_some();
        for (index, font) in
            std::iter::once(latin).chain(chinese).chain([FontData::from_static(NOTO_EMOJI_REGULAR)]).enumerate()
        {
            let name = format!("{family}-{index}");
            fonts.families.entry(family.clone()).or_default().push(name.clone());
            fonts.font_data.insert(name, font.into());
        }
    }
    let mut for_code = fonts.families[&FontFamily::Proportional].clone();
    if let Some(font) = installed(&system, &CODE_FAMILIES, 400) {
        for_code.insert(0, "code".into());
        fonts.font_data.insert("code".into(), font.into());
    }
    fonts.families.insert(FontFamily::Monospace, for_code);
    (fonts, has_chinese)
}

fn installed(system: &fontdb::Database, names: &[&str], weight: u16) -> Option<FontData> {
    let families: Vec<_> = names.iter().copied().map(fontdb::Family::Name).collect();
    let face =
        system.query(&fontdb::Query { families: &families, weight: fontdb::Weight(weight), ..Default::default() })?;
    let (fontdb::Source::File(path), index) = system.face_source(face)? else { return None };
    // Mapped, so that only the glyphs in use take memory: the file is some 20 MB.
    // SAFETY: installed fonts are replaced by renaming and never changed in place.
    #[allow(unsafe_code)]
    let mapped = unsafe { memmap2::Mmap::map(&File::open(path).ok()?) }.ok()?;
    let mapped = &*Box::leak(Box::new(mapped));
    MAPPED.lock().ok()?.push(mapped);
    let mut font = FontData { index, ..FontData::from_static(mapped) };
    font.tweak.coords = VariationCoords::new([(b"wght", f32::from(weight))]);
    Some(font)
}
