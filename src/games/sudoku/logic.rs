//! Solves as a person does, always by the easiest technique that gets anywhere.

use super::grid::{
    ALL_DIGITS, BOXES, COLUMNS, Candidates, Cells, Digits, PEERS, ROWS, UNITS, digits_in, members, only, sole_cell,
};
use crate::games::Level;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Place(Single),
    RuleOut(Elimination),
}

#[derive(Clone, Copy, Debug)]
pub struct Single {
    pub cell: usize,
    pub digit: u8,
    /// The unit that has no other place for the digit. With none, the cell has no other candidate.
    pub hidden_in: Option<usize>,
}

/// None of `digits` can go in any of `cells`.
#[derive(Clone, Copy, Debug)]
pub struct Elimination {
    pub cells: Cells,
    pub digits: Digits,
    pub pattern: Pattern,
    /// The cells that make up the pattern.
    pub evidence: Cells,
}

#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    /// All the digit's places in `unit` lie in `crossing` too.
    Locked { unit: usize, crossing: usize },
    /// Two or three cells have only as many candidates between them.
    NakedSet { unit: usize },
    /// Two or three digits have only as many places between them.
    HiddenSet { unit: usize, digits: Digits },
    /// Two parallel lines have the same two places for the digit.
    XWing { lines: [usize; 2] },
    /// Either candidate of the pivot forces the digit into one of two cells that it sees.
    XyWing { pivot: usize, choices: Digits },
}

impl Step {
    pub fn level(&self) -> Level {
        match self {
            Self::Place(Single { hidden_in: None, .. }) => Level::Easy,
            Self::Place(_) => Level::Medium,
            Self::RuleOut(Elimination { pattern, evidence, .. }) => match pattern {
                Pattern::Locked { .. } => Level::Hard,
                Pattern::NakedSet { .. } | Pattern::HiddenSet { .. } if evidence.count_ones() == 2 => Level::Hard,
                _ => Level::Inferno,
            },
        }
    }
}

/// The level of the hardest step needed, or `None` if the techniques up to `ceiling` get stuck.
///
/// No step spoils another, so a harder one is taken only where no order of easier ones would do. And as
/// every step is forced, a grid that has a grade has at most one solution.
pub fn grade(mut candidates: Candidates, ceiling: Level) -> Option<Level> {
    let mut hardest = Level::Easy;
    while candidates.holes() != 0 {
        let step = next_step(&candidates, ceiling)?;
        hardest = hardest.max(step.level());
        match step {
            Step::Place(single) => candidates.place(single.cell, single.digit),
            Step::RuleOut(elimination) => candidates.rule_out(elimination.cells, elimination.digits),
        }
    }
    Some(hardest)
}

pub fn next_step(candidates: &Candidates, ceiling: Level) -> Option<Step> {
    Level::ALL[..=ceiling as usize].iter().find_map(|level| match level {
        Level::Easy => naked_single(candidates).map(Step::Place),
        Level::Medium => hidden_single(candidates).map(Step::Place),
        Level::Hard => locked(candidates)
            .or_else(|| naked_set(candidates, 2))
            .or_else(|| hidden_set(candidates, 2))
            .map(Step::RuleOut),
        Level::Inferno => naked_set(candidates, 3)
            .or_else(|| x_wing(candidates))
            .or_else(|| xy_wing(candidates))
            .or_else(|| hidden_set(candidates, 3))
            .map(Step::RuleOut),
    })
}

fn naked_single(candidates: &Candidates) -> Option<Single> {
    let [_, forced, _] = candidates.holes_by_count();
    let cell = members(forced).next()?;
    Some(Single { cell, digit: digits_in(candidates.at(cell)).next()?, hidden_in: None })
}

fn hidden_single(candidates: &Candidates) -> Option<Single> {
    // Boxes come first, as people spot those soonest.
    (0..UNITS.len()).rev().find_map(|unit| {
        (1..10).find_map(|digit| {
            let cell = sole_cell(candidates.spots(digit) & UNITS[unit])?;
            Some(Single { cell, digit, hidden_in: Some(unit) })
        })
    })
}

fn locked(candidates: &Candidates) -> Option<Elimination> {
    (0..9).find_map(|block| {
        let rows = (0..3).map(|row| ROWS + block / 3 * 3 + row);
        let columns = (0..3).map(|column| COLUMNS + block % 3 * 3 + column);
        rows.chain(columns).find_map(|line| {
            let shared = UNITS[BOXES + block] & UNITS[line];
            (1..10).filter(|&digit| candidates.spots(digit) & shared != 0).find_map(|digit| {
                let elsewhere = candidates.spots(digit) & !shared;
                let (unit, crossing) = [(BOXES + block, line), (line, BOXES + block)]
                    .into_iter()
                    .find(|&(unit, _)| elsewhere & UNITS[unit] == 0)?;
                let pattern = Pattern::Locked { unit, crossing };
                eliminate(
                    candidates,
                    elsewhere & UNITS[crossing],
                    only(digit),
                    pattern,
                    candidates.spots(digit) & shared,
                )
            })
        })
    })
}

fn naked_set(candidates: &Candidates, size: u32) -> Option<Elimination> {
    (0..UNITS.len()).find_map(|unit| {
        let holes = UNITS[unit] & candidates.holes();
        let mut options = [(0, 0); 9];
        for (option, cell) in options.iter_mut().zip(members(holes)) {
            *option = (1 << cell, candidates.at(cell).into());
        }
        find_tight_set(&options, size, &|cells, digits| {
            eliminate(candidates, holes & !cells, digits as Digits, Pattern::NakedSet { unit }, cells)
        })
    })
}

fn hidden_set(candidates: &Candidates, size: u32) -> Option<Elimination> {
    (0..UNITS.len()).find_map(|unit| {
        let options = std::array::from_fn(|bit| (1 << bit, candidates.spots(bit as u8 + 1) & UNITS[unit]));
        find_tight_set(&options, size, &|digits, cells| {
            let digits = digits as Digits;
            eliminate(candidates, cells, ALL_DIGITS & !digits, Pattern::HiddenSet { unit, digits }, cells)
        })
    })
}

/// Looks through `(item, its options)` for `size` items that have only `size` options between them.
fn find_tight_set(
    items: &[(u128, u128); 9],
    size: u32,
    judge: &impl Fn(u128, u128) -> Option<Elimination>,
) -> Option<Elimination> {
    fn extend(
        items: &[(u128, u128)],
        (chosen, options): (u128, u128),
        size: u32,
        judge: &impl Fn(u128, u128) -> Option<Elimination>,
    ) -> Option<Elimination> {
        if chosen.count_ones() == size {
            return judge(chosen, options);
        }
        items.iter().enumerate().find_map(|(index, &(item, its_options))| {
            if its_options == 0 || (options | its_options).count_ones() > size {
                return None;
            }
            extend(&items[index + 1..], (chosen | item, options | its_options), size, judge)
        })
    }
    extend(items, (0, 0), size, judge)
}

fn x_wing(candidates: &Candidates) -> Option<Elimination> {
    (1..10).find_map(|digit| {
        let spots = candidates.spots(digit);
        [(ROWS, COLUMNS), (COLUMNS, ROWS)].into_iter().find_map(|(along, across)| {
            (along..along + 9).filter(|&line| (spots & UNITS[line]).count_ones() == 2).find_map(|first| {
                let crossings = UNITS[across..across + 9]
                    .iter()
                    .filter(|&crossing| crossing & UNITS[first] & spots != 0)
                    .fold(0, |cells, crossing| cells | crossing);
                (first + 1..along + 9).find_map(|second| {
                    let corners = spots & (UNITS[first] | UNITS[second]);
                    if corners & !crossings != 0 || corners.count_ones() != 4 {
                        return None;
                    }
                    let pattern = Pattern::XWing { lines: [first, second] };
                    eliminate(candidates, crossings & !corners, only(digit), pattern, corners)
                })
            })
        })
    })
}

fn xy_wing(candidates: &Candidates) -> Option<Elimination> {
    let [_, _, two_way] = candidates.holes_by_count();
    members(two_way).find_map(|pivot| {
        let choices = candidates.at(pivot);
        let neighbours = two_way & PEERS[pivot];
        members(neighbours).find_map(|first| {
            let first_digits = candidates.at(first);
            if (first_digits & choices).count_ones() != 1 {
                return None;
            }
            members(neighbours).filter(|&second| candidates.at(second) == first_digits ^ choices).find_map(|second| {
                let pattern = Pattern::XyWing { pivot, choices };
                let evidence = 1 << pivot | 1 << first | 1 << second;
                eliminate(candidates, PEERS[first] & PEERS[second], first_digits & !choices, pattern, evidence)
            })
        })
    })
}

/// Narrows an elimination to the cells where it changes something, if there are any.
fn eliminate(
    candidates: &Candidates,
    cells: Cells,
    digits: Digits,
    pattern: Pattern,
    evidence: Cells,
) -> Option<Elimination> {
    let cells = cells & digits_in(digits).fold(0, |spots, digit| spots | candidates.spots(digit));
    (cells != 0).then_some(Elimination { cells, digits, pattern, evidence })
}
