//! Pattern databases: the fewest moves that a few tiles need to get home when all other tiles move for free.
//!
//! An entry is addressed by a *shape* (the cells that the tiles fill, and which enclosed region holds the gap) and an
//! *order* (which tile comes first, second and so on, row by row). That wastes no entry, and the table can be its own
//! breadth-first queue. Knowing the gap's region gives higher bounds than the tiles alone would.

use arrayvec::ArrayVec;

use super::board::{Board, CELLS, SIDE, home, neighbours};

/// With more, shapes and orders would outgrow `u16` and the table would take about 100 MB.
const MOST_TILES: usize = 6;
const UNREACHED: u8 = u8::MAX;

/// One bit a cell.
type CellSet = u16;
type Order = ArrayVec<u8, MOST_TILES>;

pub struct Pattern {
    tiles: &'static [u8],
    shapes: Shapes,
    orders: Orders,
    distances: Vec<u8>,
}

/// Where a pattern's tiles are, and how many moves they need from there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    filled: CellSet,
    order: u16,
    pub distance: u8,
}

impl Pattern {
    /// `tiles` must be in ascending order.
    pub fn build(tiles: &'static [u8]) -> Self {
        let (shapes, orders) = (Shapes::new(tiles.len()), Orders::new(tiles.len()));
        let mut distances = vec![UNREACHED; shapes.all.len() * orders.count];
        let homes = tiles.iter().fold(0, |set, &tile| set | 1 << home(tile));
        let goal = shapes.index(homes, Board::SOLVED.gap());
        distances[goal * orders.count] = 0;

        let mut frontier = vec![false; shapes.all.len()];
        frontier[goal] = true;
        let mut reached = Vec::with_capacity(orders.count);
        let mut depth = 0;
        while frontier.contains(&true) {
            let mut next_frontier = vec![false; frontier.len()];
            for (index, shape) in shapes.all.iter().enumerate().filter(|&(index, _)| frontier[index]) {
                let row = &distances[index * orders.count..][..orders.count];
                reached.clear();
                reached.extend((0..orders.count).filter(|&order| row[order] == depth));
                if reached.is_empty() {
                    continue;
                }
                for (from, to) in shape.moves() {
                    let next = shapes.index(moved(shape.filled, from, to), from);
                    let reordered = orders.after_move(shape.filled, from, to);
                    let row = &mut distances[next * orders.count..][..orders.count];
                    for &order in &reached {
                        let distance = &mut row[usize::from(reordered[order])];
                        *distance = (*distance).min(depth + 1);
                    }
                    next_frontier[next] = true;
                }
            }
            frontier = next_frontier;
            depth += 1;
        }
        Self { tiles, shapes, orders, distances }
    }

    pub fn place(&self, board: &Board) -> Placement {
        let mut filled = 0;
        let mut order = Order::new();
        for (cell, tile) in board.tiles().iter().enumerate() {
            if let Ok(member) = self.tiles.binary_search(tile) {
                filled |= 1 << cell;
                order.push(member as u8);
            }
        }
        self.look_up(filled, rank(&order), board.gap())
    }

    /// Follows a move of one of this pattern's tiles. Other moves keep the gap in its region, so they change nothing.
    #[inline]
    pub fn slide(&self, before: Placement, from: usize, to: usize) -> Placement {
        let order = self.orders.after_move(before.filled, from, to)[usize::from(before.order)];
        self.look_up(moved(before.filled, from, to), order, from)
    }

    #[inline]
    fn look_up(&self, filled: CellSet, order: u16, gap: usize) -> Placement {
        let distance = self.distances[self.shapes.index(filled, gap) * self.orders.count + usize::from(order)];
        Placement { filled, order, distance }
    }
}

fn moved(filled: CellSet, from: usize, to: usize) -> CellSet {
    filled ^ (1 << from) ^ (1 << to)
}

fn cells(set: CellSet) -> impl Iterator<Item = usize> {
    (0..CELLS).filter(move |cell| set & 1 << cell != 0)
}

struct Shape {
    filled: CellSet,
    gap_region: CellSet,
}

impl Shape {
    fn new(filled: CellSet, gap: usize) -> Self {
        const FIRST_COLUMN: CellSet = 0x1111;
        const LAST_COLUMN: CellSet = 0x8888;
        let mut region: CellSet = 1 << gap;
        loop {
            let sideways = (region & !LAST_COLUMN) << 1 | (region & !FIRST_COLUMN) >> 1;
            let grown = (region | sideways | region << SIDE | region >> SIDE) & !filled;
            if grown == region {
                return Self { filled, gap_region: region };
            }
            region = grown;
        }
    }

    /// Each `(from, to)` that one of the tiles can make.
    fn moves(&self) -> impl Iterator<Item = (usize, usize)> {
        cells(self.filled)
            .flat_map(|from| neighbours(from).map(move |to| (from, to)))
            .filter(|(_, to)| self.gap_region & 1 << to != 0)
    }
}

/// Numbers every shape of one size.
struct Shapes {
    all: Vec<Shape>,
    /// For each set of filled cells, its row in `by_gap`.
    rows: Vec<u16>,
    by_gap: Vec<[u16; CELLS]>,
}

impl Shapes {
    fn new(size: usize) -> Self {
        let mut shapes = Self { all: Vec::new(), rows: vec![0; 1 << CELLS], by_gap: Vec::new() };
        for filled in (0..=CellSet::MAX).filter(|set| set.count_ones() as usize == size) {
            let mut by_gap = [0; CELLS];
            let mut unnumbered = !filled;
            while unnumbered != 0 {
                let shape = Shape::new(filled, unnumbered.trailing_zeros() as usize);
                cells(shape.gap_region).for_each(|gap| by_gap[gap] = shapes.all.len() as u16);
                unnumbered &= !shape.gap_region;
                shapes.all.push(shape);
            }
            shapes.rows[usize::from(filled)] = shapes.by_gap.len() as u16;
            shapes.by_gap.push(by_gap);
        }
        shapes
    }

    #[inline]
    fn index(&self, filled: CellSet, gap: usize) -> usize {
        self.by_gap[usize::from(self.rows[usize::from(filled)])][gap].into()
    }
}

/// What moves do to the ranks of the orders of one size.
struct Orders {
    size: usize,
    count: usize,
    /// By the moving tile's place in the order before, its place after, and the order's rank before.
    reordered: Vec<u16>,
}

impl Orders {
    fn new(size: usize) -> Self {
        let count = (1..=size).product();
        let mut reordered = Vec::with_capacity(size * size * count);
        for before in 0..size {
            for after in 0..size {
                reordered.extend((0..count).map(|index| {
                    let mut order = unrank(index, size);
                    let member = order.remove(before);
                    order.insert(after, member);
                    rank(&order)
                }));
            }
        }
        Self { size, count, reordered }
    }

    /// Each order's rank after the move, by its rank before.
    #[inline]
    fn after_move(&self, filled: CellSet, from: usize, to: usize) -> &[u16] {
        let others = filled ^ (1 << from);
        let place = |cell: usize| (others & ((1 << cell) - 1)).count_ones() as usize;
        &self.reordered[(place(from) * self.size + place(to)) * self.count..][..self.count]
    }
}

/// The position of an order among all of its size, in dictionary order.
fn rank(order: &[u8]) -> u16 {
    let smaller_after = |place: usize| order[place..].iter().filter(|&&later| later < order[place]).count();
    (0..order.len()).fold(0, |rank, place| rank * (order.len() - place) + smaller_after(place)) as u16
}

fn unrank(mut rank: usize, size: usize) -> Order {
    let mut unused: Order = (0..size as u8).collect();
    let mut order = Order::new();
    while !unused.is_empty() {
        let endings: usize = (1..unused.len()).product();
        order.push(unused.remove(rank / endings));
        rank %= endings;
    }
    order
}

#[cfg(test)]
mod tests {
    use std::collections::{HashSet, VecDeque};

    use super::super::board::GAP;
    use super::*;

    #[test]
    fn ranks_number_every_order_once() {
        for index in 0..720 {
            assert_eq!(usize::from(rank(&unrank(index, MOST_TILES))), index);
        }
        assert_eq!(rank(&[0, 1, 2, 3]), 0);
    }

    /// These tiles can wall the gap into a corner, so regions matter.
    #[test]
    fn a_table_matches_a_plain_search_in_which_other_tiles_move_for_free() {
        const TILES: [u8; 3] = [11, 12, 15];
        let pattern = Pattern::build(&TILES);
        assert!(!pattern.distances.contains(&UNREACHED));

        let mut seen = HashSet::new();
        let mut queue = VecDeque::from([(Board::SOLVED, 0)]);
        while let Some((board, distance)) = queue.pop_front() {
            if !seen.insert((TILES.map(|tile| board.cell_of(tile)), board.cell_of(GAP))) {
                continue;
            }
            let placement = pattern.place(&board);
            assert_eq!(placement.distance, distance, "{board:?}");
            for from in neighbours(board.gap()) {
                let mut next = board;
                next.slide(from);
                if TILES.contains(&board.tiles()[from]) {
                    assert_eq!(pattern.slide(placement, from, board.gap()), pattern.place(&next));
                    queue.push_back((next, distance + 1));
                } else {
                    queue.push_front((next, distance));
                }
            }
        }
        assert_eq!(seen.len(), 16 * 15 * 14 * 13);
    }
}
