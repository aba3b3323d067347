//! A player's own mistakes, as puzzles.

use serde_json::Value;
use ugolki_core::rules::Variant;

use super::{
    Context, Failure, GameFields, RequestError,
    exercises::{ExerciseEntry, ExerciseState, Standing, Task, TryExercise, read_move},
    review,
    view::MoveView,
};
use crate::{
    coach::Verdict,
    play::{PlayError, Session, Shelf},
    store::{Mistake, Progress},
    text::{Finding, Language, say, side},
};

/// An older game is reviewed only when it is opened.
const RECENT_GAMES: usize = 10;

/// Only a finished game of one's own does.
pub(super) fn gives_puzzles(session: &Session) -> bool {
    session.shelf() == Shelf::Own && session.ending().is_some()
}

/// Keeps the mistakes and blunders of a game that gives puzzles, and returns their ids.
pub(super) fn collect<'a>(
    context: &Context,
    session: &Session,
    findings: impl Iterator<Item = &'a Finding>,
) -> Result<Vec<String>, Failure> {
    if !gives_puzzles(session) {
        return Ok(Vec::new());
    }
    let mut game = session.game().rewound(0);
    let mut mistakes = Vec::new();
    for finding in findings {
        if finding.verdict >= Verdict::Mistake && session.level(game.turn()).is_none() {
            // The moves are kept too, since a repetition can be the mistake.
            let GameFields(line) = GameFields::of(&game);
            let essence = Value::from([game.variant().name(), &game.fen(), &finding.played]).to_string();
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
    Progress::change(&context.app.store, |progress| {
        for mistake in mistakes {
            progress.add_mistake(mistake);
        }
    })?;
    Ok(ids)
}

/// The newest of one's last finished games whose mistakes have not been looked for.
pub(super) fn unreviewed(context: &Context) -> Result<Option<u64>, Failure> {
    let mut ids = Vec::new();
    context.games().each(|entry| {
        if entry.shelf == Shelf::Own && entry.result.is_some() {
            ids.push(entry.id);
        }
    })?;
    ids.sort_unstable();
    for id in ids.into_iter().rev().take(RECENT_GAMES) {
        // A game that cannot be read must not keep the puzzles from being listed.
        if let Ok(session) = context.games().load(id)
            && gives_puzzles(&session)
            && !review::has_given_puzzles(context, id, session.game())
        {
            return Ok(Some(id));
        }
    }
    Ok(None)
}

pub(super) fn entries(progress: &Progress, language: Language) -> Vec<ExerciseEntry> {
    let mut entries = Vec::new();
    for (mistake, number) in progress.mistakes.iter().zip(1..) {
        let name = mistake.line.get("variant").and_then(Value::as_str);
        let variant: Variant = name.and_then(|name| name.parse().ok()).unwrap_or_default();
        entries.push(ExerciseEntry {
            id: mistake.id.clone(),
            number,
            title: title(mistake, language),
            group: language.variant(variant),
            part: say!(language, "own-mistakes"),
            variant: variant.name(),
            own: true,
            solved: progress.has_solved(&mistake.id),
            failed: progress.has_failed(&mistake.id),
        });
    }
    entries
}

fn title(mistake: &Mistake, language: Language) -> String {
    let title =
        say!(language, "mistake-title", number = mistake.move_number, played = mistake.played.as_str());
    match &mistake.date {
        Some(date) => format!("{title} · {date}"),
        None => title,
    }
}

/// Any move that the coach calls good solves it.
pub(super) fn attempt(context: &mut Context, tried: &TryExercise) -> Result<ExerciseState, Failure> {
    let language = context.language;
    let progress = Progress::load(&context.app.store)?;
    let index = progress.mistakes.iter().position(|mistake| mistake.id == tried.name);
    let index = index.ok_or_else(|| RequestError::NoSuchExercise { name: tried.name.clone() })?;
    let mistake = &progress.mistakes[index];
    let game = GameFields(mistake.line.clone()).game()?;
    let played = game.parse_move(&mistake.played)?;

    // Before the first try, the rating of the mistake itself gives the best move.
    let mv = read_move(&game, tried.moves.last().unwrap_or(&mistake.played))?;
    let rating = context.coach(&game)?.rate(&game, &mv).ok_or(PlayError::NoAnswer)?;
    let open = Standing::open(&game, &[rating.best], language);
    let standing = if tried.moves.is_empty() {
        open
    } else if rating.verdict <= Verdict::Good {
        let praise = if tried.shown { say!(language, "solution-shown") } else { say!(language, "solved") };
        Standing::solved(&game.after(&mv).ok_or(PlayError::Over)?, praise, language)
    } else {
        let words = format!("{}. {}", language.verdict(rating.verdict), say!(language, "find-better"));
        let with_its_answer = &rating.sequel[..rating.sequel.len().min(2)];
        open.after_wrong(&game, with_its_answer, words, language)?
    };

    let others = progress.mistakes[index + 1..].iter().chain(&progress.mistakes[..index]);
    let next = others.map(|other| &other.id).find(|id| !progress.has_solved(id));
    let you_play = say!(language, "you-play", side = side(game.turn()));
    let task = Task {
        name: mistake.id.clone(),
        number: index + 1,
        title: title(mistake, language),
        group: say!(language, "own-mistakes"),
        introduction: None,
        text: format!("{you_play} {}", say!(language, "task-mistake", played = mistake.played.as_str())),
        side: game.turn().into(),
        squares: Vec::new(),
        played: Some(MoveView::of(&played)),
        earlier_plies: game.plies(),
        next: next.cloned(),
    };
    Ok(ExerciseState { task, standing })
}
