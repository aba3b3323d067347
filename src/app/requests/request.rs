//! The table of all actions, each with the types of its parameters and of its answer.

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Context, Failure, Fields, RequestError, Scope, analysis, backup,
    engine::{answers, parameters, record, scale},
    error::Refusal,
    exercises, games, import, library, review, setup, study,
    view::{Done, Download, MoveView, PositionView, RatingView},
};

/// The parameters of one of the library's actions. [`Context::call`] answers them.
pub trait Action {
    /// The value of the request's field `action`.
    const NAME: &str;
    type Answer;

    fn run(self, context: &mut Context) -> Result<Self::Answer, Failure>;
}

/// Declares each action once. The schema and the TypeScript are made from the same table.
macro_rules! actions {
    (
        engine { $($(#[$in_answers:meta])? $name:literal => $variant:ident $(($parameters:ty))? -> $answer:ty;)* }
        library { $(
            $library_name:literal => $library_variant:ident($library_parameters:ty) -> $library_answer:ty
                = $handler:path $(, reports $report:ty)?;
        )* }
    ) => {
        pub enum Request {
            $($variant($($parameters,)? parameters::Common),)*
            $($library_variant($library_parameters),)*
        }

        #[derive(Serialize)]
        #[serde(untagged)]
        pub(super) enum Answer {
            $($variant($answer),)*
            $($library_variant($library_answer),)*
            Refusal(Refusal),
        }

        /// What a long action sends before its answer.
        #[derive(Serialize)]
        #[serde(untagged)]
        pub enum Report {
            $($($library_variant($report),)?)*
        }

        impl Scope {
            /// What an action needs to be answered. `None` if there is no such action.
            pub(super) fn of(action: &str) -> Option<Self> {
                match action {
                    $($name => Some(Self::Engine),)*
                    $($library_name => Some(Self::Library),)*
                    _ => None,
                }
            }
        }

        impl Request {
            pub(super) fn read(action: &str, mut fields: Fields) -> Result<Self, Failure> {
                let request = match action {
                    $($name => Self::$variant(
                        $(<$parameters>::take(&mut fields)?,)?
                        parameters::Common::take(&mut fields)?,
                    ),)*
                    $($library_name => return Ok(Self::$library_variant(deserialize(fields)?)),)*
                    _ => return Err(RequestError::UnknownAction { text: action.into() }.into()),
                };
                match fields.into_iter().next() {
                    Some((text, _)) => Err(RequestError::UnknownField { text, action: action.into() }.into()),
                    None => Ok(request),
                }
            }

            pub(super) fn action(&self) -> &'static str {
                match self {
                    $(Self::$variant(..) => $name,)*
                    $(Self::$library_variant(_) => $library_name,)*
                }
            }

            pub(super) fn run(self, context: &mut Context) -> Result<Answer, Failure> {
                match self {
                    $(Self::$library_variant(parameters) => context.call(parameters).map(Answer::$library_variant),)*
                    _ => super::Answerer::default().answer(self, context.language, &context.cancel),
                }
            }
        }

        $(impl Action for $library_parameters {
            const NAME: &str = $library_name;
            type Answer = $library_answer;

            fn run(self, context: &mut Context) -> Result<Self::Answer, Failure> {
                $handler(context, self)
            }
        })*

        /// The table, as types that can be declared in other languages.
        #[cfg(test)]
        #[expect(dead_code, non_snake_case)]
        pub(super) mod tables {
            use super::*;

            #[derive(schemars::JsonSchema, ts_rs::TS)]
            #[serde(tag = "action")]
            pub enum Action {
                $(#[serde(rename = $name)] $variant $(($parameters))?,)*
            }

            /// By action.
            #[derive(schemars::JsonSchema, ts_rs::TS)]
            pub struct Answers {
                $($(#[$in_answers])? #[serde(rename = $name)] $variant: $answer,)*
            }

            /// By action.
            #[derive(ts_rs::TS)]
            pub struct LibraryRequests {
                $(#[ts(rename = $library_name)] $library_variant: $library_parameters,)*
            }

            /// By action.
            #[derive(ts_rs::TS)]
            pub struct LibraryAnswers {
                $(#[ts(rename = $library_name)] $library_variant: $library_answer,)*
            }

            /// What a long action sends before its answer.
            #[derive(ts_rs::TS)]
            pub struct LibraryReports {
                $($(#[ts(rename = $library_name)] $library_variant: $report,)?)*
            }
        }
    };
}

actions! {
    engine {
        "position" => Position -> answers::Position;
        "move" => Move(parameters::MoveRequest) -> answers::ChosenMove;
        "analyse" => Analyse(parameters::AnalyseRequest) -> answers::Lines;
        "review" => Review(parameters::ReviewRequest) -> answers::Review;
        "picture" => Picture(parameters::PictureRequest) -> answers::Picture;
        "record" => Record(record::RecordRequest) -> answers::WrittenRecord;
        "about" => About -> answers::About;
        // Its answer has no fields to declare.
        #[serde(skip)]
        "cancel" => Cancel(parameters::CancelRequest) -> Done;
    }
    library {
        "setup" => Setup(setup::GetSetup) -> setup::Setup = setup::describe;
        "scale" => Scale(scale::GetScale) -> scale::Scale = scale::describe;

        "board" => Board(analysis::GetBoard) -> PositionView = analysis::board;
        "edit" => Edit(analysis::Edit) -> PositionView = analysis::edit;
        "best-lines" => BestLines(analysis::GetBestLines) -> analysis::BestLines
            = analysis::best_lines, reports analysis::BestLines;

        "new-game" => NewGame(games::NewGame) -> games::SavedAs = games::create;
        "rematch" => Rematch(games::Rematch) -> games::SavedAs = games::rematch;
        "game" => Game(games::GetGame) -> games::GameState = games::read;
        "update-game" => UpdateGame(games::UpdateGame) -> games::GameState = games::update;
        "reply" => Reply(games::GetReply) -> games::GameState = games::reply;
        "offer-draw" => OfferDraw(games::OfferDraw) -> games::GameState = games::offer_draw;

        "hint" => Hint(review::GetHint) -> MoveView = review::hint;
        "rate" => Rate(review::Rate) -> RatingView = review::rate;
        "review-game" => ReviewGame(review::ReviewGame) -> review::Mistakes
            = review::review, reports Box<review::ReviewProgress>;
        "keep-review" => KeepReview(review::KeepReview) -> review::Mistakes = review::keep;
        "game-record" => GameRecord(review::GetRecord) -> Download = review::record;
        "annotated" => Annotated(review::GetAnnotated) -> Download = review::annotated;

        "study" => Study(study::OpenStudy) -> study::OpenedStudy = study::open;
        "export-study" => ExportStudy(study::ExportStudy) -> Download = study::export;
        "save-study" => SaveStudy(study::SaveStudy) -> study::SaveAnswer = study::save;

        "exercises" => Exercises(exercises::ListExercises) -> exercises::ExerciseList = exercises::list;
        "exercise" => Exercise(exercises::TryExercise) -> exercises::ExerciseState = exercises::attempt;
        "keep-result" => KeepResult(exercises::KeepResult) -> Done = exercises::keep;

        "games" => Games(library::ListGames) -> library::GameList = library::list;
        "shelve" => Shelve(library::Shelve) -> library::Shelved = library::shelve;
        "import" => Import(import::Import) -> import::ImportAnswer = import::import, reports import::ImportProgress;
        "backup" => Backup(backup::BackUp) -> backup::BackupPiece = backup::write, reports backup::BackupPiece;
        "restore" => Restore(backup::Restore) -> backup::Restored = backup::restore;
    }
}

impl Request {
    /// Whether it may take long. A shell runs those apart from the rest.
    pub fn searches(&self) -> bool {
        matches!(
            self,
            Self::Move(..)
                | Self::Analyse(..)
                | Self::Review(..)
                | Self::BestLines(_)
                | Self::Reply(_)
                | Self::OfferDraw(_)
                | Self::Hint(_)
                | Self::Rate(_)
                | Self::ReviewGame(_)
                | Self::Annotated(_)
                | Self::Exercise(_)
        )
    }

    /// Whether it searches every move of a game. A shell lets no single search wait behind those.
    pub fn reviews_a_game(&self) -> bool {
        match self {
            Self::Review(review, _) => review.ply.is_none(),
            Self::ReviewGame(_) | Self::Annotated(_) => true,
            _ => false,
        }
    }
}

fn deserialize<T: DeserializeOwned>(fields: Fields) -> Result<T, RequestError> {
    serde_json::from_value(fields.into())
        .map_err(|error| RequestError::NotUnderstood { detail: error.to_string() })
}
