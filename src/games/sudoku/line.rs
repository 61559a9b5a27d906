//! Grids as lines of text, for `tidepool puzzle`.

use super::deal::deal;
use super::grid::{CELLS, Grid};
use super::search::{Solutions, solve};
use crate::games::Level;
use crate::msg;
use crate::text::Message;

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

pub(super) fn read(line: &str) -> Result<Grid, Message> {
    let mut cells = Vec::with_capacity(CELLS);
    for (index, character) in line.chars().enumerate() {
        match character {
            '.' | '_' => cells.push(0),
            '0'..='9' => cells.push(character as u8 - b'0'),
            ',' | ';' | '|' | '/' | '+' | '-' | '\u{feff}' => {}
            _ if character.is_whitespace() => {}
            _ => return Err(msg!("sudoku-line-character", character = character.escape_debug(), position = index + 1)),
        }
    }
    cells.as_slice().try_into().map_err(|_| msg!("sudoku-line-length", count = cells.len()))
}
