//! The command line. Exit codes: 0 for success, 1 for bad data, 2 for bad usage.

mod analyse;
mod api;
mod arena;
mod bench;
#[cfg(feature = "tuning")]
mod constants;
mod draughts;
mod fit;
mod help;
mod input;
mod manual;
mod output;
mod perft;
mod player;
mod rules_args;
mod train;

use std::{ffi::OsString, io, path::Path};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use ugolki_tools::protocol;

const EXAMPLES: &str = "\
With no subcommand, ugolki is an engine that speaks UCI, UGI, XBoard or Hub; type 'help' there.

Examples:
  printf 'position startpos\\ngo movetime 1000\\n' | ugolki
  ugolki play --level Novice
  ugolki match --engine name=a depth=4 --engine name=b depth=2 --each cmd=ugolki --rounds 20
  ugolki perft 6 --variant corners-3x4";

/// A strong, scriptable engine for Corners (Ugolki), draughts, Halma and Chinese checkers
#[derive(Parser)]
#[command(name = "ugolki", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Player(player::Command),
    #[command(flatten)]
    Arena(arena::Command),
    #[command(flatten)]
    Draughts(draughts::Command),
    /// Analyse a file of positions, or grow a book of openings
    Analyse(analyse::Arguments),
    /// Answer requests in JSON, one a line, for bots and sites
    Api(api::Arguments),
    /// Search fixed positions, and report the nodes and the speed
    Bench(bench::Arguments),
    /// Count the move paths of a given length
    Perft(perft::Arguments),
    /// Play the engine against itself, one game a line
    Selfplay(train::SelfPlayArguments),
    /// Turn self-play games into samples for the trainer
    Samples(train::SamplesArguments),
    /// Fit a net to samples
    Fit(fit::Arguments),
    /// Write openings in which one side has a small lead, for matches
    Book(train::BookArguments),
    /// Print the constants of the search, with their ranges
    #[cfg(feature = "tuning")]
    Constants(constants::Arguments),
    /// Print a shell's completions for this program
    Completions(manual::CompletionsArguments),
    /// Print the manual page
    Manual(manual::ManualArguments),
}

/// Arguments that make no sense together, which clap cannot see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadUsage(String);

/// Runs the `ugolki` program, whose name is the first of `words`, and returns its exit code.
///
/// `binary` is the file that holds this code: the executable, or the native module of the Python package.
pub fn run(words: Vec<OsString>, binary: &Path) -> u8 {
    env_logger::init();
    // An engine is started often, and needs no parser of arguments.
    let command = if words.len() > 1 { read_command(words) } else { None };
    let outcome = match command {
        None => {
            protocol::run(io::stdin().lock());
            Ok(())
        }
        Some(Command::Player(command)) => player::run(command, binary),
        Some(Command::Arena(command)) => arena::run(command),
        Some(Command::Draughts(command)) => draughts::run(command),
        Some(Command::Analyse(arguments)) => analyse::run(&arguments),
        Some(Command::Api(arguments)) => api::run(&arguments),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
        Some(Command::Perft(arguments)) => perft::run(&arguments),
        Some(Command::Selfplay(arguments)) => train::self_play(&arguments),
        Some(Command::Samples(arguments)) => train::samples(&arguments),
        Some(Command::Fit(arguments)) => fit::run(&arguments),
        Some(Command::Book(arguments)) => train::book(&arguments),
        #[cfg(feature = "tuning")]
        Some(Command::Constants(arguments)) => constants::run(&arguments),
        Some(Command::Completions(arguments)) => manual::completions(Arguments::command(), &arguments),
        Some(Command::Manual(arguments)) => manual::manual(Arguments::command(), &arguments),
    };
    match outcome {
        Ok(()) => 0,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            output::warn(format_args!("error: {error:#}"));
            if error.is::<BadUsage>() { 2 } else { 1 }
        }
    }
}

/// Exits with clap's message if the arguments are bad, or ask for help.
fn read_command(words: Vec<OsString>) -> Option<Command> {
    let mut program = help::grouped(Arguments::command());
    let words = arena::with_double_dashes(words.into_iter());
    let read = program.try_get_matches_from_mut(words).and_then(|matches| {
        Arguments::from_arg_matches(&matches).map_err(|error| error.format(&mut program))
    });
    read.unwrap_or_else(|error| error.exit()).command
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
