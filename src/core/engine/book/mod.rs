//! Analysis that lasts: the file that `ugolki analyse` writes, and the tree of openings that it holds.

mod entry;
mod growth;
mod index;
mod reflection;
mod subject;
mod tree;

use std::{
    collections::HashMap,
    fs::{self, File},
};

pub use entry::{AnalysedPosition, read_entries};
use reflection::Reflection;
pub use subject::{Subject, full_fen};
use tree::Tree;

use super::analysis::BestLine;
use crate::rules::{Game, Move, Settings, Variant};

/// Some hundreds of thousands of positions.
const LARGEST_FILE: u64 = 256 << 20;

/// The value of `BookFile`: a tree for each set of rules in the file.
#[derive(Default)]
pub struct Book {
    trees: Vec<Tree>,
    /// Of each tree, by its rules with every default spelt out.
    places: HashMap<(Variant, Settings), usize>,
}

impl Book {
    pub fn read(path: &str) -> Result<Self, String> {
        // Opening a pipe or a device could wait for ever.
        let facts = fs::metadata(path).map_err(|error| error.to_string())?;
        if !facts.is_file() {
            return Err("it is not a file".into());
        } else if facts.len() > LARGEST_FILE {
            return Err(format!("it is larger than {} MB", LARGEST_FILE >> 20));
        }
        let file = File::open(path).map_err(|error| error.to_string())?;
        let book = Self::gather(|add| {
            read_entries(&file, &mut |entry| {
                add(&entry);
                Ok(())
            })
            .map(drop)
        });
        match book {
            Ok(book) if book.trees.is_empty() => Err("it holds no position".into()),
            Ok(book) => Ok(book),
            Err(error) => Err(error.to_string()),
        }
    }

    /// Of the entries that `source` adds one by one, so that they are never all in memory.
    pub fn gather(
        source: impl FnOnce(&mut dyn FnMut(&AnalysedPosition)) -> anyhow::Result<()>,
    ) -> anyhow::Result<Self> {
        let mut book = Self::default();
        source(&mut |entry| {
            let place = *book.places.entry(entry.subject.rules()).or_insert(book.trees.len());
            if place == book.trees.len() {
                book.trees.push(Tree::new(entry));
            }
            book.trees[place].add(entry);
        })?;
        for tree in &mut book.trees {
            tree.finish();
        }
        Ok(book)
    }

    pub fn serves(&self, variant: Variant, settings: Settings) -> bool {
        self.tree(variant, settings).is_some()
    }

    /// What it knows of the `candidates`, the best first; none if a search would know better.
    pub fn lines(&self, game: &Game, candidates: &[Move]) -> Vec<BestLine> {
        let tree = self.tree(game.variant(), game.settings());
        tree.map(|tree| tree.lines(game, candidates)).unwrap_or_default()
    }

    /// The same position seen in the mirror, where the rules have one.
    pub fn image(&self, game: &Game) -> Option<Game> {
        self.tree(game.variant(), game.settings())?.reflection.game(game)
    }

    fn tree(&self, variant: Variant, settings: Settings) -> Option<&Tree> {
        self.places.get(&(variant, variant.spelt_out(settings))).map(|&place| &self.trees[place])
    }
}
