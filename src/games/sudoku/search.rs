//! Solves any grid by trial and error, and tells whether its solution is the only one.

use super::grid::{CELLS, Candidates, Grid, UNITS, digits_in, members, sole_cell};

/// Enough for almost every grid to be settled without starting over.
const FIRST_BUDGET: u64 = 200;

#[derive(Debug, PartialEq, Eq)]
pub enum Solutions {
    None,
    One(Grid),
    Many,
}

/// Something that every solution does exactly once.
#[derive(Clone, Copy)]
pub enum Need {
    Fill { cell: usize },
    House { digit: u8, unit: usize },
}

impl Need {
    const COUNT: usize = CELLS + 9 * 27;

    fn index(self) -> usize {
        match self {
            Self::Fill { cell } => cell,
            Self::House { digit, unit } => CELLS + usize::from(digit - 1) * 27 + unit,
        }
    }
}

pub fn solve(grid: &Grid) -> Solutions {
    let Some(start) = Candidates::of(grid) else { return Solutions::None };
    let mut search = Search { failures: [0; Need::COUNT], guesses_left: 0, found: None };
    let mut budget = FIRST_BUDGET;
    // A sparse grid can hide a contradiction under millions of irrelevant guesses. Starting over with
    // the needs that failed most often brings it to the top.
    loop {
        search.guesses_left = budget;
        match search.explore(start) {
            Ok(()) => return search.found.map_or(Solutions::None, Solutions::One),
            Err(Stop::SecondSolution) => return Solutions::Many,
            Err(Stop::OutOfGuesses) => budget *= 2,
        }
    }
}

/// Places singles until there are none, or finds a need that can no longer be met.
pub fn place_singles(candidates: &mut Candidates) -> Result<(), Need> {
    loop {
        let holes = candidates.holes();
        let [dead, forced, _] = candidates.holes_by_count();
        if let Some(cell) = members(dead).next() {
            return Err(Need::Fill { cell });
        }
        for digit in 1..=9 {
            if forced == 0 {
                place_hidden_singles(candidates, digit)?;
            }
            while let Some(cell) = members(forced & candidates.spots(digit)).next() {
                candidates.place(cell, digit);
            }
        }
        if candidates.holes() == holes {
            return Ok(());
        }
    }
}

fn place_hidden_singles(candidates: &mut Candidates, digit: u8) -> Result<(), Need> {
    for (unit, cells) in UNITS.iter().enumerate() {
        let places = candidates.places(digit) & cells;
        if places == 0 {
            return Err(Need::House { digit, unit });
        }
        if let Some(cell) = sole_cell(places & candidates.holes()) {
            candidates.place(cell, digit);
        }
    }
    Ok(())
}

enum Stop {
    SecondSolution,
    OutOfGuesses,
}

struct Search {
    failures: [u64; Need::COUNT],
    guesses_left: u64,
    found: Option<Grid>,
}

impl Search {
    fn explore(&mut self, mut candidates: Candidates) -> Result<(), Stop> {
        if let Err(need) = place_singles(&mut candidates) {
            self.failures[need.index()] += 1;
            return Ok(());
        }
        match self.tightest_need(&candidates) {
            Some(Need::Fill { cell }) => {
                digits_in(candidates.at(cell)).try_for_each(|digit| self.guess(candidates, cell, digit))
            }
            Some(Need::House { digit, unit }) => {
                members(candidates.spots(digit) & UNITS[unit]).try_for_each(|cell| self.guess(candidates, cell, digit))
            }
            None => {
                let solution = candidates.grid();
                // A search that started over meets its first solution again.
                if *self.found.get_or_insert(solution) == solution { Ok(()) } else { Err(Stop::SecondSolution) }
            }
        }
    }

    fn guess(&mut self, mut candidates: Candidates, cell: usize, digit: u8) -> Result<(), Stop> {
        self.guesses_left = self.guesses_left.checked_sub(1).ok_or(Stop::OutOfGuesses)?;
        candidates.place(cell, digit);
        self.explore(candidates)
    }

    /// The unmet need with the fewest ways to meet it for the trouble that it has given.
    fn tightest_need(&self, candidates: &Candidates) -> Option<Need> {
        let fills = members(candidates.holes()).map(|cell| (Need::Fill { cell }, candidates.at(cell).count_ones()));
        let houses = (1..=9).flat_map(|digit| {
            let spots = candidates.spots(digit);
            (0..UNITS.len()).map(move |unit| (Need::House { digit, unit }, (spots & UNITS[unit]).count_ones()))
        });
        fills
            .chain(houses)
            .filter(|&(_, ways)| ways > 0)
            .map(|(need, ways)| (need, u64::from(ways * ways), self.failures[need.index()] + 1))
            .min_by(|(_, cost, weight), (_, other_cost, other_weight)| {
                (cost * other_weight).cmp(&(other_cost * weight))
            })
            .map(|(need, ..)| need)
    }
}
