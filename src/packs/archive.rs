//! Files inside a ZIP, which is read in place and never unpacked.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::folder::{self, MOST_ENTRIES};
use crate::files::unreadable;
use crate::msg;
use crate::text::Message;

const MOST_MIB: u64 = 32;

/// Where a file's bytes are.
#[derive(Clone, Debug)]
pub(super) enum Place {
    File(PathBuf),
    /// An archive, and a name as it is spelt there.
    Zipped(PathBuf, String),
}

impl Place {
    pub fn shown(&self) -> PathBuf {
        match self {
            Self::File(path) => path.clone(),
            Self::Zipped(path, name) => format!("{}/{name}", path.display()).into(),
        }
    }

    pub fn read(&self, most_mib: u64) -> Result<Vec<u8>, Message> {
        let (shown, mut bytes) = (self.shown(), Vec::new());
        let too_large = || msg!("pack-too-large", path = shown.display(), limit = most_mib);
        // The size that an archive declares may be a lie.
        let most = (most_mib << 20) + 1;
        let read = match self {
            Self::File(path) => folder::open(path, most_mib)?.0.take(most).read_to_end(&mut bytes),
            Self::Zipped(path, name) => {
                let mut archive = open(path)?;
                let index = archive.file_names().position(|own| own.is_ok_and(|own| own == *name));
                let entry = archive.by_index(index.unwrap_or(usize::MAX)).map_err(|why| unreadable(&shown, why))?;
                if !entry.is_file() {
                    return Err(msg!("pack-not-a-file", path = shown.display()));
                } else if entry.size() >= most {
                    return Err(too_large());
                }
                entry.take(most).read_to_end(&mut bytes)
            }
        };
        if read.map_err(|why| unreadable(&shown, why))? as u64 == most { Err(too_large()) } else { Ok(bytes) }
    }
}

/// Everything in an archive.
pub(super) fn names(path: &Path) -> Result<Vec<String>, Message> {
    Ok(open(path)?.file_names().flatten().map(String::from).collect())
}

fn open(path: &Path) -> Result<ZipArchive<BufReader<File>>, Message> {
    let archive =
        ZipArchive::new(BufReader::new(folder::open(path, MOST_MIB)?.0)).map_err(|why| unreadable(path, why))?;
    if archive.len() > MOST_ENTRIES {
        return Err(msg!("pack-too-many-files", path = path.display(), limit = MOST_ENTRIES));
    }
    Ok(archive)
}
