//! Finds the plainest next step from the faces of the cells alone. A flag counts only once it has been proven.

use arrayvec::ArrayVec;

use super::{Face, Layout, Move};
use crate::games::Hint;
use crate::msg;
use crate::text::Message;

pub fn next_step(layout: Layout, faces: &[Face]) -> Option<Hint<Move>> {
    let mut sight = Sight { layout, faces, proven: vec![false; faces.len()] };
    loop {
        let (confirming, news): (Vec<_>, Vec<_>) = sight.deductions().into_iter().partition(|deduction| {
            deduction.safe.is_empty() && deduction.mines.iter().all(|&cell| sight.flagged(cell))
        });
        if confirming.is_empty() {
            let plainest =
                news.into_iter().min_by_key(|step| (!sight.refutes_a_flag(step), step.reason.difficulty()))?;
            return Some(sight.explain(plainest));
        }
        confirming.iter().flat_map(|deduction| &deduction.mines).for_each(|&cell| sight.proven[cell] = true);
    }
}

struct Sight<'a> {
    layout: Layout,
    faces: &'a [Face],
    /// The flags that are known to be right.
    proven: Vec<bool>,
}

/// An open number that still has undecided neighbours.
#[derive(Clone)]
struct Clue {
    cell: usize,
    number: u8,
    missing: usize,
    undecided: ArrayVec<usize, 8>,
}

enum Reason {
    Untouched,
    Satisfied(Clue),
    Crowded(Clue),
    AllFound,
    /// The first's undecided cells all touch the second, and both miss as many mines.
    Contained(Clue, Clue),
    /// The first misses more mines than the second lets their shared cells hold.
    Overflowing(Clue, Clue),
}

struct Deduction {
    reason: Reason,
    mines: Vec<usize>,
    safe: Vec<usize>,
}

impl Clue {
    fn apart_from(&self, other: &Self) -> impl Iterator<Item = usize> {
        self.undecided.iter().copied().filter(|cell| !other.undecided.contains(cell))
    }

    fn alone(&self) -> Option<Deduction> {
        let cells = self.undecided.to_vec();
        if self.missing == 0 {
            Some(Deduction { reason: Reason::Satisfied(self.clone()), mines: Vec::new(), safe: cells })
        } else if self.missing == cells.len() {
            Some(Deduction { reason: Reason::Crowded(self.clone()), mines: cells, safe: Vec::new() })
        } else {
            None
        }
    }

    fn beside(&self, other: &Self) -> Option<Deduction> {
        let own = self.apart_from(other).count();
        if own == self.undecided.len() || self.missing != other.missing + own {
            return None;
        }
        let (mines, safe): (Vec<_>, Vec<_>) = (self.apart_from(other).collect(), other.apart_from(self).collect());
        let reason = if mines.is_empty() { Reason::Contained } else { Reason::Overflowing };
        (own + safe.len() > 0).then(|| Deduction { reason: reason(self.clone(), other.clone()), mines, safe })
    }
}

impl Reason {
    fn difficulty(&self) -> u8 {
        match self {
            Self::Untouched | Self::Satisfied(_) => 0,
            Self::AllFound => 1,
            Self::Crowded(_) => 2,
            Self::Contained(..) => 3,
            Self::Overflowing(..) => 4,
        }
    }
}

impl Sight<'_> {
    fn flagged(&self, cell: usize) -> bool {
        self.faces[cell] == Face::Flagged
    }

    fn undecided(&self, cell: usize) -> bool {
        !matches!(self.faces[cell], Face::Open(_)) && !self.proven[cell]
    }

    fn refutes_a_flag(&self, deduction: &Deduction) -> bool {
        deduction.safe.iter().any(|&cell| self.flagged(cell))
    }

    fn proven_around(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.layout.neighbours(cell).into_iter().filter(|&near| self.proven[near])
    }

    fn clue(&self, cell: usize) -> Option<Clue> {
        let Face::Open(number) = self.faces[cell] else { return None };
        let mut undecided = self.layout.neighbours(cell);
        undecided.retain(|near| self.undecided(*near));
        if undecided.is_empty() {
            return None;
        }
        let missing = usize::from(number).checked_sub(self.proven_around(cell).count())?;
        Some(Clue { cell, number, missing, undecided })
    }

    fn deductions(&self) -> Vec<Deduction> {
        let cells = 0..self.faces.len();
        let undecided: Vec<_> = cells.clone().filter(|&cell| self.undecided(cell)).collect();
        if undecided.len() == cells.len() {
            return vec![Deduction { reason: Reason::Untouched, mines: Vec::new(), safe: vec![self.layout.middle()] }];
        }
        let clues: Vec<_> = cells.filter_map(|cell| self.clue(cell)).collect();
        let mut found: Vec<_> = clues.iter().filter_map(Clue::alone).collect();
        let farthest_partner = 2 * self.layout.columns + 2;
        for clue in &clues {
            let partners = clues.iter().filter(|other| other.cell.abs_diff(clue.cell) <= farthest_partner);
            found.extend(partners.filter_map(|other| clue.beside(other)));
        }
        if !undecided.is_empty() && self.proven.iter().filter(|&&proven| proven).count() == self.layout.mines {
            found.push(Deduction { reason: Reason::AllFound, mines: Vec::new(), safe: undecided });
        }
        found
    }

    fn explain(&self, deduction: Deduction) -> Hint<Move> {
        let flag = if self.refutes_a_flag(&deduction) { "wrong" } else { "none" };
        let Deduction { reason, mut mines, safe } = deduction;
        let mut why = match &reason {
            Reason::Untouched => msg!("mines-hint-untouched"),
            Reason::Satisfied(clue) => msg!("mines-hint-satisfied", number = clue.number),
            Reason::Crowded(clue) => msg!("mines-hint-crowded", number = clue.number),
            Reason::AllFound => msg!("mines-hint-all-found", mines = self.layout.mines),
            Reason::Contained(first, second) => self.about_pair(msg!("mines-hint-contained"), first, second),
            Reason::Overflowing(first, second) => {
                let rest = if safe.is_empty() { "none" } else { "safe" };
                self.about_pair(msg!("mines-hint-overflowing", rest = rest), first, second)
            }
        };
        why.args.push(("flag".into(), flag.into()));

        mines.retain(|&cell| !self.flagged(cell));
        // A flagged cell does not open, so wrong flags go first.
        let wrong_flags = safe.iter().filter(|&&cell| self.flagged(cell));
        let toggles = wrong_flags.chain(&mines).copied().map(Move::Flag);
        let moves = toggles.chain(safe.iter().copied().map(Move::Open)).collect();
        let mut targets = [mines, safe].concat();
        targets.sort_unstable();
        Hint { why, targets, evidence: self.evidence(&reason), moves }
    }

    /// Both numbers may be the same, so the text tells them apart by where the first lies.
    fn about_pair(&self, mut message: Message, first: &Clue, second: &Clue) -> Message {
        let same_row = first.cell / self.layout.columns == second.cell / self.layout.columns;
        let side = match (same_row, first.cell < second.cell) {
            (true, true) => "left",
            (true, false) => "right",
            (false, true) => "upper",
            (false, false) => "lower",
        };
        message.args.extend([
            ("side".into(), side.to_owned()),
            ("first".into(), first.number.to_string()),
            ("second".into(), second.number.to_string()),
            ("firstMissing".into(), first.missing.to_string()),
            ("secondMissing".into(), second.missing.to_string()),
        ]);
        message
    }

    fn evidence(&self, reason: &Reason) -> Vec<usize> {
        let with_mines = |clue: &Clue| self.proven_around(clue.cell).chain([clue.cell]);
        let mut cells: Vec<_> = match reason {
            Reason::Untouched => Vec::new(),
            Reason::AllFound => (0..self.faces.len()).filter(|&cell| self.proven[cell]).collect(),
            Reason::Satisfied(clue) | Reason::Crowded(clue) => with_mines(clue).collect(),
            Reason::Contained(first, second) | Reason::Overflowing(first, second) => {
                with_mines(first).chain(with_mines(second)).collect()
            }
        };
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
