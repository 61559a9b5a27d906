//! Looks at what the set-up needs, and writes nothing.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::process::Command;

use super::process::{on_path, run};
use super::{folder, sandbox, setup};
use crate::msg;
use crate::text::Message;

const PROBE: Duration = Duration::from_secs(30);
const PYTHONS: [&str; 6] = ["python3", "python3.14", "python3.13", "python3.12", "python3.11", "python"];
const LEAST_PYTHON: &str = "3.11";
const LEAST_NODE: &str = "22.22.3";
const ASK_PYTHON: &str = "import platform, sys; print(platform.python_version()); print(sys.executable)";
const ASK_NODE: &str = "process.versions.node + '\\n' + process.execPath";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Found {
    pub version: String,
    pub path: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    /// The user's own LoopX, which makes Python needless.
    pub existing: Option<Found>,
    pub python: Result<Found, Message>,
    pub node: Result<Found, Message>,
    /// None if the user has chosen to do without.
    pub sandbox: Result<Option<PathBuf>, Message>,
    /// Everything that the set-up will write.
    pub paths: Vec<PathBuf>,
    /// Something that the model's shell needs and will not see.
    pub hidden: Option<PathBuf>,
}

impl Survey {
    pub async fn take(home: &Path, wants_sandbox: bool) -> Self {
        let (existing, python, node, sandbox) =
            tokio::join!(existing(home), python(), node(), find_sandbox(wants_sandbox));
        let programs = existing.iter().chain(&node).map(|found| found.path.clone());
        let hidden = programs.chain([folder(home)]).find(|path| sandbox::is_hidden(path));
        Self { existing, python, node, sandbox, paths: setup::paths(home), hidden }
    }

    /// The first thing that stands in the set-up's way.
    pub fn lack(&self) -> Option<&Message> {
        let python = self.python.as_ref().err().filter(|_| self.existing.is_none());
        self.sandbox.as_ref().err().or(python).or(self.node.as_ref().err())
    }
}

/// One with the same major version as ours, and no older.
async fn existing(home: &Path) -> Option<Found> {
    let ours = folder(home).canonicalize().unwrap_or_else(|_| folder(home));
    let real = on_path("loopx").into_iter().filter_map(|path| path.canonicalize().ok());
    for path in real.filter(|path| !path.starts_with(&ours)) {
        let Some(said) = probe(&path, &["--version"]).await else { continue };
        let version = said.trim().trim_start_matches("loopx ").to_owned();
        if numbers(&version) >= numbers(setup::VERSION) && numbers(&version)[0] == numbers(setup::VERSION)[0] {
            return Some(Found { version, path });
        }
    }
    None
}

async fn python() -> Result<Found, Message> {
    let found = new_enough(PYTHONS.into_iter().flat_map(on_path), &["-I", "-c", ASK_PYTHON], LEAST_PYTHON).await;
    let found = found.map_err(|old| match old {
        Some(found) => msg!("loopx-python-old", found = found, least = LEAST_PYTHON),
        None => msg!("loopx-python-missing", least = LEAST_PYTHON),
    })?;
    probe(&found.path, &["-I", "-c", "import ensurepip, venv"]).await.ok_or_else(|| msg!("loopx-python-venv"))?;
    Ok(found)
}

async fn node() -> Result<Found, Message> {
    new_enough(on_path("node").into_iter(), &["-p", ASK_NODE], LEAST_NODE).await.map_err(|old| match old {
        Some(found) => msg!("loopx-node-old", found = found, least = LEAST_NODE),
        None => msg!("loopx-node-missing", least = LEAST_NODE),
    })
}

async fn find_sandbox(is_wanted: bool) -> Result<Option<PathBuf>, Message> {
    if cfg!(windows) {
        return Err(msg!("loopx-no-windows"));
    }
    if !is_wanted {
        return Ok(None);
    }
    let path = on_path(sandbox::PROGRAM).into_iter().next().ok_or_else(|| msg!("loopx-sandbox-missing"))?;
    let mut trial = sandbox::confine(&path, &[], [].into_iter(), Path::new("/bin/sh"));
    trial.args(["-c", ":"]).current_dir("/");
    let output = run(trial, PROBE).await?;
    if output.succeeded { Ok(Some(path)) } else { Err(msg!("loopx-sandbox-broken", why = output.complaint())) }
}

/// The first that will do, by its real path and not a version manager's shim. Else the version that came first.
async fn new_enough(
    programs: impl Iterator<Item = PathBuf>,
    question: &[&str],
    least: &str,
) -> Result<Found, Option<String>> {
    let mut too_old = None;
    for program in programs {
        let said = probe(&program, question).await.unwrap_or_default();
        let Some((version, path)) = said.trim().split_once('\n') else { continue };
        if numbers(version) >= numbers(least) {
            return Ok(Found { version: version.into(), path: path.into() });
        }
        too_old.get_or_insert(version.into());
    }
    Err(too_old)
}

async fn probe(program: &Path, args: &[&str]) -> Option<String> {
    let mut command = Command::new(program);
    command.args(args).env("LOOPX_USAGE_PING", "0").current_dir("/");
    run(command, PROBE).await.ok().filter(|output| output.succeeded).map(|output| output.stdout)
}

fn numbers(version: &str) -> Vec<u64> {
    version.split('.').map(|part| part.parse().unwrap_or(0)).collect()
}
