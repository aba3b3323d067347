//! Opens the files that a subcommand is given, and talks to standard error.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::Context;

use crate::{
    cli::rules_args::RulesArgs,
    record::{Assumed, Games, Replayed},
};

/// `-` is standard input.
pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// The games of a file, with a word on standard error if their variant had to be guessed. An error is
/// the file's own, and the last item.
pub(super) fn games(path: &Path, rules: &RulesArgs) -> impl Iterator<Item = anyhow::Result<Replayed>> {
    let assumed = Assumed { variant: rules.variant, settings: rules.settings() };
    let (mut games, mut refusal) = match open(path) {
        Ok(input) => (Some(Games::new(input, assumed)), None),
        Err(error) => (None, Some(Err(error))),
    };
    std::iter::from_fn(move || {
        let item = refusal.take().or_else(|| games.as_mut()?.next())?;
        if let Some(variant) = games.as_mut().and_then(Games::take_guess) {
            tell(format_args!("{}: no variant is named, so it is read as {variant}", path.display()));
        }
        Some(item.with_context(|| format!("cannot read {}", path.display())))
    })
}

/// Unlike `eprintln!`, it does not panic when nobody listens.
pub(super) fn tell(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}
