//! The opening book: the file that `ugolki analyse` writes, and the tree of openings that it holds.

mod entry;
mod growth;
mod index;
mod reflection;
mod subject;
mod tree;

use std::collections::HashMap;

pub use entry::{AnalysedPosition, read_entries};
use reflection::Reflection;
pub use subject::{Subject, full_fen};
use tree::Tree;

use super::{analysis::BestLine, input_file};
use crate::rules::{Game, Move, Settings, Variant};

/// A file of this size holds some hundreds of thousands of positions.
const LARGEST_FILE: u64 = 256 << 20;

/// The value of `BookFile`: a tree for each set of rules in the file.
#[derive(Default)]
pub struct Book {
    trees: Vec<Tree>,
    /// The index of each tree, by its rules with every default spelt out.
    by_rules: HashMap<(Variant, Settings), usize>,
}

impl Book {
    pub fn read(path: &str) -> Result<Self, String> {
        let file = input_file::open(path, LARGEST_FILE)?;
        let book = Self::gather(|add| {
            read_entries(&file, &mut |entry| {
                // A result that depends on earlier moves is not true of its position in every game.
                if entry.subject.reached_by.is_none() {
                    add(&entry);
                }
                Ok(())
            })?;
            Ok(())
        });
        let book = book.map_err(|error| error.to_string())?;
        if book.trees.is_empty() {
            return Err("it holds no position".into());
        }
        Ok(book)
    }

    /// Builds a book from the entries that `source` adds one by one, so that they are never all in memory.
    pub fn gather(
        source: impl FnOnce(&mut dyn FnMut(&AnalysedPosition)) -> anyhow::Result<()>,
    ) -> anyhow::Result<Self> {
        let mut book = Self::default();
        source(&mut |entry| {
            let index = *book.by_rules.entry(entry.subject.rules()).or_insert(book.trees.len());
            if index == book.trees.len() {
                book.trees.push(Tree::new(entry));
            }
            book.trees[index].add(entry);
        })?;
        for tree in &mut book.trees {
            tree.finish();
        }
        Ok(book)
    }

    /// Whether it has positions under these rules.
    pub(super) fn serves(&self, variant: Variant, settings: Settings) -> bool {
        self.tree(variant, settings).is_some()
    }

    /// The book's lines for the `candidates`, with the best first. There are none if a search would know
    /// better.
    pub fn lines(&self, game: &Game, candidates: &[Move]) -> Vec<BestLine> {
        let tree = self.tree(game.variant(), game.settings());
        tree.map(|tree| tree.lines(game, candidates)).unwrap_or_default()
    }

    /// The same position seen in the mirror, where the rules have one.
    pub fn image(&self, game: &Game) -> Option<Game> {
        self.tree(game.variant(), game.settings())?.reflection.game(game)
    }

    fn tree(&self, variant: Variant, settings: Settings) -> Option<&Tree> {
        self.by_rules.get(&(variant, variant.spelt_out(settings))).map(|&index| &self.trees[index])
    }
}
