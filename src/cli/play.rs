//! `tidepool match`: plays a match in the terminal, or opens it in the window.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;

use super::records::MatchRecord;
use super::{Out, Updates, complain, usage, window};
use crate::chess::table::{Halt, LogEntry, Seat, Table, Verdict};
use crate::chess::{PerSide, Phase, Player, Roster, Round, Side, Summary};
use crate::files::data_folder;
use crate::hub::{Command, Hub, MatchUpdate, Order, Update};
use crate::os::handover::Request;
use crate::store::{MatchId, MatchSummary, Store, settings};
use crate::text::{Lang, inert_line};
use crate::{msg, tr};

#[derive(clap::Args)]
#[command(
    after_help = "A player P is bot:easy, bot:normal, bot:hard, model:PROVIDER/MODEL[@off|low|high|max] or, with --window, person."
)]
pub(super) struct Args {
    #[arg(long, value_name = "P", required_unless_present = "resume")]
    blue: Option<Player>,
    #[arg(long, value_name = "P", required_unless_present = "resume")]
    red: Option<Player>,
    /// Decides every shop and battle [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Go on with a stopped match
    #[arg(long, value_name = "ID", conflicts_with_all = ["blue", "red", "seed"])]
    resume: Option<MatchId>,
    /// Let the resumed match spend N tokens more than its cap
    #[arg(long, value_name = "N", requires = "resume", conflicts_with = "window")]
    more_tokens: Option<u64>,
    /// Open the match in the window
    #[arg(long, conflicts_with = "json")]
    window: bool,
    /// Print only the result, as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, home: &Path, lang: Lang) -> Result<ExitCode> {
    let folder = data_folder(home);
    let fresh = match args.blue.zip(args.red) {
        Some((blue, red)) => {
            let (players, chess) = (PerSide { blue, red }, settings::load(&folder)?.chess);
            let seats = PerSide::from_fn(|side| Seat::new(players[side].clone(), Some(chess.seat(side).1.clone())));
            let table = Table::new(Roster::standard(), args.seed.unwrap_or_else(rand::random), seats);
            Some(table.unwrap_or_else(|why| usage(&why, lang)))
        }
        None => None,
    };
    if args.window {
        window::check()?;
        let store = Store::open_to_write(&folder)?;
        let id = match &fresh {
            Some(table) => store.create_match(table)?.id,
            None => args.resume.unwrap_or_default(),
        };
        store.give_go_ahead(id)?;
        drop(store);
        return window::open(home, lang, Request::Open(id));
    }
    if fresh.as_ref().is_some_and(|table| table.person().is_some()) {
        usage(&msg!("match-needs-window"), lang);
    }

    let (hub, mut updates) = Updates::start(home)?;
    match (fresh, args.resume) {
        (Some(table), _) => hub.send(Command::NewMatch(Box::new(table))),
        (None, id) => hub.send(Command::OpenMatch(id.unwrap_or_default())),
    }
    let progress = ProgressBar::new_spinner();
    let mut terminal = Terminal { lang, json: args.json, progress, open: None, rounds_shown: 0 };
    let stopped = terminal.follow(&hub, &mut updates, args.more_tokens.unwrap_or(0));
    terminal.progress.finish_and_clear();
    // Stopping cuts off the requests in flight, and counts what they cost.
    drop(hub);
    while let Ok(update) = updates.inbox.try_recv() {
        if let (Update::Match(_, MatchUpdate::Changed(last)), Some((_, table))) = (update, &mut terminal.open) {
            *table = last;
        }
    }
    terminal.conclude(stopped?, &folder)
}

struct Terminal {
    lang: Lang,
    json: bool,
    progress: ProgressBar,
    open: Option<(MatchId, Arc<Table>)>,
    rounds_shown: usize,
}

impl Terminal {
    /// Plays until the match ends, or returns why it stopped short.
    fn follow(&mut self, hub: &Hub, updates: &mut Updates, more_tokens: u64) -> Result<Option<String>> {
        let lang = self.lang;
        let mut thinking = 0;
        for update in updates {
            let (id, update) = match update {
                Update::Match(id, update) => (id, update),
                // It is saved as far as it has been shown.
                Update::Problem(why) if self.open.is_some() => return Ok(Some(why.in_lang(lang))),
                Update::Problem(why) => return Err(why.into()),
                _ => continue,
            };

            let table = match update {
                MatchUpdate::Opened(table, _) if table.person().is_some() && table.game.ending().is_none() => {
                    return Err(msg!("match-needs-window").into());
                }
                MatchUpdate::Opened(mut table, _) => {
                    hub.send(Command::Play(id, Order::Resume { more_tokens }));
                    Arc::make_mut(&mut table).resume();
                    let [blue, red] = Side::BOTH.map(|side| &table.seats[side].player);
                    self.say(&tr!(lang, "match-heading", id = id, blue = blue, red = red, seed = table.game.seed))?;
                    self.rounds_shown = table.game.settled().len();
                    table
                }
                MatchUpdate::Changed(table) => table,
                MatchUpdate::Asked(ticket) => {
                    thinking += 1;
                    let tokens = self.open.as_ref().map_or(0, |(_, table)| table.tokens());
                    self.progress.set_message(tr!(lang, "match-progress", round = ticket.round, tokens = tokens));
                    self.progress.enable_steady_tick(Duration::from_millis(120));
                    continue;
                }
                MatchUpdate::Answered(_, entry) => {
                    thinking -= 1;
                    match (entry, &self.open) {
                        // A request that was never sent may change nothing, and yet be the last one waited for.
                        (None, Some((_, table))) => table.clone(),
                        (entry, _) => {
                            entry.iter().for_each(|entry| self.note(entry));
                            continue;
                        }
                    }
                }
                _ => continue,
            };
            self.open = Some((id, table.clone()));
            for round in &table.game.settled()[self.rounds_shown..] {
                self.show_round(&table, round)?;
                self.rounds_shown += 1;
            }
            match (&table.halt, table.game.phase()) {
                (_, Phase::Over(_)) => return Ok(None),
                // The other side's request has been paid for, so its answer is worth the wait.
                (Some(Halt::TokenCap), _) if thinking == 0 => {
                    return Ok(Some(tr!(lang, "match-token-cap", tokens = table.tokens())));
                }
                (Some(Halt::Provider(side, cause)), _) if thinking == 0 => {
                    return Ok(Some(format!("{}: {}", table.seats[*side].player, cause.in_lang(lang))));
                }
                _ => Order::unattended(&table).for_each(|order| hub.send(Command::Play(id, order))),
            }
        }
        Ok(Some(tr!(lang, "match-interrupted")))
    }

    fn conclude(&self, stopped: Option<String>, folder: &Path) -> Result<ExitCode> {
        let Some((id, table)) = &self.open else { return Ok(ExitCode::FAILURE) };
        let (lang, summary) = (self.lang, Summary::of(table));
        if stopped.is_none() {
            let PerSide { blue, red } = summary.hp;
            let verdict = summary.verdict(lang);
            self.say(&tr!(lang, "match-result", verdict = verdict, rounds = summary.rounds, blue = blue, red = red))?;
        }
        if table.has_model() {
            self.say(&tr!(
                lang,
                "match-spent",
                requests = summary.total(|spent| spent.requests),
                rejected = summary.total(|spent| spent.rejected),
                forfeited = summary.total(|spent| spent.forfeited),
                tokens = table.tokens(),
            ))?;
        }
        if self.json {
            // It may have ended long before it was resumed.
            let at = if stopped.is_none() { Store::open(folder)?.saved_at(*id)? } else { jiff::Timestamp::now() };
            let entry = MatchSummary { id: *id, at, summary };
            writeln!(Out, "{}", serde_json::to_string(&MatchRecord::of(&entry))?)?;
        }
        let Some(why) = stopped else { return Ok(ExitCode::SUCCESS) };
        complain(&why);
        complain(&tr!(lang, "match-how-to-resume", id = id));
        Ok(ExitCode::FAILURE)
    }

    fn say(&self, line: &str) -> io::Result<()> {
        if self.json { Ok(()) } else { self.progress.suspend(|| writeln!(Out, "{}", inert_line(line))) }
    }

    fn show_round(&self, table: &Table, round: &Round) -> io::Result<()> {
        let (roster, so_far) = (&table.game.roster, &table.game.battles()[..round.number as usize]);
        let hp = Round::hp_after(so_far, roster);
        round_lines(roster, round, hp, self.lang).iter().try_for_each(|line| self.say(line))
    }

    fn note(&self, entry: &LogEntry) {
        let (Some((_, table)), lang) = (&self.open, self.lang) else { return };
        let why = match &entry.verdict {
            Verdict::Accepted(_) => return,
            Verdict::Rejected(fault) => fault.describe(&table.game.roster, lang).in_lang(lang),
            Verdict::Unanswered(cause) => cause.in_lang(lang),
        };
        let (side, round) = (entry.ticket.side.label().in_lang(lang), entry.ticket.round);
        self.progress
            .suspend(|| complain(&inert_line(&tr!(lang, "match-note", side = side, round = round, why = why))));
    }
}

/// A round's result, and each side's board with the HP that it has left.
pub(super) fn round_lines(roster: &Roster, round: &Round, hp: PerSide<i32>, lang: Lang) -> [String; 4] {
    let [blue, red] = Side::BOTH.map(|side| {
        let units = round.boards[side]
            .iter()
            .map(|unit| format!("{}{}", roster[unit.species].name_in(lang), "★".repeat(usize::from(unit.star))));
        format!("  {:<4} ♥{:<4} {}", side.label().in_lang(lang), hp[side], units.collect::<Vec<_>>().join(", "))
    });
    [
        String::new(),
        format!("{}: {}", tr!(lang, "round-number", number = round.number), round.describe(lang)),
        blue,
        red,
    ]
}
