//! The page's requests. Each has its name in the field `ask`, where those of [`crate::api`] have `action`.

use serde::Deserialize;
use serde_json::Value;
use ugolki_core::{
    message::errors,
    rules::{Color, Game},
};

use super::{
    Outcome, Upload, Visit, analysis, backup, exercises, games, import, library, mistakes, review, setup,
    study,
};
use crate::api::{Failure, Fields, GameSpec};

errors! {
    #[derive(Debug)]
    pub enum AppError {
        NotUnderstood { detail: String } = "not-understood": "that request was not understood: {detail}",
        NoSuchExercise { name: String } = "unknown-exercise": "there is no lesson or puzzle '{name}'",
        BadClock { text: String } = "bad-clock":
            "'{text}' is no clock; give minutes and seconds, up to a day",
        NoGames = "nothing-to-import": "no game was found in that text",
        NoBackup = "no-backup":
            "that file is no backup of ugolki's, or it is damaged; nothing was taken from it",
        TooDeep { most: usize } = "nested": "variations are nested more than {most} deep",
        TooLarge = "too-large":
            "that is too large: the limit is 256 MB for a file of games, and 1 MB for the rest",
    }
}

/// A game, in the fields by which [`crate::api`] names one.
#[derive(Default, Deserialize)]
pub(super) struct Line(pub Fields);

impl Line {
    pub fn spec(mut self) -> Result<GameSpec, Failure> {
        GameSpec::take(&mut self.0)
    }

    pub fn game(self) -> Result<Game, Failure> {
        self.spec()?.game()
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Side {
    White,
    Black,
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::BOTH[side as usize]
    }
}

/// A saved game.
#[derive(Deserialize)]
pub(super) struct Saved {
    pub game: u64,
}

#[derive(Deserialize)]
pub(super) struct Free {
    pub line: Line,
}

/// Declares each request once: its name, its fields, and what answers it.
macro_rules! requests {
    (quick { $($name:literal => $quick:path,)* } with_a_file { $($file_name:literal => $with_file:path,)* }
        searching { $($search_name:literal => $search:path,)* }) => {
        pub(super) fn searches(fields: &Fields) -> bool {
            [$($search_name),*].contains(&name(fields))
        }

        pub(super) fn answer(fields: Fields, visit: &Visit, upload: &mut dyn Upload) -> Result<Outcome, Failure> {
            match name(&fields) {
                $($name => $quick(visit, typed(fields)?).map(Outcome::Answer),)*
                $($file_name => $with_file(visit, typed(fields)?, upload).map(Outcome::Answer),)*
                $($search_name => $search(visit, typed(fields)?),)*
                other => Err(AppError::NotUnderstood { detail: other.into() }.into()),
            }
        }
    };
}

requests! {
    quick {
        "setup" => setup::describe,
        "position" => analysis::position,
        "edit" => analysis::edit,
        "new-game" => games::create,
        "rematch" => games::rematch,
        "game" => games::read,
        "act" => games::act,
        "games" => library::list,
        "shelve" => library::shelve,
        "record" => review::record,
        "keep-review" => review::keep,
        "study" => study::open,
        "export-study" => study::export,
        "save-study" => study::save,
        "exercises" => exercises::list,
        "keep-result" => exercises::keep,
        "backup" => backup::write,
    }
    with_a_file {
        "import" => import::import,
        "restore" => backup::restore,
    }
    searching {
        "best-lines" => analysis::best_lines,
        "reply" => games::reply,
        "offer-draw" => games::offer_draw,
        "hint" => review::hint,
        "rate" => review::rate,
        "review" => review::review,
        "annotated" => review::annotated,
        "exercise" => exercises::attempt,
        "mistake" => mistakes::attempt,
    }
}

/// Whether a request is the page's, and no request of [`crate::api`].
pub(super) fn is_meant(fields: &Fields) -> bool {
    fields.contains_key("ask")
}

fn name(fields: &Fields) -> &str {
    fields.get("ask").and_then(Value::as_str).unwrap_or_default()
}

fn typed<T: serde::de::DeserializeOwned>(fields: Fields) -> Result<T, AppError> {
    serde_json::from_value(fields.into())
        .map_err(|error| AppError::NotUnderstood { detail: error.to_string() })
}
