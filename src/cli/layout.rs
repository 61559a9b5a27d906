//! Where one entry of an input file ends and the next begins.

/// A line of JSON that is longer than this is not taken for one entry by its looks.
const USUAL_LINE_BYTES: usize = 4096;
/// A longer gap in a spreadsheet is passed over in parts.
const MOST_GAP_LINES: usize = 10_000;
const COMMENTS: [&str; 3] = ["#", "//", "```"];

#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// JSON objects with a `seed`: on a line each, pretty-printed, or in an array.
    Battles,
    /// Square boards, on a line each or with a row on each line.
    Boards(Shape),
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub side: usize,
    /// How many rows there are between two blank lines.
    pub band: usize,
    /// None for a line with something else in it.
    pub count_cells: fn(&str) -> Option<usize>,
    /// Whether a line with no cells may be a row of holes, as well as a rule or a gap.
    pub is_hollow: fn(&str) -> bool,
}

/// With its length in bytes, which is never 0.
pub(super) enum Piece {
    Entry(usize),
    Filler(usize),
}

impl Layout {
    /// None if the text ends before its first piece does.
    pub fn first_piece(self, text: &str) -> Option<Piece> {
        match self {
            Self::Battles => battle(text),
            Self::Boards(shape) => board(text, shape),
        }
    }
}

/// Files joined with `cat` keep a byte order mark at each seam.
fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

fn is_comment(text: &str) -> bool {
    COMMENTS.iter().any(|mark| text.starts_with(mark))
}

fn battle(text: &str) -> Option<Piece> {
    let rest = text.trim_start_matches(|c| is_space(c) || matches!(c, ',' | '[' | ']'));
    if rest.len() < text.len() {
        // Spaces without end are a line that is too long.
        (!rest.is_empty() || text.contains('\n')).then_some(Piece::Filler(text.len() - rest.len()))
    } else if text.starts_with('{') {
        let line = text[..text.floor_char_boundary(USUAL_LINE_BYTES)].split_once('\n').map(|(line, _)| line.trim_end());
        let whole = line.filter(|line| line.ends_with('}'));
        whole.map(str::len).or_else(|| object_length(text)).map(Piece::Entry)
    } else if let Some(comment) = text.strip_prefix("/*") {
        comment.find("*/").map(|length| Piece::Filler(length + 4))
    } else {
        text.find('\n').map(if is_comment(text) { Piece::Filler } else { Piece::Entry })
    }
}

/// An object that was cut short ends with its line if a string is open or the next battle follows.
fn object_length(text: &str) -> Option<usize> {
    let (bytes, mut at, mut depth, mut is_quoted) = (text.as_bytes(), 0, 0, false);
    loop {
        match (is_quoted, &bytes[at.min(bytes.len())..]) {
            (_, []) => return None,
            (true, [b'\n', ..]) => return Some(at),
            (true, [b'\\', ..]) => at += 1,
            (_, [b'"', ..]) => is_quoted = !is_quoted,
            (false, [b'\n', next @ ..]) if next.starts_with(b"{\"seed\"") => return Some(at),
            (false, [b'/', b'/', ..]) => at += text[at..].find('\n')? - 1,
            (false, [b'/', b'*', ..]) => at += text[at + 2..].find("*/")? + 3,
            (false, [b'{', ..]) => depth += 1,
            (false, [b'}', ..]) if depth == 1 => return Some(at + 1),
            (false, [b'}', ..]) => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}

fn whole_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n').map_while(|line| line.strip_suffix('\n'))
}

/// How many lines at the start are of a kind, up to `most`, and their length with their line ends.
fn run_of(text: &str, most: usize, is_it: impl Fn(&str) -> bool) -> Option<(usize, usize)> {
    let (mut lines, mut count, mut length) = (whole_lines(text), 0, 0);
    while count < most
        && let Some(line) = Some(lines.next()?).filter(|line| is_it(line))
    {
        (count, length) = (count + 1, length + line.len() + 1);
    }
    Some((count, length))
}

fn board(text: &str, Shape { side, band, count_cells, is_hollow }: Shape) -> Option<Piece> {
    // Hollow lines are rows only where that makes exactly one grid. Any others are passed over together, so that the last
    // of them is not taken for the first row of what follows.
    let gap_at = |at: usize| run_of(&text[at..], MOST_GAP_LINES, is_hollow).map(|(_, length)| length);
    let mut lines = whole_lines(text);
    let first = lines.next()?;
    let (words, mut length) = (first.trim_matches(is_space), first.len());
    let is_title = words.chars().take_while(|c| c.is_alphabetic()).any(|c| !matches!(c, 'x' | 'X'));
    let count = count_cells(first);
    if count == Some(side) || (count == Some(0) && is_hollow(first)) {
        let (rows, length) = run_of(text, side + 1, |line| is_hollow(line) || count_cells(line) == Some(side))?;
        if rows == side && !whole_lines(&text[..length]).all(is_hollow) {
            return Some(Piece::Entry(length - 1));
        }
    }
    match count {
        _ if is_comment(words) => return Some(Piece::Filler(length + 1)),
        Some(0) => return Some(Piece::Filler(gap_at(0)?.max(length + 1))),
        Some(count) if count == side => {}
        // Such as "Grid 01", above a grid or the rule at its top.
        None if is_title && words.chars().filter(char::is_ascii_digit).count() < side => {
            let is_above_grid = |next: &str| count_cells(next) == Some(side) || next.contains("--") || is_hollow(next);
            let is_filler = lines.next().is_some_and(is_above_grid);
            let has_next = text[length + 1..].contains('\n');
            return has_next.then_some(if is_filler { Piece::Filler(length + 1) } else { Piece::Entry(length) });
        }
        _ => return Some(Piece::Entry(length)),
    }
    let mut rows = 1;
    while rows < side {
        let line = lines.next()?;
        match count_cells(line) {
            Some(0) if line.trim_matches(is_space).is_empty() && rows % band != 0 => break,
            Some(0) => {}
            _ => rows += 1,
        }
        length += 1 + line.len();
    }
    Some(Piece::Entry(length + if rows == side { gap_at(length + 1)? } else { 0 }))
}
