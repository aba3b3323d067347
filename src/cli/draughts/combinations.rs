//! `ugolki combinations`

use std::io::{self, Write};

use clap::Args;
use indicatif::ProgressBar;
use ugolki_app::coach;

#[derive(Args)]
pub(in crate::cli) struct Arguments {
    /// Fixes the games that are searched
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let bar = ProgressBar::no_length();
    let rows = coach::mine_combinations(arguments.seed, |found, wanted| {
        bar.set_length(wanted as u64);
        bar.set_position(found as u64);
    });
    bar.finish_and_clear();
    Ok(writeln!(io::stdout(), "# id ; group ; variant ; position ; goal\n{}", rows.join("\n"))?)
}
