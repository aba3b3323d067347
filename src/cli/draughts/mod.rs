//! The subcommands that serve the draughts family alone.

mod combinations;
mod dxp;
mod tables;

use clap::Subcommand;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Be a draughts engine that speaks Hub, the protocol of Scan
    Hub,
    /// Play international draughts against another program, over DXP
    Dxp(dxp::Arguments),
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
        Command::Dxp(arguments) => dxp::run(arguments),
        Command::Combinations(arguments) => combinations::run(&arguments),
        Command::Tables(arguments) => tables::run(&arguments),
    }
}
