use std::collections::BTreeSet;

use super::*;
use crate::text::Lang;

/// Clears a board by trying every placing of mines around one or two numbers. It shares no code with the game.
struct BruteForce {
    mines: Vec<bool>,
    around: Vec<Vec<usize>>,
    known: Vec<bool>,
}

impl BruteForce {
    fn of(line: &str) -> Self {
        let (numbers, cells) = line.rsplit_once(' ').unwrap();
        let numbers: Vec<i32> = numbers.split(' ').map(|number| number.parse().unwrap()).collect();
        let [rows, columns, first_row, first_column] = numbers[..] else { panic!("{line}") };
        assert_eq!(cells.len() as i32, rows * columns);
        let block = |cell: i32| {
            let spots = (0..9).map(|at| (cell / columns + at / 3 - 1, cell % columns + at % 3 - 1));
            let inside = spots.filter(|(row, column)| (0..rows).contains(row) && (0..columns).contains(column));
            inside.map(|(row, column)| (row * columns + column) as usize).collect::<Vec<_>>()
        };
        let mines: Vec<_> = cells.chars().map(|cell| cell == '*').collect();
        let first = first_row * columns + first_column;
        assert!(block(first).iter().all(|&cell| !mines[cell]), "the first cell is blank in {line}");
        let known = (0..rows * columns).map(|cell| cell == first).collect();
        Self { mines, around: (0..rows * columns).map(block).collect(), known }
    }

    fn unknown_around(&self, cell: usize) -> Vec<usize> {
        self.around[cell].iter().copied().filter(|&near| !self.known[near]).collect()
    }

    fn settle(&mut self, numbers: [usize; 2]) -> bool {
        let groups = numbers.map(|number| self.unknown_around(number));
        let cells = Vec::from_iter(BTreeSet::from_iter(groups.concat()));
        let demands = groups.map(|group| {
            let mask: u32 = group.iter().map(|cell| 1 << cells.binary_search(cell).unwrap()).sum();
            (mask, group.iter().filter(|&&cell| self.mines[cell]).count() as u32)
        });
        let (mut ever_mine, mut ever_safe) = (0, 0);
        for placing in 0..1u32 << cells.len() {
            if demands.iter().all(|&(mask, count)| (placing & mask).count_ones() == count) {
                ever_mine |= placing;
                ever_safe |= !placing;
            }
        }
        for (bit, &cell) in cells.iter().enumerate() {
            self.known[cell] = (ever_mine & ever_safe) >> bit & 1 == 0;
        }
        cells.iter().any(|&cell| self.known[cell])
    }

    fn clears(mut self) -> bool {
        loop {
            let cells = 0..self.mines.len();
            let is_clue = |&cell: &usize| {
                self.known[cell] && !self.mines[cell] && self.around[cell].iter().any(|&near| !self.known[near])
            };
            let clues: Vec<_> = cells.clone().filter(is_clue).collect();
            let mut moved = clues.iter().filter(|&&clue| self.settle([clue, clue])).count() > 0;
            if !moved {
                for &clue in &clues {
                    let near = self.unknown_around(clue).into_iter().flat_map(|cell| self.around[cell].clone());
                    for other in BTreeSet::from_iter(near.filter(|&other| other > clue && clues.contains(&other))) {
                        moved |= self.settle([clue, other]);
                    }
                }
            }
            if !moved {
                // Either all is open, or the mine counter is at nought.
                return BTreeSet::from_iter(cells.filter(|&cell| !self.known[cell]).map(|cell| self.mines[cell])).len()
                    < 2;
            }
        }
    }
}

/// An easy board with mines at these cells, and nothing open.
fn laid(mines: &[usize]) -> Mines {
    Mines { mines: (0..81).map(|cell| mines.contains(&cell)).collect(), ..Mines::deal(Level::Easy, 0) }
}

/// Two mines in the first row and eight in the last.
fn two_rows() -> Mines {
    laid(&[0, 2, 72, 73, 74, 75, 76, 77, 78, 80])
}

fn started(level: Level, seed: u64) -> Mines {
    let mut game = Mines::deal(level, seed);
    game.play(Move::Open(seed as usize * 37 % game.covers.len()));
    game
}

#[test]
fn the_checker_tells_a_coin_toss_from_a_deduction() {
    assert!(!BruteForce::of("2 4 0 0 ...*....").clears());
    assert!(BruteForce::of("3 4 0 0 .......*....").clears());
}

#[test]
fn every_board_has_its_mines_and_needs_no_guess() {
    for (level, boards) in Level::ALL.into_iter().zip([100, 20, 10, 10]) {
        for seed in 0..boards {
            let line = puzzle_line(level, seed);
            assert_eq!(line.matches('*').count(), Layout::of(level).mines);
            assert!(BruteForce::of(&line).clears(), "{line}");
        }
    }
}

#[test]
fn a_seed_always_gives_its_own_board() {
    assert_eq!(puzzle_line(Level::Hard, 1), puzzle_line(Level::Hard, 1));
    assert_ne!(puzzle_line(Level::Hard, 1), puzzle_line(Level::Hard, 2));
    assert!(puzzle_line(Level::Hard, 1).starts_with("16 30 "));
    assert!(puzzle_line(Level::Inferno, 1).starts_with("20 24 "));
}

#[test]
fn the_first_click_opens_a_blank_anywhere() {
    for cell in 0..81 {
        let mut game = Mines::deal(Level::Easy, cell as u64);
        assert_eq!(game.play(Move::Open(cell))[0], Effect::Opened { cell, wave: 0 });
        assert_eq!(game.face(cell), Face::Open(0));
    }
}

#[test]
fn flags_never_win_and_never_explode() {
    let mut game = started(Level::Medium, 1);
    for cell in 0..game.covers.len() {
        if game.mines[cell] {
            assert_eq!(game.play(Move::Flag(cell)), [Effect::Flagged(cell)]);
            assert_eq!(game.play(Move::Open(cell)), []);
        }
    }
    assert_eq!((game.state(), game.mines_left()), (State::Playing, 0));
}

#[test]
fn a_chord_needs_as_many_flags_as_its_number() {
    let mut game = two_rows();
    game.play(Move::Open(40));
    assert_eq!((game.face(9), &game.chord_cells(9)[..]), (Face::Open(1), &[0, 1][..]));
    assert_eq!(game.play(Move::Open(9)), []);
    game.play(Move::Flag(0));
    game.play(Move::Flag(1));
    assert_eq!(game.play(Move::Open(9)), []);
    game.play(Move::Flag(1));
    assert_eq!(game.play(Move::Open(9)), [Effect::Opened { cell: 1, wave: 0 }]);
    assert_eq!(game.play(Move::Open(79)), [Effect::Opened { cell: 79, wave: 0 }, Effect::Won]);
    assert_eq!((game.face(80), game.mines_left()), (Face::Flagged, 0));
}

#[test]
fn a_chord_on_a_wrong_flag_wrecks_and_only_then_shows_the_mines() {
    let mut game = two_rows();
    game.play(Move::Open(40));
    game.play(Move::Flag(1));
    assert_eq!([0, 1, 2].map(|cell| game.face(cell)), [Face::Covered, Face::Flagged, Face::Covered]);
    assert_eq!(game.play(Move::Open(9)), [Effect::Exploded(0)]);
    assert_eq!([0, 1, 2].map(|cell| game.face(cell)), [Face::Exploded, Face::WrongFlag, Face::Mine]);
    let wrecked = game.clone();
    assert!(game.play(Move::Open(79)).is_empty() && game.play(Move::Flag(79)).is_empty());
    assert_eq!((game.state(), game.hint(), &game), (State::Wrecked, None, &wrecked));
}

#[test]
fn an_opening_sweeps_a_wrong_flag_away() {
    let mut game = two_rows();
    game.play(Move::Flag(41));
    assert!(game.play(Move::Open(40)).contains(&Effect::Unflagged(41)));
    assert_eq!((game.face(41), game.mines_left()), (Face::Open(0), 10));
}

#[test]
fn idle_moves_change_nothing() {
    let mut game = two_rows();
    game.play(Move::Open(40));
    let before = game.clone();
    for step in [Move::Open(40), Move::Flag(40), Move::Open(81), Move::Flag(usize::MAX)] {
        assert_eq!(game.play(step), []);
    }
    assert_eq!(game, before);
}

#[test]
fn a_hint_points_out_a_wrong_flag_first() {
    let mut game = two_rows();
    game.play(Move::Open(40));
    game.play(Move::Flag(2));
    game.play(Move::Flag(1));
    let hint = game.hint().unwrap();
    assert_eq!((hint.targets, hint.evidence), (vec![1], vec![2, 11]));
    assert_eq!(hint.moves, [Move::Flag(1), Move::Open(1)]);
    assert!(hint.why.to_string().starts_with("A flag here is wrong. This 1 "), "{}", hint.why);
}

#[test]
fn hints_win_despite_wrong_flags_and_lucky_guesses() {
    let mut reasons = BTreeSet::new();
    let boards = (0..30).map(|seed| (Level::Easy, seed)).chain(Level::ALL.map(|level| (level, 31)));
    for (level, seed) in boards {
        let mut game = Mines::deal(level, seed);
        let mut dice = Pcg32::seed_from_u64(seed);
        for _ in 0..6 {
            game.play(Move::Flag(dice.random_range(0..game.covers.len())));
        }
        while game.state() == State::Playing {
            let hint = game.hint().expect("there is always a step");
            for lang in [Lang::En, Lang::Zh] {
                let text = hint.why.in_lang(lang);
                assert!(!text.contains(['{', '\n']) && !text.contains("mines-"), "{text}");
            }
            reasons.insert(hint.why.key);
            assert!(hint.moves.into_iter().flat_map(|step| game.play(step)).count() > 0);
            let guess = dice.random_range(0..game.covers.len() * 8);
            if game.covers.get(guess) == Some(&Cover::On) && !game.mines[guess] {
                game.play(Move::Open(guess));
            }
        }
        assert_eq!(game.state(), State::Won, "{level:?} {seed}");
    }
    assert!(reasons.len() >= 5, "{reasons:?}");
}

#[test]
fn the_mine_counter_clears_a_walled_in_cell() {
    let mut game = laid(&[1, 9, 10, 74, 75, 76, 77, 78, 79, 80]);
    game.play(Move::Open(40));
    while let Some(hint) = game.hint().filter(|hint| hint.why.key != "mines-hint-all-found") {
        hint.moves.into_iter().for_each(|step| drop(game.play(step)));
    }
    assert_eq!(game.hint().unwrap().targets, [0]);
}

#[test]
fn a_saved_board_plays_on_alike() {
    let mut game = Mines::deal(Level::Hard, 3);
    for step in [Move::Flag(0), Move::Open(200), Move::Open(479)] {
        let mut restored: Mines = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
        assert_eq!(restored.play(step), game.play(step));
        assert_eq!(restored, game);
    }
}
