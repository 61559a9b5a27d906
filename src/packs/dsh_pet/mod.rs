//! dsh-pet's species: the plugin's own, the user's changes to it, and packs.

mod cast;
mod config;
mod pets;

use std::collections::HashSet;
use std::path::PathBuf;

use kurbo::Rect;

use self::config::{Animations, Config};
use super::film::{self, Film, Video};
use super::folder::{self, Folder, Object, among, before};
use super::pack::{LONGEST_LINE, LONGEST_NAME, LONGEST_PERSONA};
use super::{Format, Look, Pack, Species};
use crate::msg;
use crate::pet::{Name, Role};
use crate::text::{Message, shorten, tidy};

/// Of the npm package, of its folder in DSH's home, and of its own species.
pub(super) const NAME: &str = "dsh-pet";
/// The kind that is the plugin's own species.
pub(super) const MAIN: &str = "main";
/// In the plugin's `assets`.
pub(super) const DEFAULTS: &str = "config.jsonc";
pub(super) const CLIPS_ENDING: &str = "-animation";

const CANVAS: Rect = Rect::new(0.0, 0.0, 640.0, 360.0);
const BODY: Rect = Rect::new(200.0, 50.0, 440.0, 330.0);
/// The width of the canvas on screen, for which distances are given.
const USUAL_SIZE: f64 = 462.0;
const MOST_CLIPS: usize = 1_000;
const MOST_STICKERS: usize = 200;

/// A species as it lies on disk.
#[derive(Clone)]
pub(super) struct Kind {
    pub name: String,
    pub config: Option<PathBuf>,
    /// `KIND-animation`.
    pub clips: Option<Folder>,
    /// The `main-animation` that a pack with no clips of its own borrows from.
    pub main_clips: Option<Folder>,
}

/// Reads the kinds that share a plugin.
#[derive(Default)]
pub(super) struct Reader {
    assets: Option<Folder>,
    defaults: Object,
    pet_ids: HashSet<String>,
}

/// A folder of clips.
struct Pool {
    folder: Folder,
    names: Vec<String>,
    /// Whether the clips that no config names are offered too.
    is_own: bool,
}

pub(super) fn species_id(kind: &str) -> String {
    if kind == MAIN { NAME.into() } else { format!("{NAME}:{kind}") }
}

/// The kind that a file of this name is the config of.
pub(super) fn kind_of(file_name: &str) -> Option<&str> {
    before(file_name, "-config.json").or_else(|| before(file_name, "-config.jsonc")).filter(|kind| !kind.is_empty())
}

impl Kind {
    /// As the plugin ships it.
    pub fn main() -> Self {
        Self { name: MAIN.into(), config: None, clips: None, main_clips: None }
    }
}

impl Reader {
    /// `assets` is the plugin's folder of that name.
    pub fn with_plugin(assets: Folder) -> Result<Self, Message> {
        let defaults = folder::read_json(&assets.find(DEFAULTS)?.unwrap_or_else(|| assets.path.join(DEFAULTS)))?;
        Ok(Self { assets: Some(assets), defaults, pet_ids: HashSet::new() })
    }

    /// A clip that cannot be used goes to `problems`, and the species does without it.
    pub fn read(&mut self, kind: &Kind, problems: &mut Vec<Message>) -> Result<Species, Message> {
        let folders = || [&kind.clips, &self.assets].into_iter().flatten().map(|folder| folder.path.clone());
        let path = kind.config.clone().or_else(|| folders().next()).unwrap_or_default();
        let own = match kind.config.as_deref().map(folder::read_json).transpose() {
            // The plugin's species outlives a mistake in the user's changes to it.
            Err(why) if kind.name == MAIN && self.assets.is_some() => {
                problems.push(why);
                None
            }
            own => own?,
        };
        let own = own.unwrap_or_default();
        let mut config = Config { path: &path, own: &own, defaults: &self.defaults, notes: Vec::new() };
        let animations: Animations = config.get("animations").unwrap_or_default();
        let stage = film::stage(CANVAS, BODY, false);
        let pools = self.pools(kind)?;

        let (mut clips, mut videos, mut missing) = (Vec::new(), Vec::new(), Vec::new());
        for (name, roles) in wanted(&config, &animations, &pools)? {
            // Safari's .mov is looked for last, and only so as to say why it cannot be played.
            let files = [".webm", ".mov"].map(|ending| format!("{name}{ending}"));
            let found = files.iter().flat_map(|file| pools.iter().filter_map(|pool| pool.find(file).transpose()));
            let mut opened = found.map(|path| Video::open(&path?, stage.canvas));
            match opened.find_map(|video| video.map_err(|why| problems.push(why)).ok()) {
                Some(video) => {
                    clips.push(cast::clip(&animations, name, roles, video.seconds));
                    videos.push(video);
                }
                None => missing.push(tidy(name, LONGEST_NAME)),
            }
        }
        if clips.is_empty() {
            problems.append(&mut config.notes);
            let (path, names) = (path.display(), missing.join(", "));
            return Err(match missing.is_empty() {
                true => msg!("pack-no-clips", path = path),
                false => msg!("pack-all-clips-missing", path = path, names = shorten(&names, 200)),
            });
        }
        if !missing.is_empty() {
            config.notes.push(msg!("pack-missing-clips", path = path.display(), names = missing.join(", ")));
        }
        if !clips.iter().any(|clip| clip.roles.contains(&Role::Idle)) {
            config.notes.push(msg!("pack-no-idle", path = path.display(), name = clips[0].name.en));
            clips[0].roles.push(Role::Idle);
        }

        let id = species_id(&kind.name);
        Ok(Species {
            name: Name::new(&tidy(if kind.name == MAIN { NAME } else { &kind.name }, LONGEST_NAME)),
            repertoire: cast::repertoire(&animations, &config.weights(), clips),
            stage,
            persona: shorten(config.get::<String>("whisperPrompt").unwrap_or_default().trim(), LONGEST_PERSONA).into(),
            work_lines: config.work_lines(),
            look: Look::Film(Film::of_videos(videos)),
            pack: Pack {
                format: Format::DshPet,
                pets: pets::read(&mut config, &id, &mut self.pet_ids),
                physics: config.physics(),
                stickers: self.assets.as_ref().map(|assets| stickers(assets, &mut config)).unwrap_or_default(),
                notes: config.notes,
                path: Some(path),
            },
            id,
        })
    }

    /// Where a kind's clips are looked for, in order. 0.1.7 has them in `main-animation` itself, and in `thumb`.
    fn pools(&self, kind: &Kind) -> Result<Vec<Pool>, Message> {
        let mut folders = Vec::new();
        if let Some(clips) = kind.clips.as_ref().or(kind.main_clips.as_ref()) {
            let is_own = kind.clips.is_some();
            folders.extend([clips.folder("webm")?, Some(clips.clone()), clips.folder("mov")?].map(|one| (one, is_own)));
        }
        if let Some(assets) = self.assets.as_ref().filter(|_| kind.name == MAIN || kind.clips.is_none()) {
            folders.extend([(assets.folder("webm")?, false), (assets.folder("thumb")?, false)]);
        }
        let pool = |folder: Folder, is_own| Ok(Pool { names: folder.names()?, folder, is_own });
        folders.into_iter().filter_map(|(folder, is_own)| Some(pool(folder?, is_own))).collect()
    }
}

/// Each clip's name with its roles. A file that the config does not name has none.
fn wanted<'a>(
    config: &Config,
    animations: &'a Animations,
    pools: &'a [Pool],
) -> Result<Vec<(&'a str, Vec<Role>)>, Message> {
    let named = cast::mentions(animations).map(|(name, role)| (name.as_str(), Some(role)));
    let files = pools.iter().filter(|pool| pool.is_own).flat_map(|pool| &pool.names);
    let files =
        files.filter_map(|file| before(file, ".webm").or_else(|| before(file, ".mov"))).map(|name| (name, None));
    let mut wanted = Vec::<(&str, Vec<Role>)>::new();
    for (mention, (name, role)) in named.chain(files).enumerate() {
        let is_same = |own: &str| if role.is_some() { own == name } else { own.eq_ignore_ascii_case(name) };
        match wanted.iter_mut().find(|(own, _)| is_same(own)) {
            Some((_, roles)) => roles.extend(role.filter(|role| !roles.contains(role))),
            None => wanted.push((name, role.into_iter().collect())),
        }
        if wanted.len() > MOST_CLIPS || mention > 10 * MOST_CLIPS {
            return Err(msg!("pack-too-many-clips", path = config.path.display(), limit = MOST_CLIPS));
        }
    }
    Ok(wanted)
}

/// Only the plugin has pictures. Those that are missing are left out, as dsh-pet does.
fn stickers(assets: &Folder, config: &mut Config) -> Vec<(String, PathBuf)> {
    let sticker = |(name, description): (String, String)| {
        let picture = assets.find(&format!("memes/{name}.png")).ok()?.filter(|picture| picture.is_file())?;
        let description = Some(tidy(&description, LONGEST_LINE)).filter(|description| !description.is_empty())?;
        Some((description, picture))
    };
    config.memes().into_iter().take(MOST_STICKERS).filter_map(sticker).collect()
}

impl Pool {
    fn find(&self, file: &str) -> Result<Option<PathBuf>, Message> {
        self.folder.find(among(&self.names, file).unwrap_or(file))
    }
}
