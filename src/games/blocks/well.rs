//! The stack of locked cells.

use serde::{Deserialize, Serialize};

use super::piece::{Kind, Offset, Piece};

pub const ROWS: usize = 20;
pub const COLUMNS: usize = 10;
/// Room above the visible rows, for turning and for a stack that pokes out and comes back down.
const HEADROOM: usize = 4;

pub type Row = [Option<Kind>; COLUMNS];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Well {
    rows: [Row; HEADROOM + ROWS],
}

impl Well {
    pub fn visible(&self) -> &[Option<Kind>] {
        self.rows[HEADROOM..].as_flattened()
    }

    pub fn fits(&self, piece: Piece) -> bool {
        piece.cells().into_iter().all(|cell| index(cell).is_some_and(|(row, column)| self.rows[row][column].is_none()))
    }

    /// Where the piece would come to rest.
    pub fn landing(&self, mut piece: Piece) -> Piece {
        while self.fits(piece.moved((1, 0))) {
            piece = piece.moved((1, 0));
        }
        piece
    }

    /// Where a new piece appears: in full view, or as little above the rim as the stack demands.
    pub fn entry(&self, kind: Kind) -> Option<Piece> {
        let top = kind.shape()[0].0;
        let piece = Piece { kind, row: -top, column: (COLUMNS as i32 - kind.width()) / 2, quarter_turns: 0 };
        [piece, piece.moved((-1, 0))].into_iter().find(|&piece| self.fits(piece) && !visible_cells(piece).is_empty())
    }

    pub fn fill(&mut self, cells: impl IntoIterator<Item = Offset>, kind: Kind) {
        for (row, column) in cells.into_iter().filter_map(index) {
            self.rows[row][column] = Some(kind);
        }
    }

    /// Removes the full rows in view, and returns each with the number that it had, top first.
    pub fn clear_full_rows(&mut self) -> Vec<(usize, Row)> {
        let mut cleared = Vec::new();
        for row in HEADROOM..self.rows.len() {
            if self.rows[row].iter().all(Option::is_some) {
                cleared.push((row - HEADROOM, std::mem::take(&mut self.rows[row])));
                self.rows[..=row].rotate_right(1);
            }
        }
        cleared
    }
}

/// The piece's cells that are in view, numbered row by row.
pub fn visible_cells(piece: Piece) -> Vec<usize> {
    let cells = piece.cells().into_iter().filter_map(index);
    cells.filter_map(|(row, column)| Some(row.checked_sub(HEADROOM)? * COLUMNS + column)).collect()
}

fn index((row, column): Offset) -> Option<(usize, usize)> {
    let row = usize::try_from(row + HEADROOM as i32).ok().filter(|&row| row < HEADROOM + ROWS)?;
    Some((row, usize::try_from(column).ok().filter(|&column| column < COLUMNS)?))
}
