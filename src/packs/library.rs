//! Every species that there is to choose from.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::dsh_pet::{Kind, MAIN, Reader};
use super::film::guarded;
use super::folder::Folder;
use super::scan::{Find, MOST_PACKS, Scan, clips_of};
use super::{Sources, Species, codex, rig};
use crate::msg;
use crate::text::Message;

#[derive(Debug)]
pub struct Library {
    pub species: Vec<Arc<Species>>,
    /// The packs and files that cannot be used. Lesser things are in each species' `pack.notes`.
    pub problems: Vec<Message>,
}

#[derive(Default)]
struct Loader {
    species: Vec<Species>,
    /// The indices of the species that packs made or added to.
    touched: HashSet<usize>,
    problems: Vec<Message>,
}

impl Library {
    /// The built-in species, whale first, and then every pack's. It blocks, but decodes no pictures.
    pub fn load(sources: &Sources) -> Self {
        let mut scan = Scan::everything(sources);
        // What an uninstalled plugin leaves behind is no pack.
        if plugin_in(&scan).is_none() {
            scan.finds.retain(|find| !matches!(find, Find::Kind(kind) if kind.name == MAIN && kind.clips.is_none()));
        }
        let Loader { species, problems, .. } = Loader::run(scan, sources, None);
        Self { species: species.into_iter().map(Arc::new).collect(), problems }
    }

    /// With no packs.
    pub fn built_in() -> Self {
        Self { species: super::rig::built_in().into_iter().map(Arc::new).collect(), problems: Vec::new() }
    }

    /// Only what is at `path`: a pack's folder or config file. `sources` has what a dsh-pet pack may borrow.
    pub fn load_one(path: &Path, sources: &Sources) -> Self {
        let plugin = plugin_in(&Scan::everything(sources));
        let Loader { species, touched, problems } = Loader::run(Scan::one(sources, path), sources, plugin);
        let species = species.into_iter().enumerate().filter(|(index, _)| touched.contains(index));
        Self { species: species.map(|(_, species)| species.into()).collect(), problems }
    }

    /// The whale stands in for a species that is gone. Not for the result of [`Library::load_one`], which has none.
    pub fn find(&self, id: &str) -> &Arc<Species> {
        self.species.iter().find(|species| species.id == id).unwrap_or(&self.species[0])
    }
}

fn plugin_in(scan: &Scan) -> Option<Folder> {
    scan.finds.iter().find_map(|find| if let Find::Plugin(assets) = find { Some(assets.clone()) } else { None })
}

impl Loader {
    /// `spare` is a plugin to take defaults and clips from, if the scan found none.
    fn run(mut scan: Scan, sources: &Sources, spare: Option<Folder>) -> Self {
        scan.lend(0, clips_of(&Folder::shelf(&sources.dsh_pet), &[], MAIN).unwrap_or_default());
        let plugin = plugin_in(&scan);
        let mut loader = Self { species: rig::built_in(), problems: scan.problems, ..Self::default() };
        let (mut rigs, mut kinds, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for find in scan.finds {
            match find {
                Find::Rig(folder) => rigs.push(folder),
                Find::Kind(kind) => kinds.push(kind),
                other => others.push(other),
            }
        }
        // A folder may build on a species whose own folder comes later.
        rigs.retain(|folder| loader.add_rig(folder).is_err());
        for folder in rigs {
            let fault = loader.add_rig(&folder).err();
            loader.problems.extend(fault);
        }
        loader.add_kinds(kinds, plugin, spare);
        for find in others {
            match find {
                Find::Codex(folder, manifest) => {
                    loader.admit(guarded(&folder.path, || codex::read_folder(&folder, &manifest)))
                }
                Find::Zip(path) => loader.add_zip(&path),
                _ => {}
            }
        }
        // Kinds that share clips each find the same faults.
        let mut seen = HashSet::new();
        loader.problems.retain(|problem| seen.insert(problem.clone()));
        loader
    }

    fn add_rig(&mut self, folder: &Path) -> Result<(), Message> {
        let before = self.species.len();
        let index = guarded(folder, || rig::add(folder, &mut self.species))?;
        if index >= before {
            self.species[index].pack.path = Some(folder.into());
        }
        self.touched.insert(index);
        Ok(())
    }

    fn add_kinds(&mut self, mut kinds: Vec<Kind>, plugin: Option<Folder>, spare: Option<Folder>) {
        let is_found = plugin.is_some();
        let reader = plugin.or(spare.filter(|_| !kinds.is_empty())).map(Reader::with_plugin);
        let reader = reader.and_then(|reader| reader.map_err(|why| self.problems.push(why)).ok());
        if is_found && reader.is_some() && !kinds.iter().any(|kind| kind.name == MAIN) {
            kinds.push(Kind::main());
        }
        // As in dsh-pet, the main config is the first to claim the ids of pets.
        kinds.sort_by_key(|kind| kind.name != MAIN);
        let mut reader = reader.unwrap_or_default();
        for kind in kinds {
            let species = reader.read(&kind, &mut self.problems);
            self.admit(species);
        }
    }

    fn add_zip(&mut self, path: &Path) {
        match guarded(path, || codex::zipped(path)) {
            Ok(manifests) if manifests.len() > MOST_PACKS => {
                self.problems.push(msg!("pack-too-many-packs", path = path.display(), limit = MOST_PACKS));
            }
            Ok(manifests) => {
                manifests.iter().for_each(|name| self.admit(guarded(path, || codex::read_zipped(path, name))))
            }
            Err(why) => self.problems.push(why),
        }
    }

    /// The first to claim an id keeps it.
    fn admit(&mut self, species: Result<Species, Message>) {
        let path = |species: &Species| species.pack.path.clone().unwrap_or_default().display().to_string();
        match species {
            Ok(species) => match self.species.iter().find(|other| other.id == species.id) {
                Some(other) => {
                    self.problems.push(msg!(
                        "pack-id-taken",
                        path = path(&species),
                        id = species.id,
                        other = path(other)
                    ));
                }
                None => {
                    self.touched.insert(self.species.len());
                    self.species.push(species);
                }
            },
            Err(why) => self.problems.push(why),
        }
    }
}
