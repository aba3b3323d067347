//! `ugolki completions` and `ugolki manual`

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;
use clap::{Args, Command};
use clap_complete::Shell;

#[derive(Args)]
#[command(
    after_help = "Example:\n  ugolki completions bash > ~/.local/share/bash-completion/completions/ugolki"
)]
pub(super) struct CompletionsArguments {
    /// The shell that will read them
    shell: Shell,
}

#[derive(Args)]
#[command(
    after_help = "Examples:\n  ugolki manual | man -l -\n  ugolki manual --out ~/.local/share/man/man1"
)]
pub(super) struct ManualArguments {
    /// Write the page, and one for each subcommand, into this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub(super) fn completions(mut program: Command, arguments: &CompletionsArguments) -> anyhow::Result<()> {
    // The generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut program, "ugolki", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub(super) fn manual(program: Command, arguments: &ManualArguments) -> anyhow::Result<()> {
    let Some(folder) = &arguments.out else {
        return Ok(clap_mangen::Man::new(program).render(&mut io::stdout())?);
    };
    fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(program, folder))
        .with_context(|| format!("cannot write to {}", folder.display()))
}
