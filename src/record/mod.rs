//! Games as PDN, in and out.
//!
//! Bytes become lines (`decode`), tokens (`token`) and records (`reader`), which `replay` plays by the
//! rules. [`Games`] does all of that. [`Record::of_game`] and `to_string` go the other way.

mod decode;
mod game_record;
mod game_type;
mod games;
mod library;
mod reader;
mod readings;
mod replay;
mod rule_tags;
mod scoring;
mod token;
mod utf16;
mod word;
mod writer;

pub(crate) use decode::Lines as TextLines;
pub(crate) use game_record::{Fault, GameResult, Record, RecordedMove};
pub(crate) use games::Games;
pub use library::{RecordError, RecordedGame, read_games};
pub(crate) use reader::Reader;
pub(crate) use replay::Replayed;
pub(crate) use rule_tags::Assumed;
pub(crate) use utf16::FromUtf16;
pub(crate) use word::holds_a_move;
pub(crate) use writer::one_line;
