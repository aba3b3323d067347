//! What evaluates a game: a built-in net, one from `EvalFile`, or no net.

use std::{io::Read, sync::Arc};

use super::input_file;
use crate::{
    eval::{Knowledge, net::Net, nets},
    rules::Variant,
};

/// This is far above the size of any net that fits the engine.
const LARGEST_FILE: u64 = 16 << 20;

/// The options that change what a position is worth. The hash table is cleared when they change.
#[derive(Clone)]
pub struct Evaluation {
    pub knowledge: Knowledge,
    /// Whether the endgame tables of draughts are used, where they have been built.
    pub tables: bool,
    file: Option<Arc<Net>>,
}

impl Evaluation {
    /// Takes the value of `EvalFile`; an empty one brings the built-in nets back.
    pub fn load(&mut self, path: &str) -> Result<(), String> {
        self.file = if path.is_empty() { None } else { Some(Arc::new(read_net(path)?)) };
        Ok(())
    }

    /// The variant that the net from `EvalFile` was trained for, if that is not this one.
    pub fn idle_file(&self, variant: Variant) -> Option<&str> {
        self.file.as_deref().map(Net::variant).filter(|&name| name != variant.name())
    }

    /// A file serves only the variant that it was trained for; the others keep their built-in nets.
    pub fn net(&self, variant: Variant) -> Option<Arc<Net>> {
        if self.knowledge != Knowledge::Learned {
            return None;
        }
        let file = self.file.clone().filter(|net| net.variant() == variant.name());
        file.or_else(|| nets::built_in(variant).map(Arc::new))
    }
}

fn read_net(path: &str) -> Result<Net, String> {
    let file = input_file::open(path, LARGEST_FILE)?;
    let mut bytes = Vec::new();
    file.take(LARGEST_FILE).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    nets::read(&bytes)
}

impl Default for Evaluation {
    fn default() -> Self {
        Self { knowledge: Knowledge::Learned, tables: true, file: None }
    }
}

impl PartialEq for Evaluation {
    fn eq(&self, other: &Self) -> bool {
        let identity = |this: &Self| (this.knowledge, this.tables, this.file.as_ref().map(Arc::as_ptr));
        identity(self) == identity(other)
    }
}
