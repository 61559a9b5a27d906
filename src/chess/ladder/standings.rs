//! A ladder's table, and its exports.

use serde::{Serialize, Serializer};

use super::Ladder;
use super::rating::{Pair, rate};
use crate::chess::table::Spent;
use crate::chess::{Player, Side};
use crate::text::{Lang, clock, escaped, grouped, sheet_cell};
use crate::tr;

/// A line of the table. A figure is `None` until there is something to work it out from.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing<Name = Player> {
    pub player: Name,
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    #[serde(serialize_with = "rounded")]
    pub rating: Option<f64>,
    #[serde(serialize_with = "rounded")]
    pub low: Option<f64>,
    #[serde(serialize_with = "rounded")]
    pub high: Option<f64>,
    pub anchor: bool,
    /// These count unfinished matches too.
    pub requests: u32,
    pub rejected: u32,
    pub timeouts: u32,
    pub forfeited: u32,
    pub tokens: u64,
    #[serde(serialize_with = "rounded")]
    pub rejected_rate: Option<f64>,
    #[serde(serialize_with = "rounded")]
    pub timeout_rate: Option<f64>,
    /// These count finished matches only.
    #[serde(serialize_with = "rounded")]
    pub tokens_per_match: Option<f64>,
    #[serde(serialize_with = "rounded")]
    pub seconds_per_match: Option<f64>,
}

fn rounded<S: Serializer>(figure: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    figure.map(|figure| (figure * 1e4).round() / 1e4).serialize(serializer)
}

#[derive(Clone, Copy, Default)]
struct Tally {
    /// Losses, draws and wins.
    results: [u32; 3],
    finished: Spent,
    all: Spent,
}

impl Ladder {
    /// The best first.
    pub fn standings(&self) -> Vec<Standing> {
        self.table_of(Player::clone)
    }

    fn table_of<Name>(&self, name: impl Fn(&Player) -> Name) -> Vec<Standing<Name>> {
        let (plan, pairs) = (&self.plan, self.pairs());
        let mut tallies = vec![Tally::default(); plan.players.len()];
        for (fixture, game) in self.begun() {
            for side in Side::BOTH {
                let tally = &mut tallies[fixture.seats[side]];
                tally.all += game.spent[side];
                if let Some(half_points) = game.half_points(side) {
                    tally.results[half_points as usize] += 1;
                    tally.finished += game.spent[side];
                }
            }
        }
        let line = |(place, rating)| {
            let (Tally { results: [losses, draws, wins], finished, all }, fixed): (_, Option<f64>) =
                (tallies[place], plan.anchors[place]);
            let is_rated = fixed.is_some() || pairs.iter().any(|pair| pair.players.contains(&place));
            let rating: Option<super::rating::Rating> = is_rated.then_some(rating);
            let games = wins + draws + losses;
            let share = |part: f64, whole: u32| (all.requests > 0 && whole > 0).then(|| part / f64::from(whole));
            Standing {
                player: name(&plan.players[place]),
                games,
                wins,
                draws,
                losses,
                rating: rating.map(|rated| rated.rating),
                low: rating.map(|rated| rated.low),
                high: rating.map(|rated| rated.high),
                anchor: fixed.is_some(),
                requests: all.requests,
                rejected: all.rejected,
                timeouts: all.timeouts,
                forfeited: all.forfeited,
                tokens: all.tokens,
                rejected_rate: share(all.rejected.into(), all.requests - all.unanswered),
                timeout_rate: share(all.timeouts.into(), all.requests),
                tokens_per_match: share(finished.tokens as f64, games),
                seconds_per_match: share(finished.millis as f64 / 1000.0, games),
            }
        };
        let mut table: Vec<_> = rate(&plan.anchors, &pairs).into_iter().enumerate().map(line).collect();
        table.sort_by(|one, other| other.rating.partial_cmp(&one.rating).expect("ratings are finite"));
        table
    }

    /// Half a pair is left out of the ratings, as its seat may have been the luckier one.
    fn pairs(&self) -> Vec<Pair> {
        let whole = |(index, games): (usize, &[Option<super::Game>])| {
            let fixture = self.plan.fixture(2 * index);
            let half_points = games[0]?.half_points(Side::Blue)? + games[1]?.half_points(Side::Red)?;
            Some(Pair { seed: fixture.pair, players: [fixture.seats.blue, fixture.seats.red], half_points })
        };
        self.games.chunks(2).enumerate().filter_map(whole).collect()
    }
}

pub fn as_json(ladder: &Ladder) -> String {
    format!("{}\n", escaped(&serde_json::to_string(&ladder.standings()).expect("standings are plain values")))
}

/// The columns are the keys of the JSON.
pub fn as_csv(ladder: &Ladder) -> String {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    for line in ladder.table_of(|player| sheet_cell(&player.to_string())) {
        sheet.serialize(line).expect("standings are plain values");
    }
    String::from_utf8(sheet.into_inner().expect("a list takes any bytes")).expect("every cell is text")
}

const NO_FIGURE: &str = "–";

impl Standing {
    pub fn rating_text(&self) -> String {
        self.rating.map_or(NO_FIGURE.into(), |rating| format!("{rating:.0}"))
    }

    pub fn interval_text(&self, lang: Lang) -> String {
        match self.low.zip(self.high) {
            _ if self.anchor => tr!(lang, "ladder-anchor"),
            Some((low, high)) => tr!(lang, "ladder-range", low = format!("{low:.0}"), high = format!("{high:.0}")),
            None => NO_FIGURE.into(),
        }
    }

    /// The heading of each of the `figures`.
    pub fn titles(lang: Lang) -> [String; 5] {
        [
            tr!(lang, "ladder-results"),
            tr!(lang, "ladder-illegal"),
            tr!(lang, "ladder-timeouts"),
            tr!(lang, "ladder-tokens-each"),
            tr!(lang, "ladder-time-each"),
        ]
    }

    pub fn figures(&self, lang: Lang) -> [String; 5] {
        let percent = |rate: f64| format!("{:.1}%", rate * 100.0);
        let time = |seconds: f64| match seconds {
            ..60.0 => tr!(lang, "seconds", count = format!("{seconds:.1}")),
            _ => clock(seconds as u64),
        };
        [
            Some(format!("{}-{}-{}", self.wins, self.draws, self.losses)),
            self.rejected_rate.map(percent),
            self.timeout_rate.map(percent),
            self.tokens_per_match.map(|tokens| grouped(tokens as u64)),
            self.seconds_per_match.map(time),
        ]
        .map(|figure| figure.unwrap_or(NO_FIGURE.into()))
    }
}
