//! Opens the files that a subcommand is given.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::Context;
use ugolki_app::text::{Language, say};
use ugolki_core::{
    excerpt::excerpt,
    record::{Games, Guess, Replayed},
    rules::Game,
};
use ugolki_tools::arena::{Openings, Selection};

use super::{BadUsage, output::warn, rules_args::RulesArgs};

/// `-` is standard input.
pub(super) fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// The games of a file, with a warning on standard error for what had to be guessed. An error concerns the
/// whole file, and is the last item.
pub(super) fn games(
    path: &Path,
    rules: &RulesArgs,
    language: Language,
) -> impl Iterator<Item = anyhow::Result<Replayed>> {
    let assumed = rules.assumed();
    let stated = rules.stated;
    let mut games = None;
    let mut open_error = None;
    match open(path) {
        Ok(input) => games = Some(Games::new(input, assumed)),
        Err(error) => open_error = Some(error),
    }
    let mut has_told_guess = false;
    let mut has_told_step = false;
    std::iter::from_fn(move || {
        let item = match open_error.take() {
            Some(error) => Err(error),
            None => games.as_mut()?.next()?,
        };
        if let Some(guess) = games.as_ref().and_then(Games::guess)
            && !has_told_guess
        {
            has_told_guess = true;
            warn(format_args!("{}: {}", path.display(), describe(guess, language)));
        }
        if let Ok(Replayed { misspelt_step: Some(step), .. }) = &item
            && !has_told_step
        {
            has_told_step = true;
            warn_of(path, &say!(language, "step-as-capture", line = step.line, step = excerpt(&step.text)));
        }
        if let Ok(Replayed { game, .. }) = &item
            && let Err(error) = stated.settings_for(game.variant(), |rule| rule.flag)
        {
            games = None;
            return Some(Err(BadUsage(format!("{}: {error}", path.display())).into()));
        }
        Some(item.with_context(|| format!("cannot read {}", path.display())))
    })
}

fn describe(guess: &Guess, language: Language) -> String {
    let chosen = say!(language, "read-as", variant = guess.variant.name());
    let others: Vec<_> = guess.others.iter().map(|other| other.name()).collect();
    match &others[..] {
        [] => chosen,
        _ => format!("{chosen} {}", say!(language, "fits-as-well", variants = others.join(", "))),
    }
}

pub(super) fn openings(path: &Path, start: &Game, selection: Selection) -> anyhow::Result<Vec<Game>> {
    Openings::list(open(path)?, start, selection, &|words| warn_of(path, &words))
}

pub(super) fn warn_of(path: &Path, words: &str) {
    warn(format_args!("warning: {}: {words}", path.display()));
}
