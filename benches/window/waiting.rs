//! A window that nobody is using: what it costs, and how soon it shows the agent's news.

use std::fs;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tidepool::activity::Change;

use crate::support::dsh::Dsh;
use crate::support::provider::{Answer, Gate, Provider};
use crate::support::watcher::Watcher;
use crate::support::workplace::{Shown, Workplace};
use crate::support::{Home, wait_for};
use crate::{proc_path, rest, spread};

const WATCHED: f32 = 6.0;
const TABS: [&str; 7] = ["Home", "Arena", "Race", "Desk", "Pets", "Records", "Settings"];
/// A strip through the agent's status, short of its timer.
const STATUS: (i16, i16, u16, u16) = (900, 24, 290, 1);

fn watch(what: &str, window: &Shown) {
    let cpu_seconds = || {
        let threads = fs::read_dir(proc_path(window, "task")).unwrap().flatten();
        let stats = threads.filter_map(|thread| fs::read_to_string(thread.path().join("schedstat")).ok());
        stats.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9).sum::<f64>()
    };
    rest(2.0);
    window.frames();
    let before = cpu_seconds();
    rest(WATCHED);
    let share = 100.0 * (cpu_seconds() - before) / f64::from(WATCHED);
    let drawn = window.frames().iter().filter(|frame| frame.is_drawn).count();
    println!("{what:48}{:6.1} frames a second{share:8.2}% of a core", drawn as f32 / WATCHED);
}

pub fn idle() {
    let (home, place) = (Home::connected(), Workplace::new());
    let provider = Provider::start(|_| Answer::text("word ".repeat(5_000)).slowly(Duration::from_millis(20)));
    let dsh = Dsh::start(&home, &provider);
    let window = place.open(&home, &[]);
    // Until its pictures are drawn and the pet has arrived.
    rest(4.0);
    watch("Focused, Home", &window);
    for tab in TABS {
        place.activate(place.editor);
        watch(&format!("Unfocused, {tab}"), &window);
        place.activate(window.id);
        place.xdotool("key e");
        rest(0.3);
    }
    place.activate(place.editor);
    dsh.prompt(&dsh.create_session(), "hello");
    watch("Unfocused, Home, the agent writing", &window);
    let mut battle = home.tidepool();
    battle.env("DISPLAY", &place.name).args(["match", "--blue", "bot:easy", "--red", "bot:easy", "--window"]);
    battle.output().unwrap();
    rest(1.0);
    place.xdotool(&format!("windowminimize --sync {}", window.id));
    watch("Minimised, the agent writing, a battle playing", &window);
}

/// From the moment that another client of the plugin hears of an event until the top bar's pixels change.
pub fn news() {
    let (home, place, gate) = (Home::connected(), Workplace::new(), Arc::new(Mutex::new(Gate::default())));
    let held = gate.clone();
    let provider = Provider::start(move |_| Answer::text("Done.").until(&held.lock().unwrap()));
    let dsh = Dsh::start(&home, &provider);
    let (session, window, mut watcher) = (dsh.create_session(), place.open(&home, &[]), Watcher::start(&home));
    window.until_drawn();
    // Away from the pet, whose celebration of each task would keep the window awake.
    place.activate(window.id);
    place.xdotool("key e");
    rest(0.5);
    place.activate(place.editor);
    let mut time = |cause: &(dyn Fn() + Sync), is_it: fn(&Change) -> bool| {
        let before = place.pixels(window.id, STATUS);
        std::thread::scope(|scope| {
            let seen = scope.spawn(|| {
                while place.pixels(window.id, STATUS) == before {
                    rest(0.001);
                }
                Instant::now()
            });
            scope.spawn(cause);
            while !is_it(&watcher.next_change()) {}
            let heard = Instant::now();
            seen.join().unwrap().saturating_duration_since(heard).as_secs_f64() * 1000.0
        })
    };
    let (mut starts, mut ends) = (Vec::new(), Vec::new());
    for _ in 0..10 {
        *gate.lock().unwrap() = Gate::default();
        window.until_still_for(Duration::from_millis(1_500));
        let asked = provider.requests().len();
        starts.push(time(&|| dsh.prompt(&session, "hello"), |change| matches!(change, Change::TaskStarted { .. })));
        wait_for("the request", || (provider.requests().len() > asked).then_some(()));
        rest(1.5);
        ends.push(time(&|| gate.lock().unwrap().open(), |change| matches!(change, Change::TaskEnded { .. })));
    }
    println!("A task starts: {}\nA task ends: {}", spread(starts), spread(ends));
}
