use std::collections::BTreeSet;

use rand::RngExt;

use super::*;
use crate::text::Lang;

const SOLVED_LINE: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0";

fn game(tiles: [u8; CELLS]) -> Fifteen {
    let board = Board::try_from(tiles).unwrap();
    Fifteen { dealt: board, board, moves: 0 }
}

fn assert_translated(message: &Message) {
    for lang in [Lang::En, Lang::Zh] {
        let text = message.in_lang(lang);
        assert!(text != message.key && !text.contains('{'), "{text}");
    }
}

#[test]
fn deals_are_repeatable_solvable_and_unsolved() {
    for level in Level::ALL {
        assert_translated(&Fifteen::goal(level));
        for seed in 0..100 {
            let game = Fifteen::deal(level, seed);
            assert_eq!(game, Fifteen::deal(level, seed));
            assert_eq!(game.state(), State::Playing);
            assert!(Board::try_from(*game.tiles()).is_ok());
        }
    }
}

#[test]
fn a_shuffle_that_comes_round_to_the_goal_is_dealt_again() {
    let comes_round = |&seed: &u64| Board::shuffled(12, &mut Pcg32::seed_from_u64(seed)) == Board::SOLVED;
    let seed = (0..100_000).find(comes_round).expect("three laps of a corner restore it");
    assert_eq!(Fifteen::deal(Level::Easy, seed).state(), State::Playing);
}

#[test]
fn shuffles_never_backtrack() {
    // The shortest loop is 12 moves, so a walk of up to 6 is a shortest path unless it backtracks.
    for seed in 0..100 {
        assert_eq!(shortest_solution(&Board::shuffled(6, &mut Pcg32::seed_from_u64(seed))).len(), 6);
    }
}

#[test]
fn a_whole_run_slides_and_each_tile_counts() {
    let mut game = game([1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12]);
    assert_eq!(game.run(0), [2, 1, 0]);
    assert_eq!(game.progress(), (12, 15));
    let slid = |tile, from, to| Effect::Slid { tile, from, to, home: true };
    assert_eq!(game.play(Move::Slide(15)), [slid(4, 7, 3), slid(8, 11, 7), slid(12, 15, 11), Effect::Solved]);
    assert_eq!((game.state(), game.progress(), game.moves(), game.par()), (State::Won, (15, 15), 3, 3));
    assert_eq!(game.facts(), [("fifteen-moves".to_owned(), 3)]);
}

#[test]
fn a_push_names_the_way_that_the_tile_moves() {
    let mut game = game([1, 2, 3, 0, 5, 6, 7, 4, 9, 10, 11, 8, 13, 14, 15, 12]);
    assert_eq!(game.play(Move::Push(Direction::Right)), [Effect::Slid { tile: 3, from: 2, to: 3, home: false }]);
    assert_eq!(game.play(Move::Push(Direction::Up)), [Effect::Slid { tile: 7, from: 6, to: 2, home: false }]);
}

#[test]
fn a_won_board_ignores_moves() {
    let mut game = game(*Board::SOLVED.tiles());
    assert!(game.play(Move::Slide(14)).is_empty() && game.play(Move::Push(Direction::Down)).is_empty());
    assert_eq!((game.state(), game.moves(), game.hint()), (State::Won, 0, None));
}

#[test]
fn effects_tell_all_that_random_play_does_and_saves_keep_it() {
    let mut rng = Pcg32::seed_from_u64(7);
    let mut game = Fifteen::deal(Level::Hard, 7);
    for _ in 0..2000 {
        let (mut tiles, mut moves) = (*game.tiles(), game.moves());
        let step = match rng.random() {
            true => Move::Slide(rng.random_range(0..CELLS + 8)),
            false => Move::Push(Direction::ALL[rng.random_range(0..4)]),
        };
        for effect in game.play(step) {
            if let Effect::Slid { tile, from, to, .. } = effect {
                assert_eq!((tiles[from], tiles[to], steps_between(from, to)), (tile, GAP, 1));
                tiles.swap(from, to);
                moves += 1;
            }
        }
        assert_eq!((&tiles, moves), (game.tiles(), game.moves()));
        assert_eq!(serde_json::from_str::<Fifteen>(&serde_json::to_string(&game).unwrap()).unwrap(), game);
    }
}

#[test]
fn a_damaged_save_is_refused() {
    let save = serde_json::to_string(&game(*Board::SOLVED.tiles())).unwrap();
    for damage in ["15,14", "14,14", "14,99", "14"] {
        assert!(serde_json::from_str::<Fifteen>(&save.replace("14,15", damage)).is_err(), "{damage}");
    }
}

#[test]
fn hints_win_in_par_and_count_down() {
    let mut reasons = BTreeSet::new();
    for seed in 0..10 {
        let mut game = Fifteen::deal(Level::Medium, seed);
        let par = game.par();
        assert!(par <= 28 && par.is_multiple_of(2));
        while let Some(hint) = game.hint() {
            let remaining = par - game.moves();
            assert!(remaining == 1 || hint.why.to_string().contains(&format!("{remaining} moves")), "{}", hint.why);
            assert_translated(&hint.why);
            reasons.insert(hint.why.key);
            game.play(hint.moves[0]);
            assert_eq!(hint.targets, [game.gap()]);
        }
        assert_eq!((game.state(), game.moves(), game.par()), (State::Won, par, par));
    }
    assert_eq!(reasons.len(), 4);
}

#[test]
fn a_hint_names_the_tile_and_its_way() {
    let why = game([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 0, 15]).hint().unwrap().why;
    assert_eq!(why.in_lang(Lang::En), "Slide 15 left to finish the board.");
    assert_eq!(why.in_lang(Lang::Zh), "把 15 向左滑，就完成了。");
}

#[test]
fn lines_are_answered() {
    assert_eq!(solve_line(SOLVED_LINE).unwrap(), "0");
    assert_eq!(solve_line(" 1,2, 3;4\t5 6 7 8 9 10 11 12 13 0 14 15\r").unwrap(), "2 14 15");
    assert_eq!(solve_line(&SOLVED_LINE.replace("14 15", "15 14")).unwrap(), "none");
    let answer = solve_line(&puzzle_line(Level::Easy, 3)).unwrap();
    assert!(answer.starts_with(&format!("{} ", Fifteen::deal(Level::Easy, 3).par())));
}

#[test]
fn a_malformed_line_says_what_is_wrong() {
    for (line, complaint) in [
        (String::new(), "expected 16 numbers but found 0"),
        (format!("{SOLVED_LINE} 3"), "expected 16 numbers but found 17"),
        (SOLVED_LINE.replace("15", "16"), "\"16\" is not a number from 0 to 15"),
        (SOLVED_LINE.replace("15", "x\u{1b}y"), "\"x y\" is not a number from 0 to 15"),
        (SOLVED_LINE.replace("15", "7"), "7 appears more than once"),
    ] {
        let why = solve_line(&line).unwrap_err();
        assert_eq!(why.to_string(), complaint);
        assert_translated(&why);
    }
}
