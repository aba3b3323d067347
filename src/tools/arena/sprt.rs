//! The sequential probability ratio test on pairs of games, by the method of Fishtest and fastchess.

use std::{
    array,
    f64::consts::{LN_10, SQRT_2},
};

use super::{
    Pairs, key_value,
    statistics::{PAIR_SCORES, mean_and_deviation},
};

/// Stands for a count of zero, so that every kind of pair stays possible.
const TRACE: f64 = 0.001;
const GREATEST_ELO: f64 = 1000.0;
const MOST_STEPS: usize = 200;

/// How often each kind of pair occurs, adding up to 1.
type Shares = [f64; 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Model {
    Normalized,
    Logistic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum Verdict {
    /// The gain is `elo0` rather than `elo1`.
    H0,
    H1,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    alpha: f64,
    beta: f64,
    model: Model,
}

impl Sprt {
    /// Reads the words of `--sprt`. No words mean no test.
    pub fn parse(given: &[String]) -> Result<Option<Self>, String> {
        if given.is_empty() {
            return Ok(None);
        }
        let mut test =
            Self { elo0: f64::NAN, elo1: f64::NAN, alpha: 0.05, beta: 0.05, model: Model::Normalized };
        let in_flag = |cause: String| format!("--sprt: {cause}");
        for word in given {
            test.set(word).map_err(in_flag)?;
        }
        test.check().map_err(in_flag)?;
        Ok(Some(test))
    }

    fn set(&mut self, word: &str) -> Result<(), String> {
        let (key, value) = key_value::split(word)?;
        let number = |fits: fn(&f64) -> bool, wanted| {
            value.parse().ok().filter(fits).ok_or_else(|| key_value::bad_value(key, value, wanted))
        };
        let elo = || number(|elo| elo.abs() <= GREATEST_ELO, "a number from -1000 to 1000");
        let risk =
            || number(|&risk| risk.is_normal() && 0.0 < risk && risk < 1.0, "a number between 0 and 1");
        match (key, value) {
            ("elo0", _) => self.elo0 = elo()?,
            ("elo1", _) => self.elo1 = elo()?,
            ("alpha", _) => self.alpha = risk()?,
            ("beta", _) => self.beta = risk()?,
            ("model", "normalized") => self.model = Model::Normalized,
            ("model", "logistic") => self.model = Model::Logistic,
            ("model", _) => return Err(key_value::bad_value(key, value, "normalized or logistic")),
            _ => return Err(key_value::unknown(key, "elo0, elo1, alpha, beta and model")),
        }
        Ok(())
    }

    fn check(&self) -> Result<(), String> {
        if self.elo0.is_nan() || self.elo1.is_nan() {
            Err("it needs both elo0= and elo1=".into())
        } else if self.elo0 >= self.elo1 {
            Err("elo0 must be less than elo1".into())
        } else if self.alpha + self.beta >= 1.0 {
            Err("alpha and beta must add up to less than 1".into())
        } else {
            Ok(())
        }
    }

    /// The kind of Elo that the hypotheses are in.
    pub fn model(&self) -> &'static str {
        match self.model {
            Model::Normalized => "normalized",
            Model::Logistic => "logistic",
        }
    }

    /// The test ends when the log-likelihood ratio reaches either of these.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn verdict(&self, pairs: Pairs) -> Option<Verdict> {
        let [lower, upper] = self.bounds();
        let llr = self.llr(pairs);
        if llr <= lower {
            Some(Verdict::H0)
        } else if llr >= upper {
            Some(Verdict::H1)
        } else {
            None
        }
    }

    /// The log-likelihood ratio of `elo1` to `elo0`.
    pub fn llr(&self, pairs: Pairs) -> f64 {
        if pairs.total() == 0 {
            return 0.0;
        }
        let counts = pairs.0.map(|count| (count as f64).max(TRACE));
        let total: f64 = counts.iter().sum();
        let seen = counts.map(|count| count / total);
        let [under_0, under_1] = [self.elo0, self.elo1].map(|elo| match self.model {
            Model::Logistic => {
                likeliest(seen, PAIR_SCORES.map(|score| score - 1.0 / (1.0 + 10f64.powf(-elo / 400.0))))
            }
            Model::Normalized => likeliest_normalized(seen, SQRT_2 * elo * LN_10 / 800.0),
        });
        (0..5).map(|kind| counts[kind] * (under_1[kind] / under_0[kind]).ln()).sum()
    }
}

/// The shares closest to `seen` under which `excess`, which has both signs, averages zero.
fn likeliest(seen: Shares, excess: [f64; 5]) -> Shares {
    let tilted = |x: f64| -> Shares { array::from_fn(|kind| seen[kind] / (1.0 + x * excess[kind])) };
    let least = excess.into_iter().fold(0.0, f64::min);
    let most = excess.into_iter().fold(0.0, f64::max);
    // Between these poles the average falls steadily, so bisection finds its one zero.
    let mut low = -1.0 / most;
    let mut high = -1.0 / least;
    for _ in 0..64 {
        let middle = (low + high) / 2.0;
        let average: f64 = tilted(middle).into_iter().zip(excess).map(|(share, f)| share * f).sum();
        if average > 0.0 { low = middle } else { high = middle }
    }
    tilted((low + high) / 2.0)
}

/// The shares closest to `seen` whose mean lies `t` deviations above one half.
fn likeliest_normalized(seen: Shares, t: f64) -> Shares {
    let mut shares = [0.2; 5];
    for _ in 0..MOST_STEPS {
        let (mean, deviation) = mean_and_deviation(&PAIR_SCORES, &shares);
        let excess = PAIR_SCORES
            .map(|score| score - 0.5 - t * deviation * (1.0 + ((score - mean) / deviation).powi(2)) / 2.0);
        let next = if excess.iter().any(|&f| f > 0.0) && excess.iter().any(|&f| f < 0.0) {
            likeliest(seen, excess)
        } else {
            // The hypothesis is out of reach from here, so lean towards its end of the scale.
            let end = if t > 0.0 { 4 } else { 0 };
            array::from_fn(|kind| (shares[kind] + f64::from(kind == end)) / 2.0)
        };
        let has_settled = shares.iter().zip(next).all(|(old, new)| (old - new).abs() < 1e-12);
        shares = next;
        if has_settled {
            break;
        }
    }
    shares
}
