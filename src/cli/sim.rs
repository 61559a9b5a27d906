//! `tidepool sim`: fights the battles of a file.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::layout::Layout;
use super::lines::read_each;
use super::{Out, within};
use crate::chess::combat::{Lineup, Tally};
use crate::chess::{BattleLine, Roster};
use crate::text::{Lang, Message, json};
use crate::{files, msg, tr};

/// About how many battles one thread fights at a go. Jobs are short, so that no thread waits long for the last.
const BATTLES_PER_JOB: u32 = 1 << 8;
const JOBS_PER_WRITE: usize = 1 << 10;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Battles as JSON, one a line or in an array; - is stdin
    file: PathBuf,
    /// Fight with this roster instead of the standard one
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Fight N seeds of each battle, and print only the totals
    #[arg(long, value_name = "N", value_parser = within(1..=u32::MAX))]
    repeat: Option<u32>,
    /// [default: one per core]
    #[arg(long, value_name = "N", value_parser = within(1..=1024))]
    threads: Option<u32>,
}

pub(super) fn run(args: Args, lang: Lang) -> Result<ExitCode> {
    let roster = match &args.roster {
        Some(path) => Arc::new(read_roster(path, lang)?),
        None => Roster::standard(),
    };
    let threads = args.threads.unwrap_or(0) as usize;
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;

    // Every line is checked before any is fought: a bad one means no results at all.
    let battles = read_each(&args.file, Layout::Battles, lang, |line| BattleLine::parse(&roster, line))?;
    let progress = ProgressBar::new(battles.len() as u64);
    // A line's own set-up and text cost as much as a few battles.
    let lines_per_job = (BATTLES_PER_JOB / args.repeat.unwrap_or(1).max(8)).max(1) as usize;
    let jobs_per_line = args.repeat.unwrap_or(1).div_ceil(BATTLES_PER_JOB) as usize;
    for batch in battles.chunks(lines_per_job * JOBS_PER_WRITE.div_ceil(jobs_per_line)) {
        let fought = batch.par_chunks(lines_per_job).with_max_len(1).map(|job| {
            let mut text = Vec::new();
            job.iter().try_for_each(|battle| fight(&roster, battle, args.repeat, &mut text))?;
            progress.inc(job.len() as u64);
            Ok(text)
        });
        let texts = fought.collect::<io::Result<Vec<_>>>()?;
        progress.suspend(|| texts.iter().try_for_each(|text| Out.write_all(text)))?;
    }
    progress.finish_and_clear();
    Ok(ExitCode::SUCCESS)
}

fn read_roster(path: &Path, lang: Lang) -> Result<Roster, Message> {
    // The user named it, so it may be a pipe.
    let bytes = File::open(path).and_then(files::small).map_err(|why| files::unreadable(path, why))?;
    let named = |why| msg!("file-bad", path = path.display()).because(why);
    let text = files::text(&bytes).map_err(named)?;
    let roster = Roster::parse(&text).map_err(named)?;
    // The rules allow unknown keys, but a misspelt `dive` or `stun` would change the battles unnoticed.
    for stray in json::strays(&json::parse(&text).unwrap_or_default(), &serde_json::json!(roster)) {
        let is_beside = |meant: &String| meant.rsplit('.').skip(1).eq(stray.key.rsplit('.').skip(1));
        if let Some(meant) = stray.meant.clone().filter(is_beside) {
            super::complain(&tr!(lang, "key-misspelt", path = path.display(), key = stray.key, meant = meant));
        }
    }
    Ok(roster)
}

fn fight(roster: &Roster, battle: &BattleLine, repeat: Option<u32>, out: &mut Vec<u8>) -> io::Result<()> {
    let lineup = Lineup::new(roster, &battle.boards);
    match repeat {
        None => serde_json::to_writer(&mut *out, &battle.result(roster, &lineup.fight(battle.seed, &mut ())))?,
        Some(repeat) => {
            let job = |job: u32| {
                let done = job * BATTLES_PER_JOB;
                lineup.tally(battle.seed.wrapping_add(done), BATTLES_PER_JOB.min(repeat - done))
            };
            let jobs = (0..repeat.div_ceil(BATTLES_PER_JOB)).into_par_iter().with_max_len(1);
            let tally = jobs.map(job).reduce(Tally::default, |a, b| a + b);
            serde_json::to_writer(&mut *out, &tally)?;
        }
    }
    writeln!(out)
}
