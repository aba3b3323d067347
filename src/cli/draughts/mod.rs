//! The subcommands that serve the draughts family alone.

use clap::Subcommand;

#[derive(Subcommand)]
pub(super) enum Command {}

pub(super) fn run(command: Command) -> anyhow::Result<()> {
    match command {}
}
