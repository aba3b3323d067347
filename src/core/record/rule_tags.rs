//! The tags that say by which rules, and from which position, a game was played.

use super::{PdnError, Record, game_type::GameType, moves, scoring::Scoring};
use crate::rules::{Color, Game, HOUSE_RULES, HouseRule, Settings, USUAL_DEADLINE, Variant, draughts::Goal};

/// These mark a saved game, and a game of a match.
pub const FORMAT_TAG: &str = "UgolkiFormat";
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

pub(super) fn of_game(game: &Game) -> Vec<(String, String)> {
    let dialect = game.variant().dialect();
    let mut tags = Vec::from_iter(dialect.map(|dialect| ("GameType".into(), dialect.game_type.to_string())));
    // The standard has no number for the losing games.
    if dialect.is_none_or(|dialect| dialect.goal == Goal::Lose) {
        tags.push(("Variant".into(), game.variant().to_string()));
    }
    let unusual =
        HouseRule::of(game.variant()).filter(|rule| !rule.is_usual(game.variant(), game.settings()));
    tags.extend(unusual.map(|rule| (rule.tag.into(), rule.text(game.settings()))));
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

/// The variant that a record names, if it names one. `GameType` comes before a name that we do not know.
pub(super) fn variant(record: &Record) -> Result<Option<Variant>, PdnError> {
    let says_nothing = |name: &str| ["standard", "from position"].contains(&name.to_lowercase().as_str());
    let named = given(record, "Variant").filter(|name| !says_nothing(name)).map(|name| {
        let lower = name.to_lowercase();
        let bare = lower.trim_end_matches(" draughts").trim_end_matches(" checkers");
        named_with_white_first(record).map_or_else(|| Ok(bare.parse().or_else(|_| name.parse())?), Ok)
    });
    match (named, given(record, "GameType")) {
        (None | Some(Err(_)), Some(text)) => GameType::parse(text).map(|game_type| Some(game_type.variant)),
        (named, _) => named.transpose(),
    }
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

fn named_with_white_first(record: &Record) -> Option<Variant> {
    let name = given(record, "Variant")?.to_lowercase();
    Variant::all().find(|variant| variant.row().white_first_names.contains(&name.as_str()))
}

/// Our own files leave out only the usual deadline, whatever their variant's own is.
fn is_ours(record: &Record) -> bool {
    let is_from_match = record.tag(MATCH_TAG).is_some() && record.tag("Seats").is_some();
    is_from_match || record.tag(FORMAT_TAG).is_some()
}

/// The position before a record's first move. `variant` and `settings` serve where it has no tags.
pub(super) fn start(record: &Record, variant: Variant, mut settings: Settings) -> Result<Game, PdnError> {
    let variant = self::variant(record)?.unwrap_or(variant);
    if is_ours(record) {
        settings.home_deadline = USUAL_DEADLINE;
    }
    for rule in HouseRule::of(variant) {
        if let Some(text) = given(record, rule.tag) {
            (rule.set)(&mut settings, rule.read(rule.tag, text)?);
        }
    }
    let first = first_player(record, variant);
    let from = |fen: &str| Ok(numbered_as(record, Game::from_fen(variant, settings, fen)?));
    let Some(fen) = given(record, "FEN") else { return Ok(opened_by(first, Game::new(variant, settings))) };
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
    let by_type = given(record, "GameType").and_then(|text| GameType::parse(text).ok()?.first);
    let by_name = named_with_white_first(record).map(|_| Color::White);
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
