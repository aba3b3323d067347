//! `ugolki constants`

use std::io::{self, Write};

use clap::Args;
use ugolki_core::{rules::Variant, search::Tuning};

#[derive(Args)]
#[command(after_help = "Example:\n  ugolki constants --variant russian")]
pub(super) struct Arguments {
    /// The game whose constants are wanted
    #[arg(long, value_name = "V", default_value_t)]
    variant: Variant,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    for (name, value, range) in Tuning::of(arguments.variant).constants() {
        writeln!(io::stdout(), "{name} {value} {} {}", range.start(), range.end())?;
    }
    Ok(())
}
