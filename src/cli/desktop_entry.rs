//! `tidepool desktop-entry`.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use super::Out;
use crate::os::launcher::Launcher;
use crate::text::Lang;
use crate::tr;

#[derive(clap::Subcommand)]
pub(super) enum Args {
    /// Add this program to your applications menu
    Install,
    /// Take it out of the menu
    Remove,
}

pub(super) fn run(args: Args, home: &Path, lang: Lang) -> anyhow::Result<ExitCode> {
    let launcher = Launcher::of_user()?;
    let path = launcher.entry.display();
    let done = match args {
        Args::Install => {
            launcher.install(&std::env::current_exe()?, std::env::var_os("DSH_HOME").map(|_| home))?;
            tr!(lang, "launcher-installed", path = path)
        }
        Args::Remove if launcher.remove()? => tr!(lang, "launcher-removed", path = path),
        Args::Remove => tr!(lang, "launcher-absent", path = path),
    };
    writeln!(Out, "{done}")?;
    Ok(ExitCode::SUCCESS)
}
