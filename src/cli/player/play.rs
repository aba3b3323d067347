//! `ugolki play`: starts, resumes or lists games.

use std::{cmp::Reverse, time::Duration};

use anyhow::{Context, anyhow};
use clap::{Args, ValueEnum, value_parser};
use serde_json::json;
use ugolki_app::{
    coach::Cancel,
    play::{Computer, GameSummary, PlayError, SavedGames, Session, Shelf, TimeControl},
    store::Store,
    text::{Language, say},
};
use ugolki_core::{
    engine::Level,
    rules::{Color, Game},
};
use ugolki_files::Folder;

use super::{LanguageArg, console::report_damage, game::Table};
use crate::cli::{
    output::{print, warn},
    rules_args::RulesArgs,
};

const NEW_GAME: [&str; 6] = ["level", "skill", "color", "two_players", "clock", "fen"];

#[derive(Args)]
#[command(after_help = "Examples:
  ugolki play --level Novice
  ugolki play --variant russian --color black --clock blitz
  ugolki play --resume")]
pub(in crate::cli) struct Arguments {
    /// The computer's level: Novice, Amateur, Strong or Master
    #[arg(long, default_value = "Amateur")]
    level: Level,
    /// The computer's level on a finer scale, from 0 to 20, which is Master
    #[arg(long, value_name = "N", conflicts_with = "level", value_parser = value_parser!(u32).range(0..=20))]
    skill: Option<u32>,
    /// The side that you play
    #[arg(long, alias = "colour", value_enum, ignore_case = true, default_value_t = Side::White)]
    color: Side,
    /// Two people at one board
    #[arg(long, conflicts_with_all = ["level", "skill", "color"])]
    two_players: bool,
    /// blitz (3+2), rapid (15+10), classic (60+30), or MINUTES+SECONDS [default: no clock]
    #[arg(long)]
    clock: Option<TimeControl>,
    /// The position to start from
    #[arg(long, value_name = "F")]
    fen: Option<String>,
    /// Go on with saved game N [default: the newest that is unfinished]
    #[arg(long, value_name = "N", conflicts_with_all = NEW_GAME.into_iter().chain(RulesArgs::ids()))]
    resume: Option<Option<u64>>,
    /// List the saved games
    #[arg(long, conflicts_with = "resume")]
    list: bool,
    /// With --list, write one JSON object a line
    #[arg(long, requires = "list")]
    json: bool,
    /// Do not rate your moves
    #[arg(long)]
    no_coach: bool,
    /// The most that the computer thinks about a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = Computer::MOVE_MILLISECONDS, value_parser = value_parser!(u64).range(1..=3_600_000))]
    movetime: u64,
    /// Fixes the computer's choices; 0 varies them
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(0..=i64::from(i32::MAX)))]
    seed: u32,
    #[command(flatten)]
    language: LanguageArg,
    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    White,
    Black,
    Random,
}

pub(super) fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let store = Store::new(Folder::of_user()?);
    let language = arguments.language.get();
    let outcome = start(arguments, SavedGames(&store), language);
    report_damage(&store, language);
    outcome.map_err(|error| match error.downcast_ref::<PlayError>() {
        Some(refusal) => anyhow!(language.refusal(refusal)),
        None => error,
    })
}

fn start(arguments: &Arguments, games: SavedGames, language: Language) -> anyhow::Result<()> {
    if arguments.list {
        return list(games, language, arguments.json);
    }
    let id = match arguments.resume {
        None => games.save_new(&new_session(arguments)?)?,
        Some(Some(id)) => id,
        Some(None) => {
            newest_unfinished(games, language)?.with_context(|| say!(language, "nothing-to-resume"))?
        }
    };
    let computer =
        Computer::new(Duration::from_millis(arguments.movetime), arguments.seed, Cancel::default());
    Table::new(games, id, language, computer, !arguments.no_coach)?.run()
}

fn new_session(arguments: &Arguments) -> Result<Session, PlayError> {
    let variant = arguments.rules.variant();
    let settings = arguments.rules.settings();
    let game = match &arguments.fen {
        None => Game::new(variant, settings),
        Some(fen) => Game::from_fen(variant, settings, fen)?,
    };
    let person = match arguments.color {
        Side::White => Color::White,
        Side::Black => Color::Black,
        Side::Random => Color::BOTH[usize::from(rand::random::<bool>())],
    };
    let level = arguments.skill.map_or(arguments.level, Level::of_skill);
    Ok(Session::new(game, (!arguments.two_players).then_some((!person, level)), arguments.clock))
}

/// Those that have not been removed, the newest first.
fn entries(games: SavedGames, language: Language) -> Result<Vec<GameSummary>, PlayError> {
    let mut entries = Vec::new();
    let unreadable = games.each(|entry| entries.extend((entry.shelf != Shelf::Removed).then_some(entry)))?;
    for error in unreadable.iter() {
        warn(language.refusal(error));
    }
    entries.sort_unstable_by_key(|entry| Reverse(entry.id));
    Ok(entries)
}

/// One's own game comes before an imported one, and a game that has begun before one without a move.
fn newest_unfinished(games: SavedGames, language: Language) -> Result<Option<u64>, PlayError> {
    let open = entries(games, language)?.into_iter().filter(|entry| entry.result.is_none());
    Ok(open.min_by_key(|entry| (entry.shelf != Shelf::Own, entry.plies == 0)).map(|entry| entry.id))
}

fn list(games: SavedGames, language: Language, as_json: bool) -> anyhow::Result<()> {
    for GameSummary { id, shelf, variant, seats, date, plies, result, .. } in entries(games, language)? {
        let [white, black] = Color::BOTH.map(|color| language.seat(&seats[color.index()], color));
        let date = date.unwrap_or_default();
        let result = result.as_deref().unwrap_or("*");
        if as_json {
            print(json!({
                "id": id, "date": date, "variant": variant, "white": white, "black": black, "plies": plies,
                "result": result, "imported": shelf == Shelf::Imported, "file": games.path(id).to_string_lossy(),
            }))?;
        } else {
            let variant = language.variant(variant.parse()?);
            print(format_args!("{id:>4}  {date:<10}  {result:<7}  {white} – {black}, {variant}"))?;
        }
    }
    Ok(())
}
