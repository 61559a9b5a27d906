//! The command line: a file per subcommand.

mod connect;
mod doctor;

use std::process::ExitCode;

use clap::Parser;

use crate::text::{Lang, Message};

#[derive(Parser)]
#[command(name = "tidepool", version)]
enum Command {
    /// Add the plugin to DSH
    Connect,
    /// Remove the plugin from DSH
    Disconnect,
    /// Check each link between Tidepool and DSH's models
    Doctor,
}

pub fn run() -> ExitCode {
    let lang = Lang::of_system();
    dispatch(Command::parse(), lang).unwrap_or_else(|error| {
        eprintln!("{}", error.downcast_ref::<Message>().map_or_else(|| error.to_string(), |why| why.in_lang(lang)));
        ExitCode::FAILURE
    })
}

fn dispatch(command: Command, lang: Lang) -> anyhow::Result<ExitCode> {
    let home = crate::dsh::home()?;
    match command {
        Command::Connect => connect::connect(&home, lang),
        Command::Disconnect => connect::disconnect(&home, lang),
        Command::Doctor => doctor::run(&home, lang),
    }
}
