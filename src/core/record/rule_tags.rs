//! The tags that say by which rules, and from which position, a game was played.

use super::{PdnError, Record, game_type::GameType, moves, scoring::Scoring};
use crate::rules::{Color, Game, HOUSE_RULES, HouseRule, Settings, USUAL_DEADLINE, Variant, draughts::Goal};

/// This tag marks a saved game.
pub const FORMAT_TAG: &str = "UgolkiFormat";
/// What sites and libraries call the plain game of a `GameType`.
const USUAL_GAME_NAMES: [&str; 4] =
    ["standard", "normal", "from position", "standard (international) checkers"];
/// This tag marks a game of a match.
pub const MATCH_TAG: &str = "Match";

/// The rules of a record whose own tags do not give them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assumed {
    /// `None` asks for a guess.
    pub variant: Option<Variant>,
    pub settings: Settings,
}

pub fn is_rule_tag(name: &str) -> bool {
    let house_rules = HOUSE_RULES.iter().map(|rule| rule.tag);
    ["GameType", "Variant", "FEN", "SetUp"]
        .into_iter()
        .chain(house_rules)
        .any(|tag| tag.eq_ignore_ascii_case(name))
}

/// The tags that state a game's rules and its first position.
pub(super) fn of_game(game: &Game) -> Vec<(String, String)> {
    let dialect = game.variant().dialect();
    let mut tags = Vec::new();
    if let Some(dialect) = dialect {
        tags.push(("GameType".into(), dialect.game_type.to_string()));
    }
    // The standard has no number for the losing games.
    if dialect.is_none_or(|dialect| dialect.goal == Goal::Lose) {
        tags.push(("Variant".into(), game.variant().to_string()));
    }
    for rule in HouseRule::of(game.variant()) {
        if !rule.is_usual(game.variant(), game.settings()) {
            tags.push((rule.tag.into(), rule.text(game.settings())));
        }
    }
    if game.start_fen() != Game::new(game.variant(), game.settings()).fen() {
        tags.push(("FEN".into(), game.start_fen()));
    }
    tags
}

/// Makes a record's tags say in our own words how `game` was played.
pub(super) fn respell(record: &mut Record, game: &Game) {
    if named_with_white_first(record).is_some() {
        record.set_tag("Variant", game.variant());
    }
    for (name, value) in of_game(game) {
        record.set_tag(&name, value);
    }
}

/// The variant that a record names, if it names one. A `Variant` tag comes before `GameType`, since the games
/// that have no number of their own carry that of their parent.
pub(super) fn variant(record: &Record) -> Result<Option<Variant>, PdnError> {
    let by_number = || match tag_value(record, "GameType") {
        Some(text) => Ok(Some(GameType::parse(text)?.variant)),
        None => Ok(None),
    };
    match named_variant(record) {
        Ok(Some(variant)) => Ok(Some(variant)),
        Ok(None) => by_number(),
        Err(unknown) => match by_number()? {
            // A library may hold such a game from version 0.2, which went by the number.
            Some(variant) if is_ours(record) => Ok(Some(variant)),
            _ => Err(unknown),
        },
    }
}

/// The variant that the `Variant` tag names.
fn named_variant(record: &Record) -> Result<Option<Variant>, PdnError> {
    let Some(name) = tag_value(record, "Variant") else { return Ok(None) };
    let lower = name.to_lowercase();
    if USUAL_GAME_NAMES.contains(&lower.as_str()) {
        return Ok(None);
    }
    if let Some(variant) = named_with_white_first(record) {
        return Ok(Some(variant));
    }
    let bare = lower.trim_end_matches(" draughts").trim_end_matches(" checkers");
    Ok(Some(bare.parse().or_else(|_| name.parse())?))
}

/// The name of the first variant whose home is a block of this many files and ranks.
pub(super) fn name_of_home([files, ranks]: [usize; 2]) -> String {
    let fits = |variant: &Variant| {
        Game::new(*variant, Settings::default()).board().cells.iter().all(|cell| {
            (cell.home == Some(Color::White)) == (cell.square.column() < files && cell.square.row() < ranks)
        })
    };
    let found = Variant::all().filter(|variant| variant.has_home_rule()).find(fits);
    found.map_or_else(|| format!("{files}x{ranks}"), |variant| variant.to_string())
}

/// The variant, if the record calls it by a name under which White moves first, though Black usually does.
fn named_with_white_first(record: &Record) -> Option<Variant> {
    let name = tag_value(record, "Variant")?.to_lowercase();
    Variant::all().find(|variant| variant.info().white_first_names.contains(&name.as_str()))
}

/// Whether this program wrote the record. Our files leave out only the usual deadline, whatever their
/// variant's own is.
fn is_ours(record: &Record) -> bool {
    let is_from_match = record.tag(MATCH_TAG).is_some() && record.tag("Seats").is_some();
    is_from_match || record.tag(FORMAT_TAG).is_some()
}

/// The position before a record's first move. `variant` and `settings` serve where it has no tags.
pub(super) fn start(record: &Record, variant: Variant, mut settings: Settings) -> Result<Game, PdnError> {
    let variant = self::variant(record)?.unwrap_or(variant);
    if is_ours(record) {
        settings.home_deadline = USUAL_DEADLINE;
    } else {
        super::stray_rules::check(record)?;
    }
    for rule in HouseRule::of(variant) {
        if let Some(text) = tag_value(record, rule.tag) {
            (rule.set)(&mut settings, rule.read(rule.tag, text)?);
        }
    }
    let first = first_player(record, variant);
    let from = |fen: &str| Ok(numbered_as(record, Game::from_fen(variant, settings, fen)?));
    let Some(fen) = tag_value(record, "FEN") else {
        return Ok(opened_by(first, Game::new(variant, settings)));
    };
    let Some(pieces) = fen.strip_prefix("?:") else { return from(fen) };
    // The side to move is unknown: it is the one that can play the first move.
    let [likelier, other] = [first, !first].map(|turn| from(&format!("{}:{pieces}", letter(turn))));
    let can_begin = |start: &Result<Game, PdnError>| {
        start.as_ref().is_ok_and(|game| record.moves.first().is_none_or(|mv| moves::could_be(game, &mv.text)))
    };
    if !can_begin(&likelier) && can_begin(&other) { other } else { likelier }
}

/// A FEN of draughts need not give the move number, which the first move then does.
fn numbered_as(record: &Record, game: Game) -> Game {
    match record.first_number {
        Some(number) if !game.variant().is_race() && game.move_number() == 1 => {
            let fen = format!("{}:F{number}", game.start_fen());
            Game::from_fen(game.variant(), game.settings(), &fen).unwrap_or(game)
        }
        _ => game,
    }
}

/// The side that moves first and has its points written first. The tags may change it.
pub(super) fn first_player(record: &Record, variant: Variant) -> Color {
    let usual = Scoring::of(variant).first;
    if variant.dialect().is_none() {
        return usual;
    }
    let by_type = tag_value(record, "GameType").and_then(|text| GameType::parse(text).ok()?.first);
    let by_name = named_with_white_first(record).map(|_| Color::White);
    by_type.or(by_name).unwrap_or(usual)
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

/// A tag's value, unless that is empty or a question mark.
fn tag_value<'a>(record: &'a Record, name: &str) -> Option<&'a str> {
    record.tag(name).map(str::trim).filter(|value| !matches!(*value, "" | "?"))
}
