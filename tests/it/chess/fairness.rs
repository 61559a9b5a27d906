//! A model is told the rules and the true reason, and plays only in its own match.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use tidepool::chess::Illegal::*;
use tidepool::chess::model::system_prompt;
use tidepool::chess::table::{Limits, Stop, Transcript, Verdict};
use tidepool::chess::{Action, Roster, Side};
use tidepool::hub::{Command, MatchUpdate, Update};
use tidepool::text::Lang;

use super::matches::{END, FLASH};
use super::table;
use crate::link::wait_for_requests;
use crate::support::Home;
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider};
use crate::support::window::Window;

#[test]
fn cut_off_empty_timed_out_unreadable_and_illegal_are_five_messages() {
    let limits = Limits { attempts: 3, match_tokens: 1_000_000, is_rated: false };
    let cases = [
        ("[{\"act", Stop::OutOfTokens, "cut off"),
        ("", Stop::Finished, "empty"),
        ("Hmm", Stop::TimedOut(tidepool::msg!("model-timed-out", seconds = 7)), "within 7 s"),
        ("[{'action': 'refresh'}]", Stop::Finished, "not a valid JSON"),
        (r#"[{"action":"sell","chess_id":9}]"#, Stop::Finished, "no unit with id 9"),
    ];
    for lang in [Lang::En, Lang::Zh] {
        let mut messages = HashSet::new();
        for (text, stop, cause) in cases.clone() {
            let mut table = table("model:p/m", "bot:easy", 1);
            let (ticket, before) = (table.ask(Side::Blue, limits, 0).unwrap().ticket, table.game.clone());
            let why = match table
                .receive(ticket, Transcript { text: text.into(), ..Default::default() }, stop, limits)
                .verdict
            {
                Verdict::Rejected(fault) => fault.describe(&Roster::standard(), lang),
                Verdict::Unanswered(why) => why,
                Verdict::Accepted(batch) => panic!("{batch:?} was played for {text}"),
            };
            assert!(why.to_string().contains(cause) || lang == Lang::Zh, "{why}");
            assert!(messages.insert(why.in_lang(lang)) && table.game == before, "{why}");
        }
    }
}

#[test]
fn the_prompt_states_every_rule_that_can_reject_a_batch() {
    let roster = Roster::standard();
    let (prompt, economy) = (system_prompt(&roster), &roster.economy);
    let broken = [
        PrepOver,
        TooManyActions { limit: economy.actions_per_batch },
        NotInShop(roster.by_id("lions_mane").unwrap()),
        TooPoor { cost: 1, gold: 0 },
        BenchFull,
        BuyAfterRefresh,
        NoSuchUnit(1),
        BoardAtCap { cap: 1 },
        MaxLevel,
        EndPrepNotLast,
    ];
    for rule in broken {
        let statement = match rule {
            PrepOver => format!("up to {} batches a round", economy.batches_per_prep),
            TooManyActions { limit } => format!("More than {limit} actions"),
            NotInShop(_) => "not in the shop".into(),
            TooPoor { .. } => "more gold than you have".into(),
            BenchFull => format!("a full bench ({} units)", economy.bench_size),
            BuyAfterRefresh => "Buying after a refresh".into(),
            NoSuchUnit(_) => "an id that you do not own".into(),
            BoardAtCap { .. } => "the board is at its cap".into(),
            MaxLevel => format!("Upgrading at level {}", economy.max_level),
            EndPrepNotLast => "any action after end_prep".into(),
            NoRefreshesLeft { .. } => unreachable!("it binds only a person"),
        };
        assert!(prompt.contains(&statement), "{statement}");
    }
}

#[test]
fn a_reply_to_a_match_that_was_left_never_lands_in_the_next() {
    let (home, gate, is_first) = (Home::connected(), Gate::default(), AtomicBool::new(true));
    let held = gate.clone();
    let provider = Provider::start(move |_| match is_first.swap(false, Ordering::SeqCst) {
        true => Answer::text(r#"[{"action":"refresh"}]"#).until(&held),
        false => Answer::text(END).until(&held),
    });
    let _dsh = Dsh::start(&home, &provider);
    let mut window = Window::open(&home);
    // With one seed, both ask about the same round and batch.
    let [_, next] = [1, 2].map(|requests| {
        window.hub.send(Command::NewMatch(table(FLASH, "person", 1).into()));
        wait_for_requests(&provider, requests);
        window.until(|update| if let Update::Match(id, MatchUpdate::Opened(..)) = update { Some(id) } else { None })
    });
    gate.open();
    let verdict = window.until(|update| match update {
        Update::Match(id, MatchUpdate::Answered(_, entry)) if id == next => Some(entry.unwrap().verdict),
        _ => None,
    });
    assert_eq!(verdict, Verdict::Accepted(vec![Action::EndPrep]));
}
