//! The tags that say by which rules, and from which position, a game was played.

use super::Record;
use crate::rules::{Game, Settings, Variant, excerpt};

/// The rules of a record whose own tags do not give them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Assumed {
    /// `None` asks for a guess.
    pub variant: Option<Variant>,
    pub settings: Settings,
}

type Setting = fn(&mut Settings) -> &mut u32;

const SETTINGS: [(&str, Setting); 3] = [
    ("HomeDeadline", |settings| &mut settings.home_deadline),
    ("MoveLimit", |settings| &mut settings.move_limit),
    ("MirrorLimit", |settings| &mut settings.mirror_limit),
];

pub(super) fn of_game(game: &Game) -> Vec<(String, String)> {
    let mut tags = vec![("Variant".into(), game.variant().to_string())];
    for (name, setting) in SETTINGS {
        let value = *setting(&mut game.settings());
        if value != *setting(&mut Settings::default()) {
            tags.push((name.into(), value.to_string()));
        }
    }
    if game.start_fen() != Game::new(game.variant(), game.settings()).fen() {
        tags.push(("FEN".into(), game.start_fen()));
    }
    tags
}

/// The variant that a record names, if it names one.
pub(super) fn variant(record: &Record) -> Result<Option<Variant>, String> {
    match (given(record, "Variant"), given(record, "GameType")) {
        (Some(name), _) => name.parse::<Variant>().map(Some).map_err(|error| error.to_string()),
        (None, Some(number)) => Err(format!("GameType {} is not a game that ugolki plays", excerpt(number))),
        (None, None) => Ok(None),
    }
}

/// The position before a record's first move. `variant` and `settings` serve where it has no tags.
pub(super) fn start(record: &Record, variant: Variant, mut settings: Settings) -> Result<Game, String> {
    let variant = self::variant(record)?.unwrap_or(variant);
    for (name, setting) in SETTINGS {
        if let Some(text) = given(record, name) {
            let number = text.parse().ok().filter(|&number| number <= Settings::MAX);
            *setting(&mut settings) = number.ok_or_else(|| {
                format!("{name} takes a move number from 0 to {}, not '{}'", Settings::MAX, excerpt(text))
            })?;
        }
    }
    match given(record, "FEN") {
        None => Ok(Game::new(variant, settings)),
        Some(fen) => Game::from_fen(variant, settings, fen).map_err(|error| error.to_string()),
    }
}

fn given<'a>(record: &'a Record, name: &str) -> Option<&'a str> {
    record.tag(name).map(str::trim).filter(|value| !matches!(*value, "" | "?"))
}
