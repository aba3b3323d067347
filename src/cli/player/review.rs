//! `ugolki review`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail};
use clap::{Args, value_parser};
use indicatif::ProgressBar;
use ugolki_app::{
    coach::{Cancel, Coach, Course, Rating, Verdict},
    requests::ReviewedMove,
    text::{Language, annotate, say, side},
};
use ugolki_core::{
    excerpt::excerpt,
    record::Replayed,
    rules::{Color, Game, Move},
};

use super::{
    LanguageArg,
    console::{style, tell},
};
use crate::cli::{
    input,
    output::{self, Force, print},
    rules_args::RulesArgs,
};

#[derive(Args)]
#[command(after_help = "Example:\n  ugolki review game.pdn --out annotated.pdn")]
pub(in crate::cli) struct Arguments {
    /// A PDN file, or - for standard input
    file: PathBuf,
    /// Also write the games with the coach's marks, comments and lines, as PDN
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// The positions that each search visits
    #[arg(long, value_name = "N", default_value_t = Coach::NODES, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Write one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: LanguageArg,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let language = arguments.language.get();
    let name = arguments.file.display();
    let mut out =
        arguments.out.as_deref().map(|out| arguments.force.draft(out, &[&arguments.file])).transpose()?;
    let mut count = 0;
    let mut faults = 0;
    let mut moves = 0;
    for replayed in input::games(&arguments.file, &arguments.rules, language) {
        let mut replayed = replayed?;
        count += 1;
        let ratings = review(&replayed, count, arguments)?;
        moves += ratings.len();
        if let Some(fault) = &replayed.fault {
            output::warn(format_args!("error: {name}: {}", language.cause(fault)));
            faults += 1;
        }
        if let Some(out) = &mut out {
            let findings = ratings.iter().map(|rating| language.finding(rating));
            annotate(&mut replayed.record, &findings.collect::<Vec<_>>());
            out.write_all(replayed.record.to_string().as_bytes())?;
        }
    }
    if count == 0 {
        bail!("{name}: {}", say!(language, "no-games-found"));
    }
    // Text in which not one move could be read replaces no file.
    if let Some(out) = out
        && (moves > 0 || faults < count)
    {
        out.commit()?;
    }
    if faults > 0 {
        bail!(say!(language, "faulty-games", faults = faults, games = count));
    }
    Ok(())
}

/// Rates and prints a game's moves, as far as they are legal.
fn review(replayed: &Replayed, number: usize, arguments: &Arguments) -> Result<Vec<Rating>> {
    let language = arguments.language.get();
    let variant = replayed.game.variant();
    // The annotated file is still wanted when nobody reads the output.
    let shown = |printed: io::Result<()>| match printed {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe && arguments.out.is_some() => Ok(()),
        other => other,
    };
    if !arguments.json {
        let name = |color: Color| replayed.record.tag(&color.to_string()).map_or("?".into(), excerpt);
        let [white, black] = Color::BOTH.map(name);
        shown(tell(
            style::STRONG,
            &format!("{white} – {black}, {}, {}", language.variant(variant), replayed.result()),
        ))?;
    }
    let bar = ProgressBar::new(replayed.game.plies() as u64);
    let mut ratings = Vec::new();
    for rating in Coach::new(arguments.nodes, Cancel::default()).review(&replayed.game) {
        let line = if arguments.json {
            ReviewedMove::of(&rating, number, language).to_string()
        } else {
            as_line(&rating, &replayed.game, language)
        };
        shown(bar.suspend(|| print(line)))?;
        bar.inc(1);
        ratings.push(rating);
    }
    bar.finish_and_clear();
    if !arguments.json {
        let course =
            Course::of(&ratings.iter().map(|rating| (rating.color, rating.chances)).collect::<Vec<_>>());
        for color in Color::BOTH {
            shown(print(summary(&ratings, &course, color, language)))?;
        }
    }
    Ok(ratings)
}

fn as_line(rating: &Rating, game: &Game, language: Language) -> String {
    let number =
        format!("{}{}", rating.move_number, if rating.color == game.first_player() { ".  " } else { "..." });
    let played = format!("{}{}", rating.played, rating.verdict.mark());
    // Rounding as a whole number keeps a small deficit from reading -0.0.
    let tenths = (f64::from(rating.white_lead) / 10.0).round() as i32;
    let style = style::of(rating.verdict);
    let lead = f64::from(tenths) / 10.0;
    let lead = format!("{lead:>+5.1}").replace('.', &say!(language, "decimal-sign"));
    let words = language.rating(rating);
    let mut text = format!("{number:>6} {played:<16} {lead}  {style}{words}{style:#}");
    if rating.verdict.is_slip() {
        for (label, moves) in [("better-line", &rating.line), ("played-line", &rating.sequel)] {
            let moves: Vec<&str> = moves.iter().map(Move::as_str).collect();
            text += &format!("\n{:31}{}: {}", "", say!(language, label), moves.join(" "));
        }
    }
    text
}

fn summary(ratings: &[Rating], course: &Course, color: Color, language: Language) -> String {
    let tally = |verdict| {
        let count =
            ratings.iter().filter(|rating| (rating.color, rating.verdict) == (color, verdict)).count();
        format!("{} {count}", language.verdict(verdict))
    };
    let accuracy =
        course.accuracy[color.index()].map(|percent| format!("{} {percent}%", say!(language, "accuracy")));
    let parts: Vec<String> = Verdict::ALL.map(tally).into_iter().chain(accuracy).collect();
    format!("{}: {}", say!(language, side(color)), parts.join(" · "))
}
