//! Ratings fitted to all games together, by maximum likelihood on the logistic Elo scale.

mod groups;
mod laplacian;

use std::{f64::consts::LN_10, str::FromStr};

use laplacian::Laplacian;
use serde::Serialize;

use super::statistics::Z_95;

/// The fit takes time by the cube of the players.
pub const MOST_RATED: usize = 1000;
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
const GREATEST_ANCHOR: f64 = 1e6;
const MOST_STEPS: usize = 100;
/// Newton's method overshoots where a result is lopsided, so no gap changes by more than this at once.
const LONGEST_STEP: f64 = 2.0;

/// A player whose rating is given.
#[derive(Clone, Debug)]
pub struct Anchor {
    pub name: String,
    pub elo: f64,
}

impl FromStr for Anchor {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let wanted = "an anchor is NAME=ELO, as in old=1500, within a million of 0";
        let (name, elo) = text.rsplit_once('=').ok_or(wanted)?;
        match elo.trim().parse::<f64>() {
            Ok(elo) if elo.abs() <= GREATEST_ANCHOR => Ok(Self { name: name.trim().into(), elo }),
            _ => Err(wanted),
        }
    }
}

/// A player's rating, as it was fitted to all the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Fitted {
    /// `None` if no chain of games leads to the rated players.
    pub rating: Option<f64>,
    /// Half the width of the 95% interval. `None` if a clean sweep leaves the rating unbounded.
    pub rating_margin: Option<f64>,
}

/// The games of one player against another, counted by the half-points that it took.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HeadToHead {
    /// Those that are in no pair.
    pub singles: [u32; 3],
    pub pairs: [u32; 5],
}

impl HeadToHead {
    /// For each kind of result: how often it came, its games and its points.
    fn trials(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        let singles = self.singles.iter().zip(0u8..).map(|(&count, halves)| (count, 1.0, halves));
        let pairs = self.pairs.iter().zip(0u8..).map(|(&count, halves)| (count, 2.0, halves));
        singles.chain(pairs).map(|(count, games, halves)| (f64::from(count), games, f64::from(halves) / 2.0))
    }

    pub fn games(&self) -> f64 {
        self.trials().map(|(count, games, _)| count * games).sum()
    }

    pub fn points(&self) -> f64 {
        self.trials().map(|(count, _, points)| count * points).sum()
    }
}

/// Two players who have met.
struct Edge {
    ends: [usize; 2],
    /// What the first player is known to be ahead by, beyond the gap between the ends, as a logit.
    offset: f64,
    encounter: HeadToHead,
    /// With any draws that were added to a clean sweep.
    games: f64,
    points: f64,
}

impl Edge {
    /// The first player's expected score in a game.
    fn expectation(&self, logits: &[f64]) -> f64 {
        1.0 / (1.0 + (-self.gap(logits) - self.offset).exp())
    }

    fn gap(&self, values: &[f64]) -> f64 {
        values[self.ends[0]] - values[self.ends[1]]
    }

    /// Fisher's information on the gap.
    fn information(&self, logits: &[f64]) -> f64 {
        let expected = self.expectation(logits);
        self.games * expected * (1.0 - expected)
    }
}

/// Rates the players who are linked to an anchor, or without anchors the largest group. `encounters` has each two
/// players once. `None` if there are too many to rate.
pub(super) fn fit(
    players: usize,
    encounters: &[([usize; 2], HeadToHead)],
    anchors: &[(usize, f64)],
) -> Option<Vec<Fitted>> {
    // The gaps between anchors are known, so the first stands in for them all, and each has its offset from it.
    let first_anchor = anchors.iter().copied().min_by_key(|&(player, _)| player);
    let mut stand_ins: Vec<usize> = (0..players).collect();
    let mut offsets = vec![0.0; players];
    if let Some((first, base)) = first_anchor {
        for &(player, elo) in anchors {
            stand_ins[player] = first;
            offsets[player] = (elo - base) / ELO_PER_LOGIT;
        }
    }
    let mut edges = Vec::new();
    for &([one, other], encounter) in encounters {
        if stand_ins[one] != stand_ins[other] {
            edges.push(Edge {
                ends: [stand_ins[one], stand_ins[other]],
                offset: offsets[one] - offsets[other],
                encounter,
                games: encounter.games(),
                points: encounter.points(),
            });
        }
    }
    let mut fitted = fit_group(players, edges, first_anchor)?;
    for &(player, elo) in anchors {
        fitted[player] = Fitted { rating: Some(elo), rating_margin: Some(0.0) };
    }
    Some(fitted)
}

/// Rates the anchor's group of players, or else the largest.
fn fit_group(players: usize, edges: Vec<Edge>, anchor: Option<(usize, f64)>) -> Option<Vec<Fitted>> {
    let mut fitted = vec![Fitted::default(); players];
    let linked = groups::connected(players, edges.iter().map(|edge| edge.ends));
    let members = groups::chosen(&linked, anchor.map(|(player, _)| player));
    if members.len() > MOST_RATED {
        return None;
    }
    let place = |player: usize| members.binary_search(&player).ok();
    let within_group = |edge: Edge| Some(Edge { ends: [place(edge.ends[0])?, place(edge.ends[1])?], ..edge });
    let mut edges: Vec<Edge> = edges.into_iter().filter_map(within_group).collect();
    if edges.is_empty() {
        return Some(fitted);
    }
    let anchor = anchor.and_then(|(player, elo)| Some((place(player)?, elo)));
    let classes = soften_sweeps(members.len(), &mut edges);
    let core = groups::chosen(&classes, anchor.map(|(place, _)| place));
    let logits = likeliest(members.len(), &edges);
    let origin = anchor.map_or(core.clone(), |(place, _)| vec![place]);
    let deviations = deviations(&logits, &edges, &origin);
    let mean = logits.iter().sum::<f64>() / logits.len() as f64;
    let (zero, base) = anchor.map_or((mean, 0.0), |(place, elo)| (logits[place], elo));
    for (place, &player) in members.iter().enumerate() {
        let is_bounded = classes[place] == classes[core[0]] && (core.len() > 1 || anchor.is_some());
        fitted[player] = Fitted {
            rating: Some(base + ELO_PER_LOGIT * (logits[place] - zero)),
            rating_margin: is_bounded.then(|| Z_95 * ELO_PER_LOGIT * deviations[place]),
        };
    }
    Some(fitted)
}

/// Players who won every game against the rest have no likeliest rating, so one draw is shared out among
/// those games. Returns each player's class, within which the gaps are bounded.
fn soften_sweeps(players: usize, edges: &mut [Edge]) -> Vec<usize> {
    let mut took_points = Vec::new();
    for edge in edges.iter() {
        let [one, other] = edge.ends;
        if edge.points > 0.0 {
            took_points.push([one, other]);
        }
        if edge.points < edge.games {
            took_points.push([other, one]);
        }
    }
    let classes = groups::strongly_connected(players, took_points.into_iter());
    let sweep = |edge: &Edge| {
        let [one, other] = edge.ends.map(|player| classes[player]);
        (one != other).then_some(if edge.points > 0.0 { [one, other] } else { [other, one] })
    };
    let mut won = vec![0.0; players];
    let mut lost = vec![0.0; players];
    for edge in edges.iter() {
        if let Some([winner, loser]) = sweep(edge) {
            won[winner] += edge.games;
            lost[loser] += edge.games;
        }
    }
    for edge in edges {
        if let Some([winner, loser]) = sweep(edge) {
            let draws = edge.games / f64::max(won[winner], lost[loser]);
            edge.games += draws;
            edge.points += draws / 2.0;
        }
    }
    classes
}

/// The ratings, as logits, at which every player's expected points are those that it took.
fn likeliest(players: usize, edges: &[Edge]) -> Vec<f64> {
    let mut logits = vec![0.0; players];
    for _ in 0..MOST_STEPS {
        let mut surplus = vec![0.0; players];
        for edge in edges {
            let excess = edge.points - edge.games * edge.expectation(&logits);
            surplus[edge.ends[0]] += excess;
            surplus[edge.ends[1]] -= excess;
        }
        let step = information(&logits, edges).solve(surplus);
        let longest = edges.iter().map(|edge| edge.gap(&step).abs()).fold(0.0, f64::max);
        let scale = (LONGEST_STEP / longest).min(1.0);
        for (logit, change) in logits.iter_mut().zip(step) {
            *logit += scale * change;
        }
        if longest < 1e-7 {
            break;
        }
    }
    logits
}

fn information(logits: &[f64], edges: &[Edge]) -> Laplacian {
    Laplacian::new(logits.len(), edges.iter().map(|edge| (edge.ends, edge.information(logits))))
}

/// Each player's standard error against the mean of `origin`, by the sandwich estimator: it takes the
/// spread of the results as it is, and so allows for draws and for pairs with one opening.
fn deviations(logits: &[f64], edges: &[Edge], origin: &[usize]) -> Vec<f64> {
    let players = logits.len();
    let information = information(logits, edges);
    let spread_over = |some: &[usize]| {
        let mut shares = vec![0.0; players];
        for &player in some {
            shares[player] = 1.0 / some.len() as f64;
        }
        information.solve(shares)
    };
    let inverse: Vec<Vec<f64>> = (0..players).map(|player| spread_over(&[player])).collect();
    let variance = |edge: &Edge| {
        let expected = edge.expectation(logits);
        let squares =
            edge.encounter.trials().map(|(count, games, points)| count * (points - games * expected).powi(2));
        // The fit hides this many games' worth of spread, by leaning towards these very results.
        let [one, other] = edge.ends.map(|player| edge.gap(&inverse[player]));
        let leverage = edge.information(logits) * (one - other);
        let observed = squares.sum::<f64>() + leverage * expected * (1.0 - expected);
        // A clean sweep shows no spread at all, so it gets at least that of the model.
        let points = edge.encounter.points();
        let is_sweep = points == 0.0 || points == edge.encounter.games();
        if is_sweep { observed.max(edge.information(logits)) } else { observed }
    };
    let variances: Vec<f64> = edges.iter().map(variance).collect();
    let of_origin = spread_over(origin);
    let deviation = |row: &Vec<f64>| {
        let shares = edges
            .iter()
            .zip(&variances)
            .map(|(edge, variance)| variance * (edge.gap(row) - edge.gap(&of_origin)).powi(2));
        shares.sum::<f64>().sqrt()
    };
    inverse.iter().map(deviation).collect()
}
