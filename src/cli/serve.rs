//! `tidepool serve`: the hub with no window, printing what the agent does and the challenges that it would bring.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::Updates;
use crate::hub::{Command, Update};
use crate::race::Challenge;
use crate::text::{Lang, inert_line};
use crate::{games, tr};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print a line of JSON for each update
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, home: &Path, lang: Lang) -> Result<ExitCode> {
    let (hub, updates) = Updates::start(home)?;
    hub.send(Command::StandIn);
    hub.send(Command::WatchAgent);
    let mut installed = true;
    for update in updates {
        match update {
            Update::Activity(change) if args.json => writeln!(io::stdout(), "{}", serde_json::to_string(&change)?)?,
            Update::Challenge(challenge) if args.json => {
                writeln!(io::stdout(), "{}", serde_json::to_string(&challenge)?)?;
            }
            Update::Challenge(Challenge { game, level, project, .. }) => {
                let (game, level) = (games::title(game).in_lang(lang), level.label().in_lang(lang));
                let line = tr!(lang, "race-challenge-line", game = game, level = level, project = project);
                writeln!(io::stdout(), "{}", inert_line(&line))?;
            }
            Update::Agent(status) if !args.json => {
                writeln!(io::stdout(), "{}", inert_line(&status.describe(installed, lang)))?;
            }
            Update::Connection(connection) => {
                installed = connection.installed;
                super::complain(&if installed { tr!(lang, "serve-waiting") } else { tr!(lang, "serve-not-connected") });
            }
            Update::Problem(why) | Update::Settings(Err(why)) => super::complain(&why.in_lang(lang)),
            _ => {}
        }
    }
    Ok(ExitCode::SUCCESS)
}
