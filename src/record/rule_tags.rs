//! The tags that say by which rules, and from which position, a game was played.

use super::{Record, game_type::GameType, moves, scoring::Scoring};
use crate::rules::{Color, Finish, Game, Settings, Variant, draughts::Goal, excerpt};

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

const FINISH: &str = "Finish";

/// Other programs' names for English draughts. They put the first player at the bottom, as White.
const ENGLISH_WITH_WHITE_FIRST: [&str; 2] = ["american/english", "american checkers"];

pub(super) fn of_game(game: &Game) -> Vec<(String, String)> {
    let dialect = game.variant().dialect();
    let mut tags = Vec::from_iter(dialect.map(|dialect| ("GameType".into(), dialect.game_type.to_string())));
    // The standard has no number for the losing games.
    if dialect.is_none_or(|dialect| dialect.goal == Goal::Lose) {
        tags.push(("Variant".into(), game.variant().to_string()));
    }
    for (name, setting) in SETTINGS.into_iter().filter(|_| dialect.is_none()) {
        let value = *setting(&mut game.settings());
        if value != *setting(&mut Settings::default()) {
            tags.push((name.into(), value.to_string()));
        }
    }
    if game.variant().has_home_rule() && game.settings().finish != Finish::default() {
        tags.push((FINISH.into(), game.settings().finish.to_string()));
    }
    if game.start_fen() != Game::new(game.variant(), game.settings()).fen() {
        tags.push(("FEN".into(), game.start_fen()));
    }
    tags
}

/// Makes a record's tags say in our own words how `game` was played.
pub(super) fn respell(record: &mut Record, game: &Game) {
    if has_white_first_by_name(record) {
        record.set_tag("Variant", game.variant());
    }
    of_game(game).into_iter().for_each(|(name, value)| record.set_tag(&name, value));
}

/// The variant that a record names, if it names one. `GameType` comes before a name that we do not know.
pub(super) fn variant(record: &Record) -> Result<Option<Variant>, String> {
    let says_nothing = |name: &str| ["standard", "from position"].contains(&name.to_lowercase().as_str());
    let named = given(record, "Variant").filter(|name| !says_nothing(name)).map(|name| {
        let lower = if has_white_first_by_name(record) { "english".into() } else { name.to_lowercase() };
        let bare = lower.trim_end_matches(" draughts").trim_end_matches(" checkers");
        bare.parse::<Variant>().or_else(|_| name.parse()).map_err(|error| error.to_string())
    });
    match (named, given(record, "GameType")) {
        (None | Some(Err(_)), Some(text)) => GameType::parse(text).map(|game_type| Some(game_type.variant)),
        (named, _) => named.transpose(),
    }
}

fn has_white_first_by_name(record: &Record) -> bool {
    let is_known = |name: &str| ENGLISH_WITH_WHITE_FIRST.iter().any(|known| known.eq_ignore_ascii_case(name));
    given(record, "Variant").is_some_and(is_known)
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
    if let Some(text) = given(record, FINISH).filter(|_| variant.has_home_rule()) {
        settings.finish = text.parse::<Finish>().map_err(|error| error.to_string())?;
    }
    let first = first_player(record, variant);
    let from = |fen: &str| Game::from_fen(variant, settings, fen).map_err(|error| error.to_string());
    let Some(fen) = given(record, "FEN") else { return Ok(opened_by(first, Game::new(variant, settings))) };
    let Some(pieces) = fen.strip_prefix("?:") else { return from(fen) };
    // The side to move is unknown: it is the one that can play the first move.
    let [likelier, other] = [first, !first].map(|turn| from(&format!("{}:{pieces}", letter(turn))));
    let can_begin = |start: &Result<Game, String>| {
        start.as_ref().is_ok_and(|game| record.moves.first().is_none_or(|mv| moves::could_be(game, &mv.text)))
    };
    if !can_begin(&likelier) && can_begin(&other) { other } else { likelier }
}

/// The side that moves first and has its points written first. The tags may change it.
pub(super) fn first_player(record: &Record, variant: Variant) -> Color {
    let by_type = given(record, "GameType").and_then(|text| GameType::parse(text).ok()?.first);
    let by_name = has_white_first_by_name(record).then_some(Color::White);
    by_type.or(by_name).filter(|_| variant.dialect().is_some()).unwrap_or(Scoring::of(variant).first)
}

fn letter(color: Color) -> char {
    if color == Color::White { 'W' } else { 'B' }
}

/// A game of draughts at its start, with `first` to move.
fn opened_by(first: Color, game: Game) -> Game {
    if game.turn() == first {
        return game;
    }
    let fen = format!("{}{}", letter(first), &game.fen()[1..]);
    Game::from_fen(game.variant(), game.settings(), &fen).unwrap_or(game)
}

fn given<'a>(record: &'a Record, name: &str) -> Option<&'a str> {
    record.tag(name).map(str::trim).filter(|value| !matches!(*value, "" | "?"))
}
