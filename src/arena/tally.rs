//! Counts games into pairs, points and standings. The order in which they come makes no difference.

use std::collections::HashMap;

use serde::Serialize;

use super::{Pairs, Rating, Summary};
use crate::{record::GameResult, rules::Color};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counted {
    Yes,
    Unfinished,
    /// The same game of the same match was counted before.
    Duplicate,
}

/// A game's place, in numbers: the tally's own for the match and for the players.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot {
    event: Option<usize>,
    players: [usize; 2],
    round: Option<u32>,
}

#[derive(Default)]
struct Player {
    name: String,
    /// Its place on the command line, where that is known.
    seat: Option<usize>,
    /// Its losses, draws and wins.
    games: [u64; 3],
    pairs: Pairs,
    forfeits: u64,
    /// By opponent.
    half_points: HashMap<usize, u64>,
}

#[derive(Default)]
pub(crate) struct Tally {
    players: Vec<Player>,
    numbers: HashMap<String, usize>,
    events: HashMap<String, usize>,
    /// White's half-points in the games that wait for their partners.
    unpaired: HashMap<Slot, Vec<usize>>,
    /// A bit for each game that has been counted, 64 rounds to an entry.
    counted: HashMap<Slot, u64>,
    games: u64,
    plies: u64,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Standing {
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
    pub rating: Rating,
    pub pairs: Pairs,
    #[serde(skip)]
    number: usize,
}

impl Tally {
    /// Enters engines in their order, so that those without a game are listed too.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut tally = Self::default();
        names.into_iter().zip(1..).for_each(|(name, seat)| _ = tally.number(name, Some(seat)));
        tally
    }

    pub fn add(&mut self, game: &Summary) -> Counted {
        let white_halves = match game.result {
            GameResult::Unfinished => return Counted::Unfinished,
            GameResult::Draw => 1,
            GameResult::Win(winner) => 2 * usize::from(winner == Color::White),
        };
        let players = [0, 1].map(|side| self.number(game.names[side], game.seats.map(|seats| seats[side])));
        let known = self.events.len();
        let event = game.fingerprint.map(|print| *self.events.entry(print.into()).or_insert(known));
        let slot = Slot { event, players, round: game.round };
        if let Some((entry, bit)) = slot.bit() {
            let bits = self.counted.entry(entry).or_default();
            if std::mem::replace(bits, *bits | bit) & bit != 0 {
                return Counted::Duplicate;
            }
        }
        for (side, halves) in [white_halves, 2 - white_halves].into_iter().enumerate() {
            let player = &mut self.players[players[side]];
            player.games[halves] += 1;
            player.forfeits += u64::from(game.forfeiter() == Some(Color::BOTH[side]));
            *player.half_points.entry(players[1 - side]).or_default() += halves as u64;
        }
        self.pair_up(slot, white_halves);
        self.games += 1;
        self.plies += game.plies as u64;
        Counted::Yes
    }

    fn number(&mut self, name: &str, seat: Option<usize>) -> usize {
        *self.numbers.entry(name.into()).or_insert_with(|| {
            self.players.push(Player { name: name.into(), seat, ..Player::default() });
            self.players.len() - 1
        })
    }

    fn pair_up(&mut self, slot: Slot, white_halves: usize) {
        let [white, black] = slot.players;
        let partner = Slot { players: [black, white], ..slot };
        let Some(mut waiting) = self.unpaired.remove(&partner) else {
            return self.unpaired.entry(slot).or_default().push(white_halves);
        };
        let halves = white_halves + 2 - waiting.pop().unwrap_or_default();
        self.players[white].pairs.0[halves] += 1;
        self.players[black].pairs.0[4 - halves] += 1;
        if !waiting.is_empty() {
            self.unpaired.insert(partner, waiting);
        }
    }

    /// Whether a game of the one match in this tally has been counted, by the seats of [`Tally::of`].
    pub(super) fn holds(&self, round: u32, seats: [usize; 2]) -> bool {
        let place = Slot { event: Some(0), players: seats, round: Some(round) }.bit();
        place.is_some_and(|(entry, bit)| self.counted.get(&entry).is_some_and(|bits| bits & bit != 0))
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn plies(&self) -> u64 {
        self.plies
    }

    /// How many different sets of match settings the games come from.
    pub fn matches(&self) -> usize {
        self.events.len()
    }

    /// The first engine of the command line, or else the first game's White.
    pub fn first(&self) -> Option<Standing> {
        (0..self.players.len())
            .min_by_key(|&number| self.seniority(number))
            .map(|number| self.standing(number))
    }

    /// Best first: by points, then by Sonneborn–Berger score, then by wins.
    pub fn standings(&self) -> Vec<Standing> {
        let mut standings: Vec<_> = (0..self.players.len()).map(|number| self.standing(number)).collect();
        standings.sort_by(|a, b| {
            let by_points =
                b.points.total_cmp(&a.points).then(b.sonneborn_berger.total_cmp(&a.sonneborn_berger));
            by_points.then(b.wins.cmp(&a.wins)).then(self.seniority(a.number).cmp(&self.seniority(b.number)))
        });
        standings
    }

    /// `None` if they have not met.
    pub fn points_against(&self, own: &Standing, other: &Standing) -> Option<f64> {
        self.players[own.number].half_points.get(&other.number).map(|&halves| halves as f64 / 2.0)
    }

    fn seniority(&self, number: usize) -> (usize, usize) {
        (self.players[number].seat.unwrap_or(usize::MAX), number)
    }

    fn standing(&self, number: usize) -> Standing {
        let player = &self.players[number];
        let [losses, draws, wins] = player.games;
        let games = losses + draws + wins;
        let taken = player
            .half_points
            .iter()
            .map(|(&other, &halves)| halves as f64 / 2.0 * self.players[other].points());
        // Records from elsewhere may not come in pairs, and then each game is a trial of its own.
        let is_mostly_paired = 4 * player.pairs.total() >= games;
        let by_game = || Rating::of(&[0.0, 0.5, 1.0], &player.games.map(|count| count as f64));
        Standing {
            name: player.name.clone(),
            games,
            wins,
            draws,
            losses,
            points: player.points(),
            sonneborn_berger: taken.fold(0.0, |sum, score| sum + score),
            forfeits: player.forfeits,
            rating: if is_mostly_paired { player.pairs.rating() } else { by_game() },
            pairs: player.pairs,
            number,
        }
    }
}

impl Player {
    fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }
}

impl Slot {
    /// Its entry and its bit in `counted`. Only a match's own games can be told apart.
    fn bit(self) -> Option<(Self, u64)> {
        let round = self.event.and(self.round)?;
        Some((Self { round: Some(round / 64), ..self }, 1 << (round % 64)))
    }
}
