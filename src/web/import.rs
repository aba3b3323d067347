//! Takes in a file of games of any length, one game at a time.

use std::{
    fs::File,
    io::{self, Seek, Write},
};

use axum::{
    Json,
    body::Body,
    extract::Query,
    http::{HeaderMap, header},
    response::Response,
};
use futures_util::StreamExt;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    LARGEST_REQUEST,
    request::{Failure, Visit},
};
use crate::{
    api::GameSpec,
    play::{Importer, PlayError},
    record::{Fault, Games, Guess, Replayed, TextLines},
    rules::{Worded, excerpt},
    text::{Language, say},
};

const LARGEST_FILE: usize = 256 << 20;
const MOST_FAULTS_NAMED: usize = 100;
const GAMES_BETWEEN_REPORTS: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Manner {
    /// Whether to answer with lines of JSON: the share that is done, again and again, and then the report.
    progress: bool,
    /// Whether to save nothing, and answer with a question, if the variant has to be guessed.
    ask: bool,
}

#[derive(Default)]
struct Report {
    ids: Vec<u64>,
    skipped: usize,
    faulty: usize,
    faults: Vec<String>,
    misspelt_step: Option<String>,
}

/// The `rules` serve where a game's tags give none. An import goes on to its end when its page has gone.
pub(super) async fn import(
    visit: Visit,
    Query(rules): Query<GameSpec>,
    Query(Manner { progress, ask }): Query<Manner>,
    headers: HeaderMap,
    body: Body,
) -> Response {
    let is_json = headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind == "application/json");
    match receive(body, if is_json { LARGEST_REQUEST } else { LARGEST_FILE }).await {
        Err(failure) => visit.answer(|_| Err::<(), _>(failure)).await,
        Ok(file) if progress => {
            visit.stream(move |visit, _, send| save_games(visit, &rules, ask, &file, send).map(send)).await
        }
        Ok(file) => visit.answer(move |visit| save_games(visit, &rules, ask, &file, &drop).map(Json)).await,
    }
}

/// Into a temporary file, so that memory stays flat.
async fn receive(body: Body, mut room: usize) -> Result<File, Failure> {
    let (mut file, mut parts) = (tempfile::tempfile()?, body.into_data_stream());
    while let Some(part) = parts.next().await.transpose().map_err(io::Error::other)? {
        room = room.checked_sub(part.len()).ok_or(Failure::TooLarge)?;
        file.write_all(&part)?;
    }
    Ok(file)
}

fn save_games(
    visit: &Visit,
    rules: &GameSpec,
    ask: bool,
    mut file: &File,
    send: &dyn Fn(Value),
) -> Result<Value, Failure> {
    let (language, assumed) = (visit.language, rules.assumed()?);
    let length = require_text(file)?;
    if ask
        && assumed.variant.is_none()
        && let Some(guess) = Games::new(file, assumed).into_guess()
    {
        let question = format!("{} {}", describe(&guess, language), say!(language, "guess-question"));
        return Ok(json!({ "question": question }));
    }
    file.rewind()?;
    let (mut games, mut importer) = (Games::new(file, assumed), Importer::new(visit.games())?);
    let mut report = Report::default();
    for (count, replayed) in (1..).zip(&mut games) {
        report.take(replayed?, &mut importer, language)?;
        if count % GAMES_BETWEEN_REPORTS == 0 {
            send(json!({ "done": file.stream_position()? as f64 / length as f64, "games": count }));
        }
    }
    report.ids = importer.finish()?;
    if report.ids.len() + report.skipped + report.faulty == 0 {
        return Err(Failure::Refused(say!(language, "no-games-found")));
    }
    Ok(report.finish(games.guess(), language))
}

/// Its length. Nothing is saved of a file that turns out to be no text.
fn require_text(mut file: &File) -> io::Result<u64> {
    file.rewind()?;
    let mut lines = TextLines::new(file);
    while lines.next_line()?.is_some() {}
    file.rewind()?;
    Ok(file.metadata()?.len())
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
        if record.is_blank() {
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

    fn leave_out(&mut self, line: usize, cause: &impl Worded, advice: Option<String>, language: Language) {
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
