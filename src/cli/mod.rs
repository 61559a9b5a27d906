//! The command line: a file per subcommand. Results go to stdout; progress and errors go to stderr.

mod completions;
mod connect;
#[cfg(all(unix, not(target_os = "macos")))]
mod desktop_entry;
mod doctor;
mod help;
mod ladder;
mod layout;
mod lines;
mod pet;
mod play;
mod puzzle;
mod race;
mod records;
#[cfg(feature = "gui")]
mod render;
mod replay;
mod serve;
mod sim;
mod terminal;
mod window;

use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use self::terminal::{Out, complain, usage, within};
use crate::dsh;
use crate::files::data_folder;
use crate::hub::{Hub, Update};
use crate::os::handover::Request;
use crate::os::log;
use crate::store::settings;
use crate::text::{Lang, Message};

/// A game window beside DeepSeek Harness (DSH). With no command, opens the window.
#[derive(Parser)]
#[command(name = "tidepool", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a match of auto-chess between bots and models
    Match(play::Args),
    /// Rate bots and models: all play all, on the same seeds from both seats
    Ladder(ladder::Args),
    /// Check, export or show a saved match
    Replay(replay::Args),
    /// Fight the battles of a file
    Sim(sim::Args),
    /// Race a command in place of the agent: tidepool race -- cargo build
    Race(race::Args),
    /// Deal or solve Sudoku, 15-puzzle and Minesweeper boards
    #[command(subcommand)]
    Puzzle(puzzle::Args),
    /// Run only the pets, or check a pet pack
    Pet(pet::Args),
    /// List finished matches and races
    Records(records::Args),
    /// Add Tidepool's plugin to DSH
    Connect,
    /// Remove the plugin from DSH
    Disconnect,
    /// Check each link between Tidepool and DSH
    Doctor,
    /// Follow the agent with no window
    Serve(serve::Args),
    /// Print the completion script of a shell
    Completions { shell: clap_complete::Shell },
    /// Add Tidepool to the applications menu, or remove it
    #[cfg(all(unix, not(target_os = "macos")))]
    #[command(subcommand)]
    DesktopEntry(desktop_entry::Args),
    /// Draw a screen to a PNG file, with no display
    #[cfg(feature = "gui")]
    Render(render::Args),
}

pub fn run() -> ExitCode {
    let home = dsh::home();
    let folder = home.as_deref().ok().map(data_folder);
    let lang = folder.as_deref().map_or_else(Lang::of_system, |folder| settings::language(folder).resolve());
    let cli = Cli::try_parse().unwrap_or_else(|error| {
        let is_translated = lang == Lang::Zh && !error.use_stderr();
        let translated = is_translated.then(|| help::in_chinese(Cli::command()).try_get_matches().err()).flatten();
        terminal::exit_with(&translated.unwrap_or(error), lang)
    });
    // The other commands leave our folder alone.
    let folder = folder.filter(|_| {
        use Command::{Connect, Disconnect, Ladder, Match, Pet, Records, Replay, Serve};
        matches!(
            cli.command,
            None | Some(Match(_) | Ladder(_) | Replay(_) | Pet(_) | Records(_) | Connect | Disconnect | Serve(_))
        )
    });
    log::start(folder.as_deref());
    let remarks = folder.map(|folder| settings::remarks(&folder).unwrap_or_else(|why| vec![why])).unwrap_or_default();
    remarks.iter().for_each(|remark| warn(remark, lang));
    let dispatch = || match cli.command {
        None => window::open(&home?, lang, Request::Show),
        Some(Command::Match(args)) => play::run(args, &home?, lang),
        Some(Command::Ladder(args)) => ladder::run(args, &home?, lang),
        Some(Command::Replay(args)) => replay::run(args, home, lang),
        Some(Command::Sim(args)) => sim::run(args, lang),
        Some(Command::Race(args)) => race::run(args, home.as_deref().ok(), lang),
        Some(Command::Puzzle(args)) => puzzle::run(args, lang),
        Some(Command::Pet(args)) => pet::run(args, &home?, lang),
        Some(Command::Records(args)) => records::run(args, &home?, lang),
        Some(Command::Connect) => connect::connect(&home?, lang),
        Some(Command::Disconnect) => connect::disconnect(&home?, lang),
        Some(Command::Doctor) => doctor::run(&home?, lang),
        Some(Command::Completions { shell }) => completions::run(shell),
        #[cfg(all(unix, not(target_os = "macos")))]
        Some(Command::DesktopEntry(args)) => desktop_entry::run(args, &home?, lang),
        Some(Command::Serve(args)) => serve::run(args, &home?, lang),
        #[cfg(feature = "gui")]
        Some(Command::Render(args)) => render::run(args),
    };
    let status = dispatch().unwrap_or_else(|error| {
        // A reader such as `head` has all that it wanted.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        match error.downcast_ref::<Message>() {
            Some(why) if remarks.contains(why) => {}
            Some(why) => warn(why, lang),
            None => complain(&format!("{error:#}")),
        }
        ExitCode::FAILURE
    });
    tracing::info!(succeeded = status == ExitCode::SUCCESS, "stopped");
    status
}

fn warn(why: &Message, lang: Lang) {
    log::problem(why);
    complain(&why.in_lang(lang));
}

/// The hub's updates, for a command that waits on them.
struct Updates {
    inbox: UnboundedReceiver<Update>,
    runtime: tokio::runtime::Runtime,
    interrupt: tokio::task::JoinHandle<io::Result<()>>,
}

impl Updates {
    /// None at Ctrl-C, so that the hub can stop in good order, and at the deadline.
    fn next_before(&mut self, deadline: Option<Instant>) -> Option<Update> {
        self.runtime.block_on(async {
            tokio::select! {
                update = self.inbox.recv() => update,
                _ = &mut self.interrupt => None,
                () = tokio::time::sleep_until(deadline.unwrap_or_else(Instant::now).into()), if deadline.is_some() => None,
            }
        })
    }

    fn start(home: &Path) -> Result<(Hub, Self)> {
        let (sender, inbox) = unbounded_channel();
        let hub = Hub::start(home.to_owned(), move |update| drop(sender.send(update)))?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let interrupt = runtime.spawn(tokio::signal::ctrl_c());
        Ok((hub, Self { inbox, runtime, interrupt }))
    }

    /// Lets the updates go on after Ctrl-C, until the next one.
    fn listen_again(&mut self) {
        self.interrupt = self.runtime.spawn(tokio::signal::ctrl_c());
    }
}

impl Iterator for Updates {
    type Item = Update;

    fn next(&mut self) -> Option<Update> {
        self.next_before(None)
    }
}
