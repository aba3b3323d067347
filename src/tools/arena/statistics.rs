//! Elo and its margin, from the results of pairs of games.

use std::str::FromStr;

/// The normal distribution's two-sided 95% point.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// The share of the points that each kind of pair earns.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs scored 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    pub fn total(self) -> u64 {
        self.0.iter().sum()
    }

    pub fn performance(self) -> Performance {
        Performance::of(&PAIR_SCORES, &self.0.map(|count| count as f64))
    }
}

impl FromStr for Pairs {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let counts = text.split(',').map(|count| count.trim().parse::<u32>().map(u64::from).ok());
        let five = counts.collect::<Option<Vec<_>>>().and_then(|counts| counts.try_into().ok());
        five.map(Self).ok_or("give five counts of pairs, from two losses to two wins, as in 34,54,63,64,75")
    }
}

/// The Elo that a score stands for. `None` is unbounded: no games, or too close to winning or losing them all.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Performance {
    pub elo: Option<f64>,
    /// Half the width of the 95% interval.
    pub margin: Option<f64>,
}

impl Performance {
    pub(super) fn of(scores: &[f64], counts: &[f64]) -> Self {
        let (mean, deviation) = mean_and_deviation(scores, counts);
        let total: f64 = counts.iter().sum();
        let reach = Z_95 * deviation / total.sqrt();
        let margin = elo(mean + reach).zip(elo(mean - reach)).map(|(high, low)| (high - low) / 2.0);
        // One result says nothing of the spread.
        Self { elo: elo(mean), margin: margin.filter(|_| total > 1.0) }
    }
}

fn elo(score: f64) -> Option<f64> {
    let elo = 400.0 * (score / (1.0 - score)).log10();
    elo.is_finite().then_some(elo)
}

pub(super) fn mean_and_deviation(values: &[f64], weights: &[f64]) -> (f64, f64) {
    let average = |of: &dyn Fn(f64) -> f64| {
        values.iter().zip(weights).map(|(&value, weight)| of(value) * weight).sum::<f64>()
            / weights.iter().sum::<f64>()
    };
    let mean = average(&|value| value);
    (mean, average(&|value| (value - mean).powi(2)).sqrt())
}
