//! The subcommands that a person plays and learns with.

mod board;
mod client;
mod console;
mod exercise;
mod exercises;
mod game;
mod play;
mod review;
#[cfg(feature = "serve")]
mod serve;

use std::path::Path;

use clap::{Args, Subcommand};
use ugolki_app::text::Language;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play a game in the terminal
    Play(play::Arguments),
    /// Play, analyse and learn in a browser
    #[cfg(feature = "serve")]
    Serve(serve::Arguments),
    /// Take the course
    #[command(after_help = "Examples:\n  ugolki lessons\n  ugolki lessons --variant russian --list")]
    Lessons(exercises::Arguments),
    /// Solve puzzles
    #[command(
        after_help = "Examples:\n  ugolki puzzles 12\n  ugolki puzzles --variant russian\n  ugolki puzzles --mistakes"
    )]
    Puzzles(exercises::PuzzleArguments),
    /// Rate every move of the games in a PDN file
    Review(review::Arguments),
}

#[derive(Args)]
struct LanguageArg {
    /// The language: en, ru or kk [default: the locale's]
    #[arg(long, value_name = "L")]
    lang: Option<Language>,
}

impl LanguageArg {
    fn get(&self) -> Language {
        self.lang.unwrap_or_else(Language::of_locale)
    }
}

pub(super) fn run(command: Command, binary: &Path) -> anyhow::Result<()> {
    match command {
        Command::Play(arguments) => play::run(&arguments, binary),
        #[cfg(feature = "serve")]
        Command::Serve(arguments) => serve::run(&arguments, binary),
        Command::Lessons(arguments) => exercises::run_lessons(&arguments, binary),
        Command::Puzzles(arguments) => exercises::run_puzzles(&arguments, binary),
        Command::Review(arguments) => review::run(&arguments),
    }
}
