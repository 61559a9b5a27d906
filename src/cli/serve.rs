//! `tidepool serve`: the hub with no window, printing what the agent does and the challenges that it would bring.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;

use super::{Out, Updates};
use crate::desk::{Grounds, Route};
use crate::files::data_folder;
use crate::hub::{Command, DeskUpdate, Update};
use crate::os::handover::StandIn;
use crate::race::Challenge;
use crate::store::settings;
use crate::text::{Lang, inert_line};
use crate::{games, tr};

/// Outlasts the reload of an upgraded plugin.
const LINGER: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print a line of JSON for each update
    #[arg(long)]
    json: bool,
    /// As the plugin starts it: print nothing, yield to any other Tidepool, and exit after the last DSH
    #[arg(long, conflicts_with = "json")]
    for_dsh: bool,
}

pub(super) fn run(args: Args, home: &Path, lang: Lang) -> Result<ExitCode> {
    // The hub meets the same fault, and reports it.
    if args.for_dsh {
        crate::hub::pass_on_settings(home).ok();
        return serve_dsh(home);
    }
    crate::hub::prepare_desk(home).ok();
    let (hub, updates) = Updates::start(home)?;
    hub.send(Command::StandIn);
    hub.send(Command::WatchAgent);
    let mut installed = true;
    for update in updates {
        match update {
            Update::Activity(change) if args.json => writeln!(Out, "{}", serde_json::to_string(&change)?)?,
            Update::Challenge(challenge) if args.json => {
                writeln!(Out, "{}", serde_json::to_string(&challenge)?)?;
            }
            Update::Challenge(Challenge { game, level, project, .. }) => {
                let (game, level) = (games::title(game).in_lang(lang), level.label().in_lang(lang));
                let line = tr!(lang, "race-challenge-line", game = game, level = level, project = project);
                writeln!(Out, "{}", inert_line(&line))?;
            }
            Update::Desk(DeskUpdate::Routed(session, Route { preset, grounds })) if args.json => {
                let fallback = if let Grounds::Fallback(why) = grounds { Some(why.in_lang(lang)) } else { None };
                let line = json!({"type": "routed", "session": session, "preset": preset, "fallback": fallback});
                writeln!(Out, "{line}")?;
            }
            Update::Desk(DeskUpdate::Reviewed { session, turn, available }) if args.json => {
                let line = json!({"type": "reviewed", "session": session, "turn": turn, "available": available});
                writeln!(Out, "{line}")?;
            }
            Update::Announce(news) if !args.json => writeln!(Out, "{}", inert_line(&news.in_lang(lang)))?,
            Update::Agent(status) if !args.json => {
                writeln!(Out, "{}", inert_line(&status.describe(installed, lang)))?;
            }
            Update::Connection(connection) => {
                installed = connection.installed;
                super::complain(&if installed { tr!(lang, "serve-waiting") } else { tr!(lang, "serve-not-connected") });
            }
            Update::Problem(why) | Update::Notice(why) | Update::Settings(Err(why)) => {
                super::complain(&why.in_lang(lang))
            }
            _ => {}
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn serve_dsh(home: &Path) -> Result<ExitCode> {
    let folder = data_folder(home);
    // The setting was turned off by hand, and the plugin has only now been told.
    if settings::load(&folder).is_ok_and(|settings| !settings.desk.autostart) {
        return Ok(ExitCode::SUCCESS);
    }
    let stand_in = StandIn::for_dsh(&folder)?;
    let began = Instant::now();
    // One that is there may be just exiting.
    while !stand_in.is_first() {
        if began.elapsed() > LINGER {
            return Ok(ExitCode::SUCCESS);
        }
        std::thread::sleep(RETRY);
    }
    let (hub, mut updates) = Updates::start(home)?;
    hub.send(Command::StandInForDsh(stand_in));
    hub.send(Command::WatchAgent);
    let mut deadline = Some(Instant::now() + LINGER);
    while let Some(update) = updates.next_before(deadline) {
        match update {
            Update::Agent(status) => deadline = (status.instances == 0).then(|| Instant::now() + LINGER),
            Update::Settings(Ok(settings)) if !settings.desk.autostart => break,
            _ => {}
        }
    }
    Ok(ExitCode::SUCCESS)
}
