//! Shortest solutions, by iterative-deepening A* over additive pattern databases.

use std::sync::{LazyLock, OnceLock};

use arrayvec::ArrayVec;

use super::board::{Board, CELLS, GAP, neighbours, reflect, reflect_tile};
use super::pattern::{Pattern, Placement};

const MOST_PATTERNS: usize = 4;
const SMALL_PATTERNS: &[&[u8]] = &[&[1, 2, 5, 6], &[3, 4, 7, 8], &[9, 10, 13, 14], &[11, 12, 15]];
const LARGE_PATTERNS: &[&[u8]] = &[&[1, 2, 3, 5, 6, 7], &[9, 10, 11, 13, 14, 15], &[4, 8, 12]];
/// Searching this many boards takes less time than building the large tables.
const SMALL_SEARCH_BUDGET: u64 = 5_000_000;

static SMALL_TABLES: LazyLock<Tables> = LazyLock::new(|| Tables::build(SMALL_PATTERNS));
static LARGE_TABLES: OnceLock<Tables> = OnceLock::new();

/// The tiles to slide, in order. Moves are always tried in one order, so the answer is the same from either tables.
pub fn shortest_solution(board: &Board) -> Vec<u8> {
    if LARGE_TABLES.get().is_none()
        && let Some(solution) = SMALL_TABLES.solve(board, SMALL_SEARCH_BUDGET)
    {
        return solution;
    }
    let tables = LARGE_TABLES.get_or_init(|| Tables::build(LARGE_PATTERNS));
    tables.solve(board, u64::MAX).expect("every board can be solved")
}

/// Patterns that share out the tiles. Each counts only its own tiles' moves, so their sum is a lower bound.
struct Tables {
    patterns: Vec<Pattern>,
    pattern_of_tile: [usize; CELLS],
}

impl Tables {
    fn build(groups: &[&'static [u8]]) -> Self {
        let mut pattern_of_tile = [0; CELLS];
        for (index, tiles) in groups.iter().enumerate() {
            tiles.iter().for_each(|&tile| pattern_of_tile[usize::from(tile)] = index);
        }
        Self { patterns: groups.iter().map(|tiles| Pattern::build(tiles)).collect(), pattern_of_tile }
    }

    /// Gives up after looking at the moves of `budget` boards.
    fn solve(&self, board: &Board, budget: u64) -> Option<Vec<u8>> {
        let mut search = Search {
            tables: self,
            neighbours: std::array::from_fn(|cell| neighbours(cell).collect()),
            tiles: *board.tiles(),
            straight: Bound::new(self, board),
            reflected: Bound::new(self, &board.reflected()),
            budget,
            backwards: Vec::new(),
        };
        let (gap, mut length) = (board.gap(), search.straight.total.max(search.reflected.total));
        while !search.finishes_within(length, gap, gap) {
            if search.budget == 0 {
                return None;
            }
            // The gap changes colour on a chessboard at every move, so all solutions share the bound's parity.
            length += 2;
        }
        search.backwards.reverse();
        Some(search.backwards)
    }
}

/// A lower bound on a board's moves, kept up to date tile by tile.
struct Bound {
    placements: [Placement; MOST_PATTERNS],
    total: u8,
}

/// The part of a [`Bound`] that one move changes.
struct Change {
    pattern: usize,
    placement: Placement,
    total: u8,
}

impl Bound {
    fn new(tables: &Tables, board: &Board) -> Self {
        let mut placements = [Placement::default(); MOST_PATTERNS];
        for (index, pattern) in tables.patterns.iter().enumerate() {
            placements[index] = pattern.place(board);
        }
        Self { placements, total: placements.iter().map(|placement| placement.distance).sum() }
    }

    #[inline]
    fn after(&self, tables: &Tables, tile: u8, from: usize, to: usize) -> Change {
        let pattern = tables.pattern_of_tile[usize::from(tile)];
        let before = self.placements[pattern];
        let placement = tables.patterns[pattern].slide(before, from, to);
        Change { pattern, placement, total: self.total - before.distance + placement.distance }
    }

    /// Applies a change, or takes it back if it has been applied.
    #[inline]
    fn toggle(&mut self, change: &mut Change) {
        std::mem::swap(&mut self.placements[change.pattern], &mut change.placement);
        std::mem::swap(&mut self.total, &mut change.total);
    }
}

struct Search<'a> {
    tables: &'a Tables,
    neighbours: [ArrayVec<usize, 4>; CELLS],
    tiles: [u8; CELLS],
    straight: Bound,
    /// The reflected board splits the tiles another way, which gives a second bound from the same tables.
    reflected: Bound,
    budget: u64,
    /// The solution, filled in from its last move as the search returns.
    backwards: Vec<u8>,
}

impl Search<'_> {
    fn finishes_within(&mut self, moves: u8, gap: usize, last_gap: usize) -> bool {
        if self.straight.total == 0 {
            return true;
        }
        if self.budget == 0 {
            return false;
        }
        self.budget -= 1;
        for index in 0..self.neighbours[gap].len() {
            let from = self.neighbours[gap][index];
            if from == last_gap {
                continue;
            }
            let tile = self.tiles[from];
            let mut straight = self.straight.after(self.tables, tile, from, gap);
            if straight.total >= moves {
                continue;
            }
            let mut reflected = self.reflected.after(self.tables, reflect_tile(tile), reflect(from), reflect(gap));
            if reflected.total >= moves {
                continue;
            }
            (self.tiles[from], self.tiles[gap]) = (GAP, tile);
            self.straight.toggle(&mut straight);
            self.reflected.toggle(&mut reflected);
            if self.finishes_within(moves - 1, from, gap) {
                self.backwards.push(tile);
                return true;
            }
            (self.tiles[from], self.tiles[gap]) = (tile, GAP);
            self.straight.toggle(&mut straight);
            self.reflected.toggle(&mut reflected);
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use rand::SeedableRng;
    use rand_pcg::Pcg32;

    use super::*;

    fn solves(mut board: Board, solution: &[u8]) -> bool {
        solution.iter().for_each(|&tile| board.slide(board.cell_of(tile)));
        board == Board::SOLVED
    }

    #[test]
    fn patterns_share_out_every_tile_once() {
        for groups in [SMALL_PATTERNS, LARGE_PATTERNS] {
            assert!(groups.len() <= MOST_PATTERNS && groups.iter().all(|tiles| tiles.is_sorted()));
            let mut tiles = groups.concat();
            tiles.sort_unstable();
            assert_eq!(tiles, (1..=15).collect::<Vec<u8>>());
        }
    }

    #[test]
    fn solutions_are_as_short_as_breadth_first_search_finds() {
        let mut seen = HashSet::from([Board::SOLVED]);
        let mut layer = vec![Board::SOLVED];
        for depth in 0..=14 {
            for board in layer.iter().step_by(layer.len() / 200 + 1) {
                let solution = shortest_solution(board);
                assert_eq!(solution.len(), depth, "{board:?}");
                assert!(solves(*board, &solution));
            }
            let successors = layer.iter().flat_map(|&board| {
                neighbours(board.gap()).map(move |from| {
                    let mut next = board;
                    next.slide(from);
                    next
                })
            });
            layer = successors.filter(|&next| seen.insert(next)).collect();
        }
    }

    #[test]
    fn the_answer_does_not_depend_on_the_tables() {
        let rows = Tables::build(&[&[1, 2, 3, 4], &[5, 6, 7, 8], &[9, 10, 11, 12], &[13, 14, 15]]);
        for seed in 0..30 {
            let board = Board::shuffled(36, &mut Pcg32::seed_from_u64(seed));
            let solution = shortest_solution(&board);
            assert!(solves(board, &solution));
            assert_eq!(shortest_solution(&board.reflected()).len(), solution.len());
            assert_eq!(rows.solve(&board, u64::MAX), Some(solution));
        }
        assert!(LARGE_TABLES.get().is_none(), "near boards must not pay for the large tables");
    }

    #[test]
    fn a_search_gives_up_when_its_budget_is_spent() {
        let board = Board::shuffled(1000, &mut Pcg32::seed_from_u64(1));
        assert_eq!(SMALL_TABLES.solve(&board, 100), None);
    }
}
