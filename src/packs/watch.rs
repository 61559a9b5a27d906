//! Noticing that packs have come, gone or changed.

use std::collections::{BTreeSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::folder::Folder;
use super::{Library, Sources, memory};
use crate::text::Message;
use crate::{files, msg};

const MOST_FOLDERS: usize = 2_000;
const MOST_FILES: usize = 100_000;
/// Enough for `pets/A/dsh-pet/main-animation/webm`.
const DEEPEST: usize = 5;

/// Keeps a library up to date.
pub struct Watch {
    sources: Sources,
    wake: Arc<dyn Fn() + Send + Sync>,
    watcher: Option<RecommendedWatcher>,
    loaded: Option<u64>,
}

/// The folders that matter, and a digest of the files in them.
#[derive(Clone, Default, PartialEq)]
struct Survey {
    /// The tops of the sources, which may not be there yet.
    roots: Vec<PathBuf>,
    /// The nearest folder above each root.
    above: BTreeSet<PathBuf>,
    listed: BTreeSet<PathBuf>,
    digest: u64,
}

impl Watch {
    /// `wake` is called, on any thread, whenever [`Watch::refresh`] may have news.
    pub fn new(sources: Sources, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { sources, wake: Arc::new(wake), watcher: None, loaded: None }
    }

    /// The library, the first time and whenever its files have changed. It blocks.
    pub fn refresh(&mut self) -> Option<Library> {
        let mut faults = Vec::new();
        if self.loaded.is_none() {
            let unwritable = |why| files::cannot_write(&self.sources.pets, why);
            faults.extend(files::create_private(&self.sources.pets).err().map(unwritable));
        }
        let survey = Survey::of(&self.sources);
        faults.extend(self.aim(&survey).err());
        // What changed before the watches were in place has woken nobody.
        if Survey::of(&self.sources) != survey {
            (self.wake)();
        }
        (self.loaded.replace(survey.digest) != Some(survey.digest)).then(|| {
            let mut library = Library::load(&self.sources);
            library.problems.append(&mut faults);
            library
        })
    }

    /// Afresh each time, since a folder that was made again has lost its watch.
    fn aim(&mut self, survey: &Survey) -> Result<(), Message> {
        let failed = |why: notify::Error| msg!("pack-no-watch", why = why);
        let (wake, known) = (self.wake.clone(), survey.clone());
        let handler = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| event.paths.is_empty() || event.paths.iter().any(|path| known.covers(path))) {
                wake();
            }
        };
        self.watcher = None;
        // Without the mask, our own reading would wake us.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = self.watcher.insert(RecommendedWatcher::new(handler, config).map_err(failed)?);
        for folder in survey.above.union(&survey.listed) {
            // Any other failure is a folder that is gone, or that the library cannot read either.
            if let Err(why @ notify::Error { kind: notify::ErrorKind::MaxFilesWatch, .. }) =
                watcher.watch(folder, RecursiveMode::NonRecursive)
            {
                return Err(failed(why));
            }
        }
        Ok(())
    }
}

impl Survey {
    fn of(sources: &Sources) -> Self {
        let mut survey = Self { roots: sources.shelves().chain(sources.plugin_places()).collect(), ..Self::default() };
        let mut waiting: VecDeque<_> = survey.roots.iter().map(|root| (Folder::shelf(root), 0)).collect();
        // An upgrade replaces a plugin's folder, or the link to it.
        survey.roots.extend(sources.plugin_places().iter().filter_map(|assets| Some(assets.parent()?.into())));
        survey.roots.push(sources.profiles.clone());
        survey.listed.extend(Some(sources.profiles.clone()).filter(|profiles| profiles.is_dir()));
        let above = |root: &PathBuf| root.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_owned);
        survey.above = survey.roots.iter().filter_map(above).collect();

        // Level by level, so that it is the depths of a huge pack that go unwatched.
        let (mut digest, mut files) = (DefaultHasher::new(), 0);
        while let Some((folder, depth)) = waiting.pop_front().filter(|_| files < MOST_FILES) {
            if !folder.path.is_dir()
                || survey.listed.len() == MOST_FOLDERS
                || !survey.listed.insert(folder.path.clone())
            {
                continue;
            }
            for name in folder.names().unwrap_or_default().into_iter().filter(|name| !name.starts_with(memory::FILE)) {
                let path = folder.path.join(&name);
                let about = path.metadata().ok();
                let contents =
                    about.as_ref().filter(|about| !about.is_dir()).map(|about| (about.len(), about.modified().ok()));
                (path, contents, about.as_ref().map(|about| about.permissions().readonly())).hash(&mut digest);
                if depth < DEEPEST && name != "node_modules" && about.is_some_and(|about| about.is_dir()) {
                    waiting.extend(folder.folder(&name).ok().flatten().map(|inner| (inner, depth + 1)));
                }
                files += 1;
            }
        }
        Self { digest: digest.finish(), ..survey }
    }

    /// The folders above the roots are busy with other things.
    fn covers(&self, path: &Path) -> bool {
        path.ancestors().take(2).any(|folder| self.listed.contains(folder))
            || self.roots.iter().any(|root| root.starts_with(path))
    }
}
