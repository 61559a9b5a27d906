//! Runs a program with a deadline and a limit on its output.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::Command;

use crate::text::{Message, inert_line, shorten};
use crate::{files, msg};

const OUTPUT_BYTES: u64 = 4 << 20;
const COMPLAINT_CHARS: usize = 300;

pub(super) struct Output {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// The last thing that it said on stderr, which is where Python and pip name the cause.
    pub fn complaint(&self) -> String {
        let line = self.stderr.lines().chain(self.stdout.lines().filter(|_| self.stderr.trim().is_empty()));
        let last = line.rev().find(|line| !line.trim().is_empty()).unwrap_or_default();
        shorten(inert_line(last).trim(), COMPLAINT_CHARS).into_owned()
    }
}

/// Dropping the future ends the program.
pub(super) async fn run(mut command: Command, deadline: Duration) -> Result<Output, Message> {
    let program = Path::new(command.as_std().get_program()).display().to_string();
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    let work = async {
        let mut child = command.spawn()?;
        let (stdout, stderr) = tokio::try_join!(read(child.stdout.take()), read(child.stderr.take()))?;
        io::Result::Ok(Output { succeeded: child.wait().await?.success(), stdout, stderr })
    };
    match tokio::time::timeout(deadline, work).await {
        Ok(output) => output.map_err(|why| msg!("loopx-cannot-run", program = program).because(files::cause(why))),
        Err(_) => Err(msg!("loopx-timeout", seconds = deadline.as_secs())),
    }
}

async fn read(stream: Option<impl AsyncRead + Unpin>) -> io::Result<String> {
    let mut bytes = Vec::new();
    if stream.expect("it is piped").take(OUTPUT_BYTES + 1).read_to_end(&mut bytes).await? as u64 > OUTPUT_BYTES {
        return Err(io::Error::other(msg!("loopx-too-much-output", limit = OUTPUT_BYTES >> 20)));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Every program of that name on `PATH`, leaving out entries that depend on the working directory.
pub(super) fn on_path(name: &str) -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path)
        .map(|folder| folder.join(name))
        .filter(|file| file.is_absolute() && file.is_file())
        .collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    async fn shell(script: &str, deadline: Duration) -> Message {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        run(command, deadline).await.err().unwrap()
    }

    #[tokio::test]
    async fn a_program_that_hangs_or_floods_is_ended() {
        assert_eq!(shell("exec sleep 600", Duration::from_millis(50)).await.key, "loopx-timeout");
        assert!(
            shell("exec yes", Duration::from_secs(90)).await.in_lang(crate::text::Lang::Zh).contains("4 MiB 的上限")
        );
    }
}
