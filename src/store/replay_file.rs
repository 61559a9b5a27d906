//! Replay files, wherever the user keeps them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::chess::replay::{MAX_FILE_BYTES, Replay};
use crate::text::{Lang, Message};
use crate::{files, msg};

/// Reads and checks one; `-` is stdin. It touches nothing of ours.
pub fn read(path: &Path, lang: Lang) -> Result<Replay, Message> {
    let text = || {
        let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        files::decoded(source).take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        io::Result::Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    let text = text().map_err(|why| files::unreadable(path, why))?;
    Replay::from_file(&text).map_err(|why| msg!("file-bad", path = path.display(), why = why.in_lang(lang)))
}
