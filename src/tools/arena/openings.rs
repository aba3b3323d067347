//! The opening of each round: from a seed, or from a file.

use std::io::Read;

use anyhow::{bail, ensure};
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use ugolki_core::{
    record::{Assumed, Replayed},
    rules::{Game, HouseRule},
};

use super::{Given, key_value, read_positions, seeded_opening};

pub enum Openings {
    Seeded(u64),
    /// Never empty. They are taken in order, and from the top again when they run out.
    Listed(Vec<Game>),
}

/// Which part of a file is used, and in which order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    /// How much of each opening is played.
    plies: Option<usize>,
    /// How many openings are passed over at first.
    skipped: usize,
    /// The seed, if they are shuffled.
    shuffled: Option<u64>,
}

impl Selection {
    /// Reads the words that follow the name of the file.
    pub fn parse(given: &[String], seed: u64) -> Result<Self, String> {
        let mut selection = Self::default();
        for word in given {
            selection.set(word, seed).map_err(|cause| format!("--openings: {cause}"))?;
        }
        Ok(selection)
    }

    fn set(&mut self, word: &str, seed: u64) -> Result<(), String> {
        match key_value::split(word)? {
            (key @ "plies", value) => self.plies = Some(key_value::whole(key, value)?),
            (key @ "start", value) => self.skipped = (key_value::positive(key, value)? - 1) as usize,
            ("order", "sequential") => self.shuffled = None,
            ("order", "random") => self.shuffled = Some(seed),
            (key @ "order", value) => return Err(key_value::bad_value(key, value, "sequential or random")),
            // The format is recognised from the file itself.
            ("format", _) => {}
            (key, _) => return Err(key_value::unknown(key, "file, format, order, plies and start")),
        }
        Ok(())
    }

    fn arrange(self, games: &mut [Game]) {
        if let Some(seed) = self.shuffled {
            // The library's shuffle may change between its versions, and a match must outlive those.
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
            for last in 1..games.len() {
                games.swap(last, (rng.next_u64() % (last as u64 + 1)) as usize);
            }
        }
        games.rotate_left(self.skipped % games.len());
    }
}

impl Openings {
    /// Reads PDN, or a position or a list of moves on each line, by the rules of `start`.
    pub fn list(
        input: impl Read,
        start: &Game,
        selection: Selection,
        warn: &dyn Fn(String),
    ) -> anyhow::Result<Vec<Game>> {
        let plies = selection.plies.unwrap_or(usize::MAX);
        let mut games = Vec::new();
        let assumed = Assumed { variant: Some(start.variant()), settings: start.settings() };
        read_positions(input, assumed, warn, &mut |given| {
            let game = match given {
                Given::Line(game) => game.rewound(plies),
                Given::Record(replayed) => of_record(replayed, start, plies)?,
                Given::Json(_) => bail!("a line of JSON is no opening; give a position, moves or PDN"),
            };
            ensure!(game.outcome().is_none(), "the game is over, which leaves nothing to play");
            games.push(game);
            Ok(())
        })?;
        ensure!(!games.is_empty(), "it holds no opening");
        selection.arrange(&mut games);
        Ok(games)
    }

    /// The rounds in which every opening has its turn. A seed runs out only under rules that end a game at once.
    pub(super) fn cycle(&self) -> u64 {
        match self {
            Self::Seeded(_) => 100,
            Self::Listed(games) => games.len() as u64,
        }
    }

    /// Rounds count from 1.
    pub(super) fn for_round(&self, start: &Game, round: u32) -> Game {
        match self {
            Self::Seeded(seed) => seeded_opening::opening(start, *seed, round),
            Self::Listed(games) => games[(round as usize - 1) % games.len()].clone(),
        }
    }
}

/// Every game of a match has the same rules, so a record must state no others.
fn of_record(replayed: &Replayed, start: &Game, plies: usize) -> anyhow::Result<Game> {
    let Replayed { record, game, .. } = replayed;
    let variant = start.variant();
    ensure!(
        game.variant() == variant,
        "this is a game of {}, and not of {variant}; see --variant",
        game.variant()
    );
    for rule in HouseRule::of(variant).filter(|rule| record.tag(rule.tag).is_some()) {
        let found = rule.text(variant.spelt_out(game.settings()));
        let wanted = rule.text(variant.spelt_out(start.settings()));
        ensure!(
            found == wanted,
            "this game has {} {found}, and the match {wanted}; see {}",
            rule.tag,
            rule.flag
        );
    }
    let mut opening = Game::from_fen(variant, start.settings(), &game.start_fen())?;
    for mv in game.history().iter().take(plies) {
        opening.play(&mv)?;
    }
    Ok(opening)
}
