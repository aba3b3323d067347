//! A player's own mistakes, as puzzles.

use serde_json::{Value, json};

use super::{
    AppError, Outcome, Visit,
    exercises::{Standing, Try},
    request::Line,
    review, view,
};
use crate::{
    api::{Failure, GameSpec},
    coach::{Coach, Verdict},
    play::{PlayError, Session, Shelf},
    store::{Mistake, Progress},
    text::{Finding, Language, say, side},
};

/// An older game is reviewed only when it is opened.
const RECENT_GAMES: usize = 10;

/// Keeps the mistakes and blunders of a finished game of one's own, and gives their ids.
pub(super) fn collect<'a>(
    visit: &Visit,
    session: &Session,
    findings: impl Iterator<Item = &'a Finding>,
) -> Result<Vec<String>, Failure> {
    if session.shelf() != Shelf::Own || session.ending().is_none() {
        return Ok(Vec::new());
    }
    let mut game = session.game().rewound(0);
    let mut mistakes = Vec::new();
    for finding in findings {
        if finding.verdict >= Verdict::Mistake && session.level(game.turn()).is_none() {
            // The moves are kept too, since a repetition can be the mistake.
            let line = GameSpec::of(&game).as_object().cloned().unwrap_or_default();
            let essence = json!([game.variant().name(), game.fen(), finding.played]).to_string();
            let id = format!("mistake-{:08x}", crc32fast::hash(essence.as_bytes()));
            let date = session.tag("Date").map(String::from);
            mistakes.push(Mistake {
                id,
                line,
                played: finding.played.clone(),
                date,
                move_number: game.move_number(),
            });
        }
        game.play(&finding.played)?;
    }
    let ids = mistakes.iter().map(|mistake| mistake.id.clone()).collect();
    Progress::change(&visit.app.store, |progress| {
        for mistake in mistakes {
            progress.add_mistake(mistake);
        }
    })?;
    Ok(ids)
}

/// The newest of one's last finished games whose mistakes have not been looked for.
pub(super) fn unreviewed(visit: &Visit) -> Result<Option<u64>, Failure> {
    let mut ids = Vec::new();
    visit.games().each(|entry| {
        ids.extend((entry.shelf == Shelf::Own && entry.result.is_some()).then_some(entry.id))
    })?;
    ids.sort_unstable();
    let folder = visit.app.store.lock()?;
    Ok(ids.into_iter().rev().take(RECENT_GAMES).find(|&id| !folder.has(&review::file_name(id))))
}

pub(super) fn title(mistake: &Mistake, language: Language) -> String {
    let title =
        say!(language, "mistake-title", number = mistake.move_number, played = mistake.played.as_str());
    mistake.date.iter().fold(title, |title, date| format!("{title} · {date}"))
}

/// Any move that the coach calls good solves it.
pub(super) fn attempt(visit: &Visit, attempt: Try) -> Result<Outcome, Failure> {
    let language = visit.language;
    let progress = Progress::load(&visit.app.store)?;
    let place = progress.mistakes.iter().position(|mistake| mistake.id == attempt.name);
    let place = place.ok_or_else(|| AppError::NoSuchExercise { name: attempt.name.clone() })?;
    let mistake = &progress.mistakes[place];
    let game = Line(mistake.line.clone()).game()?;
    let mut coach = Coach::new(Coach::NODES, visit.cancel.clone());
    let mv = game.parse_move(attempt.moves.last().unwrap_or(&mistake.played))?;
    let rating = coach.rate(&game, &mv).ok_or(PlayError::NoAnswer)?;
    let is_solved = !attempt.moves.is_empty() && rating.verdict <= Verdict::Good;
    let mut standing = Standing {
        state: "open",
        message: None,
        steps: Vec::new(),
        now: game.clone(),
        solution: Some(rating.best.clone()),
    };
    if is_solved {
        let praise = if attempt.shown { say!(language, "solution-shown") } else { say!(language, "solved") };
        let now = game.after(&mv).ok_or(PlayError::Over)?;
        standing = Standing { state: "solved", message: Some(praise), now, solution: None, ..standing };
    } else if !attempt.moves.is_empty() {
        standing.show_wrong(
            rating.sequel.iter().take(2).cloned(),
            format!("{mv}: {}. {}", language.verdict(rating.verdict), say!(language, "find-better")),
        );
    }
    let answer = json!({
        "number": place + 1,
        "title": title(mistake, language),
        "group": say!(language, "own-mistakes"),
        "task": format!("{} {}", say!(language, "you-play", side = side(game.turn())), say!(language, "task-mistake", played = mistake.played.as_str())),
        "side": side(game.turn()),
        "squares": Value::Array(Vec::new()),
        "earlierPlies": game.plies(),
        "played": game.parse_move(&mistake.played).ok().as_ref().map(view::movement),
        "next": progress.mistakes[place + 1..].iter().chain(&progress.mistakes[..place]).map(|next| &next.id).find(|id| !progress.has_solved(id)),
    });
    Ok(standing.into_outcome(visit, answer, &mistake.id, &attempt, !attempt.shown))
}
