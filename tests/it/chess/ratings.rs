//! The ladder's rules: its schedule, its ratings and its gate.

use std::collections::HashSet;
use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tidepool::chess::ladder::rating::{Pair, Rating, rate};
use tidepool::chess::ladder::{Admission, Allowance, BOTS, Game, Gate, Ladder, Plan, Price, as_csv};
use tidepool::chess::table::Spent;
use tidepool::chess::{Ending, PerSide, Player, Side};

use super::{play_out, table};

fn plan(names: &[&str], pairs: u32) -> Result<Plan, String> {
    Plan::new(names.iter().map(|name| name.parse().unwrap()).collect(), pairs, u32::MAX).map_err(|why| why.to_string())
}

fn chance(lead: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-lead / 400.0))
}

#[test]
fn everybody_meets_everybody_once_in_each_seat_on_each_seed() {
    let plan = plan(&["bot:easy", "bot:normal", "model:p/a", "model:p/b", "model:p/b@max"], 3).unwrap();
    let fixtures: Vec<_> = plan.fixtures().collect();
    let meetings: HashSet<_> = fixtures.iter().map(|one| (one.seed, one.seats.blue, one.seats.red)).collect();
    assert_eq!((fixtures.len(), meetings.len()), (60, 60));
    assert!(
        meetings.iter().all(|&(seed, blue, red)| [u32::MAX, 0, 1].contains(&seed) && blue != red && blue.max(red) < 5)
    );
    for pair in fixtures.chunks(2) {
        assert_eq!(
            (pair[0].seed, pair[0].seats.blue, pair[0].seats.red),
            (pair[1].seed, pair[1].seats.red, pair[1].seats.blue)
        );
    }
}

#[test]
fn a_plan_that_cannot_be_played_says_why() {
    for (names, pairs, reason) in [
        (&["bot:easy"][..], 1, "from 2 to 16"),
        (&["bot:easy", "person"], 1, "Only bots"),
        (&["bot:easy", "model:p/m", "BOT:Easy"], 1, "bot:easy is named twice"),
        (&["bot:easy", "bot:normal"], 0, "1 to 50000"),
        (&["bot:easy", "bot:normal"], 50_001, "1 to 50000"),
    ] {
        assert!(plan(names, pairs).unwrap_err().contains(reason), "{reason}");
    }
}

/// How the two games of a pair hang together.
#[derive(Clone, Copy, Debug)]
enum Seeds {
    Independent,
    /// The seed favours a seat, so a pair tends to be split.
    FavourASeat,
    /// The seed favours a player, so both games go the same way.
    FavourAPlayer,
    /// One throw decides all the games of a seed.
    DecideAll,
}

fn simulate(truth: &[f64], pairs: u32, seeds: Seeds, dice: &mut Pcg32) -> Vec<Pair> {
    let mut results = Vec::new();
    for seed in 0..pairs {
        let common: f64 = dice.random();
        for (first, second) in (0..truth.len()).flat_map(|second| (0..second).map(move |first| (first, second))) {
            let own: f64 = dice.random();
            let throws = match seeds {
                Seeds::Independent => [own, dice.random()],
                Seeds::FavourASeat => [own, 1.0 - own],
                Seeds::FavourAPlayer => [own, own],
                Seeds::DecideAll => [common, common],
            };
            let wins = throws.iter().filter(|&&throw| throw < chance(truth[first] - truth[second])).count();
            results.push(Pair { seed, players: [first, second], half_points: 2 * wins as u32 });
        }
    }
    results
}

/// The share of intervals that hold the truth, and their mean width.
fn coverage(anchored: bool, pairs: u32, seeds: Seeds) -> (f64, f64) {
    const LADDERS: usize = 300;
    let mut dice = Pcg32::seed_from_u64(u64::from(pairs));
    let (mut held, mut width, mut rated) = (0.0, 0.0, 0.0);
    for _ in 0..LADDERS {
        let [one, other] = [(); 2].map(|()| dice.random_range(700.0..1600.0));
        let (truth, anchors) = match anchored {
            true => (vec![1000.0, 1380.0, one, other], vec![Some(1000.0), Some(1380.0), None, None]),
            false => (vec![one / 2.0 + 425.0, other / 2.0 + 425.0, 2150.0 - (one + other) / 2.0], vec![None; 3]),
        };
        let ratings = rate(&anchors, &simulate(&truth, pairs, seeds, &mut dice));
        for ((rating, truth), _) in ratings.iter().zip(truth).zip(anchors).filter(|(_, anchor)| anchor.is_none()) {
            held += f64::from((rating.low..=rating.high).contains(&truth));
            (width, rated) = (width + rating.high - rating.low, rated + 1.0);
        }
    }
    (held / rated, width / rated)
}

#[test]
fn intervals_hold_the_true_rating_95_times_in_100_however_a_seed_ties_its_games() {
    for anchored in [true, false] {
        for pairs in [1, 3, 10, 100] {
            let kinds = [Seeds::FavourASeat, Seeds::Independent, Seeds::FavourAPlayer, Seeds::DecideAll];
            let results = kinds.map(|seeds| coverage(anchored, pairs, seeds));
            // 600 intervals leave a standard error near 1%. With few pairs they may err on the wide side.
            let allowed = if pairs < 100 { 0.92..=1.0 } else { 0.92..=0.985 };
            assert!(results.iter().all(|(share, _)| allowed.contains(share)), "{pairs} pairs: {results:?}");
            assert!(pairs < 100 || results[..3].is_sorted_by(|one, next| one.1 < next.1), "{results:?}");
        }
    }
}

#[test]
fn ratings_depend_on_neither_the_order_of_games_nor_that_of_players() {
    let mut dice = Pcg32::seed_from_u64(1);
    for first in [Some(1000.0), None] {
        let mut pairs = simulate(&[1000.0, 1300.0, 800.0, 1100.0], 12, Seeds::Independent, &mut dice);
        let expected = rate(&[first, None, None, None], &pairs);
        pairs.shuffle(&mut dice);
        assert_eq!(rate(&[first, None, None, None], &pairs), expected);
        pairs.iter_mut().for_each(|pair| pair.players = pair.players.map(|place| 3 - place));
        assert!(rate(&[None, None, None, first], &pairs).iter().rev().eq(&expected));
    }
}

#[test]
fn a_known_score_gives_its_elo_difference_and_a_clean_sweep_stays_finite() {
    let score =
        |half_points, count| -> Vec<_> { (0..count).map(|seed| Pair { seed, players: [1, 0], half_points }).collect() };
    // 75% is 190.8 points.
    let [anchor, free] = rate(&[Some(1000.0), None], &score(3, 2_000))[..] else { unreachable!() };
    assert_eq!(anchor, Rating { rating: 1000.0, low: 1000.0, high: 1000.0 });
    assert!((free.rating - 1190.8).abs() < 0.2, "{free:?}");
    for anchor in [Some(1000.0), None] {
        let [few, many] = [1, 50_000].map(|count| rate(&[anchor, None], &score(4, count))[1]);
        let lost = rate(&[anchor, None], &score(0, 50_000))[1];
        assert!(
            1000.0 < few.rating && few.rating < many.rating && few.low < 1000.0 && many.low > 1500.0,
            "{few:?} {many:?}"
        );
        assert!(many.high < 6000.0 && (lost.rating + many.rating - 2000.0).abs() < 0.2, "{many:?} {lost:?}");
    }
}

#[test]
fn the_anchors_agree_with_how_the_bots_play() {
    let score = |seed| {
        let won = |blue, red, side| {
            play_out(table(blue, red, seed))
                .game
                .ending()
                .unwrap()
                .winner
                .map_or(1, |winner| 2 * u32::from(winner == side))
        };
        let half_points = won("bot:normal", "bot:easy", Side::Blue) + won("bot:easy", "bot:normal", Side::Red);
        Pair { seed, players: [1, 0], half_points }
    };
    let Rating { low, high, .. } = rate(&[Some(BOTS[0].1), None], &(0..40).map(score).collect::<Vec<_>>())[1];
    assert!((low..high).contains(&BOTS[1].1) && low > BOTS[0].1, "{low} to {high}");
}

#[test]
fn half_a_pair_counts_in_the_tallies_but_not_in_the_ratings_and_names_stay_text() {
    let mut ladder = Ladder::new(plan(&["bot:easy", "model:p/m;=1+1"], 2).unwrap(), Allowance::default());
    let spent =
        Spent { requests: 10, rejected: 2, timeouts: 1, unanswered: 2, forfeited: 0, tokens: 500, millis: 4_000 };
    let won = Some(Ending { winner: Some(Side::Red), resigned: false });
    let game = Game {
        id: 1,
        ending: won,
        rounds: 9,
        hp: PerSide::default(),
        spent: PerSide { blue: Spent::default(), red: spent },
    };
    (ladder.games[0], ladder.games[2]) = (Some(game), Some(Game { ending: None, ..game }));
    assert_eq!(ladder.unfinished().map(|fixture| fixture.index).collect::<Vec<_>>(), [1, 2, 3]);
    assert_eq!(
        as_csv(&ladder).lines().nth(2),
        Some("model:p/m;'=1+1,1,1,0,0,,,,false,20,4,2,0,1000,0.25,0.1,500.0,4.0")
    );
    ladder.games[1] =
        Some(Game { ending: Some(Ending { winner: None, resigned: false }), spent: PerSide::default(), ..game });
    let best = &ladder.standings()[0];
    assert!(matches!(best.player, Player::Model(_)) && best.draws == 1 && best.rating > Some(1000.0), "{best:?}");
}

const PRICE: Price = Price { prompt: 100, longest_reply: 400 };

#[test]
fn the_gate_bounds_requests_and_lets_only_one_reply_pass_the_cap() {
    let mut dice = Pcg32::seed_from_u64(2);
    for _ in 0..200 {
        let allowance = Allowance { max_tokens: dice.random_range(0..20_000), concurrency: dice.random_range(1..=16) };
        let (mut gate, mut in_flight, mut spent) = (Gate::new(allowance, 0), 0, 0);
        loop {
            match gate.admit("p", PRICE, Duration::ZERO) {
                Admission::Go => in_flight += 1,
                Admission::OverCap if in_flight == 0 => break,
                _ => {
                    let tokens = PRICE.prompt + dice.random_range(0..=PRICE.longest_reply);
                    gate.answered("p", PRICE, tokens, Duration::ZERO);
                    (in_flight, spent) = (in_flight - 1, spent + tokens);
                }
            }
            assert!(in_flight <= allowance.concurrency);
        }
        assert!(spent + PRICE.prompt > allowance.max_tokens && spent <= allowance.max_tokens + PRICE.longest_reply);
    }
}

#[test]
fn a_rate_limit_rests_its_provider_alone_for_longer_each_time_and_at_last_gives_up() {
    let (mut gate, seconds) = (Gate::new(Allowance::default(), 0), Duration::from_secs);
    (0..4).for_each(|_| assert_eq!(gate.admit("p", PRICE, seconds(0)), Admission::Go));
    (0..4).for_each(|_| assert!(gate.rate_limited("p", PRICE, seconds(3), seconds(0))));
    assert_eq!(gate.admit("p", PRICE, seconds(1)), Admission::At(seconds(3)));
    assert_eq!(gate.admit("other", PRICE, seconds(1)), Admission::Go);
    let admitted = [(); 3].map(|()| gate.admit("p", PRICE, seconds(3)));
    assert_eq!(admitted, [Admission::Go, Admission::Go, Admission::AfterAnother]);
    gate.rate_limited("p", PRICE, seconds(0), seconds(3));

    let (mut now, mut rests) = (seconds(3), Vec::new());
    while gate.rate_limited("p", PRICE, seconds(0), now) {
        let Admission::At(until) = gate.admit("p", PRICE, now) else { panic!("no rest") };
        rests.push((until - now).as_secs());
        now = until;
        assert_eq!(gate.admit("p", PRICE, now), Admission::Go);
    }
    assert_eq!(rests, [2, 4, 8, 16, 32]);
}
