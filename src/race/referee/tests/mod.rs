//! The referee beside a real tracker, on a clock that the test moves.

mod properties;
mod rules;

use super::Referee;
use crate::activity::{self, Event, Report, Signal, Tracker};
use crate::games::{Entry, Level};
use crate::race::{Challenge, CommandRace, Offer, Race, RaceSettings, Record, View};

const BIG: &str = "implement a login page";
const SMALL: &str = "thanks";
const GAMES: &[Entry] = &[
    Entry { id: "one", levels: &Level::ALL, goal: Level::label },
    Entry { id: "two", levels: &Level::ALL, goal: Level::label },
    Entry { id: "middling", levels: &[Level::Medium, Level::Hard], goal: Level::label },
];

struct Bench {
    referee: Referee,
    tracker: Tracker,
    now: u64,
    challenges: Vec<Challenge>,
    records: Vec<Record>,
}

impl Bench {
    fn new(seed: u64) -> Self {
        let referee = Referee::new(GAMES, RaceSettings::default(), seed);
        let mut bench =
            Self { referee, tracker: Tracker::default(), now: 1_000_000, challenges: Vec::new(), records: Vec::new() };
        bench.connect(false, Vec::new());
        bench
    }

    fn connect(&mut self, headless: bool, backlog: Vec<Report>) {
        self.event(Event::Connected { instance: "dsh".into(), headless, backlog });
    }

    fn event(&mut self, event: Event) {
        for change in self.tracker.apply(event) {
            self.records.extend(self.referee.follow(&change, self.now));
        }
        self.wait(0);
    }

    fn wait(&mut self, millis: u64) {
        self.now += millis;
        self.challenges.extend(self.referee.look(&self.tracker, self.now));
    }

    /// Each session has a folder of its own name.
    fn report(&self, session: &str, signal: Signal) -> Report {
        Report { session: session.into(), folder: format!("/sea/{session}"), subagent: None, at_ms: self.now, signal }
    }

    fn signal(&mut self, session: &str, signal: Signal) {
        self.event(Event::Reported { instance: "dsh".into(), report: self.report(session, signal) });
    }

    fn prompt(&mut self, session: &str, text: &str) {
        self.signal(session, Signal::TurnStarted);
        self.signal(session, Signal::Prompted { text: text.into() });
    }

    fn end(&mut self, session: &str, outcome: activity::Outcome) {
        self.signal(session, Signal::TurnEnded(outcome));
    }

    fn view(&self) -> View {
        self.referee.view(&self.tracker)
    }

    #[track_caller]
    fn offer(&self) -> Offer {
        self.view().offer.expect("an offer")
    }

    #[track_caller]
    fn race(&mut self, session: &str) -> Race {
        self.prompt(session, BIG);
        self.referee.accept(self.offer().id, self.now);
        self.view().race.expect("a race")
    }
}

fn build(game: Option<&str>) -> CommandRace {
    CommandRace { text: "make\nall".into(), project: "reef".into(), game: game.map(Into::into), level: Level::Inferno }
}
