//! What a client says to an engine.

use std::num::IntErrorKind;

use ugolki_core::{excerpt::excerpt, record::Opening};

/// Which set of words a client uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Words {
    Uci,
    Ugi,
}

impl Words {
    pub fn name(self) -> &'static str {
        match self {
            Self::Uci => "uci",
            Self::Ugi => "ugi",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    FirstPlayersTurn,
    GameOver,
    Result,
    Moves,
    Fen,
    Reason,
}

const QUERIES: [(&str, Query); 6] = [
    ("p1turn", Query::FirstPlayersTurn),
    ("gameover", Query::GameOver),
    ("result", Query::Result),
    ("moves", Query::Moves),
    ("fen", Query::Fen),
    ("reason", Query::Reason),
];

/// One side's clock, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Time {
    pub left: Option<u64>,
    pub increment: Option<u64>,
}

/// The arguments of `go`. A clock below zero is read as 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// White's, then Black's.
    pub by_color: [Time; 2],
    /// The first player's, then the second's.
    pub by_player: [Time; 2],
    pub moves_to_go: Option<u64>,
    pub move_time: Option<u64>,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub mate: Option<u64>,
    pub perft: Option<u64>,
    pub search_moves: Vec<String>,
    pub ponder: bool,
    pub infinite: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Hello(Words),
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// Without a FEN, the variant's starting position.
    Position {
        fen: Option<String>,
        moves: Vec<String>,
    },
    /// Extends the present position.
    Moves(Vec<String>),
    Go(Box<Go>),
    Stop,
    PonderHit,
    Query(Query),
    Show,
    Eval,
    Help,
    /// `debug` and `register`, which ask nothing of this engine.
    Ignored,
    Quit,
}

/// A line that is not a good command, by what it leaves in doubt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Position(String),
    /// A client waits for `bestmove` after any `go`, so this carries what could be read.
    Go(String, Box<Go>),
    Other(String),
}

impl Command {
    /// Reads a line. Unknown words before the command are skipped, as UCI asks.
    pub fn parse(line: &str) -> Result<Self, Refusal> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let parsed = (0..words.len())
            .find_map(|start| Self::parse_known(words[start], &words[start + 1..], start == 0));
        parsed.unwrap_or_else(|| {
            Err(Refusal::Other(format!("unknown command '{}'; try 'help'", excerpt(line))))
        })
    }

    fn parse_known(name: &str, rest: &[&str], starts_line: bool) -> Option<Result<Self, Refusal>> {
        Some(Ok(match name {
            "uci" => Self::Hello(Words::Uci),
            "ugi" => Self::Hello(Words::Ugi),
            "isready" => Self::IsReady,
            "ucinewgame" | "uginewgame" => Self::NewGame,
            "setoption" => return Some(parse_option(rest).map_err(Refusal::Other)),
            "position" => return Some(parse_position(rest).map_err(Refusal::Position)),
            "go" => return Some(parse_go(rest)),
            "query" => return Some(parse_query(rest).map_err(Refusal::Other)),
            "stop" => Self::Stop,
            "ponderhit" => Self::PonderHit,
            "debug" | "register" => Self::Ignored,
            "quit" => Self::Quit,
            // After a misspelt `position`, these moves would be played on the wrong board.
            "moves" if starts_line => Self::Moves(move_list(rest)),
            "d" => Self::Show,
            "eval" => Self::Eval,
            "help" => Self::Help,
            _ => return None,
        }))
    }
}

fn parse_option(words: &[&str]) -> Result<Command, String> {
    let split = words.iter().position(|word| word.eq_ignore_ascii_case("value")).unwrap_or(words.len());
    match words.split_at(split) {
        ([keyword, name @ ..], value) if keyword.eq_ignore_ascii_case("name") && !name.is_empty() => {
            Ok(Command::SetOption {
                name: name.join(" "),
                value: value.get(1..).unwrap_or_default().join(" "),
            })
        }
        _ => Err("setoption needs a name, as in 'setoption name Hash value 64'".into()),
    }
}

/// CuteGames repeats the word `moves` after an opening.
fn move_list(words: &[&str]) -> Vec<String> {
    words.iter().filter(|&&word| word != "moves").map(|&word| word.into()).collect()
}

fn parse_position(words: &[&str]) -> Result<Command, String> {
    let (start, moves) =
        words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let fen = match start {
        ["startpos"] | ["fen", "startpos"] => None,
        ["startpos", stray, ..] | ["fen", "startpos", stray, ..] => {
            return Err(format!("expected 'moves' after 'startpos', not '{}'", excerpt(stray)));
        }
        ["fen"] => Some(String::new()),
        // CuteGames puts `position fen` before any line of its file of openings.
        ["fen", ..] => {
            let Opening { fen, moves } = Opening::parse(&words[1..].join(" "));
            return Ok(Command::Position { fen, moves: moves.split_whitespace().map(Into::into).collect() });
        }
        _ => return Err("position needs 'startpos' or 'fen'".into()),
    };
    Ok(Command::Position { fen, moves: move_list(moves) })
}

fn parse_query(words: &[&str]) -> Result<Command, String> {
    let asked = words.join(" ");
    let found = QUERIES.iter().find(|(name, _)| *name == asked).map(|&(_, query)| Command::Query(query));
    let names = || QUERIES.map(|(name, _)| name).join(", ");
    found.ok_or_else(|| format!("unknown query '{}'; the queries are {}", excerpt(&asked), names()))
}

impl Go {
    fn number(&mut self, name: &str) -> Option<&mut Option<u64>> {
        Some(match name {
            "wtime" => &mut self.by_color[0].left,
            "btime" => &mut self.by_color[1].left,
            "winc" => &mut self.by_color[0].increment,
            "binc" => &mut self.by_color[1].increment,
            "p1time" => &mut self.by_player[0].left,
            "p2time" => &mut self.by_player[1].left,
            "p1inc" => &mut self.by_player[0].increment,
            "p2inc" => &mut self.by_player[1].increment,
            "movestogo" => &mut self.moves_to_go,
            "movetime" => &mut self.move_time,
            "depth" => &mut self.depth,
            "nodes" => &mut self.nodes,
            "mate" => &mut self.mate,
            "perft" => &mut self.perft,
            _ => return None,
        })
    }

    fn is_keyword(word: &str) -> bool {
        matches!(word, "searchmoves" | "ponder" | "infinite") || Self::default().number(word).is_some()
    }
}

/// Reads a count or a time. Some clients send fractions of a millisecond, or a clock below zero.
fn read_amount(word: &str) -> Option<u64> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    if !fraction.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    match whole.parse::<i64>().as_ref().map_err(|error| error.kind()) {
        Ok(&number) => Some(number.max(0).unsigned_abs()),
        Err(IntErrorKind::PosOverflow) => Some(i64::MAX.unsigned_abs()),
        Err(IntErrorKind::NegOverflow) => Some(0),
        Err(_) => None,
    }
}

fn parse_go(words: &[&str]) -> Result<Command, Refusal> {
    let mut go = Box::<Go>::default();
    let mut fault = None;
    let mut words = words.iter().copied().peekable();
    while let Some(word) = words.next() {
        let mut argument = || words.next_if(|next| !Go::is_keyword(next));
        match (word, go.number(word)) {
            (_, Some(slot)) => {
                let given = argument().unwrap_or_default();
                let amount = read_amount(given);
                *slot = Some(amount.unwrap_or(0));
                if amount.is_none() {
                    fault
                        .get_or_insert_with(|| format!("go {word} needs a number, not '{}'", excerpt(given)));
                } else if given.starts_with('-') && matches!(word, "depth" | "nodes" | "mate" | "perft") {
                    fault.get_or_insert_with(|| format!("go {word} cannot be negative"));
                }
            }
            ("ponder", _) => go.ponder = true,
            ("infinite", _) => go.infinite = true,
            ("searchmoves", _) => go.search_moves.extend(std::iter::from_fn(argument).map(String::from)),
            _ => {
                fault.get_or_insert_with(|| format!("go does not take '{}'", excerpt(word)));
            }
        }
    }
    match fault {
        None => Ok(Command::Go(go)),
        Some(cause) => Err(Refusal::Go(cause, go)),
    }
}
