//! Where packs are kept, and telling their formats apart by the names of their files.

use std::path::{Path, PathBuf};

use super::dsh_pet::{self, CLIPS_ENDING, DEFAULTS, Kind, MAIN};
use super::folder::{Folder, among, before};
use super::{codex, rig};
use crate::files::{data_folder, unreadable};
use crate::msg;
use crate::text::Message;

const MOST_ON_A_SHELF: usize = 1_000;
/// In one folder or archive on a shelf.
pub(super) const MOST_PACKS: usize = 256;
/// Unpacking an archive often wraps a pack in a folder or two.
const DEEPEST: usize = 2;

/// The folders that packs are loaded from. None need exist.
#[derive(Clone, Debug)]
pub struct Sources {
    /// Ours, which takes every format.
    pub pets: PathBuf,
    pub dsh_pet: PathBuf,
    /// DSH installs a plugin in a profile's `node_modules`.
    pub profiles: PathBuf,
    pub codex: Option<PathBuf>,
}

pub(super) enum Find {
    Rig(PathBuf),
    /// With the name of its manifest.
    Codex(Folder, String),
    Zip(PathBuf),
    /// The `assets` of a copy of dsh-pet.
    Plugin(Folder),
    Kind(Kind),
}

pub(super) struct Scan<'a> {
    sources: &'a Sources,
    pub finds: Vec<Find>,
    pub problems: Vec<Message>,
    folders_left: usize,
}

impl Sources {
    /// `home` is DSH's. Codex's comes from the environment.
    pub fn of(home: &Path) -> Self {
        let chosen = std::env::var_os("CODEX_HOME").filter(|chosen| !chosen.is_empty()).map(PathBuf::from);
        let codex = chosen.or_else(|| Some(std::env::home_dir()?.join(".codex")));
        Self {
            pets: data_folder(home).join("pets"),
            dsh_pet: home.join(dsh_pet::NAME),
            profiles: home.join("profiles"),
            codex: codex.and_then(|codex| std::path::absolute(codex.join("pets")).ok()),
        }
    }

    /// In the order in which they get to claim an id.
    pub(super) fn shelves(&self) -> impl Iterator<Item = PathBuf> {
        [self.pets.clone(), self.dsh_pet.clone(), self.dsh_pet.join("pet")].into_iter().chain(self.codex.clone())
    }

    /// Where each profile would have the plugin's `assets`. Its own README installs it in `web`, so that is first.
    pub(super) fn plugin_places(&self) -> Vec<PathBuf> {
        let mut profiles = Folder::shelf(&self.profiles).names().unwrap_or_default();
        profiles.sort_by_key(|profile| profile != "web");
        let place =
            |profile: &String| self.profiles.join(profile).join("node_modules").join(dsh_pet::NAME).join("assets");
        profiles.iter().take(MOST_PACKS).map(place).collect()
    }

    fn folder(&self, path: &Path) -> Result<Folder, Message> {
        if self.shelves().any(|shelf| is_same(&shelf, path)) { Ok(Folder::shelf(path)) } else { Folder::pack(path) }
    }
}

impl<'a> Scan<'a> {
    pub fn everything(sources: &'a Sources) -> Self {
        let mut scan = Self { sources, finds: Vec::new(), problems: Vec::new(), folders_left: 0 };
        for shelf in sources.shelves().filter(|shelf| shelf.is_dir()) {
            scan.attempt(|scan| scan.shelf(&Folder::shelf(&shelf)));
        }
        let installed = sources.plugin_places().into_iter().filter(|assets| assets.join(DEFAULTS).exists());
        scan.finds.extend(installed.filter_map(|assets| Folder::pack(&assets).ok()).map(Find::Plugin));
        scan
    }

    /// A pack's folder, its config file, or a folder of packs.
    pub fn one(sources: &'a Sources, path: &Path) -> Self {
        let mut scan = Self { sources, finds: Vec::new(), problems: Vec::new(), folders_left: MOST_PACKS };
        scan.attempt(|scan| scan.path(path));
        scan
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Message>) {
        if let Err(why) = work(self) {
            self.problems.push(why);
        }
    }

    fn path(&mut self, path: &Path) -> Result<(), Message> {
        // A path such as `..` does not end in the name of the folder, which may be an id.
        let real = path.canonicalize().map_err(|why| unreadable(path, why))?;
        let path = if path.file_name().is_some() { std::path::absolute(path).unwrap_or(real) } else { real };
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = self.sources.folder(if path.is_dir() { &path } else { path.parent().unwrap_or(&path) })?;
        if !path.is_dir() {
            self.file(&folder, &folder.names().unwrap_or_default(), &name)?;
        } else if folder.is_shelf() {
            self.shelf(&folder)?;
            if let Some(packs) = folder.folder("pet")?.filter(|packs| self.is_shelf(packs)) {
                self.shelf(&Folder::shelf(&packs.path))?;
            }
        } else {
            self.pack(&folder, 0)?;
        }
        if let Some(above) = folder.path.parent().filter(|_| folder.path.ends_with("pet")) {
            self.lend(0, Folder::shelf(above).folder(&format!("{MAIN}{CLIPS_ENDING}"))?);
        }
        match self.finds.is_empty() && self.problems.is_empty() {
            true => Err(msg!("pack-unknown", path = path.display())),
            false => Ok(()),
        }
    }

    fn is_shelf(&self, folder: &Folder) -> bool {
        self.sources.folder(&folder.path).is_ok_and(|folder| folder.is_shelf())
    }

    fn shelf(&mut self, shelf: &Folder) -> Result<(), Message> {
        let names = shelf.names()?;
        // dsh-pet looks in no other folders, so people keep backups and disabled packs in them.
        let is_flat = [".", "pet"].iter().any(|inner| is_same(&self.sources.dsh_pet.join(inner), &shelf.path));
        let mut entries = 0;
        for name in &names {
            if entries == MOST_ON_A_SHELF {
                return Err(msg!("pack-too-many-packs", path = shelf.path.display(), limit = MOST_ON_A_SHELF));
            }
            let before_it = self.finds.len();
            self.attempt(|scan| match shelf.folder(name)? {
                Some(folder) if is_flat || holds_clips(&names, name) || scan.is_shelf(&folder) => Ok(()),
                Some(folder) => scan.entry(&folder),
                None => scan.file(shelf, &names, name),
            });
            entries += usize::from(self.finds.len() > before_it);
        }
        self.main_without_config(shelf, &names)
    }

    /// A folder on a shelf. If it holds too much, none of it counts, so that it cannot crowd out the others.
    fn entry(&mut self, folder: &Folder) -> Result<(), Message> {
        let mut inner = Self { finds: Vec::new(), problems: Vec::new(), folders_left: MOST_PACKS, ..*self };
        inner.pack(folder, 0)?;
        if inner.finds.is_empty() && inner.problems.is_empty() {
            return Err(msg!("pack-unknown", path = folder.path.display()));
        }
        self.finds.append(&mut inner.finds);
        self.problems.append(&mut inner.problems);
        Ok(())
    }

    fn pack(&mut self, folder: &Folder, depth: usize) -> Result<(), Message> {
        let names = folder.names()?;
        if let Some(manifest) = [rig::MANIFEST, codex::MANIFEST].iter().find_map(|name| among(&names, name)) {
            return self.file(folder, &names, manifest);
        }
        let first = self.finds.len();
        for name in &names {
            if self.finds.len() > MOST_PACKS || self.folders_left == 0 {
                self.finds.truncate(first);
                return Err(msg!("pack-too-many-packs", path = folder.path.display(), limit = MOST_PACKS));
            }
            self.attempt(|scan| match folder.path.join(name).is_dir() {
                false => scan.file(folder, &names, name),
                true if depth == DEEPEST || holds_clips(&names, name) || name == "node_modules" => Ok(()),
                true => {
                    scan.folders_left -= 1;
                    folder.folder(name)?.map_or(Ok(()), |inner| scan.pack(&inner, depth + 1))
                }
            });
        }
        self.main_without_config(folder, &names)?;
        self.lend(first, clips_of(folder, &names, MAIN)?);
        Ok(())
    }

    /// A file that begins no pack is passed over.
    fn file(&mut self, folder: &Folder, names: &[String], name: &str) -> Result<(), Message> {
        let path = || Ok::<_, Message>(folder.find(name)?.unwrap_or_else(|| folder.path.join(name)));
        let is_plugin = || name == DEFAULTS && ["webm", "thumb"].iter().any(|clips| among(names, clips).is_some());
        self.finds.push(if name.eq_ignore_ascii_case(rig::MANIFEST) {
            Find::Rig(folder.path.clone())
        } else if name.eq_ignore_ascii_case(codex::MANIFEST) {
            Find::Codex(Folder::pack(&folder.path)?, name.into())
        } else if before(name, ".zip").is_some() {
            Find::Zip(path()?)
        } else if is_plugin() {
            Find::Plugin(Folder::pack(&folder.path)?)
        } else if let Some(kind) = dsh_pet::kind_of(name) {
            let clips = clips_of(folder, names, kind)?;
            Find::Kind(Kind { name: kind.into(), config: Some(path()?), clips, main_clips: None })
        } else {
            return Ok(());
        });
        Ok(())
    }

    /// Clips may be added to the plugin's species with no config at all.
    fn main_without_config(&mut self, folder: &Folder, names: &[String]) -> Result<(), Message> {
        if !names.iter().any(|name| dsh_pet::kind_of(name) == Some(MAIN))
            && let Some(clips) = clips_of(folder, names, MAIN)?
        {
            self.finds.push(Find::Kind(Kind { clips: Some(clips), ..Kind::main() }));
        }
        Ok(())
    }

    /// Gives `main-animation` to the kinds from `first` on that have no such folder yet.
    pub fn lend(&mut self, first: usize, clips: Option<Folder>) {
        for find in &mut self.finds[first..] {
            if let Find::Kind(kind) = find {
                kind.main_clips = kind.main_clips.take().or_else(|| clips.clone());
            }
        }
    }
}

fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Whether a folder belongs to a dsh-pet config among `names`.
fn holds_clips(names: &[String], name: &str) -> bool {
    let mut kinds = names.iter().filter_map(|name| dsh_pet::kind_of(name)).chain([MAIN]);
    before(name, CLIPS_ENDING).is_some_and(|own| kinds.any(|kind| kind.eq_ignore_ascii_case(own)))
}

pub(super) fn clips_of(folder: &Folder, names: &[String], kind: &str) -> Result<Option<Folder>, Message> {
    let name = format!("{kind}{CLIPS_ENDING}");
    folder.folder(among(names, &name).unwrap_or(&name))
}
