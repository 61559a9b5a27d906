//! Passing Unix signals on to a command.
#![expect(unsafe_code, reason = "the standard library can send only SIGKILL, and cannot ask about signals")]

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::process::{Child, Command};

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
        // A signal that we catch is no longer ignored in a child, which would undo `nohup`.
        let kinds = FROM_KEYBOARD.into_iter().chain(OTHERS).filter(|&kind| !is_ignored(kind));
        let caught = kinds.filter_map(|kind| Some((kind, signal(kind).ok()?))).collect();
        Ok((command.spawn()?, Self(caught)))
    }

    pub async fn pass_on(self, process: u32) {
        let pass_on = |(kind, mut caught): (SignalKind, Signal)| async move {
            while caught.recv().await.is_some() {
                // The terminal has told the command too, and many take a second Ctrl-C as "skip the cleanup".
                if !(FROM_KEYBOARD.contains(&kind) && is_in_foreground()) {
                    // SAFETY: it has no precondition.
                    unsafe { libc::kill(process.cast_signed(), kind.as_raw_value()) };
                }
            }
        };
        join_all(self.0.into_iter().map(pass_on)).await;
    }
}

/// Ends as the command did, but leaves no core file of our own.
pub(super) fn die_by(signal: i32) -> ! {
    // SAFETY: the limit outlives its call, and the default action runs none of our code.
    unsafe {
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
    std::process::exit(128 + signal)
}

fn is_ignored(kind: SignalKind) -> bool {
    // SAFETY: all zeros is a valid action, and with no new one the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(kind.as_raw_value(), std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Whether a terminal's keys signal our process group.
fn is_in_foreground() -> bool {
    // SAFETY: the terminal is open for the length of the call.
    File::open("/dev/tty").is_ok_and(|terminal| unsafe { libc::tcgetpgrp(terminal.as_raw_fd()) == libc::getpgrp() })
}
