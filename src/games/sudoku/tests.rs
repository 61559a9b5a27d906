use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::grid::{Candidates, Grid};
use super::logic::grade;
use super::*;
use crate::text::Lang;

fn first_hole(board: &Sudoku) -> usize {
    (0..CELLS).find(|&cell| !board.is_given(cell)).unwrap()
}

fn assert_reads_well(message: &Message) {
    for lang in [Lang::En, Lang::Zh] {
        let text = message.in_lang(lang);
        assert!(text != message.key && !text.contains(['{', '$']), "{text}");
    }
}

fn random_move(rng: &mut Pcg32) -> Move {
    let (cell, digit) = (rng.random_range(0..CELLS + 2), rng.random_range(0..=10));
    match rng.random_range(0..8) {
        0 | 1 => Move::Set(cell, digit),
        2 => Move::Erase(cell),
        3 => Move::Undo,
        _ => Move::Mark(cell, digit),
    }
}

/// Returns the keys of the hints taken.
fn solve_by_hints(board: &mut Sudoku) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    let mistakes = board.mistakes_made;
    for _ in 0..400 {
        let Some(hint) = board.hint() else { break };
        assert_reads_well(&hint.why);
        assert!(!hint.moves.is_empty() && !hint.targets.is_empty(), "{hint:?}");
        for &step in &hint.moves {
            assert!(!board.play(step).is_empty(), "{hint:?}");
        }
        if let Move::Mark(..) = hint.moves[0] {
            assert!(hint.targets.iter().all(|&cell| board.marks(cell).any(|mark| mark == board.square(cell).answer)));
        }
        keys.insert(hint.why.key.into_owned());
    }
    assert_eq!((board.state(), board.mistakes_made), (State::Won, mistakes));
    keys
}

#[test]
fn boards_have_their_levels_holes_and_grade_and_one_solution() {
    for (level, holes) in Level::ALL.into_iter().zip([32, 44, 52, 54]) {
        for seed in 0..5 {
            let deal::Puzzle { givens, solution } = deal::deal(level, seed);
            assert_eq!(givens.iter().filter(|&&digit| digit == 0).count(), holes);
            assert_eq!(search::solve(&givens), search::Solutions::One(solution));
            for ceiling in Level::ALL {
                assert_eq!(grade(Candidates::of(&givens).unwrap(), ceiling), (ceiling >= level).then_some(level));
            }
        }
    }
}

#[test]
fn a_seed_gives_one_board_in_the_game_and_as_a_line() {
    let board = Sudoku::deal(Level::Medium, 7);
    let shown: Grid = std::array::from_fn(|cell| board.digit(cell).unwrap_or(0));
    assert_eq!(line::read(&puzzle_line(Level::Medium, 7)), Ok(shown));
    assert_ne!(board, Sudoku::deal(Level::Medium, 8));
}

#[test]
fn hints_solve_every_board_and_name_its_technique() {
    let techniques: [&[&str]; 4] = [&["naked-single"], &["hidden-single"], &["locked", "pair"], &["triple", "wing"]];
    for (level, names) in Level::ALL.into_iter().zip(techniques) {
        for seed in 10..15 {
            let keys = solve_by_hints(&mut Sudoku::deal(level, seed));
            assert!(keys.iter().any(|key| names.iter().any(|name| key.contains(name))), "{level:?} {seed}: {keys:?}");
        }
    }
}

#[test]
fn hints_get_past_wrong_digits_and_wrong_marks() {
    let dealt = Sudoku::deal(Level::Inferno, 1);
    for seed in 0..10 {
        let (mut board, mut rng) = (dealt.clone(), Pcg32::seed_from_u64(seed));
        for _ in 0..200 {
            board.play(random_move(&mut rng));
        }
        let first = board.hint().unwrap();
        assert!(board.is_mistake(first.targets[0]));
        assert_eq!(first.moves, [Move::Erase(first.targets[0])]);
        solve_by_hints(&mut board);
    }
}

#[test]
fn any_play_keeps_the_givens_survives_json_and_can_be_undone() {
    let dealt = Sudoku::deal(Level::Easy, 2);
    for seed in 0..10 {
        let (mut board, mut rng) = (dealt.clone(), Pcg32::seed_from_u64(seed));
        for _ in 0..300 {
            let before = board.clone();
            assert_eq!(board.play(random_move(&mut rng)).is_empty(), board == before);
        }
        assert!((0..CELLS).all(|cell| !dealt.is_given(cell) || board.square(cell) == dealt.square(cell)));
        assert_eq!(serde_json::from_str::<Sudoku>(&serde_json::to_string(&board).unwrap()).unwrap(), board);
        while !board.play(Move::Undo).is_empty() {}
        assert_eq!(board.rows, dealt.rows);
    }
}

#[test]
fn a_mistake_shows_until_it_is_corrected() {
    let mut board = Sudoku::deal(Level::Easy, 3);
    let cell = first_hole(&board);
    let answer = board.square(cell).answer;
    let (wrong, remaining) = (answer % 9 + 1, board.remaining(answer));
    assert_eq!(board.play(Move::Set(cell, wrong)), [Effect::Placed { cell, digit: wrong, correct: false }]);
    assert!(board.is_mistake(cell));
    assert_eq!(board.progress(), (0, 32));
    board.play(Move::Set(cell, answer));
    assert!(!board.is_mistake(cell));
    assert_eq!((board.progress(), board.mistakes_made, board.remaining(answer)), ((1, 32), 1, remaining - 1));
}

#[test]
fn a_digit_clears_its_marks_from_peers_only() {
    let mut board = Sudoku::deal(Level::Easy, 4);
    let holes: Vec<_> = (0..CELLS).filter(|&cell| !board.is_given(cell)).collect();
    for &hole in &holes {
        board.play(Move::Mark(hole, 4));
        board.play(Move::Mark(hole, 5));
    }
    board.play(Move::Set(holes[0], 4));
    for &hole in &holes[1..] {
        let expected: &[u8] = if Sudoku::are_peers(holes[0], hole) { &[5] } else { &[4, 5] };
        assert_eq!(board.marks(hole).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn winning_completes_every_unit_and_ends_the_play() {
    let mut board = Sudoku::deal(Level::Inferno, 1);
    let effects: Vec<_> = (0..CELLS).flat_map(|cell| board.play(Move::Set(cell, board.square(cell).answer))).collect();
    assert_eq!(effects.iter().filter(|effect| matches!(effect, Effect::Completed { .. })).count(), 27);
    assert_eq!((board.state(), board.progress()), (State::Won, (54, 54)));
    assert!(board.play(Move::Undo).is_empty() && board.play(Move::Erase(first_hole(&board))).is_empty());
    assert_reads_well(&Sudoku::goal(Level::Inferno));
}

#[test]
fn lines_may_use_any_hole_sign_and_separators() {
    let line = puzzle_line(Level::Medium, 5);
    let solution = solve_line(&line).unwrap();
    assert!(
        solution.len() == CELLS
            && line.chars().zip(solution.chars()).all(|(given, digit)| given == '.' || given == digit)
    );
    let spaced: String = line.chars().flat_map(|cell| [cell, ',', ' ', '|']).collect();
    for variant in [line.replace('.', "0"), line.replace('.', "_"), spaced, solution.clone()] {
        assert_eq!(solve_line(&variant).unwrap(), solution);
    }
}

#[test]
fn sparse_and_contradictory_grids_are_told_apart() {
    let answer = |start: &str| solve_line(&format!("{start:.<81}")).unwrap();
    assert_eq!(answer(""), "many");
    assert_eq!(answer("123456789"), "many");
    assert_eq!(answer("11"), "none");
    assert_eq!(answer("12345678.........9"), "none");
    // 1, 2 and 3 have only two cells left in the last box, which no single reveals.
    let crowded = format!("{:.<54}", "") + "123......" + "...123..." + "........4";
    assert_eq!(answer(&crowded), "none");
}

#[test]
fn a_malformed_line_says_what_is_wrong() {
    let stray = solve_line("12\u{1b}").unwrap_err();
    assert_eq!(stray, msg!("sudoku-line-character", character = "\\u{1b}", position = 3));
    for count in [0, 80, 82] {
        assert_eq!(solve_line(&".".repeat(count)), Err(msg!("sudoku-line-length", count = count)));
    }
    assert_reads_well(&solve_line("y").unwrap_err());
    assert_reads_well(&solve_line("1").unwrap_err());
}
