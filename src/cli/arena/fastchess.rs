//! The flags and spellings of fastchess and cutechess-cli, so that a command written for those runs here.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
};

use clap::{Args, value_parser};
use ugolki_core::excerpt::excerpt;
use ugolki_tools::arena::USUAL_EVENT;

use super::ignored_flags::IgnoredFlags;
use crate::cli::output;

const SUBCOMMANDS: [&str; 3] = ["match", "rate", "check"];
/// What fastchess takes beside `file=`, after `-pgnout`, `-log` and `-openings`.
const KEYS: &str = "notation append nodes seldepth nps hashfull tbhits timeleft latency min pv match_line \
                    level realtime compress engine format order plies start policy";

#[derive(Args)]
#[command(next_help_heading = "As in fastchess and cutechess-cli, whose single dashes work too")]
pub(super) struct FastchessArgs {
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
    /// The Event tag of each game
    #[arg(long, value_name = "NAME", default_value = USUAL_EVENT)]
    pub event: String,
    /// The Site tag of each game
    #[arg(long, value_name = "NAME")]
    pub site: Option<String>,
    /// Always so: each opening is played with both colours
    #[arg(long, value_name = "2", num_args = 0..=1, default_missing_value = "2", value_parser = value_parser!(u8).range(2..=2))]
    repeat: Option<u8>,
    /// Always so: an engine that crashes is started again
    #[arg(long)]
    recover: bool,
    #[command(flatten)]
    pub ignored: IgnoredFlags,
}

impl FastchessArgs {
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
    let is_ours = arguments.get(1).is_some_and(|name| SUBCOMMANDS.iter().any(|known| name == known));
    if !is_ours {
        return arguments;
    }
    for argument in &mut arguments[2..] {
        if *argument == "--" {
            break;
        }
        if let [b'-', b'a'..=b'z', b'a'..=b'z', ..] = argument.as_encoded_bytes() {
            let mut doubled = OsString::from("-");
            doubled.push(&*argument);
            *argument = doubled;
        }
    }
    arguments
}

/// Splits a flag's words into its file, which is `file=NAME` or else the first that sets nothing, and the rest.
pub(super) fn file_and_words(given: &[PathBuf]) -> (Option<PathBuf>, Vec<String>) {
    let place = given.iter().position(|word| after_file_key(word).is_some());
    let place = place.or_else(|| given.iter().position(|word| !is_setting(word)));
    let mut file = None;
    let mut rest = Vec::new();
    for (index, word) in given.iter().enumerate() {
        if Some(index) == place {
            file = Some(after_file_key(word).unwrap_or(word).to_owned());
        } else {
            rest.push(word.to_string_lossy().into());
        }
    }
    (file, rest)
}

/// The name in `file=NAME`, unless the whole word is the name of an existing file.
fn after_file_key(word: &Path) -> Option<&Path> {
    let name = word.to_str()?.strip_prefix("file=")?;
    if word.exists() { None } else { Some(Path::new(name)) }
}

fn is_setting(word: &Path) -> bool {
    match word.to_string_lossy().split_once('=') {
        Some((key, _)) => KEYS.split(' ').any(|known| known == key),
        None => false,
    }
}

/// The file of `--pgnout` or `--log`. Their other words choose a format, and we have only one, so those get a
/// warning. If the words name no file, it is named after the command, so that the same command finds it
/// again.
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
