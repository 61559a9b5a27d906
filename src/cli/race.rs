//! `tidepool race -- COMMAND…`: races a command in place of the agent.
//!
//! The command matters and the race does not, so whatever goes wrong with the race is passed over in silence.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::files::data_folder;
use crate::games::{CATALOGUE, Level};
use crate::os::child::{self, Foreground};
use crate::os::handover::{self, RaceLine};
use crate::race::{CommandRace, excerpt};
use crate::text::Lang;
use crate::tr;

/// How long a window may take to start.
const PATIENCE: Duration = Duration::from_secs(60);
const RETRY: Duration = Duration::from_millis(50);
// The codes that a shell uses.
const CANNOT_RUN: u8 = 126;
const NOT_FOUND: u8 = 127;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game [default: a random one of those turned on]
    #[arg(long, value_parser = PossibleValuesParser::new(CATALOGUE.iter().map(|game| game.id)))]
    game: Option<String>,
    /// How hard the game is
    #[arg(long, default_value = "easy", value_parser = levels())]
    level: Level,
    /// The command and its arguments, after `--`
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

pub(super) fn levels() -> impl TypedValueParser<Value = Level> {
    let level = |id: String| Level::ALL.into_iter().find(|level| level.id() == id).unwrap_or_default();
    PossibleValuesParser::new(Level::ALL.map(Level::id)).map(level)
}

pub(super) fn run(args: Args, home: Option<&Path>, lang: Lang) -> Result<ExitCode> {
    let program = &args.command[0];
    let running = match Foreground::start(Command::new(program).args(&args.command[1..])) {
        Ok(running) => running,
        Err(why) => {
            let code = if why.kind() == ErrorKind::NotFound { NOT_FOUND } else { CANNOT_RUN };
            super::complain(&tr!(lang, "race-cannot-run", program = program.display(), why = why));
            return Ok(code.into());
        }
    };
    let line = home.and_then(|home| enter(home, wish(args)));
    let status = running.wait()?;
    if let Some(line) = line.and_then(|line| line.try_recv().ok()) {
        line.end(status.success());
    }
    child::exit_like(status)
}

fn wish(Args { game, level, command }: Args) -> CommandRace {
    let folder = std::env::current_dir().unwrap_or_default();
    let project = excerpt(&folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy());
    CommandRace { text: excerpt(&command.join(" ".as_ref()).to_string_lossy()), project, game, level }
}

/// Starts the race in the window, opening one if need be. The line arrives once the window has answered.
fn enter(home: &Path, wish: CommandRace) -> Option<Receiver<RaceLine>> {
    let (folder, (sender, receiver)) = (data_folder(home), channel());
    if let Ok(line) = RaceLine::open(&folder, &wish) {
        return sender.send(line).ok().map(|()| receiver);
    }
    if !handover::is_window_open(&folder) {
        super::window::check().ok()?;
        // The window must not keep the project's folder in use.
        let root = home.ancestors().last()?;
        child::detach(Command::new(std::env::current_exe().ok()?).env("DSH_HOME", home).current_dir(root)).ok()?;
    }
    let deadline = Instant::now() + PATIENCE;
    std::thread::spawn(move || {
        while Instant::now() < deadline {
            match RaceLine::open(&folder, &wish) {
                Ok(line) => return drop(sender.send(line)),
                Err(_) => std::thread::sleep(RETRY),
            }
        }
    });
    Some(receiver)
}
