//! `ugolki lessons` and `ugolki puzzles`

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use clap::Args;
use indicatif::ProgressBar;
use serde_json::json;
use ugolki_app::{
    coach::{self, Answer, Attempt, Collection, Exercise},
    store::{Progress, Store},
    text::{Language, say},
};
use ugolki_core::{
    excerpt::excerpt,
    rules::{Move, Variant},
};
use ugolki_files::Folder;

use super::{
    LanguageArg, board,
    console::{Console, report_damage, style, tell},
    game,
};
use crate::cli::{BadUsage, output::print};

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
    /// Mine a new table of Corners puzzles from self-play, and print it
    #[arg(long, value_name = "SEED", conflicts_with_all = ["first", "list", "json", "variant"])]
    generate: Option<u32>,
}

pub(super) fn run_puzzles(arguments: &PuzzleArguments) -> Result<()> {
    let Some(seed) = arguments.generate else {
        return run(Collection::Puzzles, &arguments.common);
    };
    let bar = ProgressBar::no_length();
    let rows = coach::mine_puzzles(seed, |found, wanted| {
        bar.set_length(wanted as u64);
        bar.set_position(found as u64);
    });
    bar.finish_and_clear();
    print("# id ; difficulty ; variant ; position ; goal")?;
    Ok(rows.iter().try_for_each(print)?)
}

pub(super) fn run(collection: Collection, arguments: &Arguments) -> Result<()> {
    let store = Folder::of_user().map(Store::new);
    let language = arguments.language.get();
    let named = arguments.first.as_ref().map(|name| {
        collection
            .find(name)
            .ok_or_else(|| BadUsage(say!(language, "no-such-exercise", name = excerpt(name))))
    });
    let first = named.transpose()?;
    let variant = arguments.variant.or(first.map(|first| first.start.variant())).unwrap_or_default();
    let is_wanted = |exercise: &&Exercise| exercise.start.variant() == variant;
    let mut exercises: Vec<&'static Exercise> = collection.exercises().iter().filter(is_wanted).collect();
    if exercises.is_empty() {
        bail!(BadUsage(say!(language, "no-exercises", variant = variant.name())));
    }
    if first.is_some_and(|first| !is_wanted(&first)) {
        let from = exercises[0].number;
        let to = exercises[exercises.len() - 1].number;
        bail!(BadUsage(say!(language, "exercise-numbers", variant = variant.name(), from = from, to = to)));
    }
    if arguments.json {
        return Ok(exercises.iter().try_for_each(|exercise| print(as_json(exercise, language)))?);
    }
    let store = store?;
    let progress = Progress::load(&store)?;
    report_damage(&store, language);
    if arguments.list {
        return list(&exercises, &progress, language);
    }
    exercises.retain(|exercise| match first {
        Some(first) => exercise.number >= first.number,
        None => !progress.has_solved(exercise.id),
    });
    let mut tutor = Tutor { store, language, console: Console::new() };
    tell(style::FAINT, &say!(language, "exercise-welcome"))?;
    if collection == Collection::Puzzles {
        tell(style::FAINT, &say!(language, "hint-costs"))?;
    }
    for exercise in exercises {
        if tutor.set(exercise)?.is_break() {
            return Ok(());
        }
    }
    Ok(tell(style::STRONG, &say!(language, "no-more"))?)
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

fn list(exercises: &[&Exercise], progress: &Progress, language: Language) -> Result<()> {
    for group in exercises.chunk_by(|one, next| one.group == next.group) {
        tell(style::STRONG, &language.group(group[0]))?;
        for exercise in group {
            let tick = if progress.has_solved(exercise.id) { '✓' } else { ' ' };
            print(format_args!(" {tick} {:>3}  {}", exercise.number, language.title(exercise)))?;
        }
    }
    Ok(())
}

struct Tutor {
    store: Store,
    language: Language,
    console: Console,
}

impl Tutor {
    /// Sets one exercise, until it is solved or skipped, or the user leaves.
    fn set(&mut self, exercise: &'static Exercise) -> Result<ControlFlow<()>> {
        let language = self.language;
        tell(style::STRONG, &format!("\n{}. {}", exercise.number, language.title(exercise)))?;
        language.introduction(exercise).iter().try_for_each(|text| tell(style::PLAIN, text))?;
        let mut attempt = Attempt::new(exercise);
        let mut hinted = None;
        let mut was_shown = false;
        self.show(exercise, &attempt)?;
        while let Some(line) = self.console.ask("> ")? {
            match line.to_lowercase().as_str() {
                "" | "board" => self.show(exercise, &attempt)?,
                "help" | "?" => tell(style::PLAIN, &say!(language, "exercise-welcome"))?,
                "moves" => tell(style::PLAIN, &game::list(&attempt.game().legal_moves()))?,
                "hint" => {
                    let Some(best) = attempt.solutions().into_iter().next() else { continue };
                    let hint = if hinted.replace(best.clone()).is_some_and(|earlier| earlier == best) {
                        was_shown = true;
                        say!(language, "hint-move", best = best.as_str())
                    } else {
                        say!(language, "hint-man", square = best.start().to_string())
                    };
                    tell(style::GOOD, &hint)?;
                }
                "solution" => {
                    was_shown = true;
                    tell(style::GOOD, &game::list(&attempt.solutions()))?;
                }
                "undo" | "restart" => {
                    attempt = Attempt::new(exercise);
                    hinted = None;
                    was_shown = false;
                    self.show(exercise, &attempt)?;
                }
                "skip" | "next" => return Ok(ControlFlow::Continue(())),
                "quit" | "exit" => break,
                _ if self.judge(exercise, &mut attempt, &line, was_shown)? => {
                    return Ok(ControlFlow::Continue(()));
                }
                _ => {}
            }
        }
        Ok(ControlFlow::Break(()))
    }

    fn show(&self, exercise: &Exercise, attempt: &Attempt) -> Result<()> {
        board::show(attempt.game(), exercise.start.turn(), exercise.goal.squares())?;
        Ok(tell(style::STRONG, &self.language.task(exercise))?)
    }

    /// Says whether the move solved the exercise.
    fn judge(&self, exercise: &Exercise, attempt: &mut Attempt, text: &str, was_shown: bool) -> Result<bool> {
        let language = self.language;
        match attempt.answer(text) {
            Err(error) => tell(style::BAD, &language.refusal(&error.into()))?,
            Ok(Answer::Wrong) => {
                let refutation = attempt.refutation(&attempt.game().parse_move(text)?);
                tell(style::WARNING, &language.rebuke(refutation.as_ref()))?;
            }
            Ok(Answer::Right(reply)) => {
                board::show(attempt.game(), exercise.start.turn(), exercise.goal.squares())?;
                tell(style::GOOD, &say!(language, "right", reply = reply.as_str()))?;
            }
            Ok(Answer::Solved) => {
                let was_solved_before = Progress::load(&self.store)?.has_solved(exercise.id);
                if exercise.counts(was_shown) {
                    Progress::mark_solved(&self.store, exercise.id)?;
                }
                report_damage(&self.store, language);
                let aftermath = attempt.aftermath();
                if !aftermath.is_empty() {
                    tell(style::PLAIN, &say!(language, "aftermath", moves = game::list(&aftermath)))?;
                }
                language.count(attempt).iter().try_for_each(|count| tell(style::PLAIN, count))?;
                tell(style::GOOD, &language.praise(exercise, was_shown, was_solved_before))?;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
