//! Makes a puzzle with exactly its level's holes that needs exactly its level's techniques.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::grid::{ALL_CELLS, CELLS, Candidates, Cells, Grid, members};
use super::logic::grade;
use super::search::place_singles;
use crate::games::Level;

/// After this many swaps a solution is given up, as some hardly allow a hard puzzle.
const SWAPS: usize = 1500;

pub struct Puzzle {
    pub givens: Grid,
    pub solution: Grid,
}

pub fn holes(level: Level) -> u32 {
    [32, 44, 52, 54][level as usize]
}

pub fn deal(level: Level, seed: u64) -> Puzzle {
    // The level is mixed in, or a seed's easy board would give its inferno board away.
    let mut rng = Pcg32::seed_from_u64(seed ^ (level as u64) << 62);
    loop {
        if let Some(puzzle) = random_solution(&mut rng).and_then(|solution| carve(solution, level, &mut rng)) {
            return puzzle;
        }
    }
}

fn random_solution(rng: &mut Pcg32) -> Option<Grid> {
    let mut candidates = Candidates::EMPTY;
    while candidates.holes() != 0 {
        let cell = random_member(candidates.holes(), rng)?;
        let digit = random_member(candidates.at(cell).into(), rng)? as u8 + 1;
        candidates.place(cell, digit);
        place_singles(&mut candidates).ok()?;
    }
    Some(candidates.grid())
}

/// Digs holes, then swaps a hole with a given wherever that keeps the puzzle solvable and no easier.
fn carve(solution: Grid, level: Level, rng: &mut Pcg32) -> Option<Puzzle> {
    let givens = |dug: Cells| std::array::from_fn(|cell| if dug & 1 << cell == 0 { solution[cell] } else { 0 });
    let grade_with = |dug: Cells| grade(Candidates::of(&givens(dug))?, level);

    let mut order: [usize; CELLS] = std::array::from_fn(|cell| cell);
    order.shuffle(rng);
    let mut undug = order.into_iter();
    let (mut dug, mut hardest): (Cells, _) = (0, Level::Easy);
    while dug.count_ones() < holes(level) {
        let deeper = dug | 1 << undug.next()?;
        if let Some(needed) = grade_with(deeper) {
            (dug, hardest) = (deeper, needed);
        }
    }

    for _ in 0..SWAPS {
        if hardest == level {
            return Some(Puzzle { givens: givens(dug), solution });
        }

        let swapped = dug ^ 1 << random_member(dug, rng)? ^ 1 << random_member(ALL_CELLS & !dug, rng)?;
        if let Some(needed) = grade_with(swapped).filter(|&needed| needed >= hardest) {
            (dug, hardest) = (swapped, needed);
        }
    }
    None
}

fn random_member(set: u128, rng: &mut Pcg32) -> Option<usize> {
    members(set).nth(rng.random_range(0..set.count_ones().max(1)) as usize)
}
