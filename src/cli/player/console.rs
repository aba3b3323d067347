//! Talking with a person: edited lines from a terminal, or plain ones from a pipe.

use std::io::{self, IsTerminal};

use anstyle::Style;
use rustyline::{DefaultEditor, error::ReadlineError};
use ugolki_tools::protocol::Lines;

use crate::cli::output::{print, warn};

const WIDTH: usize = 78;

pub(super) enum Console {
    Terminal(Box<DefaultEditor>),
    Pipe(Lines<io::Stdin>),
}

impl Console {
    pub fn new() -> Self {
        if io::stdin().is_terminal()
            && let Ok(editor) = DefaultEditor::new()
        {
            return Self::Terminal(Box::new(editor));
        }
        Self::Pipe(Lines::new(io::stdin()))
    }

    /// Whether a person is typing. A script has said all that it means.
    pub fn is_typed(&self) -> bool {
        matches!(self, Self::Terminal(_))
    }

    /// The next line, trimmed; `None` at the end of the input, or on Ctrl-C.
    pub fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let editor = match self {
            Self::Terminal(editor) => editor,
            Self::Pipe(lines) => return Ok(lines.find_map(|line| line.inspect_err(|bad| warn(bad)).ok())),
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

pub(super) mod style {
    use anstyle::{AnsiColor, Style};

    use ugolki_app::coach::Verdict;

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
