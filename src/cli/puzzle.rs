//! `tidepool puzzle`: deals and solves the puzzles, a board to a line.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Subcommand, ValueEnum};

use super::layout::{Layout, Shape};
use super::{Out, lines, race, within};
use crate::games::{Level, fifteen, mines, sudoku};
use crate::text::Lang;

#[derive(Subcommand)]
pub(super) enum Args {
    /// Print new boards
    New {
        #[arg(ignore_case = true)]
        game: Dealt,
        #[arg(long, value_parser = race::levels())]
        level: Level,
        /// The first board's seed; each further board takes the next [default: random]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(0..=lines::MOST_LINES))]
        count: u32,
    },
    /// Print an answer for each board of a file
    Solve {
        #[arg(ignore_case = true)]
        game: Solved,
        /// One board a line, or grids with a row on each line; - is stdin
        file: PathBuf,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Dealt {
    Sudoku,
    Fifteen,
    Mines,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Solved {
    Sudoku,
    Fifteen,
}

pub(super) fn run(args: Args, lang: Lang) -> Result<ExitCode> {
    let mut out = BufWriter::new(Out);
    match args {
        Args::New { game, level, seed, count } => {
            let deal = match game {
                Dealt::Sudoku => sudoku::puzzle_line,
                Dealt::Fifteen => fifteen::puzzle_line,
                Dealt::Mines => mines::puzzle_line,
            };
            let first = seed.unwrap_or_else(rand::random);
            (0..count).try_for_each(|index| writeln!(out, "{}", deal(level, first.wrapping_add(index.into()))))?;
        }
        Args::Solve { game, file } => {
            let solve = match game {
                Solved::Sudoku => sudoku::solve_line,
                Solved::Fifteen => fifteen::solve_line,
            };
            let layout = Layout::Boards(match game {
                Solved::Sudoku => {
                    Shape { side: 9, band: 3, count_cells: sudoku::count_cells, is_hollow: sudoku::is_hollow }
                }
                Solved::Fifteen => Shape { side: 4, band: 4, count_cells: fifteen::count_cells, is_hollow: |_| false },
            });
            lines::read_each(&file, layout, lang, solve)?.iter().try_for_each(|answer| writeln!(out, "{answer}"))?;
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
