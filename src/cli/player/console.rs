//! Talking with a person: edited lines from a terminal, or plain ones from a pipe.

use std::{
    fmt::Display,
    io::{self, BufRead, IsTerminal, Read, Write},
};

use anstyle::Style;
use rustyline::{DefaultEditor, error::ReadlineError};

use crate::{store::Store, text::Language};

const WIDTH: usize = 78;
/// No move or command is longer; a longer line comes in parts.
const LONGEST_LINE: u64 = 4096;

pub(super) struct Console {
    editor: Option<DefaultEditor>,
}

impl Console {
    pub fn new() -> Self {
        Self { editor: io::stdin().is_terminal().then(DefaultEditor::new).and_then(Result::ok) }
    }

    /// The next line, trimmed; `None` at the end of the input, or on Ctrl-C.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let Some(editor) = &mut self.editor else {
            let mut line = Vec::new();
            let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            return Ok((length > 0).then(|| String::from_utf8_lossy(&line).trim().into()));
        };
        match editor.readline(prompt) {
            Ok(line) => {
                editor.add_history_entry(&line).ok();
                Ok(Some(line.trim().into()))
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(io::Error::other(error)),
        }
    }
}

/// Prints a line, without its colours where they would not show.
pub(super) fn print(line: impl Display) -> io::Result<()> {
    writeln!(anstream::stdout(), "{line}")
}

/// Prints running text, which on a terminal is broken between words.
pub(super) fn tell(style: Style, text: &str) -> io::Result<()> {
    let widest = if io::stdout().is_terminal() { WIDTH } else { usize::MAX };
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < widest => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    print(format_args!("{style}{}{style:#}", lines.join("\n")))
}

/// Prints a line on standard error.
pub(super) fn warn(text: impl Display) {
    writeln!(io::stderr(), "{text}").ok();
}

pub(super) fn report_damage(store: &Store, language: Language) {
    store.take_damage().iter().for_each(|damage| warn(language.damage(damage)));
}

pub(super) mod style {
    use anstyle::{AnsiColor, Style};

    use crate::coach::Verdict;

    pub const PLAIN: Style = Style::new();
    pub const STRONG: Style = Style::new().bold();
    pub const FAINT: Style = Style::new().dimmed();
    pub const GOOD: Style = AnsiColor::Green.on_default();
    pub const WARNING: Style = AnsiColor::Yellow.on_default();
    pub const BAD: Style = AnsiColor::Red.on_default();

    pub fn of(verdict: Verdict) -> Style {
        [GOOD, PLAIN, WARNING, BAD, BAD.bold()][verdict as usize]
    }
}
