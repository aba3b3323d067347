//! The tags that say by which rules, and from which position, a game was played.

use super::{Record, game_type::GameType, scoring::Scoring};
use crate::rules::{Color, Game, Settings, Variant, draughts::Goal, excerpt};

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
    let dialect = game.variant().dialect();
    let mut tags = Vec::from_iter(dialect.map(|dialect| ("GameType".into(), dialect.game_type.to_string())));
    // The losing games have no number of their own.
    if dialect.is_none_or(|dialect| dialect.goal == Goal::Lose) {
        tags.push(("Variant".into(), game.variant().to_string()));
    }
    for (name, setting) in SETTINGS.into_iter().filter(|_| dialect.is_none()) {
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
    let says_nothing = |name: &str| ["standard", "from position"].contains(&name.to_lowercase().as_str());
    let name = given(record, "Variant").filter(|name| !says_nothing(name));
    match (name, given(record, "GameType")) {
        (Some(name), _) => name.parse::<Variant>().map(Some).map_err(|error| error.to_string()),
        (None, Some(text)) => GameType::parse(text).map(|game_type| Some(game_type.variant)),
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
        None => Ok(opened_by(first_player(record, variant), Game::new(variant, settings))),
        Some(fen) => Game::from_fen(variant, settings, fen).map_err(|error| error.to_string()),
    }
}

/// The side that moves first and has its points written first. The long `GameType` may change it.
pub(super) fn first_player(record: &Record, variant: Variant) -> Color {
    let game_type = given(record, "GameType").and_then(|text| GameType::parse(text).ok());
    game_type
        .filter(|_| variant.dialect().is_some())
        .map_or(Scoring::of(variant).first, |game_type| game_type.first)
}

/// A game of draughts at its start, with `first` to move.
fn opened_by(first: Color, game: Game) -> Game {
    if game.turn() == first {
        return game;
    }
    let fen = format!("{}{}", if first == Color::White { 'W' } else { 'B' }, &game.fen()[1..]);
    Game::from_fen(game.variant(), game.settings(), &fen).unwrap_or(game)
}

fn given<'a>(record: &'a Record, name: &str) -> Option<&'a str> {
    record.tag(name).map(str::trim).filter(|value| !matches!(*value, "" | "?"))
}
