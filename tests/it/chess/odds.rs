//! Odds, luck, and the coach's advice and its mark.

use std::collections::HashMap;

use serde_json::Value;
use tidepool::chess::bot::advise;
use tidepool::chess::combat::Lineup;
use tidepool::chess::odds::{Luck, Question};
use tidepool::chess::replay::Replay;
use tidepool::chess::{Action, Match, RULES_VERSION, Round, Side};
use tidepool::store::Store;

use super::{altered, at_round, table};
use crate::support::Home;

/// A battle that either side may win.
fn close_battle() -> (Match, Round) {
    let game = at_round(1, 9);
    let is_close = |round: &&Round| (4..16).contains(&Lineup::new(&game.roster, &round.boards).tally(0, 20).blue);
    let round = game.battles().iter().find(is_close).unwrap().clone();
    (game, round)
}

#[test]
fn odds_count_the_seeds_after_the_battles_own_on_any_number_of_threads() {
    let (game, round) = close_battle();
    let (lineup, question) = (Lineup::new(&game.roster, &round.boards), Question::of_round(&round));
    let winners: Vec<_> = (1..=300).map(|step| lineup.fight(round.seed.wrapping_add(step), &mut ()).winner).collect();
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let odds = pool.install(|| question.answer(&game.roster, 300, || true)).unwrap();
        for winner in [Some(Side::Blue), None, Some(Side::Red)] {
            assert_eq!(odds.of(winner), winners.iter().filter(|&&won| won == winner).count() as f32 / 300.0);
        }
    }
    assert_eq!(question.answer(&game.roster, u32::MAX, || false), None);
}

#[test]
fn luck_is_the_wins_beyond_the_odds_and_the_other_side_has_the_opposite() {
    let (game, round) = close_battle();
    let odds = Question::of_round(&round).answer(&game.roster, 100, || true).unwrap();
    let results = [(odds, Some(Side::Blue)), (odds, None), (odds, Some(Side::Blue))];
    let [blue, red] = Side::BOTH.map(|side| Luck::of(side, results));
    assert_eq!((blue.won, red.won), (2.5, 0.5));
    assert!((blue.wins() - (2.5 - 3.0 * odds.expected(Side::Blue))).abs() < 1e-5);
    assert!((blue.wins() + red.wins()).abs() < 1e-5);
}

#[test]
fn the_coach_finds_better_legal_moves_from_what_the_player_sees() {
    let mut game = at_round(11, 6);
    let side = game.battles()[4].outcome.winner.unwrap().other();
    let odds = |game: &Match, moves: &[Action]| {
        let question = Question::what_if(&game.view(side), side, moves).unwrap();
        question.answer(&game.roster, 200, || true).unwrap().expected(side)
    };
    let advice = advise(&game.view(side), || true).unwrap();
    let (before, promised) = (odds(&game, &[]), odds(&game, &advice.moves));
    assert!(promised > before + 0.1, "{before} and {promised}");
    assert_eq!(advise(&game.view(side), || false), None);

    let hidden = altered(&game, |state| {
        state["seed"] = 7.into();
        state["teams"][side.other().id()]["units"] = Value::Array(Vec::new());
    });
    assert_eq!(Question::what_if(&hidden.view(side), side, &[]), Question::what_if(&game.view(side), side, &[]));

    for action in advice.moves {
        assert!(matches!(action, Action::Move(..)));
        game.act(side, action).unwrap();
    }
    assert_eq!((game.team(side), odds(&game, &[])), (&advice.team, promised));
}

#[test]
fn a_match_in_which_the_coach_was_ever_on_is_marked_everywhere() {
    let home = Home::new();
    let store = Store::open(&home.data()).unwrap();
    for (switches, coached) in [(&[false][..], false), (&[true, false], true)] {
        let mut table = table("person", "bot:easy", 1);
        switches.iter().for_each(|&on| table.switch_coach(on));
        table.game.resign(Side::Blue);
        table.switch_coach(true);
        let id = store.create_match(&table).unwrap().id;
        assert_eq!(store.open_match(id).unwrap().table.is_coached(), coached);

        let book: Vec<Value> = serde_json::from_str(&home.run(&["records", "--json"]).ok()).unwrap();
        assert_eq!(book[0]["coached"], coached);
        let sheet = home.run(&["records", "--csv"]).ok();
        let row: HashMap<String, String> =
            csv::Reader::from_reader(sheet.as_bytes()).deserialize().next().unwrap().unwrap();
        assert_eq!(row["coached"], coached.to_string());
        assert_eq!(home.run(&["records"]).ok().contains("coached"), coached);
        let file = Replay::of(&table, Vec::new(), RULES_VERSION).to_file().unwrap();
        assert_eq!(Replay::from_file(&file).unwrap().summary().coached, coached);
    }
}
