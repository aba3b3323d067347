//! Fits a net's chances to the scores and results of its games against itself.

use std::collections::{BTreeMap, HashSet};

use ugolki_core::{
    eval::chances::{Chances, stage},
    record::{GameResult, Replayed},
};

/// Without this floor the last moves, in which the search sees the end, would make every score a certainty.
const LEAST_SPREAD: i16 = 15;
/// Greater scores come from the endgame tables, and are left out.
const GREATEST_LEAD: f64 = 1000.0;
const BANDS: usize = 5;

#[derive(Default)]
pub struct Calibration {
    /// By stage and White's lead, both rounded: how often White won, Black won, and neither.
    results: BTreeMap<(u32, i32), [f64; 3]>,
    lengths: Vec<u32>,
    /// Each game's start and moves. An engine at equal limits plays both games of a round alike.
    known: HashSet<(String, Vec<String>)>,
}

impl Calibration {
    /// Takes the scores from the comments that `ugolki match` writes, such as `+0.35/8`.
    pub fn add(&mut self, replayed: &Replayed) {
        let result = match replayed.result() {
            GameResult::Win(winner) => winner.index(),
            GameResult::Draw => 2,
            GameResult::Unfinished => return,
        };
        let mut game = replayed.game.clone();
        let mut scored = Vec::new();
        while game.undo() {
            let score = replayed.record.moves.get(game.plies()).and_then(|mv| score_in(&mv.comment));
            if let Some(score) = score
                && score.abs() < GREATEST_LEAD
            {
                let white_lead = score * f64::from(game.turn().sign());
                scored.push((stage(&game) / 4 * 4 + 2, (white_lead / 5.0).round() as i32 * 5));
            }
        }
        let game = &replayed.game;
        if !scored.is_empty() && self.known.insert((game.start_fen(), game.recorded_moves())) {
            self.lengths.push(game.plies().div_ceil(2) as u32);
            for key in scored {
                self.results.entry(key).or_default()[result] += 1.0;
            }
        }
    }

    pub fn games(&self) -> usize {
        self.lengths.len()
    }

    /// The likeliest chances, settled by the median game's end.
    pub fn fit(&mut self) -> Chances {
        self.lengths.sort_unstable();
        let settled =
            self.lengths.get(self.lengths.len() / 2).map_or(1, |&moves| moves.clamp(1, 1000) as i16);
        let mut best = Chances { curves: [[64; 3]; 2], settled };
        for step in [16, 4, 1] {
            let mut likelihood = self.likelihood(best);
            loop {
                let rated = neighbours(best, step).into_iter().map(|other| (other, self.likelihood(other)));
                let better = rated.filter(|&(_, theirs)| theirs > likelihood + 1e-3);
                let Some((other, theirs)) = better.max_by(|one, other| one.1.total_cmp(&other.1)) else {
                    break;
                };
                best = other;
                likelihood = theirs;
            }
        }
        best
    }

    /// How far the chances are from the results, averaged over the bands of chance that occur.
    pub fn error(&self, chances: Chances) -> f64 {
        let mut bands = [(0.0, 0.0); BANDS];
        for (chance, count, total) in self.forecasts(chances) {
            let (surplus, forecasts) = &mut bands[((chance * BANDS as f64) as usize).min(BANDS - 1)];
            *surplus += chance * total - count;
            *forecasts += total;
        }
        let errors =
            bands.iter().filter(|band| band.1 > 0.0).map(|(surplus, forecasts)| surplus.abs() / forecasts);
        errors.clone().sum::<f64>() / errors.count() as f64
    }

    fn likelihood(&self, chances: Chances) -> f64 {
        self.forecasts(chances).map(|(chance, count, _)| count * chance.max(1e-4).ln()).sum()
    }

    /// Each result's chance, with how often it came about, and of how many times.
    fn forecasts(&self, chances: Chances) -> impl Iterator<Item = (f64, f64, f64)> {
        self.results.iter().flat_map(move |(&(stage, lead), &counts)| {
            let [white, black] = chances.of_winning(stage, lead);
            let total = counts.iter().sum();
            [white, black, 1.0 - white - black]
                .into_iter()
                .zip(counts)
                .map(move |(chance, n)| (chance, n, total))
        })
    }
}

/// The score in a comment such as `+0.35/8`, in hundredths.
fn score_in(comment: &str) -> Option<f64> {
    let (score, _depth) = comment.split_once('/')?;
    Some(100.0 * score.parse::<f64>().ok()?)
}

/// The chances that are one step away from these.
///
/// Moving the thresholds against each other keeps their sum, which is at its least in a game without draws.
fn neighbours(chances: Chances, step: i16) -> Vec<Chances> {
    let mut neighbours = Vec::new();
    for direction in [[1, 0, 0], [0, 1, 0], [1, -1, 0], [0, 0, 1]] {
        for step in [step, -step] {
            for curve in 0..2 {
                let mut other = chances;
                for (value, sign) in other.curves[curve].iter_mut().zip(direction) {
                    *value = value.saturating_add(sign * step);
                }
                if other.is_sound() && other.curves[curve][2] >= LEAST_SPREAD {
                    neighbours.push(other);
                }
            }
        }
    }
    neighbours
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_the_chances_that_made_the_results() {
        let truth = Chances { curves: [[90, 30, 50], [70, 45, 20]], settled: 40 };
        let mut calibration = Calibration { lengths: vec![40], ..Calibration::default() };
        for (stage, lead) in [2, 22, 42].into_iter().flat_map(|stage| (-8..=8).map(move |i| (stage, 25 * i)))
        {
            let [white, black] = truth.of_winning(stage, lead);
            calibration
                .results
                .insert((stage, lead), [white, black, 1.0 - white - black].map(|p| 1000.0 * p));
        }
        let found = calibration.fit();
        let mut pairs = found.curves.as_flattened().iter().zip(truth.curves.as_flattened());
        assert!(pairs.all(|(found, truth)| (found - truth).abs() <= 2), "{found:?}");
        assert!(calibration.error(found) < 0.01);
        assert!(calibration.error(Chances { curves: [[150, 150, 50], [150, 150, 20]], ..truth }) > 0.02);
    }
}
