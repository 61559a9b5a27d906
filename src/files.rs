//! Plumbing that the adapters share: our folder, and files that another program may read at any moment.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::msg;
use crate::text::Message;

const MAX_BYTES: u64 = 4 << 20;
const MAX_LINKS: usize = 40;

/// Tidepool's folder in a DSH home.
pub fn data_folder(home: &Path) -> PathBuf {
    home.join("tidepool")
}

/// Creates a folder and its missing parents, private to the user.
pub fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// A file that is created with these is private to the user, even in a folder that is not.
pub fn private_options() -> fs::OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Text as editors save it: UTF-8, or whatever its byte order mark says.
pub fn decoded(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes)
}

/// A whole file as text. One in an old code page is refused, as its names and prompts would be lost unnoticed.
pub fn text(bytes: &[u8]) -> Result<String, Message> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = with_plain_line_ends(text.into_owned());
    match text.lines().position(|line| line.contains('\0') || (is_malformed && line.contains('\u{fffd}'))) {
        Some(index) => Err(msg!("text-not-utf8", number = index + 1)),
        None => Ok(text),
    }
}

pub fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

pub fn unreadable(path: &Path, why: impl Into<io::Error>) -> Message {
    msg!("file-unreadable", path = path.display()).because(cause(why.into()))
}

/// Says what to do about it, where that is known.
pub fn cannot_write(path: &Path, why: io::Error) -> Message {
    match why.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            msg!("disk-full", path = path.display())
        }
        ErrorKind::ReadOnlyFilesystem | ErrorKind::PermissionDenied => msg!("file-read-only", path = path.display()),
        _ => msg!("file-unwritable", path = path.display(), why = why),
    }
}

/// A small file as text, or none if there is no such file.
pub fn read_text(path: &Path) -> io::Result<Option<String>> {
    read(path)?.map(|bytes| text_of(&bytes)).transpose()
}

pub fn text_of(bytes: &[u8]) -> io::Result<String> {
    io::read_to_string(decoded(bytes))
}

/// A small file, or none if there is no such file. It looks before it opens, as opening a pipe waits for a writer.
pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let open = |about: fs::Metadata| match about.is_file() {
        true => File::open(path),
        false => Err(io::Error::other(msg!("file-not-plain"))),
    };
    match fs::metadata(path).and_then(open) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        file => small(file?).map(Some),
    }
}

/// All of it, unless that is more than a small file.
pub fn small(source: impl Read) -> io::Result<Vec<u8>> {
    let mut contents = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut contents)? as u64 > MAX_BYTES {
        return Err(io::Error::new(ErrorKind::FileTooLarge, msg!("file-too-large", limit = MAX_BYTES >> 20)));
    }
    Ok(contents)
}

/// Our own refusals are translated, and the system's stay in its words.
pub fn cause(error: io::Error) -> Message {
    error.downcast().unwrap_or_else(|error| msg!("as-it-is", text = error))
}

/// Writes the file whole or not at all, keeping its permissions and any links to it. A new one is private.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = std::path::absolute(behind_links(path))?;
    let folder = path.parent().ok_or(ErrorKind::InvalidInput)?;
    let mut draft = tempfile::Builder::new().prefix(".tidepool-").suffix(".draft").tempfile_in(folder)?;
    draft.write_all(contents)?;
    if let Ok(old) = fs::metadata(&path) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and only root needs to.
            let _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    sync_folder(folder);
    Ok(())
}

/// Makes a new name outlast a power cut. Windows and some network drives cannot, and the file is in place all the same.
pub fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(behind_links(path))
}

/// A file whose lock ends when it is dropped. Closing alone would leave the lock with a child that is just being started.
#[derive(Debug)]
pub struct Lock(pub File);

impl Drop for Lock {
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

/// Holds only for the moment.
pub fn is_locked(path: &Path) -> bool {
    // A shared lock, so that two who look at once do not take each other for its holder.
    File::open(path).map(Lock).is_ok_and(|lock| matches!(lock.0.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_ends_with_its_holder_though_a_copy_of_the_file_stays_open() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let lock = Lock(file.reopen().unwrap());
        lock.0.lock().unwrap();
        let _inherited = lock.0.try_clone().unwrap();
        assert!(is_locked(file.path()));
        drop(lock);
        assert!(!is_locked(file.path()));
    }
}
