//! Takes in a file of games of any length, one game at a time.

use std::{
    cell::RefCell,
    io::{self, Read},
};

use serde::{Deserialize, Serialize};
use ugolki_core::{
    excerpt::excerpt,
    message::{Message, ToMessage},
    record::{Fault, Games, Guess, Replayed, TextLines},
};
use ugolki_files::StoreError;

use super::{Context, Failure, GameFields, Notice, Report, RequestError, Upload};
use crate::{
    play::{Importer, PlayError, Shelf},
    text::{Language, say},
};

const MOST_FAULTS_NAMED: usize = 100;
const GAMES_BETWEEN_REPORTS: usize = 100;

/// The games are in the file that comes with it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Import {
    /// They serve where a game's tags give none.
    rules: Option<GameFields>,
    /// Whether to save nothing, and answer with a question, if the variant has to be guessed.
    careful: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum ImportAnswer {
    Question { question: String },
    Imported(Imported),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Imported {
    summary: String,
    /// The numbers of the games that were added.
    ids: Vec<u64>,
    /// How many were in the library already.
    skipped: usize,
    /// Why games were left out.
    faults: Vec<String>,
    /// Where the last game that was added is.
    shelf: Option<Shelf>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ImportProgress {
    /// The share of the file that has been read.
    done: f64,
    games: usize,
}

/// What has become of the games so far.
#[derive(Default)]
struct Tally {
    skipped: usize,
    faulty: usize,
    faults: Vec<String>,
    misspelt_step: Option<String>,
}

/// Reports its progress. It goes on to its end when its page has gone.
pub(super) fn import(
    context: &mut Context,
    Import { rules, careful }: Import,
) -> Result<ImportAnswer, Failure> {
    let language = context.language;
    let assumed = rules.unwrap_or_default().spec()?.assumed()?;
    let file = context.upload.take().ok_or(RequestError::NoGames)?;
    let length = require_text(file).map_err(unreadable)?;
    if careful == Some(true)
        && assumed.variant.is_none()
        && let Some(guess) = Games::new(&mut *file, assumed).into_guess()
    {
        let question = format!("{} {}", describe(&guess, language), say!(language, "guess-question"));
        return Ok(ImportAnswer::Question { question });
    }
    file.rewind().map_err(unreadable)?;
    let file = RefCell::new(file.take(length));
    let mut importer = Importer::new(context.games())?;
    let mut games = Games::new(Shared(&file), assumed);
    let mut tally = Tally::default();
    for (count, replayed) in (1..).zip(&mut games) {
        tally.take(replayed.map_err(unreadable)?, &mut importer, language)?;
        if count % GAMES_BETWEEN_REPORTS == 0 {
            let done = 1.0 - file.borrow().limit() as f64 / length as f64;
            (context.report)(Report::Import(ImportProgress { done, games: count }));
        }
    }
    let ids = importer.finish()?;
    if ids.len() + tally.skipped + tally.faulty == 0 {
        return Err(RequestError::NoGames.into());
    }
    if let Some(guess) = games.guess() {
        context.notices.push(Notice::Text(describe(guess, language)));
    }
    if let Some(step) = tally.misspelt_step.take() {
        context.notices.push(Notice::Text(step));
    }
    // A removed game comes back to the shelf that it was on.
    let shelf = ids.last().and_then(|&id| context.games().load(id).ok()).map(|game| game.shelf());
    let summary = tally.summary(ids.len(), language);
    Ok(ImportAnswer::Imported(Imported { summary, ids, skipped: tally.skipped, faults: tally.faults, shelf }))
}

/// A reader that can be asked how far it has got while it is lent out.
struct Shared<'a, R>(&'a RefCell<R>);

impl<R: Read> Read for Shared<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.borrow_mut().read(buffer)
    }
}

fn unreadable(cause: io::Error) -> Failure {
    match cause.downcast::<Message>() {
        Ok(message) => message.into(),
        Err(cause) => StoreError::Read { path: "PDN".into(), cause }.into(),
    }
}

/// Its length. Nothing is saved of a file that turns out to be no text.
fn require_text(file: &mut dyn Upload) -> io::Result<u64> {
    file.rewind()?;
    let mut lines = TextLines::new(&mut *file);
    while lines.next_line()?.is_some() {}
    let length = file.stream_position()?;
    file.rewind()?;
    Ok(length)
}

impl Tally {
    fn take(
        &mut self,
        replayed: Replayed,
        importer: &mut Importer,
        language: Language,
    ) -> Result<(), PlayError> {
        let Replayed { record, fault, misspelt_step, .. } = &replayed;
        if let Some(Fault { line, cause, legal_in }) = fault {
            let advice = legal_in.map(|other| say!(language, "legal-in", variant = language.variant(other)));
            self.leave_out(*line, cause, advice, language);
            return Ok(());
        }
        if let Some(step) = misspelt_step
            && self.misspelt_step.is_none()
        {
            self.misspelt_step =
                Some(say!(language, "step-as-capture", line = step.line, step = excerpt(&step.text)));
        }
        if record.is_blank() && !record.has_players_result() {
            return Ok(());
        }
        let line = record.line;
        match importer.add(replayed) {
            Ok(is_new) => self.skipped += usize::from(!is_new),
            Err(error @ PlayError::Unsavable { .. }) => self.leave_out(line, &error, None, language),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn leave_out(&mut self, line: usize, cause: &impl ToMessage, advice: Option<String>, language: Language) {
        self.faulty += 1;
        if self.faults.len() < MOST_FAULTS_NAMED {
            let fault = say!(language, "not-imported", line = line, cause = language.cause(cause));
            self.faults.push(match advice {
                Some(advice) => format!("{fault} {advice}"),
                None => fault,
            });
        }
    }

    fn summary(&self, added: usize, language: Language) -> String {
        let mut sentences = vec![say!(language, "imported", games = added)];
        if self.skipped > 0 {
            sentences.push(say!(language, "skipped", games = self.skipped));
        }
        if self.faulty > 0 {
            sentences.push(say!(language, "left-out", games = self.faulty));
        }
        if self.faulty > self.faults.len() {
            sentences.push(say!(language, "first-faults", games = self.faults.len()));
        }
        sentences.join(" ")
    }
}

fn describe(guess: &Guess, language: Language) -> String {
    let chosen = say!(language, "imported-as", variant = language.variant(guess.variant));
    let others: Vec<_> = guess.others.iter().map(|&other| language.variant(other)).collect();
    match &others[..] {
        [] => chosen,
        _ => format!("{chosen} {}", say!(language, "fits-as-well", variants = others.join("; "))),
    }
}
