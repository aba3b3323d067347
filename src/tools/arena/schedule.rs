//! Who plays whom, with which colour, in which round.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Tournament {
    /// Every engine plays every other
    #[value(name = "roundrobin", alias = "round-robin")]
    RoundRobin,
    /// The first engine plays each of the others
    Gauntlet,
}

/// Every `count`th round, from round `number` on.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let wanted = "a shard is K/N, with K from 1 to N, as in 2/8";
        let (number, count) = text.split_once('/').ok_or(wanted)?;
        match (number.parse(), count.parse()) {
            (Ok(number), Ok(count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err(wanted),
        }
    }
}

/// One game to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    pub round: u32,
    /// White's place in the list of engines, then Black's.
    pub seats: [usize; 2],
}

impl Fixture {
    /// The other game of its pair.
    pub fn partner(self) -> Self {
        Self { seats: [self.seats[1], self.seats[0]], ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub tournament: Tournament,
    pub first_round: u32,
    /// The number of the last round.
    pub rounds: u32,
    pub shard: Shard,
}

impl Schedule {
    /// Round by round, with the two games of a pair next to each other.
    pub(super) fn fixtures(self, engines: usize) -> impl Iterator<Item = Fixture> {
        self.own_rounds().flat_map(move |round| {
            let pairs = self.pairings(engines).map(move |seats| Fixture { round, seats });
            pairs.flat_map(|fixture| [fixture, fixture.partner()])
        })
    }

    pub fn games(self, engines: usize) -> u64 {
        2 * self.own_rounds().size_hint().0 as u64 * self.pairings(engines).count() as u64
    }

    fn own_rounds(self) -> impl Iterator<Item = u32> {
        let Shard { number, count } = self.shard;
        let passed_over = self.first_round.saturating_sub(number).div_ceil(count);
        (number..=self.rounds).step_by(count as usize).skip(passed_over as usize)
    }

    fn pairings(self, engines: usize) -> impl Iterator<Item = [usize; 2]> {
        let hosts = if self.tournament == Tournament::Gauntlet { 1 } else { engines };
        (0..hosts).flat_map(move |host| (host + 1..engines).map(move |guest| [host, guest]))
    }
}
