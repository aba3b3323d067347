//! The subcommands that serve the draughts family alone.

mod combinations;
mod tables;

use clap::Subcommand;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Be a draughts engine that speaks Hub, the protocol of Scan
    Hub,
    /// Build and cache the draughts endgame tables, on 8×8 and 10×10
    Tables(tables::Arguments),
    /// Mine a new table of draughts puzzles from self-play, and print it
    Combinations(combinations::Arguments),
}

pub(super) fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Hub => {
            ugolki_tools::protocol::run_hub(std::io::stdin().lock());
            Ok(())
        }
        Command::Combinations(arguments) => combinations::run(&arguments),
        Command::Tables(arguments) => tables::run(&arguments),
    }
}
