//! `tidepool puzzle`.

use std::fs;

use crate::support::{Home, Ran};

fn solve(home: &Home, game: &str, text: &str) -> Ran {
    fs::write(home.project().join("boards.txt"), text).unwrap();
    home.run(&["puzzle", "solve", game, "boards.txt"])
}

#[test]
fn dealt_boards_follow_their_seed_and_are_solved_from_a_windows_file() {
    let home = Home::new();
    let deal = |game, seed, count| {
        home.run(&["puzzle", "new", game, "--level", "medium", "--seed", seed, "--count", count]).ok()
    };
    for game in ["sudoku", "fifteen", "mines"] {
        assert_eq!(deal(game, "4", "3").lines().nth(2), deal(game, "6", "1").lines().next());
    }
    assert!(deal("mines", "1", "1").starts_with("16 16 ") && deal("mines", "1", "1").matches('*').count() == 40);

    let boards = deal("sudoku", "1", "3");
    let answers = solve(
        &home,
        "sudoku",
        &format!("\u{feff}{}\r\n{}\r\n11{}", boards.replace('\n', "\r\n"), ".".repeat(81), ".".repeat(79)),
    )
    .ok();
    let answers: Vec<_> = answers.lines().collect();
    assert_eq!(answers[3..], ["many", "none"]);
    for (board, answer) in boards.lines().zip(answers) {
        assert!(board.matches('.').count() == 44 && !answer.contains('.'));
        assert!(board.chars().zip(answer.chars()).all(|(given, digit)| given == '.' || given == digit));
    }
    let near = "1,2,3,4,5,6,7,8,9,10,11,12,13,0,14,15\n2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0\n";
    assert_eq!(solve(&home, "fifteen", near).ok(), "2 14 15\nnone\n");
}

#[test]
fn a_malformed_line_is_named_by_its_number() {
    let home = Home::new();
    for (game, text) in [("sudoku", format!("{}\n\n123\n", ".".repeat(81))), ("fifteen", "\n\n1 2 x".into())] {
        let ran = solve(&home, game, &text);
        assert!(ran.code == Some(1) && ran.stdout.is_empty() && ran.stderr.starts_with("line 3: "), "{ran:?}");
    }
}
