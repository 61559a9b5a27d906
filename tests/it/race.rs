//! Racing the real DSH's tasks.

use std::fs;
use std::time::SystemTime;

use serde_json::json;
use tidepool::activity::{Change, Need};
use tidepool::hub::{Command, RaceOrder, Update};
use tidepool::race::{Filter, Outcome, RaceSettings};
use tidepool::store::settings::{self, Settings};

use crate::link::agent;
use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider, tool_results};
use crate::support::window::Window;
use crate::support::{BIG_TASK, Home};

fn attached(home: &Home) -> Window {
    let mut window = Window::start(home);
    window.until_change(|change| matches!(change, Change::Connected { .. }));
    window
}

/// In a new session, whose id it returns.
fn big_task(dsh: &Dsh, tag: &str) -> String {
    let session = dsh.create_session();
    dsh.prompt(&session, &format!("{BIG_TASK}\n{tag}"));
    session
}

fn until_a_task_ends(window: &mut Window) {
    window.until_change(|change| matches!(change, Change::TaskEnded { .. }));
}

#[test]
fn a_race_ends_in_each_of_its_ways() {
    let (home, provider) = (Home::connected(), agent(&Gate::default()));
    let dsh = Dsh::start(&home, &provider);
    let mut window = attached(&home);
    let facts = vec![("moves".to_owned(), 12)];

    let session = big_task(&dsh, "#slow");
    let race = window.accept();
    window.order(RaceOrder::Finish { race: race.id, facts: facts.clone() });
    let won = window.result(&race);
    assert_eq!((won.excerpt, won.project.as_str(), &won.facts), (format!("{BIG_TASK} #slow"), "reef", &facts));
    dsh.cancel(&session);
    until_a_task_ends(&mut window);

    big_task(&dsh, "#slow");
    let race = window.accept();
    window.order(RaceOrder::Quit { race: race.id, facts: Vec::new() });
    window.result(&race);

    big_task(&dsh, "#ask");
    let race = window.accept();
    window.order(RaceOrder::Report { race: race.id, facts: facts.clone() });
    window.until_view(|view| view.race.as_ref()?.blocked.then_some(()));
    assert_eq!(window.settled_view().waiting[0].need, Need::Question);
    dsh.answer(json!({"answers": [{"id": "q", "selected": [], "custom": "Conch"}]}));
    assert_eq!(window.result(&race).facts, facts);
    assert_eq!(window.view.waiting, []);

    let session = big_task(&dsh, "#slow");
    let race = window.accept();
    dsh.cancel(&session);
    window.result(&race);

    big_task(&dsh, "#slow");
    let race = window.accept();
    dsh.kill();
    window.result(&race);

    let book = window.book(Command::ListRaces(Filter::default()));
    let outcomes: Vec<_> = book.rows.iter().rev().map(|(_, record)| record.outcome).collect();
    assert_eq!(outcomes, [Outcome::Won, Outcome::Quit, Outcome::Lost, Outcome::Void, Outcome::Void]);
    assert!(book.rows.windows(2).all(|two| two[0].1.game != two[1].1.game));
}

#[test]
fn only_the_raced_task_settles_a_race() {
    let gate = Gate::default();
    let (home, provider) = (Home::connected(), agent(&gate));
    let dsh = Dsh::start(&home, &provider);
    let mut window = attached(&home);

    let session = big_task(&dsh, "#delegate");
    let race = window.accept();
    // This one is taken up once the raced task's own turn has ended, with its subagent still at work.
    dsh.prompt(&session, "How is it going?");
    until_a_task_ends(&mut window);
    big_task(&dsh, "");
    until_a_task_ends(&mut window);
    let view = window.settled_view();
    assert_eq!((view.race.as_ref().map(|race| race.id), &view.offer, &view.last), (Some(race.id), &None, &None));
    gate.open();
    assert_eq!(window.result(&race).outcome, Outcome::Lost);
}

#[test]
fn a_busy_task_is_offered_in_mid_task_and_closing_is_void() {
    let provider = Provider::start(|request| match tool_results(request) {
        ..12 => Answer::tool("glob", json!({"pattern": format!("{}.txt", tool_results(request))})),
        _ => Answer::hang(),
    });
    let home = Home::connected();
    let dsh = Dsh::start(&home, &provider);
    let mut window = attached(&home);
    dsh.prompt(&dsh.create_session(), "thanks");
    window.accept();
    drop(window);

    let last = Window::open(&home).view.last.clone().unwrap();
    assert_eq!((last.race, last.record.outcome, last.record.mid_task), (None, Outcome::Void, true));
}

#[test]
fn snoozing_and_muting_are_saved_and_can_be_undone() {
    let (home, provider) = (Home::connected(), agent(&Gate::default()));
    let file = settings::path(&home.data());
    fs::write(&file, "[race]\nkeep_prompts = false # mine\n").unwrap();
    let dsh = Dsh::start(&home, &provider);
    let mut window = attached(&home);

    big_task(&dsh, "#slow");
    for order in [RaceOrder::Snooze, RaceOrder::NeverHere] {
        let offer = window.offer();
        assert_eq!(offer.excerpt, "");
        window.order(order(offer.id));
        let before = window.until(|update| if let Update::Settings(saved) = update { saved.ok() } else { None });
        assert!(before.race.snoozed_until.is_some() != (before.race.muted_projects.len() == 1), "{before:?}");
        big_task(&dsh, "#slow");
        window.until_change(|change| matches!(change, Change::TaskStarted { .. }));
        assert_eq!(window.settled_view().offer, None);

        let race = RaceSettings { keep_prompts: false, ..RaceSettings::default() };
        window.hub.send(Command::SaveSettings { before, after: Box::new(Settings { race, ..Settings::default() }) });
        assert!(window.offer().mid_task);
    }
    assert_eq!(fs::read_to_string(file).unwrap(), "[race]\nkeep_prompts = false # mine\nmuted_projects = []\n");
}

#[test]
#[ignore = "a measurement: run it with --ignored --nocapture"]
fn delay_from_a_prompt_to_its_offer() {
    let (home, provider) = (Home::connected(), agent(&Gate::default()));
    let dsh = Dsh::start(&home, &provider);
    let mut window = attached(&home);
    let session = dsh.create_session();
    let mut delays_ms = Vec::new();
    for _ in 0..50 {
        std::thread::scope(|scope| {
            scope.spawn(|| dsh.prompt(&session, &format!("{BIG_TASK} #slow")));
            let prompted_ms = window.until(|update| match update {
                Update::Activity(Change::TaskStarted { at_ms, .. }) => Some(at_ms),
                _ => None,
            });
            window.offer();
            delays_ms.push(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64() * 1e3 - prompted_ms as f64);
        });
        dsh.cancel(&session);
        window.until_view(|view| view.offer.is_none().then_some(()));
    }
    delays_ms.sort_by(f64::total_cmp);
    println!("50 prompts: median {:.1} ms, worst {:.1} ms", delays_ms[25], delays_ms[49]);
}
