//! `ugolki lessons` and `ugolki puzzles`: which exercises to take, list or print.

use std::path::Path;

use anyhow::{Result, bail};
use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;
use ugolki_app::{
    coach::{self, Collection, Exercise},
    requests::{
        exercises::{ExerciseEntry, ListExercises},
        review::ReviewGame,
    },
    text::{Language, say},
};
use ugolki_core::{
    excerpt::excerpt,
    rules::{Move, Variant},
};

use super::{
    LanguageArg,
    client::{Client, open_app},
    console::{Console, style, tell},
    exercise::ExerciseLoop,
};
use crate::cli::{
    BadUsage,
    output::{print, warn},
};

#[derive(Args)]
pub(in crate::cli) struct Arguments {
    /// The one to begin with, by its number or id [default: the first that is not solved]
    #[arg(value_name = "N")]
    first: Option<String>,
    /// List them, with your progress
    #[arg(long, conflicts_with = "first")]
    list: bool,
    /// List them as one JSON object a line
    #[arg(long, conflicts_with = "first")]
    json: bool,
    /// The game: corners or russian [default: corners]
    #[arg(long, value_name = "V")]
    variant: Option<Variant>,
    #[command(flatten)]
    language: LanguageArg,
}

#[derive(Args)]
pub(in crate::cli) struct PuzzleArguments {
    #[command(flatten)]
    common: Arguments,
    /// Only those in which your last try had a wrong move, or one that was shown
    #[arg(long, conflicts_with_all = ["first", "json"])]
    again: bool,
    /// The puzzles that are made of your own mistakes in finished games
    #[arg(long, conflicts_with_all = ["json", "again"])]
    mistakes: bool,
    /// Mine a new table of Corners puzzles from self-play, and print it
    #[arg(long, value_name = "SEED", conflicts_with_all = ["first", "list", "json", "variant", "again", "mistakes"])]
    generate: Option<u32>,
}

pub(super) fn run_lessons(arguments: &Arguments, binary: &Path) -> Result<()> {
    run_built_in(Collection::Lessons, arguments, binary)
}

pub(super) fn run_puzzles(arguments: &PuzzleArguments, binary: &Path) -> Result<()> {
    if let Some(seed) = arguments.generate {
        generate(seed)
    } else if arguments.again {
        run_failed(&arguments.common, binary)
    } else if arguments.mistakes {
        run_mistakes(&arguments.common, binary)
    } else {
        run_built_in(Collection::Puzzles, &arguments.common, binary)
    }
}

fn generate(seed: u32) -> Result<()> {
    let bar = ProgressBar::no_length();
    let rows = coach::mine_puzzles(seed, |found, wanted| {
        bar.set_length(wanted as u64);
        bar.set_position(found as u64);
    });
    bar.finish_and_clear();
    print("# id ; difficulty ; variant ; position ; goal")?;
    for row in rows {
        print(row)?;
    }
    Ok(())
}

fn run_built_in(collection: Collection, arguments: &Arguments, binary: &Path) -> Result<()> {
    let language = arguments.language.get();
    let first = match &arguments.first {
        Some(name) => Some(collection.find(name).ok_or_else(|| no_such_exercise(name, language))?),
        None => None,
    };
    let variant = arguments.variant.or(first.map(|first| first.start.variant())).unwrap_or_default();
    let table: Vec<_> =
        collection.exercises().iter().filter(|exercise| exercise.start.variant() == variant).collect();
    if table.is_empty() {
        bail!(BadUsage(say!(language, "no-exercises", variant = variant.name())));
    }
    if first.is_some_and(|first| first.start.variant() != variant) {
        let from = table[0].number;
        let to = table[table.len() - 1].number;
        bail!(BadUsage(say!(language, "exercise-numbers", variant = variant.name(), from = from, to = to)));
    }
    // This prints the table itself, so it needs no data folder.
    if arguments.json {
        for exercise in table {
            print(as_json(exercise, language))?;
        }
        return Ok(());
    }
    let app = open_app(binary, None)?;
    let mut client = Client::new(&app, language);
    let mut entries = entries(&mut client, collection, Some(variant))?;
    entries.retain(|entry| !entry.own);
    if arguments.list {
        return list(&entries);
    }
    start_at(&mut entries, first.map(|first| first.number));
    take(&mut client, collection, entries)
}

fn run_failed(arguments: &Arguments, binary: &Path) -> Result<()> {
    let app = open_app(binary, None)?;
    let mut client = Client::new(&app, arguments.language.get());
    let mut entries = entries(&mut client, Collection::Puzzles, arguments.variant)?;
    entries.retain(|entry| entry.failed);
    if entries.is_empty() {
        return Ok(tell(style::PLAIN, &say!(client.language(), "nothing-to-try-again"))?);
    }
    if arguments.list {
        return list(&entries);
    }
    take(&mut client, Collection::Puzzles, entries)
}

fn run_mistakes(arguments: &Arguments, binary: &Path) -> Result<()> {
    let app = open_app(binary, None)?;
    let language = arguments.language.get();
    let mut client = Client::new(&app, language);
    while let Some(game) = client.call(ListExercises { lessons: None })?.unreviewed {
        warn(say!(language, "finding-mistakes", id = game.to_string()));
        client.call(ReviewGame { game })?;
    }
    let mut entries = entries(&mut client, Collection::Puzzles, arguments.variant)?;
    entries.retain(|entry| entry.own);
    let mut first = None;
    if let Some(name) = &arguments.first {
        let named = entries.iter().find(|entry| entry.id == *name || name.parse() == Ok(entry.number));
        first = Some(named.ok_or_else(|| no_such_exercise(name, language))?.number);
    }
    if entries.is_empty() {
        return Ok(tell(style::PLAIN, &say!(language, "no-mistakes"))?);
    }
    if arguments.list {
        return list(&entries);
    }
    start_at(&mut entries, first);
    take(&mut client, Collection::Puzzles, entries)
}

fn no_such_exercise(name: &str, language: Language) -> BadUsage {
    BadUsage(say!(language, "no-such-exercise", name = excerpt(name)))
}

/// Those of one variant, or else of all.
fn entries(
    client: &mut Client,
    collection: Collection,
    variant: Option<Variant>,
) -> Result<Vec<ExerciseEntry>> {
    let mut entries =
        client.call(ListExercises { lessons: Some(collection == Collection::Lessons) })?.exercises;
    if let Some(variant) = variant {
        entries.retain(|entry| entry.variant == variant.name());
    }
    Ok(entries)
}

/// Keeps those from the number `first` on, or else those that are not solved.
fn start_at(entries: &mut Vec<ExerciseEntry>, first: Option<usize>) {
    entries.retain(|entry| match first {
        Some(first) => entry.number >= first,
        None => !entry.solved,
    });
}

/// Sets the exercises one after another, until the user leaves.
fn take(client: &mut Client, collection: Collection, chosen: Vec<ExerciseEntry>) -> Result<()> {
    let language = client.language();
    let lessons = collection == Collection::Lessons;
    tell(style::FAINT, &say!(language, "exercise-welcome"))?;
    if !lessons {
        tell(style::FAINT, &say!(language, "hint-costs"))?;
    }
    let mut console = Console::new();
    let mut has_left = false;
    for entry in chosen {
        has_left = ExerciseLoop::new(client, lessons, entry.id)?.run(&mut console)?.is_break();
        if has_left {
            break;
        }
    }
    if !has_left {
        tell(style::STRONG, &say!(language, "no-more"))?;
    }
    let failed = entries(client, collection, None)?.iter().filter(|entry| entry.failed).count();
    if failed > 0 {
        print(say!(language, "again-with", count = failed))?;
    }
    Ok(())
}

fn as_json(exercise: &Exercise, language: Language) -> serde_json::Value {
    json!({
        "id": exercise.id,
        "kind": exercise.goal.kind(),
        "variant": exercise.start.variant().name(),
        "fen": exercise.start.fen(),
        "solutions": exercise.solutions().iter().map(Move::as_str).collect::<Vec<_>>(),
        "moves": exercise.goal.moves(),
        "squares": exercise.goal.squares(),
        "group": exercise.group,
        "title": language.title(exercise),
    })
}

fn list(entries: &[ExerciseEntry]) -> Result<()> {
    for group in entries.chunk_by(|one, next| one.group == next.group) {
        tell(style::STRONG, &group[0].group)?;
        for entry in group {
            let tick = if entry.solved { '✓' } else { ' ' };
            print(format_args!(" {tick} {:>3}  {}", entry.number, entry.title))?;
        }
    }
    Ok(())
}
