//! The subcommands that a person plays and learns with.

use clap::Subcommand;

#[derive(Subcommand)]
pub(super) enum Command {}

pub(super) fn run(command: Command) -> anyhow::Result<()> {
    match command {}
}
