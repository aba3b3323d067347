//! `ugolki match`, `rate`, `check` and `analyse`, with the real engine and with faulty ones.

mod analyse;
mod book;
mod check;
#[path = "../common/mod.rs"]
pub mod common;
mod cutegames;
mod evidence;
mod fastchess;
#[cfg(unix)]
mod faults;
mod files;
mod openings;
mod ratings;
mod reports;
mod resuming;
mod tournaments;

use std::{
    fs,
    process::{Command, Output, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

/// Two engines without chance in them, the first much the stronger.
const DUEL: &str = "match --engine name=strong nodes=300 --engine name=weak nodes=20 --each cmd=UGOLKI";

/// A folder to run commands in.
struct Hall(TempDir);

impl Hall {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Splits `words` as a shell would. `UGOLKI` stands for the program.
    fn command(&self, words: &str) -> Command {
        let words =
            shlex::split(words).unwrap().into_iter().map(|word| word.replace("UGOLKI", common::BINARY));
        let mut command = Command::new(common::BINARY);
        command.args(words).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    fn run(&self, words: &str) -> Output {
        self.command(words).output().unwrap()
    }

    /// The lines that a command, which must succeed, writes with `--json`.
    fn json(&self, words: &str) -> Vec<Value> {
        let output = self.run(&format!("{words} --json"));
        assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
    }

    fn report(&self, words: &str) -> Value {
        self.json(words).pop().unwrap()
    }

    #[track_caller]
    fn refuses(&self, words: &str, code: i32, cause: &str) {
        let output = self.run(words);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(cause), "{words}: {message}");
        assert_eq!(output.status.code(), Some(code), "{words}: {message}");
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// As an editor that empties the file, and is held up before it writes.
    #[cfg(unix)]
    fn save_slowly(&self, name: &str, text: &str) {
        let mut file = fs::File::create(self.0.path().join(name)).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(60));
        std::io::Write::write_all(&mut file, text.as_bytes()).unwrap();
    }

    /// Each game's players and last position, in a fixed order.
    fn games(&self, files: &str) -> Vec<String> {
        let describe = |game: &Value| format!("{} {} {}", game["white"], game["plies"], game["fen"]);
        let mut games: Vec<_> = self.json(&format!("replay {files}")).iter().map(describe).collect();
        games.sort();
        games
    }
}
