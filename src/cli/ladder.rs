//! `tidepool ladder`: all play all, and the table.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::ArgGroup;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Out, Updates, complain, usage, within};
use crate::chess::ladder::{self, Allowance, Estimate, Halt, Ladder, MAX_CONCURRENCY, Plan, Standing};
use crate::chess::{Player, Roster, Side, winner_id};
use crate::files::data_folder;
use crate::hub::{Command, LadderOrder, LadderReport, LadderState, LadderUpdate, Update};
use crate::store::{LadderId, Store, settings};
use crate::text::{Lang, grouped, inert_line};
use crate::tr;

/// How long Ctrl-C waits for the replies in flight when there is nobody to press it again.
const UNATTENDED_GRACE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("what").required(true).args(["players", "resume", "show", "list", "delete"]),
    after_help = "A player P is bot:easy, bot:normal, bot:hard or model:PROVIDER/MODEL[@off|low|high|max]. Bots have fixed ratings."
)]
pub(super) struct Args {
    #[arg(value_name = "P", requires = "pairs")]
    players: Vec<Player>,
    /// Seeds that every two players play, once from each seat
    #[arg(long, value_name = "N", conflicts_with_all = ["resume", "show", "list", "delete"])]
    pairs: Option<u32>,
    /// The first seed [default: random]
    #[arg(long, value_name = "N", conflicts_with_all = ["resume", "show", "list", "delete"])]
    seed: Option<u32>,
    /// The cap on the whole ladder's tokens [default: 5000000]
    #[arg(long, value_name = "N", conflicts_with_all = ["show", "list", "delete"])]
    max_tokens: Option<u64>,
    /// Requests in flight at once, up to 16 [default: 4]
    #[arg(long, value_name = "N", conflicts_with_all = ["show", "list", "delete"])]
    #[arg(value_parser = within(1..=MAX_CONCURRENCY))]
    concurrency: Option<u32>,
    /// Print the estimate, and play nothing
    #[arg(long, conflicts_with_all = ["resume", "show", "list", "delete", "csv"])]
    estimate: bool,
    /// Go on with a stopped ladder
    #[arg(long, value_name = "ID")]
    resume: Option<LadderId>,
    /// Print a ladder's matches and table, and play nothing
    #[arg(long, value_name = "ID")]
    show: Option<LadderId>,
    /// List the stored ladders
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    list: bool,
    /// Delete a ladder and its matches
    #[arg(long, value_name = "ID", conflicts_with_all = ["json", "csv"])]
    delete: Option<LadderId>,
    /// Print the table as a JSON array
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print the table as CSV with a header row
    #[arg(long)]
    csv: bool,
}

pub(super) fn run(args: Args, home: &Path, lang: Lang) -> Result<ExitCode> {
    let folder = data_folder(home);
    let (max_tokens, concurrency) = (args.max_tokens, args.concurrency);
    let order = match (args.pairs, args.resume) {
        (Some(pairs), _) => {
            let plan = Plan::new(args.players.clone(), pairs, args.seed.unwrap_or_else(rand::random));
            let (plan, usual) = (plan.unwrap_or_else(|why| usage(&why, lang)), Allowance::default());
            let allowance = Allowance {
                max_tokens: max_tokens.unwrap_or(usual.max_tokens),
                concurrency: concurrency.unwrap_or(usual.concurrency),
            };
            if args.estimate {
                let ladder = Ladder::new(plan, allowance);
                let text = if args.json { serde_json::to_string(&estimate(&ladder))? } else { forecast(&ladder, lang) };
                writeln!(Out, "{text}")?;
                return Ok(ExitCode::SUCCESS);
            }
            LadderOrder::Start(plan, allowance)
        }
        (None, Some(id)) => LadderOrder::Resume { id, max_tokens, concurrency },
        (None, None) => {
            let store = if args.delete.is_some() { Store::open_to_write(&folder) } else { Store::open(&folder) }?;
            return stored(&args, &store, lang).map(|()| ExitCode::SUCCESS);
        }
    };
    settings::load(&folder)?;
    let report = play(order, home, lang)?;
    print(&args, &report.ladder, lang)?;
    let LadderState::Stopped(halt) = &report.state else { return Ok(ExitCode::SUCCESS) };
    complain(&halt.describe(lang).in_lang(lang));
    complain(&match halt {
        Halt::TokenCap => tr!(lang, "ladder-how-to-raise", id = report.id, tokens = grouped(report.ladder.tokens())),
        _ => tr!(lang, "ladder-how-to-resume", id = report.id),
    });
    Ok(ExitCode::FAILURE)
}

fn estimate(ladder: &Ladder) -> Estimate {
    ladder.plan.estimate(&Roster::standard(), ladder.unfinished())
}

fn forecast(ladder: &Ladder, lang: Lang) -> String {
    let left = ladder.allowance.max_tokens.saturating_sub(ladder.tokens());
    estimate(ladder).describe(left, lang).join("\n")
}

/// Returns the last report.
fn play(order: LadderOrder, home: &Path, lang: Lang) -> Result<Arc<LadderReport>> {
    let (hub, mut updates) = Updates::start(home)?;
    hub.send(Command::Ladder(order));
    let style = ProgressStyle::with_template("{bar:30.cyan/blue} {pos}/{len} · {elapsed} · {wide_msg}")?;
    let (progress, mut last, mut interrupts) =
        (ProgressBar::no_length().with_style(style), None::<Arc<LadderReport>>, 0);
    let mut deadline = None;
    loop {
        let report = match updates.next_before(deadline) {
            Some(Update::Ladder(LadderUpdate::Report(report))) => report,
            Some(Update::Problem(why)) if last.is_none() => return Err(why.into()),
            Some(Update::Problem(why) | Update::Notice(why)) => {
                progress.suspend(|| complain(&why.in_lang(lang)));
                continue;
            }
            Some(_) => continue,
            None if updates.inbox.is_closed() => anyhow::bail!(tr!(lang, "match-interrupted")),
            None => {
                interrupts += 1;
                hub.send(Command::Ladder(if interrupts == 1 { LadderOrder::Pause } else { LadderOrder::Abandon }));
                deadline = (interrupts == 1 && !io::stderr().is_terminal()).then(|| Instant::now() + UNATTENDED_GRACE);
                updates.listen_again();
                continue;
            }
        };
        let LadderReport { id, ladder, state, .. } = &*report;
        if last.is_none() {
            let Plan { players, pairs, seed, .. } = &ladder.plan;
            complain(&tr!(lang, "ladder-heading", id = id, players = players.len(), pairs = pairs, seed = seed));
            complain(&forecast(ladder, lang));
            progress.enable_steady_tick(Duration::from_millis(250));
        }
        let remark = match state {
            LadderState::Playing | LadderState::Elsewhere => None,
            LadderState::BackingOff => Some(tr!(lang, "ladder-backing-off")),
            LadderState::Stopping => Some(tr!(lang, "ladder-waiting-for-replies")),
            LadderState::Stopped(_) | LadderState::Finished => {
                progress.finish_and_clear();
                return Ok(report);
            }
        };
        // Where no bar can be drawn, a log gets a line for each tenth of the way and each change of state.
        let (played, matches) = (ladder.played(), ladder.games.len());
        let is_news = last
            .is_some_and(|last| last.state != *state || last.ladder.played() * 10 / matches != played * 10 / matches);
        let tokens = tr!(lang, "tokens", count = grouped(ladder.tokens()));
        let message = [Some(tokens), remark].into_iter().flatten().collect::<Vec<_>>().join(" · ");
        if is_news && progress.is_hidden() {
            complain(&format!("{played}/{matches} · {message}"));
        }
        progress.set_length(matches as u64);
        progress.set_position(played as u64);
        progress.set_message(message);
        last = Some(report);
    }
}

fn stored(args: &Args, store: &Store, lang: Lang) -> Result<()> {
    let mut out = BufWriter::new(Out);
    if let Some(id) = args.delete {
        store.delete_ladder(id)?;
    } else if let Some(id) = args.show {
        let ladder = store.ladder(id)?.ladder;
        for (fixture, game) in ladder.begun().filter(|_| !args.json && !args.csv) {
            let ([blue, red], hp) = (Side::BOTH.map(|side| ladder.plan.player(fixture, side)), game.hp);
            let result = game.ending.map_or("-", |ending| winner_id(ending.winner));
            let line = format!("{:>7}  {:>10}  {blue} {} : {} {red}  {result}", game.id, fixture.seed, hp.blue, hp.red);
            writeln!(out, "{}", inert_line(&line))?;
        }
        out.flush()?;
        print(args, &ladder, lang)?;
    } else {
        let (ladders, zone) = (store.ladders()?, jiff::tz::TimeZone::system());
        if ladders.is_empty() {
            complain(&tr!(lang, "ladder-none-stored"));
        }
        for entry in ladders {
            let names: Vec<_> = entry.plan.players.iter().map(Player::to_string).collect();
            let (id, at, matches) = (entry.id, zone.to_datetime(entry.at).strftime("%F %R"), entry.plan.matches());
            writeln!(out, "{id:>5}  {at}  {}/{matches}  {}", entry.played, inert_line(&names.join(" ")))?;
        }
    }
    store.source().take_unreadable().iter().for_each(|why| super::warn(why, lang));
    Ok(out.flush()?)
}

fn print(args: &Args, ladder: &Ladder, lang: Lang) -> io::Result<()> {
    let text = match (args.json, args.csv) {
        (true, _) => ladder::as_json(ladder),
        (_, true) => ladder::as_csv(ladder),
        _ => table(ladder, lang),
    };
    Out.write_all(text.as_bytes())
}

fn table(ladder: &Ladder, lang: Lang) -> String {
    let line = |standing: &Standing| {
        let cells = [inert_line(&standing.player.to_string()), standing.rating_text(), standing.interval_text(lang)];
        cells.into_iter().chain(standing.figures(lang)).collect()
    };
    let titles = [tr!(lang, "ladder-player"), tr!(lang, "ladder-rating"), tr!(lang, "ladder-interval")];
    let mut lines: Vec<Vec<String>> = vec![titles.into_iter().chain(Standing::titles(lang)).collect()];
    lines.extend(ladder.standings().iter().map(line));
    // A Chinese character takes two columns.
    let width = |cell: &String| cell.chars().map(|c| if c >= '\u{2e80}' { 2 } else { 1 }).sum::<usize>();
    let widths: Vec<_> =
        (0..lines[0].len()).map(|column| lines.iter().map(|line| width(&line[column])).max().unwrap_or(0)).collect();
    let mut text = String::new();
    for line in &lines {
        for (column, cell) in line.iter().enumerate() {
            let padding = " ".repeat(widths[column] - width(cell));
            text += &if column == 0 { format!("{cell}{padding}") } else { format!("  {padding}{cell}") };
        }
        text += "\n";
    }
    if !ladder.plan.has_anchor() {
        text += &(tr!(lang, "ladder-unanchored") + "\n");
    }
    text
}
