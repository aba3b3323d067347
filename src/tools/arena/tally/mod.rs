//! Counts games into pairs, points and standings. Their order changes only the history of a test.

mod standings;

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    hash::BuildHasher,
};

pub use standings::Standing;
use ugolki_core::{record::GameResult, rules::Color};

use super::{Pairs, Summary, ratings::HeadToHead};

/// Whether the tally has counted a game, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Yes,
    Unfinished,
    /// The same game of the same match was counted before.
    Duplicate,
}

/// Where a game belongs: its match, its White and Black, and its round. Matches and players go by the numbers
/// that the tally has given them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GameSlot {
    event: Option<usize>,
    players: [usize; 2],
    round: Option<u32>,
}

/// A game that is not yet part of a pair.
#[derive(Clone, Copy, Default, Hash)]
struct UnpairedGame {
    /// White's score in half-points.
    white_halves: usize,
    moves_hash: Option<u64>,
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
    /// Its results against each opponent.
    encounters: HashMap<usize, HeadToHead>,
}

#[derive(Default)]
pub struct Tally {
    players: Vec<Player>,
    numbers: HashMap<String, usize>,
    /// The number of each match, by its fingerprint.
    events: HashMap<String, usize>,
    /// The games that wait for their partners.
    unpaired: HashMap<GameSlot, Vec<UnpairedGame>>,
    /// A hash of each pair's games, by which one that repeats them is known.
    seen_pairs: HashSet<u64>,
    repeated_games: u64,
    /// The pairs that have been repeated since the last new one.
    repeats_in_a_row: u64,
    /// A bit for each game that has been counted, 64 rounds to an entry.
    counted: HashMap<GameSlot, u64>,
    /// Each pair in the order in which it was completed: its players, and the first one's half-points.
    pairs: Vec<([u32; 2], u8)>,
    games: u64,
    plies: u64,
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
        let slot = GameSlot { event, players, round: game.round };
        if let Some((entry, bit)) = slot.bit() {
            let bits = self.counted.entry(entry).or_default();
            if *bits & bit != 0 {
                return Counted::Duplicate;
            }
            *bits |= bit;
        }
        for (side, halves) in [white_halves, 2 - white_halves].into_iter().enumerate() {
            let player = &mut self.players[players[side]];
            player.games[halves] += 1;
            player.builds.extend(game.builds[side].map(String::from));
            player.forfeits += u64::from(game.forfeiter() == Some(Color::BOTH[side]));
            player.encounters.entry(players[1 - side]).or_default().singles[halves] += 1;
        }
        self.pair_up(slot, UnpairedGame { white_halves, moves_hash: game.moves_hash });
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

    fn pair_up(&mut self, slot: GameSlot, game: UnpairedGame) {
        let [white, black] = slot.players;
        let partner = GameSlot { players: [black, white], ..slot };
        let Some(mut waiting) = self.unpaired.remove(&partner) else {
            self.unpaired.entry(slot).or_default().push(game);
            return;
        };
        let other = waiting.pop().unwrap_or_default();
        if !waiting.is_empty() {
            self.unpaired.insert(partner, waiting);
        }
        let halves = [game.white_halves, 2 - other.white_halves];
        let is_repeated = self.is_repeated([(white, game), (black, other)]);
        let blacks_halves = halves.map(|halves| 2 - halves);
        if is_repeated {
            self.players[white].leave_out(black, halves);
            self.players[black].leave_out(white, blacks_halves);
            self.repeated_games += 2;
            self.repeats_in_a_row += 1;
        } else {
            self.players[white].pair_up(black, halves);
            self.players[black].pair_up(white, blacks_halves);
            self.pairs.push(([white as u32, black as u32], (halves[0] + halves[1]) as u8));
            self.repeats_in_a_row = 0;
        }
    }

    /// Engines without chance in them play an opening alike each time, which is no new evidence. Each game
    /// comes with its White.
    fn is_repeated(&mut self, mut pair: [(usize, UnpairedGame); 2]) -> bool {
        pair.sort_by_key(|&(white, _)| white);
        let hash = self.seen_pairs.hasher().hash_one(pair);
        pair.iter().all(|(_, game)| game.moves_hash.is_some()) && !self.seen_pairs.insert(hash)
    }

    /// Whether a game of the one match in this tally has been counted, by the seats of [`Tally::of`].
    pub(super) fn holds(&self, round: u32, seats: [usize; 2]) -> bool {
        let place = GameSlot { event: Some(0), players: seats, round: Some(round) }.bit();
        place.is_some_and(|(entry, bit)| self.counted.get(&entry).is_some_and(|bits| bits & bit != 0))
    }

    /// All the games, the repeated ones included.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The games that count for no player, since their pair repeats an earlier one move for move.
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

    pub fn has_player(&self, name: &str) -> bool {
        self.numbers.contains_key(name)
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

impl GameSlot {
    /// Its entry and its bit in `counted`. Only a match's own games can be told apart.
    fn bit(self) -> Option<(Self, u64)> {
        let round = self.event.and(self.round)?;
        Some((Self { round: Some(round / 64), ..self }, 1 << (round % 64)))
    }
}
