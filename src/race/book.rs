//! The record book: the races that pass a filter, and what they add up to.

use std::collections::BTreeMap;

use super::{Outcome, Record};
use crate::games::Level;

const MAX_SPANS: u64 = 60;
/// Spans are never shorter, so that one evening's races do not scatter over an empty plot.
const MIN_SPAN_MS: u64 = 60_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub game: Option<String>,
    pub level: Option<Level>,
    pub outcome: Option<Outcome>,
    /// Looked for in the project and the excerpt, whatever its case.
    pub text: String,
}

/// All but `total` is about the rows that pass the filter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Book {
    pub filter: Filter,
    pub total: usize,
    /// With their ids, the newest first.
    pub rows: Vec<(i64, Record)>,
    pub wins: usize,
    /// Quits included.
    pub losses: usize,
    pub voids: usize,
    /// The latest run: wins count up, losses down, and voids are skipped.
    pub streak: i32,
    pub best_streak: u32,
    /// The fastest win, in milliseconds, by game and level.
    pub bests: Vec<(String, Level, u64)>,
    /// Equal spans of time from the first win or loss to the last, the oldest first.
    pub plot: Vec<PlotPoint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlotPoint {
    /// When the span starts.
    pub at_ms: u64,
    pub wins: u32,
    pub losses: u32,
}

impl Filter {
    pub fn apply(&self, rows: &mut Vec<(i64, Record)>) {
        let text = self.text.trim().to_lowercase();
        let mentions = |field: &str| text.is_empty() || field.to_lowercase().contains(&text);
        rows.retain(|(_, record)| {
            self.game.as_ref().is_none_or(|game| *game == record.game)
                && self.level.is_none_or(|level| level == record.level)
                && self.outcome.is_none_or(|outcome| outcome == record.outcome)
                && (mentions(&record.project) || mentions(&record.excerpt))
        });
    }
}

impl Book {
    /// `rows` holds every race, the newest first.
    pub fn of(filter: Filter, mut rows: Vec<(i64, Record)>) -> Self {
        let mut book = Self { total: rows.len(), ..Self::default() };
        filter.apply(&mut rows);
        let mut bests = BTreeMap::new();
        for (_, record) in rows.iter().rev() {
            match record.outcome {
                Outcome::Won => {
                    book.wins += 1;
                    book.streak = book.streak.max(0) + 1;
                    book.best_streak = book.best_streak.max(book.streak.unsigned_abs());
                    let best = bests.entry((record.game.as_str(), record.level)).or_insert(u64::MAX);
                    *best = record.millis.min(*best);
                }
                Outcome::Lost | Outcome::Quit => {
                    book.losses += 1;
                    book.streak = book.streak.min(0) - 1;
                }
                Outcome::Void => book.voids += 1,
            }
        }
        let bests = bests.into_iter().map(|((game, level), millis)| (game.to_owned(), level, millis)).collect();
        Self { filter, bests, plot: plot(&rows), rows, ..book }
    }
}

fn plot(rows: &[(i64, Record)]) -> Vec<PlotPoint> {
    let decided = || rows.iter().map(|(_, record)| record).filter(|record| record.outcome != Outcome::Void);
    let times = || decided().map(|record| record.started_ms);
    let (Some(first), Some(last)) = (times().min(), times().max()) else { return Vec::new() };
    let span = ((last - first) / MAX_SPANS + 1).max(MIN_SPAN_MS);
    let empty = |index| PlotPoint { at_ms: first + index * span, wins: 0, losses: 0 };
    let mut points: Vec<_> = (0..=(last - first) / span).map(empty).collect();
    for record in decided() {
        let point = &mut points[((record.started_ms - first) / span) as usize];
        match record.outcome {
            Outcome::Won => point.wins += 1,
            _ => point.losses += 1,
        }
    }
    points
}

#[cfg(test)]
mod tests {
    use super::Outcome::{Lost, Quit, Void, Won};
    use super::*;

    const HOUR: u64 = 3_600_000;

    /// An hour apart, each faster than the one before, in two games by turns.
    fn rows(outcomes: &[Outcome]) -> Vec<(i64, Record)> {
        let row = |(index, &outcome): (usize, &Outcome)| {
            let record = Record {
                game: ["mines", "snake"][index % 2].into(),
                level: Level::Easy,
                outcome,
                started_ms: index as u64 * HOUR,
                millis: 9_000 - index as u64,
                excerpt: format!("Ändere {index}"),
                project: "Reef".into(),
                mid_task: false,
                facts: Vec::new(),
            };
            (index as i64, record)
        };
        outcomes.iter().enumerate().map(row).rev().collect()
    }

    #[test]
    fn quits_are_losses_and_voids_break_no_streak() {
        let book = Book::of(Filter::default(), rows(&[Won, Won, Void, Won, Lost, Won, Quit, Void, Lost]));
        assert_eq!((book.wins, book.losses, book.voids, book.streak, book.best_streak), (4, 3, 2, -2, 3));
        assert_eq!(book.bests, [("mines".into(), Level::Easy, 9_000), ("snake".into(), Level::Easy, 8_995)]);
    }

    #[test]
    fn a_filter_narrows_all_but_the_total() {
        let ids = |filter| {
            let book = Book::of(filter, rows(&[Won, Lost, Lost, Won]));
            assert_eq!((book.total, book.wins + book.losses), (4, book.rows.len()));
            book.rows.iter().map(|(id, _)| *id).collect::<Vec<_>>()
        };
        assert_eq!(ids(Filter { text: " ändere 2".into(), ..Filter::default() }), [2]);
        assert_eq!(ids(Filter { text: "rEEf".into(), outcome: Some(Won), ..Filter::default() }), [3, 0]);
        assert_eq!(ids(Filter { game: Some("snake".into()), ..Filter::default() }), [3, 1]);
        assert!(ids(Filter { level: Some(Level::Hard), ..Filter::default() }).is_empty());
    }

    #[test]
    fn the_plot_counts_every_result_in_equal_spans() {
        for count in [0, 1, 2, 61, 1_000] {
            let outcomes: Vec<_> = Outcome::ALL.into_iter().cycle().take(count).collect();
            let Book { plot, wins, losses, .. } = Book::of(Filter::default(), rows(&outcomes));
            assert!(plot.len() as u64 <= MAX_SPANS);
            assert!(plot.windows(3).all(|three| three[1].at_ms * 2 == three[0].at_ms + three[2].at_ms));
            assert_eq!(plot.iter().map(|point| point.wins as usize).sum::<usize>(), wins);
            assert_eq!(plot.iter().map(|point| point.losses as usize).sum::<usize>(), losses);
        }
    }
}
