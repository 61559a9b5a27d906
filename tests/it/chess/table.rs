//! Retries, failures and spending, as the rules decide them.

use tidepool::chess::Side::{Blue, Red};
use tidepool::chess::model::Fault;
use tidepool::chess::table::{Halt, Limits, Stop, Table, Transcript, Verdict};
use tidepool::msg;

use super::table;

const LIMITS: Limits = Limits { attempts: 3, match_tokens: 1_000_000, is_rated: false };

fn answer(table: &mut Table, text: &str, stop: Stop) -> Verdict {
    let ask = table.ask(Blue, LIMITS, 0).unwrap();
    table
        .receive(ask.ticket, Transcript { text: text.into(), tokens: 10, ..Transcript::default() }, stop, LIMITS)
        .verdict
}

#[test]
fn three_bad_replies_leave_the_choice_to_the_host() {
    let mut table = table("model:p/m", "bot:easy", 1);
    answer(&mut table, r#"[{"action":"sell","chess_id":9}]"#, Stop::Finished);
    answer(&mut table, "", Stop::Finished);
    let retries = table.ask(Blue, LIMITS, 0).unwrap().retries;
    assert!(retries[0].0.contains("chess_id") && retries[0].1.contains("no unit with id 9"));
    assert!(!retries[1].0.is_empty() && retries[1].1.contains("empty"));
    answer(&mut table, "[{", Stop::OutOfTokens);
    assert!(table.seats.blue.stuck && table.ask(Blue, LIMITS, 0).is_none());

    let mut retried = table.clone();
    retried.retry(Blue);
    assert_eq!(retried.ask(Blue, LIMITS, 0).unwrap().ticket.attempt, 1);
    table.give_up(Blue);
    let spent = table.seats.blue.spent;
    assert_eq!((table.game.is_preparing(Blue), spent.rejected, spent.forfeited, spent.tokens), (false, 3, 1, 30));
}

/// The reply is from HuggingFaceTB/SmolLM2-135M-Instruct, which never came to an array.
#[test]
fn a_reply_that_runs_into_the_output_limit_is_told_so() {
    let mut table = table("model:p/m", "bot:easy", 1);
    answer(&mut table, "Hours 7, 12, 18, 24, 30, 48, 60, 90", Stop::OutOfTokens);
    answer(&mut table, "[{", Stop::Finished);
    let retries = table.ask(Blue, LIMITS, 0).unwrap().retries;
    assert!(retries[0].1.contains("output limit") && !retries[1].1.contains("output limit"), "{retries:?}");
}

#[test]
fn failures_of_the_provider_halt_the_match_and_are_not_bad_play() {
    let cause = msg!("model-timed-out", seconds = 1);
    let mut table = table("model:p/m", "bot:easy", 1);
    answer(&mut table, "", Stop::TimedOut(cause.clone()));
    answer(&mut table, "[{", Stop::Outage(cause.clone()));
    assert_eq!(table.halt, None);
    answer(&mut table, "", Stop::TimedOut(cause.clone()));
    assert_eq!(table.halt, Some(Halt::Provider(Blue, cause.clone())));
    table.resume();
    answer(&mut table, "", Stop::Refused(cause.clone()));
    assert_eq!(table.seats.blue.spent.unanswered, 4);
    assert_eq!((table.halt.is_some(), table.seats.blue.spent.rejected, table.seats.blue.stuck), (true, 0, false));
    table.resume();
    assert!(matches!(
        answer(&mut table, r#"[{"action":"upgrade"}] and th"#, Stop::Outage(cause)),
        Verdict::Accepted(_)
    ));
}

#[test]
fn closing_in_mid_reply_plays_nothing_and_blames_nobody() {
    let mut table = table("model:p/m", "bot:easy", 1);
    let before = table.game.clone();
    for _ in 0..4 {
        assert!(matches!(
            answer(&mut table, r#"Maybe [{"action":"upgrade"}]"#, Stop::Cancelled),
            Verdict::Unanswered(_)
        ));
    }
    assert_eq!((&table.game, &table.halt, table.seats.blue.spent.rejected, table.tokens()), (&before, &None, 0, 40));
}

#[test]
fn a_late_reply_is_paid_for_but_not_played() {
    let mut table = table("model:p/m", "person", 1);
    let ticket = table.ask(Blue, LIMITS, 0).unwrap().ticket;
    table.game.resign(Red);
    let before = table.game.clone();
    let transcript = Transcript { text: r#"[{"action":"upgrade"}]"#.into(), tokens: 5, ..Transcript::default() };
    assert!(matches!(table.receive(ticket, transcript, Stop::Finished, LIMITS).verdict, Verdict::Unanswered(_)));
    assert_eq!((&table.game, table.tokens()), (&before, 5));
}

#[test]
fn a_request_that_would_pass_the_cap_is_not_made() {
    let mut table = table("model:p/m", "model:p/m", 1);
    let one = table.ask(Blue, LIMITS, 0).unwrap().estimated_tokens();
    let tight = Limits { match_tokens: one * 3 / 2, ..LIMITS };
    assert!(table.ask(Blue, tight, 0).is_some() && table.ask(Red, tight, one).is_none());
    assert_eq!(table.halt, Some(Halt::TokenCap));
    table.extra_tokens = one;
    table.resume();
    assert!(table.ask(Red, tight, one).is_some());
}

#[test]
fn a_retry_can_be_cut_down_to_its_reason() {
    let mut table = table("model:p/m", "bot:easy", 1);
    let first = table.ask(Blue, LIMITS, 0).unwrap().estimated_tokens();
    (0..2).for_each(|_| drop(answer(&mut table, &"鲸".repeat(50_000), Stop::OutOfTokens)));
    let mut ask = table.ask(Blue, LIMITS, 0).unwrap();
    assert!((first + 10_000..first + 13_000).contains(&ask.estimated_tokens()));
    ask.shorten();
    assert!(ask.estimated_tokens() < first + 100 && ask.retries[0].1.contains("cut off"));
}

#[test]
fn a_ladder_blames_the_model_for_what_its_words_caused_and_not_for_silence() {
    let cause = msg!("model-timed-out", seconds = 1);
    let (timeout, overflow) = (Stop::TimedOut(cause.clone()), Stop::Overflowed(cause.clone()));
    let (silent, unanswered) = (Stop::Silent(cause.clone()), Verdict::Unanswered(cause));
    let rated = |table: &mut Table, reasoning: &str, stop: &Stop| {
        let limits = Limits { is_rated: true, ..LIMITS };
        let ticket = table.ask(Blue, limits, 0).unwrap().ticket;
        let transcript = Transcript { reasoning: reasoning.into(), ..Transcript::default() };
        table.receive(ticket, transcript, stop.clone(), limits).verdict
    };
    let mut table = table("model:p/m", "bot:easy", 1);
    let mut alone = table.clone();
    for stop in [&timeout, &silent, &overflow] {
        assert_eq!(rated(&mut table, "", stop), unanswered);
    }
    assert!(table.halt.is_some());
    table.resume();
    assert_eq!(rated(&mut table, "Hmm", &timeout), Verdict::Rejected(Fault::TooSlow));
    assert_eq!(rated(&mut table, "", &overflow), Verdict::Rejected(Fault::NoRoom));
    rated(&mut table, "Hmm", &timeout);
    let seat = &table.seats.blue;
    assert_eq!((&table.halt, seat.stuck, seat.spent.rejected, seat.spent.timeouts), (&None, true, 3, 3));

    assert_eq!(answer(&mut alone, "", silent), Verdict::Rejected(Fault::Empty));
    assert_eq!(answer(&mut alone, "Hmm", timeout), unanswered);
    assert_eq!((answer(&mut alone, "", overflow), alone.halt.is_some()), (unanswered, true));
}
