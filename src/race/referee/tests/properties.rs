use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::activity::Outcome::{Cancelled, Completed, Failed};
use crate::activity::{Need, Progress, TaskId};
use crate::race::Outcome;
use crate::race::referee::Rival;

/// Does one thing, perhaps with an id that is out of date, and returns the only outcome that it may bring about.
fn act(bench: &mut Bench, dice: &mut Pcg32) -> Option<Outcome> {
    let session = ["a", "b", "c"][dice.random_range(0..3)];
    let (id, now) = (bench.referee.last_id.saturating_sub(dice.random_range(0..4) / 3), bench.now);
    let command = dice.random_range(0..2);
    let mut settled = None;
    let mut outcome = None;
    match dice.random_range(0..24) {
        0..=2 => bench.prompt(session, BIG),
        3 => bench.prompt(session, SMALL),
        4..=7 => {
            let ending = [Completed, Completed, Cancelled, Failed][dice.random_range(0..4)];
            bench.end(session, ending);
            outcome = Some(if ending == Completed { Outcome::Lost } else { Outcome::Void });
        }
        8 => bench.signal(session, Signal::Worked(Progress { steps: 5, tool_calls: 5, output_tokens: 2_000 })),
        9 => bench.signal(session, Signal::WaitStarted { wait: "q".into(), need: Need::Question }),
        10 => bench.wait(dice.random_range(0..100_000)),
        11 => bench.wait(dice.random_range(0..4_000_000)),
        12..=14 => bench.referee.accept(id, now),
        15 => bench.referee.skip(id),
        16 => (settled, outcome) = (bench.referee.finish(id, Vec::new(), now), Some(Outcome::Won)),
        17 => (settled, outcome) = (bench.referee.quit(id, Vec::new(), now), Some(Outcome::Quit)),
        18 => drop(bench.referee.race_command(command, &build(None), now)),
        19 => (settled, outcome) = (bench.referee.command_ended(command, true, now), Some(Outcome::Lost)),
        20 => (settled, outcome) = (bench.referee.command_ended(command, false, now), Some(Outcome::Void)),
        21 => {
            bench.connect(false, Vec::new());
            outcome = Some(Outcome::Void);
        }
        22 => bench.referee.snooze(id, now),
        _ => bench.referee.settings.keep_prompts ^= true,
    }
    bench.records.extend(settled);
    bench.wait(0);
    outcome
}

#[test]
fn the_rules_hold_whatever_happens_in_whatever_order() {
    let mut outcomes = Vec::new();
    for seed in 0..200 {
        let (mut bench, mut dice) = (Bench::new(seed), Pcg32::seed_from_u64(seed));
        let (mut races, mut raced_task) = (BTreeSet::new(), None::<TaskId>);
        for _ in 0..200 {
            let (records, challenges) = (bench.records.len(), bench.challenges.len());
            let allowed = act(&mut bench, &mut dice);
            let view = bench.view();
            let is_running = |task| bench.tracker.progress(task).is_some();

            for record in &bench.records[records..] {
                assert_eq!(Some(record.outcome), allowed, "seed {seed}");
                let rival_ended = matches!(record.outcome, Outcome::Lost | Outcome::Void);
                assert!(!(rival_ended && raced_task.is_some_and(is_running)), "seed {seed}: the wrong task settled it");
            }
            let offered_task = bench.challenges.last().map(|challenge| challenge.task);
            raced_task =
                bench.referee.race.as_ref().filter(|race| matches!(race.rival, Rival::Task(_))).and(offered_task);
            races.extend(view.race.as_ref().map(|race| race.id));
            assert_eq!(races.len(), bench.records.len() + usize::from(view.race.is_some()), "seed {seed}");
            assert!(raced_task.is_none_or(is_running), "seed {seed}: a race outlived its task");
            assert!(view.offer.is_none() || offered_task.is_some_and(is_running), "seed {seed}: an offer did");
            assert!(view.offer.is_none() || view.race.is_none(), "seed {seed}");

            let settings = &bench.referee.settings;
            assert!(!settings.is_snoozed(bench.now) || bench.challenges.len() == challenges, "seed {seed}");
            assert!(settings.keep_prompts || !format!("{view:?}").contains(BIG), "seed {seed}");
        }
        let tasks: BTreeSet<_> = bench.challenges.iter().map(|challenge| challenge.task).collect();
        assert_eq!(tasks.len(), bench.challenges.len(), "seed {seed}: a task was offered twice");
        let was_on = bench.view().race.map(|_| Outcome::Void);
        assert_eq!(bench.referee.stand_down(bench.now).map(|record| record.outcome), was_on, "seed {seed}");
        outcomes.extend(bench.records.iter().map(|record| record.outcome));
    }
    assert!(Outcome::ALL.iter().all(|outcome| outcomes.contains(outcome)));
}
