//! The combat engine on the test vectors' boards, and a whole match between bots.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tidepool::chess::bot::Skill;
use tidepool::chess::combat::Lineup;
use tidepool::chess::table::{Seat, Table};
use tidepool::chess::{BattleLine, PerSide, Player, Roster};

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

fn whole_match(criterion: &mut Criterion) {
    let mut seed = 0;
    criterion.bench_function("match/normal-v-normal", |bencher| {
        bencher.iter(|| {
            seed += 1;
            let seats = PerSide::from_fn(|_| Seat::new(Player::Bot(Skill::Normal), None));
            let mut table = Table::new(Roster::standard(), seed, seats).expect("two bots");
            while table.game.ending().is_none() {
                table.advance();
                table.game.settle();
            }
            table
        });
    });
}

criterion_group!(benches, battles, whole_match);
criterion_main!(benches);
