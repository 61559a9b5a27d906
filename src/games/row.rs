//! What boards in text have in common.

use std::borrow::Cow;

use crate::msg;
use crate::text::Message;

/// What stands between cells and rows: punctuation, quotes, brackets and the rules of a drawn grid.
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|/+-=\"'[](){}，、\u{feff}".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c)
}

/// A row or a whole board as a spreadsheet saves it, with a 0 for each empty cell.
pub(super) fn with_zeros(line: &str, side: usize) -> Cow<'_, str> {
    let fields = || line.split([',', ';', '\t']).map(str::trim);
    if ![side, side * side].contains(&fields().count()) || line.chars().all(is_separator) {
        return line.into();
    }
    let is_empty = |field: &str| field.chars().all(is_separator);
    fields().map(|field| if is_empty(field) { "0" } else { field }).collect::<Vec<_>>().join(",").into()
}

/// The cells of all lines. If more than one has any, each must be a whole row.
pub(super) fn read_rows(
    text: &str,
    side: usize,
    read: fn(&str) -> Result<Vec<u8>, Message>,
) -> Result<Vec<u8>, Message> {
    let mut rows = text.lines().map(read).collect::<Result<Vec<_>, _>>()?;
    rows.retain(|row| !row.is_empty());
    match rows.iter().position(|row| row.len() != side).filter(|_| rows.len() > 1) {
        Some(row) => Err(msg!("board-row-length", row = row + 1, count = rows[row].len(), side = side)),
        None => Ok(rows.concat()),
    }
}
