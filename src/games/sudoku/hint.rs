//! Picks the next step for a player and puts its reason into words.
//!
//! Reasoning starts from the placed digits alone, since pencil marks may be partial or wrong. The marks
//! only tell which eliminations on the way to the next digit the player has already made.

use super::grid::{
    ALL_DIGITS, BOXES, CELLS, COLUMNS, Candidates, Cells, Digits, Grid, PEERS, UNITS, digits_in, members, only,
    units_of,
};
use super::logic::{Elimination, Pattern, Single, Step, next_step};
use super::{Move, Sudoku};
use crate::games::{Hint, Level};
use crate::msg;
use crate::text::Message;

pub fn next(board: &Sudoku) -> Option<Hint<Move>> {
    let grid: Grid = std::array::from_fn(|cell| board.square(cell).digit);
    if let Some(cell) = (0..CELLS).find(|&cell| board.is_mistake(cell)) {
        return Some(mistake(&grid, cell));
    }
    let mut candidates = Candidates::of(&grid)?;
    let (eliminations, single) = way_to_next_digit(candidates)?;
    for elimination in &eliminations {
        candidates.rule_out(elimination.cells, elimination.digits);
        let shows_it = |cell| board.square(cell).marks != 0 && board.square(cell).marks & elimination.digits == 0;
        if !members(elimination.cells).all(shows_it) {
            return Some(Hint {
                why: explain(elimination),
                targets: members(elimination.cells).collect(),
                evidence: members(elimination.evidence).collect(),
                moves: members(elimination.cells)
                    .flat_map(|cell| pencil_in(board, cell, candidates.at(cell)))
                    .collect(),
            });
        }
    }
    Some(placement(&grid, single, &eliminations))
}

fn mistake(grid: &Grid, cell: usize) -> Hint<Move> {
    let digit = grid[cell];
    let evidence: Vec<_> = members(PEERS[cell]).filter(|&peer| grid[peer] == digit).collect();
    let why = match units_of(cell).into_iter().find(|&unit| evidence.iter().any(|peer| UNITS[unit] & 1 << peer != 0)) {
        Some(unit) => in_unit(msg!("sudoku-hint-clash", digit = digit), unit),
        None => msg!("sudoku-hint-wrong", digit = digit),
    };
    Hint { why: at_cell(why, cell), targets: vec![cell], evidence, moves: vec![Move::Erase(cell)] }
}

/// The next single, after only those eliminations that it rests on.
fn way_to_next_digit(mut candidates: Candidates) -> Option<(Vec<Elimination>, Single)> {
    let mut taken = Vec::new();
    let single = loop {
        match next_step(&candidates, Level::Inferno)? {
            Step::Place(single) => break single,
            Step::RuleOut(elimination) => {
                taken.push((elimination, candidates));
                candidates.rule_out(elimination.cells, elimination.digits);
            }
        }
    };
    let mut premises = vec![single_premise(single)];
    let mut needed = Vec::new();
    for (elimination, before) in taken.into_iter().rev() {
        let supports = |&(cells, digits): &(Cells, Digits)| {
            digits_in(digits & elimination.digits).any(|digit| before.spots(digit) & cells & elimination.cells != 0)
        };
        if premises.iter().any(supports) {
            premises.extend(premises_of(&elimination, &before));
            needed.insert(0, elimination);
        }
    }
    Some((needed, single))
}

/// A premise is that none of some digits can go in any of some cells.
fn single_premise(Single { cell, digit, hidden_in }: Single) -> (Cells, Digits) {
    match hidden_in {
        Some(unit) => (UNITS[unit] & !(1 << cell), only(digit)),
        None => (1 << cell, ALL_DIGITS & !only(digit)),
    }
}

fn premises_of(
    &Elimination { digits, pattern, evidence, .. }: &Elimination,
    before: &Candidates,
) -> Vec<(Cells, Digits)> {
    match pattern {
        Pattern::Locked { unit, crossing } => vec![(UNITS[unit] & !UNITS[crossing], digits)],
        Pattern::NakedSet { .. } => vec![(evidence, ALL_DIGITS & !digits)],
        Pattern::HiddenSet { unit, digits } => vec![(UNITS[unit] & !evidence, digits)],
        Pattern::XWing { lines: [first, second] } => vec![((UNITS[first] | UNITS[second]) & !evidence, digits)],
        Pattern::XyWing { .. } => members(evidence).map(|cell| (1 << cell, ALL_DIGITS & !before.at(cell))).collect(),
    }
}

/// The moves that leave a cell marked with its candidates. Sound marks are only ever narrowed.
fn pencil_in(board: &Sudoku, cell: usize, candidates: Digits) -> impl Iterator<Item = Move> {
    let square = board.square(cell);
    let wanted = if square.marks & only(square.answer) == 0 { candidates } else { square.marks & candidates };
    digits_in(square.marks ^ wanted).map(move |digit| Move::Mark(cell, digit))
}

fn placement(grid: &Grid, single: Single, eliminations: &[Elimination]) -> Hint<Move> {
    let Single { cell, digit, hidden_in } = single;
    let why = match (hidden_in, eliminations.is_empty()) {
        (None, true) => msg!("sudoku-hint-naked-single", digit = digit),
        (None, false) => msg!("sudoku-hint-naked-single-after", digit = digit),
        (Some(unit), true) => in_unit(msg!("sudoku-hint-hidden-single", digit = digit), unit),
        (Some(unit), false) => in_unit(msg!("sudoku-hint-hidden-single-after", digit = digit), unit),
    };
    // For each alternative, one placed digit that forbids it, or else the pattern that did.
    let (cells, digits) = single_premise(single);
    let mut evidence: Cells = 0;
    for hole in members(cells).filter(|&other| grid[other] == 0) {
        for rival in digits_in(digits) {
            let blocker = members(PEERS[hole]).find(|&peer| grid[peer] == rival).map(|peer| 1 << peer);
            let pattern =
                eliminations.iter().find(|step| step.cells & 1 << hole != 0 && step.digits & only(rival) != 0);
            evidence |= blocker.or(pattern.map(|step| step.evidence)).unwrap_or(0);
        }
    }
    Hint {
        why: at_cell(why, cell),
        targets: vec![cell],
        evidence: members(evidence & !(1 << cell)).collect(),
        moves: vec![Move::Set(cell, digit)],
    }
}

fn explain(&Elimination { digits, pattern, evidence, .. }: &Elimination) -> Message {
    let is_pair = evidence.count_ones() == 2;
    match pattern {
        Pattern::Locked { unit, crossing } => {
            let why = msg!("sudoku-hint-locked", crossing = kind(crossing), crossing_number = number(crossing));
            with_digits(in_unit(why, unit), digits)
        }
        Pattern::NakedSet { unit } => {
            let why = if is_pair { msg!("sudoku-hint-naked-pair") } else { msg!("sudoku-hint-naked-triple") };
            with_digits(in_unit(why, unit), digits)
        }
        Pattern::HiddenSet { unit, digits } => {
            let why = if is_pair { msg!("sudoku-hint-hidden-pair") } else { msg!("sudoku-hint-hidden-triple") };
            with_digits(in_unit(why, unit), digits)
        }
        Pattern::XWing { lines: [first, second] } => {
            with_digits(in_unit(msg!("sudoku-hint-x-wing", other = number(second)), first), digits)
        }
        Pattern::XyWing { pivot, choices } => {
            let why = msg!("sudoku-hint-xy-wing", first = choices.trailing_zeros() + 1, second = choices.ilog2() + 1);
            with_digits(at_cell(why, pivot), digits)
        }
    }
}

fn with<const N: usize>(mut message: Message, args: [(&'static str, String); N]) -> Message {
    message.args.extend(args.map(|(name, value)| (name.into(), value)));
    message
}

fn at_cell(message: Message, cell: usize) -> Message {
    with(message, [("row", (cell / 9 + 1).to_string()), ("column", (cell % 9 + 1).to_string())])
}

fn in_unit(message: Message, unit: usize) -> Message {
    with(message, [("unit", kind(unit).to_owned()), ("number", number(unit).to_string())])
}

/// Each digit is an argument of its own, as languages punctuate lists differently.
fn with_digits(message: Message, digits: Digits) -> Message {
    ["a", "b", "c"]
        .into_iter()
        .zip(digits_in(digits))
        .fold(message, |message, (name, digit)| with(message, [(name, digit.to_string())]))
}

fn kind(unit: usize) -> &'static str {
    match unit {
        ..COLUMNS => "row",
        COLUMNS..BOXES => "column",
        BOXES.. => "box",
    }
}

fn number(unit: usize) -> usize {
    unit % 9 + 1
}
