//! Input files with one item on each line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use rayon::prelude::*;

use crate::text::{Lang, Message};
use crate::{files, msg};

/// What is read is kept until all of it has been checked.
pub(super) const MOST_LINES: u32 = 10_000_000;
const MAX_LINE_BYTES: u64 = 1 << 20;
/// How much text is read at a time.
const CHUNK_BYTES: usize = 1 << 20;

pub(super) fn unreadable(path: &Path, why: io::Error) -> Message {
    msg!("file-unreadable", path = path.display()).because(files::cause(why))
}

/// Reads every line that is not blank, on all threads, or names the first bad one. `-` is stdin.
pub(super) fn read_each<T: Send>(
    path: &Path,
    lang: Lang,
    read: impl Fn(&str) -> Result<T, Message> + Sync,
) -> Result<Vec<T>, Message> {
    let source: Box<dyn Read + Send> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|why| unreadable(path, why))?),
    };
    let mut input = BufReader::with_capacity(1 << 16, files::decoded(source));
    let (mut items, mut lines_read) = (Vec::new(), 0);
    let mut chunk = read_chunk(&mut input);
    loop {
        let lines = chunk.map_err(|why| unreadable(path, why))?;
        if lines.is_empty() {
            return Ok(items);
        }
        // Only one thread can read, so it does that while the others parse.
        let results: Vec<_>;
        (results, chunk) = rayon::join(
            || lines.par_iter().with_max_len(64).map(|line| trimmed(line)?.map(&read).transpose()).collect(),
            || read_chunk(&mut input),
        );
        for item in results {
            lines_read += 1;
            if lines_read > MOST_LINES {
                return Err(msg!("file-too-many-lines", path = path.display(), limit = MOST_LINES));
            }
            items.extend(item.map_err(|why| msg!("file-line", number = lines_read, why = why.in_lang(lang)))?);
        }
    }
}

fn read_chunk(input: &mut impl BufRead) -> io::Result<Vec<Vec<u8>>> {
    let (mut lines, mut bytes) = (Vec::new(), 0);
    while bytes < CHUNK_BYTES {
        let mut line = Vec::new();
        match input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)? {
            0 => break,
            count => bytes += count,
        }
        lines.push(line);
    }
    Ok(lines)
}

fn trimmed(line: &[u8]) -> Result<Option<&str>, Message> {
    if line.len() as u64 > MAX_LINE_BYTES {
        return Err(msg!("line-too-long", limit = MAX_LINE_BYTES));
    }
    let line = str::from_utf8(line).expect("whole lines of decoded text are UTF-8");
    // Files joined with `cat` keep a byte order mark at each seam.
    Ok(Some(line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')).filter(|line| !line.is_empty()))
}
