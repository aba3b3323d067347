//! A user with a data folder of their own.

use std::{
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::common::BINARY;

pub struct User(TempDir);

pub struct Transcript {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl User {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments).current_dir(self.0.path()).env("UGOLKI_HOME", self.0.path());
        command.env("LANGUAGE", "en").env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub fn run(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Transcript {
        Transcript::of(&mut self.command(arguments), input)
    }
}

impl Transcript {
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        // A program that refuses its arguments reads nothing.
        child.stdin.take().unwrap().write_all(input.as_ref()).ok();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Checks that the program succeeded, and printed these phrases in this order.
    #[track_caller]
    pub fn says(&self, phrases: &[&str]) {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        let mut rest = self.stdout.as_str();
        for phrase in phrases {
            rest = rest.split_once(phrase).unwrap_or_else(|| panic!("no '{phrase}' in\n{}", self.stdout)).1;
        }
    }

    #[track_caller]
    pub fn fails(&self, code: i32, cause: &str) {
        assert!(self.code == Some(code) && self.stderr.contains(cause), "{:?}: {}", self.code, self.stderr);
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
