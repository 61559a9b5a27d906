//! The text files of a pack, from the binary or from disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::text::Message;
use crate::{files, msg};

const MOST_ENTRIES: usize = 500;
const MOST_BYTES: usize = 16 << 20;

pub struct Files {
    root: PathBuf,
    /// By path from the root, in lower case.
    texts: BTreeMap<String, (PathBuf, Cow<'static, str>)>,
}

impl Files {
    pub fn embedded(folder: &'static include_dir::Dir) -> Self {
        let mut all = Self { root: folder.path().into(), texts: BTreeMap::new() };
        for file in folder.files().chain(folder.dirs().flat_map(|inner| inner.files())) {
            all.insert(file.path(), file.contents_utf8().expect("packs are text").into());
        }
        all
    }

    /// The folder's own files, and those one level down.
    pub fn on_disk(folder: &Path) -> Result<Self, Message> {
        let mut all = Self { root: folder.into(), texts: BTreeMap::new() };
        let (mut waiting, mut entries, mut bytes) = (vec![folder.to_owned()], 0, 0);
        let unreadable =
            |path: &Path, why: std::io::Error| msg!("rig-fault", path = path.display()).because(files::cause(why));
        let inside = folder.canonicalize().map_err(|why| unreadable(folder, why))?;
        while let Some(current) = waiting.pop() {
            for entry in fs::read_dir(&current).map_err(|why| unreadable(&current, why))? {
                let path = entry.map_err(|why| unreadable(&current, why))?.path();
                let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
                entries += 1;
                if name.starts_with('.') {
                    continue;
                } else if path.is_dir() && current == folder {
                    waiting.push(path);
                } else if name.ends_with(".svg") || name.ends_with(".toml") {
                    let real = path.canonicalize().map_err(|why| unreadable(&path, why))?;
                    if !real.starts_with(&inside) || !real.is_file() {
                        return Err(msg!("rig-outside", path = path.display()));
                    }
                    // A drawing in Latin-1 loses only its comments and titles.
                    let text = if name.ends_with(".svg") {
                        files::read_text(&real).map_err(|why| unreadable(&path, why))?.unwrap_or_default()
                    } else {
                        let saved = files::read(&real).map_err(|why| unreadable(&path, why))?.unwrap_or_default();
                        files::text(&saved).map_err(|why| msg!("rig-fault", path = path.display()).because(why))?
                    };
                    bytes += text.len();
                    all.insert(&path, text.into());
                }
                if entries > MOST_ENTRIES || bytes > MOST_BYTES {
                    let (path, mebibytes) = (folder.display(), MOST_BYTES >> 20);
                    return Err(msg!("rig-too-big", path = path, files = MOST_ENTRIES, mebibytes = mebibytes));
                }
            }
        }
        Ok(all)
    }

    fn insert(&mut self, path: &Path, text: Cow<'static, str>) {
        let name = path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy().to_lowercase();
        self.texts.insert(name, (path.into(), text));
    }

    /// That of the folder.
    pub fn name(&self) -> String {
        let whole = std::path::absolute(&self.root).unwrap_or_default();
        whole.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn ending_in(&self, ending: &str) -> impl Iterator<Item = &str> {
        self.texts.keys().map(String::as_str).filter(move |name| name.ends_with(ending))
    }

    /// None if there is no such file.
    pub fn parse<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T, Message>) -> Result<Option<T>, Message> {
        self.texts.get(name).map(|(_, text)| parse(text)).transpose().map_err(|why| self.fault(name, why))
    }

    pub fn fault(&self, name: &str, why: Message) -> Message {
        let path = self.texts.get(name).map_or_else(|| self.root.join(name), |(path, _)| path.clone());
        msg!("rig-fault", path = path.display()).because(why)
    }
}
