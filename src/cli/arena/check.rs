//! `ugolki check`

use std::{path::PathBuf, process};

use anyhow::ensure;
use clap::Args;
use ugolki_tools::arena::{self, EngineConfig, Monitor, Trial};

use super::{play_match::open_log, signals::Interrupts};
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
    let engine =
        EngineConfig::parse(&arguments.engine).map_err(|cause| BadUsage(format!("--engine: {cause}")))?;
    let start = arguments.rules.start();
    let monitor = Monitor::new(arguments.log.as_deref().map(open_log).transpose()?);
    let interrupts = Interrupts::catch(&monitor)?;
    let mut trials = 0;
    let mut failures = 0;
    for trial in arena::check(&engine, &start, &monitor) {
        for warning in monitor.take_warnings() {
            output::warn(format_args!("warning: {warning}"));
        }
        let Trial { check, passed, detail } = &trial;
        let line = if arguments.json {
            serde_json::to_string(&trial)?
        } else {
            let verdict = if *passed { "ok  " } else { "FAIL" };
            format!("{verdict}  {check:<18}{detail}")
        };
        output::print(line)?;
        trials += 1;
        failures += usize::from(!passed);
    }
    if let Some(code) = interrupts.exit_code() {
        output::warn("interrupted");
        process::exit(code);
    }
    ensure!(failures == 0, "{failures} of {trials} trials failed");
    Ok(())
}
