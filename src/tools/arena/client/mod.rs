//! An engine as the referee sees it, whatever protocol it speaks.

mod hub;
mod options_check;
mod uci;

use std::{
    str::FromStr,
    time::{Duration, Instant},
};

pub(super) use options_check::check_options;

use ugolki_core::{
    rules::Game,
    search::{Clock, Limits, Score},
};

use super::{EngineConfig, Monitor, child::Child, forfeit::Failure, key_value};
use crate::protocol::uci::command::Words;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Protocol {
    #[default]
    Ugi,
    Uci,
    Hub,
}

impl Protocol {
    const ALL: [Self; 3] = [Self::Ugi, Self::Uci, Self::Hub];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ugi => "ugi",
            Self::Uci => "uci",
            Self::Hub => "hub",
        }
    }

    /// The line that ends its answer to its own name.
    pub fn greeting(self) -> &'static str {
        match self {
            Self::Ugi => "ugiok",
            Self::Uci => "uciok",
            Self::Hub => "wait",
        }
    }

    /// The command that asks whether the engine is listening.
    pub fn ping(self) -> &'static str {
        if self == Self::Hub { "ping" } else { "isready" }
    }
}

impl FromStr for Protocol {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|protocol| protocol.name() == name);
        found.ok_or_else(|| key_value::bad_value("proto", name, &Self::ALL.map(Self::name).join(" or ")))
    }
}

/// A request for a move.
pub(super) struct Question<'a> {
    pub game: &'a Game,
    /// They include the mover's own clock.
    pub limits: Limits,
    pub opponents_clock: Option<Clock>,
    /// How long to wait for the answer.
    pub timeout: Duration,
}

pub(super) struct Answer {
    /// The move. It is not yet checked, but in a spelling that [`Game::play`] reads if it is legal.
    pub text: String,
    pub score: Option<Score>,
    pub depth: Option<u32>,
    pub time: Duration,
}

/// What a line from an engine means.
pub(super) enum Reply {
    /// A score, with the depth if the engine gave one.
    Score(Score, Option<u32>),
    /// A move, spelt as in [`Answer::text`].
    Move(String),
    /// The answer to [`Protocol::ping`].
    Ready,
    Other,
}

/// A running engine. Dropping a client kills its process.
pub(super) trait Client<'a> {
    fn child(&mut self) -> &mut Child<'a>;

    /// Whether the engine lists this option.
    fn offers(&self, option: &str) -> bool;

    fn new_game(&mut self) -> Result<(), Failure>;

    /// The lines that give the position and start a search.
    fn request(&self, question: &Question) -> Vec<String>;

    fn interpret(&self, line: &str, game: &Game) -> Result<Reply, Failure>;

    /// Starts a search, and returns the moment.
    fn ask(&mut self, question: &Question) -> Instant {
        let lines = self.request(question);
        self.child().send(&lines.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// Asks for a move and waits for it. Gives `None` if it does not come in time.
    fn think(&mut self, question: &Question) -> Result<Option<Answer>, Failure> {
        let sent = self.ask(question);
        let mut score = None;
        let mut depth = None;
        while let Some((when, line)) = self.child().receive(sent + question.timeout)? {
            match self.interpret(&line, question.game)? {
                Reply::Score(latest, its_depth) => {
                    score = Some(latest);
                    depth = its_depth;
                }
                Reply::Move(text) => {
                    return Ok(Some(Answer {
                        text,
                        score,
                        depth,
                        time: when.saturating_duration_since(sent),
                    }));
                }
                Reply::Ready | Reply::Other => {}
            }
        }
        Ok(None)
    }

    /// Lets the engine end by itself.
    fn quit(&mut self) {
        self.child().shut_down("quit");
    }
}

/// The options to set: those for the `rules`, and the engine's. One from `--each` is only for the engines
/// that list it.
fn options_to_set(
    client: &dyn Client,
    rules: Vec<(String, String)>,
    engine: &EngineConfig,
    monitor: &Monitor,
) -> Vec<(String, String)> {
    let mut options = Vec::new();
    for (name, value) in rules.into_iter().chain(engine.options.clone()) {
        if !client.offers(&name) {
            let unlisted = format!("{} does not list the option '{name}'", engine.name);
            if engine.common_options.contains(&name) {
                monitor.warn(format!("{unlisted}, so it plays without it"));
                continue;
            }
            monitor.warn(format!("{unlisted}; it is set all the same"));
        }
        options.push((name, value));
    }
    options
}

pub(super) fn spawn<'a>(engine: &EngineConfig, monitor: &'a Monitor) -> Result<Child<'a>, Failure> {
    let spawn = |command| Child::spawn(command, &engine.name, monitor).map_err(|error| error.to_string());
    engine.command().and_then(spawn).map_err(|cause| {
        Failure::Fatal(format!("cannot start {} (cmd={}): {cause}", engine.name, engine.program))
    })
}

/// Starts an engine, and sets it up for games by the rules of `game`.
pub(super) fn start<'a>(
    engine: &'a EngineConfig,
    game: &Game,
    monitor: &'a Monitor,
) -> Result<Box<dyn Client<'a> + 'a>, Failure> {
    let child = spawn(engine, monitor)?;
    Ok(match engine.protocol {
        Protocol::Ugi => Box::new(uci::UciClient::start(child, Words::Ugi, engine, game, monitor)?),
        Protocol::Uci => Box::new(uci::UciClient::start(child, Words::Uci, engine, game, monitor)?),
        Protocol::Hub => Box::new(hub::HubClient::start(child, engine, game.variant(), monitor)?),
    })
}
