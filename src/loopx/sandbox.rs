//! Confines LoopX as DSH confines the agent's shell: it can write to the project and to nothing else.

use std::path::{Path, PathBuf};

use tokio::process::Command;

use super::Loopx;

pub(super) const PROGRAM: &str = if cfg!(target_os = "macos") { "sandbox-exec" } else { "bwrap" };
/// bubblewrap ends LoopX's Node server with each call. Elsewhere it must leave by itself.
const SERVER_IDLE_MS: &str = "5000";

/// The launcher, to be run in `project`, with none of our environment's secrets.
pub(super) fn command(loopx: &Loopx, project: &Path, scratch: &Path) -> Command {
    let writable = [project.to_owned(), scratch.to_owned()].into_iter();
    let installation = loopx.program.ancestors().nth(2).unwrap_or(&loopx.program);
    let mut command = match &loopx.sandbox {
        Some(sandbox) => confine(sandbox, &[&loopx.folder, &loopx.node, installation], writable, &loopx.launcher()),
        None => Command::new(loopx.launcher()),
    };
    command.env_clear().envs(std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "HOME"));
    command.env("TMPDIR", scratch).env("LOOPX_EFFECT_RUNTIME_IDLE_MS", SERVER_IDLE_MS).current_dir(project);
    command
}

pub(super) fn confine(
    sandbox: &Path,
    needed: &[&Path],
    writable: impl Iterator<Item = PathBuf>,
    program: &Path,
) -> Command {
    let mut command = Command::new(sandbox);
    let writable = writable.map(|path| path.canonicalize().unwrap_or(path));
    if cfg!(target_os = "macos") {
        let mut profile = String::from("(version 1)(allow default)(deny file-write*)");
        profile += "(allow file-write* (literal \"/dev/null\"))";
        for (index, path) in writable.enumerate() {
            profile += &format!("(allow file-write* (subpath (param \"W{index}\")))");
            command.arg("-D").arg(format!("W{index}={}", path.display()));
        }
        command.args(["-p", &profile]);
    } else {
        command.args(["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp"]);
        command.args(["--unshare-pid", "--unshare-net", "--new-session", "--die-with-parent"]);
        for path in needed.iter().filter(|path| is_hidden(path)) {
            command.arg("--ro-bind").args([path, path]);
        }
        for path in writable {
            command.arg("--bind").args([&path, &path]);
        }
        command.arg("--");
    }
    command.arg(program);
    command
}

/// On Linux, DSH's sandbox and ours have a `/tmp` of their own.
pub(super) fn is_hidden(path: &Path) -> bool {
    cfg!(target_os = "linux") && path.starts_with("/tmp")
}
