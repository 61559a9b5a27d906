//! How the database and the replay in `tests/fixtures/stored/` were made. Those files are never made again: a later
//! format adds its own beside them.

use std::fs;

use serde_json::{Value, json};
use tidepool::chess::ladder::{Allowance, Plan};
use tidepool::chess::table::{Stop, Table, Transcript};
use tidepool::chess::{Roster, Side};
use tidepool::desk::goal::{self, Binding, Goal};
use tidepool::desk::{Grounds, Mode, Report, Route};
use tidepool::games::{self, CATALOGUE, Direction, Game, Level};
use tidepool::msg;
use tidepool::pet::{Line, Speaker};
use tidepool::race::{Outcome, Record};
use tidepool::store::settings::ModelSettings;
use tidepool::store::{Packed, PetFlag, RunningReview, Spender, Store};

use super::fixtures::{AT_MS, MODEL};
use super::{database, table, write};
use crate::support::Home;

#[test]
#[ignore = "writes to the folder that TIDEPOOL_FIXTURES names"]
fn make() {
    let Some(out) = std::env::var_os("TIDEPOOL_FIXTURES").map(std::path::PathBuf::from) else { return };
    let home = Home::new();
    let store = Store::open(&home.data()).unwrap();
    add_matches(&store);
    add_races(&store);
    add_pets(&store);
    add_desk(&store);
    write(out.join("match.replay.json"), store.replay(1).unwrap().to_file().unwrap());
    drop(store);
    rusqlite::Connection::open(database(&home)).unwrap().execute_batch("VACUUM").unwrap();
    fs::copy(database(&home), out.join("tidepool.db")).unwrap();
}

/// Blue's first reply is illegal, its second is lost, and after them it buys what it is offered first.
fn add_match(store: &Store, mut table: Table, until_round: u32) {
    let (claim, limits, mut log) = (store.create_match(&table).unwrap(), ModelSettings::default().limits(), Vec::new());
    while table.game.ending().is_none() && table.game.round() < until_round {
        while let Some(ask) = table.ask(Side::Blue, limits, 0) {
            let offer = ask.state.split("Shop: ").nth(1).and_then(|shop| shop.split(" (").next()).unwrap();
            let (text, stop) = match log.len() {
                0 => (json!([{"action": "sell", "chess_id": 99}]).to_string(), Stop::Finished),
                1 => (String::new(), Stop::TimedOut(msg!("model-timed-out", seconds = 300))),
                2..6 => (json!([{"action": "buy", "name": offer}, {"action": "end_prep"}]).to_string(), Stop::Finished),
                _ => ("[]".to_owned(), Stop::Finished),
            };
            let (reasoning, effort) = ("先买一个。".to_owned(), Some("low".to_owned()));
            let transcript = Transcript { reasoning, text, effort, tokens: 1_000, estimated: false, millis: 250 };
            log.push(table.receive(ask.ticket, transcript, stop, limits));
        }
        table.person().into_iter().for_each(|side| table.game.end_prep(side));
        table.advance();
        table.game.settle();
    }
    store.save_match(&claim, &table, &log).unwrap();
}

fn add_matches(store: &Store) {
    add_match(store, table(MODEL, "bot:normal", 1), u32::MAX);
    add_match(store, table(MODEL, "bot:easy", 2), 3);
    let mut coached = table("person", "bot:hard", 3);
    coached.switch_coach(true);
    add_match(store, coached, 2);
    store.set_match_in_window(Some(3)).unwrap();

    let plan = Plan::new(["bot:easy", "bot:normal"].map(|name| name.parse().unwrap()).into(), 1, 4).unwrap();
    let id = store.create_ladder(&plan, Allowance { max_tokens: 70_000, concurrency: 2 }, &Roster::standard()).unwrap();
    let mut first = plan.table(&Roster::standard(), plan.fixture(0));
    while first.game.ending().is_none() {
        first.advance();
        first.game.settle();
    }
    store.add_fixtures(&store.claim_ladder(id).unwrap(), &[(0, Packed::of(&first))]).unwrap();
}

/// As the window saves it.
fn board<G: Game>(moves: &[G::Move]) -> Value {
    let mut game = G::deal(Level::Easy, 5);
    for step in moves.iter().copied().chain(game.hint().into_iter().flat_map(|hint| hint.moves)) {
        game.play(step);
    }
    game.tick(700);
    json!({"raced": true, "game": G::ID, "level": Level::Easy, "elapsed": 12.5, "board": game})
}

fn add_races(store: &Store) {
    for (index, game) in CATALOGUE.iter().enumerate() {
        let record = Record {
            game: game.id.into(),
            level: Level::ALL[index % 4],
            outcome: Outcome::ALL[index % 4],
            started_ms: AT_MS + index as u64,
            millis: 61_500,
            excerpt: "修复 login".into(),
            project: "reef".into(),
            mid_task: true,
            facts: vec![("moves".into(), 9)],
        };
        store.add_race(&record).unwrap();
    }
    let boards = [
        board::<games::mines::Mines>(&[]),
        board::<games::sudoku::Sudoku>(&[]),
        board::<games::fifteen::Fifteen>(&[]),
        board::<games::doubling::Doubling>(&Direction::ALL),
        board::<games::blocks::Blocks>(&[]),
        board::<games::snake::Snake>(&[Direction::Up]),
    ];
    store.set_board(Some(&json!(boards).to_string())).unwrap();
}

fn add_pets(store: &Store) {
    for (speaker, text, sticker) in [(Speaker::User, "你好", None), (Speaker::Pet, "Hello!", Some("wave".into()))] {
        store
            .add_chat_line("whale", &Line { speaker, text: text.into(), sticker, is_whole: true, at_ms: AT_MS })
            .unwrap();
    }
    store.add_fact("whale", "Drinks tea").unwrap();
    store.set_pet_flag(PetFlag::ImportSettled, true).unwrap();
    store.take_murmur("2027-01-02", 1).unwrap();
    store.count_agent_tokens("first", 7, 100, 20).unwrap();
    for (spender, tokens) in [(Spender::Chat, 1), (Spender::Murmurs, 2), (Spender::Matches, 3), (Spender::Desk, 4)] {
        store.count_own_tokens(spender, tokens).unwrap();
    }
}

fn add_desk(store: &Store) {
    store.set_mode("first", Mode::FirstPrinciples).unwrap();
    store.set_mode("second", Mode::AdversarialReview).unwrap();
    let reports =
        [Report::Ready("**No** findings".into()), Report::Unavailable(msg!("steer-unanswered")), Report::Running];
    for (turn, report) in (1..).zip(reports) {
        let review = RunningReview { session: "second".into(), turn, instance: "relay".into() };
        store.begin_review(&review).and(store.end_review(&review, &report)).unwrap();
    }
    store.mark_review_sent("second", 1).unwrap();
    let grounds = Grounds::Classified { reason: "A small edit".into(), confidence: Some(0.75) };
    store.set_route("first", &Route { preset: "minimal".into(), grounds }).unwrap();

    let binding =
        Binding { folder: "/srv/reef".into(), goal: "docs".into(), agent: "dsh".into(), session: "first".into() };
    let (mut goal, caps) =
        (Goal::new(binding, "Write the docs".into(), goal::Stop::NotStarted), goal::Settings::default());
    goal.plan.todos.push(goal::Todo {
        id: "t1".into(),
        title: "Outline".into(),
        kind: goal::Kind::Work,
        status: goal::Status::Open,
        priority: 1,
        evidence: String::new(),
        decision: None,
        carries_command: false,
        is_cut: false,
    });
    goal.plan.runs.push(goal::Run {
        at_ms: 1,
        class: "validated_progress".into(),
        todo: Some("t1".into()),
        is_progress: true,
    });
    goal.step(2, |rounds, plan| rounds.resume(plan, &caps));
    goal.step(3, |rounds, plan| rounds.begin(plan, goal::Verdict::Eligible, false, &caps));
    goal.step(4, |rounds, _| rounds.halt(goal::Stop::Paused));
    store.add_goal(&goal).unwrap();
}
