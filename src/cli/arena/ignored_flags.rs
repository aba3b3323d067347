//! The flags of fastchess and cutechess-cli that only shape what those print or save. They change no game, so they
//! get a warning and the match is played.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::cli::output;

const FLAGS: [&str; 9] = [
    "output",
    "scoreinterval",
    "outcomeinterval",
    "autosaveinterval",
    "resultformat",
    "show-latency",
    "crc32",
    "testEnv",
    "debug",
];

/// Those that were given.
pub(super) struct IgnoredFlags(Vec<&'static str>);

impl IgnoredFlags {
    pub fn warn(&self) {
        for flag in &self.0 {
            warn_of_ignored(flag);
        }
    }
}

pub(super) fn warn_of_ignored(flag: &str) {
    output::warn(format_args!(
        "warning: -{flag} shapes the output of another program, and changes nothing here"
    ));
}

impl Args for IgnoredFlags {
    fn augment_args(command: Command) -> Command {
        command.args(
            FLAGS.map(|flag| Arg::new(flag).long(flag).num_args(0..).action(ArgAction::Append).hide(true)),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for IgnoredFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(FLAGS.into_iter().filter(|flag| matches.contains_id(flag)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
