//! Seeded mutation of what our parsers read. `docs/testing.md` says how to run more cases.

mod files;
pub mod memory;
mod mutate;
mod packs;
mod replies;
mod rules;

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;
use std::sync::mpsc::{RecvTimeoutError, channel};

use self::mutate::Mutator;
use crate::support::PATIENCE;

/// A case may hold this many bytes for each of its own, beside its target's `mebibytes`.
const GROWTH: usize = 300;
const MOST_FAULTS: usize = 5;

thread_local!(static PANICS: Cell<u32> = const { Cell::new(0) });

struct Target {
    name: &'static str,
    cases: u64,
    /// In percent. With fewer the mutants die at the door, and with more they are hardly mutants.
    accepted: RangeInclusive<u64>,
    mebibytes: usize,
}

enum Step {
    Began(Vec<u8>),
    /// Whether it was accepted, or what went wrong.
    Ended(Result<bool, String>),
}

impl Target {
    fn new(name: &'static str, cases: u64, accepted: RangeInclusive<u64>) -> Self {
        Self { name, cases, accepted, mebibytes: 32 }
    }

    /// For one that decodes or paints.
    fn with_pictures(self) -> Self {
        Self { mebibytes: 512, ..self }
    }

    /// `read` says whether it accepted the input. It must not hang, hoard memory or panic, even if that is caught.
    fn run(
        self,
        make: impl Fn(&mut Mutator) -> Vec<u8> + Send + 'static,
        mut read: impl FnMut(&[u8]) -> bool + Send + 'static,
    ) {
        count_panics();
        let Self { name, accepted: expected, mebibytes, .. } = self;
        let (times, seed) = effort();
        let (cases, (sender, steps)) = (self.cases * times, channel());
        std::thread::spawn(move || {
            (0..cases).try_for_each(|case| {
                let input = make(&mut Mutator::new(seed, case));
                sender.send(Step::Began(input.clone())).ok()?;
                let (verdict, bytes) = memory::peak(|| panic::catch_unwind(AssertUnwindSafe(|| read(&input))));
                let ending = match verdict {
                    _ if bytes > (mebibytes << 20) + GROWTH * input.len() => Err(format!("held {bytes} bytes")),
                    Ok(is_accepted) if PANICS.get() == 0 => Ok(is_accepted),
                    _ => Err("panicked".to_owned()),
                };
                PANICS.set(0);
                sender.send(Step::Ended(ending)).ok()
            })
        });
        let (mut input, mut done, mut accepted, mut faults) = (Vec::new(), 0, 0, Vec::new());
        let keep = |input: &[u8], case: u64, what: &str| {
            let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{name}-{seed}-{case}"));
            std::fs::write(&file, input).unwrap();
            format!("{what}: {}", file.display())
        };
        while faults.len() < MOST_FAULTS {
            match steps.recv_timeout(PATIENCE) {
                Ok(Step::Began(next)) => (input, done) = (next, done + 1),
                Ok(Step::Ended(Ok(is_accepted))) => accepted += u64::from(is_accepted),
                Ok(Step::Ended(Err(what))) => faults.push(keep(&input, done, &what)),
                Err(RecvTimeoutError::Timeout) => panic!("{}", keep(&input, done, "hung")),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let percent = accepted * 100 / done;
        println!("{name}: {done} cases, {percent}% accepted");
        assert!(faults.is_empty() && done == cases, "{name}, after {done} of {cases} cases: {faults:#?}");
        assert!(expected.contains(&percent), "{name}: {percent}% were accepted, and not {expected:?}");
    }
}

/// How many times the usual number of cases, and the seed.
fn effort() -> (u64, u64) {
    let written = std::env::var("TIDEPOOL_FUZZ").unwrap_or("1,0".into());
    let parsed = written.split_once(',').and_then(|(times, seed)| times.parse().ok().zip(seed.parse().ok()));
    parsed.expect("TIDEPOOL_FUZZ=TIMES,SEED")
}

fn count_panics() {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            PANICS.set(PANICS.get() + 1);
            usual(info);
        }));
    });
}

fn text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

#[test]
fn a_caught_panic_hoarding_and_shallow_mutants_each_fail_a_run() {
    let fails = |read: fn(&[u8]) -> bool| {
        panic::catch_unwind(|| Target::new("harness", 2, 50..=100).run(|_| Vec::new(), read)).is_err()
    };
    assert!(!fails(|_| true));
    assert!(fails(|_| false));
    assert!(fails(|input| panic::catch_unwind(|| input[0]).is_err()));
    assert!(fails(|_| !std::hint::black_box(vec![0_u8; 64 << 20]).is_empty()));
}
