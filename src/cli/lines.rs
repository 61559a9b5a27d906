//! Input files of many entries, each on a line or on several.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use super::layout::{Layout, Piece};
use crate::files::{decoded, unreadable, with_plain_line_ends};
use crate::text::{Lang, Message};
use crate::{msg, tr};

/// What is read is kept until all of it has been checked.
pub(super) const MOST_LINES: u32 = 10_000_000;
const MAX_ENTRY_BYTES: usize = 1 << 20;
/// How much text is read at a time.
const CHUNK_BYTES: usize = 1 << 20;

#[derive(Default)]
struct Chunk {
    text: String,
    entries: Vec<Range<usize>>,
    /// What follows is the start of something that the next chunk ends.
    end: usize,
    is_last: bool,
}

/// Reads every entry, on all threads, or names the first bad one. `-` is stdin.
pub(super) fn read_each<T: Send>(
    path: &Path,
    layout: Layout,
    lang: Lang,
    read: impl Fn(&str) -> Result<T, Message> + Sync,
) -> Result<Vec<T>, Message> {
    let source: Box<dyn Read + Send> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(|why| unreadable(path, why))?),
    };
    let read = |entry: &str| match entry.len() > MAX_ENTRY_BYTES {
        true => Err(msg!("line-too-long", limit = MAX_ENTRY_BYTES)),
        false => read(entry),
    };
    let mut input = BufReader::with_capacity(1 << 16, decoded(source));
    let (mut items, mut lines_read, mut chunk) = (Vec::new(), 0, Chunk::default());
    loop {
        let Chunk { text, entries, end, is_last } = &chunk;
        // Only one thread can read, so it does that while the others parse.
        let ((lines, results), next): ((_, Vec<_>), _) = rayon::join(
            || {
                let results = entries.par_iter().with_max_len(64).map(|entry| read(&text[entry.clone()]));
                (line_ends(&text[..*end]), results.collect())
            },
            || (!is_last).then(|| Chunk::read(&mut input, &text[*end..], layout)),
        );
        // The last chunk is given a line end of its own.
        let most = MOST_LINES as usize;
        if lines_read + lines > most + 1 || items.len() + entries.len() > most {
            return Err(msg!("file-too-many-lines", path = path.display(), limit = MOST_LINES));
        }
        for (entry, item) in entries.iter().zip(results) {
            items.push(item.map_err(|why| {
                let number = lines_read + line_ends(&text[..entry.start]) + 1;
                match text[entry.clone()].trim_end().contains('\n') {
                    true => msg!("file-entry", number = number).because(why),
                    false => msg!("file-line", number = number).because(why),
                }
            })?);
        }
        let Some(next) = next else { break };
        (lines_read, chunk) = (lines_read + lines, next.map_err(|why| unreadable(path, why))?);
    }
    if items.is_empty() {
        super::complain(&tr!(lang, "file-no-entries", path = path.display()));
    }
    Ok(items)
}

impl Chunk {
    fn read(input: &mut impl BufRead, begun: &str, layout: Layout) -> io::Result<Self> {
        let mut bytes = Vec::with_capacity(begun.len() + CHUNK_BYTES + 4);
        bytes.extend(begun.as_bytes());
        let mut is_last = input.take(CHUNK_BYTES as u64).read_to_end(&mut bytes)? < CHUNK_BYTES;
        // Neither a character nor a CRLF is cut in two.
        while !is_last
            && let Some(&next) = input.fill_buf()?.first()
            && (next & 0xc0 == 0x80 || (next == b'\n' && bytes.last() == Some(&b'\r')))
        {
            bytes.push(next);
            input.consume(1);
        }
        let mut text = with_plain_line_ends(String::from_utf8(bytes).expect("decoded text is UTF-8"));
        if is_last {
            // A blank line ends whatever is open.
            text += if text.ends_with('\n') { "\n" } else { "\n\n" };
        }
        let (mut entries, mut end) = (Vec::new(), 0);
        while end < text.len() {
            let rest = &text[end..];
            match layout.first_piece(rest) {
                Some(Piece::Filler(length)) => end += length,
                Some(Piece::Entry(length)) => {
                    entries.push(end..end + length);
                    end += length;
                }
                // It never ends, or too late, and reading it will say so.
                None if is_last || rest.len() > MAX_ENTRY_BYTES => {
                    entries.push(end..end + rest.strip_suffix('\n').unwrap_or(rest).len());
                    (end, is_last) = (text.len(), true);
                }
                None => break,
            }
        }
        Ok(Self { text, entries, end, is_last })
    }
}

fn line_ends(text: &str) -> usize {
    text.matches('\n').count()
}
