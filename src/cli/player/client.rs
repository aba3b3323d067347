//! How the terminal reaches the application: by the same requests as the page, without the JSON.

use std::{error::Error, fmt, path::Path};

use ugolki_app::{
    coach::Cancel,
    play::Computer,
    requests::{Action, App, Context, Failure, Notice, view::MoveView},
    store::Store,
    text::Language,
};
use ugolki_files::{Folder, stamp_of};

use crate::cli::output::warn;

/// The user's data folder. `language` is that of the page's first visit. Kept reviews count for as long as
/// `binary`, the file that holds this code, stays the same.
pub(super) fn open_app(binary: &Path, language: Option<Language>) -> anyhow::Result<App> {
    let store = Store::new(Folder::of_user()?);
    let stamp = stamp_of(binary).ok();
    let build = format!("{} {stamp:?}", env!("CARGO_PKG_VERSION"));
    Ok(App { store, language, build })
}

pub(super) struct Client<'a>(Context<'a>);

impl<'a> Client<'a> {
    pub fn new(app: &'a App, language: Language) -> Self {
        Self(Context::new(app, language, Cancel::default()))
    }

    pub fn set_computer(&mut self, computer: Computer) {
        self.0.computer = Some(computer);
    }

    pub fn language(&self) -> Language {
        self.0.language
    }

    /// The notices that come with the answer go to standard error.
    pub fn call<A: Action>(&mut self, parameters: A) -> Result<A::Answer, Refused> {
        let language = self.language();
        let answer = self.0.call(parameters);
        for notice in self.0.take_notices() {
            match notice {
                Notice::Text(text) => warn(text),
                Notice::Error(error) => warn(language.refusal(&error)),
            }
        }
        answer.map_err(|failure| Refused::new(failure, language))
    }
}

/// A request that was refused. It displays as a sentence in the user's language.
#[derive(Debug)]
pub(super) struct Refused {
    sentence: String,
    pub is_for_a_move: bool,
}

impl Refused {
    pub fn new(failure: impl Into<Failure>, language: Language) -> Self {
        let failure = failure.into();
        Self { sentence: language.refusal(&failure.message), is_for_a_move: failure.ply.is_some() }
    }
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

impl Error for Refused {}

pub(super) fn list(moves: &[MoveView]) -> String {
    moves.iter().map(|mv| mv.text.as_str()).collect::<Vec<_>>().join(" ")
}
