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

use super::{Entrant, Wire, child::Child, forfeit::Failure, words};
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
        found.ok_or_else(|| words::bad_value("proto", name, &Self::ALL.map(Self::name).join(" or ")))
    }
}

/// A request for a move.
pub(super) struct Question<'a> {
    pub game: &'a Game,
    /// With the mover's own clock.
    pub limits: Limits,
    pub opponents_clock: Option<Clock>,
    /// How long to wait for the answer.
    pub patience: Duration,
}

pub(super) struct Answer {
    /// Not yet checked, but in a spelling that [`Game::play`] reads if it is legal.
    pub text: String,
    pub score: Option<Score>,
    pub depth: Option<u32>,
    pub time: Duration,
}

/// What a line from an engine means.
pub(super) enum Said {
    /// With the depth, if it gave one.
    Score(Score, Option<u32>),
    /// As [`Answer::text`].
    Move(String),
    /// The answer to [`Protocol::ping`].
    Ready,
    Other,
}

/// Dropping a client kills its process.
pub(super) trait Client<'a> {
    fn child(&mut self) -> &mut Child<'a>;

    /// Whether the engine lists this option.
    fn offers(&self, option: &str) -> bool;

    fn new_game(&mut self) -> Result<(), Failure>;

    /// The lines that give the position and start a search.
    fn request(&self, question: &Question) -> Vec<String>;

    fn interpret(&self, line: &str, game: &Game) -> Result<Said, Failure>;

    /// Starts a search, and returns the moment.
    fn ask(&mut self, question: &Question) -> Instant {
        let lines = self.request(question);
        self.child().send(&lines.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// `None` if the question's patience ran out.
    fn think(&mut self, question: &Question) -> Result<Option<Answer>, Failure> {
        let sent = self.ask(question);
        let mut score = None;
        let mut depth = None;
        while let Some((when, line)) = self.child().receive(sent + question.patience)? {
            match self.interpret(&line, question.game)? {
                Said::Score(latest, its_depth) => (score, depth) = (Some(latest), its_depth),
                Said::Move(text) => {
                    return Ok(Some(Answer {
                        text,
                        score,
                        depth,
                        time: when.saturating_duration_since(sent),
                    }));
                }
                Said::Ready | Said::Other => {}
            }
        }
        Ok(None)
    }

    /// Lets the engine end by itself.
    fn quit(&mut self) {
        self.child().dismiss("quit");
    }
}

/// The options to set: those for the `rules`, and the entrant's. One from `--each` is only for the engines
/// that list it.
fn options_to_set(
    client: &dyn Client,
    rules: Vec<(String, String)>,
    entrant: &Entrant,
    wire: &Wire,
) -> Vec<(String, String)> {
    let mut options = Vec::new();
    for (name, value) in rules.into_iter().chain(entrant.options.clone()) {
        if !client.offers(&name) {
            let unlisted = format!("{} does not list the option '{name}'", entrant.name);
            if entrant.common_options.contains(&name) {
                wire.warn(format!("{unlisted}, so it plays without it"));
                continue;
            }
            wire.warn(format!("{unlisted}; it is set all the same"));
        }
        options.push((name, value));
    }
    options
}

pub(super) fn spawn<'a>(entrant: &Entrant, wire: &'a Wire) -> Result<Child<'a>, Failure> {
    let spawn = |command| Child::spawn(command, &entrant.name, wire).map_err(|error| error.to_string());
    entrant.command().and_then(spawn).map_err(|cause| {
        Failure::Fatal(format!("cannot start {} (cmd={}): {cause}", entrant.name, entrant.program))
    })
}

/// Starts an engine, and sets it up for games by the rules of `game`.
pub(super) fn start<'a>(
    entrant: &'a Entrant,
    game: &Game,
    wire: &'a Wire,
) -> Result<Box<dyn Client<'a> + 'a>, Failure> {
    let child = spawn(entrant, wire)?;
    Ok(match entrant.protocol {
        Protocol::Ugi => Box::new(uci::UciClient::start(child, Words::Ugi, entrant, game, wire)?),
        Protocol::Uci => Box::new(uci::UciClient::start(child, Words::Uci, entrant, game, wire)?),
        Protocol::Hub => Box::new(hub::HubClient::start(child, entrant, game.variant(), wire)?),
    })
}
