//! The course and the puzzles.

use serde::{Deserialize, Serialize};
use ugolki_core::{
    message::ToValue,
    rules::{Game, Move},
};

use super::{
    Context, Failure, mistakes,
    view::{Done, MoveView, PositionView, Side, names, written},
};
use crate::{
    coach::{Answer, Attempt, BrokenRule, Collection, Exercise},
    store::Progress,
    text::{Language, say},
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ListExercises {
    /// The course, or else the puzzles.
    pub lessons: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExerciseList {
    pub exercises: Vec<ExerciseEntry>,
    /// A recent game of one's own whose mistakes have not been looked for. `review-game` finds them.
    pub unreviewed: Option<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExerciseEntry {
    pub id: String,
    pub number: usize,
    pub title: String,
    /// The heading that it stands under.
    pub group: String,
    /// The title of its variant, or that of one's own mistakes.
    pub(super) part: String,
    pub variant: &'static str,
    /// Whether it is made of one's own mistake.
    pub own: bool,
    pub solved: bool,
    /// Whether it is to be tried again.
    pub failed: bool,
}

fn collection(lessons: Option<bool>) -> Collection {
    if lessons == Some(true) { Collection::Lessons } else { Collection::Puzzles }
}

pub(super) fn list(
    context: &mut Context,
    ListExercises { lessons }: ListExercises,
) -> Result<ExerciseList, Failure> {
    let language = context.language;
    let collection = collection(lessons);
    let progress = Progress::load(&context.app.store)?;
    let mut exercises = Vec::new();
    for exercise in collection.exercises() {
        exercises.push(ExerciseEntry {
            id: exercise.id.into(),
            number: exercise.number,
            title: language.title(exercise),
            group: language.group(exercise),
            part: language.variant(exercise.start.variant()),
            variant: exercise.start.variant().name(),
            own: false,
            solved: progress.has_solved(exercise.id),
            failed: collection == Collection::Puzzles && progress.has_failed(exercise.id),
        });
    }
    if collection == Collection::Lessons {
        return Ok(ExerciseList { exercises, unreviewed: None });
    }
    exercises.extend(mistakes::entries(&progress, language));
    Ok(ExerciseList { exercises, unreviewed: mistakes::unreviewed(context)? })
}

/// One try at an exercise, from its start. The replies are always the same, so nothing is kept between requests.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct TryExercise {
    /// The course, or else the puzzles.
    pub lessons: bool,
    /// An id, or a number.
    pub name: String,
    /// The solver's own moves so far.
    pub moves: Vec<String>,
    /// Whether a move of the solution has been shown in this try.
    pub shown: bool,
    /// Whether this try has had a wrong move.
    pub slipped: bool,
}

/// An exercise, and how a try at it stands after its last move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExerciseState {
    #[serde(flatten)]
    pub task: Task,
    #[serde(flatten)]
    pub standing: Standing,
}

/// What an exercise asks.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Task {
    /// Its id.
    pub(super) name: String,
    pub number: usize,
    pub title: String,
    pub(super) group: String,
    /// What a lesson teaches.
    pub introduction: Option<String>,
    #[serde(rename = "task")]
    pub text: String,
    /// The solver's.
    pub side: Side,
    /// Those that the men have to reach.
    pub squares: Vec<String>,
    /// The move that an own mistake was.
    pub(super) played: Option<MoveView>,
    /// How many plies of its game came before an own mistake.
    pub(super) earlier_plies: usize,
    /// The id of the exercise to go on with.
    pub(super) next: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub state: Outcome,
    /// What is said of the last move. For a wrong one, it follows that move's text.
    pub message: Option<String>,
    /// The last move, if it was wrong.
    wrong_move: Option<String>,
    /// The captures that follow a solved combination.
    pub aftermath: Vec<String>,
    /// The men that it has given and taken.
    pub count: Option<String>,
    /// The positions to be shown before `position`.
    steps: Vec<PositionView>,
    pub position: PositionView,
    /// Every right move.
    pub solutions: Vec<MoveView>,
    /// The first names the man to move, and the second gives the move away.
    pub hints: Option<[String; 2]>,
}

/// What the last move of a try has come to.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// No move has been made.
    Open,
    Wrong,
    /// The move was right, and more are needed.
    Right,
    Solved,
}

impl Standing {
    pub(super) fn open(game: &Game, solutions: &[Move], language: Language) -> Self {
        let hints = solutions.first().map(|mv| {
            [
                say!(language, "hint-man", square = mv.start().to_string()),
                say!(language, "hint-move", best = mv.as_str()),
            ]
        });
        Self {
            state: Outcome::Open,
            message: None,
            wrong_move: None,
            aftermath: Vec::new(),
            count: None,
            steps: Vec::new(),
            position: PositionView::of(game, None, language),
            solutions: solutions.iter().map(MoveView::of).collect(),
            hints,
        }
    }

    pub(super) fn solved(game: &Game, praise: String, language: Language) -> Self {
        Self { state: Outcome::Solved, message: Some(praise), ..Self::open(game, &[], language) }
    }

    /// A wrong move is played, answered and taken back. `line` has it and its answer.
    pub(super) fn after_wrong(
        mut self,
        game: &Game,
        line: &[Move],
        words: String,
        language: Language,
    ) -> Result<Self, Failure> {
        self.state = Outcome::Wrong;
        self.message = Some(words);
        self.wrong_move = line.first().map(Move::to_string);
        let mut game = game.clone();
        for mv in line {
            game.play(mv)?;
            self.steps.push(PositionView::of(&game, None, language));
        }
        Ok(self)
    }
}

/// Judges a try, and notes in the user's progress whether it has solved or failed the exercise.
pub(super) fn attempt(context: &mut Context, tried: TryExercise) -> Result<ExerciseState, Failure> {
    let exercise = collection(Some(tried.lessons)).find(&tried.name);
    let state = match exercise {
        Some(exercise) => {
            let standing = judge(context, exercise, &tried)?;
            ExerciseState { task: task_of(exercise, context.language), standing }
        }
        None => mistakes::attempt(context, &tried)?,
    };
    let counts = exercise.map_or(!tried.shown, |exercise| exercise.counts(tried.shown));
    let is_solved = state.standing.state == Outcome::Solved;
    let failed = state.standing.state == Outcome::Wrong || tried.shown || tried.slipped;
    if is_solved || failed {
        context.follow_up(KeepResult {
            name: state.task.name.clone(),
            solved: is_solved && counts,
            failed,
        })?;
    }
    Ok(state)
}

fn task_of(exercise: &Exercise, language: Language) -> Task {
    Task {
        name: exercise.id.into(),
        number: exercise.number,
        title: language.title(exercise),
        group: language.group(exercise),
        introduction: language.introduction(exercise),
        text: language.task(exercise),
        side: exercise.start.turn().into(),
        squares: names(exercise.goal.squares()),
        played: None,
        earlier_plies: 0,
        next: exercise.next().map(|next| next.id.into()),
    }
}

fn judge(context: &Context, exercise: &Exercise, tried: &TryExercise) -> Result<Standing, Failure> {
    let language = context.language;
    let open = |attempt: &Attempt| Standing::open(attempt.game(), &attempt.solutions(), language);
    let mut attempt = Attempt::new(exercise);
    let mut last_reply = None;
    for text in &tried.moves {
        let mv = read_move(attempt.game(), text)?;
        match attempt.answer(text)? {
            Answer::Right(reply) => last_reply = Some(reply),
            Answer::Wrong => {
                let refutation = attempt.refutation(&mv);
                let words = language.rebuke(refutation.as_ref());
                let mut line = vec![mv];
                line.extend(refutation);
                return open(&attempt).after_wrong(attempt.game(), &line, words, language);
            }
            Answer::Solved => {
                let has_tick = Progress::load(&context.app.store)?.has_solved(exercise.id);
                return play_out(&attempt, language.praise(exercise, tried.shown, has_tick), language);
            }
        }
    }
    let mut standing = open(&attempt);
    if let Some(reply) = last_reply {
        let mut before_reply = attempt.game().clone();
        before_reply.undo();
        standing.state = Outcome::Right;
        standing.steps = vec![PositionView::of(&before_reply, None, language)];
        standing.message = Some(say!(language, "right", reply = reply.to_string()));
    }
    Ok(standing)
}

/// A solver's move. Its failure has a ply, by which a shell knows that only the move is at fault.
pub(super) fn read_move(game: &Game, text: &str) -> Result<Move, Failure> {
    game.parse_move(text).map_err(|error| {
        let rule = BrokenRule::of(game, &error);
        let mut failure = Failure::from(error).at_ply(game.plies() + 1);
        if let Some(rule) = rule {
            failure.message.values.retain(|&(name, _)| name != "cause");
            failure.message.values.push(("cause", rule.value()));
        }
        failure
    })
}

/// Plays the captures that are still to come in a solved exercise.
fn play_out(attempt: &Attempt, praise: String, language: Language) -> Result<Standing, Failure> {
    let aftermath = attempt.aftermath();
    let mut game = attempt.game().clone();
    let mut steps = Vec::new();
    for mv in &aftermath {
        steps.push(PositionView::of(&game, None, language));
        game.play(mv)?;
    }
    Ok(Standing {
        aftermath: written(&aftermath),
        count: language.count(attempt),
        steps,
        ..Standing::solved(&game, praise, language)
    })
}

/// Follows `exercise`.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KeepResult {
    name: String,
    solved: bool,
    failed: bool,
}

pub(super) fn keep(
    context: &mut Context,
    KeepResult { name, solved, failed }: KeepResult,
) -> Result<Done, Failure> {
    Progress::change(&context.app.store, |progress| progress.note(&name, solved, failed))?;
    Ok(Done {})
}
