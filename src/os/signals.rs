//! Passing Unix signals on to a command. They are sent by the shell's `kill`, as the standard library has only SIGKILL.

use std::fs::{self, File};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use futures_util::future::join_all;
use tokio::signal::unix::{Signal, SignalKind, signal};

const FROM_KEYBOARD: [SignalKind; 2] = [SignalKind::interrupt(), SignalKind::quit()];
const OTHERS: [SignalKind; 5] = [
    SignalKind::terminate(),
    SignalKind::hangup(),
    SignalKind::alarm(),
    SignalKind::user_defined1(),
    SignalKind::user_defined2(),
];

pub(super) struct Signals(Vec<(SignalKind, Signal)>);

impl Signals {
    /// Starts the command, and catches the signals that would end us before it.
    pub fn catch_for(command: &mut Command) -> io::Result<(Child, Self)> {
        // A signal that we catch is no longer ignored in a child, which would undo `nohup`. So where the system does
        // not say which are ignored, the catching starts after the command.
        let early = ignored().map(Self::catch);
        let child = command.spawn()?;
        Ok((child, early.unwrap_or_else(|| Self::catch(0))))
    }

    fn catch(ignored: u64) -> Self {
        let kinds =
            FROM_KEYBOARD.into_iter().chain(OTHERS).filter(|kind| ignored & (1 << (kind.as_raw_value() - 1)) == 0);
        Self(kinds.filter_map(|kind| Some((kind, signal(kind).ok()?))).collect())
    }

    pub async fn pass_on(self, process: u32) {
        let pass_on = |(kind, mut caught): (SignalKind, Signal)| async move {
            while caught.recv().await.is_some() {
                // The terminal has told the command too, and many take a second Ctrl-C as "skip the cleanup".
                if !(FROM_KEYBOARD.contains(&kind) && is_in_foreground()) {
                    shell(&format!("kill -{} {process}", kind.as_raw_value())).status().ok();
                }
            }
        };
        join_all(self.0.into_iter().map(pass_on)).await;
    }
}

/// Becomes a shell, which has none of our handlers, and has that send itself the signal.
pub(super) fn die_by(signal: i32) -> ! {
    let code = 128 + signal;
    let _no_shell = shell(&format!("ulimit -c 0; kill -{signal} $$; exit {code}")).exec();
    std::process::exit(code)
}

fn shell(script: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", script]).env_clear().stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// A bit for each signal that we were started to ignore, the lowest for signal 1.
fn ignored() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()
}

/// Whether a terminal's keys signal our process group. Without `/proc`, having a terminal has to do.
fn is_in_foreground() -> bool {
    let Ok(stat) = fs::read_to_string("/proc/self/stat") else { return File::open("/dev/tty").is_ok() };
    let after_name: Vec<_> = stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
    matches!(after_name[..], [_state, _parent, group, _session, _terminal, foreground, ..] if group == foreground)
}
