//! `tidepool sim`: fights the battles of a file.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::lines::{read_each, unreadable};
use crate::chess::combat::{Lineup, Tally};
use crate::chess::{BattleLine, Roster};
use crate::files::read_text;
use crate::msg;
use crate::text::{Lang, Message};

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
    let battles = read_each(&args.file, lang, |line| BattleLine::parse(&roster, line))?;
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
