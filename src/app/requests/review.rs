//! The coach's part in a saved game: hints, ratings, the review and the record.

use serde::{Deserialize, Serialize};
use ugolki_core::rules::{Color, Game};

use super::{
    Context, Failure, GameFields, Report,
    envelope::to_json,
    mistakes,
    study::Study,
    view::{BySide, Download, MoveView, RatingView},
};
use crate::{
    coach::Course,
    play::PlayError,
    text::{Finding, Language, annotate},
};

/// A review reports the course of its game about so often at most. A very long game would else cost the square
/// of its length.
const COURSES_REPORTED: usize = 400;

/// A whole review, as it is kept.
#[derive(Deserialize, Serialize)]
struct StoredReview {
    build: String,
    line: GameFields,
    /// For each move, in each language.
    findings: Vec<[Finding; 3]>,
    /// Whether its mistakes have become puzzles. The line cannot tell, since a resignation adds no move.
    #[serde(default)]
    has_given_puzzles: bool,
}

impl StoredReview {
    /// `None` if the file is missing or damaged, or if it is of other moves than those of `game`.
    fn load(context: &Context, id: u64, game: &Game) -> Result<Option<Self>, Failure> {
        let bytes = context.app.store.lock()?.read(&file_name(id))?.unwrap_or_default();
        Ok(serde_json::from_slice::<Self>(&bytes).ok().filter(|stored| stored.line == GameFields::of(game)))
    }
}

/// Whether the mistakes of a saved game, as it now stands, have become puzzles.
pub(super) fn has_given_puzzles(context: &Context, id: u64, game: &Game) -> bool {
    matches!(StoredReview::load(context, id, game), Ok(Some(stored)) if stored.has_given_puzzles)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GetHint {
    pub game: u64,
}

pub(super) fn hint(context: &mut Context, GetHint { game }: GetHint) -> Result<MoveView, Failure> {
    let session = context.games().load(game)?;
    let hint = context.coach(session.game())?.hint(session.game()).ok_or(PlayError::Over)?;
    Ok(MoveView::of(&hint))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rate {
    pub game: u64,
    /// From 1.
    pub ply: usize,
}

pub(super) fn rate(context: &mut Context, Rate { game, ply }: Rate) -> Result<RatingView, Failure> {
    let session = context.games().load(game)?;
    let game = session.game();
    if !(1..=game.plies()).contains(&ply) {
        return Err(PlayError::Stale.into());
    }
    let rating = context.coach(game)?.rate_ply(game, ply).ok_or(PlayError::NoAnswer)?;
    RatingView::of(&context.language.finding(&rating), &game.rewound(ply - 1))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewGame {
    pub game: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewProgress {
    rating: RatingView,
    course: Option<CourseView>,
}

/// How the game has gone, as far as it has been reviewed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CourseView {
    /// White's chances at the start and after each move, in thousandths.
    graph: Vec<u32>,
    /// The ply that lost most, from 1.
    worst: Option<usize>,
    /// In percent.
    accuracy: BySide<Option<u32>>,
}

impl CourseView {
    fn of(chances: &[(Color, [u32; 2])]) -> Self {
        let Course { graph, worst, accuracy } = Course::of(chances);
        Self { graph, worst, accuracy: BySide::of(|color| accuracy[color.index()]) }
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mistakes {
    /// The ids of the puzzles that the player's own mistakes in this game have become.
    mistakes: Vec<String>,
}

/// Reports each move's rating.
pub(super) fn review(
    context: &mut Context,
    ReviewGame { game: id }: ReviewGame,
) -> Result<Mistakes, Failure> {
    let session = context.games().load(id)?;
    let plies = session.game().plies();
    let report = context.report;
    let mut replay = session.game().rewound(0);
    let mut chances = Vec::new();
    let review = read_or_work_out(context, id, session.game(), &mut |finding| {
        chances.push((replay.turn(), finding.chances));
        let is_due = chances.len().is_multiple_of(1 + plies / COURSES_REPORTED) || finding.ply == plies;
        let course = is_due.then(|| CourseView::of(&chances));
        let rating = RatingView::of(finding, &replay)?;
        report(Report::ReviewGame(Box::new(ReviewProgress { rating, course })));
        Ok(replay.play(&finding.played)?)
    })?;
    Ok(context.follow_up(KeepReview { game: id, review })?.unwrap_or_default())
}

/// Follows `review-game`.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KeepReview {
    game: u64,
    #[cfg_attr(test, ts(type = "unknown"))]
    review: StoredReview,
}

pub(super) fn keep(
    context: &mut Context,
    KeepReview { game: id, mut review }: KeepReview,
) -> Result<Mistakes, Failure> {
    let session = context.games().load(id)?;
    if review.line != GameFields::of(session.game()) {
        return Ok(Mistakes::default());
    }
    let findings = review.findings.iter().map(|[finding, ..]| finding);
    let mistakes = mistakes::collect(context, &session, findings)?;
    review.has_given_puzzles = mistakes::gives_puzzles(&session);
    context.app.store.lock()?.save(&file_name(id), to_json(&review).to_string().as_bytes())?;
    Ok(Mistakes { mistakes })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GetRecord {
    pub game: u64,
}

pub(super) fn record(context: &mut Context, GetRecord { game }: GetRecord) -> Result<Download, Failure> {
    let text = context.games().load(game)?.to_record().to_string();
    Ok(Download { name: format!("ugolki-{game}.pdn"), text })
}

/// What `export-study` gives, with the coach's marks, comments and lines as far as the main line is the saved game.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GetAnnotated(Study);

pub(super) fn annotated(
    context: &mut Context,
    GetAnnotated(study): GetAnnotated,
) -> Result<Download, Failure> {
    let id = study.game.ok_or(PlayError::NoSuchGame { id: 0 })?;
    let name = study.file_name();
    let saved = context.games().load(id)?;
    let exported = study.into_export(context)?;
    let mut findings = Vec::new();
    read_or_work_out(context, id, saved.game(), &mut |finding| {
        findings.push(finding.clone());
        Ok(())
    })?;
    findings.truncate(exported.plies_shared_with(&saved).unwrap_or(0));
    let mut record = exported.to_record();
    annotate(&mut record, &findings);
    Ok(Download { name, text: record.to_string() })
}

/// A review is worked out once, and then read from its file for as long as the game stays the same. `each` gets
/// every move's finding in the user's language.
fn read_or_work_out(
    context: &mut Context,
    id: u64,
    game: &Game,
    each: &mut dyn FnMut(&Finding) -> Result<(), Failure>,
) -> Result<StoredReview, Failure> {
    let wanted = context.language as usize;
    if let Some(stored) = StoredReview::load(context, id, game)?
        && stored.build == context.app.build
    {
        for findings in &stored.findings {
            each(&findings[wanted])?;
        }
        return Ok(stored);
    }
    let mut review = StoredReview {
        build: context.app.build.clone(),
        line: GameFields::of(game),
        findings: Vec::new(),
        has_given_puzzles: false,
    };
    for rating in context.coach(game)?.review(game) {
        let findings = Language::ALL.map(|language| language.finding(&rating));
        each(&findings[wanted])?;
        review.findings.push(findings);
    }
    if review.findings.len() < game.plies() {
        return Err(PlayError::NoAnswer.into());
    }
    Ok(review)
}

fn file_name(id: u64) -> String {
    format!("reviews/{id}.json")
}
