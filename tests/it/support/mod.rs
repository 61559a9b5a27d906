//! A temporary home, the real DSH, a scripted provider, and ways to watch them.

pub mod dsh;
pub mod provider;
pub mod stage;
pub mod watcher;
pub mod window;
#[cfg(feature = "gui")]
pub mod workplace;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// How long a test waits for something that must happen. It is there to end a hang, not to time anything.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// A prompt that brings a challenge at once.
pub const BIG_TASK: &str = "implement a login page";

/// A user's account in a temporary folder, with a DSH home and a project.
pub struct Home {
    account: TempDir,
}

impl Home {
    pub fn new() -> Self {
        Self::within(&std::env::temp_dir())
    }

    pub fn within(folder: &Path) -> Self {
        let home = Self { account: TempDir::new_in(folder).unwrap() };
        fs::create_dir(home.path()).unwrap();
        fs::create_dir(home.project()).unwrap();
        home
    }

    /// With the plugin installed.
    pub fn connected() -> Self {
        let home = Self::new();
        tidepool::dsh::install::connect(&home.path()).unwrap();
        home
    }

    /// `$HOME`.
    pub fn account(&self) -> &Path {
        self.account.path()
    }

    /// `$DSH_HOME`.
    pub fn path(&self) -> PathBuf {
        self.account.path().join("dsh home")
    }

    /// Tidepool's own folder.
    pub fn data(&self) -> PathBuf {
        self.path().join("tidepool")
    }

    pub fn project(&self) -> PathBuf {
        self.account.path().join("reef")
    }

    pub fn patch_file(&self) -> PathBuf {
        self.path().join("cordis.patch.yml")
    }

    pub fn run_folder(&self) -> PathBuf {
        self.path().join("tidepool/run")
    }

    /// Waits for a relay's discovery file, and returns what is in it.
    pub fn discovery(&self) -> Value {
        wait_for("a discovery file", || {
            let file = files_under(&self.run_folder()).into_iter().find(|file| file.extension().unwrap() == "json")?;
            serde_json::from_slice(&fs::read(file).ok()?).ok()
        })
    }

    /// The `tidepool` binary, with nothing of the caller's environment.
    pub fn tidepool(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tidepool"));
        command.env_clear().env("HOME", self.account.path()).env("DSH_HOME", self.path()).current_dir(self.project());
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.tidepool().args(args).output().unwrap().into()
    }
}

/// A command that has ended.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Its stdout, if it succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self.stdout
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// `STOP` makes a child hang, and `CONT` wakes it.
pub fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(future)
}

/// It follows no redirect and uses no proxy.
pub fn http_client() -> reqwest::Client {
    let builder = reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
    builder.timeout(PATIENCE).build().unwrap()
}

/// At any depth, in order.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect();
    files.sort();
    files
}
