//! The engine under trial, and the questions that many trials put to it.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use ugolki_core::{excerpt::excerpt, rules::Game, search::Limits};

use super::playouts;
use crate::{
    arena::{
        EngineConfig, Monitor,
        client::{self, Client, Protocol, Question, Reply},
        forfeit::{Failure, Offence},
    },
    protocol::uci::request,
};

/// How long an answer that is due at once may take, on a busy machine.
const PROMPT_TIMEOUT: Duration = Duration::from_secs(2);
const QUICK_MOVE: Duration = Duration::from_millis(10);
pub(super) const FLUSH: &str = "if it was written, flush standard output after every line";

/// What is wrong, and what to mend.
pub(super) struct Flaw(pub String);

impl From<Failure> for Flaw {
    fn from(failure: Failure) -> Self {
        Self(match failure {
            Failure::Forfeit(Offence::Hang, details) => format!("{details}; {FLUSH}"),
            Failure::Forfeit(Offence::Crash, details) => format!("{details}; --log shows what it was sent"),
            Failure::Forfeit(_, details) | Failure::Fatal(details) => details,
            Failure::Stopped => "it was interrupted".into(),
        })
    }
}

pub(super) struct Probe<'a> {
    pub engine: &'a EngineConfig,
    pub start: &'a Game,
    pub monitor: &'a Monitor,
    /// Every position of a few games, each with its moves.
    pub positions: Vec<Game>,
    /// Whether it is known to name no move when the game is over.
    pub declines_finished_games: bool,
    /// Whether it has failed to read positions, which most trials of the rules need.
    pub misreads_fen: bool,
    client: Option<Box<dyn Client<'a> + 'a>>,
    /// Whether it answers each query that has been tried.
    queries: HashMap<&'static str, bool>,
}

impl<'a> Probe<'a> {
    pub fn new(engine: &'a EngineConfig, start: &'a Game, monitor: &'a Monitor) -> Self {
        let positions = playouts::positions(start);
        let queries = HashMap::new();
        Self {
            engine,
            start,
            monitor,
            positions,
            declines_finished_games: false,
            misreads_fen: false,
            client: None,
            queries,
        }
    }

    /// The running engine, which is started if need be.
    pub fn client(&mut self) -> Result<&mut (dyn Client<'a> + 'a), Failure> {
        let client = match self.client.take() {
            Some(running) => running,
            None => {
                let mut started = client::start(self.engine, self.start, self.monitor)?;
                started.new_game()?;
                started
            }
        };
        Ok(self.client.insert(client).as_mut())
    }

    /// Kills the engine, so that the next question starts it afresh.
    pub fn discard(&mut self) {
        self.client = None;
    }

    pub fn prompt_timeout(&self) -> Duration {
        PROMPT_TIMEOUT + self.engine.margin()
    }

    pub fn send(&mut self, lines: &[&str]) -> Result<Instant, Flaw> {
        Ok(self.client()?.child().send(lines))
    }

    pub fn receive(&mut self, deadline: Instant) -> Result<Option<String>, Flaw> {
        Ok(self.client()?.child().receive(deadline)?.map(|(_, line)| line))
    }

    /// The next move or answer to a ping, if one comes by `deadline`.
    pub fn await_reply(&mut self, game: &Game, deadline: Instant) -> Result<Option<Reply>, Flaw> {
        while let Some(line) = self.receive(deadline)? {
            if let reply @ (Reply::Move(_) | Reply::Ready) = self.client()?.interpret(&line, game)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// The answer to a short search, at the engine's own limits if it was given any.
    pub fn quick_move(&mut self, game: &Game) -> Result<String, Flaw> {
        let mut limits = self.engine.limits(None);
        if limits.is_endless() {
            limits = Limits::move_time(QUICK_MOVE);
        }
        let timeout = self.engine.answer_timeout() + limits.move_time.unwrap_or_default();
        let question = Question { game, limits, opponents_clock: None, timeout };
        let asked = self.quote(&question)?;
        match self.client()?.think(&question) {
            Ok(Some(answer)) => Ok(answer.text),
            Ok(None) => {
                let stderr_note = self.client()?.child().stderr_note();
                Err(Flaw(format!("no move within {timeout:.1?} of {asked}{stderr_note}; {FLUSH}")))
            }
            Err(failure) => Err(Flaw(format!("after {asked}: {}", Flaw::from(failure).0))),
        }
    }

    pub fn legal_move(&mut self, game: &Game) -> Result<(), Flaw> {
        let text = self.quick_move(game)?;
        let Err(error) = game.parse_move(&text) else { return Ok(()) };
        let fault = if is_no_move(&text) {
            "it named no move, though the game goes on".into()
        } else {
            error.to_string()
        };
        Err(Flaw(format!("after {}: {fault}", self.quote_position(game))))
    }

    /// The words of its `response`, or `None` if it does not offer this query.
    pub fn query(&mut self, game: &Game, what: &'static str) -> Result<Option<String>, Flaw> {
        if self.engine.protocol == Protocol::Hub || self.queries.get(what) == Some(&false) {
            return Ok(None);
        }
        let asked = format!("query {what}");
        let mut response = None;
        let deadline =
            self.send(&[&request::position(game), &asked, "isready"])? + self.engine.answer_timeout();
        loop {
            let line = self.receive(deadline)?;
            let line = line.ok_or_else(|| {
                Flaw(format!("no 'readyok' after '{asked}'; pass over a command that you do not know"))
            })?;
            match line.strip_prefix("response") {
                Some(words) => response = Some(words.trim().to_owned()),
                None if line == "readyok" => break,
                None => {}
            }
        }
        // Some engines have a stock response to a query that they do not know.
        let is_stock =
            |words: &str| ["unknown", "error"].contains(&words) || (words == "none" && what != "result");
        let is_real = response.as_deref().is_some_and(|words| !is_stock(words));
        let is_offered = *self.queries.entry(what).or_insert(is_real);
        if !is_offered {
            return Ok(None);
        }
        if response.is_none() {
            return Err(Flaw(format!("after {}: no response to '{asked}'", self.quote_position(game))));
        }
        Ok(response)
    }

    /// The lines of a question, as they can be typed to the engine.
    pub fn quote(&mut self, question: &Question) -> Result<String, Flaw> {
        Ok(format!("'{}'", self.client()?.request(question).join("', '")))
    }

    pub fn quote_position(&self, game: &Game) -> String {
        let question =
            Question { game, limits: Limits::default(), opponents_clock: None, timeout: PROMPT_TIMEOUT };
        let line = self.client.as_ref().map(|client| client.request(&question).swap_remove(0));
        format!("'{}'", line.unwrap_or_else(|| request::position(game)))
    }
}

impl Drop for Probe<'_> {
    fn drop(&mut self) {
        if let Some(client) = &mut self.client {
            client.quit();
        }
    }
}

/// The ways in which engines say that they have no move.
pub(super) fn is_no_move(text: &str) -> bool {
    ["", "0000", "none", "(none)", "null"].contains(&text.to_lowercase().as_str())
}

pub(super) fn quoted(text: &str) -> String {
    format!("'{}'", excerpt(text))
}
