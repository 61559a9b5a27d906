//! The hub as the window drives it, in a process of its own: so it can have its own `PATH`, and be killed.

use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tidepool::desk::goal::Stop;
use tidepool::hub::{self, Creation, GoalAct, GoalOrder, GoalView, GoalsView, Hub, Setup, Update};
use tidepool::os::handover::{self, Request};
use tidepool::text::Message;

use crate::support::{Home, PATIENCE};

const IS_CHILD: &str = "TIDEPOOL_TEST_CONTROLLER";

#[derive(Serialize, Deserialize)]
enum Line {
    Goals(Box<GoalsView>),
    Activity(Value),
    Problem(Message),
}

#[test]
#[ignore = "it is the process that `Controller` starts"]
fn process() {
    let Some(home) = std::env::var_os(IS_CHILD).map(PathBuf::from) else { return };
    let seat = handover::claim_or_hand_over(&home.join("tidepool"), Request::Show).unwrap().unwrap();
    let tell = |update| {
        let line = match update {
            Update::Goals(view) => Line::Goals(Box::new((*view).clone())),
            Update::Activity(change) => Line::Activity(json!(change)),
            Update::Problem(why) => Line::Problem(why),
            _ => return,
        };
        println!("\n{}", json!(line));
    };
    let hub = Hub::start(home, tell).unwrap();
    hub.send(hub::Command::BecomeWindow(seat, Request::Show));
    hub.send(hub::Command::Focus(true));
    hub.send(hub::Command::WatchAgent);
    for line in std::io::stdin().lines() {
        hub.send(hub::Command::Goal(serde_json::from_str(&line.unwrap()).unwrap()));
    }
}

/// Dropping it is a `kill -9`.
pub struct Controller {
    pub view: GoalsView,
    /// Each change of the agent's activity so far: its type, or a task's outcome, or the need.
    pub activity: Vec<String>,
    problem: Option<Message>,
    child: Child,
    lines: Receiver<Line>,
}

/// What `scripts/install-loopx` has fetched.
fn fetched(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("loopx").join(name);
    assert!(path.exists(), "This test needs {}. Run scripts/install-loopx.", path.display());
    path
}

/// A connected home with a new enough Node in `~/bin`. It is not in `/tmp`, which DSH's sandbox hides.
pub fn home() -> Home {
    let home = Home::within(Path::new("/var/tmp"));
    tidepool::dsh::install::connect(&home.path()).unwrap();
    fs::create_dir(home.account().join("bin")).unwrap();
    fs::copy(fetched("bin/node"), home.account().join("bin/node")).unwrap();
    home
}

/// `~/bin`, and the caller's `PATH` without any LoopX of theirs.
pub fn search_path(home: &Home) -> OsString {
    let callers = std::env::var_os("PATH").unwrap();
    let callers = std::env::split_paths(&callers).filter(|folder| !folder.join("loopx").exists());
    std::env::join_paths([home.account().join("bin")].into_iter().chain(callers)).unwrap()
}

impl Controller {
    pub fn start(home: &Home) -> Self {
        Self::start_with(home, &search_path(home), &fetched("wheels"))
    }

    /// pip finds packages in `wheels` and nowhere else.
    pub fn start_with(home: &Home, path: &OsString, wheels: &Path) -> Self {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["goals::controller::process", "--exact", "--ignored", "--nocapture"]).env_clear();
        command.env(IS_CHILD, home.path()).env("HOME", home.account()).env("PATH", path);
        command.env("PIP_NO_INDEX", "1").env("PIP_FIND_LINKS", wheels);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let printed = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            printed.filter_map(|line| serde_json::from_str(&line).ok()).try_for_each(|line| sender.send(line).ok())
        });
        let mut controller = Self { view: GoalsView::default(), activity: Vec::new(), problem: None, child, lines };
        while !controller.read() {}
        controller
    }

    pub fn order(&mut self, order: GoalOrder) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{}", json!(order)).unwrap();
    }

    /// For the newest goal.
    pub fn act(&mut self, act: GoalAct) {
        self.order(GoalOrder::For(self.goal().id, act));
    }

    pub fn goal(&self) -> &GoalView {
        self.view.goals.last().expect("a goal")
    }

    /// Carries out a survey, an install or an uninstall.
    #[track_caller]
    pub fn set_up(&mut self, order: GoalOrder) -> Setup {
        self.order(order);
        self.until(|now| now.view.setup.is_busy);
        self.until(|now| !now.view.setup.is_busy);
        self.view.setup.clone()
    }

    #[track_caller]
    pub fn install(&mut self) {
        self.set_up(GoalOrder::Survey);
        let setup = self.set_up(GoalOrder::Install);
        assert!(setup.is_ready, "{setup:#?}");
    }

    #[track_caller]
    pub fn create(&mut self, session: &str, objective: &str, todos: &str) -> Result<(), Message> {
        let (session, objective, todos) = (session.into(), objective.into(), todos.into());
        self.order(GoalOrder::Create { session, objective, todos, start: true });
        self.until(|now| now.view.creation == Creation::Busy);
        self.until(|now| now.view.creation != Creation::Busy);
        if let Creation::Failed(why) = &self.view.creation { Err(why.clone()) } else { Ok(()) }
    }

    /// Carries out an order that takes calls to LoopX. Returns the key of the problem, if there was one.
    #[track_caller]
    pub fn errand(&mut self, act: GoalAct) -> Option<String> {
        self.act(act);
        self.until(|now| now.goal().is_busy);
        while self.view.goals.last().is_some_and(|goal| goal.is_busy) {
            self.read();
        }
        self.problem.take().map(|why| why.key.into())
    }

    /// Waits for a problem, and returns its key.
    #[track_caller]
    pub fn problem(&mut self) -> String {
        while self.problem.is_none() {
            self.read();
        }
        self.problem.take().unwrap().key.into()
    }

    #[track_caller]
    pub fn resume(&mut self) {
        self.act(GoalAct::Resume);
        self.until(|now| now.goal().goal.continuation.stop().is_none());
    }

    /// Why the newest goal stops, and how many rounds it has had by then.
    #[track_caller]
    pub fn stop(&mut self) -> (Stop, u64) {
        self.until(|now| now.goal().goal.continuation.stop().is_some() && !now.goal().goal.continuation.in_round());
        let continuation = &self.goal().goal.continuation;
        (continuation.stop().unwrap().clone(), continuation.last_round())
    }

    /// The activity since the last such check is exactly this.
    #[track_caller]
    pub fn expect(&mut self, activity: &[&str]) {
        self.until(|now| now.activity.len() >= activity.len());
        assert_eq!(self.activity.drain(..activity.len()).collect::<Vec<_>>(), activity);
    }

    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) {
        while !done(self) {
            self.read();
            assert_eq!(self.problem, None);
        }
    }

    /// Returns whether the line was a view.
    #[track_caller]
    fn read(&mut self) -> bool {
        let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
            panic!("stuck at {:?} {:#?}", self.activity, self.view)
        };
        let is_view = matches!(line, Line::Goals(_));
        match line {
            Line::Goals(view) => self.view = *view,
            Line::Problem(why) => self.problem = Some(why),
            Line::Activity(change) => {
                self.activity
                    .extend(["outcome", "need", "type"].iter().find_map(|key| change[key].as_str().map(Into::into)));
            }
        }
        is_view
    }
}

impl Drop for Controller {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
