//! DXP's messages. Each is a letter, and then fields of fixed width.

use std::time::Duration;

use ugolki_core::{
    record::one_line,
    rules::{Color, Move},
};

use super::NAME;

/// The most bytes in a message, without the zero that ends it.
pub(super) const LONGEST: usize = 127;
const VERSION: &[u8] = b"01";
const NAME_WIDTH: usize = 32;
const SQUARES: usize = 50;
const MOST_SECONDS: u64 = 9999;

/// What an initiator may send.
#[derive(Debug, PartialEq)]
pub(super) enum Message {
    /// It is answered even if it cannot be read.
    GameRequest(Result<GameRequest, (Acceptance, String)>),
    /// In Hub's spelling, which has the same squares.
    Move(String),
    GameEnd {
        verdict: Verdict,
        stops: bool,
    },
    Chat(String),
    /// The move number and the side to move of the position to go back to. It too is always answered.
    TakeBack(Result<(usize, Color), String>),
}

#[derive(Debug, PartialEq)]
pub(super) struct GameRequest {
    pub name: String,
    /// The side that Ugolki plays.
    pub color: Color,
    /// Each side's time for the whole game. It is zero if there is no clock.
    pub time: Duration,
    /// Each side's moves, after which the game ends.
    pub moves: Option<u32>,
    /// In Hub's spelling. `None` is the starting position.
    pub position: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Acceptance {
    Accepted = 0,
    OtherVersion = 1,
    NotThisGame = 2,
    NoMoreGames = 3,
}

/// How a game has ended, in the eyes of the side that says so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verdict {
    Unknown = 0,
    Loss = 1,
    Draw = 2,
    Win = 3,
}

impl Message {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let mut fields = Fields(bytes);
        Ok(match fields.take(1, "header")? {
            b"R" => Self::GameRequest(read_request(fields)),
            b"M" => Self::Move(read_move(fields)?),
            b"E" => Self::GameEnd { verdict: fields.verdict()?, stops: fields.number(1, "stop code")? != 0 },
            b"C" => Self::Chat(text(fields.0)),
            b"B" => Self::TakeBack(read_take_back(fields)),
            _ => return Err("a follower takes only the messages R, M, E, C and B".into()),
        })
    }
}

fn read_request(mut fields: Fields) -> Result<GameRequest, (Acceptance, String)> {
    if fields.take(VERSION.len(), "version") != Ok(VERSION) {
        return Err((Acceptance::OtherVersion, "the version of DXP must be 01".into()));
    }
    read_terms(fields).map_err(|cause| (Acceptance::NotThisGame, cause))
}

fn read_terms(mut fields: Fields) -> Result<GameRequest, String> {
    let name = text(fields.take(NAME_WIDTH, "name")?);
    let color = fields.color()?;
    let time = fields.minutes()?;
    let moves = Some(fields.number(3, "number of moves")?).filter(|&moves| moves > 0);
    let position = match fields.take(1, "kind of position")? {
        b"A" => None,
        b"B" => Some(fields.position()?),
        _ => return Err("the kind of position is A or B".into()),
    };
    Ok(GameRequest { name, color, time, moves, position })
}

fn read_move(mut fields: Fields) -> Result<String, String> {
    fields.take(4, "time")?;
    let mut squares = vec![fields.number(2, "first square")?, fields.number(2, "last square")?];
    let captures = fields.number(2, "number of captures")?;
    for _ in 0..captures {
        squares.push(fields.number(2, "captured square")?);
    }
    if !fields.0.trim_ascii().is_empty() {
        return Err("it goes on after its last field".into());
    }
    let names: Vec<String> = squares.iter().map(u32::to_string).collect();
    Ok(names.join(if captures == 0 { "-" } else { "x" }))
}

fn read_take_back(mut fields: Fields) -> Result<(usize, Color), String> {
    Ok((fields.number(3, "move number")? as usize, fields.color()?))
}

/// The standard allows only ASCII, but names come in other code pages too.
fn text(bytes: &[u8]) -> String {
    let decoded = match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    };
    one_line(&decoded).trim().into()
}

/// The rest of a message.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn take(&mut self, width: usize, name: &str) -> Result<&'a [u8], String> {
        self.0.split_off(..width).ok_or_else(|| format!("it is too short for its {name}"))
    }

    fn number(&mut self, width: usize, name: &str) -> Result<u32, String> {
        text(self.take(width, name)?).parse().map_err(|_| format!("its {name} is not a number"))
    }

    /// Moby Dam also writes fractions, such as `.05`.
    fn minutes(&mut self) -> Result<Duration, String> {
        let field = text(self.take(3, "time")?);
        let is_plain = field.chars().all(|c| c.is_ascii_digit() || c == '.');
        match field.parse::<f64>() {
            Ok(minutes) if is_plain => Ok(Duration::from_millis((minutes * 60_000.0).round() as u64)),
            _ => Err("its time is not a number".into()),
        }
    }

    fn color(&mut self) -> Result<Color, String> {
        match self.take(1, "colour")? {
            b"W" => Ok(Color::White),
            b"Z" => Ok(Color::Black),
            _ => Err("a colour is W or Z".into()),
        }
    }

    fn verdict(&mut self) -> Result<Verdict, String> {
        Ok(match self.number(1, "reason")? {
            1 => Verdict::Loss,
            2 => Verdict::Draw,
            3 => Verdict::Win,
            _ => Verdict::Unknown,
        })
    }

    fn position(&mut self) -> Result<String, String> {
        let mut position = String::from(if self.color()? == Color::White { 'W' } else { 'B' });
        for &letter in self.take(SQUARES, "position")? {
            position.push(match letter {
                b'z' => 'b',
                b'Z' => 'B',
                b'w' | b'W' | b'e' => letter.into(),
                _ => return Err("a square is w, z, W, Z or e".into()),
            });
        }
        Ok(position)
    }
}

pub(super) fn game_answer(acceptance: Acceptance) -> String {
    format!("A{NAME:NAME_WIDTH$}{}", acceptance as u8)
}

pub(super) fn our_move(mv: &Move, seconds: u64) -> String {
    let seconds = seconds.min(MOST_SECONDS);
    let mut message = format!("M{seconds:04}{:0>2}{:0>2}{:02}", mv.start(), mv.end(), mv.captured().len());
    for square in mv.captured() {
        message += &format!("{square:0>2}");
    }
    message
}

pub(super) fn game_end(verdict: Verdict, stops: bool) -> String {
    format!("E{}{}", verdict as u8, u8::from(stops))
}

pub(super) fn take_back_answer(is_accepted: bool) -> &'static str {
    if is_accepted { "K0" } else { "K2" }
}

pub(super) fn chat(text: &str) -> String {
    let printable = |c: char| if c.is_ascii_graphic() || c == ' ' { c } else { '?' };
    format!("C{text}").chars().map(printable).take(LONGEST).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_examples_of_the_standard_are_read() {
        let request = GameRequest {
            name: "Tornado voor Windows 4.0".into(),
            color: Color::White,
            time: Duration::from_secs(3600),
            moves: Some(65),
            position: None,
        };
        let examples = [
            ("R01Tornado voor Windows 4.0        W060065A", Message::GameRequest(Ok(request))),
            ("M0012061100", Message::Move("6-11".into())),
            ("M001205250422122320", Message::Move("5x25x22x12x23x20".into())),
            ("E00", Message::GameEnd { verdict: Verdict::Unknown, stops: false }),
            ("B005Z", Message::TakeBack(Ok((5, Color::Black)))),
        ];
        for (text, message) in examples {
            assert_eq!(Message::read(text.as_bytes()), Ok(message));
        }
    }

    #[test]
    fn a_time_may_be_a_fraction_of_a_minute_but_no_other_float() {
        assert_eq!(Fields(b".05").minutes(), Ok(Duration::from_secs(3)));
        for field in [b"inf", b"9e9", b"-10", b"   "] {
            assert!(Fields(field).minutes().is_err());
        }
    }
}
