//! `tidepool sim`: fights the battles of a file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::chess::combat::{Lineup, Tally};
use crate::chess::{BattleLine, Roster};
use crate::files::{decoded, read_text};
use crate::text::{Lang, Message};
use crate::{msg, tr};

const MAX_LINE_BYTES: u64 = 1 << 20;
/// How much text is held at a time.
const CHUNK_BYTES: usize = 1 << 20;
/// About how many battles are fought between writes, and by one thread at a go.
const BATTLES_PER_WRITE: u32 = 1 << 16;
const SEEDS_PER_JOB: u32 = 1 << 10;

#[derive(clap::Args)]
pub(super) struct Args {
    /// One battle a line, as JSON; - is stdin
    file: PathBuf,
    /// Fight with this roster instead of the standard one
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Fight N seeds of each battle, and print only the totals
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    repeat: Option<u32>,
    /// [default: one per core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub(super) fn run(args: Args, lang: Lang) -> Result<ExitCode> {
    let roster = match &args.roster {
        Some(path) => {
            let json = read_text(path).and_then(|text| text.ok_or(io::ErrorKind::NotFound.into()));
            let json = json.map_err(|why| unreadable(path, why))?;
            let named = |why: Message| msg!("file-bad", path = path.display(), why = why.in_lang(lang));
            Arc::new(Roster::parse(&json).map_err(named)?)
        }
        None => Roster::standard(),
    };
    let threads = args.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;

    // Every line is checked before any is fought: a bad one means no results at all.
    let battles = match read_battles(&roster, &args.file)? {
        Ok(battles) => battles,
        Err((number, why)) => {
            super::complain(&tr!(lang, "file-line", number = number, why = why.in_lang(lang)));
            return Ok(ExitCode::FAILURE);
        }
    };
    let progress = ProgressBar::new(battles.len() as u64);
    let per_write = (BATTLES_PER_WRITE / args.repeat.unwrap_or(8)).max(1);
    for batch in battles.chunks(per_write as usize) {
        let fought = batch
            .par_iter()
            .try_fold(Vec::new, |mut text, battle| fight(&roster, battle, args.repeat, &mut text).map(|()| text));
        let texts = fought.collect::<io::Result<Vec<_>>>()?;
        progress.suspend(|| texts.iter().try_for_each(|text| io::stdout().write_all(text)))?;
        progress.inc(batch.len() as u64);
    }
    progress.finish_and_clear();
    Ok(ExitCode::SUCCESS)
}

fn unreadable(path: &Path, why: io::Error) -> Message {
    msg!("file-unreadable", path = path.display(), why = why)
}

/// The battles, or the number of the first bad line with its fault.
fn read_battles(roster: &Roster, path: &Path) -> Result<Result<Vec<BattleLine>, (usize, Message)>, Message> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin().lock()),
        _ => Box::new(File::open(path).map_err(|why| unreadable(path, why))?),
    };
    let mut input = BufReader::with_capacity(1 << 16, decoded(source));
    let (mut battles, mut lines_read) = (Vec::new(), 0);
    loop {
        let (mut lines, mut bytes) = (Vec::new(), 0);
        while bytes < CHUNK_BYTES {
            let mut line = Vec::new();
            match input.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line) {
                Ok(0) => break,
                read => bytes += read.map_err(|why| unreadable(path, why))?,
            }
            lines.push(line);
        }
        if lines.is_empty() {
            return Ok(Ok(battles));
        }
        let parsed: Vec<_> = lines.par_iter().map(|line| parse(roster, line)).collect();
        for battle in parsed {
            lines_read += 1;
            match battle {
                Ok(battle) => battles.extend(battle),
                Err(why) => return Ok(Err((lines_read, why))),
            }
        }
    }
}

fn parse(roster: &Roster, line: &[u8]) -> Result<Option<BattleLine>, Message> {
    if line.len() as u64 > MAX_LINE_BYTES {
        return Err(msg!("line-too-long", limit = MAX_LINE_BYTES));
    }
    let line = str::from_utf8(line).expect("whole lines of decoded text are UTF-8");
    // Files joined with `cat` keep a byte order mark at each seam.
    match line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}') {
        "" => Ok(None),
        line => BattleLine::parse(roster, line).map(Some),
    }
}

fn fight(roster: &Roster, battle: &BattleLine, repeat: Option<u32>, out: &mut Vec<u8>) -> io::Result<()> {
    let lineup = Lineup::new(roster, &battle.boards);
    match repeat {
        None => serde_json::to_writer(&mut *out, &battle.result(roster, &lineup.fight(battle.seed, &mut ())))?,
        Some(repeat) => {
            let job = |job: u32| {
                let done = job * SEEDS_PER_JOB;
                lineup.tally(battle.seed.wrapping_add(done), SEEDS_PER_JOB.min(repeat - done))
            };
            let tally =
                (0..repeat.div_ceil(SEEDS_PER_JOB)).into_par_iter().map(job).reduce(Tally::default, |a, b| a + b);
            serde_json::to_writer(&mut *out, &tally)?;
        }
    }
    writeln!(out)
}
