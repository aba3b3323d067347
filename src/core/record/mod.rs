//! Games as PDN, in and out.
//!
//! Bytes become lines (`lines`), tokens (`token`) and records (`reader`), which `replay` plays by the
//! rules. [`Games`] does all of that. [`Record::of_game`] and `to_string` go the other way.

mod builder;
mod cutegames;
mod error;
mod export;
mod game_record;
mod game_type;
mod games;
mod guess;
mod library;
mod lines;
mod moves;
mod opening;
mod points;
mod power_cut;
mod reader;
mod replay;
mod rule_tags;
mod scoring;
mod stray_rules;
mod token;
mod word;
mod writer;

pub use error::{Fault, PdnError};
pub use export::write_game;
pub use game_record::{BOOK, GameResult, Record, RecordedMove, SideLine};
pub use games::Games;
pub use guess::Guess;
pub use library::{RecordError, RecordedGame, read_games};
pub use lines::{LONGEST_LINE, Lines as TextLines, is_file_mark};
pub use opening::Opening;
pub use power_cut::without_zeros;
pub use reader::Reader;
pub use replay::Replayed;
pub use rule_tags::{Assumed, FORMAT_TAG, MATCH_TAG, is_rule_tag};
pub use word::{holds_a_move, opens_with_tag};
pub use writer::one_line;
