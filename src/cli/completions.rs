//! `tidepool completions`.

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

pub(super) fn run(shell: Shell) -> anyhow::Result<ExitCode> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::Cli::command(), "tidepool", &mut script);
    super::Out.write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}
