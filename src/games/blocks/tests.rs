use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::falling::{LOCK_MILLIS, LOCK_RESETS};
use super::keys::{REPEAT_DELAY_MILLIS, REPEAT_MILLIS};
use super::*;
use crate::text::Lang;

fn with_piece(level: Level, kind: Kind) -> Blocks {
    let mut board = Blocks::deal(level, 0);
    board.bring_in(kind);
    board
}

fn landed(level: Level, kind: Kind) -> Blocks {
    let mut board = with_piece(level, kind);
    while board.falling().unwrap().1 != board.ghost() {
        board.tick(1);
    }
    board
}

fn tap(board: &mut Blocks, key: Key) -> Vec<Effect> {
    let effects = board.play(Move::Press(key));
    board.play(Move::Release(key));
    effects
}

fn column(board: &Blocks) -> i32 {
    board.piece().unwrap().column
}

/// An upright long piece over a shaft that it fills four rows deep.
fn over_a_shaft() -> Blocks {
    let mut board = with_piece(Level::Easy, Kind::I);
    board
        .well
        .fill((16..20).flat_map(|row| (0..10).filter(|&column| column != 5).map(move |column| (row, column))), Kind::O);
    board.play(Move::RotateRight);
    board
}

#[test]
fn every_seven_pieces_are_all_seven_and_the_preview_is_true() {
    for seed in 0..20 {
        let mut bag = Bag::new(seed);
        for _ in 0..10 {
            let mut kinds = Kind::ALL.map(|_| bag.draw());
            kinds.sort();
            assert_eq!(kinds, Kind::ALL);
            let mut ahead = bag.clone();
            assert_eq!(bag.preview().collect::<Vec<_>>(), [(); PREVIEW].map(|()| ahead.draw()));
        }
    }
}

#[test]
fn pieces_appear_in_full_view_and_four_turns_bring_them_back() {
    for kind in Kind::ALL {
        for turn in [Move::RotateLeft, Move::RotateRight] {
            let mut board = with_piece(Level::Easy, kind);
            let start = board.falling().unwrap();
            assert!(start.1.len() == 4 && start.1[0] < COLUMNS);
            for _ in 0..4 {
                assert_eq!(board.play(turn).is_empty(), kind == Kind::O);
            }
            assert_eq!(board.falling(), Some(start));
        }
    }
}

#[test]
fn a_turn_against_a_wall_or_the_floor_kicks_off_it() {
    for kind in Kind::ALL.into_iter().filter(|&kind| kind != Kind::O) {
        for (first, key, back) in
            [(Move::RotateRight, Key::Left, Move::RotateLeft), (Move::RotateLeft, Key::Right, Move::RotateRight)]
        {
            let mut board = with_piece(Level::Easy, kind);
            board.play(first);
            while !tap(&mut board, key).is_empty() {}
            assert_eq!(board.play(back), [Effect::Rotated { kicked: true }], "{kind:?} {key:?}");
        }
        assert_eq!(landed(Level::Inferno, kind).play(Move::RotateRight), [Effect::Rotated { kicked: true }]);
    }
}

#[test]
fn a_held_key_repeats_after_a_delay_until_it_is_released() {
    for release in [Move::Release(Key::Left), Move::ReleaseAll] {
        let mut board = with_piece(Level::Easy, Kind::O);
        assert_eq!(board.play(Move::Press(Key::Left)), [Effect::Shifted]);
        assert_eq!(board.play(Move::Press(Key::Left)), []);
        assert_eq!(board.tick(REPEAT_DELAY_MILLIS - 1), []);
        assert_eq!(board.tick(1 + REPEAT_MILLIS), [Effect::Shifted, Effect::Shifted]);
        board.play(release);
        board.tick(1000);
        assert_eq!(column(&board), 1);
    }
}

#[test]
fn the_later_of_two_opposite_keys_wins_until_it_is_released() {
    let mut board = with_piece(Level::Easy, Kind::O);
    board.play(Move::Press(Key::Left));
    board.play(Move::Press(Key::Right));
    board.tick(600);
    assert_eq!(column(&board), 8);
    board.play(Move::Release(Key::Right));
    board.tick(600);
    assert_eq!(column(&board), 0);
}

#[test]
fn a_soft_drop_scores_and_does_not_hurry_the_lock() {
    let mut board = with_piece(Level::Easy, Kind::O);
    board.play(Move::Press(Key::Down));
    board.tick(17 * SOFT_DROP_MILLIS + LOCK_MILLIS - 1);
    assert_eq!((board.score(), board.pieces), (18, 0));
    assert_eq!(board.tick(1), [Effect::Locked { kind: Kind::O, cells: vec![184, 185, 194, 195] }]);
}

#[test]
fn a_landed_piece_slides_equally_long_at_any_gravity() {
    for level in [Level::Easy, Level::Inferno] {
        let mut board = landed(level, Kind::T);
        for key in [Key::Left, Key::Right].into_iter().cycle().take(LOCK_RESETS as usize) {
            assert_eq!(board.tick(LOCK_MILLIS - 1), []);
            assert_eq!(tap(&mut board, key), [Effect::Shifted]);
        }
        assert_eq!(board.tick(LOCK_MILLIS - 1), []);
        assert_eq!(tap(&mut board, Key::Right), [Effect::Shifted]);
        assert!(matches!(board.tick(1)[..], [Effect::Locked { .. }]));
    }
}

#[test]
fn spinning_cannot_put_off_the_lock_for_ever() {
    for kind in Kind::ALL {
        let mut board = landed(Level::Inferno, kind);
        for _ in 0..60 {
            board.play(Move::RotateRight);
            board.tick(100);
        }
        assert_ne!(board.pieces, 0, "{kind:?}");
    }
}

#[test]
fn a_piece_that_slides_off_a_ledge_gets_its_time_back() {
    let mut board = with_piece(Level::Easy, Kind::O);
    board.well.fill([(2, 4)], Kind::I);
    board.tick(LOCK_MILLIS - 1);
    tap(&mut board, Key::Right);
    board.tick(18 * MILLIS_PER_ROW[0] + LOCK_MILLIS - 1);
    assert_eq!((board.pieces, board.falling().unwrap().1), (0, vec![185, 186, 195, 196]));
}

#[test]
fn a_hard_drop_lands_on_the_ghost_and_clears_at_once() {
    let mut board = over_a_shaft();
    board.well.fill([(15, 0)], Kind::S);
    let ghost = board.ghost();
    let effects = board.play(Move::HardDrop);
    assert_eq!(effects[1], Effect::Locked { kind: Kind::I, cells: ghost });
    let Effect::Cleared { rows, cells, points } = &effects[2] else { panic!("{effects:?}") };
    assert_eq!((&rows[..], cells.len(), cells[5], *points), (&[16, 17, 18, 19][..], 40, (165, Kind::I), 800));
    assert_eq!((board.stack()[190], board.stack().iter().flatten().count()), (Some(Kind::S), 1));
    assert_eq!(board.progress(), (4, 10));
}

#[test]
fn full_rows_clear_in_the_instant_of_the_lock_at_any_gravity() {
    for level in [Level::Easy, Level::Inferno] {
        let mut board = Blocks { level, ..over_a_shaft() };
        let mut instants = (0..60_000).map(|_| board.tick(1));
        let effects = instants.find(|effects| effects.iter().any(|it| matches!(it, Effect::Locked { .. }))).unwrap();
        assert!(effects.iter().any(|it| matches!(it, Effect::Cleared { rows, .. } if rows.len() == 4)), "{effects:?}");
    }
}

#[test]
fn rows_between_cleared_ones_keep_their_order() {
    let mut well = Well::default();
    well.fill((0..10).flat_map(|column| [(17, column), (19, column)]), Kind::O);
    well.fill([(16, 1), (18, 2)], Kind::T);
    assert_eq!(well.clear_full_rows().len(), 2);
    assert_eq!((0..200).filter(|&cell| well.visible()[cell].is_some()).collect::<Vec<_>>(), [181, 192]);
}

#[test]
fn hold_works_once_for_each_piece() {
    let mut board = Blocks::deal(Level::Easy, 1);
    let (first, second) = (board.falling().unwrap().0, board.preview().next().unwrap());
    assert_eq!(board.play(Move::Hold), [Effect::Held]);
    assert_eq!((board.held(), board.falling().unwrap().0), (Some(first), second));
    assert_eq!(board.play(Move::Hold), []);
    board.play(Move::HardDrop);
    board.play(Move::Hold);
    assert_eq!(board.falling().unwrap().0, first);
}

#[test]
fn a_win_or_a_top_out_ends_the_play() {
    let mut won = Blocks { lines: 8, ..over_a_shaft() };
    won.play(Move::HardDrop);
    assert_eq!((won.state(), won.progress()), (State::Won, (10, 10)));
    let mut wrecked = Blocks::deal(Level::Inferno, 2);
    assert_eq!(wrecked.tick(u32::MAX).last(), Some(&Effect::ToppedOut));
    assert_eq!(wrecked.state(), State::Wrecked);
    for mut board in [won, wrecked] {
        let ended = board.clone();
        assert!(board.play(Move::Press(Key::Left)).is_empty() && board.tick(1000).is_empty());
        assert_eq!(board, ended);
    }
}

#[test]
fn play_is_the_same_however_time_is_cut_and_whenever_it_is_saved() {
    let mut moves = vec![Move::ReleaseAll, Move::RotateLeft, Move::RotateRight, Move::HardDrop, Move::Hold];
    moves.extend([Key::Left, Key::Right, Key::Down].into_iter().flat_map(|key| [Move::Press(key), Move::Release(key)]));
    for seed in 0..12 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut whole = Blocks::deal(Level::ALL[seed as usize % 4], seed);
        while whole.state() == State::Playing {
            let mut cut: Blocks = serde_json::from_str(&serde_json::to_string(&whole).unwrap()).unwrap();
            let (step, millis) = (*moves.choose(&mut rng).unwrap(), rng.random_range(0..400));
            let part = rng.random_range(0..=millis);
            assert_eq!(whole.play(step), cut.play(step));
            assert_eq!(whole.tick(millis), [cut.tick(part), cut.tick(millis - part)].concat());
            assert_eq!(whole, cut);
            assert!(whole.piece().is_none_or(|piece| whole.well.fits(piece)));
        }
    }
}

#[test]
fn the_goal_names_the_levels_lines_in_both_languages() {
    for (level, lines) in Level::ALL.into_iter().zip(["10", "20", "40", "60"]) {
        assert!([Lang::En, Lang::Zh].iter().all(|&lang| Blocks::goal(level).in_lang(lang).contains(lines)));
    }
}
