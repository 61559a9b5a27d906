//! Child processes: a command that runs as if we were not there, and a window that outlives us.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};

use tokio::runtime::Runtime;

#[cfg(unix)]
use super::signals::{Signals, die_by};

/// A command with our input, output and signals.
pub struct Foreground {
    child: Child,
    runtime: Runtime,
    #[cfg(unix)]
    signals: Signals,
}

impl Foreground {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let _inside = runtime.enter();
        #[cfg(unix)]
        let (child, signals) = Signals::catch_for(command)?;
        #[cfg(not(unix))]
        let child = {
            // The console gives Ctrl-C to the command too, which decides what becomes of it.
            runtime.spawn(tokio::signal::ctrl_c());
            command.spawn()?
        };
        Ok(Self {
            child,
            runtime,
            #[cfg(unix)]
            signals,
        })
    }

    pub fn wait(self) -> io::Result<ExitStatus> {
        let mut child = self.child;
        #[cfg(unix)]
        self.runtime.spawn(self.signals.pass_on(child.id()));
        self.runtime.block_on(self.runtime.spawn_blocking(move || child.wait()))?
    }
}

/// Ends this process in the way that the command ended. A shell tells an exit code from a signal, and stops a loop
/// only for the latter.
pub fn exit_like(status: ExitStatus) -> ! {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        die_by(signal);
    }
    std::process::exit(status.code().unwrap_or(1))
}

/// Starts a program with none of our streams, out of reach of the terminal's Ctrl-C.
pub fn detach(command: &mut Command) -> io::Result<()> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const DETACHED_PROCESS: u32 = 0x8;
        std::os::windows::process::CommandExt::creation_flags(command, DETACHED_PROCESS);
    }
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
