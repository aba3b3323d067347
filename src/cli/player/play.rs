//! `ugolki play`: starts, resumes or lists games.

use std::{ops::RangeInclusive, path::Path, time::Duration};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum, value_parser};
use serde_json::json;
use ugolki_app::{
    coach::Cancel,
    play::{Computer, SavedGames, Shelf, TimeControl},
    requests::{
        App, GameFields,
        games::NewGame,
        library::{GameEntry, ListGames},
        view::{BySide, Side},
    },
    text::{Language, say},
};
use ugolki_core::{engine::Level, rules::Game};

use super::{
    LanguageArg,
    client::{Client, Refused, open_app},
    game::GameLoop,
};
use crate::cli::{output::print, rules_args::RulesArgs};

const NEW_GAME: [&str; 7] = ["level", "skill", "elo", "color", "two_players", "clock", "fen"];
const ELO_RANGE: RangeInclusive<i64> = *Level::ELO_RANGE.start() as i64..=*Level::ELO_RANGE.end() as i64;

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
    /// The computer's level as a rating, on a scale of engines and not of people
    #[arg(long, value_name = "N", conflicts_with_all = ["level", "skill"], value_parser = value_parser!(u32).range(ELO_RANGE))]
    elo: Option<u32>,
    /// The side that you play
    #[arg(long, alias = "colour", value_enum, ignore_case = true, default_value_t = ColorArg::White)]
    color: ColorArg,
    /// Two people at one board
    #[arg(long, conflicts_with_all = ["level", "skill", "elo", "color"])]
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
enum ColorArg {
    White,
    Black,
    Random,
}

pub(super) fn run(arguments: &Arguments, binary: &Path) -> Result<()> {
    let app = open_app(binary, None)?;
    let language = arguments.language.get();
    let mut client = Client::new(&app, language);
    if arguments.list {
        return list(&app, client.call(ListGames::default())?.games, arguments.json);
    }
    let id = match arguments.resume {
        None => client.call(new_game(arguments, language)?)?.game,
        Some(Some(id)) => id,
        Some(None) => newest_unfinished(&mut client)?.with_context(|| say!(language, "nothing-to-resume"))?,
    };
    let move_time = Duration::from_millis(arguments.movetime);
    client.set_computer(Computer::new(move_time, arguments.seed, Cancel::default()));
    GameLoop::new(&app, client, id, !arguments.no_coach)?.run()
}

fn new_game(arguments: &Arguments, language: Language) -> Result<NewGame, Refused> {
    let rules = &arguments.rules;
    let start = match &arguments.fen {
        None => rules.start(),
        Some(fen) => Game::from_fen(rules.variant(), rules.settings(), fen)
            .map_err(|error| Refused::new(error, language))?,
    };
    let skill = arguments.skill.unwrap_or(arguments.level.skill().into());
    let side = match arguments.color {
        ColorArg::White => Some(Side::White),
        ColorArg::Black => Some(Side::Black),
        ColorArg::Random => None,
    };
    let in_minutes =
        |clock: TimeControl| format!("{}+{}", clock.base.as_secs_f64() / 60.0, clock.increment.as_secs());
    Ok(NewGame {
        line: Some(GameFields::of(&start)),
        skill: if arguments.two_players { None } else { Some(skill) },
        elo: arguments.elo,
        side,
        clock: arguments.clock.map(in_minutes),
    })
}

/// One's own game comes before an imported one, and a game that has begun before one without a move.
fn newest_unfinished(client: &mut Client) -> Result<Option<u64>> {
    let unfinished = client.call(ListGames { result: Some("*".into()), ..ListGames::default() })?.games;
    Ok(unfinished
        .iter()
        .min_by_key(|entry| (entry.shelf != Shelf::Own, entry.plies == 0))
        .map(|entry| entry.id))
}

fn list(app: &App, games: Vec<GameEntry>, as_json: bool) -> Result<()> {
    for GameEntry { id, shelf, variant, variant_name, players, date, plies, result, .. } in games {
        let BySide { white, black } = players;
        let date = date.unwrap_or_default();
        let result = result.as_deref().unwrap_or("*");
        if as_json {
            print(json!({
                "id": id,
                "date": date,
                "variant": variant_name,
                "white": white,
                "black": black,
                "plies": plies,
                "result": result,
                "imported": shelf == Shelf::Imported,
                "file": SavedGames(&app.store).path(id).to_string_lossy(),
            }))?;
        } else {
            print(format_args!("{id:>4}  {date:<10}  {result:<7}  {white} – {black}, {variant}"))?;
        }
    }
    Ok(())
}
