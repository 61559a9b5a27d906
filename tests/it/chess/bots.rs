//! The bots play legally, sensibly, and in their order of strength.

use tidepool::chess::{Action, Side, TraitCounts};

use super::{play_out, table};

#[test]
fn both_bots_merge_chase_traits_spend_and_keep_the_front_line_in_front() {
    for bot in ["bot:easy", "bot:normal"] {
        let (mut merged, mut tiers) = (0, 0);
        for seed in 0..10 {
            let game = play_out(table(bot, bot, seed)).game;
            let (roster, last) = (&game.roster, game.battles().last().unwrap());
            assert!(last.levels.blue >= 6, "{bot} {seed}");
            merged += last.boards.blue.iter().filter(|unit| unit.star > 1).count();
            let traits = TraitCounts::of(roster, last.boards.blue.iter().map(|unit| unit.species));
            tiers += traits.iter().filter(|&(index, count)| roster.traits[index].tier_at(count).is_some()).count();
            let units = game.battles().iter().flat_map(|round| &round.boards.blue);
            let misplaced = units.clone().filter(|unit| roster[unit.species].is_front() != (unit.pos.col() > 4));
            assert!(misplaced.count() * 10 <= units.count(), "{bot} {seed}");
            assert!(game.battles().iter().all(|round| round.boards.blue.len() as u32 == round.levels.blue));
        }
        assert!(merged >= 20 && tiers >= 35, "{bot}: {merged} merged units, {tiers} active traits");
    }
}

#[test]
fn normal_beats_easy_from_either_seat() {
    let wins = (100..130).flat_map(|seed| {
        [(table("bot:normal", "bot:easy", seed), Side::Blue), (table("bot:easy", "bot:normal", seed), Side::Red)]
    });
    let wins =
        wins.filter(|(table, side)| play_out(table.clone()).game.ending().unwrap().winner == Some(*side)).count();
    assert!(wins >= 45, "{wins} of 60");
}

/// One pair, as a debug build searches slowly. `docs/performance.md` has the score over many.
#[test]
fn hard_beats_normal_from_either_seat() {
    let winner = |blue, red| play_out(table(blue, red, 100)).game.ending().unwrap().winner;
    assert_eq!([winner("bot:hard", "bot:normal"), winner("bot:normal", "bot:hard")], Side::BOTH.map(Some));
}

#[test]
fn a_bot_never_swaps_back_and_forth() {
    for seed in 0..20 {
        for round in play_out(table("bot:normal", "bot:easy", seed)).game.battles() {
            // With no purchase or sale between them, there is no reason to make one move twice.
            let runs = Side::BOTH
                .into_iter()
                .flat_map(|side| round.actions[side].split(|action| !matches!(action, Action::Move(..))));
            for moves in runs {
                assert!(moves.iter().enumerate().all(|(index, step)| !moves[..index].contains(step)), "{moves:?}");
            }
        }
    }
}
