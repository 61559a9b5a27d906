//! `tidepool replay`: checks, exports or shows a saved match.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use super::play::round_lines;
use super::{Out, complain, usage, window};
use crate::chess::replay::Replay;
use crate::chess::table::{LogEntry, Verdict};
use crate::chess::{Action, PerSide, RULES_VERSION, Side};
use crate::files::{self, data_folder};
use crate::os::handover::Request;
use crate::store::{MatchId, Store, replay_file};
use crate::text::{Lang, Message, inert_line};
use crate::{msg, tr};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A stored match's number, or a replay file
    #[arg(value_name = "ID|FILE")]
    source: PathBuf,
    /// Write it as one file; - is stdout
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Open it in the window
    #[arg(long)]
    window: bool,
    /// Print the models' reasoning and replies in full
    #[arg(long, conflicts_with_all = ["export", "window"])]
    reasoning: bool,
}

pub(super) fn run(args: Args, home: Result<PathBuf, Message>, lang: Lang) -> Result<ExitCode> {
    let id: Option<MatchId> = args.source.to_str().and_then(|text| text.parse().ok());
    if args.window && args.source == *"-" {
        usage(&msg!("replay-stdin-window"), lang);
    }
    let replay = match id {
        Some(id) => {
            let replay = Store::open(&data_folder(&home.clone()?))?.replay(id)?;
            replay.check()?;
            replay
        }
        None => replay_file::read(&args.source, lang)?,
    };
    match &args.export {
        Some(path) if path == "-" => Out.write_all(replay.to_file()?.as_bytes())?,
        Some(path) => export(&replay, path, lang)?,
        None if args.window => {}
        None => show(&replay, args.reasoning, lang)?,
    }
    if !args.window {
        return Ok(ExitCode::SUCCESS);
    }
    let request = match id {
        Some(id) => Request::Replay(id),
        None => Request::ReplayFile(std::path::absolute(&args.source)?),
    };
    window::open(&home?, lang, request)
}

fn export(replay: &Replay, path: &Path, lang: Lang) -> Result<(), Message> {
    let text = replay.to_file()?;
    // A device or a pipe cannot be replaced.
    let is_stream = path.exists() && !path.is_file();
    let written = if is_stream { std::fs::write(path, text) } else { files::replace(path, text.as_bytes()) };
    written.map_err(|why| files::cannot_write(path, why))?;
    complain(&tr!(lang, "exported", path = path.display()));
    Ok(())
}

fn show(replay: &Replay, in_full: bool, lang: Lang) -> io::Result<()> {
    let mut out = BufWriter::new(Out);
    let mut say = |line: &str| writeln!(out, "{}", inert_line(line));
    let [blue, red] = Side::BOTH.map(|side| &replay.seats[side].player);
    say(&tr!(lang, "replay-heading", blue = blue, red = red, seed = replay.seed))?;
    for number in 1..=replay.rounds.len() + 1 {
        if let Some(round) = replay.rounds.get(number - 1) {
            round_lines(&replay.roster, round, replay.hp_after(number), lang).iter().try_for_each(|line| say(line))?;
        }
        for entry in replay.log.iter().filter(|entry| entry.ticket.round as usize == number) {
            request_lines(replay, entry, in_full, lang).iter().try_for_each(|line| say(line))?;
        }
    }
    let summary = replay.summary();
    let (verdict, PerSide { blue, red }) = (summary.verdict(lang), summary.hp);
    say("")?;
    say(&tr!(lang, "match-result", verdict = verdict, rounds = summary.rounds, blue = blue, red = red))?;
    say(&match replay.is_by_these_rules() {
        true => tr!(lang, "replay-checked"),
        false => tr!(lang, "replay-other-rules", theirs = replay.rules, ours = RULES_VERSION),
    })?;
    out.flush()
}

/// What came of a request, and then its words: the start of them, or all.
fn request_lines(replay: &Replay, entry: &LogEntry, in_full: bool, lang: Lang) -> Vec<String> {
    const EXCERPT: usize = 200;
    let roster = &replay.roster;
    let outcome = match &entry.verdict {
        Verdict::Accepted(actions) => {
            let played = if actions.is_empty() { &[Action::EndPrep] } else { &actions[..] };
            let phrases: Vec<_> = played.iter().map(|action| action.describe(roster, lang).in_lang(lang)).collect();
            phrases.join(&tr!(lang, "list-separator"))
        }
        Verdict::Rejected(fault) => fault.describe(roster, lang).in_lang(lang),
        Verdict::Unanswered(cause) => cause.in_lang(lang),
    };
    let (side, round) = (entry.ticket.side.label().in_lang(lang), entry.ticket.round);
    let mut lines = vec![format!("  {}", tr!(lang, "match-note", side = side, round = round, why = outcome))];
    for (mark, words) in [('|', entry.transcript.reasoning.trim()), ('>', entry.transcript.text.trim())] {
        match in_full {
            true => lines.extend(words.lines().map(|line| format!("    {mark} {line}"))),
            false if words.is_empty() => {}
            false => lines.push(format!("    {mark} {}", crate::text::shorten(words, EXCERPT))),
        }
    }
    lines
}
