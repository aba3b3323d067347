//! The subcommands that run and judge matches.

use clap::Subcommand;

#[derive(Subcommand)]
pub(super) enum Command {}

pub(super) fn run(command: Command) -> anyhow::Result<()> {
    match command {}
}
