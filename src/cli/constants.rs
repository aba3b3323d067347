//! `ugolki constants`

use std::io::{self, Write};

use clap::Args;
use ugolki_core::{eval::nets, rules::Variant, search::Tuning};

#[derive(Args)]
#[command(after_help = "Example:\n  ugolki constants --variant russian")]
pub(super) struct Arguments {
    /// The game whose constants are wanted
    #[arg(long, value_name = "V", default_value_t)]
    variant: Variant,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let has_policy = nets::built_in(arguments.variant).is_some_and(|net| net.has_policy());
    for (name, value, range) in Tuning::of(arguments.variant, has_policy).constants() {
        // Such a value turns its heuristic off for this game.
        if range.contains(value) {
            writeln!(io::stdout(), "{name} {value} {} {}", range.start(), range.end())?;
        }
    }
    Ok(())
}
