//! Takes in a file of games of any length, one game at a time.

use std::{
    cell::RefCell,
    io::{self, Read},
};

use serde::Deserialize;
use serde_json::{Value, json};
use ugolki_core::{
    excerpt::excerpt,
    message::{Message, ToMessage},
    record::{Fault, Games, Guess, Replayed, TextLines},
};
use ugolki_files::StoreError;

use super::{Answered, AppError, Upload, Visit, request::Line};
use crate::{
    api::Failure,
    play::{Importer, PlayError},
    text::{Language, say},
};

const MOST_FAULTS_NAMED: usize = 100;
const GAMES_BETWEEN_REPORTS: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Import {
    /// They serve where a game's tags give none.
    rules: Line,
    /// Whether to save nothing, and answer with a question, if the variant has to be guessed.
    careful: bool,
}

#[derive(Default)]
struct Report {
    ids: Vec<u64>,
    skipped: usize,
    faulty: usize,
    faults: Vec<String>,
    misspelt_step: Option<String>,
}

/// Tells of the share that is done, again and again. It goes on to its end when its page has gone.
pub(super) fn import(visit: &Visit, Import { rules, careful }: Import, file: &mut dyn Upload) -> Answered {
    let language = visit.language;
    let assumed = rules.spec()?.assumed()?;
    let length = require_text(file).map_err(unreadable)?;
    if careful
        && assumed.variant.is_none()
        && let Some(guess) = Games::new(&mut *file, assumed).into_guess()
    {
        let question = format!("{} {}", describe(&guess, language), say!(language, "guess-question"));
        return Ok(json!({ "question": question }));
    }
    file.rewind().map_err(unreadable)?;
    let file = RefCell::new(file.take(length));
    let mut importer = Importer::new(visit.games())?;
    let mut games = Games::new(Shared(&file), assumed);
    let mut report = Report::default();
    for (count, replayed) in (1..).zip(&mut games) {
        report.take(replayed.map_err(unreadable)?, &mut importer, language)?;
        if count % GAMES_BETWEEN_REPORTS == 0 {
            (visit.tell)(
                json!({ "done": 1.0 - file.borrow().limit() as f64 / length as f64, "games": count }),
            );
        }
    }
    report.ids = importer.finish()?;
    if report.ids.len() + report.skipped + report.faulty == 0 {
        return Err(AppError::NoGames.into());
    }
    // A removed game comes back to the shelf that it was on.
    let shelf = report.ids.last().and_then(|&id| visit.games().load(id).ok()).map(|game| game.shelf());
    let mut answer = report.finish(games.guess(), language);
    answer["shelf"] = json!(shelf);
    Ok(answer)
}

/// A reader that can be asked how far it has got while it is lent out.
struct Shared<'a, R>(&'a RefCell<R>);

impl<R: Read> Read for Shared<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.borrow_mut().read(buffer)
    }
}

fn unreadable(cause: io::Error) -> Failure {
    cause
        .downcast::<Message>()
        .map_or_else(|cause| StoreError::Read { path: "PDN".into(), cause }.into(), Failure::from)
}

/// Its length. Nothing is saved of a file that turns out to be no text.
fn require_text(file: &mut dyn Upload) -> io::Result<u64> {
    file.rewind()?;
    let mut lines = TextLines::new(&mut *file);
    while lines.next_line()?.is_some() {}
    let length = file.stream_position()?;
    file.rewind().map(|()| length)
}

impl Report {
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
        if let Some(step) = misspelt_step.as_ref().filter(|_| self.misspelt_step.is_none()) {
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
            self.faults.push(advice.iter().fold(fault, |fault, advice| format!("{fault} {advice}")));
        }
    }

    fn finish(self, guess: Option<&Guess>, language: Language) -> Value {
        let summary = [
            Some(say!(language, "imported", games = self.ids.len())),
            (self.skipped > 0).then(|| say!(language, "skipped", games = self.skipped)),
            (self.faulty > 0).then(|| say!(language, "left-out", games = self.faulty)),
            (self.faulty > self.faults.len())
                .then(|| say!(language, "first-faults", games = self.faults.len())),
        ];
        let notices = guess.map(|guess| describe(guess, language)).into_iter().chain(self.misspelt_step);
        json!({
            "summary": summary.into_iter().flatten().collect::<Vec<_>>().join(" "),
            "ids": self.ids,
            "skipped": self.skipped,
            "faults": self.faults,
            "notices": notices.collect::<Value>(),
        })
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
