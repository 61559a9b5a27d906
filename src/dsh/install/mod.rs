//! Puts the plugin into a DSH home, keeps it up to date and takes it out. DSH may be running meanwhile.

mod patch;
mod plugin;
mod yaml;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use patch::{Item, PatchError};

use crate::files::{self, create_private, data_folder};
use crate::msg;
use crate::text::{Message, inert_line};

/// What a patch file starts as when there was none. If it is all that is left at the end, the file goes too.
const NEW_PATCH: &[u8] = b"# DSH's patches for every profile. `tidepool connect` created this file.\n[]\n";

/// Installs the plugin, or mends or upgrades it. The message says what was done and what comes next.
pub fn connect(home: &Path) -> Result<Message, Message> {
    let _lock = lock(home)?;
    let file = patch_file(home);
    let refuse_if_off = || match inspect(home) {
        Ok(Installation::SwitchedOff) => Err(msg!("dsh-switched-off", file = file.display())),
        _ => Ok(()),
    };
    refuse_if_off()?;
    let installed = install(home)?;
    // An override of the user's may have been waiting for our item.
    refuse_if_off()?;
    Ok(match installed {
        Installed::Added => msg!("dsh-connected", file = file.display()),
        Installed::Mended => msg!("dsh-mended"),
        Installed::Unchanged => msg!("dsh-already-connected"),
    })
}

/// Removes our item and the plugin's files. Records and settings stay.
pub fn disconnect(home: &Path) -> Result<Message, Message> {
    let file = patch_file(home);
    if !file.exists() && !data_folder(home).exists() {
        return Ok(msg!("dsh-not-connected"));
    }
    let _lock = lock(home)?;
    let before = read_patch(home)?.unwrap_or_else(|| NEW_PATCH.to_vec());
    let after = patch::without_ours(&before).map_err(|error| refusal(home, error, Edit::Remove))?;
    if after != before {
        back_up(home, &before)?;
        let written = if after == NEW_PATCH { files::remove(&file) } else { files::replace(&file, &after) };
        written.map_err(cannot_write(&file))?;
    }
    plugin::remove_all_but(home, None).map_err(cannot_write(&data_folder(home)))?;
    Ok(if after == before { msg!("dsh-not-connected") } else { msg!("dsh-disconnected", file = file.display()) })
}

/// Whether DSH would load some version of the plugin. Deleting its folder is a way to uninstall it.
pub fn is_installed(home: &Path) -> bool {
    matches!(inspect(home), Ok(Installation::Current | Installation::Outdated | Installation::Damaged))
}

/// Replaces an installed plugin that is out of date or damaged, and says whether it did. It never installs one.
pub fn update(home: &Path) -> Result<bool, Message> {
    let is_due = || matches!(inspect(home), Ok(Installation::Outdated | Installation::Damaged));
    if !is_due() {
        return Ok(false);
    }
    let _lock = lock(home)?;
    // Another process may have updated it, or disconnected, while we waited.
    Ok(is_due() && install(home)? != Installed::Unchanged)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Installation {
    Absent,
    /// The patch file has no list at all, which stops DSH from starting.
    BlankPatch,
    /// By hand, which an upgrade must not undo.
    SwitchedOff,
    /// The item is there and its folder is not.
    FilesMissing,
    Outdated,
    Damaged,
    Current,
}

/// Fails where the patch file cannot be read or understood.
pub(super) fn inspect(home: &Path) -> Result<Installation, Message> {
    let Some(text) = read_patch(home)? else { return Ok(Installation::Absent) };
    let versions = patch::versions(&text).map_err(|error| refusal(home, error, Edit::None))?;
    Ok(if patch::is_blank(&text) {
        Installation::BlankPatch
    } else if versions.is_empty() {
        Installation::Absent
    } else if patch::is_switched_off(&text) {
        Installation::SwitchedOff
    } else if !versions.iter().any(|version| plugin::exists(home, version)) {
        Installation::FilesMissing
    } else if versions != [plugin::VERSION.as_str()] {
        Installation::Outdated
    } else if plugin::is_intact(home) {
        Installation::Current
    } else {
        Installation::Damaged
    })
}

pub(super) fn patch_file(home: &Path) -> PathBuf {
    home.join("cordis.patch.yml")
}

/// The name by which a running relay of this version knows itself.
pub(super) fn plugin_name() -> String {
    plugin::folder_name(&plugin::VERSION)
}

#[derive(PartialEq)]
enum Installed {
    Added,
    Mended,
    Unchanged,
}

fn install(home: &Path) -> Result<Installed, Message> {
    // The files come first: DSH loads them once the item appears, also one that the user adds by hand.
    let was_intact = plugin::is_intact(home);
    if !was_intact {
        plugin::write(home).map_err(cannot_write(&plugin::folder(home, &plugin::VERSION)))?;
    }
    let before = read_patch(home)?;
    let after = patch::with_item(before.as_deref().unwrap_or(NEW_PATCH), &item())
        .map_err(|error| refusal(home, error, Edit::Add))?;
    if before.as_ref() == Some(&after) {
        return Ok(if was_intact { Installed::Unchanged } else { Installed::Mended });
    }
    if let Some(before) = &before {
        back_up(home, before)?;
    }
    let file = patch_file(home);
    files::replace(&file, &after).map_err(|error| {
        msg!("dsh-patch-unwritable", file = file.display(), reason = error, item = item().block(0, "\n"))
    })?;
    // An old folder that stays behind is never loaded.
    let _ = plugin::remove_all_but(home, Some(&plugin::VERSION));
    Ok(Installed::Added)
}

fn item() -> Item<'static> {
    Item { version: &plugin::VERSION }
}

/// Makes other Tidepools wait until the returned file is dropped.
fn lock(home: &Path) -> Result<File, Message> {
    let take = || -> io::Result<File> {
        create_private(&data_folder(home))?;
        let file = File::create(data_folder(home).join("install.lock"))?;
        file.lock()?;
        Ok(file)
    };
    take().map_err(cannot_write(&data_folder(home)))
}

fn read_patch(home: &Path) -> Result<Option<Vec<u8>>, Message> {
    let file = patch_file(home);
    files::read(&file).map_err(|error| msg!("dsh-cannot-read", file = file.display()).because(files::cause(error)))
}

fn back_up(home: &Path, patch: &[u8]) -> Result<(), Message> {
    let backup = data_folder(home).join("cordis.patch.yml.bak");
    files::replace(&backup, patch).map_err(cannot_write(&backup))
}

fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> Message {
    move |error| files::cannot_write(path, error)
}

/// What the user is asked to do by hand.
enum Edit {
    Add,
    Remove,
    None,
}

fn refusal(home: &Path, error: PatchError, edit: Edit) -> Message {
    let (fault, line, reason) = match error {
        PatchError::Syntax(error) => ("syntax", error.line, inert_line(&error.reason)),
        PatchError::NotAList => ("shape", 0, String::new()),
        PatchError::Unsafe => ("unsafe", 0, String::new()),
    };
    let mut message = match edit {
        Edit::Add => msg!("dsh-patch-add-by-hand", item = item().block(0, "\n")),
        Edit::Remove => msg!("dsh-patch-remove-by-hand"),
        Edit::None => msg!("dsh-patch-fault"),
    };
    let file = patch_file(home);
    message
        .args
        .extend(msg!("dsh-patch-fault", file = file.display(), fault = fault, line = line, reason = reason).args);
    message
}
