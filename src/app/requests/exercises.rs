//! The course and the puzzles.

use serde::Deserialize;
use serde_json::{Value, json};
use ugolki_core::rules::{Game, Move};

use super::{Answered, AppError, Outcome, Visit, mistakes, view};
use crate::{
    api::Failure,
    coach::{Answer, Attempt, Collection, Exercise},
    store::{Mistake, Progress},
    text::{say, side},
};

#[derive(Deserialize)]
pub(super) struct Listing {
    /// The course, or else the puzzles.
    #[serde(default)]
    lessons: bool,
}

/// The page sends its own moves so far. The replies are always the same, so nothing is kept between requests.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Try {
    lessons: bool,
    /// An id, or a number.
    pub name: String,
    pub moves: Vec<String>,
    /// Whether a move of the solution has been shown in this try, and whether it has had a wrong move.
    pub shown: bool,
    slipped: bool,
}

#[derive(Deserialize)]
pub(super) struct Tried {
    name: String,
    solved: bool,
    failed: bool,
    answer: Value,
}

fn collection(lessons: bool) -> Collection {
    if lessons { Collection::Lessons } else { Collection::Puzzles }
}

pub(super) fn list(visit: &Visit, Listing { lessons }: Listing) -> Answered {
    let language = visit.language;
    let progress = Progress::load(&visit.app.store)?;
    let tile = |id: &str, number: usize, [title, group, part]: [String; 3]| {
        let solved = progress.has_solved(id);
        let failed = !lessons && progress.has_failed(id);
        json!({ "id": id, "number": number, "title": title, "group": group, "part": part, "solved": solved, "failed": failed })
    };
    let built_in = collection(lessons).exercises().iter().map(|exercise: &Exercise| {
        let words =
            [language.title(exercise), language.group(exercise), language.variant(exercise.start.variant())];
        tile(exercise.id, exercise.number, words)
    });
    let own =
        progress.mistakes.iter().zip(1..).filter(|_| !lessons).map(|(mistake, number): (&Mistake, _)| {
            let variant =
                mistake.line.get("variant").and_then(|name| name.as_str()?.parse().ok()).unwrap_or_default();
            tile(
                &mistake.id,
                number,
                [
                    mistakes::title(mistake, language),
                    language.variant(variant),
                    say!(language, "own-mistakes"),
                ],
            )
        });
    let unreviewed = if lessons { None } else { mistakes::unreviewed(visit)? };
    Ok(json!({ "exercises": built_in.chain(own).collect::<Value>(), "unreviewed": unreviewed }))
}

pub(super) fn attempt(visit: &Visit, tried: Try) -> Result<Outcome, Failure> {
    let exercise = collection(tried.lessons).find(&tried.name);
    let exercise = exercise.ok_or_else(|| AppError::NoSuchExercise { name: tried.name.clone() })?;
    let language = visit.language;
    let has_tick = Progress::load(&visit.app.store)?.has_solved(exercise.id);
    let mut attempt = Attempt::new(exercise);
    let mut last = None;
    for text in &tried.moves {
        let mv = attempt.game().parse_move(text)?;
        if !matches!(last.insert((attempt.answer(text)?, mv)).0, Answer::Right(_)) {
            break;
        }
    }
    let now = attempt.game().clone();
    let solution = attempt.solutions().into_iter().next();
    let mut standing = Standing { state: "open", message: None, steps: Vec::new(), now, solution };
    match last {
        None => {}
        Some((Answer::Wrong, mv)) => {
            let reply = attempt.refutation(&mv);
            let words = format!("{mv}: {}", language.rebuke(reply.as_ref()));
            standing.show_wrong([mv].into_iter().chain(reply), words);
        }
        Some((Answer::Right(reply), _)) => {
            let mut before_reply = attempt.game().clone();
            before_reply.undo();
            standing.state = "right";
            standing.steps = vec![before_reply];
            standing.message = Some(say!(language, "right", reply = reply.to_string()));
        }
        Some((Answer::Solved, _)) => {
            for mv in attempt.aftermath() {
                standing.steps.push(standing.now.clone());
                standing.now.play(&mv)?;
            }
            let words = [Some(language.praise(exercise, tried.shown, has_tick)), language.count(&attempt)];
            standing.state = "solved";
            standing.message = Some(words.into_iter().flatten().collect::<Vec<_>>().join(" "));
        }
    }
    let answer = json!({
        "number": exercise.number,
        "title": language.title(exercise),
        "group": language.group(exercise),
        "introduction": language.introduction(exercise),
        "task": language.task(exercise),
        "side": side(exercise.start.turn()),
        "squares": exercise.goal.squares(),
        "next": exercise.next().map(|next| next.id),
    });
    Ok(standing.into_outcome(visit, answer, exercise.id, &tried, exercise.counts(tried.shown)))
}

/// How a try stands after its last move.
pub(super) struct Standing {
    pub state: &'static str,
    pub message: Option<String>,
    /// The positions to be shown before `now`.
    pub steps: Vec<Game>,
    pub now: Game,
    pub solution: Option<Move>,
}

impl Standing {
    /// A wrong move is played, answered and taken back.
    pub fn show_wrong(&mut self, moves: impl Iterator<Item = Move>, words: String) {
        self.state = "wrong";
        self.message = Some(words);
        self.steps =
            moves.scan(self.now.clone(), |game, mv| game.play(&mv).ok().map(|()| game.clone())).collect();
    }

    pub fn into_outcome(
        self,
        visit: &Visit,
        mut answer: Value,
        id: &str,
        tried: &Try,
        counts: bool,
    ) -> Outcome {
        let language = visit.language;
        let hints = self.solution.as_ref().map(|mv| {
            [
                say!(language, "hint-man", square = mv.start().to_string()),
                say!(language, "hint-move", best = mv.as_str()),
            ]
        });
        answer["name"] = id.into();
        answer["state"] = self.state.into();
        answer["message"] = self.message.into();
        answer["steps"] = self.steps.iter().map(|game| view::position(game, None, language)).collect();
        answer["position"] = view::position(&self.now, None, language);
        answer["solution"] = self.solution.as_ref().map(view::movement).into();
        answer["hints"] = json!(hints);
        let is_solved = self.state == "solved";
        let has_failed = self.state == "wrong" || tried.shown || tried.slipped;
        if !is_solved && !has_failed {
            return Outcome::Answer(answer);
        }
        Outcome::Then(
            json!({ "ask": "keep-result", "name": id, "solved": is_solved && counts, "failed": has_failed, "answer": answer }),
        )
    }
}

pub(super) fn keep(visit: &Visit, Tried { name, solved, failed, answer }: Tried) -> Answered {
    Progress::change(&visit.app.store, |progress| progress.note(&name, solved, failed))?;
    Ok(if answer.is_object() { answer } else { json!({}) })
}
