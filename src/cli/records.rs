//! `tidepool records`: the record book.

use std::cmp::Reverse;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use jiff::tz::TimeZone;
use serde::{Serialize, Serializer};

use super::Out;
use crate::chess::{PerSide, Player, Side, winner_id};
use crate::files::data_folder;
use crate::race::Record;
use crate::race::export::{self, Row};
use crate::store::{MatchId, MatchSummary, Store};
use crate::text::{Lang, clock, inert_line, sheet_cell};
use crate::{games, tr};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print a JSON array
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print CSV with a header row
    #[arg(long)]
    csv: bool,
}

/// A match as `match --json` and `records --json` print it.
#[derive(Serialize)]
pub(super) struct MatchRecord<'a> {
    id: MatchId,
    kind: &'static str,
    at: String,
    seed: u32,
    players: &'a PerSide<Player>,
    efforts: &'a PerSide<Option<String>>,
    /// `None` while it is unfinished.
    winner: Option<&'static str>,
    resigned: bool,
    coached: bool,
    rounds: u32,
    hp: PerSide<i32>,
    requests: u32,
    rejected: u32,
    forfeited: u32,
    tokens: u64,
}

impl<'a> MatchRecord<'a> {
    pub fn of(MatchSummary { id, at, summary }: &'a MatchSummary) -> Self {
        Self {
            id: *id,
            kind: "match",
            at: format!("{at:.0}"),
            seed: summary.seed,
            players: &summary.players,
            efforts: &summary.efforts,
            winner: summary.ending.map(|ending| winner_id(ending.winner)),
            resigned: summary.ending.is_some_and(|ending| ending.resigned),
            coached: summary.coached,
            rounds: summary.rounds,
            hp: summary.hp,
            requests: summary.total(|spent| spent.requests),
            rejected: summary.total(|spent| spent.rejected),
            forfeited: summary.total(|spent| spent.forfeited),
            tokens: summary.total(|spent| spent.tokens),
        }
    }
}

/// A line of the book.
enum Entry<'a> {
    Match(&'a MatchSummary),
    Race(&'a (i64, Record)),
}

impl Entry<'_> {
    fn at(&self) -> jiff::Timestamp {
        match self {
            Self::Match(played) => played.at,
            Self::Race((_, record)) => export::started(record),
        }
    }

    fn describe(&self, zone: &TimeZone, lang: Lang) -> String {
        let (id, what) = match self {
            Self::Match(MatchSummary { id, summary, .. }) => {
                let (PerSide { blue, red }, hp) = (&summary.players, summary.hp);
                let mark = if summary.coached { tr!(lang, "records-coached") } else { String::new() };
                (id, format!("{blue} {} : {} {red}  {}  {mark}", hp.blue, hp.red, summary.verdict(lang)))
            }
            Self::Race((id, Record { game, level, outcome, millis, project, excerpt, .. })) => {
                let [game, level, outcome] =
                    [games::title(game), level.label(), outcome.label()].map(|label| label.in_lang(lang));
                (id, format!("{game} · {level}  {outcome} {}  {project}  {excerpt}", clock(millis / 1_000)))
            }
        };
        inert_line(format!("{id:>5}  {}  {what}", zone.to_datetime(self.at()).strftime("%F %R")).trim_end())
    }
}

impl Serialize for Entry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Match(played) => MatchRecord::of(played).serialize(serializer),
            Self::Race(race) => Row::of(race).serialize(serializer),
        }
    }
}

pub(super) fn run(args: Args, home: &Path, lang: Lang) -> Result<ExitCode> {
    let store = Store::open(&data_folder(home))?;
    let (matches, races) = (store.matches(true)?, store.races()?);
    store.source().take_unreadable().iter().for_each(|why| super::warn(why, lang));
    let mut entries: Vec<_> = matches.iter().map(Entry::Match).chain(races.iter().map(Entry::Race)).collect();
    entries.sort_by_key(|entry| Reverse(entry.at()));
    let mut out = BufWriter::new(Out);
    if args.json {
        serde_json::to_writer(&mut out, &entries).map_err(io::Error::from)?;
        writeln!(out)?;
    } else if args.csv {
        out.write_all(&as_csv(&entries)?)?;
    } else if entries.is_empty() {
        super::complain(&tr!(lang, "records-none"));
    } else {
        let zone = TimeZone::system();
        entries.iter().try_for_each(|entry| writeln!(out, "{}", entry.describe(&zone, lang)))?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// Each row leaves the other kind's columns empty.
fn as_csv(entries: &[Entry]) -> Result<Vec<u8>> {
    const MATCH_COLUMNS: &str = "seed,blue,red,blue_effort,red_effort,winner,resigned,coached,rounds,blue_hp,red_hp,\
                                 requests,rejected,forfeited,tokens";
    let (no_match, no_race) = (vec![""; MATCH_COLUMNS.split(',').count()], export::COLUMNS.map(|_| ""));
    let mut sheet = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    sheet.write_record(["id", "kind", "at"].into_iter().chain(MATCH_COLUMNS.split(',')).chain(export::COLUMNS))?;
    for entry in entries {
        match entry {
            Entry::Match(played) => {
                let row = MatchRecord::of(played);
                let players = Side::BOTH.map(|side| sheet_cell(&row.players[side].to_string()));
                let efforts = Side::BOTH.map(|side| sheet_cell(row.efforts[side].as_deref().unwrap_or("")));
                let result = (row.winner, row.resigned, row.coached, row.rounds, row.hp.blue, row.hp.red);
                let spent = (row.requests, row.rejected, row.forfeited, row.tokens);
                sheet.serialize((row.id, row.kind, row.at, row.seed, players, efforts, result, spent, no_race))?;
            }
            Entry::Race(race) => {
                let row = Row::of(race);
                sheet.serialize((row.id, row.kind, &row.at, &no_match, row.cells()))?;
            }
        }
    }
    Ok(sheet.into_inner()?)
}
