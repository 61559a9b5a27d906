use super::*;
use crate::activity::Outcome::{Cancelled, Completed, Failed};
use crate::activity::{Doing, Need, Progress};
use crate::race::Outcome;

const MINUTE: u64 = 60_000;

fn question() -> Signal {
    Signal::WaitStarted { wait: "q".into(), need: Need::Question }
}

#[test]
fn a_big_prompt_is_offered_at_once_and_only_once() {
    let mut bench = Bench::new(1);
    bench.prompt("a", BIG);
    let offer = bench.offer();
    assert_eq!((offer.excerpt.as_str(), offer.project.as_str(), offer.mid_task), (BIG, "a", false));
    bench.referee.skip(offer.id);
    bench.wait(5 * MINUTE);
    assert_eq!((bench.view().offer, bench.challenges.len(), bench.referee.is_watching()), (None, 1, false));
}

#[test]
fn an_offer_lapses_with_its_task_or_gives_way_to_a_new_prompt() {
    let mut bench = Bench::new(1);
    bench.prompt("a", BIG);
    let old = bench.offer();
    bench.prompt("b", BIG);
    bench.referee.accept(old.id, bench.now);
    bench.end("a", Completed);
    assert_eq!(bench.offer().project, "b");
    bench.end("b", Completed);
    assert_eq!(bench.view(), View::default());
}

#[test]
fn silence_brings_an_offer_in_mid_task_but_not_while_the_task_waits() {
    let mut bench = Bench::new(1);
    bench.prompt("a", SMALL);
    bench.wait(39_000);
    bench.signal("a", question());
    bench.wait(1_000);
    assert_eq!(bench.view().offer, None);
    bench.signal("a", Signal::WaitEnded { wait: "q".into() });
    assert!(bench.offer().mid_task);
}

#[test]
fn the_higher_score_picks_the_level_within_those_of_the_game() {
    for (off, level) in [(["two", "middling"], Level::Inferno), (["one", "two"], Level::Hard)] {
        let mut bench = Bench::new(1);
        bench.referee.settings.games_off = off.map(Into::into).into();
        bench.prompt("a", SMALL);
        bench.now += 2 * MINUTE;
        bench.signal("a", Signal::Worked(Progress { steps: 50, tool_calls: 50, output_tokens: 50_000 }));
        assert_eq!(bench.offer().level, level);
    }
}

#[test]
fn watching_stops_after_half_an_hour() {
    for (minutes, offers) in [(29, 1), (30, 0)] {
        let mut bench = Bench::new(1);
        bench.referee.settings.offers = false;
        bench.prompt("a", BIG);
        bench.wait(minutes * MINUTE);
        bench.referee.settings.offers = true;
        bench.wait(0);
        assert_eq!((bench.challenges.len(), bench.referee.is_watching()), (offers, false));
    }
}

#[test]
fn headless_runs_snoozes_and_muted_folders_bring_no_offer() {
    let mut bench = Bench::new(1);
    bench.prompt("a", BIG);
    bench.referee.never_here(bench.offer().id);
    assert_eq!(bench.referee.settings.muted_projects, ["/sea/a"]);
    bench.end("a", Completed);
    bench.prompt("a", BIG);
    bench.prompt("deep/a", BIG);
    assert_eq!(bench.challenges.len(), 2, "another folder of the same name is not muted");

    bench.referee.snooze(bench.offer().id, bench.now);
    bench.wait(59 * MINUTE);
    bench.prompt("b", BIG);
    assert_eq!(bench.view().offer, None);
    bench.wait(MINUTE);
    assert!(bench.offer().mid_task);

    bench.connect(true, Vec::new());
    bench.prompt("c", BIG);
    bench.wait(5 * MINUTE);
    assert_eq!((bench.view().offer, bench.challenges.len()), (None, 3));
}

#[test]
fn a_task_found_running_is_offered_unless_it_has_been() {
    let mut bench = Bench::new(1);
    let backlog = [Signal::TurnStarted, Signal::Prompted { text: BIG.into() }].map(|signal| bench.report("a", signal));
    bench.connect(false, backlog.to_vec());
    assert!(bench.offer().mid_task);
    bench.connect(false, backlog.to_vec());
    assert_eq!((bench.view().offer, bench.challenges.len()), (None, 1));
}

#[test]
fn a_standing_offer_follows_the_settings() {
    let mut bench = Bench::new(1);
    bench.prompt("a", BIG);
    let first = bench.offer();
    bench.referee.settings.games_off.push(first.game.into());
    bench.wait(0);
    assert_ne!(bench.offer().game, first.game);
    bench.referee.settings.offers = false;
    bench.wait(0);
    assert_eq!(bench.view().offer, None);
}

#[test]
fn every_game_comes_up_when_all_are_turned_off() {
    let mut bench = Bench::new(1);
    bench.referee.settings.games_off = GAMES.iter().map(|game| game.id.into()).collect();
    (0..30).for_each(|session| bench.prompt(&session.to_string(), BIG));
    assert!(GAMES.iter().all(|game| bench.challenges.iter().any(|challenge| challenge.game == game.id)));
    assert!(bench.challenges.windows(2).all(|two| two[0].game != two[1].game));
}

#[test]
fn only_a_completed_task_is_a_loss() {
    use activity::Outcome::Lost;
    for (ending, outcome) in
        [(Completed, Outcome::Lost), (Cancelled, Outcome::Void), (Failed, Outcome::Void), (Lost, Outcome::Void)]
    {
        let mut bench = Bench::new(1);
        let race = bench.race("a");
        bench.referee.report(race.id, vec![("moves".into(), 7)]);
        bench.wait(40 * MINUTE);
        bench.end("a", ending);
        assert_eq!(bench.referee.finish(race.id, Vec::new(), bench.now), None, "the board was finished too late");
        let [record] = &bench.records[..] else { panic!("{:?}", bench.records) };
        assert_eq!((record.outcome, record.millis, record.facts[0].1), (outcome, 40 * MINUTE, 7));
        assert_eq!(bench.view().last.unwrap().race, Some(race.id));
    }
}

#[test]
fn another_task_neither_blocks_nor_settles_a_race() {
    let mut bench = Bench::new(1);
    bench.race("a");
    bench.signal("a", Signal::SubagentStarted { id: "crab".into() });
    bench.end("a", Completed);
    for session in ["a", "b"] {
        bench.prompt(session, BIG);
        bench.signal(session, question());
        let View { offer: None, race: Some(race), waiting, .. } = bench.view() else { panic!() };
        assert_eq!((race.doing, race.blocked, waiting[0].session.as_str()), (Some(Doing::Thinking), false, session));
        bench.end(session, Completed);
    }
    let report = Report { subagent: Some("crab".into()), ..bench.report("a", question()) };
    bench.event(Event::Reported { instance: "dsh".into(), report });
    assert!(bench.view().race.unwrap().blocked);
    bench.signal("a", Signal::SubagentEnded { id: "crab".into() });
    assert_eq!((bench.records.len(), bench.view().waiting), (1, Vec::new()));
}

#[test]
fn a_command_is_raced_unasked_but_not_beside_another_race() {
    let mut bench = Bench::new(1);
    bench.prompt("a", BIG);
    assert!(bench.referee.race_command(1, &build(Some("middling")), bench.now));
    let View { offer: None, race: Some(race), .. } = bench.view() else { panic!() };
    assert_eq!((race.game, race.level, race.excerpt.as_str()), ("middling", Level::Hard, "make all"));
    assert!(!bench.referee.race_command(2, &build(None), bench.now));
    assert_eq!(bench.referee.command_ended(2, true, bench.now), None);
    assert_eq!(bench.referee.command_ended(1, true, bench.now).unwrap().outcome, Outcome::Lost);
}

#[test]
fn the_privacy_switch_also_covers_a_race_that_is_on() {
    let mut bench = Bench::new(1);
    let race = bench.race("a");
    bench.signal("a", Signal::ToolStarted { call: "1".into(), name: "grep".into(), detail: "login".into() });
    bench.referee.settings.keep_prompts = false;
    assert!(!format!("{:?}", bench.view()).contains("login"));
    assert_eq!(bench.referee.quit(race.id, Vec::new(), bench.now).unwrap().excerpt, "");
    bench.prompt("b", BIG);
    bench.referee.settings.keep_prompts = true;
    assert_eq!(bench.offer().excerpt, "", "what was said in private stays so");
}

#[test]
fn a_task_that_ended_while_tidepool_was_suspended_beats_nobody() {
    for (late_ms, outcome) in [(30_000, Outcome::Lost), (30_001, Outcome::Void)] {
        let mut bench = Bench::new(1);
        bench.race("a");
        let report = bench.report("a", Signal::TurnEnded(activity::Outcome::Completed));
        bench.wait(late_ms);
        bench.event(Event::Reported { instance: "dsh".into(), report });
        assert_eq!(bench.records[0].outcome, outcome);
    }
}
