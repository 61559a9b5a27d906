//! Codex pets: `pet.json` and a sheet, in a folder or a ZIP.

use std::path::Path;

use kurbo::Rect;

use super::archive::{self, Place};
use super::film::{self, CELL, Film, Row, Sheet};
use super::folder::{self, Folder, MOST_JSON_MIB, Number, among, before, field};
use super::pack::{LONGEST_NAME, LONGEST_PERSONA};
use super::{Format, Look, Pack, Species};
use crate::msg;
use crate::pet::{Category, Clip, Name, Repertoire, Role, Stride, WorkState};
use crate::text::{Lang, Message, shorten, tidy};

pub(super) const MANIFEST: &str = "pet.json";
const USUAL_SHEETS: [&str; 2] = ["spritesheet.webp", "spritesheet.png"];
/// The format does not say where the body is, and pets fill most of a cell.
const BODY: Rect = Rect::new(21.0, 5.0, 171.0, 203.0);
const GESTURES: &str = "gestures";

/// The rows of a sheet: id, name, the milliseconds of each cell, and roles.
fn rows() -> [(&'static str, Message, &'static [u16], Vec<Role>); 9] {
    use Role::*;
    use WorkState as State;
    const RUN: &[u16] = &[120, 120, 120, 120, 120, 120, 120, 220];
    let gesture = || Pastime(GESTURES.into());
    [
        ("idle", msg!("codex-idle"), &[280, 110, 110, 140, 140, 320], vec![Idle]),
        ("running-right", msg!("codex-running-right"), RUN, vec![Travel, Drag]),
        // A pet goes left by being mirrored, so this one would run backwards.
        ("running-left", msg!("codex-running-left"), RUN, vec![]),
        ("waving", msg!("codex-waving"), &[140, 140, 140, 280], vec![Click, Murmur, Wake, gesture()]),
        (
            "jumping",
            msg!("codex-jumping"),
            &[140, 140, 140, 140, 280],
            vec![Click, Cheer, Flight, Work(State::Success), gesture()],
        ),
        ("failed", msg!("codex-failed"), &[140, 140, 140, 140, 140, 140, 140, 240], vec![Work(State::Error), Sulk]),
        ("waiting", msg!("codex-waiting"), &[150, 150, 150, 150, 150, 260], vec![Work(State::Waiting)]),
        ("running", msg!("codex-running"), &[120, 120, 120, 120, 120, 220], vec![Work(State::Working)]),
        (
            "review",
            msg!("codex-review"),
            &[150, 150, 150, 150, 150, 280],
            vec![Work(State::Thinking), Work(State::Result)],
        ),
    ]
}

/// `manifest` is a name in the folder.
pub(super) fn read_folder(folder: &Folder, manifest: &str) -> Result<Species, Message> {
    let (names, path) = (folder.names()?, folder.find(manifest)?.unwrap_or_else(|| folder.path.join(manifest)));
    let whole = std::path::absolute(&folder.path).unwrap_or_default();
    let find = |sheet: &str| Ok(folder.find(among(&names, sheet).unwrap_or(sheet))?.map(Place::File));
    read(&Place::File(path), &whole.file_name().unwrap_or_default().to_string_lossy(), find)
}

/// The manifests in an archive, at any depth.
pub(super) fn zipped(path: &Path) -> Result<Vec<String>, Message> {
    let is_manifest = |name: &String| {
        let is_litter = name.split(['/', '\\']).any(|part| !matches!(part, "." | "..") && folder::is_litter(part));
        !is_litter && before(name, MANIFEST).is_some_and(|above| above.is_empty() || above.ends_with(['/', '\\']))
    };
    let manifests: Vec<_> = archive::names(path)?.into_iter().filter(is_manifest).collect();
    if manifests.is_empty() { Err(msg!("pack-zip-without-pet", path = path.display())) } else { Ok(manifests) }
}

pub(super) fn read_zipped(path: &Path, manifest: &str) -> Result<Species, Message> {
    let escapes = |name| msg!("pack-escapes", path = path.display(), name = shorten(name, 200));
    let mut above = folder::parts(manifest).ok_or_else(|| escapes(manifest))?;
    above.pop();
    let find = |sheet: &str| {
        let escapes = || msg!("pack-escapes", path = path.display(), name = shorten(sheet, 200));
        let wanted = [above.clone(), folder::parts(sheet).ok_or_else(escapes)?].concat().join("/");
        let is_wanted =
            |name: &String| folder::parts(name).is_some_and(|own| own.join("/").eq_ignore_ascii_case(&wanted));
        Ok(archive::names(path)?.into_iter().find(is_wanted).map(|name| Place::Zipped(path.into(), name)))
    };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    read(&Place::Zipped(path.into(), manifest.into()), above.last().unwrap_or(&&*stem), find)
}

/// `find` looks for a file beside the manifest.
fn read(
    manifest: &Place,
    folder_name: &str,
    find: impl Fn(&str) -> Result<Option<Place>, Message>,
) -> Result<Species, Message> {
    let path = manifest.shown();
    let json = folder::parse_json(&path, &manifest.read(MOST_JSON_MIB)?[..])?;
    let bad = |why| msg!("file-bad", path = path.display()).because(why);
    let text = |key| field::<String>(&json, key).map(|text| text.filter(|text| !text.trim().is_empty())).map_err(bad);
    if let Some(Number(version)) = field(&json, "spriteVersionNumber").map_err(bad)?
        && ![1.0, 2.0].contains(&version)
    {
        return Err(msg!("pack-codex-version", path = path.display(), version = version));
    }
    let written = text("spritesheetPath")?;
    let choices = written.as_deref().map_or(USUAL_SHEETS.into(), |written| vec![written.trim()]);
    let missing = || Err(msg!("pack-no-sheet", path = path.display(), name = shorten(choices[0], 200)));
    let place = choices.iter().find_map(|name| find(name).transpose()).unwrap_or_else(missing)?;

    let stage = film::stage(CELL, BODY, true);
    let sheet = Sheet::open(place, stage.canvas)?;
    let id = tidy(text("id")?.as_deref().unwrap_or(folder_name), LONGEST_NAME);
    let name = |message: Message| Name { en: message.in_lang(Lang::En), zh: message.in_lang(Lang::Zh) };
    let stride = Stride { lead: 0.0, tail: 0.0, ..Stride::default() };
    let clips = rows().into_iter().enumerate().map(|(index, (id, title, millis, roles))| {
        let row = Row { index, millis };
        let (id, name, seconds) = (id.into(), name(title), row.seconds());
        (Clip { id, name, seconds, roles, season: None, mirrors: true, stride }, row)
    });
    let (clips, rows): (_, Vec<_>) = clips.unzip();
    let categories = vec![Category { id: GESTURES.into(), name: name(msg!("codex-gestures")), weight: 15.0 }];
    Ok(Species {
        name: Name::new(&tidy(text("displayName")?.as_deref().unwrap_or(&id), LONGEST_NAME)),
        id: format!("codex:{id}"),
        repertoire: Repertoire { clips, idle: 75.0, turn: 0.0, travel: 10.0, categories },
        stage,
        persona: tidy(&text("description")?.unwrap_or_default(), LONGEST_PERSONA),
        work_lines: Default::default(),
        look: Look::Film(Film::of_rows(sheet, rows)),
        pack: Pack { format: Format::Codex, path: Some(path.clone()), ..Pack::default() },
    })
}
