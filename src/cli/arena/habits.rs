//! The ways of fastchess and cutechess-cli, so that a command written for those runs here.

use std::{env, ffi::OsString, path::PathBuf};

use clap::{Args, value_parser};
use ugolki_core::excerpt::excerpt;

use crate::cli::output;

const SUBCOMMANDS: [&str; 3] = ["match", "rate", "check"];
/// What fastchess takes beside `file=`, after `-pgnout`, `-log` and `-openings`.
const KEYS: &str = "notation append nodes seldepth nps hashfull tbhits timeleft latency min pv match_line \
                    level realtime compress engine format order plies start policy";

#[derive(Args)]
#[command(next_help_heading = "As in fastchess and cutechess-cli, whose single dashes work too")]
pub(super) struct HabitArgs {
    /// Games between two opponents in a round; each two are a round of their own here
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = even_number)]
    games: u32,
    /// The same as --out
    #[arg(long, value_name = "[file=]FILE", num_args = 1.., conflicts_with = "out")]
    pub pgnout: Vec<PathBuf>,
    /// A game that has gone on for this many moves is a draw; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub maxmoves: u32,
    /// Write the first engine's results to standard error after every N games; 0 is never
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub ratinginterval: u64,
    /// Always so: each opening is played with both colours
    #[arg(long, value_name = "2", num_args = 0..=1, default_missing_value = "2", value_parser = value_parser!(u8).range(2..=2))]
    repeat: Option<u8>,
    /// Always so: an engine that crashes is started again
    #[arg(long)]
    recover: bool,
}

impl HabitArgs {
    /// How many of our rounds one of theirs is.
    pub fn pairs_a_round(&self) -> u32 {
        self.games / 2
    }
}

fn even_number(text: &str) -> Result<u32, &'static str> {
    let games = text.parse().ok().filter(|&games: &u32| games > 0 && games.is_multiple_of(2));
    games.ok_or("games are played in pairs, so it takes an even number above 0")
}

/// The program's arguments, with a second dash for each flag of a match that has only one.
pub(in crate::cli) fn with_double_dashes(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    if arguments.get(1).is_some_and(|name| SUBCOMMANDS.iter().any(|known| name == known)) {
        for argument in arguments.iter_mut().skip(2).take_while(|argument| *argument != "--") {
            if let [b'-', b'a'..=b'z', b'a'..=b'z', ..] = argument.as_encoded_bytes() {
                *argument = ["-".as_ref(), argument.as_os_str()].into_iter().collect();
            }
        }
    }
    arguments
}

/// Splits a flag's words into its file, which is `file=NAME` or else the first that sets nothing, and the rest.
pub(super) fn file_and_words(given: &[PathBuf]) -> (Option<PathBuf>, Vec<String>) {
    let named =
        |word: &PathBuf| word.to_str()?.strip_prefix("file=").filter(|_| !word.exists()).map(PathBuf::from);
    let is_setting = |word: &PathBuf| {
        word.to_string_lossy()
            .split_once('=')
            .is_some_and(|(key, _)| KEYS.split(' ').any(|known| known == key))
    };
    let place = given.iter().position(|word| named(word).is_some());
    let place = place.or_else(|| given.iter().position(|word| !is_setting(word)));
    let rest = given.iter().enumerate().filter(|&(index, _)| Some(index) != place);
    let file = place.map(|place| named(&given[place]).unwrap_or_else(|| given[place].clone()));
    (file, rest.map(|(_, word)| word.to_string_lossy().into()).collect())
}

/// The file of a flag whose other words choose among forms of which we have only one. Where they name none,
/// it is named after the command, so that the same command finds it again.
pub(super) fn file_alone(flag: &str, given: &[PathBuf], extension: &str) -> Option<PathBuf> {
    let (file, words) = file_and_words(given);
    if words.is_empty() {
        return file;
    }
    let file = file.unwrap_or_else(|| {
        let command: OsString = env::args_os().skip(1).collect();
        format!("ugolki-{:08x}.{extension}", crc32fast::hash(command.as_encoded_bytes())).into()
    });
    let name = file.display();
    let words = excerpt(&words.join(" "));
    output::warn(format_args!("warning: {flag} appends to {name} in one form, so '{words}' changes nothing"));
    Some(file)
}
