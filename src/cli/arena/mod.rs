//! The subcommands that run and judge matches.

mod check;
mod engine_args;
mod fastchess;
mod ignored_flags;
mod play_match;
mod progress;
mod rate;
mod replay;
mod report;
mod signals;

use std::io;

use clap::Subcommand;
pub(super) use fastchess::with_double_dashes;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play engines against each other
    Match(Box<play_match::Arguments>),
    /// Try another engine's protocol and rules
    Check(check::Arguments),
    /// Work out ratings and SPRT, from records or from five pair counts
    Rate(rate::Arguments),
    /// Be the engine that is rated 1000, which always gains the most ground
    Anchor,
    /// Check a record, or a list of moves, against the rules
    Replay(replay::Arguments),
}

pub(super) fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Match(arguments) => play_match::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Rate(arguments) => rate::run(&arguments),
        Command::Anchor => {
            ugolki_tools::arena::run_anchor(io::stdin().lock(), &mut rand::rng());
            Ok(())
        }
        Command::Replay(arguments) => replay::run(&arguments),
    }
}
