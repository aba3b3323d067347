//! What XBoard says to an engine.

use std::time::Duration;

use super::{reply, timing::Control};

/// Far beyond any real clock, and far from any overflow.
const MOST_SECONDS: f64 = 1e9;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Protover,
    New,
    Variant(String),
    SetBoard(String),
    UserMove(String),
    /// `undo` and `remove`, with the number of plies.
    TakeBack(usize),
    /// Also `exit` and `result`: the engine plays neither side.
    Force,
    Go,
    PlayOther,
    Analyze,
    MoveNow,
    Status,
    Hint,
    Book,
    Lift(String),
    Ping(String),
    Level(Control),
    Depth(u32),
    /// The engine's own clock.
    Time(Duration),
    Ponder(bool),
    Post(bool),
    /// An option of the engine by its name there; `memory` and `cores` are too.
    Option(String, String),
    Ignored,
    Quit,
}

impl Command {
    /// A refusal is the line to answer with.
    pub fn parse(line: &str) -> Result<Self, String> {
        let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        let needs = |command: Option<Self>, what| {
            command.ok_or_else(|| reply::error(&format!("it needs {what}"), line))
        };
        Ok(match name {
            "protover" => Self::Protover,
            "new" => Self::New,
            "variant" => Self::Variant(rest.into()),
            "setboard" => Self::SetBoard(plain_fen(rest)),
            "usermove" => Self::UserMove(rest.into()),
            "undo" => Self::TakeBack(1),
            "remove" => Self::TakeBack(2),
            "force" | "exit" | "result" => Self::Force,
            "go" => Self::Go,
            "playother" => Self::PlayOther,
            "analyze" => Self::Analyze,
            "?" => Self::MoveNow,
            "." => Self::Status,
            "hint" => Self::Hint,
            "bk" => Self::Book,
            "lift" => Self::Lift(rest.into()),
            "ping" => Self::Ping(rest.into()),
            "level" => {
                needs(level(rest).map(Self::Level), "moves, minutes and an increment, as in level 40 5 0")?
            }
            "st" => needs(seconds(rest, 1.0).map(Control::PerMove).map(Self::Level), "seconds")?,
            "sd" => needs(rest.parse().ok().map(Self::Depth), "a depth")?,
            "time" => needs(seconds(rest, 0.01).map(Self::Time), "centiseconds")?,
            "hard" | "easy" => Self::Ponder(name == "hard"),
            "post" | "nopost" => Self::Post(name == "post"),
            "memory" => Self::Option("Hash".into(), rest.into()),
            "cores" => Self::Option("Threads".into(), rest.into()),
            "option" => {
                let (option, value) = rest.split_once('=').unwrap_or((rest, ""));
                Self::Option(option.trim().into(), value.trim().into())
            }
            "xboard" | "accepted" | "rejected" | "random" | "otim" | "computer" | "name" | "rating"
            | "ics" | "draw" | "put" | "hover" | "white" | "black" => Self::Ignored,
            "quit" => Self::Quit,
            // A client that never sent `protover` sends its moves bare.
            _ if rest.is_empty() && is_like_a_move(name) => Self::UserMove(name.into()),
            _ => return Err(reply::error("unknown command", line)),
        })
    }
}

fn is_like_a_move(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', .., b'1'..=b'8'])
}

/// XBoard's FEN has up to six fields, of which the first two and the last mean something in a race.
fn plain_fen(fen: &str) -> String {
    match fen.split_whitespace().collect::<Vec<_>>()[..] {
        [board, side, .., number] if number.parse::<u32>().is_ok() => format!("{board} {side} {number}"),
        _ => fen.into(),
    }
}

/// A clock that has run out is sent below zero, and is read as 0.
fn seconds(text: &str, unit: f64) -> Option<Duration> {
    let amount: f64 = text.parse().ok().filter(|amount: &f64| amount.is_finite())?;
    Some(Duration::from_secs_f64((amount * unit).clamp(0.0, MOST_SECONDS)))
}

fn level(text: &str) -> Option<Control> {
    let [moves, base, increment] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    // The protocol keeps whatever follows the minutes and seconds for later versions.
    let base = base.split(|c: char| !c.is_ascii_digit() && c != ':' && c != '.').next()?;
    let (minutes, rest) = base.split_once(':').unwrap_or((base, "0"));
    let time = seconds(minutes, 60.0)? + seconds(rest, 1.0)?;
    Some(Control::Clock { moves: moves.parse().ok()?, time, increment: seconds(increment, 1.0)? })
}
