//! What a tally says of each player: its points, its rank and its rating.

use std::{cmp::Reverse, collections::HashMap};

use serde::Serialize;

use super::Tally;
use crate::arena::{Anchor, Fitted, Pairs, Performance, ratings};

/// One player's row in the table of results.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    /// From 1, by rating.
    pub rank: usize,
    pub name: String,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub points: f64,
    /// The points of each opponent, times the points taken from it.
    pub sonneborn_berger: f64,
    pub forfeits: u64,
    /// Against its opponents as a whole.
    #[serde(flatten)]
    pub performance: Performance,
    #[serde(flatten)]
    pub fitted: Fitted,
    pub pairs: Pairs,
    #[serde(skip)]
    number: usize,
}

impl Tally {
    /// The first engine of the command line, or else the first game's White.
    pub fn first(&self) -> Option<Standing> {
        (0..self.players.len())
            .min_by_key(|&number| self.entry_order(number))
            .map(|number| self.standing(number))
    }

    /// In the order of points, then of Sonneborn–Berger score, then of wins; and whether the players
    /// were few enough to be rated.
    pub fn standings(&self, anchors: &[Anchor]) -> (Vec<Standing>, bool) {
        let mut standings: Vec<_> = (0..self.players.len()).map(|number| self.standing(number)).collect();
        let fitted = self.fit(anchors);
        for &(number, fitted) in fitted.as_deref().unwrap_or_default() {
            standings[number].fitted = fitted;
        }
        standings.sort_by(|a, b| {
            let by_points =
                b.points.total_cmp(&a.points).then(b.sonneborn_berger.total_cmp(&a.sonneborn_berger));
            by_points
                .then(b.wins.cmp(&a.wins))
                .then(self.entry_order(a.number).cmp(&self.entry_order(b.number)))
        });
        // Ratings that read the same are split as equal points are.
        let mut by_rating: Vec<_> = standings.iter_mut().collect();
        by_rating.sort_by_key(|own| Reverse(own.fitted.rating.map(|rating| (rating * 10.0).round() as i64)));
        for (own, rank) in by_rating.into_iter().zip(1..) {
            own.rank = rank;
        }
        (standings, fitted.is_some())
    }

    /// The players go in by name, so that not even the last digit depends on the order of the games.
    fn fit(&self, anchors: &[Anchor]) -> Option<Vec<(usize, Fitted)>> {
        let mut by_name: Vec<usize> = (0..self.players.len()).collect();
        by_name.sort_by_key(|&number| &self.players[number].name);
        let places: HashMap<usize, usize> = by_name.iter().copied().zip(0..).collect();
        let mut encounters = Vec::new();
        for (place, &number) in by_name.iter().enumerate() {
            let met =
                self.players[number].encounters.iter().map(|(other, &met)| ([place, places[other]], met));
            encounters.extend(met.filter(|([own, other], _)| own < other));
        }
        encounters.sort_by_key(|&(ends, _)| ends);
        let placed = |anchor: &Anchor| Some((places[self.numbers.get(&anchor.name)?], anchor.elo));
        let anchors: Vec<_> = anchors.iter().filter_map(placed).collect();
        let fitted = ratings::fit(by_name.len(), &encounters, &anchors)?;
        Some(by_name.into_iter().zip(fitted).collect())
    }

    /// The points taken and the games played; `None` if they have not met.
    pub fn score_against(&self, own: &Standing, other: &Standing) -> Option<(f64, f64)> {
        self.players[own.number].encounters.get(&other.number).map(|met| (met.points(), met.games()))
    }

    /// A player's pairs as they stood at the start, at about `stages` moments since, and now.
    pub fn pair_history(&self, own: &Standing, stages: usize) -> Vec<Pairs> {
        let mut pairs = Pairs::default();
        let stride = own.pairs.total().div_ceil(stages as u64);
        let mut history = vec![pairs];
        for &(players, halves) in &self.pairs {
            let Some(side) = players.iter().position(|&number| number as usize == own.number) else {
                continue;
            };
            let own_halves = if side == 0 { halves } else { 4 - halves };
            pairs.0[usize::from(own_halves)] += 1;
            if pairs.total().is_multiple_of(stride) || pairs == own.pairs {
                history.push(pairs);
            }
        }
        history
    }

    /// A key that sorts players by their place on the command line, and else by their first game.
    fn entry_order(&self, number: usize) -> (usize, usize) {
        (self.players[number].seat.unwrap_or(usize::MAX), number)
    }

    fn standing(&self, number: usize) -> Standing {
        let player = &self.players[number];
        let [losses, draws, wins] = player.games;
        let games = losses + draws + wins;
        let taken = player.encounters.iter().map(|(&other, met)| met.points() * self.players[other].points());
        // Records from elsewhere may not come in pairs, and then each game is a trial of its own.
        let is_mostly_paired = 4 * player.pairs.total() >= games;
        let by_game = || Performance::of(&[0.0, 0.5, 1.0], &player.games.map(|count| count as f64));
        Standing {
            rank: 0,
            name: player.name.clone(),
            games,
            wins,
            draws,
            losses,
            points: player.points(),
            // An empty `sum` would give -0.0.
            sonneborn_berger: taken.fold(0.0, |sum, score| sum + score),
            forfeits: player.forfeits,
            performance: if is_mostly_paired { player.pairs.performance() } else { by_game() },
            fitted: Fitted::default(),
            pairs: player.pairs,
            number,
        }
    }
}
