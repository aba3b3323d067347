//! Where a subcommand's text and files go.

use std::{
    fmt::Display,
    fs,
    io::{self, Write},
    path::{self, Path, PathBuf},
};

use anyhow::bail;
use clap::Args;
use same_file::Handle;
use ugolki_core::excerpt::escape_controls;
use ugolki_files::{Claim, Draft, StoreError};

use super::BadUsage;

/// Prints a line, without its colours where they would not show.
pub(super) fn print(line: impl Display) -> io::Result<()> {
    writeln!(anstream::stdout(), "{}", escape_controls(line, '\u{1b}'))
}

/// Unlike `eprintln!`, it does not panic when nobody listens.
pub(super) fn warn(message: impl Display) {
    writeln!(io::stderr(), "{}", escape_controls(message, '\n')).ok();
}

#[derive(Args, Clone, Copy)]
pub(super) struct Force {
    /// Replace a file that is there already
    #[arg(long)]
    pub force: bool,
}

impl Force {
    /// The file that a flag names. `inputs` are never replaced.
    pub fn draft(self, path: &Path, inputs: &[impl AsRef<Path>]) -> anyhow::Result<Draft> {
        spare_inputs(path, inputs)?;
        Draft::new(path, if self.force { Claim::Forced } else { Claim::New }).map_err(|error| match error {
            StoreError::Exists { .. } => BadUsage(format!("{error}; --force replaces it")).into(),
            other => other.into(),
        })
    }
}

/// Refuses to write to a file that the command also reads.
pub(super) fn spare_inputs(path: &Path, inputs: &[impl AsRef<Path>]) -> anyhow::Result<()> {
    if inputs.iter().any(|input| is_same_file(path, input.as_ref())) {
        bail!(BadUsage(format!(
            "{} is in use here, and would be lost; name a file of its own",
            path.display()
        )));
    }
    Ok(())
}

/// Whether two paths lead to one file, or would once it is made. `input` may be `-`, for standard input.
/// Devices and pipes can be shared.
pub(super) fn is_same_file(output: &Path, input: &Path) -> bool {
    if output.exists() && !output.is_file() {
        return false;
    }
    let is_named_alike = real_path(output).is_some_and(|path| Some(path) == real_path(input));
    is_named_alike || Handle::from_path(output).is_ok_and(|file| Some(file) == handle_of(input))
}

fn real_path(path: &Path) -> Option<PathBuf> {
    let in_its_folder = || {
        let path = path::absolute(path).ok()?;
        Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
    };
    fs::canonicalize(path).ok().or_else(in_its_folder)
}

fn handle_of(input: &Path) -> Option<Handle> {
    if input == Path::new("-") {
        Handle::stdin().ok()
    } else if input.is_file() {
        Handle::from_path(input).ok()
    } else {
        // Opening a pipe could wait for ever.
        None
    }
}
