//! Bradley-Terry ratings on the Elo scale, fitted to all results at once, with 95% intervals.
//!
//! The fit maximises the likelihood. An interval holds the ratings that the profile likelihood does not rule out, and
//! is scaled by how much whole seeds really vary: the games of one seed share their shops, so they are not independent.

use std::collections::BTreeMap;

/// Elo points in one unit of log-odds.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;
/// The mean rating where no player is an anchor.
const CENTRE: f64 = 1000.0;
/// Every player is taken to have drawn this many games more, spread over the others. That keeps all ratings finite.
const VIRTUAL_DRAWS: f64 = 1.0;
/// Until the results say otherwise, a pair is worth no more than one game. The weight is that of four even games.
const PRIOR_DISPERSION: f64 = 2.0;
const PRIOR_INFORMATION: f64 = 1.0;
const Z_95: f64 = 1.959_964;

/// Two players' two games on one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub seed: u32,
    pub players: [usize; 2],
    /// The first player's, from 0 to 4: 2 for each win and 1 for each draw.
    pub half_points: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub rating: f64,
    pub low: f64,
    pub high: f64,
}

type Matrix = Vec<Vec<f64>>;

struct Model {
    /// What each player scored against each other, the virtual draws included.
    points: Matrix,
    /// How hard the mean is held at the centre, where nothing else holds the ratings.
    centring: f64,
}

/// A rating for each player. `anchors` has the fixed ones.
pub fn rate(anchors: &[Option<f64>], pairs: &[Pair]) -> Vec<Rating> {
    let count = anchors.len();
    let free: Vec<usize> = (0..count).filter(|&player| anchors[player].is_none()).collect();
    // Sums of floats depend on their order, so there is only one.
    let mut pairs = pairs.to_vec();
    pairs.sort_unstable();
    let mut points = vec![vec![VIRTUAL_DRAWS / 2.0 / (count - 1) as f64; count]; count];
    for &Pair { players: [first, second], half_points, .. } in &pairs {
        points[first][second] += f64::from(half_points) / 2.0;
        points[second][first] += 2.0 - f64::from(half_points) / 2.0;
    }
    let model = Model { points, centring: if free.len() == count { 1e6 } else { 0.0 } };
    let mut best: Vec<f64> = anchors.iter().map(|anchor| (anchor.unwrap_or(CENTRE) - CENTRE) / SCALE).collect();
    model.fit(&mut best, &free);

    let rate_one = |player: usize| {
        let [rating, low, high] = match anchors[player] {
            Some(fixed) => [fixed; 3],
            None => {
                let drop = model.allowed_drop(&best, &free, player, &pairs);
                let [low, high] = [-1.0, 1.0].map(|way| model.edge(&best, &free, player, way, drop));
                [best[player], low, high].map(|strength| ((CENTRE + strength * SCALE) * 10.0).round() / 10.0)
            }
        };
        Rating { rating, low, high }
    };
    (0..count).map(rate_one).collect()
}

fn chance(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

impl Model {
    fn opponents(&self, player: usize) -> impl Iterator<Item = usize> {
        (0..self.points.len()).filter(move |&other| other != player)
    }

    fn log_likelihood(&self, strengths: &[f64]) -> f64 {
        let scored =
            |one: usize, other: usize| -self.points[one][other] * (strengths[other] - strengths[one]).exp().ln_1p();
        let games: f64 =
            (0..strengths.len()).flat_map(|one| self.opponents(one).map(move |other| scored(one, other))).sum();
        games - self.centring * strengths.iter().sum::<f64>().powi(2) / 2.0
    }

    /// The log-likelihood's slope, and its curvature negated, for the free players.
    fn derivatives(&self, strengths: &[f64], free: &[usize]) -> (Vec<f64>, Matrix) {
        let mut slope = vec![-self.centring * strengths.iter().sum::<f64>(); free.len()];
        let mut curvature = vec![vec![self.centring; free.len()]; free.len()];
        for (row, &one) in free.iter().enumerate() {
            for other in self.opponents(one) {
                let games = self.points[one][other] + self.points[other][one];
                let expected = chance(strengths[one] - strengths[other]);
                let information = games * expected * (1.0 - expected);
                slope[row] += self.points[one][other] - games * expected;
                curvature[row][row] += information;
                if let Ok(column) = free.binary_search(&other) {
                    curvature[row][column] -= information;
                }
            }
        }
        (slope, curvature)
    }

    /// Newton's method, with long steps shortened so that it converges from anywhere.
    fn fit(&self, strengths: &mut [f64], free: &[usize]) {
        for _ in 0..200 {
            let (slope, curvature) = self.derivatives(strengths, free);
            let step = solve(curvature, slope);
            let reach = 2.0 * step.iter().fold(0.0, |most: f64, part| most.max(part.abs()));
            if reach < 1e-7 {
                return;
            }
            free.iter().zip(step).for_each(|(&player, part)| strengths[player] += part * reach.ln_1p() / reach);
        }
    }

    /// How far the log-likelihood may fall within a player's interval.
    fn allowed_drop(&self, best: &[f64], free: &[usize], player: usize, pairs: &[Pair]) -> f64 {
        // How one point more for each player would move this one's rating.
        let mut pull = vec![0.0; best.len()];
        let unit = free.iter().map(|&other| f64::from(other == player)).collect();
        free.iter().zip(solve(self.derivatives(best, free).1, unit)).for_each(|(&other, part)| pull[other] = part);
        let (mut by_seed, mut expected) = (BTreeMap::<u32, f64>::new(), 0.0);
        for &Pair { seed, players: [first, second], half_points } in pairs {
            let (odds, lever) = (chance(best[first] - best[second]), pull[first] - pull[second]);
            *by_seed.entry(seed).or_default() += lever * (f64::from(half_points) / 2.0 - 2.0 * odds);
            expected += lever * lever * 2.0 * odds * (1.0 - odds);
        }
        // The fit has used up one seed's worth of the variation.
        let freedom = by_seed.len().saturating_sub(1) as f64;
        let seen: f64 = by_seed.values().map(|shift| shift * shift).sum();
        let expected = expected * freedom / (freedom + 1.0);
        // Lopsided results vary little by their nature, so they say little about the dispersion.
        let prior = PRIOR_INFORMATION * pull[player] * pull[player];
        let dispersion = (seen + PRIOR_DISPERSION * prior) / (expected + prior);
        // Student's quantile, to the first order, as the dispersion is itself an estimate.
        let quantile = Z_95 + (Z_95.powi(3) + Z_95) / (4.0 * (freedom + 3.0));
        dispersion * quantile * quantile / 2.0
    }

    /// The strength, this `way` from the best, at which the others' best fit has fallen by `drop`.
    fn edge(&self, best: &[f64], free: &[usize], player: usize, way: f64, drop: f64) -> f64 {
        let others: Vec<usize> = free.iter().copied().filter(|&other| other != player).collect();
        let (floor, mut strengths) = (self.log_likelihood(best) - drop, best.to_vec());
        let (mut inside, mut outside) = (0.0, None);
        while outside.is_none_or(|outside| outside - inside > 1e-4) {
            let distance = outside.map_or(2.0 * inside + 0.25, |outside: f64| f64::midpoint(inside, outside));
            strengths[player] = best[player] + way * distance;
            self.fit(&mut strengths, &others);
            if self.log_likelihood(&strengths) >= floor {
                inside = distance;
            } else {
                outside = Some(distance);
            }
        }
        best[player] + way * inside
    }
}

/// Gaussian elimination, which needs no pivoting as the matrix is positive definite.
fn solve(mut matrix: Matrix, mut values: Vec<f64>) -> Vec<f64> {
    for pivot in 0..values.len() {
        let (line, value) = (matrix[pivot].clone(), values[pivot]);
        for row in (0..values.len()).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / line[pivot];
            matrix[row].iter_mut().zip(&line).for_each(|(cell, above)| *cell -= factor * above);
            values[row] -= factor * value;
        }
    }
    values.iter().enumerate().map(|(row, value)| value / matrix[row][row]).collect()
}
