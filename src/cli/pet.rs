//! `tidepool pet`: runs the pets, or checks a pack.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use super::{Out, complain, window};
use crate::files::cannot_write;
use crate::os::handover::Request;
use crate::packs::{Library, Look, Sources, Species, contact};
use crate::pet::Role;
use crate::text::{Lang, inert_line};
use crate::tr;

/// Of a contact sheet.
const MOST_ROWS: usize = 200;

#[derive(clap::Args)]
pub(super) struct Args {
    /// List what a pack's folder, config file or ZIP holds, and exit with 1 if any of it cannot be used
    #[arg(long, value_name = "PATH")]
    check: Option<PathBuf>,
    /// Also draw its clips, in the order listed, as rows of moments
    #[arg(long, value_name = "OUT.png", requires = "check")]
    sheet: Option<PathBuf>,
}

pub(super) fn run(args: Args, home: &Path, lang: Lang) -> Result<ExitCode> {
    match args.check {
        Some(path) => check(&path, args.sheet.as_deref(), home, lang),
        None => window::open(home, lang, Request::Pets),
    }
}

fn check(path: &Path, sheet: Option<&Path>, home: &Path, lang: Lang) -> Result<ExitCode> {
    let Library { species, mut problems } = Library::load_one(path, &Sources::of(home));
    for species in &species {
        if let Look::Film(film) = &species.look {
            problems.extend(film.verify());
        }
    }
    // The verdict stands even if whoever reads the listing has left.
    let mut lines = species.iter().flat_map(|species| describe(species, lang));
    let listed = lines.try_for_each(|line| writeln!(Out, "{}", inert_line(&line)));
    problems.iter().for_each(|problem| complain(&problem.in_lang(lang)));
    if !problems.is_empty() {
        return Ok(ExitCode::FAILURE);
    }
    listed?;
    if let Some(out) = sheet {
        let clips =
            species.iter().flat_map(|species| own_clips(species).into_iter().map(move |clip| (&**species, clip)));
        let picture = contact::sheet(&clips.take(MOST_ROWS).collect::<Vec<_>>())?;
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png)?;
        std::fs::write(out, png.into_inner()).map_err(|why| cannot_write(out, why))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// All of them, unless the pack has some of its own beside those that it inherits.
fn own_clips(species: &Species) -> Vec<usize> {
    match &species.look {
        Look::Rig(rig) if !rig.own_clips.is_empty() => rig.own_clips.clone(),
        _ => (0..species.repertoire.clips.len()).collect(),
    }
}

fn describe(species: &Species, lang: Lang) -> Vec<String> {
    let Species { id, name, repertoire, pack, .. } = species;
    let (name, format, clips) = (name.get(lang), pack.format.name(), repertoire.clips.len());
    let mut lines = vec![tr!(lang, "check-species", name = name, id = id, format = format, clips = clips)];
    lines.extend(pack.path.iter().map(|path| format!("  {}", path.display())));
    for clip in own_clips(species).into_iter().map(|clip| &repertoire.clips[clip]) {
        let roles: Vec<_> = clip.roles.iter().map(|role| role_name(role, species, lang)).collect();
        let roles = if roles.is_empty() { tr!(lang, "check-menu-only") } else { roles.join(", ") };
        lines.push(format!("  {:6.2} s  {}  ({roles})", clip.seconds, clip.name.get(lang)));
    }
    for pet in &pack.pets {
        let name = if pet.name.is_empty() { name } else { &pet.name };
        lines.push(format!("  {}", tr!(lang, "check-pet", name = name, size = pet.size)));
    }
    if !pack.stickers.is_empty() {
        lines.push(format!("  {}", tr!(lang, "check-stickers", count = pack.stickers.len())));
    }
    lines.extend(pack.notes.iter().map(|note| format!("  {}", note.in_lang(lang))));
    lines
}

/// In the words of our own format.
fn role_name(role: &Role, species: &Species, lang: Lang) -> String {
    match role {
        Role::Pastime(id) => {
            let category = species.repertoire.categories.iter().find(|category| category.id == *id);
            category.map_or(id.as_str(), |category| category.name.get(lang)).into()
        }
        other => other.to_string(),
    }
}
