//! Opens the files that a subcommand is given, and talks to standard error.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::Context;

use super::rules_args::RulesArgs;
use crate::{
    record::{Assumed, Games, Replayed},
    text::{Language, say},
};

/// `-` is standard input.
pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// The games of a file, with a word on standard error if their variant had to be guessed. An error is
/// the file's own, and the last item.
pub(super) fn games(
    path: &Path,
    rules: &RulesArgs,
    language: Language,
) -> impl Iterator<Item = anyhow::Result<Replayed>> {
    let assumed = Assumed { variant: rules.variant, settings: rules.settings() };
    let (mut games, mut refusal) = match open(path) {
        Ok(input) => (Some(Games::new(input, assumed)), None),
        Err(error) => (None, Some(Err(error))),
    };
    std::iter::from_fn(move || {
        let item = refusal.take().or_else(|| games.as_mut()?.next())?;
        if let Some(variant) = games.as_mut().and_then(Games::take_guess) {
            warn(format_args!("{}: {}", path.display(), say!(language, "read-as", variant = variant.name())));
        }
        Some(item.with_context(|| format!("cannot read {}", path.display())))
    })
}

/// Unlike `eprintln!`, it does not panic when nobody listens.
pub(super) fn warn(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}
