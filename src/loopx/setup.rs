//! Sets LoopX up in our folder, and takes it away again. DSH gets its skills as links into that folder.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use tokio::process::Command;

use super::{HOST, Loopx, Survey, folder, process, record, shell_word};
use crate::desk::goal::Binding;
use crate::text::Message;
use crate::{files, msg};

pub const VERSION: &str = "2.1.1";
const INSTALL_DEADLINE: Duration = Duration::from_secs(600);
const SKILLS: [&str; 8] = [
    "loopx",
    "loopx-benchmark",
    "loopx-doc-registry",
    "loopx-performance-diagnosis",
    "loopx-pr-program",
    "loopx-pr-review",
    "loopx-project",
    "loopx-self-repair",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Step {
    Environment,
    Download,
    Skills,
    Trial,
}

impl Step {
    pub const ALL: [Self; 4] = [Self::Environment, Self::Download, Self::Skills, Self::Trial];

    pub fn label(self) -> Message {
        match self {
            Self::Environment => msg!("loopx-step-environment"),
            Self::Download => msg!("loopx-step-download", version = VERSION),
            Self::Skills => msg!("loopx-step-skills"),
            Self::Trial => msg!("loopx-step-trial"),
        }
    }
}

/// Starts from nothing, and leaves nothing behind if it fails.
pub async fn install(home: &Path, survey: &Survey, on_step: impl Fn(Step)) -> Result<(), Message> {
    if let Some(lack) = survey.lack() {
        return Err(lack.clone());
    }
    uninstall(home).await?;
    let result = build(home, survey, on_step).await;
    if result.is_err() {
        uninstall(home).await?;
    }
    result
}

/// Projects keep their `.loopx/`, and the user keeps a LoopX or a skill of their own.
pub async fn uninstall(home: &Path) -> Result<(), Message> {
    let (home, path) = (home.to_owned(), folder(home));
    let remove = move || -> io::Result<()> {
        if record(&home).exists() {
            fs::remove_file(record(&home))?;
        }
        for (link, _) in links(&home).filter(|(link, skill)| is_link_to(link, skill)) {
            fs::remove_file(link)?;
        }
        // This fails, as it should, unless the folder is empty.
        fs::remove_dir(home.join("skills")).ok();
        fs::remove_dir_all(folder(&home))
            .or_else(|why| if why.kind() == ErrorKind::NotFound { Ok(()) } else { Err(why) })
    };
    tokio::task::spawn_blocking(remove).await.unwrap_or_else(|why| Err(why.into())).map_err(unwritable(&path))
}

pub fn has_folder(home: &Path) -> bool {
    folder(home).exists()
}

/// All that an install writes. A skill of the same name that is not ours stays as it is.
pub fn paths(home: &Path) -> Vec<PathBuf> {
    let ours = links(home).filter(|(link, skill)| is_free(link) || is_link_to(link, skill));
    [folder(home)].into_iter().chain(ours.map(|(link, _)| link)).collect()
}

async fn build(home: &Path, survey: &Survey, on_step: impl Fn(Step)) -> Result<(), Message> {
    let folder = folder(home);
    files::create_private(&folder.join("bin")).map_err(unwritable(&folder))?;
    let program = match &survey.existing {
        Some(existing) => existing.path.clone(),
        None => download(&survey.python.clone()?.path, &folder, &on_step).await?,
    };
    let loopx = Loopx { folder, program, node: survey.node.clone()?.path, sandbox: survey.sandbox.clone()? };
    let folder = &loopx.folder;

    on_step(Step::Skills);
    write_launcher(&loopx).map_err(unwritable(&loopx.launcher()))?;
    let (skills, launcher) = (folder.join("skills"), loopx.launcher_word());
    let options = [("skills-dir", &*skills.to_string_lossy()), ("host-surface", HOST), ("cli-bin", &launcher)];
    loopx.call::<IgnoredAny>(folder, &["workflow-skills", "--install"], &options).await?;
    for (path, skill) in links(home).filter(|(link, skill)| is_free(link) && skill.is_dir()) {
        fs::create_dir_all(home.join("skills")).and_then(|()| link(&skill, &path)).map_err(unwritable(&path))?;
    }

    // `--version` succeeds without Node, so only a real goal shows that it all works.
    on_step(Step::Trial);
    let project = tempfile::tempdir_in(folder).map_err(unwritable(folder))?;
    let (goal, project_path) = ("trial".into(), project.path().to_string_lossy().into_owned());
    let binding = Binding { folder: project_path, goal, agent: String::new(), session: String::new() };
    loopx.bootstrap(&binding, "Try LoopX").await?;
    let text = serde_json::to_vec_pretty(&loopx).map_err(io::Error::from);
    text.and_then(|text| files::replace(&record(home), &text)).map_err(unwritable(&record(home)))
}

async fn download(python: &Path, folder: &Path, on_step: &impl Fn(Step)) -> Result<PathBuf, Message> {
    let run = async |python: &Path, args: &[&str]| {
        let mut command = Command::new(python);
        command.args(["-I", "-m"]).args(args).current_dir(folder).env("TMPDIR", folder);
        let output = process::run(command, INSTALL_DEADLINE).await?;
        if output.succeeded { Ok(()) } else { Err(msg!("loopx-install-failed", why = output.complaint())) }
    };
    on_step(Step::Environment);
    run(python, &["venv", "venv"]).await?;
    on_step(Step::Download);
    let package = format!("loopx=={VERSION}");
    let pip = ["pip", "install", "--quiet", "--no-input", "--no-cache-dir", "--disable-pip-version-check", &package];
    run(&folder.join("venv/bin/python"), &pip).await?;
    Ok(folder.join("venv/bin/loopx"))
}

fn write_launcher(loopx: &Loopx) -> io::Result<()> {
    let bin = loopx.folder.join("bin");
    link(&loopx.node, bin.join("node"))?;
    let (bin, program) = (shell_word(&bin), shell_word(&loopx.program));
    let script = format!(include_str!("../../assets/loopx-launcher.sh"), bin = bin, program = program);
    fs::write(loopx.launcher(), script)?;
    #[cfg(unix)]
    fs::set_permissions(loopx.launcher(), std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

/// Where DSH looks for each skill, and where it is.
fn links(home: &Path) -> impl Iterator<Item = (PathBuf, PathBuf)> {
    SKILLS.into_iter().map(|name| (home.join("skills").join(name), folder(home).join("skills").join(name)))
}

fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

fn is_link_to(link: &Path, target: &Path) -> bool {
    link.read_link().is_ok_and(|found| found == target)
}

#[cfg(unix)]
use std::os::unix::fs::symlink as link;

#[cfg(not(unix))]
fn link(_target: &Path, _path: impl AsRef<Path>) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> Message {
    move |why| files::cannot_write(path, why)
}
