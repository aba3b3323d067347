//! Analysis that lasts: the file that `ugolki analyse` writes, and the tree of openings that it holds.

mod entry;
mod growth;
mod reflection;
mod tree;

use std::{collections::HashMap, fs};

pub(crate) use entry::{Entry, full_fen, read_entries};
pub(crate) use growth::frontier;
pub(crate) use reflection::Reflection;
use tree::Tree;

use super::analysis::BestLine;
use crate::rules::{Game, Move, Settings, Variant};

/// Some hundreds of thousands of positions.
const LARGEST_FILE: u64 = 256 << 20;

/// The value of `BookFile`: a tree for each set of rules in the file.
pub(crate) struct Book(HashMap<(Variant, Settings), Tree>);

impl Book {
    pub fn read(path: &str) -> Result<Self, String> {
        // Opening a pipe or a device could wait for ever.
        let facts = fs::metadata(path).map_err(|error| error.to_string())?;
        if !facts.is_file() {
            return Err("it is not a file".into());
        } else if facts.len() > LARGEST_FILE {
            return Err(format!("it is larger than {} MB", LARGEST_FILE >> 20));
        }
        let (entries, _) = read_entries(&fs::read(path).map_err(|error| error.to_string())?)?;
        if entries.is_empty() {
            return Err("it holds no position".into());
        }
        let mut by_rules = HashMap::<_, Vec<&Entry>>::new();
        for entry in &entries {
            by_rules.entry(rules_of(&entry.game)).or_default().push(entry);
        }
        Ok(Self(by_rules.into_iter().map(|(rules, entries)| (rules, Tree::new(&entries))).collect()))
    }

    pub fn serves(&self, variant: Variant, settings: Settings) -> bool {
        self.0.contains_key(&(variant, variant.spelt_out(settings)))
    }

    /// What it knows of the `candidates`, the best first; none if a search would know better.
    pub fn lines(&self, game: &Game, candidates: &[Move]) -> Vec<BestLine> {
        let tree = self.0.get(&rules_of(game));
        tree.map(|tree| tree.lines(game, candidates)).unwrap_or_default()
    }
}

/// Analysis holds for every game that has the same.
pub(crate) fn rules_of(game: &Game) -> (Variant, Settings) {
    (game.variant(), game.variant().spelt_out(game.settings()))
}
