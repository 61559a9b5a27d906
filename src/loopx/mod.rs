//! Installs and runs the real LoopX CLI.
//!
//! LoopX obeys what it finds in a project's `.loopx/`, paths and commands included, and the sandboxed agent can write
//! there. So every call of ours runs in a sandbox too.

mod calls;
mod process;
mod registry;
mod sandbox;
pub mod setup;
mod survey;
mod wire;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::registry::{bindings, check_runtime, is_used_in};
pub use self::survey::{Found, Survey};
use crate::text::Message;
use crate::{files, msg};

const HOST: &str = "deepseek-harness-native";
const REGISTRY: &str = ".loopx/registry.json";
/// LoopX itself waits up to 45 seconds for a lock.
const DEADLINE: Duration = Duration::from_secs(60);

/// A LoopX that has been set up. It is also the record of that, in our folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loopx {
    #[serde(skip)]
    folder: PathBuf,
    program: PathBuf,
    node: PathBuf,
    /// Chosen once, so that nothing which turns up on `PATH` later can take its place.
    sandbox: Option<PathBuf>,
}

fn folder(home: &Path) -> PathBuf {
    files::data_folder(home).join("loopx")
}

fn record(home: &Path) -> PathBuf {
    folder(home).join("installed.json")
}

impl Loopx {
    pub fn open(home: &Path) -> Result<Self, Message> {
        let text = files::read_text(&record(home)).ok().flatten().unwrap_or_default();
        let loopx: Self = serde_json::from_str(&text).map_err(|_| msg!("loopx-not-set-up"))?;
        if let Some(gone) = [&loopx.program, &loopx.node].into_iter().find(|path| !path.exists()) {
            return Err(msg!("loopx-gone", path = gone.display()));
        }
        Ok(Self { folder: folder(home), ..loopx })
    }

    fn launcher(&self) -> PathBuf {
        self.folder.join("bin/loopx")
    }

    /// The launcher as a word for the model's shell.
    pub fn launcher_word(&self) -> String {
        shell_word(&self.launcher())
    }

    /// Each value is joined to its option, so that none can be taken for an option itself.
    async fn call<T: DeserializeOwned>(
        &self,
        project: &Path,
        words: &[&str],
        options: &[(&str, &str)],
    ) -> Result<T, Message> {
        if !project.is_dir() {
            return Err(msg!("loopx-no-project", path = project.display()));
        }
        let scratch = tempfile::tempdir().map_err(|why| msg!("loopx-failed", why = why))?;
        let mut command = sandbox::command(self, project, scratch.path());
        command.args(["--registry", REGISTRY, "--format", "json"]).args(words);
        command.args(options.iter().map(|(option, value)| format!("--{option}={value}")));
        wire::reply(&process::run(command, DEADLINE).await?)
    }
}

fn shell_word(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"))
}
