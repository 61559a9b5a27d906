//! Grids as lines of text, for `tidepool puzzle`.

use super::deal::deal;
use super::grid::{CELLS, Grid};
use super::search::{Solutions, solve};
use crate::games::Level;
use crate::games::row::{is_separator, read_rows, with_zeros};
use crate::msg;
use crate::text::Message;

const SIDE: usize = 9;

/// The board that this level and seed deal: 81 characters, with `.` for a hole.
pub fn puzzle_line(level: Level, seed: u64) -> String {
    write(&deal(level, seed).givens)
}

/// The solution, `none` or `many`.
pub fn solve_line(line: &str) -> Result<String, Message> {
    Ok(match solve(&read(line)?) {
        Solutions::None => "none".to_owned(),
        Solutions::One(solution) => write(&solution),
        Solutions::Many => "many".to_owned(),
    })
}

fn write(grid: &Grid) -> String {
    grid.iter().map(|&digit| if digit == 0 { '.' } else { char::from(b'0' + digit) }).collect()
}

/// None if there is something other than cells in the line.
pub fn count_cells(line: &str) -> Option<usize> {
    cells(line).ok().map(|cells| cells.len())
}

/// Nine empty cells of a spreadsheet, or nine dashes: a row of holes, or else a gap or a rule.
pub fn is_hollow(line: &str) -> bool {
    line.chars().all(is_separator) && [line.split([',', ';', '\t']).count(), line.matches('-').count()].contains(&SIDE)
}

/// From one line, or from a row on each.
pub(super) fn read(text: &str) -> Result<Grid, Message> {
    let row = |line: &str| if is_hollow(line) { Ok(vec![0; SIDE]) } else { cells(line) };
    let cells = read_rows(text, SIDE, if text.lines().count() == SIDE { row } else { cells })?;
    cells.try_into().map_err(|cells: Vec<_>| match cells.len() {
        count @ SIDE..CELLS if count % SIDE == 0 => msg!("sudoku-rows-missing", count = count),
        count => msg!("sudoku-line-length", count = count),
    })
}

fn cells(line: &str) -> Result<Vec<u8>, Message> {
    if line.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit()) {
        return Ok(line.bytes().map(|byte| byte.saturating_sub(b'0')).collect());
    }
    let mut cells = Vec::with_capacity(CELLS);
    for (index, character) in with_zeros(line, SIDE).chars().enumerate() {
        match character {
            '.' | '_' | '*' | '?' | 'x' | 'X' | '·' => cells.push(Some(0)),
            '0'..='9' => cells.push(Some(character as u8 - b'0')),
            '-' => cells.push(None),
            _ if is_separator(character) => {}
            _ => return Err(msg!("sudoku-line-character", character = character.escape_debug(), position = index + 1)),
        }
    }
    // A dash is a hole where that makes a whole row or board, and otherwise part of a rule.
    let has_dashes_for_holes = [SIDE, CELLS].contains(&cells.len()) && cells.iter().any(Option::is_some);
    Ok(cells.into_iter().filter_map(|cell| cell.or(has_dashes_for_holes.then_some(0))).collect())
}
