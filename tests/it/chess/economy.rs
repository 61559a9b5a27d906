//! Economy and prep have no reference, so they are held to laws.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tidepool::chess::{Action, Dice, Ending, Illegal, Match, Phase, Pos, Roster, Side, SpeciesId, Team};

use super::roster_json;

const BLUE: Side = Side::Blue;

/// Numbers that `action` turns into a move that has a fair chance of being legal.
type Wish = (u8, usize, usize);

fn action(team: &Team, (kind, a, b): Wish) -> Action {
    let unit = team.units.get(a % (team.units.len() + 1)).map_or(team.next_id, |unit| unit.id);
    match kind {
        0..=8 => Action::Buy(team.shop[a % team.shop.len()].unwrap_or(SpeciesId((b % 30) as u8))),
        9 => Action::Sell(unit),
        10..=13 => Action::Move(unit, Pos::all().nth(b % 33)),
        14 => Action::Upgrade,
        15..=17 => Action::Refresh,
        _ => Action::EndPrep,
    }
}

fn wishes() -> impl Strategy<Value = Vec<Vec<Wish>>> {
    prop::collection::vec(prop::collection::vec((0..19_u8, 0..100_usize, 0..100_usize), 0..6), 0..250)
}

/// Both sides send the batches in turn. `check` sees the match before and after each.
fn play(seed: u32, batches: &[Vec<Wish>], mut check: impl FnMut(&Match, Side, &[Action], bool, &Match)) -> Match {
    let mut game = Match::new(Roster::standard(), seed);
    for (wishes, side) in batches.iter().zip(Side::BOTH.into_iter().cycle()) {
        let batch: Vec<_> = wishes.iter().map(|&wish| action(game.team(side), wish)).collect();
        let before = game.clone();
        let accepted = game.submit(side, &batch).is_ok();
        check(&before, side, &batch, accepted, &game);
        game.fight();
        game.settle();
    }
    game
}

fn wealth(team: &Team) -> u32 {
    team.gold + team.units.iter().map(|unit| unit.price(&Roster::standard())).sum::<u32>()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_rejected_batch_changes_nothing(seed: u32, batches in wishes()) {
        play(seed, &batches, |before, side, _, accepted, after| {
            assert!(accepted || before == after);
            assert_eq!(before.team(side.other()), after.team(side.other()));
        });
    }

    #[test]
    fn gold_leaves_only_for_levels_and_refreshes(seed: u32, batches in wishes()) {
        play(seed, &batches, |before, side, batch, accepted, after| {
            let fee = |action: &Action| match action { Action::Upgrade => 4, Action::Refresh => 1, _ => 0 };
            let spent: u32 = batch.iter().filter(|_| accepted).map(fee).sum();
            assert_eq!(wealth(after.team(side)) + spent, wealth(before.team(side)));
        });
    }

    #[test]
    fn copies_are_conserved_and_every_limit_holds(seed: u32, batches in wishes()) {
        play(seed, &batches, |before, side, batch, accepted, after| {
            let (team, roster) = (after.team(side), &after.roster);
            for (id, species) in roster.species() {
                let in_shop = team.shop.iter().filter(|&&offer| offer == Some(id)).count() as u32;
                assert!(team.copies_of(id) + in_shop <= roster.economy.pool_copies[species.cost as usize - 1]);
                if accepted && !batch.iter().any(|action| matches!(action, Action::Sell(_))) {
                    let bought = batch.iter().filter(|&&action| action == Action::Buy(id)).count() as u32;
                    assert_eq!(team.copies_of(id), before.team(side).copies_of(id) + bought);
                }
                for star in [1, 2] {
                    assert!(team.units.iter().filter(|unit| (unit.species, unit.star) == (id, star)).count() < 3);
                }
            }
            assert!(team.fielded().count() <= team.level as usize && team.bench().count() <= 8);
            assert!(team.fielded().all(|unit| team.unit_at(unit.pos.unwrap()) == Some(unit)));
            assert!(team.units.is_sorted_by(|a, b| a.id < b.id));
            assert!(after.prep(side).batches <= 6);
            assert!(!after.prep(side).done || team.board_is_full() || team.bench().count() == 0);
        });
    }

    #[test]
    fn one_seed_gives_one_match_and_its_record_plays_it_again(seed: u32, batches in wishes()) {
        let game = play(seed, &batches, |_, _, _, _, _| {});
        prop_assert_eq!(&serde_json::from_str::<Match>(&serde_json::to_string(&game).unwrap()).unwrap(), &game);
        // More batches than a prep can use, so that a replay by hand is allowed every refresh.
        let mut roster = roster_json();
        roster["economy"]["batchesPerPrep"] = 100.into();
        let mut again = Match::new(Roster::parse(&roster.to_string()).unwrap().into(), seed);
        for round in game.battles() {
            // Red first: the order in which the sides prepare does not matter.
            for side in [Side::Red, BLUE] {
                round.actions[side].iter().for_each(|&action| again.act(side, action).unwrap());
            }
            again.fight();
            again.settle();
        }
        prop_assert_eq!(again.battles(), game.battles());
    }
}

/// A match with plenty of gold, in which every shop offers only dolphins.
fn dolphins() -> (Match, Action) {
    let mut roster = roster_json();
    roster["units"].as_array_mut().unwrap().retain(|unit| unit["id"] == "dolphin");
    roster["economy"]["startGold"] = 100.into();
    roster["economy"]["shopOdds"] = vec![[100, 0, 0, 0, 0]; 9].into_iter().map(Vec::from).collect();
    (Match::new(Roster::parse(&roster.to_string()).unwrap().into(), 1), Action::Buy(SpeciesId(0)))
}

#[test]
fn a_merge_keeps_the_fielded_unit_and_a_third_star_empties_the_pool() {
    let (mut game, buy) = dolphins();
    let cell = Pos::new(2, 3);
    game.submit(BLUE, &[buy, buy, Action::Move(2, cell), buy]).unwrap();
    let units =
        |game: &Match| game.team(BLUE).units.iter().map(|unit| (unit.id, unit.star, unit.pos)).collect::<Vec<_>>();
    assert_eq!(units(&game), [(2, 2, cell)]);
    game.submit(BLUE, &[buy, buy, Action::Refresh]).unwrap();
    game.submit(BLUE, &[buy, buy, buy]).unwrap();
    assert_eq!(units(&game), [(2, 2, cell), (4, 2, None), (7, 1, None), (8, 1, None)]);
    game.submit(BLUE, &[buy, Action::Refresh]).unwrap();
    assert_eq!(units(&game), [(2, 3, cell)]);
    assert_eq!((game.team(BLUE).next_id, &game.team(BLUE).shop), (10, &vec![None; 5]));
}

#[test]
fn each_rule_of_a_batch_has_its_own_reason() {
    let (game, buy) = dolphins();
    let field = |id, row| Action::Move(id, Pos::new(row, 0));
    for (batch, index, why) in [
        (vec![buy; 5], 4, Illegal::TooManyActions { limit: 4 }),
        (vec![Action::Refresh, buy], 1, Illegal::BuyAfterRefresh),
        (vec![Action::EndPrep, buy], 0, Illegal::EndPrepNotLast),
        (vec![buy, buy, buy, field(3, 0)], 3, Illegal::NoSuchUnit(3)),
    ] {
        let rejection = game.clone().submit(BLUE, &batch).unwrap_err();
        assert_eq!((rejection.index, rejection.why), (index, why));
    }
    let mut game = game;
    game.submit(BLUE, &[buy, buy, buy, field(1, 0)]).unwrap();
    game.submit(BLUE, &[buy, buy, field(4, 1)]).unwrap();
    assert_eq!(game.act(BLUE, field(5, 2)), Err(Illegal::BoardAtCap { cap: 2 }));
    game.act(BLUE, field(5, 1)).unwrap();
    assert_eq!(game.team(BLUE).unit(4).unwrap().pos, None);
    (0..5).for_each(|_| game.act(BLUE, Action::Refresh).unwrap());
    assert_eq!(game.act(BLUE, Action::Refresh), Err(Illegal::NoRefreshesLeft { limit: 5 }));
}

#[test]
fn income_levels_and_damage_follow_the_tables() {
    let mut game = Match::new(Roster::standard(), 3);
    let offer = game.team(BLUE).shop[0].unwrap();
    game.submit(BLUE, &[Action::Buy(offer)]).unwrap();
    let mut seen = Vec::new();
    while game.ending().is_none() {
        Side::BOTH.into_iter().for_each(|side| game.end_prep(side));
        game.fight();
        game.settle();
        let red = game.team(Side::Red);
        seen.push((red.hp, red.gold, red.level, red.exp));
    }
    // Red buys nothing and loses to one survivor: 6 income, then interest and the losing streak.
    assert_eq!(seen[..5], [(97, 12, 3, 0), (94, 21, 3, 2), (90, 31, 4, 0), (86, 43, 4, 2), (81, 55, 4, 4)]);
    assert_eq!(game.phase(), Phase::Over(Ending { winner: Some(BLUE), resigned: false }));
    assert_eq!((game.round(), game.team(Side::Red).hp), (16, -11));
    let base = Dice(3).draw();
    assert_eq!(game.battles()[0].seed, Dice(base.wrapping_add(513_u32.wrapping_mul(0x9E37_79B9))).draw());
}

#[test]
fn two_empty_boards_draw_the_match() {
    let mut game = Match::new(Roster::standard(), 3);
    while game.ending().is_none() {
        Side::BOTH.into_iter().for_each(|side| game.submit(side, &[]).unwrap());
        game.fight();
        game.settle();
    }
    assert_eq!((game.ending().unwrap().winner, game.round(), game.team(BLUE).streak), (None, 18, 0));
}
