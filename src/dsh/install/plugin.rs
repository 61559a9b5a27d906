//! The embedded plugin, and its copy in the home.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{fs, io};

use include_dir::{Dir, File, include_dir};
use sha2::{Digest, Sha256};

use crate::files::{create_private, data_folder, replace};

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/dsh-plugin");

/// A hash of the plugin's code.
pub static VERSION: LazyLock<String> = LazyLock::new(|| {
    let mut hash = Sha256::new();
    for module in modules() {
        hash.update(module.path().as_os_str().as_encoded_bytes());
        hash.update(module.contents());
    }
    hash.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect()
});

const ENTRY: &str = "index.mjs";
const FOLDER_PREFIX: &str = "plugin-";

/// The entry comes last, because DSH loads the plugin only if that file exists.
fn modules() -> Vec<&'static File<'static>> {
    let mut modules: Vec<_> = SOURCE.files().filter(|file| file.path().extension() == Some("mjs".as_ref())).collect();
    modules.sort_by_key(|module| (module.path() == Path::new(ENTRY), module.path()));
    modules
}

pub fn folder_name(version: &str) -> String {
    format!("{FOLDER_PREFIX}{version}")
}

pub fn folder(home: &Path, version: &str) -> PathBuf {
    data_folder(home).join(folder_name(version))
}

pub fn exists(home: &Path, version: &str) -> bool {
    folder(home, version).join(ENTRY).is_file()
}

/// Whether this version's files are all there and unchanged.
pub fn is_intact(home: &Path) -> bool {
    let folder = folder(home, &VERSION);
    modules().iter().all(|module| fs::read(folder.join(module.path())).is_ok_and(|copy| copy == module.contents()))
}

pub fn write(home: &Path) -> io::Result<()> {
    let folder = folder(home, &VERSION);
    create_private(&folder)?;
    modules().iter().try_for_each(|module| replace(&folder.join(module.path()), module.contents()))
}

/// Removes every version's folder but the one to keep. A DSH that has loaded one no longer needs its files.
pub fn remove_all_but(home: &Path, keep: Option<&str>) -> io::Result<()> {
    for entry in fs::read_dir(data_folder(home))? {
        let entry = entry?;
        let name = entry.file_name();
        let Some(version) = name.to_str().and_then(|name| name.strip_prefix(FOLDER_PREFIX)) else { continue };
        if Some(version) != keep && version.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}
