//! The combat engine on the test vectors' boards, an odds query, and a whole match of each bot.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tidepool::chess::bot::Skill;
use tidepool::chess::combat::Lineup;
use tidepool::chess::odds::{BATTLES, Question};
use tidepool::chess::table::{Seat, Table};
use tidepool::chess::{BattleLine, Match, PerSide, Player, Roster};

const SEEDS: u32 = 100;

fn battles(criterion: &mut Criterion) {
    let roster = Roster::standard();
    let lines = include_str!("../tests/fixtures/vectors.jsonl").lines();
    let all: Vec<_> = lines.map(|line| BattleLine::parse(&roster, line).expect("a valid vector")).collect();
    let mut group = criterion.benchmark_group("battles");
    for size in [3, 6, 10] {
        let sized = all.iter().filter(|battle| battle.boards.blue.len() == size && battle.boards.red.len() == size);
        let lineups: Vec<_> = sized.map(|battle| Lineup::new(&roster, &battle.boards)).collect();
        group.throughput(Throughput::Elements(lineups.len() as u64 * u64::from(SEEDS)));
        // Fresh seeds each time: a branch predictor would learn the same ones by heart.
        let mut first = 0_u32;
        group.bench_function(format!("{size}v{size}"), |bencher| {
            bencher.iter(|| {
                first = first.wrapping_add(SEEDS);
                lineups.iter().map(|lineup| lineup.tally(black_box(first), SEEDS).ticks).sum::<u64>()
            });
        });
    }
}

fn play(skill: Skill, seed: u32) -> Match {
    let seats = PerSide::from_fn(|_| Seat::new(Player::Bot(skill), None));
    let mut table = Table::new(Roster::standard(), seed, seats).expect("two bots");
    while table.game.ending().is_none() {
        table.advance();
        table.game.settle();
    }
    table.game
}

/// On every core, going round the 6v6 battles of some matches.
fn odds(criterion: &mut Criterion) {
    let rounds = (0..10).flat_map(|seed| play(Skill::Normal, seed).battles().to_vec());
    let sixes = rounds.filter(|round| round.boards.blue.len() == 6 && round.boards.red.len() == 6);
    let (roster, questions) = (Roster::standard(), sixes.map(|round| Question::of_round(&round)).collect::<Vec<_>>());
    let mut questions = questions.iter().cycle();
    criterion.bench_function("odds/6v6", |bencher| {
        bencher.iter(|| questions.next().expect("a 6v6 battle").answer(&roster, BATTLES, || true));
    });
}

fn whole_match(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("match");
    group.sample_size(10);
    for skill in Skill::ALL {
        let mut seed = 0;
        group.bench_function(format!("{skill:?}").to_lowercase(), |bencher| {
            bencher.iter(|| {
                seed += 1;
                play(skill, seed)
            });
        });
    }
}

criterion_group!(benches, battles, odds, whole_match);
criterion_main!(benches);
