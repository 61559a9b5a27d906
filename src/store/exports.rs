//! Files that the window exports, which all go to one folder.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::{Store, cannot_write, create_private};
use crate::text::Message;

pub(super) const EXPORTS: &str = "exports";

impl Store {
    /// Writes a new file, private to the user and named after the time, and returns its path.
    pub fn export(
        &self,
        prefix: &str,
        extension: &str,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<PathBuf, Message> {
        let folder = self.source.folder.join(EXPORTS);
        create_private(&folder)?;
        let now = super::local_now();
        let (prefix, suffix) = (format!("{prefix}{}-", now.strftime("%Y%m%d-%H%M%S")), format!(".{extension}"));
        let write = || -> io::Result<PathBuf> {
            let file = tempfile::Builder::new().prefix(&prefix).rand_bytes(3).suffix(&suffix).tempfile_in(&folder)?;
            let mut out = BufWriter::new(file.as_file());
            contents(&mut out)?;
            out.into_inner()?.sync_all()?;
            crate::files::sync_folder(&folder);
            Ok(file.keep()?.1)
        };
        write().map_err(|why| cannot_write(&folder, why))
    }
}
