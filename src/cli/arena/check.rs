//! `ugolki check`

use std::{path::PathBuf, process};

use anyhow::ensure;
use clap::Args;
use ugolki_tools::arena::{self, Entrant, Trial, Wire};

use super::{play_match::open_log, signals::Signals};
use crate::cli::{BadUsage, output, rules_args::RulesArgs};

const EXAMPLES: &str = "\
Examples:
  ugolki check --engine cmd=./my-engine
  ugolki check --engine cmd=./scan arg=hub proto=hub --variant international --log lines.log";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Arguments {
    /// The engine, in the words of `ugolki match`; timemargin= and timeout= give a slow one more time
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., required = true, action = clap::ArgAction::Set)]
    engine: Vec<String>,
    /// Append every line to and from the engine to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write one JSON object a trial
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let entrant =
        Entrant::parse(&arguments.engine).map_err(|cause| BadUsage(format!("--engine: {cause}")))?;
    let start = arguments.rules.start();
    let wire = Wire::new(arguments.log.as_deref().map(open_log).transpose()?);
    let signals = Signals::stopping(&wire)?;
    let mut trials = 0;
    let mut failures = 0;
    for trial in arena::check(&entrant, &start, &wire) {
        for warning in wire.take_warnings().iter() {
            output::warn(format_args!("warning: {warning}"));
        }
        let Trial { check, passed, detail } = &trial;
        let line = match arguments.json {
            true => serde_json::to_string(&trial)?,
            false => format!("{}  {check:<18}{detail}", if *passed { "ok  " } else { "FAIL" }),
        };
        output::print(line)?;
        trials += 1;
        failures += usize::from(!passed);
    }
    if let Some(code) = signals.exit_code() {
        output::warn("interrupted");
        process::exit(code);
    }
    ensure!(failures == 0, "{failures} of {trials} trials failed");
    Ok(())
}
