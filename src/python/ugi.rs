//! A Python function as an engine.
//!
//! Our own engine's session keeps the position and answers the queries, on a thread that reads the input. Only
//! the greeting and the searches are taken from it. The function runs on the thread that called.

use std::{
    io,
    sync::{
        Arc, Weak,
        mpsc::{self, Sender},
    },
    thread,
};

use pyo3::prelude::*;
use ugolki_core::{
    self as core, OptionError, Variant,
    engine::{OPTIONS, VARIANT_OPTION},
    record::one_line,
    rules::HOUSE_RULES,
    search::Signals,
};
use ugolki_tools::protocol::{
    Dialect, Lines, Output,
    uci::{
        UciSession,
        command::{Command, Go, Refusal, Words},
        reply,
    },
};

use crate::{
    arguments::value_error,
    game::{Game, read_move},
    limits::Limits,
    waiting,
};

/// One `go`.
struct Question {
    /// `None` if there is no move to choose.
    game: Option<core::Game>,
    limits: core::Limits,
    signals: Arc<Signals>,
}

/// Answers UGI and UCI on standard input until it ends or says `quit`, with the moves of `choose`.
#[pyfunction]
pub fn speak_ugi(choose: &Bound<'_, PyAny>, name: &str, author: &str, variants: Vec<String>) -> PyResult<()> {
    let mut names = Vec::new();
    for variant in variants {
        names.push(variant.parse::<Variant>().map_err(value_error)?.name());
    }
    let Some(&first) = names.first() else { return Err(value_error("variants is empty")) };
    let (sender, mut questions) = mpsc::channel();
    let mut listener = Listener {
        identity: format!("id name {}\nid author {}", one_line(name), one_line(author)),
        variants: names,
        session: UciSession::new(Output::stdout()),
        engine: core::Engine::new(),
        questions: sender,
        unanswered: Vec::new(),
    };
    listener.handle(&format!("setoption name {VARIANT_OPTION} value {first}"));
    thread::Builder::new().spawn(move || listener.listen())?;
    while let Some(question) = waiting::receive(choose.py(), &mut questions, || {})? {
        answer(choose, question)?;
    }
    Ok(())
}

fn answer(choose: &Bound<'_, PyAny>, Question { game, limits, signals }: Question) -> PyResult<()> {
    let mut best = reply::NO_MOVE.to_owned();
    if let Some(game) = game {
        let limits = Limits { limits, signals: Some(signals.clone()) };
        let chosen = choose.call1((Game(game.clone()), limits))?;
        best = read_move(&game, &chosen)?.to_string();
    }
    if signals.holds_answer() {
        let awaited = signals.clone();
        waiting::run(choose.py(), move || awaited.await_release(), || signals.stop())?;
    }
    Output::stdout().send(format_args!("bestmove {best}"));
    Ok(())
}

fn is_house_rule(option: &str) -> bool {
    HOUSE_RULES.iter().any(|rule| rule.option.eq_ignore_ascii_case(option))
}

struct Listener {
    identity: String,
    /// Those that the function plays, the default first.
    variants: Vec<&'static str>,
    session: UciSession,
    /// It keeps the session's options and counts moves, but never searches.
    engine: core::Engine,
    questions: Sender<Question>,
    unanswered: Vec<Weak<Signals>>,
}

impl Listener {
    fn listen(mut self) {
        for line in Lines::new(io::stdin().lock()) {
            match line {
                Ok(line) if Command::parse(&line) == Ok(Command::Quit) => return self.stop(),
                Ok(line) => self.handle(&line),
                Err(line) if line.first_word() == "go" => self.ask(&Go::default(), Some(line.to_string())),
                Err(line) => self.session.unreadable(&mut self.engine, &line),
            }
        }
        self.release_held_answers();
        self.engine.finish();
    }

    fn handle(&mut self, line: &str) {
        let is_offered = |name: &str| name.eq_ignore_ascii_case(VARIANT_OPTION) || is_house_rule(name);
        match Command::parse(line) {
            Ok(Command::Hello(words)) => self.greet(words),
            Ok(Command::SetOption { name, .. }) if !is_offered(&name) => {
                self.session.refuse(&OptionError::Unknown(name).to_string());
            }
            Ok(Command::SetOption { name, value }) if self.is_other_variant(&name, &value) => {
                let cause = format!("this engine knows only {}", self.variants.join(", "));
                self.session
                    .refuse(&OptionError::BadValue { name: VARIANT_OPTION, value, cause }.to_string());
            }
            Ok(Command::Go(go)) if go.perft.is_none() => self.ask(&go, None),
            Err(Refusal::Go(cause, go)) if go.perft.is_none() => self.ask(&go, Some(cause)),
            Ok(Command::Stop) => self.stop(),
            Ok(Command::PonderHit) => {
                for signals in self.live() {
                    signals.ponder_hit();
                }
            }
            _ => {
                self.session.handle(&mut self.engine, line);
            }
        }
    }

    fn is_other_variant(&self, option: &str, value: &str) -> bool {
        option.eq_ignore_ascii_case(VARIANT_OPTION)
            && value.parse::<Variant>().is_ok_and(|variant| !self.variants.contains(&variant.name()))
    }

    fn greet(&self, words: Words) {
        let mut lines = vec![self.identity.clone()];
        let choices = self.variants.join(" var ");
        lines.push(format!(
            "option name {VARIANT_OPTION} type combo default {} var {choices}",
            self.variants[0]
        ));
        lines.extend(OPTIONS.iter().filter(|option| is_house_rule(option.name)).map(reply::option));
        lines.push(format!("{}ok", words.name()));
        Output::stdout().send(lines.join("\n"));
    }

    fn ask(&mut self, go: &Go, fault: Option<String>) {
        let limits = self.session.admit(go, fault);
        self.release_held_answers();
        self.unanswered.retain(|signals| signals.strong_count() > 0);
        let signals = Arc::new(Signals::new(&limits));
        self.unanswered.push(Arc::downgrade(&signals));
        let game = &self.session.game;
        let has_move = !self.session.astray && !game.legal_moves().is_empty();
        self.questions.send(Question { game: has_move.then(|| game.clone()), limits, signals }).ok();
    }

    fn stop(&self) {
        self.engine.stop();
        for signals in self.live() {
            signals.stop();
        }
    }

    fn release_held_answers(&self) {
        for signals in self.live().filter(|signals| signals.holds_answer()) {
            signals.stop();
        }
    }

    fn live(&self) -> impl Iterator<Item = Arc<Signals>> {
        self.unanswered.iter().filter_map(Weak::upgrade)
    }
}
