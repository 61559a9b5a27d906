use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::chess::Pos;

/// Does as the guide asks, to its end. Returns the steps.
fn obey(table: &mut Table) -> Vec<Step> {
    let mut steps = Vec::new();
    loop {
        table.advance();
        let step = next_step(&table.game);
        match (step.lesson, step.action) {
            (Lesson::Farewell, _) => return steps,
            (_, Some(action)) => table.game.act(PUPIL, action).unwrap_or_else(|why| panic!("{step:?}: {why:?}")),
            (_, None) => table.game.settle(),
        }
        steps.push(step);
        assert!(steps.len() < 80, "it goes round in circles: {steps:?}");
    }
}

fn taught(steps: &[Step]) -> Vec<Lesson> {
    let mut lessons: Vec<_> = steps.iter().map(|step| step.lesson).collect();
    lessons.retain(|lesson| !matches!(lesson, Lesson::Fill | Lesson::Watch));
    lessons.dedup();
    lessons
}

#[test]
fn a_player_who_does_as_asked_has_every_lesson_in_order_and_wins_three_battles() {
    let mut table = table();
    assert_eq!(taught(&obey(&mut table)), COURSE.map(|(lesson, _)| lesson));
    let winners: Vec<_> = table.game.battles().iter().map(|round| round.outcome.winner).collect();
    assert_eq!(winners, [Some(PUPIL); 3]);
    assert!(table.is_coached());
}

#[test]
fn a_player_who_only_fights_is_let_go() {
    let mut table = table();
    while next_step(&table.game).lesson != Lesson::Farewell {
        assert_eq!(next_step(&table.game).lesson, Lesson::Buy);
        table.game.end_prep(PUPIL);
        table.advance();
        table.game.settle();
    }
    assert_eq!((table.game.round(), table.game.ending()), (LAST_ROUND + 1, None));
}

#[test]
fn any_unit_in_hand_will_do_for_placing() {
    let mut game = table().game;
    for species in game.team(PUPIL).shop.clone().into_iter().flatten().take(2) {
        game.act(PUPIL, Action::Buy(species)).unwrap();
    }
    let step = next_step(&game);
    assert!(matches!(
        (step.action, step.with_unit(&game, 2).action),
        (Some(Action::Move(1, _)), Some(Action::Move(2, _)))
    ));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_the_player_does_it_asks_only_what_can_be_done_and_comes_to_an_end(
        seed in prop_oneof![Just(SEED), any::<u32>()],
        whims in prop::collection::vec((0..16_u8, 0..100_usize), 0..70),
    ) {
        let mut table = Table { game: Match::new(Roster::standard(), seed), ..table() };
        for (kind, pick) in whims {
            let (before, step) = (table.game.clone(), next_step(&table.game));
            let team = before.team(PUPIL);
            let unit = team.units.get(pick % team.units.len().max(1)).map_or(0, |unit| unit.id);
            let whim = match kind {
                0..=5 => team.shop[pick % team.shop.len()].map(Action::Buy),
                6 => Some(Action::Sell(unit)),
                7..=8 => Some(Action::Move(unit, Pos::all().nth(pick % 40))),
                9 => Some(Action::Upgrade),
                10..=12 => Some(Action::Refresh),
                13 => Some(Action::EndPrep),
                _ => step.action,
            };
            for action in [step, step.with_unit(&before, unit)].into_iter().filter_map(|step| step.action) {
                prop_assert_eq!(before.clone().act(PUPIL, action), Ok(()), "{:?}", step);
            }
            prop_assert!(!step.lesson.is_learnt(&before));
            prop_assert_eq!(next_step(&serde_json::from_value(serde_json::json!(before)).unwrap()), step);
            table.game.settle();
            whim.map(|action| table.game.act(PUPIL, action));
            table.advance();
            // A trait that has not fought yet can be undone.
            for (lesson, _) in COURSE.into_iter().filter(|&(lesson, _)| lesson != Lesson::Traits) {
                prop_assert!(!lesson.is_learnt(&before) || lesson.is_learnt(&table.game), "{:?}", lesson);
            }
        }
        obey(&mut table);
    }
}
