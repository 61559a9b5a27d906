//! Boards and answers as lines of text, for `tidepool puzzle`.

use super::Fifteen;
use super::board::{Board, CELLS};
use super::solver::shortest_solution;
use crate::games::row::{is_separator, read_rows, with_zeros};
use crate::games::{Game, Level};
use crate::msg;
use crate::text::{Message, inert_line, shorten};

const SIDE: usize = 4;

/// A new board as 16 numbers, row by row, with 0 for the gap.
pub fn puzzle_line(level: Level, seed: u64) -> String {
    spaced(Fifteen::deal(level, seed).tiles().iter().copied())
}

/// The fewest moves and then the tiles to slide, or `none`.
pub fn solve_line(line: &str) -> Result<String, Message> {
    let Ok(board) = Board::try_from(parse(line)?) else {
        return Ok("none".to_owned());
    };
    let solution = shortest_solution(&board);
    Ok(spaced([solution.len() as u8].into_iter().chain(solution)))
}

fn spaced(numbers: impl Iterator<Item = u8>) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
}

/// None if there is something other than tiles in the line.
pub fn count_cells(line: &str) -> Option<usize> {
    tiles(line).ok().map(|tiles| tiles.len())
}

fn tiles(line: &str) -> Result<Vec<u8>, Message> {
    if line.chars().all(is_separator) {
        return Ok(Vec::new());
    }
    // A dash is the gap, or a minus sign that must not be lost.
    let line = with_zeros(line, SIDE);
    line.split(|c| c != '-' && is_separator(c)).filter(|word| !word.is_empty()).map(parse_tile).collect()
}

/// From one line, or from a row on each.
fn parse(text: &str) -> Result<[u8; CELLS], Message> {
    let tiles = read_rows(text, SIDE, tiles)?;
    let tiles = <[u8; CELLS]>::try_from(tiles).map_err(|tiles| msg!("fifteen-wrong-count", count = tiles.len()))?;
    match (0..CELLS).find(|&cell| tiles[..cell].contains(&tiles[cell])) {
        Some(cell) => Err(msg!("fifteen-repeated-tile", tile = tiles[cell])),
        None => Ok(tiles),
    }
}

fn parse_tile(word: &str) -> Result<u8, Message> {
    if ["_", "__", ".", "-", "--", "*", "x", "X"].contains(&word) {
        return Ok(0);
    }
    let tile = word.parse().ok().filter(|&tile| usize::from(tile) < CELLS);
    tile.ok_or_else(|| msg!("fifteen-not-a-tile", word = inert_line(&shorten(word, 20))))
}
