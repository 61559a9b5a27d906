//! `tidepool records`: the record book.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use crate::chess::{PerSide, Player, Side, winner_id};
use crate::files::data_folder;
use crate::store::{MatchId, MatchSummary, Store};
use crate::text::{Lang, inert_line};
use crate::tr;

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
            rounds: summary.rounds,
            hp: summary.hp,
            requests: summary.total(|spent| spent.requests),
            rejected: summary.total(|spent| spent.rejected),
            forfeited: summary.total(|spent| spent.forfeited),
            tokens: summary.total(|spent| spent.tokens),
        }
    }
}

pub(super) fn run(args: Args, home: &Path, lang: Lang) -> Result<ExitCode> {
    let entries = Store::open(&data_folder(home))?.matches(true)?;
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        let records: Vec<_> = entries.iter().map(MatchRecord::of).collect();
        serde_json::to_writer(&mut out, &records).map_err(io::Error::from)?;
        writeln!(out)?;
    } else if args.csv {
        out.write_all(&as_csv(&entries)?)?;
    } else if entries.is_empty() {
        super::complain(&tr!(lang, "records-none"));
    } else {
        let zone = jiff::tz::TimeZone::system();
        for MatchSummary { id, at, summary } in &entries {
            let (PerSide { blue, red }, hp) = (&summary.players, summary.hp);
            let (when, verdict) = (zone.to_datetime(*at).strftime("%F %R"), summary.verdict(lang));
            let line = format!("{id:>5}  {when}  {blue} {} : {} {red}  {verdict}", hp.blue, hp.red);
            writeln!(out, "{}", inert_line(&line))?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn as_csv(entries: &[MatchSummary]) -> Result<Vec<u8>> {
    const HEADER: &str = "id,kind,at,seed,blue,red,blue_effort,red_effort,winner,resigned,rounds,blue_hp,red_hp,\
                          requests,rejected,forfeited,tokens";
    let mut sheet = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    sheet.write_record(HEADER.split(','))?;
    for row in entries.iter().map(MatchRecord::of) {
        let players = Side::BOTH.map(|side| text_cell(&row.players[side].to_string()));
        let efforts = Side::BOTH.map(|side| text_cell(row.efforts[side].as_deref().unwrap_or("")));
        let result = (row.winner, row.resigned, row.rounds, row.hp.blue, row.hp.red);
        let spent = (row.requests, row.rejected, row.forfeited, row.tokens);
        sheet.serialize((row.id, row.kind, row.at, row.seed, players, efforts, result, spent))?;
    }
    Ok(sheet.into_inner()?)
}

/// Keeps a spreadsheet from reading text as a formula, also one that splits rows at semicolons.
fn text_cell(text: &str) -> String {
    let defuse = |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    inert_line(text).split(';').map(defuse).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::text_cell;

    #[test]
    fn formulas_stay_text() {
        assert_eq!(text_cell("=1+1"), "'=1+1");
        assert_eq!(text_cell("\t@SUM(A1)"), "' @SUM(A1)");
        assert_eq!(text_cell("model:p/m;=1+1"), "model:p/m;'=1+1");
        assert_eq!(text_cell("model:p/deepseek-flash@low"), "model:p/deepseek-flash@low");
    }
}
