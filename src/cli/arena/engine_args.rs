//! `--engine`, whose words must stay grouped by engine, which clap's derive cannot do.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

const HELP: &str = "\
An engine; give two or more
  cmd=PROGRAM  name=NAME  arg=ARGUMENT  dir=FOLDER  proto=PROTOCOL  option.NAME=VALUE
  tc=[MOVES/]SECONDS[+INCREMENT]  st=SECONDS  depth=N (or plies=N)  nodes=N
  timemargin=MILLISECONDS  timeout=SECONDS  restart=on|off";

pub(super) struct EngineArgs(pub Vec<Vec<String>>);

impl Args for EngineArgs {
    fn augment_args(command: Command) -> Command {
        let engine = Arg::new("engine").long("engine").value_name("KEY=VALUE").help(HELP);
        command.arg(engine.num_args(1..).action(ArgAction::Append).required(true))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for EngineArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
