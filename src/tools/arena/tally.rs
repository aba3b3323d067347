//! Counts games into pairs, points and standings. Their order changes only the course of a test.

use std::{
    borrow::Cow,
    cmp::Reverse,
    collections::{HashMap, HashSet},
    hash::BuildHasher,
};

use serde::Serialize;
use ugolki_core::{record::GameResult, rules::Color};

use super::{
    Anchor, Fitted, Pairs, Performance, Summary,
    ratings::{self, Encounter},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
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

#[derive(Clone, Copy, Default, Hash)]
struct Single {
    white_halves: usize,
    course: Option<u64>,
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
    builds: HashSet<String>,
    /// By opponent.
    encounters: HashMap<usize, Encounter>,
}

#[derive(Default)]
pub struct Tally {
    players: Vec<Player>,
    numbers: HashMap<String, usize>,
    events: HashMap<String, usize>,
    /// The games that wait for their partners.
    unpaired: HashMap<Slot, Vec<Single>>,
    /// A hash of each pair's games, by which one that repeats them is known.
    seen_pairs: HashSet<u64>,
    repeated_games: u64,
    /// The pairs that have been repeated since the last new one.
    repeats_in_a_row: u64,
    /// A bit for each game that has been counted, 64 rounds to an entry.
    counted: HashMap<Slot, u64>,
    /// Each pair in the order in which it was completed: its players, and the first one's half-points.
    pairs: Vec<([u32; 2], u8)>,
    games: u64,
    plies: u64,
}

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
    /// Enters engines in their order, so that those without a game are listed too.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut tally = Self::default();
        for (name, seat) in names.into_iter().zip(1..) {
            tally.number(name, Some(seat));
        }
        tally
    }

    pub fn add(&mut self, game: &Summary) -> Counted {
        let white_halves = match game.result {
            GameResult::Unfinished => return Counted::Unfinished,
            GameResult::Draw => 1,
            GameResult::Win(winner) => 2 * usize::from(winner == Color::White),
        };
        let names = told_apart(game.names);
        let players = [0, 1].map(|side| self.number(&names[side], game.seats.map(|seats| seats[side])));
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
            player.builds.extend(game.builds[side].map(String::from));
            player.forfeits += u64::from(game.forfeiter() == Some(Color::BOTH[side]));
            player.encounters.entry(players[1 - side]).or_default().singles[halves] += 1;
        }
        self.pair_up(slot, Single { white_halves, course: game.course });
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

    fn pair_up(&mut self, slot: Slot, game: Single) {
        let [white, black] = slot.players;
        let partner = Slot { players: [black, white], ..slot };
        let Some(mut waiting) = self.unpaired.remove(&partner) else {
            return self.unpaired.entry(slot).or_default().push(game);
        };
        let other = waiting.pop().unwrap_or_default();
        if !waiting.is_empty() {
            self.unpaired.insert(partner, waiting);
        }
        let halves = [game.white_halves, 2 - other.white_halves];
        let is_repeated = self.is_repeated([(white, game), (black, other)]);
        let count = if is_repeated { Player::leave_out } else { Player::pair_up };
        count(&mut self.players[white], black, halves);
        count(&mut self.players[black], white, halves.map(|halves| 2 - halves));
        if is_repeated {
            self.repeated_games += 2;
            self.repeats_in_a_row += 1;
        } else {
            self.pairs.push(([white as u32, black as u32], (halves[0] + halves[1]) as u8));
            self.repeats_in_a_row = 0;
        }
    }

    /// Engines without chance in them play an opening alike each time, which is no new evidence. Each game
    /// comes with its White.
    fn is_repeated(&mut self, mut pair: [(usize, Single); 2]) -> bool {
        pair.sort_by_key(|&(white, _)| white);
        let hash = self.seen_pairs.hasher().hash_one(pair);
        pair.iter().all(|(_, game)| game.course.is_some()) && !self.seen_pairs.insert(hash)
    }

    /// Whether a game of the one match in this tally has been counted, by the seats of [`Tally::of`].
    pub(super) fn holds(&self, round: u32, seats: [usize; 2]) -> bool {
        let place = Slot { event: Some(0), players: seats, round: Some(round) }.bit();
        place.is_some_and(|(entry, bit)| self.counted.get(&entry).is_some_and(|bits| bits & bit != 0))
    }

    /// With the repeated ones.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Those that count for no player, since their pair repeats an earlier one move for move.
    pub fn repeated_games(&self) -> u64 {
        self.repeated_games
    }

    pub(super) fn repeats_in_a_row(&self) -> u64 {
        self.repeats_in_a_row
    }

    /// The players whose games come from more than one build.
    pub fn rebuilt(&self) -> impl Iterator<Item = &str> {
        self.players.iter().filter(|player| player.builds.len() > 1).map(|player| player.name.as_str())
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

    pub fn has_player(&self, name: &str) -> bool {
        self.numbers.contains_key(name)
    }

    /// In the order of points, then of Sonneborn–Berger score, then of wins; and whether the players
    /// were few enough to be rated.
    pub fn standings(&self, anchor: Option<&Anchor>) -> (Vec<Standing>, bool) {
        let mut standings: Vec<_> = (0..self.players.len()).map(|number| self.standing(number)).collect();
        let fitted = self.fit(anchor);
        for &(number, fitted) in fitted.iter().flatten() {
            standings[number].fitted = fitted;
        }
        standings.sort_by(|a, b| {
            let by_points =
                b.points.total_cmp(&a.points).then(b.sonneborn_berger.total_cmp(&a.sonneborn_berger));
            by_points.then(b.wins.cmp(&a.wins)).then(self.seniority(a.number).cmp(&self.seniority(b.number)))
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
    fn fit(&self, anchor: Option<&Anchor>) -> Option<Vec<(usize, Fitted)>> {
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
        let anchor = anchor.and_then(|anchor| Some((places[self.numbers.get(&anchor.name)?], anchor.elo)));
        let fitted = ratings::fit(by_name.len(), &encounters, anchor)?;
        Some(by_name.into_iter().zip(fitted).collect())
    }

    /// The points taken and the games played; `None` if they have not met.
    pub fn score_against(&self, own: &Standing, other: &Standing) -> Option<(f64, f64)> {
        self.players[own.number].encounters.get(&other.number).map(|met| (met.points(), met.games()))
    }

    /// A player's pairs as they stood at the start, at about `stages` moments since, and now.
    pub fn course(&self, own: &Standing, stages: usize) -> Vec<Pairs> {
        let mut pairs = Pairs::default();
        let stride = own.pairs.total().div_ceil(stages as u64);
        let mut course = vec![pairs];
        for &(players, halves) in &self.pairs {
            let Some(side) = players.iter().position(|&number| number as usize == own.number) else {
                continue;
            };
            pairs.0[usize::from([halves, 4 - halves][side])] += 1;
            if pairs.total().is_multiple_of(stride) || pairs == own.pairs {
                course.push(pairs);
            }
        }
        course
    }

    fn seniority(&self, number: usize) -> (usize, usize) {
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
            sonneborn_berger: taken.fold(0.0, |sum, score| sum + score),
            forfeits: player.forfeits,
            performance: if is_mostly_paired { player.pairs.performance() } else { by_game() },
            fitted: Fitted::default(),
            pairs: player.pairs,
            number,
        }
    }
}

/// Two players of one name are known by their colours, or else the one would both win and lose the game.
fn told_apart(names: [&str; 2]) -> [Cow<'_, str>; 2] {
    match names {
        [white, black] if white != black => names.map(Cow::from),
        ["?", _] => Color::BOTH.map(|color| color.to_string().into()),
        [name, _] => Color::BOTH.map(|color| format!("{name} ({color})").into()),
    }
}

impl Player {
    /// Makes a pair of two games that were counted singly.
    fn pair_up(&mut self, opponent: usize, halves: [usize; 2]) {
        let met = self.encounters.entry(opponent).or_default();
        let sum = halves[0] + halves[1];
        for halves in halves {
            met.singles[halves] -= 1;
        }
        met.pairs[sum] += 1;
        self.pairs.0[sum] += 1;
    }

    /// Forgets two games that were counted singly.
    fn leave_out(&mut self, opponent: usize, halves: [usize; 2]) {
        for halves in halves {
            self.encounters.entry(opponent).or_default().singles[halves] -= 1;
            self.games[halves] -= 1;
        }
    }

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
